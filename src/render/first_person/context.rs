//! What every ray of one picture shares.

use glam::{IVec3, Vec3A};

use super::air::Air;
use super::atlas::{Material, MaterialKind, TextureAtlas};
use super::shadows::Shadows;
use super::sky::SkyDome;
use super::viewer_light::ViewerLight;
use super::visible_columns::VisibleColumns;
use crate::content::{StateId, Tint};
use crate::render::camera::Projection;
use crate::render::{Effects, Horizon, SkyView, View};
use crate::space::{BlockPos, Face, LocalPos};
use crate::world::{Chunk, Light, World};

/// The view distance under water, in blocks.
pub const UNDERWATER_DISTANCE: f32 = 30.0;
/// Animations repeat after this many seconds, which keeps them within the precision of `f32`.
const CYCLE: f64 = 600.0;

/// The inputs of one picture. A cell is a block counted from the corner of the eye's column at y 0, so that `f32` holds it
/// anywhere in the world.
pub struct RenderContext<'a> {
    pub world: &'a World,
    pub atlas: &'static TextureAtlas,
    pub projection: Projection,
    pub effects: Effects,
    pub sky: SkyView,
    pub sky_dome: SkyDome,
    pub air: Air,
    pub horizon: Option<Horizon<'a>>,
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
    /// The columns in view, and what casts shadows on them. Both are empty until [`Self::with_columns`].
    pub visible: VisibleColumns<'a>,
    pub shadows: Option<Shadows>,
    /// The distance at which rays leave the chunks, for the horizon if there is one.
    pub handover: f32,
    /// The colour of the water that the eye is in.
    pub submerged: Option<Vec3A>,
    /// How open to the sky the eye is, from 0 to 1.
    pub openness: f32,
}

impl<'a> RenderContext<'a> {
    /// `sky` takes the place of the view's own sky.
    pub fn new(view: &View<'a>, projection: Projection, sky: SkyView, viewer_light: ViewerLight) -> Self {
        let (world, horizon) = (view.world, view.horizon_in_sight());
        let reach = horizon.map_or(projection.camera.distance, |horizon| horizon.reach);
        let eye = projection.camera.eye;
        let atlas = TextureAtlas::of(world.content);
        let block = BlockPos::containing(eye);
        let sky_dome = SkyDome::new(sky, eye, world.heights().sea_level(), viewer_light);
        let light = sky_dome.daylight.on(Face::Up, world.light(block));
        let material = atlas.material(world.fluid(block).map_or(StateId::AIR, |fluid| fluid.id));
        let is_under = |material: &Material| {
            world.fluid(block.above()).is_some_and(|above| above.block == material.state.block)
                || eye.y - f64::from(block.y) < f64::from(material.boxes[0][1].y)
        };
        let submerged = (material.kind == MaterialKind::Water && is_under(material)).then(|| {
            let tint = world.biome(block.x, block.z).map_or([1.0; 3], |biome| biome.tint(Tint::Water));
            let light = Vec3A::from_vec4(light)
                .midpoint(Vec3A::from_vec4(sky_dome.daylight.on(Face::Up, Light::OPEN_SKY)) * light.w);
            Vec3A::from_vec4(material.tile(0, Face::Up).texels[0]) * Vec3A::from(tint) * light
        });
        Self {
            world,
            atlas,
            projection,
            effects: view.effects,
            sky,
            sky_dome,
            air: Air::new(sky, reach, world.heights().sea_level(), light.w),
            horizon,
            viewer_light,
            origin: block.column().origin().into(),
            eye: (eye - block.column().origin().corner()).as_vec3a(),
            seconds: sky.seconds.rem_euclid(CYCLE) as f32,
            scroll: ((sky.seconds * 2.0).floor() / 8.0).rem_euclid(1.0) as f32,
            pixel: projection.pixel_size(),
            visible: VisibleColumns::default(),
            shadows: None,
            handover: projection.camera.distance,
            submerged,
            openness: light.w,
        }
    }

    /// Prepares for drawing the terrain layer.
    pub fn with_columns(mut self) -> Self {
        self.visible = VisibleColumns::new(self.world, &self.projection);
        self.shadows = Shadows::new(&self);
        // The horizon stands in for chunks that have not arrived.
        if self.horizon.is_some() {
            self.handover = self.visible.loaded_distance;
        }
        self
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
}

/// A cell's position in its chunk.
#[inline(always)]
pub fn local(cell: IVec3) -> LocalPos {
    LocalPos::new(cell.x & 15, cell.y & 63, cell.z & 15)
}
