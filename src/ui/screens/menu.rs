//! The menu that Esc opens.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::help::HelpScreen;
use super::hosting::HostingScreen;
use super::settings::SettingsMenu;
use super::world_rules::WorldRulesMenu;
use super::worlds::WorldList;
use super::{AdvancementsScreen, Context, FileChooser, PlaceList, PlayerList, ScreenChange, SearchScreen, UiScreen};
use crate::ui::Request;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{panel, text};

#[derive(Clone, Copy)]
enum MenuRow {
    Resume,
    Advancements,
    Places,
    Find,
    Worlds,
    Rules,
    Import,
    Hosting,
    Players,
    Settings,
    Help,
    Arcade,
    Quit,
    Close,
    Leave,
}

impl MenuRow {
    fn label(self) -> &'static str {
        match self {
            Self::Resume => "Resume",
            Self::Advancements => "Advancements",
            Self::Places => "Places",
            Self::Find => "Find",
            Self::Worlds => "Worlds",
            Self::Rules => "World rules",
            Self::Import => "Import a build",
            Self::Hosting => "Play together",
            Self::Players => "Players",
            Self::Settings => "Settings",
            Self::Help => "Help",
            Self::Arcade => "Arcade",
            Self::Quit => "Save and quit",
            Self::Close => "Quit",
            Self::Leave => "Leave",
        }
    }

    /// The entries that this player gets. A guest cannot choose the world, change how it is hosted, or reach a file.
    fn offered(context: &Context) -> Vec<Self> {
        use MenuRow::*;
        match (context.scene.is_owner, context.scene.player.is_creative()) {
            (true, _) if context.scene.viewer.is_some() => vec![Resume, Places, Find, Settings, Help, Close],
            (false, _) if context.scene.viewer.is_some() => vec![Resume, Places, Find, Players, Settings, Help, Leave],
            (true, true) => vec![Resume, Worlds, Hosting, Settings, Rules, Import, Help, Arcade, Quit],
            (true, false) => vec![Resume, Worlds, Hosting, Settings, Rules, Advancements, Help, Arcade, Quit],
            (false, _) => vec![Resume, Players, Settings, Rules, Advancements, Help, Arcade, Leave],
        }
    }
}

#[derive(Default)]
pub struct Menu {
    list: List,
}

impl UiScreen for Menu {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let entries = MenuRow::offered(context);
        match self.list.input(&input.as_navigation(&context.settings.keys), entries.len()).map(|row| entries[row]) {
            None => ScreenChange::Stay,
            Some(MenuRow::Resume) => ScreenChange::Back,
            Some(MenuRow::Advancements) => ScreenChange::Open(Box::new(AdvancementsScreen::new(context.scene))),
            Some(MenuRow::Places) => ScreenChange::Open(Box::<PlaceList>::default()),
            Some(MenuRow::Find) => ScreenChange::Open(Box::new(SearchScreen::new(context.scene))),
            Some(MenuRow::Worlds) => ScreenChange::Open(Box::<WorldList>::default()),
            Some(MenuRow::Rules) => ScreenChange::Open(Box::<WorldRulesMenu>::default()),
            Some(MenuRow::Import) => ScreenChange::Open(Box::<FileChooser>::default()),
            Some(MenuRow::Hosting) => ScreenChange::Open(Box::<HostingScreen>::default()),
            Some(MenuRow::Players) => ScreenChange::Open(Box::<PlayerList>::default()),
            Some(MenuRow::Settings) => ScreenChange::Open(Box::<SettingsMenu>::default()),
            Some(MenuRow::Help) => ScreenChange::Open(Box::<HelpScreen>::default()),
            Some(MenuRow::Arcade) => ScreenChange::Ask(Request::Arcade),
            Some(MenuRow::Quit | MenuRow::Close | MenuRow::Leave) => ScreenChange::Ask(Request::Quit),
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let entries = MenuRow::offered(context);
        let legend = text::legend(&[("Enter", "choose"), ("Esc", "resume")]);
        let title = format!("tuxel: {}", context.scene.world_name);
        let area = panel::draw(buffer, &title, (30, entries.len() as u16), legend);
        self.list.draw(buffer, area, entries.iter().map(|entry| Line::raw(entry.label())).collect());
    }
}
