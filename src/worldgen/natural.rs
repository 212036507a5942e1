//! Natural terrain: the stages that make a chunk, in order.

use anyhow::Result;

use super::building::Building;
use super::caves::Caves;
use super::column_cache::ColumnCache;
use super::land::{LandShape, TerrainColumn};
use super::proto_chunk::ProtoChunk;
use super::rng::PositionalRng;
use super::springs;
use super::strata::Strata;
use super::structures::StructurePlacer;
use super::trees::{PlacedTree, TreePlacer};
use super::vegetation::Vegetation;
use crate::content::{Biome, Block, Content, Structure, StructurePlacement};
use crate::space::{ChunkPos, Region};
use crate::world::Chunk;

pub struct NaturalGenerator {
    content: &'static Content,
    pub land: LandShape,
    pub caves: Caves,
    strata: Strata,
    tree_placer: TreePlacer,
    vegetation: Vegetation,
    structure_rng: PositionalRng,
    springs: PositionalRng,
}

impl NaturalGenerator {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let rng = PositionalRng::new(seed);
        Ok(Self {
            content,
            land: LandShape::new(content, rng),
            caves: Caves::new(rng),
            strata: Strata::new(content, rng)?,
            tree_placer: TreePlacer::new(content, rng),
            vegetation: Vegetation::new(rng),
            structure_rng: rng.named("structures"),
            springs: rng.named("springs"),
        })
    }

    pub fn chunk(&self, pos: ChunkPos) -> Box<Chunk> {
        let cache = ColumnCache::new(&self.land, pos);
        let sloped_columns = cache.sloped_columns();
        let hollows: Vec<_> =
            sloped_columns.iter().map(|sloped| self.caves.hollow(&sloped.column) & !sloped.wet).collect();
        let mut proto = ProtoChunk { content: self.content, pos, chunk: Chunk::empty() };
        for (sloped, &hollow) in sloped_columns.iter().zip(&hollows) {
            self.strata.fill(&mut proto.chunk, sloped, hollow);
        }
        self.strata.add_veins(&mut proto, &sloped_columns[0].column.biome.ground.veins);
        let buildings = self.buildings(pos);
        for building in &buildings {
            building.draw(&mut proto);
        }
        for tree in self.trees(Region::of_chunk(pos), &buildings, |x, z| cache.column(x, z)) {
            tree.draw(&mut proto);
        }
        springs::add(&mut proto, &sloped_columns, self.strata.water, self.springs);
        for (sloped, &hollow) in sloped_columns.iter().zip(&hollows) {
            if !buildings.iter().any(|building| building.covers(&sloped.column)) {
                self.vegetation.grow(&mut proto, sloped, hollow);
            }
        }
        proto.chunk
    }

    /// The buildings in `chunk`, and others around it.
    pub fn buildings(&self, chunk: ChunkPos) -> Vec<Building> {
        StructurePlacer { content: self.content, rng: self.structure_rng, land: &self.land, caves: &self.caves }
            .near(chunk)
    }

    /// The trees that reach into `region` and leave the `buildings` some room.
    pub fn trees(
        &self,
        region: Region,
        buildings: &[Building],
        column: impl Fn(i32, i32) -> TerrainColumn,
    ) -> Vec<PlacedTree<'_>> {
        let mut trees = self.tree_placer.reaching(region, &self.caves, column);
        for Building { bounds, .. } in
            buildings.iter().filter(|one| one.structure.place != StructurePlacement::Underground)
        {
            let clearing = Region { min: bounds.min.offset(-1, -8, -1), max: bounds.max.offset(1, 8, 1) };
            trees.retain(|tree| tree.bounds.intersection(clearing).is_none());
        }
        trees
    }

    /// Every block that the generator can place, with repeats.
    pub fn blocks(&self) -> impl Iterator<Item = &'static Block> {
        let everywhere = self.strata.states().into_iter().map(|state| state.block);
        let built = self.content.structures.iter().flat_map(Structure::blocks);
        everywhere.chain(self.content.biomes.iter().flat_map(Biome::blocks)).chain(built)
    }
}
