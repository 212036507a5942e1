//! Binding keys from the menu.

use ratatui::buffer::Buffer;
use ratatui::text::Span;
use strum::VariantArray;

use super::{Context, ScreenChange, UiScreen};
use crate::config::{Action, Bindings, Change, KeyName, Shortcut};
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{Reply, Request};

#[derive(Default)]
pub struct KeysMenu {
    list: List,
    /// Whether the next key pressed will be bound to the selected action.
    listening: bool,
    warning: Option<String>,
}

impl KeysMenu {
    fn bind(&mut self, keys: Vec<Shortcut>, bindings: &Bindings) -> ScreenChange {
        let action = Action::VARIANTS[self.list.selected];
        if let Some((key, reason)) = keys.iter().find_map(|key| Some((key, key.reserved_for()?))) {
            self.warning = Some(format!("{key} {reason}."));
            return ScreenChange::Stay;
        }
        let taken = keys.iter().find_map(|&key| Some((key, bindings.action(key).filter(|&other| other != action)?)));
        self.warning = taken.map(|(key, other)| format!("{key} is no longer \"{}\".", label(other)));
        ScreenChange::Ask(Request::Configure(Change::Keys(action, keys)))
    }
}

impl UiScreen for KeysMenu {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let bindings = &context.settings.keys;
        if self.listening {
            let Some(key) = input.shortcut() else { return ScreenChange::Stay };
            self.listening = false;
            return self.bind(vec![key], bindings);
        }
        if matches!(input, MenuInput::Key(KeyName::Backspace | KeyName::Delete)) {
            return self.bind(Bindings::default().keys(Action::VARIANTS[self.list.selected]).to_vec(), bindings);
        }
        self.listening = self.list.input(&input.as_navigation(bindings), Action::VARIANTS.len()).is_some();
        ScreenChange::Stay
    }

    fn escape(&mut self) -> ScreenChange {
        if std::mem::take(&mut self.listening) { ScreenChange::Stay } else { ScreenChange::Back }
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        if let Some(cause) = reply.error() {
            self.warning = Some(cause.to_owned());
        }
        ScreenChange::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let legend = text::legend(&[("Enter", "change"), ("Backspace", "default"), ("Esc", "back")]);
        let area = panel::draw(buffer, "Keys", (46, Action::VARIANTS.len() as u16 + 3), legend);
        let [rows_area, note_area] = panel::rows_and_note(area, 2);
        let rows = Action::VARIANTS.iter().enumerate().map(|(row, &action)| {
            let listening = self.listening && row == self.list.selected;
            let keys = if listening { "press a key".to_owned() } else { text::keys_of(action, &context.settings.keys) };
            let keys = Span::styled(keys, theme::ACCENT);
            text::spread(label(action).into(), keys.into(), area.width.saturating_sub(list::MARGINS))
        });
        let rows = rows.collect();
        self.list.draw(buffer, rows_area, rows);
        panel::note(buffer, note_area, self.warning.as_deref(), "The config file can give an action several keys.");
    }
}

fn label(action: Action) -> String {
    text::title(&action.to_string().replace("slot", "slot ")).trim_end().to_owned()
}
