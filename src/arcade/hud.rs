//! The text over a game: its name and statistics at the top, its keys at the bottom, and a banner between.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::game::{GameHud, GameKind};
use super::scores::Leaderboard;
use crate::config::{Action, Bindings};
use crate::ui::widgets::{text, theme};

/// The area whose edges the HUD follows. A wall of tiles does not grow with the window, so its HUD stays within the
/// middle 80×24 cells.
pub fn area(window: Rect, shows_wall_tiles: bool) -> Rect {
    if !shows_wall_tiles {
        return window;
    }
    Rect::new((window.width / 2).saturating_sub(40), (window.height / 2).saturating_sub(12), 80, 24)
        .intersection(window)
}

pub fn draw_top_line(buffer: &mut Buffer, area: Rect, kind: GameKind, hud: &GameHud, leaderboard: &Leaderboard) {
    let name = kind.to_string();
    let best = leaderboard.tables.get(&name).and_then(|results| results.first());
    let best = best.map(|result| ("Best", result.measure.to_string()));
    let mut line = Line::from(Span::styled(format!(" {} ", text::title(&name)), theme::HEADING));
    for (label, value) in hud.stats.iter().chain(&best) {
        line.extend([Span::styled(format!(" {label} "), theme::DIM), Span::styled(format!("{value} "), theme::KEY)]);
    }
    text::put(buffer, area.x, area.y, &line, theme::OVERLAY);
    if let Some(notice) = &hud.notice {
        let badge = Line::styled(format!(" {notice} "), theme::badge(theme::GOOD));
        text::put(buffer, area.right().saturating_sub(text::width_of(&badge)), area.y, &badge, theme::OVERLAY);
    }
}

/// Draws the game's own `legend`, followed by those of the keys that all games share for which there is room.
pub fn draw_legend(buffer: &mut Buffer, area: Rect, mut legend: Line<'static>, keys: &Bindings) {
    let key = |action| text::keys_of(action, keys);
    for (keys, what) in [(key(Action::View), "view"), (key(Action::Pause), "pause"), ("Esc".to_owned(), "menu")] {
        let entry = text::legend(&[(&keys, what)]);
        if text::width_of(&legend) + text::width_of(&entry) <= area.width {
            legend.extend(entry);
        }
    }
    text::put_centered(buffer, area.bottom() - 1, &legend, theme::OVERLAY);
}

pub fn draw_banner(buffer: &mut Buffer, area: Rect, banner: &str) {
    let line = Line::styled(format!("  {banner}  "), theme::KEY);
    text::put_centered(buffer, area.y + area.height * 3 / 4, &line, theme::OVERLAY);
}
