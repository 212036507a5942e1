//! A button, which gives power for a moment. A wooden one stays down for longer, and arrows press it.

use super::shared::{on_or_off, switch};
use crate::content::property::POWERED;
use crate::content::{State, Tag};
use crate::sim::BlockHit;
use crate::sim::blocks::{BlockContext, Hooks, Traits, UseResult};
use crate::sim::redstone::{Component, TickPriority};
use crate::space::BlockPos;
use crate::world::World;

/// The redstone ticks for which a wooden button stays down.
const WOODEN_HOLD: u32 = 15;
/// An arrow that lands within this many blocks of a wooden button presses it.
const ARROW_MARGIN: f64 = 0.1;

pub(super) struct ButtonBlock;

impl Hooks for ButtonBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits { changes_with_time: state.is(POWERED), timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(on_or_off(state.is(POWERED)).to_owned())
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        switch::component(state, inert)
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if state.is(POWERED) {
            switch::release_after(context, pos, hold(state));
        }
    }

    fn circuit_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, _: TickPriority) {
        switch::release(context, pos, state);
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        press(context, pos, state);
        UseResult::Done
    }

    fn hit_by_arrow(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, hit: BlockHit) {
        let is_near = state.outline.is_some_and(|shape| shape.distance_to(hit.point - pos.corner()) < ARROW_MARGIN);
        if pos != hit.pos && state.has(Tag::Wooden) && is_near {
            press(context, pos, state);
        }
    }
}

fn press(context: &mut BlockContext, pos: BlockPos, state: &'static State) {
    switch::turn_on(context, pos, state.with(POWERED, true), hold(state));
}

fn hold(state: &State) -> u32 {
    if state.has(Tag::Wooden) { WOODEN_HOLD } else { switch::HOLD }
}
