//! Positions, directions and bodies.

use anyhow::{Context, Result, ensure};
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use crate::save::key::column_at;
use crate::sim::Body;
use crate::space::{BlockPos, ChunkPos, DimensionId, GlobalPos, Heights, Look, WORLD_EDGE};

/// The highest speed along each axis, in blocks a second. A higher saved speed is clamped.
const MAX_SPEED: f64 = 1000.0;
/// How far a saved y may be from 0, and how far past the world's edge a saved x or z may be, in blocks.
const POSITION_MARGIN: f64 = 10_000.0;

pub fn point([x, y, z]: [f64; 3]) -> Result<DVec3> {
    let furthest = f64::from(WORLD_EDGE) + POSITION_MARGIN;
    ensure!(
        x.abs() <= furthest && y.abs() <= POSITION_MARGIN && z.abs() <= furthest,
        "it has a position outside the world"
    );
    Ok(DVec3::new(x, y, z))
}

pub fn look([yaw, pitch]: [f64; 2]) -> Result<Look> {
    ensure!(yaw.is_finite() && pitch.is_finite(), "it has a direction that is not a number");
    Ok(Look::new(yaw, pitch))
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PosRecord([i32; 3]);

impl PosRecord {
    pub fn of(pos: BlockPos) -> Self {
        Self(IVec3::from(pos).into())
    }

    pub fn restore(self) -> Result<BlockPos> {
        point(self.0.map(f64::from)).map(BlockPos::containing)
    }
}

#[derive(Serialize, Deserialize)]
pub struct GlobalPosRecord {
    dimension: String,
    pos: PosRecord,
}

impl GlobalPosRecord {
    pub fn of(GlobalPos { dimension, pos }: GlobalPos) -> Self {
        Self { dimension: dimension.to_string(), pos: PosRecord::of(pos) }
    }

    pub fn in_overworld(pos: PosRecord) -> Self {
        Self { dimension: DimensionId::Overworld.to_string(), pos }
    }

    pub fn restore(self) -> Result<GlobalPos> {
        Ok(GlobalPos { dimension: super::named(&self.dimension)?, pos: self.pos.restore()? })
    }
}

/// A body without its size, which follows from the kind of entity.
#[derive(Serialize, Deserialize)]
pub struct BodyRecord {
    position: [f64; 3],
    velocity: [f64; 3],
    on_ground: bool,
    /// Yaw and pitch.
    look: [f64; 2],
}

impl BodyRecord {
    pub fn of(body: &Body, look: Look) -> Self {
        let Body { position, velocity, on_ground, .. } = *body;
        Self { position: position.into(), velocity: velocity.into(), on_ground, look: [look.yaw, look.pitch] }
    }

    pub fn restore(self, sized: Body) -> Result<(Body, Look)> {
        let position = point(self.position)?;
        let velocity = DVec3::from(self.velocity);
        ensure!(velocity.is_finite(), "it has a speed that is not a number");
        let velocity = velocity.clamp(DVec3::splat(-MAX_SPEED), DVec3::splat(MAX_SPEED));
        Ok((Body { position, previous: position, velocity, on_ground: self.on_ground, ..sized }, look(self.look)?))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ChunkPosRecord {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl ChunkPosRecord {
    pub fn of(pos: ChunkPos) -> Self {
        Self { x: pos.column.x, y: pos.y, z: pos.column.z }
    }

    pub fn restore(&self) -> Result<ChunkPos> {
        let column = column_at(self.x, self.z).filter(|_| Heights::ALL.chunks().contains(&self.y));
        Ok(column.context("it lies outside the world")?.chunk(self.y))
    }
}
