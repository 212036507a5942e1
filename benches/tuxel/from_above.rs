//! The top-down view after a step beside one at rest, and the map, at 200×50.

use divan::Bencher;
use glam::Vec3Swizzles;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tuxel::content::Content;
use tuxel::render::map::{MapCache, MapViewport};
use tuxel::render::{Camera, TopDownRenderer, View, Viewer};
use tuxel::screen::{Colors, Mode};
use tuxel::space::{BlockPos, ColumnPos};
use tuxel::world::World;
use tuxel::worldgen::{Generator, Terrain};

const AREA: Rect = Rect::new(0, 0, 200, 50);

fn start() -> (World, Camera) {
    let generator = Generator::new(Content::builtin(), 42, Terrain::Natural).unwrap();
    let (mut world, (feet, look)) = (World::new(Content::builtin(), generator.heights()), generator.start());
    ColumnPos::containing(feet).square(7).for_each(|pos| world.insert(pos, generator.column(pos)));
    (world, Camera::new(feet, look))
}

#[divan::bench(args = [0, 1])]
fn top_down_after_steps(bencher: Bencher, steps: i32) {
    let ((world, camera), mut top_down, mut buffer) = (start(), TopDownRenderer::default(), Buffer::empty(AREA));
    let mut feet = BlockPos::containing(camera.eye);
    bencher.bench_local(|| {
        feet.x ^= steps;
        if top_down.update(&View::new(&world, camera), Viewer { feet, area: AREA, colors: Colors::True, seen: None }) {
            top_down.draw(&mut buffer);
        }
    });
}

#[divan::bench]
fn map(bencher: Bencher) {
    let ((world, camera), mut atlas, mut buffer) = (start(), MapCache::new(|_| None), Buffer::empty(AREA));
    while atlas.update(&world, Some(MapViewport { area: AREA, center: camera.eye.xz(), blocks_per_column: 1.0 })) {}
    bencher.bench_local(|| atlas.draw(&mut buffer, Mode::default()));
}
