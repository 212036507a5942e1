//! A piston. Once it has seen its power change, it moves a redstone tick later, all in one step.

use crate::content::property::{BlockType, EXTENDED, TYPE, WATERLOGGED};
use crate::content::{Behaviour, BlockLink, State, Support, Tag};
use crate::sim::blocks::{BlockContext, Hooks, MOVE_COST, PushReaction, Traits, whole_block};
use crate::sim::redstone::{Component, Probe, TickPriority};
use crate::space::{BlockPos, Face};
use crate::world::World;

/// The most blocks that one piston pushes.
const PUSH_LIMIT: usize = 12;

type Placed = (BlockPos, &'static State);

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
        let facing = state.facing().unwrap_or(Face::North);
        Component { facing, is_quasi_connected: true, ..inert.switched(state.is(EXTENDED)) }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let piston = context.component(state);
        if piston.is_on != is_powered(&context.probe(), pos, piston.facing) {
            context.schedule_circuit_tick(pos, 0, TickPriority::PistonLooks);
        }
    }

    fn circuit_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, priority: TickPriority) {
        let Component { facing, is_on: is_extended, .. } = context.component(state);
        let is_powered = is_powered(&context.probe(), pos, facing);
        match priority {
            TickPriority::PistonMoves if is_extended => retract(context, (pos, state), facing, state.has(Tag::Sticky)),
            TickPriority::PistonLetsGo => retract(context, (pos, state), facing, false),
            TickPriority::PistonMoves => {
                let Some(spaces) = stroke(context.world(), pos, facing) else { return };
                // After a pulse this short, a sticky piston leaves behind what it pushed.
                if !is_powered && spaces.len() > 1 {
                    context.schedule_circuit_tick(pos, 1, TickPriority::PistonLetsGo);
                }
                extend(context, (pos, state), facing, &spaces);
            }
            _ if is_extended != is_powered => context.schedule_circuit_tick(pos, 1, TickPriority::PistonMoves),
            _ => {}
        }
    }
}

/// Power counts from every side but the front, and so does any that would reach a block on top of the piston.
fn is_powered(probe: &Probe, pos: BlockPos, facing: Face) -> bool {
    let is_powered_except =
        |pos, skipped| Face::ALL.iter().any(|&side| side != skipped && probe.power_from(pos, side) > 0);
    is_powered_except(pos, facing) || is_powered_except(pos.above(), Face::Down)
}

fn push_reaction(world: &World, pos: BlockPos) -> PushReaction {
    let state = world.get(pos);
    let is_fixed = state.has(Tag::Immovable) || (state.block.hardness.is_none() && state.is_solid());
    // A moved block would leave its block entity behind.
    let holds_data = state.is_container()
        || state.is_solid() && state.block.block_entity.is_some() && state.behaviour() == Behaviour::Inert;
    if is_fixed || holds_data || state.block.is_unknown || !world.contains(pos) {
        return PushReaction::Stays;
    }
    let is_fragile = !state.is_solid() || state.block.support != Support::None;
    state.traits().push_reaction.unwrap_or(if is_fragile { PushReaction::Breaks } else { PushReaction::Moves })
}

/// The spaces that a push would fill, from the head's to the one that the last block enters. `None` if it is blocked.
fn stroke(world: &World, piston: BlockPos, facing: Face) -> Option<Vec<BlockPos>> {
    let mut spaces = vec![piston.step(facing)];
    loop {
        let last = spaces[spaces.len() - 1];
        match push_reaction(world, last) {
            PushReaction::Breaks => return Some(spaces),
            PushReaction::Moves if spaces.len() <= PUSH_LIMIT => spaces.push(last.step(facing)),
            PushReaction::Moves | PushReaction::Stays => return None,
        }
    }
}

fn extend(context: &mut BlockContext, (pos, base): Placed, facing: Face, spaces: &[BlockPos]) {
    let Some(head) = base.block.link(BlockLink::Head) else { return };
    let head_type = if base.has(Tag::Sticky) { BlockType::Sticky } else { BlockType::Normal };
    let mut moved = vec![(spaces[0], head.default_state().with_facing(facing).with(TYPE, head_type))];
    moved.extend(spaces.windows(2).map(|step| (step[1], context.get(step[0]).with(WATERLOGGED, false))));
    let crushed = spaces[spaces.len() - 1];
    context.drop_loot(crushed, context.get(crushed));
    shift(context, facing, (pos, base.with(EXTENDED, true)), &moved, None);
}

/// The head is not removed here. It goes by itself, as a base that is not extended has no other half.
fn retract(context: &mut BlockContext, (pos, base): Placed, facing: Face, may_pull: bool) {
    let near = pos.step(facing);
    let far = near.step(facing);
    let retracted = (pos, base.with(EXTENDED, false));
    let has_head = whole_block(context.world(), pos).len() == 2;
    if may_pull && has_head && push_reaction(context.world(), far) == PushReaction::Moves {
        shift(context, facing.opposite(), retracted, &[(near, context.get(far).with(WATERLOGGED, false))], Some(far));
    } else {
        shift(context, facing.opposite(), retracted, &[], None);
    }
}

/// Puts the `moved` blocks in their new places, which are a step in `direction` from their old ones.
fn shift(context: &mut BlockContext, direction: Face, base: Placed, moved: &[Placed], emptied: Option<BlockPos>) {
    context.spend_circuit_work(MOVE_COST * (1 + moved.len() as u32) + context.body_search_cost());
    let mut swept = Vec::new();
    for &(pos, state) in moved {
        let from = pos.step(direction.opposite());
        swept.extend(state.collision.iter().map(|solid| solid.moved(pos.corner()).union(solid.moved(from.corner()))));
        context.cancel_tick(pos);
    }
    context.push_bodies(&swept, direction);
    let mut changes = vec![base];
    changes.extend_from_slice(moved);
    changes.extend(emptied.map(|pos| (pos, context.content().air())));
    context.set_blocks(changes);
}
