//! The rock under natural terrain: bedrock, deepslate and veins, and digging the caves out of it.

use anyhow::Result;

use super::cave_map::CaveMap;
use super::grid::CaveLevel;
use crate::content::{Content, NaturalVein, State, StateId, Tag};
use crate::space::BlockPos;
use crate::worldgen::proto_column::{ProtoColumn, stack_index};
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::veins::{self, HostRock};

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

    /// Whether the block at `pos` is stone or deepslate, which veins and cave biomes may replace.
    #[inline]
    pub fn is_plain(&self, proto: &ProtoColumn, pos: BlockPos) -> bool {
        proto.blocks.get(pos).is_some_and(|id| id == self.stone.id || id == self.deepslate.id)
    }

    /// Lays the bedrock and deepslate of the stack at the x and z of `pos`, and digs its caves.
    pub fn dig(&self, proto: &mut ProtoColumn, map: &CaveMap, pos: BlockPos) {
        let content = proto.content;
        let blocks = proto.blocks.stack_mut(pos.local().stack());
        let deepslate_end = self.fringe_rng.at(pos.x, pos.z).within(&(0..=DEEPSLATE_FRINGE));
        for block in blocks.iter_mut().take(stack_index(deepslate_end)) {
            *block = if *block == self.stone.id { self.deepslate.id } else { *block };
        }
        blocks[0] = self.bedrock.id;

        let stack = map.stack(pos);
        let ground = &stack.land.biome.ground;
        for hollow in &stack.hollows {
            let (floor, air, roof) =
                (stack_index(hollow.floor), stack_index(hollow.air), stack_index(hollow.roof).min(blocks.len()));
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
        let host = HostRock { plain: &[self.stone.id], deep: Some(self.deepslate.id) };
        veins::add(proto, veins, top, host, self.vein_rng);
    }
}
