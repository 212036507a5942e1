//! Health, food, armour, and breath or else experience, on either side above the hotbar.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::text::{Line, Span};

use crate::sim::Vitals;
use crate::ui::scene::SurvivalStatus;
use crate::ui::widgets::{text, theme};

/// A gauge at or below this many points is highlighted.
const LOW: u8 = 6;

pub fn draw(buffer: &mut Buffer, hotbar: Rect, survival: &SurvivalStatus) {
    let is_roomy = hotbar.width >= 70;
    let meter = |name: &'static str, symbol: &str, color: Color, tenths: u8, points: u32, is_low: bool| {
        let full = usize::from(tenths.min(10));
        let bar = [Span::styled(symbol.repeat(full), color), Span::styled("·".repeat(10 - full) + " ", theme::DIM)];

        let number = Span::styled(
            format!("{points:>2} "),
            if is_low { theme::badge(theme::BAD) } else { Modifier::BOLD.into() },
        );
        let mut spans = vec![Span::raw(name)];
        if is_roomy {
            spans.extend(bar);
        }
        spans.push(number);
        Line::from(spans)
    };
    let gauge = |name, symbol, color, points: u8| {
        meter(name, symbol, color, points.div_ceil(2), points.into(), points <= LOW && name != " Armour ")
    };
    let experience =
        survival.experience.map(|(level, tenths)| meter(" Level ", "▬", theme::GOOD, tenths, level, false));
    let left = [
        Some(gauge(" Health ", "♥", theme::HEALTH, survival.health)),
        (survival.armor > 0).then(|| gauge(" Armour ", "◆", theme::TEXT, survival.armor)),
    ];
    let right = [
        Some(gauge(" Food ", "●", theme::FOOD, survival.food)),
        (survival.breath < Vitals::FULL).then(|| gauge(" Breath ", "○", theme::INFO, survival.breath)).or(experience),
    ];
    for (y, (left, right)) in (0..hotbar.y).rev().zip(left.into_iter().zip(right)) {
        if let Some(line) = left {
            text::put(buffer, hotbar.x, y, &line, theme::OVERLAY);
        }
        if let Some(line) = right {
            text::put(buffer, hotbar.right().saturating_sub(text::width_of(&line)), y, &line, theme::OVERLAY);
        }
    }
}
