//! One line of editable text.

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use super::{text, theme};
use crate::config::{KeyName, Shortcut};
use crate::ui::events::MenuInput;

#[derive(Clone, Debug)]
pub struct TextField {
    letters: Vec<char>,
    cursor: usize,
    /// The most characters that the field takes.
    pub limit: usize,
}

impl TextField {
    pub fn new(text: &str, limit: usize) -> Self {
        let mut field = Self { letters: Vec::new(), cursor: 0, limit };
        field.set(text);
        field
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }

    /// Replaces the text and puts the cursor at its end.
    pub fn set(&mut self, text: &str) {
        self.remove(0, self.letters.len());
        self.insert(text);
    }

    /// Edits the text with a shell's usual keys. Returns whether the input was used.
    pub fn input(&mut self, input: &MenuInput) -> bool {
        let (cursor, end) = (self.cursor, self.letters.len());
        match input {
            MenuInput::Type { typed, .. } => self.insert(&typed.to_string()),
            MenuInput::Paste(text) => self.insert(text.trim_matches('\n')),
            MenuInput::Key(KeyName::Left) => self.cursor = cursor.saturating_sub(1),
            MenuInput::Key(KeyName::Right) => self.cursor = (cursor + 1).min(end),
            MenuInput::Key(KeyName::Home) | MenuInput::Shortcut(Shortcut::Ctrl('a')) => self.cursor = 0,
            MenuInput::Key(KeyName::End) | MenuInput::Shortcut(Shortcut::Ctrl('e')) => self.cursor = end,
            MenuInput::Key(KeyName::Backspace) => self.remove(cursor.saturating_sub(1), cursor),
            MenuInput::Key(KeyName::Delete) => self.remove(cursor, (cursor + 1).min(end)),
            MenuInput::Shortcut(Shortcut::Ctrl('u')) => self.remove(0, cursor),
            MenuInput::Shortcut(Shortcut::Ctrl('k')) => self.remove(cursor, end),
            MenuInput::Shortcut(Shortcut::Ctrl('w')) => {
                let word_end = self.letters[..cursor].iter().rposition(|&letter| letter != ' ').unwrap_or(0);
                let space = self.letters[..word_end].iter().rposition(|&letter| letter == ' ');
                self.remove(space.map_or(0, |space| space + 1), cursor);
            }
            _ => return false,
        }
        true
    }

    /// The field as a line of exactly `width` cells, scrolled to the cursor. The cursor is shown if `focused`.
    pub fn line(&self, width: u16, focused: bool) -> Line<'static> {
        let style = theme::FIELD;
        let cells = |letter: &char| letter.width().unwrap_or(0);
        let under_cursor = self.letters.get(self.cursor).copied().unwrap_or(' ');
        let mut room = usize::from(width).saturating_sub(cells(&under_cursor));
        let mut fits = |letter: &&char| text::take_room(&mut room, cells(letter));
        let shown_before = self.letters[..self.cursor].iter().rev().take_while(&mut fits).count();
        let before: String = self.letters[self.cursor - shown_before..self.cursor].iter().collect();
        let after: String = self.letters.iter().skip(self.cursor + 1).take_while(&mut fits).collect();
        let cursor_style = if focused { style.add_modifier(Modifier::REVERSED) } else { style };
        Line::from(vec![
            Span::styled(before, style),
            Span::styled(under_cursor.to_string(), cursor_style),
            Span::styled(after + &" ".repeat(room), style),
        ])
    }

    fn insert(&mut self, text: &str) {
        let spaced = text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
        let letters: Vec<char> =
            spaced.filter(|letter| !letter.is_control()).take(self.limit - self.letters.len()).collect();
        let cursor = self.cursor;
        self.cursor += letters.len();
        self.letters.splice(cursor..cursor, letters);
    }

    fn remove(&mut self, from: usize, to: usize) {
        self.letters.drain(from..to);
        self.cursor = from;
    }
}
