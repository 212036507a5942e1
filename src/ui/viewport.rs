//! Drawing the world into one seat's frame, in first person or top-down.

use glam::{DVec2, DVec3, Vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use crate::config::{EffectsLevel, Settings, ViewMode};
use crate::render::{Camera, Effects, Renderer, SkyView, TopDownRenderer, View, Viewer};
use crate::screen::{Frame, Redraw};
use crate::sim::{Player, Sim};
use crate::space::BlockPos;
use crate::timing::TICKS_PER_SECOND;
use crate::ui::widgets::{text, theme};

/// How far above a figure's feet its name is drawn, in blocks.
const NAME_HEIGHT: f64 = 2.2;
/// A spectator inside rock sees this many blocks, since each ray is then followed block by block.
const DISTANCE_IN_ROCK: u32 = 32;
/// The time of day in a dimension that has no sun.
const MIDNIGHT: f32 = 0.75;

#[derive(Default)]
pub struct Viewport {
    first_person: Renderer,
    top_down: TopDownRenderer,
    shown: Option<ViewMode>,
    names: Vec<(Position, String)>,
    /// The cell of the crosshair where that is a character, because a crosshair of pixels would be lost in ASCII art.
    text_crosshair: Option<Position>,
    /// The cells that the view covers.
    area: Rect,
}

/// The land and sky as `player` sees them. `fraction` runs from the previous tick (0) to the present tick (1).
pub fn view_of<'a>(sim: &'a Sim, player: &Player, settings: &Settings, fraction: f64) -> View<'a> {
    let (eye, look) = player.viewpoint(fraction);
    let world = &sim.dimensions[player.dimension].world;
    let sees_through_rock = player.is_spectator() && world.get(BlockPos::containing(eye)).opaque;
    let distance = if sees_through_rock { settings.distance.min(DISTANCE_IN_ROCK) } else { settings.distance } as f32;
    let camera = Camera { eye, look, field_of_view: settings.field_of_view as f32, distance, sees_through_rock };
    let seconds = (sim.ticks as f64 + fraction) / f64::from(TICKS_PER_SECOND);
    let mut sky = SkyView { dimension: player.dimension, seconds, ..SkyView::clear(MIDNIGHT) };
    if player.dimension.has_sky() {
        sky = SkyView { time: sim.sky.day_fraction(), rain: sim.sky.rain(), storm: sim.sky.storm(), ..sky };
    }
    View {
        sky,
        effects: effects_at(settings.effects.unwrap_or(EffectsLevel::High)),
        night_vision: player.sees_in_the_dark(world),
        brightness: settings.brightness as f32 / 100.0,
        ..View::new(world, camera)
    }
}

pub fn effects_at(level: EffectsLevel) -> Effects {
    Effects { shadows: level >= EffectsLevel::Medium, reflections: level >= EffectsLevel::High }
}

/// The middle of a cell, in shares of the width and the height of `area` from its top left corner.
pub fn place_of(cell: Position, area: Rect) -> Vec2 {
    (Vec2::new(cell.x.into(), cell.y.into()) + 0.5) / Vec2::new(area.width.into(), area.height.into())
}

impl Viewport {
    /// Makes the next update draw everything, as a blank frame needs.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// The renderer of the picture, if the view is in first person.
    pub fn first_person(&self) -> Option<&Renderer> {
        (self.shown == Some(ViewMode::FirstPerson)).then_some(&self.first_person)
    }

    /// The cells that the view covers.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Brings the frame's picture up to date; with no `kind` the frame shows no picture. Returns what changed, and
    /// whether [`Self::draw_text`] would now draw something else.
    pub fn update(&mut self, frame: &mut Frame, kind: Option<ViewMode>, view: &View, viewer: Viewer) -> (Redraw, bool) {
        let is_switch = std::mem::replace(&mut self.shown, kind) != kind;
        self.area = viewer.area;
        frame.show_picture = kind == Some(ViewMode::FirstPerson);
        let (is_repainted, text_changed) = match kind {
            Some(ViewMode::FirstPerson) => {
                if is_switch {
                    self.first_person.forget();
                }
                let size = Vec2::new(viewer.area.width.into(), viewer.area.height.into());
                let as_text = view.crosshair.filter(|_| frame.mode().draws_with_characters());
                let cell = as_text.map(|place| Position::new((place * size).x as u16, (place * size).y as u16));
                let has_moved = std::mem::replace(&mut self.text_crosshair, cell) != cell;
                let view = &View { crosshair: view.crosshair.filter(|_| cell.is_none()), ..*view };
                (self.first_person.draw(&mut frame.picture, view), self.place_names(view, viewer) || has_moved)
            }
            Some(ViewMode::TopDown) => (false, self.top_down.update(view, viewer)),
            None => (false, false),
        };
        (Redraw::new(is_repainted || is_switch, false), text_changed || is_switch)
    }

    /// Replaces all that is in `buffer` with the tiles, or with the names over the picture.
    pub fn draw_text(&self, buffer: &mut Buffer) {
        buffer.reset();
        match self.shown {
            Some(ViewMode::TopDown) => self.top_down.draw(buffer),
            Some(ViewMode::FirstPerson) => {
                if let Some(cell) = self.text_crosshair.and_then(|at| buffer.cell_mut(at)) {
                    cell.set_char('+').set_style(Style::new().white().on_black().reversed());
                }
                for (at, name) in &self.names {
                    let name = Line::raw(name);
                    text::put(buffer, at.x.saturating_sub(text::width_of(&name) / 2), at.y, &name, theme::OVERLAY);
                }
            }
            None => {}
        }
    }

    /// The block that a cell of the top-down view shows.
    pub fn tile_at(&self, cell: Position) -> Option<BlockPos> {
        self.top_down.block_at(cell)
    }

    /// The line of sight through a cell of the first-person view: see [`super::Scene::ray_at`].
    pub fn ray_at(&self, cell: Position) -> Option<DVec2> {
        self.first_person.ray_through(place_of(cell, self.area)).map(Vec2::as_dvec2)
    }

    /// Works out the cell of each figure's name, and returns whether any name has changed or moved.
    fn place_names(&mut self, view: &View, viewer: Viewer) -> bool {
        let names = view.figures.iter().filter_map(|figure| {
            let name = figure.name.clone()?;
            Some((self.first_person.cell_of(figure.position + DVec3::Y * NAME_HEIGHT, viewer.area)?, name))
        });
        let names: Vec<_> = names.collect();
        let has_changed = names != self.names;
        self.names = names;
        has_changed
    }
}
