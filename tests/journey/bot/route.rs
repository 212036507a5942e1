//! Getting somewhere: walking, swimming, digging, bridging and pillaring, by A* over the loaded land.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::Vec3Swizzles;
use tuxel::content::{Behaviour, Tag};
use tuxel::sim::Intent;
use tuxel::space::{BlockPos, Face, Look};
use tuxel::world::World;

use super::Bot;

/// The places that one search looks at before it settles for the nearest.
const EFFORT: usize = 12_000;
/// The steps that are taken before the way is planned again.
const STEPS: usize = 40;
/// Costs are in quarters of a step.
const STEP: u32 = 4;
const PLACING: u32 = 16;

#[derive(Clone)]
struct Move {
    to: BlockPos,
    /// The blocks that must be clear, in the order to dig them.
    clear: Vec<BlockPos>,
}

fn moves(from: BlockPos) -> Vec<Move> {
    let mut all = vec![
        Move { to: from.above(), clear: vec![from.offset(0, 2, 0)] },
        Move { to: from.below(), clear: vec![from.below()] },
    ];
    for ahead in Face::COMPASS.map(|side| from.step(side)) {
        all.push(Move { to: ahead.above(), clear: vec![from.offset(0, 2, 0), ahead.above(), ahead.offset(0, 2, 0)] });
        all.extend((0..=3).map(|drop| Move {
            to: ahead.offset(0, -drop, 0),
            clear: (-1..=drop).map(|down| ahead.offset(0, -down, 0)).collect(),
        }));
    }
    all
}

/// `None` for a block that is not to be entered, or whose digging would let something in.
pub fn clearing_cost(world: &World, pos: BlockPos) -> Option<u32> {
    let state = world.get(pos);
    let is_portal = matches!(
        state.behaviour(),
        Behaviour::NetherPortal | Behaviour::EndPortal | Behaviour::EndGateway | Behaviour::EndPortalFrame
    );
    let is_trap =
        matches!(state.behaviour(), Behaviour::Plate | Behaviour::WeightedPlate | Behaviour::Tripwire | Behaviour::Tnt);
    if !world.contains(pos)
        || is_portal
        || is_trap
        || [Tag::Lava, Tag::Prickly, Tag::Hot, Tag::PortalFrame].iter().any(|&tag| state.has(tag))
    {
        return None;
    } else if !state.is_solid() {
        let is_beside_cactus = Face::COMPASS.iter().any(|&side| world.get(pos.step(side)).has(Tag::Prickly));
        return (!is_beside_cactus).then_some(if state.is_wet() { STEP } else { 0 });
    }
    let is_leaky = Face::ALL.into_iter().any(|side| side != Face::Down && world.fluid(pos.step(side)).is_some());
    let is_safe = !is_leaky && !state.is_waterlogged && !world.get(pos.above()).has(Tag::Falls);
    is_safe.then_some(STEP + (state.block.hardness? * 4.0) as u32)
}

fn is_floor(world: &World, pos: BlockPos) -> bool {
    let state = world.get(pos);
    let top = state.collision.iter().map(|solid| solid.max.y).fold(0.0, f64::max);
    (0.9..=1.0).contains(&top)
        && state.behaviour() != Behaviour::Door
        && state.behaviour() != Behaviour::Fence
        && ![Tag::Hot, Tag::Prickly, Tag::Climbable].iter().any(|&tag| state.has(tag))
}

fn cost(world: &World, from: BlockPos, step: &Move, can_build: bool) -> Option<u32> {
    let (to, is_upright) = (step.to, (from.x, from.z) == (step.to.x, step.to.z));
    let floor = world.get(to.below());
    let is_afloat = world.get(to).is_wet();
    let footing = if world.get(to.above()).is_wet() {
        return None;
    } else if is_upright && to.y > from.y {
        (can_build && !world.get(from).is_wet()).then_some(PLACING)?
    } else if is_afloat || is_floor(world, to.below()) {
        0
    } else {
        (can_build && to.y == from.y && floor.has(Tag::Replaceable) && !floor.is_wet() && !world.get(from).is_wet())
            .then_some(PLACING)?
    };
    let is_hard_drop = from.y - to.y > 1 && step.clear.iter().any(|&pos| world.get(pos).is_solid());
    let digging: Option<u32> = step.clear.iter().map(|&pos| clearing_cost(world, pos)).sum();
    (!is_hard_drop).then_some(STEP + footing + digging? + from.y.abs_diff(to.y))
}

impl Bot {
    /// The way to where `remaining` is 0, or towards that. `remaining` is a distance in blocks.
    fn plan(&self, remaining: &dyn Fn(BlockPos) -> f64) -> Vec<Move> {
        let (world, start, can_build) = (self.world(), self.feet(), self.filler().is_some());
        let mut came: HashMap<BlockPos, (u32, Option<(BlockPos, Move)>)> = HashMap::from([(start, (0, None))]);
        let mut open = BinaryHeap::from([Reverse((0, 0, start))]);
        let mut best = (remaining(start), start);
        for _ in 0..EFFORT {
            let Some(Reverse((_, spent, from))) = open.pop().filter(|_| best.0 > 0.0) else { break };
            for step in moves(from) {
                let Some(total) = cost(world, from, &step, can_build).map(|cost| spent + cost) else { continue };
                if came.get(&step.to).is_none_or(|&(known, _)| total < known) {
                    let left = remaining(step.to);
                    if left < best.0 {
                        best = (left, step.to);
                    }
                    // The estimate is high, since much of most ways has to be dug.
                    open.push(Reverse((total + (left * f64::from(3 * STEP)) as u32, total, step.to)));
                    came.insert(step.to, (total, Some((from, step))));
                }
            }
        }
        let trail = std::iter::successors(came[&best.1].1.clone(), |(from, _)| came[from].1.clone());
        let mut way: Vec<Move> = trail.map(|(_, step)| step).collect();
        way.reverse();
        way
    }

    /// Takes some steps towards where `remaining` is 0, and returns whether it is there.
    pub fn advance(&mut self, steps: usize, remaining: &dyn Fn(BlockPos) -> f64) -> bool {
        self.look_after_itself();
        self.come_to_rest();
        for step in self.plan(remaining).into_iter().take(steps) {
            if self.look_after_itself() || !self.take(&step) {
                break;
            }
        }
        remaining(self.feet()) <= 0.0
    }

    /// Goes to within `reach` blocks of a place.
    pub fn go_near(&mut self, place: BlockPos, reach: f64) {
        while !self.advance(STEPS, &|pos| (pos.center().distance(place.center()) - reach).max(0.0)) {}
    }

    /// Goes to within `reach` blocks of a place, and to its height.
    pub fn go_beside(&mut self, place: BlockPos, reach: f64) {
        let across = |pos: BlockPos| (pos.center().xz().distance(place.center().xz()) - reach).max(0.0);
        while !self.advance(STEPS, &|pos| across(pos) + f64::from(pos.y.abs_diff(place.y).saturating_sub(1))) {}
    }

    /// Goes over land to within `reach` blocks of a place's x and z.
    pub fn go_over(&mut self, place: BlockPos, reach: f64) {
        while !self.advance(STEPS, &|pos| (pos.center().xz().distance(place.center().xz()) - reach).max(0.0)) {}
    }

    fn come_to_rest(&mut self) {
        for _ in 0..120 {
            let is_afloat = self.world().get(self.feet()).is_wet() && !self.world().get(self.feet().above()).is_wet();
            self.play(Intent { jump: self.world().get(self.feet().above()).is_wet(), ..self.idle() });
            if self.player().body.on_ground || is_afloat {
                break;
            }
        }
    }

    fn take(&mut self, step: &Move) -> bool {
        let from = self.feet();
        let is_upright = (from.x, from.z) == (step.to.x, step.to.z);
        if is_upright && !self.walk_to(from) {
            return false;
        }
        if !step.clear.iter().all(|&pos| !self.world().get(pos).is_solid() || self.dig(pos)) {
            return false;
        }
        let floor = step.to.below();
        if !self.world().get(floor).is_solid() && !self.world().get(step.to).is_wet() {
            let Some(filler) = self.filler() else { return false };
            self.use_at(filler, if is_upright { floor.below() } else { floor });
            if !self.world().get(floor).is_solid() {
                return false;
            }
        }
        self.walk_to(step.to)
    }

    pub fn walk_to(&mut self, to: BlockPos) -> bool {
        for _ in 0..100 {
            let way = (to.floor_center() - self.player().body.position).with_y(0.0);
            let is_afloat = self.world().get(to).is_wet() && (self.feet().y - to.y).abs() <= 1;
            if way.length() < 0.18 && (self.player().body.on_ground || is_afloat) {
                return self.feet() == to || is_afloat;
            }
            let look = if way.length() > 0.3 { self.turned_to(Look::along(way)) } else { self.player().look };
            self.play(Intent { walk: (way * 5.0).clamp_length_max(1.0), look, ..Intent::default() });
        }
        false
    }
}
