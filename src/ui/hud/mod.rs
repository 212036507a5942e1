//! The HUD, which is drawn over the world during play.
//!
//! ```text
//! position, facing, time     target                  help, menu
//! goal, bearings, effects                             small map
//! state badges           dig progress, sign
//! messages                                                     captions
//!                           key hints
//! armour                      toast                     breath
//! health                     held item                     food
//!                             hotbar
//! ```

mod badges;
mod captions;
mod diagram;
mod halt;
mod hints;
pub mod hotbar;
mod journey;
mod messages;
pub mod minimap;
mod top_line;
mod vitals;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

pub use halt::Halt;
pub use hints::Hints;
pub use messages::{Messages, Tone};

use super::controls::Controls;
use super::screens::Context;
use super::widgets::{text, theme};
use super::{PROGRESS_STEPS, Status};
use crate::config::Settings;
use crate::content::Goal;
use crate::sound::CaptionLine;

/// Draws all of the HUD but the messages, and returns the area that opens the menu when clicked.
pub fn draw(buffer: &mut Buffer, context: &Context, controls: &Controls, halt: Option<&Halt>) -> Rect {
    let (status, settings) = (&context.scene.status, context.settings);
    for (y, line) in (1..).zip(left_lines(context, controls, halt, buffer.area.width)) {
        text::put(buffer, 0, y, &line, theme::OVERLAY);
    }
    let menu_button = top_line::draw(buffer, context, controls);
    if let Some(map) = minimap::viewport(buffer.area, context.scene, settings) {
        minimap::draw(buffer, map, context.scene);
    }
    for (y, line) in (buffer.area.height / 2 + 3..).zip(middle_lines(status, settings, buffer.area.width)) {
        text::put_centered(buffer, y, &line, theme::OVERLAY);
    }
    if !status.spectating {
        hotbar::draw(buffer, status, context.plain);
    }
    if let Some(survival) = &status.survival {
        vitals::draw(buffer, hotbar::area(buffer.area), survival);
    }
    menu_button
}

/// The lines at the left, under the top line. A boss takes the goal's place.
fn left_lines(context: &Context, controls: &Controls, halt: Option<&Halt>, width: u16) -> Vec<Line<'static>> {
    let (status, settings) = (&context.scene.status, context.settings);
    let mut lines = match (&status.journey.boss, context.goal()) {
        (Some(boss), _) => vec![journey::boss(boss, settings)],
        (None, Some(goal)) => goal_lines(goal, settings, width),
        (None, None) => Vec::new(),
    };
    lines.extend(journey::lines(&status.journey, settings));
    lines.extend(badges::lines(status, settings, controls, halt));
    lines.extend(diagram::lines(&status.probes, width, context.plain));
    lines
}

/// The lines under the middle of the view.
fn middle_lines(status: &Status, settings: &Settings, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    lines.extend(journey::waiting(&status.journey, settings));
    lines.extend(status.dig_progress.map(|done| text::bar(done.into(), PROGRESS_STEPS.into())));
    if let Some(sign) = &status.sign {
        lines.extend(text::wrap(sign, width.min(32)).into_iter().map(|line| Line::raw(format!(" {line} "))));
    }
    lines
}

/// Draws the rows above the hotbar, from the bottom up, and the captions where those leave room.
pub fn draw_messages(buffer: &mut Buffer, context: &Context, hints: &Hints, captions: &[CaptionLine]) {
    let mut taken: Vec<Rect> = Vec::new();
    let Rect { width, height, .. } = buffer.area;
    let mut rows = (height / 4..hotbar::area(buffer.area).y).rev();
    let status = &context.scene.status;
    // Between the gauges there is room only for a short item name. The name and the toast each keep their row even
    // when empty, so that nothing else moves. A toast that would cover a gauge goes a row higher.
    let room = if status.survival.is_some() { width.saturating_sub(46) } else { width };
    let toast = context.messages.toast();
    let has_upper_gauges = status.survival.is_some_and(|survival| survival.armor > 0 || survival.experience.is_some());
    let mut lines = vec![held_item(status, room)];
    if has_upper_gauges && toast.as_ref().is_some_and(|line| text::width_of(line) > room) {
        lines.push(None);
    }
    lines.push(toast);
    for (line, y) in lines.into_iter().zip(&mut rows) {
        if let Some(line) = line {
            taken.push(text::put_centered(buffer, y, &line, theme::OVERLAY));
        }
    }
    if context.settings.hints
        && let Some(line) = hints.line(&context.settings.keys, context.scene, width)
        && let Some(y) = rows.next()
    {
        taken.push(text::put_centered(buffer, y, &line, theme::OVERLAY));
    }
    for (y, line) in rows.zip(context.messages.recent(width.min(100)).iter().rev().take(10)) {
        taken.push(text::put(buffer, 0, y, line, theme::OVERLAY));
    }
    taken.extend(minimap::viewport(buffer.area, context.scene, context.settings).map(minimap::frame_area));
    captions::draw(buffer, captions, context.settings.view, &taken);
}

/// The name of the item in hand and where it will point, or as much of that as fits in `room` columns.
fn held_item(status: &Status, room: u16) -> Option<Line<'static>> {
    let stack = status.hotbar[status.selected].filter(|_| !status.spectating)?;
    let color = if stack.enchantments().is_empty() { theme::TEXT } else { theme::ENCHANTED };
    let name = Line::from(Span::styled(format!(" {} ", stack.item.label()), color));
    let whole = status.pointing.map(|way| name.clone() + Span::styled(format!("will point {way} "), theme::INFO));
    whole.into_iter().chain([name]).find(|line| text::width_of(line) <= room)
}

/// The goal's text in lines, with each `{action}` replaced by the keys bound to that action.
pub fn goal_lines(goal: &Goal, settings: &Settings, width: u16) -> Vec<Line<'static>> {
    let words = text::with_keys(&goal.text, &settings.keys);
    let mut lines = Vec::new();
    for line in text::wrap(&words, width.saturating_sub(8)) {
        let label = if lines.is_empty() { " Goal " } else { "      " };
        lines.push(Line::from(vec![Span::styled(label, theme::HEADING), Span::raw(line + " ")]));
    }
    lines
}
