//! The light and the biome's colour on a face.

use std::hint::select_unpredictable;

use glam::{IVec3, Vec3A, Vec3Swizzles, Vec4};

use super::context::{RenderContext, local};
use super::daylight::{Daylight, likely_direct_share};
use super::face_key::FaceKey;
use super::math::{hash_noise, saturate, smoothstep};
use super::shadows::{ShadowPattern, ShadowTracer};
use super::tiles::{AtlasTile, FACE_AXES};
use super::water;
use crate::content::Tint;
use crate::space::{CHUNK_HEIGHT, CHUNK_VOLUME, CHUNK_WIDTH, Face, LocalPos};
use crate::world::{Chunk, Light};

/// At a face's corner, an opaque neighbour counts as this share of the face's light: the ambient occlusion.
const OCCLUDED: f32 = 0.3;
/// The share of light that ambient occlusion leaves the average face, by [`Face::index`].
const MEAN_OCCLUSION: [f32; 6] = [0.9, 0.9, 0.92, 0.96, 0.9, 0.9];
/// Lighting is smooth where a pixel covers less of a block than the first width, and flat beyond the second.
const SMOOTH_WIDTHS: [f32; 2] = [0.2, 0.36];
/// Where a pixel covers a whole block, the block's faces are lit this much alike. Steps in the terrain would shimmer
/// otherwise.
const LEVELLING: f32 = 0.33;
/// Each block is up to this much lighter or darker, so that a lawn or a cliff still reads as blocks.
const GRAIN: f32 = 0.045;
/// Biome colours are blended between stacks this far apart.
const TINT_SPACING: i32 = 8;
/// Plants are shaded from the bottom up, so that grass shows against grass.
const ROOTS: Vec4 = Vec4::new(0.74, 0.74, 0.74, 1.0);
const TIPS: Vec4 = Vec4::new(1.22, 1.22, 1.22, 1.0);
/// The share of each channel that water lets through.
pub const UNDER_WATER: Vec4 = Vec4::new(0.48, 0.92, 1.0, 1.0);

/// The eight cells around the cell in front of a face, row by row, by the face's axis. Each is given as an offset and
/// as a step of a chunk's index.
static AROUND: [([IVec3; 8], [isize; 8]); 3] = {
    let mut around = [([IVec3::ZERO; 8], [0; 8]); 3];
    let mut entry = 0;
    while entry < 24 {
        let (axis, index) = (entry / 8, entry % 8);
        let place = (index + index / 4) as i32;
        let mut cell = [0; 3];
        cell[FACE_AXES[axis][0]] = place % 3 - 1;
        cell[FACE_AXES[axis][1]] = place / 3 - 1;
        around[axis].0[index] = IVec3::from_array(cell);
        around[axis].1[index] = ((cell[2] * CHUNK_WIDTH + cell[0]) * CHUNK_HEIGHT + cell[1]) as isize;
        entry += 1;
    }
    around
};

/// The light at an index of a chunk, and whether the block there is opaque.
#[inline(always)]
fn light_and_opacity(chunk: &Chunk, index: usize) -> (Light, bool) {
    let pos = LocalPos::from_index(index % CHUNK_VOLUME);
    pos.map_or_else(Default::default, |pos| (chunk.light(pos), chunk.is_opaque(pos)))
}

/// Whether the side of a block is one step of a steep slope of its kind: there is such a step just below it, and the
/// ground rises again at most two blocks behind it. With soil on every step, a hillside would be all stripes.
#[inline]
fn is_in_slope<'a>(context: &RenderContext<'a>, chunk: &'a Chunk, key: FaceKey) -> bool {
    let (cell, out) = (key.cell(), key.face().normal());
    let own = chunk.get(local(cell));
    let below = cell.wrapping_add(out).wrapping_sub(IVec3::Y);
    let behind = cell.wrapping_sub(out).wrapping_add(IVec3::Y);
    // The masks are in the processor's cache already, and most sides fail on them.
    let is_opaque = |other| context.chunk_near(chunk, cell, other).is_some_and(|chunk| chunk.is_opaque(local(other)));
    (is_opaque(behind) || is_opaque(behind.wrapping_sub(out)))
        && context.chunk_near(chunk, cell, below).is_some_and(|other| other.get(local(below)) == own)
}

/// The ambient and the direct light of a face that is lit evenly. `farness` goes from 0, where a block is several pixels
/// wide, to 1, where it is one pixel or less.
#[inline(always)]
pub fn even_light(daylight: &Daylight, side: Face, light: Light, farness: f32) -> (Vec4, Vec4) {
    let levelling = LEVELLING * farness;
    let own = Vec3A::splat(MEAN_OCCLUSION[side.index()] * (1.0 - levelling)).extend(1.0 - levelling);
    let level = Vec4::new(0.8, 0.8, 0.8, 1.0) * levelling;
    (
        daylight.ambient(side, light) * own + daylight.ambient(Face::Up, light) * level,
        daylight.direct(side) * own + daylight.direct(Face::Up) * level,
    )
}

/// The `farness` of [`even_light`] where a pixel covers `width` blocks.
#[inline(always)]
pub fn farness(width: f32) -> f32 {
    saturate((width - SMOOTH_WIDTHS[1]) * 1.5)
}

/// How one face of one block is coloured.
#[derive(Clone, Copy, Default)]
pub struct FaceShading {
    /// The light at `u`, `v` is `[0] + [1] u + [2] v + [3] u v`; see [`Daylight::ambient`].
    pub light: [Vec4; 4],
    /// The colour that the biome adds to wholly tinted texels, as a share of the texel's colour.
    pub tint: Vec4,
    /// The texels of the face's tile.
    pub texels: &'static [Vec4],
    /// The edge of a shadow that crosses the face, and the share of `light` that is added on its lit side.
    pub shadow: ShadowPattern,
    pub direct_gain: Vec4,
}

/// A face of the block at `cell` of `chunk`.
#[derive(Clone, Copy)]
pub struct BlockFace<'a> {
    context: &'a RenderContext<'a>,
    chunk: &'a Chunk,
    cell: IVec3,
    key: FaceKey,
    tile: &'static AtlasTile,
    /// The share of each channel that the water over the face lets through, or the hue of water itself.
    hue: Vec4,
}

impl<'a> BlockFace<'a> {
    #[inline(always)]
    pub fn new(context: &'a RenderContext<'a>, chunk: &'a Chunk, key: FaceKey) -> Self {
        let atlas = context.atlas;
        let cell = key.cell();
        let material = atlas.material(chunk.get(local(cell)));
        let material = if key.has(FaceKey::FLOWING) && material.is_waterlogged { atlas.water() } else { material };
        let is_overgrown = material.is_turf && key.face().is_horizontal() && is_in_slope(context, chunk, key);
        let tile = material.tile(key.box_index(), if is_overgrown { Face::Up } else { key.face() });
        let hue = if key.has(FaceKey::WET) {
            UNDER_WATER
        } else if key.has(FaceKey::FLOWING) && material.state.is_water() {
            water::hue(water::depth_at(context, chunk, cell))
        } else {
            Vec4::ONE
        };
        Self { context, chunk, cell, key, tile, hue }
    }

    /// The cell whose light falls on the face.
    #[inline(always)]
    fn front(&self) -> IVec3 {
        static NORMALS: [IVec3; 8] =
            [IVec3::NEG_X, IVec3::X, IVec3::NEG_Y, IVec3::Y, IVec3::NEG_Z, IVec3::Z, IVec3::ZERO, IVec3::ZERO];
        self.cell.wrapping_add(NORMALS[if self.key.has(FaceKey::INNER) { 7 } else { self.key.face().index() }])
    }

    /// The side whose light the face takes. Plants are lit as if they faced up.
    #[inline(always)]
    fn side(&self) -> Face {
        if self.key.has(FaceKey::PLANT) { Face::Up } else { self.key.face() }
    }

    /// Applies to `light` the face's own glow, a share of its block's grain, and the water around it.
    #[inline(always)]
    fn finish_light(&self, light: Vec4, grain: f32) -> Vec4 {
        let place = self.cell.wrapping_add(self.context.origin) & 255;
        let grain = if self.key.has(FaceKey::FLOWING) { 0.0 } else { grain * GRAIN };
        let light =
            light * Vec3A::splat(1.0 + grain * (2.0 * hash_noise(place.x | place.y << 8, place.z) - 1.0)).extend(1.0);
        light.max(Vec3A::splat(self.tile.glow).extend(0.0)) * self.hue
    }

    /// The tint of the block's own biome. Water is always blended, being so even that a border would show from any
    /// distance.
    #[inline(always)]
    fn flat_tint(&self) -> Vec4 {
        match self.tile.tint {
            Tint::None => Vec4::ZERO,
            Tint::Water => self.tint(),
            Tint::Grass | Tint::Foliage => self.tint_at(self.cell).unwrap_or_default(),
        }
    }

    #[inline(always)]
    fn tint_at(&self, cell: IVec3) -> Option<Vec4> {
        let biome = self.context.visible.column(cell.x, cell.z)?.biomes.ids[local(cell).stack()];
        Some(self.context.atlas.tint(biome, self.tile.tint))
    }

    /// Shades the face with the ambient light, and with the direct light that reaches it.
    #[inline(always)]
    pub fn shade(&self, shadow_tracer: &mut ShadowTracer) -> FaceShading {
        let context = self.context;
        let front = self.front();
        let light = self.read(front).map_or(Light::OPEN_SKY, |(light, _)| light);
        let offset = self.cell.as_vec3a() + 0.5 - context.eye;
        let width = offset.dot(context.projection.forward) * context.pixel;
        let (ambient, direct) = even_light(&context.sky_dome.daylight, self.side(), light, farness(width));
        let mut shading = self.shade_ambient(front, light, ambient, width);
        let mut factor = Vec4::ONE;
        if light.sky() == 0 {
            // Caves have no horizon, so they fade into the dark where the chunks end.
            factor *= smoothstep(1.0, 0.68, offset.xz().length() / context.projection.camera.distance);
        } else if direct.x > 0.0 && self.tile.glow == 0.0 {
            let gain = direct / ambient;
            let (everywhere, where_lit, shadow) = match &context.shadows {
                Some(shadows) => shadows.on_face(context, shadow_tracer, self.chunk, self.key, light),
                None => (likely_direct_share(light), 0.0, ShadowPattern::EVEN),
            };
            factor += gain * everywhere;
            (shading.shadow, shading.direct_gain) = (shadow, gain * where_lit / factor);
        }
        for term in &mut shading.light {
            *term *= factor;
        }
        shading
    }

    /// Shades the face with smooth lighting and ambient occlusion, which fade to the light `even` with distance.
    /// `light` is that of the cell in `front`, and a pixel covers `width` blocks.
    #[inline(always)]
    fn shade_ambient(&self, front: IVec3, light: Light, even: Vec4, width: f32) -> FaceShading {
        let unshadowed = FaceShading { texels: self.tile.texels, ..FaceShading::default() };
        let flat = self.finish_light(even, 1.0 - farness(width));
        if width >= SMOOTH_WIDTHS[1] {
            return FaceShading {
                light: [flat, Vec4::ZERO, Vec4::ZERO, Vec4::ZERO],
                tint: self.flat_tint(),
                ..unshadowed
            };
        }
        let flatness = smoothstep(SMOOTH_WIDTHS[0], SMOOTH_WIDTHS[1], width);
        let [a, b, c, d] = if self.key.has(FaceKey::PLANT) {
            [flat * ROOTS, flat * ROOTS, flat * TIPS, flat * TIPS]
        } else {
            self.corners(front, light)
        };
        let (ab, ac) = (b - a, c - a);
        let smoothness = 1.0 - flatness;
        FaceShading {
            light: [a.lerp(flat, flatness), ab * smoothness, ac * smoothness, (d - c - ab) * smoothness],
            tint: if self.tile.tint == Tint::None { Vec4::ZERO } else { self.tint().lerp(self.flat_tint(), flatness) },
            ..unshadowed
        }
    }

    /// A cell's light, and whether it is opaque.
    #[inline(always)]
    fn read(&self, cell: IVec3) -> Option<(Light, bool)> {
        Some(light_and_opacity(self.context.chunk_near(self.chunk, self.cell, cell)?, local(cell).index()))
    }

    /// The light at (0, 0), (1, 0), (0, 1) and (1, 1).
    #[inline(always)]
    fn corners(&self, front: IVec3, light: Light) -> [Vec4; 4] {
        let face = self.key.face();
        let daylight = &self.context.sky_dome.daylight;
        let middle = daylight.ambient(face, light);
        let shaded = middle * Vec4::new(OCCLUDED, OCCLUDED, OCCLUDED, 1.0);
        let mut lights = [middle; 8];
        let mut opaque = [false; 8];
        let mut note = |index: usize, (light, is_opaque): (Light, bool)| {
            lights[index] = select_unpredictable(is_opaque, shaded, daylight.ambient(face, light));
            opaque[index] = is_opaque;
        };
        let (cells, steps) = &AROUND[face.axis()];
        let is_inside = |cell: i32, size: i32| (cell.wrapping_sub(1) as u32) < size as u32 - 2;
        let within = front.wrapping_sub(self.cell & !(IVec3::new(CHUNK_WIDTH, CHUNK_HEIGHT, CHUNK_WIDTH) - 1));
        if is_inside(within.x, CHUNK_WIDTH) & is_inside(within.y, CHUNK_HEIGHT) & is_inside(within.z, CHUNK_WIDTH) {
            for (index, &step) in steps.iter().enumerate() {
                note(index, light_and_opacity(self.chunk, local(front).index().wrapping_add_signed(step)));
            }
        } else {
            for (index, &cell) in cells.iter().enumerate() {
                if let Some(found) = self.read(front.wrapping_add(cell)) {
                    note(index, found);
                }
            }
        }
        let corner = |a: usize, b: usize, diagonal: usize| {
            let diagonal = lights[select_unpredictable(opaque[a] & opaque[b], a, diagonal)];
            (middle + lights[a] + lights[b] + diagonal) * 0.25
        };
        let [a, b, c, d] = [corner(3, 1, 0), corner(4, 1, 2), corner(3, 6, 5), corner(4, 6, 7)];
        [self.finish_light(a, 1.0), self.finish_light(b, 1.0), self.finish_light(c, 1.0), self.finish_light(d, 1.0)]
    }

    /// The biome's tint, blended between the four stacks of the grid around the block.
    #[inline(always)]
    fn tint(&self) -> Vec4 {
        let corner = self.cell & !(TINT_SPACING - 1);
        let mut tints = [Vec4::ZERO; 4];
        for (index, tint) in (0..).zip(&mut tints) {
            let cell = corner.wrapping_add(IVec3::new(index & 1, 0, index >> 1) * TINT_SPACING);
            *tint = self.tint_at(cell).or_else(|| self.tint_at(self.cell)).unwrap_or_default();
        }
        let part = (self.cell.xz() & (TINT_SPACING - 1)).as_vec2() / TINT_SPACING as f32;
        tints[0].lerp(tints[1], part.x).lerp(tints[2].lerp(tints[3], part.x), part.y)
    }
}
