//! The edits that a player can make and undo.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::DVec3;

use super::edit_job::{EditJob, Reaction};
use super::edit_limits::{ensure_few_blocks, is_within_edge};
use super::jobs::{Job, ReadPurpose};
use super::{Actor, CommandOutput, Host};
use crate::content::State;
use crate::host::editing::{
    BlockFilter, Clipboard, EditKind, EditSession, EditShape, Fill, Mixture, Paste, PasteTarget, Replacement,
    UndoHistory,
};
use crate::sim::{EntityKind, PlayerId};
use crate::space::{BlockPos, ColumnPos, DimensionId, Face, Mirror, Region};
use crate::world::{BlockEntity, Patch, PendingTick, PlacedEntity};

impl Host {
    /// # Panics
    /// If the player has left.
    pub fn edit_session(&self, player: PlayerId) -> &EditSession {
        &self.edit_sessions[&player]
    }

    pub fn edit_session_mut(&mut self, player: PlayerId) -> &mut EditSession {
        self.edit_sessions.entry(player).or_default()
    }

    pub fn count(&mut self, actor: Actor, region: Region, filter: BlockFilter) -> Result<CommandOutput> {
        self.ensure_small(region)?;
        self.start(actor, Job::read(region, ReadPurpose::Count(filter, 0)))
    }

    pub fn fill(
        &mut self,
        actor: Actor,
        shape: EditShape,
        blocks: Mixture,
        replacement: Replacement,
    ) -> Result<CommandOutput> {
        self.ensure_fillable(actor.dimension, shape)?;
        // Each edit has a seed of its own, or a mixture over part of another would follow the first one's grain.
        let serial = self.histories.get(&actor.player).map_or(0, UndoHistory::serial);
        let seed = (self.origin.seed.bits() as u64).wrapping_add(serial);
        let edit = EditJob::fill(
            Fill { shape, blocks, seed, replacement },
            self.sim.dimensions[actor.dimension].world.heights(),
        );
        self.start(actor, Job::write(edit))
    }

    pub fn copy(&mut self, actor: Actor, region: Region) -> Result<CommandOutput> {
        self.ensure_editable(actor.dimension, region)?;
        self.start(actor, Job::read(region, ReadPurpose::Copy(Clipboard::new(region.size().as_ivec3()))))
    }

    pub fn set_clipboard(&mut self, player: PlayerId, copy: Clipboard) {
        self.edit_session_mut(player).clipboard = Some(Arc::new(copy));
    }

    /// Turns the clipboard clockwise, seen from above.
    pub fn rotate(&mut self, player: PlayerId, quarters: u32) -> Result<()> {
        for _ in 0..quarters {
            let turned = self.clipboard(player)?.turned(self.sim.content());
            self.set_clipboard(player, turned);
        }
        Ok(())
    }

    pub fn mirror(&mut self, player: PlayerId, mirror: Mirror) -> Result<()> {
        let mirrored = self.clipboard(player)?.mirrored(mirror, self.sim.content());
        self.set_clipboard(player, mirrored);
        Ok(())
    }

    /// Flips the blocks of `region` where they stand. The clipboard stays as it is.
    pub fn mirror_region(&mut self, actor: Actor, region: Region, mirror: Mirror) -> Result<CommandOutput> {
        self.ensure_editable(actor.dimension, region)?;
        let copy = Clipboard::new(region.size().as_ivec3());
        self.start(actor, Job::read(region, ReadPurpose::Mirror(copy, mirror)))
    }

    pub fn paste(&mut self, actor: Actor, corner: BlockPos, with_air: bool) -> Result<CommandOutput> {
        let copy = self.clipboard(actor.player)?;
        let mask = if with_air { BlockFilter::Any } else { BlockFilter::NotAir };
        let target = PasteTarget { region: copy.region_at(corner), mask, vacated: None };
        self.ensure_editable(actor.dimension, target.region)?;
        self.start(actor, Job::write(EditJob::paste(Paste::new(copy, target))))
    }

    /// Copies the blocks of `region` that match `mask` to `to`, and leaves air in their places if it `moves` them.
    pub fn clone_region(
        &mut self,
        actor: Actor,
        region: Region,
        to: BlockPos,
        mask: BlockFilter,
        moves: bool,
    ) -> Result<CommandOutput> {
        self.ensure_editable(actor.dimension, region)?;
        let target = PasteTarget {
            region: Region { min: to, max: to + (region.max - region.min) },
            mask,
            vacated: moves.then_some(region),
        };
        self.copy_to(actor, region, target)
    }

    /// Lays `count` copies of `region` in a row beside it.
    pub fn stack(&mut self, actor: Actor, region: Region, count: u32, direction: Face) -> Result<CommandOutput> {
        self.ensure_editable(actor.dimension, region)?;
        ensure_few_blocks(region.volume() * u128::from(count))?;
        let stride = direction.normal() * region.size().as_ivec3();
        let (first, last) = (region.shifted(stride), region.shifted(stride * count as i32));
        let row = Region { min: first.min.min(last.min), max: first.max.max(last.max) };
        self.copy_to(actor, region, PasteTarget { region: row, mask: BlockFilter::Any, vacated: None })
    }

    /// All of `source` is read before any of `target` is written, so the two may overlap. The clipboard stays as it is.
    fn copy_to(&mut self, actor: Actor, source: Region, target: PasteTarget) -> Result<CommandOutput> {
        self.ensure_editable(actor.dimension, target.region)?;
        let copy = Clipboard::new(source.size().as_ivec3());
        self.start(actor, Job::read(source, ReadPurpose::Clone(copy, target)))
    }

    pub fn undo(&mut self, player: PlayerId) -> Result<CommandOutput> {
        self.undo_or_redo(player, EditKind::Undo)
    }

    pub fn redo(&mut self, player: PlayerId) -> Result<CommandOutput> {
        self.undo_or_redo(player, EditKind::Redo)
    }

    /// The patches of a build. Fails if any of it is outside the world.
    pub(super) fn gather_build(
        &self,
        actor: Actor,
        blocks: impl IntoIterator<Item = (BlockPos, &'static State)>,
        block_entities: impl IntoIterator<Item = (BlockPos, BlockEntity)>,
        updates: impl IntoIterator<Item = (BlockPos, PendingTick)>,
        entities: impl IntoIterator<Item = (BlockPos, PlacedEntity)>,
    ) -> Result<Vec<Patch>> {
        let heights = self.sim.dimensions[actor.dimension].world.heights();
        let mut outside = None;
        let blocks = blocks.into_iter().map_while(|(pos, state)| {
            if !heights.contains(pos.y) || !is_within_edge(pos) {
                outside = Some(pos);
                return None;
            }
            Some((pos, state.id))
        });
        let mut patches = Patch::gather(blocks, block_entities);
        let entities: Vec<_> = entities.into_iter().collect();
        let stray = entities.iter().map(|&(pos, _)| pos).find(|&pos| !heights.contains(pos.y) || !is_within_edge(pos));
        Patch::add_entities(&mut patches, entities);
        if let Some(pos) = outside.or(stray) {
            bail!("{pos} is outside the world");
        }
        for (pos, update) in updates {
            if let Ok(place) = patches.binary_search_by_key(&pos.chunk(), |patch| patch.chunk) {
                patches[place].updates.insert(pos.local(), update);
            }
        }
        Ok(patches)
    }

    /// Places a build as one step of the player's history, and nothing reacts to it. Blocks come best
    /// stack by stack from the bottom up. `progress` is told how many chunks of how many have been begun.
    pub fn place_build(
        &mut self,
        actor: Actor,
        blocks: impl IntoIterator<Item = (BlockPos, &'static State)>,
        block_entities: impl IntoIterator<Item = (BlockPos, BlockEntity)>,
        updates: impl IntoIterator<Item = (BlockPos, PendingTick)>,
        entities: impl IntoIterator<Item = (BlockPos, PlacedEntity)>,
        mut progress: impl FnMut(usize, usize) + Sync + 'static,
    ) -> Result<CommandOutput> {
        let patches = self.gather_build(actor, blocks, block_entities, updates, entities)?;
        let total = patches.len();
        let patches = patches.into_iter().zip(1..).inspect(move |&(_, begun)| progress(begun, total));
        let edit = EditJob::new(patches.map(|(patch, _)| patch), Reaction::Nothing, EditKind::Edit);
        self.start(actor, Job::write(edit))
    }

    /// Makes an entity anywhere, and keeps the land around it active.
    pub fn spawn(&mut self, dimension: DimensionId, at: DVec3, kind: EntityKind) {
        self.load(dimension, [ColumnPos::containing(at)]);
        self.sim.spawn(dimension, at, kind);
        self.add_ticket(dimension, ColumnPos::containing(at));
    }

    fn undo_or_redo(&mut self, player: PlayerId, kind: EditKind) -> Result<CommandOutput> {
        self.ensure_idle(player)?;
        self.collect_events();
        let step = self.histories.get_mut(&player).context("that player has left")?.take(&self.store, kind)?;
        self.start(Actor { player, dimension: step.dimension }, Job::write(EditJob::from_history(step, kind)))
    }

    fn clipboard(&self, player: PlayerId) -> Result<Arc<Clipboard>> {
        self.edit_session(player).clipboard.clone().context("nothing has been copied")
    }
}
