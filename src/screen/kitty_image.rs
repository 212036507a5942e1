//! Sends a picture with the kitty graphics protocol.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::style::Color;

use super::cell::{Cell, Ink};
use super::picture::write_png;
use super::{Frame, Rgb};

/// The sequence that removes the image and frees it in the terminal.
pub(super) const DELETE: &[u8] = b"\x1b_Ga=d,d=I,i=1,q=2\x1b\\";
/// The protocol takes at most 4096 characters of base64 at a time.
const CHUNK: usize = 3072;

#[derive(Default)]
pub(super) struct KittyImage {
    /// Whether to tell the terminal that each image is soon replaced.
    pub is_transient: bool,
    sent: Vec<[u8; 3]>,
    pixels: Vec<[u8; 3]>,
    png: Vec<u8>,
}

impl KittyImage {
    pub fn is_shown(&self) -> bool {
        !self.sent.is_empty()
    }

    /// Stretches the picture over the window, beneath the text in `cells`, unless the terminal already shows that
    /// image.
    pub fn show(&mut self, frame: &Frame, cells: &[Cell], out: &mut Vec<u8>) {
        let picture = &frame.picture;
        let columns = frame.text.area.width;
        let rows = frame.text.area.height;
        self.pixels.clear();
        self.pixels.extend(picture.pixels().iter().map(|&pixel| <[u8; 3]>::from(pixel)));
        self.paint_backgrounds(frame, cells);
        if self.pixels == self.sent {
            return;
        }
        std::mem::swap(&mut self.pixels, &mut self.sent);

        self.png.clear();
        write_png(&self.sent, picture.width(), png::Compression::Fastest, &mut self.png);

        // Every image has the same image and placement numbers, so that it replaces the last.
        write!(out, "\x1b[H\x1b_Ga=T,f=100,i=1,p=1,c={columns},r={rows},C=1,z=-1073741825,").expect("memory takes it");
        if self.is_transient {
            out.extend_from_slice(b"N=1,");
        }
        let mut chunks = self.png.chunks(CHUNK).peekable();
        let mut text = [0; CHUNK / 3 * 4];
        while let Some(chunk) = chunks.next() {
            let more = chunks.peek().is_some();
            out.extend_from_slice(if more { b"q=2,m=1;" } else { b"q=2,m=0;" });
            let length = BASE64_STANDARD.encode_slice(chunk, &mut text).expect("a chunk fits");
            out.extend_from_slice(&text[..length]);
            out.extend_from_slice(if more { b"\x1b\\\x1b_G" } else { b"\x1b\\" });
        }
    }

    /// The image is placed below the cells' backgrounds, yet some versions of kitty let it shine through them. With the
    /// backgrounds in the image too, text can be read either way.
    fn paint_backgrounds(&mut self, frame: &Frame, cells: &[Cell]) {
        let (columns, rows) = (usize::from(frame.text.area.width), usize::from(frame.text.area.height));
        let (width, height) = (frame.picture.width(), frame.picture.height());
        let span = |cell: usize, cells: usize, pixels: usize| {
            (cell * pixels + cells / 2) / cells..((cell + 1) * pixels + cells / 2) / cells
        };
        for (index, (cell, text)) in cells.iter().zip(&frame.text.content).enumerate() {
            let color = match (cell.bg, text.bg) {
                (Ink::DEFAULT, Color::Reset) => continue,
                (Ink::DEFAULT, _) => Rgb::BLACK,
                (ink, _) => ink.rgb(),
            };
            for y in span(index / columns, rows, height) {
                self.pixels[y * width..][span(index % columns, columns, width)].fill(color.into());
            }
        }
    }

    pub fn hide(&mut self, out: &mut Vec<u8>) {
        if self.is_shown() {
            self.sent.clear();
            out.extend_from_slice(DELETE);
        }
    }
}
