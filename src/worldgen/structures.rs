//! Where structures stand. The map is cut into plots of whole columns, and a plot's structures stay well inside the
//! plot.

use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::building::Building;
use super::cell_cache::CellCache;
use super::landscape::Landscape;
use super::rng::PositionalRng;
use super::site::Site;
use crate::content::{Content, Structure, StructurePlacement, Tree};
use crate::space::{BlockPos, ColumnPos, Face, Region};

/// How many positions are tried in a plot before the plot is left empty.
const TRIES: usize = 8;
/// The gap in blocks between a structure and its company, and between the members of the company.
const LANE: i32 = 3;
/// The directions from a structure to the members of its company, in order.
const AROUND: [(i32, i32); Structure::MAX_COMPANY] =
    [(0, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// The surface and the underground each have plots of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlotLayer {
    Surface,
    Underground,
}

impl PlotLayer {
    pub fn of(place: StructurePlacement) -> Self {
        if place == StructurePlacement::Underground { Self::Underground } else { Self::Surface }
    }

    /// The side of a plot, in blocks. A plot on the surface has room for the largest structure, its company and the
    /// trees that they push aside.
    pub fn side(self) -> i32 {
        match self {
            Self::Surface => 144,
            Self::Underground => 96,
        }
    }
}

pub struct StructurePlacer {
    content: &'static Content,
    /// The structures that the terrain has.
    pub all: Vec<&'static Structure>,
    rng: PositionalRng,
    /// By [`PlotLayer`].
    plots: [CellCache<Arc<[Building]>>; 2],
}

impl StructurePlacer {
    pub fn new(content: &'static Content, all: Vec<&'static Structure>, rng: PositionalRng) -> Self {
        Self { content, all, rng, plots: [CellCache::new(), CellCache::new()] }
    }

    /// All buildings in the same plots as `column`. Any other building is too far off to touch the column or a tree
    /// that reaches it.
    pub fn near(&self, land: &dyn Landscape, column: ColumnPos) -> Vec<Building> {
        let at = ivec2(column.origin().x, column.origin().z);
        [PlotLayer::Surface, PlotLayer::Underground].map(|layer| self.in_plot(land, at, layer)).concat()
    }

    /// The buildings of the plot that contains `at`. The main building is the last.
    pub fn in_plot(&self, land: &dyn Landscape, at: IVec2, layer: PlotLayer) -> Arc<[Building]> {
        let plot = at.div_euclid(IVec2::splat(layer.side()));
        self.plots[layer as usize].get(plot, || self.lay_out(land, plot * layer.side(), layer).into())
    }

    fn lay_out(&self, land: &dyn Landscape, corner: IVec2, layer: PlotLayer) -> Vec<Building> {
        let (side, underground) = (layer.side(), layer == PlotLayer::Underground);
        let margin = if underground { 0 } else { 2 * Tree::REACH + 2 };
        let is_inside = |building: &Building| {
            let Region { min, max } = building.bounds;
            (ivec2(min.x, min.z) - corner).min_element() >= margin
                && (ivec2(max.x, max.z) - corner).max_element() < side - margin
        };
        let mut rng = self.rng.with(underground.into()).at(corner.x, corner.y);
        for _ in 0..TRIES {
            let middle = side / 4..=side * 3 / 4;
            let site = land.site(corner.x + rng.within(&middle), corner.y + rng.within(&middle));
            let place = if underground {
                StructurePlacement::Underground
            } else if site.is_dry() {
                StructurePlacement::Ground
            } else {
                StructurePlacement::Seabed
            };
            let Some(structure) = self.choose(place, &site, &mut rng) else { continue };
            let facing = Face::COMPASS[rng.below(4)];
            let Some(first) = self.fit(land, structure, ivec2(site.x, site.z), facing).filter(is_inside) else {
                continue;
            };

            let company = || structure.company.iter().map(|&index| &self.content.structures()[index]);
            let widest = company().chain([structure]).map(|one| one.size.x.max(one.size.z)).max().unwrap_or(0);
            let others = company().zip(AROUND).filter_map(|(other, (x, z))| {
                let facing = if z == 0 { Face::along(0, x < 0) } else { Face::along(2, z < 0) };
                let stray = ivec2(z.abs(), x.abs() * (1 - z.abs())) * rng.within(&(-1..=1));
                self.fit(land, other, ivec2(site.x, site.z) + ivec2(x, z) * (widest + LANE) + stray, facing)
            });
            let mut all: Vec<_> = others.filter(is_inside).collect();
            if all.len() * 2 >= structure.company.len() {
                all.push(first);
                let is_in_the_way = |building: &Building| {
                    land.features().jigsaws.as_ref().is_some_and(|jigsaws| jigsaws.may_touch(land, building.bounds))
                };
                if !all.iter().any(is_in_the_way) {
                    return all;
                }
            }
        }
        Vec::new()
    }

    fn choose(&self, place: StructurePlacement, site: &Site, rng: &mut PositionalRng) -> Option<&'static Structure> {
        let suitable = self.all.iter().copied().filter(|structure| {
            structure.place == place && (structure.biomes.is_empty() || structure.biomes.contains(&site.biome.id))
        });
        rng.choose_weighted(suitable, |structure| structure.weight)
    }

    /// Places a structure with its middle at `middle`, if the land there suits it.
    fn fit(
        &self,
        land: &dyn Landscape,
        structure: &'static Structure,
        middle: IVec2,
        facing: Face,
    ) -> Option<Building> {
        let size = Building::footprint(structure, facing);
        let corner = middle - size / 2;
        let point = |part: IVec2| corner + (size - 1) * part / 2;
        let site = |part: IVec2| land.site(point(part).x, point(part).y);
        let floor = match structure.place {
            StructurePlacement::Underground => land.cave_floor(point(IVec2::ONE), structure)? - 1,
            _ => site(IVec2::ONE + ivec2(facing.normal().x, facing.normal().z)).height,
        };
        let sites: Vec<Site> = (0..9).map(|at| site(ivec2(at % 3, at / 3))).collect();
        let heights = || sites.iter().map(|site| site.height);
        let (lowest, highest) = (heights().min()?, heights().max()?);
        let is_firm = || {
            highest - lowest <= 2 + size.max_element() / 10
                && !land.is_near_high_water(middle, size.max_element() * 3 / 4 + 1)
                && !sites.iter().any(|site| land.is_undermined(site, 3))
        };
        let (bottom, top) = (floor - structure.floor, floor - structure.floor + structure.size.y - 1);
        let fits = match structure.place {
            StructurePlacement::Ground => {
                sites.iter().all(Site::is_dry) && highest <= floor + size.max_element() / 9 && is_firm()
            }
            StructurePlacement::Seabed => sites.iter().all(|site| site.height < site.water_level - 3) && is_firm(),
            StructurePlacement::Underground => top + 2 < lowest,
        };
        let min = BlockPos::new(corner.x, bottom, corner.y);
        let bounds = Region { min, max: BlockPos { y: top, ..min.offset(size.x - 1, 0, size.y - 1) } };
        let rng = self.rng.at(middle.x, middle.y);
        let is_within_heights = [bottom, top].iter().all(|y| land.feature_heights().contains(y));
        (fits && is_within_heights).then_some(Building { structure, bounds, facing, rng })
    }
}
