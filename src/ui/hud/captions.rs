//! Captions, at the right edge above the hotbar: what is heard, and on which side.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::hotbar;
use crate::config::ViewMode;
use crate::sound::{CaptionLine, HeardFrom};
use crate::ui::widgets::{text, theme};

/// The rows above the hotbar that belong to the gauges, the toast and the key hints.
const ROWS_BELOW: u16 = 3;

/// Draws the captions with the last at the bottom, and passes over rows in which they would meet what is `taken`.
pub fn draw(buffer: &mut Buffer, captions: &[CaptionLine], view: ViewMode, taken: &[Rect]) {
    let Rect { width, height, .. } = buffer.area;
    let mut rows = (height / 4..hotbar::area(buffer.area).y.saturating_sub(ROWS_BELOW)).rev();
    for caption in captions.iter().rev() {
        let line = line(caption, view);
        let is_free = |&y: &u16| {
            let wanted = Rect::new(width.saturating_sub(text::width_of(&line)), y, text::width_of(&line), 1);
            !taken.iter().any(|area| area.intersects(wanted))
        };
        if let Some(y) = rows.find(is_free) {
            text::put_right(buffer, y, &line, theme::OVERLAY);
        }
    }
}

fn line(caption: &CaptionLine, view: ViewMode) -> Line<'static> {
    let by_view = |first_person, top_down| if view == ViewMode::TopDown { top_down } else { first_person };
    let side = caption.side.map(|side| match side {
        HeardFrom::Left => by_view("< left", "< west"),
        HeardFrom::Right => by_view("> right", "> east"),
        HeardFrom::Ahead => by_view("^ ahead", "^ north"),
        HeardFrom::Behind => by_view("v behind", "v south"),
        HeardFrom::Above => "^ above",
        HeardFrom::Below => "v below",
    });
    let (color, side_color) = match caption {
        CaptionLine { is_fading: true, .. } => (theme::DIM, theme::DIM),
        CaptionLine { is_danger: true, .. } => (theme::BAD, theme::ACCENT),
        _ => (theme::TEXT, theme::ACCENT),
    };
    let mut line = Line::from(Span::styled(format!(" {} ", caption.text), color));
    if let Some(side) = side {
        line.push_span(Span::styled(format!("{side:8} "), side_color));
    }
    line
}
