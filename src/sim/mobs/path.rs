//! Finding a way over the blocks, by A* among the places where a mob can stand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::content::property::OPEN;
use crate::content::{Behaviour, Habit, MobBehaviour, Species, State, Tag};
use crate::space::BlockPos;
use crate::world::World;

// Costs are in tenths of a block.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
/// The extra cost of each block up or down.
const SLOPE: u32 = 4;
const SWIMMING: u32 = 25;
/// A path that falls short of its goal ends in water only if that gets it this much nearer.
const WET_END: u32 = 60;
/// The steps in x and z to each side, clockwise from north.
const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// What a block is to someone on foot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PathType {
    Open,
    Water,
    /// A mob stands on it from within its own space, as on a slab.
    Low,
    /// A mob stands on it from the space above.
    Floor,
    /// A mob neither enters it nor stands on it: a fence, lava, a cactus.
    Barrier,
}

impl PathType {
    #[inline]
    fn of(state: &State) -> Self {
        if state.is_air() {
            Self::Open
        } else if state.opaque {
            Self::Floor
        } else if state.has(Tag::Lava) || state.has(Tag::Prickly) || state.has(Tag::Hot) {
            Self::Barrier
        } else if state.is_fluid() || state.is_waterlogged && !state.is_solid() {
            Self::Water
        } else if !state.is_solid() || state.has(Tag::Climbable) {
            Self::Open
        } else {
            match state.collision.iter().fold(0.0, |top: f64, solid| top.max(solid.max.y)) {
                top if top > 1.0 => Self::Barrier,
                top if top < 0.6 => Self::Low,
                _ if state.is(OPEN) => Self::Open,
                _ => Self::Floor,
            }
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
    pub opens_doors: bool,
}

impl PathRules {
    /// A mob that is not keen goes nowhere that it could not come back from.
    pub fn of(species: &Species, is_keen: bool) -> Self {
        let (rise, drop) = match (is_keen, species.has(Habit::Climbs)) {
            (false, _) => (1, 1),
            (true, true) => (6, 6),
            (true, false) => (1, 3),
        };
        Self {
            height: species.height.ceil() as i32,
            rise,
            drop,
            opens_doors: is_keen && species.behaviour == MobBehaviour::Villager,
        }
    }

    #[inline]
    fn path_type(self, world: &World, pos: BlockPos) -> PathType {
        let state = world.get(pos);
        if self.opens_doors && is_hand_door(state) { PathType::Open } else { PathType::of(state) }
    }

    /// Whether the mob has room at `feet`, on dry ground.
    pub(super) fn fits(self, world: &World, feet: BlockPos) -> bool {
        (0..self.height).all(|up| self.path_type(world, feet.offset(0, up, 0)) == PathType::Open)
            && self.path_type(world, feet.below()) == PathType::Floor
    }

    /// Whether the mob can get to fewer than `limit` places from `feet`.
    pub(super) fn is_confined(self, world: &World, feet: BlockPos, limit: usize) -> bool {
        let mut seen = FxHashSet::from_iter([feet]);
        let mut open = vec![feet];
        while let Some(place) = open.pop().filter(|_| seen.len() < limit) {
            let next = SIDES.into_iter().filter_map(|(x, z)| self.stride(world, place, x, z));
            open.extend(next.map(|(pos, _)| pos).filter(|&pos| seen.insert(pos)));
        }
        seen.len() < limit
    }

    /// Where the feet end up after moving one block across, and what they are in there.
    #[inline]
    fn stride(self, world: &World, from: BlockPos, x: i32, z: i32) -> Option<(BlockPos, PathType)> {
        let has_headroom =
            |pos: BlockPos| (1..self.height).all(|up| self.path_type(world, pos.offset(0, up, 0)).is_clear());
        let mut pos = from.offset(x, 0, z);
        let mut here = self.path_type(world, pos);
        while here == PathType::Floor {
            pos = pos.above();
            here = self.path_type(world, pos);
            let rise = pos.y - from.y;
            let is_too_high =
                rise == self.rise && here == PathType::Low && self.path_type(world, from) != PathType::Low;
            if rise > self.rise
                || is_too_high
                || !self.path_type(world, from.offset(0, self.height - 1 + rise, 0)).is_clear()
            {
                return None;
            }
        }
        if here == PathType::Barrier || !has_headroom(pos) {
            return None;
        }
        while here == PathType::Open {
            here = match self.path_type(world, pos.below()) {
                PathType::Floor => break,
                below if below == PathType::Barrier || from.y - pos.y >= self.drop => return None,
                below => below,
            };
            pos = pos.below();
        }
        Some((pos, here))
    }

    /// Calls `visit` with each place one move away, what the feet are in there, and the cost of the move.
    #[inline]
    fn moves(self, world: &World, from: BlockPos, mut visit: impl FnMut(BlockPos, PathType, u32)) {
        let mut is_level = [false; 4];
        for (side, (x, z)) in SIDES.into_iter().enumerate() {
            let Some((pos, kind)) = self.stride(world, from, x, z) else { continue };
            is_level[side] = pos.y == from.y;
            visit(pos, kind, STRAIGHT + SLOPE * pos.y.abs_diff(from.y));
        }
        // No corner is cut.
        for side in (0..4).filter(|side| is_level[*side] && is_level[(side + 1) % 4]) {
            let (a, b) = (SIDES[side], SIDES[(side + 1) % 4]);
            if let Some((pos, kind)) = self.stride(world, from, a.0 + b.0, a.1 + b.1).filter(|to| to.0.y == from.y) {
                visit(pos, kind, DIAGONAL);
            }
        }
    }
}

/// Whether the state is a door that opens by hand.
pub(super) fn is_hand_door(state: &State) -> bool {
    state.behaviour() == Behaviour::Door && !state.has(Tag::Locked)
}

/// The cost of the way between two places if nothing is in it.
fn estimate(from: BlockPos, to: BlockPos) -> u32 {
    let [x, y, z] = [from.x.abs_diff(to.x), from.y.abs_diff(to.y), from.z.abs_diff(to.z)];
    let (long, short) = (x.max(z).min(1 << 16), x.min(z).min(1 << 16));
    STRAIGHT * long + (DIAGONAL - STRAIGHT) * short + SLOPE * y.min(1 << 16)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The places on the path, from the end back to the first place after the start.
    pub steps: Vec<BlockPos>,
    /// How many places were looked at.
    pub effort: u32,
}

/// A place that the search has reached, with the cost of the way there and the node that it came from.
struct PathNode {
    pos: BlockPos,
    cost: u32,
    parent: usize,
}

impl Path {
    /// The cheapest way to `goal`, or if none is found within `max_effort`, the way to the nearest place that was.
    pub fn find(world: &World, rules: PathRules, mut start: BlockPos, goal: BlockPos, max_effort: u32) -> Self {
        while rules.path_type(world, start.above()) == PathType::Water {
            start = start.above();
        }
        let shortfall = |pos, kind| estimate(pos, goal) + if kind == PathType::Water { WET_END } else { 0 };
        let mut nodes = vec![PathNode { pos: start, cost: 0, parent: 0 }];
        let mut cheapest = FxHashMap::from_iter([(start, 0)]);
        // Of two nodes with the same estimate, the later one is further along, and so is tried first.
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        let mut best = (shortfall(start, rules.path_type(world, start)), 0);
        let mut effort = 0;
        while let Some((_, index)) = open.pop().filter(|_| effort < max_effort) {
            let PathNode { pos: from, cost: spent, .. } = nodes[index];
            if from == goal {
                best.1 = index;
                break;
            }
            if cheapest[&from] < spent {
                continue;
            }
            effort += 1;
            rules.moves(world, from, |pos, kind, cost| {
                let cost = spent + cost + if kind == PathType::Water { SWIMMING } else { 0 };
                let known = cheapest.entry(pos).or_insert(u32::MAX);
                if cost < *known {
                    *known = cost;
                    best = best.min((shortfall(pos, kind), nodes.len()));
                    open.push((Reverse(cost + estimate(pos, goal)), nodes.len()));
                    nodes.push(PathNode { pos, cost, parent: index });
                }
            });
        }
        let trail = std::iter::successors(Some(best.1), |&index| Some(nodes[index].parent));
        Self { steps: trail.take_while(|&index| index != 0).map(|index| nodes[index].pos).collect(), effort }
    }
}
