//! Falling pieces in a well: their keys, and the blocks that show them.

mod piece;
mod well;

use anyhow::Result;
use glam::{IVec2, ivec2};
use ratatui::buffer::Buffer;
use ratatui::text::Line;

pub use self::piece::{Piece, Tetromino};
pub use self::well::{CLEAR_DELAY, HEIGHT, LOCK_DELAY, Move, WIDTH, Well, WellRow};
use super::game::{ArcadeGame, GameContext, GameHud, KeyPress, Outcome, short_keys};
use super::scores::Measure;
use super::wall::{BlockWall, states};
use crate::config::{Action, Bindings, Settings, ViewMode};
use crate::content::{Content, State};
use crate::runtime::FrameTime;
use crate::screen::Frame;
use crate::term::Key;
use crate::ui::widgets::{text, theme};

const SIZE: IVec2 = ivec2(24, 22);
/// Where the well's lower left square is on the wall.
const WELL: IVec2 = ivec2(7, 1);
/// The lower left squares of the preview boxes, which are six wide and four high, for the held piece and the next.
const PREVIEW_BOXES: [(&str, IVec2); 2] = [("Hold", ivec2(0, 15)), ("Next", ivec2(18, 15))];
/// Where the terminal reports releases, a held key moves the piece again after this many ticks.
const AUTO_SHIFT_DELAY: u32 = 10;
/// The ticks between a held key's later moves.
const AUTO_REPEAT_TICKS: u32 = 2;
const NOTICE_TICKS: u32 = 70;

struct HeldMove {
    key: Key,
    play_move: Move,
    ticks_until_repeat: u32,
}

pub(super) struct Stack {
    well: Well,
    wall: BlockWall,
    /// The block of each [`Tetromino`].
    colors: [&'static State; 7],
    border: &'static State,
    lamp: &'static State,
    flash: &'static State,
    shadow: &'static State,
    /// The keys that are down, the latest last.
    held: Vec<HeldMove>,
    /// The lines that the bell has been rung for.
    lines: u32,
    /// The message for the top line, and the ticks for which it is still shown.
    notice: Option<(String, u32)>,
}

impl Stack {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let colors =
            ["cyan", "yellow", "magenta", "lime", "red", "blue", "orange"].map(|hue| format!("{hue}_concrete"));
        let colors = states(content, colors.each_ref().map(String::as_str))?;
        let [border, lamp, flash, shadow, backing] =
            states(content, ["stone", "glowstone", "white_concrete", "gray_concrete", "black_concrete"])?;
        let mut wall = BlockWall::new(content, SIZE)?;
        let in_preview_box = |at: IVec2| PREVIEW_BOXES.iter().any(|&(_, corner)| within(at - corner, ivec2(6, 4)));
        wall.build(1, |at| {
            (within(at - WELL + 1, ivec2(WIDTH + 2, HEIGHT + 2)) || in_preview_box(at)).then_some(backing)
        });
        let well = Well::new(seed);
        Ok(Self { well, wall, colors, border, lamp, flash, shadow, held: Vec::new(), lines: 0, notice: None })
    }

    fn build(&mut self) {
        let Self { well, wall, colors, border, lamp, flash, shadow, .. } = self;
        let squares = |piece: Piece| piece.squares().map(|at| (at, colors[piece.shape as usize]));
        let waiting = [well.held, Some(well.next())].into_iter().zip(PREVIEW_BOXES);
        let waiting = waiting.filter_map(|(shape, (_, corner))| Some(Piece::flat(shape?, corner.x, 6, corner.y + 2)));
        let loose: Vec<_> = waiting.chain(well.piece().map(|piece| piece.moved(WELL))).flat_map(squares).collect();
        wall.build(0, |on_wall| {
            let at = on_wall - WELL;
            let is_side = at.x == -1 || at.x == WIDTH;
            let is_shelf = PREVIEW_BOXES.iter().any(|&(_, corner)| within(on_wall - corner + IVec2::Y, ivec2(6, 1)));
            match (loose.iter().find(|(square, _)| *square == on_wall), well.get(at)) {
                (Some(&(_, color)), _) => Some(color),
                // A full row turns white, and parts from the middle.
                (_, Some(_)) if well.is_full(at.y) => {
                    let from_middle = ((at.x * 2 + 1 - WIDTH).abs() + 1) as f32 / WIDTH as f32;
                    (well.clearing() < Some(from_middle * 0.7 + 0.3)).then_some(*flash)
                }
                (_, Some(shape)) => Some(colors[shape as usize]),
                _ if is_side && at.y < HEIGHT => Some(if at.y % 5 == 4 { *lamp } else { *border }),
                _ => (is_shelf || (at.y == -1 && (0..WIDTH).contains(&at.x))).then_some(*border),
            }
        });
        let ghost = well.ghost().into_iter().flat_map(|ghost| squares(ghost.moved(WELL)));
        wall.set_ghosts(ghost.filter(|square| !loose.contains(square)).map(|(at, _)| (at, *shadow)));
    }
}

fn within(at: IVec2, size: IVec2) -> bool {
    at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all()
}

impl ArcadeGame for Stack {
    fn press(&mut self, press: &KeyPress, context: &GameContext) {
        let (play_move, repeats) = match press.action {
            Some(Action::Left | Action::LookLeft) => (Move::Left, true),
            Some(Action::Right | Action::LookRight) => (Move::Right, true),
            Some(Action::Back | Action::LookDown) => (Move::SoftDrop, true),
            Some(Action::Forward | Action::LookUp | Action::KeepWalking) => (Move::Clockwise, false),
            Some(Action::Sprint) => (Move::Counterclockwise, false),
            Some(Action::Jump) => (Move::HardDrop, false),
            Some(Action::Sneak) => (Move::Hold, false),
            _ => return,
        };
        // Without releases the keyboard's own repeats move the piece, since each is sure to be wanted.
        if press.is_fresh || (repeats && !context.key_releases) {
            self.well.play(play_move);
        }
        if press.is_fresh && repeats && context.key_releases {
            self.release(press.event.key);
            self.held.push(HeldMove { key: press.event.key, play_move, ticks_until_repeat: AUTO_SHIFT_DELAY });
        }
    }

    fn release(&mut self, key: Key) {
        self.held.retain(|held| held.key != key);
    }

    fn release_all(&mut self) {
        self.held.clear();
    }

    fn tick(&mut self, _: &GameContext) -> bool {
        // The latest sideways key and the latest soft-drop key repeat independently.
        for drops in [false, true] {
            if let Some(held) = self.held.iter_mut().rfind(|held| (held.play_move == Move::SoftDrop) == drops) {
                held.ticks_until_repeat -= 1;
                if held.ticks_until_repeat == 0 {
                    held.ticks_until_repeat = AUTO_REPEAT_TICKS;
                    self.well.play(held.play_move);
                }
            }
        }
        self.well.tick();
        self.notice = self.notice.take().and_then(|(words, ticks)| Some((words, ticks.checked_sub(1)?)));
        let before = std::mem::replace(&mut self.lines, self.well.lines);
        if Well::level_at(before) < self.well.level() {
            self.notice = Some((format!("Level {}", self.well.level()), NOTICE_TICKS));
        } else if self.lines == before + 4 {
            self.notice = Some(("Four at once!".to_owned(), NOTICE_TICKS));
        }
        self.lines > before
    }

    fn outcome(&self) -> Option<Outcome> {
        self.well.is_over().then(|| Outcome {
            headline: "Game over",
            measure: Measure::Points(self.well.score.try_into().unwrap_or(u32::MAX)),
            details: format!("lines {}, level {}", self.well.lines, self.well.level()),
        })
    }

    fn hud(&self, _: &Bindings) -> GameHud {
        let well = &self.well;
        let stats = [("Score", well.score), ("Lines", well.lines.into()), ("Level", well.level().into())];
        let notice = self.notice.as_ref().map(|(words, _)| words.clone());
        GameHud { stats: stats.map(|(name, value)| (name, value.to_string())).into(), notice, banner: None }
    }

    fn legend(&self, keys: &Bindings) -> Line<'static> {
        let of = |actions: &[Action]| short_keys(actions, keys);
        text::legend(&[
            (&of(&[Action::LookLeft, Action::LookRight]), "move"),
            (&of(&[Action::LookUp, Action::Sprint]), "turn"),
            (&of(&[Action::LookDown]), "lower"),
            (&of(&[Action::Jump]), "drop"),
            (&of(&[Action::Sneak]), "hold"),
        ])
    }

    fn is_on_wall(&self) -> bool {
        true
    }

    fn smallest_window(&self) -> (u16, u16) {
        self.wall.smallest_window()
    }

    fn update(&mut self, frame: &mut Frame, view: ViewMode, _: &Settings, time: FrameTime) -> bool {
        self.build();
        self.wall.update(frame, view, time.blank)
    }

    fn draw(&self, buffer: &mut Buffer) {
        self.wall.draw(buffer);
        for (name, corner) in PREVIEW_BOXES {
            let at = self.wall.cell_of(corner.as_dvec2() + glam::dvec2(3.0, 4.25));
            text::put(buffer, at.x.saturating_sub(3), at.y, &Line::raw(format!(" {name} ")), theme::OVERLAY);
        }
    }
}
