//! What every ray of one picture shares.

use glam::{IVec3, Vec3A, Vec4};

use super::atlas::{Material, MaterialKind, TextureAtlas};
use super::math::{Float, saturate, smoothstep};
use super::sky::SkyDome;
use super::viewer_light::ViewerLight;
use super::visible_columns::VisibleColumns;
use crate::content::{Biome, StateId, Tint};
use crate::render::SkyView;
use crate::render::camera::Projection;
use crate::space::{BlockPos, Face, LocalPos};
use crate::world::{Chunk, Light, World};

/// The view distance under water, in blocks.
pub const UNDERWATER_DISTANCE: f32 = 30.0;
/// The distance at which clear air would be a third haze.
const HAZE_DISTANCE: f32 = 200.0;
/// Animations repeat after this many seconds, which keeps them within the precision of `f32`.
const CYCLE: f64 = 600.0;

/// The inputs of one picture. A cell is a block counted from the corner of the eye's column at y 0, so that `f32` holds it
/// anywhere in the world.
pub struct RenderContext<'a> {
    pub world: &'a World,
    pub atlas: &'static TextureAtlas,
    pub projection: Projection,
    pub sky_dome: SkyDome,
    pub viewer_light: ViewerLight,
    /// The block that cells are counted from.
    pub origin: IVec3,
    /// The eye's position relative to `origin`.
    pub eye: Vec3A,
    pub seconds: f32,
    /// How far the textures of fluids have scrolled, from 0 to 1.
    pub scroll: f32,
    /// A pixel's size at depth 1.
    pub pixel: f32,
    /// The share that a biome adds to a colour, by biome and [`Tint`].
    pub tints: Vec<[Vec4; 4]>,
    /// The columns in view. Empty unless the terrain layer is to be drawn.
    pub visible: VisibleColumns<'a>,
    /// The colour of the water that the eye is in.
    pub submerged: Option<Vec3A>,
    /// How open to the sky the eye is, from 0 to 1.
    pub openness: f32,
    /// The density of haze, per block.
    haze_density: f32,
    /// The inverse of the view distance.
    inverse_distance: f32,
}

impl<'a> RenderContext<'a> {
    pub fn new(world: &'a World, projection: Projection, sky: SkyView, viewer_light: ViewerLight) -> Self {
        let eye = projection.camera.eye;
        let atlas = TextureAtlas::of(world.content);
        let block = BlockPos::containing(eye);
        let sky_dome = SkyDome::new(sky, eye, world.heights().sea_level(), viewer_light.min_light);
        let light = sky_dome.daylight.on(Face::Up, world.light(block));
        let material = atlas.material(world.get(block).id);
        let is_under = |material: &Material| {
            world.get(block.above()).block == material.state.block
                || eye.y - f64::from(block.y) < f64::from(material.boxes[0][1].y)
        };
        let submerged = (material.kind == MaterialKind::Water && is_under(material)).then(|| {
            let tint = world.biome(block.x, block.z).map_or([1.0; 3], |biome| biome.tint(Tint::Water));
            let light = Vec3A::from_vec4(light)
                .midpoint(Vec3A::from_vec4(sky_dome.daylight.on(Face::Up, Light::OPEN_SKY)) * light.w);
            Vec3A::from_vec4(atlas.texels[atlas.tile(material, 0, Face::Up).start as usize]) * Vec3A::from(tint) * light
        });
        let tints = |biome: &Biome| {
            [Tint::None, Tint::Grass, Tint::Foliage, Tint::Water]
                .map(|tint| (Vec3A::from(biome.tint(tint)) - 1.0).extend(0.0))
        };
        Self {
            world,
            atlas,
            projection,
            sky_dome,
            viewer_light,
            origin: block.column().origin().into(),
            eye: (eye - block.column().origin().corner()).as_vec3a(),
            seconds: sky.seconds.rem_euclid(CYCLE) as f32,
            scroll: ((sky.seconds * 2.0).floor() / 8.0).rem_euclid(1.0) as f32,
            pixel: projection.pixel.element_product().sqrt(),
            tints: world.content.biomes.iter().map(tints).collect(),
            visible: VisibleColumns::default(),
            submerged,
            openness: light.w,
            haze_density: (1.0 + 4.0 * saturate(sky.rain))
                / (2.0 * HAZE_DISTANCE.max(projection.camera.distance * 0.8)),
            inverse_distance: projection.camera.distance.recip(),
        }
    }

    /// The chunk of a cell that is near the cell `known` of `chunk`.
    #[inline(always)]
    pub fn chunk_near(&self, chunk: &'a Chunk, known: IVec3, cell: IVec3) -> Option<&'a Chunk> {
        let is_same_chunk = (known.x ^ cell.x | known.z ^ cell.z) >> 4 | (known.y ^ cell.y) >> 6 == 0;
        if is_same_chunk { Some(chunk) } else { self.visible.chunk(cell) }
    }

    /// The material in the cell across `face` from a cell of `chunk`.
    #[inline]
    pub fn neighbour(&self, chunk: &'a Chunk, cell: IVec3, face: Face) -> &'static Material {
        let next = cell + face.normal();
        let chunk = self.chunk_near(chunk, cell, next);
        self.atlas.material(chunk.map_or(StateId::AIR, |chunk| chunk.get(local(next))))
    }

    /// The share of something at a horizontal distance that is lost in fog, from 0 to 1.
    #[inline(always)]
    pub fn fog<T: Float>(&self, distance: T) -> T {
        let thickness = distance * self.haze_density;
        (smoothstep(0.68, 1.0, distance * self.inverse_distance).one_minus() / (thickness * (thickness + 0.6) + 1.0))
            .one_minus()
    }
}

/// A cell's position in its chunk.
#[inline(always)]
pub fn local(cell: IVec3) -> LocalPos {
    LocalPos::new(cell.x & 15, cell.y & 63, cell.z & 15)
}
