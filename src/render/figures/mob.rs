//! A mob's limbs, posed.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, DVec3, Quat, Vec3};

use super::{AnimationTime, HURT, effects};
use crate::content::{AttackKind, Content, Habit, Limb, LimbCondition, LimbPaint, MobBehaviour, Motion, Species};
use crate::render::{Cuboid, Figure, FigureShadow, Paint};
use crate::screen::Rgb;
use crate::sim::{Body, Mob};
use crate::space::{Face, Look};

/// The scale of a young mob's head, relative to its body.
const YOUNG_HEAD: f32 = 1.35;
/// The share of its own colour that is mixed into a mob that glows.
const GLOW: f32 = 0.22;
/// How far a lid lifts, in blocks.
const LID_LIFT: f32 = 0.5;
/// The flash of a mob that is being stared at.
const STARED_AT: Rgb = Rgb::new(255, 90, 255);

/// The joint angles of a mob in one frame. Angles are in radians.
struct Pose {
    stride: f32,
    nod: f32,
    flap: f32,
    orbit: f32,
    /// The value of [`Mob::readiness`].
    readiness: f32,
    /// The angle of arms that are raised in full.
    arm_lift: f32,
    /// How far a lid is open, from 0 to 1.
    openness: f32,
}

impl Pose {
    fn of(body: &Body, look: Look, mob: &Mob, now: AnimationTime) -> Self {
        let (readiness, is_flier) = (mob.readiness(), mob.species.has(Habit::Flies));
        let is_roused = mob.timers.alert > 0 || mob.species.behaviour == MobBehaviour::Crystal;
        let flap = match is_flier {
            true if mob.is_perched() => 0.9 - 0.7 * readiness,
            true if mob.windup > 0 => 0.3 + 0.7 * readiness,
            true if body.position == body.previous || mob.fight.dash_ticks > 0 => 0.15,
            true => 0.15 + 0.5 * now.wave(2.4 / body.width.max(0.4)),
            false if body.position.y == body.previous.y => 0.0,
            false => 1.0 + 0.6 * now.wave(6.0),
        };
        let is_overhead = mob
            .attack()
            .is_some_and(|attack| attack.is_heavy || !matches!(attack.kind, AttackKind::Strike | AttackKind::Shoot));
        Self {
            stride: now.stride(body),
            nod: if mob.is_stunned() { -0.5 } else { look.pitch.to_radians() as f32 },
            flap,
            orbit: if is_roused { (now.seconds * 0.4).fract() as f32 * TAU } else { 0.0 },
            readiness,
            arm_lift: if is_overhead { 2.3 } else { 1.15 },
            openness: if mob.is_stunned() { 1.0 } else { (readiness * 3.0).min(1.0) },
        }
    }

    /// How a limb moves from its place at rest. `rank` is its index among the mob's limbs.
    fn transform(&self, limb: &Limb, rank: usize, size: f32) -> Affine3A {
        let side = (limb.min.x + limb.max.x).signum();
        let turn = match limb.motion {
            Motion::Still | Motion::Orbit | Motion::Lid => Quat::IDENTITY,
            Motion::Head => Quat::from_rotation_x(self.nod),
            Motion::Leg => Quat::from_rotation_x(self.stride * side),
            Motion::HindLeg => Quat::from_rotation_x(-self.stride * side),
            Motion::Arm => {
                Quat::from_rotation_x((self.readiness * 3.0).min(1.0) * self.arm_lift - self.stride * side * 0.3)
            }
            Motion::Wing => Quat::from_rotation_z(self.flap * side),
            Motion::Sweep => Quat::from_rotation_y(self.stride * if rank % 4 < 2 { 0.4 } else { -0.4 }),
        };
        let rotation = turn * limb.rest;
        let own = Affine3A::from_scale_rotation_translation(
            Vec3::splat(size),
            rotation,
            limb.joint - rotation * limb.joint * size,
        );
        match limb.motion {
            Motion::Orbit => Affine3A::from_rotation_y(self.orbit) * own,
            Motion::Lid => Affine3A::from_translation(Vec3::Y * LID_LIFT * self.openness) * own,
            _ => own,
        }
    }
}

/// How the whole body is held: lying, sitting, or showing what attack is coming.
fn posture(body: &Body, mob: &Mob) -> Affine3A {
    let readiness = mob.readiness();
    let (lifted, tilted) = (|up: f32| Affine3A::from_translation(Vec3::Y * up), Affine3A::from_rotation_x);
    let swollen = |by: f32| Affine3A::from_scale(Vec3::ONE + Vec3::new(1.0, 0.4, 1.0) * by);
    let kind = mob.attack().map(|attack| attack.kind).filter(|_| mob.windup > 0);
    match kind {
        _ if mob.routine.is_asleep => Affine3A::from_translation(Vec3::new(0.0, 0.2, -1.45)) * tilted(FRAC_PI_2),
        _ if mob.taming.is_sitting => lifted(-0.05) * tilted(0.6),
        None if mob.fight.dash_ticks > 0 => tilted(-0.2),
        None => Affine3A::IDENTITY,
        Some(AttackKind::Explode) => swollen(0.35 * readiness),
        Some(_) if mob.species.has(Habit::Hops) => {
            Affine3A::from_scale(Vec3::ONE + Vec3::new(0.35, -0.45, 0.35) * readiness)
        }
        Some(AttackKind::Strike | AttackKind::Pounce) => {
            // A low mob rears up into the view of someone who looks straight ahead.
            let rearing = if body.height < 1.0 { 1.0 } else { 0.3 } * readiness.sqrt();
            lifted(rearing * rearing * 0.45) * tilted(rearing)
        }
        Some(AttackKind::Charge) => tilted(-0.3 * readiness.sqrt()),
        Some(AttackKind::Slam) => lifted(0.5 * readiness) * tilted(0.25 * readiness),
        Some(_) if mob.species.has(Habit::Flies) => swollen(0.2 * readiness),
        Some(_) => Affine3A::IDENTITY,
    }
}

fn is_shown(limb: &Limb, mob: &Mob) -> bool {
    match limb.condition {
        LimbCondition::Always => true,
        LimbCondition::Unshorn => !mob.is_shorn(),
        LimbCondition::Tame => mob.taming.owner.is_some(),
        LimbCondition::Saddled => mob.taming.is_saddled,
        LimbCondition::Laden => mob.foraging.has_nectar,
    }
}

fn paint(coat: LimbPaint) -> Paint {
    match coat {
        LimbPaint::Color(rgb) => Paint::Color(rgb.into()),
        LimbPaint::Texture(texture) => Paint::Texture(texture),
    }
}

/// The boxes of a mob that stands quite still.
pub fn at_rest(species: &'static Species) -> Vec<Cuboid> {
    let (mob, whole) = (Mob::new(species), Affine3A::from_scale(Vec3::splat(species.scale)));
    let shown = species.limbs.iter().filter(|limb| is_shown(limb, &mob));
    shown.map(|limb| cuboid(limb, None).turned(limb.joint, limb.rest).transformed(whole)).collect()
}

fn cuboid(limb: &Limb, dye: Option<Rgb>) -> Cuboid {
    match dye.filter(|_| limb.is_dyed) {
        Some(dye) => Cuboid::new(limb.min, limb.max, Paint::Color(dye)),
        None => Cuboid::new(limb.min, limb.max, paint(limb.coat)).painted(Face::North, paint(limb.front)),
    }
}

fn flash(mob: &Mob) -> Option<(Rgb, f32)> {
    let readiness = mob.readiness();
    match mob.attack().filter(|_| mob.windup > 0) {
        // A coming attack shows even while blows rain on a mob that does not flinch.
        _ if mob.timers.hurt > 0 && (mob.windup == 0 || mob.timers.hurt > 14) => Some(HURT),
        Some(attack) if attack.kind == AttackKind::Explode => {
            let is_white = (readiness * readiness * 6.0 + readiness * 2.0).fract() < 0.5;
            is_white.then_some((Rgb::WHITE, 0.8))
        }
        Some(attack) => Some((attack.rgb.into(), 0.15 + 0.35 * readiness)),
        None if mob.fight.stared_at > 0 => Some((STARED_AT, if mob.fight.stared_at % 24 < 12 { 0.5 } else { 0.15 })),
        None if mob.timers.burning > 0 => Some(effects::BURNING),
        None => mob.species.has(Habit::Glows).then(|| (mob.species.rgb.into(), GLOW)),
    }
}

/// `at` is where the feet are in this frame.
pub fn figure(at: DVec3, body: &Body, look: Look, mob: &Mob, now: AnimationTime, content: &Content) -> Figure {
    let species = mob.species;
    if species.behaviour == MobBehaviour::Unknown
        && let Ok(unknown) = content.block("unknown")
    {
        return Figure::block(at, unknown.default_state(), body.width as f32);
    }
    let pose = Pose::of(body, look, mob, now);
    let whole = posture(body, mob) * Affine3A::from_scale(Vec3::splat(mob.scale() as f32 * species.scale));
    let dye = mob
        .merchant
        .as_ref()
        .and_then(|merchant| merchant.profession(content))
        .map(|profession| Rgb::from(profession.rgb));
    let posed = species.limbs.iter().enumerate().filter(|(_, limb)| is_shown(limb, mob)).map(|(rank, limb)| {
        let size = if mob.is_young() && limb.motion == Motion::Head { YOUNG_HEAD } else { 1.0 };
        cuboid(limb, dye).transformed(whole * pose.transform(limb, rank, size))
    });

    let mut figure = Figure::new(at, posed.collect(), species.glyph, dye.unwrap_or(species.rgb.into()));
    figure.shadow = Some(FigureShadow::of(body)).filter(|_| !mob.routine.is_asleep);
    figure.yaw = look.yaw as f32;
    figure.flash = flash(mob);
    if mob.timers.love > 0 {
        figure.boxes.extend(effects::heart(body.height));
        figure.glyph.0[1] = '♥';
    }
    if mob.is_stunned() {
        figure.boxes.extend(effects::stars(body.height, now));
        figure.glyph.0[1] = '*';
    }
    if mob.routine.is_asleep {
        figure.glyph.0[1] = 'z';
    }
    if mob.timers.burning > 0 {
        figure.boxes.extend(effects::flames(body.width, body.height * mob.scale(), now));
    }
    figure
}
