//! A guest's seat in a live world, on a clock that runs as fast as the machine does.

use std::time::Instant;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::config::{ConfigFile, Settings};
use tuxel::host::commands::{Caller, CommandOutput};
use tuxel::host::{Creation, Host, HostMode};
use tuxel::runtime::{FrameTime, Occupant, Screen, SeatId};
use tuxel::sandbox::Sandbox;
use tuxel::save::Seed;
use tuxel::screen::{Colors, Frame, Glyphs, Mode, Size};
use tuxel::sim::{Dimension, Player, PlayerId};
use tuxel::term::{Capabilities, Key, KeyEvent, Modifiers, MouseAction, MouseButton, MouseEvent, TermEvent};
use tuxel::timing::{TICK, TICKS_PER_SECOND};

use crate::support::home::Home;
use crate::support::wait;

/// A guest, so that the menus cannot leave the world.
const SEAT: SeatId = SeatId(0);

pub struct Session {
    game: Sandbox,
    home: Home,
    rng: ChaCha8Rng,
    now: Instant,
    size: Size,
    frame: Frame,
    /// When the last tick ran, by the real clock.
    last_tick: Instant,
    /// The sum over all ticks of the entities that were awake.
    pub awake_entity_ticks: u64,
}

impl Session {
    pub fn new(seed: u64) -> Self {
        let home = Home::default();
        let creation = Creation { seed: Some(Seed(42)), ..Creation::default() };
        let host = Host::create(&home.saves(), "w", creation, HostMode::Live).unwrap();
        let config = ConfigFile::locate(Some(home.path("config.toml"))).unwrap();
        let mut session = Self {
            game: Sandbox::new(host, home.saves(), config, Settings::default()),
            home,
            rng: ChaCha8Rng::seed_from_u64(seed),
            now: Instant::now(),
            size: Size::USUAL,
            frame: Frame::new(Size::USUAL, Mode { glyphs: Glyphs::Half, colors: Colors::True }),
            last_tick: Instant::now(),
            awake_entity_ticks: 0,
        };
        session.join_anew();
        session
    }

    pub fn host(&self) -> &Host {
        &self.game.host
    }

    fn id(&self) -> PlayerId {
        *self.host().sim.players.keys().next().unwrap()
    }

    pub fn player(&self) -> &Player {
        self.host().sim.player(self.id())
    }

    pub fn dimension(&self) -> &Dimension {
        self.host().sim.dimension_of(self.id())
    }

    /// Shuts all that random keys have opened, and has the player stand upright on their own feet.
    pub fn join_anew(&mut self) {
        self.game.leave(SEAT);
        self.game.join(SEAT, &Occupant::Remote("guest".to_owned())).unwrap();
        let id = self.id();
        let player = self.game.host.sim.player_mut(id);
        (player.sneaking, player.vehicle, player.mount) = (false, None, None);
        self.resize(Size::USUAL, Glyphs::Half);
    }

    fn resize(&mut self, size: Size, glyphs: Glyphs) {
        self.size = size;
        self.frame = Frame::new(size, Mode { glyphs, ..self.frame.mode() });
        self.draw(true);
    }

    fn draw(&mut self, blank: bool) {
        self.game.draw(SEAT, &mut self.frame, FrameTime { fraction: self.rng.random(), blank });
    }

    fn attempt(&mut self, line: &str) -> anyhow::Result<CommandOutput> {
        self.game.host.run_line(Caller { player: self.id(), is_operator: true }, line)
    }

    /// Lets the time of a tick pass.
    fn step(&mut self) {
        assert!(self.last_tick.elapsed() < wait::TIMEOUT, "gave up waiting for the game to run a tick");
        self.now += TICK;
        if self.game.poll(self.now).unwrap().has_ticks() {
            self.game.tick(self.now);
            self.last_tick = Instant::now();
            let awake = self.host().sim.dimensions.values().map(|dimension| dimension.entities.awake().len() as u64);
            self.awake_entity_ticks += awake.sum::<u64>();
        }
        if self.rng.random_ratio(1, 30) {
            self.draw(false);
        }
        while self.game.next_request().is_some() {}
    }

    pub fn step_at_random(&mut self) {
        if self.rng.random_ratio(1, 900) {
            let size = Size::new(self.rng.random_range(1..140), self.rng.random_range(1..50));
            let glyphs = *[Glyphs::Half, Glyphs::Ascii].choose(&mut self.rng).unwrap();
            self.resize(size, glyphs);
        }
        if self.rng.random_ratio(1, 6) {
            let input = any_input(&mut self.rng, self.size);
            self.game.input(SEAT, &input, &Capabilities::default(), self.now);
        }
        if self.rng.random_ratio(1, 40) {
            let line = any_command(&mut self.rng, &self.game.host);
            _ = self.attempt(&line);
        }
        self.step();
    }

    /// Runs commands, between which are semicolons. One that is refused is tried again, since an edit may be under way.
    pub fn run(&mut self, script: &str) {
        for line in script.split(';') {
            for _ in 0..10 {
                let is_accepted = self.attempt(line).is_ok();
                self.step();
                if is_accepted {
                    break;
                }
            }
        }
    }

    /// Presses a key, with half a second before and after it.
    pub fn press(&mut self, key: Key) {
        self.wait_for_land();
        for tick in 0..TICKS_PER_SECOND {
            if tick == TICKS_PER_SECOND / 2 {
                self.draw(false);
                self.game.input(SEAT, &TermEvent::Key(KeyEvent::press(key)), &Capabilities::default(), self.now);
            }
            self.step();
        }
    }

    /// Returns whether `condition` has come to hold within three seconds of game time.
    pub fn wait_for(&mut self, condition: impl Fn(&Self) -> bool) -> bool {
        (0..3 * TICKS_PER_SECOND).any(|_| {
            self.wait_for_land();
            self.step();
            condition(self)
        })
    }

    /// The land loads by the real clock, so game time is held meanwhile.
    fn wait_for_land(&mut self) {
        let start = Instant::now();
        while !self.player().body.feet().column().square(2).all(|column| self.dimension().world.is_loaded(column)) {
            assert!(start.elapsed() < wait::TIMEOUT, "gave up waiting for the land");
            self.game.poll(self.now).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    /// Saves, and has the save checked.
    pub fn finish(self) {
        let Self { mut game, home, .. } = self;
        game.leave(SEAT);
        game.finish().unwrap();
        drop(game);
        home.run(&["check", "w"]).success();
    }
}
fn any_input(rng: &mut ChaCha8Rng, size: Size) -> TermEvent {
    let press = |key| TermEvent::Key(KeyEvent::press(key));
    let buttons = [MouseButton::Left, MouseButton::Right];
    let actions = buttons.map(|b| [MouseAction::Press(b), MouseAction::Drag(b), MouseAction::Release(b)]).concat();
    match rng.random_range(0..20) {
        0..9 => press(Key::Char(*b"wwwwwasdffffrrrr  x".choose(rng).unwrap() as char)),
        9..12 => press(Key::Char(rng.random_range(' '..='~'))),
        12..15 => press(*[Key::Left, Key::Right, Key::Up, Key::Down].choose(rng).unwrap()),
        15..18 => press(*[Key::Escape, Key::Enter, Key::Enter, Key::Tab].choose(rng).unwrap()),
        _ => TermEvent::Mouse(MouseEvent {
            action: *actions.choose(rng).unwrap(),
            column: rng.random_range(0..size.columns + 2),
            row: rng.random_range(0..size.rows + 2),
            modifiers: Modifiers::default(),
        }),
    }
}

fn any_command(rng: &mut ChaCha8Rng, host: &Host) -> String {
    let content = host.sim.content();
    let mut near = || format!("~{} ~{} ~{}", rng.random_range(-4..5), rng.random_range(-1..3), rng.random_range(-4..5));
    let (here, there) = (near(), near());
    match rng.random_range(0..40) {
        0 => format!("gamemode {}", ["survival", "survival", "creative"].choose(rng).unwrap()),
        1 => format!("tp ~{} 64 ~{}", rng.random_range(-200..200), rng.random_range(-200..200)),
        2 => format!("fill {here} {there} {}", content.blocks().choose(rng).unwrap().name),
        3 => format!("summon {} {here}", content.species().choose(rng).unwrap().name),
        4..10 => format!("give {} 3", content.items().choose(rng).unwrap().name),
        10..20 => format!("use {here}"),
        _ => format!("setblock {here} {}", content.blocks().choose(rng).unwrap().states().choose(rng).unwrap()),
    }
}
