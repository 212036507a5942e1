//! The list of worlds: switch to one, or go on to create, rename or delete one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};

use super::delete_world::DeleteWorld;
use super::new_world::NewWorld;
use super::rename_world::RenameWorld;
use super::{Context, ScreenChange, UiScreen};
use crate::config::{KeyName, Shortcut};
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{Reply, Request, WorldEntry};

/// The list of worlds: a row for creating a world, then a row for each saved world.
#[derive(Default)]
pub struct WorldList {
    list: List,
    worlds: Vec<WorldEntry>,
    error: Option<String>,
}

impl UiScreen for WorldList {
    fn opening_request(&self) -> Option<Request> {
        Some(Request::ListWorlds)
    }

    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        let chosen = self.list.input(input, self.worlds.len() + 1).is_some();
        let world = self.list.selected.checked_sub(1).and_then(|index| self.worlds.get(index));
        match (world, input.shortcut()) {
            (_, Some(Shortcut::Char('n'))) => ScreenChange::Open(Box::new(NewWorld::new(&self.worlds))),
            (None, _) if chosen => ScreenChange::Open(Box::new(NewWorld::new(&self.worlds))),
            (Some(world), _) if chosen => ScreenChange::Open(Box::new(WorldMenu::new(world))),
            (Some(world), Some(Shortcut::Char('r'))) => ScreenChange::Open(Box::new(RenameWorld::new(&world.name))),
            (Some(world), Some(Shortcut::Char('d') | Shortcut::Named(KeyName::Delete))) => {
                ScreenChange::Open(Box::new(DeleteWorld::new(&world.name)))
            }
            _ => ScreenChange::Stay,
        }
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        self.error = reply.error().map(str::to_owned);
        if let Reply::Worlds(worlds) = reply {
            // A world that was renamed may have moved in the list, and stays selected.
            let is_new = |world: &WorldEntry| self.worlds.iter().all(|known| known.name != world.name);
            if !self.worlds.is_empty()
                && let Some(index) = worlds.iter().position(is_new)
            {
                self.list.selected = index + 1;
            }
            self.worlds.clone_from(worlds);
        }
        ScreenChange::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let legend =
            text::legend(&[("Enter", "choose"), ("N", "new"), ("R", "rename"), ("D", "delete"), ("Esc", "back")]);
        let area = panel::draw(buffer, "Worlds", (64, self.worlds.len().clamp(4, 30) as u16 + 3), legend);
        let [rows_area, note_area] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
        let worlds = self.worlds.iter().map(|world| {
            let mut name = Line::raw(world.name.clone());
            if world.name == context.scene.world_name {
                name.push_span(Span::styled(" (playing)", theme::GOOD));
            }
            let details = Span::styled(world.details.clone(), theme::DIM);
            text::spread(name, details.into(), area.width.saturating_sub(list::MARGINS))
        });
        let new = Line::from(Span::styled("+ New world", theme::INFO));
        self.list.draw(buffer, rows_area, [new].into_iter().chain(worlds).collect());
        panel::note(buffer, note_area, self.error.as_deref(), "");
    }
}

/// The menu for one world: play, rename or delete.
struct WorldMenu {
    name: String,
    list: List,
    error: Option<String>,
}

impl WorldMenu {
    const ROWS: [&str; 4] = ["Play", "Rename", "Delete", "Back"];

    fn new(world: &WorldEntry) -> Self {
        Self { name: world.name.clone(), list: List::default(), error: None }
    }
}

impl UiScreen for WorldMenu {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        match self.list.input(&input.as_navigation(&context.settings.keys), Self::ROWS.len()) {
            None => ScreenChange::Stay,
            Some(0) => ScreenChange::Ask(Request::OpenWorld(self.name.clone())),
            Some(1) => ScreenChange::Replace(Box::new(RenameWorld::new(&self.name))),
            Some(2) => ScreenChange::Replace(Box::new(DeleteWorld::new(&self.name))),
            Some(_) => ScreenChange::Back,
        }
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, ScreenChange::Resume)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let legend = text::legend(&[("Enter", "choose"), ("Esc", "back")]);
        let height = if self.error.is_some() { 8 } else { 4 };
        let area = panel::draw(buffer, &self.name, (48, height), legend);
        let [rows_area, note_area] = area.layout(&Layout::vertical([Constraint::Length(4), Constraint::Fill(1)]));
        self.list.draw(buffer, rows_area, Self::ROWS.map(Line::raw).into());
        panel::note(buffer, note_area, self.error.as_deref(), "");
    }
}
