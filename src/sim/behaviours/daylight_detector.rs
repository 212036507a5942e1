//! A daylight detector, whose power follows the sun or, when it is inverted, the dark.

use std::f32::consts::{PI, TAU};

use crate::content::State;
use crate::content::property::{INVERTED, POWER};
use crate::sim::Sky;
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits, UseResult};
use crate::sim::redstone::{Component, MAX_POWER};
use crate::space::BlockPos;
use crate::world::World;

/// All detectors look at the sky together, once in this many game ticks.
const INTERVAL: u64 = 20;

pub(super) struct DaylightDetectorBlock;

impl Hooks for DaylightDetectorBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { changes_with_time: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(format!("{}, power {}", if state.is(INVERTED) { "by night" } else { "by day" }, state.amount(POWER)))
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        inert.giving(state.amount(POWER))
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        if context.world().dimension.has_sky() && context.next_turn(pos).is_none() {
            context.schedule_turn(pos, 0, (INTERVAL - context.game_time() % INTERVAL) as u32);
        }
    }

    fn take_turn(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: u64) {
        self.neighbor_changed(context, pos, state);
        follow_sky(context, pos, state);
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        let switched = state.with(INVERTED, !state.is(INVERTED));
        context.change(pos, switched, Notify::SHAPES);
        follow_sky(context, pos, switched);
        UseResult::Done
    }
}

fn follow_sky(context: &mut BlockContext, pos: BlockPos, state: &'static State) {
    let angle = sun_angle(context.sky());
    let light = context.world().light(pos).sky().saturating_sub(dimming(context.sky(), angle));
    let power =
        if state.is(INVERTED) { MAX_POWER - light } else { (f32::from(light) * (angle * 0.8).cos()).round() as u8 };
    context.change(pos, state.with(POWER, power), Notify::ALL);
}

/// How far the sun is from overhead, from 0 to π. As in Minecraft, it lingers there, so that days outlast nights.
fn sun_angle(sky: &Sky) -> f32 {
    let since_noon = (sky.day_fraction() - 0.25).rem_euclid(1.0);
    let angle = (2.0 * since_noon + 0.5 - (since_noon * PI).cos() / 2.0) / 3.0 * TAU;
    angle.min(TAU - angle)
}

/// The levels that night and weather take from the sky's light.
fn dimming(sky: &Sky, sun_angle: f32) -> u8 {
    let clouded = |share: f32| 1.0 - share * 5.0 / 16.0;
    let brightness = (0.5 + 2.0 * sun_angle.cos()).clamp(0.0, 1.0) * clouded(sky.rain()) * clouded(sky.storm());
    ((1.0 - brightness) * 11.0) as u8
}
