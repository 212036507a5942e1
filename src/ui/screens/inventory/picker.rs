//! In creative, filling the hotbar from everything there is.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Context, Page, Search, Step};
use crate::config::{Action, KeyName};
use crate::content::Item;
use crate::sim::{HOTBAR_SLOTS, InventoryAction};
use crate::ui::Request;
use crate::ui::gesture::Gesture;
use crate::ui::hud::hotbar;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{icon, panel, text};

#[derive(Default)]
pub struct Picker {
    list: List,
    search: Search,
    /// The window that it was last drawn in, which says where the hotbar is.
    window: Rect,
}

impl Picker {
    fn items(&self, context: &Context) -> Vec<&'static Item> {
        let items = context.scene.world.content.items.iter();
        let mut found: Vec<_> = items.filter_map(|item| Some((self.search.rank(&item.name)?, item))).collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, item)| item).collect()
    }
}

impl Page for Picker {
    fn title(&self, _: &Context) -> String {
        "Blocks and items".to_owned()
    }

    fn legend(&self, context: &Context) -> Line<'static> {
        let slots = text::keys_of_group(&Action::SLOTS, &context.settings.keys);
        text::legend([("Enter", "hold"), (&slots, "put in slot"), ("Esc", "close")])
    }

    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step {
        let (items, selected) = (self.items(context), context.scene.status.selected);
        let action = gesture.action(&context.settings.keys);
        let slot = match *gesture {
            Gesture::Click(at) => hotbar::slot_at(self.window, at),
            Gesture::Type { typed, .. } if typed.is_alphabetic() => None,
            _ => Action::SLOTS.iter().position(|&slot| Some(slot) == action),
        };
        let select = |slot| Step::Ask(Request::Do(InventoryAction::Select(slot % HOTBAR_SLOTS)));
        let conjure = |item, slot| Request::Do(InventoryAction::Conjure { item, slot });
        match (gesture, slot) {
            (Gesture::Click(_), Some(slot)) => return select(slot),
            (_, Some(slot)) => {
                return items.get(self.list.selected).map_or(Step::Stay, |item| Step::Ask(conjure(item, slot)));
            }
            (Gesture::Key(KeyName::Left), _) => return select(selected + HOTBAR_SLOTS - 1),
            (Gesture::Key(KeyName::Right), _) => return select(selected + 1),
            _ if action == Some(Action::Inventory) && self.search.0.is_empty() => return Step::Back,
            _ => {}
        }
        if self.search.0.input(gesture) {
            self.list.selected = 0;
            return Step::Stay;
        }
        match self.list.input(gesture, items.len()).map(|row| conjure(items[row], selected)) {
            Some(request) if matches!(gesture, Gesture::Click(_)) => Step::Ask(request),
            Some(request) => Step::Finish(request),
            None => Step::Stay,
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) {
        self.window = buffer.area;
        let (area, items) = (self.search.draw(buffer, area), self.items(context));
        if items.is_empty() {
            return panel::note(buffer, area, None, "Nothing has that name.");
        }
        self.list.draw(buffer, area, items.into_iter().map(|item| icon::named(item, context.plain)).collect());
    }
}
