//! Small plants, which go in last, wherever there is still room and something to hold them.

use super::draft::Draft;
use super::field::Field;
use super::land::SEA_LEVEL;
use super::rng::PositionalRng;
use super::survey::Spot;
use crate::content::{Behaviour, Plant, State, Tag};
use crate::space::{BlockPos, Face};
use crate::world::ColumnMask;

pub struct Undergrowth {
    rng: PositionalRng,
    clumps: Field,
}

impl Undergrowth {
    pub fn new(rng: PositionalRng) -> Self {
        Self { rng: rng.named("plants"), clumps: Field::new(rng.named("clumps"), 21.0, 1) }
    }

    /// Adds a column's plants. `hollow` is where the column has caves.
    pub fn grow(&self, draft: &mut Draft, spot: &Spot, hollow: ColumnMask) {
        let column = &spot.column;
        let plants = &column.biome.plants;
        let at = |y: u32| BlockPos::new(column.x, y as i32, column.z);
        let Some(local) = at(0).local() else { return };
        let filled = draft.chunk.filled()[local.column()];
        let is_leaves = |draft: &Draft, y| draft.get(at(y)).is_some_and(|state| state.behaviour() == Behaviour::Leaves);
        let mut rng = self.rng.at(column.x, column.z);
        let mut sow = |draft: &mut Draft, plants: &[Plant], y, growth| self.sow(draft, plants, at(y), growth, &mut rng);

        let surface = column.height.max(SEA_LEVEL) as u32 + 1;
        if column.height == SEA_LEVEL && spot.wet >> SEA_LEVEL != 0 {
            sow(draft, &plants.shore, surface, Face::Up);
        }
        sow(draft, if column.is_dry() { &plants.ground } else { &plants.water }, surface, Face::Up);
        if let Some(floor) = (hollow & !filled & filled << 1).checked_ilog2()
            && filled >> floor != 0
        {
            sow(draft, &plants.cave, floor, Face::Up);
        }
        let overhead = filled.unbounded_shr(surface);
        if overhead != 0 {
            let (lowest, highest) = (surface + overhead.trailing_zeros(), filled.ilog2());
            if is_leaves(draft, highest) {
                sow(draft, &plants.canopy, highest + 1, Face::Up);
            }
            if is_leaves(draft, lowest) {
                sow(draft, &plants.hanging, lowest - 1, Face::Down);
            }
        }
    }

    #[inline]
    fn sow(&self, draft: &mut Draft, plants: &[Plant], pos: BlockPos, growth: Face, rng: &mut PositionalRng) {
        let point = glam::dvec2(pos.x.into(), pos.z.into());
        for (kind, plant) in plants.iter().enumerate() {
            if rng.fraction() >= plant.chance || !self.clumps.covers(point, kind, plant.share) {
                continue;
            }
            if growth == Face::Up && !draft.get(pos.below()).is_some_and(|below| holds(below, plant.state)) {
                continue;
            }
            for pos in (0..rng.within(&plant.height)).map(|step| pos + growth.normal() * step) {
                if !draft.get(pos).is_some_and(State::is_air) {
                    break;
                }
                draft.set(pos, plant.state);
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
