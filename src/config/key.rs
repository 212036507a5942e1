//! Keys, as the config file and the help screen spell them.

use std::fmt;
use std::str::FromStr;

use anyhow::bail;
use strum::{Display, EnumString, VariantNames};

/// A key that types no visible character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum KeyName {
    Space,
    Enter,
    Tab,
    Backspace,
    Esc,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
}

/// What an action can be bound to. Letters are lower case, so that Shift and Caps Lock change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Char(char),
    /// Ctrl with a letter from a to z.
    Ctrl(char),
    Named(KeyName),
    /// F1 to F12.
    Function(u8),
}

impl Shortcut {
    /// The key that types `typed`, in either letter case.
    pub fn typing(typed: char) -> Self {
        match typed {
            ' ' => Self::Named(KeyName::Space),
            _ => Self::Char(typed.to_lowercase().next().unwrap_or(typed)),
        }
    }

    /// Why no action can have this key. `None` for a key that can be bound.
    pub fn reserved_for(self) -> Option<&'static str> {
        match self {
            Self::Named(KeyName::Esc) => Some("always opens the menu"),
            Self::Ctrl('c') => Some("always saves and quits"),
            Self::Ctrl('z') => Some("always suspends the game"),
            Self::Ctrl('h' | 'i' | 'j' | 'm') => Some("is Backspace, Tab or Enter to most terminals"),
            _ => None,
        }
    }
}

impl FromStr for Shortcut {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        if let Some(typed) = only_char(text).filter(|typed| !typed.is_control()) {
            return Ok(Self::typing(typed));
        }
        let name = text.to_lowercase().replace([' ', '_'], "");
        if let Some(typed) = only_char(&name).filter(|typed| !typed.is_control()) {
            return Ok(Self::typing(typed));
        }
        let with_ctrl = name.strip_prefix("ctrl").and_then(|rest| rest.strip_prefix(['+', '-'])).and_then(only_char);
        if let Some(letter @ 'a'..='z') = with_ctrl {
            return Ok(Self::Ctrl(letter));
        }
        if let Some(Ok(number @ 1..=12)) = name.strip_prefix('f').map(str::parse) {
            return Ok(Self::Function(number));
        }
        match name.parse() {
            Ok(name) => Ok(Self::Named(name)),
            Err(_) => bail!(
                "{text:?} is not a key; the choices are one character, ctrl+LETTER, f1 to f12, {}",
                KeyName::VARIANTS.join(", ").to_lowercase().replace("esc, ", "")
            ),
        }
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(typed) => write!(f, "{}", typed.to_ascii_uppercase()),
            Self::Ctrl(letter) => write!(f, "Ctrl+{}", letter.to_ascii_uppercase()),
            Self::Named(name) => write!(f, "{name}"),
            Self::Function(number) => write!(f, "F{number}"),
        }
    }
}

fn only_char(text: &str) -> Option<char> {
    text.parse().ok()
}
