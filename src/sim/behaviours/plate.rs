//! A pressure plate, which players and mobs press. Any entity presses a wooden one, and a weighted one counts them.

use glam::DVec3;

use super::shared::{on_or_off, switch};
use crate::content::property::{POWER, POWERED};
use crate::content::{Behaviour, State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits};
use crate::sim::redstone::{Component, MAX_POWER};
use crate::space::{Aabb, BlockPos};
use crate::world::World;

/// The part of its block in which a plate feels a body.
const SENSOR: Aabb = Aabb { min: DVec3::new(0.0625, 0.0, 0.0625), max: DVec3::new(0.9375, 0.25, 0.9375) };
/// The game ticks from one count of a weighted plate's load to the next.
const WEIGHING_INTERVAL: u32 = 10;

pub(super) struct PlateBlock;

impl Hooks for PlateBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits { changes_with_time: strength(state) > 0, timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(if is_weighted(state) {
            format!("power {}", strength(state))
        } else {
            on_or_off(state.is(POWERED)).into()
        })
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        Component { feels_bodies: true, ..switch::component(state, inert, strength(state)) }
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        switch::look_again(context, pos, state, if is_weighted(state) { WEIGHING_INTERVAL } else { switch::HOLD });
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        switch::removed(context, pos, state, is_moved);
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        self.touched(context, pos, state);
    }

    fn touched(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let bodies = context.bodies_in(SENSOR.moved(pos.corner()));
        let pressed = if is_weighted(state) {
            let full_load = usize::from(state.block.mechanics.full_load.unwrap_or(MAX_POWER));
            state.with(POWER, (bodies.len().min(full_load) * usize::from(MAX_POWER)).div_ceil(full_load) as u8)
        } else {
            state.with(POWERED, bodies.iter().any(|body| body.is_alive || state.has(Tag::Wooden)))
        };
        if pressed != state {
            switch::set(context, pos, pressed, Notify::SHAPES);
        }
        self.neighbor_changed(context, pos, pressed);
    }
}

fn is_weighted(plate: &State) -> bool {
    plate.behaviour() == Behaviour::WeightedPlate
}

fn strength(plate: &State) -> u8 {
    if is_weighted(plate) { plate.amount(POWER) } else { switch::full_if(plate.is(POWERED)) }
}
