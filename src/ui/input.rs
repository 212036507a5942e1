//! Where each event goes: to the top screen, the pause, or the controls.

use std::time::Duration;

use super::events::{self, MenuInput};
use super::screens::Context;
use super::{Request, Scene, Ui, is_too_small};
use crate::config::Shortcut;
use crate::term::{Capabilities, Key, KeyEvent, KeyPhase, MouseAction, MouseButton, MouseEvent, TermEvent};

/// How many console and chat lines can be recalled.
const MAX_HISTORY: usize = 100;

impl Ui {
    /// Handles an event. The caller must answer a returned request with [`Self::reply`] before the next event.
    pub fn input(
        &mut self,
        event: &TermEvent,
        terminal: &Capabilities,
        scene: &Scene,
        now: Duration,
    ) -> Option<Request> {
        self.key_releases = terminal.key_releases;
        self.shown = None;
        let request = match event {
            TermEvent::Focus(focused) => {
                self.focus(*focused, scene);
                None
            }
            TermEvent::Key(key) if key.phase == KeyPhase::Release => {
                self.controls.release(key.key);
                None
            }
            TermEvent::Key(key) if events::shortcut(key) == Some(Shortcut::Ctrl('c')) => Some(Request::Quit),
            TermEvent::Key(key) if events::shortcut(key) == Some(Shortcut::Ctrl('z')) => {
                self.controls.release_all();
                (key.phase == KeyPhase::Press).then_some(Request::Suspend)
            }
            _ if is_too_small(self.window) => None,
            _ if !self.screens.is_empty() => self.screen_input(event, scene),
            TermEvent::Key(key) => self.play_key(key, scene, now),
            TermEvent::Mouse(mouse) => self.play_mouse(mouse, scene, now),
            TermEvent::Paste(_) => None,
        };
        match &request {
            Some(Request::Configure(change)) => self.settings.apply(change),
            Some(Request::Run(command)) => self.remember(format!("/{command}")),
            Some(Request::Say(text)) => self.remember(text.clone()),
            _ => {}
        }
        request
    }

    fn focus(&mut self, focused: bool, scene: &Scene) {
        if focused {
            self.pause.regain_focus();
            return;
        }
        self.controls.release_all();
        if self.settings.pause_on_focus_loss && scene.is_solo {
            self.pause.lose_focus();
        }
    }

    fn screen_input(&mut self, event: &TermEvent, scene: &Scene) -> Option<Request> {
        if let TermEvent::Key(key) = event {
            self.pause.regain_focus();
            self.controls.note_screen_key(key.key);
        }
        let Self { settings, messages, screens, .. } = self;
        let context = Context { scene, settings, messages, key_releases: self.key_releases, plain: self.plain };
        let screen = screens.last_mut()?;
        let change = match event {
            // The repeats of a key that opened or chose something must not act in the screen that follows.
            TermEvent::Key(key) if key.phase == KeyPhase::Repeat && self.last_opener == Some(key.key) => return None,
            TermEvent::Key(KeyEvent { key: Key::Escape | Key::Enter, phase: KeyPhase::Repeat, .. }) => return None,
            TermEvent::Key(KeyEvent { key: Key::Escape, .. }) => screen.escape(),
            &TermEvent::Mouse(MouseEvent { action: MouseAction::Press(MouseButton::Right), column, row, .. }) => {
                screen.right_click((column, row).into(), &context)
            }
            _ => {
                self.last_opener = None;
                screen.input(&MenuInput::of(event)?, &context)
            }
        };
        self.apply_change(change)
    }

    fn remember(&mut self, line: String) {
        self.history.retain(|earlier| *earlier != line);
        self.history.push(line);
        if self.history.len() > MAX_HISTORY {
            self.history.remove(0);
        }
    }
}
