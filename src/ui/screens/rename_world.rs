//! The form that renames a world.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::world_form::{FIELD_LIMIT, field_row, form};
use super::{Context, ScreenChange, UiScreen};
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::List;
use crate::ui::widgets::text_field::TextField;
use crate::ui::{Reply, Request};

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
