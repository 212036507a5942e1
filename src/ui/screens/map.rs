//! The map: pan, zoom, and name places.

use glam::{DVec2, Vec3Swizzles};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::{Behind, Context, Step, UiScreen};
use crate::config::{Action, KeyName, Shortcut};
use crate::render::map::MapViewport;
use crate::space::{BlockPos, WORLD_EDGE};
use crate::ui::chart::{self, Place};
use crate::ui::gesture::Gesture;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{text, theme};
use crate::ui::{Reply, Request, Scene};

/// Blocks in a column, from the closest zoom to the widest.
const CLOSEST: f64 = 0.25;
const WIDEST: f64 = 16.0;
/// Columns and rows that one key press pans.
const PAN: DVec2 = DVec2::new(4.0, 2.0);
const NAME_LIMIT: usize = 24;

/// The cross in the middle is the cursor.
pub struct MapScreen {
    view: MapViewport,
    /// The name of the marker being added.
    naming: Option<TextField>,
    /// Where the mouse last held the map.
    grip: Position,
    /// The place that Tab went to last.
    visited: usize,
    error: Option<String>,
}

impl MapScreen {
    pub fn new(scene: &Scene, window: Rect) -> Self {
        let blocks_per_column = if window.width < 160 { 2.0 } else { 1.0 };
        let view = MapViewport { area: window, center: scene.position().xz(), blocks_per_column };
        Self { view, naming: None, grip: Position::ORIGIN, visited: 0, error: None }
    }

    fn pan(&mut self, blocks: DVec2) {
        let edge = DVec2::splat(WORLD_EDGE.into());
        self.view.center = (self.view.center + blocks).clamp(-edge, edge);
    }

    fn zoom(&mut self, factor: f64) {
        self.view.blocks_per_column = (self.view.blocks_per_column * factor).clamp(CLOSEST, WIDEST);
    }

    fn visit(&mut self, by: isize, scene: &Scene) {
        let places = chart::places(scene);
        self.visited = (self.visited as isize + by).rem_euclid(places.len() as isize) as usize;
        self.view.center = places[self.visited].at;
    }

    /// The nearest marker that is within a key press of the cursor.
    fn marker_at_cursor<'a>(&self, scene: &'a Scene) -> Option<Place<'a>> {
        let presses = |place: &Place| ((place.at - self.view.center) / self.view.cell_size() / PAN).abs().max_element();
        let near = chart::places(scene).into_iter().filter(|place| place.removable && presses(place) <= 0.5);
        near.min_by(|a, b| presses(a).total_cmp(&presses(b)))
    }

    fn cursor(&self, scene: &Scene) -> BlockPos {
        BlockPos::containing(scene.position().with_xz(self.view.center))
    }

    fn footer(&self, context: &Context, width: u16) -> Line<'static> {
        match (&self.error, &self.naming) {
            (Some(error), _) => Line::styled(format!(" {error}"), theme::BAD),
            (_, Some(name)) => {
                let field = name.line(NAME_LIMIT as u16 + 1, true, theme::PANEL.bg(theme::RAISED));
                let prompt = [Span::styled(" Name this place ", theme::KEY)].into_iter().chain(field).collect();
                text::spread(prompt, text::legend([("Enter", "mark"), ("Esc", "cancel")]), width)
            }
            _ => {
                let mark = self.marker_at_cursor(context.scene).map_or(("Enter", "mark"), |_| ("Del", "unmark"));
                let moves = [("Arrows", "pan"), ("+ -", "zoom"), ("Tab", "places"), ("Space", "you")];
                text::legend(moves.into_iter().chain([mark, ("Esc", "close")]))
            }
        }
    }
}

impl UiScreen for MapScreen {
    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step {
        let scene = context.scene;
        if gesture.shortcut().is_some() {
            self.error = None;
        }
        if let Some(field) = &mut self.naming {
            field.input(gesture);
            let name = field.text().trim().to_owned();
            let confirmed = *gesture == Gesture::Key(KeyName::Enter) && !name.is_empty();
            return if confirmed { Step::Ask(Request::AddMarker { name, at: self.cursor(scene) }) } else { Step::Stay };
        }
        if gesture.action(&context.settings.keys) == Some(Action::Map) {
            return Step::Back;
        }
        let step = PAN * self.view.cell_size();
        match gesture.shortcut() {
            Some(Shortcut::Named(KeyName::Space | KeyName::Home)) => self.visit(-(self.visited as isize), scene),
            Some(Shortcut::Char('+' | '=') | Shortcut::Named(KeyName::PageUp)) => self.zoom(0.5),
            Some(Shortcut::Char('-' | '_') | Shortcut::Named(KeyName::PageDown)) => self.zoom(2.0),
            _ => match gesture.steering(&context.settings.keys) {
                Gesture::Key(KeyName::Up) => self.pan(DVec2::NEG_Y * step),
                Gesture::Key(KeyName::Down) => self.pan(DVec2::Y * step),
                Gesture::Key(KeyName::Left) => self.pan(DVec2::NEG_X * step),
                Gesture::Key(KeyName::Right) => self.pan(DVec2::X * step),
                Gesture::Key(KeyName::Tab) => self.visit(1, scene),
                Gesture::BackTab => self.visit(-1, scene),
                Gesture::Key(KeyName::Enter) => self.naming = Some(TextField::new("", NAME_LIMIT)),
                Gesture::Key(KeyName::Delete | KeyName::Backspace) => {
                    let marker = self.marker_at_cursor(scene);
                    return marker
                        .map_or(Step::Stay, |marker| Step::Ask(Request::RemoveMarker(marker.name.to_owned())));
                }
                Gesture::Wheel(notches) => self.zoom(2f64.powi(notches as i32)),
                Gesture::Click(at) => self.grip = at,
                Gesture::Drag(at) => {
                    self.pan(self.view.point_at(self.grip) - self.view.point_at(at));
                    self.grip = at;
                }
                _ => {}
            },
        }
        Step::Stay
    }

    fn escape(&mut self) -> Step {
        self.error = None;
        self.naming.take().map_or(Step::Back, |_| Step::Stay)
    }

    fn reply(&mut self, reply: &Reply) -> Step {
        self.error = reply.error().map(str::to_owned);
        self.naming.take_if(|_| self.error.is_none());
        Step::Stay
    }

    fn behind(&self, window: Rect) -> Behind {
        Behind::Map(MapViewport { area: window, ..self.view })
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let Rect { width, height, .. } = buffer.area;
        self.view.area = buffer.area;
        let middle = self.view.middle();
        text::put(buffer, middle.x, middle.y, &Line::styled("+", theme::KEY), theme::PANEL);
        // Places on the edge must clear the two bars.
        chart::mark_places(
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
