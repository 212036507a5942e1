//! A mob's limbs, posed.

use glam::{Affine3A, Quat, Vec3};

use super::{AnimationTime, HURT, effects};
use crate::content::{Content, Limb, LimbPaint, MobBehaviour, Motion, Species};
use crate::render::{Cuboid, Figure, FigureShadow, Paint};
use crate::screen::Rgb;
use crate::sim::{Entity, Mob};
use crate::space::Face;

/// The flash of a mob that is about to strike or shoot.
const WINDUP_FLASH: Rgb = Rgb::new(255, 236, 170);
/// The scale of a young mob's head, relative to its body.
const YOUNG_HEAD: f32 = 1.35;

/// The joint angles of a mob in one frame. Angles are in radians.
struct Pose {
    stride: f32,
    nod: f32,
    flap: f32,
    /// The value of [`Mob::readiness`].
    readiness: f32,
}

impl Pose {
    /// The rotation of a limb. `rank` is its index among the mob's limbs.
    fn turn(&self, limb: &Limb, rank: usize) -> Quat {
        let side = (limb.min.x + limb.max.x).signum();
        match limb.motion {
            Motion::Still => Quat::IDENTITY,
            Motion::Head => Quat::from_rotation_x(self.nod),
            Motion::Leg => Quat::from_rotation_x(self.stride * side),
            Motion::HindLeg => Quat::from_rotation_x(-self.stride * side),
            Motion::Arm => Quat::from_rotation_x((self.readiness * 3.0).min(1.0) * 1.15 - self.stride * side * 0.3),
            Motion::Wing => Quat::from_rotation_z(self.flap * side),
            Motion::Sweep => Quat::from_rotation_y(self.stride * if rank % 4 < 2 { 0.4 } else { -0.4 }),
        }
    }
}

fn paint(coat: LimbPaint) -> Paint {
    match coat {
        LimbPaint::Color(rgb) => Paint::Color(rgb.into()),
        LimbPaint::Texture(texture) => Paint::Texture(texture),
    }
}

/// The boxes of a mob that stands quite still.
pub fn at_rest(species: &Species) -> Vec<Cuboid> {
    species.limbs.iter().map(|limb| cuboid(limb).turned(limb.joint, limb.rest)).collect()
}

fn cuboid(limb: &Limb) -> Cuboid {
    Cuboid::new(limb.min, limb.max, paint(limb.coat)).painted(Face::North, paint(limb.front))
}

pub fn figure(entity: &Entity, mob: &Mob, now: AnimationTime, content: &Content) -> Figure {
    let body = &entity.body;
    let species = mob.species;
    let readiness = mob.readiness();
    let at = body.position_at(now.fraction);
    if species.behaviour == MobBehaviour::Unknown
        && let Ok(unknown) = content.block("unknown")
    {
        return Figure::block(at, unknown.default_state(), body.width as f32);
    }
    let pose = Pose {
        stride: now.stride(body),
        nod: entity.look.pitch.to_radians() as f32,
        flap: if body.position.y == body.previous.y { 0.0 } else { 1.0 + 0.6 * now.wave(6.0) },
        readiness,
    };
    let (swelling, rearing) = match species.behaviour {
        MobBehaviour::Bomber => (0.35 * readiness, 0.0),
        // A low mob rears up into the view of someone who looks straight ahead.
        MobBehaviour::Chaser => (0.0, if body.height < 1.0 { 1.0 } else { 0.3 } * readiness.sqrt()),
        _ => (0.0, 0.0),
    };
    let whole = Affine3A::from_translation(Vec3::Y * rearing * rearing * 0.45)
        * Affine3A::from_rotation_x(rearing)
        * Affine3A::from_scale((Vec3::ONE + Vec3::new(1.0, 0.4, 1.0) * swelling) * mob.scale() as f32);
    let posed = species.limbs.iter().enumerate().map(|(rank, limb)| {
        let size = if mob.is_young() && limb.motion == Motion::Head { YOUNG_HEAD } else { 1.0 };
        let rotation = pose.turn(limb, rank) * limb.rest;
        let own = Affine3A::from_scale_rotation_translation(
            Vec3::splat(size),
            rotation,
            limb.joint - rotation * limb.joint * size,
        );
        cuboid(limb).transformed(whole * own)
    });
    let mut figure = Figure::new(at, posed.collect(), species.glyph, species.rgb.into());
    figure.shadow = Some(FigureShadow::of(body));
    figure.yaw = entity.look.yaw as f32;
    if mob.timers.love > 0 {
        figure.boxes.extend(effects::heart(body.height));
        figure.glyph.0[1] = '♥';
    }
    if mob.timers.burning > 0 {
        figure.boxes.extend(effects::flames(body.width, body.height * mob.scale(), now));
    }
    figure.flash = if mob.timers.hurt > 0 {
        Some(HURT)
    } else if mob.windup > 0 && species.behaviour == MobBehaviour::Bomber {
        let is_white = (readiness * readiness * 6.0 + readiness * 2.0).fract() < 0.5;
        is_white.then_some((Rgb::WHITE, 0.8))
    } else if mob.windup > 0 {
        Some((WINDUP_FLASH, 0.15 + 0.3 * readiness))
    } else if mob.timers.burning > 0 {
        Some(effects::BURNING)
    } else {
        None
    };
    figure
}
