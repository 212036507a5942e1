//! The shape that a rail takes among other rails, and gives to them.

use smallvec::SmallVec;

use crate::content::property::{BlockShape, SHAPE};
use crate::content::{Behaviour, State};
use crate::sim::blocks::{BlockContext, Notify};
use crate::space::Face::{East, North, South, West};
use crate::space::{BlockPos, Face, FaceSet};
use crate::world::World;

/// The sides that each shape runs to, and the one that it goes up to. A junction prefers the earlier of the curves.
const SHAPES: [(BlockShape, [Face; 2], Option<Face>); 10] = [
    (BlockShape::SouthEast, [East, South], None),
    (BlockShape::SouthWest, [West, South], None),
    (BlockShape::NorthEast, [East, North], None),
    (BlockShape::NorthWest, [West, North], None),
    (BlockShape::AscendingSouth, [North, South], Some(South)),
    (BlockShape::AscendingNorth, [North, South], Some(North)),
    (BlockShape::NorthSouth, [North, South], None),
    (BlockShape::AscendingWest, [West, East], Some(West)),
    (BlockShape::AscendingEast, [West, East], Some(East)),
    (BlockShape::EastWest, [West, East], None),
];
/// How many of [`SHAPES`] are curves.
const CURVES: usize = 4;

/// Where a rail leaves its block.
#[derive(Clone, Copy)]
pub struct RailEnd {
    pub side: Face,
    pub rises: bool,
}

impl RailEnd {
    /// The space that this end of a rail at `pos` leads into.
    pub fn beyond(self, pos: BlockPos) -> BlockPos {
        pos.step(self.side).offset(0, self.rises.into(), 0)
    }
}

/// `None` for a block that is no rail.
pub fn rail_ends(state: &State) -> Option<[RailEnd; 2]> {
    let shape = state.get(SHAPE).filter(|_| is_rail(state))?;
    let &(_, sides, slope) = SHAPES.iter().find(|known| known.0 == shape)?;
    Some(sides.map(|side| RailEnd { side, rises: slope == Some(side) }))
}

/// Whether there are rails on exactly three sides.
pub fn is_junction(world: &World, pos: BlockPos) -> bool {
    Face::COMPASS.into_iter().filter(|&side| rail_near(world, pos.step(side)).is_some()).count() == 3
}

/// The rail as it would be at `pos`, running to those around it that have an end to spare.
pub fn fitted(world: &World, pos: BlockPos, rail: &'static State, is_powered: bool) -> &'static State {
    let is_open =
        |&side: &Face| rail_near(world, pos.step(side)).is_some_and(|next| can_take(world, next, side.opposite()));
    running_to(world, pos, rail, Face::COMPASS.into_iter().filter(is_open).collect(), is_powered)
}

/// Fits a rail in, and bends the rails that it then runs to towards it.
pub fn join_up(context: &mut BlockContext, pos: BlockPos, rail: &'static State) {
    let rail = fitted(context.world(), pos, rail, context.probe().is_powered(pos));
    context.change(pos, rail, Notify::ALL);
    for end in rail_ends(rail).into_iter().flatten() {
        let world = context.world();
        let back = end.side.opposite();
        if let Some(next) = rail_near(world, end.beyond(pos)).filter(|&next| can_take(world, next, back)) {
            let sides: FaceSet = joined_sides(world, next).into_iter().chain([back]).collect();
            let mut bent = running_to(world, next, world.get(next), sides, false);
            if !rail_ends(bent).into_iter().flatten().any(|end| sides.contains(end.side)) {
                bent = world.get(next);
            }
            context.change(next, bent, Notify::ALL);
        }
    }
}

fn is_rail(state: &State) -> bool {
    use Behaviour::{ActivatorRail, DetectorRail, PoweredRail, Rail};
    matches!(state.behaviour(), Rail | PoweredRail | ActivatorRail | DetectorRail)
}

/// The rail at `pos`, or else right above or below it.
fn rail_near(world: &World, pos: BlockPos) -> Option<BlockPos> {
    [pos, pos.above(), pos.below()].into_iter().find(|&at| is_rail(world.get(at)))
}

/// The sides on which a rail runs to another that runs back to it.
fn joined_sides(world: &World, pos: BlockPos) -> SmallVec<[Face; 2]> {
    let runs_back = |end: &RailEnd| {
        let ends = rail_near(world, end.beyond(pos)).and_then(|next| rail_ends(world.get(next)));
        ends.into_iter().flatten().any(|other| other.side == end.side.opposite())
    };
    rail_ends(world.get(pos)).into_iter().flatten().filter(runs_back).map(|end| end.side).collect()
}

/// Whether the rail at `pos` is joined on this `side`, or has an end that is not joined.
fn can_take(world: &World, pos: BlockPos, side: Face) -> bool {
    let joined = joined_sides(world, pos);
    joined.len() < 2 || joined.contains(&side)
}

/// The rail in the shape that best suits `sides`. Power turns a junction's preference round.
fn running_to(world: &World, pos: BlockPos, rail: &'static State, sides: FaceSet, is_powered: bool) -> &'static State {
    let mut curves = SHAPES[..CURVES].iter().filter(|(_, ends, _)| ends.iter().all(|&side| sides.contains(side)));
    let curve = if is_powered { curves.next_back() } else { curves.next() };
    if let Some(&(shape, ..)) = curve.filter(|_| rail.behaviour() == Behaviour::Rail) {
        return rail.with(SHAPE, shape);
    }
    let is_wanted = |ends: [Face; 2]| ends.iter().any(|&side| sides.contains(side));
    let line = match (is_wanted([North, South]), is_wanted([West, East])) {
        (true, false) => [North, South],
        (false, true) => [West, East],
        (true, true) => rail_ends(rail).map_or([North, South], |ends| ends.map(|end| end.side)),
        (false, false) => return rail,
    };
    let climbs = |side: Face| is_rail(world.get(pos.step(side).above()));
    let straight = SHAPES[CURVES..].iter().find(|&&(_, ends, slope)| ends == line && slope.is_none_or(climbs));
    straight.map_or(rail, |&(shape, ..)| rail.with(SHAPE, shape))
}
