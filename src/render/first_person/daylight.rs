//! The sky's colours at each time of day, and what each level of light looks like then.

use std::f32::consts::TAU;

use glam::{Vec3A, Vec4};

use super::math::{color, saturate, smoothstep};
use crate::render::SkyView;
use crate::space::Face;
use crate::world::Light;

/// How far south of the zenith the sun passes, in radians.
const TILT: f32 = 0.45;
/// The hue of light where no light reaches.
const DARK_HUE: Vec3A = Vec3A::new(1.0, 1.0, 1.2);
/// The night sky, without the moon, gives at least this share of the light of a cave.
const NIGHT_SHARE: f32 = 0.95;
/// The share of the whole sky's light that each face gets, by [`Face::index`].
const FACE_SHADES: [f32; 6] = [0.92, 0.92, 0.58, 1.0, 0.72, 0.72];
/// The same where no light reaches. The faces differ more there, since nothing else gives shape to a cave.
const DARK_SHADES: [f32; 6] = [0.85, 0.85, 0.45, 1.15, 0.6, 0.6];
/// The share of the sun's light that a face gets, by axis. North and south take little, so that two sides of a block
/// differ at every hour.
const SUN_SHARES: [f32; 3] = [0.8, 1.0, 0.3];

#[derive(Clone, Copy)]
pub struct SkyColors {
    pub zenith: Vec3A,
    pub horizon: Vec3A,
    /// The colour of the sky around the sun.
    pub glow: Vec3A,
    pub cloud: Vec3A,
    /// `ambient` is the light from the whole sky, and `direct` the light from the sun or moon alone.
    ambient: Vec3A,
    direct: Vec3A,
}

/// Keyframes of the sky's colours, by the sine of the sun's angle along its path.
const KEYFRAMES: [(f32, SkyColors); 6] = [
    (-0.32, SkyColors::new([0x060a1e, 0x141e3c, 0x141e3c, 0x262e4a, 0x465280, 0x181c2c])),
    (-0.14, SkyColors::new([0x141c48, 0x46426e, 0x9c4c50, 0x54466a, 0x585a84, 0x06060a])),
    (-0.02, SkyColors::new([0x30447e, 0xb08898, 0xff7c3c, 0xe8968a, 0x84789a, 0x381808])),
    (0.10, SkyColors::new([0x4468b0, 0xdcb8a8, 0xffac58, 0xffd2b0, 0xa89eb0, 0x8c5828])),
    (0.28, SkyColors::new([0x447cd8, 0xbcd4ec, 0xf8e8cc, 0xfff6ea, 0xbcc0d0, 0x64502c])),
    (0.55, SkyColors::new([0x407ee4, 0xb4d6f8, 0xd8eafc, 0xffffff, 0xc4cad8, 0x4a422c])),
];

impl SkyColors {
    const fn new([zenith, horizon, glow, cloud, ambient, direct]: [u32; 6]) -> Self {
        Self {
            zenith: color(zenith),
            horizon: color(horizon),
            glow: color(glow),
            cloud: color(cloud),
            ambient: color(ambient),
            direct: color(direct),
        }
    }

    fn at(height: f32) -> Self {
        let next = KEYFRAMES.partition_point(|&(from, _)| from < height).clamp(1, KEYFRAMES.len() - 1);
        let ((from, early), (to, late)) = (KEYFRAMES[next - 1], KEYFRAMES[next]);
        early.mixed(late, saturate((height - from) / (to - from)))
    }

    fn mixed(self, other: Self, share: f32) -> Self {
        Self {
            zenith: self.zenith.lerp(other.zenith, share),
            horizon: self.horizon.lerp(other.horizon, share),
            glow: self.glow.lerp(other.glow, share),
            cloud: self.cloud.lerp(other.cloud, share),
            ambient: self.ambient.lerp(other.ambient, share),
            direct: self.direct.lerp(other.direct, share),
        }
    }

    fn overcast(self) -> Self {
        let grey = |color: Vec3A, gain: f32| Vec3A::new(0.92, 1.0, 1.12) * color.element_sum() / 3.0 * gain;
        let horizon = grey(self.horizon, 0.72);
        Self {
            zenith: horizon * 0.72,
            horizon,
            glow: horizon,
            cloud: horizon * 0.95,
            ambient: grey(self.ambient + self.direct * 0.3, 0.86),
            direct: Vec3A::ZERO,
        }
    }
}

pub struct Daylight {
    pub colors: SkyColors,
    /// Unit vectors: to the sun, along its path, and the pole that it turns about. The moon is opposite the sun.
    pub sun: Vec3A,
    pub path: Vec3A,
    pub pole: Vec3A,
    /// How dark the sky is: from 0 by day to 1 once the stars are fully out.
    pub night: f32,
    /// The table behind [`Self::on`], by [`Face::index`] and [`Light`].
    levels: Box<[[Vec4; 256]; 6]>,
}

impl Daylight {
    /// `min_light` is the light where none reaches.
    pub fn new(sky: SkyView, min_light: f32) -> Self {
        let (height, east) = (sky.time * TAU).sin_cos();
        let noon = Vec3A::new(0.0, TILT.cos(), TILT.sin());
        let (sun, path) = (Vec3A::X * east + noon * height, noon * east - Vec3A::X * height);
        let clear = SkyColors::at(height);
        let mut colors = clear.mixed(clear.overcast(), saturate(sky.rain));
        colors.ambient = colors.ambient.max(DARK_HUE * min_light * NIGHT_SHARE);
        let source = if height > -0.14 { sun } else { -sun };
        let levels = Face::ALL.map(|face| {
            // A low sun still lights the ground, as it does the blades of real grass.
            let lift = if face == Face::Up { 0.3 } else { 0.0 };
            let facing = saturate(face.normal().as_vec3a().dot(source) * (1.0 - lift) + lift);
            levels(
                colors,
                FACE_SHADES[face.index()],
                facing * SUN_SHARES[face.axis()],
                min_light * DARK_SHADES[face.index()],
            )
        });
        Self {
            colors,
            sun,
            path,
            pole: sun.cross(path),
            night: smoothstep(0.0, -0.25, height),
            levels: Box::new(levels),
        }
    }

    /// The factors for the colour of a face in this light. `w` is how open the face is to the sky, from 0 to 1.
    #[inline(always)]
    pub fn on(&self, face: Face, light: Light) -> Vec4 {
        self.levels[face.index()][usize::from(light.0)]
    }

    /// Like [`Self::on`], for a surface with any normal.
    pub fn towards(&self, normal: Vec3A, light: Light) -> Vec4 {
        (0..3).map(|axis| self.on(Face::along(axis, normal[axis] > 0.0), light) * normal[axis].powi(2)).sum()
    }
}

fn levels(colors: SkyColors, shade: f32, facing: f32, min_light: f32) -> [Vec4; 256] {
    let mut table = [Vec4::ZERO; 256];
    let mut flames = [Vec3A::ZERO; 16];
    for (level, flame) in flames.iter_mut().enumerate() {
        let part = level as f32 / 15.0;
        let warmth = Vec3A::new(1.0, 0.60, 0.30).lerp(Vec3A::new(1.0, 0.87, 0.64), part);
        *flame = warmth * part * (0.85 + 0.55 * part) * (0.3 + 0.7 * shade);
    }
    for (level, row) in table.chunks_exact_mut(16).enumerate() {
        let part = level as f32 / 15.0;
        let open =
            colors.ambient * shade * part * (1.25 - 0.25 * part) + colors.direct * facing * smoothstep(0.72, 1.0, part);
        let base = open + DARK_HUE * min_light * (1.0 - part).powi(2);
        let room = (Vec3A::ONE - base).max(Vec3A::ZERO);
        for (entry, flame) in row.iter_mut().zip(&flames) {
            *entry = (base + *flame * room).extend(saturate(part * 2.0));
        }
    }
    table
}
