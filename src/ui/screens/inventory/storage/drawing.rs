//! How the page of slots looks.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Storage, behaviour_of};
use crate::content::{Behaviour, ItemStack};
use crate::sim::{ARMOR_SLOTS, CARRIED_SLOTS, ContainerId, HOTBAR_SLOTS, Slot, crafter_recipe};
use crate::ui::Scene;
use crate::ui::screens::Context;
use crate::ui::screens::inventory::caption;
use crate::ui::screens::inventory::grid::SlotGroup;
use crate::ui::widgets::{slot, text, theme};
use crate::world::{BlockEntity, Furnace};

impl Storage {
    pub(super) fn draw_slots(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) {
        let scene = context.scene;
        self.grid.arrange(self.groups(scene), area, context.plain);
        for (heading, row) in &self.grid.headings {
            Line::styled(format!(" {heading}"), theme::DIM).render(*row, buffer);
        }
        for &(id, place) in self.grid.places.iter().flatten() {
            self.draw_slot(buffer, id, place, context);
        }
        if let Some(BlockEntity::Furnace(furnace)) = self.container.and_then(|id| scene.world.block_entity(id.block()?))
        {
            self.draw_furnace(buffer, furnace);
        }
        self.draw_caption(buffer, context);
        if let (Some(pointer), Some(stack)) = (self.pointer, self.picked_stack(scene)) {
            let slot_height = self.grid.places[0][0].1.height;
            slot::draw_dragged(buffer, pointer, stack, slot_height, context.plain);
        }
    }

    fn groups(&self, scene: &Scene) -> Vec<SlotGroup> {
        let top = match self.container.map(|id| (id, behaviour_of(id, scene))) {
            None => SlotGroup::new("Worn", &(0..ARMOR_SLOTS).map(Slot::Armor).collect::<Vec<_>>()),
            Some((id, Behaviour::Furnace)) => {
                let slots = [(1, Furnace::FUEL), (4, Furnace::INPUT), (7, Furnace::OUTPUT)];
                let row = slots.map(|(column, slot)| (column, Slot::Stored(id, slot)));
                SlotGroup { heading: String::new(), rows: vec![row.into()] }
            }
            Some((id, behaviour)) => {
                let slots: Vec<_> = (0..scene.dimension.slots(id).len()).map(|slot| Slot::Stored(id, slot)).collect();
                if behaviour == Behaviour::Crafter {
                    let rows = slots.chunks(3).map(|row| (3..).zip(row.iter().copied()).collect());
                    SlotGroup { heading: "Grid".to_owned(), rows: rows.collect() }
                } else {
                    SlotGroup::new("Stored", &slots)
                }
            }
        };
        let carried: Vec<Slot> = (0..CARRIED_SLOTS).map(Slot::Carried).collect();
        let (hotbar, rest) = carried.split_at(HOTBAR_SLOTS);
        vec![top, SlotGroup::new("Carried", rest), SlotGroup::new("Hotbar", hotbar)]
    }

    fn picked_stack(&self, scene: &Scene) -> Option<ItemStack> {
        let picked = self.picked?;
        let stack = scene.stack_in(picked.from)?;
        stack.with_count(picked.count.min(stack.count))
    }

    fn draw_slot(&self, buffer: &mut Buffer, id: Slot, place: Rect, context: &Context) {
        let mut stack = context.scene.stack_in(id);
        let picked = self.picked.filter(|picked| picked.from == id);
        // What the pointer has carried off is not shown twice.
        if let Some(picked) = picked.filter(|picked| picked.has_left && self.pointer.is_some()) {
            stack = stack.and_then(|stack| stack.with_count(stack.count.saturating_sub(picked.count)));
        }
        let is_selected = id == self.cursor;
        slot::draw(buffer, place, stack, is_selected, context.plain);
        let place = place.intersection(buffer.area);
        if stack.is_none() && !place.is_empty() {
            let middle = Rect { y: place.y + (place.height - 1) / 2, height: 1, ..place };
            Line::styled(placeholder(id, context.scene), theme::BORDER).centered().render(middle, buffer);
        }
        let mark = match id {
            _ if picked.is_some() => Span::styled("*", theme::badge(theme::INFO)),
            _ if is_selected => Span::styled(">", theme::KEY),
            Slot::Carried(slot @ ..HOTBAR_SLOTS) => Span::styled((slot + 1).to_string(), theme::DIM),
            _ => return,
        };
        mark.render(place, buffer);
    }

    fn draw_caption(&self, buffer: &mut Buffer, context: &Context) {
        let (row, scene) = (self.grid.caption, context.scene);
        let under_cursor = scene.stack_in(self.cursor);
        let mut line = match (self.notice, self.picked_stack(scene)) {
            (Some(notice), _) => Line::styled(format!(" {notice} "), theme::BAD),
            (None, Some(stack)) => {
                let mut line =
                    Line::from(Span::styled(format!(" Moving {} {}", stack.count, stack.item.label()), theme::KEY));
                let other = under_cursor.filter(|other| other.item != stack.item);
                line.push_span(other.map_or_else(|| " ".to_owned(), |other| format!(" onto {} ", other.item.label())));
                line
            }
            (None, None) => match self.container.filter(|&id| behaviour_of(id, scene) == Behaviour::Crafter) {
                Some(id) if !matches!(self.cursor, Slot::Carried(_)) || under_cursor.is_none() => product(id, scene),
                _ => under_cursor
                    .map(|stack| caption::of_stack(stack, &context.settings.keys, row.width))
                    .unwrap_or_default(),
            },
        };
        // With no headings, the caption's row is also the line above the carried items.
        if self.grid.headings.is_empty() {
            let ending = "─ Carried ↓ ─";
            let room = usize::from(row.width).saturating_sub(line.width() + 1);
            let rule =
                room.checked_sub(ending.chars().count()).map_or("─".repeat(room), |rest| "─".repeat(rest) + ending);
            line.push_span(Span::styled(format!(" {rule}"), theme::BORDER));
        }
        line.render(row, buffer);
    }

    /// Draws the fire's bar beside the fuel, and the cooking's bar between the input and the output.
    fn draw_furnace(&self, buffer: &mut Buffer, furnace: &Furnace) {
        let shares = [("fire", furnace.fire, furnace.full_fire), ("cooking", furnace.cooked, Furnace::COOK_TICKS)];
        for (pair, (name, part, whole)) in self.grid.places[0].windows(2).zip(shares) {
            let (left, right) = (pair[0].1, pair[1].1);
            let (x, y) = (left.right() + 1, left.y + (left.height - 1) / 2);
            let width = (right.x - x).saturating_sub(1);
            let bar = text::bar((u64::from(part) * u64::from(width)).div_ceil(whole.max(1).into()) as u16, width);
            text::put(buffer, x, y, &bar, theme::PANEL);
            if left.height > 1 {
                Line::styled(name, theme::DIM).centered().render(Rect::new(x, y + 1, width, 1), buffer);
            }
        }
    }
}

/// What a crafter would make of what it holds.
fn product(crafter: ContainerId, scene: &Scene) -> Line<'static> {
    match crafter_recipe(scene.world.content, scene.dimension.slots(crafter)) {
        Some(recipe) => Line::styled(format!(" Makes {} {} ", recipe.count, recipe.makes.label()), theme::GOOD),
        None => Line::styled(" Makes nothing: it takes one item from each slot ", theme::DIM),
    }
}

/// The placeholder that an empty slot shows.
fn placeholder(slot: Slot, scene: &Scene) -> &'static str {
    match slot {
        Slot::Armor(place) => ["head", "chest", "legs", "feet"][place],
        Slot::Stored(ContainerId::Block(pos), place) => match scene.world.block_entity(pos) {
            Some(BlockEntity::Furnace(_)) => ["input", "fuel", "output"].get(place).unwrap_or(&""),
            Some(BlockEntity::Container(crafter)) if crafter.is_disabled(place) => "shut",
            _ => "·",
        },
        _ => "·",
    }
}
