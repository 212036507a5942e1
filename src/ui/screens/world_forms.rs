//! Creating, renaming and deleting a world.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};

use super::{Context, ScreenChange, UiScreen};
use crate::config::{KeyName, Shortcut};
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::List;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{NewWorldOptions, Reply, Request, WorldEntry};

const WIDTH: u16 = 52;
const FIELD_WIDTH: u16 = 40;
/// The most characters in the name and seed fields. The code that creates the world validates the name.
const FIELD_LIMIT: usize = 100;

/// Draws a panel of rows, with three lines under them for an error or a remark.
fn form(buffer: &mut Buffer, title: &str, list: &mut List, rows: Vec<Line>, error: Option<&str>, remark: &str) {
    let height = rows.len() as u16;
    let area = panel::draw(buffer, title, (WIDTH, height + 4), text::legend([("Enter", "confirm"), ("Esc", "cancel")]));
    let [rows_area, note_area] =
        area.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).spacing(1));
    list.draw(buffer, rows_area, rows);
    panel::note(buffer, note_area, error, remark);
}

fn field_row(label: &str, field: &TextField, focused: bool) -> Line<'static> {
    let field = field.line(FIELD_WIDTH, focused, theme::PANEL.bg(theme::RAISED));
    [Span::raw(format!("{label:<9}"))].into_iter().chain(field).collect()
}

pub struct NewWorld {
    list: List,
    /// The name that the world gets if none is typed.
    free_name: String,
    name: TextField,
    seed: TextField,
    creative: bool,
    flat: bool,
    error: Option<String>,
}

impl NewWorld {
    const NAME: usize = 0;
    const SEED: usize = 1;
    const MODE: usize = 2;
    const TERRAIN: usize = 3;
    const CREATE: usize = 4;

    pub fn new(existing: &[WorldEntry]) -> Self {
        let mut names = (2..).map(|number| format!("world-{number}"));
        let free_name = names.find(|name| existing.iter().all(|world| world.name != *name)).unwrap_or_default();
        Self {
            list: List::default(),
            free_name,
            name: TextField::new("", FIELD_LIMIT),
            seed: TextField::new("", FIELD_LIMIT),
            creative: false,
            flat: false,
            error: None,
        }
    }

    fn plan(&self) -> NewWorldOptions {
        let typed = |field: &TextField| {
            let text = field.text().trim().to_owned();
            if text.is_empty() { None } else { Some(text) }
        };
        let name = typed(&self.name).unwrap_or_else(|| self.free_name.clone());
        NewWorldOptions { name, seed: typed(&self.seed), creative: self.creative, flat: self.flat }
    }
}

impl UiScreen for NewWorld {
    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        let edited = match self.list.selected {
            Self::NAME => self.name.input(input),
            Self::SEED => self.seed.input(input),
            _ => false,
        };
        if edited {
            self.error = None;
            return ScreenChange::Stay;
        }
        // Hovering must not take the focus from the field being typed in.
        let chosen = !matches!(input, MenuInput::Hover(_)) && self.list.input(input, Self::CREATE + 1).is_some();
        let flips = match input {
            MenuInput::Key(KeyName::Left | KeyName::Right) | MenuInput::Type { typed: ' ', .. } => true,
            MenuInput::Key(KeyName::Enter) => return ScreenChange::Ask(Request::CreateWorld(self.plan())),
            _ => chosen,
        };
        match self.list.selected {
            Self::MODE => self.creative ^= flips,
            Self::TERRAIN => self.flat ^= flips,
            Self::CREATE if chosen => return ScreenChange::Ask(Request::CreateWorld(self.plan())),
            _ => {}
        }
        ScreenChange::Stay
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, ScreenChange::Resume)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let choice = |label: &str, value: &str| {
            Line::from(vec![format!("{label:<9}").into(), Span::styled(format!("< {value} >"), theme::ACCENT)])
        };
        let rows = vec![
            field_row("Name", &self.name, self.list.selected == Self::NAME),
            field_row("Seed", &self.seed, self.list.selected == Self::SEED),
            choice("Mode", if self.creative { "creative" } else { "survival" }),
            choice("Terrain", if self.flat { "flat" } else { "natural" }),
            Line::raw("Create and play"),
        ];
        let unnamed = format!("With no name, it is called {}.", self.free_name);
        let remark = match self.list.selected {
            Self::NAME => &unnamed,
            Self::SEED => "A number or any text. The same seed gives the same land; with none, it is random.",
            Self::MODE if self.creative => "Fly, and build with every block.",
            Self::MODE => "Dig for what you build with.",
            Self::TERRAIN if self.flat => "Level grass without end.",
            Self::TERRAIN => "Hills, water, woods and caves.",
            _ => "The world that you are in is saved first.",
        };
        form(buffer, "New world", &mut self.list, rows, self.error.as_deref(), remark);
    }
}

pub struct RenameWorld {
    list: List,
    from: String,
    to: TextField,
    error: Option<String>,
}

impl RenameWorld {
    pub fn new(name: &str) -> Self {
        Self { list: List::default(), from: name.to_owned(), to: TextField::new(name, FIELD_LIMIT), error: None }
    }
}

impl UiScreen for RenameWorld {
    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        if self.to.input(input) {
            self.error = None;
            return ScreenChange::Stay;
        }
        let to = self.to.text().trim().to_owned();
        match self.list.input(input, 2) {
            None => ScreenChange::Stay,
            Some(0) if matches!(input, MenuInput::Click(_)) => ScreenChange::Stay,
            Some(_) if to == self.from => ScreenChange::Back,
            Some(_) => ScreenChange::Ask(Request::RenameWorld { from: self.from.clone(), to }),
        }
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, ScreenChange::Back)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let rows = vec![field_row("New name", &self.to, true), Line::raw("Rename")];
        form(buffer, &format!("Rename {}", self.from), &mut self.list, rows, self.error.as_deref(), "");
    }
}

/// Asks before deleting a world. "No" is selected at first, so that a second Enter deletes nothing.
pub struct DeleteWorld {
    list: List,
    name: String,
    error: Option<String>,
}

impl DeleteWorld {
    pub fn new(name: &str) -> Self {
        Self { list: List::default(), name: name.to_owned(), error: None }
    }
}

impl UiScreen for DeleteWorld {
    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        match (self.list.input(input, 2), input.shortcut()) {
            (Some(0), _) | (_, Some(Shortcut::Char('n'))) => ScreenChange::Back,
            (Some(_), _) | (_, Some(Shortcut::Char('y'))) => ScreenChange::Ask(Request::DeleteWorld(self.name.clone())),
            _ => ScreenChange::Stay,
        }
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, ScreenChange::Back)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let rows = vec![Line::raw("No, keep it"), Span::styled("Yes, delete it for good", theme::BAD).into()];
        let remark = "Everything built in it will be gone. This cannot be undone.";
        form(buffer, &format!("Delete {}?", self.name), &mut self.list, rows, self.error.as_deref(), remark);
    }
}
