//! What keys and clicks do while no screen is open.

use std::time::Duration;

use ratatui::layout::{Position, Rect};

use super::events::{self};
use super::screens::{
    AdvancementsScreen, Console, FileChooser, HelpScreen, InventoryScreen, MapScreen, Menu, PlaceList, PlayerList,
    SearchScreen,
};
use super::widgets::text;
use super::{Edit, Editing, MachineKey, Request, Scene, Tone, Ui, hud};
use crate::config::{Action, Change, KeyName, MouseLook, Setting, Shortcut, Value, ViewMode};
use crate::sim::{InventoryAction, Refusal};
use crate::term::{KeyEvent, KeyPhase, MouseAction, MouseButton, MouseEvent};

/// A part of the HUD that can be clicked.
#[derive(Clone, Copy)]
enum HudButton {
    Menu,
    Minimap,
    Slot(usize),
}

impl Ui {
    pub(super) fn play_key(&mut self, key: &KeyEvent, scene: &Scene, now: Duration) -> Option<Request> {
        if events::shortcut(key) == Some(Shortcut::Named(KeyName::Esc)) {
            return match (key.phase, scene.status.editing) {
                (KeyPhase::Press, Some(Editing::Pasting(_))) => Some(Request::Edit(Edit::Cancel)),
                (KeyPhase::Press, _) => self.open_menu(),
                _ => None,
            };
        }
        let action = events::action(key, &self.settings.keys);
        if self.pause.regain_focus() && action == Some(Action::Pause) {
            return None;
        }
        let played = if self.pause.is_on() { None } else { action };
        // A viewer has nothing to dig, and that key opens the search.
        let is_viewer = scene.viewer.is_some();
        let held = played.filter(|&action| !(is_viewer && action == Action::Dig));
        if !self.controls.press(key, held, self.key_releases, scene, &self.settings, now) {
            return None;
        }
        if let Some(action) = played {
            self.hints.note_use(action, scene);
        }
        self.last_opener = Some(key.key);
        match action? {
            Action::Pause if !scene.is_solo => {
                self.show_toast("The world cannot be paused while others play", Tone::Plain, now);
            }
            Action::Pause => {
                self.controls.release_all();
                self.pause.toggle();
            }
            Action::MouseLook => return Some(self.switch_mouse_look(now)),
            Action::View => {
                self.controls.forget_mouse();
                let in_first_person = self.settings.view == ViewMode::FirstPerson;
                self.settings.view = if in_first_person { ViewMode::TopDown } else { ViewMode::FirstPerson };
            }
            Action::Minimap => {
                let shown = Value::Switch(!self.settings.minimap);
                return Some(Request::Configure(Change::Setting(Setting::Minimap, shown)));
            }
            Action::Save => return Some(Request::Save),
            Action::Mute => return self.toggle_mute(scene, now),
            Action::Help => return self.open(Box::<HelpScreen>::default()),
            Action::Inventory if !self.pause.is_on() && !scene.status.spectating => {
                return self.open(Box::new(InventoryScreen::new(scene.player.is_creative())));
            }
            Action::Advancements if !is_viewer => return self.open(Box::new(AdvancementsScreen::new(scene))),
            Action::Map => return self.open(Box::new(MapScreen::new(scene, self.window))),
            Action::Console => return self.open(Box::new(Console::new("/", &self.history))),
            Action::Dig if is_viewer => return self.open(Box::new(SearchScreen::new(scene))),
            Action::Players if is_viewer => return self.open(Box::<PlaceList>::default()),
            Action::Players => return self.open(Box::<PlayerList>::default()),
            Action::Chat => return self.open(Box::new(Console::new("", &self.history))),
            Action::Import if !scene.is_owner => self.show_toast("Only the host can import a file", Tone::Bad, now),
            Action::Import if !scene.player.is_creative() => {
                self.show_toast(&Refusal::NotCreative.to_string(), Tone::Bad, now)
            }
            Action::Import => return self.open(Box::<FileChooser>::default()),
            Action::Freeze => return Some(Request::Machine(MachineKey::Freeze)),
            Action::Step => return Some(Request::Machine(MachineKey::Step)),
            Action::Probe => return Some(Request::Machine(MachineKey::Probe)),
            Action::Screenshot => return Some(Request::Screenshot),
            _ => return played.and_then(Edit::of).map(Request::Edit),
        }
        None
    }

    pub(super) fn play_mouse(&mut self, mouse: &MouseEvent, scene: &Scene, now: Duration) -> Option<Request> {
        let at = Position::new(mouse.column, mouse.row);
        let is_click = mouse.action == MouseAction::Press(MouseButton::Left);
        // In free look the pointer is wherever looking has left it, so a click is never meant for the HUD.
        let is_free_look = self.settings.view == ViewMode::FirstPerson && self.settings.mouse_look == MouseLook::Free;
        let button = self.hud_button_at(at, scene).filter(|_| !is_free_look);
        match button {
            Some(HudButton::Menu) if is_click => return self.open_menu(),
            _ if self.pause.is_on() => {
                if is_click {
                    self.pause.end();
                }
                return None;
            }
            Some(HudButton::Slot(slot)) if is_click => return Some(Request::Do(InventoryAction::Select(slot))),
            Some(HudButton::Minimap) if is_click => return self.open(Box::new(MapScreen::new(scene, self.window))),
            Some(_) if mouse.action == MouseAction::Move => {
                self.controls.forget_mouse();
                return None;
            }
            _ => {}
        }
        let view =
            if is_free_look { self.window } else { Rect { height: hud::hotbar::area(self.window).y, ..self.window } };
        if let Some(action) = self.controls.mouse(mouse, view, scene, &self.settings, now) {
            self.hints.note_use(action, scene);
        }
        (mouse.action == MouseAction::Press(MouseButton::Middle)).then_some(Request::Edit(Edit::Pick))
    }

    /// Opens the menu and ends any pause, so that the menu's "Resume" really resumes the game.
    fn open_menu(&mut self) -> Option<Request> {
        self.pause.end();
        self.open(Box::<Menu>::default())
    }

    fn hud_button_at(&self, at: Position, scene: &Scene) -> Option<HudButton> {
        if self.menu_button.contains(at) {
            Some(HudButton::Menu)
        } else if hud::minimap::viewport(self.window, scene, &self.settings).is_some_and(|map| map.area.contains(at)) {
            Some(HudButton::Minimap)
        } else {
            hud::hotbar::slot_at(self.window, at).filter(|_| !scene.status.spectating).map(HudButton::Slot)
        }
    }

    /// Switches between the pointer's aim and free look.
    fn switch_mouse_look(&mut self, now: Duration) -> Request {
        self.controls.forget_mouse();
        let (look, toast) = match self.settings.mouse_look {
            MouseLook::Free => (MouseLook::Edges, "The pointer aims, and turns you at the edges"),
            MouseLook::Edges | MouseLook::Off => (MouseLook::Free, "Free look: moving the mouse turns you"),
        };
        self.show_toast(toast, Tone::Plain, now);
        Request::Configure(Change::Setting(Setting::MouseLook, Value::Choice(look.to_string())))
    }

    /// What the mute key does.
    fn toggle_mute(&mut self, scene: &Scene, now: Duration) -> Option<Request> {
        if !scene.is_owner {
            self.show_toast("Only the host has sound. Captions are in the settings", Tone::Plain, now);
            return None;
        }
        let is_muted = !self.settings.mute;
        let toast = if is_muted { "Sound off: {mute} turns it on" } else { "Sound on" };
        self.show_toast(&text::with_keys(toast, &self.settings.keys), Tone::Plain, now);
        Some(Request::Configure(Change::Setting(Setting::Mute, Value::Switch(is_muted))))
    }
}
