//! One dimension together with what all dimensions share, borrowed for some work.

use glam::DVec3;

use super::{
    BlockContext, Dimension, Entity, EntityKind, Event, EventKind, GameRng, LocalPlayers, Options, PlayerContext,
    PlayerId, Portals, Sky,
};
use crate::content::ItemStack;
use crate::space::{BlockPos, Look};

/// The upward speed of a dropped item, in blocks a second.
const DROP_HOP: f64 = 3.0;

/// Only the steps of a tick that join several kinds of thing use this directly: entities, explosions and spawning.
/// Other rules get one of the narrower contexts, which wrap it.
pub(super) struct SimContext<'a> {
    pub dimension: &'a mut Dimension,
    pub players: LocalPlayers<'a>,
    /// The same as [`super::Sim::ticks`].
    pub now: u64,
    pub sky: &'a mut Sky,
    pub options: Options,
    pub rng: &'a mut GameRng,
    pub start: &'a (DVec3, Look),
    pub portals: &'a mut Portals,
    pub strongholds: &'a super::Strongholds,
    pub serials: &'a mut u64,
    pub events: &'a mut Vec<Event>,
}

impl SimContext<'_> {
    #[inline]
    pub fn reborrow(&mut self) -> SimContext<'_> {
        SimContext {
            dimension: self.dimension,
            players: self.players.reborrow(),
            now: self.now,
            sky: self.sky,
            options: self.options,
            rng: self.rng,
            start: self.start,
            portals: self.portals,
            strongholds: self.strongholds,
            serials: self.serials,
            events: self.events,
        }
    }

    pub fn blocks(&mut self) -> BlockContext<'_> {
        BlockContext::new(self.reborrow())
    }

    pub fn acting(&mut self, id: PlayerId) -> PlayerContext<'_> {
        PlayerContext::new(self.reborrow(), id)
    }

    pub fn emit(&mut self, at: DVec3, kind: EventKind) {
        self.events.push(Event { dimension: self.dimension.world.dimension, at, kind });
    }

    pub fn next_serial(&mut self) -> u64 {
        *self.serials += 1;
        *self.serials - 1
    }

    pub fn spawn(&mut self, position: DVec3, kind: EntityKind) -> &mut Entity {
        let serial = self.next_serial();
        self.dimension.add_entity(serial, position, kind)
    }

    /// Drops a stack with a little hop. It despawns if nobody picks it up.
    pub fn drop_item(&mut self, at: DVec3, stack: ItemStack) {
        self.toss(at, EntityKind::Item { stack, persistent: false });
    }

    /// Drops a stack that was a player's, and so never despawns.
    pub fn drop_owned_item(&mut self, at: DVec3, stack: ItemStack) {
        self.toss(at, EntityKind::Item { stack, persistent: true });
    }

    /// How much daylight reaches a block now, from 0 to 15.
    pub fn sunlight(&self, pos: BlockPos) -> f32 {
        f32::from(self.dimension.world.light(pos).sky()) * self.sky.daylight()
    }

    fn toss(&mut self, at: DVec3, item: EntityKind) {
        let velocity = self.rng.scatter().with_y(DROP_HOP);
        self.spawn(at, item).body.velocity = velocity;
    }
}
