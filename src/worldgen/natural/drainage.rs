//! The network of rivers and lakes.
//!
//! Nodes lie on a jittered triangular lattice, and each drains to the neighbour with the steepest descent. So rivers
//! join but never cross, only run downhill, and end in the sea or in a lake.

use std::sync::Arc;

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::SEA_LEVEL;
use super::geography::{Country, Geography};
use super::reach::{MIN_FALL, Reach, ReachEnd};
use crate::worldgen::cell_cache::CellCache;
use crate::worldgen::noise_field::{lerp, smoothstep};
use crate::worldgen::rng::PositionalRng;

/// No reach shapes the land further than this from its bank.
pub const MAX_VALLEY: f64 = 140.0;

/// The distance between two nodes of a row, and between two rows, before jitter.
const SPACING: DVec2 = dvec2(250.0, 216.0);
/// The most that a node is moved along each axis.
const JITTER: f64 = 56.0;
const NEIGHBOURS: [IVec2; 6] = [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, -1)];
/// The side of the squares for which the nearby reaches are listed.
const TILE: f64 = 192.0;
/// The lattice cells this far around a tile's middle hold every node whose reach can touch the tile.
const SEARCH: i32 = 4;
/// Nodes further out to sea than this have no river.
const OFFSHORE: f64 = -0.3;

#[derive(Clone, Copy)]
struct DrainageNode {
    point: DVec2,
    country: Country,
}

pub struct Drainage {
    pub geography: Geography,
    rng: PositionalRng,
    nodes: CellCache<DrainageNode>,
    outlets: CellCache<Option<IVec2>>,
    reaches: CellCache<Option<Reach>>,
    tiles: CellCache<Arc<[Reach]>>,
}

impl Drainage {
    pub fn new(rng: PositionalRng) -> Self {
        Self {
            geography: Geography::new(rng),
            rng: rng.named("drainage"),
            nodes: CellCache::new(),
            outlets: CellCache::new(),
            reaches: CellCache::new(),
            tiles: CellCache::new(),
        }
    }

    /// Every reach whose bank is within [`MAX_VALLEY`] of `point`, and some others.
    pub fn reaches_near(&self, point: DVec2) -> Arc<[Reach]> {
        let tile = (point / TILE).floor().as_ivec2();
        self.tiles.get(tile, || {
            let middle = (tile.as_dvec2() + 0.5) * TILE;
            let row = (middle.y / SPACING.y).round();
            let nearest = dvec2((middle.x / SPACING.x - row / 2.0).round(), row).as_ivec2();
            let cells = (-SEARCH..=SEARCH).flat_map(|y| (-SEARCH..=SEARCH).map(move |x| nearest + ivec2(x, y)));
            let reaches = cells.filter_map(|cell| self.reaches.get(cell, || self.reach(cell)));
            reaches.filter(|reach| reach.comes_within(middle, MAX_VALLEY + TILE * 0.71)).collect()
        })
    }

    fn node(&self, cell: IVec2) -> DrainageNode {
        self.nodes.get(cell, || {
            let mut rng = self.rng.at(cell.x, cell.y);
            let jitter = dvec2(rng.signed(), rng.signed()) * JITTER;
            let point = dvec2(f64::from(cell.x) + f64::from(cell.y) / 2.0, cell.y.into()) * SPACING + jitter;
            DrainageNode { point, country: self.geography.country(point) }
        })
    }

    /// The neighbour that `cell` drains to, unless all are higher.
    fn outlet(&self, cell: IVec2) -> Option<IVec2> {
        self.outlets.get(cell, || {
            let from = self.node(cell);
            let descent = |step: IVec2| {
                let to = self.node(cell + step);
                (cell + step, (from.country.base - to.country.base) / from.point.distance(to.point))
            };
            let steepest = NEIGHBOURS.map(descent).into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
            steepest.filter(|&(_, descent)| descent > 0.0).map(|(outlet, _)| outlet)
        })
    }

    /// The neighbours that drain to `cell`.
    fn inlets(&self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        NEIGHBOURS.into_iter().map(move |step| cell + step).filter(move |&other| self.outlet(other) == Some(cell))
    }

    /// The river that leaves `cell`. If the cell has no outlet, the reach is only a lake.
    fn reach(&self, cell: IVec2) -> Option<Reach> {
        let country = self.node(cell).country;
        let mut rng = self.rng.named("reach").at(cell.x, cell.y);
        // Mountains have more streams than lowland, and on the coast nearly every valley of theirs is a fjord.
        let chance = lerp(0.3, lerp(1.3, 0.75, smoothstep(0.3, 0.7, country.inland)), country.massif);
        let is_dry = self.inlets(cell).next().is_none() && rng.fraction() > chance;
        if is_dry || country.inland < OFFSHORE {
            return None;
        }
        let (head, lake) = self.end(cell);
        let (mouth, lake_below) = self.end(self.outlet(cell).unwrap_or(cell));
        Some(Reach::new(head, mouth, lake, lake_below, rng))
    }

    /// The river at a node, and the radius of the lake there, which may be 0.
    fn end(&self, cell: IVec2) -> (ReachEnd, f64) {
        let DrainageNode { point, country } = self.node(cell);
        let mut rng = self.rng.named("lake").at(cell.x, cell.y);
        let inlets = self.inlets(cell).count();
        let has_outlet = self.outlet(cell).is_some();
        // A stream in the mountains starts in a hanging valley.
        let hanging = if inlets == 0 && has_outlet { country.massif * lerp(8.0, 36.0, rng.fraction()) } else { 0.0 };
        let above_sea = country.base + hanging * smoothstep(0.25, 0.5, country.inland) - f64::from(SEA_LEVEL) - 2.0;
        let level = SEA_LEVEL + (above_sea as i32).max(0) / MIN_FALL * MIN_FALL;
        let estuary = if level == SEA_LEVEL { 2.0 + smoothstep(0.15, 0.7, country.massif) * 17.0 } else { 0.0 };
        let lake = match (has_outlet, inlets) {
            (false, _) => lerp(34.0, 52.0, rng.fraction()),
            (true, 0) => lerp(7.0, 22.0, rng.fraction()),
            _ if rng.fraction() < 0.25 => lerp(20.0, 44.0, rng.fraction()),
            _ => 0.0,
        };
        (ReachEnd { point, level, half_width: 2.2 + inlets.min(3) as f64 * 1.1 + estuary }, lake)
    }
}
