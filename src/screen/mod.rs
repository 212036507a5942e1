//! Frames of pixels and text, and the encoder that sends a terminal only what changed.
//!
//! A [`Frame`] is composed into cells (`compose`, from `blocks`, `ascii`, `palette` and `text`). For the rows that
//! changed, `plan` weighs bytes against error, and `pen` writes the result. `kitty_image` and `sixel` send the picture as
//! images instead.
//!
//! Code that runs for each cell spells its arrays out: the dev profile does not inline `array::map`.

mod ascii;
mod blocks;
mod cell;
mod compose;
mod encoder;
mod frame;
mod kitty_image;
mod linux_console;
mod mode;
mod palette;
mod pen;
mod picture;
mod plan;
mod price;
mod regions;
mod rgb;
mod sixel;
mod text;

pub use encoder::Encoder;
pub use frame::{Frame, GLASS, Redraw, Size};
pub use kitty_image::KittyDialect;
pub use mode::{Choice, Colors, Glyphs, Mode};
pub use palette::palette_color;
pub use picture::Picture;
pub use rgb::Rgb;
pub use sixel::SixelDevice;
