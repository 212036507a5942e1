//! The rules of the falling pieces.

use glam::IVec2;
use strum::VariantArray;

use super::piece::{Piece, Tetromino};
use crate::sim::GameRng;

pub const WIDTH: i32 = 10;
pub const HEIGHT: i32 = 20;
/// Ticks that a piece may rest before it locks. Moving it starts them again, up to [`MAX_LOCK_RESETS`] times a row.
pub const LOCK_DELAY: u32 = 30;
const MAX_LOCK_RESETS: u32 = 15;
/// Ticks for which full rows are shown before they go.
pub const CLEAR_DELAY: u32 = 18;
const LINES_PER_LEVEL: u32 = 10;
/// The points for each number of lines cleared at once. They are multiplied by the level.
const POINTS: [u64; 5] = [0, 100, 300, 500, 800];

pub type WellRow = [Option<Tetromino>; WIDTH as usize];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Left,
    Right,
    Clockwise,
    Counterclockwise,
    SoftDrop,
    HardDrop,
    /// Swaps the piece for the one that was put aside; once for each piece.
    Hold,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct FallingPiece {
    piece: Piece,
    /// The fraction of a row that the piece has fallen since it last moved down.
    progress: f32,
    rested: u32,
    lock_resets: u32,
    lowest: i32,
    may_hold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Falling(FallingPiece),
    Clearing { ticks_left: u32 },
    Over,
}

#[derive(Clone, Debug)]
pub struct Well {
    /// The rows, from the bottom up. A piece may stick out above the well, so there may be more than [`HEIGHT`].
    rows: Vec<WellRow>,
    phase: Phase,
    /// The pieces still to come, with the next one last. Each bag of seven has one of every shape.
    bag: Vec<Tetromino>,
    rng: GameRng,
    pub held: Option<Tetromino>,
    pub score: u64,
    pub lines: u32,
}

impl Well {
    pub fn new(seed: i64) -> Self {
        Self::with(Vec::new(), &[], seed)
    }

    /// Starts with `rows`, from the bottom up, and deals `first` before the seed's pieces.
    pub fn with(rows: Vec<WellRow>, first: &[Tetromino], seed: i64) -> Self {
        let bag = first.iter().rev().copied().collect();
        let mut well =
            Self { rows, phase: Phase::Over, bag, rng: GameRng::new(seed, 0), held: None, score: 0, lines: 0 };
        well.refill();
        well.enter(None);
        well
    }

    pub fn level(&self) -> u32 {
        Self::level_at(self.lines)
    }

    pub fn level_at(lines: u32) -> u32 {
        1 + lines / LINES_PER_LEVEL
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn next(&self) -> Tetromino {
        self.bag[self.bag.len() - 1]
    }

    pub fn piece(&self) -> Option<Piece> {
        if let Phase::Falling(fall) = self.phase { Some(fall.piece) } else { None }
    }

    /// Where the piece would land.
    pub fn ghost(&self) -> Option<Piece> {
        std::iter::successors(self.piece(), |piece| self.fit(piece.moved(IVec2::NEG_Y))).last()
    }

    /// What has locked at a square.
    pub fn get(&self, at: IVec2) -> Option<Tetromino> {
        *self.rows.get(at.y as usize)?.get(at.x as usize)?
    }

    pub fn is_full(&self, row: i32) -> bool {
        self.rows.get(row as usize).is_some_and(|row| !row.contains(&None))
    }

    /// How far the clearing of the full rows has got, from 0 to 1.
    pub fn clearing(&self) -> Option<f32> {
        let Phase::Clearing { ticks_left } = self.phase else { return None };
        Some(1.0 - ticks_left as f32 / CLEAR_DELAY as f32)
    }

    pub fn play(&mut self, play_move: Move) {
        let Phase::Falling(mut fall) = self.phase else { return };
        let piece = fall.piece;
        let moved = match play_move {
            Move::Left => self.fit(piece.moved(IVec2::NEG_X)),
            Move::Right => self.fit(piece.moved(IVec2::X)),
            Move::Clockwise | Move::Counterclockwise => {
                piece.turns(play_move == Move::Clockwise).find_map(|turned| self.fit(turned))
            }
            Move::SoftDrop => {
                if self.lower(&mut fall) {
                    self.score += 1;
                    fall.progress = 0.0;
                }
                None
            }
            Move::HardDrop => {
                while self.lower(&mut fall) {
                    self.score += 2;
                }
                return self.lock(fall.piece);
            }
            Move::Hold if fall.may_hold => return self.enter(Some(piece.shape)),
            Move::Hold => None,
        };
        if let Some(moved) = moved {
            fall.piece = moved;
            if fall.rested > 0 && fall.lock_resets < MAX_LOCK_RESETS {
                fall.rested = 0;
                fall.lock_resets += 1;
            }
        }
        self.phase = Phase::Falling(fall);
    }

    pub fn tick(&mut self) {
        match self.phase {
            Phase::Falling(mut fall) => {
                fall.progress += self.rows_per_tick();
                while fall.progress >= 1.0 && self.lower(&mut fall) {
                    fall.progress -= 1.0;
                }
                if self.fit(fall.piece.moved(IVec2::NEG_Y)).is_none() {
                    fall.progress = 0.0;
                    fall.rested += 1;
                    if fall.rested >= LOCK_DELAY {
                        return self.lock(fall.piece);
                    }
                }
                self.phase = Phase::Falling(fall);
            }
            Phase::Clearing { ticks_left: 1 } => {
                self.rows.retain(|row| row.contains(&None));
                self.enter(None);
            }
            Phase::Clearing { ticks_left } => self.phase = Phase::Clearing { ticks_left: ticks_left - 1 },
            Phase::Over => {}
        }
    }

    /// The speed of gravity: a row every 0.8 seconds at first, and 30% faster with each level.
    fn rows_per_tick(&self) -> f32 {
        1.3f32.powi(self.level().min(26) as i32 - 1) / 48.0
    }

    fn fit(&self, piece: Piece) -> Option<Piece> {
        let is_free = |at: IVec2| (0..WIDTH).contains(&at.x) && at.y >= 0 && self.get(at).is_none();
        piece.squares().into_iter().all(is_free).then_some(piece)
    }

    fn lower(&self, fall: &mut FallingPiece) -> bool {
        let Some(piece) = self.fit(fall.piece.moved(IVec2::NEG_Y)) else { return false };
        fall.piece = piece;
        if bottom(piece) < fall.lowest {
            fall.lowest = bottom(piece);
            fall.rested = 0;
            fall.lock_resets = 0;
        }
        true
    }

    fn lock(&mut self, piece: Piece) {
        for at in piece.squares() {
            self.rows.resize(self.rows.len().max(at.y as usize + 1), WellRow::default());
            self.rows[at.y as usize][at.x as usize] = Some(piece.shape);
        }
        match self.rows.iter().filter(|row| !row.contains(&None)).count() {
            0 if bottom(piece) >= HEIGHT => self.phase = Phase::Over,
            0 => self.enter(None),
            full => {
                self.score += POINTS[full] * u64::from(self.level());
                self.lines += full as u32;
                self.phase = Phase::Clearing { ticks_left: CLEAR_DELAY };
            }
        }
    }

    /// Brings in a piece at the top, or one row higher if there is no room; the game is over if neither will do.
    fn enter(&mut self, put_aside: Option<Tetromino>) {
        let shape = put_aside.and_then(|shape| self.held.replace(shape)).unwrap_or_else(|| self.deal());
        let piece = [HEIGHT - 1, HEIGHT].into_iter().find_map(|top| self.fit(Piece::flat(shape, 0, WIDTH, top)));
        self.phase = piece.map_or(Phase::Over, |piece| {
            let may_hold = put_aside.is_none();
            Phase::Falling(FallingPiece {
                piece,
                progress: 0.0,
                rested: 0,
                lock_resets: 0,
                lowest: bottom(piece),
                may_hold,
            })
        });
    }

    fn deal(&mut self) -> Tetromino {
        let shape = self.next();
        self.bag.pop();
        self.refill();
        shape
    }

    fn refill(&mut self) {
        if self.bag.is_empty() {
            for &shape in Tetromino::VARIANTS {
                self.bag.insert(self.rng.index(self.bag.len() + 1), shape);
            }
        }
    }
}

fn bottom(piece: Piece) -> i32 {
    piece.squares().iter().fold(i32::MAX, |lowest, at| lowest.min(at.y))
}
