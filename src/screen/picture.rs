//! The pixels that the renderer fills.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use png::Compression;

use super::Rgb;
use crate::disk;

/// A rectangle of pixels, in rows from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixel_aspect: f32,
    pixels: Vec<Rgb>,
}

impl Picture {
    /// A black picture. `pixel_aspect` is a pixel's width over its height as it will be seen: 1 for an image file.
    pub fn new(width: usize, height: usize, pixel_aspect: f32) -> Picture {
        Picture { width, height, pixel_aspect, pixels: vec![Rgb::BLACK; width * height] }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// A pixel's width over its height as it is seen: about 1 for half blocks and octants, 0.5 for quadrants.
    #[inline]
    pub fn pixel_aspect(&self) -> f32 {
        self.pixel_aspect
    }

    /// The pixel at `x`, `y` has the index `y * width + x`.
    #[inline]
    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Rgb] {
        &mut self.pixels
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[Rgb] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// Writes a PNG file.
    pub fn save(&self, path: &Path) -> Result<()> {
        let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(is_png, "cannot write {}: pictures are PNG files, so name it .png", path.display());
        let pixels: Vec<[u8; 3]> = self.pixels.iter().map(|&pixel| pixel.into()).collect();
        let mut png = Vec::new();
        write_png(&pixels, self.width, Compression::Balanced, &mut png);
        disk::replace(path, &png).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Appends a PNG file to `out`. There must be at least one pixel.
pub(super) fn write_png(pixels: &[[u8; 3]], width: usize, compression: Compression, out: &mut Vec<u8>) {
    let mut encoder = png::Encoder::new(out, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(compression);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels.as_flattened()).and_then(|()| writer.finish()))
        .expect("a picture is never empty, and memory takes any write");
}
