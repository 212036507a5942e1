//! The shadows that one thread has traced lately.

use glam::IVec2;

use super::{ShadowStamp, Shadows};
use crate::render::first_person::math::prefetch;

/// Each set of the cache fills one line of the processor's cache.
const WAYS: usize = 4;
/// The cache has about two entries for every pixel, since a turn passes four pictures of land, within these limits.
const SET_LIMITS: [usize; 2] = [1 << 10, 1 << 16];
/// While the camera moves, an outdated shadow is traced again on one frame in this many: the first number if it is near
/// or the sun has stepped, and otherwise the second. Neither shares a factor with the frames between visits of a slice.
const RENEWAL_FRAMES: [u32; 2] = [13, 61];
/// Shadows this near are traced again at once when blocks change.
const EDIT_REACH: f32 = 12.0;

/// What the rays from one face found.
#[derive(Clone, Copy)]
pub struct TracedShadow {
    /// The points that no block shades, as in a [`super::ShadowPattern`].
    pub lit: u64,
    /// The share of the light that passes far land, in 255ths.
    open: u8,
}

impl TracedShadow {
    pub fn new(lit: u64, open_share: f32) -> Self {
        Self { lit, open: (open_share * 255.0 + 0.5) as u8 }
    }

    #[inline(always)]
    pub fn open_share(self) -> f32 {
        f32::from(self.open) * (1.0 / 255.0)
    }
}

#[derive(Clone, Copy, Default)]
struct ShadowEntry {
    lit: u64,
    /// The bits of the key's hash that do not choose the set. It is 0 in an unused entry.
    tag: u32,
    /// The cache's `epoch` and `sun_steps` when the entry was made.
    epoch: u16,
    sun_steps: u8,
    open: u8,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct ShadowSet([ShadowEntry; WAYS]);

#[derive(Default)]
pub struct ShadowCache {
    sets: Vec<ShadowSet>,
    stamp: Option<ShadowStamp>,
    /// How often the stamp has changed, and how many steps the sun has taken. A jump counts as several steps.
    epoch: u16,
    sun_steps: u8,
    /// Counts the pictures.
    frame: u32,
    /// No outdated shadow is used within this distance.
    exact_distance: f32,
}

impl ShadowCache {
    /// Prepares for a picture with `pixel_count` pixels. Unless it `is_exact`, outdated shadows are renewed a few at a
    /// time.
    pub fn begin(&mut self, shadows: &Shadows, pixel_count: usize, is_exact: bool) {
        let count = (pixel_count * 2 / WAYS).next_power_of_two().clamp(SET_LIMITS[0], SET_LIMITS[1]);
        let (old, new) = (self.stamp.replace(shadows.stamp).unwrap_or(shadows.stamp), shadows.stamp);
        self.epoch = self.epoch.wrapping_add((old != new).into());
        self.sun_steps = self.sun_steps.wrapping_add(old.sun_step.abs_diff(new.sun_step).min(2) as u8);
        if self.sets.len() != count || old != new && self.epoch == 0 {
            self.sets = vec![ShadowSet::default(); count];
        }
        self.frame = self.frame.wrapping_add(1);
        self.exact_distance = if is_exact {
            f32::INFINITY
        } else if old.near_revision != new.near_revision {
            EDIT_REACH
        } else {
            0.0
        };
    }

    /// The index of the set for what `detail` names in the stack at `place`, and its tag there. The low four bits of
    /// `detail` do not change the set.
    #[inline(always)]
    fn find(&self, place: IVec2, detail: u32) -> (usize, u32) {
        let key = u64::from(place.x as u16) << 48 | u64::from(place.y as u16) << 32 | u64::from(detail >> 4);
        let hash = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> 48) as usize & self.sets.len().wrapping_sub(1), ((hash >> 16) as u32 ^ detail << 28) | 1)
    }

    /// Starts to fetch what [`Self::get`] will read.
    #[inline(always)]
    pub fn prefetch(&self, place: IVec2, detail: u32) {
        prefetch(self.sets.as_ptr().wrapping_add(self.find(place, detail).0));
    }

    /// The shadow of what `detail` names in the stack at `place`, which is `distance` away. It is traced if need be.
    #[inline(always)]
    pub fn get(
        &mut self,
        place: IVec2,
        detail: u32,
        distance: f32,
        trace: impl FnOnce() -> TracedShadow,
    ) -> TracedShadow {
        let (index, tag) = self.find(place, detail);
        let ways = &mut self.sets[index].0;
        let matches = (0..WAYS).fold(0u32, |matches, way| matches | u32::from(ways[way].tag == tag) << way);
        let way = matches.trailing_zeros() as usize % WAYS;
        if matches == 0 {
            ways.copy_within(..WAYS - 1, 1);
        } else {
            let entry = ways[way];
            let may_wait = || {
                let (steps, turn) = (self.sun_steps.wrapping_sub(entry.sun_steps), tag.wrapping_add(self.frame));
                let is_urgent = steps > 0 || distance < EDIT_REACH;
                let turn = if is_urgent { turn % RENEWAL_FRAMES[0] } else { turn % RENEWAL_FRAMES[1] };
                distance > self.exact_distance && steps <= 1 && turn != 0
            };
            if entry.epoch == self.epoch || may_wait() {
                return TracedShadow { lit: entry.lit, open: entry.open };
            }
        }
        let traced = trace();
        ways[way] =
            ShadowEntry { lit: traced.lit, tag, epoch: self.epoch, sun_steps: self.sun_steps, open: traced.open };
        traced
    }
}
