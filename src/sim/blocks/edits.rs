//! Changes to many blocks that can be undone exactly.
//!
//! All the blocks of an edit are written first, with no reaction. Then what the edit calls for reacts: everything, or
//! only its border. What that changes is recorded too, and leaves no drops.

use rustc_hash::FxHashMap;

use super::{FALL_DELAY, ScheduledTick, support};
use crate::content::{Behaviour, State, StateId, Tag};
use crate::sim::Sim;
use crate::sim::redstone::two_steps_from;
use crate::space::{BlockPos, Face};
use crate::world::{Patch, PendingTick, Replaced, joined_towards};

/// Where blocks that must stay as they were written meet the rest of the world.
pub enum Border<'a> {
    /// Of a copy, given the places that it covers. It meets all that is around it for the first time.
    Copy(&'a dyn Fn(BlockPos) -> bool),
    /// Of an undo or a redo.
    Restored {
        is_inside: &'a dyn Fn(BlockPos) -> bool,
        /// The [bystanders](Sim::bystanders) of the change that it takes back. One that is still as it was then has its
        /// old neighbours back, and so has nothing to react to.
        bystanders: &'a FxHashMap<BlockPos, (StateId, Option<PendingTick>)>,
        /// No tick has passed since that change, so any update that a bystander has gained came of it.
        is_same_tick: bool,
    },
}

impl Sim {
    /// Writes a patch, and nothing reacts. `choose` is given each old state and the patch's, and says what to write, if
    /// anything. Returns the patch that takes it back.
    pub fn write_patch(
        &mut self,
        patch: &Patch,
        choose: impl Fn(&'static State, &'static State) -> Option<&'static State>,
    ) -> Patch {
        let (mut inverse, mut changes, content) = (Patch::new(patch.chunk), Vec::new(), self.dimension.world.content);
        let Some(chunk) = self.dimension.world.chunk(patch.chunk) else { return inverse };
        for (local, given) in patch.blocks() {
            let (old, block_entity) = (content.state(chunk.get(local)), chunk.block_entities.get(&local));
            let Some(state) = choose(old, content.state(given)) else { continue };
            if old != state || block_entity != patch.block_entities.get(&local) {
                inverse.push(local, old.id);
                inverse.block_entities.extend(block_entity.map(|block_entity| (local, block_entity.clone())));
                inverse.updates.extend(self.pending_tick(patch.chunk.block(local)).map(|update| (local, update)));
                changes.push((patch.chunk.block(local), state));
            }
        }
        inverse
            .block_entities
            .keys()
            .for_each(|&local| _ = self.dimension.world.set_block_entity(patch.chunk.block(local), None));
        inverse.updates.keys().for_each(|&local| self.dimension.schedule.cancel(patch.chunk.block(local)));
        self.dimension.world.edit(|edit| changes.iter().for_each(|&(pos, state)| _ = edit.set(pos, state)));
        for (&local, block_entity) in &patch.block_entities {
            if self.dimension.world.block_entity(patch.chunk.block(local)) != Some(block_entity) {
                self.dimension.world.set_block_entity(patch.chunk.block(local), Some(block_entity.clone()));
            }
        }
        patch.updates.iter().for_each(|(&local, &update)| self.set_update(patch.chunk.block(local), update));
        for (pos, state) in changes {
            if self.timed.get(state.id.index()) == Some(&true) {
                self.wake(pos);
            }
        }
        inverse
    }

    pub fn pending_tick(&self, pos: BlockPos) -> Option<PendingTick> {
        let ScheduledTick { delay, priority, serial, .. } = self.dimension.schedule.get(pos, self.ticks)?;
        Some(PendingTick { delay, priority, serial })
    }

    /// Has the blocks that were written, and their neighbours, react. `inverse` is what [`Self::write_patch`] returned.
    pub fn react_throughout(&mut self, inverse: &Patch) -> Replaced {
        self.record_changes(true, |sim| {
            for (pos, old) in old_blocks(inverse, sim) {
                sim.changed.push_back(pos);
                if let Some(orphan) = support::orphan(|at| sim.dimension.world.get(at), pos, old) {
                    sim.set_block(orphan, sim.dimension.world.content.air());
                }
                if sim.reaches_far(pos, old) {
                    sim.stir_parts_around(pos);
                }
            }
            sim.spread_changes();
        })
    }

    /// Has only the blocks outside the border react, and those inside that have something new to answer out there.
    pub fn react_at_border(&mut self, inverse: &Patch, border: &Border) -> Replaced {
        self.record_changes(true, |sim| {
            for (pos, old) in old_blocks(inverse, sim) {
                let orphan = support::orphan(|at| sim.dimension.world.get(at), pos, old);
                if let Some(orphan) = orphan.filter(|&orphan| sim.is_concerned(orphan, border)) {
                    sim.set_block(orphan, sim.dimension.world.content.air());
                }
                for side in Face::ALL {
                    let next = pos.step(side);
                    if !sim.is_concerned(next, border) {
                        sim.restore_update(next, border);
                        continue;
                    }
                    let is_new_to_it = match border {
                        Border::Copy(_) => true,
                        Border::Restored { bystanders, .. } => {
                            bystanders.contains_key(&next) || sim.is_reactive(sim.dimension.world.get(next))
                        }
                    };
                    sim.notify(pos, side);
                    if is_new_to_it {
                        sim.meet(pos, side);
                    }
                }
                for near in sim.reaches_far(pos, old).then(|| two_steps_from(pos)).into_iter().flatten() {
                    if sim.is_concerned(near, border) { sim.stir_part(near) } else { sim.restore_update(near, border) }
                }
            }
            sim.settle_circuits();
        })
    }

    /// Whether the block is outside the border, and has something to react to.
    fn is_concerned(&self, pos: BlockPos, border: &Border) -> bool {
        match border {
            Border::Copy(is_inside) => !is_inside(pos),
            Border::Restored { is_inside, bystanders, .. } => {
                !is_inside(pos)
                    && bystanders.get(&pos).is_none_or(|&(state, _)| state != self.dimension.world.get(pos).id)
            }
        }
    }

    /// Gives a bystander that is as it was the update that it had then.
    fn restore_update(&mut self, pos: BlockPos, border: &Border) {
        let &Border::Restored { bystanders, is_same_tick, .. } = border else { return };
        match bystanders.get(&pos).filter(|&&(state, _)| state == self.dimension.world.get(pos).id) {
            Some(&(_, Some(update))) if is_same_tick || !self.dimension.schedule.has(pos) => {
                self.set_update(pos, update)
            }
            Some((_, None)) if is_same_tick => self.dimension.schedule.cancel(pos),
            _ => {}
        }
    }

    fn set_update(&mut self, pos: BlockPos, PendingTick { delay, priority, serial }: PendingTick) {
        self.dimension.schedule.add(
            ScheduledTick { delay, priority, serial, pos },
            self.active.contains(&pos.chunk()).then_some(self.ticks),
        );
    }

    /// The blocks that could react to a change of these, which are given with their old states, and that are not
    /// themselves `changed`. Each has the update that it had before the change began, at `first_serial`.
    pub fn bystanders(
        &self,
        blocks: impl IntoIterator<Item = (BlockPos, StateId)>,
        changed: impl Fn(BlockPos) -> bool,
        first_serial: u64,
    ) -> Vec<Patch> {
        let mut found = Vec::new();
        for (pos, old) in blocks {
            let mut note = |near: BlockPos| {
                if !changed(near) && self.is_reactive(self.dimension.world.get(near)) {
                    found.push((near, self.dimension.world.get(near).id));
                }
            };
            if self.reaches_far(pos, self.dimension.world.content.state(old)) {
                two_steps_from(pos).for_each(note);
            } else {
                Face::ALL.into_iter().for_each(|side| note(pos.step(side)));
            }
        }
        let mut patches = Patch::gather(found, []);
        for patch in &mut patches {
            let updates =
                patch.blocks().filter_map(|(local, _)| Some((local, self.pending_tick(patch.chunk.block(local))?)));
            patch.updates = updates.filter(|(_, update)| update.serial < first_serial).collect();
        }
        patches
    }

    /// Returns what `change` replaced. If that `is_undoable`, no block that breaks leaves anything.
    pub(in crate::sim) fn record_changes(&mut self, is_undoable: bool, change: impl FnOnce(&mut Self)) -> Replaced {
        self.dimension.world.watch();
        self.is_undoable = is_undoable;
        change(self);
        self.is_undoable = false;
        self.dimension.world.take_replaced()
    }

    /// Has a block on the inside of a border answer its neighbour on one `side`. It may join, flow, fall or take power,
    /// but it loses nothing: a flower stays in the air, and a fence keeps an arm that reaches for nothing.
    fn meet(&mut self, pos: BlockPos, side: Face) {
        let (state, next) = (self.dimension.world.get(pos), self.dimension.world.get(pos.step(side)));
        match state.behaviour() {
            Behaviour::Fence if !state.flag(side.name()) => {
                _ = self.dimension.world.set(pos, joined_towards(state, side, next))
            }
            Behaviour::Stairs if side.is_horizontal() && next.behaviour() == Behaviour::Stairs => self.stir(pos),
            Behaviour::Fluid if !next.is_solid() => self.stir(pos),
            _ if side == Face::Down && self.can_fall(pos, state) => self.schedule_update(pos, FALL_DELAY, 0),
            _ if self.circuits.listens(state) && self.is_fed_from(pos, side) => self.stir_part(pos),
            _ => {}
        }
    }

    /// Whether a neighbour's change can break it, reshape it or set it going.
    fn is_reactive(&self, state: &State) -> bool {
        use Behaviour::{Battery, Bed, Fence, Fluid, Leaves, PistonHead, Stairs};
        !state.is_air()
            && (matches!(state.behaviour(), Battery | Bed | Fence | Fluid | Leaves | PistonHead | Stairs)
                || state.held_towards().is_some()
                || state.has(Tag::Falls)
                || self.circuits.listens(state))
    }

    fn reaches_far(&self, pos: BlockPos, old: &State) -> bool {
        self.circuits.reaches_far(old) || self.circuits.reaches_far(self.dimension.world.get(pos))
    }
}

fn old_blocks<'a>(inverse: &'a Patch, sim: &Sim) -> impl Iterator<Item = (BlockPos, &'static State)> + use<'a> {
    let content = sim.dimension.world.content;
    inverse.blocks().map(move |(local, old)| (inverse.chunk.block(local), content.state(old)))
}
