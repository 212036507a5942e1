//! The edits that a player can make and undo.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::edit_job::{EditJob, Reaction};
use super::jobs::{Job, ReadPurpose};
use super::{CommandOutput, Host};
use crate::content::State;
use crate::host::editing::{BlockFilter, Clipboard, EditKind, EditSession, MAX_BLOCKS, Replacement};
use crate::sim::PlayerId;
use crate::space::{BlockPos, Region, WORLD_EDGE, WORLD_HEIGHT};
use crate::world::{BlockEntity, Patch, PendingTick};

/// Which blocks of a box a fill sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillShape {
    Solid,
    /// The six sides of the box. The inside stays as it is.
    Outline,
    /// The six sides of the box, with air inside.
    Hollow,
}

impl Host {
    /// # Panics
    /// If the player has left.
    pub fn edit_session(&self, player: PlayerId) -> &EditSession {
        &self.edit_sessions[&player]
    }

    pub fn edit_session_mut(&mut self, player: PlayerId) -> &mut EditSession {
        self.edit_sessions.entry(player).or_default()
    }

    pub fn count(&mut self, player: PlayerId, region: Region, filter: BlockFilter) -> Result<CommandOutput> {
        self.ensure_small(region)?;
        self.start(player, Job::read(region, ReadPurpose::Count(filter, 0)))
    }

    pub fn fill(
        &mut self,
        player: PlayerId,
        region: Region,
        state: &State,
        shape: FillShape,
        replacement: Replacement,
    ) -> Result<CommandOutput> {
        self.ensure_editable(region)?;
        let (state, air) = (state.id, self.sim.dimension.world.content.air().id);
        let inside = Region { min: region.min.offset(1, 1, 1), max: region.max.offset(-1, -1, -1) };
        let patches = region.chunks().map(move |chunk| {
            let mut patch = Patch::new(chunk);
            let blocks = region.intersection(Region::of_chunk(chunk)).into_iter().flat_map(Region::blocks);
            for pos in blocks {
                let Some(local) = pos.local() else { continue };
                match shape {
                    FillShape::Outline if inside.contains(pos) => {}
                    FillShape::Hollow if inside.contains(pos) => patch.push(local, air),
                    _ => patch.push(local, state),
                }
            }
            patch
        });
        self.start(player, Job::write(EditJob::new(patches, replacement, Reaction::Everything, EditKind::Edit)))
    }

    pub fn copy(&mut self, player: PlayerId, region: Region) -> Result<CommandOutput> {
        self.ensure_editable(region)?;
        self.start(player, Job::read(region, ReadPurpose::Copy(Clipboard::new(region.size().as_ivec3()))))
    }

    /// Turns the clipboard clockwise, seen from above.
    pub fn rotate(&mut self, player: PlayerId, quarters: u32) -> Result<()> {
        for _ in 0..quarters {
            let turned = self.clipboard(player)?.turned(self.sim.dimension.world.content);
            self.edit_session_mut(player).clipboard = Some(Arc::new(turned));
        }
        Ok(())
    }

    pub fn paste(&mut self, player: PlayerId, corner: BlockPos, with_air: bool) -> Result<CommandOutput> {
        let copy = self.clipboard(player)?;
        self.ensure_editable(copy.region_at(corner))?;
        self.start(player, Job::write(EditJob::paste(copy, corner, with_air)))
    }

    /// Copies `region` to `to`. All of it is read before any is written, so the two may overlap. The clipboard stays as
    /// it is.
    pub fn clone_region(
        &mut self,
        player: PlayerId,
        region: Region,
        to: BlockPos,
        with_air: bool,
    ) -> Result<CommandOutput> {
        self.ensure_editable(region)?;
        let copy = Clipboard::new(region.size().as_ivec3());
        self.ensure_editable(copy.region_at(to))?;
        self.start(player, Job::read(region, ReadPurpose::Clone { copy, to, with_air }))
    }

    pub fn undo(&mut self, player: PlayerId) -> Result<CommandOutput> {
        self.undo_or_redo(player, EditKind::Undo)
    }

    pub fn redo(&mut self, player: PlayerId) -> Result<CommandOutput> {
        self.undo_or_redo(player, EditKind::Redo)
    }

    /// Places a build as one step of the player's history, and nothing reacts to it. Blocks come best
    /// column by column from the bottom up. `progress` is told how many chunks of how many have been begun.
    pub fn place_build(
        &mut self,
        player: PlayerId,
        blocks: impl IntoIterator<Item = (BlockPos, &'static State)>,
        block_entities: impl IntoIterator<Item = (BlockPos, BlockEntity)>,
        updates: impl IntoIterator<Item = (BlockPos, PendingTick)>,
        mut progress: impl FnMut(usize, usize) + Sync + 'static,
    ) -> Result<CommandOutput> {
        let mut outside = None;
        let blocks = blocks.into_iter().map_while(|(pos, state)| {
            if pos.local().is_none() || !is_within_edge(pos) {
                outside = Some(pos);
                return None;
            }
            Some((pos, state.id))
        });
        let mut patches = Patch::gather(blocks, block_entities);
        if let Some(pos) = outside {
            bail!("{pos} is outside the world");
        }
        for (pos, update) in updates {
            if let (Ok(place), Some(local)) =
                (patches.binary_search_by_key(&pos.chunk(), |patch| patch.chunk), pos.local())
            {
                patches[place].updates.insert(local, update);
            }
        }
        let total = patches.len();
        let patches = patches.into_iter().zip(1..).inspect(move |&(_, begun)| progress(begun, total));
        let edit =
            EditJob::new(patches.map(|(patch, _)| patch), Replacement::default(), Reaction::Nothing, EditKind::Edit);
        self.start(player, Job::write(edit))
    }

    fn undo_or_redo(&mut self, player: PlayerId, kind: EditKind) -> Result<CommandOutput> {
        self.ensure_idle(player)?;
        self.collect_events();
        let step = self.histories.get_mut(&player).context("that player has left")?.take(&self.store, kind)?;
        self.start(player, Job::write(EditJob::from_history(step, kind)))
    }

    fn clipboard(&self, player: PlayerId) -> Result<Arc<Clipboard>> {
        self.edit_session(player).clipboard.clone().context("nothing has been copied")
    }

    fn ensure_small(&self, region: Region) -> Result<()> {
        let volume = region.volume();
        ensure!(volume <= MAX_BLOCKS, "that is {volume} blocks, and the limit is {MAX_BLOCKS}");
        let (min, max) = (region.min.chunk(), region.max.chunk());
        let chunks = i64::from(max.x - min.x + 1) * i64::from(max.z - min.z + 1);
        if let Some(limit) = self.mode.max_chunks_per_edit() {
            ensure!(
                chunks <= limit,
                "that spans {chunks} chunks, and the limit during play is {limit}; `tuxel exec` has none"
            );
        }
        Ok(())
    }

    fn ensure_editable(&self, region: Region) -> Result<()> {
        self.ensure_small(region)?;
        let Region { min, max } = region;
        if let Some(y) = [min.y, max.y].into_iter().find(|y| !(0..WORLD_HEIGHT).contains(y)) {
            bail!("y {y} is outside the world, which is from y 0 to {}", WORLD_HEIGHT - 1);
        }
        ensure_within_edge(region)
    }
}

pub(super) fn ensure_within_edge(Region { min, max }: Region) -> Result<()> {
    ensure!(is_within_edge(min) && is_within_edge(max), "x and z are limited to {WORLD_EDGE} either way");
    Ok(())
}

fn is_within_edge(pos: BlockPos) -> bool {
    pos.x.unsigned_abs().max(pos.z.unsigned_abs()) <= WORLD_EDGE.unsigned_abs()
}
