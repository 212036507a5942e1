//! What a block behaviour can see and do.

use glam::DVec3;

use super::{Footprint, UseResult};
use crate::content::{Content, ItemStack, State};
use crate::sim::context::SimContext;
use crate::sim::explosion::TntBudget;
use crate::sim::{EntityKind, GameRng, Refusal};
use crate::space::{Aabb, BlockPos, Face};
use crate::world::{BlockEntity, World};

/// The blocks of one dimension, for changing them by the game's rules.
///
/// Behaviours get nothing else, so they cannot reach players, mobs or the clock except through these methods. Changing
/// blocks and scheduling ticks is in `updates.rs`, power in `circuits.rs` and slots in `containers.rs`.
pub struct BlockContext<'a> {
    pub(super) sim: SimContext<'a>,
}

impl<'a> BlockContext<'a> {
    pub(in crate::sim) fn new(sim: SimContext<'a>) -> Self {
        Self { sim }
    }

    #[inline]
    pub fn world(&self) -> &World {
        &self.sim.dimension.world
    }

    #[inline]
    pub fn content(&self) -> &'static Content {
        self.world().content
    }

    #[inline]
    pub fn get(&self, pos: BlockPos) -> &'static State {
        self.world().get(pos)
    }

    /// Works a door, a lever or the like, as a hand would, from any distance.
    pub fn operate(&mut self, pos: BlockPos) -> Result<(), Refusal> {
        let state = self.get(pos);
        match state.hooks().used(self, pos, state) {
            UseResult::Done => Ok(()),
            UseResult::Nothing | UseResult::Opens | UseResult::Sleeps => Err(Refusal::NothingToUse(state.block)),
        }
    }

    pub(in crate::sim) fn rng(&mut self) -> &mut GameRng {
        self.sim.rng
    }

    pub(in crate::sim) fn block_entity_mut(&mut self, pos: BlockPos) -> Option<&mut BlockEntity> {
        self.sim.dimension.world.block_entity_mut(pos)
    }

    pub(in crate::sim) fn set_block_entity(&mut self, pos: BlockPos, block_entity: Option<BlockEntity>) {
        self.sim.dimension.world.set_block_entity(pos, block_entity);
    }

    pub(in crate::sim) fn spawn(&mut self, position: DVec3, kind: EntityKind) {
        self.sim.spawn(position, kind);
    }

    pub(in crate::sim) fn tnt_budget(&mut self) -> &mut TntBudget {
        &mut self.sim.dimension.tnt_budget
    }

    /// What breaking `state` yields this time.
    pub(in crate::sim) fn roll_loot(&mut self, state: &'static State) -> Vec<ItemStack> {
        self.sim.rng.loot(state.block.loot().drops.iter().filter(|drop| drop.comes_from(state)))
    }

    /// Drops what breaking `state` yields, at `pos`. The block itself is left alone.
    pub(in crate::sim) fn drop_loot(&mut self, pos: BlockPos, state: &'static State) {
        for stack in self.roll_loot(state) {
            self.sim.drop_item(pos.center(), stack);
        }
    }

    /// Drops a stack that was a player's, and so never despawns.
    pub(in crate::sim) fn drop_owned_item(&mut self, at: DVec3, stack: ItemStack) {
        self.sim.drop_owned_item(at, stack);
    }

    /// The bodies of the players who are present and of all entities.
    pub(in crate::sim) fn bodies(&self) -> impl Iterator<Item = Footprint> {
        let living = self.sim.players.values().filter(|player| player.is_present());
        let entities = self.sim.dimension.entities.values().filter(|entity| entity.kept().is_none());
        living
            .map(|player| Footprint { bounds: player.body.bounds(), is_alive: true })
            .chain(entities.map(|entity| Footprint { bounds: entity.body.bounds(), is_alive: entity.mob().is_some() }))
    }

    /// Moves every body that is within the `swept` boxes out of their far end, unless a wall is in the way.
    pub(in crate::sim) fn push_bodies(&mut self, swept: &[Aabb], direction: Face) {
        let Some(whole) = swept.iter().copied().reduce(Aabb::union) else { return };
        let axis = direction.axis();
        let dimension = &mut *self.sim.dimension;
        let players =
            self.sim.players.values_mut().filter(|player| !player.is_spectator()).map(|player| &mut player.body);
        let entities = dimension.entities.values_mut().filter(|entity| entity.kept().is_none());
        for body in players.chain(entities.map(|entity| &mut entity.body)) {
            let bounds = body.bounds();
            if !whole.overlaps(bounds) {
                continue;
            }
            let depth = |solid: &Aabb| {
                if direction.is_positive() {
                    solid.max[axis] - bounds.min[axis]
                } else {
                    bounds.max[axis] - solid.min[axis]
                }
            };
            let deepest = swept.iter().filter(|solid| solid.overlaps(bounds)).map(depth).fold(0.0, f64::max);
            body.shove(&dimension.world, direction, deepest.min(1.0));
        }
    }
}
