//! The views from above.

mod map;
mod picture;
mod scene;
mod top_down;
