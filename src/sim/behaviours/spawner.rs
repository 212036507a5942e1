//! A cage that makes mobs while a player is near, until it is dug or lit up.

use crate::content::{State, label};
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::sim::{TICKS_PER_SECOND, mobs};
use crate::space::BlockPos;
use crate::world::{BlockEntity, World};

pub(super) struct SpawnerBlock;

impl Hooks for SpawnerBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { changes_with_time: true, ..Traits::default() }
    }

    fn describe(&self, world: &World, pos: BlockPos, _: &State) -> Option<String> {
        let BlockEntity::Spawner(species) = world.block_entity(pos)? else { return None };
        let advice = if mobs::is_spawner_lit(world, pos) { "put out by light" } else { "a torch puts it out" };
        Some(format!("{}, {advice}", label(species)))
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        context.schedule_tick(pos, TICKS_PER_SECOND);
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        let delay = context.run_spawner(pos);
        context.schedule_tick(pos, delay);
    }
}
