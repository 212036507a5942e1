//! A pressure plate, which players and mobs press. Any entity presses a wooden one.

use glam::DVec3;

use super::shared::{on_or_off, switch};
use crate::content::property::POWERED;
use crate::content::{State, Tag};
use crate::sim::blocks::{BlockContext, Footprint, Hooks, Traits};
use crate::sim::redstone::{Component, TickPriority};
use crate::space::{Aabb, BlockPos};
use crate::world::World;

/// The part of its block in which a plate feels a body.
const SENSOR: Aabb = Aabb { min: DVec3::new(0.0625, 0.0, 0.0625), max: DVec3::new(0.9375, 0.25, 0.9375) };

pub(super) struct PlateBlock;

impl Hooks for PlateBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits { changes_with_time: state.is(POWERED), timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(on_or_off(state.is(POWERED)).to_owned())
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        Component { feels_bodies: true, ..switch::component(state, inert) }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if state.is(POWERED) {
            switch::release_after(context, pos, switch::HOLD);
        }
    }

    fn circuit_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: TickPriority) {
        context.spend_circuit_work(context.body_search_cost());
        if context.bodies().any(|body| presses(body, pos, state)) {
            switch::release_after(context, pos, switch::HOLD);
        } else {
            switch::release(context, pos, state);
        }
    }

    fn stepped_on(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, body: Footprint) {
        if presses(body, pos, state) {
            switch::turn_on(context, pos, state.with(POWERED, true), switch::HOLD);
        }
    }
}

fn presses(body: Footprint, pos: BlockPos, plate: &State) -> bool {
    (body.is_alive || plate.has(Tag::Wooden)) && SENSOR.moved(pos.corner()).overlaps(body.bounds)
}
