//! The framed box that every menu sits in.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget, Wrap};

use super::{text, theme};

/// Draws a panel in the middle of the window with room for `width` by `height` cells, or as many as fit, and returns
/// that room. `title` may be empty. `legend` runs along the lower edge.
pub fn draw(buffer: &mut Buffer, title: &str, (width, height): (u16, u16), legend: Line) -> Rect {
    let gap = u16::from(buffer.area.height >= height + 4);
    let area = buffer.area.centered(Constraint::Length(width + 4), Constraint::Length(height + 2 + 2 * gap));
    let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme::BORDER)
        .padding(Padding::symmetric(1, gap))
        .title(Line::styled(title, theme::KEY).centered())
        .title_bottom(legend.centered());
    let inner = block.inner(area);
    text::fill(buffer, area, theme::PANEL);
    block.render(area, buffer);
    inner
}

/// Splits a panel's room into the area for its rows and, an empty row below that, the area for a [`note`].
pub fn rows_and_note(area: Rect, note_height: u16) -> [Rect; 2] {
    area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(note_height)]).spacing(1))
}

/// Writes the error in `area` if there is one, or else the remark in dim text.
pub fn note(buffer: &mut Buffer, area: Rect, error: Option<&str>, remark: &str) {
    let color = if error.is_some() { theme::BAD } else { theme::DIM };
    Paragraph::new(error.unwrap_or(remark)).style(color).wrap(Wrap { trim: true }).render(area, buffer);
}
