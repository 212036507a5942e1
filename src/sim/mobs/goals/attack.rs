//! Making an attack: its warning, its windup, what each kind does, and the pause after it.

use glam::DVec3;

use crate::content::{Attack, AttackKind, Effect, Habit, Missile};
use crate::sim::mobs::context::{AttackTarget, MobContext};
use crate::sim::mobs::threat::{CHARGE_MARGIN, LUNGE, ferocity};
use crate::sim::mobs::{Mob, MobEvent, SECOND, THINKING_TICKS, Victim, blow_of, land_attack, places, ticks_in};
use crate::sim::{BlockHit, BlowOutcome, Body, Damage, DamageCause, entities};

/// The forward and upward speeds of a pounce, in blocks a second.
const POUNCE_SPEED: f64 = 8.5;
const POUNCE_LIFT: f64 = 6.0;
/// The least speed of a charge, in blocks a second, and its speed beside the mob's own.
const CHARGE_SPEED: f64 = 8.0;
const CHARGE_PACE: f64 = 1.6;
/// A charge goes on this many blocks past its aim, and the mob's width twice over.
const OVERSHOOT: f64 = 0.8;
/// The ticks for which a mob is stunned after running into a shield.
const STAGGER: u16 = 3 * SECOND / 2;
/// How far a missile strays on normal difficulty, for each block of distance.
const INACCURACY: f64 = 0.09;
/// The missiles of a volley are aimed this many blocks apart.
const VOLLEY_SPACING: f64 = 0.7;
/// A gaze harms whoever faces within this many degrees of the mob.
const GAZE_ANGLE: f64 = 40.0;
/// A shock reaches this many blocks up and down.
const SHOCK_HEIGHT: f64 = 2.5;

/// Begins to ready the species' attack with this index.
pub fn begin(context: &mut MobContext, index: usize, target: AttackTarget) {
    let species = context.mob.species;
    context.mob.fight.attack = index as u8;
    context.mob.fight.aim = target.body.position;
    context.mob.windup = THINKING_TICKS;
    context.watch(target.eye);
    let attack = &species.attacks[index];
    if let (Victim::Player(player), Some(text)) = (target.victim, &attack.text) {
        let (from, is_melee) = (context.body.center(), attack.kind == AttackKind::Strike);
        context.sim.acting(player).warn(species, text, attack.answer, is_melee, from);
    }
}

/// Goes on with an attack that has been begun, or with being stunned after one. Returns whether that takes the mob's
/// attention.
pub fn carry_on(context: &mut MobContext) -> bool {
    let Some(attack) = context.mob.attack() else { return false };
    if context.mob.fight.dash_ticks > 0 {
        dash_on(context, attack);
    } else if context.mob.is_stunned() {
        context.mob.halt();
    } else if let Some(target) = context.target.filter(|_| context.mob.windup > 0) {
        let is_aim_fixed = matches!(attack.kind, AttackKind::Charge | AttackKind::Eruption) || attack.is_lobbed();
        context.watch(if is_aim_fixed { context.mob.fight.aim + DVec3::Y } else { target.eye });
        if attack.kind == AttackKind::Shoot && !target.is_seen {
            context.mob.windup = 0;
        } else if wind_up(context.mob, attack) {
            make(context, attack, target);
        }
    } else {
        context.mob.windup = 0;
        return false;
    }
    true
}

/// Goes on readying an attack. Returns whether the attack is due.
pub fn wind_up(mob: &mut Mob, attack: &Attack) -> bool {
    mob.windup = mob.windup.saturating_add(THINKING_TICKS);
    let is_due = mob.windup >= ticks_in(attack.windup);
    if is_due {
        mob.windup = 0;
    }
    is_due
}

fn make(context: &mut MobContext, attack: &'static Attack, target: AttackTarget) {
    let position = context.body.position;
    let is_in_reach = |reach: f64| target.is_seen && target.distance <= reach + LUNGE;
    let mut outcome = BlowOutcome::Missed;
    match attack.kind {
        AttackKind::Strike | AttackKind::Curse if is_in_reach(*attack.range.end()) => {
            outcome = hit(context, attack, target.victim, position)
        }
        AttackKind::Gaze if is_in_reach(*attack.range.end()) && bearing(target, position).abs() <= GAZE_ANGLE => {
            hit(context, attack, target.victim, position);
        }
        AttackKind::Pounce if context.body.on_ground => {
            context.body.velocity = context.mob.facing.forward() * POUNCE_SPEED + DVec3::Y * POUNCE_LIFT;
            context.body.on_ground = false;
        }
        AttackKind::Charge => return start_dash(context),
        AttackKind::Shoot => shoot(context, attack, target),
        AttackKind::Slam => shock(context, attack, position),
        AttackKind::Eruption => shock(context, attack, context.mob.fight.aim),
        AttackKind::Summon => summon(context, attack),
        AttackKind::Heal => {
            context.mob.heal(attack.damage.into());
            context.emit(MobEvent::Puffed(attack.rgb).into());
        }
        AttackKind::Strike | AttackKind::Curse | AttackKind::Gaze | AttackKind::Pounce | AttackKind::Explode => {}
    }
    finish(context, attack, outcome);
}

/// The angle from the way that the target faces to a point, in degrees clockwise.
pub fn bearing(target: AttackTarget, point: DVec3) -> f64 {
    target.look.yaw_to(crate::space::Look::along(point - target.body.position).yaw)
}

fn finish(context: &mut MobContext, attack: &Attack, outcome: BlowOutcome) {
    let stagger = if outcome == BlowOutcome::Blocked { STAGGER } else { 0 };
    let cooldown = ticks_in(attack.cooldown / ferocity(context.difficulty(), context.mob.species));
    context.mob.fight.dash_ticks = 0;
    context.mob.fight.stunned = ticks_in(attack.recovery).max(stagger);
    context.mob.timers.attack_cooldown = context.mob.fight.stunned + cooldown;
}

fn hit(context: &mut MobContext, attack: &Attack, victim: Victim, from: DVec3) -> BlowOutcome {
    let mob = &*context.mob;
    let mut damage = Damage { attacker: Some(context.id), ..blow_of(context.difficulty(), mob.species, attack, from) };
    let points = |effect| Effect::ATTACK_POINTS * mob.effects.level(effect);
    damage.amount = damage.amount.saturating_add(points(Effect::Strength)).saturating_sub(points(Effect::Weakness));
    // What a pet slays is its owner's doing.
    if let Some(owner) = mob.taming.owner.as_deref().and_then(|name| context.sim.player_named(name)) {
        damage.cause = DamageCause::Player(owner);
    }
    land_attack(&mut context.sim, victim, attack, damage)
}

/// Those on the other side from the mob whose bodies are `is_hit`, within `range` of `center`.
fn opponents(context: &MobContext, center: DVec3, range: f64, is_hit: &dyn Fn(&Body) -> bool) -> Vec<Victim> {
    let is_friend = context.mob.is_friend();
    let players =
        context.sim.players.iter().filter(|(_, player)| !is_friend && player.is_present() && is_hit(&player.body));
    let near = context.sim.dimension.mob_index.near(center, range + 2.0);
    let mobs = near.filter(|other| if is_friend { other.is_enemy } else { other.is_friend });
    let mobs =
        mobs.filter(|other| context.sim.dimension.entities.get(&other.id).is_some_and(|entity| is_hit(&entity.body)));
    players.map(|(&id, _)| Victim::Player(id)).chain(mobs.map(|other| Victim::Mob(other.id))).collect()
}

fn shock(context: &mut MobContext, attack: &Attack, center: DVec3) {
    let world = context.world();
    let is_hit = |body: &Body| {
        let gap = body.position - center;
        gap.with_y(0.0).length() <= attack.radius
            && gap.y.abs() <= SHOCK_HEIGHT
            && BlockHit::between(world, center + DVec3::Y * 1.5, body.position + DVec3::Y * body.height * 0.9).is_none()
    };
    for victim in opponents(context, center, attack.radius, &is_hit) {
        hit(context, attack, victim, context.body.position);
    }
    context.sim.emit(center, MobEvent::Shocked { rgb: attack.rgb, radius: attack.radius as f32 }.into());
}

fn start_dash(context: &mut MobContext) {
    let way = context.mob.fight.aim - context.body.position;
    let way = if context.has(Habit::Flies) { way } else { way.with_y(0.0) };
    let speed = CHARGE_SPEED.max(context.mob.species.speed * CHARGE_PACE);
    context.mob.fight.dash = way.normalize_or(context.mob.facing.forward()) * speed;
    context.mob.fight.dash_ticks = ticks_in((way.length() + OVERSHOOT + 2.0 * context.body.width) / speed).max(1);
    if context.has(Habit::Hops) && context.body.on_ground {
        context.body.velocity.y = POUNCE_LIFT + 1.0;
        context.body.on_ground = false;
    }
}

fn dash_on(context: &mut MobContext, attack: &Attack) {
    let reach = context.body.bounds().grown(DVec3::splat(CHARGE_MARGIN));
    let struck = opponents(context, context.body.position, context.body.width, &|body| body.bounds().overlaps(reach));
    context.mob.fight.dash_ticks = context.mob.fight.dash_ticks.saturating_sub(THINKING_TICKS);
    if let Some(&victim) = struck.first() {
        // The blow comes from where the charge did, even if the mob has run a little past.
        let outcome = hit(context, attack, victim, context.body.position - context.mob.fight.dash * 0.3);
        context.body.velocity = context.body.velocity.with_x(0.0).with_z(0.0);
        finish(context, attack, outcome);
    } else if context.mob.fight.dash_ticks == 0 {
        finish(context, attack, BlowOutcome::Missed);
    }
}

/// What splashes or lingers is aimed at where the feet were, and anything else at the chest.
fn shoot(context: &mut MobContext, attack: &Attack, target: AttackTarget) {
    let (species, eye) = (context.mob.species, context.eye());
    let is_lobbed = attack.is_lobbed();
    let middle = if is_lobbed { context.mob.fight.aim } else { target.body.center().lerp(target.eye, 0.4) };
    let spacing = if is_lobbed { 2.0 * attack.radius } else { VOLLEY_SPACING };
    let inaccuracy =
        if attack.missile == Missile::Arrow { INACCURACY / ferocity(context.difficulty(), species) } else { 0.0 };
    for index in 0..attack.count {
        // One goes to the middle, and the others to each side in turn. Clouds fall in a row, so that the sides are free.
        let rank = f64::from(index.div_ceil(2)) * if index % 2 == 0 { 1.0 } else { -1.0 };
        let spread = if is_lobbed { context.mob.facing.forward() } else { context.mob.facing.right() };
        let aim = middle + spread * rank * spacing + context.rng().scatter() * target.distance * inaccuracy;
        entities::shoot_missile(&mut context.sim, eye, aim, species, context.mob.fight.attack, context.id);
    }
}

fn summon(context: &mut MobContext, attack: &Attack) {
    let Some(brood) = attack.summons else { return };
    let species = brood.species(context.world().content);
    for _ in 0..brood.count {
        let world = &context.sim.dimension.world;
        let place = places::free_place_near(world, context.sim.rng, species, context.body.position, 1.0..3.0);
        let feet = place.filter(|feet| context.sees(feet.center())).unwrap_or(context.body.feet());
        let mut mob = Mob::wild(species);
        mob.timers.attack_cooldown = SECOND;
        context.sim.spawn(feet.floor_center(), mob.into());
        context.sim.emit(feet.center(), MobEvent::Puffed(attack.rgb).into());
    }
}
