//! Terrain and sky: the costly layer of a picture, which is cached until its inputs change.

use std::sync::{Mutex, PoisonError};

use glam::Vec3A;

use super::context::RenderContext;
use super::math::{blend, color};
use super::rays::{PixelDepth, Rays};
use super::slices::{self, Band, Method};
use super::threads;
use super::viewer_light::ViewerLight;
use super::visible_columns::{ChangeStamp, VisibleColumns};
use crate::render::SkyView;
use crate::render::camera::Projection;
use crate::screen::Rgb;
use crate::world::World;

/// While the camera is still, clouds and water move on after this many seconds. The time of day and the rain, which
/// change every pixel, move on once they are this far behind.
const SLOW_STEP: f64 = 1.0;
const TIME_STEP: f32 = 0.0025;
const RAIN_STEP: f32 = 0.1;
/// Each thread is given at least this many pixels. Threads cut the time of a frame, and add a little to its cost.
const THREAD_PIXELS: usize = 40_000;
const MAX_THREADS: usize = 8;

/// The inputs that the layer was last drawn from.
#[derive(Clone, Copy)]
pub struct LayerInputs {
    pub projection: Projection,
    pub sky: SkyView,
    viewer_light: ViewerLight,
    /// The world's revision when the layer was last found to be up to date.
    revision: u64,
    stamp: ChangeStamp,
}

#[derive(Default)]
pub struct TerrainLayer {
    pub method: Method,
    pub inputs: Option<LayerInputs>,
    pub pixels: Vec<Rgb>,
    pub depths: Vec<PixelDepth>,
}

impl TerrainLayer {
    /// The sky to draw in place of `sky`. While the camera is still, this is the last sky drawn until a step is due.
    pub fn sky_to_draw(&self, projection: &Projection, sky: SkyView) -> SkyView {
        let Some(LayerInputs { sky: old, .. }) = self.inputs.filter(|inputs| inputs.projection == *projection) else {
            return sky;
        };
        let is_due = (old.seconds / SLOW_STEP).floor() != (sky.seconds / SLOW_STEP).floor();
        if (old.time - sky.time).abs() > TIME_STEP || (old.rain - sky.rain).abs() > RAIN_STEP {
            sky
        } else if is_due {
            SkyView { time: old.time, ..sky }
        } else {
            old
        }
    }

    /// Whether drawing the layer from these inputs would give the pixels that it already has.
    pub fn is_current(
        &mut self,
        projection: &Projection,
        sky: SkyView,
        viewer_light: ViewerLight,
        world: &World,
    ) -> bool {
        let Some(inputs) = &mut self.inputs else { return false };
        if inputs.projection != *projection || inputs.sky != sky || inputs.viewer_light != viewer_light {
            return false;
        }
        std::mem::replace(&mut inputs.revision, world.revision()) == world.revision()
            || VisibleColumns::new(world, projection).stamp == inputs.stamp
    }

    pub fn draw(&mut self, context: &RenderContext, sky: SkyView) {
        let projection = context.projection;
        let method = if context.projection.camera.sees_through_rock { Method::Plain } else { self.method };
        self.inputs = Some(LayerInputs {
            projection,
            sky,
            viewer_light: context.viewer_light,
            revision: context.world.revision(),
            stamp: context.visible.stamp,
        });
        self.pixels.resize(projection.width * projection.height, Rgb::BLACK);
        self.depths.resize(projection.width * projection.height, PixelDepth::OPEN);

        let thread_count = (self.pixels.len() / THREAD_PIXELS).clamp(1, MAX_THREADS);
        let (mut pixels, mut depths) = (&mut self.pixels[..], &mut self.depths[..]);
        let bands = Mutex::new(slices::bands(&projection).into_iter().filter_map(|rows| {
            let count = rows.len() * projection.width;
            Some(Band { rows, pixels: pixels.split_off_mut(..count)?, depths: depths.split_off_mut(..count)? })
        }));
        let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            let mut rays = Rays::new(context);
            while let Some(band) = next_band() {
                slices::trace(band, &mut rays, method);
            }
        };
        threads::run_on(thread_count, &work);
        self.add_stars(context);
    }

    /// Each star is one whole pixel, however the camera turns, so that stars do not flicker.
    fn add_stars(&mut self, context: &RenderContext) {
        const STARLIGHT: Vec3A = color(0xf0f4ff);
        for (direction, brightness) in context.sky_dome.stars() {
            if let Some((index, _)) = context.projection.pixel_of(direction) {
                blend(&mut self.pixels[index], STARLIGHT, brightness * self.depths[index].shows(f32::MAX));
            }
        }
    }
}
