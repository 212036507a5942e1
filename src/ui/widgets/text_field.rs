//! One line of editable text.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use crate::config::{KeyName, Shortcut};
use crate::ui::gesture::Gesture;

#[derive(Clone, Debug)]
pub struct TextField {
    letters: Vec<char>,
    cursor: usize,
    /// The most characters it takes.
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

    /// Edits with a shell's usual keys. Returns whether the gesture was one of them.
    pub fn input(&mut self, gesture: &Gesture) -> bool {
        let (cursor, end) = (self.cursor, self.letters.len());
        match gesture {
            Gesture::Type { typed, .. } => self.insert(&typed.to_string()),
            Gesture::Paste(text) => self.insert(text.trim_matches('\n')),
            Gesture::Key(KeyName::Left) => self.cursor = cursor.saturating_sub(1),
            Gesture::Key(KeyName::Right) => self.cursor = (cursor + 1).min(end),
            Gesture::Key(KeyName::Home) | Gesture::Shortcut(Shortcut::Ctrl('a')) => self.cursor = 0,
            Gesture::Key(KeyName::End) | Gesture::Shortcut(Shortcut::Ctrl('e')) => self.cursor = end,
            Gesture::Key(KeyName::Backspace) => self.remove(cursor.saturating_sub(1), cursor),
            Gesture::Key(KeyName::Delete) => self.remove(cursor, (cursor + 1).min(end)),
            Gesture::Shortcut(Shortcut::Ctrl('u')) => self.remove(0, cursor),
            Gesture::Shortcut(Shortcut::Ctrl('k')) => self.remove(cursor, end),
            Gesture::Shortcut(Shortcut::Ctrl('w')) => {
                let word_end = self.letters[..cursor].iter().rposition(|&letter| letter != ' ').unwrap_or(0);
                let space = self.letters[..word_end].iter().rposition(|&letter| letter == ' ');
                self.remove(space.map_or(0, |space| space + 1), cursor);
            }
            _ => return false,
        }
        true
    }

    /// Exactly `width` cells of it, scrolled to show the cursor if it has the focus.
    pub fn line(&self, width: u16, focused: bool, style: Style) -> Line<'static> {
        let cells = |letter: &char| letter.width().unwrap_or(0);
        let under_cursor = self.letters.get(self.cursor).copied().unwrap_or(' ');
        let mut room = usize::from(width).saturating_sub(cells(&under_cursor));
        let mut fits = |letter: &&char| room.checked_sub(cells(letter)).inspect(|left| room = *left).is_some();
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
