//! What the inventory key, a crafting table, a chest and a furnace open: a panel of pages.

mod grid;
mod picker;
mod recipes;
mod storage;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};

use super::{Context, Step, UiScreen};
use crate::config::KeyName;
use crate::space::BlockPos;
use crate::ui::Reply;
use crate::ui::gesture::Gesture;
use crate::ui::hud::hotbar;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{panel, text, theme};
use picker::Picker;
use recipes::Recipes;
use storage::Storage;

/// Nine slots, each seven columns wide, and the gaps between them.
const WIDTH: u16 = 71;
const HEIGHT: u16 = 19;

trait Page: Send {
    fn title(&self, context: &Context) -> String;

    fn legend(&self, context: &Context) -> Line<'static>;

    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step;

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context);

    /// `None` where it means nothing to the page.
    fn right_click(&mut self, _at: Position, _: &Context) -> Option<Step> {
        None
    }

    /// Returns whether Esc had something to cancel here, so that the panel stays.
    fn cancel(&mut self) -> bool {
        false
    }
}

pub struct Inventory {
    pages: Vec<Box<dyn Page>>,
    current: usize,
    /// A furnace has to go on burning while it is watched.
    is_at_container: bool,
    error: Option<String>,
    /// Where each page's tab was last drawn.
    tabs: Vec<Rect>,
}

impl Inventory {
    pub fn new(is_creative: bool) -> Self {
        let mut pages: Vec<Box<dyn Page>> = vec![Box::new(Storage::new(None)), Box::<Recipes>::default()];
        if is_creative {
            pages.insert(0, Box::<Picker>::default());
        }
        Self { pages, current: 0, is_at_container: false, error: None, tabs: Vec::new() }
    }

    pub fn at_table() -> Self {
        Self { current: 1, ..Self::new(false) }
    }

    pub fn at_container(pos: BlockPos) -> Self {
        let pages: Vec<Box<dyn Page>> = vec![Box::new(Storage::new(Some(pos))), Box::<Recipes>::default()];
        Self { pages, is_at_container: true, ..Self::new(false) }
    }
}

impl UiScreen for Inventory {
    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step {
        let count = self.pages.len();
        let turned_to = match *gesture {
            Gesture::Key(KeyName::Tab) => Some((self.current + 1) % count),
            Gesture::BackTab => Some((self.current + count - 1) % count),
            Gesture::Click(at) => self.tabs.iter().position(|tab| tab.contains(at)),
            _ => None,
        };
        self.error.take_if(|_| !matches!(gesture, Gesture::Hover(_)));
        let Some(page) = turned_to else { return self.pages[self.current].input(gesture, context) };
        self.pages[std::mem::replace(&mut self.current, page)].cancel();
        Step::Stay
    }

    fn escape(&mut self) -> Step {
        if self.pages[self.current].cancel() { Step::Stay } else { Step::Back }
    }

    fn right_click(&mut self, at: Position, context: &Context) -> Step {
        self.error = None;
        self.pages[self.current].right_click(at, context).unwrap_or_else(|| self.escape())
    }

    fn reply(&mut self, reply: &Reply) -> Step {
        Step::unless_failed(reply, &mut self.error, Step::Stay)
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

/// The line that a list is searched by.
struct Search(TextField);

impl Default for Search {
    fn default() -> Self {
        Self(TextField::new("", 40))
    }
}

impl Search {
    /// `None` unless every word is in the name; lower for a closer match.
    fn rank(&self, name: &str) -> Option<u8> {
        let search = self.0.text().trim().to_lowercase().replace(' ', "_");
        let has_words = search.split('_').all(|word| name.contains(word));
        has_words.then(|| u8::from(name != search) + u8::from(!name.starts_with(&search)))
    }

    /// Takes the second row of `area`, and returns what is below a gap after it.
    fn draw(&self, buffer: &mut Buffer, area: Rect) -> Rect {
        let gap = u16::from(area.height > 10);
        let [_, row, rest] = area.layout(&Layout::vertical([0.into(), 1.into(), Constraint::Fill(1)]).spacing(gap));
        let field = self.0.line(row.width.saturating_sub(11), true, theme::PANEL.bg(theme::RAISED));
        let line: Line = [Span::styled("  Search ", theme::DIM)].into_iter().chain(field).collect();
        text::put(buffer, row.x, row.y, &line, theme::PANEL);
        rest
    }
}
