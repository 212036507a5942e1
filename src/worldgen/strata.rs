//! Filling columns with rock, soil, water and lava, and the rock with veins.

use anyhow::Result;
use glam::ivec3;

use super::caves::LAVA_LEVEL;
use super::column_cache::SlopedColumn;
use super::land::{SEA_LEVEL, TerrainColumn};
use super::noise_field::NoiseField;
use super::proto_chunk::ProtoChunk;
use super::rng::PositionalRng;
use crate::content::{Content, GroundPatch, State, Tag, Vein};
use crate::space::{BlockPos, CHUNK_WIDTH, Face, LocalPos};
use crate::world::{Chunk, ColumnMask};

/// Below this height, the rock is stone in every biome.
const HILL_FOOT: i32 = SEA_LEVEL - 2;
const DEEP_LEVEL: i32 = 7;

pub struct Strata {
    bedrock: &'static State,
    deep: &'static State,
    stone: &'static State,
    pub water: &'static State,
    lava: &'static State,
    patches: NoiseField,
    rng: PositionalRng,
}

impl Strata {
    pub fn new(content: &Content, rng: PositionalRng) -> Result<Self> {
        Ok(Self {
            bedrock: content.parse_state("bedrock")?,
            deep: content.parse_state("deepslate")?,
            stone: content.parse_state("stone")?,
            water: content.parse_state("water")?,
            lava: content.parse_state("lava")?,
            patches: NoiseField::new(rng.named("patches"), 19.0, 2),
            rng: rng.named("strata"),
        })
    }

    /// The states that are placed in every biome.
    pub fn states(&self) -> [&'static State; 5] {
        [self.bedrock, self.deep, self.stone, self.water, self.lava]
    }

    /// Fills one column. `hollow` is the column's caves, and must not touch water.
    pub fn fill(&self, chunk: &mut Chunk, sloped: &SlopedColumn, hollow: ColumnMask) {
        let column = &sloped.column;
        let ground = &column.biome.ground;
        let (x, z) = (column.x.rem_euclid(CHUNK_WIDTH), column.z.rem_euclid(CHUNK_WIDTH));
        let solid = column.rock & !hollow;
        let water = column.water();
        let has = |mask: ColumnMask, y: i32| mask.unbounded_shr(y as u32) & 1 == 1;
        let soil_depth = match sloped.drop {
            _ if sloped.is_bare() => 0,
            0..=1 => 3,
            // The top of a cliff has only a cap of turf.
            3.. if sloped.rise == 0 && !column.biome.snowy => 1,
            drop => drop.min(5),
        };
        let deep_level = DEEP_LEVEL + self.rng.at(column.x, column.z).below(2) as i32;
        let rock = |y: i32| match y {
            _ if y <= deep_level => self.deep,
            ..HILL_FOOT => self.stone,
            _ => ground.rock[y as usize % ground.rock.len()],
        };

        chunk.biomes[LocalPos::new(x, 0, z).column()] = column.biome.id;
        chunk.set(LocalPos::new(x, 0, z), self.bedrock);
        let mut depth = 0;
        let mut is_bed = false;
        for y in (1..=column.height.max(SEA_LEVEL)).rev() {
            depth = if has(column.rock, y) { depth + 1 } else { 0 };
            let state = if has(water, y) {
                is_bed = true;
                let surface = if y == SEA_LEVEL { self.patch(&ground.water_patches, column, 64) } else { None };
                surface.unwrap_or(self.water)
            } else if !has(solid, y) {
                if y > LAVA_LEVEL {
                    continue;
                }
                self.lava
            } else if depth > soil_depth {
                rock(y)
            } else {
                let state = match (is_bed, has(solid, y + 1)) {
                    (true, _) if depth > 2 => rock(y),
                    (true, _) => self.patch(&ground.bed_patches, column, 32).unwrap_or(ground.bed),
                    (false, true) => ground.soil,
                    (false, false) => self.patch(&ground.patches, column, 0).unwrap_or(ground.top),
                };
                if state.has(Tag::Falls) && !has(solid, y - 1) { rock(y) } else { state }
            };
            chunk.set(LocalPos::new(x, y, z), state);
        }
    }

    /// The state of the first patch that covers `column`. Each list has its own `first_kind`, so that the lists'
    /// patterns differ.
    fn patch(&self, patches: &[GroundPatch], column: &TerrainColumn, first_kind: usize) -> Option<&'static State> {
        let covers = |&(kind, patch): &(usize, &GroundPatch)| self.patches.covers(column.point(), kind, patch.share);
        (first_kind..).zip(patches).find(covers).map(|(_, patch)| patch.state)
    }

    /// Adds ore veins. A vein stays within its chunk.
    pub fn add_veins(&self, proto: &mut ProtoChunk, veins: &[Vein]) {
        let origin = proto.pos.origin();
        let mut blocks: Vec<BlockPos> = Vec::new();
        for (kind, vein) in (0..).zip(veins) {
            let mut rng = self.rng.with(kind).at(origin.x, origin.z);
            for _ in 0..vein.count {
                let size = rng.within(&vein.size) as usize;
                let margin = i32::from(size > 12) * 2;
                let inside = margin..=CHUNK_WIDTH - 1 - margin;
                blocks.clear();
                blocks.push(origin + ivec3(rng.within(&inside), rng.within(&vein.height), rng.within(&inside)));
                while blocks.len() < size {
                    let next = blocks[rng.below(blocks.len())].step(Face::ALL[rng.below(6)]);
                    if !blocks.contains(&next) {
                        blocks.push(next);
                    }
                }
                for &pos in &blocks {
                    let is_rock = proto.get(pos).is_some_and(|found| found == self.stone || found == self.deep);
                    let rests = || !vein.state.has(Tag::Falls) || proto.get(pos.below()).is_some_and(|s| s.opaque);
                    if is_rock && vein.height.contains(&pos.y) && rests() {
                        proto.set(pos, vein.state);
                    }
                }
            }
        }
    }
}
