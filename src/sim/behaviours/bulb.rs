//! A copper bulb, which each rise of its power turns on or off.

use super::shared::on_or_off;
use crate::content::State;
use crate::content::property::{LIT, POWERED};
use crate::sim::blocks::{BlockContext, Hooks, Notify};
use crate::sim::redstone::Component;
use crate::space::BlockPos;
use crate::world::World;

pub(super) struct BulbBlock;

impl Hooks for BulbBlock {
    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(format!("{}{}", on_or_off(state.is(LIT)), if state.is(POWERED) { ", powered" } else { "" }))
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        Component { conducts: false, ..inert.switched(state.is(LIT)) }
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, old: &'static State) {
        if old.block != state.block {
            self.power_changed(context, pos, state);
        }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let is_powered = context.probe().is_powered(pos);
        if is_powered != state.is(POWERED) {
            context.change(pos, state.with(POWERED, is_powered).with(LIT, state.is(LIT) != is_powered), Notify::ALL);
        }
    }
}
