//! Rounding colours to pixels.

use glam::{Vec3A, Vec4};
use multiversion::multiversion;

use super::math::to_rgb;
use crate::screen::Rgb;

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn singly(colors: &[Vec4], pixels: &mut [Rgb]) {
    for (pixel, &color) in pixels.iter_mut().zip(colors) {
        *pixel = to_rgb(Vec3A::from_vec4(color));
    }
}

/// Gives each two pixels of a row their mean colour. This is the motion blur of a fast turn: detail that jumps by several
/// pixels a frame only strobes, and a terminal is sent a colour once for all the cells that share it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn in_pairs(colors: &[Vec4], width: usize, pixels: &mut [Rgb]) {
    for (pixels, colors) in pixels.chunks_mut(width).zip(colors.chunks(width)) {
        pixels[width - 1] = to_rgb(Vec3A::from_vec4(colors[width - 1]));
        for (pair, &[left, right]) in pixels.as_chunks_mut().0.iter_mut().zip(colors.as_chunks().0) {
            *pair = [to_rgb(Vec3A::from_vec4((left + right) * 0.5)); 2];
        }
    }
}
