//! Striking entities, and shooting a bow.

use super::targeting::{BOW_RANGE, visible_point};
use crate::content::{Effect, ItemStack, ItemUse, Perk, ToolKind};
use crate::sim::{
    Damage, DamageCause, EntityId, EntityKind, EventKind, Intent, PlayerContext, Refusal, Shooter, entities,
};
use crate::space::{BlockPos, Region};
use crate::world::Replaced;

/// A player who is attacking stops walking at this distance from their target, from feet to feet.
const CLOSE_QUARTERS: f64 = 2.2;
/// The ticks between blows.
const BLOW_TICKS: u32 = 24;
const BOW_DAMAGE: f64 = 7.0;
/// The ticks between shots.
const BOW_TICKS: u32 = 40;

impl Damage {
    /// The damage with the knockback and the fire of a weapon's enchantments.
    pub(in crate::sim) fn dealt_with(self, weapon: Option<ItemStack>) -> Self {
        let perk = |perk| weapon.map_or(0.0, |weapon| weapon.perk(perk));
        Self { knockback: 1.0 + perk(Perk::Knockback), fire_seconds: perk(Perk::Burning) as u8, ..self }
    }
}

impl PlayerContext<'_> {
    pub(in crate::sim) fn attack_target(&self) -> Option<EntityId> {
        self.player().attack_target(self.sim.dimension)
    }

    /// Whether walking on would take the player through what they are attacking.
    pub(in crate::sim) fn would_overrun_target(&self, intent: &Intent) -> bool {
        intent.digging
            && self.attack_target().is_some_and(|target| {
                let body = self.sim.dimension.entities[&target].body;
                let way = body.position - self.player().body.position;
                way.length() < CLOSE_QUARTERS.max(body.width) && way.dot(intent.walk) > 0.0
            })
    }

    pub(in crate::sim) fn attack(&mut self, target: EntityId) {
        let cause = DamageCause::Player(self.id);
        let player = self.player_mut();
        if player.busy > 0 {
            return;
        }
        player.busy = BLOW_TICKS;
        player.dig = None;
        player.vitals.exert(0.1);
        let (held, from) = (player.inventory.held(), player.body.position);
        let levels =
            f64::from(player.effects.level(Effect::Strength)) - f64::from(player.effects.level(Effect::Weakness));
        let points = held.map_or(1.0, |held| f64::from(held.item.damage) + held.perk(Perk::Damage))
            + levels * f64::from(Effect::ATTACK_POINTS);
        if self.sim.dimension.entities[&target].kept().is_some() {
            return self.remove_kept_entity(target);
        }
        entities::hurt(
            &mut self.sim,
            target,
            Damage::from_point(points.max(1.0).round() as u8, cause, from).dealt_with(held),
        );
        if held.and_then(|held| held.item.tool).is_some_and(|tool| tool.kind != ToolKind::Hoe) {
            self.wear_held();
        }
    }

    /// This is an edit, which can be undone.
    fn remove_kept_entity(&mut self, target: EntityId) {
        let at = self.sim.dimension.entities[&target].body.position;
        let together = self.sim.dimension.kept_entities(Region::around(BlockPos::containing(at), 0));
        let replaced =
            Replaced { entities: together.map(|(_, pos, placed)| (pos, placed)).collect(), ..Replaced::default() };
        self.sim.dimension.entities.remove(&target);
        self.sim.emit(at, EventKind::Edited(self.id, replaced));
    }

    /// Where a missile that flies at `speed` is to go so as to meet what the player aims at, if that is anything.
    pub(super) fn missile_aim(&self, range: f64, speed: f64) -> Option<glam::DVec3> {
        let (dimension, eye) = (&*self.sim.dimension, self.player().eye());
        let body = dimension.entities[&self.player().missile_target(dimension, range)?].body;
        let point = visible_point(dimension, eye, body.bounds()).unwrap_or(body.center());
        Some(point + body.velocity.with_y(0.0) * point.distance(eye) / speed)
    }

    pub(in crate::sim) fn shoot_bow(&mut self) -> Result<(), Refusal> {
        let target = self.missile_aim(BOW_RANGE, entities::ARROW_SPEED);
        let shooter = Shooter::Player(Some(self.id));
        let player = self.player_mut();
        if player.busy > 0 {
            return Ok(());
        }
        let bow = player.inventory.held();
        let perk = |perk| bow.map_or(0.0, |bow| bow.perk(perk));
        let mut item = None;
        if !player.is_creative() {
            let arrows = player.inventory.stacks().find(|stack| stack.item.r#use == Some(ItemUse::Ammunition));
            item = Some(arrows.ok_or(Refusal::NoAmmunition)?.item).filter(|_| perk(Perk::FreeArrows) == 0.0);
        }
        player.inventory.remove(item.as_slice(), 1);
        player.busy = BOW_TICKS;
        let ahead = player.missile_direction();
        let eye = player.eye();
        let arrow = EntityKind::Arrow { damage: (BOW_DAMAGE + perk(Perk::Damage)).round() as u8, shooter, item };
        entities::shoot(&mut self.sim, eye, target.unwrap_or(eye + ahead * 16.0), arrow);
        self.wear_held();
        Ok(())
    }
}
