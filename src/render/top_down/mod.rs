//! The top-down view: two columns of text for each block, north up, centred on the player.

mod cutaway;
mod overlays;
mod picture;
mod tile;
mod wall;

use glam::{IVec2, ivec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use self::cutaway::Cutaway;
use self::tile::{TileCell, TilePainter};
pub use self::wall::draw_wall;
use super::surface::ColumnGrid;
use super::{SkyView, View};
use crate::screen::Colors;
use crate::space::BlockPos;

/// Daylight is followed in this many steps, so that a still view is seldom drawn again.
const DAYLIGHT_STEPS: f32 = 24.0;
const SKYLESS_DAYLIGHT: f32 = 0.85;

/// The player whose view is drawn, and the area of the screen that the view fills.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    /// The block that the feet are in.
    pub feet: BlockPos,
    pub area: Rect,
    pub colors: Colors,
    /// If given, only the stacks that this function accepts, by x and z, are shown.
    pub seen: Option<&'a dyn Fn(i32, i32) -> bool>,
}

/// All that the land's tiles depend on.
#[derive(Clone, Copy, PartialEq)]
struct TerrainInputs {
    feet: BlockPos,
    area: Rect,
    colors: Colors,
    revision: u64,
    daylight: f32,
    night_vision: bool,
}

/// One seat's top-down view.
#[derive(Default)]
pub struct TopDownRenderer {
    inputs: Option<TerrainInputs>,
    cutaway: Cutaway,
    /// Two cells for each stack of the cutaway: `land` has the terrain alone, and `cells` has the overlays too.
    land: Vec<TileCell>,
    cells: Vec<TileCell>,
    spare: Vec<TileCell>,
}

impl TopDownRenderer {
    /// Returns whether [`Self::draw`] would now draw something else. Only the camera's yaw matters.
    pub fn update(&mut self, view: &View, viewer: Viewer) -> bool {
        let Viewer { feet, area, colors, seen } = viewer;
        let (daylight, night_vision) = (daylight(view.sky), view.night_vision);
        let inputs = TerrainInputs { feet, area, colors, revision: view.world.revision(), daylight, night_vision };
        let before = self.inputs.replace(inputs);
        let size = ivec2(area.width.div_ceil(2).into(), area.height.into());
        let corner = ivec2(feet.x - i32::from(area.width / 4), feet.z - size.y / 2);
        if before != Some(inputs) {
            let land = &ColumnGrid::new(view.world, corner, size);
            self.cutaway = Cutaway::new(land, feet, corner, size, view.world.dimension.under_roof().is_some());
            let painter =
                TilePainter { world: view.world, land, cutaway: &self.cutaway, daylight, night_vision, colors };
            self.land.clear();
            self.land.extend(cutaway::stacks(corner, size).flat_map(|at| painter.tile(at)));
        }
        self.spare.clone_from(&self.land);
        let tiles = self.spare.as_chunks_mut().0;
        if let Some(seen) = seen {
            let unseen = tiles.iter_mut().zip(cutaway::stacks(corner, size)).filter(|(_, at)| !seen(at.x, at.y));
            for (tile, _) in unseen {
                *tile = [TileCell::BLANK; 2];
            }
        }
        overlays::add(tiles, &self.cutaway, view, viewer);
        std::mem::swap(&mut self.cells, &mut self.spare);
        self.cells != self.spare || before.is_none_or(|before| (before.area, before.colors) != (area, colors))
    }

    /// Writes every cell of the area.
    pub fn draw(&self, buffer: &mut Buffer) {
        let Some(TerrainInputs { area, colors, .. }) = self.inputs.filter(|inputs| !inputs.area.is_empty()) else {
            return;
        };
        for (row, cells) in area.rows().zip(self.cells.chunks(self.cutaway.size.x as usize * 2)) {
            for (at, tile_cell) in row.positions().zip(cells) {
                if let Some(cell) = buffer.cell_mut(at) {
                    tile_cell.put(cell, colors);
                }
            }
        }
    }

    /// The block that a cell shows, as of the last update.
    pub fn block_at(&self, cell: Position) -> Option<BlockPos> {
        let area = self.inputs?.area;
        let within = area.contains(cell).then(|| IVec2::new(((cell.x - area.x) / 2).into(), (cell.y - area.y).into()));
        let at = self.cutaway.corner + within?;
        self.cutaway.get(at).map(|shown| BlockPos::new(at.x, shown.y, at.y))
    }
}

/// The brightness of the sky, from 0 at night to 1 on a clear day.
fn daylight(sky: SkyView) -> f32 {
    if !sky.dimension.has_sky() {
        return SKYLESS_DAYLIGHT;
    }
    let sun = (0.5 + 2.2 * (sky.time * std::f32::consts::TAU).sin()).clamp(0.0, 1.0);
    (sun * (1.0 - 0.3 * sky.rain) * DAYLIGHT_STEPS).round() / DAYLIGHT_STEPS
}
