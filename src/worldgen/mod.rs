//! Seed and column position to column, as a pure function.
//!
//! `docs/world.md` describes what it makes.

mod biome_table;
mod building;
mod cell_cache;
mod classic;
mod features;
mod ground_cover;
mod landmark;
mod landscape;
mod locate;
mod natural;
mod noise_field;
mod outline;
mod proto_column;
mod rings;
mod rng;
mod site;
mod site_cache;
mod spawn;
mod spawn_view;
mod springs;
mod structures;
mod trees;
mod vegetation;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use strum::{Display, EnumString};

pub use self::building::Building;
use self::classic::ClassicGenerator;
pub use self::landmark::Landmark;
use self::landscape::Landscape;
use self::natural::NaturalGenerator;
pub use self::rng::PositionalRng;
pub use self::site::Site;
use crate::content::{BiomeId, Block, Content, State, Structure, StructurePlacement};
use crate::space::{BlockPos, CHUNK_AREA, CHUNK_HEIGHT, ColumnPos, Heights, Look, Region};
use crate::world::{Column, ColumnBuilder, GroundOutline, OutlineArea, StackOutline};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Terrain {
    #[default]
    Natural,
    Classic,
    Flat,
    Void,
}

impl Terrain {
    pub fn heights(self) -> Heights {
        match self {
            Self::Natural | Self::Void => Heights::ALL,
            Self::Classic | Self::Flat => Heights::FROM_ZERO,
        }
    }

    /// Whether the land is made of biomes, so that packs shape it and mobs belong in it.
    pub fn has_landscape(self) -> bool {
        matches!(self, Self::Natural | Self::Classic)
    }

    /// The version of the generator that makes this terrain in a new world. A world records the version that it was
    /// made with, and keeps that version for ever.
    pub fn generator_version(self) -> u32 {
        match self {
            Self::Classic | Self::Flat => 1,
            Self::Natural | Self::Void => 2,
        }
    }
}

pub struct Generator {
    content: &'static Content,
    terrain: Terrain,
    kind: GeneratorKind,
}

enum GeneratorKind {
    Landscape(Box<dyn Landscape>),
    /// The layers from the bottom up.
    Flat([&'static State; 4]),
    /// The one block, which is at [`VOID_FOOTHOLD`], if there is any.
    Void(Option<&'static State>),
}

const VOID_FOOTHOLD: BlockPos = BlockPos::new(0, Heights::ALL.bottom(), 0);

impl Generator {
    /// The generator for a world that records `version`. Every version that was ever released is accepted here.
    pub fn of_version(version: u32, content: &'static Content, seed: i64, terrain: Terrain) -> Result<Self> {
        let known = terrain.generator_version();
        ensure!(version >= known, "its file is damaged: generator {version} makes no {terrain} terrain");
        ensure!(version == known, "its land is made by generator {version}, which needs a newer tuxel");
        Self::new(content, seed, terrain)
    }

    pub fn new(content: &'static Content, seed: i64, terrain: Terrain) -> Result<Self> {
        let bedrock = content.parse_state("bedrock")?;
        let kind = match terrain {
            Terrain::Natural => GeneratorKind::Landscape(Box::new(NaturalGenerator::new(content, seed)?)),
            Terrain::Classic => GeneratorKind::Landscape(Box::new(ClassicGenerator::new(content, seed)?)),
            Terrain::Flat => {
                let dirt = content.parse_state("dirt")?;
                GeneratorKind::Flat([bedrock, dirt, dirt, content.parse_state("grass_block")?])
            }
            Terrain::Void => GeneratorKind::Void(Some(bedrock)),
        };
        Ok(Self { content, terrain, kind })
    }

    /// A generator of nothing but air.
    pub fn empty(content: &'static Content) -> Self {
        Self { content, terrain: Terrain::Void, kind: GeneratorKind::Void(None) }
    }

    pub fn terrain(&self) -> Terrain {
        self.terrain
    }

    pub fn heights(&self) -> Heights {
        self.terrain.heights()
    }

    /// Generates a column. Its light is not yet worked out: see [`Column::illuminate`].
    pub fn column(&self, pos: ColumnPos) -> Column {
        match &self.kind {
            GeneratorKind::Landscape(land) => land.column(pos),
            GeneratorKind::Flat(layers) => {
                let mut blocks = ColumnBuilder::new(pos, self.heights(), CHUNK_HEIGHT - 1);
                for stack in 0..CHUNK_AREA {
                    blocks.stack_mut(stack)[..layers.len()].copy_from_slice(&layers.map(|state| state.id));
                }
                blocks.build(self.content)
            }
            GeneratorKind::Void(foothold) => {
                let mut column = Column::new(self.heights(), Box::default());
                if let Some(foothold) = foothold.filter(|_| pos == VOID_FOOTHOLD.column()) {
                    column.chunk_mut(VOID_FOOTHOLD.chunk().y).set(VOID_FOOTHOLD.local(), foothold);
                }
                column
            }
        }
    }

    /// The outline of each cell of an area, row by row, for a few microseconds of work each.
    pub fn outline(&self, area: OutlineArea) -> Vec<StackOutline> {
        let empty = StackOutline::empty(self.content.biome(BiomeId::default()));
        match &self.kind {
            GeneratorKind::Landscape(land) => outline::survey(land.as_ref(), self.content, self.heights(), area),
            &GeneratorKind::Flat(layers @ [.., top]) => {
                let ground = GroundOutline { height: layers.len() as i32, top, side: top };
                vec![StackOutline { ground: Some(ground), ..empty }; OutlineArea::CELLS]
            }
            GeneratorKind::Void(_) => vec![empty; OutlineArea::CELLS],
        }
    }

    /// The spawn point: where a new player's feet are, and which way the player looks. Each call searches for some
    /// milliseconds.
    pub fn start(&self) -> (DVec3, Look) {
        match &self.kind {
            GeneratorKind::Landscape(land) => spawn::find(land.as_ref()),
            GeneratorKind::Flat(layers) => (DVec3::new(0.5, layers.len() as f64, 0.5), Look::default()),
            GeneratorKind::Void(_) => (VOID_FOOTHOLD.above().floor_center(), Look::default()),
        }
    }

    /// The height, water level and biome at `x`, `z`, for about a microsecond's work. `None` on flat and void terrain.
    pub fn site(&self, x: i32, z: i32) -> Option<Site> {
        Some(self.landscape()?.site(x, z))
    }

    /// A place to stand in the biome `name`, not far from `near`.
    pub fn locate_biome(&self, name: &str, near: BlockPos) -> Result<BlockPos> {
        locate::biome(self.landscape().context("this terrain has no biomes to find")?, self.content, name, near)
    }

    /// A place to stand in the structure `name` that is nearest to `near`.
    pub fn locate_structure(&self, name: &str, near: BlockPos) -> Result<BlockPos> {
        locate::structure(self.landscape().context("this terrain has no structures")?, self.content, name, near)
    }

    fn landscape(&self) -> Option<&dyn Landscape> {
        match &self.kind {
            GeneratorKind::Landscape(land) => Some(land.as_ref()),
            GeneratorKind::Flat(_) | GeneratorKind::Void(_) => None,
        }
    }

    /// The structures of the plots that this column is in.
    fn buildings_near(&self, pos: ColumnPos) -> Vec<Building> {
        self.landscape().map_or_else(Vec::new, |land| land.features().structures.near(land, pos))
    }

    /// The structures that have a part in this column.
    pub fn buildings(&self, pos: ColumnPos) -> Vec<Building> {
        let mut buildings = self.buildings_near(pos);
        buildings.retain(|building| building.bounds.intersection(Region::of_column(pos)).is_some());
        buildings
    }

    /// The structures of the plots that this column is in: at most one in the open and one underground.
    pub fn landmarks(&self, pos: ColumnPos) -> Vec<Landmark> {
        let is_underground = |building: &Building| building.structure.place == StructurePlacement::Underground;
        self.buildings_near(pos)
            .chunk_by(|a, b| is_underground(a) == is_underground(b))
            .filter_map(Landmark::of_plot)
            .collect()
    }

    /// Every block that the generator can place, each once, sorted by name.
    pub fn blocks(&self) -> Vec<&'static Block> {
        let mut blocks: Vec<_> = match &self.kind {
            GeneratorKind::Landscape(land) => {
                let grown = land.biomes().all.iter().flat_map(|biome| biome.blocks());
                let built = self.content.structures.iter().flat_map(Structure::blocks);
                grown.chain(built).chain(land.ground_blocks()).collect()
            }
            GeneratorKind::Flat(layers) => layers.iter().map(|state| state.block).collect(),
            GeneratorKind::Void(foothold) => foothold.iter().map(|state| state.block).collect(),
        };
        blocks.sort_by_key(|block| &block.name);
        blocks.dedup();
        blocks
    }
}
