//! The look of the forms that create, rename and delete a world.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ui::widgets::list::List;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{panel, text};

const WIDTH: u16 = 52;
const FIELD_WIDTH: u16 = 40;
/// The most characters in the name and seed fields. The code that creates the world validates the name.
pub(super) const FIELD_LIMIT: usize = 100;

/// The columns that a form has for its rows, inside its frame.
pub(super) fn form_width(window: Rect) -> u16 {
    WIDTH.min(window.width.saturating_sub(4))
}

/// Draws a panel of rows, with three lines under them for an error or a remark.
pub(super) fn form(
    buffer: &mut Buffer,
    title: &str,
    list: &mut List,
    rows: Vec<Line>,
    error: Option<&str>,
    remark: &str,
) {
    let height = rows.len() as u16;
    let area =
        panel::draw(buffer, title, (WIDTH, height + 4), text::legend(&[("Enter", "confirm"), ("Esc", "cancel")]));
    let [rows_area, note_area] = panel::rows_and_note(area, 3);
    list.draw(buffer, rows_area, rows);
    panel::note(buffer, note_area, error, remark);
}

pub(super) fn field_row(label: &str, field: &TextField, focused: bool) -> Line<'static> {
    let field = field.line(FIELD_WIDTH, focused);
    [Span::raw(format!("{label:<9}"))].into_iter().chain(field).collect()
}
