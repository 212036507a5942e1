//! The two characters that stand for a block seen from above, or for an item.

use serde::Deserialize;
use unicode_width::UnicodeWidthChar;

use crate::space::Face;

/// Characters that turn with a block, as they look facing north, east, south and west.
const TURNS: [[char; 4]; 7] = [
    ['^', '>', 'v', '<'],
    ['↑', '→', '↓', '←'],
    ['▲', '►', '▼', '◄'],
    ['△', '▷', '▽', '◁'],
    ['│', '─', '│', '─'],
    ['║', '═', '║', '═'],
    ['┬', '┤', '┴', '├'],
];

/// Two columns of text that stand for a block or an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Glyph(pub [char; 2]);

impl Glyph {
    pub const UNKNOWN: Self = Self(['?', '?']);

    /// The glyph with its arrows and lines, which are drawn for north, rotated to `facing`.
    pub(super) fn turned(self, facing: Face) -> Self {
        let quarters = Face::COMPASS.iter().position(|&face| face == facing).unwrap_or(0);
        let turn = |symbol: char| {
            let turned = |ring: &[char; 4]| Some(ring[(ring.iter().position(|&c| c == symbol)? + quarters) % 4]);
            TURNS.iter().find_map(turned).unwrap_or(symbol)
        };
        Self(self.0.map(turn))
    }
}

impl TryFrom<String> for Glyph {
    type Error = String;

    /// A text of one character fills both columns.
    fn try_from(text: String) -> Result<Self, String> {
        match narrow(&text).as_deref() {
            Some(&[both]) => Ok(Self([both; 2])),
            Some(&[left, right]) => Ok(Self([left, right])),
            _ => Err(format!("{text:?} is not one or two characters, each one column wide")),
        }
    }
}

/// A character for each way of joining neighbours. The index is the sum of 1 for north, 2 for east, 4 for south and 8
/// for west.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct LineGlyphs([char; 16]);

impl LineGlyphs {
    pub fn glyph(self, joins: impl Fn(Face) -> bool) -> Glyph {
        const EAST_AND_WEST: usize = 2 + 8;
        let index: usize = (0..).zip(Face::COMPASS).map(|(bit, face)| usize::from(joins(face)) << bit).sum();
        Glyph([self.0[index], if joins(Face::East) { self.0[EAST_AND_WEST] } else { ' ' }])
    }
}

impl TryFrom<String> for LineGlyphs {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let symbols = narrow(&text).and_then(|symbols| symbols.try_into().ok());
        symbols.map(Self).ok_or_else(|| format!("{text:?} is not 16 characters, each one column wide"))
    }
}

fn narrow(text: &str) -> Option<Vec<char>> {
    text.chars().map(|symbol| (symbol.width() == Some(1)).then_some(symbol)).collect()
}
