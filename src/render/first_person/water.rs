//! Rays in water and on its surface: absorption, reflection, ripples and glitter.

use glam::{IVec3, Vec3A, Vec3Swizzles, Vec4};
use wide::f32x8;

use super::context::{RenderContext, local};
use super::fragments::Fragment;
use super::math::{Float, color, saturate, smoothstep, wave};
use super::ray_set::SetBits;
use super::rays::Rays;
use crate::space::CHUNK_HEIGHT;
use crate::world::Chunk;

/// From above, water hides whatever is this many blocks deep, or `REACH` blocks in horizontally.
const DEPTH: f32 = 12.0;
const REACH: f32 = 48.0;
/// The alpha of water's own colour at its top and at its sides, before any absorption.
pub const TOP_FILM: f32 = 0.3;
pub const SIDE_FILM: f32 = 0.62;
/// The factors for the colour of water that is one block deep, and that is [`DEPTH`] deep.
const SHALLOWS: Vec4 = Vec4::new(1.2, 1.42, 1.12, 1.0);
const DEEPS: Vec4 = Vec4::new(0.62, 0.78, 0.88, 1.0);
const SUN_GLITTER: Vec3A = color(0xffa448);
const MOON_GLITTER: Vec3A = color(0xa8b4d0);

/// The factors for the colour of water that is `depth` blocks deep.
#[inline(always)]
pub fn hue(depth: f32) -> Vec4 {
    let shallowness = saturate((DEPTH - depth) * (1.0 / (DEPTH - 1.0)));
    DEEPS + (SHALLOWS - DEEPS) * (shallowness * shallowness)
}

/// How many blocks of water there are from a cell of `chunk` down. It may count no further than the chunk below.
#[inline(always)]
pub fn depth_at(context: &RenderContext, chunk: &Chunk, cell: IVec3) -> f32 {
    let pos = local(cell);
    let within = (chunk.wet(pos.stack()) << (63 - pos.y() as u32 % 64)).leading_ones();
    let below = (within > pos.y() as u32).then(|| context.visible.chunk(cell.wrapping_sub(IVec3::Y * CHUNK_HEIGHT)));
    within.wrapping_add(below.flatten().map_or(0, |chunk| chunk.wet(pos.stack()).leading_ones())) as f32
}

/// The inverse of the distance that a ray with this slope sees into water.
#[inline(always)]
pub fn density(slope: f32) -> f32 {
    slope.abs() / DEPTH + 1.0 / REACH
}

/// The water that a ray is in.
#[derive(Clone, Copy, Default)]
pub struct WaterSpan<'a> {
    /// The fragment where the ray entered the water, whose weight grows as the ray goes on. `None` for the water that
    /// the eye is in.
    body: Option<Fragment<'a>>,
    /// The distance at which nothing shows any more, and the inverse of how far that is from where the ray entered.
    end: f32,
    density: f32,
    /// The share that still showed when the water's absorption was last applied.
    left: f32,
}

impl<'a> Rays<'a> {
    /// The share of a ray that the top of open water reflects.
    #[inline(always)]
    pub fn reflectance(&self, ray: usize) -> f32 {
        let grazing = 1.0 - self.slopes[ray].abs() * self.inverse_lengths[ray];
        0.1 + 0.66 * grazing * grazing * grazing
    }

    /// Gives a share of what is left of a ray to a reflection, unless it has one. Returns the share that was given.
    #[inline(always)]
    pub fn reflect(&mut self, ray: usize, distance: f32, share: f32) -> f32 {
        if share <= 0.0 || self.mirrored >> ray & 1 == 1 {
            return 0.0;
        }
        self.mirrors[ray] = self.left[ray] * share;
        self.mirror_distances[ray] = distance;
        self.mirrored |= 1 << ray;
        share
    }

    /// Takes a ray into water. The weight of `surface` is the alpha of the water's own colour, and `mirror` is the
    /// alpha of the reflection.
    #[inline(always)]
    pub fn enter_water(&mut self, ray: usize, surface: Fragment<'a>, mirror: f32) {
        let left = self.left[ray];
        let mirror = self.reflect(ray, surface.distance, mirror);
        self.dim(ray, surface.distance, surface.weight + mirror);
        self.submerge(ray, Some(Fragment { weight: left * surface.weight, ..surface }), density(self.slopes[ray]));
    }

    #[inline(always)]
    pub fn submerge(&mut self, ray: usize, body: Option<Fragment<'a>>, density: f32) {
        let end = body.map_or(0.0, |body| body.distance) + density.recip();
        self.water_spans[ray] = WaterSpan { body, end, density, left: 1.0 };
        self.water_end = end.at_least(self.water_end);
        self.dry &= !(1 << ray);
        self.wet |= 1 << ray;
    }

    /// Applies the water's absorption up to `distance`.
    #[inline(always)]
    pub fn absorb(&mut self, ray: usize, distance: f32) {
        let span = &mut self.water_spans[ray];
        let left = saturate((span.end - distance) * span.density);
        let lost =
            self.left[ray] * saturate(1.0 - left * left / (std::mem::replace(&mut span.left, left * left) + 1e-6));
        self.left[ray] -= lost;
        match &mut span.body {
            Some(body) => body.weight += lost,
            None => self.colors[ray] += self.context.submerged.unwrap_or_default().extend(0.0) * lost,
        }
    }

    #[inline(always)]
    pub fn emerge(&mut self, ray: usize) {
        if let Some(body) = self.water_spans[ray].body {
            self.push(ray, body);
        }
        self.dry |= 1 << ray;
        self.wet &= !(1 << ray);
    }

    /// Takes a ray out of water, through the water's top if `is_top`.
    pub fn leave_water(&mut self, ray: usize, distance: f32, is_top: bool) {
        self.absorb(ray, distance);
        if is_top && let Some(water) = self.context.submerged {
            let height = self.slopes[ray] * self.inverse_lengths[ray];
            let ripple = self.ripples(distance.into(), (self.width(ray, distance) / height).into()).as_array()[0];
            let alpha = saturate(0.95 - 0.7 * height + 0.1 * ripple);
            self.colors[ray] += (water * 1.6 * self.left[ray] * alpha).extend(0.0);
            self.dim(ray, distance, alpha);
        }
        self.emerge(ray);
        if self.left[ray] <= 0.0 {
            self.end(ray, self.water_spans[ray].end);
        }
    }

    /// Ends the rays that are in water.
    #[inline(always)]
    pub fn end_submerged(&mut self) {
        for ray in SetBits(self.wet) {
            self.absorb(ray, f32::INFINITY);
            self.end(ray, self.water_spans[ray].end);
        }
    }

    /// The waves where rays meet water: from -1 to 1, and calmer where the waves would be finer than pixels. `stretch`
    /// is how much of the water each pixel covers.
    #[inline(always)]
    pub fn ripples(&self, distance: f32x8, stretch: f32x8) -> f32x8 {
        let context = self.context;
        // Each wave repeats within a chunk, so that it stays put as the eye moves between chunks.
        let (x, z) =
            ((context.eye.x + self.heading.x * distance) / 16.0, (context.eye.z + self.heading.z * distance) / 16.0);
        let swell = wave(2.0 * x - 3.0 * z - context.seconds * 0.05);
        let waves = wave(5.0 * x + 4.0 * z + context.seconds * 0.1 + 0.3 * swell);
        (0.65 * waves + 0.35 * swell) * smoothstep(1.5, 0.3, stretch)
    }

    /// Adds the path of light that a low sun or moon lays on water to the reflected `sky`. `height` is the sine of the
    /// reflected rays' elevation.
    #[inline(always)]
    pub fn add_glitter(&self, sky: [f32x8; 3], distance: f32x8, height: f32x8, stretch: f32x8) -> [f32x8; 3] {
        let sky_dome = &self.context.sky_dome;
        let sun = sky_dome.daylight.sun;
        let (source, color) = if sun.y > 0.0 { (sun, SUN_GLITTER) } else { (-sun, MOON_GLITTER) };
        let strength = smoothstep(0.0, 0.04, source.y) * smoothstep(0.75, 0.3, source.y) * sky_dome.clearness;
        if strength == 0.0 || self.heading.dot(source) < 0.55 {
            return sky;
        }
        let aside = f32x8::from(self.heading.xz().perp_dot(source.xz())) / (height * 0.4 + 0.09);
        let path = saturate(1.0 - aside * aside) * saturate(1.0 - (height - source.y).abs() * 1.8);
        // Facets three times as fine as the waves catch the light. Where they are finer than pixels, their mean does.
        let facets = self.ripples(distance * 3.0, stretch * 1.5);
        let sparkle = saturate(facets * 2.2 + 0.42);
        let light = path * path * sparkle * (1.5 * strength);
        [sky[0] + light * color.x, sky[1] + light * color.y, sky[2] + light * color.z]
    }
}
