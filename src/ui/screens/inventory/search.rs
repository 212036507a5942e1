//! The search field of the recipe book and the creative picker.
//!
//! A letter, `/` or a click starts a search. Choosing a result ends the typing and keeps the results, so that the
//! inventory key closes the panel again and the next letter starts a new search.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Context;
use crate::config::{Action, KeyName, Shortcut};
use crate::ui::events::MenuInput;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{text, theme};

const MAX_LETTERS: u16 = 40;
const LABEL: &str = " Search ";
/// The field's least width where there is a hint beside it.
const MIN_FIELD_WIDTH: u16 = 10;

pub(super) struct SearchField {
    field: TextField,
    is_typing: bool,
    /// Where the label and the field were last drawn.
    area: Rect,
}

impl Default for SearchField {
    fn default() -> Self {
        Self { field: TextField::new("", MAX_LETTERS.into()), is_typing: false, area: Rect::ZERO }
    }
}

impl SearchField {
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    /// The text, spelt as names are: `oak_log`.
    pub fn query(&self) -> String {
        self.field.text().trim().to_lowercase().replace(' ', "_")
    }

    /// Returns whether the input was used.
    pub fn input(&mut self, input: &MenuInput) -> bool {
        match *input {
            MenuInput::Click(at) if self.area.contains(at) => {}
            MenuInput::Type { typed: '/', .. } if self.is_typing => {}
            MenuInput::Type { typed: '/', .. } => self.field.set(""),
            // The arrows choose among the results.
            MenuInput::Key(KeyName::Left | KeyName::Right) => return false,
            _ if self.is_typing => return self.field.input(input),
            MenuInput::Type { typed, .. } if typed.is_alphanumeric() => self.field.set(&typed.to_string()),
            MenuInput::Paste(ref text) => self.field.set(text.trim()),
            MenuInput::Key(KeyName::Backspace) if !self.field.is_empty() => {
                self.field.input(input);
            }
            _ => return false,
        }
        self.is_typing = true;
        true
    }

    /// Ends the typing, and keeps the text.
    pub fn finish(&mut self) {
        self.is_typing = false;
    }

    /// Clears a search that is being typed, and returns whether there was one.
    pub fn cancel(&mut self) -> bool {
        let was_typing = self.is_typing;
        if was_typing {
            self.clear();
        }
        was_typing
    }

    pub fn clear(&mut self) {
        self.field.set("");
        self.is_typing = false;
    }

    pub fn draw(&mut self, buffer: &mut Buffer, row: Rect, context: &Context) {
        let room = row.width.saturating_sub(LABEL.len() as u16);
        let fits = |hint: &String| hint.len() + usize::from(MIN_FIELD_WIDTH) <= room.into();
        let hint = self.hints(context).into_iter().find(fits).unwrap_or_default();
        let width = (room - hint.len() as u16).min(MAX_LETTERS + 1);
        let label = Span::styled(LABEL, if self.is_typing { theme::KEY } else { theme::DIM.into() });
        let field = self.field.line(width, self.is_typing);
        self.area = text::put(buffer, row.x, row.y, &[label].into_iter().chain(field).collect(), theme::PANEL);
        let color = if self.is_typing { theme::INFO } else { theme::DIM };
        text::put(buffer, self.area.right(), row.y, &Line::styled(hint, color), theme::PANEL);
    }

    /// What to say beside the field, the longest wording first.
    fn hints(&self, context: &Context) -> Vec<String> {
        let keys = context.settings.keys.keys(Action::Inventory);
        let letter = keys.iter().find(|key| matches!(key, Shortcut::Char(letter) if letter.is_ascii_alphabetic()));
        match (letter, self.is_typing) {
            (Some(key), true) => {
                vec![format!("  {key} is a letter until Enter or Esc "), format!(" {key} is a letter")]
            }
            (Some(key), false) => {
                vec![format!("  type a name; / first if it starts with {key} "), " type, or /".to_owned()]
            }
            (None, true) => Vec::new(),
            (None, false) => vec![" type a name ".to_owned()],
        }
    }
}

/// How well `name` matches `query`: lower is closer, and `None` if `name` lacks one of the query's words.
pub(super) fn rank(name: &str, query: &str) -> Option<u8> {
    if !query.split('_').all(|word| name.contains(word)) {
        return None;
    }
    let is_last_word = name.strip_suffix(query).is_some_and(|start| start.ends_with('_'));
    let starts_words = query.split('_').all(|start| name.split('_').any(|word| word.starts_with(start)));
    let closeness = [name == query, is_last_word, name.starts_with(query), starts_words];
    Some(closeness.iter().position(|&is_met| is_met).unwrap_or(closeness.len()) as u8)
}
