//! Terrain and sky: the costly layer of a picture, which is cached until its inputs change.

use std::sync::{Mutex, PoisonError};

use glam::Vec3A;

use super::daylight::Aura;
use super::fan::{self, Band, Method};
use super::numbers::{blend, color};
use super::rays::{Depth, Rays};
use super::stage::Stage;
use super::threads;
use super::window::{Stamp, Window};
use crate::render::SkyView;
use crate::render::camera::Lens;
use crate::screen::Rgb;
use crate::world::World;

/// While the camera is still, clouds and water move on after this many seconds. The time of day and the rain, which
/// change every pixel, move on once they are this far behind.
const SLOW_STEP: f64 = 1.0;
const HOUR_STEP: f32 = 0.0025;
const RAIN_STEP: f32 = 0.1;
/// Each thread is given at least this many pixels. Threads cut the time of a frame, and add a little to its cost.
const THREAD_PIXELS: usize = 40_000;
const MAX_THREADS: usize = 8;

/// The inputs that the layer was last drawn from.
#[derive(Clone, Copy)]
pub struct Source {
    pub lens: Lens,
    pub sky: SkyView,
    aura: Aura,
    /// The world's revision when the layer was last found to be up to date.
    revision: u64,
    stamp: Stamp,
}

#[derive(Default)]
pub struct Backdrop {
    pub method: Method,
    pub source: Option<Source>,
    pub pixels: Vec<Rgb>,
    pub depths: Vec<Depth>,
}

impl Backdrop {
    /// The sky to draw in place of `sky`. While the camera is still, this is the last sky drawn until a step is due.
    pub fn steadied(&self, lens: &Lens, sky: SkyView) -> SkyView {
        let Some(Source { sky: old, .. }) = self.source.filter(|source| source.lens == *lens) else { return sky };
        let is_due = (old.seconds / SLOW_STEP).floor() != (sky.seconds / SLOW_STEP).floor();
        if (old.time - sky.time).abs() > HOUR_STEP || (old.rain - sky.rain).abs() > RAIN_STEP {
            sky
        } else if is_due {
            SkyView { time: old.time, ..sky }
        } else {
            old
        }
    }

    /// Whether drawing the layer from these inputs would give the pixels that it already has.
    pub fn holds(&mut self, lens: &Lens, sky: SkyView, aura: Aura, world: &World) -> bool {
        let Some(source) = &mut self.source else { return false };
        if source.lens != *lens || source.sky != sky || source.aura != aura {
            return false;
        }
        std::mem::replace(&mut source.revision, world.revision()) == world.revision()
            || Window::new(world, lens).stamp == source.stamp
    }

    pub fn draw(&mut self, stage: &Stage, sky: SkyView) {
        let lens = stage.lens;
        let method = self.method;
        self.source =
            Some(Source { lens, sky, aura: stage.aura, revision: stage.world.revision(), stamp: stage.window.stamp });
        self.pixels.resize(lens.width * lens.height, Rgb::BLACK);
        self.depths.resize(lens.width * lens.height, Depth::OPEN);

        let thread_count = (self.pixels.len() / THREAD_PIXELS).clamp(1, MAX_THREADS);
        let (mut pixels, mut depths) = (&mut self.pixels[..], &mut self.depths[..]);
        let bands = Mutex::new(fan::bands(&lens).into_iter().filter_map(|rows| {
            let count = rows.len() * lens.width;
            Some(Band { rows, pixels: pixels.split_off_mut(..count)?, depths: depths.split_off_mut(..count)? })
        }));
        let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            let mut rays = Rays::new(stage);
            while let Some(band) = next_band() {
                fan::trace(band, &mut rays, method);
            }
        };
        threads::run_on(thread_count, &work);
        self.add_stars(stage);
    }

    /// Each star is one whole pixel, however the camera turns, so that stars do not flicker.
    fn add_stars(&mut self, stage: &Stage) {
        const STARLIGHT: Vec3A = color(0xf0f4ff);
        for (direction, brightness) in stage.heavens.stars() {
            if let Some((index, _)) = stage.lens.find(direction) {
                blend(&mut self.pixels[index], STARLIGHT, brightness * self.depths[index].shows(f32::MAX));
            }
        }
    }
}
