//! Farmland, which is wet near water and turns back into soil when it is covered.

use super::shared::growth;
use crate::content::State;
use crate::content::property::MOISTURE;
use crate::sim::blocks::{BlockContext, Hooks};
use crate::space::{BlockPos, Region};
use crate::world::World;

/// Water keeps farmland wet from this many blocks off.
const WATERING_REACH: i32 = 4;
/// The `moisture` of wet farmland.
const WET: u8 = 7;

pub(super) struct FarmlandBlock;

impl Hooks for FarmlandBlock {
    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if wanted_state(context.world(), pos, state) != state {
            growth::schedule(context, pos, 1..=3);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let wanted = wanted_state(context.world(), pos, state);
        if wanted != state {
            context.set_block(pos, wanted);
        }
    }
}

/// What the farmland should be, given what is on and around it.
fn wanted_state(world: &World, pos: BlockPos, farmland: &'static State) -> &'static State {
    if growth::is_smothered(world, pos) {
        return growth::reverted(farmland);
    }
    let reach = WATERING_REACH;
    let around = Region::between(pos.offset(-reach, 0, -reach), pos.offset(reach, 1, reach));
    let is_watered = around.blocks().any(|near| world.get(near).is_wet());
    farmland.with(MOISTURE, if is_watered { WET } else { 0 })
}
