//! The passages that climb: ramps from level to level, entrances and ravines.

use glam::IVec2;

use super::cavern::Cavern;
use super::grid::{CORNERS, CaveLevel, MAX_SWELL, MapArea};
use super::network::{CaveNetwork, ENTRANCE_DEPTH, Exposure, JUNCTION_DEPTH, NetworkChoice, cuts};
use super::overburden_at;
use super::passage::{CavePassage, MAX_MEANDER, MAX_REMOVED_ROOF, PassageKind, Waypoint};
use crate::worldgen::noise_field::lerp;

const MIN_RAVINE_DEPTH: i32 = 22;
const MAX_RAVINE_DEPTH: i32 = 55;
/// A ramp is level for this many blocks from a junction, until it has parted from the chamber and the tunnels there.
const LANDING: f64 = 15.0;
/// A ramp between two levels that is shorter than this would be too steep.
const MIN_RAMP_LENGTH: f64 = 76.0;
const ENTRANCE_SLOPE: f64 = 0.55;
const RAMP_CHANCE: f64 = 0.6;
const ENTRANCE_CHANCE: f64 = 0.6;
const RAVINE_CHANCE: f64 = 0.06;

impl CaveNetwork<'_> {
    /// The passage that climbs from `level` along a diagonal of the square to the south-east of the junction of `cell`.
    /// It may be left out if it stays under the height `bottom` in the area.
    pub fn ramp(&self, cell: IVec2, level: CaveLevel, bottom: i32) -> Option<CavePassage> {
        let mut rng = self.rng_for(NetworkChoice::Ramp, cell, level);
        let ravine = (0..CORNERS.len()).find(|&corner| self.starts_ravine(cell, corner));
        let corner = ravine.unwrap_or(rng.below(CORNERS.len()));
        let [from, to] = [corner, corner + 2].map(|corner| self.grid.junction(cell + CORNERS[corner % CORNERS.len()]));
        let (length, floor) = (from.distance(to), f64::from(level.floor()));
        if !MapArea::between(from, to).grown(MAX_MEANDER + CavePassage::MAX_REACH).overlaps(self.area) {
            return None;
        }
        let waypoints = CavePassage::winding(from, to, floor, &mut rng);
        let mut ramp = CavePassage { kind: PassageKind::Ramp, waypoints, radius: 3.1, height: 5.8 };
        if !ramp.passes(self.area, if ravine.is_some() { CavePassage::MAX_REACH } else { ramp.reach() }) {
            return None;
        }

        let depth = self.depth(from, level);
        let roll = rng.fraction();
        let is_entrance = depth <= ENTRANCE_DEPTH && (roll < ENTRANCE_CHANCE || ravine.is_some());
        let is_stairway = roll > 1.0 - RAMP_CHANCE && length >= MIN_RAMP_LENGTH;
        if depth < JUNCTION_DEPTH || !(is_entrance || is_stairway) {
            return None;
        }
        let last = (ramp.waypoints.len() - 1) as f64;
        for (index, waypoint) in ramp.waypoints.iter_mut().enumerate() {
            let climbed = (index as f64 / last * length - LANDING).max(0.0);
            waypoint.floor += if is_entrance {
                climbed * ENTRANCE_SLOPE
            } else {
                lerp(0.0, CaveLevel::SPACING.into(), (climbed / (length - 2.0 * LANDING)).min(1.0))
            };
        }
        let highest_floor = ramp.near(self.area, CavePassage::MAX_REACH)?.last()?.floor + MAX_SWELL;
        if ravine.is_none() && highest_floor + ramp.height + MAX_REMOVED_ROOF < bottom.into() {
            return None;
        }
        let mut exposure = ramp.waypoints.iter().map(|waypoint| self.exposure(waypoint, ramp.height));
        if is_entrance {
            let end = exposure.position(|exposure| matches!(exposure, Exposure::Outside | Exposure::Wet))?;
            if self.exposure(&ramp.waypoints[end], ramp.height) == Exposure::Wet {
                return None;
            }
            ramp.waypoints.truncate(end + 1);
            let suits_ravine = |waypoint: &Waypoint| {
                let land = overburden_at(self.land, waypoint.point);
                land.may_open() && land.height <= level.floor() + MAX_RAVINE_DEPTH
            };
            if ravine.is_some() && depth >= MIN_RAVINE_DEPTH && ramp.waypoints.iter().all(suits_ravine) {
                ramp.kind = PassageKind::Ravine(level);
            }
        } else if !exposure.step_by(2).all(|exposure| exposure == Exposure::Buried) {
            return None;
        }
        let is_in_the_way = |cavern: &Cavern| cuts(cavern, &ramp.waypoints, ramp.reach(), ramp.height);
        if self.caverns_near(&ramp.waypoints).iter().any(is_in_the_way) {
            return None;
        }
        Some(if is_entrance { self.surveyed(ramp) } else { ramp })
    }

    /// Whether a ravine starts at a corner of the square to the south-east of `cell`, and runs into that square. A
    /// ravine runs both ways from its junction.
    fn starts_ravine(&self, cell: IVec2, corner: usize) -> bool {
        let mut rng = self.rng_for(NetworkChoice::Ravine, cell + CORNERS[corner], CaveLevel::LOWEST);
        rng.fraction() < RAVINE_CHANCE && rng.below(2) == corner % 2
    }
}
