//! A fast path for wire, with the same outcome as the plain rules, update for update.
//!
//! When a line loses its power, each wire steps down some eight times and is updated hundreds of times. While nothing
//! but the power in wires changes, all that those updates look up stays the same, so it is looked up once. A block that
//! is not wire is left out of an update if nothing that it could tell has changed since its last.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::component::{Component, MAX_POWER};
use super::fan::{Bookmark, Fan};
use super::probe::Probe;
use crate::space::{BlockPos, Face};

/// The work of finding a wire's inputs, and of finding its listeners, in the units of the machines' budget.
const INPUTS_COST: u32 = 2;
const TARGETS_COST: u32 = 4;
/// Room for more nodes than this is given back, since clearing a map costs as much as it is large.
const KEPT_ROOM: usize = 512;

/// What a fan calls for next.
pub enum FanStep {
    /// A block update for the block there.
    Tell(BlockPos),
    /// The wire at the centre of this fan is to take this power, and send the fan.
    Change { fan: Fan, power: u8, is_first: bool },
}

/// A block that listens, wire or not.
struct Node {
    pos: BlockPos,
    component: &'static Component,
    /// The clock that the node follows, as it was at the node's last update. See [`Net::clock_of`].
    updated_at: u32,
    /// The rest is only for a wire.
    power: u8,
    has_changed: bool,
    /// The power from anything but wire, and the wire's part of [`Net::feeders`].
    inputs: Option<(u8, Range<u32>)>,
    /// The wire's part of [`Net::targets`].
    targets: Option<Range<u32>>,
}

/// A node that a fan updates, and the [`Fan::sent`] after that.
#[derive(Clone, Copy)]
struct Target {
    node: u32,
    sent: u8,
}

/// What is known of the wires in the running chain of updates.
#[derive(Default)]
pub struct Net {
    generation: u32,
    nodes: Vec<Node>,
    numbers: FxHashMap<BlockPos, u32>,
    feeders: Vec<u32>,
    targets: Vec<Target>,
    /// How often a wire has changed its power, and how often from or to none at all.
    changes: u32,
    switches: u32,
}

impl Net {
    /// Must be called when anything changes that a wire or its listeners could tell, unless [`Self::next_step`] asked
    /// for the change.
    #[inline]
    pub fn forget(&mut self) {
        if !self.nodes.is_empty() {
            self.clear();
        }
    }

    /// Goes through a fan as far as the first update that may do anything.
    pub fn next_step(&mut self, fan: &mut Fan, probe: &Probe, work: &mut u32) -> Option<FanStep> {
        let mut bookmark = match fan.bookmark {
            Some(bookmark) if bookmark.generation == self.generation => bookmark,
            _ if fan.sent == 0 => self.bookmark_of(fan.center, probe),
            // Blocks have changed under the fan, and may well go on doing so.
            _ => return fan.next_listener(probe).map(FanStep::Tell),
        };
        let targets = self.targets_of(bookmark.node, probe, work);
        for index in targets.start + u32::from(bookmark.done)..targets.end {
            let Target { node, sent } = self.targets[index as usize];
            bookmark.done += 1;
            if let Some(step) = self.update(node, probe, work) {
                fan.sent = sent;
                fan.bookmark = Some(bookmark);
                return Some(step);
            }
        }
        None
    }

    #[inline]
    fn update(&mut self, number: u32, probe: &Probe, work: &mut u32) -> Option<FanStep> {
        let clock = self.clock_of(self.nodes[number as usize].component);
        let node = &mut self.nodes[number as usize];
        if std::mem::replace(&mut node.updated_at, clock) == clock {
            return None;
        }
        if !node.component.is_wire {
            return Some(FanStep::Tell(node.pos));
        }
        let (from_blocks, feeders) = self.inputs_of(number, probe, work);
        let feeders = &self.feeders[feeders.start as usize..feeders.end as usize];
        let strongest = feeders.iter().map(|&feeder| self.nodes[feeder as usize].power).max().unwrap_or(0);
        let power = from_blocks.max(strongest.saturating_sub(1));
        let node = &mut self.nodes[number as usize];
        if power == node.power {
            return None;
        }
        self.changes += 1;
        self.switches += u32::from(power == 0 || node.power == 0);
        node.power = power;
        node.updated_at = self.changes;
        let bookmark = Some(Bookmark { generation: self.generation, node: number, done: 0 });
        let is_first = !std::mem::replace(&mut node.has_changed, true);
        Some(FanStep::Change { fan: Fan { bookmark, ..Fan::around(node.pos) }, power, is_first })
    }

    /// Only wires and comparators can tell one strength from another.
    #[inline]
    fn clock_of(&self, component: &Component) -> u32 {
        if component.is_wire || component.is_comparator { self.changes } else { self.switches }
    }

    fn bookmark_of(&mut self, pos: BlockPos, probe: &Probe) -> Bookmark {
        Bookmark { generation: self.generation, node: self.node_at(pos, probe.component(pos)), done: 0 }
    }

    #[inline]
    fn node_at(&mut self, pos: BlockPos, component: &'static Component) -> u32 {
        *self.numbers.entry(pos).or_insert_with(|| {
            let power = component.level;
            self.nodes.push(Node {
                pos,
                component,
                updated_at: u32::MAX,
                power,
                has_changed: false,
                inputs: None,
                targets: None,
            });
            self.nodes.len() as u32 - 1
        })
    }

    #[inline]
    fn inputs_of(&mut self, number: u32, probe: &Probe, work: &mut u32) -> (u8, Range<u32>) {
        let Node { pos, ref inputs, .. } = self.nodes[number as usize];
        if let Some(inputs) = inputs {
            return inputs.clone();
        }
        *work = work.saturating_add(INPUTS_COST);
        let (from_blocks, start) = (probe.power_into_wire(pos), self.feeders.len() as u32);
        if from_blocks < MAX_POWER {
            probe.for_each_feeder(pos, |feeder, component| {
                let node = self.node_at(feeder, component);
                self.feeders.push(node);
            });
        }
        let inputs = (from_blocks, start..self.feeders.len() as u32);
        // An output that is worked out from its own inputs may depend on these very wires.
        if !probe.take_has_recursed() {
            self.nodes[number as usize].inputs = Some(inputs.clone());
        }
        inputs
    }

    #[inline]
    fn targets_of(&mut self, number: u32, probe: &Probe, work: &mut u32) -> Range<u32> {
        let Node { pos: center, ref targets, .. } = self.nodes[number as usize];
        if let Some(targets) = targets {
            return targets.clone();
        }
        *work = work.saturating_add(TARGETS_COST);
        let start = self.targets.len() as u32;
        let mut sent = 0;
        for hub in Fan::hubs(center) {
            for side in Face::ALL {
                sent += 1;
                let pos = hub.step(side);
                let component = probe.component(pos);
                if component.listens {
                    let node = if pos == center { number } else { self.node_at(pos, component) };
                    self.targets.push(Target { node, sent });
                }
            }
        }
        let targets = start..self.targets.len() as u32;
        self.nodes[number as usize].targets = Some(targets.clone());
        targets
    }

    fn clear(&mut self) {
        let generation = self.generation.wrapping_add(1);
        if self.nodes.len() > KEPT_ROOM {
            *self = Self::default();
        }
        self.generation = generation;
        self.nodes.clear();
        self.numbers.clear();
        self.feeders.clear();
        self.targets.clear();
        self.changes = 0;
        self.switches = 0;
    }
}
