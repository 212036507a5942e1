//! What a block behaviour can see and do.

use glam::DVec3;

use super::UseResult;
use crate::content::{Content, ItemStack, State};
use crate::sim::context::SimContext;
use crate::sim::explosion::TntBudget;
use crate::sim::redstone::Component;
use crate::sim::{Dimension, Entity, EntityKind, EventKind, GameRng, Options, Refusal, Sky, mobs};
use crate::space::BlockPos;
use crate::world::{BlockEntity, World};

/// The stages of growth that one use of bone meal is worth.
const FERTILIZER_STAGES: usize = 3;

/// The blocks of one dimension, for changing them by the game's rules.
///
/// Behaviours get nothing else, so they cannot reach players, mobs or the clock except through these methods. Each file
/// of `blocks` adds what they can do in one area.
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
            UseResult::Nothing | UseResult::Opens | UseResult::Sleeps | UseResult::Eats => {
                Err(Refusal::NothingToUse(state.block))
            }
        }
    }

    /// Has bone meal used on a block. Returns whether anything grew.
    pub(in crate::sim) fn fertilize(&mut self, pos: BlockPos) -> bool {
        let mut has_grown = false;
        for _ in 0..FERTILIZER_STAGES {
            let state = self.get(pos);
            has_grown |= state.hooks().fertilized(self, pos, state);
        }
        has_grown
    }

    pub(in crate::sim) fn rng(&mut self) -> &mut GameRng {
        self.sim.rng
    }

    pub(in crate::sim) fn block_entity_mut(&mut self, pos: BlockPos) -> Option<&mut BlockEntity> {
        self.sim.dimension.world.block_entity_mut(pos)
    }

    pub(in crate::sim) fn set_block_entity(&mut self, pos: BlockPos, block_entity: Option<BlockEntity>) {
        self.sim.dimension.circuits.net.forget();
        self.sim.dimension.world.set_block_entity(pos, block_entity);
    }

    pub(in crate::sim) fn spawn(&mut self, position: DVec3, kind: EntityKind) -> &mut Entity {
        self.sim.spawn(position, kind)
    }

    pub(in crate::sim) fn emit(&mut self, pos: BlockPos, kind: EventKind) {
        self.sim.emit(pos.center(), kind);
    }

    #[inline]
    pub(in crate::sim) fn dimension(&self) -> &Dimension {
        self.sim.dimension
    }

    pub(in crate::sim) fn options(&self) -> Options {
        self.sim.options
    }

    /// Has the spawner at `pos` make a mob if one is due. Returns the ticks until its next try.
    pub(in crate::sim) fn run_spawner(&mut self, pos: BlockPos) -> u32 {
        mobs::run_spawner(&mut self.sim, pos)
    }

    pub(in crate::sim) fn provoke_bees(&mut self, hive: BlockPos) {
        mobs::provoke_bees(&mut self.sim, hive);
    }

    pub(in crate::sim) fn sky(&self) -> &Sky {
        self.sim.sky
    }

    #[inline]
    pub(in crate::sim) fn component_at(&self, pos: BlockPos) -> &'static Component {
        self.probe().component(pos)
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
}
