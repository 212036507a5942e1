//! A button, which gives power for a moment. A wooden one stays down for longer, and arrows press it.

use super::shared::{on_or_off, switch};
use crate::content::property::POWERED;
use crate::content::{State, Tag};
use crate::sim::BlockHit;
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits, UseResult};
use crate::sim::redstone::Component;
use crate::space::BlockPos;
use crate::world::World;

/// The game ticks for which a wooden button stays down.
const WOODEN_HOLD: u32 = 30;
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
        switch::component(state, inert, switch::full_if(state.is(POWERED)))
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        switch::look_again(context, pos, state, if state.has(Tag::Wooden) { WOODEN_HOLD } else { switch::HOLD });
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        switch::removed(context, pos, state, is_moved);
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if state.is(POWERED) {
            switch::set(context, pos, state.with(POWERED, false), Notify::ALL);
        }
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        if !state.is(POWERED) {
            switch::set(context, pos, state.with(POWERED, true), Notify::ALL);
            self.neighbor_changed(context, pos, state.with(POWERED, true));
        }
        UseResult::Done
    }

    fn hit_by_arrow(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, hit: BlockHit) {
        let is_near = state.outline.is_some_and(|shape| shape.distance_to(hit.point - pos.corner()) < ARROW_MARGIN);
        if pos != hit.pos && state.has(Tag::Wooden) && is_near {
            self.used(context, pos, state);
        }
    }
}
