//! Arrows in flight.

use glam::DVec3;

use super::{EntityKind, Fate};
use crate::content::{Item, ItemStack};
use crate::sim::{BlockHit, Body, DT, Damage, DamageCause, PlayerId, Sim};
use crate::space::{ChunkPos, Look};

/// Blocks a second.
const SPEED: f64 = 30.0;
/// Blocks a second, a second.
const SAG: f64 = 12.0;
/// An arrow hits what it passes within this many blocks of.
const GRAZE: f64 = 0.2;

/// Who loosed an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Archer {
    Mob,
    /// A save does not keep which.
    Player(Option<PlayerId>),
}

impl Sim {
    /// Looses an [`EntityKind::Arrow`] on an arc that passes through `target`.
    pub(in crate::sim) fn shoot(&mut self, from: DVec3, target: DVec3, arrow: EntityKind) {
        let (direction, distance) = (target - from).normalize_and_length();
        let entity = self.spawn(from, arrow);
        entity.body.velocity = direction * SPEED + DVec3::Y * SAG * distance / SPEED / 2.0;
        entity.look = Look::along(direction);
    }

    pub(super) fn tick_arrow(
        &mut self,
        body: &mut Body,
        look: &mut Look,
        damage: u8,
        archer: Archer,
        item: Option<&'static Item>,
    ) -> Fate {
        body.velocity.y -= SAG * DT;
        *look = Look::along(body.velocity);
        let (from, step) = (body.position, body.velocity * DT);
        let wall = BlockHit::between(&self.dimension.world, from, from + step);
        let reach = wall.map_or(1.0, |wall| wall.distance / step.length());
        let is_hit =
            |body: &Body| body.bounds().grown(DVec3::splat(GRAZE)).hit(from, step).is_some_and(|(t, _)| t <= reach);
        let damage = Damage::from_point(damage, DamageCause::Arrow, from - step * 10.0);
        if let Archer::Player(player) = archer {
            if let Some((&id, _)) =
                self.dimension.entities.iter().find(|(_, other)| other.can_be_struck() && is_hit(&other.body))
            {
                self.hurt_entity(
                    id,
                    Damage { cause: player.map_or(DamageCause::Arrow, DamageCause::Player), ..damage },
                );
                return Fate::Goes;
            }
        } else if let Some((&id, _)) = self.players.iter().find(|(_, player)| !player.is_dead() && is_hit(&player.body))
        {
            self.hurt_player(id, damage);
            return Fate::Goes;
        }
        if wall.is_none() && from.y > 0.0 && self.is_active(ChunkPos::containing(from + step)) {
            body.position += step;
            return Fate::Stays;
        }
        if let Some(wall) = wall {
            self.arrow_strikes(wall);
        }
        if let Some(item) = item {
            self.spawn(from, EntityKind::Item { stack: ItemStack::new(item, 1), persistent: false });
        }
        Fate::Goes
    }
}
