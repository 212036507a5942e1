//! The question before a world is deleted.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};

use super::world_form::form;
use super::{Context, ScreenChange, UiScreen};
use crate::config::Shortcut;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::List;
use crate::ui::widgets::theme;
use crate::ui::{Reply, Request};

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
            // Only the letter itself: on a Russian layout its key types the first letter of "no".
            (chosen, _) if chosen.is_some() || matches!(input, MenuInput::Type { typed: 'y' | 'Y', .. }) => {
                ScreenChange::Ask(Request::DeleteWorld(self.name.clone()))
            }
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
