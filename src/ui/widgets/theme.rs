//! Colours and styles. Whatever must be told apart also differs in symbol, boldness or reversal, for terminals with
//! no colour.

use ratatui::style::{Color, Modifier, Style};

use crate::screen::GLASS;

pub const TEXT: Color = Color::Rgb(236, 236, 228);
pub const DIM: Color = Color::Rgb(160, 166, 178);
pub const ACCENT: Color = Color::Rgb(255, 208, 92);
pub const GOOD: Color = Color::Rgb(140, 220, 120);
pub const BAD: Color = Color::Rgb(255, 122, 110);
pub const INFO: Color = Color::Rgb(126, 200, 255);
pub const ENCHANTED: Color = Color::Rgb(214, 168, 255);
pub const HEALTH: Color = Color::Rgb(255, 92, 100);
pub const FOOD: Color = Color::Rgb(238, 166, 84);
pub const BORDER: Color = Color::Rgb(104, 114, 138);
pub const SURFACE: Color = Color::Rgb(22, 24, 32);
pub const SUNKEN: Color = Color::Rgb(32, 35, 46);
/// The background of a slot's name, which parts the slot from the one below.
pub const RIM: Color = Color::Rgb(40, 44, 57);
/// The background of the chosen slot and of text fields, which stand out from the surface.
pub const RAISED: Color = Color::Rgb(44, 48, 62);
/// The background of a stack that the pointer carries.
pub const LIFTED: Color = Color::Rgb(70, 77, 100);

pub const PANEL: Style = Style::new().fg(TEXT).bg(SURFACE);
/// The style of a text field, and of a tab that is not open.
pub const FIELD: Style = PANEL.bg(RAISED);
/// The style of text that is drawn straight over the world.
pub const OVERLAY: Style = Style::new().fg(TEXT).bg(GLASS);
pub const SELECTED: Style = badge(ACCENT);
pub const KEY: Style = Style::new().fg(ACCENT).add_modifier(Modifier::BOLD);
pub const HEADING: Style = Style::new().fg(INFO).add_modifier(Modifier::BOLD);

/// Dark text on `color`.
pub const fn badge(color: Color) -> Style {
    Style::new().fg(color).bg(SURFACE).add_modifier(Modifier::REVERSED)
}
