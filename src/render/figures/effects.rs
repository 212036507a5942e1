//! Smoke, splashes, flames and hearts.

use glam::Vec3;

use super::{AnimationTime, plain};
use crate::content::Glyph;
use crate::render::{Cuboid, Figure, Paint, Particle, ParticleKind};
use crate::screen::Rgb;

const SMOKE: Rgb = Rgb::new(226, 226, 222);
const SOOT: Rgb = Rgb::new(110, 100, 96);
const FLAME: Rgb = Rgb::new(255, 140, 24);
const SPARK: Rgb = Rgb::new(255, 228, 96);
const HEART: Rgb = Rgb::new(255, 48, 88);
const SPRAY: Rgb = Rgb::new(214, 234, 255);
const MOTES: u8 = 14;
/// Turning by this angle, in radians, again and again spreads points evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// The flash of someone on fire.
pub const BURNING: (Rgb, f32) = (FLAME, 0.22);

/// A particle that runs its course as `progress` goes from 0 to 1.
pub fn particle_figure(particle: Particle, progress: f32) -> Figure {
    match particle.kind {
        ParticleKind::Splash => splash(particle, progress),
        ParticleKind::Note(note) => quaver(particle, note, progress),
        ParticleKind::Explosion | ParticleKind::Death => puff(particle, progress),
        ParticleKind::Puff(rgb) => tinted(puff(particle, progress), rgb.into()),
        ParticleKind::Shock { rgb, radius } => shock(particle, rgb.into(), radius, progress),
    }
}

/// A note rises from its block, in a colour that goes once round the rainbow from the lowest note to the highest.
fn quaver(particle: Particle, note: u8, progress: f32) -> Figure {
    let channel =
        |third: f32| (150.0 + 105.0 * ((f32::from(note) / 24.0 + third / 3.0) * std::f32::consts::TAU).sin()) as u8;
    let color = Rgb::new(channel(0.0), channel(1.0), channel(2.0));
    let shapes = [[-3.0, 0.0, -1.5, 1.0, 3.0, 1.5], [0.0, 2.0, -0.6, 1.2, 9.0, 0.6], [1.0, 6.5, -0.6, 3.5, 9.0, 0.6]];
    let at = particle.center.with_y(particle.center.y + 0.55 + 0.5 * f64::from(progress).sqrt());
    let boxes = shapes.map(|shape| plain(shape, color)).into();
    Figure { yaw: 45.0, flash: Some((color, 0.6)), ..Figure::new(at, boxes, Glyph(['♪', ' ']), color) }
}

fn tinted(mut figure: Figure, color: Rgb) -> Figure {
    for cuboid in &mut figure.boxes {
        cuboid.faces = [Paint::Color(color); 6];
    }
    Figure { color, flash: Some((color, 0.5)), ..figure }
}

/// A ring of spikes that runs out over the ground, and sinks.
fn shock(particle: Particle, color: Rgb, radius: f32, progress: f32) -> Figure {
    let spike = |index: u8| {
        let out = Vec3::X.rotate_y(f32::from(index) * GOLDEN_ANGLE) * radius * (0.4 + 0.6 * progress.sqrt());
        let half = Vec3::new(0.1, 0.0, 0.1);
        Cuboid::new(out - half, out + half.with_y(0.05 + 1.5 * (1.0 - progress)), Paint::Color(color))
    };
    tinted(Figure::new(particle.center, (0..MOTES).map(spike).collect(), Glyph(['*', '*']), color), color)
}

/// Stars that circle over a stunned body of this height, in blocks.
pub fn stars(height: f64, now: AnimationTime) -> impl Iterator<Item = Cuboid> {
    (0..3_u8).map(move |index| {
        let turn = (now.seconds.fract() as f32 + f32::from(index) / 3.0) * std::f32::consts::TAU;
        let center = Vec3::X.rotate_y(turn) * 0.4 + Vec3::Y * (height as f32 + 0.35);
        Cuboid::new(center - 0.08, center + 0.08, Paint::Color(SPARK))
    })
}

/// A ring of drops that fly up and out, and fall back.
fn splash(particle: Particle, progress: f32) -> Figure {
    let drop = |index: u8| {
        let speed = 1.0 - 0.25 * f32::from(index % 3);
        let out = Vec3::X.rotate_y(f32::from(index) * GOLDEN_ANGLE) * (0.35 + progress * (1.7 - speed));
        let (center, half) = (out.with_y(4.5 * speed * progress * (1.0 - progress)), 0.07 - 0.04 * progress);
        Cuboid::new(center - half, center + half, Paint::Color(SPRAY))
    };
    Figure::new(particle.center, (0..MOTES).map(drop).collect(), Glyph(['°', '°']), SPRAY)
}

/// Motes that fly apart, rise and shrink to nothing. An explosion's start out as fire.
fn puff(particle: Particle, progress: f32) -> Figure {
    let is_blast = particle.kind == ParticleKind::Explosion;
    let (reach, size, color) = if is_blast { (2.6, 0.65, SOOT) } else { (0.75, 0.15, SMOKE) };
    let mote = |index: u8| {
        let (y, angle) = (1.0 - (f32::from(index) + 0.5) * 2.0 / f32::from(MOTES), f32::from(index) * GOLDEN_ANGLE);
        let way = Vec3::new(angle.cos(), 0.0, angle.sin()) * (1.0 - y * y).sqrt() + Vec3::Y * y * 0.7;
        let center = way * reach * progress.sqrt() * (1.0 - 0.2 * f32::from(index % 3)) + Vec3::Y * progress * 0.5;
        let half = size * (1.0 - progress) + 0.01;
        Cuboid::new(center - half, center + half, Paint::Color(color))
    };
    let glow = if progress < 0.15 { SPARK } else { FLAME };
    let glyph = Glyph(if is_blast { ['*', '*'] } else { ['°', '°'] });
    Figure {
        flash: Some(if is_blast { (glow, (1.2 - 2.0 * progress).clamp(0.0, 0.9)) } else { (SMOKE, 0.3) }),
        ..Figure::new(particle.center, (0..MOTES).map(mote).collect(), glyph, SMOKE)
    }
}

/// Tongues of flame round a body of this size, in blocks.
pub fn flames(width: f64, height: f64, now: AnimationTime) -> impl Iterator<Item = Cuboid> {
    (0..5u8).map(move |index| {
        let rise = (now.seconds * 1.7 + f64::from(index) * 0.2).fract() as f32;
        let around = Vec3::X.rotate_y(f32::from(index) * GOLDEN_ANGLE) * width as f32 * 0.55;
        let (center, half) = (around + Vec3::Y * height as f32 * (0.3 + rise), Vec3::new(0.12, 0.22, 0.12));
        let half = half * (1.1 - rise);
        Cuboid::new(center - half, center + half, Paint::Color(if index % 2 == 0 { FLAME } else { SPARK }))
    })
}

/// A heart over a body of this height, in blocks.
pub fn heart(height: f64) -> [Cuboid; 4] {
    let y = height as f32 * 16.0 + 6.0;
    [[-1.0, 0.0, 1.0, 2.0], [-3.5, 2.0, 3.5, 5.0], [-3.0, 5.0, -0.6, 6.5], [0.6, 5.0, 3.0, 6.5]]
        .map(|[left, low, right, high]| plain([left, y + low, -1.5, right, y + high, 1.5], HEART))
}
