//! A piece at its place in the world.

use glam::{IVec2, IVec3, ivec2};

use crate::content::{PieceContents, PieceExit, StructurePiece};
use crate::space::{BlockPos, Face, Region, Symmetry};
use crate::world::{BlockEntity, Span};
use crate::worldgen::plan_frame::{PlanFrame, feet_in_column, turned};
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;

const TALLEST_PIER: i32 = 48;

#[derive(Clone, Copy)]
pub struct PlacedPiece {
    pub piece: &'static StructurePiece,
    pub bounds: Region,
    /// The direction that the front, with the entrance, faces. In the plan the front is south.
    pub facing: Face,
}

impl PlacedPiece {
    /// Places `piece` so that its block `anchor` is at `pos`.
    pub(super) fn new(piece: &'static StructurePiece, facing: Face, anchor: IVec3, pos: BlockPos) -> Self {
        let corner = |at: IVec3| pos + turned(at - anchor, facing);
        Self { piece, bounds: Region::between(corner(IVec3::ZERO), corner(piece.size - 1)), facing }
    }

    /// Where the feet of someone who comes in are.
    pub fn entrance(&self) -> BlockPos {
        self.frame().in_world(self.piece.entrance)
    }

    /// The height of the floor's blocks.
    pub fn floor(&self) -> i32 {
        self.bounds.min.y + self.piece.entrance.y - 1
    }

    /// Where an exit is, and the way out of it.
    pub(super) fn exit(&self, exit: &PieceExit) -> (BlockPos, Face) {
        (self.frame().in_world(exit.at), Symmetry::north_to(self.facing.opposite()).face(exit.side))
    }

    /// The x and z from the piece to `at`, which are 0 within it.
    #[inline]
    pub fn gap_to(&self, at: IVec2) -> IVec2 {
        let Region { min, max } = self.bounds;
        (ivec2(min.x, min.z) - at).max(at - ivec2(max.x, max.z)).max(IVec2::ZERO)
    }

    fn frame(&self) -> PlanFrame {
        PlanFrame::new(self.bounds, self.piece.size, self.facing)
    }

    /// The heights from the piece's bottom to its highest solid block at `at`, and that block.
    pub(in crate::worldgen) fn outline_at(&self, at: IVec2) -> Option<Span> {
        let foot = Some(BlockPos::new(at.x, self.bounds.min.y, at.y)).filter(|&foot| self.bounds.contains(foot))?;
        let plan = self.frame().in_plan(foot);
        let solid_at = |y: i32| {
            let state = self.piece.block(plan.with_y(y))?.states(self.facing)[0];
            state.is_solid().then_some(Span { bottom: foot.y + y, top: foot.y + y + 1, state })
        };
        (0..self.piece.size.y).filter_map(solid_at).reduce(Span::union)
    }

    pub(super) fn draw(&self, proto: &mut ProtoColumn, rng: PositionalRng) {
        for foot in feet_in_column(self.bounds, proto.pos) {
            let plan = self.frame().in_plan(foot);
            let mut rng = rng.at(foot.x, foot.z).with(foot.y as u64);
            for y in 0..self.piece.size.y {
                let pos = foot.offset(0, y, 0);
                let Some(block) = self.piece.block(plan.with_y(y)) else { continue };
                if !proto.get(pos).is_some_and(|found| block.replaces.takes(found)) {
                    continue;
                }
                let states = block.states(self.facing);
                let state = states[rng.below(states.len())];
                proto.set(pos, state);
                if block.is_pier {
                    proto.prop_up(pos, state, TALLEST_PIER);
                }
                let mut one_of = |names: &[String]| names[rng.below(names.len())].clone();
                let block_entity = match &block.contents {
                    None => continue,
                    Some(PieceContents::Loot(table)) => BlockEntity::Loot(table.clone()),
                    Some(PieceContents::Spawner(mobs)) => BlockEntity::Spawner(one_of(mobs)),
                    Some(PieceContents::Mob(mobs)) => BlockEntity::Dormant(one_of(mobs)),
                };
                proto.blocks.set_block_entity(pos, block_entity);
            }
        }
    }
}
