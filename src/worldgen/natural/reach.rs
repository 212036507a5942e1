//! One stretch of a river: level pools with waterfalls between them, and perhaps a lake at its head.

use glam::DVec2;

use super::SEA_LEVEL;
use crate::worldgen::noise_field::{lerp, smoothstep};
use crate::worldgen::rng::PositionalRng;

/// Two water levels differ by a multiple of this. At a step of one block, the lower water would fill up with sources.
pub const MIN_FALL: i32 = 3;
const MAX_FALLS: usize = 3;
/// How far a lake's shore strays from a circle, as a share of its radius.
const RAGGEDNESS: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct ReachEnd {
    pub point: DVec2,
    /// The height of the top block of water.
    pub level: i32,
    pub half_width: f64,
}

#[derive(Clone, Copy, Default)]
struct Waterfall {
    /// The distance from the head of the reach.
    along: f64,
    drop: i32,
}

#[derive(Clone, Copy)]
pub struct Reach {
    head: ReachEnd,
    mouth: ReachEnd,
    /// A unit vector, or zero if the reach is only a lake.
    direction: DVec2,
    length: f64,
    /// The radius of the lake at the head, or 0.
    lake: f64,
    falls: [Waterfall; MAX_FALLS],
}

/// Where a point lies beside a reach.
#[derive(Clone, Copy)]
pub struct Bank {
    /// The distance to the water's edge, which is negative in the water.
    pub distance: f64,
    /// The distance from the head of the reach, downstream.
    along: f64,
}

impl Reach {
    /// `lake` and `lake_below` are the radii of the lakes at the head and the mouth. The falls lie between the lakes.
    pub fn new(head: ReachEnd, mouth: ReachEnd, lake: f64, lake_below: f64, mut rng: PositionalRng) -> Self {
        let length = head.point.distance(mouth.point);
        let first = (lake * (1.0 + RAGGEDNESS)).max(24.0) + 6.0;
        let last = (length - (lake_below * (1.0 + RAGGEDNESS)).max(36.0) - 6.0).max(first);
        let mut steps = (head.level - mouth.level) / MIN_FALL;
        let count = 1 + rng.below(MAX_FALLS);
        let mut falls = [Waterfall::default(); MAX_FALLS];
        for (number, fall) in falls.iter_mut().enumerate().take(count) {
            let taken = if number + 1 == count { steps } else { rng.within(&(0..=steps)) };
            let part = (number as f64 + rng.fraction() * 0.7) / count as f64;
            *fall = Waterfall { along: lerp(first, last, part), drop: taken * MIN_FALL };
            steps -= taken;
        }
        // A stream stays narrow until it meets the wider water.
        let widest = if head.level == mouth.level { f64::MAX } else { head.half_width + 2.5 };
        let mouth = ReachEnd { half_width: mouth.half_width.min(widest), ..mouth };
        Self { head, mouth, direction: (mouth.point - head.point).normalize_or_zero(), length, lake, falls }
    }

    pub fn is_above_sea(&self) -> bool {
        self.head.level > SEA_LEVEL
    }

    /// Whether any bank of the reach may be within `distance` of `point`.
    pub fn comes_within(&self, point: DVec2, distance: f64) -> bool {
        self.bank(point, 1.0).distance < distance + self.head.half_width.max(self.mouth.half_width)
    }

    /// `swell`, from -1 to 1, makes the water narrower or wider.
    #[inline]
    pub fn bank(&self, point: DVec2, swell: f64) -> Bank {
        let offset = point - self.head.point;
        let along = offset.dot(self.direction).clamp(0.0, self.length);
        let half_width = lerp(self.head.half_width, self.mouth.half_width, along / self.length.max(1.0));
        let scale = 1.0 + swell * RAGGEDNESS;
        let river = offset.distance(self.direction * along) - half_width * scale;
        Bank { distance: river.min(offset.length() - self.lake * scale), along }
    }

    /// The height of the top block of the water that is nearest to `bank`.
    pub fn level(&self, bank: Bank) -> i32 {
        self.head.level - self.falls.iter().filter(|fall| bank.along > fall.along).map(|fall| fall.drop).sum::<i32>()
    }

    /// The height of the valley's floor. At a waterfall the floor is a cliff, which eases into a slope further from the
    /// water.
    #[inline]
    pub fn floor(&self, bank: Bank) -> f64 {
        let slope = 0.01 + (bank.distance - 2.0).max(0.0) * 1.6;
        let descent = |fall: &Waterfall| {
            let end = (fall.along + slope).min(self.length.max(fall.along + 0.01));
            f64::from(fall.drop) * smoothstep(fall.along, end, bank.along)
        };
        f64::from(self.head.level) - self.falls.iter().map(descent).sum::<f64>()
    }
}
