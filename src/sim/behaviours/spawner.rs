//! A cage that makes mobs while a player is near.

use crate::content::{State, label};
use crate::sim::blocks::Hooks;
use crate::space::BlockPos;
use crate::world::{BlockEntity, World};

pub(super) struct SpawnerBlock;

impl Hooks for SpawnerBlock {
    fn describe(&self, world: &World, pos: BlockPos, _: &State) -> Option<String> {
        if let BlockEntity::Spawner(species) = world.block_entity(pos)? { Some(label(species)) } else { None }
    }
}
