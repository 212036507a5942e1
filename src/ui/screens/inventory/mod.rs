//! The panel of pages that the inventory key, a crafting table, a chest and a furnace open.

mod grid;
mod picker;
mod recipes;
mod storage;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};

use super::{Context, ScreenChange, UiScreen};
use crate::config::KeyName;
use crate::space::BlockPos;
use crate::ui::Reply;
use crate::ui::events::MenuInput;
use crate::ui::hud::hotbar;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{panel, text, theme};
use picker::CreativePicker;
use recipes::RecipeBook;
use storage::Storage;

/// The panel's width: nine slots, each seven columns wide, and the gaps between them.
const WIDTH: u16 = 71;
const HEIGHT: u16 = 19;

trait Page: Send {
    fn title(&self, context: &Context) -> String;

    fn legend(&self, context: &Context) -> Line<'static>;

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange;

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context);

    /// Handles a right click. Returns `None` if the page has no use for a click there.
    fn right_click(&mut self, _at: Position, _: &Context) -> Option<ScreenChange> {
        None
    }

    /// Cancels what is under way on the page. Returns whether there was anything, in which case Esc leaves the panel
    /// open.
    fn cancel(&mut self) -> bool {
        false
    }
}

pub struct InventoryScreen {
    pages: Vec<Box<dyn Page>>,
    current: usize,
    /// Whether a chest or a furnace is open. The game is then not paused, so that a furnace goes on burning.
    is_at_container: bool,
    error: Option<String>,
    /// Where each page's tab was last drawn.
    tabs: Vec<Rect>,
}

impl InventoryScreen {
    pub fn new(is_creative: bool) -> Self {
        let mut pages: Vec<Box<dyn Page>> = vec![Box::new(Storage::new(None)), Box::<RecipeBook>::default()];
        if is_creative {
            pages.insert(0, Box::<CreativePicker>::default());
        }
        Self { pages, current: 0, is_at_container: false, error: None, tabs: Vec::new() }
    }

    pub fn at_table() -> Self {
        Self { current: 1, ..Self::new(false) }
    }

    pub fn at_container(pos: BlockPos) -> Self {
        let pages: Vec<Box<dyn Page>> = vec![Box::new(Storage::new(Some(pos))), Box::<RecipeBook>::default()];
        Self { pages, is_at_container: true, ..Self::new(false) }
    }
}

impl UiScreen for InventoryScreen {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let count = self.pages.len();
        let turned_to = match *input {
            MenuInput::Key(KeyName::Tab) => Some((self.current + 1) % count),
            MenuInput::BackTab => Some((self.current + count - 1) % count),
            MenuInput::Click(at) => self.tabs.iter().position(|tab| tab.contains(at)),
            _ => None,
        };
        if !matches!(input, MenuInput::Hover(_)) {
            self.error = None;
        }
        let Some(page) = turned_to else { return self.pages[self.current].input(input, context) };
        self.pages[self.current].cancel();
        self.current = page;
        ScreenChange::Stay
    }

    fn escape(&mut self) -> ScreenChange {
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
        // Where there is room, the hotbar stays in sight below.
        let above_hotbar = Rect { height: hotbar::area(buffer.area).y, ..buffer.area };
        let has_room = above_hotbar.height >= HEIGHT + 2;
        if has_room {
            hotbar::draw(buffer, &context.scene.status, context.plain);
        }
        let within = if has_room { above_hotbar } else { buffer.area };
        let area = panel::draw_within(buffer, within, None, (WIDTH, HEIGHT), self.pages[self.current].legend(context));
        let [tabs, body] = area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        let mut x = tabs.x;
        self.tabs.clear();
        for (index, page) in self.pages.iter().enumerate() {
            let style = if index == self.current { theme::SELECTED } else { theme::PANEL.bg(theme::RAISED) };
            let tab = text::put(buffer, x, tabs.y, &Line::raw(format!(" {} ", page.title(context))), style);
            x = tab.right() + 1;
            self.tabs.push(tab);
        }
        text::put(buffer, x, tabs.y, &text::legend([("Tab", "next page")]), theme::PANEL);
        self.pages[self.current].draw(buffer, body, context);
        if let Some(error) = &self.error {
            let row = Rect { y: area.bottom().saturating_sub(1), height: 1, ..area };
            text::fill(buffer, row, theme::PANEL);
            panel::note(buffer, row, Some(error), "");
        }
    }
}

/// The search field above a list.
struct Search(TextField);

impl Default for Search {
    fn default() -> Self {
        Self(TextField::new("", 40))
    }
}

impl Search {
    /// How well `name` matches the search: lower is closer, and `None` if `name` lacks one of the words.
    fn rank(&self, name: &str) -> Option<u8> {
        let search = self.0.text().trim().to_lowercase().replace(' ', "_");
        let has_words = search.split('_').all(|word| name.contains(word));
        has_words.then(|| u8::from(name != search) + u8::from(!name.starts_with(&search)))
    }

    /// Draws the field in the second row of `area`, and returns the area below the field and a gap.
    fn draw(&self, buffer: &mut Buffer, area: Rect) -> Rect {
        let gap = u16::from(area.height > 10);
        let [_, row, rest] = area.layout(&Layout::vertical([0.into(), 1.into(), Constraint::Fill(1)]).spacing(gap));
        let field = self.0.line(row.width.saturating_sub(11), true, theme::PANEL.bg(theme::RAISED));
        let line: Line = [Span::styled("  Search ", theme::DIM)].into_iter().chain(field).collect();
        text::put(buffer, row.x, row.y, &line, theme::PANEL);
        rest
    }
}
