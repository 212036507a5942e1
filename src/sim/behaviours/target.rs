//! A target, which gives more power the nearer an arrow lands to the middle of its face.

use super::shared::switch;
use crate::content::State;
use crate::content::property::POWER;
use crate::sim::BlockHit;
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits};
use crate::sim::redstone::{Component, MAX_POWER};
use crate::space::BlockPos;
use crate::world::World;

pub(super) struct TargetBlock;

impl Hooks for TargetBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits { changes_with_time: state.amount(POWER) > 0, timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(format!("power {}", state.amount(POWER)))
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        inert.giving(state.amount(POWER))
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        switch::look_again(context, pos, state, switch::HOLD);
    }

    /// A piston leaves the target's tick behind.
    fn arriving(&self, _: &mut BlockContext, _: BlockPos, state: &'static State) -> &'static State {
        state.with(POWER, 0)
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        context.change(pos, state.with(POWER, 0), Notify::ALL);
    }

    fn hit_by_arrow(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, hit: BlockHit) {
        if pos == hit.pos && state.amount(POWER) == 0 {
            let mut miss = (hit.point - pos.center()).abs();
            miss[hit.face.axis()] = 0.0;
            let power = (f64::from(MAX_POWER) * (1.0 - 2.0 * miss.max_element())).ceil() as u8;
            let struck = state.with(POWER, power.max(1));
            context.change(pos, struck, Notify::ALL);
            self.neighbor_changed(context, pos, struck);
        }
    }
}
