//! The rules of the paddle, the balls and the bricks. Lengths are in blocks, and y is up.

use glam::{DVec2, IVec2, dvec2, ivec2};
use strum::VariantArray;

use crate::sim::GameRng;
use crate::timing::TICK;

pub const WIDTH: i32 = 30;
pub const HEIGHT: i32 = 21;
pub const BRICK_WIDTH: i32 = 3;
/// Half the side of a ball, which is square.
pub const RADIUS: f64 = 0.4;
/// The paddle fills the row under this.
pub const PADDLE_TOP: f64 = 2.0;
const LIVES: u32 = 3;
/// Degrees from straight up at which a ball leaves the paddle's very end, and the least anywhere else.
const WIDEST_BOUNCE: f64 = 60.0;
const NARROWEST_BOUNCE: f64 = 7.0;
/// A ball moves at most this far between looks at what it touches, so that it can jump over nothing.
const LONGEST_STEP: f64 = 0.2;
/// That a broken brick drops a gift.
const GIFT_CHANCE: f64 = 0.17;
const GIFT_SPEED: f64 = 5.0;
const GIFT_TICKS: u32 = 15 * 60;
const MAX_BALLS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brick {
    /// By its place in the rainbow.
    Colored(usize),
    Hard,
    Cracked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub at: DVec2,
    /// A unit vector.
    pub heading: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Gift {
    Wide,
    Slow,
    Split,
}

#[derive(Clone, Debug)]
pub struct Court {
    levels: &'static [&'static [&'static str]],
    /// In rows from the top.
    bricks: Vec<Vec<Option<Brick>>>,
    rng: GameRng,
    wide_ticks: u32,
    slow_ticks: u32,
    /// Bricks hit since a ball last met the paddle. Each is worth more than the last.
    streak: u64,
    /// None while one waits on the paddle.
    pub balls: Vec<Ball>,
    pub gifts: Vec<(Gift, DVec2)>,
    /// Its middle.
    pub paddle: f64,
    /// In blocks a second.
    pub speed: f64,
    /// From 1. It is past the last once the game is won.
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
            gifts: Vec::new(),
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

    /// Names the gift in force that was caught last.
    pub fn boon(&self) -> Option<&'static str> {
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

    /// Returns whether a brick was hit or a life lost.
    pub fn tick(&mut self) -> bool {
        if self.balls.is_empty() {
            return false;
        }
        let before = (self.score, self.lives);
        (self.wide_ticks, self.slow_ticks) = (self.wide_ticks.saturating_sub(1), self.slow_ticks.saturating_sub(1));
        let distance = self.speed * TICK.as_secs_f64() * if self.slow_ticks > 0 { 0.7 } else { 1.0 };
        let steps = (distance / LONGEST_STEP).ceil();
        let mut balls = std::mem::take(&mut self.balls);
        for ball in &mut balls {
            (0..steps as u32).for_each(|_| self.fly(ball, distance / steps));
        }
        balls.retain(|ball| ball.at.y > -RADIUS);
        self.balls = balls;
        self.drop_gifts();
        if self.bricks.iter().flatten().all(Option::is_none) {
            self.score += 500 * u64::from(self.lives);
            self.next_level();
        } else if self.balls.is_empty() {
            self.lives -= 1;
            self.serve();
        }
        (self.score, self.lives) != before
    }

    /// One axis at a time, so that it is plain which side was hit.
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
                brick.into_iter().for_each(|block| self.hit(block));
            } else {
                ball.at = to;
            }
        }
        if let Some(offset) = self.on_paddle(ball.at).filter(|_| ball.heading.y < 0.0) {
            let side = if offset == 0.0 { ball.heading.x } else { offset };
            ball.heading = leaning((offset.abs() * WIDEST_BOUNCE).max(NARROWEST_BOUNCE).copysign(side));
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
        *brick = (*brick == Some(Brick::Hard)).then_some(Brick::Cracked);
        self.streak += 1;
        self.score += 10 * self.streak.min(10);
        self.speed += 0.08;
        if brick.is_none() && self.rng.chance(GIFT_CHANCE) {
            let middle = ivec2(column as i32 * BRICK_WIDTH + BRICK_WIDTH / 2, block.y).as_dvec2() + 0.5;
            self.gifts.push((Gift::VARIANTS[self.rng.index(Gift::VARIANTS.len())], middle));
        }
    }

    fn drop_gifts(&mut self) {
        for (gift, at) in std::mem::take(&mut self.gifts) {
            let at = at - DVec2::Y * GIFT_SPEED * TICK.as_secs_f64();
            match (self.on_paddle(at), gift) {
                (None, _) => self.gifts.extend((at.y > 0.0).then_some((gift, at))),
                (_, Gift::Wide) => self.wide_ticks = GIFT_TICKS,
                (_, Gift::Slow) => self.slow_ticks = GIFT_TICKS,
                (_, Gift::Split) => {
                    let twins = |ball: &Ball| [-30.0, 30.0].map(|lean| Ball { heading: leaning(lean), ..*ball });
                    self.balls.extend(self.balls.first().map(twins).into_iter().flatten());
                    self.balls.truncate(MAX_BALLS);
                }
            }
        }
        self.slide(0.0);
    }

    fn next_level(&mut self) {
        let brick = |symbol: char| {
            symbol.to_digit(10).map(|hue| Brick::Colored(hue as usize)).or((symbol == '#').then_some(Brick::Hard))
        };
        let rows = self.levels.get(self.level).copied().unwrap_or_default();
        self.bricks = rows.iter().map(|row| row.chars().map(brick).collect()).collect();
        self.level += 1;
        self.serve();
    }

    fn serve(&mut self) {
        self.balls.clear();
        self.gifts.clear();
        (self.wide_ticks, self.slow_ticks, self.streak) = (0, 0, 0);
        self.speed = 11.0 + self.level as f64;
    }
}

/// The row and column of the brick that would cover a block. Outside the court they are out of range.
fn place(block: IVec2) -> (usize, usize) {
    ((HEIGHT - 1 - block.y) as usize, block.x.div_euclid(BRICK_WIDTH) as usize)
}

/// Upwards, so many degrees to the right.
fn leaning(degrees: f64) -> DVec2 {
    degrees.to_radians().sin_cos().into()
}
