//! An upright slice of the world, seen from the south, in the top-down view's tiles.

use glam::Vec3;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::tile::TileCell;
use crate::content::{Glyph, State};
use crate::render::View;
use crate::render::surface::{brightened, channels, has_few_colors, rgb};
use crate::screen::{Colors, Rgb};
use crate::space::{BlockPos, Region};

const BACKING: Rgb = Rgb::new(20, 22, 30);
const GRID: Rgb = Rgb::new(62, 66, 84);

/// Draws the blocks of `slice`, which is one block thick, with its upper left corner at `corner`. Then come the view's
/// ghosts, and its figures to the nearest column.
pub fn draw_wall(buffer: &mut Buffer, corner: Position, view: &View, slice: Region, colors: Colors) {
    let mut put = |x: f64, y: i32, cells: [TileCell; 2]| {
        let (column, row) = (((x - f64::from(slice.min.x)) * 2.0).round() as i32, slice.max.y - y);
        if !(slice.min.y..=slice.max.y).contains(&y) {
            return;
        }
        for (tile_cell, column) in cells.into_iter().zip(column..) {
            let at = (corner.x.saturating_add_signed(column as i16), corner.y + row as u16);
            if let Some(cell) = buffer.cell_mut(at) {
                tile_cell.put(cell, colors);
            }
        }
    };
    let color = |state: &State| channels(state.color.rgb);
    for pos in slice.blocks() {
        let state = view.world.get(pos);
        let cells = if !state.is_air() {
            solid(state.glyph, color(state), colors)
        } else if view.world.get(BlockPos { z: pos.z - 1, ..pos }).is_air() {
            continue;
        } else {
            [' ', '·'].map(|symbol| TileCell::new(symbol, GRID, BACKING))
        };
        put(pos.x.into(), pos.y, cells);
    }
    for (pos, state) in view.ghosts {
        let bg = rgb(channels(BACKING.into()).lerp(color(state), if has_few_colors(colors) { 0.0 } else { 0.22 }));
        put(pos.x.into(), pos.y, [TileCell::new(':', rgb(brightened(color(state)) + 50.0), bg); 2]);
    }
    for figure in view.figures {
        let cells = figure.glyph.0.map(|symbol| TileCell::new(symbol, figure.color, BACKING));
        let cells = cells.map(|tile_cell| TileCell { is_bold: true, ..tile_cell });
        put(figure.position.x - 0.5, (figure.position.y + 0.5).floor() as i32, cells);
    }
}

fn solid(glyph: Glyph, color: Vec3, colors: Colors) -> [TileCell; 2] {
    let (fg, bg) = if has_few_colors(colors) { (Vec3::ZERO, brightened(color)) } else { (color * 0.68, color) };
    glyph.0.map(|symbol| TileCell::new(symbol, rgb(fg), rgb(bg)))
}
