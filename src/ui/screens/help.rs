//! The help screen, which shows the current key bindings.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::{Context, ScreenChange, UiScreen};
use crate::config::{Action, Bindings, KeyName, ViewMode};
use crate::ui::controls::{LOOKS, WALKS};
use crate::ui::events::MenuInput;
use crate::ui::widgets::{list, panel, text, theme};

const COLUMN_WIDTH: u16 = 37;

#[derive(Default)]
pub struct HelpScreen {
    first_shown: usize,
}

impl UiScreen for HelpScreen {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let rows = match input.as_navigation(&context.settings.keys) {
            MenuInput::Key(KeyName::Up) => -1,
            MenuInput::Key(KeyName::Down) => 1,
            MenuInput::Key(KeyName::PageUp) => -10,
            MenuInput::Key(KeyName::PageDown) => 10,
            MenuInput::Wheel(rows) => rows,
            MenuInput::Key(KeyName::Enter) | MenuInput::Click(_) => return ScreenChange::Back,
            _ if input.action(&context.settings.keys) == Some(Action::Help) => return ScreenChange::Back,
            _ => 0,
        };
        self.first_shown = self.first_shown.saturating_add_signed(rows);
        ScreenChange::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let mut columns = match context.scene.viewer {
            Some(_) => viewing(context),
            None => vec![playing(context), looking_around(context)],
        };
        if buffer.area.width < 2 * COLUMN_WIDTH + 4 {
            columns = vec![columns.join(&Line::default())];
        }
        let length = columns.iter().map(Vec::len).max().unwrap_or(0);
        let size = (COLUMN_WIDTH * columns.len() as u16, length as u16);
        let area = panel::draw(buffer, "Help", size, text::legend(&[("Esc", "close")]));
        self.first_shown = self.first_shown.min(length.saturating_sub(area.height.into()));
        let places = Layout::horizontal(vec![Constraint::Fill(1); columns.len()]).split(area);
        for (column, &place) in columns.into_iter().zip(places.iter()) {
            Paragraph::new(column).scroll((self.first_shown as u16, 0)).render(place, buffer);
        }
        list::scroll_bar(buffer, area, self.first_shown, length);
    }
}

fn moving(context: &Context) -> Vec<Line<'static>> {
    let bindings = &context.settings.keys;
    let (walk, look) = match context.settings.view {
        ViewMode::FirstPerson => ("move", "look; or point at an edge"),
        ViewMode::TopDown => ("move by the compass", "face; aim higher or lower"),
    };
    vec![
        heading("Moving"),
        entry(text::keys_of_group(&WALKS, bindings), walk),
        entry(text::keys_of_group(&LOOKS, bindings), look),
        keys_entry(bindings, &[Action::MouseLook, Action::FineTurn], "free mouse look, fine turn"),
        keys_entry(bindings, &[Action::Jump], "jump, swim or fly up"),
        keys_entry(bindings, &[Action::Sneak], "sneak on/off, fly down"),
        keys_entry(bindings, &[Action::Sprint], "sprint on/off"),
        keys_entry(bindings, &[Action::KeepWalking], "keep walking"),
    ]
}

fn playing(context: &Context) -> Vec<Line<'static>> {
    let bindings = &context.settings.keys;
    let mut lines = moving(context);
    lines.extend([
        keys_entry(bindings, &[Action::Fly], "fly on/off, in creative"),
        Line::default(),
        heading("Building"),
        keys_entry(bindings, &[Action::Dig], "dig; or left click"),
        keys_entry(bindings, &[Action::Place], "place or use; right click"),
        entry(text::keys_of_group(&Action::SLOTS, bindings), "choose a hotbar slot"),
        entry(text::keys_of_group(&[Action::PreviousSlot, Action::NextSlot], bindings), "step through it; or wheel"),
        keys_entry(bindings, &[Action::Inventory], "inventory, crafting"),
        keys_entry(bindings, &[Action::Drop], "drop"),
    ]);
    if !context.key_releases {
        let key = |action| text::keys_of(action, bindings);
        let stop = format!("the walk on: tap {} or {} to stop.", key(Action::Forward), key(Action::Back));
        lines.extend([Line::default(), remark("Another key during a walk keeps".to_owned()), remark(stop)]);
    }
    lines
}

/// The columns for a world that is only viewed.
fn viewing(context: &Context) -> Vec<Vec<Line<'static>>> {
    let bindings = &context.settings.keys;
    let mut flying = moving(context);
    flying.extend([
        Line::default(),
        remark("You fly through everything,".into()),
        remark("and change nothing.".into()),
    ]);
    let finding = vec![
        heading("Finding"),
        keys_entry(bindings, &[Action::Players], "spawn, dimensions, players"),
        keys_entry(bindings, &[Action::Dig], "find a block, item or sign"),
        keys_entry(bindings, &[Action::Place], "look in a chest; or click"),
        keys_entry(bindings, &[Action::Console], "console: tp, getblock, count"),
        Line::default(),
        heading("Seeing"),
        keys_entry(bindings, &[Action::View], "first person or top-down"),
        keys_entry(bindings, &[Action::Map, Action::Minimap], "map, small map on/off"),
        entry("Esc".to_owned(), "menu: settings"),
        entry("Ctrl+C".to_owned(), "quit"),
    ];
    vec![flying, finding]
}

fn looking_around(context: &Context) -> Vec<Line<'static>> {
    let bindings = &context.settings.keys;
    let mut lines = vec![
        heading("Seeing"),
        keys_entry(bindings, &[Action::View], "first person or top-down"),
        keys_entry(bindings, &[Action::Map, Action::Minimap], "map, small map on/off"),
        keys_entry(bindings, &[Action::Advancements, Action::Screenshot], "advancements, screenshot"),
        Line::default(),
        heading("Game"),
        keys_entry(bindings, &[Action::Pause, Action::Mute], "pause, sound on/off"),
        entry("Esc".to_owned(), "menu: worlds, settings"),
        keys_entry(bindings, &[Action::Console], "console"),
        keys_entry(bindings, &[Action::Chat, Action::Players], "chat, who is playing"),
        keys_entry(bindings, &[Action::Help], "this help"),
        keys_entry(bindings, &[Action::Save], "save"),
        entry("Ctrl+C".to_owned(), "save and quit"),
        entry("Ctrl+Z".to_owned(), "suspend"),
        Line::default(),
    ];
    lines.extend(if context.scene.player.is_creative() { editing(bindings) } else { tricks(bindings) });
    lines
}

fn tricks(bindings: &Bindings) -> Vec<Line<'static>> {
    let key = |action| text::keys_of(action, bindings);
    vec![
        heading("Tricks"),
        remark(format!("Tunnel: walk on and hold {}.", key(Action::Dig))),
        remark(format!("Pillar: look straight down, {}.", key(Action::Place))),
        remark(format!("Bridge: face the drop, {}.", key(Action::Place))),
    ]
}

fn editing(bindings: &Bindings) -> Vec<Line<'static>> {
    vec![
        heading("Editing"),
        keys_entry(bindings, &[Action::Corner, Action::Pick], "select a corner, pick block"),
        keys_entry(bindings, &[Action::Fill, Action::Replace], "fill, replace"),
        keys_entry(bindings, &[Action::Copy, Action::Paste, Action::Rotate], "copy, paste, rotate"),
        keys_entry(bindings, &[Action::Undo, Action::Redo], "undo, redo"),
        keys_entry(bindings, &[Action::Freeze, Action::Step, Action::Probe], "freeze, step, probe"),
        keys_entry(bindings, &[Action::Import], "import a build file"),
    ]
}

fn heading(title: &'static str) -> Line<'static> {
    Line::styled(title, theme::HEADING)
}

fn keys_entry(bindings: &Bindings, actions: &[Action], what: &'static str) -> Line<'static> {
    let keys: Vec<String> = actions.iter().map(|&action| text::keys_of(action, bindings)).collect();
    entry(keys.join(" "), what)
}

fn entry(keys: String, what: &'static str) -> Line<'static> {
    Line::from(vec![Span::styled(format!(" {keys:<7} "), theme::KEY), Span::raw(what)])
}

fn remark(text: String) -> Line<'static> {
    Line::styled(format!(" {text}"), theme::DIM)
}
