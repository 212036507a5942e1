//! Falling pieces in a well: their keys, and the blocks that show them.

mod piece;
mod well;

use anyhow::Result;
use glam::{IVec2, ivec2};
use ratatui::buffer::Buffer;
use ratatui::text::Line;

pub use self::piece::{Piece, Shape};
pub use self::well::{CLEAR_DELAY, HEIGHT, LOCK_DELAY, Move, Row, WIDTH, Well};
use super::game::{Caption, Context, Game, Outcome, Press, keys_of};
use super::scores::Measure;
use super::wall::{Stage, states};
use crate::config::{Action, Bindings, Settings, ViewMode};
use crate::content::{Content, State};
use crate::runtime::FrameTime;
use crate::screen::Frame;
use crate::term::Key;
use crate::ui::widgets::{text, theme};

const SIZE: IVec2 = ivec2(24, 22);
/// The well's lower left square, on the stage.
const WELL: IVec2 = ivec2(7, 1);
/// The lower left squares of the niches, which are six wide and four high, for the held piece and the next.
const NICHES: [(&str, IVec2); 2] = [("Hold", ivec2(0, 15)), ("Next", ivec2(18, 15))];
/// Where the terminal reports releases: the ticks until a held key moves the piece again, and between later moves.
const REPEAT: (u32, u32) = (10, 2);
const NEWS_TICKS: u32 = 70;

pub(super) struct Stack {
    well: Well,
    stage: Stage,
    /// By [`Shape`].
    colors: [&'static State; 7],
    masonry: &'static State,
    lamp: &'static State,
    flash: &'static State,
    shadow: &'static State,
    /// The keys that are down, the latest last, each with the ticks until it acts again.
    held: Vec<(Key, Move, u32)>,
    /// The lines that the bell has been rung for.
    lines: u32,
    /// And the ticks for which it is still shown.
    news: Option<(String, u32)>,
}

impl Stack {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let colors =
            ["cyan", "yellow", "magenta", "lime", "red", "blue", "orange"].map(|hue| format!("{hue}_concrete"));
        let colors = states(content, colors.each_ref().map(String::as_str))?;
        let [masonry, lamp, flash, shadow, backing] =
            states(content, ["stone", "glowstone", "white_concrete", "gray_concrete", "black_concrete"])?;
        let mut stage = Stage::new(content, SIZE)?;
        let in_niche = |at: IVec2| NICHES.iter().any(|&(_, corner)| within(at - corner, ivec2(6, 4)));
        stage.build(1, |at| (within(at - WELL + 1, ivec2(WIDTH + 2, HEIGHT + 2)) || in_niche(at)).then_some(backing));
        let well = Well::new(seed);
        Ok(Self { well, stage, colors, masonry, lamp, flash, shadow, held: Vec::new(), lines: 0, news: None })
    }

    fn build(&mut self) {
        let Self { well, stage, colors, masonry, lamp, flash, shadow, .. } = self;
        let squares = |piece: Piece| piece.squares().map(|at| (at, colors[piece.shape as usize]));
        let waiting = [well.held, Some(well.next())].into_iter().zip(NICHES);
        let waiting = waiting.filter_map(|(shape, (_, corner))| Some(Piece::flat(shape?, corner.x, 6, corner.y + 2)));
        let loose: Vec<_> = waiting.chain(well.piece().map(|piece| piece.moved(WELL))).flat_map(squares).collect();
        stage.build(0, |on_stage| {
            let at = on_stage - WELL;
            let is_side = at.x == -1 || at.x == WIDTH;
            let is_shelf = NICHES.iter().any(|&(_, corner)| within(on_stage - corner + IVec2::Y, ivec2(6, 1)));
            match (loose.iter().find(|(square, _)| *square == on_stage), well.get(at)) {
                (Some(&(_, color)), _) => Some(color),
                // A full row turns white, and parts from the middle.
                (_, Some(_)) if well.is_full(at.y) => {
                    let from_middle = ((at.x * 2 + 1 - WIDTH).abs() + 1) as f32 / WIDTH as f32;
                    (well.clearing() < Some(from_middle * 0.7 + 0.3)).then_some(*flash)
                }
                (_, Some(shape)) => Some(colors[shape as usize]),
                _ if is_side && at.y < HEIGHT => Some(if at.y % 5 == 4 { *lamp } else { *masonry }),
                _ => (is_shelf || (at.y == -1 && (0..WIDTH).contains(&at.x))).then_some(*masonry),
            }
        });
        let ghost = well.ghost().into_iter().flat_map(|ghost| squares(ghost.moved(WELL)));
        stage.set_ghosts(ghost.filter(|square| !loose.contains(square)).map(|(at, _)| (at, *shadow)));
    }
}

fn within(at: IVec2, size: IVec2) -> bool {
    at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all()
}

impl Game for Stack {
    fn press(&mut self, press: &Press, context: &Context) {
        let (wish, repeats) = match press.action {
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
            self.well.play(wish);
        }
        if press.is_fresh && repeats && context.key_releases {
            self.release(press.event.key);
            self.held.push((press.event.key, wish, REPEAT.0));
        }
    }

    fn release(&mut self, key: Key) {
        self.held.retain(|&(held, ..)| held != key);
    }

    fn release_all(&mut self) {
        self.held.clear();
    }

    fn tick(&mut self, _: &Context) -> bool {
        for drops in [false, true] {
            if let Some((_, wish, wait)) = self.held.iter_mut().rfind(|held| (held.1 == Move::SoftDrop) == drops) {
                *wait -= 1;
                if *wait == 0 {
                    *wait = REPEAT.1;
                    self.well.play(*wish);
                }
            }
        }
        self.well.tick();
        self.news = self.news.take().and_then(|(words, ticks)| Some((words, ticks.checked_sub(1)?)));
        let before = std::mem::replace(&mut self.lines, self.well.lines);
        if Well::level_at(before) < self.well.level() {
            self.news = Some((format!("Level {}", self.well.level()), NEWS_TICKS));
        } else if self.lines == before + 4 {
            self.news = Some(("Four at once!".to_owned(), NEWS_TICKS));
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

    fn caption(&self, _: &Bindings) -> Caption {
        let well = &self.well;
        let figures = [("Score", well.score), ("Lines", well.lines.into()), ("Level", well.level().into())];
        let news = self.news.as_ref().map(|(words, _)| words.clone());
        Caption { figures: figures.map(|(name, value)| (name, value.to_string())).into(), news, banner: None }
    }

    fn legend(&self, keys: &Bindings) -> Line<'static> {
        let of = |actions: &[Action]| keys_of(actions, keys);
        text::legend([
            (of(&[Action::LookLeft, Action::LookRight]), "move"),
            (of(&[Action::LookUp, Action::Sprint]), "turn"),
            (of(&[Action::LookDown]), "lower"),
            (of(&[Action::Jump]), "drop"),
            (of(&[Action::Sneak]), "hold"),
        ])
    }

    fn is_flat(&self) -> bool {
        true
    }

    fn smallest_window(&self) -> (u16, u16) {
        self.stage.smallest_window()
    }

    fn update(&mut self, frame: &mut Frame, view: ViewMode, _: &Settings, time: FrameTime) -> bool {
        self.build();
        self.stage.update(frame, view, time.blank)
    }

    fn draw(&self, buffer: &mut Buffer) {
        self.stage.draw(buffer);
        for (name, corner) in NICHES {
            let at = self.stage.cell_of(corner.as_dvec2() + glam::dvec2(3.0, 4.25));
            text::put(buffer, at.x.saturating_sub(3), at.y, &Line::raw(format!(" {name} ")), theme::OVERLAY);
        }
    }
}
