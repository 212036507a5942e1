//! Rounding colours to pixels.

use std::hint::select_unpredictable;

use glam::{Vec3A, Vec4};
use multiversion::multiversion;

use super::math::to_rgb;
use crate::screen::Rgb;

/// A difference up to the first of these, in any channel, is blurred away over four pixels, and up to the second over two.
const FAINT: [f32; 2] = [0.07, 0.25];

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn sharp(colors: &[Vec4], pixels: &mut [Rgb]) {
    for (pixel, &color) in pixels.iter_mut().zip(colors) {
        *pixel = to_rgb(Vec3A::from_vec4(color));
    }
}

/// Gives neighbours in a row their mean colour, except across a strong edge. This is the motion blur of a fast turn.
/// Detail that jumps by several pixels a frame only strobes, and a terminal is sent a colour once for all the cells that
/// share it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn blurred(colors: &[Vec4], width: usize, pixels: &mut [Rgb]) {
    let merged = |a: Vec3A, b: Vec3A, limit: f32| {
        let (mean, is_faint) = ((a + b) * 0.5, (a - b).abs().cmplt(Vec3A::splat(limit)).all());
        (select_unpredictable(is_faint, mean, a), select_unpredictable(is_faint, mean, b))
    };
    for (pixels, colors) in pixels.chunks_mut(width).zip(colors.chunks(width)) {
        let ((fours, last_colors), (pixel_fours, last_pixels)) = (colors.as_chunks(), pixels.as_chunks_mut());
        for (pixels, &[a, b, c, d]) in pixel_fours.iter_mut().zip(fours) {
            let (a, b) = merged(Vec3A::from_vec4(a), Vec3A::from_vec4(b), FAINT[1]);
            let (c, d) = merged(Vec3A::from_vec4(c), Vec3A::from_vec4(d), FAINT[1]);
            let ((a, c), (b, d)) = (merged(a, c, FAINT[0]), merged(b, d, FAINT[0]));
            *pixels = [to_rgb(a), to_rgb(b), to_rgb(c), to_rgb(d)];
        }
        sharp(last_colors, last_pixels);
    }
}
