//! What a game is to the cabinet that runs it, and which games there are.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::bricks::Bricks;
use super::maze::Maze;
use super::scores::Measure;
use super::stack::Stack;
use crate::config::{Action, Bindings, Settings, ViewMode};
use crate::content::Content;
use crate::runtime::FrameTime;
use crate::screen::Frame;
use crate::term::{Key, KeyEvent, MouseEvent};
use crate::ui::widgets::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Maze { rows: u16, columns: u16 },
    Stack,
    Bricks,
}

impl Pick {
    pub const USUAL_SIDE: u16 = 10;
    pub const USUAL_MAZE: Self = Self::Maze { rows: Self::USUAL_SIDE, columns: Self::USUAL_SIDE };

    /// Short enough to be written down.
    pub fn random_seed() -> i64 {
        rand::random_range(0..1_000_000)
    }

    pub(super) fn start(self, content: &'static Content, seed: i64) -> Result<Box<dyn Game>> {
        Ok(match self {
            Self::Maze { rows, columns } => Box::new(Maze::new(content, rows, columns, seed)?),
            Self::Stack => Box::new(Stack::new(content, seed)?),
            Self::Bricks => Box::new(Bricks::new(content, seed)?),
        })
    }
}

/// Also names its table of scores.
impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Maze { rows, columns } => write!(f, "maze {rows}x{columns}"),
            Self::Stack => f.write_str("stack"),
            Self::Bricks => f.write_str("bricks"),
        }
    }
}

pub struct Context<'a> {
    pub settings: &'a Settings,
    pub key_releases: bool,
    pub window: Rect,
    /// From any fixed start.
    pub now: Duration,
}

/// A press or a repeat.
pub struct Press<'a> {
    pub event: &'a KeyEvent,
    pub action: Option<Action>,
    /// Not a repeat, as far as can be told.
    pub is_fresh: bool,
}

/// The words over a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    /// Names and values, for the top line.
    pub figures: Vec<(&'static str, String)>,
    /// Shown beside them, where it hides nothing.
    pub news: Option<String>,
    /// Shown across the middle.
    pub banner: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub headline: &'static str,
    pub measure: Measure,
    pub details: String,
}

/// The keys of actions that go together, as short as a legend needs them.
pub fn keys_of(actions: &[Action], keys: &Bindings) -> String {
    let arrows = [("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")];
    let names = text::keys_of_group(actions, keys);
    let short = names.split(' ').map(|name| arrows.iter().find(|(long, _)| *long == name).map_or(name, |pair| pair.1));
    short.collect::<Vec<_>>().join(" ")
}

pub trait Game {
    fn press(&mut self, press: &Press, context: &Context);

    fn release(&mut self, key: Key);

    fn release_all(&mut self);

    fn mouse(&mut self, _: &MouseEvent, _: &Context) {}

    /// It wants to hear of the mouse even with no button down.
    fn follows_mouse(&self) -> bool {
        false
    }

    /// Returns whether something happened that is worth the bell.
    fn tick(&mut self, context: &Context) -> bool;

    /// Once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    fn caption(&self, keys: &Bindings) -> Caption;

    /// Its keys, for the bottom line.
    fn legend(&self, keys: &Bindings) -> Line<'static>;

    /// It is played on a wall, whose tiles do not grow with the window.
    fn is_flat(&self) -> bool {
        false
    }

    /// In columns and rows.
    fn smallest_window(&self) -> (u16, u16);

    /// Brings the picture, or the tiles, up to date. Returns whether they changed.
    fn update(&mut self, frame: &mut Frame, view: ViewMode, settings: &Settings, time: FrameTime) -> bool;

    /// Draws whatever is text as of the last update, on a blank buffer.
    fn draw(&self, buffer: &mut Buffer);
}
