//! The land from above at any scale: the map screen, the small map and `tuxel map`.

mod cache;
mod tile;

use glam::{DVec2, IVec2, Vec3};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use cache::MapCache;
pub use tile::MapTile;

use super::surface::{brightened, has_few_colors, rgb};
use crate::screen::{Glyphs, Mode, Picture};
use crate::space::{BlockPos, CHUNK_WIDTH, ColumnPos, Region};

/// The height above the sea of the highest hills.
const HILLS: f32 = 41.0;
/// Hillsides are shaded by how the ground rises over this many blocks, or over one pixel if that is wider.
const HILLSIDE_SPAN: i32 = 8;
/// Shading looks this many blocks to the north and west.
pub const SHADING_MARGIN: i32 = CHUNK_WIDTH;
/// Colours are dimmed to this brightness, so that snow and sand have room to be lit.
const BRIGHTEST: f32 = 222.0;
/// No colour is lit by more than this factor, so that a tall build keeps its hue.
const MAX_GAIN: f32 = 1.4;
/// The colour of land that has not been surveyed yet.
const UNKNOWN: Vec3 = Vec3::new(22.0, 24.0, 32.0);

/// Where a map goes and what it shows, north up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapViewport {
    pub area: Rect,
    /// The x and z in the middle of the middle cell.
    pub center: DVec2,
    /// The blocks that one column of cells covers. A row of cells covers twice as many.
    pub blocks_per_column: f64,
}

impl MapViewport {
    pub fn middle(&self) -> Position {
        Position::new(self.area.x + self.area.width / 2, self.area.y + self.area.height / 2)
    }

    /// The blocks that one cell covers, across and down.
    pub fn cell_size(&self) -> DVec2 {
        DVec2::new(1.0, 2.0) * self.blocks_per_column
    }

    /// The x and z in the middle of a cell.
    pub fn point_at(&self, cell: Position) -> DVec2 {
        let cells = |at: Position| DVec2::new(at.x.into(), at.y.into());
        self.center + (cells(cell) - cells(self.middle())) * self.cell_size()
    }

    /// The cell that shows `point` and true, or else the cell on the edge that lies towards `point` and false.
    pub fn cell_of(&self, point: DVec2) -> (Position, bool) {
        let offset = ((point - self.center) / self.cell_size()).round();
        let room =
            DVec2::new(self.area.width.into(), self.area.height.into()).map(|cells| ((cells - 1.0) / 2.0).floor());
        let excess = (offset.abs() / room.max(DVec2::ONE)).max_element().max(1.0);
        let middle = self.middle();
        let offset = (offset / excess).round();
        let cell = Position::new((f64::from(middle.x) + offset.x) as u16, (f64::from(middle.y) + offset.y) as u16);
        (cell, excess <= 1.0)
    }

    /// The x and z of the blocks under a pixel. A cell has two pixels, one above the other.
    fn stack_at(&self, x: i32, y: i32) -> IVec2 {
        let middle = DVec2::new((self.area.width / 2).into(), f64::from(self.area.height / 2 * 2) + 0.5);
        (self.center + (DVec2::new(x.into(), y.into()) - middle) * self.blocks_per_column).floor().as_ivec2()
    }

    /// All the land that drawing the viewport looks at.
    fn land(&self) -> Region {
        let near = self.stack_at(0, 0) - SHADING_MARGIN;
        let far = self.stack_at(self.area.width.into(), i32::from(self.area.height) * 2);
        Region::between(BlockPos::new(near.x, 0, near.y), BlockPos::new(far.x, 0, far.y))
    }

    /// Draws the map in half blocks, or in the blocks' own glyphs where the mode has none.
    fn draw<'a>(&self, tile: impl Fn(ColumnPos) -> Option<&'a MapTile>, buffer: &mut Buffer, mode: Mode) {
        let step = MapTile::step_for(self.blocks_per_column);
        for at in self.area.intersection(buffer.area).positions() {
            let (x, y) = (i32::from(at.x - self.area.x), i32::from(at.y - self.area.y) * 2);
            let ((upper, symbol), (lower, _)) =
                (shaded(&tile, self.stack_at(x, y), step), shaded(&tile, self.stack_at(x, y + 1), step));
            let (symbol, fg, bg) = match upper.midpoint(lower) {
                _ if has_few_colors(mode.colors) => (symbol, brightened(upper), Vec3::ZERO),
                both if mode.glyphs == Glyphs::Ascii => (symbol, both * 0.7, both),
                _ => ('▀', upper, lower),
            };
            buffer[at].reset();
            buffer[at].set_char(symbol).set_fg(rgb(fg).into()).set_bg(rgb(bg).into());
        }
    }
}

/// Fills `picture` with the land whose north-west stack is `corner`, at `step` blocks a pixel.
pub fn paint<'a>(tile: impl Fn(ColumnPos) -> Option<&'a MapTile>, corner: IVec2, step: i32, picture: &mut Picture) {
    let width = picture.width() as i32;
    for (pixel, index) in picture.pixels_mut().iter_mut().zip(0..) {
        *pixel = rgb(shaded(&tile, corner + IVec2::new(index % width, index / width) * step, step).0);
    }
}

/// The colour and glyph of a stack, lit from the north-west and paler with height.
fn shaded<'a>(tile: &impl Fn(ColumnPos) -> Option<&'a MapTile>, at: IVec2, step: i32) -> (Vec3, char) {
    let pixel_at = |x, z| tile(ColumnPos::of_block(x, z)).map(|tile| tile.pixel_at(x, z));
    let Some(here) = pixel_at(at.x, at.y) else { return (UNKNOWN, ' ') };
    let rise = |x, z| pixel_at(x, z).map_or(0.0, |other| here.height() - other.height());
    let slope = (rise(at.x - step, at.y) + rise(at.x, at.y - step)) / (step as f32).sqrt();
    let relief = 0.3 * slope / (slope.abs() + 2.0);
    let span = HILLSIDE_SPAN.max(step);
    let climb = |x, z| pixel_at(x, z).map_or(0.0, |other| here.ground_height() - other.ground_height());
    let grade = (climb(at.x - span, at.y) + climb(at.x, at.y - span)) / span as f32;
    let hillside = 0.42 * grade / (grade.abs() + 1.2) * if grade > 0.0 { 0.6 } else { 1.0 };
    // Mountains pale more slowly than hills, or all their colours would end up white.
    let paleness = 0.9933 + here.height().min(HILLS) / 300.0 + (here.height() - HILLS).max(0.0) / 2400.0;
    let color = here.channels() * (BRIGHTEST / here.channels().max_element()).min(1.0);
    (color * ((paleness + relief) * (1.0 + hillside)).min(MAX_GAIN), here.symbol)
}
