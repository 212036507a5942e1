//! A piston. A change in its power posts a block event, which sets the blocks in front of it moving.

mod head;
mod load;
mod moving;
mod stroke;

pub(super) use self::head::PistonHeadBlock;
use self::load::Load;
pub(super) use self::moving::MovingPistonBlock;
pub use self::moving::sliding_state;
use crate::content::property::EXTENDED;
use crate::content::{Behaviour, PushReaction, State};
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits};
use crate::sim::redstone::{Component, Probe};
use crate::space::{BlockPos, Face};
use crate::world::{MovingBlock, TickPhase, TickPriority};

pub(super) struct PistonBlock;

impl Hooks for PistonBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits { push_reaction: state.is(EXTENDED).then_some(PushReaction::Stays), ..Traits::default() }
    }

    fn other_half(&self, pos: BlockPos, state: &State) -> Option<BlockPos> {
        if state.is(EXTENDED) { Some(pos.step(state.facing()?)) } else { None }
    }

    fn pairs_with(&self, state: &State, other: &State) -> bool {
        other.behaviour() == Behaviour::PistonHead && other.facing() == state.facing()
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        Component { facing: state.facing().unwrap_or(Face::North), ..inert.switched(state.is(EXTENDED)) }
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, old: &'static State) {
        if old.block != state.block {
            self.power_changed(context, pos, state);
        }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let &Component { facing, is_on: is_extended, .. } = context.component(state);
        let event = match (is_powered(&context.probe(), pos, facing), is_extended) {
            (true, false) if Load::pushed(context, pos, facing).is_some() => TickPriority::Extend,
            (false, true) if is_still_pushing(context, pos, facing) => TickPriority::LetGo,
            (false, true) => TickPriority::Retract,
            _ => return,
        };
        context.post_block_event(pos, state, event);
    }

    fn block_event(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, event: TickPriority) {
        let facing = context.component(state).facing;
        match (event, is_powered(&context.probe(), pos, facing)) {
            (TickPriority::Extend, true) => stroke::extend(context, pos, state, facing),
            (TickPriority::Extend, false) => {}
            (_, true) => context.change(pos, state.with(EXTENDED, true), Notify::SHAPES),
            (_, false) => stroke::retract(context, pos, state, facing, event == TickPriority::Retract),
        }
    }
}

/// Power counts from every side but the front, and so does any that would reach a block on top of the piston.
fn is_powered(probe: &Probe, pos: BlockPos, facing: Face) -> bool {
    let is_powered_except =
        |pos, skipped| Face::ALL.iter().any(|&side| side != skipped && probe.power_from(pos, side) > 0);
    is_powered_except(pos, facing) || is_powered_except(pos.above(), Face::Down)
}

/// Whether the block in front of the head is on its way out, and will not be set down before the piston retracts.
fn is_still_pushing(context: &BlockContext, pos: BlockPos, facing: Face) -> bool {
    let far = pos.step(facing).step(facing);
    moving::going_out(context, far, facing).is_some_and(|block| {
        let lands_now = block.steps == MovingBlock::STEPS && context.next_turn(far) == Some(0);
        !(lands_now && context.phase() >= Some(TickPhase::Entities))
    })
}
