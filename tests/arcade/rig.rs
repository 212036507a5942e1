//! The arcade with one seat, a fake clock and no terminal.

use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tuxel::arcade::scores::ScoreFile;
use tuxel::arcade::{ArcadeLauncher, ArcadeSession, GameKind};
use tuxel::config::{Settings, ViewMode};
use tuxel::content::Content;
use tuxel::runtime::{FrameTime, LoopActivity, LoopRequest, Occupant, Screen, ScreenStacks, SeatId};
use tuxel::screen::{Frame, Mode, Redraw, Size};
use tuxel::term::{Capabilities, Key, KeyEvent, KeyPhase, TermEvent};
use tuxel::timing::TICK;

use crate::support::wait;

pub const SEAT: SeatId = SeatId(0);

pub struct Rig<Root = ArcadeSession> {
    pub screens: ScreenStacks<Root>,
    pub scores: ScoreFile,
    pub terminal: Capabilities,
    pub frame: Frame,
    now: Instant,
    _folder: TempDir,
}

impl Rig {
    pub fn flat(kind: GameKind, seed: i64) -> Self {
        Self::new(Settings { view: ViewMode::TopDown, ..Settings::default() }, Some((kind, seed)))
    }

    pub fn new(settings: Settings, game: Option<(GameKind, i64)>) -> Self {
        Self::at(&Occupant::Local, |_, launcher| launcher.open_standalone(settings, game).unwrap())
    }
}

impl<Root: Screen> Rig<Root> {
    /// `root` makes the seat's first screen, given the saves folder.
    pub fn at(occupant: &Occupant, root: impl FnOnce(&Path, ArcadeLauncher) -> Root) -> Self {
        let folder = TempDir::new().unwrap();
        let scores = ScoreFile::in_folder(folder.path());
        let launcher = ArcadeLauncher::new(Content::builtin(), scores.clone());
        let mut screens = ScreenStacks::new(root(folder.path(), launcher));
        screens.join(SEAT, occupant).unwrap();
        let (terminal, frame) = (Capabilities::from_environment(|_| None), Frame::new(Size::USUAL, Mode::default()));
        Self { screens, scores, terminal, frame, now: Instant::now(), _folder: folder }
    }

    pub fn send(&mut self, event: TermEvent) {
        self.screens.input(SEAT, &event, &self.terminal, self.now);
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
            if self.screens.poll(self.now).unwrap().has_ticks() {
                self.screens.tick(self.now);
            }
        }
    }

    pub fn requests(&mut self) -> Vec<LoopRequest> {
        std::iter::from_fn(|| self.screens.next_request()).collect()
    }

    pub fn draw(&mut self, blank: bool) -> Redraw {
        self.screens.draw(SEAT, &mut self.frame, FrameTime { fraction: 1.0, blank })
    }

    /// The screen's text, once an idle game has read or written its scores.
    pub fn screen(&mut self) -> String {
        let soon = self.now + Duration::from_millis(20);
        wait::until("the scores", || self.screens.poll(self.now).unwrap() != (LoopActivity::Idle { wake: Some(soon) }));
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
