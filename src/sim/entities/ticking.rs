//! The entities' part of a tick.

use super::{Entity, EntityId, EntityKind, Fate, arrow, cart, falling, item, merging, pickup, projectile, tumble};
use crate::sim::context::SimContext;
use crate::sim::explosion::{TntBudget, detonate_tnt};
use crate::sim::mobs;

/// Moves every awake entity in the active area on by one tick.
pub(in crate::sim) fn tick(context: &mut SimContext) {
    context.dimension.wake_disturbed();
    cart::wake_touched(context);
    context.dimension.entities.begin_tick(&context.dimension.active_area);
    context.dimension.tnt_budget = TntBudget::count(context.dimension);
    merging::merge_stacks(context.dimension, context.now);
    if context.dimension.entities.awake().len() > 0 {
        cart::bump_all(context);
        move_all(context);
        cart::collect_all(context);
    }
    pickup::pick_up_items(context);
}

/// An entity that an older one wakes has its turn in the same tick, as if it had been awake. One that is spawned waits
/// for the next.
fn move_all(context: &mut SimContext) {
    let first_spawned = *context.serials;
    let mut next = EntityId(0);
    while let Some((id, mut entity)) = context.dimension.entities.take_out_next(next) {
        let is_due = !(first_spawned..*context.serials).contains(&id.0) && context.dimension.is_active(entity.column());
        if !is_due || tick_and_settle(context, id, &mut entity) == Fate::Stays {
            context.dimension.entities.insert(id, entity);
        }
        context.dimension.wake_disturbed();
        let Some(following) = id.0.checked_add(1) else { break };
        next = EntityId(following);
    }
}

fn tick_and_settle(context: &mut SimContext, id: EntityId, entity: &mut Entity) -> Fate {
    let before = (entity.body, entity.look);
    let fate = tick_entity(context, id, entity);
    if fate == Fate::Stays && (entity.body, entity.look) == before && may_rest(context, entity) {
        context.dimension.entities.settle(id);
        merging::note_rest(context.dimension, entity);
    }
    fate
}

/// Whether an entity that has not moved in this tick will do nothing at all until it is disturbed.
fn may_rest(context: &mut SimContext, entity: &Entity) -> bool {
    match &entity.kind {
        EntityKind::Kept(_) => true,
        EntityKind::Item { .. } | EntityKind::Boat(_) => entity.age >= Entity::SETTLING_TICKS,
        EntityKind::Cart(cart) => entity.age >= Entity::SETTLING_TICKS && cart::may_rest(context, &entity.body, cart),
        EntityKind::FallingBlock(_)
        | EntityKind::Tnt { .. }
        | EntityKind::Arrow { .. }
        | EntityKind::Mob(_)
        | EntityKind::Projectile(_)
        | EntityKind::Village(_) => false,
    }
}

fn tick_entity(context: &mut SimContext, id: EntityId, entity: &mut Entity) -> Fate {
    let Entity { body, look, age, kind } = entity;
    match kind {
        EntityKind::Item { persistent, .. } => item::tick(&context.dimension.world, body, *age, *persistent),
        EntityKind::FallingBlock(state) => falling::tick(&mut context.blocks(), body, state),
        EntityKind::Tnt { fuse, .. } => {
            if *fuse == 0 && detonate_tnt(context, body.center()) {
                return Fate::Goes;
            }
            *fuse = fuse.saturating_sub(1);
            tumble(body, &context.dimension.world);
            Fate::Stays
        }
        EntityKind::Arrow { damage, shooter, item } => arrow::tick(context, body, look, *damage, *shooter, *item),
        EntityKind::Mob(mob) => mobs::tick(context, id, body, look, mob),
        EntityKind::Cart(cart) => {
            cart::tick(&context.dimension.world, body, look, cart);
            Fate::Stays
        }
        EntityKind::Kept(_) => Fate::Stays,
        EntityKind::Projectile(projectile) => projectile::tick(context, body, look, *age, projectile),
        EntityKind::Village(village) => mobs::tick_village(context, body.feet(), village),
        EntityKind::Boat(_) => {
            tumble(body, &context.dimension.world);
            Fate::Stays
        }
    }
}
