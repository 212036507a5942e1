//! The chunks that may show in a picture, looked up once so that no ray has to hash.

use glam::{Vec2, Vec3Swizzles};

use crate::render::camera::Projection;
use crate::space::{CHUNK_WIDTH, ChunkPos};
use crate::world::{Chunk, ColumnMask, World};

/// The distance from a chunk's middle to its corner, and on to the columns that light and tint it.
const MARGIN: f32 = 1.3 * CHUNK_WIDTH as f32;

/// A value that changes whenever a visible chunk changes, arrives or leaves.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ChangeStamp {
    count: usize,
    newest: u64,
}

#[derive(Default)]
pub struct VisibleChunks<'a> {
    /// The chunks within `rings` of the eye's chunk, row by row, each with its [`Chunk::layers`].
    pub chunks: Vec<(Option<&'a Chunk>, ColumnMask)>,
    rings: i32,
    pub stamp: ChangeStamp,
}

impl<'a> VisibleChunks<'a> {
    pub fn new(world: &'a World, projection: &Projection) -> Self {
        let home = ChunkPos::containing(projection.camera.eye);
        let reach = projection.camera.distance + MARGIN;
        let rings = projection.camera.distance as i32 / CHUNK_WIDTH + 2;
        let (ahead, right) = (projection.camera.look.forward().xz().as_vec2(), projection.right.xz());
        let least_ahead = projection.up.y - projection.above(0) * projection.forward.y.abs();
        let edge = Vec2::new(projection.across(projection.width), least_ahead).normalize();
        let home_middle = projection.offset(home.origin().corner()).xz() + CHUNK_WIDTH as f32 / 2.0;

        let mut visible = Self { chunks: vec![(None, 0); (2 * rings + 1).pow(2) as usize], rings, ..Self::default() };
        for z in -rings..=rings {
            for x in -rings..=rings {
                let middle = home_middle + Vec2::new(x as f32, z as f32) * CHUNK_WIDTH as f32;
                let outside = Vec2::new(middle.dot(right).abs(), middle.dot(ahead)).perp_dot(edge);
                if middle.length_squared() < reach * reach
                    && (least_ahead <= 0.0 || outside < MARGIN)
                    && let Some(chunk) = world.chunk(home.offset(x, z))
                {
                    let index = visible.index(x * CHUNK_WIDTH, z * CHUNK_WIDTH);
                    visible.chunks[index] = (Some(chunk), chunk.layers());
                    visible.stamp.count += 1;
                    visible.stamp.newest = visible.stamp.newest.max(chunk.revision());
                }
            }
        }
        visible
    }

    /// The index in `chunks` for the cells at `x`, `z`, which must be within the camera's distance or next to it.
    #[inline(always)]
    pub fn index(&self, x: i32, z: i32) -> usize {
        let row = (z >> 4).wrapping_add(self.rings).wrapping_mul(self.rings << 1 | 1);
        row.wrapping_add(x >> 4).wrapping_add(self.rings) as usize
    }

    #[inline(always)]
    pub fn chunk(&self, x: i32, z: i32) -> Option<&'a Chunk> {
        self.chunks.get(self.index(x, z))?.0
    }
}
