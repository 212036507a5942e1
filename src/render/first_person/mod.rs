//! The first-person view. `docs/rendering.md` describes how it works.
//!
//! The `terrain_layer` of terrain and sky is cast as `slices`. A `sweep` follows each slice and hands the blocks that
//! it reaches to `intersect`, which queues `fragments` to be shaded. Beyond the chunks the slice goes on through `far`.
//! A moving camera reuses the last picture through `history`, and a still one gets `refinement`. Whatever moves is drawn
//! over that layer on a `canvas`.
//!
//! Code that runs for each ray is marked for inlining and spells its arrays out, to be fast in the dev profile too.

mod active_rays;
mod air;
mod atlas;
mod axis_walk;
mod canvas;
mod clouds;
mod compose;
mod context;
mod cuboids;
mod daylight;
mod face_key;
mod far;
mod figure_shadows;
mod fluids;
mod fragments;
mod ghosts;
mod history;
mod intersect;
mod lighting;
mod lightning;
mod math;
mod motes;
mod overlays;
mod pixel_depth;
mod plain;
mod ray_set;
mod rays;
mod refinement;
mod reflections;
mod resolve;
mod sampler;
mod shadows;
mod sky;
mod slices;
mod sweep;
mod terrain_layer;
mod threads;
mod tiles;
mod viewer_light;
mod visible_columns;
mod water;
mod weather;

use glam::{DVec3, Vec2, Vec3A};
use ratatui::layout::{Position, Rect};

pub(super) use self::atlas::TextureAtlas;
use self::canvas::Canvas;
use self::context::RenderContext;
pub use self::lightning::Lightning;
use self::motes::{Mote, MoteFinder};
pub use self::slices::Method;
use self::terrain_layer::TerrainLayer;
use self::viewer_light::ViewerLight;
use super::camera::Projection;
use super::{Figure, FigureShadow, Hand, Hurt, Target, View};
use crate::content::State;
use crate::screen::{Picture, Rgb};
use crate::space::{Aabb, BlockPos, Region};

/// While the camera is still, rain and figures move on this often in a second.
const MOTION_RATE: f64 = 20.0;
/// Figures move on half as often where a pixel covers more than this share of a block.
const FAR_WIDTH: f32 = 0.2;
/// Smoke and fireflies move on this often in a second.
const DRIFT_RATE: f64 = 5.0;
/// No figure reaches further from its position, in blocks.
const FIGURE_REACH: f32 = 4.0;

/// The things that are drawn over the terrain and are shown as soon as they change.
#[derive(Default, PartialEq)]
struct Overlays {
    own_shadow: Option<(DVec3, FigureShadow)>,
    lightning: Option<Lightning>,
    target: Option<Target>,
    target_entity: Option<Aabb>,
    ghosts: Vec<(BlockPos, &'static State)>,
    selection: Option<Region>,
    hand: Option<Hand>,
    hurt: Option<Hurt>,
    crosshair: Option<Vec2>,
}

/// Like `!=`, but it compares many pixels at a time.
fn differ(old: &[Rgb], new: &[Rgb]) -> bool {
    let differing = |any: u8, (old, new): (&Rgb, &Rgb)| any | old.r ^ new.r | old.g ^ new.g | old.b ^ new.b;
    old.chunks(256).zip(new.chunks(256)).any(|(old, new)| old.iter().zip(new).fold(0, differing) != 0)
}

/// Draws one seat's pictures.
#[derive(Default)]
pub struct Renderer {
    terrain: TerrainLayer,
    overlays: Overlays,
    /// The figures that may be in the picture.
    figures: Vec<Figure>,
    mote_finder: MoteFinder,
    /// The motes that are in the picture, and the game time at which they were found.
    motes: Vec<Mote>,
    motes_seconds: f64,
    /// The game time of the last picture.
    seconds: f64,
    /// The game time of the last call of [`Self::draw`].
    last_call_seconds: f64,
    has_quick_motion: bool,
    pixels: Vec<Rgb>,
    figure_depths: Vec<f32>,
}

impl Renderer {
    pub fn with_method(method: Method) -> Self {
        let mut renderer = Self::default();
        renderer.terrain.sampler.method = method;
        renderer
    }

    /// Draws a picture once, and refines it fully.
    pub fn still(picture: &mut Picture, view: &View) {
        let mut renderer = Self::default();
        renderer.draw(picture, view);
        while renderer.is_refining() {
            renderer.draw(picture, view);
        }
    }

    /// Whether further calls of [`Self::draw`] will improve the picture, even with the same view.
    pub fn is_refining(&self) -> bool {
        self.terrain.refinement.is_pending()
    }

    /// Whether the last call of [`Self::draw`] found rain or a near figure moving, or is in the middle of refining.
    pub fn has_quick_motion(&self) -> bool {
        self.has_quick_motion || self.terrain.refinement.is_under_way()
    }

    /// How many pictures have been drawn while the camera moved.
    pub fn moving_frames(&self) -> u32 {
        self.terrain.moving_frames
    }

    /// Brings `picture`, which is as the last call left it, up to date. Returns false if no pixel changed.
    pub fn draw(&mut self, picture: &mut Picture, view: &View) -> bool {
        let projection = Projection::new(view.camera, picture);
        let is_new = self.terrain.inputs.is_none();
        let slow_sky = self.terrain.sky_to_draw(&projection, view.sky);
        let viewer_light = ViewerLight::new(view, slow_sky);
        let seconds = view.sky.seconds;
        // Where game time stands still, nothing waits for its turn.
        let is_frozen = std::mem::replace(&mut self.last_call_seconds, seconds) == seconds;
        let new_context = || RenderContext::new(view, projection, slow_sky, viewer_light);

        let mut context = None;
        let mut is_outdated = false;
        if !self.terrain.is_current(view, &projection, slow_sky, viewer_light) {
            self.terrain.draw(context.insert(new_context().with_columns()), seconds);
            is_outdated = true;
        } else if self.terrain.refinement.is_due(if is_frozen { f64::INFINITY } else { seconds }) {
            is_outdated = self.terrain.refine(context.insert(new_context().with_columns()));
        }

        let has_passed = |then: f64, rate: f64| (seconds * rate).floor() != (then * rate).floor();
        if is_outdated || has_passed(self.motes_seconds, DRIFT_RATE) {
            is_outdated |= self.update_motes(view, &projection);
        }
        let View { own_shadow, target, target_entity, selection, hand, hurt, crosshair, sky, .. } = *view;
        let (lightning, ghosts) = (Lightning::in_sky(sky), view.ghosts.to_vec());
        let overlays =
            Overlays { own_shadow, lightning, target, target_entity, ghosts, selection, hand, hurt, crosshair };
        let figures =
            view.figures.iter().filter(|figure| projection.may_show(projection.offset(figure.position), FIGURE_REACH));
        let is_near =
            |figure: &&Figure| projection.offset(figure.position).length() * projection.pixel_size() < FAR_WIDTH;
        let near_have_moved = || !figures.clone().filter(is_near).eq(self.figures.iter().filter(is_near));
        self.has_quick_motion = sky.rain > 0.0 || near_have_moved();
        let has_moved = has_passed(self.seconds, MOTION_RATE) && self.has_quick_motion
            || (is_frozen || has_passed(self.seconds, MOTION_RATE / 2.0)) && !figures.clone().eq(&self.figures);
        if !is_outdated && overlays == self.overlays && !has_moved {
            return false;
        }
        self.overlays = overlays;
        self.figures = figures.cloned().collect();
        self.seconds = seconds;
        self.overlay(&context.unwrap_or_else(new_context), view);
        let has_changed = is_new || differ(picture.pixels(), &self.pixels);
        picture.pixels_mut().copy_from_slice(&self.pixels);
        has_changed
    }

    /// Finds the motes that the terrain does not hide. Returns whether they have changed.
    fn update_motes(&mut self, view: &View, projection: &Projection) -> bool {
        let mut motes = self.mote_finder.around(view.world, view.camera.eye, view.sky);
        let depths = self.terrain.depths();
        let pixel_of = |mote: &Mote| projection.pixel_of(projection.offset(mote.position));
        motes.retain(|mote| pixel_of(mote).is_some_and(|(index, depth)| depths[index].shows(depth) > 0.0));
        self.motes_seconds = view.sky.seconds;
        std::mem::replace(&mut self.motes, motes) != self.motes
    }

    fn overlay(&mut self, context: &RenderContext, view: &View) {
        self.pixels.resize(self.terrain.pixels.len(), Rgb::BLACK);
        self.pixels.copy_from_slice(&self.terrain.pixels);
        self.figure_depths.resize(self.pixels.len(), f32::INFINITY);
        self.figure_depths.fill(f32::INFINITY);
        let pixels = &mut self.pixels[..];
        let figures = &mut self.figure_depths[..];
        let mut canvas = Canvas { context, pixels, depths: self.terrain.depths(), figures };
        let shadows = self.figures.iter().filter_map(|figure| Some((figure.position, figure.shadow?)));
        for (feet, body) in shadows.chain(view.own_shadow) {
            canvas.draw_shadow(feet, body);
        }
        for figure in &self.figures {
            canvas.draw_figure(figure);
        }
        if let Some(target) = view.target {
            canvas.draw_target(target);
        }
        if let Some(bounds) = view.target_entity {
            canvas.draw_outline(bounds, Vec3A::ONE, 0.75);
        }
        canvas.draw_ghosts(view.ghosts);
        if let Some(region) = view.selection {
            canvas.draw_selection(region);
        }
        canvas.draw_motes(&self.motes);
        canvas.draw_weather(view.sky.rain, view.sky.seconds);
        if let Some(lightning) = self.overlays.lightning {
            canvas.draw_lightning(lightning);
        }
        if let Some(hand) = view.hand {
            canvas.draw_hand(hand);
        }
        if let Some(hurt) = view.hurt {
            canvas.draw_hurt(hurt);
        }
        if let Some(place) = view.crosshair {
            canvas.draw_crosshair(place);
        }
    }

    /// Makes the next call draw every pixel: for a picture that is blank, or that something else has drawn on.
    pub fn forget(&mut self) {
        self.terrain.inputs = None;
    }

    /// Where the line of sight through a place in the last picture passes at depth 1, to the right of the middle and
    /// above it. `place` is in shares of the picture's width and height from its top left corner.
    pub fn ray_through(&self, place: Vec2) -> Option<Vec2> {
        let projection = self.terrain.inputs?.projection;
        let size = Vec2::new(projection.width as f32, -(projection.height as f32));
        Some((place - 0.5) * size * projection.pixel)
    }

    /// The cell that showed `point` in the last picture, if that covers `area`. `None` if it was out of sight.
    pub fn cell_of(&self, point: DVec3, area: Rect) -> Option<Position> {
        let projection = self.terrain.inputs?.projection;
        let (index, depth) = projection.pixel_of(projection.offset(point))?;
        let x = index % projection.width * usize::from(area.width) / projection.width;
        let y = index / projection.width * usize::from(area.height) / projection.height;
        let is_seen = depth < projection.camera.distance && self.terrain.depths()[index].shows(depth) > 0.0;
        is_seen.then(|| Position::new(area.x + x as u16, area.y + y as u16))
    }
}
