//! What grows and what withers: leaves, saplings, grass, crops and stalks.

use std::ops::RangeInclusive;

use crate::content::{Behaviour, BlockLink, State, Tag};
use crate::sim::{Sim, TICKS_PER_SECOND};
use crate::space::{BlockPos, Face, Region};

/// Leaves live within this many steps of a log, through other leaves.
const LEAF_REACH: usize = 6;
/// Of either kind, by day or night.
const GROWING_LIGHT: u8 = 9;
/// Water keeps farmland wet this far off.
const WATERING_REACH: i32 = 4;
const WET: u8 = 7;
const TALLEST_STALK: i32 = 3;

impl Sim {
    pub(super) fn stir_growth(&mut self, pos: BlockPos, state: &'static State) {
        if let Some(seconds) = self.wait(pos, state).filter(|_| !self.dimension.schedule.has(pos)) {
            let delay = self.rng.within(seconds.start() * TICKS_PER_SECOND..=seconds.end() * TICKS_PER_SECOND);
            self.schedule_update(pos, delay, 0);
        }
    }

    /// The seconds until it may change, if it may.
    fn wait(&self, pos: BlockPos, state: &'static State) -> Option<RangeInclusive<u32>> {
        let above = || self.dimension.world.get(pos.above());
        match state.behaviour() {
            Behaviour::Leaves if !state.flag("persistent") => Some(1..=8),
            Behaviour::Sapling => Some(90..=240),
            Behaviour::Crop if riper(state) == state => None,
            Behaviour::Crop if self.dimension.world.get(pos.below()).flag("moisture") => Some(25..=50),
            Behaviour::Crop => Some(70..=140),
            Behaviour::Stalk if above().is_air() && !self.is_tall(pos, state) => Some(90..=240),
            Behaviour::Grass if smothers(above()) => Some(20..=60),
            Behaviour::Farmland if self.tended(pos, state) != state => Some(1..=3),
            Behaviour::Inert if self.grass_for(pos, state).is_some() => Some(20..=90),
            _ => None,
        }
    }

    pub(super) fn grow(&mut self, pos: BlockPos, state: &'static State) {
        if self.wait(pos, state).is_none() {
            return;
        }
        match state.behaviour() {
            Behaviour::Leaves if self.is_near_log(pos) => {}
            Behaviour::Leaves => self.break_block(pos),
            Behaviour::Sapling | Behaviour::Crop | Behaviour::Stalk => {
                if self.is_lit(pos) {
                    self.ripen(pos);
                }
                // Water may have come or gone, too far off for the soil to notice.
                self.stir(pos.below());
                self.stir(pos);
            }
            Behaviour::Grass => self.set_block(pos, reverted(state)),
            Behaviour::Farmland => self.set_block(pos, self.tended(pos, state)),
            _ => {
                if let Some(grass) = self.grass_for(pos, state).filter(|_| self.is_lit(pos.above())) {
                    self.set_block(pos, grass);
                    Region::around(pos, 1).blocks().for_each(|near| self.stir(near));
                }
            }
        }
    }

    /// Takes a plant one stage further, and says whether it could.
    pub(in crate::sim) fn ripen(&mut self, pos: BlockPos) -> bool {
        let state = self.dimension.world.get(pos);
        let blocks = match state.behaviour() {
            Behaviour::Crop if riper(state) != state => vec![(pos, riper(state))],
            Behaviour::Stalk if self.wait(pos, state).is_some() => vec![(pos.above(), state)],
            Behaviour::Sapling => self.tree(pos, state).unwrap_or_default(),
            _ => return false,
        };
        let has_grown = !blocks.is_empty();
        self.set_blocks(blocks);
        has_grown
    }

    /// `None` if a log would have no room.
    fn tree(&mut self, pos: BlockPos, sapling: &State) -> Option<Vec<(BlockPos, &'static State)>> {
        let tree = self.dimension.world.content.tree(sapling.block.tree.as_ref()?).ok()?;
        let mut blocks = Vec::new();
        for (offset, state) in tree.grow(&mut || self.rng.roll()) {
            let (at, there) = (pos + offset, self.dimension.world.get(pos + offset));
            let gives_way = at == pos || there.has(Tag::Replaceable) || there.behaviour() == Behaviour::Leaves;
            match (gives_way && at.local().is_some(), state.has(Tag::Log)) {
                (true, _) => blocks.push((at, state)),
                (false, true) => return None,
                (false, false) => {}
            }
        }
        // Where a log and leaves share a place, the log comes last and stays.
        blocks.reverse();
        Some(blocks)
    }

    fn is_lit(&self, pos: BlockPos) -> bool {
        let light = self.dimension.world.light(pos);
        light.sky().max(light.block()) >= GROWING_LIGHT
    }

    fn is_tall(&self, top: BlockPos, stalk: &State) -> bool {
        (1..TALLEST_STALK).all(|down| self.dimension.world.get(top.offset(0, -down, 0)).block == stalk.block)
    }

    fn is_near_log(&self, leaves: BlockPos) -> bool {
        let mut seen = rustc_hash::FxHashSet::from_iter([leaves]);
        let mut edge = vec![leaves];
        for _ in 0..LEAF_REACH {
            let around = edge.iter().flat_map(|pos| Face::ALL.map(|face| pos.step(face)));
            edge = around.filter(|&pos| seen.insert(pos)).collect();
            // An unknown block may well be a log.
            if edge
                .iter()
                .map(|&pos| self.dimension.world.get(pos))
                .any(|near| near.has(Tag::Log) || near.block.is_unknown)
            {
                return true;
            }
            edge.retain(|&pos| self.dimension.world.get(pos).behaviour() == Behaviour::Leaves);
        }
        false
    }

    /// The grass that could spread to this bare soil.
    fn grass_for(&self, pos: BlockPos, soil: &State) -> Option<&'static State> {
        if !soil.has(Tag::Soil)
            || Some(self.dimension.world.get(pos.above())).is_some_and(|over| over.opaque || over.is_fluid())
        {
            return None;
        }
        let mut near = Region::around(pos, 1).blocks().map(|near| self.dimension.world.get(near));
        let grass = near.find(|near| near.behaviour() == Behaviour::Grass && reverted(near).block == soil.block)?;
        Some(grass.block.default_state())
    }

    /// What farmland should be, given what is on and around it.
    fn tended(&self, pos: BlockPos, farmland: &'static State) -> &'static State {
        if smothers(self.dimension.world.get(pos.above())) {
            return reverted(farmland);
        }
        let reach = WATERING_REACH;
        let mut around = Region::between(pos.offset(-reach, 0, -reach), pos.offset(reach, 1, reach)).blocks();
        farmland.with_number(
            "moisture",
            if around.any(|near| self.dimension.world.get(near).has(Tag::Water)) { WET } else { 0 },
        )
    }
}

/// An unknown block may well be a plant.
fn smothers(cover: &State) -> bool {
    cover.opaque && !cover.block.is_unknown
}

/// The same crop if it is ripe.
fn riper(crop: &'static State) -> &'static State {
    crop.with_number("age", crop.number("age").saturating_add(1))
}

fn reverted(state: &'static State) -> &'static State {
    state.block.link(BlockLink::Reverts).map_or(state, |block| block.default_state())
}
