//! Slots laid out in rows, with a cursor among them.

use ratatui::layout::{Position, Rect};

use crate::config::KeyName;
use crate::sim::{HOTBAR_SLOTS, Slot};

const COLUMNS: u16 = HOTBAR_SLOTS as u16;

/// The rows that a slot takes, and the empty rows between one row of slots and the next.
#[derive(Clone, Copy)]
pub struct SlotHeight {
    pub rows: u16,
    pub gap: u16,
}

impl SlotHeight {
    /// The greatest height for which `count` rows of slots, `width` columns each, fit in `room` rows. Glyphs gain nothing
    /// from being large, so with `plain` a slot has at most two rows.
    pub fn fitting(count: u16, room: u16, width: u16, plain: bool) -> Self {
        // Each entry is the rows, the gap and the least width.
        let sizes = [(5, 1, 11), (5, 0, 11), (3, 1, 7), (3, 0, 7), (2, 1, 0), (2, 0, 0)];
        let fitting = sizes.into_iter().filter(|&(rows, _, least)| width >= least && (rows <= 2 || !plain));
        let mut heights = fitting.map(|(rows, gap, _)| Self { rows, gap });
        heights.find(|height| height.of(count) <= room).unwrap_or(Self { rows: 1, gap: 0 })
    }

    /// The rows from the top of one row of slots to the top of the next.
    pub fn pitch(self) -> u16 {
        self.rows + self.gap
    }

    /// The rows that `count` rows of slots take.
    fn of(self, count: u16) -> u16 {
        (count * self.pitch()).saturating_sub(self.gap)
    }
}

/// Slots that belong together, such as a chest's.
pub struct SlotGroup {
    pub heading: String,
    /// The rows of slots. Each slot is in one of nine columns.
    pub rows: Vec<Vec<(u16, Slot)>>,
}

impl SlotGroup {
    pub fn new(heading: impl Into<String>, slots: &[Slot]) -> Self {
        let rows = slots.chunks(HOTBAR_SLOTS).map(|row| (0..).zip(row.iter().copied()).collect());
        Self { heading: heading.into(), rows: rows.collect() }
    }
}

#[derive(Default)]
pub struct Grid {
    /// Each slot and its area as last laid out, row by row.
    pub places: Vec<Vec<(Slot, Rect)>>,
    /// The headings that there is room for, with their rows.
    pub headings: Vec<(String, Rect)>,
    /// The row for the name of the chosen stack.
    pub caption: Rect,
}

impl Grid {
    /// Lays the groups out in the middle of `area`, as large as they fit. If there is no room for headings, the caption
    /// parts the first group from the rest.
    pub fn arrange(&mut self, groups: Vec<SlotGroup>, area: Rect, plain: bool) {
        let count = groups.iter().map(|group| group.rows.len() as u16).sum();
        let pitch = (area.width + 1) / COLUMNS;
        let width = pitch.saturating_sub(1);
        let room = area.height.saturating_sub(1);
        let height = SlotHeight::fitting(count, room, width, plain);
        let spare = room.saturating_sub(height.of(count));
        // The first heading needs a row of its own, and the others can stand in the gaps between rows of slots.
        let breaks = groups.len() as u16 - 1;
        let rows_for_headings = |rows_between: u16| 1 + breaks * (rows_between - height.gap);
        let rows_between = [2, 1].into_iter().find(|&rows| rows_for_headings(rows) <= spare);
        let unused = spare - rows_between.map_or(0, rows_for_headings);
        let x = area.x + (area.width + 1 - pitch * COLUMNS) / 2;
        let row_at = |y| Rect { x, y, width: area.right() - x, height: 1 }.intersection(area);
        let mut y = area.y + unused / 2;
        self.places.clear();
        self.headings.clear();
        for (index, group) in groups.into_iter().enumerate() {
            if let Some(rows_between) = rows_between {
                y += if index == 0 { 1 } else { rows_between };
                self.headings.push((group.heading, row_at(y - 1)));
            } else if index > 0 {
                y += height.gap;
                if index == 1 {
                    self.caption = row_at(y);
                    y += 1;
                }
            }
            for (number, row) in (0..).zip(&group.rows) {
                let place = |column| Rect::new(x + column * pitch, y + number * height.pitch(), width, height.rows);
                self.places.push(row.iter().map(|&(column, slot)| (slot, place(column))).collect());
            }
            y += height.of(group.rows.len() as u16);
        }
        if rows_between.is_some() {
            self.caption = row_at(y + unused.min(1));
        }
    }

    pub fn slot_at(&self, at: Position) -> Option<Slot> {
        self.places.iter().flatten().find(|(_, place)| place.contains(at)).map(|&(slot, _)| slot)
    }

    /// The slot that an arrow key leads to. The edges wrap.
    pub fn step(&self, from: Slot, key: KeyName) -> Option<Slot> {
        let find = |(row, slots): (usize, &Vec<(Slot, Rect)>)| Some((row, slots.iter().position(|s| s.0 == from)?));
        let (row, column) = self.places.iter().enumerate().find_map(find)?;
        let slots = &self.places[row];
        let rows = self.places.len();
        let nearest_in = |row: usize| self.places[row % rows].iter().min_by_key(|s| s.1.x.abs_diff(slots[column].1.x));
        let (slot, _) = match key {
            KeyName::Left => slots.get((column + slots.len() - 1) % slots.len()),
            KeyName::Right => slots.get((column + 1) % slots.len()),
            KeyName::Up => nearest_in(row + rows - 1),
            KeyName::Down => nearest_in(row + 1),
            _ => None,
        }?;
        Some(*slot)
    }
}
