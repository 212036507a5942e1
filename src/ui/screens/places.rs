//! A viewer's two lists of where to go: the places, and what a search has found.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{Context, ScreenChange, UiScreen};
use crate::config::KeyName;
use crate::space::Look;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{ListedPlace, ListedPlaces, Reply, Request, Scene};

const WIDTH: u16 = 72;
const MAX_TYPED: usize = 60;
const BAR_WIDTH: u16 = 20;

/// Typing narrows the list.
pub struct PlaceList {
    list: List,
    typed: TextField,
    error: Option<String>,
    /// Whether the request that awaits its reply goes to a place, so that the screen closes if it works.
    is_leaving: bool,
}

impl Default for PlaceList {
    fn default() -> Self {
        Self { list: List::default(), typed: TextField::new("", MAX_TYPED), error: None, is_leaving: false }
    }
}

impl PlaceList {
    fn matches<'a>(&self, scene: &Scene<'a>) -> Vec<&'a ListedPlace> {
        let wanted = self.typed.text().trim().to_lowercase();
        let entries = scene.viewer.into_iter().flat_map(|lists| &lists.places.entries);
        entries.filter(|place| wanted.is_empty() || place.label.to_lowercase().contains(&wanted)).collect()
    }
}

impl UiScreen for PlaceList {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        if self.typed.input(input) {
            self.list.selected = 0;
            return ScreenChange::Stay;
        }
        let places = self.matches(context.scene);
        let Some(row) = self.list.input(input, places.len()) else { return ScreenChange::Stay };
        self.is_leaving = true;
        ScreenChange::Ask(Request::GoTo(places[row].clone()))
    }

    fn opening_request(&self) -> Option<Request> {
        Some(Request::ListPlaces)
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, after_reply(&mut self.is_leaving))
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let legend = text::legend(&[("Enter", "go there"), ("Esc", "close")]);
        let [rows_area, note_area] = frame(buffer, "Places", &self.typed, legend);
        let places = self.matches(context.scene);
        draw_rows(&mut self.list, buffer, rows_area, &places, context.scene);
        let is_reading = context.scene.viewer.is_some_and(|lists| lists.places.progress.is_some());
        let remark = if is_reading { "Reading the players' files" } else { "Type a name to narrow the list." };
        panel::note(buffer, note_area, self.error.as_deref(), remark);
    }
}

/// Enter searches for what has been typed or, if the list is of that, goes to the chosen finding.
pub struct SearchScreen {
    list: List,
    typed: TextField,
    /// Whether the field still has the last search's words, which typing replaces.
    is_untouched: bool,
    error: Option<String>,
    /// Whether the request that awaits its reply goes to a place, so that the screen closes if it works.
    is_leaving: bool,
}

impl SearchScreen {
    pub fn new(scene: &Scene) -> Self {
        let typed = TextField::new(scene.viewer.map_or("", |lists| lists.query), MAX_TYPED);
        Self { list: List::default(), typed, is_untouched: true, error: None, is_leaving: false }
    }

    /// The findings, if they are for what is in the field.
    fn findings<'a>(&self, scene: &Scene<'a>) -> Option<&'a ListedPlaces> {
        let lists = scene.viewer.filter(|lists| !lists.query.is_empty() && lists.query == self.typed.text().trim());
        lists.map(|lists| lists.findings)
    }
}

impl UiScreen for SearchScreen {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        if self.is_untouched && matches!(input, MenuInput::Type { .. } | MenuInput::Paste(_)) {
            self.typed.set("");
        }
        if self.typed.input(input) {
            self.is_untouched = false;
            self.error = None;
            return ScreenChange::Stay;
        }
        let Some(findings) = self.findings(context.scene) else {
            if *input != MenuInput::Key(KeyName::Enter) {
                return ScreenChange::Stay;
            }
            self.list.selected = 0;
            self.is_untouched = true;
            return ScreenChange::Ask(Request::Search(self.typed.text().trim().to_owned()));
        };
        let Some(row) = self.list.input(input, findings.entries.len()) else { return ScreenChange::Stay };
        self.is_leaving = true;
        ScreenChange::Ask(Request::GoTo(findings.entries[row].clone()))
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, after_reply(&mut self.is_leaving))
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let findings = self.findings(context.scene);
        let legend =
            text::legend(&[("Enter", if findings.is_some() { "go there" } else { "search" }), ("Esc", "close")]);
        let [rows_area, note_area] = frame(buffer, "Find", &self.typed, legend);
        let entries: Vec<_> = findings.into_iter().flat_map(|findings| &findings.entries).collect();
        draw_rows(&mut self.list, buffer, rows_area, &entries, context.scene);
        let remark = match findings {
            None => "Type a block, an item or a sign's words.".to_owned(),
            Some(&ListedPlaces { count, progress: Some(share), .. }) => {
                let mut line = text::bar((share * f64::from(BAR_WIDTH)) as u16, BAR_WIDTH);
                line.push_span(format!(" {:.0}%, {count} found", (share * 100.0).floor()));
                text::put(buffer, note_area.x, note_area.y, &line, theme::PANEL);
                return;
            }
            Some(ListedPlaces { count: 0, .. }) => "Nothing in the world has that name.".to_owned(),
            Some(ListedPlaces { count, .. }) if entries.len() < *count => {
                format!("Found {count}. These are the nearest {}.", entries.len())
            }
            Some(ListedPlaces { count, .. }) => format!("Found {count}."),
        };
        panel::note(buffer, note_area, self.error.as_deref(), &remark);
    }
}

fn after_reply(is_leaving: &mut bool) -> ScreenChange {
    if std::mem::take(is_leaving) { ScreenChange::Resume } else { ScreenChange::Stay }
}

/// Draws the panel and its field, and returns the areas for the rows and for a note.
fn frame(buffer: &mut Buffer, title: &str, typed: &TextField, legend: Line) -> [Rect; 2] {
    let area = panel::draw(buffer, title, (WIDTH, buffer.area.height.saturating_sub(6).clamp(6, 30)), legend);
    let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
    let [field_area, rows_area, note_area] =
        area.layout(&Layout::vertical(heights).spacing(u16::from(area.height > 8)));
    let field = typed.line(field_area.width, true);
    text::put(buffer, field_area.x, field_area.y, &field, theme::PANEL);
    [rows_area, note_area]
}

fn draw_rows(list: &mut List, buffer: &mut Buffer, area: Rect, entries: &[&ListedPlace], scene: &Scene) {
    let width = area.width.saturating_sub(list::MARGINS);
    list.draw_lazily(buffer, area, entries.len(), &|index| {
        let ListedPlace { label, place, .. } = entries[index];
        let offset = place.pos.center() - scene.position();
        let way = match place.dimension == scene.player.dimension {
            true if offset.length() < 2.0 => "here".to_owned(),
            true => format!("{:.0} {}", offset.length(), text::HEADINGS[Look::along(offset).octant()]),
            false => place.dimension.label().trim_start_matches("the ").to_owned(),
        };
        let whereabouts = if width >= 60 { format!(" {} {way:>9}", place.pos) } else { format!(" {way}") };
        let label = text::shortened(label, width.saturating_sub(whereabouts.len() as u16 + 1));
        text::spread(label.into(), Line::styled(whereabouts, theme::DIM), width)
    });
}
