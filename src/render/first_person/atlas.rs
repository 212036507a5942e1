//! Block models in the form that rays read them. One atlas serves every seat, and takes in each state when it is first
//! seen.

use std::sync::OnceLock;

use glam::{Vec3A, Vec4};

use super::math::{Float, floor, rough_log2};
use super::tiles::{AtlasTile, TileSet, texel_index};
use crate::content::{
    Behaviour, Biome, BiomeId, Content, FaceTexture, Model, PerContent, State, StateId, StateTable, Texture, Tint,
};
use crate::space::Face;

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
    /// The same as [`State::is_waterlogged`].
    pub is_waterlogged: bool,
    /// Six tiles for each box, by [`Face::index`].
    tiles: Box<[AtlasTile]>,
    /// The lowest and highest corner of each box.
    pub boxes: Box<[[Vec3A; 2]]>,
    pub state: &'static State,
}

impl Material {
    #[inline(always)]
    pub fn tile(&self, box_index: usize, face: Face) -> &AtlasTile {
        &self.tiles[box_index * 6 + face.index()]
    }
}

pub struct TextureAtlas {
    content: &'static Content,
    /// The finest mip level that any texture has.
    pub finest: u32,
    tiles: TileSet,
    materials: StateTable<Material>,
    /// By biome and [`Tint`].
    tints: OnceLock<Vec<[Vec4; 4]>>,
}

impl TextureAtlas {
    pub fn of(content: &'static Content) -> &'static Self {
        static ATLASES: PerContent<TextureAtlas> = PerContent::new();
        ATLASES.get_or_init(content, || {
            let tiles = TileSet::new(content);
            Self { content, finest: tiles.finest, tiles, materials: StateTable::default(), tints: OnceLock::new() }
        })
    }

    #[inline(always)]
    pub fn material(&self, id: StateId) -> &'static Material {
        match self.materials.get(id) {
            Some(material) => material,
            None => self.add_material(id),
        }
    }

    /// The share that a biome adds to a colour.
    #[inline(always)]
    pub fn tint(&self, biome: BiomeId, tint: Tint) -> Vec4 {
        let of_biome = |biome: &Biome| {
            [Tint::None, Tint::Grass, Tint::Foliage, Tint::Water]
                .map(|tint| (Vec3A::from(biome.tint(tint)) - 1.0).extend(0.0))
        };
        self.tints.get_or_init(|| self.content.biomes().iter().map(of_biome).collect())[biome.index()][tint as usize]
    }

    /// The material of a source of water.
    #[inline]
    pub fn water(&self) -> &'static Material {
        self.material(self.content.water().id)
    }

    #[cold]
    fn add_material(&self, id: StateId) -> &'static Material {
        let state = self.content.state(id);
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
        let arts: Vec<_> = match state.model {
            Model::Cross(texture) => vec![Face::ALL.map(|face| FaceTexture::upright(texture, face))],
            _ => parts.iter().map(|part| part.faces).collect(),
        };
        let tiles = arts.into_iter().flat_map(|arts| self.tiles.of_box(arts, state));
        let tiles = tiles.map(|tile| AtlasTile { glow: glow(state), ..tile }).collect();
        let boxes: Box<[_]> =
            parts.iter().map(|part| [part.bounds.min.as_vec3a(), part.bounds.max.as_vec3a()]).collect();
        let is_wide = |&[min, max]: &[Vec3A; 2]| (max - min).cmpge(Vec3A::splat(0.75)).bitmask().count_ones() >= 2;
        let casts_shadow = kind == MaterialKind::Cube || kind == MaterialKind::Boxes && boxes.iter().any(is_wide);
        let is_turf = state.behaviour() == Behaviour::Grass;
        let is_waterlogged = state.is_waterlogged && self.content.water().is_water();
        let material = Material { kind, is_turf, casts_shadow, is_waterlogged, tiles, boxes, state };
        self.materials.insert(id, Box::leak(Box::new(material)))
    }

    /// The colour of one side of a block from afar, in full light.
    pub fn mean_color(&self, state: &State, face: Face, biome: &Biome) -> Vec3A {
        let material = self.material(state.id);
        if material.tiles.is_empty() {
            return Vec3A::ZERO;
        }
        let of_side = |face: Face| {
            let tile = material.tile(0, face);
            let texel = tile.texels[0];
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
            (material.tile(0, Face::South), 1.0 - v)
        } else {
            let boxes = material.boxes.iter().enumerate().filter(|(_, bounds)| covers(bounds));
            (material.tile(boxes.max_by(|a, b| a.1[1].y.total_cmp(&b.1[1].y))?.0, Face::Up), v)
        };
        let index = texel_index(self.finest, u, v) as usize;
        let mean = tile.texels[0].max(Vec4::splat(0.05));
        (tile.alphas[index] > 0).then(|| Vec3A::from_vec4(tile.texels[index] / mean))
    }

    /// The mip level whose texels are nearest to `blur` blocks wide.
    #[inline(always)]
    fn level(&self, blur: f32) -> u32 {
        floor((0.5 - rough_log2(blur)).clamped(0.5, self.finest as f32 + 0.5)) as u32
    }

    /// The alpha of a tile at `u`, `v`, from 0 to 1.
    #[inline(always)]
    pub fn alpha(&self, tile: &AtlasTile, u: f32, v: f32, blur: f32) -> f32 {
        f32::from(tile.alphas[texel_index(self.level(blur), u, v) as usize]) * (1.0 / 255.0)
    }

    /// The untinted colour and the alpha of a texture, with `u` to the right and `v` down.
    #[inline]
    pub fn sample(&self, texture: &Texture, (u, v): (f32, f32), blur: f32) -> Vec4 {
        let (chain, index) = (self.tiles.chain(texture), texel_index(self.level(blur), u, v) as usize);
        chain.texels[index].with_w(f32::from(chain.alphas[index]) / 255.0)
    }
}

/// The least light that a state is seen in.
pub fn glow(state: &State) -> f32 {
    if state.light > 2 { 0.6 + f32::from(state.light) * 0.03 } else { 0.0 }
}
