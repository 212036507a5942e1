//! Reading back the pictures that the game saves.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use tuxel::screen::{Picture, Rgb};

pub fn load(path: &Path) -> Picture {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let (width, height) = reader.info().size();
    let mut picture = Picture::new(width as usize, height as usize, 1.0);
    let mut bytes = vec![0; picture.pixels().len() * 3];
    reader.next_frame(&mut bytes).unwrap();
    for (pixel, &bytes) in picture.pixels_mut().iter_mut().zip(bytes.as_chunks::<3>().0) {
        *pixel = Rgb::from(bytes);
    }
    picture
}
