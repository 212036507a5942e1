//! What stands on the main island of the End: the pillars with their crystals, the exit fountain and the dragon.

use anyhow::Result;
use glam::{IVec2, ivec2};

use super::islands::TOP;
use crate::content::{Content, State};
use crate::space::{BlockPos, Region};
use crate::world::{BlockEntity, Span};
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::Site;

/// The middles of the pillars, 24 blocks from the origin. The ways along both axes are free.
const PILLARS: [IVec2; 8] = [
    ivec2(22, 9),
    ivec2(9, 22),
    ivec2(-9, 22),
    ivec2(-22, 9),
    ivec2(-22, -9),
    ivec2(-9, -22),
    ivec2(9, -22),
    ivec2(22, -9),
];
/// The heights of their top blocks, in order around the ring from any of them.
const PILLAR_TOPS: [i32; 8] = [68, 73, 70, 76, 69, 74, 71, 75];
const PILLAR_FOOT: i32 = TOP - 6;
/// The squares of the radii of a pillar, of the fountain, and of the bowl within its rim.
const PILLAR_SQUARED: i32 = 5;
const FOUNTAIN_SQUARED: i32 = 12;
const BOWL_SQUARED: i32 = 6;
const POST_HEIGHT: i32 = 3;
/// The dragon takes off from beside the fountain.
const DRAGON: BlockPos = BlockPos::new(4, TOP + 2, 4);
/// Nothing of the arena is further from the origin than this, along x or z.
const REACH: i32 = 25;

pub struct Arena {
    obsidian: &'static State,
    bedrock: &'static State,
    /// The index in [`PILLAR_TOPS`] of the first pillar.
    first_top: usize,
}

impl Arena {
    pub fn new(content: &Content, rng: PositionalRng) -> Result<Self> {
        Ok(Self {
            obsidian: content.parse_state("obsidian")?,
            bedrock: content.parse_state("bedrock")?,
            first_top: rng.named("pillars").below(PILLARS.len()),
        })
    }

    /// The middle of the top of each pillar.
    fn pillars(&self) -> impl Iterator<Item = BlockPos> {
        let tops = PILLAR_TOPS.into_iter().cycle().skip(self.first_top);
        PILLARS.into_iter().zip(tops).map(|(middle, top)| BlockPos::new(middle.x, top, middle.y))
    }

    pub fn pillar_at(&self, site: &Site) -> Option<Span> {
        let is_here =
            |top: &BlockPos| site.point().distance_squared(ivec2(top.x, top.z).as_dvec2()) <= PILLAR_SQUARED.into();
        self.pillars().find(is_here).map(|top| Span { bottom: PILLAR_FOOT, top: top.y + 1, state: self.obsidian })
    }

    pub fn draw(&self, proto: &mut ProtoColumn) {
        if Region::around(BlockPos::new(0, TOP, 0), REACH).intersection(Region::of_column(proto.pos)).is_none() {
            return;
        }
        for top in self.pillars() {
            for pos in disc(top, PILLAR_SQUARED) {
                for y in PILLAR_FOOT..=top.y {
                    proto.set(BlockPos { y, ..pos }, self.obsidian);
                }
            }
            proto.set(top.above(), self.bedrock);
            proto.blocks.set_block_entity(top.offset(0, 2, 0), BlockEntity::Dormant("end_crystal".to_owned()));
        }
        let middle = BlockPos::new(0, TOP, 0);
        for pos in disc(middle, FOUNTAIN_SQUARED) {
            proto.set(pos, self.bedrock);
            if (pos - middle).length_squared() > BOWL_SQUARED {
                proto.set(pos.above(), self.bedrock);
            }
        }
        for height in 1..=POST_HEIGHT {
            proto.set(middle.offset(0, height, 0), self.bedrock);
        }
        proto.blocks.set_block_entity(DRAGON, BlockEntity::Dormant("ender_dragon".to_owned()));
    }
}

/// The blocks that are level with `middle`, and whose squared distance from it is at most `squared`.
fn disc(middle: BlockPos, squared: i32) -> impl Iterator<Item = BlockPos> {
    let radius = squared.isqrt();
    let square = Region::between(middle.offset(-radius, 0, -radius), middle.offset(radius, 0, radius));
    square.blocks().filter(move |&pos| (pos - middle).length_squared() <= squared)
}
