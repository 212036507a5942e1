//! A picture of a resource pack.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, I64Vec4};
use png::{Decoder, Transformations};

/// A larger picture is scaled down to this.
const MAX_SIDE: usize = 64;
/// The most bytes that a picture may have once it is decoded.
const MAX_DECODED: usize = 64 << 20;
/// No channel of a grey is further than this from another.
const GREY_SPREAD: u8 = 12;

pub type Rgba = [u8; 4];

/// A square picture. Of an animation it is the first frame.
pub struct Sprite {
    pub side: usize,
    pixels: Vec<Rgba>,
    pub is_opaque: bool,
}

impl Sprite {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().context("it is no PNG picture")?;
        let size = reader.output_buffer_size().filter(|&size| size <= MAX_DECODED);
        let mut buffer = vec![0; size.with_context(|| format!("it is over {} MB when decoded", MAX_DECODED >> 20))?];
        let frame = reader.next_frame(&mut buffer)?;
        let (width, samples) = (frame.width as usize, frame.color_type.samples());
        let height = (frame.height as usize).min(width);
        ensure!(height > 0, "it is empty");
        let pixel = |x: usize, y: usize| match buffer[y * frame.line_size + x * samples..][..samples] {
            [grey, alpha] => [grey, grey, grey, alpha],
            [r, g, b, alpha] => [r, g, b, alpha],
            _ => unreachable!("the decoder adds alpha"),
        };
        let side = width.min(MAX_SIDE);
        let span = |index: usize, length: usize| index * length / side..((index + 1) * length).div_ceil(side);
        let shrunk = |index: usize| {
            mean(span(index / side, height).flat_map(|y| span(index % side, width).map(move |x| pixel(x, y))))
        };
        let pixels: Vec<Rgba> = (0..side * side).map(shrunk).collect();
        Ok(Self { side, is_opaque: pixels.iter().all(|pixel| pixel[3] == u8::MAX), pixels })
    }

    /// The pixel at a place that is given in sixteenths of the picture, which repeats beyond its edges.
    pub fn at(&self, place: DVec2) -> Rgba {
        let index =
            |along: f64| ((along / 16.0 * self.side as f64).floor() as i64).rem_euclid(self.side as i64) as usize;
        self.pixels[index(place.y) * self.side + index(place.x)]
    }

    /// Whether the picture has no colour of its own, and so is meant to be tinted.
    pub fn is_grey(&self) -> bool {
        let [r, g, b, _] = mean(self.pixels.iter().copied());
        r.max(g).max(b) - r.min(g).min(b) <= GREY_SPREAD
    }
}

/// The mean of some pixels, in which each colour counts by its alpha.
pub fn mean(pixels: impl Iterator<Item = Rgba>) -> Rgba {
    let (mut sum, mut count) = (I64Vec4::ZERO, 0);
    for [r, g, b, alpha] in pixels {
        sum += I64Vec4::new(r.into(), g.into(), b.into(), 1) * i64::from(alpha);
        count += 1;
    }
    let cover = sum.w.max(1);
    [sum.x / cover, sum.y / cover, sum.z / cover, sum.w / count.max(1)].map(|channel| channel as u8)
}
