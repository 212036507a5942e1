//! A vine that hangs from a roof, grows downwards from its tip, and may bear berries.

use super::shared::growth;
use crate::content::property::{AGE, BERRIES};
use crate::content::{Behaviour, BlockLink, State};
use crate::sim::blocks::{BlockContext, BlockSource, Hooks, PlacementSite, Traits, UseResult};
use crate::space::{BlockPos, Face};
use crate::world::World;

/// A tip of this age grows no more.
const MAX_AGE: u8 = 25;
/// The age of a tip that is planted, and of the new end of a vine that is cut.
const PLANTED_AGE: u8 = 19;
const BERRY_CHANCE: f64 = 0.4;

pub(super) struct CaveVineBlock;

impl Hooks for CaveVineBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits { reacts_to_neighbors: true, changes_with_time: is_young_tip(state), ..Traits::default() }
    }

    fn shaped(&self, blocks: BlockSource, pos: BlockPos, state: &'static State) -> &'static State {
        let is_end = blocks(pos.below()).behaviour() != Behaviour::CaveVine;
        let Some(other) = state.block.link(if is_end { BlockLink::Tip } else { BlockLink::Body }) else { return state };
        other.default_state().with(BERRIES, state.is(BERRIES)).with(AGE, PLANTED_AGE)
    }

    fn placed(&self, world: &World, site: PlacementSite, state: &'static State) -> &'static State {
        self.shaped(&|pos| world.get(pos), site.pos, state.with(BERRIES, false).with(AGE, PLANTED_AGE))
    }

    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        if side == Face::Down {
            context.set_without_updates(&[(pos, self.shaped(&|at| context.get(at), pos, state))]);
        }
        context.update_block(pos);
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if can_grow(context.world(), pos, state) {
            growth::schedule(context, pos, 90..=240);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if can_grow(context.world(), pos, state) {
            let tip = state.with(AGE, state.amount(AGE) + 1).with(BERRIES, context.rng().chance(BERRY_CHANCE));
            context.set_block(pos.below(), tip);
        }
    }

    fn has_use(&self, state: &State) -> bool {
        state.is(BERRIES)
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        if !state.is(BERRIES) {
            return UseResult::Nothing;
        }
        context.drop_loot(pos, state);
        context.set_block(pos, state.with(BERRIES, false));
        UseResult::Done
    }

    fn fertilized(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> bool {
        context.set_block(pos, state.with(BERRIES, true));
        !state.is(BERRIES)
    }
}

fn is_young_tip(state: &State) -> bool {
    state.get(AGE).is_some_and(|age| age < MAX_AGE)
}

fn can_grow(world: &World, pos: BlockPos, state: &State) -> bool {
    is_young_tip(state) && world.get(pos.below()).is_air() && world.contains(pos.below())
}
