//! Seed and column position to column, as a pure function.
//!
//! `docs/world.md` describes what it makes.

mod biome_table;
mod building;
mod cell_cache;
mod classic;
mod end;
mod features;
mod ground_cover;
mod jigsaw;
mod landmark;
mod landscape;
mod locate;
mod natural;
mod nether;
mod noise_field;
mod outline;
mod plan_frame;
mod proto_column;
mod rings;
mod rng;
mod site;
mod site_cache;
mod spawn;
mod spawn_view;
mod springs;
mod structures;
mod terrain;
mod trees;
mod vegetation;
mod veins;

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use glam::DVec3;

pub use self::building::Building;
use self::classic::ClassicGenerator;
use self::end::EndGenerator;
pub use self::jigsaw::{JigsawLayout, PlacedPiece};
pub use self::landmark::Landmark;
use self::landscape::Landscape;
use self::natural::NaturalGenerator;
use self::nether::NetherGenerator;
pub use self::rng::PositionalRng;
pub use self::site::Site;
pub use self::terrain::Terrain;
use crate::content::{BiomeId, Content, State, StructurePlacement};
use crate::space::{BlockPos, CHUNK_AREA, CHUNK_HEIGHT, ColumnPos, DimensionId, Heights, Look, Region};
use crate::world::{Column, ColumnBuilder, GroundOutline, OutlineArea, StackOutline};

pub struct Generator {
    content: &'static Content,
    terrain: Terrain,
    dimension: DimensionId,
    kind: GeneratorKind,
}

enum GeneratorKind {
    Landscape(LazyLandscape),
    /// The layers from the bottom up.
    Flat([&'static State; 4]),
    /// The one block, which is at [`VOID_FOOTHOLD`], if there is any.
    Void(Option<&'static State>),
}

/// A landscape that is made when it is first asked for, so that a dimension costs nothing until then.
struct LazyLandscape {
    content: &'static Content,
    seed: i64,
    make: fn(&'static Content, i64) -> Result<Box<dyn Landscape>>,
    made: OnceLock<Box<dyn Landscape>>,
}

impl LazyLandscape {
    fn get(&self) -> &dyn Landscape {
        self.made.get_or_init(|| (self.make)(self.content, self.seed).expect("packs cannot remove blocks")).as_ref()
    }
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

    /// The generator of the overworld.
    pub fn new(content: &'static Content, seed: i64, terrain: Terrain) -> Result<Self> {
        Self::of_dimension(DimensionId::Overworld, content, seed, terrain)
    }

    /// The Nether and the End are the same in every terrain but void, where they are empty.
    pub fn of_dimension(
        dimension: DimensionId,
        content: &'static Content,
        seed: i64,
        terrain: Terrain,
    ) -> Result<Self> {
        let landscape = |make| GeneratorKind::Landscape(LazyLandscape { content, seed, make, made: OnceLock::new() });
        let kind = match (dimension, terrain) {
            (DimensionId::Overworld, Terrain::Natural) => {
                landscape(|content, seed| Ok(Box::new(NaturalGenerator::new(content, seed)?)))
            }
            (DimensionId::Overworld, Terrain::Classic) => {
                landscape(|content, seed| Ok(Box::new(ClassicGenerator::new(content, seed)?)))
            }
            (DimensionId::Overworld, Terrain::Flat) => {
                let dirt = content.parse_state("dirt")?;
                GeneratorKind::Flat([content.parse_state("bedrock")?, dirt, dirt, content.parse_state("grass_block")?])
            }
            (DimensionId::Overworld, Terrain::Void) => GeneratorKind::Void(Some(content.parse_state("bedrock")?)),
            (_, Terrain::Void) => GeneratorKind::Void(None),
            (DimensionId::Nether, _) => landscape(|content, seed| Ok(Box::new(NetherGenerator::new(content, seed)?))),
            (DimensionId::End, _) => landscape(|content, seed| Ok(Box::new(EndGenerator::new(content, seed)?))),
        };
        Ok(Self { content, terrain, dimension, kind })
    }

    pub fn terrain(&self) -> Terrain {
        self.terrain
    }

    pub fn heights(&self) -> Heights {
        if self.dimension == DimensionId::Overworld { self.terrain.heights() } else { Heights::ALL }
    }

    /// Generates a column. Its light is not yet worked out: see [`Column::illuminate`].
    pub fn column(&self, pos: ColumnPos) -> Column {
        match &self.kind {
            GeneratorKind::Landscape(land) => land.get().column(pos),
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
            GeneratorKind::Landscape(land) => outline::survey(land.get(), self.content, self.heights(), area),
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
            GeneratorKind::Landscape(land) => land.get().start(),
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
            GeneratorKind::Landscape(land) => Some(land.get()),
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

    /// The structure that is put together from pieces near this column, if there is one.
    pub fn jigsaw_layout(&self, pos: ColumnPos) -> Option<Arc<JigsawLayout>> {
        let land = self.landscape()?;
        land.features().layout_near(land, Region::of_column(pos))
    }

    /// The entrance of each stronghold. Only natural terrain has any.
    pub fn strongholds(&self) -> Vec<BlockPos> {
        let Some(land) = self.landscape() else { return Vec::new() };
        let starts = land.features().jigsaws.iter().flat_map(|jigsaws| jigsaws.on_rings(land));
        starts.filter(|start| start.structure.is_stronghold).map(|start| start.pos).collect()
    }

    /// The structures near this column: at most one in the open, one underground, and one of many pieces.
    pub fn landmarks(&self, pos: ColumnPos) -> Vec<Landmark> {
        let is_underground = |building: &Building| building.structure.place == StructurePlacement::Underground;
        self.buildings_near(pos)
            .chunk_by(|a, b| is_underground(a) == is_underground(b))
            .filter_map(Landmark::of_plot)
            .chain(self.jigsaw_layout(pos).map(|layout| layout.landmark()))
            .collect()
    }
}
