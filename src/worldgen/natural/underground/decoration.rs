//! Choosing a cave's biome, and giving the cave that biome's floor, lining, pools and plants.

use glam::{DVec2, dvec2};

use super::cave_map::CaveMap;
use super::cave_plants::CaveSower;
use super::cavern::Cavern;
use super::grid::CaveLevel;
use super::hollow::Hollow;
use super::patterns::{CaveList, CavePatterns};
use super::plan::BORDER_WAVE;
use super::rock::DeepRock;
use crate::content::{CaveBiome, Content, GroundPatch, State, Tag};
use crate::space::{BlockPos, Face};
use crate::worldgen::noise_field::NoiseField;
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;

pub struct CaveDecorator {
    biomes: &'static [CaveBiome],
    biome_rng: PositionalRng,
    plant_rng: PositionalRng,
    border: NoiseField,
    patterns: CavePatterns,
}

impl CaveDecorator {
    pub fn new(content: &Content, rng: PositionalRng) -> Self {
        Self {
            biomes: content.cave_biomes(),
            biome_rng: rng.named("cave biomes"),
            plant_rng: rng.named("cave plants"),
            border: NoiseField::new(rng.named("cave biome border"), 7.0, 1),
            patterns: CavePatterns::new(rng),
        }
    }

    /// The biome of `level` at `point`. Each level of a district has one biome. `caverns` are a plan's.
    pub fn biome(&self, caverns: &[Cavern], point: DVec2, level: CaveLevel) -> Option<&'static CaveBiome> {
        let is_by_border = Cavern::district_at(point - BORDER_WAVE) != Cavern::district_at(point + BORDER_WAVE);
        let wave = if is_by_border { (self.border.share(point) * 2.0 - 1.0) * BORDER_WAVE } else { 0.0 };
        let district = Cavern::district_at(point + wave);
        let has_cavern = caverns.iter().any(|cavern| cavern.district == district && cavern.level == level);
        let suitable = self.biomes.iter().filter(|biome| biome.y.contains(&level.floor()));
        let mut rng = self.biome_rng.at(district.x, district.y).with(level.0 as u64);
        rng.choose_weighted(suitable, |biome| if has_cavern { biome.cavern_weight } else { biome.weight })
    }

    /// Decorates the floors and roofs in the stack at the x and z of `pos`, and its rock where that is a cave's wall.
    pub fn decorate(&self, proto: &mut ProtoColumn, map: &CaveMap, rock: &DeepRock, pos: BlockPos) {
        let point = dvec2(pos.x.into(), pos.z.into());
        let at = |y| BlockPos { y, ..pos };
        let stack = map.stack(pos);
        let biome_of = |hollow: &Hollow| self.biome(&map.plan.caverns, point, hollow.level);
        let line = |proto: &mut ProtoColumn, list, patches: &[GroundPatch], y| {
            if rock.is_plain(proto, at(y))
                && let Some(state) = self.patterns.patch(list, patches, at(y))
                && (!state.has(Tag::Falls) || map.is_rock(at(y - 1)))
            {
                proto.blocks.set(at(y), state.id);
            }
        };
        for hollow in stack.hollows.iter().filter(|hollow| hollow.roof <= stack.land.height) {
            if map.plan.geodes.iter().any(|geode| geode.touches(point, hollow)) {
                continue;
            }
            let Some(biome) = biome_of(hollow) else { continue };
            line(proto, CaveList::Floor, &biome.floor, hollow.floor - 1);
            line(proto, CaveList::Lining, &biome.lining, hollow.roof);
            self.add_pool(proto, map, rock, biome, at(hollow.floor - 1));
            let rng = self.plant_rng.at(pos.x, pos.z).with(hollow.floor as u64);
            CaveSower { proto, patterns: &self.patterns, hollow, rng }.sow_all(map, biome, pos);
        }
        for next in Face::COMPASS.map(|side| map.stack(pos.step(side))) {
            for hollow in next.hollows.iter().filter(|hollow| hollow.roof <= next.land.height) {
                let is_wall = |y: &i32| !stack.hollows.iter().any(|own| (own.floor - 1..=own.roof).contains(y));
                let mut wall = (hollow.floor..hollow.roof).filter(is_wall).peekable();
                if let Some(biome) = wall.peek().and_then(|_| biome_of(hollow)) {
                    for y in wall {
                        line(proto, CaveList::Lining, &biome.lining, y);
                    }
                }
            }
        }
    }

    /// Turns the floor block at `pos` into water, if the biome has a pool there and rock holds the water in.
    fn add_pool(&self, proto: &mut ProtoColumn, map: &CaveMap, rock: &DeepRock, biome: &CaveBiome, pos: BlockPos) {
        let Some(bed) = self.patterns.patch(CaveList::Pools, &biome.pools, pos) else { return };
        let is_dry = proto.get(pos.above()).is_some_and(State::is_air);
        let sides = Face::COMPASS.map(|side| pos.step(side));
        if is_dry && sides.into_iter().chain([pos.below(), pos.below().below()]).all(|pos| map.is_rock(pos)) {
            proto.blocks.set(pos, rock.water.id);
            proto.blocks.set(pos.below(), bed.id);
        } else if is_dry && map.is_rock(pos.below()) {
            proto.blocks.set(pos, bed.id);
        }
    }
}
