//! Anti-aliasing a still view, with one more sample of each pixel on each frame.
//!
//! The first sample is at the pixel's centre. When the world or the sky changes, only that sample is taken again, and
//! its change is carried over to the refined picture.

use glam::{Vec2, Vec3A, Vec4};

use super::math::{from_rgb, to_rgb};
use crate::screen::Rgb;

/// Where in a pixel the further samples are taken, in sixteenths from its centre. No two share a row or a column, and
/// the first four are spread evenly too.
const JITTERS: [[i8; 2]; 8] = [[-3, -5], [5, -3], [3, 5], [-5, 3], [1, -7], [7, 1], [-1, 7], [-7, -1]];
/// A picture with more pixels than the first of these takes four further samples. Beyond the second it takes none.
const PIXEL_LIMITS: [usize; 2] = [100_000, 4_200_000];
/// The samples spread over a share of the pixel that grows with the picture, from `NARROWEST` to 1.
/// Large pixels look smeared if they take the mean of all that they cover.
const NARROWEST: f32 = 0.55;
const FULL_SPREAD_PIXELS: f32 = 50_000.0;
/// Refining starts once the camera has been still for this many seconds.
const START_DELAY: f64 = 0.1;
/// A large edit is refined after the first of these times, in seconds. The wait doubles each time, up to the second,
/// which is also the wait after any other change.
const WAITS: [f64; 2] = [0.5, 20.0];
/// An edit is large if it replaces one pixel in this many.
const LARGE_EDIT: usize = 500;
/// A centre that changes by more than this in a channel shows something else than before.
const NEW_THING: f32 = 0.07;

#[derive(Default)]
pub struct Refinement {
    /// The sample at each pixel's centre. Empty until it has been taken for this view.
    centres: Vec<Rgb>,
    /// The sum of the samples so far, and how many there are. The count is 0 unless refining is under way.
    sums: Vec<Vec3A>,
    count: usize,
    /// The game time at which to start refining.
    due: Option<f64>,
    /// How long the next large edit waits.
    edit_wait: f64,
}

impl Refinement {
    /// Starts over with a view that was drawn at the game time `seconds`. `centres` may be empty.
    pub fn restart(&mut self, centres: &[Vec4], seconds: f64) {
        self.set_centres(centres);
        (self.count, self.due, self.edit_wait) = (0, Some(seconds + START_DELAY), WAITS[0]);
    }

    pub fn has_centres(&self) -> bool {
        !self.centres.is_empty()
    }

    pub fn set_centres(&mut self, samples: &[Vec4]) {
        self.centres.clear();
        self.centres.extend(samples.iter().map(|&sample| to_rgb(Vec3A::from_vec4(sample))));
    }

    /// Whether the picture is not yet fully refined.
    pub fn is_pending(&self) -> bool {
        self.count > 0 || self.due.is_some()
    }

    pub fn is_under_way(&self) -> bool {
        self.count > 0
    }

    /// Whether a sample is to be taken at the game time `seconds`.
    pub fn is_due(&self, seconds: f64) -> bool {
        self.count > 0 || self.due.is_some_and(|due| seconds >= due)
    }

    /// Where the next sample is to be taken, once there are centres. `None` if the picture is too large to refine.
    pub fn next_jitter(&mut self) -> Option<Vec2> {
        if self.count == 0 {
            self.due = None;
            if self.jitters().is_empty() {
                return None;
            }
            self.sums.clear();
            self.sums.extend(self.centres.iter().map(|&centre| from_rgb(centre)));
            self.count = 1;
        }
        let spread = NARROWEST + (1.0 - NARROWEST) * (self.centres.len() as f32 / FULL_SPREAD_PIXELS).min(1.0);
        Some(Vec2::from(self.jitters()[self.count - 1].map(f32::from)) * spread / 16.0)
    }

    fn jitters(&self) -> &'static [[i8; 2]] {
        &JITTERS[..[8, 4, 0][PIXEL_LIMITS.partition_point(|&limit| limit < self.centres.len())]]
    }

    /// Adds the samples for [`Self::next_jitter`]. After the last, it writes the result to `shown` and returns true.
    pub fn add(&mut self, samples: &[Vec4], shown: &mut [Vec4]) -> bool {
        for (sum, &sample) in self.sums.iter_mut().zip(samples) {
            *sum += Vec3A::from_vec4(sample);
        }
        self.count += 1;
        if self.count <= self.jitters().len() {
            return false;
        }
        let share = (std::mem::take(&mut self.count) as f32).recip();
        for (shown, &sum) in shown.iter_mut().zip(&self.sums) {
            *shown = (sum * share).extend(shown.w);
        }
        true
    }

    /// Carries the change from the old centres to the `fresh` ones over to `shown`, and plans to refine again.
    /// `is_edit` says whether the land has changed, and not just the sky.
    pub fn update(&mut self, fresh: &[Vec4], shown: &mut [Vec4], is_edit: bool, seconds: f64) {
        let (mut replaced, count) = (0, self.count as f32);
        for (index, ((centre, &fresh), shown)) in self.centres.iter_mut().zip(fresh).zip(shown).enumerate() {
            let rounded = to_rgb(Vec3A::from_vec4(fresh));
            shown.w = fresh.w;
            if rounded == *centre {
                continue;
            }
            let new = from_rgb(rounded);
            let change = new - from_rgb(std::mem::replace(centre, rounded));
            let is_new_thing = change.abs().max_element() > NEW_THING;
            replaced += usize::from(is_new_thing);
            let carried = |old: Vec3A| if is_new_thing { new } else { old + change };
            *shown = carried(Vec3A::from_vec4(*shown)).extend(fresh.w);
            if self.count > 0 {
                self.sums[index] = carried(self.sums[index] / count) * count;
            }
        }
        let wait = if is_edit && replaced * LARGE_EDIT > fresh.len() { self.edit_wait } else { WAITS[1] };
        if self.due.is_none_or(|due| seconds + wait < due) {
            self.due = Some(seconds + wait);
            if wait == self.edit_wait {
                self.edit_wait = (2.0 * wait).min(WAITS[1]);
            }
        }
    }
}
