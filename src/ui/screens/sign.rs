//! Writing on a sign.

use ratatui::buffer::Buffer;
use ratatui::widgets::Widget;

use super::{Context, ScreenChange, UiScreen};
use crate::config::KeyName;
use crate::sim::{InventoryAction, SIGN_LIMIT};
use crate::space::BlockPos;
use crate::ui::Request;
use crate::ui::events::MenuInput;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{panel, text};

pub struct SignEditor {
    pos: BlockPos,
    field: TextField,
    /// The field's text before any editing. An imported sign may hold more text than the field, and keeps all of it
    /// unless the player changes the text.
    unedited: String,
}

impl SignEditor {
    pub fn new(pos: BlockPos, text: &str) -> Self {
        let field = TextField::new(text, SIGN_LIMIT);
        Self { pos, unedited: field.text(), field }
    }
}

impl UiScreen for SignEditor {
    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        if *input == MenuInput::Key(KeyName::Enter) {
            let text = self.field.text();
            return if text == self.unedited {
                ScreenChange::Back
            } else {
                ScreenChange::Finish(Request::Do(InventoryAction::WriteSign(self.pos, text)))
            };
        }
        self.field.input(input);
        ScreenChange::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let legend = text::legend(&[("Enter", "write"), ("Esc", "leave as it is")]);
        let area = panel::draw(buffer, "Sign", (SIGN_LIMIT as u16 + 1, 1), legend);
        self.field.line(area.width, true).render(area, buffer);
    }
}
