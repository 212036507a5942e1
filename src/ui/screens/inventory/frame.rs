//! The panel around a page, which grows with the window. Its edges carry the tabs and the buttons.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Borders, Widget};

use super::PageCommand;
use crate::sim::HOTBAR_SLOTS;
use crate::ui::hud::hotbar;
use crate::ui::widgets::{text, theme};

const COLUMNS: u16 = HOTBAR_SLOTS as u16;
/// The most columns from the start of one slot to the start of the next.
const MAX_PITCH: u16 = 16;
const MAX_HEIGHT: u16 = 52;
/// In a narrower window the panel has no sides, and leaves their columns to the slots.
const MIN_WIDTH_FOR_SIDES: u16 = 84;
/// In a lower window a page that has no hotbar below it takes the hotbar's rows too.
const MIN_HEIGHT_FOR_MARGIN: u16 = 40;

/// A key and what it does.
pub(super) struct PageButton {
    key: String,
    label: &'static str,
    /// What a click does, or `None` if the button only names its keys.
    command: Option<PageCommand>,
}

impl PageButton {
    pub fn new(key: impl Into<String>, label: &'static str, command: PageCommand) -> Self {
        Self { key: key.into(), label, command: Some(command) }
    }

    pub fn hint(key: String, label: &'static str) -> Self {
        Self { key, label, command: None }
    }

    fn line(&self) -> Line<'static> {
        text::legend(&[(self.key.as_str(), self.label)])
    }
}

fn total_width(buttons: &[PageButton]) -> u16 {
    buttons.iter().map(|button| text::width_of(&button.line())).fold(0, u16::saturating_add)
}

#[derive(Default)]
pub(super) struct PageFrame {
    /// The panel as it was last drawn, less its corners.
    edges: Rect,
    /// Each tab and button, where it was last drawn.
    clickable: Vec<(PageCommand, Rect)>,
}

impl PageFrame {
    /// Draws the empty panel, and returns the page's area.
    pub fn draw(&mut self, buffer: &mut Buffer, is_above_hotbar: bool) -> Rect {
        let mut within = buffer.area;
        if is_above_hotbar || within.height >= MIN_HEIGHT_FOR_MARGIN {
            within.height = hotbar::area(buffer.area).y;
        }
        let (width, side, borders) = if within.width >= MIN_WIDTH_FOR_SIDES {
            let pitch = ((within.width - 3) / COLUMNS).min(MAX_PITCH);
            (pitch * COLUMNS + 3, 2, Borders::ALL)
        } else {
            (within.width, 0, Borders::TOP | Borders::BOTTOM)
        };
        let panel = within.centered(Constraint::Length(width), Constraint::Length(MAX_HEIGHT));
        text::fill(buffer, panel, theme::PANEL);
        Block::new()
            .borders(borders)
            .border_type(BorderType::Rounded)
            .border_style(theme::BORDER)
            .render(panel, buffer);
        self.edges = panel.inner(Margin::new(side, 0));
        self.clickable.clear();
        panel.inner(Margin::new(side, 1))
    }

    /// Draws the tabs on the left and `buttons` on the right. Where room is short, labels keep only their first word.
    pub fn draw_upper_edge(
        &mut self,
        buffer: &mut Buffer,
        titles: &[String],
        current: usize,
        turning_key: &str,
        mut buttons: Vec<PageButton>,
    ) {
        let Rect { mut x, y, width, .. } = self.edges;
        let tabs_width: usize = titles.iter().map(|title| title.len() + 2).sum();
        let is_tight = tabs_width + usize::from(total_width(&buttons)) > width.into();
        for (index, title) in titles.iter().enumerate() {
            let title = if is_tight { title.split(' ').next().unwrap_or(title) } else { title };
            let style = if index == current { theme::SELECTED } else { theme::FIELD };
            let tab = text::put(buffer, x, y, &Line::raw(format!(" {title} ")), style);
            self.clickable.push((PageCommand::TurnTo(index), tab));
            x = tab.right();
        }
        if is_tight {
            for button in &mut buttons {
                button.label = button.label.split(' ').next().unwrap_or(button.label);
            }
        }
        let buttons_x = self.edges.right().saturating_sub(total_width(&buttons)).max(x);
        let next = [PageButton::new(turning_key, "next page", PageCommand::TurnTo((current + 1) % titles.len()))];
        if x + total_width(&next) <= buttons_x {
            self.draw_buttons(buffer, Position::new(x, y), &next);
        }
        self.draw_buttons(buffer, Position::new(buttons_x, y), &buttons);
    }

    /// Draws as many of `buttons` as fit, and then `last`.
    pub fn draw_lower_edge(&mut self, buffer: &mut Buffer, mut buttons: Vec<PageButton>, last: PageButton) {
        buttons.push(last);
        while buttons.len() > 1 && total_width(&buttons) > self.edges.width {
            buttons.remove(buttons.len() - 2);
        }
        let x = self.edges.x + self.edges.width.saturating_sub(total_width(&buttons)) / 2;
        self.draw_buttons(buffer, Position::new(x, self.edges.bottom().saturating_sub(1)), &buttons);
    }

    pub fn command_at(&self, at: Position) -> Option<PageCommand> {
        self.clickable.iter().find(|(_, place)| place.contains(at)).map(|&(command, _)| command)
    }

    fn draw_buttons(&mut self, buffer: &mut Buffer, mut at: Position, buttons: &[PageButton]) {
        for button in buttons {
            let place = text::put(buffer, at.x, at.y, &button.line(), theme::PANEL);
            at.x = place.right();
            if let Some(command) = button.command {
                self.clickable.push((command, place));
            }
        }
    }
}
