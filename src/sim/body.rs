//! A box that moves through the world and never through a block.

use glam::DVec3;

use super::DT;
use super::behaviours::current;
use crate::content::{Behaviour, State, Tag};
use crate::space::{Aabb, BlockPos, DimensionId, Face, WORLD_EDGE};
use crate::world::{BlockEntity, World};

/// The acceleration of a fall, in blocks a second, a second.
pub const GRAVITY: f64 = 32.0;
const TERMINAL_VELOCITY: f64 = 78.0;
/// A body that is slower than this, in blocks a second, is at rest.
const AT_REST: f64 = 0.005;
/// How far a fall must be for it to count as an edge.
const EDGE_DEPTH: f64 = 0.6;
/// The speed at which flowing water carries things, in blocks a second.
const CURRENT_SPEED: f64 = 1.4;
/// A body that lands on a bouncy block faster than this, in blocks a second, goes back up with [`BOUNCE`] of its speed.
const BOUNCING_SPEED: f64 = 5.0;
const BOUNCE: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The middle of the body's underside.
    pub position: DVec3,
    /// Where the body was a tick ago.
    pub previous: DVec3,
    /// The velocity, in blocks a second.
    pub velocity: DVec3,
    pub width: f64,
    pub height: f64,
    pub on_ground: bool,
}

/// What a move ran into.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    pub wall: bool,
    /// How far the body stepped up.
    pub climbed: f64,
}

impl Body {
    pub const fn new(position: DVec3, width: f64, height: f64) -> Self {
        Self { position, previous: position, velocity: DVec3::ZERO, width, height, on_ground: false }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::standing(self.position, self.width, self.height)
    }

    pub fn center(&self) -> DVec3 {
        self.position + DVec3::Y * self.height / 2.0
    }

    /// The block that the body's feet are in. On a floor a little lower than a whole block, that is the one above.
    pub fn feet(&self) -> BlockPos {
        BlockPos::containing(self.position + DVec3::Y * 0.13)
    }

    /// The position between a tick ago (0) and now (1). At rest it is exactly the same throughout.
    pub fn position_at(&self, fraction: f64) -> DVec3 {
        self.previous.lerp_monotonic(self.position, fraction)
    }

    /// Whether the block right under the body's middle has `tag`.
    pub fn is_on(&self, world: &World, tag: Tag) -> bool {
        world.get(BlockPos::containing(self.position - DVec3::Y * 0.2)).has(tag)
    }

    /// Whether the body has fallen to the bottom of the End.
    pub fn is_in_void(&self, world: &World) -> bool {
        world.dimension == DimensionId::End && self.position.y <= f64::from(world.heights().bottom())
    }

    /// The first block with `tag` that the body is in or up against.
    pub fn touching(&self, world: &World, tag: Tag) -> Option<&'static State> {
        let blocks = self.bounds().grown(DVec3::new(0.01, 0.0, 0.01)).blocks().blocks();
        blocks.map(|pos| world.get(pos)).find(|state| state.has(tag))
    }

    /// The fluid at `height` above the body's feet.
    pub fn fluid_at(&self, world: &World, height: f64) -> Option<&'static State> {
        let point = self.position + DVec3::Y * height;
        let pos = BlockPos::containing(point);
        let state = world.fluid(pos)?;
        let surface = if world.fluid(pos.above()).is_some() { 1.0 } else { state.model.parts().first()?.bounds.max.y };
        (point.y - f64::from(pos.y) < surface).then_some(state)
    }

    /// The velocity of the water that the body's feet are in.
    pub fn drift(&self, world: &World) -> DVec3 {
        current(world, BlockPos::containing(self.position)) * CURRENT_SPEED
    }

    /// Closes `grip` of the gap between the body's horizontal velocity and `wanted`.
    pub fn steer(&mut self, wanted: DVec3, grip: f64) {
        let mut level = self.velocity.lerp(wanted, grip).with_y(0.0);
        if level.length_squared() < AT_REST * AT_REST {
            level = DVec3::ZERO;
        }
        self.velocity = level.with_y(self.velocity.y);
    }

    /// Applies a tick's worth of gravity.
    pub fn fall(&mut self) {
        self.velocity.y = (self.velocity.y - GRAVITY * DT).max(-TERMINAL_VELOCITY);
    }

    /// Closes a part of the gap between the body's upward speed and `wanted`, as in water.
    pub fn ease_upwards(&mut self, wanted: f64) {
        self.velocity.y += (wanted - self.velocity.y) * 0.2;
        if self.velocity.y.abs() < AT_REST {
            self.velocity.y = 0.0;
        }
    }

    /// Has the body rise to the surface of any fluid that it is in, or else fall. Returns whether it is in one.
    pub fn float_or_fall(&mut self, world: &World) -> bool {
        let is_afloat = self.fluid_at(world, 0.0).is_some();
        if is_afloat {
            self.ease_upwards(if self.fluid_at(world, 0.15).is_some() { 1.0 } else { 0.0 });
        } else {
            self.fall();
        }
        is_afloat
    }

    /// Throws the body up and away from a point, at `speed` blocks a second. `strength` multiplies the speed away.
    pub fn knock_back(&mut self, from: DVec3, speed: f64, strength: f64) {
        self.velocity =
            (self.position - from).with_y(0.0).normalize_or_zero() * speed * strength + DVec3::Y * speed * 0.8;
        self.on_ground = false;
    }

    /// Slows the body so that the next move leaves it on the ground that it stands on.
    pub fn keep_to_ground(&mut self, world: &World) {
        let mut bounds = self.bounds();
        for axis in [0, 2] {
            let moved = bounds.moved(DVec3::AXES[axis] * self.velocity[axis] * DT);
            if clearance(world, moved, 1, -EDGE_DEPTH) > -EDGE_DEPTH {
                bounds = moved;
            } else {
                self.velocity[axis] = 0.0;
            }
        }
    }

    /// Moves the body `distance` towards `way`, as far as the blocks that stand still allow.
    pub fn shove(&mut self, world: &World, way: Face, distance: f64) {
        let distance = if way.is_positive() { distance } else { -distance };
        self.position[way.axis()] += clearance_among(world, self.bounds(), way.axis(), distance, |pos| world.get(pos));
    }

    /// Whether the body can rise this far.
    pub fn has_headroom(&self, world: &World, height: f64) -> bool {
        clearance(world, self.bounds(), 1, height) >= height - Aabb::TOUCH
    }

    /// Moves the body by a tick's worth of its velocity, as far as blocks allow, and up any ledge within `step`. A column that
    /// has not arrived is a wall, and the bottom of the world is a floor.
    pub fn advance(&mut self, world: &World, step: f64) -> Contact {
        let wanted = self.velocity * DT;
        let rise = clearance(world, self.bounds(), 1, wanted.y);
        self.position.y += rise;
        self.on_ground = rise != wanted.y && wanted.y < 0.0;
        if rise != wanted.y {
            let bounces = self.velocity.y < -BOUNCING_SPEED && self.is_on(world, Tag::Bouncy);
            self.velocity.y = if bounces { -self.velocity.y * BOUNCE } else { 0.0 };
        }

        let level = wanted.with_y(0.0);
        let mut moved = slide(world, self.bounds(), level);
        if moved != level && step > 0.0 {
            let over = climb(world, self.bounds(), level, step);
            if over.with_y(0.0).length() > moved.length() + Aabb::TOUCH {
                moved = over;
                self.on_ground = true;
                self.velocity.y = 0.0;
            }
        }
        self.position += moved;
        if self.on_ground {
            // Rounding must not leave the feet a hair inside the block below.
            self.position.y = (self.position.y * 1_048_576.0).round() / 1_048_576.0;
        }
        let stopped = moved.cmpne(level) & glam::BVec3::new(true, false, true);
        self.velocity = DVec3::select(stopped, DVec3::ZERO, self.velocity);
        Contact { wall: stopped.any(), climbed: moved.y }
    }

    /// Moves the body by a tick's worth of its velocity, through any block, as far as the world's bottom and edges.
    pub fn pass_through(&mut self, world: &World) -> Contact {
        let edge = f64::from(WORLD_EDGE);
        let wanted = self.position + self.velocity * DT;
        self.position =
            wanted.clamp(DVec3::new(-edge, world.heights().bottom().into(), -edge), DVec3::new(edge, f64::MAX, edge));
        self.on_ground = false;
        Contact::default()
    }
}

/// As much of a horizontal move as is free: first along x, then along z.
fn slide(world: &World, bounds: Aabb, level: DVec3) -> DVec3 {
    let x = clearance(world, bounds, 0, level.x);
    DVec3::new(x, 0.0, clearance(world, bounds.moved(DVec3::X * x), 2, level.z))
}

/// A horizontal move made by going up, across and down again.
fn climb(world: &World, bounds: Aabb, level: DVec3, step: f64) -> DVec3 {
    // Under a ceiling that starts at the ledge, only rise as far as leaves room there.
    let ahead = bounds.union(bounds.moved(level));
    let up = DVec3::Y * clearance(world, ahead, 1, step);
    let across = slide(world, bounds.moved(up), level);
    up + across + DVec3::Y * clearance(world, bounds.moved(up + across), 1, -up.y)
}

/// How much of `distance` along `axis` a box can move. What it already overlaps does not hold it, and a block that a
/// piston is moving counts as having arrived.
fn clearance(world: &World, bounds: Aabb, axis: usize, distance: f64) -> f64 {
    clearance_among(world, bounds, axis, distance, |pos| {
        let state = world.get(pos);
        match (state.behaviour() == Behaviour::MovingPiston).then(|| world.block_entity(pos)).flatten() {
            Some(BlockEntity::Moving(moving)) => moving.state,
            _ => state,
        }
    })
}

#[inline]
fn clearance_among(
    world: &World,
    bounds: Aabb,
    axis: usize,
    mut distance: f64,
    blocks: impl Fn(BlockPos) -> &'static State,
) -> f64 {
    if distance == 0.0 {
        return 0.0;
    }
    let heights = world.heights();
    if axis == 1 {
        distance = distance.max(f64::from(heights.bottom()) - bounds.min.y);
    }
    let forwards = distance > 0.0;
    let swept = bounds.union(bounds.moved(DVec3::AXES[axis] * distance)).blocks();
    let mut meet = |solid: Aabb| {
        if solid.overlaps_along(bounds, (axis + 1) % 3) && solid.overlaps_along(bounds, (axis + 2) % 3) {
            let gap = if forwards { solid.min[axis] - bounds.max[axis] } else { bounds.min[axis] - solid.max[axis] };
            if gap >= -2.0 * Aabb::TOUCH && gap < distance.abs() {
                distance = if forwards { gap.max(0.0) } else { -gap.max(0.0) };
            }
        }
    };
    for z in swept.min.z..=swept.max.z {
        for x in swept.min.x..=swept.max.x {
            let stack = BlockPos::new(x, 0, z);
            if !world.is_loaded(stack.column()) || x.abs().max(z.abs()) > WORLD_EDGE {
                let Aabb { min, max } = Aabb::UNIT.moved(stack.corner());
                meet(Aabb { min: min.with_y(f64::MIN), max: max.with_y(f64::MAX) });
                continue;
            }
            // A fence reaches up into the block above it.
            for y in swept.min.y.saturating_sub(1).max(heights.bottom())..=swept.max.y.min(heights.top()) {
                let pos = BlockPos::new(x, y, z);
                for solid in blocks(pos).collision {
                    meet(solid.moved(pos.corner()));
                }
            }
        }
    }
    distance
}
