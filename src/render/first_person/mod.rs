//! The first-person view. `docs/rendering.md` describes how it works.
//!
//! The `terrain_layer` of terrain and sky is cast as `slices`. A `sweep` follows each slice and hands the blocks that
//! it reaches to `intersect`, which queues `fragments` to be shaded. Whatever moves is drawn over that layer on a
//! `canvas`.
//!
//! Code that runs for each ray is marked for inlining and spells its arrays out, to be fast in the dev profile too.

mod atlas;
mod backdrop;
mod boxes;
mod canvas;
mod daylight;
mod face_key;
mod fan;
mod fragments;
mod lighting;
mod marks;
mod numbers;
mod plain;
mod ray_set;
mod rays;
mod shapes;
mod sky;
mod stage;
mod sweep;
mod threads;
mod weather;
mod window;

use glam::DVec3;
use ratatui::layout::{Position, Rect};

use self::atlas::Atlas;
use self::backdrop::Backdrop;
use self::canvas::Canvas;
use self::daylight::Aura;
pub use self::fan::Method;
use self::stage::Stage;
use self::window::Window;
use super::camera::Lens;
use super::figure::shown_as;
use super::{Figure, Hand, Hurt, Target, View};
use crate::content::{Content, State};
use crate::screen::{Picture, Rgb};
use crate::space::{BlockPos, Region};

/// While the camera is still, rain and figures move on this often in a second.
const MOTION_RATE: f64 = 20.0;
/// No figure reaches further from its position, in blocks.
const FIGURE_REACH: f32 = 4.0;

/// The things that are drawn over the terrain and follow the player's own actions.
#[derive(Default, PartialEq)]
struct Marks {
    target: Option<Target>,
    ghosts: Vec<(BlockPos, &'static State)>,
    selection: Option<Region>,
    hand: Option<Hand>,
    hurt: Option<Hurt>,
    crosshair: bool,
}

/// Draws one seat's pictures.
#[derive(Default)]
pub struct Renderer {
    backdrop: Backdrop,
    marks: Marks,
    /// The figures that may be in the picture.
    figures: Vec<Figure>,
    /// The game time of the last picture.
    seconds: f64,
    /// The game time of the last call of [`Self::draw`].
    asked: f64,
    pixels: Vec<Rgb>,
    figure_depths: Vec<f32>,
}

impl Renderer {
    pub fn with_method(method: Method) -> Self {
        let mut renderer = Self::default();
        renderer.backdrop.method = method;
        renderer
    }

    /// Starts to build the texture atlas on another thread, so that the first picture need not build it.
    pub fn prepare(content: &'static Content) {
        rayon::spawn(move || _ = Atlas::of(content));
    }

    /// Brings `picture`, which is as the last call left it, up to date. Returns false if no pixel changed.
    pub fn draw(&mut self, picture: &mut Picture, view: &View) -> bool {
        let lens = Lens::new(view.camera, picture);
        let is_new = self.backdrop.source.is_none();
        let slow_sky = self.backdrop.steadied(&lens, view.sky);
        let carried = view.hand.and_then(|hand| shown_as(hand.item?));
        let aura = Aura::new(carried.map_or(0, |state| state.light));
        let holds = self.backdrop.holds(&lens, slow_sky, aura, view.world);
        let View { target, selection, hand, hurt, crosshair, sky, .. } = *view;
        let marks = Marks { target, ghosts: view.ghosts.to_vec(), selection, hand, hurt, crosshair };
        let figures = view.figures.iter().filter(|figure| lens.may_show(lens.offset(figure.position), FIGURE_REACH));
        // Where game time stands still, whatever else changes is shown at once.
        let is_timeless = std::mem::replace(&mut self.asked, sky.seconds) == sky.seconds;
        let is_due = (sky.seconds * MOTION_RATE).floor() != (self.seconds * MOTION_RATE).floor();
        let has_moved = is_due && sky.rain > 0.0 || (is_due || is_timeless) && !figures.clone().eq(&self.figures);
        if holds && marks == self.marks && !has_moved {
            return false;
        }
        self.marks = marks;
        self.figures = figures.cloned().collect();
        self.seconds = sky.seconds;

        let mut stage = Stage::new(view.world, lens, slow_sky, aura);
        if !holds {
            stage.window = Window::new(view.world, &lens);
            self.backdrop.draw(&stage, slow_sky);
        }
        self.overlay(&stage, view);
        let has_changed = is_new || picture.pixels() != self.pixels;
        picture.pixels_mut().copy_from_slice(&self.pixels);
        has_changed
    }

    fn overlay(&mut self, stage: &Stage, view: &View) {
        self.pixels.clone_from(&self.backdrop.pixels);
        self.figure_depths.clear();
        self.figure_depths.resize(self.pixels.len(), f32::INFINITY);
        let pixels = &mut self.pixels[..];
        let figures = &mut self.figure_depths[..];
        let mut canvas = Canvas { stage, pixels, depths: &self.backdrop.depths, figures };
        for figure in self.figures.iter() {
            canvas.draw_figure(figure);
        }
        if let Some(target) = view.target {
            canvas.draw_target(target);
        }
        canvas.draw_ghosts(view.ghosts);
        if let Some(region) = view.selection {
            canvas.draw_selection(region);
        }
        canvas.draw_weather(view.sky.rain, view.sky.seconds);
        if let Some(hand) = view.hand {
            canvas.draw_hand(hand);
        }
        if let Some(hurt) = view.hurt {
            canvas.draw_hurt(hurt);
        }
        if view.crosshair {
            canvas.draw_crosshair();
        }
    }

    /// Makes the next call draw every pixel: for a picture that is blank, or that something else has drawn on.
    pub fn forget(&mut self) {
        self.backdrop.source = None;
    }

    /// The cell that showed `point` in the last picture, if that covers `window`. `None` if it was out of sight.
    pub fn cell_of(&self, point: DVec3, window: Rect) -> Option<Position> {
        let lens = self.backdrop.source?.lens;
        let (index, depth) = lens.find(lens.offset(point))?;
        let x = index % lens.width * usize::from(window.width) / lens.width;
        let y = index / lens.width * usize::from(window.height) / lens.height;
        let is_seen = depth < lens.camera.distance && self.backdrop.depths[index].shows(depth) > 0.0;
        is_seen.then(|| Position::new(window.x + x as u16, window.y + y as u16))
    }
}
