//! A hedge maze, walked with the sandbox's own body and controls.

mod layout;
mod terrain;

use anyhow::Result;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles, ivec2};
use ratatui::buffer::Buffer;
use ratatui::text::Line;

use self::layout::{DIRECTIONS, SquareSet};
pub use self::layout::{MazeLayout, SIDES};
use self::terrain::{MazeTerrain, VIEW_DISTANCE};
use super::game::{ArcadeGame, GameContext, GameHud, KeyPress, Outcome, short_keys};
use super::scores::Measure;
use crate::config::{Action, Bindings, Settings, ViewMode};
use crate::content::{Content, Glyph};
use crate::render::{Camera, Effects, Figure, SkyView, View, Viewer};
use crate::runtime::FrameTime;
use crate::screen::{Frame, Redraw, Rgb};
use crate::sim::{Difficulty, GameMode, Intent, Options, Player, PlayerAction, PlayerId, Sim};
use crate::space::{Crossing, GridWalk, Heights, Look};
use crate::term::{Key, MouseAction, MouseEvent};
use crate::timing::TICK;
use crate::ui::controls::{Controls, LOOKS, WALKS};
use crate::ui::viewport::Viewport;
use crate::ui::widgets::text;
use crate::ui::{SMALLEST_WINDOW, Scene};
use crate::world::World;

/// The time is just before sunset, when the light of torches begins to show.
const SKY: SkyView = SkyView::clear(0.49);
/// Degrees that a quarter turn goes in a tick.
const TURN_SPEED: f64 = 8.0;
/// Degrees that a drag across the whole window turns.
const DRAG_DEGREES: f64 = 160.0;
/// Ticks after which a held key turns another quarter.
const TURN_REPEAT_TICKS: u32 = 24;
/// The least field of view, in degrees. Narrow lanes need a wide one.
const MIN_FIELD_OF_VIEW: u32 = 90;
/// How far the camera is below the eye, and at most behind it, so that the ground shows where the lanes branch.
const CAMERA_DROP: f64 = 0.85;
const CAMERA_SETBACK: f64 = 0.9;

pub(super) struct Maze {
    terrain: MazeTerrain,
    seed: i64,
    sim: Sim,
    player: PlayerId,
    controls: Controls,
    /// The degrees to the right that are still to be turned.
    turn_remaining: f64,
    ticks_since_turn: u32,
    mouse_column: u16,
    square: IVec2,
    seen: SquareSet,
    steps: u32,
    /// The ticks since the player first moved.
    ticks: u32,
    viewport: Viewport,
    is_top_down: bool,
}

impl Maze {
    pub fn new(content: &'static Content, rows: u16, columns: u16, seed: i64) -> Result<Self> {
        let layout = MazeLayout::new(rows, columns, seed);
        let way_on = DIRECTIONS.iter().position(|&way| layout.floor.contains(layout.start + way)).unwrap_or(0);
        let start = (terrain::block(layout.start).floor_center(), Look::new(90.0 * way_on as f64, 0.0));
        let options = Options { mode: GameMode::Creative, difficulty: Difficulty::Peaceful, ..Options::default() };
        let mut sim = Sim::new(World::new(content, Heights::FROM_ZERO), seed, start, options);
        let mut maze = Self {
            player: sim.add_player(Player::new(String::new(), &sim)),
            square: layout.start,
            seen: SquareSet::none(layout.size()),
            terrain: MazeTerrain::new(content, layout)?,
            seed,
            sim,
            controls: Controls::default(),
            turn_remaining: 0.0,
            mouse_column: 0,
            ticks_since_turn: TURN_REPEAT_TICKS,
            steps: 0,
            ticks: 0,
            viewport: Viewport::default(),
            is_top_down: false,
        };
        maze.arrive();
        Ok(maze)
    }

    /// Notes that the player is on a new square. From there they see along each lane, and the hedges and openings that
    /// line it.
    fn arrive(&mut self) {
        self.terrain.visit(self.square, &mut self.sim.dimensions.overworld);
        for way in DIRECTIONS {
            let lane = (0..VIEW_DISTANCE).map(|far| self.square + way * far);
            for square in lane.take_while(|&square| self.terrain.layout.floor.contains(square)) {
                for y in -1..=1 {
                    for x in -1..=1 {
                        self.seen.insert(square + ivec2(x, y));
                    }
                }
            }
        }
    }

    fn control<T>(&mut self, act: impl FnOnce(&mut Controls, &Scene) -> T) -> T {
        let scene = Scene { tile_at: &|cell| self.viewport.tile_at(cell), ..Scene::of(&self.sim, self.player) };
        act(&mut self.controls, &scene)
    }

    /// Keeps a walk to the middle of its lane, and leads it into an opening that it has just missed.
    fn guide(&self, walk: DVec2) -> DVec2 {
        let mut way = IVec2::ZERO;
        way[walk.abs().max_position()] = walk[walk.abs().max_position()].signum() as i32;
        let (side, floor) = (way.perp(), &self.terrain.layout.floor);
        let position = self.sim.player(self.player).body.position.xz();
        let offset = |square: IVec2| (square.as_dvec2() + 0.5 - position).dot(side.as_dvec2());
        let lanes = [self.square, self.square + side, self.square - side].into_iter();
        let lanes = lanes.filter(|&square| floor.contains(square) && floor.contains(square + way));
        let Some(offset) = lanes.map(offset).min_by(|a, b| a.abs().total_cmp(&b.abs())) else { return walk };
        (way.as_dvec2() + side.as_dvec2() * offset * 2.5).normalize() * walk.length()
    }

    fn camera_position(&self, eye: DVec3, look: Look) -> DVec3 {
        let is_hedge = |crossing: &Crossing| self.terrain.layout.is_wall(ivec2(crossing.pos.x, crossing.pos.z));
        let behind = GridWalk::new(eye, -look.forward()).take(4).find(is_hedge);
        let room = behind.map_or(CAMERA_SETBACK, |hedge| (hedge.distance - 0.1).min(CAMERA_SETBACK));
        eye - look.forward() * room - DVec3::Y * CAMERA_DROP
    }

    fn time(&self) -> Measure {
        Measure::Milliseconds((TICK * self.ticks).as_millis().try_into().unwrap_or(u32::MAX))
    }
}

impl ArcadeGame for Maze {
    fn press(&mut self, press: &KeyPress, context: &GameContext) {
        let is_top_down = context.settings.view == ViewMode::TopDown;
        let action = match press.action {
            Some(side @ (Action::LookLeft | Action::LookRight)) if !is_top_down => {
                if press.is_fresh || self.ticks_since_turn >= TURN_REPEAT_TICKS {
                    let yaw = self.sim.player(self.player).look.yaw;
                    let direction = if side == Action::LookLeft { -1.0 } else { 1.0 };
                    let quarters = ((yaw + self.turn_remaining) / 90.0).round() + direction;
                    self.turn_remaining = quarters * 90.0 - yaw;
                    self.ticks_since_turn = 0;
                }
                None
            }
            Some(action @ (Action::KeepWalking | Action::Sprint)) => Some(action),
            Some(Action::Forward | Action::LookUp) => Some(Action::Forward),
            Some(Action::Back | Action::LookDown) => Some(Action::Back),
            Some(Action::Left | Action::LookLeft) => Some(Action::Left),
            Some(Action::Right | Action::LookRight) => Some(Action::Right),
            _ => None,
        };
        let GameContext { settings, key_releases, now, .. } = *context;
        self.control(|controls, scene| controls.press(press.event, action, key_releases, scene, settings, now));
    }

    fn release(&mut self, key: Key) {
        self.controls.release(key);
    }

    fn release_all(&mut self) {
        self.controls.release_all();
    }

    fn mouse(&mut self, mouse: &MouseEvent, &GameContext { settings, window, now, .. }: &GameContext) {
        let from = std::mem::replace(&mut self.mouse_column, mouse.column);
        if settings.view == ViewMode::TopDown {
            self.control(|controls, scene| controls.mouse(mouse, window, scene, settings, now));
        } else if let MouseAction::Drag(_) = mouse.action {
            let share = (f64::from(mouse.column) - f64::from(from)) / f64::from(window.width);
            self.turn_remaining += share * DRAG_DEGREES * f64::from(settings.sensitivity) / 100.0;
        }
    }

    fn tick(&mut self, context: &GameContext) -> bool {
        let Intent { mut walk, look, mut actions, .. } =
            self.control(|controls, scene| controls.tick(scene, context.settings, context.now));
        if walk != DVec3::ZERO && context.settings.view == ViewMode::FirstPerson {
            walk = walk.with_xz(self.guide(walk.xz()));
        }
        let turn = self.turn_remaining.clamp(-TURN_SPEED, TURN_SPEED);
        self.turn_remaining -= turn;
        self.ticks_since_turn = self.ticks_since_turn.saturating_add(1);
        actions.retain(|action| *action == PlayerAction::ToggleSprint);
        self.sim.set_intent(self.player, Intent { walk, look: look.turned(turn, 0.0), actions, ..Intent::default() });
        self.sim.tick();
        self.sim.take_events();

        if self.ticks > 0 || walk != DVec3::ZERO {
            self.ticks += 1;
        }
        let square = self.sim.player(self.player).body.position.xz().floor().as_ivec2();
        if square != self.square {
            self.steps += square.manhattan_distance(self.square);
            self.square = square;
            self.arrive();
        }
        square == self.terrain.layout.exit
    }

    fn outcome(&self) -> Option<Outcome> {
        let MazeLayout { exit, shortest, .. } = self.terrain.layout;
        (self.square == exit).then(|| Outcome {
            headline: "You win!",
            measure: self.time(),
            details: format!("{} steps, shortest {shortest}, seed {}", self.steps, self.seed),
        })
    }

    fn hud(&self, keys: &Bindings) -> GameHud {
        let player = self.sim.player(self.player);
        let point = |look: Look| text::HEADINGS[look.octant()];
        let to_exit = terrain::block(self.terrain.layout.exit) - terrain::block(self.square);
        let seconds = (TICK * self.ticks).as_secs() as u32;
        let stats = vec![
            ("Time", text::minutes_and_seconds(seconds)),
            ("Steps", self.steps.to_string()),
            ("Facing", point(player.look).to_owned()),
            ("Exit", format!("{} {:.0}", point(Look::along(to_exit.as_dvec3())), to_exit.as_dvec3().length())),
        ];
        let stop = || format!("Walking: {} stops", text::keys_of(Action::Back, keys));
        let goal = (self.ticks == 0).then(|| "Find the exit, under the pillar of light".to_owned());
        GameHud { stats, notice: self.controls.is_auto_walking().then(stop), banner: goal }
    }

    fn legend(&self, keys: &Bindings) -> Line<'static> {
        let of = |actions: &[Action]| short_keys(actions, keys);
        let (look_keys, what) =
            if self.is_top_down { (of(&LOOKS), "walk") } else { (of(&[Action::LookLeft, Action::LookRight]), "turn") };
        text::legend(&[(&of(&WALKS), "walk"), (&look_keys, what), (&of(&[Action::Sprint]), "sprint")])
    }

    fn smallest_window(&self) -> (u16, u16) {
        SMALLEST_WINDOW
    }

    fn update(&mut self, frame: &mut Frame, view_mode: ViewMode, settings: &Settings, time: FrameTime) -> bool {
        let player = self.sim.player(self.player);
        let (eye, look) = player.viewpoint(time.fraction.into());
        let field_of_view = settings.field_of_view.max(MIN_FIELD_OF_VIEW) as f32;
        let view = View::new(
            &self.sim.dimensions.overworld.world,
            Camera {
                field_of_view,
                distance: VIEW_DISTANCE as f32,
                ..Camera::new(self.camera_position(eye, look), look)
            },
        );
        self.is_top_down = view_mode == ViewMode::TopDown;
        let exit = terrain::block(self.terrain.layout.exit).floor_center();
        let figures = &[Figure::new(exit, Vec::new(), Glyph(['E', '!']), Rgb::new(255, 230, 90))];
        // From above, dusk would only make the tiles dull.
        let view =
            if self.is_top_down { View { figures, ..view } } else { View { sky: SKY, effects: Effects::NONE, ..view } };
        let seen = |x, z| self.seen.contains(ivec2(x, z));
        let (feet, area, colors) = (player.body.feet(), frame.text.area, frame.mode().colors);
        if time.blank {
            self.viewport.forget();
        }
        let viewer = Viewer { feet, area, colors, seen: Some(&seen) };
        self.viewport.update(frame, Some(view_mode), &view, viewer) != (Redraw::Nothing, false)
    }

    fn draw(&self, buffer: &mut Buffer) {
        self.viewport.draw_text(buffer);
    }
}
