//! An edit that is being made: first all its blocks are written, and then what it calls for reacts.

use std::sync::Arc;

use super::{Answer, Host};
use crate::host::editing::{Cause, Clipboard, Replacement, UndoStep};
use crate::sim::{Border, CIRCUIT_REACH, PlayerId};
use crate::space::BlockPos;
use crate::world::{Patch, PatchIndex, Replaced};

/// What reacts to an edit.
pub(super) enum Reaction {
    Nothing,
    Everything,
    /// The border of a copy with its lowest corner there.
    BorderOfCopy {
        copy: Arc<Clipboard>,
        corner: BlockPos,
        with_air: bool,
    },
    /// The border of a step of the history.
    BorderOfStep {
        patches: Arc<PatchIndex>,
        bystanders: PatchIndex,
        made_at: Option<u64>,
    },
}

pub(super) struct Writing {
    stage: Stage,
    replacement: Replacement,
    reaction: Reaction,
    cause: Cause,
    changed: usize,
    /// The tick and the next serial number when it was begun.
    began: Option<(u64, u64)>,
}

/// Each has the patches that take back what it has done.
enum Stage {
    Writing {
        unwritten: Box<dyn Iterator<Item = Patch> + Sync>,
        inverse: Vec<Patch>,
    },
    /// `done` counts the patches of `written` that have had their reactions.
    Reacting {
        written: PatchIndex,
        done: usize,
        inverse: Vec<Patch>,
        bystanders: Vec<Patch>,
    },
}

impl Writing {
    pub fn new(
        patches: impl Iterator<Item = Patch> + Sync + 'static,
        replacement: Replacement,
        reaction: Reaction,
        cause: Cause,
    ) -> Self {
        let stage = Stage::Writing { unwritten: Box::new(patches), inverse: Vec::new() };
        Self { stage, replacement, reaction, cause, changed: 0, began: None }
    }

    pub fn paste(copy: Arc<Clipboard>, corner: BlockPos, with_air: bool) -> Self {
        let reaction = Reaction::BorderOfCopy { copy: Arc::clone(&copy), corner, with_air };
        let patches = copy.region_at(corner).chunks().map(move |chunk| copy.patch(corner, chunk, with_air));
        Self::new(patches, Replacement::default(), reaction, Cause::Edit)
    }

    pub fn retrace(UndoStep { patches, bystanders, made_at, reacts }: UndoStep, cause: Cause) -> Self {
        if !reacts {
            return Self::new(patches.into_iter().rev(), Replacement::default(), Reaction::Nothing, cause);
        }
        let patches = Arc::new(PatchIndex::new(patches));
        let reaction =
            Reaction::BorderOfStep { patches: Arc::clone(&patches), bystanders: PatchIndex::new(bystanders), made_at };
        let backwards = (0..patches.patches().len()).rev().map(move |place| patches.patches()[place].clone());
        Self::new(backwards, Replacement::default(), reaction, cause)
    }
}

impl Host {
    /// Works on up to `batch` chunks. Returns the answer once all is done.
    pub(super) fn write_some(&mut self, player: PlayerId, writing: &mut Writing, batch: usize) -> Option<Answer> {
        let reacts = !matches!(writing.reaction, Reaction::Nothing);
        let (tick, first_serial) = *writing.began.get_or_insert((self.sim.ticks, self.sim.next_serial));
        let step = match &mut writing.stage {
            Stage::Writing { unwritten, inverse } => {
                let mut patches: Vec<Patch> = unwritten.take(batch).collect();
                self.load(patches.iter().filter(|patch| !patch.is_empty()).map(|patch| patch.chunk));
                for patch in &mut patches {
                    writing.replacement.keep_contents(patch, &self.sim.dimension.world);
                    let replaced = self.sim.write_patch(patch, |old, new| writing.replacement.choose(old, new));
                    writing.changed += replaced.runs().iter().map(|run| usize::from(run.length)).sum::<usize>();
                    inverse.extend(Some(replaced).filter(|replaced| !replaced.is_empty()));
                }
                if patches.len() == batch {
                    return None;
                }
                let patches = std::mem::take(inverse);
                if reacts {
                    let written = PatchIndex::new(patches);
                    writing.stage = Stage::Reacting { written, done: 0, inverse: Vec::new(), bystanders: Vec::new() };
                    return None;
                }
                patches.get(patches.len() / 2).into_iter().for_each(|middle| self.add_ticket(middle.chunk));
                UndoStep { patches, reacts, ..UndoStep::default() }
            }
            Stage::Reacting { written, done, inverse, bystanders } => {
                let some = &written.patches()[*done..written.patches().len().min(*done + batch)];
                self.load(some.iter().flat_map(|patch| patch.chunks_within(CIRCUIT_REACH)));
                for patch in some {
                    let (replaced, unchanged) = self.react(patch, written, &writing.reaction, first_serial);
                    inverse.extend(replaced);
                    bystanders.extend(unchanged);
                }
                *done += some.len();
                if *done < written.patches().len() {
                    return None;
                }
                let mut patches = std::mem::take(written).into_patches();
                patches.append(inverse);
                UndoStep { patches, bystanders: std::mem::take(bystanders), made_at: Some(tick), reacts }
            }
        };
        Some(self.close_step(player, step, writing))
    }

    /// For one of the patches that take back what was `written`. Returns those that take back the reactions, such as a
    /// torch that fell with its wall, and the bystanders.
    fn react(
        &mut self,
        patch: &Patch,
        written: &PatchIndex,
        reaction: &Reaction,
        first_serial: u64,
    ) -> (Vec<Patch>, Vec<Patch>) {
        let changed = written.coverage_around(patch.chunk);
        let old_blocks = patch.blocks().map(|(local, old)| (patch.chunk.block(local), old));
        let mut bystanders = self.sim.bystanders(old_blocks, |pos| changed.contains(pos), first_serial);
        let Replaced { mut blocks, mut block_entities } = match reaction {
            Reaction::Nothing => Replaced::default(),
            Reaction::Everything => self.sim.react_throughout(patch),
            Reaction::BorderOfCopy { copy, corner, with_air } => {
                self.sim.react_at_border(patch, &Border::Copy(&|pos| copy.covers(*corner, pos, *with_air)))
            }
            Reaction::BorderOfStep { patches, bystanders, made_at } => {
                let inside = patches.coverage_around(patch.chunk);
                let border = Border::Restored {
                    is_inside: &|pos| inside.contains(pos),
                    bystanders: &bystanders.blocks_around(patch.chunk),
                    is_same_tick: *made_at == Some(self.sim.ticks),
                };
                self.sim.react_at_border(patch, &border)
            }
        };
        self.add_ticket(patch.chunk);
        blocks.retain(|&(pos, _)| !changed.contains(pos));
        block_entities.retain(|&(pos, _)| !changed.contains(pos));
        bystanders.extend(self.sim.bystanders(blocks.iter().copied(), |pos| changed.contains(pos), first_serial));
        (Patch::gather(blocks, block_entities), bystanders)
    }

    fn close_step(&mut self, player: PlayerId, step: UndoStep, &Writing { changed, cause, .. }: &Writing) -> Answer {
        if changed == 0 && cause == Cause::Edit {
            return Answer::Remark("No block changed".into());
        }
        self.is_changed = true;
        if let Some(journal) = self.journals.get_mut(&player) {
            journal.record(&self.store, step, cause);
        }
        let blocks = if changed == 1 { "1 block".to_owned() } else { format!("{changed} blocks") };
        Answer::Remark(match cause {
            Cause::Edit => format!("Changed {blocks}"),
            Cause::Undo => format!("Undone: {blocks}"),
            Cause::Redo => format!("Redone: {blocks}"),
        })
    }
}
