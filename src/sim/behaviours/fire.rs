//! Fire. One that a player lights dies down by itself, except on netherrack and the like. It spreads and consumes
//! blocks only with the `doFireTick` rule.

use super::shared::growth;
use crate::content::property::AGE;
use crate::content::{Behaviour, State, Tag, ToolKind};
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::space::{BlockPos, Face};

/// A fire goes out after this many steps.
const STEPS: u8 = 4;
/// The chance that a fire takes a neighbour that burns, in each step.
const SPREAD: f64 = 0.3;

pub(super) struct FireBlock;

impl Hooks for FireBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, ..Traits::default() }
    }

    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State, side: Face) {
        if side == Face::Down && context.get(pos.below()).has(Tag::Replaceable) && !context.has_tick(pos) {
            context.remove_block(pos);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if context.options().fire_spreads {
            for next in Face::ALL.map(|side| pos.step(side)) {
                if burns(context.get(next))
                    && context.world().block_entity(next).is_none()
                    && context.rng().chance(SPREAD)
                {
                    light_fire(context, next);
                }
            }
        }
        if context.get(pos.below()).has(Tag::Everburning) {
            if context.options().fire_spreads && Face::ALL.iter().any(|&side| burns(context.get(pos.step(side)))) {
                growth::schedule(context, pos, 1..=3);
            }
            return;
        }
        let older = state.with(AGE, state.amount(AGE) + 1);
        if older == state || older.amount(AGE) >= STEPS {
            return context.remove_block(pos);
        }
        context.set_block(pos, older);
        growth::schedule(context, pos, 1..=3);
    }
}

/// Whether the block is of wood, leaves or the like.
fn burns(state: &State) -> bool {
    let is_fuel = state.block.item().is_some_and(|item| item.fuel > 0.0) && state.block.tool == Some(ToolKind::Axe);
    (is_fuel || state.behaviour() == Behaviour::Leaves) && !state.is_waterlogged && !state.is_container()
}

pub(in crate::sim) fn light_fire(context: &mut BlockContext, pos: BlockPos) {
    if let Ok(fire) = context.content().block("fire") {
        context.set_block(pos, fire.default_state());
        growth::schedule(context, pos, 1..=3);
    }
}
