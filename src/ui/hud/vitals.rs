//! Health, food, armour, and breath or else experience, on either side above the hotbar.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::text::{Line, Span};

use crate::sim::Vitals;
use crate::ui::status::{LevelProgress, SurvivalStatus};
use crate::ui::widgets::{text, theme};

/// Health, food or breath at or below this many points is highlighted.
const LOW: u8 = 6;
/// Over a narrower hotbar a gauge is only its name and its number.
const MIN_WIDTH_FOR_BARS: u16 = 70;
const BAR_CELLS: usize = 10;

struct Gauge {
    name: &'static str,
    symbol: &'static str,
    color: Color,
    filled_cells: u8,
    number: u32,
    is_low: bool,
}

impl Gauge {
    /// A cell of the bar stands for two points.
    fn of_points(name: &'static str, symbol: &'static str, color: Color, points: u8) -> Self {
        Self { name, symbol, color, filled_cells: points.div_ceil(2), number: points.into(), is_low: points <= LOW }
    }

    fn of_level(LevelProgress { level, tenths }: LevelProgress) -> Self {
        Self { name: "Level", symbol: "▬", color: theme::GOOD, filled_cells: tenths, number: level, is_low: false }
    }

    fn line(&self, has_bar: bool) -> Line<'static> {
        let mut line = Line::raw(format!(" {} ", self.name));
        if has_bar {
            let filled = usize::from(self.filled_cells).min(BAR_CELLS);
            line.push_span(Span::styled(self.symbol.repeat(filled), self.color));
            line.push_span(Span::styled("·".repeat(BAR_CELLS - filled) + " ", theme::DIM));
        }
        let style = if self.is_low { theme::badge(theme::BAD) } else { Modifier::BOLD.into() };
        line + Span::styled(format!("{:>2} ", self.number), style)
    }
}

pub fn draw(buffer: &mut Buffer, hotbar: Rect, survival: &SurvivalStatus) {
    let mut left = vec![Gauge::of_points("Health", "♥", theme::HEALTH, survival.health)];
    if survival.armor > 0 {
        left.push(Gauge { is_low: false, ..Gauge::of_points("Armour", "◆", theme::TEXT, survival.armor) });
    }
    let mut right = vec![Gauge::of_points("Food", "●", theme::FOOD, survival.food)];
    if survival.breath < Vitals::FULL {
        right.push(Gauge::of_points("Breath", "○", theme::INFO, survival.breath));
    } else if let Some(progress) = survival.experience {
        right.push(Gauge::of_level(progress));
    }

    let has_bars = hotbar.width >= MIN_WIDTH_FOR_BARS;
    for (y, gauge) in (0..hotbar.y).rev().zip(left) {
        text::put(buffer, hotbar.x, y, &gauge.line(has_bars), theme::OVERLAY);
    }
    for (y, gauge) in (0..hotbar.y).rev().zip(right) {
        let line = gauge.line(has_bars);
        text::put(buffer, hotbar.right().saturating_sub(text::width_of(&line)), y, &line, theme::OVERLAY);
    }
}
