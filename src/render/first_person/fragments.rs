//! Shading fragments: the points where rays hit surfaces.
//!
//! A fragment's share of its pixel is known at the hit, so fragments can be shaded later, many at a time and in any
//! order: with vector instructions, and once their blocks have arrived in the processor's cache.

use std::hint::select_unpredictable as pick;

use glam::{Vec3A, Vec4};
use multiversion::multiversion;

use super::context::{RenderContext, local};
use super::face_key::FaceKey;
use super::lighting::{BlockFace, FaceShading};
use super::math::{Float, LANES, floor, prefetch, rough_log2};
use super::ray_set::MAX_RAYS;
use super::shadows::ShadowTracer;
use super::tiles::texel_index;
use crate::world::Chunk;

/// Texels are at least this many pixels wide. Finer ones would shimmer, and cost bytes.
pub const TEXEL_PIXELS: f32 = 1.1;
const CAPACITY: usize = 256;
const SHADINGS_KEPT: usize = 256;

#[derive(Clone, Copy)]
pub struct Fragment<'a> {
    pub chunk: &'a Chunk,
    pub key: FaceKey,
    pub distance: f32,
    /// The fragment's share of the pixel.
    pub weight: f32,
}

impl Fragment<'_> {
    /// Starts to fetch the fragment's block into the cache.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self.chunk.address_of(local(self.key.cell())));
    }
}

/// The fragments that wait to be shaded, with an array for each field.
pub struct Fragments<'a> {
    pub count: usize,
    chunks: [Option<&'a Chunk>; CAPACITY],
    /// The two words of each key, in separate arrays because a vector holds twice as many words as whole keys.
    keys: [[u32; CAPACITY]; 2],
    distances: [f32; CAPACITY],
    weights: [f32; CAPACITY],
    rays: [u8; CAPACITY],
    slopes: [f32; CAPACITY],
    /// Each fragment's depth in the picture.
    depths: [f32; CAPACITY],
    measures: Measures,
    /// A cache of the faces shaded lately, since neighbouring slices hit the same faces.
    shadings: [(FaceKey, FaceShading); SHADINGS_KEPT],
}

/// The values that follow from a fragment's position, whatever its block.
struct Measures {
    us: [f32; CAPACITY],
    vs: [f32; CAPACITY],
    /// The indices of two texels within the fragment's tile, and the share of the finer texel.
    coarse: [u32; CAPACITY],
    fine: [u32; CAPACITY],
    fineness: [f32; CAPACITY],
    /// The part of the fragment's weight that is fog, and the part that is not.
    fogs: [f32; CAPACITY],
    clear: [f32; CAPACITY],
    viewer_shares: [f32; CAPACITY],
}

impl<'a> Fragments<'a> {
    pub fn new() -> Self {
        let (floats, indices) = ([0.0; CAPACITY], [0; CAPACITY]);
        Self {
            count: 0,
            chunks: [None; CAPACITY],
            keys: [indices; 2],
            distances: floats,
            weights: floats,
            rays: [0; CAPACITY],
            slopes: floats,
            depths: floats,
            measures: Measures {
                us: floats,
                vs: floats,
                coarse: indices,
                fine: indices,
                fineness: floats,
                fogs: floats,
                clear: floats,
                viewer_shares: floats,
            },
            shadings: [(FaceKey::NONE, FaceShading::default()); SHADINGS_KEPT],
        }
    }

    /// Whether the queue may lack room for one more fragment from every ray.
    #[inline(always)]
    pub fn is_nearly_full(&self) -> bool {
        self.count > CAPACITY - MAX_RAYS
    }

    /// Stores a fragment. The fragment is queued only once `count` is past `index`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, fragment: Fragment<'a>, ray: usize, slope: f32, depth: f32) {
        let index = index % CAPACITY;
        self.chunks[index] = Some(fragment.chunk);
        FaceKey(self.keys[0][index], self.keys[1][index]) = fragment.key;
        self.distances[index] = fragment.distance;
        self.weights[index] = fragment.weight;
        self.rays[index] = ray as u8;
        self.slopes[index] = slope;
        self.depths[index] = depth;
    }
}

/// Empties the queue, adding each fragment to its ray's colour and its fog to `w`. `heading` is the horizontal
/// direction that the rays share.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn shade<'a>(
    fragments: &mut Fragments<'a>,
    context: &'a RenderContext<'a>,
    shadow_tracer: &mut ShadowTracer,
    heading: Vec3A,
    colors: &mut [Vec4; MAX_RAYS],
) {
    measure(fragments, context, heading);
    let Fragments { count, chunks, keys, rays, measures, shadings, .. } = fragments;
    let count = std::mem::take(count).min(CAPACITY);
    let viewer_light = context.viewer_light.color.extend(0.0);
    let is_daylit = viewer_light == Vec4::ZERO;
    let least_openness = Vec4::W * context.openness;
    let mut index = 0;
    while index < count {
        let key = FaceKey(keys[0][index], keys[1][index]);
        let (known, shading) = &mut shadings[((key.0 << 7 ^ key.1).wrapping_mul(0x9e37_79b9) >> 24) as usize];
        if let Some(chunk) = chunks[index]
            && std::mem::replace(known, key) != key
        {
            *shading = BlockFace::new(context, chunk, key).shade(shadow_tracer);
        }
        let FaceShading { light, tint, texels, shadow, direct_gain } = *shading;
        loop {
            let (u, v) = (measures.us[index], measures.vs[index]);
            let light = light[0] + light[1] * u + (light[2] + light[3] * u) * v;
            let light = if shadow.is_even() { light } else { light + light * direct_gain * shadow.light_at(u, v) };
            // The viewer's light fills a share of what is missing, so that corners stay darker than faces.
            let missing = || (Vec4::ONE - light).max(Vec4::ZERO);
            let light =
                if is_daylit { light } else { light + viewer_light * measures.viewer_shares[index] * missing() };
            let light = light.max(least_openness);
            let texel = |place: u32| texels[place as usize];
            let (coarse, fine) = (texel(measures.coarse[index]), texel(measures.fine[index]));
            let texel = coarse + (fine - coarse) * measures.fineness[index];
            let color = Vec3A::from_vec4(texel + texel * tint * texel.w) * measures.clear[index];
            colors[usize::from(rays[index]) % MAX_RAYS] += color.extend(measures.fogs[index]) * light;
            index += 1;
            if index >= count || keys[0][index] ^ key.0 | keys[1][index] ^ key.1 != 0 {
                break;
            }
        }
    }
}

/// Fills in `measures`. The loop has no branch and ends at a whole number of vectors, so that the compiler vectorises
/// it.
#[inline(always)]
fn measure(fragments: &mut Fragments, context: &RenderContext, heading: Vec3A) {
    let Fragments { count, keys, distances, weights, slopes, depths, measures, .. } = fragments;
    let ([eye_x, eye_y, eye_z], [level_x, _, level_z]) = (context.eye.to_array(), heading.to_array());
    let texel_width = context.pixel * TEXEL_PIXELS;
    let finest = context.atlas.finest as f32;
    for index in 0..(*count).min(CAPACITY).next_multiple_of(LANES) {
        let key = FaceKey(keys[0][index], keys[1][index]);
        let distance = distances[index];
        let slope = slopes[index];
        let cell = key.cell();
        let is_x = key.axis() == 0;
        let is_y = key.axis() == 1;
        let x = eye_x - cell.x as f32 + level_x * distance;
        let y = eye_y - cell.y as f32 + slope * distance;
        let z = eye_z - cell.z as f32 + level_z * distance;
        let (u, v) = (pick(is_x, z, x), pick(is_y, z, y));
        let length = (1.0 + slope * slope).sqrt();

        // A pixel covers more of a slanted face one way and no more the other; the blur lies between.
        let across = pick(is_y, slope, pick(is_x, level_x, level_z));
        let slant = pick(key.has(FaceKey::PLANT), -1.5, rough_log2(length) - rough_log2(across.abs()));
        let detail = (-0.5 * slant - rough_log2(depths[index] * texel_width)).clamped(0.001, finest - 0.001);
        let coarse = floor(detail);
        let scrolled = v + context.scroll;
        let texture_v = pick(key.has(FaceKey::FLOWING), scrolled - floor(scrolled) as f32, v);
        let fog = weights[index] * context.air.fog(distance, eye_y + slope * distance);

        (measures.us[index], measures.vs[index]) = (u, v);
        measures.coarse[index] = texel_index(coarse as u32, u, texture_v);
        measures.fine[index] = texel_index(coarse.wrapping_add(1) as u32, u, texture_v);
        measures.fineness[index] = detail - coarse as f32;
        measures.fogs[index] = fog;
        measures.clear[index] = weights[index] - fog;
        measures.viewer_shares[index] =
            context.viewer_light.at(distance * length).clamped(0.0, 1.0) * pick(is_y, 1.0, pick(is_x, 0.8, 0.6));
    }
}
