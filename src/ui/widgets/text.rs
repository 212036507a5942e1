//! Wording, wrapping and placing lines of text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use strum::VariantArray;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme;
use crate::config::{Action, Bindings};

/// The names and the arrows of the compass directions, indexed by [`crate::space::Look::octant`].
pub const HEADINGS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
pub const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

/// Turns a name such as `oak_log` into `Oak log`.
pub fn title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The keys of an action, such as `W/Up`.
pub fn keys_of(action: Action, bindings: &Bindings) -> String {
    let keys: Vec<String> = bindings.keys(action).iter().map(ToString::to_string).collect();
    if keys.is_empty() { "none".to_owned() } else { keys.join("/") }
}

/// The words with each `{action}` replaced by the keys of that action.
pub fn with_keys(words: &str, bindings: &Bindings) -> String {
    let mut words = words.to_owned();
    for &action in Action::VARIANTS {
        if !words.contains('{') {
            break;
        }
        words = words.replace(&format!("{{{action}}}"), &keys_of(action, bindings));
    }
    words
}

/// The keys of several actions that go together, such as `WASD`, `Arrows` or `1-9`.
pub fn keys_of_group(actions: &[Action], bindings: &Bindings) -> String {
    let keys: Vec<String> = actions.iter().map(|&action| keys_of(action, bindings)).collect();
    match keys.concat().as_str() {
        "UpLeftDownRight" => "Arrows".to_owned(),
        "123456789" => "1-9".to_owned(),
        joined if keys.len() > 2 && joined.chars().count() == keys.len() => joined.to_owned(),
        _ => keys.join(" "),
    }
}

/// A line of keys, each followed by what it does.
pub fn legend(entries: &[(&str, &str)]) -> Line<'static> {
    entries.iter().flat_map(|&(key, what)| legend_entry(key, what)).collect()
}

pub fn legend_entry(key: &str, what: &str) -> [Span<'static>; 2] {
    [Span::styled(format!(" {key}"), theme::KEY), Span::styled(format!(" {what} "), theme::TEXT)]
}

/// A time as `1:05`.
pub fn minutes_and_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

/// A line `width` cells wide, with `left` at its start and `right` at its end.
pub fn spread(mut left: Line<'static>, right: Line<'static>, width: u16) -> Line<'static> {
    let gap = usize::from(width).saturating_sub(left.width() + right.width()).max(1);
    left.push_span(" ".repeat(gap));
    left.extend(right);
    left
}

/// Wraps text into lines of at most `width` cells. Breaks at spaces and line ends, and within words that are too long.
pub fn wrap(text: &str, width: u16) -> Vec<String> {
    let width = usize::from(width.max(2));
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        let mut used = 0;
        for word in paragraph.split_inclusive(' ') {
            let mut word_moves_down = used > 0 && used + word.trim_end().width() > width;
            for letter in word.chars() {
                let cells = letter.width().unwrap_or(1);
                if std::mem::take(&mut word_moves_down) || (used + cells > width && letter != ' ') {
                    lines.push(std::mem::take(&mut line).trim_end().to_owned());
                    used = 0;
                }
                line.push(letter);
                used += cells;
            }
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// A bar of progress, `width` cells long, with `done` of them filled.
pub fn bar(done: u16, width: u16) -> Line<'static> {
    let (done, left) = (done.min(width).into(), width.saturating_sub(done).into());
    Line::from(vec![Span::styled("█".repeat(done), theme::ACCENT), Span::styled("·".repeat(left), theme::DIM)])
}

pub fn width_of(line: &Line) -> u16 {
    line.width().try_into().unwrap_or(u16::MAX)
}

/// Draws `line` from column `x` on a backing of `style` that is just as wide, cut off at the window's edge.
pub fn put(buffer: &mut Buffer, x: u16, y: u16, line: &Line, style: Style) -> Rect {
    let area = Rect::new(x, y, width_of(line), 1).intersection(buffer.area);
    fill(buffer, area, style);
    line.render(area, buffer);
    area
}

pub fn put_centered(buffer: &mut Buffer, y: u16, line: &Line, style: Style) -> Rect {
    put(buffer, buffer.area.width.saturating_sub(width_of(line)) / 2, y, line, style)
}

pub fn put_right(buffer: &mut Buffer, y: u16, line: &Line, style: Style) -> Rect {
    put(buffer, buffer.area.width.saturating_sub(width_of(line)), y, line, style)
}

/// Blanks `area` in `style`.
pub fn fill(buffer: &mut Buffer, area: Rect, style: Style) {
    let area = area.intersection(buffer.area);
    Clear.render(area, buffer);
    buffer.set_style(area, style);
}

/// The text or, if it is wider than `width` cells, its start and an ellipsis.
pub fn shortened(text: &str, width: u16) -> String {
    if text.width() <= width.into() {
        return text.to_owned();
    }
    let mut room = usize::from(width).saturating_sub(1);
    text.chars().take_while(|letter| take_room(&mut room, letter.width().unwrap_or(0))).chain(['…']).collect()
}

/// Takes `cells` off `room` if they fit in it, and returns whether they did.
pub fn take_room(room: &mut usize, cells: usize) -> bool {
    let fits = cells <= *room;
    if fits {
        *room -= cells;
    }
    fits
}
