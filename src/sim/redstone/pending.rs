//! Which components a change may affect.

use glam::IVec3;

use super::probe::Probe;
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

/// The components that have yet to look at their inputs. A component may be listed twice.
#[derive(Default)]
pub struct PendingUpdates {
    pub wires: Vec<BlockPos>,
    pub others: Vec<BlockPos>,
}

impl PendingUpdates {
    /// Adds the block at `pos`, if it is a component that listens.
    #[inline]
    pub fn add(&mut self, probe: &Probe, pos: BlockPos) {
        match probe.component(pos) {
            component if component.is_wire => self.wires.push(pos),
            component if component.listens => self.others.push(pos),
            _ => {}
        }
    }

    /// Adds every component within two steps of `pos`.
    pub fn add_around(&mut self, probe: &Probe, pos: BlockPos) {
        for near in two_steps_from(pos) {
            self.add(probe, near);
        }
    }

    /// Adds the components that power can reach which leaves `pos` on one `side` only.
    pub fn add_fed_towards(&mut self, probe: &Probe, pos: BlockPos, side: Face) {
        let ahead = pos.step(side);
        self.add(probe, ahead);
        let conducts = probe.component(ahead).conducts;
        for onward in Face::ALL {
            let next = ahead.step(onward);
            if onward != side.opposite() && (conducts || probe.component(next).is_quasi_connected) {
                self.add(probe, next);
            }
        }
    }

    /// Adds the components within two steps that power from `pos` can reach, wires only with `WIRES`. It also adds the
    /// quasi-connected ones, which may have power that they have not noticed.
    #[inline]
    pub fn add_fed<const WIRES: bool>(&mut self, probe: &Probe, pos: BlockPos) {
        let mut conductors = FaceSet::NONE;
        for side in Face::ALL {
            let component = probe.component(pos.step(side));
            if component.conducts {
                conductors = conductors.with(side);
            }
            if component.listens && (WIRES || !component.is_wire) {
                self.add(probe, pos.step(side));
            }
        }
        for &(step, first, second) in &BEYOND {
            let component = probe.component(pos + step);
            let is_fed = conductors.contains(first) || conductors.contains(second);
            if component.listens && (WIRES || !component.is_wire) && (is_fed || component.is_quasi_connected) {
                self.add(probe, pos + step);
            }
        }
    }
}
