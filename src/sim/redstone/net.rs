//! Settling the power in wires.
//!
//! A wire carries the most that any source gives it, or one less than a wire that feeds it. As with light, all power
//! that may have come through a pending wire is taken away, and what is left spreads back. That touches no wire more
//! than 15 steps from a change, however large the net, and each block is written once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::component::{Components, MAX_POWER};
use super::pending::PendingUpdates;
use super::probe::Probe;
use super::wire_shape::{Branch, WireShape};
use crate::content::property::POWER;
use crate::space::BlockPos;
use crate::world::World;

/// The work of finding one wire's power anew, in the units of the circuits' budget.
const WIRE_COST: u32 = 5;
/// Room for more wires than this is given back, since clearing a map costs as much as it is large.
const KEPT_ROOM: usize = 512;

/// A wire whose power is in doubt.
struct Node {
    pos: BlockPos,
    old: u8,
    power: u8,
    shape: WireShape,
    /// The wire's part of [`Net::branches`].
    branches: Range<usize>,
}

/// The wires that are being settled. It is empty between calls, and kept only for its memory.
#[derive(Default)]
pub struct Net {
    nodes: Vec<Node>,
    numbers: FxHashMap<BlockPos, usize>,
    branches: Vec<Branch>,
    /// The numbers of the nodes that have yet to pass their power on, by that power.
    spreading: [Vec<usize>; MAX_POWER as usize + 1],
}

impl Net {
    /// See [`super::Circuits::settle_wires`].
    pub fn settle(&mut self, world: &mut World, components: &Components, pending: &mut PendingUpdates) -> u32 {
        self.solve(&Probe::new(world, components), &pending.wires);
        let work = pending.wires.len() as u32 + self.nodes.len() as u32 * WIRE_COST;
        pending.wires.clear();
        world.edit(|writer| {
            self.nodes.retain(|node| {
                let mut wire = writer.get(node.pos);
                if node.shape != WireShape::of(components.get(wire.id)) {
                    wire = node.shape.given_to(wire);
                }
                writer.set(node.pos, wire.with(POWER, node.power)).is_some()
            });
        });
        let probe = Probe::new(world, components);
        for node in &self.nodes {
            pending.add_fed::<false>(&probe, node.pos);
        }
        self.clear();
        work
    }

    fn solve(&mut self, probe: &Probe, pending: &[BlockPos]) {
        for &pos in pending {
            if !self.numbers.contains_key(&pos) && !is_settled(probe, pos) {
                self.add(probe, pos);
            }
        }
        self.drain(probe);
        self.refill(probe);
        self.spread(probe);
    }

    fn add(&mut self, probe: &Probe, pos: BlockPos) -> usize {
        let wire = probe.component(pos);
        let first = self.branches.len();
        let shape = probe.survey_wire(pos, |branch| self.branches.push(branch)).taken_by(wire);
        self.numbers.insert(pos, self.nodes.len());
        self.nodes.push(Node { pos, old: wire.level, power: 0, shape, branches: first..self.branches.len() });
        self.nodes.len() - 1
    }

    /// Adds every wire that may owe its power to a node.
    fn drain(&mut self, probe: &Probe) {
        let mut number = 0;
        while let Some(node) = self.nodes.get(number) {
            let old = node.old;
            for index in node.branches.clone() {
                let Branch { pos, power, takes, .. } = self.branches[index];
                if takes && power > 0 && power < old && !self.numbers.contains_key(&pos) {
                    self.add(probe, pos);
                }
            }
            number += 1;
        }
    }

    /// Gives each node what it gets from sources, and from wires that are not in doubt.
    fn refill(&mut self, probe: &Probe) {
        for (number, node) in self.nodes.iter_mut().enumerate() {
            node.power = probe.power_into_wire(node.pos);
            for branch in &self.branches[node.branches.clone()] {
                if branch.gives && branch.power > node.power + 1 && !self.numbers.contains_key(&branch.pos) {
                    node.power = branch.power - 1;
                }
            }
            if node.power > 1 {
                self.spreading[usize::from(node.power)].push(number);
            }
        }
    }

    fn spread(&mut self, probe: &Probe) {
        for power in (2..=MAX_POWER).rev() {
            while let Some(number) = self.spreading[usize::from(power)].pop() {
                for index in self.nodes[number].branches.clone() {
                    let branch = self.branches[index];
                    let known = self.numbers.get(&branch.pos).copied();
                    if branch.takes && known.map_or(branch.power, |next| self.nodes[next].power) < power - 1 {
                        let next = known.unwrap_or_else(|| self.add(probe, branch.pos));
                        self.nodes[next].power = power - 1;
                        if power > 2 {
                            self.spreading[usize::from(power - 1)].push(next);
                        }
                    }
                }
            }
        }
    }

    fn clear(&mut self) {
        if self.numbers.len() > KEPT_ROOM {
            *self = Self::default();
        }
        self.nodes.clear();
        self.numbers.clear();
        self.branches.clear();
    }
}

/// Whether the wire at `pos` has the right shape and power. It is also true of a block that is no longer a wire.
fn is_settled(probe: &Probe, pos: BlockPos) -> bool {
    let wire = probe.component(pos);
    let mut fed = 0;
    let joined = probe.survey_wire(pos, |branch| fed = fed.max(branch.power * u8::from(branch.gives)));
    let has_its_power = || wire.level == probe.power_into_wire(pos).max(fed.saturating_sub(1));
    !wire.is_wire || (joined.taken_by(wire) == WireShape::of(wire) && has_its_power())
}
