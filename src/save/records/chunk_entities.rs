//! A column's entities and scheduled updates. They have a row of their own, so that a wandering pig rewrites no terrain.

mod projectile;
mod village;

use anyhow::{Result, bail, ensure};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::projectile::ProjectileRecord;
use self::village::VillageRecord;
use super::Saved;
use super::block_entity::{Slots, StackRecord};
use super::format_1;
use super::kept::{DataTable, KeptEntityRecord, RestoredData};
use super::mob::MobRecord;
use super::place::BodyRecord;
use super::update::UpdateRecord;

use crate::content::Content;
use crate::save::RecordKey;
use crate::save::envelope::{Record, decode};
use crate::sim::{Cart, ChunkEntities, Entity, EntityId, EntityKind, ScheduledTick, Shooter};
use crate::space::Heights;

#[derive(Serialize, Deserialize)]
pub struct ChunkEntitiesRecord {
    /// Each update with the y of its chunk, and the name of the block that it is for.
    pub(super) updates: Vec<(i32, UpdateRecord, Option<String>)>,
    pub(super) entities: Vec<EntityRecord>,
    pub(super) data: DataTable,
}

#[derive(Serialize, Deserialize)]
pub(super) struct EntityRecord {
    pub id: u64,
    pub body: BodyRecord,
    pub age: u32,
    pub kind: KindRecord,
}

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "a record lives only while its column is written or read")]
pub(super) enum KindRecord {
    Item { stack: StackRecord, persistent: bool },
    FallingBlock(String),
    Tnt { state: String, fuse: u32 },
    Arrow { damage: u8, shooter: ShooterRecord, item: Option<String> },
    Boat(String),
    Mob(MobRecord),
    Kept(KeptEntityRecord),
    Cart { item: String, size: u8, slots: Slots, is_locked: bool },
    Projectile(ProjectileRecord),
    Village(VillageRecord),
}

#[derive(Serialize, Deserialize)]
pub(super) enum ShooterRecord {
    Mob,
    Player,
    Dispenser,
}

impl Record for ChunkEntitiesRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::ChunkEntitiesV1>(version, plain).map(Self::from)
    }
}

impl Saved for ChunkEntities {
    type Record = ChunkEntitiesRecord;

    fn record(&self, _: &'static Content) -> ChunkEntitiesRecord {
        let updates = self.updates.iter().map(|tick| {
            let owner = tick.owner.map(|block| block.default_state().saved_text());
            (tick.pos.chunk().y, UpdateRecord::of(tick.pos.local(), tick.pending()), owner)
        });
        let mut data = DataTable::default();
        let entities = self.entities.iter().map(|(id, entity)| EntityRecord {
            id: id.0,
            body: BodyRecord::of(&entity.body, entity.look),
            age: entity.age,
            kind: KindRecord::of(&entity.kind, &mut data),
        });
        ChunkEntitiesRecord { updates: updates.collect(), entities: entities.collect(), data }
    }

    fn restore(record: ChunkEntitiesRecord, key: &RecordKey, content: &'static Content) -> Result<Box<Self>> {
        let &RecordKey::ChunkEntities(_, chunk) = key else { bail!("it is not a chunk's") };
        let updates = record.updates.into_iter().map(|(y, record, owner)| {
            ensure!(Heights::ALL.chunks().contains(&y), "it has an update outside the world");
            let (local, tick) = record.restore()?;
            let owner = owner.map(|state| content.saved_state(&state)).transpose()?.map(|state| state.block);
            Ok(ScheduledTick { owner, ..ScheduledTick::at(chunk.chunk(y).block(local), tick) })
        });
        let data = record.data.restore(content)?;
        let entities = record.entities.into_iter().map(|record| {
            let mut entity = Entity::new(DVec3::ZERO, record.kind.restore(&data)?);
            (entity.body, entity.look) = record.body.restore(entity.body)?;
            entity.age = record.age;
            ensure!(entity.column() == chunk, "it has an entity outside its chunk");
            Ok((EntityId(record.id), entity))
        });
        Ok(Box::new(Self { updates: updates.collect::<Result<_>>()?, entities: entities.collect::<Result<_>>()? }))
    }
}

impl KindRecord {
    fn of(kind: &EntityKind, data: &mut DataTable) -> Self {
        match *kind {
            EntityKind::Item { stack, persistent } => Self::Item { stack: StackRecord::of(stack, data), persistent },
            EntityKind::FallingBlock(state) => Self::FallingBlock(state.to_string()),
            EntityKind::Tnt { state, fuse } => Self::Tnt { state: state.to_string(), fuse },
            EntityKind::Arrow { damage, shooter, item } => {
                let shooter = match shooter {
                    Shooter::Mob => ShooterRecord::Mob,
                    Shooter::Player(_) => ShooterRecord::Player,
                    Shooter::Dispenser => ShooterRecord::Dispenser,
                };
                Self::Arrow { damage, shooter, item: item.map(|item| item.name.clone()) }
            }
            EntityKind::Boat(item) => Self::Boat(item.name.clone()),
            EntityKind::Cart(ref cart) => {
                let (size, slots) = (cart.slots.len() as u8, Slots::of(&cart.slots, data));
                Self::Cart { item: cart.item.name.clone(), size, slots, is_locked: cart.is_locked }
            }
            EntityKind::Mob(ref mob) => Self::Mob(MobRecord::of(mob)),
            EntityKind::Projectile(ref projectile) => Self::Projectile(ProjectileRecord::of(projectile)),
            EntityKind::Village(ref village) => Self::Village(VillageRecord::of(village)),
            EntityKind::Kept(ref kept) => Self::Kept(KeptEntityRecord::of(kept, data)),
        }
    }

    fn restore(self, data: &RestoredData) -> Result<EntityKind> {
        let content = data.content;
        Ok(match self {
            Self::Item { stack, persistent } => EntityKind::Item { stack: stack.restore(data)?, persistent },
            Self::FallingBlock(state) => EntityKind::FallingBlock(content.saved_state(&state)?),
            Self::Tnt { state, fuse } => EntityKind::Tnt { state: content.saved_state(&state)?, fuse },
            Self::Arrow { damage, shooter, item } => {
                let shooter = match shooter {
                    ShooterRecord::Mob => Shooter::Mob,
                    ShooterRecord::Player => Shooter::Player(None),
                    ShooterRecord::Dispenser => Shooter::Dispenser,
                };
                EntityKind::Arrow { damage, shooter, item: item.map(|name| content.saved_item(&name)).transpose()? }
            }
            Self::Boat(item) => EntityKind::Boat(content.saved_item(&item)?),
            Self::Cart { item, size, slots, is_locked } => {
                Cart { item: content.saved_item(&item)?, slots: slots.restore_sized(size, data)?, is_locked }.into()
            }
            Self::Mob(mob) => mob.restore(content)?.into(),
            Self::Projectile(projectile) => EntityKind::Projectile(Box::new(projectile.restore(content)?)),
            Self::Village(village) => EntityKind::Village(Box::new(village.restore(content)?)),
            Self::Kept(kept) => EntityKind::Kept(Box::new(kept.restore(data)?)),
        })
    }
}
