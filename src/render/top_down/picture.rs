//! The top-down view as a picture, with each block's texture in place of its glyph.

use glam::{Vec2, Vec3A, ivec2};

use super::{TileCell, TopDownRenderer};
use crate::content::Content;
use crate::render::first_person::TextureAtlas;
use crate::render::surface::rgb;
use crate::screen::{Picture, Rgb};

/// A block is this many pixels wide.
const TILE_PIXELS: usize = 16;
/// The radius of the disc that stands for a figure, and of its dark rim, in blocks.
const DISC_RADII: [f32; 2] = [0.36, 0.48];

impl TopDownRenderer {
    /// The view as of the last update, which should have been in true colour.
    pub fn picture(&self, content: &'static Content) -> Picture {
        let atlas = TextureAtlas::of(content);
        let (columns, rows) = (self.cutaway.size.x as usize, self.cutaway.size.y as usize);
        let mut picture = Picture::new(columns.max(1) * TILE_PIXELS, rows.max(1) * TILE_PIXELS, 1.0);
        let width = picture.width();
        let tiles = self.land.as_chunks::<2>().0.iter().zip(self.cells.as_chunks::<2>().0);
        for (index, (land, overlaid)) in tiles.enumerate() {
            let (column, row) = (index % columns, index / columns);
            let shown = self.cutaway.get(self.cutaway.corner + ivec2(column as i32, row as i32));
            for (x, y) in (0..TILE_PIXELS).flat_map(|y| (0..TILE_PIXELS).map(move |x| (x, y))) {
                let place = (Vec2::new(x as f32, y as f32) + 0.5) / TILE_PIXELS as f32;
                let cell = land[usize::from(place.x > 0.5)];
                let textured = shown.and_then(|shown| {
                    let pattern = atlas.pattern_from_above(shown.surface.state, place.x, place.y)?;
                    let Rgb { r, g, b } = if shown.surface.is_small { cell.fg } else { cell.bg };
                    Some(rgb((Vec3A::new(r.into(), g.into(), b.into()) * pattern).into()))
                });
                let from_middle = place.distance(Vec2::splat(0.5));
                picture.pixels_mut()[(row * TILE_PIXELS + y) * width + column * TILE_PIXELS + x] =
                    if overlaid == land || from_middle > DISC_RADII[1] {
                        textured.unwrap_or(cell.bg)
                    } else {
                        let TileCell { fg, bg, .. } = overlaid[0];
                        let (dark, light) = if fg.luma() < bg.luma() { (fg, bg) } else { (bg, fg) };
                        if from_middle > DISC_RADII[0] { dark } else { light }
                    };
            }
        }
        picture
    }
}
