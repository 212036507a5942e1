//! The rock under natural terrain: bedrock, deepslate and veins, and digging the caves out of it.

use anyhow::Result;
use glam::ivec3;

use super::cave_map::CaveMap;
use super::grid::CaveLevel;
use crate::content::{BlockLink, Content, NaturalVein, State, StateId, Tag};
use crate::space::{BlockPos, CHUNK_WIDTH, Face, Heights};
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;

const BOTTOM: i32 = Heights::ALL.bottom();
/// All stone under y 0 is deepslate, and so are up to this many blocks from there up.
const DEEPSLATE_FRINGE: i32 = 4;

pub struct DeepRock {
    bedrock: &'static State,
    deepslate: &'static State,
    stone: &'static State,
    pub water: &'static State,
    lava: &'static State,
    fringe_rng: PositionalRng,
    vein_rng: PositionalRng,
}

impl DeepRock {
    pub fn new(content: &Content, rng: PositionalRng) -> Result<Self> {
        Ok(Self {
            bedrock: content.parse_state("bedrock")?,
            deepslate: content.parse_state("deepslate")?,
            stone: content.parse_state("stone")?,
            water: content.parse_state("water")?,
            lava: content.parse_state("lava")?,
            fringe_rng: rng.named("deepslate"),
            vein_rng: rng.named("veins"),
        })
    }

    pub fn states(&self) -> [&'static State; 5] {
        [self.bedrock, self.deepslate, self.stone, self.water, self.lava]
    }

    /// Whether the block at `pos` is stone or deepslate, which veins and cave biomes may replace.
    #[inline]
    pub fn is_plain(&self, proto: &ProtoColumn, pos: BlockPos) -> bool {
        proto.blocks.get(pos).is_some_and(|id| id == self.stone.id || id == self.deepslate.id)
    }

    /// Lays the bedrock and deepslate of the stack at the x and z of `pos`, and digs its caves.
    pub fn dig(&self, proto: &mut ProtoColumn, map: &CaveMap, pos: BlockPos) {
        let content = proto.content;
        let index = |y: i32| (y - BOTTOM) as usize;
        let blocks = proto.blocks.stack_mut(pos.local().stack());
        let deepslate_end = self.fringe_rng.at(pos.x, pos.z).within(&(0..=DEEPSLATE_FRINGE));
        for block in blocks.iter_mut().take(index(deepslate_end)) {
            *block = if *block == self.stone.id { self.deepslate.id } else { *block };
        }
        blocks[0] = self.bedrock.id;

        let stack = map.stack(pos);
        let ground = &stack.land.biome.ground;
        for hollow in &stack.hollows {
            let (floor, air, roof) = (index(hollow.floor), index(hollow.air), index(hollow.roof).min(blocks.len()));
            // A lake that would leak keeps its rock here, as a dam.
            if hollow.is_flooded() && !map.leaks(pos, hollow) {
                let fluid = if hollow.level == CaveLevel::LOWEST { self.lava } else { self.water };
                blocks[floor..air].fill(fluid.id);
            }
            blocks[air..roof].fill(StateId::AIR);
            if hollow.roof > stack.land.height {
                if blocks[floor - 1] == ground.soil.id && !hollow.is_flooded() {
                    blocks[floor - 1] = ground.top.id;
                }
            } else if content.state(blocks[roof]).has(Tag::Falls) {
                let firm = ground.rock.iter().find(|rock| !rock.has(Tag::Falls));
                blocks[roof] = firm.map_or(self.stone.id, |rock| rock.id);
            }
        }
    }

    /// Adds veins to a column whose caves have been dug, and whose ground is nowhere above `top`. A vein stays within
    /// its column.
    pub fn add_veins(&self, proto: &mut ProtoColumn, veins: &[NaturalVein], top: i32) {
        let origin = proto.pos.origin();
        let mut blocks: Vec<BlockPos> = Vec::new();
        for (kind, vein) in (0..).zip(veins) {
            let mut rng = self.vein_rng.with(kind).at(origin.x, origin.z);
            let in_deepslate =
                vein.state.block.link(BlockLink::Deepslate).map_or(vein.state, |ore| ore.default_state());
            for _ in 0..(vein.count + rng.fraction()) as u32 {
                let y = vein.y_at(rng.fraction());
                if y > top {
                    continue;
                }
                let size = rng.within(&vein.size) as usize;
                let margin = i32::from(size > 12) * 2;
                let inside = margin..=CHUNK_WIDTH - 1 - margin;
                let (x, z) = (origin.x + rng.within(&inside), origin.z + rng.within(&inside));
                grow_vein(&mut blocks, BlockPos::new(x, y, z), size, &mut rng);
                for &pos in &blocks {
                    let rests = || !vein.state.has(Tag::Falls) || proto.get(pos.below()).is_some_and(|s| s.opaque);
                    if self.is_plain(proto, pos) && vein.y.contains(&pos.y) && rests() {
                        let is_deep = proto.blocks.get(pos) == Some(self.deepslate.id);
                        proto.blocks.set(pos, if is_deep { in_deepslate.id } else { vein.state.id });
                    }
                }
            }
        }
    }
}

/// Replaces `blocks` with a clump of `size` blocks around `start`.
fn grow_vein(blocks: &mut Vec<BlockPos>, start: BlockPos, size: usize, rng: &mut PositionalRng) {
    // One bit for each block of a cube of 8, with `start` in its middle.
    let mut taken = [0_u64; 8];
    let mut take = |pos: BlockPos| {
        let at = pos - start + ivec3(4, 4, 4);
        if at.min_element() < 0 || at.max_element() > 7 {
            return false;
        }
        let (layer, bit) = (&mut taken[at.y as usize], 1 << (at.z * 8 + at.x));
        let is_new = *layer & bit == 0;
        *layer |= bit;
        is_new
    };
    take(start);
    blocks.clear();
    blocks.push(start);
    while blocks.len() < size {
        let next = blocks[rng.below(blocks.len())].step(Face::ALL[rng.below(6)]);
        if take(next) {
            blocks.push(next);
        }
    }
}
