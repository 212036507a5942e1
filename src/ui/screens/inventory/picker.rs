//! The creative inventory, which fills the hotbar from a grid of every item.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use strum::VariantArray;

use super::category::{self, ItemCategory};
use super::frame::PageButton;
use super::item_grid::ItemGrid;
use super::search::{self, SearchField};
use super::{Context, Page, PageCommand, ScreenChange, caption};
use crate::config::{Action, KeyName};
use crate::content::{Item, ItemStack};
use crate::sim::{HOTBAR_SLOTS, InventoryAction, Slot};
use crate::sorting::sort_by_key;
use crate::ui::events::MenuInput;
use crate::ui::hud::hotbar;
use crate::ui::widgets::{panel, slot, text, theme};
use crate::ui::{Request, Status};

/// What the pointer carries.
#[derive(Clone, Copy, PartialEq)]
enum Carried {
    FromGrid(&'static Item),
    /// The stack of this hotbar slot, for as long as the button is down.
    FromHotbar(usize),
}

#[derive(Default)]
pub struct CreativePicker {
    /// Every item with its category, once the page has been shown.
    catalog: Vec<(&'static Item, ItemCategory)>,
    category: ItemCategory,
    search: SearchField,
    grid: ItemGrid,
    /// The category and the query that the grid shows.
    shown: Option<(ItemCategory, String)>,
    /// Whether Left and Right choose a category rather than an item.
    is_on_categories: bool,
    carried: Option<Carried>,
    /// Where the pointer is, until a key is pressed.
    pointer: Option<Position>,
    /// Where each category's tab was last drawn.
    tabs: Vec<(ItemCategory, Rect)>,
    /// The window's area when the page was last drawn, from which the hotbar's place follows.
    window: Rect,
}

impl CreativePicker {
    /// Fills the grid again if the category or the search has changed.
    fn refresh(&mut self, context: &Context) {
        if self.catalog.is_empty() {
            self.catalog = category::categorize(context.scene.world.content);
        }
        let wanted = (self.category, self.search.query());
        if self.shown.as_ref() != Some(&wanted) {
            let mut found = self.catalog.clone();
            found.retain(|&(item, category)| {
                [ItemCategory::All, category].contains(&self.category) && search::rank(&item.name, &wanted.1).is_some()
            });
            sort_by_key(&mut found, |&(item, category)| (search::rank(&item.name, &wanted.1), category as u8));
            self.grid.show(found.into_iter().map(|(item, _)| item).collect());
            self.shown = Some(wanted);
        }
    }

    fn open_category(&mut self, category: ItemCategory) {
        self.category = category;
        self.search.clear();
    }

    fn conjure(&mut self, item: &'static Item, slot: usize) -> Request {
        self.search.finish();
        self.carried = None;
        Request::Do(InventoryAction::Conjure { item, slot })
    }

    fn key_input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let is_letter = matches!(input, MenuInput::Type { typed, .. } if typed.is_alphabetic());
        let action = input.action(&context.settings.keys).filter(|_| !is_letter);
        if let Some(slot) = action.and_then(Action::hotbar_slot) {
            let item = if let Some(Carried::FromGrid(item)) = self.carried { Some(item) } else { self.grid.chosen() };
            return item.map_or(ScreenChange::Stay, |item| ScreenChange::Ask(self.conjure(item, slot)));
        }
        self.pointer = None;
        self.carried = None;
        let in_hand = context.scene.status.selected;
        let select = |slot| ScreenChange::Ask(Request::Do(InventoryAction::Select(slot % HOTBAR_SLOTS)));
        match *input {
            MenuInput::Type { .. } if action == Some(Action::PreviousSlot) => {
                return select(in_hand + HOTBAR_SLOTS - 1);
            }
            MenuInput::Type { .. } if action == Some(Action::NextSlot) => return select(in_hand + 1),
            MenuInput::Type { typed: ',' | '<', .. } => self.open_category(self.category.previous()),
            MenuInput::Type { typed: '.' | '>', .. } => self.open_category(self.category.next()),
            _ if self.search.input(input) => self.start_search(),
            MenuInput::Key(KeyName::Left) if self.is_on_categories => self.open_category(self.category.previous()),
            MenuInput::Key(KeyName::Right) if self.is_on_categories => self.open_category(self.category.next()),
            MenuInput::Key(KeyName::Up) if self.grid.is_in_top_row() => self.is_on_categories = true,
            MenuInput::Key(_) if self.is_on_categories => self.is_on_categories = false,
            MenuInput::Key(KeyName::Enter) => return self.command(PageCommand::Choose, context),
            MenuInput::Key(key) => self.grid.press(key),
            _ => {}
        }
        ScreenChange::Stay
    }

    /// A search looks in every category.
    fn start_search(&mut self) {
        self.category = ItemCategory::All;
        self.is_on_categories = false;
    }

    fn mouse_input(&mut self, input: &MenuInput, at: Position, status: &Status) -> Option<Request> {
        self.pointer = Some(at);
        if let Some(slot) = hotbar::slot_at(self.window, at) {
            return self.hotbar_input(input, slot);
        }
        let item = self.grid.point_at(at);
        self.is_on_categories &= item.is_none();
        match (input, item) {
            (MenuInput::ShiftClick(_), Some(item)) => {
                let free = status.hotbar.iter().position(Option::is_none);
                return Some(self.conjure(item, free.unwrap_or(status.selected)));
            }
            (MenuInput::Click(_), Some(item)) if self.carried == Some(Carried::FromGrid(item)) => {
                return Some(self.conjure(item, status.selected));
            }
            (MenuInput::Click(_), Some(item)) => {
                self.carried = Some(Carried::FromGrid(item));
                self.search.finish();
            }
            (MenuInput::Click(_), None) => {
                self.carried = None;
                self.grid.drag_scroll_bar(at);
                if let Some(&(category, _)) = self.tabs.iter().find(|(_, tab)| tab.contains(at)) {
                    self.open_category(category);
                } else if self.search.input(input) {
                    self.start_search();
                }
            }
            (MenuInput::Drag(_), None) if self.carried.is_none() => self.grid.drag_scroll_bar(at),
            (MenuInput::Release(_), _) if matches!(self.carried, Some(Carried::FromHotbar(_))) => self.carried = None,
            _ => {}
        }
        None
    }

    fn hotbar_input(&mut self, input: &MenuInput, slot: usize) -> Option<Request> {
        match (input, self.carried) {
            (MenuInput::Click(_) | MenuInput::Release(_), Some(Carried::FromGrid(item))) => {
                Some(self.conjure(item, slot))
            }
            (MenuInput::Click(_), _) => {
                self.carried = Some(Carried::FromHotbar(slot));
                Some(Request::Do(InventoryAction::Select(slot)))
            }
            (MenuInput::Release(_), Some(Carried::FromHotbar(from))) => {
                self.carried = None;
                let action =
                    InventoryAction::Move { from: Slot::Carried(from), to: Slot::Carried(slot), count: u8::MAX };
                (from != slot).then_some(Request::Do(action))
            }
            _ => None,
        }
    }

    /// Draws every category's tab or, if they do not fit, the open one between arrows to its neighbours.
    fn draw_tabs(&mut self, buffer: &mut Buffer, row: Rect) {
        let mut tabs: Vec<_> =
            ItemCategory::VARIANTS.iter().map(|&category| (category, format!(" {category} "))).collect();
        if tabs.iter().map(|(_, title)| title.len()).sum::<usize>() > row.width.into() {
            let open = (self.category, format!("{:^11}", self.category.to_string()));
            tabs = vec![(self.category.previous(), " < ".to_owned()), open, (self.category.next(), " > ".to_owned())];
        }
        let open_style = if self.is_on_categories { theme::SELECTED } else { theme::badge(theme::INFO) };
        let mut x = row.x;
        self.tabs.clear();
        for (category, title) in tabs {
            let style = if category == self.category { open_style } else { theme::PANEL };
            let tab = text::put(buffer, x, row.y, &Line::raw(title), style);
            x = tab.right();
            self.tabs.push((category, tab));
        }
    }

    /// The full name of the item under the pointer or else the chosen one, and the number of items.
    fn caption(&self, width: u16, status: &Status) -> Line<'static> {
        let hovered = self.pointer.and_then(|at| status.hotbar[hotbar::slot_at(self.window, at)?]);
        let item = hovered.map(|stack| stack.item).or(self.grid.chosen());
        let name = item.map(caption::of_item).unwrap_or_default();
        let count = Line::from(Span::styled(format!("{} in all ", self.grid.count()), theme::DIM));
        if name.width() + count.width() < width.into() { text::spread(name, count, width) } else { name }
    }
}

impl Page for CreativePicker {
    fn title(&self, _: &Context) -> String {
        "Blocks and items".to_owned()
    }

    fn buttons(&self, context: &Context) -> Vec<PageButton> {
        vec![
            PageButton::new("Enter", "hold", PageCommand::Choose),
            PageButton::hint(text::keys_of_group(&Action::SLOTS, &context.settings.keys), "put in slot"),
            PageButton::new("< >", "category", PageCommand::NextCategory),
            PageButton::hint("PgUp PgDn".to_owned(), "scroll"),
        ]
    }

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        self.refresh(context);
        match (input, input.pointer()) {
            (_, Some(at)) => {
                self.mouse_input(input, at, &context.scene.status).map_or(ScreenChange::Stay, ScreenChange::Ask)
            }
            (&MenuInput::Wheel(rows), _) => {
                self.grid.scroll(rows);
                ScreenChange::Stay
            }
            _ => self.key_input(input, context),
        }
    }

    fn command(&mut self, command: PageCommand, context: &Context) -> ScreenChange {
        match (command, self.grid.chosen()) {
            (PageCommand::NextCategory, _) => self.open_category(self.category.next()),
            (_, Some(item)) => return ScreenChange::Finish(self.conjure(item, context.scene.status.selected)),
            (_, None) => {}
        }
        ScreenChange::Stay
    }

    fn cancel(&mut self) -> bool {
        let was_typing = self.search.cancel();
        self.carried.take().is_some() || was_typing
    }

    fn is_typing(&self) -> bool {
        self.search.is_typing()
    }

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) -> Rect {
        self.refresh(context);
        self.window = buffer.area;
        let status = &context.scene.status;
        let (row, gap) = (Constraint::Length(1), Constraint::Length(u16::from(area.height >= 20)));
        let [search_row, _, tab_row, _, items, caption_row] =
            area.layout(&Layout::vertical([row, gap, row, gap, Constraint::Fill(1), row]));
        self.search.draw(buffer, search_row, context);
        self.draw_tabs(buffer, tab_row);
        self.grid.draw(buffer, items, !self.is_on_categories, context.plain);
        if self.grid.count() == 0 {
            panel::note(buffer, items, None, "Nothing has that name.");
        }
        self.caption(caption_row.width, status).render(caption_row, buffer);
        let carried = match self.carried {
            Some(Carried::FromGrid(item)) => Some(ItemStack::new(item, 1)),
            Some(Carried::FromHotbar(slot)) => status.hotbar[slot],
            None => None,
        };
        if let (Some(pointer), Some(stack)) = (self.pointer, carried) {
            slot::draw_dragged(buffer, pointer, stack, self.grid.slot_height(), context.plain);
        }
        caption_row
    }
}
