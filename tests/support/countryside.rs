//! Natural terrain for tests and benchmarks of rendering.

use glam::DVec3;
use tuxel::content::Content;
use tuxel::render::Camera;
use tuxel::space::{CHUNK_WIDTH, ColumnPos};
use tuxel::world::World;
use tuxel::worldgen::{Generator, Terrain};

/// The chunks within `distance` blocks of a seed's start, and the camera of a new player there.
pub fn countryside(seed: i64, distance: i32) -> (World, Camera) {
    let generator = Generator::new(Content::builtin(), seed, Terrain::Natural).unwrap();
    let (feet, look) = generator.start();
    let mut world = World::new(Content::builtin(), generator.heights());
    let home = ColumnPos::containing(feet);
    let rings = distance / CHUNK_WIDTH + 1;
    for pos in home.square(rings).filter(|pos| pos.distance_squared(home) <= i64::from(rings + 1).pow(2)) {
        world.insert(pos, generator.column(pos));
    }
    (world, Camera { distance: distance as f32, ..Camera::new(feet + DVec3::Y * 1.62, look) })
}
