//! The gaps in every stack of a column and of the ring of stacks around it.

use glam::dvec2;

use super::grid::MapArea;
use super::hollow::Hollow;
use super::plan::{CavePlan, CaveSystem};
use super::{LandSamplers, Overburden};
use crate::space::{BlockPos, CHUNK_WIDTH, ColumnPos, Face, Heights};

const SIDE: i32 = CHUNK_WIDTH + 2;

pub struct CaveStack {
    pub land: Overburden,
    /// From the bottom up.
    pub hollows: Vec<Hollow>,
}

impl CaveStack {
    #[inline]
    pub fn is_rock(&self, y: i32) -> bool {
        y <= self.land.height && !self.hollows.iter().any(|hollow| hollow.contains(y))
    }

    /// Whether the fluid in `flooded`, which is a gap in the next stack, would run into this stack.
    fn drains(&self, flooded: &Hollow) -> bool {
        let has_air_beside = |hollow: &Hollow| hollow.air < flooded.air && hollow.roof > flooded.floor;
        self.land.height < flooded.air - 1 || self.hollows.iter().any(has_air_beside)
    }
}

pub struct CaveMap<'a> {
    pub plan: CavePlan<'a>,
    /// The y of the highest ground.
    pub top: i32,
    /// The north-west corner of the ring.
    corner: BlockPos,
    stacks: Vec<CaveStack>,
}

impl<'a> CaveMap<'a> {
    pub fn new(system: &'a CaveSystem, column: ColumnPos, land: LandSamplers) -> Self {
        let corner = column.origin().offset(-1, 0, -1);
        let places = || (0..SIDE * SIDE).map(|index| (corner.x + index % SIDE, corner.z + index / SIDE));
        let lands: Vec<Overburden> = places().map(|(x, z)| (land.exact)(x, z)).collect();
        let top = lands.iter().map(|land| land.height).fold(i32::MIN, i32::max);
        let min = dvec2(corner.x.into(), corner.z.into());
        let area = MapArea { min, max: min + f64::from(SIDE - 1) };
        let plan = system.plan(area, Heights::ALL.bottom()..=top, land.survey);
        let stacks = places().zip(lands).map(|((x, z), land)| CaveStack { land, hollows: plan.hollows(x, z, land) });
        let mut map = Self { stacks: stacks.collect(), plan, top, corner };
        for z in 1..SIDE - 1 {
            for x in 1..SIDE - 1 {
                map.remove_loose_roof(corner.offset(x, 0, z));
            }
        }
        map
    }

    /// Opens the highest gap at the x and z of `pos` to the sky, if no rock beside its roof holds that up.
    fn remove_loose_roof(&mut self, pos: BlockPos) {
        let CaveStack { land, hollows } = self.stack(pos);
        let (Some(highest), sky) = (hollows.last(), land.height + 1) else { return };
        let is_held = |y| Face::COMPASS.into_iter().any(|side| self.stack(pos.step(side)).is_rock(y));
        if land.may_open() && highest.roof < sky && !(highest.roof..sky).any(is_held) {
            let (stack, last) = (self.index(pos), hollows.len() - 1);
            self.stacks[stack].hollows[last].roof = sky;
        }
    }

    #[inline]
    fn index(&self, pos: BlockPos) -> usize {
        ((pos.z - self.corner.z) * SIDE + pos.x - self.corner.x) as usize
    }

    /// The stack at the x and z of `pos`, which must be in the column or next to it.
    #[inline]
    pub fn stack(&self, pos: BlockPos) -> &CaveStack {
        &self.stacks[self.index(pos)]
    }

    /// Whether `pos` is in the ground and in no gap.
    #[inline]
    pub fn is_rock(&self, pos: BlockPos) -> bool {
        self.stack(pos).is_rock(pos.y)
    }

    /// Whether the fluid in `hollow`, which is a gap at the x and z of `pos` in the column, would run off sideways.
    pub fn leaks(&self, pos: BlockPos, hollow: &Hollow) -> bool {
        Face::COMPASS.into_iter().any(|side| self.stack(pos.step(side)).drains(hollow))
    }
}
