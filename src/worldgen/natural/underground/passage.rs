//! The shape of a tunnel, a ramp or a ravine: a winding line with a floor and a cross-section.

use glam::DVec2;

use super::grid::{CaveLevel, MapArea};
use super::hollow::{CaveSample, HEADROOM, Hollow};
use crate::worldgen::noise_field::lerp;
use crate::worldgen::rng::PositionalRng;

const SEGMENTS: usize = 10;
/// The most that a passage strays from the straight line between its ends.
pub const MAX_MEANDER: f64 = 13.0;
/// No passage reaches further above the floor of the level that it starts on than this.
pub const MAX_CLIMB: i32 = 72;
/// A passage is open to the sky where the roof over its line would be thinner than this.
const MOUTH_ROOF: f64 = 4.0;
/// A roof that is thicker than this stays, even at a mouth.
pub const MAX_REMOVED_ROOF: f64 = 9.0;
/// With this radius, a passage has a level floor at least three blocks wide in any direction.
const MIN_RADIUS: f64 = 2.4;
/// The most that roughness adds to a radius.
const WALL_ROUGHNESS: f64 = 1.2;
/// How many blocks a ravine's wall rises with each block outwards.
const RAVINE_WALL_SLOPE: f64 = 9.0;
/// How much wider a ravine can be at its top than at its floor, on each side.
const RAVINE_FLARE: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub point: DVec2,
    /// The y of the lowest air, before the [swell](super::grid::CaveGrid::swell) is added.
    pub floor: f64,
    /// How far the floor is under the ground. It is [`Self::DEEP`] until the land has been surveyed.
    pub depth: f64,
}

impl Waypoint {
    const DEEP: f64 = 100.0;

    pub fn new(point: DVec2, floor: f64) -> Self {
        Self { point, floor, depth: Self::DEEP }
    }

    fn lerp(&self, to: &Self, along: f64) -> Self {
        let (floor, depth) = (lerp(self.floor, to.floor, along), lerp(self.depth, to.depth, along));
        Self { point: self.point.lerp(to.point, along), floor, depth }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassageKind {
    /// The passage stays on this level, and is flooded where it dips under the level's lakes.
    Tunnel(CaveLevel),
    /// The passage climbs to the next level or to the surface.
    Ramp,
    /// A ramp from this level that is open to the sky.
    Ravine(CaveLevel),
}

#[derive(Clone, Debug)]
pub struct CavePassage {
    pub kind: PassageKind,
    pub waypoints: Vec<Waypoint>,
    pub radius: f64,
    /// The height of the roof over the middle of the floor.
    pub height: f64,
}

impl CavePassage {
    /// No passage reaches further than this from its line.
    pub const MAX_REACH: f64 = 10.0;

    /// Level waypoints that wind from one point to another, and leave both straight.
    pub fn winding(from: DVec2, to: DVec2, floor: f64, rng: &mut PositionalRng) -> Vec<Waypoint> {
        let aside = (to - from).normalize().perp() * MAX_MEANDER;
        let (first_bend, second_bend) = (rng.signed(), rng.signed());
        let waypoint = |index| {
            let along = index as f64 / SEGMENTS as f64;
            let bend = lerp(first_bend, second_bend, (along * 3.0 - 1.0).clamp(0.0, 1.0));
            Waypoint::new(from.lerp(to, along) + aside * bend * arch(along), floor)
        };
        (0..=SEGMENTS).map(waypoint).collect()
    }

    /// The furthest that the passage reaches from its line.
    pub fn reach(&self) -> f64 {
        self.radius + WALL_ROUGHNESS + if matches!(self.kind, PassageKind::Ravine(_)) { RAVINE_FLARE } else { 0.0 }
    }

    /// Whether the passage's line may come within `margin` of `area`.
    pub fn passes(&self, area: MapArea, margin: f64) -> bool {
        self.nearest(area.center()).0 <= margin + area.radius()
    }

    /// The pieces of the passage's line that come within `margin` of `area`, as one run.
    pub fn near(&self, area: MapArea, margin: f64) -> Option<&[Waypoint]> {
        let area = area.grown(margin);
        let is_near = |pair: &[Waypoint]| MapArea::between(pair[0].point, pair[1].point).overlaps(area);
        let first = self.waypoints.windows(2).position(is_near)?;
        let last = self.waypoints.windows(2).rposition(is_near)?;
        Some(&self.waypoints[first..=last + 1])
    }

    /// The distance from `point` to the passage's line, and the nearest place on the line.
    fn nearest(&self, point: DVec2) -> (f64, Waypoint) {
        let mut nearest = (f64::INFINITY, 0, 0.0);
        for (index, [from, to]) in self.waypoints.array_windows().enumerate() {
            let (way, offset) = (to.point - from.point, point - from.point);
            let along = (offset.dot(way) / way.length_squared()).clamp(0.0, 1.0);
            let distance_squared = (offset - way * along).length_squared();
            if distance_squared < nearest.0 {
                nearest = (distance_squared, index, along);
            }
        }
        let (distance_squared, index, along) = nearest;
        (distance_squared.sqrt(), self.waypoints[index].lerp(&self.waypoints[index + 1], along))
    }

    pub fn hollow(&self, sample: &CaveSample) -> Option<Hollow> {
        let (distance, Waypoint { floor, depth, .. }) = self.nearest(sample.point);
        let floor = floor + sample.swell;
        let radius = (self.radius + sample.roughness * WALL_ROUGHNESS).max(MIN_RADIUS);
        if let PassageKind::Ravine(level) = self.kind {
            let beyond = (distance - radius).max(0.0);
            let floor = floor + beyond * RAVINE_WALL_SLOPE;
            return (beyond < RAVINE_FLARE).then(|| Hollow::dry(floor, (level.floor() + MAX_CLIMB).into()));
        }
        if distance >= radius {
            return None;
        }
        let aside = (distance / radius) * (distance / radius);
        let vault = (self.height - f64::from(HEADROOM) + sample.roughness) * (1.0 - aside).sqrt();
        let hollow = match self.kind {
            // The roof of a flooded stretch stays clear of the water.
            PassageKind::Tunnel(level) => {
                let waterline = floor.max(f64::from(level.lake_top() + 1));
                Hollow::on_level(level, floor, waterline + f64::from(HEADROOM) + vault)
            }
            _ => Hollow::dry(floor, floor + f64::from(HEADROOM) + vault),
        };
        // The depth of the line decides where the passage is open to the sky. So its mouth has its whole width, and a
        // bump in the ground leaves no island of roof.
        let land = sample.land;
        let is_open = depth < self.height + MOUTH_ROOF
            && f64::from(land.height) < floor + self.height + MAX_REMOVED_ROOF
            && land.may_open();
        Some(Hollow { roof: if is_open { hollow.roof.max(land.height + 1) } else { hollow.roof }, ..hollow })
    }
}

/// A curve that is 0 and level at 0 and at 1, and is 1 half-way.
pub fn arch(along: f64) -> f64 {
    let parabola = 4.0 * along * (1.0 - along);
    parabola * parabola * (2.0 - parabola)
}
