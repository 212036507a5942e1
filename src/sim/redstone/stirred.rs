//! Which parts a change may affect.

use glam::IVec3;

use super::probe::Probe;
use crate::content::Behaviour;
use crate::space::{BlockPos, Face, FaceSet};

/// The steps to the neighbours of a block's neighbours, each with the neighbours that lie on the way.
const BEYOND: [(IVec3, Face, Face); 18] = {
    let mut steps = [(IVec3::ZERO, Face::Up, Face::Up); 18];
    let (mut pair, mut count) = (0, 0);
    while pair < 36 {
        let (first, second) = (Face::ALL[pair / 6], Face::ALL[pair % 6]);
        if first.index() == second.index() || first.axis() < second.axis() {
            steps[count] = (first.normal().wrapping_add(second.normal()), first, second);
            count += 1;
        }
        pair += 1;
    }
    steps
};

/// The blocks that are one or two steps away, which is as far as a source of power reaches by itself.
#[inline]
pub fn two_steps_from(pos: BlockPos) -> impl Iterator<Item = BlockPos> {
    Face::ALL.iter().map(move |&side| pos.step(side)).chain(BEYOND.iter().map(move |&(step, ..)| pos + step))
}

/// The parts that have yet to look at their surroundings. One may be listed twice.
#[derive(Default)]
pub struct PendingUpdates {
    pub wires: Vec<BlockPos>,
    pub others: Vec<BlockPos>,
}

impl PendingUpdates {
    /// Does nothing if there is no such part at `pos`.
    #[inline]
    pub fn add(&mut self, probe: &Probe, pos: BlockPos) {
        match probe.part(pos) {
            part if part.is_wire() => self.wires.push(pos),
            part if part.listens => self.others.push(pos),
            _ => {}
        }
    }

    /// Every part within two steps of `pos`.
    pub fn add_around(&mut self, probe: &Probe, pos: BlockPos) {
        two_steps_from(pos).for_each(|near| self.add(probe, near));
    }

    /// Those of them that power from `pos` can reach, and the pistons, which may have power that they have not noticed.
    #[inline]
    pub fn add_fed<const WIRES: bool>(&mut self, probe: &Probe, pos: BlockPos) {
        let mut conductors = FaceSet::NONE;
        for side in Face::ALL {
            let part = probe.part(pos.step(side));
            if part.conducts {
                conductors = conductors.with(side);
            }
            if part.listens && (WIRES || !part.is_wire()) {
                self.add(probe, pos.step(side));
            }
        }
        for &(step, first, second) in &BEYOND {
            let part = probe.part(pos + step);
            let is_fed = conductors.contains(first) || conductors.contains(second);
            if part.listens && (WIRES || !part.is_wire()) && (is_fed || part.kind == Behaviour::Piston) {
                self.add(probe, pos + step);
            }
        }
    }
}
