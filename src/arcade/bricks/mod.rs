//! A paddle, a ball and a wall of bricks: their keys, and the blocks that show them.

mod court;
mod levels;

use anyhow::Result;
use glam::{DVec2, IVec2, Vec3, dvec2, ivec2};
use ratatui::buffer::Buffer;
use ratatui::text::Line;

pub use self::court::{BRICK_WIDTH, Ball, Brick, Court, HEIGHT, PADDLE_TOP, PowerUp, RADIUS, WIDTH};
pub use self::levels::LEVELS;
use super::game::{ArcadeGame, GameContext, GameHud, KeyPress, Outcome, short_keys};
use super::scores::Measure;
use super::wall::{BlockWall, states};
use crate::config::{Action, Bindings, Settings, ViewMode};
use crate::content::{Content, Glyph, State};
use crate::render::{Cuboid, Figure, Paint};
use crate::runtime::FrameTime;
use crate::screen::{Frame, Rgb};
use crate::term::{Key, MouseAction, MouseButton, MouseEvent};
use crate::ui::controls::{HeldKeys, Stride, TICK_SECONDS};
use crate::ui::widgets::text;

/// Where the court's lower left block is on the wall.
const COURT: IVec2 = ivec2(1, 0);
/// The paddle's speed, in blocks a second.
const PADDLE_SPEED: f64 = 24.0;
/// Without releases a tap slides the paddle this many blocks, most of them at once.
const TAP: f64 = 3.0;
const PADDLE: Rgb = Rgb::new(120, 215, 255);
const RAINBOW: [&str; 8] = ["red", "orange", "yellow", "lime", "cyan", "blue", "purple", "magenta"];

pub(super) struct Bricks {
    court: Court,
    wall: BlockWall,
    rainbow: [&'static State; 8],
    hard: &'static State,
    cracked: &'static State,
    border: &'static State,
    lamp: &'static State,
    keys: HeldKeys,
    /// Where the mouse has asked for the paddle, until the next key.
    mouse_target: Option<f64>,
}

impl Bricks {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let rainbow = states(content, RAINBOW.map(|hue| format!("{hue}_concrete")).each_ref().map(String::as_str))?;
        let [hard, cracked] = states(content, ["iron_block", "cobblestone"])?;
        let [border, lamp, backing] = states(content, ["stone", "glowstone", "black_concrete"])?;
        let mut wall = BlockWall::new(content, ivec2(WIDTH + 2, HEIGHT + 1))?;
        wall.build(1, |_| Some(backing));
        let court = Court::new(&LEVELS, seed);
        Ok(Self { court, wall, rainbow, hard, cracked, border, lamp, keys: HeldKeys::default(), mouse_target: None })
    }

    fn figures(&self) -> Vec<Figure> {
        let court = &self.court;
        let paddle = (0..court.paddle_width() as u32).map(|part| {
            let x = court.paddle - court.paddle_width() / 2.0 + f64::from(part) + 0.5;
            glowing(dvec2(x, PADDLE_TOP - 0.5), ['█'; 2], PADDLE)
        });
        let power_ups = court.power_ups.iter().map(|&(power_up, at)| match power_up {
            PowerUp::Wide => glowing(at, ['<', '>'], PADDLE),
            PowerUp::Slow => glowing(at, ['z', 'z'], Rgb::new(130, 240, 110)),
            PowerUp::Split => glowing(at, ['x', '3'], Rgb::new(255, 140, 220)),
        });
        let balls = court.balls.iter().copied().chain(court.waiting_ball());
        power_ups.chain(paddle).chain(balls.map(|ball| glowing(ball.at, ['(', ')'], Rgb::new(255, 250, 225)))).collect()
    }
}

/// A tile, flush with the wall's front, that shines in its own colour.
fn glowing(at: DVec2, glyph: [char; 2], color: Rgb) -> Figure {
    let tile = Cuboid::new(Vec3::new(-0.5, 0.0, 0.2), Vec3::new(0.5, 1.0, 0.5), Paint::Color(color));
    let figure = Figure::new(BlockWall::feet(at + COURT.as_dvec2()), vec![tile], Glyph(glyph), color);
    Figure { flash: Some((color, 0.7)), ..figure }
}

impl ArcadeGame for Bricks {
    fn press(&mut self, press: &KeyPress, context: &GameContext) {
        let action = match press.action {
            Some(Action::Left | Action::LookLeft) => Action::Left,
            Some(Action::Right | Action::LookRight) => Action::Right,
            Some(Action::Jump | Action::Forward | Action::LookUp) => return self.court.launch(),
            _ => return,
        };
        self.mouse_target = None;
        let tap = |blocks: f64| Stride { seconds: (blocks / PADDLE_SPEED) as f32, front_load: 4.0 };
        if context.key_releases {
            self.keys.press(press.event.key, action, tap(1.0), context.now);
        } else {
            self.keys.press_without_release(press.event.key, Some((action, tap(TAP))), context.now);
        }
    }

    fn release(&mut self, key: Key) {
        self.keys.release(key);
    }

    fn release_all(&mut self) {
        self.keys.release_all();
    }

    fn mouse(&mut self, mouse: &MouseEvent, _: &GameContext) {
        self.mouse_target = Some(self.wall.x_at(mouse.column) - f64::from(COURT.x));
        if mouse.action == MouseAction::Press(MouseButton::Left) {
            self.court.launch();
        }
    }

    fn follows_mouse(&self) -> bool {
        true
    }

    fn tick(&mut self, context: &GameContext) -> bool {
        self.keys.advance(context.now, TICK_SECONDS);
        let step = PADDLE_SPEED * f64::from(TICK_SECONDS);
        self.court.slide(match self.mouse_target {
            Some(x) => (x - self.court.paddle).clamp(-2.0 * step, 2.0 * step),
            None => f64::from(self.keys.effort(Action::Right) - self.keys.effort(Action::Left)) * step,
        });
        self.court.tick()
    }

    fn outcome(&self) -> Option<Outcome> {
        let court = &self.court;
        court.is_over().then(|| Outcome {
            headline: if court.is_won() { "You win!" } else { "Game over" },
            measure: Measure::Points(court.score.try_into().unwrap_or(u32::MAX)),
            details: if court.is_won() { "every level".to_owned() } else { format!("level {}", court.level) },
        })
    }

    fn hud(&self, keys: &Bindings) -> GameHud {
        let court = &self.court;
        let level = format!("{}/{}", court.level.min(LEVELS.len()), LEVELS.len());
        let launch = |_| format!("Level {}: {} launches", court.level, text::keys_of(Action::Jump, keys));
        GameHud {
            stats: vec![("Score", court.score.to_string()), ("Lives", court.lives.to_string()), ("Level", level)],
            notice: court.active_power_up().map(str::to_owned),
            banner: court.waiting_ball().map(launch),
        }
    }

    fn legend(&self, keys: &Bindings) -> Line<'static> {
        let moves = short_keys(&[Action::LookLeft, Action::LookRight], keys);
        text::legend(&[(&moves, "or mouse move"), (&text::keys_of(Action::Jump, keys), "launch")])
    }

    fn is_on_wall(&self) -> bool {
        true
    }

    fn smallest_window(&self) -> (u16, u16) {
        self.wall.smallest_window()
    }

    fn update(&mut self, frame: &mut Frame, view: ViewMode, _: &Settings, time: FrameTime) -> bool {
        self.wall.set_figures(self.figures());
        self.wall.build(0, |on_wall| {
            let at = on_wall - COURT;
            let is_side = !(0..WIDTH).contains(&at.x);
            match self.court.brick(at) {
                Some(Brick::Colored(hue)) => Some(self.rainbow[hue]),
                Some(Brick::Hard) => Some(self.hard),
                Some(Brick::Cracked) => Some(self.cracked),
                None if is_side && at.y % 7 == 0 => Some(self.lamp),
                None => (is_side || at.y == HEIGHT).then_some(self.border),
            }
        });
        self.wall.update(frame, view, time.blank)
    }

    fn draw(&self, buffer: &mut Buffer) {
        self.wall.draw(buffer);
    }
}
