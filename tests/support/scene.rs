//! A flat world with one player in it, and scenes drawn as text.

#![allow(dead_code, reason = "the benchmarks use only a part")]

use glam::DVec3;
use tuxel::content::property::LEVEL;
use tuxel::content::{Content, Item, ItemStack, State};
use tuxel::sim::{
    ChunkEntities, EntityId, EventKind, Intent, NEEDED_RINGS, Options, Player, PlayerAction, PlayerId, Refusal, Sim,
};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, ColumnPos, Look, Region};
use tuxel::world::World;
use tuxel::worldgen::{Generator, Terrain};

/// The height of the first air above flat ground.
pub const GROUND: i32 = 4;
/// The z of the slice that [`Scene::from_side`] draws.
pub const SLICE: i32 = 8;

const LEGEND: [(char, &str); 12] = [
    ('.', "air"),
    ('#', "stone"),
    ('s', "sand"),
    ('g', "gravel"),
    ('d', "dirt"),
    ('G', "grass_block"),
    ('c', "cobblestone"),
    ('O', "obsidian"),
    ('W', "water"),
    ('L', "lava"),
    ('i', "torch"),
    ('"', "poppy"),
];

pub fn state(text: &str) -> &'static State {
    Content::builtin().parse_state(text).unwrap()
}

pub fn item(name: &str) -> &'static Item {
    Content::builtin().item(name).unwrap()
}

pub fn at(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z)
}

pub struct Scene {
    pub sim: Sim,
    pub id: PlayerId,
    /// Every event so far.
    pub events: Vec<EventKind>,
    generator: Generator,
    drawn: (i32, i32),
}

impl Scene {
    /// A flat world whose player stands at 0.5 4 0.5 in survival, facing north.
    pub fn flat() -> Self {
        Self::new(0, Terrain::Flat)
    }

    pub fn new(seed: i64, terrain: Terrain) -> Self {
        let generator = Generator::new(Content::builtin(), seed, terrain).unwrap();
        let options = Options { mob_spawning: terrain.has_landscape(), ..Options::default() };
        let mut sim = Sim::new(World::new(Content::builtin(), generator.heights()), seed, generator.start(), options);
        let id = sim.add_player(Player::new("player".to_owned(), &sim));
        let mut scene = Self { sim, id, events: Vec::new(), generator, drawn: (0, 0) };
        scene.load_around_player();
        scene.tick(1);
        scene
    }

    /// A slice seen from the south, top row first, boxed in with stone. Its lowest row starts at 0 [`GROUND`]
    /// [`SLICE`]. See [`LEGEND`]; a fluid that is not a source reads as its level.
    pub fn from_side<const N: usize>(rows: [&str; N]) -> Self {
        let mut scene = Self { drawn: (rows[0].len() as i32, N as i32), ..Self::flat() };
        scene.fill(at(-1, GROUND - 1, SLICE - 1), at(scene.drawn.0, GROUND + N as i32 - 1, SLICE + 1), "stone");
        let cells = rows.iter().rev().zip(GROUND..).flat_map(|(row, y)| row.chars().zip(0..).map(move |c| (c, y)));
        let block = |symbol| state(LEGEND.iter().find(|entry| entry.0 == symbol).unwrap().1);
        scene.sim.blocks(Overworld).set_blocks(cells.map(|((symbol, x), y)| (at(x, y, SLICE), block(symbol))));
        scene
    }

    pub fn side(&self) -> Vec<String> {
        let symbol = |x, y| match self.sim.dimensions.overworld.world.get(at(x, GROUND + y, SLICE)) {
            fluid if fluid.is_fluid() && fluid.amount(LEVEL) > 0 => char::from(b'0' + fluid.amount(LEVEL)),
            other => LEGEND.iter().find(|entry| entry.1 == other.block.name).map_or('?', |entry| entry.0),
        };
        (0..self.drawn.1).rev().map(|y| (0..self.drawn.0).map(|x| symbol(x, y)).collect()).collect()
    }

    /// Removes a block of the slice; `y` counts from its lowest row.
    pub fn dig(&mut self, x: i32, y: i32) {
        self.set(at(x, GROUND + y, SLICE), "air");
    }

    pub fn load_around_player(&mut self) {
        for pos in ColumnPos::containing(self.player().body.position).square(NEEDED_RINGS) {
            if !self.sim.dimensions.overworld.world.is_loaded(pos) {
                self.sim.dimensions.overworld.load_column(pos, self.generator.column(pos), ChunkEntities::default());
            }
        }
    }

    pub fn set(&mut self, pos: BlockPos, block: &str) {
        self.sim.blocks(Overworld).set_block(pos, state(block));
    }

    pub fn fill(&mut self, from: BlockPos, to: BlockPos, block: &str) {
        let block = state(block);
        self.sim.blocks(Overworld).set_blocks(Region::between(from, to).blocks().map(|pos| (pos, block)));
    }

    /// The block at `pos`, as `getblock` prints it.
    pub fn get(&self, pos: BlockPos) -> String {
        self.sim.dimensions.overworld.world.get(pos).to_string()
    }

    pub fn name_at(&self, pos: BlockPos) -> &'static str {
        &self.sim.dimensions.overworld.world.get(pos).block.name
    }

    pub fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.sim.tick();
            self.events.extend(self.sim.take_events().into_iter().map(|event| event.kind));
        }
    }

    /// Ticks until `condition` holds, and fails with `what` if that takes over a minute of game time.
    #[track_caller]
    pub fn tick_until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) {
        let deadline = self.sim.ticks + 60 * 60;
        while !condition(self) {
            assert!(self.sim.ticks < deadline, "gave up waiting for {what}");
            self.tick(1);
        }
    }

    /// Runs long enough for sand and fluids to come to rest, but not for anything to grow.
    pub fn settle(&mut self) {
        self.tick(15 * 60);
    }

    /// The ids of the overworld's entities, oldest first.
    pub fn entity_ids(&self) -> Vec<EntityId> {
        self.sim.dimensions.overworld.entities.iter().map(|(&id, _)| id).collect()
    }

    pub fn player(&self) -> &Player {
        self.sim.player(self.id)
    }

    pub fn player_mut(&mut self) -> &mut Player {
        self.sim.player_mut(self.id)
    }

    pub fn position(&self) -> DVec3 {
        self.player().body.position
    }

    pub fn teleport(&mut self, x: f64, y: f64, z: f64) {
        let look = self.player().look;
        self.player_mut().teleport(DVec3::new(x, y, z), look);
        self.load_around_player();
    }

    pub fn look(&mut self, yaw: f64, pitch: f64) {
        self.player_mut().look = Look::new(yaw, pitch);
    }

    pub fn look_at(&mut self, point: DVec3) {
        self.player_mut().look = Look::along(point - self.player().eye());
    }

    /// Runs `ticks` ticks of an intent, whose look is taken to be the player's.
    pub fn act(&mut self, ticks: u32, intent: Intent) {
        for _ in 0..ticks {
            self.sim.set_intent(self.id, Intent { look: self.player().look, ..intent.clone() });
            self.tick(1);
        }
    }

    /// Walks straight ahead.
    pub fn walk(&mut self, ticks: u32) {
        self.act(ticks, Intent { walk: self.player().look.forward(), ..Intent::default() });
    }

    /// Performs `action` in one tick, and returns the refusal if there was one.
    pub fn action(&mut self, action: PlayerAction) -> Option<Refusal> {
        let earlier = self.events.len();
        self.act(1, Intent { actions: vec![action], ..Intent::default() });
        self.events[earlier..].iter().find_map(|event| match event {
            EventKind::Refused(_, refusal) => Some(refusal.clone()),
            _ => None,
        })
    }

    /// Gives the player `count` of an item, and puts that item in their hand.
    pub fn hold(&mut self, name: &str, count: u32) {
        ItemStack::split_up(item(name), count).for_each(|stack| self.sim.acting(self.id).give(stack));
        self.player_mut().inventory.hold(item(name));
    }

    pub fn carried(&self, name: &str) -> u32 {
        self.player().inventory.count(&[item(name)])
    }
}
