//! Rules that several behaviours have in common.

pub mod diode;
pub mod dispensing;
pub mod growth;
pub mod opening;
pub mod switch;

/// A flag as the HUD shows it.
pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
