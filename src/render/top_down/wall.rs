//! An upright slice of the world, seen from the south, in the top-down view's tiles.

use glam::Vec3;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::tile::Square;
use crate::content::{Glyph, State};
use crate::render::View;
use crate::render::surface::{channels, is_sparse, rgb, vivid};
use crate::screen::{Colors, Rgb};
use crate::space::{BlockPos, Region};

const BACKING: Rgb = Rgb::new(20, 22, 30);
const GRID: Rgb = Rgb::new(62, 66, 84);

/// Draws the blocks of `slice`, which is one block thick, with its upper left corner at `corner`. Then come the view's
/// ghosts, and its figures to the nearest column.
pub fn draw_wall(buffer: &mut Buffer, corner: Position, view: &View, slice: Region, colors: Colors) {
    let mut put = |x: f64, y: i32, squares: [Square; 2]| {
        let (column, row) = (((x - f64::from(slice.min.x)) * 2.0).round() as i32, slice.max.y - y);
        if !(slice.min.y..=slice.max.y).contains(&y) {
            return;
        }
        for (square, column) in squares.into_iter().zip(column..) {
            let at = (corner.x.saturating_add_signed(column as i16), corner.y + row as u16);
            if let Some(cell) = buffer.cell_mut(at) {
                square.put(cell, colors);
            }
        }
    };
    let color = |state: &State| channels(state.color.rgb);
    for pos in slice.blocks() {
        let state = view.world.get(pos);
        let squares = if !state.is_air() {
            solid(state.glyph, color(state), colors)
        } else if view.world.get(BlockPos { z: pos.z - 1, ..pos }).is_air() {
            continue;
        } else {
            [' ', '·'].map(|symbol| Square::new(symbol, GRID, BACKING))
        };
        put(pos.x.into(), pos.y, squares);
    }
    for (pos, state) in view.ghosts {
        let paper = rgb(channels(BACKING.into()).lerp(color(state), if is_sparse(colors) { 0.0 } else { 0.22 }));
        put(pos.x.into(), pos.y, [Square::new(':', rgb(vivid(color(state)) + 50.0), paper); 2]);
    }
    for figure in view.figures {
        let squares = figure.glyph.0.map(|symbol| Square::new(symbol, figure.color, BACKING));
        let squares = squares.map(|square| Square { is_bold: true, ..square });
        put(figure.position.x - 0.5, (figure.position.y + 0.5).floor() as i32, squares);
    }
}

fn solid(glyph: Glyph, color: Vec3, colors: Colors) -> [Square; 2] {
    let (ink, paper) = if is_sparse(colors) { (Vec3::ZERO, vivid(color)) } else { (color * 0.68, color) };
    glyph.0.map(|symbol| Square::new(symbol, rgb(ink), rgb(paper)))
}
