//! A maze as hedges, torches and paths. Only the chunks near the player exist, so a large maze costs no more.

use anyhow::Result;
use glam::{IVec2, ivec2};

use super::layout::{DIRECTIONS, MazeLayout, SquareSet};
use crate::arcade::wall::states;
use crate::content::{Content, State};
use crate::sim::{ChunkEntities, Dimension};
use crate::space::{BlockPos, CHUNK_WIDTH, ColumnPos, Face, Heights, LocalPos};
use crate::world::Column;

/// The y of the player's feet.
pub const FLOOR_Y: i32 = 2;
/// How far one sees, in blocks. The chunks within [`RINGS`] hold it all.
pub const VIEW_DISTANCE: i32 = 48;
const RINGS: i32 = VIEW_DISTANCE / CHUNK_WIDTH + 1;
/// The heights above [`FLOOR_Y`] of the pillar that hangs over the exit.
const BEACON: std::ops::Range<i32> = 3..24;

pub struct MazeTerrain {
    pub layout: MazeLayout,
    /// The squares that the player has walked on, where the sand has turned into a path.
    visited: SquareSet,
    /// The player's chunk when chunks were last loaded and unloaded.
    center: Option<ColumnPos>,
    soil: &'static State,
    sand: &'static State,
    path: &'static State,
    /// A hedge's lower half cannot be seen through. Where hedges can meet it is a post, by which the eye counts lanes.
    hedge: &'static State,
    post: &'static State,
    crown: &'static State,
    torch: &'static State,
    lamp: &'static State,
    gold: &'static State,
}

pub fn block(square: IVec2) -> BlockPos {
    BlockPos::new(square.x, FLOOR_Y, square.y)
}

impl MazeTerrain {
    pub fn new(content: &Content, layout: MazeLayout) -> Result<Self> {
        let names = [
            "dirt",
            "sand",
            "coarse_dirt",
            "moss_block",
            "stone_bricks",
            "oak_leaves[persistent=true]",
            "wall_torch",
            "glowstone",
            "gold_block",
        ];
        let [soil, sand, path, hedge, post, crown, torch, lamp, gold] = states(content, names)?;
        let visited = SquareSet::none(layout.size());
        Ok(Self { layout, visited, center: None, soil, sand, path, hedge, post, crown, torch, lamp, gold })
    }

    /// Turns the ground at `square` into path, and loads the chunks around it.
    pub fn visit(&mut self, square: IVec2, dimension: &mut Dimension) {
        if self.visited.insert(square) {
            dimension.world.set(block(square).below(), self.ground(square));
        }
        let center = block(square).column();
        if self.center.replace(center) == Some(center) {
            return;
        }
        for far in dimension.world.loaded().filter(|pos| pos.rings_from(center) > RINGS + 1).collect::<Vec<_>>() {
            dimension.unload_column(far);
        }
        for pos in center.square(RINGS) {
            if !dimension.world.is_loaded(pos) {
                dimension.load_column(pos, self.column(pos), ChunkEntities::default());
            }
        }
    }

    fn ground(&self, square: IVec2) -> &'static State {
        if square == self.layout.exit {
            self.gold
        } else if self.visited.contains(square) {
            self.path
        } else {
            self.sand
        }
    }

    /// The torch at a square, if it has one. About one cell in three has a torch, on a hedge that its position chooses.
    fn torch(&self, square: IVec2) -> Option<&'static State> {
        let is_cell = square % 2 == IVec2::ONE && self.layout.floor.contains(square);
        let cell = square / 2;
        if !is_cell || (cell.x + 2 * cell.y) % 3 != 0 {
            return None;
        }
        let mut sides = (0..4).map(|turn| (turn + (cell.x + cell.y) as usize) % 4);
        let side = sides.find(|&side| self.layout.is_wall(square + DIRECTIONS[side]))?;
        Some(self.torch.with_facing(Face::COMPASS[side].opposite()))
    }

    fn column(&self, pos: ColumnPos) -> Column {
        let mut column = Column::new(Heights::FROM_ZERO, Box::default());
        let chunk = column.chunk_mut(0);
        for (x, z) in (0..CHUNK_WIDTH).flat_map(|z| (0..CHUNK_WIDTH).map(move |x| (x, z))) {
            let square = ivec2(pos.origin().x + x, pos.origin().z + z);
            let mut set = |height: i32, state| chunk.set(LocalPos::new(x, FLOOR_Y + height, z), state);
            set(-2, self.soil);
            set(-1, self.ground(square));
            if self.layout.is_wall(square) {
                set(0, if square % 2 == IVec2::ZERO { self.post } else { self.hedge });
                set(1, self.crown);
            } else if square == self.layout.exit {
                for height in BEACON {
                    set(height, self.lamp);
                }
            } else if let Some(torch) = self.torch(square) {
                set(1, torch);
            }
        }
        column
    }
}
