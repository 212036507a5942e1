//! The inhabitants that the generator has left in a column, which come to life once time first passes there.

use super::Mob;
use crate::sim::context::SimContext;
use crate::space::ColumnPos;
use crate::world::BlockEntity;

/// One of a species that no loaded pack defines stays dormant.
pub(in crate::sim) fn wake_dormant(context: &mut SimContext, pos: ColumnPos) {
    let world = &context.dimension.world;
    let Some(column) = world.column(pos) else { return };
    let mut woken = Vec::new();
    for (y, chunk) in column.chunks() {
        for (&local, block_entity) in &chunk.block_entities {
            if let BlockEntity::Dormant(name) = block_entity
                && let Some(species) = world.content.species().iter().find(|species| species.name == *name)
            {
                woken.push((pos.chunk(y).block(local), species));
            }
        }
    }
    for (feet, species) in woken {
        context.dimension.world.set_block_entity(feet, None);
        context.spawn(feet.floor_center(), Mob { home: Some(feet), ..Mob::new(species) }.into());
    }
}
