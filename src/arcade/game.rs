//! The interface between an arcade session and its game, and the list of games.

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
pub enum GameKind {
    Maze { rows: u16, columns: u16 },
    Stack,
    Bricks,
}

impl GameKind {
    pub const DEFAULT_MAZE_SIDE: u16 = 10;
    pub const DEFAULT_MAZE: Self = Self::Maze { rows: Self::DEFAULT_MAZE_SIDE, columns: Self::DEFAULT_MAZE_SIDE };

    /// A random seed that is short enough to be written down.
    pub fn random_seed() -> i64 {
        rand::random_range(0..1_000_000)
    }

    pub(super) fn start(self, content: &'static Content, seed: i64) -> Result<Box<dyn ArcadeGame>> {
        Ok(match self {
            Self::Maze { rows, columns } => Box::new(Maze::new(content, rows, columns, seed)?),
            Self::Stack => Box::new(Stack::new(content, seed)?),
            Self::Bricks => Box::new(Bricks::new(content, seed)?),
        })
    }
}

/// The game's name, which also names its table of scores.
impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Maze { rows, columns } => write!(f, "maze {rows}x{columns}"),
            Self::Stack => f.write_str("stack"),
            Self::Bricks => f.write_str("bricks"),
        }
    }
}

pub struct GameContext<'a> {
    pub settings: &'a Settings,
    pub key_releases: bool,
    pub window: Rect,
    /// The time since the session opened.
    pub now: Duration,
}

/// A key's press, or a repeat of it.
pub struct KeyPress<'a> {
    pub event: &'a KeyEvent,
    pub action: Option<Action>,
    /// The event is a press and not a repeat, as far as can be told.
    pub is_fresh: bool,
}

/// The text that a game wants shown over it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameHud {
    /// Names and values, for the top line.
    pub stats: Vec<(&'static str, String)>,
    /// A short message for the end of the top line, where it hides nothing.
    pub notice: Option<String>,
    /// A message that is shown across the game.
    pub banner: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub headline: &'static str,
    pub measure: Measure,
    pub details: String,
}

/// The keys of actions that go together, as short as a legend needs them.
pub fn short_keys(actions: &[Action], keys: &Bindings) -> String {
    let arrows = [("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")];
    let names = text::keys_of_group(actions, keys);
    let short = names.split(' ').map(|name| arrows.iter().find(|(long, _)| *long == name).map_or(name, |pair| pair.1));
    short.collect::<Vec<_>>().join(" ")
}

pub trait ArcadeGame {
    fn press(&mut self, press: &KeyPress, context: &GameContext);

    fn release(&mut self, key: Key);

    fn release_all(&mut self);

    fn mouse(&mut self, _: &MouseEvent, _: &GameContext) {}

    /// Whether the game needs mouse movement even with no button down.
    fn follows_mouse(&self) -> bool {
        false
    }

    /// Advances by one tick, and returns whether something happened that rings the bell.
    fn tick(&mut self, context: &GameContext) -> bool;

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    fn hud(&self, keys: &Bindings) -> GameHud;

    /// The game's keys, for the bottom line.
    fn legend(&self, keys: &Bindings) -> Line<'static>;

    /// Whether the game is played on a wall, whose tiles do not grow with the window.
    fn is_on_wall(&self) -> bool {
        false
    }

    /// The smallest window that the game can be played in, in columns and rows.
    fn smallest_window(&self) -> (u16, u16);

    /// Brings the picture, or the tiles, up to date. Returns whether they changed.
    fn update(&mut self, frame: &mut Frame, view: ViewMode, settings: &Settings, time: FrameTime) -> bool;

    /// Draws the tiles and labels as of the last update, on a blank buffer.
    fn draw(&self, buffer: &mut Buffer);
}
