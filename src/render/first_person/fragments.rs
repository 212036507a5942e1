//! Shading fragments: the points where rays hit surfaces.
//!
//! A fragment's share of its pixel is known at the hit, so fragments can be shaded later, many at a time and in any
//! order: with vector instructions, and once their blocks have arrived in the processor's cache.

use std::hint::select_unpredictable as pick;

use glam::{Vec3A, Vec4};
use multiversion::multiversion;

use super::atlas::texel_index;
use super::face_key::Code;
use super::lighting::{Facet, Finish};
use super::numbers::{LANES, Real, floor, prefetch, rough_log2};
use super::ray_set::MAX_RAYS;
use super::stage::{Stage, local};
use crate::space::CHUNK_VOLUME;
use crate::world::Chunk;

/// Texels are at least this many pixels wide. Finer ones would shimmer, and cost bytes.
pub const TEXEL_PIXELS: f32 = 1.1;
const CAPACITY: usize = 256;
const FINISHES_KEPT: usize = 256;

#[derive(Clone, Copy)]
pub struct Fragment<'a> {
    pub chunk: &'a Chunk,
    pub code: Code,
    pub distance: f32,
    /// The fragment's share of the pixel.
    pub weight: f32,
}

impl Fragment<'_> {
    /// Starts to fetch the fragment's block and light into the cache.
    #[inline(always)]
    pub fn prefetch(&self) {
        /// The step from a block's index to that of the cell in front of each face.
        const STEPS: [usize; 8] = [CHUNK_VOLUME - 64, 64, 0, 0, CHUNK_VOLUME - 1024, 1024, 0, 0];
        let block = local(self.code.cell()).index();
        prefetch(&self.chunk.blocks()[block]);
        prefetch(&self.chunk.light()[block.wrapping_add(STEPS[self.code.0 as usize >> 6 & 7]) % CHUNK_VOLUME]);
    }
}

/// The fragments that wait to be shaded, with an array for each field.
pub struct Fragments<'a> {
    pub count: usize,
    chunks: [Option<&'a Chunk>; CAPACITY],
    /// The two words of each key, in separate arrays because a vector holds twice as many words as whole keys.
    codes: [[u32; CAPACITY]; 2],
    distances: [f32; CAPACITY],
    weights: [f32; CAPACITY],
    rays: [u8; CAPACITY],
    slopes: [f32; CAPACITY],
    /// Each fragment's depth in the picture.
    depths: [f32; CAPACITY],
    measures: Measures,
    /// A cache of the faces shaded lately, since neighbouring slices hit the same faces.
    finishes: [(Code, Finish); FINISHES_KEPT],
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
    least_lights: [f32; CAPACITY],
}

impl<'a> Fragments<'a> {
    pub fn new() -> Self {
        let (floats, indices) = ([0.0; CAPACITY], [0; CAPACITY]);
        Self {
            count: 0,
            chunks: [None; CAPACITY],
            codes: [indices; 2],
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
                least_lights: floats,
            },
            finishes: [(Code::NONE, Finish::default()); FINISHES_KEPT],
        }
    }

    /// Whether the queue may lack room for one more fragment from every ray.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.count > CAPACITY - MAX_RAYS
    }

    /// Stores a fragment. The fragment is queued only once `count` is past `index`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, fragment: Fragment<'a>, ray: usize, slope: f32, depth: f32) {
        let index = index % CAPACITY;
        self.chunks[index] = Some(fragment.chunk);
        Code(self.codes[0][index], self.codes[1][index]) = fragment.code;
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
pub fn color<'a>(fragments: &mut Fragments<'a>, stage: &'a Stage<'a>, level: Vec3A, colors: &mut [Vec4; MAX_RAYS]) {
    measure(fragments, stage, level);
    let Fragments { count, chunks, codes, rays, measures, finishes, .. } = fragments;
    let count = std::mem::take(count).min(CAPACITY);
    let texels = &stage.atlas.texels[..];
    let aura = stage.aura.color;
    let mut index = 0;
    while index < count {
        let code = Code(codes[0][index], codes[1][index]);
        let (known, finish) = &mut finishes[((code.0 << 7 ^ code.1).wrapping_mul(0x9e37_79b9) >> 24) as usize];
        if let Some(chunk) = chunks[index]
            && std::mem::replace(known, code) != code
        {
            *finish = Facet::new(stage, chunk, code).finish();
        }
        let Finish { light, tint, start } = *finish;
        loop {
            let (u, v) = (measures.us[index], measures.vs[index]);
            let light = light[0] + light[1] * u + (light[2] + light[3] * u) * v;
            let light = light.max((aura * measures.least_lights[index]).extend(stage.openness));
            let texel = |place: u32| texels[start.wrapping_add(place) as usize];
            let (coarse, fine) = (texel(measures.coarse[index]), texel(measures.fine[index]));
            let texel = coarse + (fine - coarse) * measures.fineness[index];
            let color = Vec3A::from_vec4(texel + texel * tint * texel.w) * measures.clear[index];
            colors[usize::from(rays[index]) % MAX_RAYS] += color.extend(measures.fogs[index]) * light;
            index += 1;
            if index >= count || codes[0][index] ^ code.0 | codes[1][index] ^ code.1 != 0 {
                break;
            }
        }
    }
}

/// Fills in `measures`. The loop has no branch and ends at a whole number of vectors, so that the compiler vectorises
/// it.
#[inline(always)]
fn measure(fragments: &mut Fragments, stage: &Stage, level: Vec3A) {
    let Fragments { count, codes, distances, weights, slopes, depths, measures, .. } = fragments;
    let ([eye_x, eye_y, eye_z], [level_x, _, level_z]) = (stage.eye.to_array(), level.to_array());
    let texel_width = stage.pixel * TEXEL_PIXELS;
    let finest = stage.atlas.finest as f32;
    for index in 0..(*count).min(CAPACITY).next_multiple_of(LANES) {
        let code = Code(codes[0][index], codes[1][index]);
        let distance = distances[index];
        let slope = slopes[index];
        let cell = code.cell();
        let is_x = code.axis() == 0;
        let is_y = code.axis() == 1;
        let x = eye_x - cell.x as f32 + level_x * distance;
        let y = eye_y - cell.y as f32 + slope * distance;
        let z = eye_z - cell.z as f32 + level_z * distance;
        let (u, v) = (pick(is_x, z, x), pick(is_y, z, y));
        let length = (1.0 + slope * slope).sqrt();

        // A pixel covers more of a slanted face one way and no more the other; the blur lies between.
        let across = pick(is_y, slope, pick(is_x, level_x, level_z));
        let slant = pick(code.has(Code::PLANT), -1.5, rough_log2(length) - rough_log2(across.abs()));
        let detail = (-0.5 * slant - rough_log2(depths[index] * texel_width)).within(0.001, finest - 0.001);
        let coarse = floor(detail);
        let crept = v + stage.creep;
        let texture_v = pick(code.has(Code::FLOWING), crept - floor(crept) as f32, v);
        let fog = weights[index] * stage.fog(distance);

        (measures.us[index], measures.vs[index]) = (u, v);
        measures.coarse[index] = texel_index(coarse as u32, u, texture_v);
        measures.fine[index] = texel_index(coarse.wrapping_add(1) as u32, u, texture_v);
        measures.fineness[index] = detail - coarse as f32;
        measures.fogs[index] = fog;
        measures.clear[index] = weights[index] - fog;
        measures.least_lights[index] = stage.aura.at(distance * length) * pick(is_y, 1.0, pick(is_x, 0.7, 0.84));
    }
}
