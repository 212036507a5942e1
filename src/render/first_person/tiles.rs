//! Textures in the form that rays read them.
//!
//! Each texture is kept at every mip level, from one texel up, and once for each way that it lies on a face. So the
//! index of a texel follows from the point and the blur alone, whatever the block.

use std::sync::{Mutex, OnceLock, PoisonError};

use glam::{Vec3A, Vec4};
use rustc_hash::FxHashMap;

use super::math::{Float, floor, from_rgb};
use crate::content::{Content, FaceTexture, State, Tag, Texture, Tint};
use crate::space::Face;

/// The mip level of the largest textures, which have `1 << FINEST` texels a side.
const FINEST: u32 = 4;
/// Coarse copies of a texture with holes cover this much more than the original, so that far leaves are solid and far
/// flowers still show.
const THICKENING: f32 = 1.5;
/// From afar the sides of soil take on this share of the top's colour, or hills would be striped with bare earth.
const OVERGROWTH: f32 = 0.62;
/// The body of water is this much darker than its texture.
const WATER_SHADE: f32 = 0.78;

/// The axes along `u` and `v` of a face, by the axis that it looks along.
pub const FACE_AXES: [[usize; 2]; 3] = [[2, 1], [0, 2], [0, 1]];

/// A texture as it lies on a face. Its texels are indexed by [`texel_index`].
#[derive(Clone, Copy)]
pub struct AtlasTile {
    /// Colours, each with the share of it that a biome tints.
    pub texels: &'static [Vec4],
    pub alphas: &'static [u8],
    pub tint: Tint,
    /// The least light that the face is drawn in.
    pub glow: f32,
}

/// A texture at every mip level, with `u` to the right and `v` down.
pub struct MipChain {
    pub texels: Vec<Vec4>,
    pub alphas: Vec<u8>,
}

/// How a texture lies on a face: whether its rows run along `v`, and whether its rows and its columns run backwards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Orientation {
    swaps: bool,
    flips: [bool; 2],
}

impl Orientation {
    fn of(FaceTexture { right, down, .. }: FaceTexture, face: Face) -> Self {
        Self { swaps: right.axis() != FACE_AXES[face.axis()][0], flips: [!right.is_positive(), !down.is_positive()] }
    }
}

/// Identifies a tile by its texture, the texture that overgrows it, its orientation and whether it is water.
type TileKey = (usize, usize, Orientation, bool);

/// The tiles of one content, each made when it is first needed.
pub struct TileSet {
    /// The finest mip level that any texture has.
    pub finest: u32,
    /// By [`Texture::index`].
    chains: Vec<OnceLock<MipChain>>,
    oriented: Mutex<FxHashMap<TileKey, AtlasTile>>,
}

/// The index within a tile of the texel at `u`, `v` of a mip level.
#[inline(always)]
pub fn texel_index(level: u32, u: f32, v: f32) -> u32 {
    let sixteenth = |along: f32| floor((along * 16.0).clamped(0.5, 15.5)) as u32;
    let shift = FINEST.wrapping_sub(level);
    let within_level = sixteenth(v).wrapping_shr(shift).wrapping_shl(level) | sixteenth(u).wrapping_shr(shift);
    (0x55 & !u32::MAX.wrapping_shl(level.wrapping_mul(2))).wrapping_add(within_level)
}

impl TileSet {
    pub fn new(content: &Content) -> Self {
        Self {
            finest: content.max_texture_size.ilog2(),
            chains: std::iter::repeat_with(OnceLock::new).take(content.texture_count()).collect(),
            oriented: Mutex::default(),
        }
    }

    #[inline]
    pub fn chain(&self, texture: &Texture) -> &MipChain {
        self.chains[texture.index].get_or_init(|| MipChain::new(texture, self.finest))
    }

    /// The six tiles of one box of a state, with no glow.
    pub fn of_box(&self, arts: [FaceTexture; 6], state: &State) -> [AtlasTile; 6] {
        let mut oriented = self.oriented.lock().unwrap_or_else(PoisonError::into_inner);
        Face::ALL.map(|face| {
            let art = arts[face.index()];
            let top = arts[Face::Up.index()].texture;
            let cover = if state.has(Tag::Soil) && face.is_horizontal() { top } else { art.texture };
            let (orientation, is_water) = (Orientation::of(art, face), state.is_water());
            *oriented
                .entry((art.texture.index, cover.index, orientation, is_water))
                .or_insert_with(|| self.tile(art.texture, cover, orientation, is_water))
        })
    }

    fn tile(
        &self,
        texture: &Texture,
        cover: &Texture,
        Orientation { swaps, flips }: Orientation,
        is_water: bool,
    ) -> AtlasTile {
        let chain = self.chain(texture);
        let sources = texel_positions(self.finest).map(|(level, x, y)| {
            let (x, y) = if swaps { (y, x) } else { (x, y) };
            let along = |place: usize, is_flipped: bool| if is_flipped { (1 << level) - 1 - place } else { place };
            texel_index(level, 0.0, 0.0) as usize + (along(y, flips[1]) << level | along(x, flips[0]))
        });
        let (mut texels, alphas): (Vec<_>, Vec<_>) =
            sources.map(|source| (chain.texels[source], chain.alphas[source])).unzip();
        texels[0] = texels[0].lerp(self.chain(cover).texels[0], OVERGROWTH);
        if is_water {
            for texel in &mut texels {
                *texel *= Vec3A::splat(WATER_SHADE).extend(1.0);
            }
        }
        let mut tints = texture.texels.iter().chain(&cover.texels).map(|texel| texel.tint);
        let tint = tints.find(|&tint| tint != Tint::None).unwrap_or_default();
        AtlasTile { texels: Box::leak(texels.into()), alphas: Box::leak(alphas.into()), tint, glow: 0.0 }
    }
}

impl MipChain {
    fn new(texture: &Texture, finest: u32) -> Self {
        let mut chain = Self { texels: Vec::new(), alphas: Vec::new() };
        let has_holes = texture.texels.iter().any(|texel| texel.alpha == 0);
        for (level, x, y) in texel_positions(finest) {
            let span = (texture.size >> level).max(1);
            let first = |along: usize| (along * texture.size) >> level;
            let mut sum = Vec4::ZERO;
            let mut cover = 0.0;
            for part in 0..span * span {
                let texel = texture.texels[(first(y) + part / span) * texture.size + first(x) + part % span];
                sum += from_rgb(texel.rgb.into()).extend((texel.tint != Tint::None).into()) * f32::from(texel.alpha);
                cover += f32::from(texel.alpha);
            }
            // Holes take the mean colour, since levels are blended.
            let mean = chain.texels.first().copied().unwrap_or_default();
            chain.texels.push(if cover > 0.0 { sum / cover } else { mean });
            let thickening = if has_holes && span > 1 { THICKENING } else { 1.0 };
            chain.alphas.push((cover * thickening / (span * span) as f32) as u8);
        }
        chain
    }
}

/// The mip level, column and row of each texel of a tile, in order.
fn texel_positions(finest: u32) -> impl Iterator<Item = (u32, usize, usize)> {
    (0..=finest).flat_map(|level| (0..1 << (2 * level)).map(move |index| (level, index % (1 << level), index >> level)))
}
