//! A build that has been read, and is not yet in any world.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::{I64Vec3, IVec3};

use super::omissions::Omissions;
use super::palette::BlockMatch;
use crate::content::State;
use crate::sorting::sort_by_key;
use crate::space::BlockPos;
use crate::world::{BlockEntity, PendingTick, PlacedEntity, TickPriority};

/// The most blocks in a build, counting the air that its file lists.
pub const MAX_BLOCKS: u64 = 1 << 24;
/// The most blocks that a build measures along any axis.
pub const MAX_SIDE: i64 = 2048;

/// An index into a build's palette.
pub(super) type PaletteIndex = u16;
pub(super) const AIR: PaletteIndex = 0;

/// A position in a build. Positions are ordered column by column from the bottom up, as chunks are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BuildPos {
    z: u16,
    x: u16,
    y: u16,
}

impl BuildPos {
    pub fn new(at: IVec3) -> Option<Self> {
        Some(Self { z: at.z.try_into().ok()?, x: at.x.try_into().ok()?, y: at.y.try_into().ok()? })
    }

    fn offset(self) -> IVec3 {
        IVec3::new(self.x.into(), self.y.into(), self.z.into())
    }
}

/// A block tick that Minecraft had scheduled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImportedTick {
    /// The delay in Minecraft's ticks, of 20 a second.
    pub delay: i32,
    pub priority: i32,
}

impl ImportedTick {
    /// The tick in the game's own terms. `None` if the game does not time `state` as Minecraft does.
    pub(super) fn pending(self, state: &State, serial: u64) -> Option<PendingTick> {
        let (delay, priority) = (self.delay.max(1).into(), TickPriority::of_minecraft(self.priority));
        state.is_timed_as_in_minecraft().then_some(PendingTick { delay, priority, serial })
    }
}

/// Blocks that the game lacks, and what they are drawn as.
#[derive(Debug, PartialEq, Eq)]
pub struct Substitution {
    pub missing: String,
    pub used: &'static str,
    pub count: usize,
}

/// An imported build. Positions count from its lowest corner. A position that the file does not cover is not in the
/// build, not even as air.
pub struct Build {
    pub(super) size: IVec3,
    pub(super) palette: Vec<BlockMatch>,
    /// The blocks, sorted by position, with at most one at each position.
    pub(super) cells: Vec<(BuildPos, PaletteIndex)>,
    pub(super) block_entities: BTreeMap<BuildPos, BlockEntity>,
    /// Each entity with the block that it is in.
    pub(super) entities: Vec<(IVec3, PlacedEntity)>,
    /// The ticks in the order in which they were scheduled.
    pub(super) ticks: Vec<(BuildPos, ImportedTick)>,
    /// Everything that was left out, apart from the properties of blocks.
    pub(super) omissions: Omissions,
}

impl Build {
    pub fn size(&self) -> IVec3 {
        self.size
    }

    /// How many of the build's blocks are not air.
    pub fn count(&self) -> usize {
        self.filled().count()
    }

    /// The lowest and the highest layer that has an entity, or is not all air.
    pub fn layers(&self) -> Option<(i32, i32)> {
        let heights = || self.filled().map(|pos| i32::from(pos.y)).chain(self.entities.iter().map(|(at, _)| at.y));
        heights().min().zip(heights().max())
    }

    /// Empties every layer that is not in `kept`.
    pub fn crop(&mut self, kept: Range<i32>) {
        self.size.y = self.size.y.min(kept.end);
        self.cells.retain(|(pos, _)| kept.contains(&pos.y.into()));
        self.ticks.retain(|(pos, _)| kept.contains(&pos.y.into()));
        self.entities.retain(|(at, _)| kept.contains(&at.y));
        self.block_entities.retain(|pos, _| kept.contains(&pos.y.into()));
    }

    /// The state at `at`, or air where the build has nothing.
    pub fn get(&self, at: IVec3) -> &'static State {
        let index = BuildPos::new(at).and_then(|at| self.cells.binary_search_by_key(&at, |&(pos, _)| pos).ok());
        self.state(index.map_or(AIR, |index| self.cells[index].1))
    }

    /// The blocks with the build's lowest corner at `corner`, column by column from the bottom up.
    pub fn blocks(&self, corner: BlockPos) -> impl Iterator<Item = (BlockPos, &'static State)> {
        self.cells.iter().map(move |&(pos, entry)| (corner + pos.offset(), self.state(entry)))
    }

    /// Like [`Self::blocks`], for the stacks at some `xs` and one `z`, which count from the build's corner.
    pub(super) fn blocks_in_row(
        &self,
        corner: BlockPos,
        xs: Range<i32>,
        z: i32,
    ) -> impl Iterator<Item = (BlockPos, &'static State)> {
        let first_from = |x: i32| self.cells.partition_point(|(pos, _)| (i32::from(pos.z), i32::from(pos.x)) < (z, x));
        let row = &self.cells[first_from(xs.start)..first_from(xs.end)];
        row.iter().map(move |&(pos, entry)| (corner + pos.offset(), self.state(entry)))
    }

    pub fn block_entities(&self, corner: BlockPos) -> impl Iterator<Item = (BlockPos, BlockEntity)> {
        self.block_entities.iter().map(move |(pos, block_entity)| (corner + pos.offset(), block_entity.clone()))
    }

    pub fn entities(&self, corner: BlockPos) -> impl Iterator<Item = (BlockPos, PlacedEntity)> {
        self.entities.iter().map(move |(at, entity)| (corner + *at, entity.clone()))
    }

    /// The ticks in the order in which they were scheduled, each with its block.
    pub fn ticks(&self, corner: BlockPos) -> impl Iterator<Item = (BlockPos, &'static State, ImportedTick)> {
        self.ticks.iter().map(move |&(pos, tick)| (corner + pos.offset(), self.get(pos.offset()), tick))
    }

    /// The ticks that the game has an equivalent for, in the game's own terms.
    pub fn pending_ticks(&self, corner: BlockPos) -> impl Iterator<Item = (BlockPos, PendingTick)> {
        self.ticks(corner).zip(0..).filter_map(|((pos, state, tick), serial)| Some((pos, tick.pending(state, serial)?)))
    }

    /// The blocks that are drawn as look-alikes, the commonest first.
    pub fn substitutions(&self) -> Vec<Substitution> {
        let mut counts = BTreeMap::new();
        for (BlockMatch { state, .. }, count) in self.uses() {
            if let Some(foreign) = state.block.foreign {
                *counts.entry((state.block.name.clone(), foreign.look_alike.name.as_str())).or_default() += count;
            }
        }
        let mut all: Vec<_> =
            counts.into_iter().map(|((missing, used), count)| Substitution { missing, used, count }).collect();
        sort_by_key(&mut all, |substitution| Reverse(substitution.count));
        all
    }

    pub fn add_omissions(&mut self, more: Omissions) {
        self.omissions.merge(more);
    }

    pub fn omissions(&self) -> Omissions {
        let mut omissions = self.omissions.clone();
        for (found, count) in self.uses() {
            for name in &found.dropped {
                omissions.note(count, format!("values of the property `{name}`"));
            }
        }
        let unscheduled = self.ticks.len() - self.pending_ticks(BlockPos::default()).count();
        omissions.note(unscheduled, "pending ticks of blocks that the game does not time as Minecraft does");
        omissions
    }

    /// Each entry of the palette that any block has, with the number of such blocks.
    fn uses(&self) -> impl Iterator<Item = (&BlockMatch, usize)> {
        let mut uses = vec![0; self.palette.len()];
        for &(_, entry) in &self.cells {
            uses[usize::from(entry)] += 1;
        }
        self.palette.iter().zip(uses).filter(|&(_, count)| count > 0)
    }

    /// Replaces each block with what `shape` returns for it. `shape` sees the build as it was before any replacement.
    pub(super) fn reshape(&mut self, shape: impl Fn(&Self, IVec3) -> &'static State) -> Result<()> {
        let shaped =
            self.cells.iter().enumerate().map(|(index, &(pos, entry))| (index, entry, shape(self, pos.offset())));
        let changes: Vec<_> = shaped.filter(|&(_, entry, state)| state != self.state(entry)).collect();
        let mut entries = BTreeMap::new();
        for (index, old, state) in changes {
            self.cells[index].1 = match entries.entry((old, state.id)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(slot) => {
                    *slot.insert(self.add_to_palette(BlockMatch { state, ..self.palette[usize::from(old)].clone() })?)
                }
            };
        }
        Ok(())
    }

    pub(super) fn add_to_palette(&mut self, found: BlockMatch) -> Result<PaletteIndex> {
        let entry = PaletteIndex::try_from(self.palette.len()).ok();
        self.palette.push(found);
        entry.with_context(|| format!("its palette is over the limit of {} entries", PaletteIndex::MAX))
    }

    fn state(&self, entry: PaletteIndex) -> &'static State {
        self.palette[usize::from(entry)].state
    }

    fn filled(&self) -> impl Iterator<Item = BuildPos> {
        self.cells.iter().filter(|&&(_, entry)| !self.state(entry).is_air()).map(|&(pos, _)| pos)
    }
}

/// How many blocks a box of `size` holds, or an error if the box is over the limits.
pub(super) fn volume(size: I64Vec3) -> Result<usize> {
    ensure_sides(size)?;
    ensure_count(size.element_product().unsigned_abs())
}

pub(super) fn ensure_sides(size: I64Vec3) -> Result<()> {
    let I64Vec3 { x, y, z } = size;
    ensure!(size.min_element() > 0, "its size is {x}×{y}×{z}");
    ensure!(size.max_element() <= MAX_SIDE, "it is {x}×{y}×{z} blocks, and the limit is {MAX_SIDE} along each side");
    Ok(())
}

pub(super) fn ensure_count(blocks: u64) -> Result<usize> {
    ensure!(blocks <= MAX_BLOCKS, "it takes up {blocks} blocks, and the limit is {MAX_BLOCKS}");
    Ok(blocks as usize)
}
