//! The top line of the HUD: where the player is, what they aim at, and the keys for help and the menu.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use crate::config::{Action, Settings, ViewMode};
use crate::ui::Status;
use crate::ui::controls::Controls;
use crate::ui::screens::Context;
use crate::ui::widgets::{text, theme};

/// Returns the area that opens the menu when clicked.
pub fn draw(buffer: &mut Buffer, context: &Context, controls: &Controls) -> Rect {
    let (status, settings) = (&context.scene.status, context.settings);
    let at = status.block;
    let position = Line::from(vec![
        Span::raw(format!(" x {} y {} z {}  ", at.x, at.y, at.z)),
        Span::styled(format!("{} ", text::HEADINGS[status.heading]), theme::KEY),
        Span::raw(match status.dimension.has_sky() {
            true if context.scene.viewer.is_some() => String::new(),
            true => format!(" {} ", status.clock),
            false => format!(" {} ", text::title(status.dimension.label())),
        }),
    ]);
    let left = text::put(buffer, 0, 0, &position, theme::OVERLAY);
    let corner = text::legend(&[(text::keys_of(Action::Help, &settings.keys).as_str(), "help"), ("Esc", "menu")]);
    let mut right = Rect::new(buffer.area.width, 0, 0, 0);
    if left.width + text::width_of(&corner) < buffer.area.width {
        right = text::put_right(buffer, 0, &corner, theme::OVERLAY);
    }
    if let Some(target) = target(status, settings, controls) {
        let width = text::width_of(&target);
        let x = (buffer.area.width.saturating_sub(width) / 2).max(left.right() + 1);
        if x + width < right.x {
            text::put(buffer, x, 0, &target, theme::OVERLAY);
        } else {
            text::put_right(buffer, 1, &target, theme::OVERLAY);
        }
    }
    right
}

fn target(status: &Status, settings: &Settings, controls: &Controls) -> Option<Line<'static>> {
    let circuit_state =
        status.circuit_state.as_ref().map_or_else(String::new, |circuit_state| format!(": {circuit_state}"));
    let block = status.target.map(|block| Span::styled(format!(" {}{circuit_state} ", block.label()), Modifier::BOLD));
    let color = if status.is_target_hostile { theme::BAD } else { theme::INFO };
    let name =
        status.target_entity.as_ref().map(|name| Span::styled(format!(" {name} "), theme::badge(color))).or(block);
    if settings.view == ViewMode::FirstPerson {
        return name.map(Line::from);
    }
    let aim = Span::styled(format!(" aim {} ", controls.aim_height()), theme::INFO);
    Some([aim].into_iter().chain(name).collect())
}
