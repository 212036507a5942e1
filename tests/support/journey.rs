//! A player in a whole world of three dimensions, which loads around them as it does in a script.

use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::host::{Creation, Host, HostMode};
use tuxel::save::Seed;
use tuxel::sim::{EventKind, Intent, InventoryAction, Player, PlayerAction, PlayerId, Refusal};
use tuxel::space::{BlockPos, DimensionId, Look, Region};
use tuxel::world::World;
use tuxel::worldgen::Terrain;

use super::scene::{item, state};

pub struct Traveller {
    pub host: Host,
    pub id: PlayerId,
    /// Every event so far.
    pub events: Vec<EventKind>,
}

impl Traveller {
    pub fn new(seed: i64, terrain: Terrain) -> Self {
        let creation = Creation { seed: Some(Seed(seed.into())), terrain: Some(terrain), ..Creation::default() };
        Self::joining(Host::scratch(tuxel::content::Content::builtin(), creation, HostMode::Batch).unwrap(), "player")
    }

    pub fn joining(mut host: Host, name: &str) -> Self {
        let id = host.join(name).unwrap();
        let mut traveller = Self { host, id, events: Vec::new() };
        traveller.tick(1);
        traveller
    }

    pub fn player(&self) -> &Player {
        self.host.sim.player(self.id)
    }

    pub fn player_mut(&mut self) -> &mut Player {
        self.host.sim.player_mut(self.id)
    }

    pub fn world(&self) -> &World {
        &self.host.sim.dimension_of(self.id).world
    }

    pub fn name_at(&self, pos: BlockPos) -> &'static str {
        &self.world().get(pos).block.name
    }

    pub fn feet(&self) -> BlockPos {
        self.player().body.feet()
    }

    pub fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.host.tick();
            self.events.extend(self.host.take_events().into_iter().map(|timed| timed.event.kind));
        }
    }

    /// Runs one tick of an intent, just as it is.
    pub fn act(&mut self, intent: Intent) {
        self.host.sim.set_intent(self.id, intent);
        self.tick(1);
    }

    /// Presses the place key while looking at a point, and returns the refusal if there was one.
    pub fn use_on(&mut self, point: DVec3) -> Option<Refusal> {
        let earlier = self.events.len();
        let look = Look::along(point - self.player().eye());
        self.act(Intent { look, actions: vec![PlayerAction::Place], ..Intent::default() });
        self.events[earlier..].iter().find_map(|event| match event {
            EventKind::Refused(_, refusal) => Some(refusal.clone()),
            _ => None,
        })
    }

    pub fn perform(&mut self, action: InventoryAction) -> Result<(), Refusal> {
        self.host.sim.acting(self.id).perform(action)
    }

    pub fn carried(&self, name: &str) -> u32 {
        self.player().inventory.count(&[item(name)])
    }

    // These set a scene, and are no part of what a player can do.

    pub fn put(&mut self, dimension: DimensionId, feet: BlockPos) {
        let player = self.player_mut();
        player.dimension = dimension;
        player.teleport(feet.floor_center(), player.look);
        self.host.load_around_players();
    }

    pub fn hold(&mut self, name: &str, count: u32) {
        ItemStack::split_up(item(name), count).for_each(|stack| self.host.sim.acting(self.id).give(stack));
        self.player_mut().inventory.hold(item(name));
    }

    pub fn fill(&mut self, from: BlockPos, to: BlockPos, block: &str) {
        let (dimension, block) = (self.player().dimension, state(block));
        self.host.sim.blocks(dimension).set_blocks(Region::between(from, to).blocks().map(|pos| (pos, block)));
    }
}
