//! Small plants, which go in last, wherever there is still room and something to hold them.

use super::column_cache::SlopedColumn;
use super::land::SEA_LEVEL;
use super::noise_field::NoiseField;
use super::proto_chunk::ProtoChunk;
use super::rng::PositionalRng;
use crate::content::{Behaviour, Plant, State, Tag};
use crate::space::{BlockPos, Face};
use crate::world::ColumnMask;

pub struct Vegetation {
    rng: PositionalRng,
    clumps: NoiseField,
}

impl Vegetation {
    pub fn new(rng: PositionalRng) -> Self {
        Self { rng: rng.named("plants"), clumps: NoiseField::new(rng.named("clumps"), 21.0, 1) }
    }

    /// Adds a column's plants. `hollow` is where the column has caves.
    pub fn grow(&self, proto: &mut ProtoChunk, sloped: &SlopedColumn, hollow: ColumnMask) {
        let column = &sloped.column;
        let plants = &column.biome.plants;
        let at = |y: u32| BlockPos::new(column.x, y as i32, column.z);
        let Some(local) = at(0).local() else { return };
        let filled = proto.chunk.filled()[local.column()];
        let is_leaves =
            |proto: &ProtoChunk, y| proto.get(at(y)).is_some_and(|state| state.behaviour() == Behaviour::Leaves);
        let mut rng = self.rng.at(column.x, column.z);
        let mut sow =
            |proto: &mut ProtoChunk, plants: &[Plant], y, growth| self.sow(proto, plants, at(y), growth, &mut rng);

        let surface = column.height.max(SEA_LEVEL) as u32 + 1;
        if column.height == SEA_LEVEL && sloped.wet >> SEA_LEVEL != 0 {
            sow(proto, &plants.shore, surface, Face::Up);
        }
        sow(proto, if column.is_dry() { &plants.ground } else { &plants.water }, surface, Face::Up);
        if let Some(floor) = (hollow & !filled & filled << 1).checked_ilog2()
            && filled >> floor != 0
        {
            sow(proto, &plants.cave, floor, Face::Up);
        }
        let overhead = filled.unbounded_shr(surface);
        if overhead != 0 {
            let (lowest, highest) = (surface + overhead.trailing_zeros(), filled.ilog2());
            if is_leaves(proto, highest) {
                sow(proto, &plants.canopy, highest + 1, Face::Up);
            }
            if is_leaves(proto, lowest) {
                sow(proto, &plants.hanging, lowest - 1, Face::Down);
            }
        }
    }

    #[inline]
    fn sow(&self, proto: &mut ProtoChunk, plants: &[Plant], pos: BlockPos, growth: Face, rng: &mut PositionalRng) {
        let point = glam::dvec2(pos.x.into(), pos.z.into());
        for (kind, plant) in plants.iter().enumerate() {
            if rng.fraction() >= plant.chance || !self.clumps.covers(point, kind, plant.share) {
                continue;
            }
            if growth == Face::Up && !proto.get(pos.below()).is_some_and(|below| holds(below, plant.state)) {
                continue;
            }
            for pos in (0..rng.within(&plant.height)).map(|step| pos + growth.normal() * step) {
                if !proto.get(pos).is_some_and(State::is_air) {
                    break;
                }
                proto.set(pos, plant.state);
            }
            return;
        }
    }
}

fn holds(below: &State, plant: &State) -> bool {
    match &plant.block.stands_on[..] {
        [] => below.firm.contains(Face::Up) && !below.has(Tag::Slippery),
        tags => tags.iter().any(|&tag| below.has(tag)),
    }
}
