//! A minecart following rails. Speeds are in blocks a second, and accelerations in blocks a second, a second.

use glam::DVec3;

use crate::content::property::POWERED;
use crate::content::{Behaviour, State};
use crate::sim::behaviours::{RailEnd, rail_ends};
use crate::sim::{Body, DT};
use crate::space::{BlockPos, Face};
use crate::world::World;

const BOOST: f64 = 24.0;
const BRAKING: f64 = 90.0;
const SLOPE_PULL: f64 = 3.1;
/// A rider who pushes on gains this much, up to [`PUSHED_SPEED`]. Pushing the other way brakes three times as hard.
const PUSH: f64 = 6.0;
const PUSHED_SPEED: f64 = 5.0;
/// What any rolling cart loses, so that it does come to a stop.
const ROLLING_FRICTION: f64 = 0.15;
/// How far a cart is above the bottom of its rail's block.
const RIDE_HEIGHT: f64 = 1.0 / 16.0;
/// How far into the next block a cart is put as it crosses over, so that it is found there.
const INSET: f64 = 1e-4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum CartLoad {
    Freight,
    Rider,
}

impl CartLoad {
    fn top_speed(self) -> f64 {
        if self == Self::Rider { 14.0 } else { 8.0 }
    }

    /// The share of its speed that the cart loses in a second.
    fn drag(self) -> f64 {
        if self == Self::Rider { 0.06 } else { 0.4 }
    }
}

/// One rail, as the straight line from its first end to its second.
#[derive(Clone, Copy)]
pub struct Track {
    pos: BlockPos,
    pub rail: &'static State,
    ends: [RailEnd; 2],
}

impl Track {
    pub fn at(world: &World, pos: BlockPos) -> Option<Self> {
        let rail = world.get(pos);
        Some(Self { pos, rail, ends: rail_ends(rail)? })
    }

    /// The rail that a cart at `position` is on.
    pub fn under(world: &World, position: DVec3) -> Option<Self> {
        let pos = BlockPos::containing(position);
        let track = Self::at(world, pos).or_else(|| Self::at(world, pos.below()))?;
        (position.y - track.nearest(position).y < 0.3).then_some(track)
    }

    pub fn middle(self) -> DVec3 {
        self.point(0).midpoint(self.point(1))
    }

    /// The direction from the first end to the second, as a unit vector.
    pub fn direction(self) -> DVec3 {
        (self.point(1) - self.point(0)).normalize()
    }

    fn point(self, end: usize) -> DVec3 {
        let RailEnd { side, rises } = self.ends[end];
        self.pos.floor_center() + side.normal().as_dvec3() * (0.5 - INSET) + DVec3::Y * (f64::from(rises) + RIDE_HEIGHT)
    }

    fn nearest(self, position: DVec3) -> DVec3 {
        let span = (self.point(1) - self.point(0)).with_y(0.0);
        let share = (position - self.point(0)).dot(span) / span.length_squared();
        self.point(0).lerp(self.point(1), share.clamp(0.0, 1.0))
    }

    fn reversed(self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], ..self }
    }

    /// The same rail, with the end that `way` points to as its second.
    fn heading(self, way: DVec3) -> Self {
        if self.direction().dot(way) < 0.0 { self.reversed() } else { self }
    }

    /// The rail beyond the second end, heading on.
    fn next(self, world: &World) -> Option<Self> {
        let (ahead, side) = (self.ends[1].beyond(self.pos), self.ends[1].side);
        let next = Self::at(world, ahead).or_else(|| Self::at(world, ahead.below()))?;
        Some(next.heading(side.normal().as_dvec3()))
    }

    /// Whether the space beyond the second end has no room for a cart of this height.
    fn is_blocked(self, world: &World, height: f64) -> bool {
        let ahead = self.ends[1].beyond(self.pos);
        let side: Face = self.ends[1].side.opposite();
        let is_wall = |pos: BlockPos| world.get(pos).firm.contains(side) || world.get(pos).traits().joins_fences;
        !world.is_loaded(ahead.column()) || is_wall(ahead) || (height > 1.0 && is_wall(ahead.above()))
    }
}

/// Moves a cart along its rails for a tick, with a rider's `push`. Returns the rail that it is on then, heading the way
/// that it goes. `None` if it was on none, and has not been moved.
pub(in crate::sim) fn roll(world: &World, body: &mut Body, load: CartLoad, push: DVec3) -> Option<Track> {
    let under = Track::under(world, body.position)?;
    let level = under.direction().with_y(0.0).normalize();
    let speed = accelerated(world, under, body.velocity.dot(level), load, push.dot(level));
    let mut track = if speed < 0.0 { under.reversed() } else { under };
    let mut position = track.nearest(body.position);
    let mut speed = speed.abs();
    let mut left = speed * DT;
    body.on_ground = true;
    // A cart goes less than half a block in a tick, and so meets at most one more rail.
    for _ in 0..2 {
        let to_end = position.distance(track.point(1));
        if track.is_blocked(world, body.height) && to_end - left < 0.5 {
            position += track.direction() * (to_end - 0.5).max(0.0);
            speed = 0.0;
        } else if left <= to_end {
            position += track.direction() * left;
        } else if let Some(next) = track.next(world) {
            (position, left, track) = (next.nearest(track.point(1)), left - to_end, next);
            continue;
        } else {
            position = track.point(1) + track.ends[1].side.normal().as_dvec3() * (left - to_end + 2.0 * INSET);
        }
        break;
    }
    body.position = position;
    body.velocity = track.direction().with_y(0.0).normalize() * speed;
    Some(track)
}

/// The speed towards the track's second end after a tick. `push` is from -1 to 1.
fn accelerated(world: &World, track: Track, mut speed: f64, load: CartLoad, push: f64) -> f64 {
    let slowed = |speed: f64, by: f64| (speed.abs() - by * DT).max(0.0).copysign(speed);
    let is_pushed = push.abs() > 0.3;
    speed -= track.direction().y * std::f64::consts::SQRT_2 * SLOPE_PULL * DT;
    if is_pushed && speed * push < 0.0 {
        speed = slowed(speed, 3.0 * PUSH) + push.signum() * PUSH * DT;
    } else if is_pushed && speed.abs() < PUSHED_SPEED {
        speed += push.signum() * PUSH * DT;
    }
    if track.rail.behaviour() == Behaviour::PoweredRail {
        let is_walled = |end: usize| world.get(track.ends[end].beyond(track.pos)).opaque;
        if !track.rail.is(POWERED) {
            speed = if is_pushed && speed.abs() < 2.0 { speed } else { slowed(speed, BRAKING + speed.abs() * 10.0) };
        } else if speed != 0.0 {
            speed += speed.signum() * BOOST * DT;
        } else if is_walled(0) != is_walled(1) {
            speed = if is_walled(0) { BOOST * DT } else { -BOOST * DT };
        }
    }
    slowed(speed, ROLLING_FRICTION + speed.abs() * load.drag()).clamp(-load.top_speed(), load.top_speed())
}
