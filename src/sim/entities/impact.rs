//! What a projectile does where it lands.

use glam::DVec3;

use super::{EntityKind, Payload, Projectile};
use crate::content::{Attack, Habit, Item, ItemUse, Missile, MobBehaviour, Species};
use crate::sim::context::SimContext;
use crate::sim::mobs::{self, Victim, blow_of, land_attack};
use crate::sim::{BlockHit, Body, Damage, DamageCause, EventKind, Force, MobEvent, TICKS_PER_SECOND};

/// A thrown potion reaches this many blocks.
const SPLASH_RADIUS: f64 = 3.0;
/// One thrown egg in this many hatches.
const EGGS_A_CHICK: f64 = 6.0;
/// The health that a snowball or an egg takes from a fireproof mob that glows.
const QUENCHING_DAMAGE: u8 = 3;
/// A fireball that is struck back does this many times its damage.
const RETURN_FACTOR: u8 = 5;
/// A cloud does no harm for this many ticks, so that there is time to leave it. It then hurts once in [`CLOUD_INTERVAL`].
const CLOUD_DELAY: u32 = 2 * TICKS_PER_SECOND / 3;
const CLOUD_INTERVAL: u64 = TICKS_PER_SECOND as u64;
/// A cloud sinks this many blocks to find the ground.
const CLOUD_FALL: f64 = 6.0;

/// Whether the projectile is on the players' side.
pub(super) fn is_friendly(projectile: &Projectile) -> bool {
    let is_friend = |species: &Species| matches!(species.behaviour, MobBehaviour::Guard | MobBehaviour::Pet);
    projectile.thrower.is_some()
        || matches!(projectile.payload, Payload::Missile(species, _) | Payload::Cloud(species, _) if is_friend(species))
}

/// `victim` is whom the projectile has hit, and `wall` the block that it has reached.
pub(super) fn land(
    context: &mut SimContext,
    body: &Body,
    projectile: &Projectile,
    victim: Option<Victim>,
    wall: Option<BlockHit>,
) {
    let wall = wall.filter(|_| victim.is_none());
    let at = wall.map_or(body.position, |wall| wall.point + wall.face.normal().as_dvec3() * 0.1);
    let from = at - body.velocity.normalize_or_zero() * 5.0;
    match (projectile.payload, projectile.attack()) {
        (Payload::Item(item), _) => land_item(context, at, from, item, projectile, victim),
        (Payload::Missile(species, index), Some(attack)) => {
            let damage = missile_damage(context, projectile, species, attack, from);
            let struck = match attack.missile {
                Missile::Arrow | Missile::Bolt | Missile::Seeker => Vec::from_iter(victim),
                Missile::Fireball | Missile::Flask => victims_around(context, at, attack.radius, projectile),
                Missile::Breath => Vec::new(),
            };
            for victim in struck {
                land_attack(context, victim, attack, damage);
            }
            match attack.missile {
                Missile::Arrow => {
                    if let Some(wall) = wall {
                        super::arrow::hit_wall(context, wall);
                    }
                }
                Missile::Bolt | Missile::Seeker => context.emit(at, MobEvent::Puffed(attack.rgb).into()),
                Missile::Fireball => context.emit(at, EventKind::Exploded),
                Missile::Flask => {
                    context.emit(at, MobEvent::Shocked { rgb: attack.rgb, radius: attack.radius as f32 }.into())
                }
                Missile::Breath => {
                    let ground = BlockHit::between(&context.dimension.world, at, at - DVec3::Y * CLOUD_FALL);
                    let cloud = Projectile { payload: Payload::Cloud(species, index), ..projectile.clone() };
                    context.spawn(ground.map_or(at, |ground| ground.point), EntityKind::Projectile(Box::new(cloud)));
                }
            }
        }
        _ => {}
    }
}

fn missile_damage(
    context: &SimContext,
    projectile: &Projectile,
    species: &'static Species,
    attack: &Attack,
    from: DVec3,
) -> Damage {
    let damage = Damage {
        is_missile: true,
        attacker: projectile.shooter,
        ..blow_of(context.options.difficulty, species, attack, from)
    };
    match (attack.missile, &projectile.thrower) {
        (_, Some(_)) => Damage {
            amount: attack.damage.saturating_mul(RETURN_FACTOR),
            cause: cause_of(context, projectile),
            attacker: None,
            ..damage
        },
        (Missile::Arrow, None) => Damage { cause: DamageCause::Arrow, ..damage },
        (Missile::Flask, None) => Damage { force: Force::Unblockable, ..damage },
        _ => damage,
    }
}

fn cause_of(context: &SimContext, projectile: &Projectile) -> DamageCause {
    projectile
        .thrower
        .as_deref()
        .and_then(|name| context.player_named(name))
        .map_or(DamageCause::Magic, DamageCause::Player)
}

/// Everyone in plain view within `radius` of a point, with whether they are on the players' side.
fn everyone_around(context: &SimContext, at: DVec3, radius: f64) -> Vec<(Victim, bool)> {
    let is_reached = |body: &Body| {
        body.bounds().distance_to(at) <= radius
            && BlockHit::between(&context.dimension.world, at + DVec3::Y * 0.1, body.center()).is_none()
    };
    let players = context.players.iter().filter(|(_, player)| player.is_present() && is_reached(&player.body));
    let near = context.dimension.mob_index.near(at, radius + 6.0);
    let mobs =
        near.filter(|mob| context.dimension.entities.get(&mob.id).is_some_and(|entity| is_reached(&entity.body)));
    players
        .map(|(&id, _)| (Victim::Player(id), true))
        .chain(mobs.map(|mob| (Victim::Mob(mob.id), mob.is_friend)))
        .collect()
}

fn victims_around(context: &SimContext, at: DVec3, radius: f64, projectile: &Projectile) -> Vec<Victim> {
    let everyone = everyone_around(context, at, radius).into_iter();
    everyone.filter(|&(_, is_friend)| is_friend != is_friendly(projectile)).map(|(victim, _)| victim).collect()
}

/// A cloud's harm in one tick. Neither armour nor a shield stops it. All clouds hurt in the same tick, so that
/// two which overlap do no more than one.
pub(super) fn linger(context: &mut SimContext, at: DVec3, age: u32, cloud: &Projectile) {
    let (Payload::Cloud(species, _), Some(attack)) = (cloud.payload, cloud.attack()) else { return };
    let hurts = age >= CLOUD_DELAY && context.now.is_multiple_of(CLOUD_INTERVAL);
    if !hurts && age != 1 {
        return;
    }
    let amount = blow_of(context.options.difficulty, species, attack, at).amount;
    for victim in victims_around(context, at, attack.radius - 0.3, cloud) {
        if hurts {
            land_attack(context, victim, attack, Damage::new(amount, DamageCause::Breath));
        }
        if let Victim::Player(id) = victim
            && context.players[id].is_vulnerable()
        {
            context.emit(at, MobEvent::InCloud(id).into());
        }
    }
}

fn land_item(
    context: &mut SimContext,
    at: DVec3,
    from: DVec3,
    item: &'static Item,
    projectile: &Projectile,
    victim: Option<Victim>,
) {
    let cause = cause_of(context, projectile);
    if item.r#use == Some(ItemUse::Teleport) {
        match cause {
            DamageCause::Player(thrower) => context.acting(thrower).follow_pearl(item, Some(at)),
            _ => context.drop_owned_item(at, crate::content::ItemStack::new(item, 1)),
        }
    } else if !item.effects.is_empty() {
        splash(context, at, item, cause);
    } else {
        context.emit(at, MobEvent::Puffed(item.rgb).into());
        if let Some(Victim::Mob(id)) = victim {
            let species = context.dimension.entities[&id].mob().map(|mob| mob.species);
            let is_fiery = species.is_some_and(|species| species.has(Habit::Fireproof) && species.has(Habit::Glows));
            let amount = if is_fiery { QUENCHING_DAMAGE } else { 0 };
            mobs::hurt(context, id, Damage { is_missile: true, ..Damage::from_point(amount, cause, from) });
        }
        if let Some(species) =
            context.dimension.world.content.species().iter().find(|species| species.lays == Some(item))
            && context.rng.chance(1.0 / EGGS_A_CHICK)
        {
            context.spawn(at, mobs::young_of(species).into());
        }
    }
}

/// A harmful effect spares friends and other players, but not the thrower.
fn splash(context: &mut SimContext, at: DVec3, potion: &Item, cause: DamageCause) {
    context.emit(at, MobEvent::Shocked { rgb: potion.rgb, radius: SPLASH_RADIUS as f32 }.into());
    for (victim, is_friend) in everyone_around(context, at, SPLASH_RADIUS) {
        let is_thrower = matches!(victim, Victim::Player(id) if cause == DamageCause::Player(id));
        for &dose in potion.effects.iter().filter(|dose| !dose.effect.is_harmful() || !is_friend || is_thrower) {
            match victim {
                Victim::Player(id) => context.acting(id).take_dose(dose),
                Victim::Mob(id) => mobs::give_dose(context, id, dose, cause),
            }
        }
    }
}

/// The projectile has left the world, or the part of it in which time passes. A pearl goes back to its thrower.
pub(super) fn get_lost(context: &mut SimContext, projectile: &Projectile) {
    if let (Payload::Item(item), DamageCause::Player(thrower)) = (projectile.payload, cause_of(context, projectile))
        && item.r#use == Some(ItemUse::Teleport)
    {
        context.acting(thrower).follow_pearl(item, None);
    }
}
