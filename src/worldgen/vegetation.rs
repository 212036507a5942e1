//! Small plants, which go in last, wherever there is still room and something to hold them.

use super::noise_field::NoiseField;
use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use super::site::Site;
use crate::content::{Behaviour, Plant, State, StateId, Tag};
use crate::space::{BlockPos, Face};

/// Where plants can grow in one stack, other than on its surface and on leaves.
#[derive(Clone, Copy, Default)]
pub struct Habitat {
    /// Whether the ground is level with water beside it.
    pub is_shore: bool,
    /// The height of the air just above a cave's floor.
    pub cave_floor: Option<i32>,
}

pub struct Vegetation {
    rng: PositionalRng,
    clumps: NoiseField,
}

impl Vegetation {
    pub fn new(rng: PositionalRng) -> Self {
        Self { rng: rng.named("plants"), clumps: NoiseField::new(rng.named("clumps"), 21.0, 1) }
    }

    /// Adds the plants of one stack.
    pub fn grow(&self, proto: &mut ProtoColumn, site: &Site, habitat: Habitat) {
        let plants = &site.biome.plants;
        let at = |y: i32| BlockPos::new(site.x, y, site.z);
        let surface = site.surface() + 1;
        let overhead = proto.blocks_from(at(surface));
        let is_filled = |&id: &StateId| id != StateId::AIR;
        let canopy = overhead.iter().position(is_filled).zip(overhead.iter().rposition(is_filled));
        let is_leaves =
            |proto: &ProtoColumn, y| proto.get(at(y)).is_some_and(|state| state.behaviour() == Behaviour::Leaves);
        let mut rng = self.rng.at(site.x, site.z);
        let mut sow =
            |proto: &mut ProtoColumn, plants: &[Plant], y, growth| self.sow(proto, plants, at(y), growth, &mut rng);

        if habitat.is_shore {
            sow(proto, &plants.shore, surface, Face::Up);
        }
        sow(proto, if site.is_dry() { &plants.ground } else { &plants.water }, surface, Face::Up);
        if let Some(floor) = habitat.cave_floor {
            sow(proto, &plants.cave, floor, Face::Up);
        }
        if let Some((lowest, highest)) = canopy {
            let (lowest, highest) = (surface + lowest as i32, surface + highest as i32);
            if is_leaves(proto, highest) {
                sow(proto, &plants.canopy, highest + 1, Face::Up);
            }
            if is_leaves(proto, lowest) {
                sow(proto, &plants.hanging, lowest - 1, Face::Down);
            }
        }
    }

    /// Lets one of `plants` grow downwards from `pos`.
    pub fn hang(&self, proto: &mut ProtoColumn, plants: &[Plant], pos: BlockPos) {
        self.sow(proto, plants, pos, Face::Down, &mut self.rng.named("hanging").at(pos.x, pos.z));
    }

    #[inline]
    fn sow(&self, proto: &mut ProtoColumn, plants: &[Plant], pos: BlockPos, growth: Face, rng: &mut PositionalRng) {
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
