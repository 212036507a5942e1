//! A maze as hedges, torches and paths. Only the chunks near the walker exist, so a large one costs no more.

use anyhow::Result;
use glam::{IVec2, ivec2};

use super::layout::{Plan, Squares, WAYS};
use crate::arcade::wall::states;
use crate::content::{Content, State};
use crate::sim::{ChunkEntities, Sim};
use crate::space::{BlockPos, CHUNK_WIDTH, ChunkPos, Face, LocalPos};
use crate::world::Chunk;

/// The height of the walker's feet.
pub const LEVEL: i32 = 2;
/// How far one sees, in blocks. The chunks within [`RINGS`] hold it all.
pub const SIGHT: i32 = 48;
const RINGS: i32 = SIGHT / CHUNK_WIDTH + 1;
/// The heights above [`LEVEL`] of the pillar that hangs over the exit.
const BEACON: std::ops::Range<i32> = 3..24;

pub struct Garden {
    pub plan: Plan,
    /// Where the sand has been worn to a path.
    trodden: Squares,
    /// The walker's chunk when chunks last came and went.
    center: Option<ChunkPos>,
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
    BlockPos::new(square.x, LEVEL, square.y)
}

impl Garden {
    pub fn new(content: &Content, plan: Plan) -> Result<Self> {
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
        let trodden = Squares::none(plan.size());
        Ok(Self { plan, trodden, center: None, soil, sand, path, hedge, post, crown, torch, lamp, gold })
    }

    /// Wears a path at `square`, and brings in the chunks around it.
    pub fn tread(&mut self, square: IVec2, sim: &mut Sim) {
        if self.trodden.insert(square) {
            sim.dimension.world.set(block(square).below(), self.ground(square));
        }
        let center = block(square).chunk();
        if self.center.replace(center) == Some(center) {
            return;
        }
        for far in sim.dimension.world.loaded().filter(|pos| pos.rings_from(center) > RINGS + 1).collect::<Vec<_>>() {
            sim.unload_chunk(far);
        }
        for pos in center.square(RINGS) {
            if !sim.dimension.world.is_loaded(pos) {
                sim.load_chunk(pos, self.chunk(pos), ChunkEntities::default());
            }
        }
    }

    fn ground(&self, square: IVec2) -> &'static State {
        match square {
            _ if square == self.plan.exit => self.gold,
            _ if self.trodden.contains(square) => self.path,
            _ => self.sand,
        }
    }

    /// About one cell in three has a torch, on a hedge that its place chooses.
    fn torch(&self, square: IVec2) -> Option<&'static State> {
        let cell = (square % 2 == IVec2::ONE && self.plan.floor.contains(square)).then_some(square / 2)?;
        let mut sides = (0..4).map(|turn| (turn + (cell.x + cell.y) as usize) % 4);
        let side = sides.find(|&side| (cell.x + 2 * cell.y) % 3 == 0 && self.plan.is_wall(square + WAYS[side]))?;
        Some(self.torch.with_facing(Face::COMPASS[side].opposite()))
    }

    fn chunk(&self, pos: ChunkPos) -> Box<Chunk> {
        let mut chunk = Chunk::empty();
        for (x, z) in (0..CHUNK_WIDTH).flat_map(|z| (0..CHUNK_WIDTH).map(move |x| (x, z))) {
            let square = ivec2(pos.origin().x + x, pos.origin().z + z);
            let mut set = |height: i32, state| chunk.set(LocalPos::new(x, LEVEL + height, z), state);
            set(-2, self.soil);
            set(-1, self.ground(square));
            if self.plan.is_wall(square) {
                set(0, if square % 2 == IVec2::ZERO { self.post } else { self.hedge });
                set(1, self.crown);
            } else if square == self.plan.exit {
                BEACON.for_each(|height| set(height, self.lamp));
            } else if let Some(torch) = self.torch(square) {
                set(1, torch);
            }
        }
        chunk
    }
}
