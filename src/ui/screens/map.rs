//! The map: pan, zoom, and name places.

use glam::{DVec2, Vec3Swizzles};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::{Background, Context, ScreenChange, UiScreen};
use crate::config::{Action, KeyName, Shortcut};
use crate::render::map::MapViewport;
use crate::space::{BlockPos, WORLD_EDGE};
use crate::ui::events::MenuInput;
use crate::ui::map_markers::{self, MapMarker};
use crate::ui::widgets::list::StepDirection;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{text, theme};
use crate::ui::{Reply, Request, Scene};

/// Blocks for each column of the window, at the closest zoom and at the widest.
const MIN_SCALE: f64 = 0.25;
const MAX_SCALE: f64 = 16.0;
/// Columns and rows that one key press pans.
const PAN: DVec2 = DVec2::new(4.0, 2.0);
const NAME_LIMIT: usize = 24;

/// The full-screen map. The cross in the middle is its cursor.
pub struct MapScreen {
    view: MapViewport,
    /// The name of the marker being added.
    naming: Option<TextField>,
    /// The cell where the mouse was last pressed or dragged.
    drag_from: Position,
    /// The index of the marker that Tab went to last.
    visited: usize,
    error: Option<String>,
}

impl MapScreen {
    pub fn new(scene: &Scene, window: Rect) -> Self {
        let blocks_per_column = if window.width < 160 { 2.0 } else { 1.0 };
        let view = MapViewport { area: window, center: scene.position().xz(), blocks_per_column };
        Self { view, naming: None, drag_from: Position::ORIGIN, visited: 0, error: None }
    }

    fn pan(&mut self, blocks: DVec2) {
        let edge = DVec2::splat(WORLD_EDGE.into());
        self.view.center = (self.view.center + blocks).clamp(-edge, edge);
    }

    fn zoom(&mut self, factor: f64) {
        self.view.blocks_per_column = (self.view.blocks_per_column * factor).clamp(MIN_SCALE, MAX_SCALE);
    }

    fn visit_marker(&mut self, direction: StepDirection, scene: &Scene) {
        let markers = map_markers::markers(scene);
        self.visited = direction.cycle(self.visited, markers.len());
        self.view.center = markers[self.visited].at;
    }

    /// The nearest marker that is within a key press of the cursor.
    fn marker_at_cursor<'a>(&self, scene: &'a Scene) -> Option<MapMarker<'a>> {
        let presses =
            |place: &MapMarker| ((place.at - self.view.center) / self.view.cell_size() / PAN).abs().max_element();
        let near = map_markers::markers(scene).into_iter().filter(|place| place.removable && presses(place) <= 0.5);
        near.min_by(|a, b| presses(a).total_cmp(&presses(b)))
    }

    fn cursor(&self, scene: &Scene) -> BlockPos {
        BlockPos::containing(scene.position().with_xz(self.view.center))
    }

    fn footer(&self, context: &Context, width: u16) -> Line<'static> {
        match (&self.error, &self.naming) {
            (Some(error), _) => Line::styled(format!(" {error}"), theme::BAD),
            (_, Some(name)) => {
                let field = name.line(NAME_LIMIT as u16 + 1, true);
                let prompt = [Span::styled(" Name this place ", theme::KEY)].into_iter().chain(field).collect();
                text::spread(prompt, text::legend(&[("Enter", "mark"), ("Esc", "cancel")]), width)
            }
            _ => {
                let is_on_marker = self.marker_at_cursor(context.scene).is_some();
                let mark = if is_on_marker { ("Del", "unmark") } else { ("Enter", "mark") };
                text::legend(&[
                    ("Arrows", "pan"),
                    ("+ -", "zoom"),
                    ("Tab", "places"),
                    ("Space", "you"),
                    mark,
                    ("Esc", "close"),
                ])
            }
        }
    }
}

impl UiScreen for MapScreen {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let scene = context.scene;
        if input.shortcut().is_some() {
            self.error = None;
        }
        if let Some(field) = &mut self.naming {
            field.input(input);
            let name = field.text().trim().to_owned();
            let confirmed = *input == MenuInput::Key(KeyName::Enter) && !name.is_empty();
            return if confirmed {
                ScreenChange::Ask(Request::AddMarker { name, at: self.cursor(scene) })
            } else {
                ScreenChange::Stay
            };
        }
        if input.action(&context.settings.keys) == Some(Action::Map) {
            return ScreenChange::Back;
        }
        let step = PAN * self.view.cell_size();
        match input.shortcut() {
            Some(Shortcut::Named(KeyName::Space | KeyName::Home)) => {
                self.visited = 0;
                self.view.center = scene.position().xz();
            }
            Some(Shortcut::Char('+' | '=') | Shortcut::Named(KeyName::PageUp)) => self.zoom(0.5),
            Some(Shortcut::Char('-' | '_') | Shortcut::Named(KeyName::PageDown)) => self.zoom(2.0),
            _ => match input.as_navigation(&context.settings.keys) {
                MenuInput::Key(KeyName::Up) => self.pan(DVec2::NEG_Y * step),
                MenuInput::Key(KeyName::Down) => self.pan(DVec2::Y * step),
                MenuInput::Key(KeyName::Left) => self.pan(DVec2::NEG_X * step),
                MenuInput::Key(KeyName::Right) => self.pan(DVec2::X * step),
                MenuInput::Key(KeyName::Tab) => self.visit_marker(StepDirection::Next, scene),
                MenuInput::BackTab => self.visit_marker(StepDirection::Previous, scene),
                MenuInput::Key(KeyName::Enter) => self.naming = Some(TextField::new("", NAME_LIMIT)),
                MenuInput::Key(KeyName::Delete | KeyName::Backspace) => {
                    let marker = self.marker_at_cursor(scene);
                    return marker.map_or(ScreenChange::Stay, |marker| {
                        ScreenChange::Ask(Request::RemoveMarker(marker.name.to_owned()))
                    });
                }
                MenuInput::Wheel(notches) => self.zoom(2f64.powi(notches as i32)),
                MenuInput::Click(at) => self.drag_from = at,
                MenuInput::Drag(at) => {
                    self.pan(self.view.point_at(self.drag_from) - self.view.point_at(at));
                    self.drag_from = at;
                }
                _ => {}
            },
        }
        ScreenChange::Stay
    }

    fn escape(&mut self) -> ScreenChange {
        self.error = None;
        if self.naming.take().is_some() { ScreenChange::Stay } else { ScreenChange::Back }
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        self.error = reply.error().map(str::to_owned);
        if self.error.is_none() {
            self.naming = None;
        }
        ScreenChange::Stay
    }

    fn background(&self, window: Rect) -> Background {
        Background::Map(MapViewport { area: window, ..self.view })
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let Rect { width, height, .. } = buffer.area;
        self.view.area = buffer.area;
        let middle = self.view.middle();
        text::put(buffer, middle.x, middle.y, &Line::styled("+", theme::KEY), theme::PANEL);
        // Markers on the edge must not be under the bars at the top and bottom.
        map_markers::draw_markers(
            buffer,
            MapViewport { area: Rect::new(0, 1, width, height - 2), ..self.view },
            context.scene,
            true,
        );

        let cursor = self.cursor(context.scene);
        let away = self.view.center.distance(context.scene.position().xz());
        let mut place = vec![Span::styled(" Map ", theme::KEY), format!(" x {} z {} ", cursor.x, cursor.z).into()];
        if away >= 1.0 {
            place.push(Span::styled(format!(" {away:.0} blocks from you"), theme::DIM));
        }
        let scale = Line::from(format!("├──────┤ {} blocks  ↑ N ", self.view.blocks_per_column * 8.0));
        for (y, line) in [(0, text::spread(place.into(), scale, width)), (height - 1, self.footer(context, width))] {
            text::fill(buffer, Rect::new(0, y, width, 1), theme::PANEL);
            text::put(buffer, 0, y, &line, theme::PANEL);
        }
    }
}
