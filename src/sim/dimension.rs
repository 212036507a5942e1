//! What belongs to one world, and what comes and goes with each of its columns.

use std::collections::BTreeMap;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::active_area::ActiveArea;
use super::blocks::BlockUpdates;
use super::entities::LastPickup;
use super::explosion::TntBudget;
use super::mobs::MobIndex;
use super::redstone::Circuits;
use super::{Entities, Entity, EntityId, EntityKind, ScheduledTick, TickScheduler};
use crate::space::{BlockPos, ColumnPos};
use crate::world::{Column, World};

/// A world with its entities, its scheduled ticks and its active area. The public fields are all that a save needs.
pub struct Dimension {
    pub world: World,
    pub entities: Entities,
    pub schedule: TickScheduler,
    /// Columns that keep the land around them active as a player would, latest first. See [`Self::add_ticket`].
    pub tickets: Vec<ColumnPos>,
    pub(super) active_area: ActiveArea,
    pub(super) updates: BlockUpdates,
    pub(super) circuits: Circuits,
    pub(super) tnt_budget: TntBudget,
    pub(super) mob_index: MobIndex,
    /// The blocks in which an item has come to rest since stacks last merged.
    pub(super) unmerged_blocks: FxHashSet<BlockPos>,
    pub(super) last_pickups: Vec<LastPickup>,
}

/// What is in a column besides its blocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkEntities {
    pub updates: Vec<ScheduledTick>,
    pub entities: Vec<(EntityId, Entity)>,
}

impl Dimension {
    pub fn new(world: World) -> Self {
        Self {
            entities: Entities::default(),
            schedule: TickScheduler::default(),
            tickets: Vec::new(),
            active_area: ActiveArea::default(),
            updates: BlockUpdates::default(),
            circuits: Circuits::new(world.content),
            tnt_budget: TntBudget::default(),
            mob_index: MobIndex::default(),
            unmerged_blocks: FxHashSet::default(),
            last_pickups: Vec::new(),
            world,
        }
    }

    pub(super) fn add_entity(&mut self, serial: u64, position: DVec3, kind: EntityKind) -> &mut Entity {
        self.entities.insert(EntityId(serial), Box::new(Entity::new(position, kind)))
    }

    pub fn load_column(&mut self, pos: ColumnPos, column: Column, contents: ChunkEntities) {
        self.world.insert(pos, column);
        if !contents.updates.is_empty() {
            self.entities.mark_unsaved(pos);
        }
        self.schedule.restore(pos, contents.updates);
        self.entities.load(contents.entities);
    }

    /// Drops a column and returns what was in it.
    pub fn unload_column(&mut self, pos: ColumnPos) -> ChunkEntities {
        self.world.remove(pos);
        self.deactivate_around(pos);
        ChunkEntities { updates: self.schedule.forget(pos), entities: self.entities.unload(pos) }
    }

    /// A copy of what is in each loaded column that has anything.
    pub fn chunk_entities(&self) -> BTreeMap<ColumnPos, ChunkEntities> {
        self.copy_columns(self.entities.values().map(Entity::column).collect())
    }

    /// The columns whose entities may have changed since [`Self::take_unsaved`]. Some may not be loaded.
    pub fn unsaved_columns(&self) -> Vec<ColumnPos> {
        self.entities.unsaved_columns().into_iter().collect()
    }

    /// A copy of what is in each column where that may have changed since the last call, even if it is nothing.
    pub fn take_unsaved(&mut self) -> BTreeMap<ColumnPos, ChunkEntities> {
        let unsaved = self.copy_columns(self.entities.unsaved_columns());
        self.entities.mark_saved();
        for (&pos, _) in unsaved.iter().filter(|(_, contents)| !contents.updates.is_empty()) {
            self.entities.mark_unsaved(pos);
        }
        unsaved
    }

    /// A copy of what is in these columns, and in all that have a scheduled tick.
    fn copy_columns(&self, columns: FxHashSet<ColumnPos>) -> BTreeMap<ColumnPos, ChunkEntities> {
        let mut copies: BTreeMap<ColumnPos, ChunkEntities> = BTreeMap::new();
        for pos in columns {
            copies.entry(pos).or_default();
        }
        for tick in self.schedule.pending() {
            copies.entry(tick.pos.column()).or_default().updates.push(tick);
        }
        for (&pos, contents) in &mut copies {
            contents.entities = self.entities.copy_of(pos);
        }
        copies
    }
}
