//! Positions, faces, boxes and rays. x is east, y is up and z is south; one unit is one block.

mod aabb;
mod dimension;
mod face;
mod heights;
mod line;
mod look;
mod position;
mod region;
mod symmetry;
mod walk;

pub use aabb::Aabb;
pub use dimension::{DimensionId, GlobalPos, PerDimension};
pub use face::{Face, FaceSet, Mirror, Rotation};
pub use heights::Heights;
pub use line::BlockLine;
pub use look::Look;
pub use position::{
    BlockPos, CHUNK_AREA, CHUNK_HEIGHT, CHUNK_VOLUME, CHUNK_WIDTH, ChunkPos, ColumnPos, LocalPos, WORLD_EDGE,
};
pub use region::Region;
pub use symmetry::Symmetry;
pub use walk::{Crossing, GridWalk};
