//! What belongs to one world, and what comes and goes with each of its chunks.

use std::collections::BTreeMap;

use glam::DVec3;

use super::active_area::ActiveArea;
use super::blocks::BlockUpdates;
use super::entities::EntityIndex;
use super::explosion::TntBudget;
use super::mobs::MobIndex;
use super::redstone::Circuits;
use super::{Entity, EntityId, EntityKind, ScheduledTick, TickScheduler};
use crate::space::ColumnPos;
use crate::world::{Column, World};

/// A world with its entities, its scheduled ticks and its active area. The public fields are all that a save needs.
pub struct Dimension {
    pub world: World,
    pub entities: BTreeMap<EntityId, Entity>,
    pub schedule: TickScheduler,
    /// Chunks that keep the land around them active as a player would, latest first. See [`Self::add_ticket`].
    pub tickets: Vec<ColumnPos>,
    pub(super) active_area: ActiveArea,
    pub(super) updates: BlockUpdates,
    pub(super) circuits: Circuits,
    pub(super) tnt_budget: TntBudget,
    pub(super) mob_index: MobIndex,
    pub(super) entity_index: EntityIndex,
}

/// What is in a chunk besides its blocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkEntities {
    pub updates: Vec<ScheduledTick>,
    pub entities: Vec<(EntityId, Entity)>,
}

impl Dimension {
    pub fn new(world: World) -> Self {
        Self {
            entities: BTreeMap::new(),
            schedule: TickScheduler::default(),
            tickets: Vec::new(),
            active_area: ActiveArea::default(),
            updates: BlockUpdates::default(),
            circuits: Circuits::new(world.content),
            tnt_budget: TntBudget::default(),
            mob_index: MobIndex::default(),
            entity_index: EntityIndex::default(),
            world,
        }
    }

    pub(super) fn add_entity(&mut self, serial: u64, position: DVec3, kind: EntityKind) -> &mut Entity {
        self.entity_index.add(EntityId(serial), position);
        self.entities.entry(EntityId(serial)).or_insert(Entity::new(position, kind))
    }

    pub fn load_column(&mut self, pos: ColumnPos, column: Column, contents: ChunkEntities) {
        self.world.insert(pos, column);
        self.schedule.restore(pos, contents.updates);
        self.entities.extend(contents.entities);
        self.entity_index.forget();
    }

    /// Drops a chunk and returns what was in it.
    pub fn unload_column(&mut self, pos: ColumnPos) -> ChunkEntities {
        self.world.remove(pos);
        self.deactivate_around(pos);
        let entities = self.entities.extract_if(.., |_, entity| entity.column() == pos).collect();
        ChunkEntities { updates: self.schedule.forget(pos), entities }
    }

    /// A copy of what is in each loaded chunk that has anything.
    pub fn chunk_entities(&self) -> BTreeMap<ColumnPos, ChunkEntities> {
        let mut all: BTreeMap<ColumnPos, ChunkEntities> = BTreeMap::new();
        for tick in self.schedule.pending() {
            all.entry(tick.pos.column()).or_default().updates.push(tick);
        }
        for (&id, entity) in &self.entities {
            all.entry(entity.column()).or_default().entities.push((id, entity.clone()));
        }
        all
    }
}
