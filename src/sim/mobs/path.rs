//! Finding a way over the blocks, by A* among the places where a mob can stand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::content::{Habit, Species, State, Tag};
use crate::space::BlockPos;
use crate::world::World;

// Costs are in tenths of a block.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
/// For each block up or down.
const SLOPE: u32 = 4;
const SWIMMING: u32 = 25;
/// A path that falls short of its goal ends in water only if that gets it this much nearer.
const WET_END: u32 = 60;
/// Clockwise from north.
const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// What a block is to someone on foot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Going {
    Open,
    Water,
    /// Stood on from within its own block, as a slab is.
    Low,
    /// Stood on from the block above.
    Floor,
    /// Neither entered nor stood on: a fence, lava, a cactus.
    Barrier,
}

impl Going {
    #[inline]
    fn of(state: &State) -> Self {
        match () {
            _ if state.is_air() => Self::Open,
            _ if state.opaque => Self::Floor,
            _ if state.has(Tag::Lava) || state.has(Tag::Prickly) => Self::Barrier,
            _ if state.is_fluid() => Self::Water,
            _ if !state.is_solid() || state.has(Tag::Climbable) => Self::Open,
            _ => match state.collision.iter().fold(0.0, |top: f64, solid| top.max(solid.max.y)) {
                top if top > 1.0 => Self::Barrier,
                top if top < 0.6 => Self::Low,
                _ if state.flag("open") => Self::Open,
                _ => Self::Floor,
            },
        }
    }

    fn is_clear(self) -> bool {
        matches!(self, Self::Open | Self::Water)
    }
}

/// What a mob can get over and through, in whole blocks.
#[derive(Clone, Copy, Debug)]
pub struct PathRules {
    pub height: i32,
    pub rise: i32,
    pub drop: i32,
}

impl PathRules {
    /// One that is not keen goes nowhere that it could not come back from.
    pub fn of(species: &Species, is_keen: bool) -> Self {
        let (rise, drop) = match () {
            _ if !is_keen => (1, 1),
            _ if species.has(Habit::Climbs) => (6, 6),
            _ => (1, 3),
        };
        Self { height: species.height.ceil() as i32, rise, drop }
    }

    /// Whether it has room at `feet`, on dry ground.
    pub(super) fn fits(self, world: &World, feet: BlockPos) -> bool {
        (0..self.height).all(|up| going(world, feet.offset(0, up, 0)) == Going::Open)
            && going(world, feet.below()) == Going::Floor
    }

    /// Whether it can get to fewer than `limit` places from `feet`.
    pub(super) fn is_confined(self, world: &World, feet: BlockPos, limit: usize) -> bool {
        let (mut seen, mut open) = (FxHashSet::from_iter([feet]), vec![feet]);
        while let Some(place) = open.pop().filter(|_| seen.len() < limit) {
            let next = SIDES.into_iter().filter_map(|(x, z)| self.stride(world, place, x, z));
            open.extend(next.map(|(pos, _)| pos).filter(|&pos| seen.insert(pos)));
        }
        seen.len() < limit
    }

    /// Where the feet end up after moving one block across, and what they are in there.
    #[inline]
    fn stride(self, world: &World, from: BlockPos, x: i32, z: i32) -> Option<(BlockPos, Going)> {
        let has_headroom = |pos: BlockPos| (1..self.height).all(|up| going(world, pos.offset(0, up, 0)).is_clear());
        let mut pos = from.offset(x, 0, z);
        let mut here = going(world, pos);
        while here == Going::Floor {
            pos = pos.above();
            here = going(world, pos);
            let rise = pos.y - from.y;
            let is_too_high = rise == self.rise && here == Going::Low && going(world, from) != Going::Low;
            if rise > self.rise || is_too_high || !going(world, from.offset(0, self.height - 1 + rise, 0)).is_clear() {
                return None;
            }
        }
        if here == Going::Barrier || !has_headroom(pos) {
            return None;
        }
        while here == Going::Open {
            here = match going(world, pos.below()) {
                Going::Floor => break,
                below if below == Going::Barrier || from.y - pos.y >= self.drop => return None,
                below => below,
            };
            pos = pos.below();
        }
        Some((pos, here))
    }

    /// Calls `visit` with each place one move away, what the feet are in there, and the cost of the move.
    #[inline]
    fn moves(self, world: &World, from: BlockPos, mut visit: impl FnMut(BlockPos, Going, u32)) {
        let mut is_level = [false; 4];
        for (side, (x, z)) in SIDES.into_iter().enumerate() {
            let Some((pos, going)) = self.stride(world, from, x, z) else { continue };
            is_level[side] = pos.y == from.y;
            visit(pos, going, STRAIGHT + SLOPE * pos.y.abs_diff(from.y));
        }
        // No corner is cut.
        for side in (0..4).filter(|side| is_level[*side] && is_level[(side + 1) % 4]) {
            let (a, b) = (SIDES[side], SIDES[(side + 1) % 4]);
            if let Some((pos, going)) = self.stride(world, from, a.0 + b.0, a.1 + b.1).filter(|to| to.0.y == from.y) {
                visit(pos, going, DIAGONAL);
            }
        }
    }
}

#[inline]
fn going(world: &World, pos: BlockPos) -> Going {
    Going::of(world.get(pos))
}

/// The cost of the way between two places if nothing is in it.
fn estimate(from: BlockPos, to: BlockPos) -> u32 {
    let [x, y, z] = [from.x.abs_diff(to.x), from.y.abs_diff(to.y), from.z.abs_diff(to.z)];
    let (long, short) = (x.max(z).min(1 << 16), x.min(z).min(1 << 16));
    STRAIGHT * long + (DIAGONAL - STRAIGHT) * short + SLOPE * y.min(1 << 16)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// From the end back to the first place after the start.
    pub steps: Vec<BlockPos>,
    /// How many places were looked at.
    pub effort: u32,
}

/// A place, as it was come to.
struct Visit {
    pos: BlockPos,
    cost: u32,
    parent: usize,
}

impl Path {
    /// The cheapest way to `goal`, or if none is found within `most_effort`, the way to the nearest place that was.
    pub fn find(world: &World, gait: PathRules, mut start: BlockPos, goal: BlockPos, most_effort: u32) -> Self {
        while going(world, start.above()) == Going::Water {
            start = start.above();
        }
        let shortfall = |pos, going| estimate(pos, goal) + if going == Going::Water { WET_END } else { 0 };
        let mut visits = vec![Visit { pos: start, cost: 0, parent: 0 }];
        let mut cheapest = FxHashMap::from_iter([(start, 0)]);
        // Of two that promise the same, the later is further along.
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        let (mut best, mut effort) = ((shortfall(start, going(world, start)), 0), 0);
        while let Some((_, index)) = open.pop().filter(|_| effort < most_effort) {
            let Visit { pos: from, cost: spent, .. } = visits[index];
            if from == goal {
                best.1 = index;
                break;
            }
            if cheapest[&from] < spent {
                continue;
            }
            effort += 1;
            gait.moves(world, from, |pos, going, cost| {
                let cost = spent + cost + if going == Going::Water { SWIMMING } else { 0 };
                let known = cheapest.entry(pos).or_insert(u32::MAX);
                if cost < *known {
                    *known = cost;
                    best = best.min((shortfall(pos, going), visits.len()));
                    open.push((Reverse(cost + estimate(pos, goal)), visits.len()));
                    visits.push(Visit { pos, cost, parent: index });
                }
            });
        }
        let trail = std::iter::successors(Some(best.1), |&index| Some(visits[index].parent));
        Self { steps: trail.take_while(|&index| index != 0).map(|index| visits[index].pos).collect(), effort }
    }
}
