//! A synthetic picture, so that the encoder can be tested without a world.

use tuxel::screen::{Picture, Rgb};

/// Paints a smooth sky over rough ground, seen `shift` pixels further to the right.
pub fn paint_landscape(picture: &mut Picture, shift: usize) {
    let (width, height) = (picture.width(), picture.height());
    for (index, pixel) in picture.pixels_mut().iter_mut().enumerate() {
        let (x, y) = (index % width + shift, index / width);
        let hash = |size: usize| {
            (((x / size * 7919 + y / size * 104_729) as u32)
                .wrapping_mul(0x9e37_79b9)
                .rotate_left(9)
                .wrapping_mul(0x85eb_ca6b)
                >> 27) as u8
        };
        *pixel = if y < height / 3 + x / 5 % 4 {
            Rgb::new((90 + 200 * y / height).min(255) as u8, 150 + (x / 8 % 32).abs_diff(16) as u8, 240)
        } else {
            let rough = hash(7) * 3 + hash(2) / 2;
            if x / 23 % 3 == 0 {
                Rgb::new(70 + rough, 70 + rough, 70 + rough)
            } else {
                Rgb::new(40 + rough / 2, 90 + rough, 30)
            }
        };
    }
}
