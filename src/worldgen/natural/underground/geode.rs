//! Geodes: hollow balls of amethyst, each broken open by the tunnel beside it.

use anyhow::Result;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

use super::cave_map::CaveMap;
use super::grid::CaveGrid;
use super::hollow::{CaveSample, HEADROOM, Hollow};
use super::passage::CavePassage;
use crate::content::{Content, State};
use crate::space::{BlockPos, Face, Region};
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;

/// The radius of the gap, and the outer radius of each layer around it.
const INNER_RADIUS: f64 = 4.7;
const LAYER_RADII: [f64; 3] = [6.0, 7.0, 8.0];
/// How far a geode's centre is from the wall of its tunnel.
const SETBACK: f64 = 2.6;
const BUDDING_CHANCE: f64 = 0.12;
/// The chance of a cluster on each bare face of amethyst.
const CLUSTER_CHANCE: f64 = 0.16;

pub struct Geode {
    center: DVec3,
    /// The y of the lowest air, which is one step under the tunnel's.
    floor: f64,
}

impl Geode {
    /// No geode reaches further than this from the line of its tunnel.
    pub const MAX_REACH: f64 = 16.0;
    /// Geodes are on the levels below this y.
    pub const MAX_Y: i32 = 30;

    pub fn beside(tunnel: &CavePassage, grid: &CaveGrid, mut rng: PositionalRng) -> Self {
        let middle = tunnel.waypoints.len() / 2;
        let [before, at, after] = [middle - 1, middle, middle + 1].map(|index| tunnel.waypoints[index]);
        let side = if rng.below(2) == 0 { 1.0 } else { -1.0 };
        let center = at.point + (after.point - before.point).normalize().perp() * side * (tunnel.radius + SETBACK);
        let floor = (at.floor + grid.swell(at.point)).floor() - 1.0;
        Self { center: dvec3(center.x, floor + 2.6, center.y), floor }
    }

    pub fn hollow(&self, sample: &CaveSample) -> Option<Hollow> {
        let half_squared = INNER_RADIUS * INNER_RADIUS - self.center.xz().distance_squared(sample.point);
        let half = half_squared.max(0.0).sqrt();
        let floor = (self.center.y - half + 1.0).clamp(self.floor, self.floor + 1.0);
        (half >= 1.0).then(|| Hollow::dry(floor, (self.center.y + half + 1.0).max(floor + f64::from(HEADROOM))))
    }

    /// Whether the geode's shell reaches the gap `hollow` at `point`.
    pub fn touches(&self, point: DVec2, hollow: &Hollow) -> bool {
        let radius = LAYER_RADII[2];
        self.center.xz().distance(point) <= radius && (f64::from(hollow.floor) - self.center.y).abs() <= radius
    }

    /// Which layer of the shell `pos` is in, from the inside. Whatever is within the first layer counts as part of it.
    fn layer(&self, pos: BlockPos) -> Option<usize> {
        let distance = pos.corner().distance(self.center);
        LAYER_RADII.iter().position(|&radius| distance < radius)
    }
}

/// The blocks that geodes are made of.
pub struct GeodeBlocks {
    layers: [&'static State; 3],
    budding: &'static State,
    cluster: &'static State,
    rng: PositionalRng,
}

impl GeodeBlocks {
    pub fn new(content: &Content, rng: PositionalRng) -> Result<Self> {
        let state = |name| content.parse_state(name);
        Ok(Self {
            layers: [state("amethyst_block")?, state("calcite")?, state("smooth_basalt")?],
            budding: state("budding_amethyst")?,
            cluster: state("amethyst_cluster")?,
            rng: rng.named("geodes"),
        })
    }

    /// Turns the rock around a geode's gap, which has been dug, into its shell, and grows clusters inside.
    pub fn draw(&self, proto: &mut ProtoColumn, map: &CaveMap, geode: &Geode) {
        let bounds = Region::around(BlockPos::containing(geode.center), LAYER_RADII[2] as i32 + 1);
        let Some(bounds) = bounds.intersection(Region::of_column(proto.pos)) else { return };
        for pos in bounds.blocks() {
            let Some(layer) = geode.layer(pos) else { continue };
            let mut rng = self.rng.at(pos.x, pos.z).with(pos.y as u64);
            if map.is_rock(pos) {
                let is_budding = layer == 0 && rng.fraction() < BUDDING_CHANCE;
                proto.set(pos, if is_budding { self.budding } else { self.layers[layer] });
                continue;
            }
            let is_amethyst = |pos| geode.layer(pos) == Some(0) && map.is_rock(pos);
            let mut faces = Face::ALL.into_iter().filter(|face| is_amethyst(pos.step(face.opposite())));
            if let Some(face) = faces.find(|_| rng.fraction() < CLUSTER_CHANCE)
                && proto.get(pos).is_some_and(State::is_air)
            {
                proto.set(pos, self.cluster.with_facing(face));
            }
        }
    }
}
