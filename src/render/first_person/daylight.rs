//! The sky's colours at each time of day, and what each level of light looks like then.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec3A, Vec4};

use super::math::{color, saturate, smoothstep};
use super::viewer_light::ViewerLight;
use crate::render::SkyView;
use crate::space::{DimensionId, Face};
use crate::world::Light;

/// How far south of the zenith the sun passes, in radians.
const TILT: f32 = 0.45;
/// The hue of light where no light reaches.
const DARK_HUE: Vec3A = Vec3A::new(1.0, 1.0, 1.2);
/// Night vision and glowing air together give no more light than this.
const BRIGHTEST_DARK: Vec3A = Vec3A::splat(1.1);
/// The night sky, without the moon, gives at least this share of the light of a cave.
const NIGHT_SHARE: f32 = 0.95;
/// The share of the whole sky's light that each face gets, by [`Face::index`].
const FACE_SHADES: [f32; 6] = [0.86, 0.86, 0.6, 1.0, 0.73, 0.73];
/// The same where no light reaches. The faces differ more there, since nothing else gives shape to a cave.
const DARK_SHADES: [f32; 6] = [0.85, 0.85, 0.45, 1.15, 0.6, 0.6];
/// The share of the sun's light that a face gets, by axis. North and south take little, so that two sides of a block
/// differ at every hour.
const SUN_SHARES: [f32; 3] = [0.85, 1.0, 0.45];
/// Shadows are cast from at least this high, as a sine, so that their length has a limit.
const LOWEST_SOURCE: f32 = 0.1;
/// What has no shadows traced on it, such as a figure, gets this share of the direct light.
const MEAN_EXPOSURE: f32 = 0.72;
/// Each colour of block light has at least this share of the brightest, so that no texture loses a channel.
const WHITENESS: f32 = 0.22;

/// The colour of block light, by the low twelve bits of a [`Light`].
static FLAMES: LazyLock<Box<[Vec4; 4096]>> = LazyLock::new(|| {
    Box::new(std::array::from_fn(|levels| {
        let part = Vec3A::from(Light(levels as u16).colors().map(f32::from)) / 15.0;
        let color = part * (0.85 + 0.55 * part);
        color.lerp(Vec3A::splat(color.max_element()), WHITENESS).extend(0.0)
    }))
});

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
    (-0.32, SkyColors::new([0x060a1e, 0x141e3c, 0x141e3c, 0x262e4a, 0x3e4876, 0x242a3c])),
    (-0.14, SkyColors::new([0x141c48, 0x46426e, 0x9c4c50, 0x54466a, 0x585a84, 0x06060a])),
    (-0.02, SkyColors::new([0x30447e, 0xb08898, 0xff7c3c, 0xe8968a, 0x84789c, 0x4a2008])),
    (0.10, SkyColors::new([0x4468b0, 0xdcb8a8, 0xffac58, 0xffd2b0, 0x9e98b4, 0xc88034])),
    (0.28, SkyColors::new([0x447cd8, 0xbcd4ec, 0xf8e8cc, 0xfff6ea, 0xa8b0ca, 0x9a7c48])),
    (0.55, SkyColors::new([0x407ee4, 0xb4d6f8, 0xd8eafc, 0xffffff, 0xaab4cc, 0x706444])),
];

const NETHER: SkyColors = SkyColors::new([0x4c2010, 0xa04420, 0xa04420, 0x000000, 0x8c7468, 0x000000]);
/// The sky of the End is light enough for obsidian and the dragon to stand out against it.
const END: SkyColors = SkyColors::new([0x2a1c4c, 0x7858a4, 0x7858a4, 0x000000, 0xe0d8ec, 0x000000]);
/// The Nether's hot air gives this light where no other reaches, on top of the light of a cave.
const NETHER_GLOW: Vec3A = Vec3A::new(0.6, 0.54, 0.42);
/// The stars of the End are dim, so that they do not pass for its crystals.
const END_STARS: f32 = 0.4;
/// The sky overhead has this share of the colour of a biome's fog.
const ZENITH_SHARE: f32 = 0.48;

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

    /// The colours under rain clouds, with a thunderstorm of the strength `storm`.
    fn overcast(self, storm: f32) -> Self {
        let grey = |color: Vec3A, gain: f32| Vec3A::new(0.92, 1.0, 1.12) * color.element_sum() / 3.0 * gain;
        let horizon = grey(self.horizon, 0.72 - 0.26 * storm);
        Self {
            zenith: horizon * 0.72,
            horizon,
            glow: horizon,
            cloud: horizon * (0.95 - 0.3 * storm),
            ambient: grey(self.ambient + self.direct * 0.45, 0.86 - 0.18 * storm),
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
    /// The unit vector to the sun or the moon, whichever gives the direct light.
    pub source: Vec3A,
    /// The direct light on a face that nothing shades, by [`Face::index`].
    direct: [Vec4; 6],
    /// By [`Face::index`] and the level of sky light: the sky's light, and the share of block light that is added to it.
    levels: Box<[[[Vec4; 2]; 16]; 6]>,
    flames: &'static [Vec4; 4096],
}

/// The unit vector to the sun at a time of day, and the unit vector along the sun's path.
fn sun_at(time: f32) -> (Vec3A, Vec3A) {
    let (height, east) = (time * TAU).sin_cos();
    let noon = Vec3A::new(0.0, TILT.cos(), TILT.sin());
    (Vec3A::X * east + noon * height, noon * east - Vec3A::X * height)
}

/// The unit vector along which direct light comes at a time of day.
pub fn source_at(time: f32) -> Vec3A {
    let sun = sun_at(time).0;
    let source = if (time * TAU).sin() > -0.14 { sun } else { -sun };
    source.with_y(source.y.max(LOWEST_SOURCE)).normalize()
}

/// The share of direct light that is taken to reach a place with this light, where no shadow is traced.
#[inline(always)]
pub fn likely_direct_share(light: Light) -> f32 {
    smoothstep(10.8, 15.0, f32::from(light.sky()))
}

impl Daylight {
    pub fn new(sky: SkyView, ViewerLight { min_light, fog, .. }: ViewerLight) -> Self {
        let height = (sky.time * TAU).sin();
        let ((sun, path), source) = (sun_at(sky.time), source_at(sky.time));
        let clear = SkyColors::at(height);
        let mut colors = match sky.dimension {
            DimensionId::Overworld => clear.mixed(clear.overcast(saturate(sky.storm)), saturate(sky.rain)),
            DimensionId::Nether => NETHER,
            DimensionId::End => END,
        };
        if let Some(fog) = fog {
            colors = SkyColors { zenith: fog * ZENITH_SHARE, horizon: fog, glow: fog, ..colors };
        }
        colors.ambient = colors.ambient.max(DARK_HUE * min_light * NIGHT_SHARE);
        let direct = Face::ALL.map(|face| {
            // A low sun still lights the ground, as it does the blades of real grass.
            let lift = if face == Face::Up { 0.3 } else { 0.0 };
            let facing = saturate(face.normal().as_vec3a().dot(source) * (1.0 - lift) + lift);
            (colors.direct * facing * SUN_SHARES[face.axis()]).extend(0.0)
        });
        Self {
            colors,
            sun,
            path,
            pole: sun.cross(path),
            night: match sky.dimension {
                DimensionId::Overworld => smoothstep(0.0, -0.25, height),
                DimensionId::Nether => 0.0,
                DimensionId::End => END_STARS,
            },
            source,
            direct,
            levels: Box::new(Face::ALL.map(|face| levels(colors, face, min_light, sky.dimension))),
            flames: &FLAMES,
        }
    }

    /// The factors for the colour of a face that is in shadow and has this light. `w` is how open the face is to the
    /// sky, from 0 to 1.
    #[inline(always)]
    pub fn ambient(&self, face: Face, light: Light) -> Vec4 {
        let [sky, room] = self.levels[face.index()][usize::from(light.sky())];
        sky + self.flames[usize::from(light.0 & 0xfff)] * room
    }

    /// What the sun or the moon adds to [`Self::ambient`] where it reaches a face.
    #[inline(always)]
    pub fn direct(&self, face: Face) -> Vec4 {
        self.direct[face.index()]
    }

    /// Like [`Self::ambient`], with the direct light that is likely to reach the face.
    #[inline]
    pub fn on(&self, face: Face, light: Light) -> Vec4 {
        self.ambient(face, light) + self.direct(face) * (MEAN_EXPOSURE * likely_direct_share(light))
    }

    /// Like [`Self::on`], for a surface with any normal.
    pub fn towards(&self, normal: Vec3A, light: Light) -> Vec4 {
        (0..3).map(|axis| self.on(Face::along(axis, normal[axis] > 0.0), light) * normal[axis].powi(2)).sum()
    }
}

/// The entries of [`Daylight::levels`] for one face. Block light fills what daylight leaves.
fn levels(colors: SkyColors, face: Face, min_light: f32, dimension: DimensionId) -> [[Vec4; 2]; 16] {
    // The Nether's fog glows too, so every place there counts as open.
    let (glow, least_openness) = if dimension == DimensionId::Nether { (NETHER_GLOW, 1.0) } else { (Vec3A::ZERO, 0.0) };
    let shade = FACE_SHADES[face.index()];
    std::array::from_fn(|level| {
        let part = level as f32 / 15.0;
        let dark = (DARK_HUE * min_light + glow).min(BRIGHTEST_DARK) * DARK_SHADES[face.index()] * (1.0 - part).powi(2);
        let sky = colors.ambient * shade * part * (1.25 - 0.25 * part) + dark;
        let direct = 0.6 * colors.direct * likely_direct_share(Light::new(level as u8, [0; 3]));
        let room = (Vec3A::ONE - sky - direct).max(Vec3A::ZERO) * (0.25 + 0.72 * shade);
        [sky.extend(saturate(part * 2.0).max(least_openness)), room.extend(0.0)]
    })
}
