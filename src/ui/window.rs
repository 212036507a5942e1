//! What is drawn over the whole window: the message that it is too small, and the dimming behind a menu.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::Line;

use super::widgets::{text, theme};
use crate::screen::GLASS;

/// The smallest window that can be played in, in columns and rows.
pub const SMALLEST_WINDOW: (u16, u16) = (36, 10);

pub fn is_too_small(window: Rect) -> bool {
    window.width < SMALLEST_WINDOW.0 || window.height < SMALLEST_WINDOW.1
}

/// Draws the message that the window is too small, with the columns and rows that are needed.
pub fn draw_too_small(buffer: &mut Buffer, (columns, rows): (u16, u16)) {
    let Rect { width, height, .. } = buffer.area;
    let subject = if width >= 16 { "Window too" } else { "Too" };
    let lines = text::wrap(&format!("{subject} small\n{width}x{height}, needs {columns}x{rows}"), width);
    text::fill(buffer, buffer.area, theme::PANEL);
    for (y, line) in (height.saturating_sub(lines.len() as u16) / 2..).zip(lines) {
        text::put_centered(buffer, y, &Line::from(line), theme::PANEL);
    }
}

/// Darkens the picture, or the tiles, so that a menu stands out.
pub fn dim(buffer: &mut Buffer) {
    let darker = |color| match color {
        Color::Rgb(r, g, b) => Color::Rgb(r / 2, g / 2, b / 2),
        Color::Reset => GLASS,
        other => other,
    };
    for cell in &mut buffer.content {
        (cell.fg, cell.bg) = (darker(cell.fg), darker(cell.bg));
    }
}
