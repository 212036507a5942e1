//! The menu that Esc opens.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::help::Help;
use super::hosting::Hosting;
use super::settings::SettingsMenu;
use super::worlds::Worlds;
use super::{Context, Players, Step, UiScreen};
use crate::ui::Request;
use crate::ui::gesture::Gesture;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{panel, text};

#[derive(Clone, Copy)]
enum Entry {
    Resume,
    Worlds,
    Hosting,
    Players,
    Settings,
    Help,
    Arcade,
    Quit,
    Leave,
}

impl Entry {
    fn label(self) -> &'static str {
        match self {
            Self::Resume => "Resume",
            Self::Worlds => "Worlds",
            Self::Hosting => "Play together",
            Self::Players => "Players",
            Self::Settings => "Settings",
            Self::Help => "Help",
            Self::Arcade => "Arcade",
            Self::Quit => "Save and quit",
            Self::Leave => "Leave",
        }
    }

    /// A guest has no say in which world is played.
    fn offered(context: &Context) -> &'static [Self] {
        if context.scene.is_owner {
            &[Self::Resume, Self::Worlds, Self::Hosting, Self::Settings, Self::Help, Self::Arcade, Self::Quit]
        } else {
            &[Self::Resume, Self::Players, Self::Settings, Self::Help, Self::Arcade, Self::Leave]
        }
    }
}

#[derive(Default)]
pub struct Menu {
    list: List,
}

impl UiScreen for Menu {
    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step {
        let entries = Entry::offered(context);
        match self.list.input(&gesture.steering(&context.settings.keys), entries.len()).map(|row| entries[row]) {
            None => Step::Stay,
            Some(Entry::Resume) => Step::Back,
            Some(Entry::Worlds) => Step::Open(Box::<Worlds>::default()),
            Some(Entry::Hosting) => Step::Open(Box::<Hosting>::default()),
            Some(Entry::Players) => Step::Open(Box::<Players>::default()),
            Some(Entry::Settings) => Step::Open(Box::<SettingsMenu>::default()),
            Some(Entry::Help) => Step::Open(Box::<Help>::default()),
            Some(Entry::Arcade) => Step::Ask(Request::Arcade),
            Some(Entry::Quit | Entry::Leave) => Step::Ask(Request::Quit),
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let entries = Entry::offered(context);
        let legend = text::legend([("Enter", "choose"), ("Esc", "resume")]);
        let title = format!("tuxel: {}", context.scene.world_name);
        let area = panel::draw(buffer, title.as_str(), (30, entries.len() as u16), legend);
        self.list.draw(buffer, area, entries.iter().map(|entry| Line::raw(entry.label())).collect());
    }
}
