//! A scrolling grid of items with one chosen, worked by keys or the mouse.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::grid::SlotHeight;
use crate::config::KeyName;
use crate::content::{Item, ItemStack};
use crate::ui::widgets::{list, slot, theme};

/// The rows of items that are in sight, if slots small enough for that exist.
const MIN_ROWS: u16 = 5;

#[derive(Default)]
pub(super) struct ItemGrid {
    items: Vec<&'static Item>,
    selected: usize,
    first_row: usize,
    /// The columns and the rows that were last in sight, or 0 before the first drawing.
    columns: usize,
    rows: usize,
    /// The index of each item in sight, and where it was last drawn.
    places: Vec<(usize, Rect)>,
    /// Where the scroll bar was last drawn.
    scroll_bar: Rect,
}

impl ItemGrid {
    /// Replaces the items, and chooses the first.
    pub fn show(&mut self, items: Vec<&'static Item>) {
        *self = Self { items, columns: self.columns, rows: self.rows, ..Self::default() };
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    pub fn chosen(&self) -> Option<&'static Item> {
        self.items.get(self.selected).copied()
    }

    pub fn is_in_top_row(&self) -> bool {
        self.selected < self.columns.max(1)
    }

    /// The height of the slots, as they were last drawn.
    pub fn slot_height(&self) -> u16 {
        self.places.first().map_or(1, |(_, place)| place.height)
    }

    /// Chooses the item at `at` and returns it, if there is one.
    pub fn point_at(&mut self, at: Position) -> Option<&'static Item> {
        self.selected = self.places.iter().find(|(_, place)| place.contains(at))?.0;
        self.chosen()
    }

    pub fn press(&mut self, key: KeyName) {
        let columns = self.columns.max(1);
        let last = self.items.len().saturating_sub(1);
        match key {
            KeyName::Left => self.selected = self.selected.saturating_sub(1),
            KeyName::Right => self.selected = (self.selected + 1).min(last),
            KeyName::Up => self.selected = self.selected.checked_sub(columns).unwrap_or(self.selected),
            KeyName::Down => self.selected = (self.selected + columns).min(last),
            KeyName::Home => self.selected = 0,
            KeyName::End => self.selected = last,
            KeyName::PageUp => self.scroll(-(self.rows as isize)),
            KeyName::PageDown => self.scroll(self.rows as isize),
            _ => {}
        }
    }

    /// Moves the rows in sight and the choice alike, so that the choice stays under the pointer.
    pub fn scroll(&mut self, rows: isize) {
        let columns = self.columns.max(1);
        let row = (self.selected / columns).saturating_add_signed(rows).min(self.row_count().saturating_sub(1));
        self.selected = (row * columns + self.selected % columns).min(self.items.len().saturating_sub(1));
        self.first_row = self.first_row.saturating_add_signed(rows).min(self.hidden_rows());
    }

    /// Scrolls to the place on the scroll bar that `at` is on, if it is on the bar.
    pub fn drag_scroll_bar(&mut self, at: Position) {
        if self.scroll_bar.contains(at) {
            let length = usize::from(self.scroll_bar.height - 1).max(1);
            let row = usize::from(at.y - self.scroll_bar.y) * self.hidden_rows() / length;
            self.scroll(row as isize - self.first_row as isize);
        }
    }

    /// Draws the items in sight. The chosen one is marked only if the grid `has_focus`.
    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect, has_focus: bool, plain: bool) {
        // The last column is the scroll bar's.
        let room = area.width.saturating_sub(1);
        let columns = (room / if room >= 110 { 14 } else { 9 }).max(1);
        let pitch = (room + 1) / columns;
        let width = pitch.saturating_sub(1);
        let height = SlotHeight::fitting(MIN_ROWS.min(area.height / 2).max(1), area.height, width, plain);
        self.columns = columns.into();
        self.rows = ((area.height + height.gap) / height.pitch()).max(1).into();
        let row = self.selected / self.columns;
        self.first_row = self.first_row.min(self.hidden_rows()).clamp((row + 1).saturating_sub(self.rows), row);
        let x = area.x + (room + 1 - columns * pitch) / 2;
        let in_sight = (self.first_row * self.columns..self.items.len()).take(self.rows * self.columns);
        let place = |cell: u16| {
            Rect::new(x + cell % columns * pitch, area.y + cell / columns * height.pitch(), width, height.rows)
        };
        self.places = in_sight.zip(0..).map(|(index, cell)| (index, place(cell).intersection(area))).collect();
        for &(index, place) in &self.places {
            let is_selected = has_focus && index == self.selected;
            slot::draw(buffer, place, Some(ItemStack::new(self.items[index], 1)), is_selected, plain);
            if is_selected {
                Span::styled(">", theme::KEY).render(place, buffer);
            }
        }
        self.scroll_bar = area.columns().next_back().unwrap_or_default();
        let pitch = usize::from(height.pitch());
        list::scroll_bar(buffer, area, self.first_row * pitch, self.hidden_rows() * pitch + usize::from(area.height));
    }

    fn row_count(&self) -> usize {
        self.items.len().div_ceil(self.columns.max(1))
    }

    fn hidden_rows(&self) -> usize {
        self.row_count().saturating_sub(self.rows)
    }
}
