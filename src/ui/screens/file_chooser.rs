//! Choosing a build file to bring into the world.

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};

use super::{Context, ScreenChange, UiScreen};
use crate::config::KeyName;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{FolderEntry, FolderListing, Reply, Request};

const WIDTH: u16 = 70;
/// The most characters in a typed path.
const PATH_LIMIT: usize = 1024;

/// Typing narrows the list, and a slash opens the folder typed so far. If nothing in the list matches, what was typed
/// is opened as a path.
pub struct FileChooser {
    folder: FolderListing,
    list: List,
    typed: TextField,
    error: Option<String>,
}

impl Default for FileChooser {
    fn default() -> Self {
        Self {
            folder: FolderListing::default(),
            list: List::default(),
            typed: TextField::new("", PATH_LIMIT),
            error: None,
        }
    }
}

impl FileChooser {
    fn matches(&self) -> Vec<&FolderEntry> {
        let wanted = self.typed.text().trim().to_lowercase();
        self.folder.entries.iter().filter(|entry| entry.name.to_lowercase().contains(&wanted)).collect()
    }

    /// The typed text as a path. A terminal pastes a dropped file's path in quotes.
    fn typed_path(&self) -> PathBuf {
        let text = self.typed.text();
        let text = text.trim().trim_matches(['\'', '"']);
        match (PathBuf::from(text).strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.path.join(text),
        }
    }
}

fn open(path: PathBuf) -> ScreenChange {
    ScreenChange::Ask(Request::OpenPath(Some(path)))
}

impl UiScreen for FileChooser {
    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        if self.typed.is_empty() && matches!(input, MenuInput::Key(KeyName::Backspace | KeyName::Left)) {
            return self.folder.path.parent().map_or(ScreenChange::Stay, |parent| open(parent.to_owned()));
        }
        if self.typed.input(input) {
            self.error = None;
            self.list.selected = 0;
            if matches!(input, MenuInput::Type { typed, .. } if std::path::is_separator(*typed)) {
                return open(self.typed_path());
            }
            return ScreenChange::Stay;
        }
        let count = self.matches().len();
        match self.list.input(input, count) {
            Some(row) => open(self.matches()[row].path.clone()),
            None if count == 0 && *input == MenuInput::Key(KeyName::Enter) => open(self.typed_path()),
            None => ScreenChange::Stay,
        }
    }

    fn opening_request(&self) -> Option<Request> {
        Some(Request::OpenPath(None))
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        if let Reply::Folder(folder) = reply {
            *self = Self { folder: folder.clone(), ..Self::default() };
            return ScreenChange::Stay;
        }
        ScreenChange::unless_failed(reply, &mut self.error, ScreenChange::Resume)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let legend = text::legend(&[("Enter", "open"), ("Backspace", "up"), ("Esc", "cancel")]);
        let area = panel::draw(buffer, "Import a build", (WIDTH, buffer.area.height.saturating_sub(6).max(6)), legend);
        let note_height = if area.height >= 10 { 3 } else { 1 };
        let heights =
            [Constraint::Length(1), Constraint::Length(1), Constraint::Fill(1), Constraint::Length(note_height)];
        let [path_area, field_area, rows_area, note_area] = area.layout(&Layout::vertical(heights));

        // On Windows a canonical path has a prefix that nobody types.
        let path = self.folder.path.to_string_lossy().replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "");
        let path: Vec<char> = printable(&path).chars().collect();
        let path_end: String = path[path.len().saturating_sub(area.width.into())..].iter().collect();
        text::put(buffer, path_area.x, path_area.y, &Line::styled(path_end, theme::HEADING), theme::PANEL);
        let field = self.typed.line(field_area.width, true);
        text::put(buffer, field_area.x, field_area.y, &field, theme::PANEL);

        let row = |entry: &&FolderEntry| {
            let (name, size) = match entry.bytes {
                Some(bytes) => (Span::raw(printable(&entry.name)), format!("{} kB", bytes.div_ceil(1000))),
                None => (Span::styled(printable(&entry.name) + "/", theme::INFO), String::new()),
            };
            text::spread(name.into(), Line::styled(size, theme::DIM), area.width.saturating_sub(list::MARGINS))
        };
        let rows: Vec<Line> = self.matches().iter().map(row).collect();
        let remark = match (rows.is_empty(), self.folder.is_cut_short) {
            (true, _) => "Nothing here has that name. Enter opens it as a path.",
            (false, true) => "This folder is too large to list in full. You can type a file's name.",
            (false, false) => {
                "Choose a .schem, .litematic, .nbt, .schematic or .vox file. Type to search, or type or paste a path."
            }
        };
        self.list.draw(buffer, rows_area, rows);
        panel::note(buffer, note_area, self.error.as_deref().map(printable).as_deref(), remark);
    }
}

/// A file's name may hold any character.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}
