//! What lies under natural terrain: caves, deepslate, ores, geodes and bedrock.
//!
//! `docs/development.md` describes it.

mod cave_map;
mod cave_plants;
mod cavern;
mod chamber;
mod decoration;
mod geode;
mod grid;
mod hollow;
mod network;
mod passage;
mod patterns;
mod plan;
mod ramps;
mod rock;

use anyhow::Result;
use glam::{DVec2, dvec2};

use self::cave_map::CaveMap;
use self::decoration::CaveDecorator;
use self::geode::GeodeBlocks;
use self::grid::MapArea;
use self::hollow::Hollow;
use self::plan::CaveSystem;
use self::rock::DeepRock;
use crate::content::{Biome, CaveBiome, Content};
use crate::space::{BlockPos, CHUNK_AREA, CHUNK_WIDTH, LocalPos};
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;

/// A structure is not put in a gap that is higher than this, nor under less rock than this.
const MAX_STRUCTURE_GAP: i32 = 9;
/// A gap that is lower than this shows too little of its biome to be worth finding.
const MIN_SIGHT_GAP: i32 = 9;
/// The thickness of the ground that caves leave under a village or the like.
const SEALED_DEPTH: i32 = 4;

/// What the underground needs to know of the land at one x and z.
#[derive(Clone, Copy)]
pub struct Overburden {
    /// The y of the top block of the ground.
    pub height: i32,
    /// Caves stay below this y, so that the water of a sea, lake, river or fall here, or next to here, stays where it
    /// is. `i32::MAX` where caves may open to the sky.
    pub cave_limit: i32,
    pub biome: &'static Biome,
}

impl Overburden {
    /// The same land, with no cave near its surface.
    pub fn sealed(self) -> Self {
        Self { cave_limit: self.cave_limit.min(self.height - SEALED_DEPTH), ..self }
    }

    /// The y that a cave must stay under in order to have a roof and keep clear of water.
    fn cover(self) -> i32 {
        self.height.min(self.cave_limit)
    }

    /// Whether a cave may open to the sky.
    fn may_open(self) -> bool {
        self.cave_limit > self.height
    }
}

/// Gives the land at an x and z.
type LandSampler<'a> = &'a dyn Fn(i32, i32) -> Overburden;

/// The land over the caves.
#[derive(Clone, Copy)]
pub struct LandSamplers<'a> {
    /// Gives the land as it is. It is asked only about the places that are dug and those next to them.
    pub exact: LandSampler<'a>,
    /// Gives the land quickly, and may overlook banks and the water next to a place. It decides where caves are, so it
    /// must always give the same for one place.
    pub survey: LandSampler<'a>,
}

fn overburden_at(land: LandSampler, point: DVec2) -> Overburden {
    land(point.x.round() as i32, point.y.round() as i32)
}

/// Whether a structure can be dug into `biome` without draining a pool or cutting through a stalagmite.
fn suits_structures(biome: &CaveBiome) -> bool {
    biome.pools.is_empty() && biome.plants.iter().all(|plant| *plant.height.end() == 1)
}

pub struct Underground {
    content: &'static Content,
    caves: CaveSystem,
    rock: DeepRock,
    decorator: CaveDecorator,
    geode_blocks: GeodeBlocks,
}

impl Underground {
    pub fn new(content: &'static Content, rng: PositionalRng) -> Result<Self> {
        let rng = rng.named("underground");
        Ok(Self {
            content,
            caves: CaveSystem::new(rng),
            rock: DeepRock::new(content, rng)?,
            decorator: CaveDecorator::new(content, rng),
            geode_blocks: GeodeBlocks::new(content, rng)?,
        })
    }

    /// Adds the whole underground to a column that is filled from the bottom with stone, hill rock, soil and water, and
    /// has no structures, trees or plants yet.
    pub fn carve(&self, proto: &mut ProtoColumn, land: LandSamplers) {
        let map = CaveMap::new(&self.caves, proto.pos, land);
        let chunk = proto.pos.chunk(0);
        let stacks = (0..CHUNK_AREA).map(|stack| chunk.block(LocalPos::in_stack(stack, 0)));
        for pos in stacks.clone() {
            self.rock.dig(proto, &map, pos);
        }
        let middle = chunk.origin().offset(CHUNK_WIDTH / 2, 0, CHUNK_WIDTH / 2);
        self.rock.add_veins(proto, &map.stack(middle).land.biome.ground.veins.natural, map.top);
        for pos in stacks {
            self.decorator.decorate(proto, &map, &self.rock, pos);
        }
        for geode in &map.plan.geodes {
            self.geode_blocks.draw(proto, &map, geode);
        }
    }

    /// Whether a cave may remove any of the top three blocks of the ground at `x`, `z`, so that no tree, structure or
    /// player should stand there.
    pub fn is_undermined(&self, x: i32, z: i32, land: LandSamplers) -> bool {
        let plan = self.caves.plan_surface(dvec2(x.into(), z.into()), (land.survey)(x, z).height, land.survey);
        if plan.is_empty() {
            return false;
        }
        let here = (land.exact)(x, z);
        plan.hollows(x, z, here).last().is_some_and(|hollow| hollow.roof > here.height - 2)
    }

    /// The y of the air just above the floor of a dry cave at `x`, `z`, if there is one with no water or lava within
    /// `radius` blocks: where an underground structure can be dug in. `choice` picks among several.
    pub fn cave_floor(&self, x: i32, z: i32, radius: i32, choice: u32, land: LandSamplers) -> Option<i32> {
        let (here, point) = ((land.exact)(x, z), dvec2(x.into(), z.into()));
        let mut hollows = self.caves.plan_stack(point, here.height, land.survey).hollows(x, z, here);
        hollows.retain(|hollow| hollow.height() <= MAX_STRUCTURE_GAP && hollow.roof + MAX_STRUCTURE_GAP < here.cover());
        let first = (choice as usize).checked_rem(hollows.len())?;
        hollows.rotate_left(first);
        let area = MapArea::around(point, radius.into());
        let corners = [area.min, area.max, area.min.with_x(area.max.x), area.max.with_x(area.min.x)];
        let suits = |hollow: &Hollow| {
            let plan = self.caves.plan(area, hollow.floor..=hollow.floor, land.survey);
            let mut biomes = corners.into_iter().filter_map(|at| self.decorator.biome(&plan.caverns, at, hollow.level));
            !plan.may_have_lake(area, hollow.level) && biomes.all(suits_structures)
        };
        hollows.into_iter().find(suits).map(|hollow| hollow.floor)
    }

    /// The names of the cave biomes.
    pub fn biome_names(&self) -> Vec<&'static str> {
        self.content.cave_biomes().iter().map(|biome| biome.name.as_str()).collect()
    }

    /// A place to stand in a roomy part of the cave biome `name` at `x`, `z`, if there is one.
    pub fn place_in_biome(&self, name: &str, x: i32, z: i32, land: LandSamplers) -> Option<BlockPos> {
        let (here, point) = ((land.exact)(x, z), dvec2(x.into(), z.into()));
        let plan = self.caves.plan_stack(point, here.height, land.survey);
        let suits = |hollow: &Hollow| {
            let biome = self.decorator.biome(&plan.caverns, point, hollow.level);
            let is_roomy = hollow.height() >= MIN_SIGHT_GAP && hollow.roof <= here.height;
            is_roomy && !hollow.is_flooded() && biome.is_some_and(|biome| biome.name == name)
        };
        plan.hollows(x, z, here).into_iter().find(suits).map(|hollow| BlockPos::new(x, hollow.floor, z))
    }
}
