//! The layer of clouds: boxes on a grid, seen from below, from within or from above.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use glam::{DVec2, DVec3, Vec2, Vec3A, Vec3Swizzles};
use wide::f32x8;

use super::daylight::Daylight;
use super::math::{Float, LANES, floor, floors, hash_noise, saturate, smoothstep};
use super::ray_set::SetBits;
use crate::render::SkyView;

/// The grid repeats after this many cells.
const CELLS: usize = 64;
/// The width of a cell, the height of the clouds' underside above the sea, and their thickness, all in blocks.
const WIDTH: f32 = 20.0;
const HEIGHT: f64 = 102.0;
const THICKNESS: f32 = 8.0;
/// The clouds' speed westwards, in blocks a second.
const WIND: f64 = 0.5;
/// Clouds begin to fade at the first of these distances, and are gone at the second.
const FADING: [f32; 2] = [330.0, 1500.0];
/// A ray is followed through at most this many cells.
const MAX_CROSSINGS: i32 = 24;
/// Land shows through this many blocks of cloud.
const VISIBILITY: f32 = 14.0;
/// How far each side of a cloud is from the clouds' own colour towards that of their shadow.
const UNDERSIDE: f32 = 0.3;
const SIDES: [f32; 2] = [0.04, 0.12];
const TOP: f32 = 0.0;
/// The share of direct light that a cloud holds back.
const SHADOW: f32 = 0.6;

/// How thick the cloud is in each cell, from 0 to 1.
type CloudGrid = [[f32; CELLS]; CELLS];

static GRID: LazyLock<CloudGrid> = LazyLock::new(|| {
    let octave = |x: usize, z: usize, span: usize| {
        let at = |dx, dz| {
            let knot = |cell: usize, step: usize| ((cell / span + step) % (CELLS / span)) as i32;
            hash_noise(knot(x, dx) + 100 * span as i32, knot(z, dz))
        };
        let mix = |a: f32, b: f32, cell: usize| a + (b - a) * (cell % span) as f32 / span as f32;
        mix(mix(at(0, 0), at(1, 0), x), mix(at(0, 1), at(1, 1), x), z)
    };
    let cell = |x, z| 0.2 * octave(x, z, 8) + 0.4 * octave(x, z, 4) + 0.4 * octave(x, z, 2);
    std::array::from_fn(|z| std::array::from_fn(|x| cell(x, z)))
});

pub struct Clouds {
    /// One bit for each cell, set where there is cloud.
    rows: [u64; CELLS],
    /// The eye's position on the grid, in cells.
    origin: Vec2,
    /// The height of the underside above the eye, in blocks.
    pub base: f32,
    color: Vec3A,
    /// What is added to `color` in full shadow.
    shading: Vec3A,
    /// How far from below a cloud its shadow lies, for each block of height.
    slant: Vec2,
}

/// Where some rays meet clouds.
pub struct CloudCover {
    /// The horizontal distance, which is infinite for a ray that meets none.
    pub distance: f32x8,
    /// The share of what lies behind that the cloud hides.
    pub share: f32x8,
    shade: f32x8,
}

impl Clouds {
    pub fn new(sky: SkyView, daylight: &Daylight, eye: DVec3, sea_level: i32) -> Self {
        let drifted = (eye.xz() + DVec2::X * sky.seconds * WIND) / f64::from(WIDTH);
        let (colors, threshold) = (daylight.colors, 0.6 - 0.17 * saturate(sky.rain));
        let bits = |row: &[f32; CELLS]| (0..CELLS).fold(0, |bits, x| bits | u64::from(row[x] > threshold) << x);
        Self {
            rows: if sky.dimension.has_sky() { GRID.each_ref().map(bits) } else { [0; CELLS] },
            origin: drifted.rem_euclid(DVec2::splat(CELLS as f64)).as_vec2(),
            base: (f64::from(sea_level) + HEIGHT - eye.y) as f32,
            color: colors.cloud,
            shading: colors.zenith.midpoint(colors.horizon) * 0.8 - colors.cloud,
            slant: daylight.source.xz(),
        }
    }

    #[inline(always)]
    fn is_cloud(&self, x: i32, z: i32) -> bool {
        self.rows[z as usize % CELLS].wrapping_shr(x as u32) & 1 == 1
    }

    /// The clouds that the lanes in `wanted` meet before the distances `ends`. Their rays begin `starts` above the
    /// eye, and rise by `slopes` for each block along `heading`. `None` if none of them reaches the layer.
    #[inline(always)]
    pub fn cover(&self, heading: Vec3A, starts: f32x8, slopes: f32x8, ends: f32x8, wanted: u32) -> Option<CloudCover> {
        let (run, base) = (f32x8::ONE / slopes, self.base - starts);
        let (to_base, to_top) = (run * base, run * (base + THICKNESS));
        let near = to_base.fast_min(to_top).at_least(0.0);
        let far = to_base.fast_max(to_top).fast_min(ends).at_most(FADING[1]);
        let wanted = wanted & near.simd_lt(far).to_bitmask();
        if wanted == 0 {
            return None;
        }
        let (origin, way) = (self.origin, heading.xz() / WIDTH);
        let (xs, zs) = (floors(origin.x + way.x * near).0, floors(origin.y + way.y * near).0);
        let crossings = (floors(origin.x + way.x * far).0 - xs).abs() + (floors(origin.y + way.y * far).0 - zs).abs();
        let (step_x, step_z) = (if way.x > 0.0 { 1 } else { -1 }, if way.y > 0.0 { 1 } else { -1 });
        let inverse = way.abs().max(Vec2::splat(1e-9)).recip();
        let (mut distances, mut shades) = ([f32::INFINITY; LANES], [0.0; LANES]);
        for lane in SetBits(wanted.into()).map(|lane| lane % LANES) {
            let (mut x, mut z) = (xs.as_array()[lane], zs.as_array()[lane]);
            if self.is_cloud(x, z) {
                (distances[lane], shades[lane]) =
                    (near.as_array()[lane], if base.as_array()[lane] > 0.0 { UNDERSIDE } else { TOP });
                continue;
            }
            for _ in 0..crossings.as_array()[lane].min(MAX_CROSSINGS) {
                let border = Vec2::new(x.wrapping_add(step_x.max(0)) as f32, z.wrapping_add(step_z.max(0)) as f32);
                let exits = (border - origin).abs() * inverse;
                let along_x = exits.x < exits.y;
                (x, z) = select_unpredictable(along_x, (x.wrapping_add(step_x), z), (x, z.wrapping_add(step_z)));
                if self.is_cloud(x, z) {
                    (distances[lane], shades[lane]) = if along_x { (exits.x, SIDES[0]) } else { (exits.y, SIDES[1]) };
                    break;
                }
            }
        }
        let distance = f32x8::from(distances);
        let length = (slopes * slopes + 1.0).sqrt();
        let nearby = smoothstep(-20.0, 30.0, distance * length);
        let before_land = saturate((ends - distance) * length * (1.0 / VISIBILITY));
        let share = smoothstep(FADING[1], FADING[0], distance) * nearby * before_land * 0.88;
        Some(CloudCover { distance, share, shade: shades.into() })
    }

    /// Lays clouds over colours.
    #[inline(always)]
    pub fn over(&self, behind: [f32x8; 3], &CloudCover { share, shade, .. }: &CloudCover) -> [f32x8; 3] {
        [
            behind[0] + (shade * self.shading.x + self.color.x - behind[0]) * share,
            behind[1] + (shade * self.shading.y + self.color.y - behind[1]) * share,
            behind[2] + (shade * self.shading.z + self.color.z - behind[2]) * share,
        ]
    }

    /// Whether there is cloud in a direction.
    pub fn hide(&self, direction: Vec3A) -> bool {
        let ahead = direction.xz().length().max(1e-6);
        let cover = self.cover(direction / ahead, f32x8::ZERO, (direction.y / ahead).into(), f32::INFINITY.into(), 1);
        cover.is_some_and(|cover| cover.share.as_array()[0] > 0.0)
    }

    /// The share of direct light that passes the clouds to reach an offset from the eye.
    #[inline(always)]
    pub fn light_at(&self, offset: Vec3A) -> f32 {
        let below = self.base - offset.y;
        let place = self.origin + (offset.xz() + self.slant * below) * (1.0 / WIDTH) - 0.5;
        let (x, z) = (floor(place.x), floor(place.y));
        let pair = |z: i32| self.rows[z as usize % CELLS].rotate_right(x as u32) & 3;
        let (north, south) = (pair(z), pair(z.wrapping_add(1)));
        if north | south == 0 {
            return 1.0;
        }
        let (east, down) = (place.x - x as f32, place.y - z as f32);
        let along = |pair: u64| (pair & 1) as u8 as f32 * (1.0 - east) + (pair >> 1) as u8 as f32 * east;
        let cover = along(north) * (1.0 - down) + along(south) * down;
        1.0 - SHADOW * smoothstep(0.2, 0.8, cover) * saturate(1.0 + below / THICKNESS)
    }
}
