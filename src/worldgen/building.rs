//! A structure at its place in the world.

use glam::{IVec2, IVec3, ivec2};

use super::plan_frame::{PlanFrame, feet_in_column};
use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use super::site::Site;
use crate::content::{Behaviour, State, Structure, StructurePlacement};
use crate::space::{BlockPos, Face, Heights, Region};
use crate::world::{BlockEntity, Span};

const DEEPEST_FOUNDATION: i32 = 12;

#[derive(Clone)]
pub struct Building {
    pub structure: &'static Structure,
    pub bounds: Region,
    /// The direction that the front faces. In the plan the front is south.
    pub facing: Face,
    pub(super) rng: PositionalRng,
}

impl Building {
    /// The size along x and z.
    pub(super) fn footprint(structure: &Structure, facing: Face) -> IVec2 {
        let size = structure.size;
        if facing.axis() == 2 { ivec2(size.x, size.z) } else { ivec2(size.z, size.x) }
    }

    /// The block just above the middle of the floor.
    pub(super) fn floor_middle(&self) -> BlockPos {
        let size = Self::footprint(self.structure, self.facing);
        self.bounds.min.offset(size.x / 2, self.structure.floor + 1, size.y / 2)
    }

    /// Whether the building stands on the surface of `site`.
    pub(super) fn covers(&self, site: &Site) -> bool {
        let floor = BlockPos::new(site.x, self.bounds.min.y, site.z);
        self.structure.place != StructurePlacement::Underground && self.bounds.contains(floor)
    }

    pub(super) fn draw(&self, proto: &mut ProtoColumn) {
        for foot in feet_in_column(self.bounds, proto.pos) {
            self.draw_stack(proto, foot);
        }
    }

    fn in_plan(&self, pos: BlockPos) -> IVec3 {
        PlanFrame::new(self.bounds, self.structure.size, self.facing).in_plan(pos)
    }

    /// The heights from the building's bottom to its highest solid block at `at`, and that block.
    pub(super) fn outline_at(&self, at: IVec2) -> Option<Span> {
        let bottom = self.bounds.min.y;
        let plan = self.in_plan(Some(BlockPos::new(at.x, bottom, at.y)).filter(|&foot| self.bounds.contains(foot))?);
        (0..self.structure.size.y).rev().find_map(|y| {
            let state = *self.structure.choices(plan + IVec3::Y * y).iter().find(|state| state.is_solid())?;
            Some(Span { bottom, top: bottom + y + 1, state })
        })
    }

    fn draw_stack(&self, proto: &mut ProtoColumn, foot: BlockPos) {
        let structure = self.structure;
        let last = structure.size - 1;
        let plan = self.in_plan(foot);
        let choices = |y: i32| structure.choices(plan + IVec3::Y * y);
        if structure.place == StructurePlacement::Ground && (0..=last.y).any(|y| !choices(y).is_empty()) {
            level(proto, foot.offset(0, structure.floor, 0));
        }
        let mut rng = self.rng.at(foot.x, foot.z);
        let is_broken = rng.fraction() < structure.decay;
        let intact = if is_broken { rng.within(&(structure.floor..=last.y)) } else { last.y };
        let is_wall = plan.x % last.x.max(1) == 0 || plan.z % last.z.max(1) == 0;
        let lowest = (0..=structure.floor).find(|&y| !choices(y).is_empty());
        for y in (0..=last.y).filter(|&y| !choices(y).is_empty()) {
            let pos = foot.offset(0, y, 0);
            let state = choices(y)[rng.below(choices(y).len())];
            let is_chest = state.behaviour() == Behaviour::Chest;
            let is_left_out = match structure.place {
                StructurePlacement::Ground => false,
                StructurePlacement::Seabed => state.is_air(),
                StructurePlacement::Underground => {
                    is_wall && y > structure.floor && y < last.y && proto.get(pos).is_some_and(State::is_air)
                }
            };
            if is_left_out || y > intact && !is_chest && !state.is_air() {
                continue;
            }
            proto.set(pos, state.turned(self.facing.opposite()));
            if is_chest && let Some(loot) = &structure.loot {
                proto.blocks.set_block_entity(pos, BlockEntity::Loot(loot.clone()));
            }
            if Some(y) == lowest
                && !state.is_air()
                && let Some(foundation) = structure.foundation
            {
                proto.prop_up(pos, foundation, DEEPEST_FOUNDATION);
            }
        }
    }
}

/// Digs the ground down to `floor`, and lays the ground's top block there again.
fn level(proto: &mut ProtoColumn, floor: BlockPos) {
    let mut top = None;
    for pos in (floor.y + 1..=Heights::ALL.top()).map(|y| BlockPos { y, ..floor }) {
        top = proto.get(pos).filter(|state| !state.is_air()).or(top);
        proto.set(pos, proto.content.air());
    }
    if let Some(top) = top
        && proto.get(floor.below()).is_some_and(|below| below.opaque)
    {
        proto.set(floor, top);
    }
}
