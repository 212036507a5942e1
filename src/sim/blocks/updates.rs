//! Block updates and shape updates, in Java Edition's order.
//!
//! An update that is posted from outside runs at once, with all that follows from it. One that is posted while another
//! runs waits until that block has had its say, and then goes before all that were waiting already.

use super::{BlockContext, support};
use crate::content::State;
use crate::sim::behaviours::waterlogging;
use crate::sim::redstone::{COMPASS_ORDER, Fan, SHAPE_ORDER};
use crate::space::{BlockPos, Face, FaceSet};
use crate::world::TickPriority;

/// The most blocks that one chain of updates may ask to look at their power. Any more are asked as block events, which
/// count against the budget, so a chain without end stalls nothing.
const MAX_CHAIN: u32 = 40_000;

/// Some blocks that are still to be told of a change.
#[derive(Clone, Copy)]
pub(super) enum Update {
    /// A block update for one block.
    Power { pos: BlockPos, is_from_source: bool },
    /// Block updates for the neighbours on these sides, in the order of [`Face::ALL`].
    Neighbors { pos: BlockPos, sides: FaceSet, is_from_source: bool },
    /// Block updates for all within two steps of a wire whose power has changed.
    Wire(Fan),
    /// A shape update for one block, whose neighbour on `side` has changed.
    Shape { pos: BlockPos, side: Face },
    /// Shape updates for the neighbours, from this index of [`SHAPE_ORDER`] on. Most blocks ignore a mere switch.
    Shapes { pos: BlockPos, next: usize, is_switch: bool },
    /// The block itself has been put there by hand.
    Settle(BlockPos),
}

impl Update {
    pub fn shapes(pos: BlockPos, is_switch: bool) -> Self {
        Self::Shapes { pos, next: 0, is_switch }
    }
}

/// A dimension's working state for block updates. None of it is saved.
#[derive(Default)]
pub(in crate::sim) struct BlockUpdates {
    /// The updates that wait, with the next one last. It is empty between calls.
    pub(super) stack: Vec<Update>,
    /// What the running update has posted, in order.
    posted: Vec<Update>,
    /// The length of the running chain, or `None` if none is running.
    chain: Option<u32>,
    is_from_source: bool,
    /// See [`BlockContext::while_lifting`].
    pub(super) lifted: Vec<BlockPos>,
    /// Changes are being recorded for an undo. Blocks then break without drops, since the undo would duplicate those.
    pub(super) is_undoable: bool,
    /// The work that timers have done in this tick.
    pub(super) timer_work: u32,
}

impl BlockContext<'_> {
    /// Has the block at `pos` look at its power, because of `cause`.
    pub(in crate::sim) fn update_power(&mut self, pos: BlockPos, cause: &State) {
        self.post(Update::Power { pos, is_from_source: self.component(cause).is_source() });
    }

    /// Has the six neighbours of `pos` look at their power, because of `cause`.
    pub(in crate::sim) fn update_neighbors(&mut self, pos: BlockPos, cause: &State) {
        self.post(Update::Neighbors { pos, sides: FaceSet::ALL, is_from_source: self.component(cause).is_source() });
    }

    /// Updates the block on one `side` of a source, and then that block's other neighbours.
    pub(in crate::sim) fn update_output(&mut self, pos: BlockPos, side: Face) {
        let ahead = pos.step(side);
        self.post(Update::Power { pos: ahead, is_from_source: true });
        self.post(Update::Neighbors { pos: ahead, sides: FaceSet::ALL.without(side.opposite()), is_from_source: true });
    }

    /// Updates the comparators that may read the block at `pos`.
    pub(in crate::sim) fn update_comparators(&mut self, pos: BlockPos) {
        for side in COMPASS_ORDER {
            let near = pos.step(side);
            let reader = if self.component_at(near).conducts { near.step(side) } else { near };
            if self.component_at(reader).is_comparator {
                self.post(Update::Power { pos: reader, is_from_source: false });
            }
        }
    }

    /// Tells the six neighbours of `pos` that its shape has changed.
    pub(in crate::sim) fn update_shapes(&mut self, pos: BlockPos) {
        self.post(Update::shapes(pos, false));
    }

    /// If `state` is wire, tells the wires above and below the sides that it runs to that its shape has changed.
    pub(in crate::sim) fn update_diagonal_shapes(&mut self, pos: BlockPos, state: &State) {
        let sides = self.component(state).sides();
        for side in COMPASS_ORDER.into_iter().filter(|&side| sides.contains(side)) {
            let beside = pos.step(side);
            if self.component_at(beside).is_wire {
                continue;
            }
            for diagonal in [beside.below(), beside.above()] {
                if self.component_at(diagonal).is_wire {
                    self.post(Update::Shape { pos: diagonal, side: side.opposite() });
                }
            }
        }
    }

    /// Whether the running block update came from something that can give power.
    pub(in crate::sim) fn is_update_from_source(&self) -> bool {
        self.sim.dimension.updates.is_from_source
    }

    pub(super) fn post(&mut self, update: Update) {
        let updates = &mut self.sim.dimension.updates;
        if updates.chain.is_some() {
            return updates.posted.push(update);
        }
        updates.chain = Some(0);
        let mut next = Some(update);
        while let Some(update) = next {
            self.run_first_of(update);
            let BlockUpdates { stack, posted, .. } = &mut self.sim.dimension.updates;
            while let Some(update) = posted.pop() {
                stack.push(update);
            }
            next = stack.pop();
        }
        self.sim.dimension.updates.chain = None;
        self.sim.dimension.circuits.net.forget();
    }

    /// Tells the first block of `update` that cares, and leaves the rest on the stack.
    fn run_first_of(&mut self, update: Update) {
        match update {
            Update::Power { pos, is_from_source } => self.tell_power(pos, is_from_source),
            Update::Neighbors { pos, mut sides, is_from_source } => {
                self.spend_work(1);
                let probe = self.probe();
                let listener = Face::ALL.into_iter().find(|&side| {
                    let is_left = sides.contains(side);
                    sides = sides.without(side);
                    is_left && probe.component(pos.step(side)).listens
                });
                if let Some(side) = listener {
                    self.sim.dimension.updates.stack.push(Update::Neighbors { pos, sides, is_from_source });
                    self.tell_power(pos.step(side), is_from_source);
                }
            }
            Update::Wire(fan) => self.run_first_of_fan(fan),
            Update::Shape { pos, side } => self.tell_shape(pos, side),
            Update::Shapes { pos, next, is_switch } => {
                self.spend_work(1);
                let probe = self.probe();
                let cares = |&index: &usize| {
                    let component = probe.component(pos.step(SHAPE_ORDER[index]));
                    if is_switch { component.sees_switches } else { !component.is_air }
                };
                if let Some(index) = (next..SHAPE_ORDER.len()).find(cares) {
                    self.sim.dimension.updates.stack.push(Update::Shapes { pos, next: index + 1, is_switch });
                    self.tell_shape(pos.step(SHAPE_ORDER[index]), SHAPE_ORDER[index].opposite());
                }
            }
            Update::Settle(pos) => {
                self.refit(pos);
                self.update_block(pos);
            }
        }
    }

    /// Has a part of a machine take the shape that suits its surroundings, and look at its power.
    pub(super) fn refit(&mut self, pos: BlockPos) {
        let state = self.get(pos);
        state.hooks().fit_in(self, pos, state);
        if self.component(state).listens {
            self.post(Update::Power { pos, is_from_source: false });
        }
    }

    /// Counts one more link of the running chain. Returns whether it has room for that.
    #[inline]
    pub(super) fn lengthen_chain(&mut self) -> bool {
        let chain = self.sim.dimension.updates.chain.get_or_insert(0);
        *chain += 1;
        *chain <= MAX_CHAIN
    }

    pub(super) fn tell_power(&mut self, pos: BlockPos, is_from_source: bool) {
        let state = self.get(pos);
        if !self.component(state).listens {
            return;
        }
        if !self.lengthen_chain() {
            return self.post_block_event(pos, state, TickPriority::Update);
        }
        self.spend_work(1);
        self.sim.dimension.updates.is_from_source = is_from_source;
        state.hooks().power_changed(self, pos, state);
    }

    /// The block breaks if it has lost its support.
    fn tell_shape(&mut self, pos: BlockPos, side: Face) {
        let state = self.get(pos);
        if state.support_direction() == Some(side.opposite()) && !support::is_held(self.world(), pos, state) {
            return self.break_block(pos);
        }
        state.hooks().shape_changed(self, pos, state, side);
        if state.is_waterlogged {
            waterlogging::schedule_spill(self, pos);
        }
    }
}
