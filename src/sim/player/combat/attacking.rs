//! Aiming at entities, striking them, and shooting a bow.

use glam::DVec3;

use crate::content::{ItemUse, ToolKind};
use crate::sim::{Aim, Intent, Player, PlayerContext};
use crate::sim::{
    BlockHit, Damage, DamageCause, Dimension, EntityId, EntityKind, EventKind, Refusal, Shooter, entities,
};
use crate::space::{Aabb, BlockPos, Region};
use crate::world::Replaced;

/// A blow reaches this far from the eye to an entity's box.
const ATTACK_REACH: f64 = 3.5;
/// A player who is attacking stops walking at this distance from their target, from feet to feet.
const CLOSE_QUARTERS: f64 = 2.2;
/// The ticks between blows.
const BLOW_TICKS: u32 = 24;
/// An entity counts as aimed at when the line of sight passes within this many blocks of it, plus [`AIM_SPREAD`].
const AIM_MARGIN: f64 = 0.35;
/// The margin for each block of distance: a little more than one tap of a look key.
const AIM_SPREAD: f64 = 0.12;
/// The pointer is on an entity within this many blocks of its box, since heads and arms stick out of the box.
const POINTER_MARGIN: f64 = 0.15;
/// A bow aims itself at an entity within this distance.
const BOW_RANGE: f64 = 32.0;
const BOW_DAMAGE: u8 = 7;
/// The ticks between shots.
const BOW_TICKS: u32 = 40;

impl Player {
    /// The entity that a blow would land on.
    pub fn attack_target(&self, dimension: &Dimension) -> Option<EntityId> {
        let living = match self.aim {
            _ if self.is_spectator() => None,
            Aim::Pointer(_) if self.is_creative() => self.entity_aimed_at(dimension, self.reach()),
            _ => self.entity_aimed_at(dimension, ATTACK_REACH),
        };
        if living.is_some() || !self.is_creative() || self.aim.block().is_some() {
            return living;
        }
        let (eye, direction) = self.line_of_aim();
        dimension.kept_entity_on(eye, direction, self.reach())
    }

    /// The entity that the place key would use, and that the HUD names.
    pub fn aimed_entity(&self, dimension: &Dimension) -> Option<EntityId> {
        self.attack_target(dimension)
    }

    fn entity_aimed_at(&self, dimension: &Dimension, range: f64) -> Option<EntityId> {
        let (eye, direction) = self.line_of_aim();
        let aim = match self.aim {
            Aim::Crosshair => return entity_along(dimension, eye, direction, range),
            Aim::Pointer(_) => return entity_on(dimension, eye, direction, range),
            Aim::Block(pos) | Aim::Surface(pos) => pos,
        };
        // From above there are only four ways to face, so the aim is wider.
        let level = (aim.center() - self.eye()).with_y(0.0).try_normalize()?;
        [0.0, 0.55, -0.55]
            .into_iter()
            .find_map(|angle| entity_along(dimension, self.eye(), level.rotate_y(angle), range))
    }
}

/// The first entity that a line meets before any solid block, of those that can be struck.
fn entity_on(dimension: &Dimension, eye: DVec3, direction: DVec3, range: f64) -> Option<EntityId> {
    let met = dimension.entities.iter().filter(|(_, entity)| entity.can_be_struck()).filter_map(|(&id, entity)| {
        let bounds = entity.body.bounds();
        let (distance, _) = bounds.grown(DVec3::splat(POINTER_MARGIN)).hit(eye, direction)?;
        (bounds.distance_to(eye) <= range).then_some((id, distance))
    });
    let (id, distance) = met.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let point = eye + direction * (distance + POINTER_MARGIN);
    BlockHit::between(&dimension.world, eye, point).is_none().then_some(id)
}

/// The entity in plain view that is nearest to a line, of those that can be struck. Aiming need not be exact.
fn entity_along(dimension: &Dimension, eye: DVec3, direction: DVec3, range: f64) -> Option<EntityId> {
    let is_seen = |bounds: Aabb| {
        let top = bounds.center().with_y(bounds.max.y - 0.1);
        [bounds.center(), top].into_iter().any(|point| BlockHit::between(&dimension.world, eye, point).is_none())
    };
    let aimed_at =
        dimension.entities.iter().filter(|(_, entity)| entity.can_be_struck()).filter_map(|(&id, entity)| {
            let bounds = entity.body.bounds();
            let distance = bounds.distance_to(eye);
            let along = (bounds.center() - eye).dot(direction);
            if distance > range || along <= 0.0 {
                return None;
            }
            let nearest = eye + direction * along;
            // Looking up and down is the harder part by keyboard, so a miss in height counts for little.
            let miss = ((nearest - nearest.clamp(bounds.min, bounds.max)) * DVec3::new(1.0, 0.4, 1.0)).length();
            (miss <= AIM_MARGIN + AIM_SPREAD * distance && is_seen(bounds)).then_some((id, miss + distance * 0.2))
        });
    aimed_at.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

impl PlayerContext<'_> {
    pub(in crate::sim) fn attack_target(&self) -> Option<EntityId> {
        self.player().attack_target(self.sim.dimension)
    }

    /// Whether walking on would take the player through what they are attacking.
    pub(in crate::sim) fn would_overrun_target(&self, intent: &Intent) -> bool {
        intent.digging
            && self.attack_target().is_some_and(|target| {
                let way = self.sim.dimension.entities[&target].body.position - self.player().body.position;
                way.length() < CLOSE_QUARTERS && way.dot(intent.walk) > 0.0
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
        let held = player.held_item();
        let damage = Damage::from_point(held.map_or(1, |item| item.damage), cause, player.body.position);
        if self.sim.dimension.entities[&target].kept().is_some() {
            return self.remove_kept_entity(target);
        }
        entities::hurt(&mut self.sim, target, damage);
        if held.and_then(|item| item.tool).is_some_and(|tool| tool.kind != ToolKind::Hoe) {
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

    pub(in crate::sim) fn shoot_bow(&mut self) -> Result<(), Refusal> {
        let target = self.player().entity_aimed_at(self.sim.dimension, BOW_RANGE);
        let target = target.map(|id| self.sim.dimension.entities[&id].body.center());
        let shooter = Shooter::Player(Some(self.id));
        let player = self.player_mut();
        if player.busy > 0 {
            return Ok(());
        }
        let mut item = None;
        if !player.is_creative() {
            let arrows = player.inventory.stacks().find(|stack| stack.item.r#use == Some(ItemUse::Ammunition));
            item = Some(arrows.ok_or(Refusal::NoAmmunition)?.item);
        }
        player.inventory.remove(item.as_slice(), 1);
        player.busy = BOW_TICKS;
        let ahead = if player.aim.block().is_some() { player.look.forward() } else { player.aim_look().direction() };
        let eye = player.eye();
        let arrow = EntityKind::Arrow { damage: BOW_DAMAGE, shooter, item };
        entities::shoot(&mut self.sim, eye, target.unwrap_or(eye + ahead * 16.0), arrow);
        self.wear_held();
        Ok(())
    }
}
