//! Arrows in flight.

use glam::DVec3;

use super::projectile::{ARROW, HIT_MARGIN, can_fly_on};
use super::{Entity, EntityGroup, EntityKind, Fate};
use crate::content::{Item, ItemStack, ItemUse};
use crate::sim::context::SimContext;
use crate::sim::{BlockHit, Body, DT, Damage, DamageCause, EventKind, Mob, PlayerId};
use crate::space::{Aabb, Look};

/// An arrow's speed, in blocks a second.
pub(in crate::sim) const ARROW_SPEED: f64 = ARROW.speed;

/// Who shot an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shooter {
    Mob,
    Dispenser,
    /// The player is `None` after loading, since a save does not keep which it was.
    Player(Option<PlayerId>),
}

/// Shoots an [`EntityKind::Arrow`] on an arc that passes through `target`.
pub(in crate::sim) fn shoot(context: &mut SimContext, from: DVec3, target: DVec3, arrow: EntityKind) {
    context.emit(from, EventKind::ArrowShot);
    let entity = context.spawn(from, arrow);
    entity.body.velocity = ARROW.velocity(from, target);
    entity.look = Look::along(target - from);
}

pub(super) fn tick(
    context: &mut SimContext,
    body: &mut Body,
    look: &mut Look,
    damage: u8,
    shooter: Shooter,
    item: Option<&'static Item>,
) -> Fate {
    body.velocity.y -= ARROW.gravity * DT;
    *look = Look::along(body.velocity);
    let from = body.position;
    let step = body.velocity * DT;
    let wall = BlockHit::between(&context.dimension.world, from, from + step);
    let reach = wall.map_or(1.0, |wall| wall.distance / step.length());
    let is_hit = |body: &Body| {
        body.bounds().grown(DVec3::splat(HIT_MARGIN)).hit(from, step).is_some_and(|(share, _)| share <= reach)
    };
    let damage = Damage { is_missile: true, ..Damage::from_point(damage, DamageCause::Arrow, from - step * 10.0) };
    if hit_body(context, shooter, damage, Aabb::between(from, from + step), &is_hit) {
        return Fate::Goes;
    }
    if let Some(wall) = wall {
        context.emit(wall.point, EventKind::ArrowLanded);
        hit_wall(context, wall);
    } else if can_fly_on(context.dimension, from, step) {
        body.position += step;
        return Fate::Stays;
    }
    if let Some(item) = item {
        context.spawn(from, EntityKind::Item { stack: ItemStack::new(item, 1), persistent: false });
    }
    Fate::Goes
}

pub(super) fn hit_wall(context: &mut SimContext, wall: BlockHit) {
    let mut blocks = context.blocks();
    for pos in [wall.pos, wall.pos.step(wall.face)] {
        let state = blocks.get(pos);
        state.hooks().hit_by_arrow(&mut blocks, pos, state, wall);
    }
}

/// Hurts the first body that the arrow can harm and that `is_hit`. `path` is the box around its flight in this
/// tick. Returns whether there was such a body.
fn hit_body(
    context: &mut SimContext,
    shooter: Shooter,
    damage: Damage,
    path: Aabb,
    is_hit: &dyn Fn(&Body) -> bool,
) -> bool {
    if !matches!(shooter, Shooter::Player(_)) {
        let hit = context.players.iter().find(|(_, player)| player.is_present() && is_hit(&player.body));
        if let Some(id) = hit.map(|(&id, _)| id) {
            context.acting(id).hurt(damage);
            return true;
        }
    }
    let is_spared = |other: &Entity| match shooter {
        Shooter::Mob => true,
        Shooter::Dispenser => false,
        Shooter::Player(_) => other.mob().is_some_and(Mob::is_friend),
    };
    let near = context.dimension.entities.within(path.grown(DVec3::splat(2.0 * HIT_MARGIN)), &EntityGroup::TARGETS);
    let hit =
        near.filter(|(_, other)| other.can_be_struck() && !is_spared(other)).find(|(_, other)| is_hit(&other.body));
    let Some((id, _)) = hit else { return false };
    // An arrow has the knockback and the fire of the bow that its archer holds.
    let damage = match shooter {
        Shooter::Player(Some(archer)) => {
            let held = context.players.all.get(&archer).and_then(|player| player.inventory.held());
            Damage { cause: DamageCause::Player(archer), ..damage }
                .dealt_with(held.filter(|bow| bow.item.r#use == Some(ItemUse::Shoot)))
        }
        _ => damage,
    };
    super::hurt(context, id, damage);
    true
}
