//! The columns that may show in a picture, looked up once so that no ray has to hash.

use glam::{IVec3, Vec2, Vec3Swizzles};

use crate::render::camera::Projection;
use crate::space::{CHUNK_HEIGHT, CHUNK_WIDTH, ColumnPos, Heights};
use crate::world::{Chunk, ColumnRef, HeightMask, World};

/// The distance from a column's middle to its corner, and on to the stacks that light and tint it.
const MARGIN: f32 = 1.3 * CHUNK_WIDTH as f32;

/// A value that changes whenever a visible column changes, arrives or leaves.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ChangeStamp {
    count: usize,
    newest: u64,
}

pub struct VisibleColumn<'a> {
    pub view: ColumnRef<'a>,
    /// The [`Chunk::layers`] of each chunk, from the world's bottom up.
    pub layers: [HeightMask; Heights::MAX_CHUNKS],
}

/// A place in the grid around the eye.
#[derive(Clone, Copy)]
struct GridEntry {
    /// The column's index, which is out of bounds where no column is visible.
    index: u16,
    /// The height of the top of the column's highest block.
    ceiling: i16,
}

#[derive(Default)]
pub struct VisibleColumns<'a> {
    pub columns: Vec<VisibleColumn<'a>>,
    /// The places within `rings` of the eye's column, row by row.
    grid: Vec<GridEntry>,
    rings: i32,
    /// The height of the top of the highest block of them all.
    pub ceiling: f32,
    pub stamp: ChangeStamp,
    /// The distance up to which no column is missing.
    pub loaded_distance: f32,
}

impl<'a> VisibleColumns<'a> {
    pub fn new(world: &'a World, projection: &Projection) -> Self {
        let (sector, distance) = (projection.sector(), projection.camera.distance);
        let home = ColumnPos::containing(projection.camera.eye);
        let reach = distance + MARGIN;
        let rings = distance as i32 / CHUNK_WIDTH + 2;
        let half = CHUNK_WIDTH as f32 / 2.0;
        let home_middle = projection.offset(home.origin().corner()).xz() + half;

        let grid = vec![GridEntry { index: u16::MAX, ceiling: 0 }; (2 * rings + 1).pow(2) as usize];
        let ceiling = world.heights().bottom() as f32;
        let mut visible = Self { grid, rings, ceiling, loaded_distance: distance, ..Self::default() };
        let mut places = Vec::new();
        for z in -rings..=rings {
            for x in -rings..=rings {
                let middle = home_middle + Vec2::new(x as f32, z as f32) * CHUNK_WIDTH as f32;
                if middle.length_squared() >= reach * reach || !sector.may_show(middle, MARGIN) {
                    continue;
                }
                if let Some(view) = world.column(home.offset(x, z)) {
                    places.push(visible.place(x * CHUNK_WIDTH, z * CHUNK_WIDTH));
                    visible.columns.push(VisibleColumn { view, layers: [0; _] });
                } else {
                    let gap = (middle.abs() - half).max(Vec2::ZERO).length();
                    visible.loaded_distance = visible.loaded_distance.min(gap);
                }
            }
        }
        // The chunks have left the processor's cache. A loop that does nothing else waits for many of them at once.
        for VisibleColumn { view, layers } in &mut visible.columns {
            let lowest = *view.heights.chunks().start();
            for (slot, layers) in layers.iter_mut().enumerate() {
                *layers = view.chunk(lowest.wrapping_add(slot as i32)).layers();
            }
        }
        for (index, place) in places.into_iter().enumerate() {
            visible.enter(index, place);
        }
        visible
    }

    /// Puts a column in the grid.
    fn enter(&mut self, index: usize, place: usize) {
        let VisibleColumn { view, layers } = &self.columns[index];
        let highest = layers.iter().rposition(|&mask| mask != 0);
        let ceiling = view.heights.bottom()
            + highest.map_or(0, |slot| slot as i32 * CHUNK_HEIGHT + layers[slot].ilog2() as i32 + 1);
        self.grid[place] = GridEntry { index: index as u16, ceiling: ceiling as i16 };
        self.ceiling = self.ceiling.max(ceiling as f32);
        self.stamp.count += 1;
        self.stamp.newest = self.stamp.newest.max(view.revision());
    }

    /// The place in the grid of the cells at `x`, `z`, which must be within the camera's distance or next to it.
    #[inline(always)]
    fn place(&self, x: i32, z: i32) -> usize {
        let row = (z >> 4).wrapping_add(self.rings).wrapping_mul(self.rings << 1 | 1);
        row.wrapping_add(x >> 4).wrapping_add(self.rings) as usize
    }

    /// The index of the column that has the cells at `x`, `z`, and the height of the top of its highest block.
    #[inline(always)]
    pub fn find(&self, x: i32, z: i32) -> Option<(usize, f32)> {
        let entry = self.grid.get(self.place(x, z))?;
        (usize::from(entry.index) < self.columns.len()).then_some((entry.index.into(), entry.ceiling.into()))
    }

    #[inline(always)]
    pub fn column(&self, x: i32, z: i32) -> Option<&ColumnRef<'a>> {
        self.find(x, z).map(|(index, _)| &self.columns[index].view)
    }

    /// The chunk of a cell, which is air above and below the world.
    #[inline(always)]
    pub fn chunk(&self, cell: IVec3) -> Option<&'a Chunk> {
        Some(self.column(cell.x, cell.z)?.chunk(cell.y.div_euclid(CHUNK_HEIGHT)))
    }
}
