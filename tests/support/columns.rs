//! Worlds and columns of air, for tests that build their own scene.

use tuxel::content::Content;
use tuxel::space::{ColumnPos, Heights};
use tuxel::world::{Column, World};

pub fn air_column(heights: Heights) -> Column {
    Column::new(heights, Box::default())
}

/// A world of the greatest height, in which `columns` are loaded.
pub fn air_world(columns: impl IntoIterator<Item = ColumnPos>) -> World {
    let mut world = World::new(Content::builtin(), Heights::ALL);
    for pos in columns {
        world.insert(pos, air_column(Heights::ALL));
    }
    world
}
