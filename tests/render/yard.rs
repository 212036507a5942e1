//! A small flat world to build scenes in, and ways to look at pictures of it.

use std::path::Path;
use std::sync::LazyLock;

use glam::DVec3;
use tuxel::content::{Content, Glyph};
use tuxel::render::{Camera, Cuboid, Figure, Paint, Renderer, View};
use tuxel::screen::{Picture, Rgb};
use tuxel::space::{BlockPos, ColumnPos, Heights, LocalPos, Look, Region};
use tuxel::world::World;

use crate::support::columns::air_column;

static CONTENT: LazyLock<&Content> =
    LazyLock::new(|| Content::load(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/render/pack")]).unwrap());

/// A world that is paved up to y 7. Positions are counted from `origin`.
pub struct Yard {
    pub world: World,
    origin: BlockPos,
}

impl Yard {
    pub fn new() -> Self {
        Self::at(ColumnPos::default(), "plains")
    }

    pub fn at(middle: ColumnPos, biome: &str) -> Self {
        let (mut world, mut column) = (World::new(*CONTENT, Heights::FROM_ZERO), air_column(Heights::FROM_ZERO));
        let paving = CONTENT.parse_state("test_paving").unwrap();
        for pos in LocalPos::all().filter(|pos| pos.y() < 8) {
            column.chunk_mut(0).set(pos, paving);
        }
        column.biomes.ids.fill(CONTENT.biomes().iter().find(|known| known.name == biome).unwrap().id);
        for pos in middle.square(3) {
            world.insert(pos, column.clone());
        }
        Self { world, origin: middle.origin() }
    }

    /// The yard with one block of each kind of model in a row, and a pond in front of the row.
    pub fn furnished(mut self) -> Self {
        let row = ["letter", "glass", "glass", "leaves", "flower", "steps", "lamp", "lava[level=3]", "water[level=2]"];
        for (x, name) in (-4..).zip(row) {
            self.fill([x, 8, -4], [x, 8, -4], name);
        }
        self.fill([-4, 8, -8], [0, 10, -7], "letter").fill([2, 8, -9], [5, 11, -7], "leaves");
        self.fill([1, 5, -2], [5, 7, 4], "water").fill([1, 5, -2], [5, 6, -1], "paving");
        self
    }

    /// Fills a box. `name` is a block of the test pack without its `test_`, or `air`.
    pub fn fill(&mut self, a: [i32; 3], b: [i32; 3], name: &str) -> &mut Self {
        self.fill_with(a, b, &if name == "air" { name.to_owned() } else { format!("test_{name}") })
    }

    /// Fills a box with any block, the game's own included.
    pub fn fill_with(&mut self, a: [i32; 3], b: [i32; 3], name: &str) -> &mut Self {
        let state = CONTENT.parse_state(name).unwrap();
        let region = Region::between(self.origin + a.into(), self.origin + b.into());
        self.world.edit(|edit| {
            for pos in region.blocks() {
                edit.set(pos, state);
            }
        });
        self
    }

    pub fn view(&self, eye: [f64; 3], yaw: f64, pitch: f64) -> View<'_> {
        let camera = Camera::new(self.origin.corner() + DVec3::from(eye), Look::new(yaw, pitch));
        View::new(&self.world, Camera { distance: 48.0, ..camera })
    }

    /// The view of someone who stands at the origin and looks north.
    pub fn standing(&self) -> View<'_> {
        self.view([0.5, 9.62, 0.5], 0.0, 0.0)
    }
}

/// A magenta box the size of a player.
pub fn dummy(feet: [f64; 3]) -> Figure {
    let color = Rgb::new(255, 0, 255);
    let body = Cuboid::new([-0.3, 0.0, -0.3].into(), [0.3, 1.8, 0.3].into(), Paint::Color(color));
    Figure::new(feet.into(), vec![body], Glyph::UNKNOWN, color)
}

pub fn draw(view: &View) -> Picture {
    let mut picture = Picture::new(160, 90, 1.0);
    Renderer::default().draw(&mut picture, view);
    picture
}

pub fn middle(picture: &Picture) -> Rgb {
    picture.row(picture.height() / 2)[picture.width() / 2]
}

/// The mean brightness of the lower half, from 0 to 255.
pub fn ground_luma(picture: &Picture) -> usize {
    let lower = &picture.pixels()[picture.pixels().len() / 2..];
    lower.iter().map(|pixel| usize::from(pixel.luma())).sum::<usize>() / lower.len()
}

/// How many pixels differ by more than rounding.
pub fn differences(a: &Picture, b: &Picture) -> usize {
    a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a.squared_error(**b) > 12).count()
}

/// The root mean square of the difference in a channel, in levels of 255.
pub fn mean_error(a: &Picture, b: &Picture) -> f64 {
    let sum: f64 = a.pixels().iter().zip(b.pixels()).map(|(a, b)| f64::from(a.squared_error(*b))).sum();
    (sum / (3 * a.pixels().len()) as f64).sqrt()
}

/// A picture with the mean of each `factor` by `factor` pixels.
pub fn shrunk(large: &Picture, factor: usize) -> Picture {
    let width = large.width() / factor;
    let mut small = Picture::new(width, large.height() / factor, 1.0);
    for (index, pixel) in small.pixels_mut().iter_mut().enumerate() {
        let sample =
            |part: usize| large.row(index / width * factor + part / factor)[index % width * factor + part % factor];
        let sum = |channel: usize| {
            (0..factor * factor).map(|part| usize::from(<[u8; 3]>::from(sample(part))[channel])).sum::<usize>()
        };
        *pixel = Rgb::from([0, 1, 2].map(|channel| (sum(channel) / (factor * factor)) as u8));
    }
    small
}
