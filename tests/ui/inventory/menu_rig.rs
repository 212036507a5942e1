//! An interface joined to a simulation, which carries out what the inventory's pages ask for.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tuxel::config::Settings;
use tuxel::content::{Content, ItemStack};
use tuxel::screen::{Colors, Glyphs, Mode};
use tuxel::sim::{ChunkEntities, GameMode, NEEDED_RINGS, Options, Player, PlayerId, Sim};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, ColumnPos};
use tuxel::term::{Capabilities, Key, KeyEvent, Modifiers, MouseAction, MouseButton, MouseEvent, TermEvent};
use tuxel::ui::{Reply, Request, Scene, Ui};
use tuxel::world::World;
use tuxel::worldgen::{Generator, Terrain};

use crate::ui::rig::keys_of;

/// Where a block that the player uses stands.
pub const BESIDE: BlockPos = BlockPos::new(1, 4, 0);
pub const PLAIN: Mode = Mode { glyphs: Glyphs::Half, colors: Colors::None };

pub struct MenuRig {
    pub sim: Sim,
    pub id: PlayerId,
    pub ui: Ui,
    pub window: Rect,
    pub mode: Mode,
}

impl MenuRig {
    /// A player in survival, who has these stacks in their first slots.
    pub fn carrying(stacks: &[(&str, u8)]) -> Self {
        let mut rig = Self::new(Content::builtin(), GameMode::Survival);
        for (slot, &(name, count)) in stacks.iter().enumerate() {
            rig.put(slot, name, count);
        }
        rig
    }

    pub fn new(content: &'static Content, game_mode: GameMode) -> Self {
        let generator = Generator::new(content, 0, Terrain::Flat).unwrap();
        let mut sim = Sim::new(World::new(content, generator.heights()), 0, generator.start(), Options::default());
        let id = sim.add_player(Player::new("player".to_owned(), &sim));
        sim.player_mut(id).mode = game_mode;
        for pos in ColumnPos::containing(sim.player(id).body.position).square(NEEDED_RINGS) {
            sim.dimensions.overworld.load_column(pos, generator.column(pos), ChunkEntities::default());
        }
        Self { sim, id, ui: Ui::new(Settings::default()), window: Rect::new(0, 0, 80, 24), mode: PLAIN }
    }

    pub fn put(&mut self, slot: usize, name: &str, count: u8) {
        let item = self.sim.content().item(name).unwrap();
        self.sim.player_mut(self.id).inventory.slots[slot] = Some(ItemStack::new(item, count));
    }

    /// Puts a block beside the player, and opens it.
    pub fn open(&mut self, block: &str) {
        let state = self.sim.content().parse_state(block).unwrap();
        self.sim.blocks(Overworld).set_block(BESIDE, state);
        self.sim.acting(self.id).use_block(BESIDE).unwrap();
        self.ui.open_block(BESIDE, &self.sim.dimensions.overworld.world);
    }

    /// Each filled slot of the inventory, as `slot: count name`.
    pub fn carried(&self) -> Vec<String> {
        describe(&self.sim.player(self.id).inventory.slots)
    }

    pub fn stored(&self) -> Vec<String> {
        describe(self.sim.dimensions.overworld.world.block_entity(BESIDE).unwrap().slots())
    }

    /// Draws a frame, as the game does between events, and then sends the event.
    pub fn send(&mut self, event: TermEvent) {
        self.draw();
        let scene = Scene::of(&self.sim, self.id);
        if let Some(Request::Do(action)) = self.ui.input(&event, &Capabilities::default(), &scene, Duration::ZERO) {
            let result = self.sim.acting(self.id).perform(action);
            let reply = result.map_or_else(|refusal| Reply::Failed(refusal.to_string()), |()| Reply::Done);
            self.ui.reply(&reply, Duration::ZERO);
        }
    }

    pub fn tap(&mut self, key: Key) {
        self.send(TermEvent::Key(KeyEvent::press(key)));
    }

    pub fn type_text(&mut self, text: &str) {
        keys_of(text).for_each(|key| self.tap(key));
    }

    pub fn mouse(&mut self, action: MouseAction, (column, row): (u16, u16)) {
        self.send(TermEvent::Mouse(MouseEvent { action, column, row, modifiers: Modifiers::default() }));
    }

    pub fn click(&mut self, at: (u16, u16)) {
        self.mouse(MouseAction::Press(MouseButton::Left), at);
        self.mouse(MouseAction::Release(MouseButton::Left), at);
    }

    pub fn click_on(&mut self, text: &str) {
        let at = self.find(text);
        self.click(at);
    }

    pub fn shift_click(&mut self, (column, row): (u16, u16)) {
        let modifiers = Modifiers { shift: true, ..Modifiers::default() };
        for action in [MouseAction::Press(MouseButton::Left), MouseAction::Release(MouseButton::Left)] {
            self.send(TermEvent::Mouse(MouseEvent { action, column, row, modifiers }));
        }
    }

    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) {
        self.mouse(MouseAction::Press(MouseButton::Left), from);
        self.mouse(MouseAction::Drag(MouseButton::Left), to);
        self.mouse(MouseAction::Release(MouseButton::Left), to);
    }

    fn draw(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(self.window);
        self.ui.draw(&mut buffer, &Scene::of(&self.sim, self.id), self.mode);
        buffer
    }

    /// The rows, less the spaces at their ends.
    pub fn screen(&mut self) -> Vec<String> {
        let buffer = self.draw();
        let rows = buffer.content.chunks(buffer.area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()).collect()
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.screen().iter().any(|row| row.contains(text))
    }

    #[track_caller]
    pub fn assert_shows(&mut self, texts: &[&str]) {
        for text in texts {
            self.find(text);
        }
    }

    /// Where `text` first starts.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let column = |row: &String| Some(row[..row.find(text)?].chars().count() as u16);
        let found = screen.iter().zip(0..).find_map(|(row, y)| Some((column(row)?, y)));
        found.unwrap_or_else(|| panic!("no {text:?} in {screen:#?}"))
    }

    pub fn is_open(&mut self) -> bool {
        !self.shows("x 0 y 4 z 0")
    }
}

fn describe(slots: &[Option<ItemStack>]) -> Vec<String> {
    let filled = slots.iter().enumerate().filter_map(|(slot, stack)| Some((slot, (*stack)?)));
    filled.map(|(slot, stack)| format!("{slot}: {} {}", stack.count, stack.item.name)).collect()
}
