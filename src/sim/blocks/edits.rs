//! Changes to many blocks that can be undone exactly.
//!
//! All the blocks of an edit are written first, with no updates. Then what the edit calls for reacts: everything, or
//! only its border. What the reactions change is recorded too, and leaves no drops.

use rustc_hash::FxHashMap;

use super::timers::FALL_DELAY;
use super::updates::Update;
use super::{BlockContext, ScheduledTick, support};
use crate::content::{State, StateId, Tag};
use crate::sim::Dimension;
use crate::sim::behaviours::waterlogging;
use crate::space::{BlockPos, Face};
use crate::world::{Patch, PendingTick, Replaced, TickPriority};

/// Where blocks that must stay as they were written meet the rest of the world.
pub enum Border<'a> {
    /// The border of a pasted copy, which is new to all that is around it. The function is given a block that has
    /// changed and one near it, and says whether the second is on the inside of the first's border.
    Copy(&'a dyn Fn(BlockPos, BlockPos) -> bool),
    /// The border of an undo or a redo.
    Restored {
        is_inside: &'a dyn Fn(BlockPos) -> bool,
        /// The [bystanders](Dimension::bystanders) of the change that is taken back. A bystander that is still as it
        /// was then has its old neighbours back, and so has nothing to react to.
        bystanders: &'a FxHashMap<BlockPos, (StateId, Option<PendingTick>)>,
        /// No tick has passed since that change, so any scheduled tick that a bystander has gained came of it.
        is_same_tick: bool,
    },
}

impl Dimension {
    /// The one of a block's scheduled ticks that a copy of it keeps: of several, that with the first priority.
    pub fn pending_tick(&self, pos: BlockPos) -> Option<PendingTick> {
        let own = self.schedule.at(pos).filter(|tick| tick.is_for(self.world.get(pos).block));
        own.min_by_key(|tick| tick.priority).map(ScheduledTick::pending)
    }

    /// The blocks that could react to a change of `blocks`, which come with their old states, and that are not
    /// themselves `changed`. Each has the scheduled tick that it had before the change began, at `first_serial`.
    pub fn bystanders(
        &self,
        blocks: impl IntoIterator<Item = (BlockPos, StateId)>,
        changed: impl Fn(BlockPos) -> bool,
        first_serial: u64,
    ) -> Vec<Patch> {
        let mut found = Vec::new();
        for (pos, old) in blocks {
            let note = |near: BlockPos| {
                if !changed(near) && self.is_reactive(self.world.get(near)) {
                    found.push((near, self.world.get(near).id));
                }
            };
            if self.reaches_far(pos, self.world.content.state(old)) {
                two_steps_from(pos).for_each(note);
            } else {
                Face::ALL.into_iter().map(|side| pos.step(side)).for_each(note);
            }
        }
        let mut patches = Patch::gather(found, []);
        for patch in &mut patches {
            let tick_of = |local| self.pending_tick(patch.chunk.block(local));
            let ticks = patch.blocks().filter_map(|(local, _)| Some((local, tick_of(local)?)));
            patch.updates = ticks.filter(|(_, tick)| tick.serial < first_serial).collect();
        }
        patches
    }

    /// Whether a neighbour's change can break the block, reshape it or set it going.
    fn is_reactive(&self, state: &State) -> bool {
        !state.is_air()
            && (state.traits().reacts_to_neighbors
                || state.support_direction().is_some()
                || state.is_waterlogged
                || state.has(Tag::Falls)
                || self.circuits.components.get(state.id).listens)
    }

    /// Whether the change from `old` to the block now at `pos` can matter to components that it does not touch.
    fn reaches_far(&self, pos: BlockPos, old: &State) -> bool {
        let components = [old, self.world.get(pos)].map(|state| self.circuits.components.get(state.id));
        components.iter().any(|component| component.is_source() || component.is_readable)
    }
}

impl BlockContext<'_> {
    /// Writes a patch, and nothing reacts. Returns the patch that takes the change back.
    pub fn write_patch(&mut self, patch: &Patch) -> Patch {
        let content = self.content();
        let mut inverse = Patch::new(patch.chunk);
        let mut changes = Vec::new();
        let Some(chunk) = self.world().loaded_chunk(patch.chunk) else { return inverse };
        for (local, given) in patch.blocks() {
            let old = content.state(chunk.get(local));
            let state = content.state(given);
            let block_entity = chunk.block_entities.get(&local);
            if old != state || block_entity != patch.block_entities.get(&local) {
                let pos = patch.chunk.block(local);
                inverse.push(local, old.id);
                inverse.block_entities.extend(block_entity.map(|block_entity| (local, block_entity.clone())));
                inverse.updates.extend(self.sim.dimension.pending_tick(pos).map(|tick| (local, tick)));
                changes.push((pos, state));
            }
        }
        self.apply(patch, &inverse, &changes);
        inverse.entities = self.sim.write_kept_entities(patch);
        inverse
    }

    /// Replaces the block entities and the ticks of `inverse` by those of `patch`, and sets the blocks.
    fn apply(&mut self, patch: &Patch, inverse: &Patch, changes: &[(BlockPos, &'static State)]) {
        for &local in inverse.block_entities.keys() {
            self.set_block_entity(patch.chunk.block(local), None);
        }
        for &local in inverse.updates.keys() {
            self.cancel_ticks(patch.chunk.block(local));
        }
        self.set_without_updates(changes);
        for (&local, block_entity) in &patch.block_entities {
            if self.world().block_entity(patch.chunk.block(local)) != Some(block_entity) {
                self.set_block_entity(patch.chunk.block(local), Some(block_entity.clone()));
            }
        }
        for (&local, &tick) in &patch.updates {
            self.restore_tick(patch.chunk.block(local), tick);
        }
        for &(pos, state) in changes {
            if state.traits().changes_with_time {
                self.resume_block(pos);
            }
            if self.component(state).is_container {
                self.wake_hoppers_at(pos);
            }
        }
    }

    /// Updates the blocks that were written, and their neighbours. `inverse` is what [`Self::write_patch`] returned.
    pub fn react_throughout(&mut self, inverse: &Patch) -> Replaced {
        self.start_recording(true);
        for (local, old) in inverse.blocks() {
            self.announce_edit(inverse.chunk.block(local), self.content().state(old));
        }
        self.stop_recording()
    }

    /// Updates only the blocks outside the border, and those inside that have something new to answer out there.
    pub fn react_at_border(&mut self, inverse: &Patch, border: &Border) -> Replaced {
        self.start_recording(true);
        for (local, old) in inverse.blocks() {
            self.react_around(inverse.chunk.block(local), self.content().state(old), border);
        }
        self.stop_recording()
    }

    /// [`Self::set_blocks`], returning all that it replaced. If that `is_undoable`, no block that breaks leaves drops.
    pub(in crate::sim) fn set_recorded(
        &mut self,
        blocks: Vec<(BlockPos, &'static State)>,
        is_undoable: bool,
    ) -> Replaced {
        self.start_recording(is_undoable);
        self.set_blocks(blocks);
        self.stop_recording()
    }

    pub(super) fn start_recording(&mut self, is_undoable: bool) {
        self.sim.dimension.world.watch();
        self.sim.dimension.updates.is_undoable = is_undoable;
    }

    pub(super) fn stop_recording(&mut self) -> Replaced {
        self.sim.dimension.updates.is_undoable = false;
        self.sim.dimension.world.take_replaced()
    }

    fn react_around(&mut self, pos: BlockPos, old: &State, border: &Border) {
        if let Some(orphan) = support::orphan(&|at| self.get(at), pos, old)
            && self.must_react(orphan, pos, border)
        {
            self.remove_block(orphan);
        }
        for side in Face::ALL {
            let next = pos.step(side);
            if !self.must_react(next, pos, border) {
                self.restore_bystander(next, border);
                continue;
            }
            let is_new_neighbor = match border {
                Border::Copy(_) => true,
                Border::Restored { bystanders, .. } => {
                    bystanders.contains_key(&next) || self.sim.dimension.is_reactive(self.get(next))
                }
            };
            if self.component_at(next).listens {
                self.refit(next);
            }
            self.post(Update::Shape { pos: next, side: side.opposite() });
            if is_new_neighbor {
                self.meet(pos, side);
            }
        }
        if self.sim.dimension.reaches_far(pos, old) {
            for near in two_steps_from(pos) {
                if self.must_react(near, pos, border) {
                    self.refit(near);
                } else {
                    self.restore_bystander(near, border);
                }
            }
        }
    }

    /// Whether the block at `pos` is across the border from the `changed` one, and has something to react to.
    fn must_react(&self, pos: BlockPos, changed: BlockPos, border: &Border) -> bool {
        match border {
            Border::Copy(is_inside) => !is_inside(changed, pos),
            Border::Restored { is_inside, bystanders, .. } => {
                !is_inside(pos) && bystanders.get(&pos).is_none_or(|&(state, _)| state != self.get(pos).id)
            }
        }
    }

    /// Gives a bystander that is as it was the scheduled tick that it had then.
    fn restore_bystander(&mut self, pos: BlockPos, border: &Border) {
        let &Border::Restored { bystanders, is_same_tick, .. } = border else { return };
        match bystanders.get(&pos).filter(|&&(state, _)| state == self.get(pos).id) {
            Some(&(_, Some(tick))) if is_same_tick || !self.sim.dimension.schedule.has(pos) => {
                self.restore_tick(pos, tick)
            }
            Some((_, None)) if is_same_tick => self.cancel_ticks(pos),
            _ => {}
        }
    }

    /// Replaces all ticks that the block has.
    pub(super) fn restore_tick(&mut self, pos: BlockPos, tick: PendingTick) {
        self.restore_tick_of(pos, self.get(pos), tick);
    }

    /// The same for `state`, which may have yet to be put there.
    pub(super) fn restore_tick_of(&mut self, pos: BlockPos, state: &State, tick: PendingTick) {
        self.cancel_ticks(pos);
        let owner = (tick.priority != TickPriority::Timer).then_some(state.block);
        self.add_tick(ScheduledTick { owner, ..ScheduledTick::at(pos, tick) });
    }

    fn cancel_ticks(&mut self, pos: BlockPos) {
        self.sim.dimension.schedule.cancel(pos, |_| true);
    }

    /// Has a block on the inside of a border answer its neighbour on one `side`. The block may join, flow, fall or take
    /// power, but it loses nothing: a flower stays in the air, and a fence keeps an arm that reaches for nothing.
    fn meet(&mut self, pos: BlockPos, side: Face) {
        let state = self.get(pos);
        state.hooks().met_at_border(self, pos, state, side);
        if state.is_waterlogged && !self.get(pos.step(side)).is_solid() {
            waterlogging::schedule_spill(self, pos);
        }
        if side == Face::Down && self.can_fall(pos, state) {
            self.schedule_tick(pos, FALL_DELAY);
        } else if self.component(state).listens && self.probe().is_fed_from(pos, side) {
            self.refit(pos);
        }
    }
}

/// The blocks that are one or two steps away, which is as far as a source of power reaches by itself.
fn two_steps_from(pos: BlockPos) -> impl Iterator<Item = BlockPos> {
    Face::ALL.into_iter().flat_map(move |first| {
        let onward = Face::ALL.into_iter().filter(move |&second| second == first || second.axis() > first.axis());
        [pos.step(first)].into_iter().chain(onward.map(move |second| pos.step(first).step(second)))
    })
}
