//! The frame of a nether portal, and the sheet that fills it.

use std::ops::RangeInclusive;

use crate::content::property::{AXIS, Axis};
use crate::content::{Behaviour, Content, State, Tag};
use crate::space::{BlockPos, Face, Region};
use crate::world::World;

/// The measures of the opening, in blocks.
const WIDTHS: RangeInclusive<i32> = 2..=21;
const HEIGHTS: RangeInclusive<i32> = 3..=21;

/// The opening of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortalOpening {
    /// The lowest block at its west or north end.
    pub corner: BlockPos,
    /// The way that its width runs from there: east or south.
    pub along: Face,
    pub width: i32,
    pub height: i32,
}

impl PortalOpening {
    /// The smallest opening that a portal can have.
    pub fn smallest(corner: BlockPos, along: Face) -> Self {
        Self { corner, along, width: *WIDTHS.start(), height: *HEIGHTS.start() }
    }

    /// The opening that `inside` is a part of, if a whole frame is around it. A frame needs no corners.
    pub fn around(world: &World, inside: BlockPos) -> Option<Self> {
        [Face::East, Face::South].into_iter().find_map(|along| Self::measure(world, inside, along))
    }

    fn measure(world: &World, inside: BlockPos, along: Face) -> Option<Self> {
        let is_open = |pos| {
            let state = world.get(pos);
            state.behaviour() == Behaviour::NetherPortal || state.has(Tag::Replaceable) && !state.is_fluid()
        };
        // The last open block from `from` on, and how many are open.
        let run = |from: BlockPos, way: Face| {
            let line = std::iter::successors(Some(from), |pos| Some(pos.step(way))).take(*HEIGHTS.end() as usize + 1);
            line.take_while(|&pos| is_open(pos)).zip(1..).last()
        };
        let (corner, _) = run(run(inside, Face::Down)?.0, along.opposite())?;
        let opening = Self { corner, along, width: run(corner, along)?.1, height: run(corner, Face::Up)?.1 };
        let is_whole = WIDTHS.contains(&opening.width)
            && HEIGHTS.contains(&opening.height)
            && opening.region().contains(inside)
            && opening.region().blocks().all(is_open)
            && opening.rim(false).all(|pos| world.get(pos).has(Tag::PortalFrame));
        is_whole.then_some(opening)
    }

    /// The block at `across` and `up` from the corner, and `out` of the opening's plane.
    pub fn at(self, across: i32, up: i32, out: i32) -> BlockPos {
        let (x, z) = if self.along == Face::East { (across, out) } else { (out, across) };
        self.corner.offset(x, up, z)
    }

    pub fn region(self) -> Region {
        Region::between(self.corner, self.at(self.width - 1, self.height - 1, 0))
    }

    /// The blocks of the frame.
    pub fn rim(self, with_corners: bool) -> impl Iterator<Item = BlockPos> {
        let outer = Region::between(self.at(-1, -1, 0), self.at(self.width, self.height, 0));
        let is_corner = move |pos: BlockPos| !Face::ALL.iter().any(|&side| self.region().contains(pos.step(side)));
        outer.blocks().filter(move |&pos| !self.region().contains(pos) && (with_corners || !is_corner(pos)))
    }

    /// The blocks that light the portal.
    pub fn sheet(self, content: &Content) -> Vec<(BlockPos, &'static State)> {
        let Ok(portal) = content.block("nether_portal") else { return Vec::new() };
        let state = portal.default_state().with(AXIS, if self.along == Face::East { Axis::X } else { Axis::Z });
        self.region().blocks().map(|pos| (pos, state)).collect()
    }
}

/// The lowest block at the west or north end of the portal that `pos` is a part of, whether or not it has a frame.
pub fn corner_of(world: &World, pos: BlockPos) -> BlockPos {
    let end = |from: BlockPos, way: Face| {
        let line = std::iter::successors(Some(from), |pos| Some(pos.step(way))).take(*HEIGHTS.end() as usize);
        line.take_while(|&next| world.get(next) == world.get(pos)).last().unwrap_or(from)
    };
    end(end(pos, Face::Down), width_way(world.get(pos)).opposite())
}

/// The way that a portal's width runs: east or south.
pub fn width_way(portal: &State) -> Face {
    if portal.get(AXIS) == Some(Axis::Z) { Face::South } else { Face::East }
}
