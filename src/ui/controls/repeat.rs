//! Telling a held key from a tapped one where the terminal reports no releases.
//!
//! Such a terminal sends a press, then nothing for the keyboard's delay, then repeats at a steady period. Only the
//! key pressed last repeats. Times are measured from any fixed start.

use std::time::Duration;

use crate::term::Key;

/// No finger taps one key twice within this time.
const MIN_TAP_GAP: Duration = Duration::from_millis(60);
/// The period of the slowest repeats that are recognised. Only the delay before such repeats tells them from quick
/// taps.
const MAX_REPEAT_PERIOD: Duration = Duration::from_millis(115);
/// Presses that come closer together than this were bunched up on the way.
const MIN_REPEAT_PERIOD: Duration = Duration::from_millis(5);
/// A keyboard keeps its period to within this. No finger does so for [`STEADY_RUN`] presses on end.
const PERIOD_JITTER: Duration = Duration::from_millis(10);
const STEADY_RUN: u32 = 8;
const DELAYS: std::ops::RangeInclusive<Duration> = Duration::from_millis(150)..=Duration::from_millis(1000);

/// What a press that the terminal sent probably was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressKind {
    /// A new press, or the keyboard's first repeat, which looks the same.
    Fresh,
    /// A press too quick for a finger but with no delay before it: a repeat, or taps bunched up by a slow link.
    TooFast,
    /// The nth press in a run that followed a delay, from 1. The key is held.
    Repeat(u32),
}

impl PressKind {
    /// Whether the player may have pressed the key anew.
    pub fn is_fresh(self) -> bool {
        !matches!(self, Self::Repeat(_))
    }

    /// Whether the press should flip a toggle. The keyboard's first repeat passes for a new press and flips the toggle
    /// by mistake, so the second repeat flips it back.
    pub fn toggles(self) -> bool {
        !matches!(self, Self::Repeat(2..))
    }
}

/// The keyboard's repeat delay and period, learned from the presses that it sends.
#[derive(Clone, Debug)]
pub struct KeyRepeat {
    delay: Duration,
    period: Duration,
    learned: bool,
    last: Option<LastPress>,
}

#[derive(Clone, Copy, Debug)]
struct LastPress {
    key: Key,
    at: Duration,
    kind: PressKind,
    /// The silence before this press, or before its run of repeats, if that may have been the repeat delay.
    delay: Option<Duration>,
    /// The silence before this press.
    gap: Duration,
    /// How many gaps in a row have been like the one before them.
    steady_gaps: u32,
    /// Whether the run of repeats is beyond any finger.
    is_proven: bool,
    /// When the key went down, if this press is a repeat.
    down_since: Duration,
    /// Whether the silence before this press interrupted a run of repeats, as a stalled link does.
    stalled: bool,
}

impl Default for KeyRepeat {
    /// Starts from the longest common delay: too long a guess slows one step, while too short a guess shows as a pause.
    fn default() -> Self {
        Self { delay: Duration::from_millis(660), period: Duration::from_millis(40), learned: false, last: None }
    }
}

impl KeyRepeat {
    /// The time from a press to its first repeat.
    pub fn delay(&self) -> Duration {
        self.delay
    }

    /// The time from one repeat to the next.
    pub fn period(&self) -> Duration {
        self.period
    }

    /// When the key went down, if its repeats have proved it to be held.
    pub fn proven_hold(&self) -> Option<Duration> {
        self.last.filter(|last| last.is_proven).map(|last| last.down_since)
    }

    /// Whether the last press may have been a finger's, even if it passed for a slow keyboard's repeat.
    pub fn may_be_tap(&self) -> bool {
        self.last.is_some_and(|last| !last.is_proven && last.gap >= MIN_TAP_GAP)
    }

    /// Whether only a keyboard could have left this gap.
    fn is_period(&self, gap: Duration) -> bool {
        (MIN_REPEAT_PERIOD..MIN_TAP_GAP).contains(&gap) || (self.learned && gap.abs_diff(self.period) <= PERIOD_JITTER)
    }

    /// The longest gap that can start a run of repeats. The limit is tighter once the keyboard's period is learned, so
    /// that quick taps are not mistaken for a slow keyboard's repeats.
    fn slowest_first_period(&self) -> Duration {
        if self.learned { (self.period * 2).clamp(MIN_TAP_GAP, MAX_REPEAT_PERIOD) } else { MAX_REPEAT_PERIOD }
    }

    /// Notes a key that went to a menu or a text field. A press that follows a different key is never a repeat.
    pub fn note_screen_key(&mut self, key: Key) {
        self.last.take_if(|last| last.key != key);
    }

    pub fn press(&mut self, key: Key, now: Duration) -> PressKind {
        let mut press = LastPress {
            key,
            at: now,
            kind: PressKind::Fresh,
            delay: None,
            gap: Duration::MAX,
            steady_gaps: 0,
            is_proven: false,
            down_since: now,
            stalled: false,
        };
        if let Some(last) = self.last.filter(|last| last.key == key) {
            let gap = now.saturating_sub(last.at);
            press.gap = gap;
            press.down_since = last.down_since;
            match (last.kind, last.delay) {
                (PressKind::Repeat(count), _) if gap <= MAX_REPEAT_PERIOD => {
                    press.kind = PressKind::Repeat(count.saturating_add(1));
                    press.delay = last.delay;
                    if gap.abs_diff(last.gap) <= PERIOD_JITTER {
                        press.steady_gaps = last.steady_gaps.saturating_add(1);
                    }
                    press.is_proven = last.is_proven
                        || (self.is_period(last.gap) && self.is_period(gap))
                        || press.steady_gaps >= STEADY_RUN;
                    // Quick taps can pass for repeats, so nothing is learned from a run until it is proven.
                    if press.is_proven {
                        if let Some(delay) = press.delay.take() {
                            self.delay = delay;
                            self.period = gap;
                            self.learned = true;
                        }
                        self.period = (self.period * 3 + gap) / 4;
                    }
                }
                (_, Some(delay)) if gap <= self.slowest_first_period() && gap * 3 < delay => {
                    press.kind = PressKind::Repeat(1);
                    press.delay = (!last.stalled).then_some(delay);
                }
                _ if gap < MIN_TAP_GAP => press.kind = PressKind::TooFast,
                _ => {
                    press.delay = DELAYS.contains(&gap).then_some(gap);
                    press.stalled = last.kind != PressKind::Fresh;
                    // After a stall the key's earlier repeats have had their effect, so the hold counts from here.
                    press.down_since = if press.stalled { now } else { last.at };
                }
            }
        }
        self.last = Some(press);
        press.kind
    }
}
