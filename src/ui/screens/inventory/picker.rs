//! The creative inventory, which fills the hotbar from a list of every item.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Context, Page, ScreenChange, Search};
use crate::config::{Action, KeyName};
use crate::content::Item;
use crate::sim::{HOTBAR_SLOTS, InventoryAction};
use crate::ui::Request;
use crate::ui::events::MenuInput;
use crate::ui::hud::hotbar;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{icon, panel, text};

#[derive(Default)]
pub struct CreativePicker {
    list: List,
    search: Search,
    /// The window's area when the page was last drawn, from which the hotbar's place follows.
    window: Rect,
}

impl CreativePicker {
    fn items(&self, context: &Context) -> Vec<&'static Item> {
        let items = context.scene.world.content.items.iter();
        let mut found: Vec<_> = items.filter_map(|item| Some((self.search.rank(&item.name)?, item))).collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, item)| item).collect()
    }
}

impl Page for CreativePicker {
    fn title(&self, _: &Context) -> String {
        "Blocks and items".to_owned()
    }

    fn legend(&self, context: &Context) -> Line<'static> {
        let slots = text::keys_of_group(&Action::SLOTS, &context.settings.keys);
        text::legend([("Enter", "hold"), (&slots, "put in slot"), ("Esc", "close")])
    }

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let items = self.items(context);
        let selected = context.scene.status.selected;
        let action = input.action(&context.settings.keys);
        let slot = match *input {
            MenuInput::Click(at) => hotbar::slot_at(self.window, at),
            MenuInput::Type { typed, .. } if typed.is_alphabetic() => None,
            _ => Action::SLOTS.iter().position(|&slot| Some(slot) == action),
        };
        let select = |slot| ScreenChange::Ask(Request::Do(InventoryAction::Select(slot % HOTBAR_SLOTS)));
        let conjure = |item, slot| Request::Do(InventoryAction::Conjure { item, slot });
        match (input, slot) {
            (MenuInput::Click(_), Some(slot)) => return select(slot),
            (_, Some(slot)) => {
                return items
                    .get(self.list.selected)
                    .map_or(ScreenChange::Stay, |item| ScreenChange::Ask(conjure(item, slot)));
            }
            (MenuInput::Key(KeyName::Left), _) => return select(selected + HOTBAR_SLOTS - 1),
            (MenuInput::Key(KeyName::Right), _) => return select(selected + 1),
            _ if action == Some(Action::Inventory) && self.search.0.is_empty() => return ScreenChange::Back,
            _ => {}
        }
        if self.search.0.input(input) {
            self.list.selected = 0;
            return ScreenChange::Stay;
        }
        match self.list.input(input, items.len()).map(|row| conjure(items[row], selected)) {
            Some(request) if matches!(input, MenuInput::Click(_)) => ScreenChange::Ask(request),
            Some(request) => ScreenChange::Finish(request),
            None => ScreenChange::Stay,
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) {
        self.window = buffer.area;
        let area = self.search.draw(buffer, area);
        let items = self.items(context);
        if items.is_empty() {
            return panel::note(buffer, area, None, "Nothing has that name.");
        }
        self.list.draw(buffer, area, items.into_iter().map(|item| icon::named(item, context.plain)).collect());
    }
}
