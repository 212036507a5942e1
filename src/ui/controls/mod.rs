//! Turning keys and the mouse into what the player means to do in each tick.

mod aim_height;
mod held;
mod mouse;
mod mouse_turn;
mod pointer;
mod repeat;
mod ride;
mod top_down;

use std::time::Duration;

use glam::DVec2;

pub use aim_height::AimHeight;
pub use held::{HeldKeys, Stride};
pub use repeat::{KeyRepeat, PressKind};

use super::Scene;
use crate::config::{Action, Settings, ViewMode};
use crate::sim::{Aim, HOTBAR_SLOTS, Intent, PlayerAction, ToolChoice};
use crate::term::{Key, KeyEvent, KeyPhase};
use crate::timing::TICKS_PER_SECOND;
use mouse_turn::MouseTurn;
use pointer::Pointer;
use ride::RideTurn;
use top_down::TopDown;

/// The four walking actions, in the order of `WASD`.
pub const WALKS: [Action; 4] = [Action::Forward, Action::Left, Action::Back, Action::Right];
pub const LOOKS: [Action; 4] = [Action::LookUp, Action::LookLeft, Action::LookDown, Action::LookRight];

pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Degrees that a tap turns. This is under half the angle of a block five blocks away, and divides a right angle.
const TAP_DEGREES: f32 = 5.0;
/// The longest that a tap walks at full effort, in seconds, so that sneaking takes small steps.
const MAX_STRIDE_SECONDS: f32 = 0.25;
/// A fine turn is this share of the usual one. A tap is then less than a block at the end of a builder's reach.
const FINE_KEY_SHARE: f64 = 0.1;
const FINE_MOUSE_SHARE: f64 = 0.25;
/// For this long after the game has stopped a walk, a tap of the walk's key is meant to stop it, not to go over the edge.
const LATE_STOP: Duration = Duration::from_millis(1200);
/// A jump pressed this long before landing still happens.
const JUMP_BUFFER: Duration = Duration::from_millis(150);
/// The delay and the period with which a held key places, drops, or steps the aim or the hotbar again.
const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_PERIOD: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: HeldKeys,
    pointer: Pointer,
    mouse_turn: MouseTurn,
    ride_turn: RideTurn,
    top_down: TopDown,
    actions: Vec<PlayerAction>,
    jump_until: Duration,
    /// When a held key may act again.
    repeat_at: Duration,
    turns_finely: bool,
    /// The walks that the game has stopped, until the key of one is pressed, and when it stopped them.
    stopped_walks: Vec<Action>,
    stopped_at: Duration,
}

impl Controls {
    /// Handles every press and repeat, bound or not. Returns false for a repeat, which must not toggle anything.
    pub fn press(
        &mut self,
        key: &KeyEvent,
        action: Option<Action>,
        key_releases: bool,
        scene: &Scene,
        settings: &Settings,
        now: Duration,
    ) -> bool {
        let was_auto_walking = self.is_auto_walking();
        let is_late_stop =
            now < self.stopped_at + LATE_STOP && action.is_some_and(|walk| self.stopped_walks.contains(&walk));
        if is_late_stop {
            self.stopped_walks.clear();
        }
        let action = action.filter(|_| !is_late_stop);
        let lasting = action.and_then(|action| Some((action, stride(action, key_releases, scene, settings)?)));
        let (is_fresh, toggles) = if key_releases {
            if let Some((action, least)) = lasting {
                self.held.press(key.key, action, least, now);
            }
            (key.phase == KeyPhase::Press, key.phase == KeyPhase::Press)
        } else {
            let kind = self.held.press_without_release(key.key, lasting, now);
            (kind.is_fresh(), kind.toggles())
        };
        let Some(action) = action else { return toggles };
        // `tick` repeats placing for as long as the key is held, so the keyboard's repeats do not place.
        let acts = is_fresh || (action != Action::Place && now >= self.repeat_at);
        if acts && !WALKS.contains(&action) {
            self.repeat_at = now + if is_fresh && key_releases { REPEAT_DELAY } else { REPEAT_PERIOD };
        }
        if settings.view == ViewMode::TopDown && (acts || WALKS.contains(&action)) {
            self.top_down.press(action, scene);
        }
        self.pointer.note_key();
        if LOOKS.contains(&action) {
            self.pointer.stop_aiming();
            self.mouse_turn = MouseTurn::default();
        }
        match action {
            Action::FineTurn if toggles => self.turns_finely = !self.turns_finely,
            Action::Jump => self.jump_until = now + JUMP_BUFFER,
            Action::Dig if is_fresh => self.actions.push(PlayerAction::Dig),
            Action::Place if acts => self.actions.push(PlayerAction::Place),
            Action::Drop if acts => self.actions.push(PlayerAction::Drop),
            Action::PreviousSlot if acts => self.step_slot(-1, scene),
            Action::NextSlot if acts => self.step_slot(1, scene),
            Action::Sneak if toggles && !scene.status.flying => self.actions.push(PlayerAction::ToggleSneak),
            Action::Sprint if toggles => self.actions.push(PlayerAction::ToggleSprint),
            Action::Fly if toggles => self.actions.push(PlayerAction::ToggleFlight),
            Action::KeepWalking if toggles => {
                let by_compass = settings.view == ViewMode::TopDown;
                let walk =
                    if by_compass { top_down::walk_towards(scene.player.look.compass()) } else { Action::Forward };
                self.held.toggle_latch(walk, was_auto_walking);
            }
            _ => self.actions.extend(action.hotbar_slot().map(PlayerAction::Select)),
        }
        toggles
    }

    /// Notes a key that went to a screen, so that the next press of another key is not taken for a repeat.
    pub fn note_screen_key(&mut self, key: Key) {
        self.held.note_screen_key(key);
    }

    pub fn release(&mut self, key: Key) {
        self.held.release(key);
    }

    /// Releases every key and button, and ends any walk that goes on with no key held.
    pub fn release_all(&mut self) {
        self.held.release_all();
        self.forget_mouse();
        self.top_down.stop();
    }

    /// Ends any walk that goes on with no key held.
    pub fn stop_walking(&mut self, now: Duration) {
        if self.is_auto_walking() {
            self.stopped_walks = self.held.latched().to_vec();
            self.stopped_at = now;
        }
        self.held.unlatch_all();
        if self.top_down.is_walking_to_tile() {
            self.top_down.stop();
        }
    }

    pub fn aim_height(&self) -> AimHeight {
        self.top_down.aim
    }

    pub fn turns_finely(&self) -> bool {
        self.turns_finely
    }

    /// Whether a walk goes on with no key held.
    pub fn is_auto_walking(&self) -> bool {
        !self.held.latched().is_empty()
    }

    /// The player's intent for the tick that is due at `now`.
    pub fn tick(&mut self, scene: &Scene, settings: &Settings, now: Duration) -> Intent {
        self.held.advance(now, TICK_SECONDS);
        let in_first_person = settings.view == ViewMode::FirstPerson;
        let placing = self.held.is_held(Action::Place, now) || (self.pointer.holds_right() && in_first_person);
        if placing && scene.player.holds_farm_item() {
            // A walker's aim passes over a tile faster than placing repeats.
            self.actions.push(PlayerAction::Farm);
        } else if placing && now >= self.repeat_at {
            self.repeat_at = now + REPEAT_PERIOD;
            self.actions.push(PlayerAction::Place);
        }

        let axis = |more, less| f64::from(self.held.effort(more) - self.held.effort(less));
        let rise = axis(Action::Jump, Action::Sneak);
        let push = DVec2::new(axis(Action::Right, Action::Left), axis(Action::Forward, Action::Back));
        let (walk, look, aim) = if in_first_person {
            let keys = DVec2::new(axis(Action::LookRight, Action::LookLeft), axis(Action::LookUp, Action::LookDown));
            let (key_share, mouse_share) =
                if self.turns_finely { (FINE_KEY_SHARE, FINE_MOUSE_SHARE) } else { (1.0, 1.0) };
            let by_keys = keys * key_share * f64::from(settings.turn_speed) * f64::from(TICK_SECONDS);
            let turn = by_keys + self.mouse_turn.take(settings, mouse_share, now);
            let look = scene.player.look.turned(turn.x + self.ride_turn.take(scene), turn.y);
            let aim = self.take_pointer_aim(look, scene, settings, now).unwrap_or(Aim::Crosshair);
            (look.right() * push.x + look.forward() * push.y, look, aim)
        } else {
            self.top_down.tick(push, scene)
        };
        Intent {
            walk: walk.clamp_length_max(1.0),
            is_walk_automatic: self.is_auto_walking() || self.top_down.is_walking_to_tile(),
            rise,
            jump: now < self.jump_until || self.held.is_held(Action::Jump, now),
            look,
            aim,
            tool_choice: if settings.auto_tool { ToolChoice::Best } else { ToolChoice::Held },
            digging: self.held.is_held(Action::Dig, now) || (self.pointer.holds_left(now) && in_first_person),
            actions: std::mem::take(&mut self.actions),
        }
    }

    /// Selects the hotbar slot `by` further on. Counts from any slot chosen since the last tick, so that no notch of a
    /// quick wheel is lost.
    fn step_slot(&mut self, by: isize, scene: &Scene) {
        let chosen = self
            .actions
            .iter()
            .rev()
            .find_map(|action| if let PlayerAction::Select(slot) = action { Some(*slot) } else { None });
        let slot = (chosen.unwrap_or(scene.status.selected) + HOTBAR_SLOTS).saturating_add_signed(by) % HOTBAR_SLOTS;
        self.actions.push(PlayerAction::Select(slot));
    }
}

/// What a tap is worth, for an action that lasts while its key is held. On a terminal that reports releases, the stride
/// is only the least that a press is worth, however short.
fn stride(action: Action, key_releases: bool, scene: &Scene, settings: &Settings) -> Option<Stride> {
    let block = (1.0 / scene.speed() as f32).min(MAX_STRIDE_SECONDS);
    let share = if key_releases { 0.25 } else { 1.0 };
    let (seconds, front_load) = match (action, settings.view) {
        // The top-down view shows only whole blocks, so a tap there is always one block, and most of it comes at once.
        (_, ViewMode::TopDown) if WALKS.contains(&action) => (1.0 / scene.speed() as f32, 2.2),
        _ if WALKS.contains(&action) => (block * share, 1.3),
        (_, ViewMode::FirstPerson) if LOOKS.contains(&action) => {
            (TAP_DEGREES * share / settings.turn_speed as f32, 3.0)
        }
        (Action::Jump, _) => (block * share, 1.3),
        (Action::Sneak, _) if scene.status.flying => (block * share, 1.3),
        (Action::Dig | Action::Place, _) => (0.0, 1.0),
        _ => return None,
    };
    Some(Stride { seconds, front_load })
}
