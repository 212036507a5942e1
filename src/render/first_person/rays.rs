//! The rays of one slice, and what they gather from front to back.

use glam::{Vec3A, Vec4};
use wide::f32x8;

use super::context::{RenderContext, UNDERWATER_DISTANCE};
use super::face_key::FaceKey;
use super::fragments::{self, Fragment, Fragments};
use super::math::{Float, LANES, MaskSelect, lanes, pack, saturate, set_lanes, smoothstep, wave};
use super::ray_set::{MAX_RAYS, SetBits};
use crate::screen::Rgb;
use crate::space::{BlockPos, Face, Heights};

/// A surface that would leave less than this share of what lies behind ends a ray.
const MIN_TRANSMITTANCE: f32 = 0.04;

/// The depths at which the terrain hides things at one pixel.
#[derive(Clone, Copy)]
pub struct PixelDepth {
    /// Nothing shows beyond this depth, which is infinite for the sky.
    pub solid: f32,
    /// Beyond this depth, things are seen through glass or water, and only `clearness` of them shows.
    pub translucent: f32,
    pub clearness: f32,
}

impl PixelDepth {
    pub const OPEN: Self = Self { solid: f32::INFINITY, translucent: f32::INFINITY, clearness: 1.0 };

    /// How much of something at `depth` shows.
    #[inline]
    pub fn shows(self, depth: f32) -> f32 {
        if depth >= self.solid {
            0.0
        } else if depth > self.translucent {
            self.clearness
        } else {
            1.0
        }
    }
}

/// The water that a ray is in.
#[derive(Clone, Copy, Default)]
struct WaterSpan<'a> {
    /// The fragment where the ray entered the water, whose weight grows as the ray goes on. `None` for the water that
    /// the eye is in.
    body: Option<Fragment<'a>>,
    /// The distance at which nothing shows any more, and the inverse of how far that is from where the ray entered.
    end: f32,
    density: f32,
    /// The share that still showed when the water's absorption was last applied.
    left: f32,
}

/// The rays of one slice. Distances along rays are measured horizontally, so that all rays share the distance to each
/// stack.
pub struct Rays<'a> {
    pub context: &'a RenderContext<'a>,
    /// The rays' compass direction, as a unit vector.
    pub heading: Vec3A,
    /// For each ray, per block of distance: the rise, in ascending order and infinite where there is no ray; the depth
    /// in the picture; and the inverse of the length.
    pub slopes: [f32; MAX_RAYS],
    pub depths: [f32; MAX_RAYS],
    pub inverse_lengths: [f32; MAX_RAYS],
    /// The sets of rays that are still going, out of water and in it.
    pub dry: u64,
    pub wet: u64,
    /// The distance beyond which no ray in water sees.
    pub water_end: f32,
    /// Whether any slice has reached each chunk of each of the context's visible columns.
    pub visited: Vec<[bool; Heights::MAX_CHUNKS]>,
    /// The set of rays that show the sky reflected in water.
    mirrored: u64,
    /// The share of each pixel that is not yet decided.
    left: [f32; MAX_RAYS],
    /// Each ray's colour so far, with the share that is fog in `w`.
    colors: [Vec4; MAX_RAYS],
    hidden: [PixelDepth; MAX_RAYS],
    water_spans: [WaterSpan<'a>; MAX_RAYS],
    /// Each ray's share that is mirrored sky, and the distance of the mirror.
    mirrors: [f32; MAX_RAYS],
    mirror_distances: [f32; MAX_RAYS],
    fragments: Fragments<'a>,
}

impl<'a> Rays<'a> {
    pub fn new(context: &'a RenderContext<'a>) -> Box<Self> {
        Box::new(Self {
            context,
            heading: Vec3A::X,
            slopes: [f32::INFINITY; MAX_RAYS],
            depths: [0.0; MAX_RAYS],
            inverse_lengths: [0.0; MAX_RAYS],
            dry: 0,
            wet: 0,
            water_end: 0.0,
            visited: vec![[false; _]; context.visible.columns.len()],
            mirrored: 0,
            left: [1.0; MAX_RAYS],
            colors: [Vec4::ZERO; MAX_RAYS],
            hidden: [PixelDepth::OPEN; MAX_RAYS],
            water_spans: [WaterSpan::default(); MAX_RAYS],
            mirrors: [0.0; MAX_RAYS],
            mirror_distances: [0.0; MAX_RAYS],
            fragments: Fragments::new(),
        })
    }

    /// Starts a set of rays, whose directions must be filled in.
    #[inline(always)]
    pub fn start(&mut self, set: u64) {
        self.dry = set;
        self.wet = 0;
        self.water_end = 0.0;
        if self.context.submerged.is_some() {
            for ray in SetBits(set) {
                self.submerge(ray, None, (UNDERWATER_DISTANCE * self.inverse_lengths[ray]).recip());
            }
        }
    }

    #[inline(always)]
    pub fn is_going(&self, ray: usize) -> bool {
        (self.dry | self.wet) >> ray & 1 == 1
    }

    #[inline(always)]
    pub fn is_wet(&self, ray: usize) -> bool {
        self.wet >> ray & 1 == 1
    }

    #[inline(always)]
    pub fn direction(&self, ray: usize) -> Vec3A {
        self.heading.with_y(self.slopes[ray])
    }

    /// How much of a block a ray's pixel covers.
    #[inline(always)]
    pub fn width(&self, ray: usize, distance: f32) -> f32 {
        distance * self.depths[ray] * self.context.pixel
    }

    #[inline(always)]
    fn push(&mut self, ray: usize, fragment: Fragment<'a>) {
        fragment.prefetch();
        self.fragments.set(self.fragments.count, fragment, ray, self.slopes[ray], fragment.distance * self.depths[ray]);
        self.note_fragments(self.fragments.count.wrapping_add(1));
    }

    #[inline(always)]
    fn note_fragments(&mut self, count: usize) {
        self.fragments.count = count;
        if self.fragments.is_nearly_full() {
            self.flush_fragments();
        }
    }

    #[cold]
    #[inline(never)]
    fn flush_fragments(&mut self) {
        fragments::shade(&mut self.fragments, self.context, self.heading, &mut self.colors);
    }

    /// Adds a translucent surface, whose weight is its alpha.
    #[inline(always)]
    pub fn add(&mut self, ray: usize, surface: Fragment<'a>) {
        let alpha = surface.weight;
        if self.left[ray] * (1.0 - alpha) < MIN_TRANSMITTANCE {
            return self.stop(ray, surface);
        }
        let surface = self.absorb_before(ray, surface);
        self.push(ray, Fragment { weight: self.left[ray] * alpha, ..surface });
        self.dim(ray, surface.distance, alpha);
    }

    /// Ends a ray on a surface, whatever the surface's weight.
    #[inline(always)]
    pub fn stop(&mut self, ray: usize, surface: Fragment<'a>) {
        let surface = self.absorb_before(ray, surface);
        if self.left[ray] > 0.0 {
            self.push(ray, Fragment { weight: self.left[ray], ..surface });
        }
        self.end(ray, surface.distance);
    }

    /// Ends the lowest ray of a `set` that is out of water on an opaque face, and every other ray with a slope below
    /// `steepest`. `rise` is how far above the eye the face is, or 0 if it is upright. Returns the rest of the set.
    #[inline(always)]
    pub fn stop_all(&mut self, set: u64, face: Fragment<'a>, rise: f32, steepest: f32) -> u64 {
        face.prefetch();
        let mut rest = set;
        let mut count = self.fragments.count;
        let mut ray = set.trailing_zeros() as usize % MAX_RAYS;
        loop {
            let slope = self.slopes[ray];
            let distance = (rise / slope).at_least(face.distance);
            let weight = std::mem::take(&mut self.left[ray]);
            let depth = distance * self.depths[ray];
            self.fragments.set(count, Fragment { distance, weight, ..face }, ray, slope, depth);
            self.hidden[ray].solid = depth;
            rest = rest & rest.wrapping_sub(1);
            count = count.wrapping_add(1);
            ray = rest.trailing_zeros() as usize % MAX_RAYS;
            if (rest == 0) | (self.slopes[ray] >= steepest) {
                break;
            }
        }
        self.dry &= !set | rest;
        self.note_fragments(count);
        rest
    }

    /// Applies the absorption of any water that the ray crosses before `surface`.
    #[inline(always)]
    fn absorb_before(&mut self, ray: usize, mut surface: Fragment<'a>) -> Fragment<'a> {
        if self.is_wet(ray) {
            self.absorb(ray, surface.distance);
            surface.key = surface.key.with(FaceKey::WET);
        }
        surface
    }

    #[inline(always)]
    fn end(&mut self, ray: usize, distance: f32) {
        if self.is_wet(ray) {
            self.emerge(ray);
        }
        self.left[ray] = 0.0;
        self.hidden[ray].solid = distance * self.depths[ray];
        self.dry &= !(1 << ray);
    }

    #[inline(always)]
    fn dim(&mut self, ray: usize, distance: f32, alpha: f32) {
        let hidden = &mut self.hidden[ray];
        let depth = distance * self.depths[ray];
        hidden.translucent = depth.at_most(hidden.translucent);
        hidden.clearness *= 1.0 - alpha;
        self.left[ray] *= 1.0 - alpha;
    }

    /// Takes a ray into water. The weight of `surface` is the alpha of the water's own colour, and `mirror` is the
    /// alpha of the reflected sky.
    #[inline(always)]
    pub fn enter_water(&mut self, ray: usize, surface: Fragment<'a>, mirror: f32, density: f32) {
        let left = self.left[ray];
        let bit = 1 << ray;
        let mirror = if self.mirrored & bit == 0 { mirror } else { 0.0 };
        if mirror > 0.0 {
            self.mirrors[ray] = left * mirror;
            self.mirror_distances[ray] = surface.distance;
            self.mirrored |= bit;
        }
        self.dim(ray, surface.distance, surface.weight + mirror);
        self.submerge(ray, Some(Fragment { weight: left * surface.weight, ..surface }), density);
    }

    #[inline(always)]
    fn submerge(&mut self, ray: usize, body: Option<Fragment<'a>>, density: f32) {
        let end = body.map_or(0.0, |body| body.distance) + density.recip();
        self.water_spans[ray] = WaterSpan { body, end, density, left: 1.0 };
        self.water_end = end.at_least(self.water_end);
        self.dry &= !(1 << ray);
        self.wet |= 1 << ray;
    }

    /// Applies the water's absorption up to `distance`.
    #[inline(always)]
    fn absorb(&mut self, ray: usize, distance: f32) {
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
    fn emerge(&mut self, ray: usize) {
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
    fn end_submerged(&mut self) {
        for ray in SetBits(self.wet) {
            self.absorb(ray, f32::INFINITY);
            self.end(ray, self.water_spans[ray].end);
        }
    }

    /// Takes the sky from the rays that are still underground where the view ends.
    #[inline(never)]
    fn keep_caves_dark(&mut self) {
        let context = self.context;
        for ray in SetBits(self.dry) {
            let end =
                context.projection.camera.eye + (self.direction(ray) * context.projection.camera.distance).as_dvec3();
            let light = context.world.light(BlockPos::containing(end));
            self.left[ray] *= context.sky_dome.daylight.on(Face::Up, light).w.max(context.openness);
        }
    }

    /// The waves where rays meet water: from -1 to 1, and calmer where the waves would be finer than pixels. `stretch`
    /// is how much of the water each pixel covers.
    #[inline(always)]
    fn ripples(&self, distance: f32x8, stretch: f32x8) -> f32x8 {
        let context = self.context;
        // Each wave repeats within a chunk, so that it stays put as the eye moves between chunks.
        let (x, z) =
            ((context.eye.x + self.heading.x * distance) / 16.0, (context.eye.z + self.heading.z * distance) / 16.0);
        let swell = wave(2.0 * x - 3.0 * z - context.seconds * 0.05);
        let waves = wave(5.0 * x + 4.0 * z + context.seconds * 0.1 + 0.3 * swell);
        (0.65 * waves + 0.35 * swell) * smoothstep(1.5, 0.3, stretch)
    }

    /// Works out the pixels of the `set` that was started, which is among the first `count` rays, and resets for the
    /// next slice.
    #[inline(always)]
    pub fn finish(&mut self, set: u64, count: usize, mut put: impl FnMut(usize, Rgb, PixelDepth)) {
        self.end_submerged();
        if self.context.openness < 1.0 {
            self.keep_caves_dark();
        }
        fragments::shade(&mut self.fragments, self.context, self.heading, &mut self.colors);
        let mut pixels = [0; MAX_RAYS];
        for group in 0..count.div_ceil(LANES) {
            set_lanes(&mut pixels, group, pack(self.add_sky(group)));
            set_lanes(&mut self.colors, group, [Vec4::ZERO; LANES]);
            set_lanes(&mut self.left, group, [1.0; LANES]);
        }
        self.mirrored = 0;
        for ray in SetBits(set) {
            let [r, g, b, _] = pixels[ray].to_le_bytes();
            put(ray, Rgb::new(r, g, b), self.hidden[ray]);
        }
        self.hidden = const { [PixelDepth::OPEN; MAX_RAYS] };
    }

    /// The colours of a group of rays, with their fog and the sky that they see, directly or reflected in water.
    #[inline(always)]
    fn add_sky(&mut self, group: usize) -> [f32x8; 3] {
        let context = self.context;
        let sky_dome = &self.context.sky_dome;
        let gathered = lanes(&self.colors, group);
        let mut channels = [[0.0; LANES]; 4];
        for (lane, color) in gathered.iter().enumerate() {
            [channels[0][lane], channels[1][lane], channels[2][lane], channels[3][lane]] = color.to_array();
        }
        let mut fog = f32x8::from(channels[3]);
        let ahead = f32x8::from(lanes(&self.inverse_lengths, group));
        let height = f32x8::from(lanes(&self.slopes, group)) * ahead;
        let haze = sky_dome.haze(self.heading, ahead, height);
        let in_group = |set: u64| u32::from(set.wrapping_shr((group * LANES) as u32) as u8);
        let mut share = f32x8::from(lanes(&self.left, group));
        let mut sky = haze;
        if in_group(self.mirrored) != 0 {
            let (mirror, distance) =
                (f32x8::from(lanes(&self.mirrors, group)), f32x8::from(lanes(&self.mirror_distances, group)));
            set_lanes(&mut self.mirrors, group, [0.0; LANES]);
            let width = distance * f32x8::from(lanes(&self.depths, group)) * context.pixel;
            let ripple = self.ripples(distance, width / (height.abs() + 1e-6));
            let height = mirror.simd_gt(0.0).pick(saturate(0.012 * ripple - height * (1.0 + 0.16 * ripple)), height);
            let ahead = saturate(1.0 - height * height).sqrt();
            let hidden = mirror * context.fog(distance);
            fog += hidden;
            share += (mirror - hidden) * (1.0 + 0.12 * ripple);
            let wanted = in_group(self.mirrored | self.dry);
            sky = sky_dome.colors(self.heading, ahead, height, sky_dome.haze(self.heading, ahead, height), wanted);
        } else if in_group(self.dry) != 0 {
            sky = sky_dome.colors(self.heading, ahead, height, haze, in_group(self.dry));
        }
        [
            f32x8::from(channels[0]) + haze[0] * fog + sky[0] * share,
            f32x8::from(channels[1]) + haze[1] * fog + sky[1] * share,
            f32x8::from(channels[2]) + haze[2] * fog + sky[2] * share,
        ]
    }
}
