//! The arcade's menu, with the high scores of the chosen game beside it. It also shows a game's result.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::game::{GameKind, Outcome};
use super::scores::{Leaderboard, MAX_SCORES};
use crate::config::Bindings;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{panel, text, theme};

const WIDTH: u16 = 74;
const GAMES: [GameKind; 5] = [
    GameKind::Maze { rows: 6, columns: 6 },
    GameKind::DEFAULT_MAZE,
    GameKind::Maze { rows: 20, columns: 20 },
    GameKind::Stack,
    GameKind::Bricks,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuEntry {
    Resume,
    Again,
    Play(GameKind),
    Leave,
}

/// Why the menu is open.
#[derive(Clone, Debug, PartialEq)]
pub enum MenuReason {
    /// No game has been chosen yet.
    NoGame,
    Paused,
    GameOver(Outcome),
}

/// What the menu shows besides its entries.
pub struct MenuContent<'a> {
    pub kind: GameKind,
    pub leaderboard: &'a Leaderboard,
    pub error: Option<&'a str>,
    /// The label of [`MenuEntry::Leave`].
    pub leave_label: &'a str,
}

pub struct ArcadeMenu {
    pub reason: MenuReason,
    entries: Vec<MenuEntry>,
    list: List,
}

impl ArcadeMenu {
    pub fn new(reason: MenuReason) -> Self {
        let first: &[MenuEntry] = match reason {
            MenuReason::NoGame => &[],
            MenuReason::Paused => &[MenuEntry::Resume, MenuEntry::Again],
            MenuReason::GameOver(_) => &[MenuEntry::Again],
        };
        let entries = first.iter().copied().chain(GAMES.map(MenuEntry::Play)).chain([MenuEntry::Leave]).collect();
        Self { reason, entries, list: List::default() }
    }

    pub fn escape(&self) -> MenuEntry {
        if self.reason == MenuReason::Paused { MenuEntry::Resume } else { MenuEntry::Leave }
    }

    /// Returns the entry that was chosen. At the end of a game the space bar chooses nothing, since the player may
    /// still be pressing it.
    pub fn input(&mut self, input: &MenuInput, keys: &Bindings) -> Option<MenuEntry> {
        if matches!((&self.reason, input), (MenuReason::GameOver(_), MenuInput::Type { typed: ' ', .. })) {
            return None;
        }
        self.list.input(&input.as_navigation(keys), self.entries.len()).map(|row| self.entries[row])
    }

    pub fn draw(&mut self, buffer: &mut Buffer, content: &MenuContent) {
        let outcome = if let MenuReason::GameOver(outcome) = &self.reason { Some(outcome) } else { None };
        let error = content.error.map_or_else(Vec::new, |error| text::wrap(error, WIDTH));
        let heights = [if outcome.is_some() { 2 } else { 0 }, MAX_SCORES as u16 + 1, error.len() as u16];
        let escape = if self.escape() == MenuEntry::Resume { "resume" } else { "leave" };
        let legend = text::legend(&[("Enter", "choose"), ("Esc", escape)]);
        let title = outcome.map_or("Arcade", |outcome| outcome.headline);
        let area = panel::draw(buffer, title, (WIDTH, heights.iter().sum()), legend);
        let [top, middle, bottom] =
            area.layout(&Layout::vertical([Constraint::Length(heights[0]), Constraint::Fill(1), heights[2].into()]));
        let [left, right] = middle.layout(&Layout::horizontal([Constraint::Length(22), Constraint::Fill(1)]));

        if let Some(Outcome { measure, details, .. }) = outcome {
            let praise = if content.leaderboard.place == Some(0) { "  A new best!" } else { "" };
            let spans = [
                Span::styled(format!("{} {measure}", measure.name()), theme::KEY),
                Span::raw(format!("  {details}")),
                Span::styled(praise, theme::GOOD),
            ];
            Line::from_iter(spans).centered().render(top, buffer);
        }
        let label = |entry: &MenuEntry| match entry {
            MenuEntry::Resume => "Resume".to_owned(),
            MenuEntry::Again => if outcome.is_some() { "Play again" } else { "Start again" }.to_owned(),
            MenuEntry::Play(kind) => text::title(&kind.to_string()),
            MenuEntry::Leave => content.leave_label.to_owned(),
        };
        self.list.draw(buffer, left, self.entries.iter().map(label).map(Line::from).collect());
        let kind = if let MenuEntry::Play(kind) = self.entries[self.list.selected] { kind } else { content.kind };
        draw_best(buffer, right, content, kind);
        for (line, row) in error.into_iter().zip(bottom.rows()) {
            Line::styled(line, theme::BAD).render(row, buffer);
        }
    }
}

fn draw_best(buffer: &mut Buffer, area: Rect, content: &MenuContent, kind: GameKind) {
    let records = content.leaderboard.tables.get(&kind.to_string()).map_or(&[][..], Vec::as_slice);
    let own = content.leaderboard.place.filter(|_| kind == content.kind);
    let mut lines = vec![Line::styled(format!(" Best of {kind}"), theme::HEADING)];
    lines.extend(records.iter().enumerate().map(|(place, record)| {
        Line::styled(record.line(place), if Some(place) == own { theme::badge(theme::GOOD) } else { theme::PANEL })
    }));
    if records.is_empty() {
        lines.push(Line::styled(" No results yet", theme::DIM));
    }
    for (line, row) in lines.into_iter().zip(area.rows()) {
        line.render(row, buffer);
    }
}
