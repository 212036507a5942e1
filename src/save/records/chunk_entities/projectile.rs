//! The record of something thrown or shot, or of the cloud that it has left.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::content::Content;
use crate::save::records::text;
use crate::sim::{EntityId, Payload, Projectile};

#[derive(Serialize, Deserialize)]
pub struct ProjectileRecord {
    payload: PayloadRecord,
    thrower: Option<String>,
    shooter: Option<u64>,
}

#[derive(Serialize, Deserialize)]
enum PayloadRecord {
    Item(String),
    /// The name of a species, and the index of one of its attacks.
    Missile(String, u8),
    Cloud(String, u8),
}

impl ProjectileRecord {
    pub fn of(Projectile { payload, thrower, shooter }: &Projectile) -> Self {
        let payload = match *payload {
            Payload::Item(item) => PayloadRecord::Item(item.name.clone()),
            Payload::Missile(species, attack) => PayloadRecord::Missile(species.name.clone(), attack),
            Payload::Cloud(species, attack) => PayloadRecord::Cloud(species.name.clone(), attack),
        };
        Self { payload, thrower: thrower.clone(), shooter: shooter.map(|id| id.0) }
    }

    pub fn restore(self, content: &Content) -> Result<Projectile> {
        let payload = match self.payload {
            PayloadRecord::Item(item) => Payload::Item(content.saved_item(&item)?),
            PayloadRecord::Missile(species, attack) => Payload::Missile(content.saved_species(&species)?, attack),
            PayloadRecord::Cloud(species, attack) => Payload::Cloud(content.saved_species(&species)?, attack),
        };
        Ok(Projectile { payload, thrower: self.thrower.map(text).transpose()?, shooter: self.shooter.map(EntityId) })
    }
}
