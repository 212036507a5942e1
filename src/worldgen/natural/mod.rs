//! Natural terrain, which generator 2 makes: the stages that make a column, in order.

mod climate;
mod drainage;
mod geography;
mod land;
mod reach;
mod relief;
mod shore;
mod strata;
mod underground;
mod valley;

use std::ops::RangeInclusive;

use anyhow::Result;
use glam::{DVec3, IVec2};

use self::land::NaturalLand;
use self::shore::Shore;
use self::strata::NaturalStrata;
use self::underground::{LandSamplers, Underground};
use super::biome_table::BiomeTable;
use super::features::Features;
use super::landscape::Landscape;
use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use super::site::{Site, SlopedSite};
use super::site_cache::{SiteCache, stacks};
use super::spawn::{self, CaveCheck, SpawnRules};
use super::vegetation::Habitat;
use crate::content::{Content, StateId, Structure};
use crate::space::{BlockPos, CHUNK_HEIGHT, ColumnPos, DimensionId, Heights, Look, Region};
use crate::world::Column;

/// The height of the sea's top block.
pub const SEA_LEVEL: i32 = 62;
const HEIGHTS: Heights = Heights::ALL;
/// How many blocks at the bottom of the world no structure reaches into.
const BEDROCK_DEPTH: i32 = 5;

const SPAWN_RULES: SpawnRules = SpawnRules {
    stride: 60,
    batch_size: 56,
    ranges: [4.0, 8.0, 13.0, 20.0, 30.0, 43.0, 58.0, 74.0, 90.0, 106.0],
    hill: 10.0,
    max_heights: 22.0,
    dry_penalty: 9.0,
    plain_penalty: 12.0,
    max_skyline: 0.6,
    max_pitch: 8.0,
    cave_check: CaveCheck::Finalists,
};

pub struct NaturalGenerator {
    content: &'static Content,
    land: NaturalLand,
    strata: NaturalStrata,
    underground: Underground,
    features: Features,
    cave_choice: PositionalRng,
}

impl NaturalGenerator {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let rng = PositionalRng::new(seed).named("natural");
        Ok(Self {
            content,
            land: NaturalLand::new(content, rng),
            strata: NaturalStrata::new(content, rng)?,
            underground: Underground::new(content, rng.named("underground"))?,
            features: Features::with_jigsaws(content, DimensionId::Overworld, rng),
            cave_choice: rng.named("cave choice"),
        })
    }

    /// Calls `ask` with the land over the caves, for a question about a few places.
    fn with_land_samplers<T>(&self, ask: impl FnOnce(LandSamplers) -> T) -> T {
        let exact = |x, z| Shore::new(x, z, |x, z| self.land.site(x, z)).overburden();
        ask(LandSamplers { exact: &exact, survey: &|x, z| Shore::alone(self.land.site(x, z)).overburden() })
    }
}

impl Landscape for NaturalGenerator {
    fn column(&self, pos: ColumnPos) -> Column {
        let layout = self.features.layout_near(self, Region::of_column(pos));
        let layout = layout.as_deref();
        let cache = SiteCache::new(pos, 2, |x, z| self.land.site(x, z).graded(layout));
        let site = |x, z| cache.get(x, z);
        let shores = SiteCache::new(pos, 1, |x, z| Shore::new(x, z, site));
        let own: Vec<_> = stacks(pos).map(|(x, z)| shores.get(x, z)).collect();
        let sites: Vec<_> = own.iter().map(|shore| SlopedSite::new(shore.site, site)).collect();
        let features = self.features.of_column(self, pos, layout, &site);
        let top = features.top(own.iter().map(Shore::top).fold(SEA_LEVEL, i32::max));
        let mut proto = ProtoColumn::new(self.content, pos, HEIGHTS, (top | (CHUNK_HEIGHT - 1)).min(HEIGHTS.top()));
        for (index, (sloped, shore)) in sites.iter().zip(&own).enumerate() {
            proto.blocks.biomes.ids[index] = sloped.site.biome.id;
            self.strata.fill(proto.blocks.stack_mut(index), sloped, shore);
        }
        let exact = |x, z| {
            let overburden = shores.get(x, z).overburden();
            if layout.is_some_and(|layout| layout.is_graded(IVec2::new(x, z))) {
                overburden.sealed()
            } else {
                overburden
            }
        };
        self.with_land_samplers(|land| self.underground.carve(&mut proto, LandSamplers { exact: &exact, ..land }));
        let habitat = |_: &ProtoColumn, index: usize| Habitat { is_shore: own[index].is_waterside, cave_floor: None };
        features.draw(&mut proto, &sites, Some(self.strata.water), &habitat);
        proto.build()
    }

    fn site(&self, x: i32, z: i32) -> Site {
        self.land.site(x, z)
    }

    fn fill_stack(&self, stack: &mut [StateId], sloped: &SlopedSite) {
        self.strata.fill(stack, sloped, &Shore::alone(sloped.site));
    }

    fn is_undermined(&self, site: &Site, _depth: i32) -> bool {
        self.with_land_samplers(|land| self.underground.is_undermined(site.x, site.z, land))
    }

    fn is_near_high_water(&self, middle: IVec2, radius: i32) -> bool {
        self.land.is_near_high_water(middle.as_dvec2(), radius.into())
    }

    fn cave_floor(&self, middle: IVec2, structure: &Structure) -> Option<i32> {
        let radius = structure.size.x.max(structure.size.z) / 2 + 1;
        let choice = self.cave_choice.at(middle.x, middle.y).peek();
        self.with_land_samplers(|land| self.underground.cave_floor(middle.x, middle.y, radius, choice, land))
    }

    fn feature_heights(&self) -> RangeInclusive<i32> {
        HEIGHTS.bottom() + BEDROCK_DEPTH..=HEIGHTS.top()
    }

    fn features(&self) -> &Features {
        &self.features
    }

    fn biomes(&self) -> &BiomeTable {
        &self.land.biomes
    }

    fn cave_biomes(&self) -> Vec<&'static str> {
        self.underground.biome_names()
    }

    fn place_in_cave_biome(&self, name: &str, x: i32, z: i32) -> Option<BlockPos> {
        self.with_land_samplers(|land| self.underground.place_in_biome(name, x, z, land))
    }

    fn start(&self) -> (DVec3, Look) {
        spawn::find(self, &SPAWN_RULES)
    }
}
