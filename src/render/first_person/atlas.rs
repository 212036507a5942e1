//! Textures and block models in the form that rays read them. One atlas serves every seat.
//!
//! Each texture is kept at every mip level, from one texel up, and once for each way that it lies on a face. So the
//! index of a texel follows from the point and the blur alone, whatever the block.

use std::sync::{Mutex, PoisonError};

use glam::{Vec3A, Vec4};
use rustc_hash::FxHashMap;

use super::math::{Float, floor, from_rgb, rough_log2};
use crate::content::{Behaviour, Biome, Content, FaceTexture, Model, ModelPart, State, StateId, Tag, Texture, Tint};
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

/// A texture as it lies on a face.
#[derive(Clone, Copy)]
pub struct AtlasTile {
    /// The index of the tile's first texel in [`TextureAtlas::texels`].
    pub start: u32,
    pub tint: Tint,
    /// The least light that the face is drawn in.
    pub glow: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MaterialKind {
    Empty,
    Cube,
    /// A transparent cube that shows no face towards another of the same block, as glass does.
    Pane,
    Boxes,
    Cross,
    /// A fluid that rays continue inside.
    Water,
    Fluid,
}

/// How a state looks.
pub struct Material {
    pub kind: MaterialKind,
    /// Whether the top grows down over the sides on a steep slope, as grass does.
    pub is_turf: bool,
    /// Whether the block is a cube, or has a box that is wide enough to cast a shadow.
    pub casts_shadow: bool,
    /// The index of the material's first tile. There are six for each box, by [`Face::index`].
    tiles: u32,
    /// The lowest and highest corner of each box.
    pub boxes: Box<[[Vec3A; 2]]>,
    pub state: &'static State,
}

pub struct TextureAtlas {
    content: &'static Content,
    /// The finest mip level that any texture has.
    pub finest: u32,
    /// Colours, each with the share of it that a biome tints.
    pub texels: Vec<Vec4>,
    alphas: Vec<u8>,
    /// The index of each texture's first texel, by [`Texture::index`]. These copies have `u` to the right and `v` down.
    plain: Vec<u32>,
    tiles: Vec<AtlasTile>,
    materials: Vec<Material>,
    unknown: usize,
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

/// The tiles made so far, by the texture, the texture that overgrows it, its orientation and whether it is water.
type TileCache = FxHashMap<(usize, usize, Orientation, bool), AtlasTile>;

/// The tiles that states share, remembered while an atlas is being built.
#[derive(Default)]
struct BuildCache {
    oriented: TileCache,
    by_part: FxHashMap<*const ModelPart, [AtlasTile; 6]>,
}

/// The index within a tile of the texel at `u`, `v` of a mip level.
#[inline(always)]
pub fn texel_index(level: u32, u: f32, v: f32) -> u32 {
    let sixteenth = |along: f32| floor((along * 16.0).clamped(0.5, 15.5)) as u32;
    let shift = FINEST.wrapping_sub(level);
    let within_level = sixteenth(v).wrapping_shr(shift).wrapping_shl(level) | sixteenth(u).wrapping_shr(shift);
    (0x55 & !u32::MAX.wrapping_shl(level.wrapping_mul(2))).wrapping_add(within_level)
}

impl TextureAtlas {
    pub fn of(content: &'static Content) -> &'static Self {
        static ATLASES: Mutex<Vec<&TextureAtlas>> = Mutex::new(Vec::new());
        let mut made = ATLASES.lock().unwrap_or_else(PoisonError::into_inner);
        match made.iter().find(|atlas| std::ptr::eq(atlas.content, content)) {
            Some(atlas) => atlas,
            None => made.push_mut(Box::leak(Box::new(Self::new(content)))),
        }
    }

    fn new(content: &'static Content) -> Self {
        let mut atlas = Self {
            content,
            finest: content.textures.iter().map(|texture| texture.size.ilog2()).fold(1, u32::max),
            texels: Vec::new(),
            alphas: Vec::new(),
            plain: Vec::new(),
            tiles: Vec::new(),
            materials: Vec::new(),
            unknown: content.block("unknown").map_or(0, |block| block.default_state().id.index()),
        };
        atlas.plain = content.textures.iter().map(|texture| atlas.add(texture)).collect();
        let mut made = BuildCache::default();
        atlas.materials = content.states.iter().map(|state| atlas.add_material(state, &mut made)).collect();
        atlas
    }

    fn add(&mut self, texture: &Texture) -> u32 {
        let start = self.texels.len();
        let has_holes = texture.texels.iter().any(|texel| texel.alpha == 0);
        for (level, x, y) in texel_positions(self.finest) {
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
            let mean = self.texels.get(start).copied().unwrap_or_default();
            self.texels.push(if cover > 0.0 { sum / cover } else { mean });
            let thickening = if has_holes && span > 1 { THICKENING } else { 1.0 };
            self.alphas.push((cover * thickening / (span * span) as f32) as u8);
        }
        start as u32
    }

    /// Adds a rotated or flipped copy of a texture, and returns the index of its first texel.
    fn add_oriented(&mut self, texture: &Texture, Orientation { swaps, flips }: Orientation) -> u32 {
        let start = self.texels.len();
        let plain = self.plain[texture.index] as usize;
        let sources = (0..=self.finest).flat_map(|level| {
            let (first, last) = (plain + texel_index(level, 0.0, 0.0) as usize, (1 << level) - 1);
            (0..1usize << (2 * level)).map(move |index| {
                let (x, y) = if swaps { (index >> level, index & last) } else { (index & last, index >> level) };
                let along = |place: usize, is_flipped: bool| if is_flipped { last - place } else { place };
                first + (along(y, flips[1]) << level | along(x, flips[0]))
            })
        });
        for source in sources {
            self.texels.push(self.texels[source]);
            self.alphas.push(self.alphas[source]);
        }
        start as u32
    }

    fn add_material(&mut self, state: &'static State, made: &mut BuildCache) -> Material {
        let kind = match state.model {
            Model::Empty => MaterialKind::Empty,
            Model::Cube(_) if state.opaque || state.behaviour() == Behaviour::Leaves => MaterialKind::Cube,
            Model::Cube(_) => MaterialKind::Pane,
            Model::Parts(_) => MaterialKind::Boxes,
            Model::Fluid(_) if state.is_water() => MaterialKind::Water,
            Model::Fluid(_) => MaterialKind::Fluid,
            Model::Cross(_) => MaterialKind::Cross,
        };
        let parts = state.model.parts();
        let tiles = self.tiles.len() as u32;
        let BuildCache { oriented, by_part } = made;
        let glowing = |tiles: [AtlasTile; 6]| tiles.map(|tile| AtlasTile { glow: glow(state), ..tile });
        if let Model::Cross(texture) = state.model {
            let sheets = self.box_tiles(Face::ALL.map(|face| FaceTexture::upright(texture, face)), state, oriented);
            self.tiles.extend(glowing(sheets));
        }
        for &part in parts {
            let sides = *by_part.entry(part).or_insert_with(|| self.box_tiles(part.faces, state, oriented));
            self.tiles.extend(glowing(sides));
        }
        let boxes: Box<[_]> =
            parts.iter().map(|part| [part.bounds.min.as_vec3a(), part.bounds.max.as_vec3a()]).collect();
        let is_wide = |&[min, max]: &[Vec3A; 2]| (max - min).cmpge(Vec3A::splat(0.75)).bitmask().count_ones() >= 2;
        let casts_shadow = kind == MaterialKind::Cube || kind == MaterialKind::Boxes && boxes.iter().any(is_wide);
        Material { kind, is_turf: state.behaviour() == Behaviour::Grass, casts_shadow, tiles, boxes, state }
    }

    /// The six tiles of one box. Apart from their glow, they are the same in every state that has the box.
    fn box_tiles(&mut self, arts: [FaceTexture; 6], state: &State, oriented: &mut TileCache) -> [AtlasTile; 6] {
        Face::ALL.map(|face| {
            let art = arts[face.index()];
            let top = arts[Face::Up.index()].texture;
            let is_water = state.is_water();
            let cover = if state.has(Tag::Soil) && face.is_horizontal() { top } else { art.texture };
            let orientation = Orientation::of(art, face);
            *oriented.entry((art.texture.index, cover.index, orientation, is_water)).or_insert_with(|| {
                let start = self.add_oriented(art.texture, orientation);
                let cover_mean = self.texels[self.plain[cover.index] as usize];
                let texels = &mut self.texels[start as usize..];
                texels[0] = texels[0].lerp(cover_mean, OVERGROWTH);
                if is_water {
                    for texel in texels {
                        *texel *= Vec3A::splat(WATER_SHADE).extend(1.0);
                    }
                }
                let mut tints = art.texture.texels.iter().chain(&cover.texels).map(|texel| texel.tint);
                AtlasTile { start, tint: tints.find(|&tint| tint != Tint::None).unwrap_or_default(), glow: 0.0 }
            })
        })
    }

    #[inline(always)]
    pub fn material(&self, id: StateId) -> &Material {
        match self.materials.get(id.index()) {
            Some(material) => material,
            None => &self.materials[self.unknown],
        }
    }

    #[inline(always)]
    pub fn tile(&self, material: &Material, box_index: usize, face: Face) -> AtlasTile {
        self.tiles[material.tiles as usize + box_index * 6 + face.index()]
    }

    /// The colour of one side of a block from afar, in full light.
    pub fn mean_color(&self, state: &State, face: Face, biome: &Biome) -> Vec3A {
        let material = self.material(state.id);
        if material.kind == MaterialKind::Empty {
            return Vec3A::ZERO;
        }
        let of_side = |face: Face| {
            let tile = self.tile(material, 0, face);
            let texel = self.texels[tile.start as usize];
            Vec3A::from_vec4(texel) * Vec3A::ONE.lerp(biome.tint(tile.tint).into(), texel.w)
        };
        if material.is_turf { of_side(face).midpoint(of_side(Face::Up)) } else { of_side(face) }
    }

    /// A block's texture as seen from above, as a factor of the texture's mean colour. `None` where the block leaves a
    /// gap. `u` runs east and `v` south.
    pub fn pattern_from_above(&self, state: &State, u: f32, v: f32) -> Option<Vec3A> {
        let material = self.material(state.id);
        let covers = |[min, max]: &[Vec3A; 2]| (min.x..max.x).contains(&u) && (min.z..max.z).contains(&v);
        let (tile, v) = if material.kind == MaterialKind::Cross {
            (self.tile(material, 0, Face::South), 1.0 - v)
        } else {
            let boxes = material.boxes.iter().enumerate().filter(|(_, bounds)| covers(bounds));
            (self.tile(material, boxes.max_by(|a, b| a.1[1].y.total_cmp(&b.1[1].y))?.0, Face::Up), v)
        };
        let index = (tile.start + texel_index(self.finest, u, v)) as usize;
        let mean = self.texels[tile.start as usize].max(Vec4::splat(0.05));
        (self.alphas[index] > 0).then(|| Vec3A::from_vec4(self.texels[index] / mean))
    }

    /// The mip level whose texels are nearest to `blur` blocks wide.
    #[inline(always)]
    fn level(&self, blur: f32) -> u32 {
        floor((0.5 - rough_log2(blur)).clamped(0.5, self.finest as f32 + 0.5)) as u32
    }

    /// The alpha of a tile at `u`, `v`, from 0 to 1.
    #[inline(always)]
    pub fn alpha(&self, tile: AtlasTile, u: f32, v: f32, blur: f32) -> f32 {
        f32::from(self.alphas[(tile.start + texel_index(self.level(blur), u, v)) as usize]) * (1.0 / 255.0)
    }

    /// The untinted colour and the alpha of a texture, with `u` to the right and `v` down.
    #[inline]
    pub fn sample(&self, texture: &Texture, (u, v): (f32, f32), blur: f32) -> Vec4 {
        let index = (self.plain[texture.index] + texel_index(self.level(blur), u, v)) as usize;
        self.texels[index].with_w(f32::from(self.alphas[index]) / 255.0)
    }
}

/// The least light that a state is seen in.
pub fn glow(state: &State) -> f32 {
    if state.light > 2 { 0.6 + f32::from(state.light) * 0.03 } else { 0.0 }
}

/// The mip level, column and row of each texel of a tile, in order.
fn texel_positions(finest: u32) -> impl Iterator<Item = (u32, usize, usize)> {
    (0..=finest).flat_map(|level| (0..1 << (2 * level)).map(move |index| (level, index % (1 << level), index >> level)))
}
