//! A target, which gives more power the nearer an arrow lands to the middle of its face.

use super::shared::switch;
use crate::content::State;
use crate::content::property::POWER;
use crate::sim::BlockHit;
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::sim::redstone::{Component, MAX_POWER, TickPriority};
use crate::space::{BlockPos, FaceSet};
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
        Component { weak: FaceSet::ALL, ..inert.at_level(state.amount(POWER)) }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if state.amount(POWER) > 0 {
            switch::release_after(context, pos, switch::HOLD);
        }
    }

    fn circuit_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: TickPriority) {
        switch::release(context, pos, state);
    }

    fn hit_by_arrow(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, hit: BlockHit) {
        if pos == hit.pos && state.amount(POWER) == 0 {
            let mut miss = (hit.point - pos.center()).abs();
            miss[hit.face.axis()] = 0.0;
            let power = (f64::from(MAX_POWER) * (1.0 - 2.0 * miss.max_element())).ceil() as u8;
            switch::turn_on(context, pos, state.with(POWER, power.max(1)), switch::HOLD);
        }
    }
}
