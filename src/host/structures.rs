//! Placing a build so that its parts react, as one step that can be undone.

use anyhow::{Result, ensure};

use super::editing::{EditKind, UndoStep};
use super::{Actor, Host};
use crate::content::State;
use crate::sim::CIRCUIT_REACH;
use crate::space::BlockPos;
use crate::world::{BlockEntity, Patch, PatchIndex, PendingTick, PlacedEntity, Replaced};

/// All of such a build is in memory at once, with the land around it.
const MAX_BLOCKS: usize = 1 << 21;

impl Host {
    pub fn place_structure(
        &mut self,
        actor: Actor,
        blocks: impl IntoIterator<Item = (BlockPos, &'static State)>,
        block_entities: impl IntoIterator<Item = (BlockPos, BlockEntity)>,
        updates: impl IntoIterator<Item = (BlockPos, PendingTick)>,
        entities: impl IntoIterator<Item = (BlockPos, PlacedEntity)>,
    ) -> Result<()> {
        let Actor { player, dimension } = actor;
        let patches = &self.gather_build(actor, blocks, block_entities, updates, entities)?;
        let count: usize = patches.iter().flat_map(Patch::runs).map(|run| usize::from(run.length)).sum();
        ensure!(count <= MAX_BLOCKS, "it takes up {count} blocks, and the limit for --update is {MAX_BLOCKS}");
        self.load(dimension, patches.iter().flat_map(|patch| patch.columns_within(CIRCUIT_REACH)));
        let mut blocks = self.sim.blocks(dimension);
        // Writing a patch and taking its blocks back places its entities, and finds what an undo must put back.
        let inverse: Vec<Patch> = patches.iter().map(|patch| blocks.write_patch(patch)).collect();
        for mut patch in inverse.iter().cloned() {
            patch.entities.clear();
            blocks.write_patch(&patch);
        }
        let Replaced { blocks: mut others, mut block_entities, .. } = blocks.place_structure(patches);
        let written = PatchIndex::new(inverse.into_iter().filter(|patch| !patch.is_empty()).collect());
        let mut coverage = None;
        let mut is_other = |pos: BlockPos| {
            coverage.take_if(|&mut (chunk, _)| chunk != pos.chunk());
            !coverage.get_or_insert_with(|| (pos.chunk(), written.coverage_around(pos.chunk()))).1.contains(pos)
        };
        others.retain(|&(pos, _)| is_other(pos));
        block_entities.retain(|&(pos, _)| is_other(pos));
        drop(coverage);
        let mut undone = written.into_patches();
        undone.extend(Patch::gather(others, block_entities));
        if let Some(middle) = patches.get(patches.len() / 2) {
            self.add_ticket(dimension, middle.chunk.column);
        }
        self.is_changed = true;
        if let Some(history) = self.histories.get_mut(&player) {
            history.record(&self.store, UndoStep { dimension, patches: undone, ..UndoStep::default() }, EditKind::Edit);
        }
        Ok(())
    }
}
