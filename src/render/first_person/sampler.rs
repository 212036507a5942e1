//! Taking one sample of terrain and sky for each pixel, on as many threads as the picture is worth.

use std::sync::{Mutex, PoisonError};

use glam::Vec4;

use super::context::RenderContext;
use super::history::Reuse;
use super::pixel_depth::PixelDepth;
use super::rays::Rays;
use super::reflections::{MirrorPixel, reflect};
use super::shadows::ShadowCache;
use super::slices::{self, Band, Method};
use super::threads;

/// Each thread is given at least this many pixels. Threads cut the time of a frame, and add a little to its cost.
const THREAD_PIXELS: usize = 40_000;
const MAX_THREADS: usize = 8;

#[derive(Default)]
pub struct Samples {
    /// Each pixel's colour. `w` is its nearness: the inverse of the horizontal distance to the first thing that it shows,
    /// which is 0 for open sky.
    pub colors: Vec<Vec4>,
    pub depths: Vec<PixelDepth>,
    /// For each column, the frames since its slice was followed to its end. Empty if every slice just was.
    pub ages: Vec<u8>,
}

#[derive(Default)]
pub struct Sampler {
    pub method: Method,
    /// One cache for each thread that has drawn.
    shadow_caches: Mutex<Vec<ShadowCache>>,
    /// The mirrors of each band. They are kept only for their memory.
    mirrors: Vec<Vec<MirrorPixel>>,
}

impl Sampler {
    /// Replaces `samples`. Without `reuse`, they depend on nothing but the context.
    pub fn sample(&mut self, context: &RenderContext, reuse: Option<&Reuse>, samples: &mut Samples) {
        let projection = &context.projection;
        let method = if projection.camera.sees_through_rock { Method::Plain } else { self.method };
        let reuse = reuse.filter(|_| method == Method::Sweep);
        let pixel_count = projection.width * projection.height;
        samples.colors.resize(pixel_count, Vec4::ZERO);
        samples.depths.resize(pixel_count, PixelDepth::OPEN);
        samples.ages = reuse.map_or_else(Vec::new, |reuse| reuse.ages.clone());

        let band_rows = slices::bands(projection);
        self.mirrors.resize_with(band_rows.len(), Vec::new);
        let (mut colors, mut depths) = (&mut samples.colors[..], &mut samples.depths[..]);
        let bands = Mutex::new(band_rows.iter().cloned().zip(&mut self.mirrors).filter_map(|(rows, mirrors)| {
            let count = rows.len() * projection.width;
            Some(Band {
                rows,
                colors: colors.split_off_mut(..count)?,
                depths: depths.split_off_mut(..count)?,
                mirrors,
                uncovered: Vec::new(),
            })
        }));
        let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let shadow_caches = || self.shadow_caches.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let mut shadow_cache = shadow_caches().pop().unwrap_or_default();
            if let Some(shadows) = &context.shadows {
                shadow_cache.begin(shadows, pixel_count, reuse.is_none());
            }
            let mut rays = Rays::new(context, &mut shadow_cache);
            while let Some(mut band) = next_band() {
                band.mirrors.clear();
                if let Some(reuse) = reuse {
                    reuse.reproject(&mut band);
                }
                slices::trace(&mut band, &mut rays, method, reuse);
            }
            drop(rays);
            shadow_caches().push(shadow_cache);
        };
        threads::run_on((pixel_count / THREAD_PIXELS).clamp(1, MAX_THREADS), &work);

        for (rows, mirrors) in band_rows.iter().zip(&self.mirrors).filter(|(_, mirrors)| !mirrors.is_empty()) {
            reflect(projection, samples, rows.start, mirrors);
        }
    }
}
