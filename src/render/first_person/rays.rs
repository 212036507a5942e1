//! The rays of one slice, and what they gather from front to back.

use glam::{Vec3A, Vec4};

use super::context::{RenderContext, UNDERWATER_DISTANCE};
use super::face_key::FaceKey;
use super::fragments::{self, Fragment, Fragments};
use super::history::Earlier;
use super::math::Float;
use super::ray_set::{MAX_RAYS, SetBits};
use super::shadows::{ShadowCache, ShadowTracer};
use super::water::WaterSpan;
use crate::space::{BlockPos, Face, Heights};

/// A surface that would leave less than this share of what lies behind ends a ray.
const MIN_TRANSMITTANCE: f32 = 0.04;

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
    /// The index in the band of each ray's pixel.
    pub pixels: [i32; MAX_RAYS],
    /// The set of rays whose pixels keep their colour from the last picture.
    pub reused: u64,
    /// The set of rays that show a reflection in water.
    pub mirrored: u64,
    /// The share of each pixel that is not yet decided.
    pub left: [f32; MAX_RAYS],
    /// Each ray's colour so far, with the share that is fog in `w`.
    pub colors: [Vec4; MAX_RAYS],
    /// The distance at which each ray ended, and at which it first passed through something. Either may be infinite.
    pub ends: [f32; MAX_RAYS],
    pub veils: [f32; MAX_RAYS],
    /// The share that shows through all that each ray has passed.
    pub clearness: [f32; MAX_RAYS],
    pub water_spans: [WaterSpan<'a>; MAX_RAYS],
    /// Each ray's share that is a reflection, and the distance of the mirror.
    pub mirrors: [f32; MAX_RAYS],
    pub mirror_distances: [f32; MAX_RAYS],
    pub shadow_tracer: ShadowTracer<'a>,
    fragments: Fragments<'a>,
}

impl<'a> Rays<'a> {
    pub fn new(context: &'a RenderContext<'a>, shadow_cache: &'a mut ShadowCache) -> Box<Self> {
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
            pixels: [0; MAX_RAYS],
            reused: 0,
            mirrored: 0,
            left: [1.0; MAX_RAYS],
            colors: [Vec4::ZERO; MAX_RAYS],
            ends: [f32::INFINITY; MAX_RAYS],
            veils: [f32::INFINITY; MAX_RAYS],
            clearness: [1.0; MAX_RAYS],
            water_spans: [WaterSpan::default(); MAX_RAYS],
            mirrors: [0.0; MAX_RAYS],
            mirror_distances: [0.0; MAX_RAYS],
            shadow_tracer: ShadowTracer::new(context, shadow_cache),
            fragments: Fragments::new(),
        })
    }

    /// Starts a set of rays, whose directions must be filled in.
    #[inline(always)]
    pub fn start(&mut self, set: u64) {
        self.dry = set;
        self.wet = 0;
        self.reused = 0;
        self.mirrored = 0;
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
    pub fn push(&mut self, ray: usize, fragment: Fragment<'a>) {
        fragment.prefetch();
        self.shadow_tracer.prefetch(self.context, fragment.key);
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

    #[inline(never)]
    pub fn flush_fragments(&mut self) {
        fragments::shade(&mut self.fragments, self.context, &mut self.shadow_tracer, self.heading, &mut self.colors);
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
        self.shadow_tracer.prefetch(self.context, face.key);
        let mut rest = set;
        let mut count = self.fragments.count;
        let mut ray = set.trailing_zeros() as usize % MAX_RAYS;
        loop {
            let slope = self.slopes[ray];
            let distance = (rise / slope).at_least(face.distance);
            let weight = std::mem::take(&mut self.left[ray]);
            let depth = distance * self.depths[ray];
            self.fragments.set(count, Fragment { distance, weight, ..face }, ray, slope, depth);
            self.ends[ray] = distance;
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
    pub fn end(&mut self, ray: usize, distance: f32) {
        if self.is_wet(ray) {
            self.emerge(ray);
        }
        self.left[ray] = 0.0;
        self.ends[ray] = distance;
        self.dry &= !(1 << ray);
    }

    #[inline(always)]
    pub fn dim(&mut self, ray: usize, distance: f32, alpha: f32) {
        self.veils[ray] = distance.at_most(self.veils[ray]);
        self.clearness[ray] *= 1.0 - alpha;
        self.left[ray] *= 1.0 - alpha;
    }

    /// Ends the rays out of water that the last picture has a colour for.
    #[inline(always)]
    pub fn reuse(&mut self, earlier: &Earlier) {
        for ray in SetBits(self.dry) {
            let Some(sample) = earlier.sample(self.pixels[ray]) else { continue };
            self.dry &= !(1 << ray);
            if self.left[ray] == 1.0 {
                self.reused |= 1 << ray;
            } else {
                self.colors[ray] += sample.with_w(0.0) * std::mem::take(&mut self.left[ray]);
                self.ends[ray] = sample.w.recip();
            }
        }
    }

    /// Takes the sky and the horizon from the rays that are still underground where the chunks end.
    #[inline(never)]
    pub fn keep_caves_dark(&mut self) {
        let context = self.context;
        for ray in SetBits(self.dry) {
            let end = context.projection.camera.eye + (self.direction(ray) * context.handover).as_dvec3();
            let light = context.world.light(BlockPos::containing(end));
            self.left[ray] *= context.sky_dome.daylight.ambient(Face::Up, light).w.max(context.openness);
            if self.left[ray] == 0.0 {
                self.end(ray, context.handover);
            }
        }
    }
}
