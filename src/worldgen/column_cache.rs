//! The columns of one chunk and the columns around it, each worked out once.

use super::land::{LandShape, TerrainColumn};
use crate::space::{CHUNK_WIDTH, ChunkPos, Face};
use crate::world::ColumnMask;

const SIDE: i32 = CHUNK_WIDTH + 2;

pub struct ColumnCache<'a> {
    land: &'a LandShape,
    pub chunk: ChunkPos,
    columns: Vec<TerrainColumn>,
}

/// A column and how it lies among its four neighbours.
pub struct SlopedColumn {
    pub column: TerrainColumn,
    /// The height down to the lowest neighbour.
    pub drop: i32,
    /// The height up to the highest neighbour.
    pub rise: i32,
    /// The blocks that are water, or have water above or beside them.
    pub wet: ColumnMask,
}

impl SlopedColumn {
    pub fn new(x: i32, z: i32, column: impl Fn(i32, i32) -> TerrainColumn) -> Self {
        let middle = column(x, z);
        let mut sloped = Self { column: middle, drop: 0, rise: 0, wet: middle.water() | middle.water() >> 1 };
        for face in Face::COMPASS {
            let next = column(x + face.normal().x, z + face.normal().z);
            sloped.drop = sloped.drop.max(middle.height - next.height);
            sloped.rise = sloped.rise.max(next.height - middle.height);
            sloped.wet |= next.water();
        }
        sloped
    }

    /// Whether the column is too steep to hold soil.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.drop > 0 && self.rise > 0 && self.drop + self.rise > self.column.biome.ground.steepest
    }
}

impl<'a> ColumnCache<'a> {
    pub fn new(land: &'a LandShape, chunk: ChunkPos) -> Self {
        let corner = chunk.origin().offset(-1, 0, -1);
        let columns = (0..SIDE * SIDE).map(|at| land.column(corner.x + at % SIDE, corner.z + at / SIDE)).collect();
        Self { land, chunk, columns }
    }

    /// The column at `x`, `z`, which may be anywhere. Only the columns in and next to the chunk are cached.
    #[inline]
    pub fn column(&self, x: i32, z: i32) -> TerrainColumn {
        let origin = self.chunk.origin();
        match (x - origin.x + 1, z - origin.z + 1) {
            (across @ 0..SIDE, along @ 0..SIDE) => self.columns[(along * SIDE + across) as usize],
            _ => self.land.column(x, z),
        }
    }

    /// The chunk's columns, row by row.
    pub fn sloped_columns(&self) -> Vec<SlopedColumn> {
        let origin = self.chunk.origin();
        let sloped =
            |at| SlopedColumn::new(origin.x + at % CHUNK_WIDTH, origin.z + at / CHUNK_WIDTH, |x, z| self.column(x, z));
        (0..CHUNK_WIDTH * CHUNK_WIDTH).map(sloped).collect()
    }
}
