//! What keys and the menu do in a session.

use std::time::{Duration, Instant};

use crate::arcade::game::KeyPress;
use crate::arcade::menu::{MenuEntry, MenuReason};
use crate::config::{Action, Shortcut, ViewMode};
use crate::runtime::{LoopRequest, SeatId, Transition};
use crate::term::{Key, KeyEvent, KeyPhase, TermEvent};
use crate::ui::Pause;
use crate::ui::events::{self, MenuInput};

use super::ArcadeSession;

/// For this long after a game ends, the menu ignores keys other than Enter, which were meant for the game.
const MENU_INPUT_DELAY: Duration = Duration::from_millis(400);

impl ArcadeSession {
    pub(super) fn key(&mut self, seat: SeatId, event: &KeyEvent, now: Instant) -> Transition {
        let press_kind = self.repeat.press(event.key, now.saturating_duration_since(self.opened_at));
        let is_press = event.phase == KeyPhase::Press;
        let is_fresh = if self.key_releases { is_press } else { press_kind.is_fresh() };
        let toggles = if self.key_releases { is_press } else { press_kind.toggles() };
        let action = events::action(event, &self.settings.keys);
        let shortcut = events::shortcut(event);
        let was_away = self.pause.regain_focus();

        if shortcut == Some(Shortcut::Ctrl('c')) {
            return Transition::PopAndForward;
        }
        if matches!(event.key, Key::Escape | Key::Enter) && !is_fresh {
            return Transition::Stay;
        }
        if shortcut == Some(Shortcut::Ctrl('z')) && is_fresh {
            self.game.release_all();
            self.pause = Pause::Manual;
            self.requests.push_back(LoopRequest::Suspend(seat));
        } else if let Some(menu) = &self.menu {
            if event.key == Key::Escape {
                return self.choose(menu.escape(), now);
            }
            let is_meant_for_menu = self.game_ended_at.is_none_or(|ended| is_fresh && now >= ended + MENU_INPUT_DELAY);
            if event.key == Key::Enter || is_meant_for_menu {
                return self.menu_input(&TermEvent::Key(*event), now);
            }
        } else if event.key == Key::Escape {
            self.open_menu(MenuReason::Paused);
        } else if action == Some(Action::Pause) && toggles && !was_away {
            self.game.release_all();
            self.pause.toggle();
        } else if action == Some(Action::View) && toggles {
            self.switch_view();
        } else if self.is_running() {
            self.with_game(now, |game, context| game.press(&KeyPress { event, action, is_fresh }, context));
        }
        Transition::Stay
    }

    fn switch_view(&mut self) {
        self.settings.view = match self.drawn_view.unwrap_or(self.settings.view) {
            ViewMode::TopDown => ViewMode::FirstPerson,
            ViewMode::FirstPerson => ViewMode::TopDown,
        };
        self.chose_view = true;
        self.drawn_view = None;
    }

    pub(super) fn menu_input(&mut self, event: &TermEvent, now: Instant) -> Transition {
        if let Some(menu) = &mut self.menu
            && let Some(input) = MenuInput::of(event)
            && let Some(entry) = menu.input(&input, &self.settings.keys)
        {
            return self.choose(entry, now);
        }
        Transition::Stay
    }

    fn choose(&mut self, entry: MenuEntry, now: Instant) -> Transition {
        match entry {
            MenuEntry::Leave => return Transition::Pop,
            MenuEntry::Again => self.start(self.kind, now),
            MenuEntry::Play(kind) => self.start(kind, now),
            MenuEntry::Resume => self.resume(),
        }
        Transition::Stay
    }
}
