//! A block of TNT, which a flint, power or an explosion primes. Primed TNT is an entity.

use std::ops::RangeInclusive;

use crate::content::State;
use crate::sim::blocks::{BlastResult, BlockContext, Hooks};
use crate::sim::redstone::Component;
use crate::sim::{EntityKind, TICKS_PER_SECOND};
use crate::space::BlockPos;
use crate::world::TickPriority;

/// The ticks until TNT explodes, when a flint or a circuit primes it.
pub const TNT_FUSE: u32 = 4 * TICKS_PER_SECOND;
/// The same when another explosion primes it.
const SHORT_FUSE: RangeInclusive<u32> = 30..=90;
/// While too much TNT is primed, any more stays a block and tries again after this many ticks.
const RETRY_DELAY: RangeInclusive<u32> = 30..=240;
/// The work of priming, in the units of the machines' budget.
const PRIMING_COST: u32 = 32;

pub(super) struct TntBlock;

impl Hooks for TntBlock {
    /// The block has been waiting to be primed.
    fn tick(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        let fuse = context.rng().within(SHORT_FUSE);
        if prime(context, pos, fuse) {
            context.remove_block(pos);
        } else {
            context.count_tick_as_cheap();
        }
    }

    fn component(&self, _: &State, inert: Component) -> Component {
        Component { listens: true, ..inert }
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: &'static State) {
        self.power_changed(context, pos, state);
    }

    /// An edit that can be undone primes it only once the edit is over, so that the undo step has the block.
    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if !context.probe().is_powered(pos) || context.is_being_lifted(pos) || context.has_tick(pos) {
            return;
        }
        if context.is_undoable() {
            return context.post_block_event(pos, state, TickPriority::Update);
        }
        context.spend_work(PRIMING_COST);
        self.ignited(context, pos);
    }

    fn ignited(&self, context: &mut BlockContext, pos: BlockPos) -> bool {
        if prime(context, pos, TNT_FUSE) {
            context.remove_block(pos);
        }
        true
    }

    fn exploded(&self, context: &mut BlockContext, pos: BlockPos) -> BlastResult {
        let fuse = context.rng().within(SHORT_FUSE);
        if prime(context, pos, fuse) { BlastResult::Vanishes } else { BlastResult::Stays }
    }
}

/// Spawns primed TNT for the block, which the caller must then remove, or has the block wait. Returns whether it spawned.
fn prime(context: &mut BlockContext, pos: BlockPos, fuse: u32) -> bool {
    let has_room = context.tnt_budget().try_prime();
    if has_room {
        context.spawn(pos.floor_center(), EntityKind::Tnt { state: context.get(pos), fuse });
    } else {
        let delay = context.rng().within(RETRY_DELAY);
        context.schedule_tick(pos, delay);
    }
    has_room
}
