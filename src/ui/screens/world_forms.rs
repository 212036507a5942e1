//! Creating, renaming and deleting a world.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};

use super::{Context, Step, UiScreen};
use crate::config::{KeyName, Shortcut};
use crate::ui::gesture::Gesture;
use crate::ui::widgets::list::List;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{Reply, Request, WorldEntry, WorldPlan};

const WIDTH: u16 = 52;
const FIELD_WIDTH: u16 = 40;
/// Characters in a name or a seed. Whoever makes the world judges the name.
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
    /// The name that it gets if none is typed.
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
        let blank = TextField::new("", FIELD_LIMIT);
        let (name, seed) = (blank.clone(), blank);
        Self { list: List::default(), free_name, name, seed, creative: false, flat: false, error: None }
    }

    fn plan(&self) -> WorldPlan {
        let typed = |field: &TextField| Some(field.text().trim().to_owned()).filter(|text| !text.is_empty());
        let name = typed(&self.name).unwrap_or_else(|| self.free_name.clone());
        WorldPlan { name, seed: typed(&self.seed), creative: self.creative, flat: self.flat }
    }
}

impl UiScreen for NewWorld {
    fn input(&mut self, gesture: &Gesture, _: &Context) -> Step {
        let edited = match self.list.selected {
            Self::NAME => self.name.input(gesture),
            Self::SEED => self.seed.input(gesture),
            _ => false,
        };
        if edited {
            self.error = None;
            return Step::Stay;
        }
        // A pointer that drifts must not take the focus from the field being typed in.
        let chosen = !matches!(gesture, Gesture::Hover(_)) && self.list.input(gesture, Self::CREATE + 1).is_some();
        let flips = match gesture {
            Gesture::Key(KeyName::Left | KeyName::Right) | Gesture::Type { typed: ' ', .. } => true,
            Gesture::Key(KeyName::Enter) => return Step::Ask(Request::CreateWorld(self.plan())),
            _ => chosen,
        };
        match self.list.selected {
            Self::MODE => self.creative ^= flips,
            Self::TERRAIN => self.flat ^= flips,
            Self::CREATE if chosen => return Step::Ask(Request::CreateWorld(self.plan())),
            _ => {}
        }
        Step::Stay
    }

    fn reply(&mut self, reply: &Reply) -> Step {
        Step::unless_failed(reply, &mut self.error, Step::Resume)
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
    fn input(&mut self, gesture: &Gesture, _: &Context) -> Step {
        if self.to.input(gesture) {
            self.error = None;
            return Step::Stay;
        }
        let to = self.to.text().trim().to_owned();
        match self.list.input(gesture, 2) {
            None => Step::Stay,
            Some(0) if matches!(gesture, Gesture::Click(_)) => Step::Stay,
            Some(_) if to == self.from => Step::Back,
            Some(_) => Step::Ask(Request::RenameWorld { from: self.from.clone(), to }),
        }
    }

    fn reply(&mut self, reply: &Reply) -> Step {
        Step::unless_failed(reply, &mut self.error, Step::Back)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let rows = vec![field_row("New name", &self.to, true), Line::raw("Rename")];
        form(buffer, &format!("Rename {}", self.from), &mut self.list, rows, self.error.as_deref(), "");
    }
}

/// Starts on the harmless answer, so that a second Enter deletes nothing.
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
    fn input(&mut self, gesture: &Gesture, _: &Context) -> Step {
        match (self.list.input(gesture, 2), gesture.shortcut()) {
            (Some(0), _) | (_, Some(Shortcut::Char('n'))) => Step::Back,
            (Some(_), _) | (_, Some(Shortcut::Char('y'))) => Step::Ask(Request::DeleteWorld(self.name.clone())),
            _ => Step::Stay,
        }
    }

    fn reply(&mut self, reply: &Reply) -> Step {
        Step::unless_failed(reply, &mut self.error, Step::Back)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let rows = vec![Line::raw("No, keep it"), Span::styled("Yes, delete it for good", theme::BAD).into()];
        let remark = "Everything built in it will be gone. This cannot be undone.";
        form(buffer, &format!("Delete {}?", self.name), &mut self.list, rows, self.error.as_deref(), remark);
    }
}
