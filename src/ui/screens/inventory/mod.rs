//! The panel of pages that the inventory key, a crafting table, a chest and a furnace open.

pub(super) mod caption;
mod category;
mod frame;
mod grid;
mod item_grid;
mod picker;
mod recipes;
mod search;
mod storage;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::{Context, ScreenChange, UiScreen};
use crate::config::{Action, KeyName, Shortcut};
use crate::sim::ContainerId;
use crate::ui::Reply;
use crate::ui::events::MenuInput;
use crate::ui::hud::hotbar;
use crate::ui::widgets::list::StepDirection;
use crate::ui::widgets::{panel, text, theme};
use frame::{PageButton, PageFrame};
use picker::CreativePicker;
use recipes::RecipeBook;
use storage::Storage;

/// What a button on the panel's edge does. Each also has a key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PageCommand {
    Close,
    Cancel,
    TurnTo(usize),
    /// Acts on what is chosen, as Enter does.
    Choose,
    CraftStack,
    NextCategory,
    Send,
    Half,
    One,
    Drop,
    Sort,
    TakeAll,
    StoreMatching,
    ToggleSlot,
}

trait Page: Send {
    fn title(&self, context: &Context) -> String;

    /// The buttons on the lower edge, the most needed first.
    fn buttons(&self, context: &Context) -> Vec<PageButton>;

    /// The buttons on the upper edge.
    fn container_buttons(&self, _: &Context) -> Vec<PageButton> {
        Vec::new()
    }

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange;

    fn command(&mut self, command: PageCommand, context: &Context) -> ScreenChange;

    /// Draws the page, and returns the row in which an error is shown.
    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) -> Rect;

    /// Handles a right click. Returns `None` if the page has no use for a click there.
    fn right_click(&mut self, _at: Position, _: &Context) -> Option<ScreenChange> {
        None
    }

    /// Cancels what is under way on the page. Returns whether there was anything, in which case Esc leaves the panel
    /// open.
    fn cancel(&mut self) -> bool;

    /// Whether a search is being typed, so that the inventory key is a letter.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether the hotbar is drawn below the panel.
    fn shows_hotbar(&self) -> bool {
        true
    }
}

pub struct InventoryScreen {
    pages: Vec<Box<dyn Page>>,
    current: usize,
    /// Whether a chest or a furnace is open. The game is then not paused, so that a furnace goes on burning.
    is_at_container: bool,
    error: Option<String>,
    frame: PageFrame,
}

impl InventoryScreen {
    pub fn new(is_creative: bool) -> Self {
        let mut pages: Vec<Box<dyn Page>> = vec![Box::new(Storage::new(None)), Box::<RecipeBook>::default()];
        if is_creative {
            pages.insert(0, Box::<CreativePicker>::default());
        }
        Self { pages, current: 0, is_at_container: false, error: None, frame: PageFrame::default() }
    }

    pub fn at_table() -> Self {
        Self { current: 1, ..Self::new(false) }
    }

    pub fn at_container(parts: impl IntoIterator<Item = ContainerId>) -> Self {
        let page = |id| Box::new(Storage::new(Some(id))) as Box<dyn Page>;
        let mut pages: Vec<_> = parts.into_iter().map(page).collect();
        pages.push(Box::<RecipeBook>::default());
        Self { pages, is_at_container: true, ..Self::new(false) }
    }

    /// The command that `input` gives on every page.
    fn command_of(&self, input: &MenuInput, context: &Context) -> Option<PageCommand> {
        let count = self.pages.len();
        let is_letter = matches!(input, MenuInput::Type { .. }) && self.pages[self.current].is_typing();
        match *input {
            _ if input.action(&context.settings.keys) == Some(Action::Inventory) && !is_letter => {
                Some(PageCommand::Close)
            }
            MenuInput::Key(KeyName::Tab) => Some(PageCommand::TurnTo(StepDirection::Next.cycle(self.current, count))),
            MenuInput::BackTab => Some(PageCommand::TurnTo(StepDirection::Previous.cycle(self.current, count))),
            MenuInput::Click(at) => self.frame.command_at(at),
            _ => None,
        }
    }

    /// The button that ends the search being typed, or else closes the panel.
    fn leaving_button(&self, context: &Context) -> PageButton {
        if self.pages[self.current].is_typing() {
            return PageButton::new("Esc", "end search", PageCommand::Cancel);
        }
        let key = context.settings.keys.keys(Action::Inventory).first();
        PageButton::new(key.unwrap_or(&Shortcut::Named(KeyName::Esc)).to_string(), "close", PageCommand::Close)
    }
}

impl UiScreen for InventoryScreen {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        if !matches!(input, MenuInput::Hover(_) | MenuInput::Drag(_) | MenuInput::Release(_)) {
            self.error = None;
        }
        match self.command_of(input, context) {
            None => self.pages[self.current].input(input, context),
            Some(PageCommand::Close) => ScreenChange::Back,
            Some(PageCommand::Cancel) => self.escape(),
            Some(PageCommand::TurnTo(page)) => {
                self.pages[self.current].cancel();
                self.current = page;
                ScreenChange::Stay
            }
            Some(command) => self.pages[self.current].command(command, context),
        }
    }

    fn escape(&mut self) -> ScreenChange {
        self.error = None;
        if self.pages[self.current].cancel() { ScreenChange::Stay } else { ScreenChange::Back }
    }

    fn right_click(&mut self, at: Position, context: &Context) -> ScreenChange {
        self.error = None;
        self.pages[self.current].right_click(at, context).unwrap_or_else(|| self.escape())
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, ScreenChange::Stay)
    }

    fn pauses(&self) -> bool {
        !self.is_at_container
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let page = &self.pages[self.current];
        if page.shows_hotbar() {
            hotbar::draw(buffer, &context.scene.status, context.plain);
        }
        let area = self.frame.draw(buffer, page.shows_hotbar());
        let titles: Vec<String> = self.pages.iter().map(|page| page.title(context)).collect();
        let does_tab_close = context.settings.keys.action(Shortcut::Named(KeyName::Tab)) == Some(Action::Inventory);
        let turning_key = if does_tab_close { "Shift+Tab" } else { "Tab" };
        self.frame.draw_upper_edge(buffer, &titles, self.current, turning_key, page.container_buttons(context));
        let leaving = self.leaving_button(context);
        self.frame.draw_lower_edge(buffer, page.buttons(context), leaving);
        let error_row = self.pages[self.current].draw(buffer, area, context);
        if let Some(error) = &self.error {
            text::fill(buffer, error_row, theme::PANEL);
            panel::note(buffer, error_row, Some(error), "");
        }
    }
}
