//! Classic terrain, which generator 1 makes. It is 64 blocks high, and no block of it may ever change.

mod caves;
mod land;
mod strata;

use std::ops::RangeInclusive;

use anyhow::Result;
use glam::{DVec3, IVec2};

use self::caves::{Caves, LAVA_LEVEL};
pub use self::land::SEA_LEVEL;
use self::land::{LandShape, LandStack, height_mask};
use self::strata::Strata;
use super::biome_table::BiomeTable;
use super::features::Features;
use super::landscape::Landscape;
use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use super::site::{Site, SlopedSite};
use super::site_cache::{SiteCache, sloped_sites, stacks};
use super::spawn::{self, CaveCheck, SpawnRules};
use super::vegetation::Habitat;
use crate::content::{Content, StateId, Structure};
use crate::space::{BlockPos, CHUNK_HEIGHT, ColumnPos, Face, Heights, Look};
use crate::world::{Column, HeightMask};

const SPAWN_RULES: SpawnRules = SpawnRules {
    stride: 26,
    batch_size: 40,
    ranges: [4.0, 8.0, 13.0, 20.0, 28.0, 38.0, 49.0, 61.0, 74.0, 88.0],
    hill: 7.0,
    max_heights: 14.0,
    dry_penalty: 0.0,
    plain_penalty: 0.0,
    max_skyline: f64::INFINITY,
    max_pitch: -4.0,
    cave_check: CaveCheck::Everywhere,
};

pub struct ClassicGenerator {
    content: &'static Content,
    land: LandShape,
    caves: Caves,
    strata: Strata,
    features: Features,
}

/// One stack before anything is built or grows.
struct ClassicStack {
    land: LandStack,
    /// The blocks that are water, or have water above or beside them.
    wet: HeightMask,
    /// The caves, none of which is wet.
    hollow: HeightMask,
}

impl ClassicGenerator {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let rng = PositionalRng::new(seed);
        Ok(Self {
            content,
            land: LandShape::new(content, rng),
            caves: Caves::new(rng),
            strata: Strata::new(content, rng)?,
            features: Features::classic(content, rng),
        })
    }

    fn stack(&self, x: i32, z: i32, land: impl Fn(i32, i32) -> LandStack) -> ClassicStack {
        let here = land(x, z);
        let beside = Face::COMPASS.map(|face| land(x + face.normal().x, z + face.normal().z).water());
        let wet = beside.into_iter().fold(here.water() | here.water() >> 1, |wet, water| wet | water);
        ClassicStack { land: here, wet, hollow: self.caves.hollow(&here) & !wet }
    }
}

impl ClassicStack {
    fn habitat(&self, proto: &ProtoColumn) -> Habitat {
        let blocks = proto.blocks.stack(BlockPos::new(self.land.x, 0, self.land.z).local().stack()).iter().rev();
        let filled: HeightMask = blocks.fold(0, |filled, &id| filled << 1 | HeightMask::from(id != StateId::AIR));
        let highest_floor = (self.hollow & !filled & filled << 1).checked_ilog2();
        Habitat {
            is_shore: self.land.height == SEA_LEVEL && self.wet >> SEA_LEVEL != 0,
            cave_floor: highest_floor.filter(|floor| filled >> floor != 0).map(|floor| floor as i32),
        }
    }
}

impl Landscape for ClassicGenerator {
    fn column(&self, pos: ColumnPos) -> Column {
        let cache = SiteCache::new(pos, 1, |x, z| self.land.stack(x, z));
        let site = |x, z| cache.get(x, z).site();
        let sites = sloped_sites(pos, site);
        let stacks: Vec<_> = stacks(pos).map(|(x, z)| self.stack(x, z, |x, z| cache.get(x, z))).collect();
        let mut proto = ProtoColumn::new(self.content, pos, Heights::FROM_ZERO, CHUNK_HEIGHT - 1);
        for (index, (sloped, stack)) in sites.iter().zip(&stacks).enumerate() {
            proto.blocks.biomes.ids[index] = sloped.site.biome.id;
            self.strata.fill(proto.blocks.stack_mut(index), &stack.land, sloped.soil_depth(), stack.hollow);
        }
        self.strata.add_veins(&mut proto, &sites[0].site.biome.ground.veins.classic);
        let features = self.features.of_column(self, pos, None, &site);
        features.draw(&mut proto, &sites, Some(self.strata.water), &|proto, index| stacks[index].habitat(proto));
        proto.build()
    }

    fn site(&self, x: i32, z: i32) -> Site {
        self.land.stack(x, z).site()
    }

    fn fill_stack(&self, stack: &mut [StateId], sloped: &SlopedSite) {
        self.strata.fill(stack, &self.land.stack(sloped.site.x, sloped.site.z), sloped.soil_depth(), 0);
    }

    fn is_undermined(&self, site: &Site, depth: i32) -> bool {
        self.caves.hollow(&self.land.stack(site.x, site.z)) >> (site.height + 1 - depth) != 0
    }

    fn cave_floor(&self, middle: IVec2, structure: &Structure) -> Option<i32> {
        let hollow = self.caves.hollow(&self.land.stack(middle.x, middle.y));
        let floors = hollow & !(hollow << 1) & height_mask(LAVA_LEVEL + 2 + structure.floor, CHUNK_HEIGHT);
        (floors != 0).then_some(floors.trailing_zeros() as i32)
    }

    fn feature_heights(&self) -> RangeInclusive<i32> {
        LAVA_LEVEL + 1..=CHUNK_HEIGHT - 1
    }

    fn features(&self) -> &Features {
        &self.features
    }

    fn biomes(&self) -> &BiomeTable {
        &self.land.biomes
    }

    fn start(&self) -> (DVec3, Look) {
        spawn::find(self, &SPAWN_RULES)
    }
}
