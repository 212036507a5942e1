//! An interface with a fake clock, a fake keyboard and a body that goes wherever it is told.

use std::time::Duration;

use glam::{DVec2, DVec3};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tuxel::config::Settings;
use tuxel::content::{Content, ItemStack};
use tuxel::screen::{Colors, Glyphs, Mode};
use tuxel::sim::{Dimension, GameMode, Intent, Player, PlayerAction};
use tuxel::space::{BlockPos, Heights, Look};
use tuxel::term::{Capabilities, Key, KeyEvent, KeyPhase, Modifiers, MouseAction, MouseEvent, TermEvent};
use tuxel::ui::{Reply, Request, Scene, Status, SurvivalStatus, Ui};
use tuxel::world::World;

pub const SPEED: f64 = 4.3;
pub const START: DVec3 = DVec3::new(0.5, 4.0, 0.5);

/// A healthy player on their first morning.
pub fn survival() -> SurvivalStatus {
    let goal = Content::builtin().goals().first();
    SurvivalStatus { experience: None, health: 20, food: 20, armor: 0, breath: 20, burning: false, goal }
}

pub struct Rig {
    pub ui: Ui,
    pub status: Status,
    pub position: DVec3,
    pub look: Look,
    pub markers: Vec<(String, BlockPos)>,
    pub window: Rect,
    pub is_solo: bool,
    pub key_releases: bool,
    /// The keyboard's repeat delay and period, in milliseconds.
    pub repeat: (u64, u64),
    /// One for each tick so far.
    pub intents: Vec<Intent>,
    pub requests: Vec<Request>,
    dimension: Dimension,
    millis: u64,
}

impl Rig {
    pub fn new() -> Self {
        Self::with(Settings::default())
    }

    pub fn with(settings: Settings) -> Self {
        Self {
            ui: Ui::new(settings),
            status: Status::default(),
            position: START,
            look: Look::default(),
            markers: Vec::new(),
            window: Rect::new(0, 0, 80, 24),
            is_solo: true,
            key_releases: false,
            repeat: (500, 33),
            intents: Vec::new(),
            requests: Vec::new(),
            dimension: Dimension::new(World::new(Content::builtin(), Heights::FROM_ZERO)),
            millis: 0,
        }
    }

    pub fn carry(&mut self, slot: usize, item: &str, count: u8) {
        self.status.hotbar[slot] = Some(ItemStack::new(Content::builtin().item(item).unwrap(), count));
    }

    /// Top-down tiles are two columns wide, with the player in the middle of the window. The first-person view is 90°
    /// wide.
    pub fn with_scene<T>(&mut self, act: impl FnOnce(&mut Ui, &Scene, Duration) -> T) -> T {
        let block = BlockPos::containing(self.position);
        let tile_at = |at: Position| Some(block.offset(i32::from(at.x) / 2 - 20, -1, i32::from(at.y) - 12));
        let mut player = Player::at("player".to_owned(), (self.position, self.look));
        player.mode = if self.status.survival.is_some() { GameMode::Survival } else { GameMode::Creative };
        player.inventory.slots[..self.status.hotbar.len()].copy_from_slice(&self.status.hotbar);
        let scene = Scene {
            viewer: None,
            status: Status { block, heading: self.look.octant(), ..self.status.clone() },
            world: &self.dimension.world,
            dimension: &self.dimension,
            world_name: "home",
            player: &player,
            players: &Default::default(),
            start: BlockPos::containing(START),
            markers: &self.markers,
            landmarks: &[],
            options: Default::default(),
            tile_at: &tile_at,
            ray_at: &|at| Some(DVec2::new(f64::from(at.x) - 40.0, 2.0 * (12.0 - f64::from(at.y))) / 40.0),
            is_owner: self.is_solo,
            is_solo: self.is_solo,
        };
        act(&mut self.ui, &scene, Duration::from_millis(self.millis))
    }

    pub fn send(&mut self, event: TermEvent) {
        let terminal = Capabilities { key_releases: self.key_releases, ..Capabilities::default() };
        let request = self.with_scene(|ui, scene, now| ui.input(&event, &terminal, scene, now));
        self.requests.extend(request);
    }

    pub fn reply(&mut self, reply: Reply) {
        self.with_scene(|ui, _, now| ui.reply(&reply, now));
    }

    pub fn wait(&mut self, millis: u64) {
        for _ in 0..millis {
            self.millis += 1;
            if self.millis * 60 / 1000 > self.intents.len() as u64 {
                let intent = self.with_scene(Ui::tick);
                self.position += intent.walk * SPEED / 60.0;
                self.look = intent.look;
                self.intents.push(intent);
            }
        }
    }

    /// Sends what this terminal would for the key.
    pub fn key(&mut self, key: Key, phase: KeyPhase) {
        match (self.key_releases, phase) {
            (true, _) => self.send(TermEvent::Key(KeyEvent { phase, ..KeyEvent::press(key) })),
            (false, KeyPhase::Release) => {}
            (false, _) => self.send(TermEvent::Key(KeyEvent::press(key))),
        }
    }

    /// Presses a key and lets it repeat, and leaves it down.
    pub fn keep_down(&mut self, key: Key, millis: u64) {
        let (delay, period) = self.repeat;
        self.key(key, KeyPhase::Press);
        for held in 1..=millis {
            self.wait(1);
            if held >= delay && (held - delay) % period == 0 {
                self.key(key, KeyPhase::Repeat);
            }
        }
    }

    pub fn hold(&mut self, key: Key, millis: u64) {
        self.keep_down(key, millis);
        self.key(key, KeyPhase::Release);
    }

    pub fn tap(&mut self, key: Key) {
        self.hold(key, 60);
        self.wait(100);
    }

    pub fn type_text(&mut self, text: &str) {
        keys_of(text).for_each(|key| self.tap(key));
    }

    pub fn mouse(&mut self, action: MouseAction, column: u16, row: u16) {
        self.send(TermEvent::Mouse(MouseEvent { action, column, row, modifiers: Modifiers::default() }));
    }

    /// Blocks walked while `act` runs.
    pub fn travel(&mut self, act: impl FnOnce(&mut Self)) -> f64 {
        let from = self.position;
        act(self);
        self.position.distance(from)
    }

    pub fn actions(&self) -> Vec<PlayerAction> {
        self.intents.iter().flat_map(|intent| intent.actions.clone()).collect()
    }

    pub fn draw(&mut self, mode: Mode) -> Buffer {
        let mut buffer = Buffer::empty(self.window);
        self.with_scene(|ui, scene, _| ui.draw(&mut buffer, scene, mode));
        buffer
    }

    /// The rows as they read with no colour, less the spaces at their ends.
    pub fn screen(&mut self) -> Vec<String> {
        let buffer = self.draw(Mode { glyphs: Glyphs::Half, colors: Colors::None });
        let rows = buffer.content.chunks(buffer.area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()).collect()
    }

    /// The rows of the box on the screen.
    pub fn panel(&mut self) -> Vec<String> {
        let inside = |row: &String| {
            let (start, end) = (row.find(['╭', '│', '╰'])?, row.rfind(['╮', '│', '╯'])?);
            Some(row[start..end + '│'.len_utf8()].to_owned())
        };
        self.screen().iter().filter_map(inside).collect()
    }

    pub fn find(&mut self, text: &str) -> Option<(u16, u16)> {
        let column = |row: &String| Some(row[..row.find(text)?].chars().count() as u16);
        self.screen().iter().zip(0..).find_map(|(row, y)| Some((column(row)?, y)))
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub fn click_on(&mut self, text: &str) {
        let (column, row) = self.find(text).unwrap_or_else(|| panic!("no {text:?} in {:#?}", self.screen()));
        self.mouse(MouseAction::Press(tuxel::term::MouseButton::Left), column, row);
        self.mouse(MouseAction::Release(tuxel::term::MouseButton::Left), column, row);
    }
}

/// The key for each character; `\n` is Enter, `\t` Tab and `\x1b` Esc.
pub fn keys_of(text: &str) -> impl Iterator<Item = Key> {
    text.chars().map(|typed| match typed {
        '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x1b' => Key::Escape,
        _ => Key::Char(typed),
    })
}
