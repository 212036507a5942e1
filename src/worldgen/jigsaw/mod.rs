//! Structures that are put together from pieces. The map is cut into cells, and each has at most one.
//!
//! A cell's [`JigsawStart`] is cheap to find. Its [`JigsawLayout`] is worked out only for the land within its reach.

mod assembly;
mod layout;
mod placed_piece;
mod start;

use std::sync::{Arc, OnceLock};

use glam::{IVec2, ivec2};

pub use self::layout::JigsawLayout;
pub use self::placed_piece::PlacedPiece;
pub use self::start::JigsawStart;
use super::cell_cache::CellCache;
use super::landscape::Landscape;
use super::rings::ring;
use super::rng::PositionalRng;
use crate::content::{Content, JigsawStructure};
use crate::space::{BlockPos, DimensionId, Region};

/// The side of a cell, in blocks.
pub const CELL: i32 = 256;
/// A piece changes nothing further off than this, by levelling the land or by keeping trees away. Pieces stay this far
/// inside their cell.
const INFLUENCE: i32 = 16;
/// A start is at least this far inside its cell.
pub const START_MARGIN: i32 = 60;

pub struct JigsawPlacer {
    content: &'static Content,
    /// The structures of the dimension.
    pub structures: Vec<&'static JigsawStructure>,
    rng: PositionalRng,
    on_rings: OnceLock<Vec<JigsawStart>>,
    starts: CellCache<Option<JigsawStart>>,
    layouts: CellCache<Option<Arc<JigsawLayout>>>,
}

pub fn cell_at(at: IVec2) -> IVec2 {
    at.div_euclid(IVec2::splat(CELL))
}

impl JigsawPlacer {
    pub fn new(content: &'static Content, dimension: DimensionId, rng: PositionalRng) -> Self {
        Self {
            content,
            structures: content.jigsaw_structures().iter().filter(|one| one.dimension == dimension).collect(),
            rng: rng.named("jigsaws"),
            on_rings: OnceLock::new(),
            starts: CellCache::new(),
            layouts: CellCache::new(),
        }
    }

    /// The starts of the structures that stand on rings around the origin.
    pub fn on_rings(&self, land: &dyn Landscape) -> &[JigsawStart] {
        self.on_rings.get_or_init(|| start::on_rings(land, &self.structures, self.rng))
    }

    pub fn start(&self, land: &dyn Landscape, cell: IVec2) -> Option<JigsawStart> {
        self.starts.get(cell, || {
            let on_ring = self.on_rings(land).iter().find(|start| start.cell() == cell).copied();
            on_ring.or_else(|| start::in_cell(land, &self.structures, cell, self.rng))
        })
    }

    /// `None` if the cell has no start, or if its pieces cannot be put together as the structure asks.
    pub fn layout(&self, land: &dyn Landscape, cell: IVec2) -> Option<Arc<JigsawLayout>> {
        let start = self.start(land, cell)?;
        self.layouts.get(cell, || {
            let pieces = self.content.pieces_of(start.structure);
            assembly::assemble(land, start, pieces, self.rng.named("layout").at(cell.x, cell.y)).map(Arc::new)
        })
    }

    /// The layout that may change anything in `region`, which must lie within one cell.
    pub fn layout_near(&self, land: &dyn Landscape, region: Region) -> Option<Arc<JigsawLayout>> {
        let cell = cell_at(ivec2(region.min.x, region.min.z));
        self.start(land, cell)?.influence().intersection(region)?;
        self.layout(land, cell)
    }

    /// Whether a structure may change anything in `region`, which is smaller than a cell.
    pub fn may_touch(&self, land: &dyn Landscape, region: Region) -> bool {
        let Region { min, max } = region;
        let corners = [ivec2(min.x, min.z), ivec2(max.x, min.z), ivec2(min.x, max.z), ivec2(max.x, max.z)];
        let mut starts = corners.into_iter().filter_map(|at| self.start(land, cell_at(at)));
        starts.any(|start| start.influence().intersection(region).is_some())
    }

    /// Whether one of the structures that are to be near the start of a world is near enough to `pos`. It is true if
    /// there are no such structures.
    pub fn serves_start_at(&self, land: &dyn Landscape, pos: BlockPos) -> bool {
        let Some(furthest) = self.structures.iter().filter_map(|one| one.near_start).max() else { return true };
        let at = ivec2(pos.x, pos.z);
        let is_near = |start: JigsawStart| {
            start.structure.near_start.is_some_and(|limit| start.point().distance_squared(at) <= limit * limit)
        };
        let cells = (0..=furthest / CELL + 1).flat_map(ring).map(|step| cell_at(at) + step);
        let may_be_near = |cell: &IVec2| {
            at.clamp(cell * CELL + START_MARGIN, (cell + 1) * CELL - START_MARGIN).distance_squared(at)
                <= furthest * furthest
        };
        cells.filter(may_be_near).filter_map(|cell| self.start(land, cell)).any(is_near)
    }
}
