//! Answering attacks as their warnings say, striking and shooting, and eating.

use glam::DVec3;
use tuxel::content::{Answer, AttackKind};
use tuxel::sim::{BlockHit, Entity, EntityId, Intent, InventoryAction, PlayerAction};
use tuxel::space::Look;

use super::{Bot, SWORD_SLOT};

/// An enemy within this many blocks is fought, and one that is further off is left behind.
const NEAR: f64 = 7.0;
const SWORD_REACH: f64 = 3.2;
/// A fight that takes longer is given up, and the enemy is left alone for twice as long.
const PATIENCE: u64 = 15 * 60;
const MEALS: [&str; 2] = ["cooked_beef", "bread"];

impl Bot {
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.host.sim.dimension_of(self.id).entities.get(&id)
    }

    /// The nearest entity that is wanted.
    pub fn find(&self, is_wanted: impl Fn(EntityId, &Entity) -> bool) -> Option<EntityId> {
        let wanted = self.host.sim.dimension_of(self.id).entities.iter().filter(|&(&id, entity)| is_wanted(id, entity));
        wanted.min_by(|a, b| self.distance_to(a.1).total_cmp(&self.distance_to(b.1))).map(|(&id, _)| id)
    }

    pub fn distance_to(&self, entity: &Entity) -> f64 {
        entity.body.bounds().distance_to(self.player().eye())
    }

    pub fn sees(&self, entity: &Entity) -> bool {
        BlockHit::between(self.world(), self.player().eye(), entity.body.center()).is_none()
    }

    pub fn is_given_up(&self, id: EntityId) -> bool {
        self.given_up.get(&id).is_some_and(|&until| until > self.host.sim.ticks)
    }

    pub fn give_up(&mut self, id: EntityId) {
        self.given_up.insert(id, self.host.sim.ticks + 2 * PATIENCE);
    }

    /// Fights what attacks it, and eats. Returns whether that has moved it.
    pub(super) fn look_after_itself(&mut self) -> bool {
        let before = self.feet();
        while let Some(enemy) = self.find(|id, entity| {
            let is_after_it = entity.is_hostile() && entity.mob().is_some_and(|mob| mob.timers.alert > 0);
            is_after_it
                && self.distance_to(entity) < NEAR
                && (!self.is_given_up(id) || self.distance_to(entity) < 2.0)
                && self.sees(entity)
        }) {
            self.fight(enemy);
        }
        self.lower_shield();
        if self.player().vitals.food < 17
            && let Some(meal) = MEALS.into_iter().find(|meal| self.carried(meal) > 0)
        {
            self.consume(meal);
        }
        self.feet() != before
    }

    /// It looks up, where there is no door or chest to use.
    pub fn consume(&mut self, name: &str) {
        let before = self.carried(name);
        for _ in 0..90 {
            if self.carried(name) == before && self.take_in_hand(name) {
                let aim = tuxel::sim::Aim::Pointer(Look::new(0.0, 89.0));
                self.play(Intent { aim, actions: vec![PlayerAction::Place], ..self.idle() });
            }
        }
    }

    fn lower_shield(&mut self) {
        if self.player().sneaking {
            self.play(Intent { actions: vec![PlayerAction::ToggleSneak], ..self.idle() });
        }
    }

    /// Fights until the enemy is gone, another is nearer, or the bot's patience is at an end.
    pub fn fight(&mut self, enemy: EntityId) {
        let mut out_of_reach = 0;
        for _ in 0..PATIENCE {
            let Some(distance) = self.entity(enemy).map(|entity| self.distance_to(entity)) else { return };
            out_of_reach = if distance > SWORD_REACH { out_of_reach + 1 } else { 0 };
            if out_of_reach > PATIENCE / 5 {
                break;
            }
            let nearer = self.find(|_, other| {
                other.is_hostile()
                    && other.mob().is_some_and(|mob| mob.timers.alert > 0)
                    && self.distance_to(other) < (distance - 1.0).min(SWORD_REACH)
            });
            self.fight_for_a_tick(nearer.unwrap_or(enemy), false);
        }
        self.give_up(enemy);
    }

    pub fn fight_for_a_tick(&mut self, enemy: EntityId, with_bow: bool) {
        if self.player().vitals.health <= 9 && self.carried("healing_potion") > 0 {
            return self.consume("healing_potion");
        }
        let Some(target) = self.entity(enemy).cloned() else { return };
        let (dodge, guard) = self.answer();
        let faced = guard.unwrap_or(target.body.center());
        let wanted = Look::along(faced - self.player().eye());
        let mut intent = Intent { look: self.turned_to(wanted), is_walk_automatic: true, ..Intent::default() };
        if self.player().sneaking != (guard.is_some() && dodge.is_none()) {
            intent.actions.push(PlayerAction::ToggleSneak);
        }
        let (distance, is_facing) = (self.distance_to(&target), intent.look.direction().dot(wanted.direction()) > 0.97);
        if let Some(way) = dodge {
            intent.walk = way;
        } else if guard.is_none() && !with_bow && distance > SWORD_REACH - 0.6 {
            intent.walk = (target.body.position - self.player().body.position).with_y(0.0).normalize_or_zero();
        }
        if with_bow && guard.is_none() && is_facing && self.sees(&target) && self.take_in_hand("bow") {
            intent.actions.push(PlayerAction::Place);
        } else if !with_bow {
            self.perform(InventoryAction::Select(SWORD_SLOT)).unwrap();
            intent.digging = guard.is_none() && distance <= SWORD_REACH;
        }
        self.play(intent);
    }

    /// The way to get out of what is coming, and the place that the shield is to face.
    pub fn answer(&self) -> (Option<DVec3>, Option<DVec3>) {
        let here = self.player().body.position;
        let (mut dodge, mut guard) = (None, None);
        for entity in
            self.host.sim.dimension_of(self.id).entities.values().filter(|entity| self.distance_to(entity) < 40.0)
        {
            let away = (here - entity.body.position).with_y(0.0).normalize_or(DVec3::X);
            if let Some(radius) = entity.projectile().and_then(|projectile| projectile.cloud_radius()) {
                dodge = dodge.or((entity.body.position.distance(here) < radius + 1.0).then_some(away));
            } else if entity.projectile().is_some()
                && entity
                    .body
                    .velocity
                    .normalize_or_zero()
                    .dot((self.player().body.center() - entity.body.position).normalize_or_zero())
                    > 0.9
            {
                guard = guard.or(Some(entity.body.position));
            }
            let Some(threat) = entity.mob().and_then(|mob| mob.threat()) else { continue };
            let is_at_it = threat.aim.distance(here) < threat.radius + 2.0;
            match threat.answer {
                Answer::StepAside if is_at_it => {
                    let side = (threat.aim - entity.body.position).with_y(0.0).normalize_or(DVec3::X).cross(DVec3::Y);
                    dodge = Some(if side.dot(here - threat.aim) < -0.1 { -side } else { side });
                }
                Answer::BackAway if self.distance_to(entity) < threat.radius + 2.0 => dodge = Some(away),
                Answer::Block | Answer::Deflect if is_at_it && threat.ticks_left < 30 => {
                    let is_short = threat.kind == AttackKind::Strike && self.distance_to(entity) > threat.radius;
                    guard = guard.or((!is_short).then_some(entity.body.center()));
                }
                _ => {}
            }
        }
        (dodge, guard.filter(|_| self.carried("shield") > 0))
    }

    /// Goes after the nearest mob of a species, fights it, and picks up what it drops. Returns whether there was one.
    pub fn hunt(&mut self, species: &str, drop: &str) -> bool {
        let is_drop = |entity: &Entity| matches!(entity.kind, tuxel::sim::EntityKind::Item { stack, .. } if stack.item.name == drop);
        let is_prey = |entity: &Entity| entity.mob().is_some_and(|mob| mob.species.name == species);
        let is_in_range = |id, entity: &Entity| {
            !self.is_given_up(id)
                && self.distance_to(entity) < 48.0
                && (entity.body.position.y - self.player().body.position.y).abs() < 12.0
        };
        let Some(id) = self
            .find(|id, entity| is_drop(entity) && is_in_range(id, entity))
            .or_else(|| self.find(|id, entity| is_prey(entity) && is_in_range(id, entity)))
        else {
            return false;
        };
        for _ in 0..24 {
            let Some(entity) = self.entity(id).cloned() else { return true };
            if is_prey(&entity) && self.distance_to(&entity) < 4.0 && self.sees(&entity) {
                self.fight(id);
                return true;
            }
            let place = entity.body.feet().center();
            if self.advance(4, &|pos| (pos.center().distance(place) - 1.0).max(0.0)) {
                self.wait(20);
            }
        }
        self.give_up(id);
        true
    }
}
