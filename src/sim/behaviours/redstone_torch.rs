//! A redstone torch, which is lit unless the block that holds it is powered.

use super::shared::{on_or_off, switch};
use crate::content::State;
use crate::content::property::LIT;
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits};
use crate::sim::redstone::{Component, DIRECTION_ORDER};
use crate::space::{BlockPos, Face, FaceSet};
use crate::world::{BlockEntity, TickPriority, World};

/// A torch that goes out this many times within [`BURNOUT_WINDOW`] game ticks burns out.
const MAX_FLICKERS: u32 = 8;
const BURNOUT_WINDOW: u32 = 60;
/// The game ticks until a torch that has burnt out tries again.
const RECOVERY: u32 = 160;
/// The game ticks that a torch takes to answer.
const DELAY: u32 = 2;

pub(super) struct RedstoneTorchBlock;

impl Hooks for RedstoneTorchBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(on_or_off(state.is(LIT)).to_owned())
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        let facing = switch::holder_side(state);
        let strong = FaceSet::NONE.with(Face::Up);
        Component { weak: FaceSet::ALL.without(facing), strong, facing, ..inert.switched(state.is(LIT)) }
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: &'static State) {
        for side in DIRECTION_ORDER {
            context.update_neighbors(pos.step(side), state);
        }
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        if !is_moved {
            self.added(context, pos, state, state);
        }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if must_flip(context, pos, state) && !context.has_block_tick(pos, state) {
            context.schedule_block_tick(pos, state, DELAY, TickPriority::Normal);
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if !must_flip(context, pos, state) {
            return;
        }
        let is_lit = state.is(LIT);
        let now = context.game_time();
        let mut history = match context.world().block_entity(pos) {
            Some(&BlockEntity::Flicker { at, history }) if now.wrapping_sub(at) <= BURNOUT_WINDOW.into() => {
                history << (now - at)
            }
            _ => 0,
        };
        if is_lit {
            history |= 1;
            context.set_block_entity(pos, Some(BlockEntity::Flicker { at: now, history }));
        }
        let is_burnt_out = (history << (u64::BITS - 1 - BURNOUT_WINDOW)).count_ones() >= MAX_FLICKERS;
        if is_lit || !is_burnt_out {
            context.change(pos, state.with(LIT, !is_lit), Notify::ALL);
        }
        if is_lit && is_burnt_out {
            context.schedule_block_tick(pos, state, RECOVERY, TickPriority::Normal);
        }
    }
}

/// Whether the torch is lit on a powered block, or dark on one without power.
fn must_flip(context: &BlockContext, pos: BlockPos, state: &State) -> bool {
    let torch = context.component(state);
    torch.is_on == (context.probe().power_from(pos, torch.facing) > 0)
}
