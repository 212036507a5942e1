//! The caves that reach into one small area, and the gaps that they leave at each place in it.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::cavern::{Cavern, Caverns};
use super::chamber::Chamber;
use super::geode::Geode;
use super::grid::{CaveGrid, CaveLevel, MapArea};
use super::hollow::{self, CaveSample, Hollow, MIN_ROOF};
use super::network::CaveNetwork;
use super::passage::{CavePassage, MAX_CLIMB, PassageKind};
use super::{LandSampler, Overburden};
use crate::space::Heights;
use crate::worldgen::rng::PositionalRng;

/// The most that the border between the cave biomes of two districts strays from a straight line.
pub const BORDER_WAVE: f64 = 6.0;
/// No tunnel or chamber reaches further above its level's floor than this.
const MAX_LEVEL_HEIGHT: i32 = 25;

/// The shape of all the caves of a world.
pub struct CaveSystem {
    grid: CaveGrid,
    caverns: Caverns,
    rng: PositionalRng,
}

impl CaveSystem {
    pub fn new(rng: PositionalRng) -> Self {
        Self { grid: CaveGrid::new(rng), caverns: Caverns::new(rng), rng: rng.named("network") }
    }

    /// The caves in `area`. Those that do not reach any of `heights` may be left out.
    pub fn plan(&self, area: MapArea, heights: RangeInclusive<i32>, land: LandSampler) -> CavePlan<'_> {
        let network = self.network(area, land);
        let passages = self.plan_between(&network, *heights.start(), *heights.end());
        CavePlan { caverns: network.caverns_of(area.grown(BORDER_WAVE)), ..passages }
    }

    /// All the caves at `point`, where the ground's top is at `height`.
    pub fn plan_stack(&self, point: DVec2, height: i32, land: LandSampler) -> CavePlan<'_> {
        self.plan(MapArea::around(point, 0.0), Heights::ALL.bottom()..=height, land)
    }

    /// The caves that may come within a few blocks of the surface at `point`, where the ground's top is at `height`.
    pub fn plan_surface(&self, point: DVec2, height: i32, land: LandSampler) -> CavePlan<'_> {
        self.plan_between(&self.network(MapArea::around(point, 0.0), land), height - MIN_ROOF, height)
    }

    fn network<'a>(&'a self, area: MapArea, land: LandSampler<'a>) -> CaveNetwork<'a> {
        let Self { grid, caverns, rng } = self;
        CaveNetwork { grid, caverns, rng: *rng, land, area, known_caverns: Default::default() }
    }

    /// Everything but the caverns, that may reach the heights from `bottom` to `top`.
    fn plan_between(&self, network: &CaveNetwork, bottom: i32, top: i32) -> CavePlan<'_> {
        let area = network.area;
        let mut plan = CavePlan {
            system: self,
            caverns: Vec::new(),
            passages: Vec::new(),
            chambers: Vec::new(),
            geodes: Vec::new(),
        };
        for cell in network.cells() {
            for level in (CaveLevel::LOWEST.0..=CaveLevel::of_floor(top).0).map(CaveLevel) {
                if level.floor() + MAX_LEVEL_HEIGHT >= bottom {
                    plan.chambers.extend(network.chamber(cell, level));
                    for (tunnel, geode) in (0..2).filter_map(|axis| network.tunnel(cell, axis, level)) {
                        plan.add_passage(tunnel, area);
                        plan.geodes.extend(geode);
                    }
                }
                if level.floor() + MAX_CLIMB >= bottom
                    && let Some(ramp) = network.ramp(cell, level, bottom)
                {
                    plan.add_passage(ramp, area);
                }
            }
        }
        plan
    }
}

pub struct CavePlan<'a> {
    system: &'a CaveSystem,
    /// The cavern of each district that is within [`BORDER_WAVE`] of the area, whether or not the cavern reaches
    /// into the area.
    pub caverns: Vec<Cavern>,
    passages: Vec<CavePassage>,
    chambers: Vec<Chamber>,
    pub geodes: Vec<Geode>,
}

impl CavePlan<'_> {
    /// Keeps the part of `passage` that can reach into `area`.
    fn add_passage(&mut self, passage: CavePassage, area: MapArea) {
        if let Some(waypoints) = passage.near(area, passage.reach()) {
            self.passages.push(CavePassage { waypoints: waypoints.to_vec(), ..passage });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.caverns.is_empty() && self.passages.is_empty() && self.chambers.is_empty() && self.geodes.is_empty()
    }

    /// Whether `level` may have a lake in `area`, which is the plan's.
    pub fn may_have_lake(&self, area: MapArea, level: CaveLevel) -> bool {
        let dips =
            |passage: &CavePassage| passage.waypoints.iter().any(|waypoint| waypoint.floor < level.floor().into());
        let is_near = |cavern: &Cavern| cavern.is_near(area.center(), area.radius());
        self.caverns.iter().any(|cavern| cavern.level == level && is_near(cavern))
            || self.chambers.iter().any(|chamber| chamber.level == level && chamber.has_basin)
            || self.passages.iter().any(|passage| passage.kind == PassageKind::Tunnel(level) && dips(passage))
    }

    /// The gaps at a place within the plan's area, from the bottom up.
    pub fn hollows(&self, x: i32, z: i32, land: Overburden) -> Vec<Hollow> {
        let sample = CaveSample::new(&self.system.grid, x, z, land);
        let mut hollows = Vec::new();
        hollows.extend(self.passages.iter().filter_map(|passage| passage.hollow(&sample)));
        hollows.extend(self.chambers.iter().filter_map(|chamber| chamber.hollow(&sample)));
        hollows.extend(self.geodes.iter().filter_map(|geode| geode.hollow(&sample)));
        for mut cavern in self.caverns.iter().filter_map(|cavern| self.system.caverns.hollow(cavern, &sample)) {
            // A tunnel that runs under a stalagmite takes all of it away, and leaves no part in the air.
            if let Some(tunnel) = hollows.iter().find(|tunnel| tunnel.level == cavern.level) {
                cavern.floor = cavern.floor.min(tunnel.floor);
                cavern.air = cavern.air.min(tunnel.air);
            }
            hollows.push(cavern);
        }
        hollow::merge(&mut hollows, &land);
        hollows
    }
}
