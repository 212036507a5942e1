//! The rules of the paddle, the balls and the bricks. Lengths are in blocks, and y is up.

use glam::{DVec2, IVec2, dvec2, ivec2};
use strum::VariantArray;

use crate::sim::GameRng;
use crate::timing::{TICK, TICKS_PER_SECOND};

pub const WIDTH: i32 = 30;
pub const HEIGHT: i32 = 21;
pub const BRICK_WIDTH: i32 = 3;
/// Half the side of a ball, which is square.
pub const RADIUS: f64 = 0.4;
/// The paddle fills the row under this.
pub const PADDLE_TOP: f64 = 2.0;
const LIVES: u32 = 3;
/// Degrees from straight up at which a ball leaves the paddle's very end, and the least anywhere else.
const MAX_BOUNCE_ANGLE: f64 = 60.0;
const MIN_BOUNCE_ANGLE: f64 = 7.0;
/// A ball moves at most this far between looks at what it touches, so that it can jump over nothing.
const MAX_STEP: f64 = 0.2;
/// The chance that a broken brick drops a power-up.
const POWER_UP_CHANCE: f64 = 0.17;
const POWER_UP_SPEED: f64 = 5.0;
const POWER_UP_TICKS: u32 = 15 * TICKS_PER_SECOND;
const MAX_BALLS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brick {
    /// A brick that one hit breaks. The number is its colour's place in the rainbow.
    Colored(usize),
    Hard,
    Cracked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub at: DVec2,
    /// The direction of flight, as a unit vector.
    pub heading: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum PowerUp {
    Wide,
    Slow,
    Split,
}

#[derive(Clone, Debug)]
pub struct Court {
    levels: &'static [&'static [&'static str]],
    /// The bricks, in rows from the top.
    bricks: Vec<Vec<Option<Brick>>>,
    rng: GameRng,
    wide_ticks: u32,
    slow_ticks: u32,
    /// Bricks hit since a ball last met the paddle. Each is worth more than the last.
    streak: u64,
    /// The balls in play. There are none while one waits on the paddle.
    pub balls: Vec<Ball>,
    pub power_ups: Vec<(PowerUp, DVec2)>,
    /// The x of the paddle's middle.
    pub paddle: f64,
    /// The balls' speed, in blocks a second.
    pub speed: f64,
    /// The level, from 1. It is past the last once the game is won.
    pub level: usize,
    pub lives: u32,
    pub score: u64,
}

impl Court {
    pub fn new(levels: &'static [&'static [&'static str]], seed: i64) -> Self {
        let mut court = Self {
            levels,
            bricks: Vec::new(),
            rng: GameRng::new(seed, 0),
            wide_ticks: 0,
            slow_ticks: 0,
            streak: 0,
            balls: Vec::new(),
            power_ups: Vec::new(),
            paddle: f64::from(WIDTH) / 2.0,
            speed: 0.0,
            level: 0,
            lives: LIVES,
            score: 0,
        };
        court.next_level();
        court
    }

    pub fn is_won(&self) -> bool {
        self.level > self.levels.len()
    }

    pub fn is_over(&self) -> bool {
        self.lives == 0 || self.is_won()
    }

    pub fn paddle_width(&self) -> f64 {
        if self.wide_ticks > 0 { 8.0 } else { 5.0 }
    }

    /// The name of the active power-up that was caught last.
    pub fn active_power_up(&self) -> Option<&'static str> {
        let name = if self.wide_ticks > self.slow_ticks { "Wide paddle" } else { "Slow ball" };
        (self.wide_ticks + self.slow_ticks > 0).then_some(name)
    }

    /// The brick that covers a block.
    pub fn brick(&self, at: IVec2) -> Option<Brick> {
        let (row, column) = place(at);
        *self.bricks.get(row)?.get(column)?
    }

    /// The ball on the paddle, if none is in play. It will leave towards the middle.
    pub fn waiting_ball(&self) -> Option<Ball> {
        let lean = if self.paddle > f64::from(WIDTH) / 2.0 { -20.0 } else { 20.0 };
        let ball = Ball { at: dvec2(self.paddle, PADDLE_TOP + 0.5), heading: leaning(lean) };
        (self.balls.is_empty() && !self.is_over()).then_some(ball)
    }

    pub fn launch(&mut self) {
        self.balls.extend(self.waiting_ball());
    }

    pub fn slide(&mut self, by: f64) {
        let half = self.paddle_width() / 2.0;
        self.paddle = (self.paddle + by).clamp(half, f64::from(WIDTH) - half);
    }

    /// Advances by one tick, and returns whether a brick was hit or a life lost.
    pub fn tick(&mut self) -> bool {
        if self.balls.is_empty() {
            return false;
        }
        let before = (self.score, self.lives);
        self.wide_ticks = self.wide_ticks.saturating_sub(1);
        self.slow_ticks = self.slow_ticks.saturating_sub(1);
        let distance = self.speed * TICK.as_secs_f64() * if self.slow_ticks > 0 { 0.7 } else { 1.0 };
        let steps = (distance / MAX_STEP).ceil();
        let mut balls = std::mem::take(&mut self.balls);
        for ball in &mut balls {
            for _ in 0..steps as u32 {
                self.fly(ball, distance / steps);
            }
        }
        balls.retain(|ball| ball.at.y > -RADIUS);
        self.balls = balls;
        self.move_power_ups();
        if self.bricks.iter().flatten().all(Option::is_none) {
            self.score += 500 * u64::from(self.lives);
            self.next_level();
        } else if self.balls.is_empty() {
            self.lives -= 1;
            self.serve();
        }
        (self.score, self.lives) != before
    }

    /// Moves a ball along one axis at a time, so that it is plain which side was hit.
    fn fly(&mut self, ball: &mut Ball, distance: f64) {
        for axis in 0..2 {
            let mut to = ball.at;
            to[axis] += ball.heading[axis] * distance;
            let corners =
                [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|side| to + DVec2::from(side) * RADIUS);
            let blocks = corners.map(|corner| corner.floor().as_ivec2());
            let bricks = blocks.into_iter().filter(|&block| self.brick(block).is_some());
            let gap = |block: &IVec2| (block.as_dvec2() + 0.5).distance_squared(to);
            let brick = bricks.min_by(|a, b| gap(a).total_cmp(&gap(b)));
            if brick.is_some() || blocks.iter().any(|block| !(0..WIDTH).contains(&block.x) || block.y >= HEIGHT) {
                ball.heading[axis] = -ball.heading[axis];
                if let Some(block) = brick {
                    self.hit(block);
                }
            } else {
                ball.at = to;
            }
        }
        if let Some(offset) = self.on_paddle(ball.at).filter(|_| ball.heading.y < 0.0) {
            let side = if offset == 0.0 { ball.heading.x } else { offset };
            ball.heading = leaning((offset.abs() * MAX_BOUNCE_ANGLE).max(MIN_BOUNCE_ANGLE).copysign(side));
            self.streak = 0;
        }
    }

    /// Where along the paddle something touches it, from -1 to 1.
    fn on_paddle(&self, at: DVec2) -> Option<f64> {
        let offset = (at.x - self.paddle) / (self.paddle_width() / 2.0 + RADIUS);
        (offset.abs() <= 1.0 && (PADDLE_TOP - 1.0..=PADDLE_TOP + RADIUS).contains(&at.y)).then_some(offset)
    }

    fn hit(&mut self, block: IVec2) {
        let (row, column) = place(block);
        let brick = &mut self.bricks[row][column];
        *brick = if *brick == Some(Brick::Hard) { Some(Brick::Cracked) } else { None };
        self.streak += 1;
        self.score += 10 * self.streak.min(10);
        self.speed += 0.08;
        if brick.is_none() && self.rng.chance(POWER_UP_CHANCE) {
            let middle = ivec2(column as i32 * BRICK_WIDTH + BRICK_WIDTH / 2, block.y).as_dvec2() + 0.5;
            self.power_ups.push((PowerUp::VARIANTS[self.rng.index(PowerUp::VARIANTS.len())], middle));
        }
    }

    fn move_power_ups(&mut self) {
        for (power_up, at) in std::mem::take(&mut self.power_ups) {
            let at = at - DVec2::Y * POWER_UP_SPEED * TICK.as_secs_f64();
            match (self.on_paddle(at), power_up) {
                (None, _) if at.y > 0.0 => self.power_ups.push((power_up, at)),
                (None, _) => {}
                (_, PowerUp::Wide) => self.wide_ticks = POWER_UP_TICKS,
                (_, PowerUp::Slow) => self.slow_ticks = POWER_UP_TICKS,
                (_, PowerUp::Split) => {
                    if let Some(&first) = self.balls.first() {
                        self.balls.extend([-30.0, 30.0].map(|lean| Ball { heading: leaning(lean), ..first }));
                    }
                    self.balls.truncate(MAX_BALLS);
                }
            }
        }
        self.slide(0.0);
    }

    fn next_level(&mut self) {
        let brick = |symbol: char| match symbol {
            '#' => Some(Brick::Hard),
            _ => symbol.to_digit(10).map(|hue| Brick::Colored(hue as usize)),
        };
        let rows = self.levels.get(self.level).copied().unwrap_or_default();
        self.bricks = rows.iter().map(|row| row.chars().map(brick).collect()).collect();
        self.level += 1;
        self.serve();
    }

    fn serve(&mut self) {
        self.balls.clear();
        self.power_ups.clear();
        self.wide_ticks = 0;
        self.slow_ticks = 0;
        self.streak = 0;
        self.speed = 11.0 + self.level as f64;
    }
}

/// The row and column of the brick that would cover a block. Outside the court they are out of range.
fn place(block: IVec2) -> (usize, usize) {
    ((HEIGHT - 1 - block.y) as usize, block.x.div_euclid(BRICK_WIDTH) as usize)
}

/// The direction that is `degrees` to the right of straight up.
fn leaning(degrees: f64) -> DVec2 {
    degrees.to_radians().sin_cos().into()
}
