//! A chunk's entities and scheduled updates. They are a row apart, so that a wandering pig rewrites no terrain.

use anyhow::{Result, bail, ensure};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Saved;
use super::fixture::StackRecord;
use super::format_1;
use super::mob::MobRecord;
use super::place::BodyRecord;
use super::update::UpdateRecord;
use crate::content::Content;
use crate::save::Key;
use crate::save::envelope::{Record, decode};
use crate::sim::{Archer, Entity, EntityId, EntityKind, Residents, Update};
use crate::world::PendingUpdate;

#[derive(Serialize, Deserialize)]
pub struct ResidentsRecord {
    pub(super) updates: Vec<UpdateRecord>,
    pub(super) entities: Vec<EntityRecord>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct EntityRecord {
    id: u64,
    body: BodyRecord,
    age: u32,
    kind: KindRecord,
}

#[derive(Serialize, Deserialize)]
enum KindRecord {
    Item { stack: StackRecord, kept: bool },
    FallingBlock(String),
    Tnt { state: String, fuse: u32 },
    Arrow { damage: u8, by_player: bool, item: Option<String> },
    Boat(String),
    Mob(MobRecord),
}

impl Record for ResidentsRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::Residents>(version, plain).map(Self::from)
    }
}

impl Saved for Residents {
    type Record = ResidentsRecord;

    fn record(&self, _: &'static Content) -> ResidentsRecord {
        let updates = self.updates.iter().filter_map(|&Update { delay, priority, serial, pos }| {
            Some(UpdateRecord::of(pos.local()?, PendingUpdate { delay, priority, serial }))
        });
        let entities = self.entities.iter().map(|(id, entity)| EntityRecord {
            id: id.0,
            body: BodyRecord::of(&entity.body, entity.look),
            age: entity.age,
            kind: KindRecord::of(&entity.kind),
        });
        ResidentsRecord { updates: updates.collect(), entities: entities.collect() }
    }

    fn restore(record: ResidentsRecord, key: &Key, content: &'static Content) -> Result<Box<Self>> {
        let &Key::Residents(chunk) = key else { bail!("it is not a chunk's") };
        let updates = record.updates.into_iter().map(|record| {
            let (local, PendingUpdate { delay, priority, serial }) = record.restore()?;
            Ok(Update { delay, priority, serial, pos: chunk.block(local) })
        });
        let entities = record.entities.into_iter().map(|record| {
            let mut entity = Entity::new(DVec3::ZERO, record.kind.restore(content)?);
            ((entity.body, entity.look), entity.age) = (record.body.restore(entity.body)?, record.age);
            ensure!(entity.chunk() == chunk, "it has an entity outside its chunk");
            Ok((EntityId(record.id), entity))
        });
        Ok(Box::new(Self { updates: updates.collect::<Result<_>>()?, entities: entities.collect::<Result<_>>()? }))
    }
}

impl KindRecord {
    fn of(kind: &EntityKind) -> Self {
        match *kind {
            EntityKind::Item { stack, kept } => Self::Item { stack: StackRecord::of(stack), kept },
            EntityKind::FallingBlock(state) => Self::FallingBlock(state.to_string()),
            EntityKind::Tnt { state, fuse } => Self::Tnt { state: state.to_string(), fuse },
            EntityKind::Arrow { damage, archer, item } => {
                Self::Arrow { damage, by_player: archer != Archer::Mob, item: item.map(|item| item.name.clone()) }
            }
            EntityKind::Boat(item) => Self::Boat(item.name.clone()),
            EntityKind::Mob(ref mob) => Self::Mob(MobRecord::of(mob)),
        }
    }

    fn restore(self, content: &Content) -> Result<EntityKind> {
        Ok(match self {
            Self::Item { stack, kept } => EntityKind::Item { stack: stack.restore(content)?, kept },
            Self::FallingBlock(state) => EntityKind::FallingBlock(content.saved_state(&state)?),
            Self::Tnt { state, fuse } => EntityKind::Tnt { state: content.saved_state(&state)?, fuse },
            Self::Arrow { damage, by_player, item } => {
                let archer = if by_player { Archer::Player(None) } else { Archer::Mob };
                EntityKind::Arrow { damage, archer, item: item.map(|name| content.saved_item(&name)).transpose()? }
            }
            Self::Boat(item) => EntityKind::Boat(content.saved_item(&item)?),
            Self::Mob(mob) => mob.restore(content)?.into(),
        })
    }
}
