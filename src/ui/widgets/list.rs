//! A scrolling list with one selected row, worked by keys or the mouse.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget, Widget};

use super::{text, theme};
use crate::config::KeyName;
use crate::ui::events::MenuInput;

/// Columns that the selection's arrow and the scroll bar take from each row.
pub const MARGINS: u16 = 4;

/// Cells between the two arrows of a [`value_row`].
const VALUE_WIDTH: u16 = 14;

/// Which way a value, a page or the like is stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepDirection {
    Previous,
    Next,
}

impl StepDirection {
    /// The index beside `index` among `count`. The ends wrap.
    pub fn cycle(self, index: usize, count: usize) -> usize {
        match self {
            Self::Previous => (index + count - 1) % count,
            Self::Next => (index + 1) % count,
        }
    }

    /// The value beside `current` among `all`. The ends wrap.
    pub fn cycle_among<T: Clone + PartialEq>(self, all: &[T], current: &T) -> T {
        let index = all.iter().position(|value| value == current).unwrap_or(0);
        all[self.cycle(index, all.len())].clone()
    }
}

#[derive(Clone, Debug, Default)]
pub struct List {
    pub selected: usize,
    first_shown: usize,
    /// The area that the list was last drawn in.
    area: Rect,
}

impl List {
    /// Moves the selection among `length` rows. Returns the row if it was chosen, by Enter or a click.
    pub fn input(&mut self, input: &MenuInput, length: usize) -> Option<usize> {
        let last = length.checked_sub(1)?;
        let page = usize::from(self.area.height.max(1));
        let selected = self.selected.min(last);
        self.selected = match *input {
            MenuInput::Key(KeyName::Up) | MenuInput::BackTab => StepDirection::Previous.cycle(selected, length),
            MenuInput::Key(KeyName::Down | KeyName::Tab) => StepDirection::Next.cycle(selected, length),
            MenuInput::Key(KeyName::PageUp) => selected.saturating_sub(page),
            MenuInput::Key(KeyName::PageDown) => (selected + page).min(last),
            MenuInput::Key(KeyName::Home) => 0,
            MenuInput::Key(KeyName::End) => last,
            MenuInput::Wheel(rows) => selected.saturating_add_signed(rows).min(last),
            MenuInput::Hover(at) | MenuInput::Click(at) | MenuInput::ShiftClick(at) => {
                self.row_at(at).filter(|&row| row < length)?
            }
            _ => selected,
        };
        matches!(input, MenuInput::Key(KeyName::Enter) | MenuInput::Click(_) | MenuInput::ShiftClick(_))
            .then_some(self.selected)
    }

    /// Moves the rows in sight and the selection alike, so that the selection stays under the pointer.
    pub fn scroll(&mut self, rows: isize, length: usize) {
        self.selected = self.selected.saturating_add_signed(rows).min(length.saturating_sub(1));
        self.first_shown = self.first_shown.saturating_add_signed(rows);
    }

    /// Which way an input steps the selected [`value_row`], if it does. `is_chosen` is whether [`Self::input`] chose
    /// the row. A click on the left half of the value steps back.
    pub fn value_step(&self, input: &MenuInput, is_chosen: bool) -> Option<StepDirection> {
        let left_half = VALUE_WIDTH / 2 + 1..VALUE_WIDTH + 4;
        match *input {
            MenuInput::Key(KeyName::Left) => Some(StepDirection::Previous),
            MenuInput::Key(KeyName::Right | KeyName::Enter) => Some(StepDirection::Next),
            MenuInput::Click(_) if !is_chosen => None,
            MenuInput::Click(at) if left_half.contains(&self.columns_from_end(at)) => Some(StepDirection::Previous),
            MenuInput::Click(_) => Some(StepDirection::Next),
            _ => None,
        }
    }

    fn row_at(&self, at: Position) -> Option<usize> {
        self.area.contains(at).then(|| self.first_shown + usize::from(at.y - self.area.y))
    }

    /// Columns from the end of a row's text to `at`: 0 for its last cell.
    fn columns_from_end(&self, at: Position) -> u16 {
        self.area.right().saturating_sub(at.x + 1 + MARGINS / 2)
    }

    /// Draws the list. Each row has [`MARGINS`] fewer columns than `area`. Spans with a background of their own keep
    /// their colours when selected.
    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect, rows: Vec<Line>) {
        self.draw_lazily(buffer, area, rows.len(), &|index| rows[index].clone());
    }

    /// Like [`Self::draw`] for `length` rows, but asks `row` only for those that are in sight.
    pub fn draw_lazily<'a>(&mut self, buffer: &mut Buffer, area: Rect, length: usize, row: &dyn Fn(usize) -> Line<'a>) {
        let height = usize::from(area.height);
        self.area = area;
        if area.width <= MARGINS || height == 0 {
            return;
        }
        self.selected = self.selected.min(length.saturating_sub(1));
        self.first_shown = (self.first_shown.min(length.saturating_sub(height)))
            .clamp((self.selected + 1).saturating_sub(height), self.selected);
        for (index, place) in (self.first_shown..length).zip(area.rows()) {
            let row = row(index);
            let selected = index == self.selected;
            let padding = " ".repeat(usize::from(area.width - MARGINS + 1).saturating_sub(row.width()));
            let spans = [Span::raw(if selected { "> " } else { "  " })].into_iter().chain(row).chain([padding.into()]);
            let line: Line = spans
                .map(|span| if selected && span.style.bg.is_none() { span.style(theme::SELECTED) } else { span })
                .collect();
            line.render(Rect { width: place.width - 1, ..place }, buffer);
        }
        scroll_bar(buffer, area, self.first_shown, length);
    }
}

/// Draws a scroll bar in the last column of `area`, if `length` rows do not fit.
pub fn scroll_bar(buffer: &mut Buffer, area: Rect, first_shown: usize, length: usize) {
    let hidden = length.saturating_sub(area.height.into());
    if hidden > 0 && !area.is_empty() {
        let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight).begin_symbol(None).end_symbol(None);
        let bar = bar.track_symbol(Some("│")).track_style(theme::RAISED).thumb_style(theme::BORDER);
        bar.render(area, buffer, &mut ScrollbarState::new(hidden + 1).position(first_shown));
    }
}

/// A row for a list that is `width` wide: a label, and at the far end a value between the arrows that change it.
pub fn setting_row(label: &'static str, value: String, width: u16) -> Line<'static> {
    let arrows =
        vec![Span::styled("<", theme::BORDER), Span::styled(value, theme::ACCENT), Span::styled(">", theme::BORDER)];
    text::spread(label.into(), arrows.into(), width.saturating_sub(MARGINS))
}

/// A [`setting_row`] whose arrows stay in place as its value changes.
pub fn value_row(label: &'static str, value: &str, width: u16) -> Line<'static> {
    setting_row(label, format!("{value:^0$}", VALUE_WIDTH.into()), width)
}
