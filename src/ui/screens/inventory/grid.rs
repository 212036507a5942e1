//! Slots laid out in rows, with a cursor among them.

use ratatui::layout::{Position, Rect};

use crate::config::KeyName;
use crate::sim::{HOTBAR_SLOTS, Slot};

const COLUMNS: u16 = HOTBAR_SLOTS as u16;

/// A row of slots, each in one of nine columns.
pub struct SlotRow {
    pub slots: Vec<(u16, Slot)>,
    /// The heading of the group that this row starts. It is drawn above the row where there is room.
    pub heading: Option<String>,
}

#[derive(Default)]
pub struct Grid {
    /// Each slot and its area as last laid out, row by row.
    pub places: Vec<Vec<(Slot, Rect)>>,
}

impl Grid {
    /// Lays the rows out in `area`, as large as they fit, and returns the headings with their places.
    pub fn arrange(&mut self, rows: Vec<SlotRow>, area: Rect) -> Vec<(String, Rect)> {
        let count = rows.len() as u16;
        let groups = rows.iter().filter(|row| row.heading.is_some()).count() as u16;
        let height = if count * 2 <= area.height { 2 } else { 1 };
        let has_headings = count * height + groups <= area.height;
        let pitch = (area.width + 1) / COLUMNS;
        let mut y = area.y;
        let mut headings = Vec::new();
        self.places.clear();
        for SlotRow { slots, heading } in rows {
            if has_headings && let Some(heading) = heading {
                headings.push((heading, Rect { y, height: 1, ..area }));
                y += 1;
            }
            let place = |column| Rect::new(area.x + column * pitch, y, pitch.saturating_sub(1), height);
            self.places.push(slots.into_iter().map(|(column, slot)| (slot, place(column))).collect());
            y += height;
        }
        headings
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
