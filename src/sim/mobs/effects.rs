//! The effects of potions and attacks on mobs.

use super::{Mob, hurt};
use crate::content::{Dose, Effect, Habit};
use crate::sim::context::SimContext;
use crate::sim::{ActiveEffect, Damage, DamageCause, Entity, EntityId, TICKS_PER_SECOND};

/// The ticks between the points that the first level of a lasting effect gives or takes.
const POINT_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

/// `cause` is what any harm is put down to. A boss shakes off what would last.
pub(in crate::sim) fn give_dose(context: &mut SimContext, id: EntityId, dose: Dose, cause: DamageCause) {
    let Some(mob) = context.dimension.entities.get_mut(&id).and_then(Entity::mob_mut) else { return };
    let (points, is_undead) = (dose.instant_points(), mob.species.has(Habit::Undead));
    match dose.effect {
        effect if effect.is_instant() && effect.is_harmful() == is_undead => mob.heal(points.into()),
        effect if effect.is_instant() => {
            mob.timers.hurt = 0;
            hurt(context, id, Damage::new(points, cause));
        }
        Effect::Poison | Effect::Regeneration if is_undead => {}
        _ if mob.species.has(Habit::Boss) => {}
        effect => {
            mob.effects.0.retain(|active| active.effect != effect);
            let ticks = (u32::from(dose.seconds) * TICKS_PER_SECOND).max(1);
            mob.effects.0.push(ActiveEffect { effect, level: dose.level, ticks });
        }
    }
}

#[inline]
pub(super) fn tick(mob: &mut Mob) {
    for index in 0..mob.effects.0.len() {
        let ActiveEffect { effect, level, ref mut ticks } = mob.effects.0[index];
        *ticks -= 1;
        if ticks.is_multiple_of(POINT_TICKS / u32::from(level)) {
            match effect {
                Effect::Regeneration => mob.heal(1),
                Effect::Poison if mob.health > 1 => mob.health -= 1,
                Effect::Wither => mob.health = mob.health.saturating_sub(1),
                _ => {}
            }
        }
    }
    mob.effects.0.retain(|active| active.ticks > 0);
}
