//! What grows from a cave's floor, roof and walls.

use std::ops::RangeInclusive;
use std::slice;

use super::cave_map::CaveMap;
use super::hollow::Hollow;
use super::patterns::{CaveList, CavePatterns};
use crate::content::property::{Connection, connection};
use crate::content::{CaveBiome, CavePlant, Plant, State};
use crate::space::{BlockPos, Face};
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;

/// The air that is left beyond the tip of a plant of more than one block.
const CLEARANCE: i32 = 2;

/// What a plant of a cave biome and a cave plant of the surface's biome have in common.
struct Sowing<'a> {
    /// From the tip to the root. The last repeats.
    states: &'a [&'static State],
    share: f64,
    chance: f64,
    height: &'a RangeInclusive<i32>,
}

impl<'a> From<&'a CavePlant> for Sowing<'a> {
    fn from(plant: &'a CavePlant) -> Self {
        Self { states: &plant.states, share: plant.share, chance: plant.chance, height: &plant.height }
    }
}

impl<'a> From<&'a Plant> for Sowing<'a> {
    fn from(plant: &'a Plant) -> Self {
        Self { states: slice::from_ref(&plant.state), share: plant.share, chance: plant.chance, height: &plant.height }
    }
}

/// Sows one gap of one stack.
pub struct CaveSower<'a> {
    pub proto: &'a mut ProtoColumn,
    pub patterns: &'a CavePatterns,
    pub hollow: &'a Hollow,
    pub rng: PositionalRng,
}

impl CaveSower<'_> {
    /// `pos` gives the stack's x and z.
    pub fn sow_all(&mut self, map: &CaveMap, biome: &CaveBiome, pos: BlockPos) {
        let at = |y| BlockPos { y, ..pos };
        let Hollow { air, roof, .. } = *self.hollow;
        self.sow(CaveList::HangingPlants, &biome.hanging_plants, at(roof - 1), Face::Down);
        if !self.hollow.is_flooded() {
            self.sow(CaveList::Plants, &biome.plants, at(air), Face::Up);
            self.sow(CaveList::SurfaceBiomePlants, &map.stack(pos).land.biome.plants.cave, at(air), Face::Up);
        }
        for side in Face::COMPASS {
            let next = map.stack(pos.step(side));
            for y in (air..roof).filter(|&y| next.is_rock(y)) {
                self.sow_on_wall(&biome.wall_plants, at(y), side);
            }
        }
    }

    /// Grows the first of `plants` that takes `root` and fits there, in the direction `growth`.
    fn sow<'p, P>(&mut self, list: CaveList, plants: &'p [P], root: BlockPos, growth: Face)
    where
        &'p P: Into<Sowing<'p>>,
    {
        for (entry, plant) in plants.iter().map(Into::into).enumerate() {
            if self.rng.fraction() >= plant.chance || !self.patterns.covers(list, entry, plant.share, root) {
                continue;
            }
            let height = self.rng.within(plant.height);
            let state = |step: i32| plant.states[((height - 1 - step) as usize).min(plant.states.len() - 1)];
            let needed = if height == 1 { 1 } else { height + CLEARANCE };
            let has_room = (0..needed).all(|step| self.is_air(root + growth.normal() * step));
            let holder = self.proto.get(root.step(growth.opposite()));
            if has_room && holder.is_some_and(|holder| holds(holder, state(0), growth)) {
                for step in 0..height {
                    self.proto.set(root + growth.normal() * step, state(step));
                }
                return;
            }
        }
    }

    /// Puts the first of `plants` that takes `pos` against the wall that is on its `side`.
    fn sow_on_wall(&mut self, plants: &[CavePlant], pos: BlockPos, side: Face) {
        for (entry, plant) in plants.iter().enumerate() {
            let is_taken = self.rng.fraction() < plant.chance
                && self.patterns.covers(CaveList::WallPlants, entry, plant.share, pos);
            if is_taken && self.is_air(pos) {
                let state = plant.states[0].with_facing(side.opposite());
                self.proto.set(pos, connection(side).map_or(state, |side| state.with(side, Connection::True)));
            }
        }
    }

    fn is_air(&self, pos: BlockPos) -> bool {
        self.proto.get(pos).is_some_and(State::is_air)
    }
}

fn holds(holder: &State, plant: &State, growth: Face) -> bool {
    match &plant.block.stands_on[..] {
        [] => holder.firm.contains(growth),
        tags => tags.iter().any(|&tag| holder.has(tag)),
    }
}
