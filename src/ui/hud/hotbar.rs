//! The nine slots along the bottom of the window.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::sim::HOTBAR_SLOTS;
use crate::ui::Status;
use crate::ui::widgets::{slot, text, theme};

const SLOTS: u16 = HOTBAR_SLOTS as u16;

/// The hotbar's place in `window`. The hotbar grows in a large window and shrinks in a small one.
pub fn area(window: Rect) -> Rect {
    let (slot_width, height) = match (window.width, window.height) {
        (120.., 40..) => (13, 3),
        (width, 12..) => (((width + 1) / SLOTS).min(12), 2),
        (width, _) => (((width + 1) / SLOTS).min(12), 1),
    };
    // The last slot needs no gap after it.
    let width = (slot_width * SLOTS).saturating_sub(1);
    Rect::new((window.width - width) / 2, window.height.saturating_sub(height), width, height)
}

fn slot_area(window: Rect, slot: usize) -> Rect {
    let bar = area(window);
    let pitch = (bar.width + 1) / SLOTS;
    Rect { x: bar.x + pitch * slot as u16, width: pitch.saturating_sub(1), ..bar }
}

pub fn slot_at(window: Rect, at: Position) -> Option<usize> {
    (0..HOTBAR_SLOTS).find(|&slot| slot_area(window, slot).contains(at))
}

pub fn draw(buffer: &mut Buffer, status: &Status, plain: bool) {
    text::fill(buffer, area(buffer.area), theme::OVERLAY);
    for (slot, stack) in status.hotbar.iter().enumerate() {
        let place = slot_area(buffer.area, slot);
        let selected = slot == status.selected;
        slot::draw(buffer, place, *stack, selected, plain);
        let number = match (selected, place.width >= 7) {
            (true, true) => Span::styled(format!("[{}]", slot + 1), theme::KEY),
            (true, false) => Span::styled((slot + 1).to_string(), theme::SELECTED),
            (false, true) => Span::styled(format!(" {}", slot + 1), theme::DIM),
            (false, false) => Span::styled((slot + 1).to_string(), theme::DIM),
        };
        number.render(place, buffer);
    }
}
