//! A flat world to build on, and screens as text.

use ratatui::buffer::{Buffer, Cell};
use tuxel::content::Content;
use tuxel::space::{BlockPos, ColumnPos, Heights, LocalPos, Region};
use tuxel::world::{Column, World};

use crate::support::columns::air_column;

/// A chunk that is filled with `block` up to y 3.
pub fn ground(block: &str) -> Column {
    let (mut chunk, state) = (air_column(Heights::FROM_ZERO), Content::builtin().parse_state(block).unwrap());
    for pos in LocalPos::all().filter(|pos| pos.y() < 4) {
        chunk.chunk_mut(0).set(pos, state);
    }
    chunk
}

/// Grass in the nine chunks around `middle`.
pub fn meadow(middle: ColumnPos) -> World {
    let mut world = World::new(Content::builtin(), Heights::FROM_ZERO);
    for pos in middle.square(1) {
        world.insert(pos, ground("grass_block"));
    }
    world
}

pub fn fill(world: &mut World, [x, y, z]: [i32; 3], to: [i32; 3], block: &str) {
    let state = world.content.parse_state(block).unwrap();
    let region = Region::between(BlockPos::new(x, y, z), BlockPos::new(to[0], to[1], to[2]));
    world.edit(|edit| {
        for pos in region.blocks() {
            edit.set(pos, state);
        }
    });
}

pub fn rows(buffer: &Buffer, show: impl Fn(&Cell) -> &str) -> Vec<String> {
    buffer.content.chunks(buffer.area.width.into()).map(|row| row.iter().map(&show).collect()).collect()
}

pub fn brightness(color: ratatui::style::Color) -> u8 {
    let ratatui::style::Color::Rgb(r, g, b) = color else { panic!("{color:?} is not a true colour") };
    tuxel::screen::Rgb::new(r, g, b).luma()
}
