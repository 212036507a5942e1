//! Terrain and sky: the costly layer of a picture, which is cached until its inputs change.

use glam::{Vec2, Vec3A};

use super::context::RenderContext;
use super::history::Reuse;
use super::math::{blend, color};
use super::pixel_depth::PixelDepth;
use super::refinement::Refinement;
use super::resolve;
use super::sampler::{Sampler, Samples};
use super::shadows::Shadows;
use super::viewer_light::ViewerLight;
use super::visible_columns::{ChangeStamp, VisibleColumns};
use crate::render::camera::Projection;
use crate::render::horizon::HorizonStamp;
use crate::render::{Effects, SkyView, View};
use crate::screen::Rgb;

/// While the camera is still, clouds and water move on after this many seconds. The time of day and the weather, which
/// change every pixel, move on once they are this far behind.
const SLOW_STEP: f64 = 1.0;
const TIME_STEP: f32 = 0.0025;
const RAIN_STEP: f32 = 0.1;

/// The inputs that the layer was last drawn from.
#[derive(Clone, Copy)]
pub struct LayerInputs {
    pub projection: Projection,
    pub sky: SkyView,
    viewer_light: ViewerLight,
    effects: Effects,
    horizon: Option<HorizonStamp>,
    /// The world's revision when the layer was last found to be up to date.
    revision: u64,
    visible: ChangeStamp,
    has_shadows: bool,
}

#[derive(Default)]
pub struct TerrainLayer {
    pub sampler: Sampler,
    pub inputs: Option<LayerInputs>,
    pub pixels: Vec<Rgb>,
    pub refinement: Refinement,
    /// What `pixels` show, and room for the next samples.
    shown: Samples,
    spare: Samples,
    /// How many pictures have been drawn while the camera moved.
    pub moving_frames: u32,
}

/// Whether the time of day or the weather differs by more than this many of their steps.
fn differ(old: SkyView, new: SkyView, steps: f32) -> bool {
    (old.time - new.time).abs() > steps * TIME_STEP
        || (old.rain - new.rain).abs().max((old.storm - new.storm).abs()) > steps * RAIN_STEP
}

impl TerrainLayer {
    pub fn depths(&self) -> &[PixelDepth] {
        &self.shown.depths
    }

    /// The sky to draw in place of `sky`. While the camera is still, this is the last sky drawn until a step is due.
    pub fn sky_to_draw(&self, projection: &Projection, sky: SkyView) -> SkyView {
        let Some(LayerInputs { sky: old, .. }) = self.inputs.filter(|inputs| inputs.projection == *projection) else {
            return sky;
        };
        let is_due = (old.seconds / SLOW_STEP).floor() != (sky.seconds / SLOW_STEP).floor();
        if differ(old, sky, if is_due { 0.7 } else { 2.0 }) {
            sky
        } else if is_due {
            SkyView { time: old.time, ..sky }
        } else {
            old
        }
    }

    /// Whether the layer was drawn from the same inputs. `sky` takes the place of the view's own sky.
    pub fn is_current(
        &mut self,
        view: &View,
        projection: &Projection,
        sky: SkyView,
        viewer_light: ViewerLight,
    ) -> bool {
        let Some(inputs) = &mut self.inputs else { return false };
        let horizon = view.horizon_in_sight().map(|horizon| horizon.stamp());
        if (inputs.projection, inputs.sky, inputs.viewer_light, inputs.effects, inputs.horizon)
            != (*projection, sky, viewer_light, view.effects, horizon)
        {
            return false;
        }
        let revision = std::mem::replace(&mut inputs.revision, view.world.revision());
        revision == view.world.revision()
            || VisibleColumns::new(view.world, projection).stamp == inputs.visible
                && !(inputs.has_shadows && Shadows::have_changed(view.world, projection, revision))
    }

    /// Draws the layer from new inputs, at the game time `seconds`.
    pub fn draw(&mut self, context: &RenderContext, seconds: f64) {
        let new = LayerInputs {
            projection: context.projection,
            sky: context.sky,
            viewer_light: context.viewer_light,
            effects: context.effects,
            horizon: context.horizon.map(|horizon| horizon.stamp()),
            revision: context.world.revision(),
            visible: context.visible.stamp,
            has_shadows: context.shadows.is_some(),
        };
        let old = self.inputs.replace(new).filter(|old| !differ(old.sky, new.sky, 4.0));
        let has_moved = old.is_some_and(|old| old.projection.camera != new.projection.camera);
        self.moving_frames = self.moving_frames.wrapping_add(has_moved.into());
        let mut is_blurred = false;
        if let Some(old) = old.filter(|old| old.projection == new.projection && self.refinement.has_centres()) {
            self.sampler.sample(context, None, &mut self.spare);
            std::mem::swap(&mut self.shown.depths, &mut self.spare.depths);
            let is_edit = (old.visible, old.horizon, old.effects) != (new.visible, new.horizon, new.effects);
            self.refinement.update(&self.spare.colors, &mut self.shown.colors, is_edit, seconds);
        } else if let Some(reuse) = old.and_then(|old| Reuse::new(&self.shown, &old.projection, &new.projection)) {
            self.sampler.sample(context, Some(&reuse), &mut self.spare);
            is_blurred = reuse.is_fast_turn();
            std::mem::swap(&mut self.shown, &mut self.spare);
            self.refinement.restart(&[], seconds);
        } else {
            self.sampler.sample(context, None, &mut self.shown);
            self.refinement.restart(&self.shown.colors, seconds);
        }
        self.resolve(context, is_blurred);
    }

    /// Takes one more sample of each pixel, from the same inputs as before. Returns whether the pixels may have changed.
    pub fn refine(&mut self, context: &mut RenderContext) -> bool {
        if !self.refinement.has_centres() {
            self.sampler.sample(context, None, &mut self.spare);
            std::mem::swap(&mut self.shown.depths, &mut self.spare.depths);
            self.refinement.set_centres(&self.spare.colors);
            self.resolve(context, false);
            return true;
        }
        let Some(jitter) = self.refinement.next_jitter() else { return false };
        context.projection.jitter = jitter;
        self.sampler.sample(context, None, &mut self.spare);
        context.projection.jitter = Vec2::ZERO;
        let is_finished = self.refinement.add(&self.spare.colors, &mut self.shown.colors);
        if is_finished {
            self.resolve(context, false);
        }
        is_finished
    }

    /// Rounds the colours to pixels, and adds the stars. Each star is one whole pixel, however the camera turns, so that
    /// stars do not flicker.
    fn resolve(&mut self, context: &RenderContext, is_blurred: bool) {
        const STARLIGHT: Vec3A = color(0xf0f4ff);
        self.pixels.resize(self.shown.colors.len(), Rgb::BLACK);
        if is_blurred {
            resolve::blurred(&self.shown.colors, context.projection.width, &mut self.pixels);
        } else {
            resolve::sharp(&self.shown.colors, &mut self.pixels);
        }
        for (direction, brightness) in context.sky_dome.stars() {
            if let Some((index, _)) = context.projection.pixel_of(direction) {
                blend(&mut self.pixels[index], STARLIGHT, brightness * self.shown.depths[index].shows(f32::MAX));
            }
        }
    }
}
