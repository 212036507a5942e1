//! Which of some colours looks most like another.

use glam::Vec3;

use crate::screen::Rgb;

/// The candidate whose colour is closest to `rgb`. Ties go to the first.
pub fn nearest<T>(rgb: [u8; 3], candidates: impl IntoIterator<Item = (T, [u8; 3])>) -> Option<T> {
    // A wrong hue shows more than a wrong brightness, which light and shadow change anyway.
    const WEIGHTS: Vec3 = Vec3::new(1.0, 1.6, 1.6);
    let wanted = Rgb::from(rgb).oklab();
    let scored =
        candidates.into_iter().map(|(one, rgb)| (one, ((Rgb::from(rgb).oklab() - wanted) * WEIGHTS).length_squared()));
    scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(one, _)| one)
}
