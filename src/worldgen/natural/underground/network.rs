//! Which passages and chambers there are.
//!
//! Tunnels join a junction to those east and south of it on its level. The diagonal of each square of four junctions
//! is kept for one ramp a level, so that passages with different floors do not cross. Whatever would cut into a cavern
//! above or under its floor, or into the sea, is left out whole.

use std::cell::RefCell;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::cavern::{Cavern, Caverns};
use super::chamber::Chamber;
use super::geode::Geode;
use super::grid::{CELL_SIZE, CaveGrid, CaveLevel, JITTER, MapArea};
use super::hollow::MIN_ROOF;
use super::passage::{CavePassage, MAX_MEANDER, PassageKind, Waypoint, arch};
use super::{LandSampler, overburden_at};
use crate::worldgen::rng::PositionalRng;

/// The least height of the ground over a junction's floor.
pub const JUNCTION_DEPTH: i32 = 14;
/// The greatest depth of a junction from which a ramp or a ravine leads to the surface.
pub const ENTRANCE_DEPTH: i32 = JUNCTION_DEPTH + CaveLevel::SPACING - 1;
/// The land is not asked about caves under this y, which saves time. Any that it does not cover are only cut short.
const LOWEST_SEABED: i32 = 14;
/// The chance that a junction has tunnels to both east and south. It always has one of them.
const FORK_CHANCE: f64 = 0.35;
const GEODE_CHANCE: f64 = 0.08;

/// What a stream of random numbers decides.
pub enum NetworkChoice {
    Chamber,
    Tunnel,
    Ramp,
    Ravine,
}

/// The network within one area. Every choice depends only on the seed and the land, so areas agree where they overlap.
pub struct CaveNetwork<'a> {
    pub grid: &'a CaveGrid,
    pub caverns: &'a Caverns,
    pub rng: PositionalRng,
    pub land: LandSampler<'a>,
    pub area: MapArea,
    /// The caverns that have been worked out, by district.
    pub known_caverns: RefCell<FxHashMap<IVec2, Cavern>>,
}

impl CaveNetwork<'_> {
    /// The cells that have tunnels or ramps to the east and south that may reach into the area.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.area.grown(JITTER + MAX_MEANDER + Geode::MAX_REACH).squares(CELL_SIZE / 2.0, CELL_SIZE)
    }

    /// The caverns of the districts that `area` overlaps.
    pub fn caverns_of(&self, area: MapArea) -> Vec<Cavern> {
        let mut known = self.known_caverns.borrow_mut();
        let cavern = |district| {
            known.entry(district).or_insert_with(|| self.caverns.of_district(district, self.grid, self.land)).clone()
        };
        Cavern::districts(area).map(cavern).collect()
    }

    pub fn chamber(&self, cell: IVec2, level: CaveLevel) -> Option<Chamber> {
        let center = self.grid.junction(cell);
        if center.distance(self.area.center()) > Chamber::MAX_REACH + self.area.radius() {
            return None;
        }
        let chamber = Chamber::new(center, level, self.rng_for(NetworkChoice::Chamber, cell, level));
        let place = [Waypoint::new(center, level.floor().into())];
        let is_in_the_way = |cavern: &Cavern| cuts(cavern, &place, chamber.reach(), chamber.height);
        (self.depth(center, level) >= JUNCTION_DEPTH && !self.caverns_near(&place).iter().any(is_in_the_way))
            .then_some(chamber)
    }

    /// The tunnel from the junction of `cell` to the next along `axis`, and the geode beside it.
    pub fn tunnel(&self, cell: IVec2, axis: usize, level: CaveLevel) -> Option<(CavePassage, Option<Geode>)> {
        let mut choice = self.rng_for(NetworkChoice::Tunnel, cell, level);
        if choice.below(2) != axis && choice.fraction() >= FORK_CHANCE {
            return None;
        }
        let (from, to) = (self.grid.junction(cell), self.grid.junction(cell + IVec2::AXES[axis]));
        if !MapArea::between(from, to).grown(MAX_MEANDER + Geode::MAX_REACH).overlaps(self.area) {
            return None;
        }
        let mut rng = choice.with(axis as u64);
        let (radius, height, hump) = match rng.fraction() {
            // A rift.
            ..0.15 => (2.6, 12.0, 0.0),
            // A gallery.
            ..0.35 => (4.6, 7.0, 0.0),
            // A flooded stretch.
            ..0.45 if level != CaveLevel::LOWEST => (4.0, 6.0, -7.5),
            _ => (3.0, 5.2, (rng.signed() * 4.5).max(0.0)),
        };
        let floor = f64::from(level.floor());
        let waypoints = CavePassage::winding(from, to, floor, &mut rng);
        let mut tunnel = CavePassage { kind: PassageKind::Tunnel(level), waypoints, radius, height };
        let has_geode = rng.fraction() < GEODE_CHANCE && hump >= 0.0 && level.floor() < Geode::MAX_Y;
        if !tunnel.passes(self.area, if has_geode { Geode::MAX_REACH } else { tunnel.reach() }) {
            return None;
        }

        let caverns = self.caverns_near(&tunnel.waypoints);
        let mut cut = caverns.iter().filter(|cavern| cuts(cavern, &tunnel.waypoints, Geode::MAX_REACH, height + 4.5));
        let is_by_cavern = cut.clone().next().is_some();
        if cut.any(|cavern| cavern.level != level && cuts(cavern, &tunnel.waypoints, tunnel.reach(), height)) {
            return None;
        }
        if !is_by_cavern && !has_geode {
            let last = (tunnel.waypoints.len() - 1) as f64;
            for (index, waypoint) in tunnel.waypoints.iter_mut().enumerate() {
                let along = (index as f64 / last * 1.25 - 0.125).clamp(0.0, 1.0);
                waypoint.floor += hump * arch(along);
            }
        }
        let exposure = |waypoint| self.exposure(waypoint, height);
        let exposure: Vec<_> = tunnel.waypoints.iter().step_by(2).map(exposure).collect();
        if exposure.iter().all(|&exposure| exposure == Exposure::Buried) {
            let geode = (has_geode && !is_by_cavern).then(|| Geode::beside(&tunnel, self.grid, rng));
            return Some((tunnel, geode));
        }
        // The tunnel may come out in a mountainside, but must not be a long trench.
        let count = |wanted| exposure.iter().filter(|&&exposure| exposure == wanted).count();
        let comes_out = count(Exposure::Outside) > 0 && count(Exposure::Shallow) <= 2 && count(Exposure::Wet) == 0;
        let starts_inside = [from, to].into_iter().any(|end| self.depth(end, level) >= JUNCTION_DEPTH);
        (comes_out && starts_inside && hump >= 0.0).then(|| (self.surveyed(tunnel), None))
    }

    /// `passage` with the depths of its waypoints near the area.
    pub fn surveyed(&self, mut passage: CavePassage) -> CavePassage {
        let spacing = passage.waypoints.array_windows().map(|[a, b]| a.point.distance(b.point)).fold(0.0, f64::max);
        let area = self.area.grown(passage.reach() + spacing);
        for waypoint in &mut passage.waypoints {
            if MapArea::around(waypoint.point, 0.0).overlaps(area) {
                let ground = overburden_at(self.land, waypoint.point).height;
                waypoint.depth = f64::from(ground) - waypoint.floor - self.grid.swell(waypoint.point);
            }
        }
        passage
    }

    pub fn rng_for(&self, choice: NetworkChoice, cell: IVec2, level: CaveLevel) -> PositionalRng {
        self.rng.with((choice as u64) << 8 | level.0 as u64).at(cell.x, cell.y)
    }

    /// How far the floor of `level` is under what covers it at `point`.
    pub fn depth(&self, point: DVec2, level: CaveLevel) -> i32 {
        if level.floor() + ENTRANCE_DEPTH < LOWEST_SEABED {
            return i32::MAX;
        }
        overburden_at(self.land, point).cover() - level.floor() - self.grid.swell(point) as i32
    }

    pub fn exposure(&self, waypoint: &Waypoint, height: f64) -> Exposure {
        if waypoint.floor + height < LOWEST_SEABED.into() {
            return Exposure::Buried;
        }
        let land = overburden_at(self.land, waypoint.point);
        let floor = waypoint.floor + self.grid.swell(waypoint.point);
        if floor + height + f64::from(MIN_ROOF) < f64::from(land.cover()) {
            Exposure::Buried
        } else if !land.may_open() {
            Exposure::Wet
        } else if floor > f64::from(land.height) {
            Exposure::Outside
        } else {
            Exposure::Shallow
        }
    }

    pub fn caverns_near(&self, waypoints: &[Waypoint]) -> Vec<Cavern> {
        let ends = MapArea::between(waypoints[0].point, waypoints[waypoints.len() - 1].point);
        self.caverns_of(ends.grown(MAX_MEANDER + Geode::MAX_REACH))
    }
}

/// How a place in a passage lies to the surface.
#[derive(Clone, Copy, PartialEq)]
pub enum Exposure {
    Buried,
    /// The roof is thin or missing.
    Shallow,
    /// The floor is above the ground.
    Outside,
    /// Water is too close.
    Wet,
}

/// Whether a cave of this `reach` and `height` along `waypoints` may break into `cavern`.
pub fn cuts(cavern: &Cavern, waypoints: &[Waypoint], reach: f64, height: f64) -> bool {
    let heights = cavern.heights();
    waypoints.iter().any(|Waypoint { point, floor, .. }| {
        floor + height >= *heights.start() && floor - 2.0 <= *heights.end() && cavern.is_near(*point, reach)
    })
}
