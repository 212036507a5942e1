//! The smoke that lingers after an explosion or a death. It is only for show, and is not saved.

use glam::DVec3;

use super::{Sim, TICKS_PER_SECOND};

const LIFETIME: u32 = TICKS_PER_SECOND * 2 / 3;
/// The oldest makes way for one more.
const MAX_PUFFS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuffKind {
    Blast,
    Death,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puff {
    pub center: DVec3,
    pub kind: PuffKind,
    /// As [`Sim::ticks`].
    pub born: u64,
}

impl Sim {
    /// Each with how far it has cleared, from 0 to 1, at a fraction of the way through the last tick.
    pub fn puffs(&self, fraction: f64) -> impl Iterator<Item = (Puff, f32)> {
        let progress =
            move |puff: &Puff| (self.ticks.saturating_sub(puff.born) as f64 + fraction) / f64::from(LIFETIME);
        self.puffs.iter().map(move |puff| (*puff, progress(puff) as f32)).filter(|(_, progress)| *progress < 1.0)
    }

    pub(super) fn puff(&mut self, center: DVec3, kind: PuffKind) {
        if self.puffs.len() == MAX_PUFFS {
            self.puffs.pop_front();
        }
        self.puffs.push_back(Puff { center, kind, born: self.ticks });
    }
}
