//! What a container holds, for a viewer, who can take nothing.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Background, Context, ScreenChange, UiScreen};
use crate::ui::ContainerListing;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{icon, panel, text, theme};

const WIDTH: u16 = 50;

pub struct ContainerScreen {
    listing: ContainerListing,
    list: List,
}

impl ContainerScreen {
    pub fn new(listing: ContainerListing) -> Self {
        Self { listing, list: List::default() }
    }
}

impl UiScreen for ContainerScreen {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        self.list.input(&input.as_navigation(&context.settings.keys), self.listing.stacks.len());
        ScreenChange::Stay
    }

    fn background(&self, _window: Rect) -> Background {
        Background::World
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let ContainerListing { title, stacks, awaits_loot } = &self.listing;
        let height = stacks.len().clamp(2, buffer.area.height.saturating_sub(6).max(2).into()) as u16;
        let area = panel::draw(buffer, title, (WIDTH, height), text::legend(&[("Esc", "close")]));
        if stacks.is_empty() {
            let unopened = "Nobody has opened it. Minecraft fills it with loot when someone does.";
            return panel::note(buffer, area, None, if *awaits_loot { unopened } else { "It is empty." });
        }
        let width = area.width.saturating_sub(list::MARGINS);
        self.list.draw_lazily(buffer, area, stacks.len(), &|index| {
            let (stack, count) = (&stacks[index], format!(" {}", stacks[index].count));
            let mut name = icon::named(stack.item, context.plain);
            if stack.is_nested {
                name.spans.insert(0, Span::raw("   "));
            }
            if !stack.own_name.is_empty() {
                let room = width.saturating_sub(text::width_of(&name) + count.len() as u16);
                name.push_span(Span::styled(text::shortened(&format!(" \"{}\"", stack.own_name), room), theme::INFO));
            }
            text::spread(name, Line::raw(count), width)
        });
    }
}
