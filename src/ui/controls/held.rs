//! How hard each held key is pushing, tick by tick, with or without release events.
//!
//! Without releases a press is worth one *stride* (a block, or a few degrees), which is spread over the keyboard's
//! repeat delay: a tap goes exactly that far, and a hold is still moving when its repeats begin. Repeats then push at
//! full effort. Pressing a second key stops the first key's repeats for good, so a walk that is interrupted this way is
//! *latched*: it goes on with no key held.
//!
//! A look key makes up for its slow start once it is known to be held, so that a second's hold is a second's turn on
//! every terminal.

use std::time::Duration;

use super::repeat::{KeyRepeat, PressKind};
use crate::config::Action;
use crate::term::Key;

/// Two keys that go down within this time count as pressed together.
const CHORD_WINDOW: Duration = Duration::from_millis(70);
/// A stride lasts this much longer than the repeat delay, so that a late first repeat leaves no gap.
const DELAY_MARGIN: Duration = Duration::from_millis(50);
/// The most strides that quick taps can queue up for walking.
const MAX_STRIDES: f32 = 2.5;
/// A look key starts at this share of its speed, for aiming, and reaches full speed after [`LOOK_RAMP`] seconds.
const LOOK_START: f32 = 0.35;
const LOOK_RAMP: f32 = 0.2;
/// A held look key has made up for its start by this long after it went down, if [`MAX_LOOK_EFFORT`] allows.
const CATCH_UP_TIME: Duration = Duration::from_secs(1);
/// Just enough for that after the longest common repeat delay, which is X11's 660 ms.
const MAX_LOOK_EFFORT: f32 = 3.5;

/// What one tap of a key is worth.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// Seconds of full effort.
    pub seconds: f32,
    /// How early the stride is spent: 1 spreads it evenly over the repeat delay, and more spends more at the start.
    pub front_load: f32,
}

#[derive(Clone, Debug)]
struct Held {
    action: Action,
    key: Key,
    /// Whether the key is down on a terminal that will report its release.
    down: bool,
    pressed_at: Duration,
    /// The key counts as held until this time, because of its last repeat.
    repeating_until: Duration,
    /// Seconds of full effort that are left from taps, and are to be spent by `spend_by`.
    owed: f32,
    spend_by: Duration,
    stride: Stride,
    /// Seconds for which the key has been held.
    held_seconds: f32,
    /// Seconds of full effort that have been spent since the last fresh press.
    spent: f32,
    /// Seconds of full effort by which a held look key is behind, and which are to be made up by `catch_up_by`.
    lag: f32,
    catch_up_by: Duration,
    effort: f32,
}

impl Held {
    fn is_held(&self, now: Duration) -> bool {
        self.down || now < self.repeating_until
    }

    /// The effort of a held look key for a tick of `seconds`. It is above 1 while the key catches up.
    fn look_effort(&mut self, now: Duration, seconds: f32) -> f32 {
        let ramp = LOOK_START + (1.0 - LOOK_START) * self.held_seconds / LOOK_RAMP;
        let time_left = self.catch_up_by.saturating_sub(now).as_secs_f32().max(seconds);
        let effort = if ramp < 1.0 { ramp } else { (1.0 + self.lag / time_left).min(MAX_LOOK_EFFORT) };
        self.lag += (1.0 - effort) * seconds;
        effort
    }
}

/// The keys that act for as long as they are held.
#[derive(Clone, Debug, Default)]
pub struct HeldKeys {
    repeat: KeyRepeat,
    keys: Vec<Held>,
    /// Walks that go on with no key held. Two opposite walks are never both latched.
    latched: Vec<Action>,
    /// A walk, and the key pressed together with it. If that key proves to be held, so is the walk.
    chord: Option<(Action, Key)>,
    /// The key whose press stopped the dig key's repeats. Digging goes on for as long as this key acts.
    digging_with: Option<Key>,
}

impl HeldKeys {
    /// Handles every press, bound or not, from a terminal that reports no releases. `held` is the key's action and
    /// stride, if the action lasts while the key is held.
    pub fn press_without_release(&mut self, key: Key, held: Option<(Action, Stride)>, now: Duration) -> PressKind {
        let was_proven = self.repeat.proven_hold().is_some();
        let kind = self.repeat.press(key, now);
        let action = held.map(|(action, _)| action);
        let still_repeating = self.keys.iter().any(|held| held.key == key && held.is_held(now));
        let mut stride_share = 1.0;
        if let Some(action) = action {
            if still_repeating {
                self.latched.retain(|&latched| latched != action);
            } else if kind == PressKind::Fresh {
                stride_share = self.unlatch(action);
            }
        }
        // A key that stops a walk must not latch another.
        if stride_share == 1.0 {
            self.interrupt_others(key, action, now);
        }
        if let Some((walk, partner)) = self.chord
            && partner == key
            && matches!(kind, PressKind::Repeat(_))
        {
            self.chord = None;
            self.latch(walk);
        }

        let Some((action, stride)) = held else { return kind };
        let (delay, period) = (self.repeat.delay(), self.repeat.period());
        let proven_hold = self.repeat.proven_hold().filter(|_| !was_proven);
        // A walk goes on through what may be quick taps, but a turn must be exact.
        let is_tap = if is_look(action) { self.repeat.may_be_tap() } else { kind == PressKind::Fresh };
        let held = self.entry(action, key, stride, now);
        if is_tap && !still_repeating {
            // A second press during a stride is a quick tap or the first repeat. Either way the player wants speed.
            if held.owed > 0.0 {
                held.stride.front_load *= 2.0;
            }
            held.owed += stride.seconds * stride_share;
            if !is_look(action) {
                held.owed = held.owed.min(stride.seconds * MAX_STRIDES);
            }
            held.pressed_at = now;
            if kind == PressKind::Fresh {
                held.spent = 0.0;
            }
            held.catch_up_by = now + CATCH_UP_TIME;
            held.spend_by = now + delay + DELAY_MARGIN;
        } else {
            // A turn stops sooner than a walk, since turning too far is worse than a stutter.
            let slack = Duration::from_millis(if is_look(action) { 10 } else { 60 });
            held.repeating_until = now + period * 3 / 2 + slack;
            if let Some(down_since) = proven_hold.filter(|&since| is_look(action) && now < since + CATCH_UP_TIME) {
                // The first press was worth a stride, and the first repeat passed for the last fresh press.
                held.lag = (now.saturating_sub(down_since).as_secs_f32() - stride.seconds - held.spent).max(0.0);
                held.catch_up_by = down_since + CATCH_UP_TIME;
                held.held_seconds = LOOK_RAMP;
            }
        }
        kind
    }

    /// Handles a press or repeat whose release will be reported. Even the shortest press is worth `least`.
    pub fn press(&mut self, key: Key, action: Action, least: Stride, now: Duration) {
        if self.keys.iter().any(|held| held.key == key && held.down) {
            return;
        }
        self.unlatch(action);
        let held = self.entry(action, key, least, now);
        held.down = true;
        held.owed = least.seconds;
        held.catch_up_by = now + CATCH_UP_TIME;
        held.spend_by = now;
    }

    pub fn note_screen_key(&mut self, key: Key) {
        self.repeat.note_screen_key(key);
    }

    pub fn release(&mut self, key: Key) {
        for held in &mut self.keys {
            if held.key == key {
                held.down = false;
            }
        }
    }

    /// Stops everything, and keeps what was learned of the keyboard.
    pub fn release_all(&mut self) {
        *self = Self { repeat: self.repeat.clone(), ..Self::default() };
    }

    /// Starts walking with no key held, or stops if a walk is latched already.
    pub fn toggle_latch(&mut self, walk: Action, was_latched: bool) {
        self.latched.clear();
        if !was_latched {
            self.latched.push(walk);
        }
    }

    /// Ends every walk that goes on with no key held.
    pub fn unlatch_all(&mut self) {
        self.latched.clear();
        self.chord = None;
    }

    pub fn latched(&self) -> &[Action] {
        &self.latched
    }

    /// Works out the efforts for a tick of `seconds` that is due at `now`.
    pub fn advance(&mut self, now: Duration, seconds: f32) {
        self.keys.retain(|held| held.is_held(now) || held.owed > 1e-5 || now < held.spend_by);
        self.digging_with = self.digging_with.filter(|&key| self.keys.iter().any(|held| held.key == key));
        for held in &mut self.keys {
            if held.is_held(now) {
                held.held_seconds += seconds;
                held.effort = if is_look(held.action) { held.look_effort(now, seconds) } else { 1.0 };
            } else {
                let time_left = held.spend_by.saturating_sub(now).as_secs_f32();
                let spread = held.owed * held.stride.front_load / time_left.max(seconds);
                held.held_seconds = 0.0;
                held.lag = 0.0;
                held.effort = spread.min(held.owed / seconds).min(1.0);
            }
            held.spent += held.effort * seconds;
            held.owed = (held.owed - held.effort * seconds).max(0.0);
        }
    }

    /// From 0 to 1, or more for a look key that is catching up, for the tick last passed to [`Self::advance`].
    pub fn effort(&self, action: Action) -> f32 {
        let latched = f32::from(self.latched.contains(&action));
        self.keys.iter().filter(|held| held.action == action).map(|held| held.effort).fold(latched, f32::max)
    }

    /// Whether the action's key is known to be down, rather than just tapped.
    pub fn is_held(&self, action: Action, now: Duration) -> bool {
        let carried = action == Action::Dig && self.digging_with.is_some();
        carried || self.keys.iter().any(|held| held.action == action && held.is_held(now))
    }

    fn entry(&mut self, action: Action, key: Key, stride: Stride, now: Duration) -> &mut Held {
        let index = self.keys.iter().position(|held| held.key == key && held.action == action).unwrap_or_else(|| {
            self.keys.push(Held {
                action,
                key,
                down: false,
                pressed_at: now,
                repeating_until: now,
                owed: 0.0,
                spend_by: now,
                stride,
                held_seconds: 0.0,
                spent: 0.0,
                lag: 0.0,
                catch_up_by: now,
                effort: 0.0,
            });
            self.keys.len() - 1
        });
        self.keys[index].stride = stride;
        &mut self.keys[index]
    }

    fn latch(&mut self, walk: Action) {
        self.latched.retain(|&latched| latched != walk && Some(latched) != opposite(walk));
        self.latched.push(walk);
    }

    /// Ends the latched walks that a new press of `action` cancels, and returns the share of a stride that the press is
    /// still worth. Sideways keys only steer a forward walk. The walk's own key keeps half a stride, in case the player
    /// is holding the key again.
    fn unlatch(&mut self, action: Action) -> f32 {
        let same = self.latched.contains(&action);
        let against = opposite(action).is_some_and(|other| self.latched.contains(&other));
        let along = matches!(action, Action::Forward | Action::Back) && !self.latched.is_empty();
        if !(same || against || along) {
            return 1.0;
        }
        self.latched.clear();
        self.digging_with = None;
        if against { 0.0 } else { 0.5 }
    }

    /// Updates the other keys now that `key` has gone down, since the keyboard will not repeat them again.
    fn interrupt_others(&mut self, key: Key, action: Option<Action>, now: Duration) {
        self.chord = self.chord.filter(|&(_, partner)| partner == key);
        self.digging_with = self.digging_with.filter(|&partner| partner == key);
        let mut interrupted = Vec::new();
        for held in self.keys.iter_mut().filter(|held| held.key != key) {
            let repeating = now < held.repeating_until;
            match opposite(held.action) {
                Some(other) if Some(other) == action => {
                    held.owed = 0.0;
                    held.repeating_until = now;
                }
                Some(_) if repeating => interrupted.push(held.action),
                Some(_) if now.saturating_sub(held.pressed_at) <= CHORD_WINDOW => self.chord = Some((held.action, key)),
                // A jump in the middle of a stride is meant to clear something, so the stride is lengthened.
                Some(_) if action == Some(Action::Jump) && held.owed > 0.0 => {
                    held.owed = held.stride.seconds * 1.5;
                    held.spend_by = now;
                }
                None if held.action == Action::Dig && repeating => self.digging_with = Some(key),
                _ => {}
            }
        }
        for walk in interrupted {
            self.latch(walk);
        }
    }
}

/// The walk in the opposite direction, or `None` if `action` is not one of the four walks.
fn opposite(action: Action) -> Option<Action> {
    match action {
        Action::Forward => Some(Action::Back),
        Action::Back => Some(Action::Forward),
        Action::Left => Some(Action::Right),
        Action::Right => Some(Action::Left),
        _ => None,
    }
}

pub fn is_look(action: Action) -> bool {
    matches!(action, Action::LookUp | Action::LookDown | Action::LookLeft | Action::LookRight)
}
