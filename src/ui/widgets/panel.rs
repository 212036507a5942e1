//! The framed box that every menu sits in.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget, Wrap};

use super::{text, theme};

/// Draws a panel in the middle of the window with room for `width` by `height` cells, or as many as fit, and returns
/// that room. `legend` runs along its lower edge.
pub fn draw<'a>(buffer: &mut Buffer, title: impl Into<Option<&'a str>>, size: (u16, u16), legend: Line) -> Rect {
    draw_within(buffer, buffer.area, title.into(), size, legend)
}

/// Like [`draw`], but in the middle of `part` of the window.
pub fn draw_within(
    buffer: &mut Buffer,
    part: Rect,
    title: Option<&str>,
    (width, height): (u16, u16),
    legend: Line,
) -> Rect {
    let gap = u16::from(part.height >= height + 4);
    let area = part.centered(Constraint::Length(width + 4), Constraint::Length(height + 2 + 2 * gap));
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme::BORDER)
        .padding(Padding::symmetric(1, gap))
        .title(Line::styled(title.map_or_else(String::new, |title| format!(" {title} ")), theme::KEY).centered())
        .title_bottom(legend.centered());
    let inner = block.inner(area);
    text::fill(buffer, area, theme::PANEL);
    block.render(area, buffer);
    inner
}

/// Writes the error in `area` if there is one, or else the remark in dim text.
pub fn note(buffer: &mut Buffer, area: Rect, error: Option<&str>, remark: &str) {
    let color = if error.is_some() { theme::BAD } else { theme::DIM };
    Paragraph::new(error.unwrap_or(remark)).style(color).wrap(Wrap { trim: true }).render(area, buffer);
}
