//! The arcade with one seat, a fake clock and no terminal.

use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tuxel::arcade::scores::Scores;
use tuxel::arcade::{Arcade, Pick, Street, Venue};
use tuxel::config::{Settings, ViewMode};
use tuxel::content::Content;
use tuxel::game::{Activity, Moment, Occupant, Request, Rules, SeatId, TICK};
use tuxel::screen::{Frame, Mode, Redraw, Size};
use tuxel::term::{Capabilities, Key, KeyEvent, KeyPhase, TermEvent};

pub const SEAT: SeatId = SeatId(0);

pub struct Rig<V = Street> {
    pub arcade: Arcade<V>,
    pub scores: Scores,
    pub terminal: Capabilities,
    pub frame: Frame,
    now: Instant,
    _folder: TempDir,
}

impl Rig {
    pub fn flat(pick: Pick, seed: i64) -> Self {
        Self::new(Settings { view: ViewMode::TopDown, ..Settings::default() }, Some((pick, seed)))
    }

    pub fn new(settings: Settings, game: Option<(Pick, i64)>) -> Self {
        Self::at(&Occupant::Local, |_| Street::new(settings, game))
    }
}

impl<V: Venue> Rig<V> {
    /// `venue` is given the saves folder.
    pub fn at(occupant: &Occupant, venue: impl FnOnce(&Path) -> V) -> Self {
        let folder = TempDir::new().unwrap();
        let scores = Scores::beside(folder.path());
        let mut arcade = Arcade::new(venue(folder.path()), Content::builtin(), scores.clone());
        arcade.join(SEAT, occupant).unwrap();
        let (terminal, frame) = (Capabilities::from_environment(|_| None), Frame::new(Size::USUAL, Mode::default()));
        Self { arcade, scores, terminal, frame, now: Instant::now(), _folder: folder }
    }

    pub fn send(&mut self, event: TermEvent) {
        self.arcade.input(SEAT, &event, &self.terminal, self.now);
    }

    pub fn key(&mut self, key: Key, phase: KeyPhase) {
        self.send(TermEvent::Key(KeyEvent { phase, ..KeyEvent::press(key) }));
    }

    /// Presses a key, and lets so many ticks pass.
    pub fn tap(&mut self, key: Key, ticks: u32) {
        self.key(key, KeyPhase::Press);
        self.run(ticks);
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += TICK;
            if self.arcade.poll(self.now).unwrap().has_ticks() {
                self.arcade.tick(self.now);
            }
        }
    }

    pub fn requests(&mut self) -> Vec<Request> {
        std::iter::from_fn(|| self.arcade.next_request()).collect()
    }

    pub fn draw(&mut self, blank: bool) -> Redraw {
        self.arcade.draw(SEAT, &mut self.frame, Moment { fraction: 1.0, blank })
    }

    /// If the game stands still, this waits for the scores.
    pub fn screen(&mut self) -> String {
        let soon = self.now + Duration::from_millis(20);
        while self.arcade.poll(self.now).unwrap() == (Activity::Idle { wake: Some(soon) }) {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.draw(false);
        let rows = self.frame.text.content.chunks(self.frame.text.area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}
