//! What the mouse does in play. Movement aims and turns, and buttons dig and place, so neither is taken for the other.

use std::time::Duration;

use ratatui::layout::{Position, Rect};

use super::{Controls, MouseTurn, REPEAT_DELAY};
use crate::config::{Action, MouseLook, Settings, ViewMode};
use crate::sim::{Aim, PlayerAction};
use crate::space::Look;
use crate::term::{MouseAction, MouseButton, MouseEvent};
use crate::ui::Scene;

impl Controls {
    /// Handles a mouse event, and returns the action whose key would have done the same. The pointer turns the view at
    /// the edges of `view`, which starts at the window's corner.
    pub fn mouse(
        &mut self,
        mouse: &MouseEvent,
        view: Rect,
        scene: &Scene,
        settings: &Settings,
        now: Duration,
    ) -> Option<Action> {
        let action = match (mouse.action, settings.view) {
            (MouseAction::WheelUp | MouseAction::WheelDown, _) => {
                self.step_slot(if mouse.action == MouseAction::WheelUp { -1 } else { 1 }, scene);
                return None;
            }
            (_, ViewMode::FirstPerson) => self.first_person_mouse(mouse, view, settings.mouse_look, now)?,
            (_, ViewMode::TopDown) => self.top_down_mouse(mouse, scene)?,
        };
        match action {
            Action::Dig => self.actions.push(PlayerAction::Dig),
            Action::Place => self.actions.push(PlayerAction::Place),
            _ => return Some(action),
        }
        self.repeat_at = now + REPEAT_DELAY;
        Some(action)
    }

    /// Gives the aim back to the keys, stops turning, and lets go of the buttons.
    pub fn forget_mouse(&mut self) {
        self.pointer.stop_aiming();
        self.pointer.let_go();
        self.mouse_turn = MouseTurn::default();
    }

    /// The cell at which the pointer aims in first person, or `None` if the aim is at the middle of the view.
    pub fn pointed_cell(&self, settings: &Settings) -> Option<Position> {
        self.pointer.cell().filter(|_| settings.mouse_look != MouseLook::Free)
    }

    /// This tick's aim, if the mouse has it. `look` is where the player looks in this tick.
    pub(super) fn take_pointer_aim(
        &mut self,
        look: Look,
        scene: &Scene,
        settings: &Settings,
        now: Duration,
    ) -> Option<Aim> {
        let cell = self.pointer.take_aim(now)?;
        if settings.mouse_look == MouseLook::Free {
            return Some(Aim::Pointer(look));
        }
        let offset = (scene.ray_at)(cell)?;
        let (forward, right) = (look.direction(), look.right());
        Some(Aim::Pointer(Look::along(forward + right * offset.x + right.cross(forward) * offset.y)))
    }

    fn first_person_mouse(&mut self, mouse: &MouseEvent, view: Rect, look: MouseLook, now: Duration) -> Option<Action> {
        self.pointer.input(mouse, now);
        // What is being clicked stays under the pointer.
        let is_held_still = look != MouseLook::Free && self.pointer.is_pressed();
        if is_held_still {
            self.mouse_turn.pause();
        }
        match mouse.action {
            MouseAction::Press(MouseButton::Left) => Some(Action::Dig),
            MouseAction::Press(MouseButton::Right) => Some(Action::Place),
            MouseAction::Move | MouseAction::Drag(_) if !is_held_still => {
                let turns = self.mouse_turn.moved(Position::new(mouse.column, mouse.row), view, look, now);
                turns.then_some(Action::LookRight)
            }
            _ => None,
        }
    }

    fn top_down_mouse(&mut self, mouse: &MouseEvent, scene: &Scene) -> Option<Action> {
        let tile = (scene.tile_at)(Position::new(mouse.column, mouse.row))?;
        match mouse.action {
            MouseAction::Press(MouseButton::Left) | MouseAction::Drag(MouseButton::Left) => {
                Some(if self.top_down.point_at(tile, scene) { Action::Dig } else { Action::Forward })
            }
            MouseAction::Press(MouseButton::Right) => {
                self.top_down.point_to_place(tile, scene);
                Some(Action::Place)
            }
            _ => None,
        }
    }
}
