//! A hedge maze, walked with the sandbox's own body and controls.

mod layout;
mod terrain;

use anyhow::Result;
use glam::{DVec2, DVec3, IVec2, Vec3Swizzles, ivec2};
use ratatui::buffer::Buffer;
use ratatui::text::Line;

pub use self::layout::{Plan, SIDES};
use self::layout::{Squares, WAYS};
use self::terrain::{Garden, SIGHT};
use super::game::{Caption, Context, Game, Outcome, Press, keys_of};
use super::scores::Measure;
use crate::config::{self, Action, Bindings, Settings};
use crate::content::{Content, Glyph};
use crate::render::{Camera, Figure, SkyView, View, Viewer};
use crate::runtime::FrameTime;
use crate::screen::{Frame, Redraw, Rgb};
use crate::sim::{Difficulty, GameMode, Intent, Options, Player, PlayerAction, PlayerId, Sim};
use crate::space::{Crossing, GridWalk, Look};
use crate::term::{Key, MouseEvent};
use crate::timing::TICK;
use crate::ui::controls::{Controls, LOOKS, WALKS};
use crate::ui::viewport::Viewport;
use crate::ui::widgets::text;
use crate::ui::{SMALLEST_WINDOW, Scene};
use crate::world::World;

/// Just before sunset, when torches begin to tell.
const SKY: SkyView = SkyView { time: 0.49, rain: 0.0, seconds: 0.0 };
/// Degrees that a quarter turn goes in a tick.
const TURN_SPEED: f64 = 8.0;
/// Ticks after which a held key turns another quarter.
const TURN_AGAIN: u32 = 24;
/// Narrow lanes need a wide view, in degrees.
const LEAST_FIELD_OF_VIEW: u32 = 90;
/// How far the camera is below the eye, and at most behind it, so that the ground shows where the lanes branch.
const STOOP: f64 = 0.85;
const LEAN_BACK: f64 = 0.9;

pub(super) struct Maze {
    garden: Garden,
    seed: i64,
    sim: Sim,
    walker: PlayerId,
    controls: Controls,
    /// Degrees to the right that are still to be turned, and ticks since the last turn began.
    turn: (f64, u32),
    square: IVec2,
    seen: Squares,
    steps: u32,
    /// Since the walker first moved.
    ticks: u32,
    viewport: Viewport,
    is_top_down: bool,
}

impl Maze {
    pub fn new(content: &'static Content, rows: u16, columns: u16, seed: i64) -> Result<Self> {
        let plan = Plan::new(rows, columns, seed);
        let way_on = WAYS.iter().position(|&way| plan.floor.contains(plan.start + way)).unwrap_or(0);
        let start = (terrain::block(plan.start).floor_center(), Look::new(90.0 * way_on as f64, 0.0));
        let options = Options { mode: GameMode::Creative, difficulty: Difficulty::Peaceful, ..Options::default() };
        let mut sim = Sim::new(World::new(content), seed, start, options);
        let mut maze = Self {
            walker: sim.add_player(Player::new(String::new(), &sim)),
            square: plan.start,
            seen: Squares::none(plan.size()),
            garden: Garden::new(content, plan)?,
            seed,
            sim,
            controls: Controls::default(),
            turn: (0.0, TURN_AGAIN),
            steps: 0,
            ticks: 0,
            viewport: Viewport::default(),
            is_top_down: false,
        };
        maze.arrive();
        Ok(maze)
    }

    /// From a square one sees along each lane, and the hedges and openings that line it.
    fn arrive(&mut self) {
        self.garden.tread(self.square, &mut self.sim);
        for way in WAYS {
            let lane = (0..SIGHT).map(|far| self.square + way * far);
            for square in lane.take_while(|&square| self.garden.plan.floor.contains(square)) {
                (0..9).for_each(|index| _ = self.seen.insert(square + ivec2(index % 3, index / 3) - 1));
            }
        }
    }

    fn control<T>(&mut self, act: impl FnOnce(&mut Controls, &Scene) -> T) -> T {
        let scene = Scene { tile_at: &|cell| self.viewport.tile_at(cell), ..Scene::of(&self.sim, self.walker) };
        act(&mut self.controls, &scene)
    }

    /// Keeps a walk to the middle of its lane, and leads it into an opening that it has just missed.
    fn guide(&self, walk: DVec2) -> DVec2 {
        let mut way = IVec2::ZERO;
        way[walk.abs().max_position()] = walk[walk.abs().max_position()].signum() as i32;
        let (side, floor) = (way.perp(), &self.garden.plan.floor);
        let position = self.sim.player(self.walker).body.position.xz();
        let offset = |square: IVec2| (square.as_dvec2() + 0.5 - position).dot(side.as_dvec2());
        let lanes = [self.square, self.square + side, self.square - side].into_iter();
        let lanes = lanes.filter(|&square| floor.contains(square) && floor.contains(square + way));
        let Some(offset) = lanes.map(offset).min_by(|a, b| a.abs().total_cmp(&b.abs())) else { return walk };
        (way.as_dvec2() + side.as_dvec2() * offset * 2.5).normalize() * walk.length()
    }

    fn vantage(&self, eye: DVec3, look: Look) -> DVec3 {
        let is_hedge = |crossing: &Crossing| self.garden.plan.is_wall(ivec2(crossing.pos.x, crossing.pos.z));
        let behind = GridWalk::new(eye, -look.forward()).take(4).find(is_hedge);
        let room = behind.map_or(LEAN_BACK, |hedge| (hedge.distance - 0.1).min(LEAN_BACK));
        eye - look.forward() * room - DVec3::Y * STOOP
    }

    fn time(&self) -> Measure {
        Measure::Milliseconds((TICK * self.ticks).as_millis().try_into().unwrap_or(u32::MAX))
    }
}

impl Game for Maze {
    fn press(&mut self, press: &Press, context: &Context) {
        let is_top_down = context.settings.view == config::ViewMode::TopDown;
        let action = match press.action {
            Some(side @ (Action::LookLeft | Action::LookRight)) if !is_top_down => {
                if press.is_fresh || self.turn.1 >= TURN_AGAIN {
                    let yaw = self.sim.player(self.walker).look.yaw;
                    let quarters =
                        ((yaw + self.turn.0) / 90.0).round() + if side == Action::LookLeft { -1.0 } else { 1.0 };
                    self.turn = (quarters * 90.0 - yaw, 0);
                }
                None
            }
            Some(action @ (Action::KeepWalking | Action::Sprint)) => Some(action),
            action => (0..4).find(|&way| [Some(WALKS[way]), Some(LOOKS[way])].contains(&action)).map(|way| WALKS[way]),
        };
        let Context { settings, key_releases, now, .. } = *context;
        self.control(|controls, scene| controls.press(press.event, action, key_releases, scene, settings, now));
    }

    fn release(&mut self, key: Key) {
        self.controls.release(key);
    }

    fn release_all(&mut self) {
        self.controls.release_all();
    }

    fn mouse(&mut self, mouse: &MouseEvent, &Context { settings, window, now, .. }: &Context) {
        self.control(|controls, scene| controls.mouse(mouse, window, scene, settings, now));
    }

    fn tick(&mut self, context: &Context) -> bool {
        let Intent { mut walk, look, mut actions, .. } =
            self.control(|controls, scene| controls.tick(scene, context.settings, context.now));
        if walk != DVec3::ZERO && context.settings.view == config::ViewMode::FirstPerson {
            walk = walk.with_xz(self.guide(walk.xz()));
        }
        let turn = self.turn.0.clamp(-TURN_SPEED, TURN_SPEED);
        self.turn = (self.turn.0 - turn, self.turn.1.saturating_add(1));
        actions.retain(|action| *action == PlayerAction::ToggleSprint);
        self.sim.steer(self.walker, Intent { walk, look: look.turned(turn, 0.0), actions, ..Intent::default() });
        self.sim.tick();
        self.sim.take_events();

        self.ticks += u32::from(self.ticks > 0 || walk != DVec3::ZERO);
        let square = self.sim.player(self.walker).body.position.xz().floor().as_ivec2();
        if square != self.square {
            self.steps += square.manhattan_distance(self.square);
            self.square = square;
            self.arrive();
        }
        square == self.garden.plan.exit
    }

    fn outcome(&self) -> Option<Outcome> {
        let Plan { exit, shortest, .. } = self.garden.plan;
        (self.square == exit).then(|| Outcome {
            headline: "You win!",
            measure: self.time(),
            details: format!("{} steps, shortest {shortest}, seed {}", self.steps, self.seed),
        })
    }

    fn caption(&self, keys: &Bindings) -> Caption {
        let walker = self.sim.player(self.walker);
        let point = |look: Look| text::HEADINGS[look.octant()];
        let to_exit = terrain::block(self.garden.plan.exit) - terrain::block(self.square);
        let seconds = (TICK * self.ticks).as_secs();
        let figures = vec![
            ("Time", format!("{}:{:02}", seconds / 60, seconds % 60)),
            ("Steps", self.steps.to_string()),
            ("Facing", point(walker.look).to_owned()),
            ("Exit", format!("{} {:.0}", point(Look::along(to_exit.as_dvec3())), to_exit.as_dvec3().length())),
        ];
        let stop = || format!("Walking: {} stops", text::keys_of(Action::Back, keys));
        let goal = (self.ticks == 0).then(|| "Find the exit, under the pillar of light".to_owned());
        Caption { figures, news: self.controls.is_walking_on().then(stop), banner: goal }
    }

    fn legend(&self, keys: &Bindings) -> Line<'static> {
        let of = |actions: &[Action]| keys_of(actions, keys);
        let arrows = if self.is_top_down { (of(&LOOKS), "walk") } else { (of(&[LOOKS[1], LOOKS[3]]), "turn") };
        text::legend([(of(&WALKS), "walk"), arrows, (of(&[Action::Sprint]), "sprint")])
    }

    fn smallest_window(&self) -> (u16, u16) {
        SMALLEST_WINDOW
    }

    fn update(&mut self, frame: &mut Frame, view: config::ViewMode, settings: &Settings, time: FrameTime) -> bool {
        let walker = self.sim.player(self.walker);
        let (eye, look) = walker.viewpoint(time.fraction.into());
        let field_of_view = settings.field_of_view.max(LEAST_FIELD_OF_VIEW) as f32;
        let scene = View::new(
            &self.sim.dimension.world,
            Camera { eye: self.vantage(eye, look), look, field_of_view, distance: SIGHT as f32 },
        );
        self.is_top_down = view == config::ViewMode::TopDown;
        let exit = terrain::block(self.garden.plan.exit).floor_center();
        let figures = &[Figure::new(exit, Vec::new(), Glyph(['E', '!']), Rgb::new(255, 230, 90))];
        // From above, dusk would only make the tiles dull.
        let scene = if self.is_top_down { View { figures, ..scene } } else { View { sky: SKY, ..scene } };
        let seen = |x, z| self.seen.contains(ivec2(x, z));
        let (feet, area, colors) = (walker.body.feet(), frame.text.area, frame.mode().colors);
        if time.blank {
            self.viewport.forget();
        }
        let viewer = Viewer { feet, area, colors, seen: Some(&seen) };
        self.viewport.update(frame, Some(view), &scene, viewer) != (Redraw::Nothing, false)
    }

    fn draw(&self, buffer: &mut Buffer) {
        self.viewport.draw_text(buffer);
    }
}
