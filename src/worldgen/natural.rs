//! Natural terrain: the stages that make a chunk, in order.

use anyhow::Result;

use super::building::Building;
use super::caves::Caves;
use super::draft::Draft;
use super::land::{Column, Land};
use super::rng::PositionalRng;
use super::sites::Sites;
use super::springs;
use super::strata::Strata;
use super::survey::Survey;
use super::undergrowth::Undergrowth;
use super::woods::{Standing, Woods};
use crate::content::{Biome, Block, Content, Place, Structure};
use crate::space::{ChunkPos, Region};
use crate::world::Chunk;

pub struct Natural {
    content: &'static Content,
    pub land: Land,
    pub caves: Caves,
    strata: Strata,
    woods: Woods,
    undergrowth: Undergrowth,
    sites: PositionalRng,
    springs: PositionalRng,
}

impl Natural {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let rng = PositionalRng::new(seed);
        Ok(Self {
            content,
            land: Land::new(content, rng),
            caves: Caves::new(rng),
            strata: Strata::new(content, rng)?,
            woods: Woods::new(content, rng),
            undergrowth: Undergrowth::new(rng),
            sites: rng.named("structures"),
            springs: rng.named("springs"),
        })
    }

    pub fn chunk(&self, pos: ChunkPos) -> Box<Chunk> {
        let survey = Survey::new(&self.land, pos);
        let spots = survey.spots();
        let hollows: Vec<_> = spots.iter().map(|spot| self.caves.hollow(&spot.column) & !spot.wet).collect();
        let mut draft = Draft { content: self.content, pos, chunk: Chunk::empty() };
        for (spot, &hollow) in spots.iter().zip(&hollows) {
            self.strata.fill(&mut draft.chunk, spot, hollow);
        }
        self.strata.add_veins(&mut draft, &spots[0].column.biome.ground.veins);
        let buildings = self.buildings(pos);
        for building in &buildings {
            building.draw(&mut draft);
        }
        for tree in self.trees(Region::of_chunk(pos), &buildings, |x, z| survey.column(x, z)) {
            tree.draw(&mut draft);
        }
        springs::add(&mut draft, &spots, self.strata.water, self.springs);
        for (spot, &hollow) in spots.iter().zip(&hollows) {
            if !buildings.iter().any(|building| building.covers(&spot.column)) {
                self.undergrowth.grow(&mut draft, spot, hollow);
            }
        }
        draft.chunk
    }

    /// The buildings in `chunk`, and others around it.
    pub fn buildings(&self, chunk: ChunkPos) -> Vec<Building> {
        Sites { content: self.content, rng: self.sites, land: &self.land, caves: &self.caves }.near(chunk)
    }

    /// The trees that reach into `region` and leave the `buildings` some room.
    pub fn trees(
        &self,
        region: Region,
        buildings: &[Building],
        column: impl Fn(i32, i32) -> Column,
    ) -> Vec<Standing<'_>> {
        let mut trees = self.woods.reaching(region, &self.caves, column);
        for Building { bounds, .. } in buildings.iter().filter(|one| one.structure.place != Place::Underground) {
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
