//! Leaves, which decay away from logs unless they are `persistent`.

use rustc_hash::FxHashSet;

use super::shared::growth;
use crate::content::property::{DISTANCE, PERSISTENT};
use crate::content::{Behaviour, PushReaction, State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits};
use crate::sim::redstone::Component;
use crate::space::{BlockPos, Face};
use crate::world::{TickPriority, World};

/// Leaves live within this many steps of a log, through other leaves.
const REACH: u8 = 6;

pub(super) struct LeavesBlock;

impl Hooks for LeavesBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits {
            reacts_to_neighbors: true,
            is_plain_ground: true,
            push_reaction: Some(PushReaction::Breaks),
            ..Traits::default()
        }
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        Component { sees_switches: state.is(PERSISTENT), ..inert }
    }

    /// Leaves that were placed pass their `distance` on by a block in each game tick, which machines make use of.
    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        if !state.is(PERSISTENT) {
            self.neighbor_changed(context, pos, state);
        } else if state.amount(DISTANCE) != 1 || !context.get(pos.step(side)).has(Tag::Log) {
            context.schedule_block_tick(pos, state, 1, TickPriority::Normal);
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let through = |side: Face| match context.get(pos.step(side)) {
            next if next.has(Tag::Log) => 1,
            next if next.behaviour() == Behaviour::Leaves => next.get(DISTANCE).unwrap_or(REACH).saturating_add(1),
            _ => REACH + 1,
        };
        let distance = Face::ALL.into_iter().map(through).fold(REACH + 1, u8::min);
        context.change(pos, state.with(DISTANCE, distance), Notify::ALL);
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if !state.is(PERSISTENT) {
            growth::schedule(context, pos, 1..=8);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if state.is(PERSISTENT) {
            return;
        }
        match distance_to_log(context.world(), pos) {
            None => context.break_block(pos),
            // The game's own leaves stay at the default, and an export works their distance out.
            Some(distance) if state.amount(DISTANCE) <= REACH => context.set_block(pos, state.with(DISTANCE, distance)),
            Some(_) => {}
        }
    }
}

/// `None` if no log is within reach. An unknown block counts as a log, since it may be one.
fn distance_to_log(world: &World, leaves: BlockPos) -> Option<u8> {
    let mut seen = FxHashSet::default();
    seen.insert(leaves);
    let mut edge = vec![leaves];
    for distance in 1..=REACH {
        for from in std::mem::take(&mut edge) {
            for pos in Face::ALL.map(|side| from.step(side)) {
                if !seen.insert(pos) {
                    continue;
                }
                let state = world.get(pos);
                if state.has(Tag::Log) || state.block.is_unknown {
                    return Some(distance);
                }
                if state.behaviour() == Behaviour::Leaves {
                    edge.push(pos);
                }
            }
        }
    }
    None
}
