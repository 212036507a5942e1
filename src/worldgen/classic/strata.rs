//! Filling stacks with rock, soil, water and lava, and the rock with veins.

use anyhow::Result;
use glam::ivec3;

use super::caves::LAVA_LEVEL;
use super::land::{LandStack, SEA_LEVEL};
use crate::content::{Content, State, StateId, Tag, Vein};
use crate::space::{BlockPos, CHUNK_WIDTH, Face};
use crate::world::HeightMask;
use crate::worldgen::ground_cover::GroundCover;
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;

/// Below this height, the rock is stone in every biome.
const HILL_FOOT: i32 = SEA_LEVEL - 2;
const DEEP_LEVEL: i32 = 7;

pub struct Strata {
    bedrock: &'static State,
    deep: &'static State,
    stone: &'static State,
    pub water: &'static State,
    lava: &'static State,
    cover: GroundCover,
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
            cover: GroundCover::new(rng),
            rng: rng.named("strata"),
        })
    }

    /// Fills one stack. `hollow` is the stack's caves, and must not touch water.
    pub fn fill(&self, stack: &mut [StateId], land: &LandStack, soil_depth: i32, hollow: HeightMask) {
        let site = land.site();
        let ground = &land.biome.ground;
        let solid = land.rock & !hollow;
        let water = land.water();
        let has = |mask: HeightMask, y: i32| mask.unbounded_shr(y as u32) & 1 == 1;
        let deep_level = DEEP_LEVEL + self.rng.at(land.x, land.z).below(2) as i32;
        let rock = |y: i32| match y {
            _ if y <= deep_level => self.deep,
            ..HILL_FOOT => self.stone,
            _ => ground.rock[y as usize % ground.rock.len()],
        };

        stack[0] = self.bedrock.id;
        let mut depth = 0;
        let mut is_bed = false;
        for y in (1..=land.height.max(SEA_LEVEL)).rev() {
            depth = if has(land.rock, y) { depth + 1 } else { 0 };
            let state = if has(water, y) {
                is_bed = true;
                let surface = if y == SEA_LEVEL { self.cover.on_water(&site) } else { None };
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
                    (true, _) => self.cover.bed(&site),
                    (false, true) => ground.soil,
                    (false, false) => self.cover.top(&site),
                };
                if state.has(Tag::Falls) && !has(solid, y - 1) { rock(y) } else { state }
            };
            stack[y as usize] = state.id;
        }
    }

    /// Adds ore veins. A vein stays within its chunk.
    pub fn add_veins(&self, proto: &mut ProtoColumn, veins: &[Vein]) {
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
