//! The parts that the HUD and the screens are built from.

pub mod icon;
pub mod list;
pub mod panel;
pub mod short_label;
pub mod slot;
pub mod text;
pub mod text_field;
pub mod theme;
