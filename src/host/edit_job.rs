//! An edit in progress. First all its blocks are written, and then the blocks that it affects react.

use std::sync::Arc;

use super::{Actor, CommandOutput, Host};
use crate::host::editing::{EditKind, Fill, OldBlocks, Paste, UndoStep};
use crate::sim::{Border, CIRCUIT_REACH, Demolition, PlayerId, Spill};
use crate::space::{DimensionId, Heights};
use crate::world::{Patch, PatchIndex, Replaced};

/// Which blocks react to an edit.
pub(super) enum Reaction {
    Nothing,
    Everything,
    BorderOfPaste(Arc<Paste>),
    /// The border of a step of the history.
    BorderOfStep {
        patches: Arc<PatchIndex>,
        bystanders: PatchIndex,
        made_at: Option<u64>,
    },
}

/// What an edit has to do with dropped items.
enum Drops {
    None,
    /// The blocks that are replaced drop their loot and their contents.
    Make(Demolition),
    /// The edit undoes one that made drops. These are still to be taken back.
    TakeBack(Vec<Spill>),
}

pub(super) struct EditJob {
    phase: Phase,
    /// The fill that the patches come from. It fits each one to the world just before the patch is written.
    fill: Option<Arc<Fill>>,
    drops: Drops,
    reaction: Reaction,
    kind: EditKind,
    changed: usize,
    /// The world's tick and its next serial number when the edit began.
    began: Option<(u64, u64)>,
}

/// In both phases, `inverse` holds the patches that take back what the phase has done.
enum Phase {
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

impl EditJob {
    pub fn new(patches: impl Iterator<Item = Patch> + Sync + 'static, reaction: Reaction, kind: EditKind) -> Self {
        let phase = Phase::Writing { unwritten: Box::new(patches.fuse()), inverse: Vec::new() };
        Self { phase, fill: None, drops: Drops::None, reaction, kind, changed: 0, began: None }
    }

    pub fn fill(fill: Fill, heights: Heights) -> Self {
        let drops = match fill.replacement.old_blocks {
            OldBlocks::Break => Drops::Make(Demolition::default()),
            OldBlocks::Vanish | OldBlocks::HandDown => Drops::None,
        };
        let fill = Arc::new(fill);
        let source = Arc::clone(&fill);
        let patches = fill.shape.chunks(heights).map(move |chunk| source.patch(chunk));
        Self { fill: Some(fill), drops, ..Self::new(patches, Reaction::Everything, EditKind::Edit) }
    }

    pub fn paste(paste: Paste) -> Self {
        let paste = Arc::new(paste);
        let reaction = Reaction::BorderOfPaste(Arc::clone(&paste));
        Self::new(paste.chunks().map(move |chunk| paste.patch(chunk)), reaction, EditKind::Edit)
    }

    pub fn from_history(step: UndoStep, kind: EditKind) -> Self {
        let UndoStep { patches, bystanders, made_at, reacts, destroys, spills, .. } = step;
        if !reacts {
            return Self::new(patches.into_iter().rev(), Reaction::Nothing, kind);
        }
        let drops = match kind {
            _ if !destroys => Drops::None,
            EditKind::Undo => Drops::TakeBack(spills),
            EditKind::Edit | EditKind::Redo => Drops::Make(Demolition::default()),
        };
        let patches = Arc::new(PatchIndex::new(patches));
        let reaction =
            Reaction::BorderOfStep { patches: Arc::clone(&patches), bystanders: PatchIndex::new(bystanders), made_at };
        let backwards = (0..patches.patches().len()).rev().map(move |place| patches.patches()[place].clone());
        Self { drops, ..Self::new(backwards, reaction, kind) }
    }
}

impl Host {
    /// Works on up to `batch` chunks. Returns the answer once all is done.
    pub(super) fn write_some(&mut self, actor: Actor, edit: &mut EditJob, batch: usize) -> Option<CommandOutput> {
        let Actor { player, dimension } = actor;
        let reacts = !matches!(edit.reaction, Reaction::Nothing);
        let (tick, first_serial) = *edit.began.get_or_insert((self.sim.ticks, self.sim.next_serial));
        let step = match &mut edit.phase {
            Phase::Writing { unwritten, inverse } => {
                let patches: Vec<Patch> = unwritten.take(batch).collect();
                let may_be_more = patches.len() == batch;
                self.sim.dimensions[dimension].world.hold_light_at_borders(true);
                self.load(dimension, patches.iter().filter(|patch| !patch.is_empty()).map(|patch| patch.chunk.column));
                for mut patch in patches {
                    if let Some(fill) = &edit.fill {
                        patch = fill.fit_to_world(patch, &self.sim.dimensions[dimension].world);
                    }
                    if let Drops::Make(demolition) = &mut edit.drops {
                        // A redo also holds the neighbours that only changed their shape.
                        let only_changed = edit.kind == EditKind::Redo;
                        self.sim.blocks(dimension).demolish(&patch, only_changed, demolition);
                    }
                    let replaced = self.sim.blocks(dimension).write_patch(&patch);
                    edit.changed += replaced.runs().iter().map(|run| usize::from(run.length)).sum::<usize>();
                    if !replaced.is_empty() {
                        inverse.push(replaced);
                    }
                }
                let world = &mut self.sim.dimensions[dimension].world;
                world.hold_light_at_borders(false);
                if may_be_more || !world.release_light_at_borders(batch) {
                    return None;
                }
                if let Drops::TakeBack(spills) = &mut edit.drops
                    && let Some(spill) = spills.pop()
                {
                    self.load(dimension, spill.chunk.column.square(1));
                    self.sim.blocks(dimension).take_back(&spill);
                    return None;
                }
                let patches = std::mem::take(inverse);
                if reacts {
                    let written = PatchIndex::new(patches);
                    edit.phase = Phase::Reacting { written, done: 0, inverse: Vec::new(), bystanders: Vec::new() };
                    return None;
                }
                if let Some(middle) = patches.get(patches.len() / 2) {
                    self.add_ticket(dimension, middle.chunk.column);
                }
                UndoStep { patches, reacts, ..UndoStep::default() }
            }
            Phase::Reacting { written, done, inverse, bystanders } => {
                let next_batch = &written.patches()[*done..written.patches().len().min(*done + batch)];
                self.load(dimension, next_batch.iter().flat_map(|patch| patch.columns_within(CIRCUIT_REACH)));
                for patch in next_batch {
                    let (replaced, unchanged) = self.react(dimension, patch, written, &edit.reaction, first_serial);
                    inverse.extend(replaced);
                    bystanders.extend(unchanged);
                }
                *done += next_batch.len();
                if *done < written.patches().len() {
                    return None;
                }
                let mut patches = std::mem::take(written).into_patches();
                patches.append(inverse);
                UndoStep {
                    patches,
                    bystanders: std::mem::take(bystanders),
                    made_at: Some(tick),
                    reacts,
                    ..UndoStep::default()
                }
            }
        };
        Some(self.finish_edit(player, UndoStep { dimension, ..step }, edit))
    }

    /// Runs the reactions for one of the patches that take back what was `written`. Returns the patches that take back
    /// the reactions, such as a torch that fell with its wall, and the bystanders.
    fn react(
        &mut self,
        dimension: DimensionId,
        patch: &Patch,
        written: &PatchIndex,
        reaction: &Reaction,
        first_serial: u64,
    ) -> (Vec<Patch>, Vec<Patch>) {
        let changed = written.coverage_around(patch.chunk);
        let patch = &self.sim.dimensions[dimension].without_interior(patch, &changed);
        let old_blocks = patch.blocks().map(|(local, old)| (patch.chunk.block(local), old));
        let mut bystanders =
            self.sim.dimensions[dimension].bystanders(old_blocks, |pos| changed.contains(pos), first_serial);
        let Replaced { mut blocks, mut block_entities, .. } = match reaction {
            Reaction::Nothing => Replaced::default(),
            Reaction::Everything => self.sim.blocks(dimension).react_throughout(patch),
            Reaction::BorderOfPaste(paste) => self
                .sim
                .blocks(dimension)
                .react_at_border(patch, &Border::Copy(&|changed, near| paste.is_inside_border(changed, near))),
            Reaction::BorderOfStep { patches, bystanders, made_at } => {
                let inside = patches.coverage_around(patch.chunk);
                let border = Border::Restored {
                    is_inside: &|pos| inside.contains(pos),
                    bystanders: &bystanders.blocks_around(patch.chunk),
                    is_same_tick: *made_at == Some(self.sim.ticks),
                };
                self.sim.blocks(dimension).react_at_border(patch, &border)
            }
        };
        self.add_ticket(dimension, patch.chunk.column);
        blocks.retain(|&(pos, _)| !changed.contains(pos));
        block_entities.retain(|&(pos, _)| !changed.contains(pos));
        bystanders.extend(self.sim.dimensions[dimension].bystanders(
            blocks.iter().copied(),
            |pos| changed.contains(pos),
            first_serial,
        ));
        (Patch::gather(blocks, block_entities), bystanders)
    }

    fn finish_edit(&mut self, player: PlayerId, mut step: UndoStep, edit: &mut EditJob) -> CommandOutput {
        let EditJob { changed, kind, .. } = *edit;
        step.destroys = !matches!(edit.drops, Drops::None);
        let mut remark = "";
        if let Drops::Make(demolition) = &mut edit.drops {
            step.spills = std::mem::take(&mut demolition.spills);
            if demolition.is_over_limit {
                remark = "; too many for all to drop their items";
            }
        }
        if step.patches.is_empty() && step.spills.is_empty() && kind == EditKind::Edit {
            return CommandOutput::Feedback("No block changed".into());
        }
        self.is_changed = true;
        if let Some(history) = self.histories.get_mut(&player) {
            history.record(&self.store, step, kind);
        }
        let blocks = if changed == 1 { "1 block".to_owned() } else { format!("{changed} blocks") };
        CommandOutput::Feedback(match kind {
            EditKind::Edit => format!("Changed {blocks}{remark}"),
            EditKind::Undo => format!("Undone: {blocks}"),
            EditKind::Redo => format!("Redone: {blocks}{remark}"),
        })
    }
}
