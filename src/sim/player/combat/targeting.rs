//! Which entity a player aims at. Keys aim roughly, so the aim forgives, but not at a friend's or an animal's cost.

use glam::DVec3;

use crate::content::ItemUse;
use crate::sim::{Aim, BlockHit, Dimension, Entity, EntityGroup, EntityId, Mob, Player};
use crate::space::Aabb;

/// A blow reaches this far from the eye to an entity's box.
const ATTACK_REACH: f64 = 3.5;
/// A bow aims itself at an entity within this distance.
pub(super) const BOW_RANGE: f64 = 40.0;
/// An entity counts as aimed at when the line of sight passes within this many blocks of it, plus [`AIM_SPREAD`].
const AIM_MARGIN: f64 = 0.35;
/// The margin for each block of distance: a little more than one tap of a look key.
const AIM_SPREAD: f64 = 0.12;
/// The same for a bow or a throw, whose target is a few cells across: about 13 degrees.
const MISSILE_SPREAD: f64 = 0.22;
/// How much a miss in height counts. Looking up and down is the harder part by keyboard.
const HEIGHT_WEIGHT: f64 = 0.4;
/// The pointer is on an entity within this many blocks of its box, since heads and arms stick out of the box.
const POINTER_MARGIN: f64 = 0.15;

type Wanted<'a> = &'a dyn Fn(&Entity) -> bool;

fn is_friend(entity: &Entity) -> bool {
    entity.mob().is_some_and(Mob::is_friend)
}

impl Player {
    /// The entity that a blow would land on. In survival only the mouse pointer picks out a friend.
    pub fn attack_target(&self, dimension: &Dimension) -> Option<EntityId> {
        let living = match self.aim {
            _ if self.is_spectator() => None,
            Aim::Pointer(_) => {
                self.entity_on_line(dimension, if self.is_creative() { self.reach() } else { ATTACK_REACH }, &|_| true)
            }
            _ => self
                .entity_near_line(dimension, ATTACK_REACH, &Entity::is_hostile)
                .or_else(|| self.bystander(dimension)),
        };
        if living.is_some() || !self.is_creative() || self.aim.block().is_some() {
            return living;
        }
        let (eye, direction) = self.line_of_aim();
        dimension.kept_entity_on(eye, direction, self.reach())
    }

    /// The entity that the place key would use, and that the HUD names. Unlike a blow, that can be a friend, or
    /// the enemy that a bow in hand would hit.
    pub fn aimed_entity(&self, dimension: &Dimension) -> Option<EntityId> {
        let is_archer = !self.is_spectator() && self.held_item().is_some_and(|item| item.r#use == Some(ItemUse::Shoot));
        let shot = is_archer.then(|| self.missile_target(dimension, BOW_RANGE)).flatten();
        let struck = shot.filter(|id| dimension.entities[id].is_hostile()).or_else(|| self.attack_target(dimension));
        if self.is_spectator()
            || matches!(self.aim, Aim::Pointer(_))
            || struck.is_some_and(|id| dimension.entities[&id].is_hostile())
        {
            return struck;
        }
        let held = self.held_item();
        let is_building = self.is_aiming_at_block(dimension) && held.is_some_and(|item| item.places.is_some());
        let is_offered_food =
            |entity: &Entity| entity.mob().zip(held).is_some_and(|(mob, item)| mob.species.food.contains(&item));
        let roughly =
            || self.entity_near_line(dimension, ATTACK_REACH, &|entity| !is_building || is_offered_food(entity));
        let is_using_block = self.aim.block().is_none() && self.would_use_target(&dimension.world);
        self.entity_on_line(dimension, ATTACK_REACH, &|_| true)
            .or(struck)
            .or_else(|| (!is_using_block).then(roughly)?)
    }

    /// What a bow or a throw aims itself at, within `range`: an enemy before anything else, and never a friend.
    pub(super) fn missile_target(&self, dimension: &Dimension, range: f64) -> Option<EntityId> {
        if let Aim::Pointer(_) = self.aim {
            return self.entity_on_line(dimension, range, &|entity| !is_friend(entity));
        }
        let other = || {
            self.entity_near_line(dimension, range, &|entity| {
                !is_friend(entity) && !entity.mob().is_some_and(|mob| mob.species.is_hostile())
            })
        };
        self.entity_near_line(dimension, range, &Entity::is_hostile)
            .or_else(|| self.entity_on_line(dimension, range, &|entity| !is_friend(entity)))
            .or_else(other)
    }

    /// What a blow lands on when no enemy is near the line of aim. With a block there, the aim has to be exact.
    fn bystander(&self, dimension: &Dimension) -> Option<EntityId> {
        let exact = self.entity_on_line(dimension, ATTACK_REACH, &|entity| self.is_creative() || !is_friend(entity));
        let is_on_block = self.is_aiming_at_block(dimension);
        exact.or_else(|| {
            self.entity_near_line(dimension, ATTACK_REACH, &|entity| {
                entity.mob().is_none_or(|mob| !is_on_block && !mob.is_friend())
            })
        })
    }

    /// From above, the aim falls on the floor when there is nothing else, so that does not count.
    fn is_aiming_at_block(&self, dimension: &Dimension) -> bool {
        match self.aim.block() {
            Some(pos) => pos.y >= self.body.feet().y && dimension.world.get(pos).outline.is_some(),
            None => self.sight(&dimension.world).is_some(),
        }
    }

    /// The first entity that the line of aim meets before any solid block. From above, that is one in the aimed stack.
    fn entity_on_line(&self, dimension: &Dimension, range: f64, wanted: Wanted) -> Option<EntityId> {
        let (eye, direction) = self.line_of_aim();
        let met = strikable(dimension, eye, range, wanted).filter_map(|(id, bounds)| match self.aim.block() {
            Some(pos) => {
                let stack = Aabb::UNIT.moved(pos.corner()).grown(DVec3::Y);
                (stack.overlaps(bounds) && !dimension.world.get(pos).is_solid()).then_some((id, bounds.center()))
            }
            None => {
                let (distance, _) = bounds.grown(DVec3::splat(POINTER_MARGIN)).hit(eye, direction)?;
                Some((id, eye + direction * (distance + POINTER_MARGIN)))
            }
        });
        let (id, point) = met.min_by(|a, b| a.1.distance_squared(eye).total_cmp(&b.1.distance_squared(eye)))?;
        BlockHit::between(&dimension.world, eye, point).is_none().then_some(id)
    }

    /// The entity in plain view that is nearest to the line of aim.
    fn entity_near_line(&self, dimension: &Dimension, range: f64, wanted: Wanted) -> Option<EntityId> {
        let (eye, direction) = self.line_of_aim();
        let Some(aim) = self.aim.block() else {
            return entity_along(dimension, eye, direction, HEIGHT_WEIGHT, range, wanted);
        };
        // From above there are only four ways to face and no looking up, so the aim is wider and height does not count.
        let level = (aim.center() - eye).with_y(0.0).try_normalize()?;
        [0.0, 0.28, -0.28, 0.55, -0.55, 0.75, -0.75]
            .into_iter()
            .find_map(|angle| entity_along(dimension, eye, level.rotate_y(angle), 0.0, range, wanted))
    }
}

/// The boxes of the entities within `range` that can be struck and are `wanted`.
fn strikable<'a>(
    dimension: &'a Dimension,
    eye: DVec3,
    range: f64,
    wanted: Wanted<'a>,
) -> impl Iterator<Item = (EntityId, Aabb)> {
    let near = dimension.entities.within(Aabb::around(eye, range + 1.0), &EntityGroup::TARGETS);
    near.filter(move |(_, entity)| entity.can_be_struck() && wanted(entity))
        .map(|(id, entity)| (id, entity.body.bounds()))
        .filter(move |(_, bounds)| bounds.distance_to(eye) <= range)
}

/// The middle of a box if that is in plain view, or else its top if that is.
pub(super) fn visible_point(dimension: &Dimension, eye: DVec3, bounds: Aabb) -> Option<DVec3> {
    let top = bounds.center().with_y(bounds.max.y - 0.1);
    [bounds.center(), top].into_iter().find(|&point| BlockHit::between(&dimension.world, eye, point).is_none())
}

fn entity_along(
    dimension: &Dimension,
    eye: DVec3,
    direction: DVec3,
    height_weight: f64,
    range: f64,
    wanted: Wanted,
) -> Option<EntityId> {
    let right = direction.cross(DVec3::Y).normalize_or(DVec3::X);
    let spread = if range > ATTACK_REACH { MISSILE_SPREAD } else { AIM_SPREAD };
    let aimed_at = strikable(dimension, eye, range, wanted).filter_map(|(id, bounds)| {
        let (distance, along) = (bounds.distance_to(eye), (bounds.center() - eye).dot(direction));
        let nearest = eye + direction * along;
        let offset = nearest - nearest.clamp(bounds.min, bounds.max);
        let across = offset.project_onto_normalized(right);
        let miss = (across + (offset - across) * height_weight).length();
        let is_aimed_at = along > 0.0 && miss <= AIM_MARGIN + spread * distance;
        (is_aimed_at && visible_point(dimension, eye, bounds).is_some()).then_some((id, miss + distance * 0.2))
    });
    aimed_at.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}
