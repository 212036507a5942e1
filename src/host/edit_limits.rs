//! How large an edit may be, and where.

use anyhow::{Result, bail, ensure};

use super::Host;
use crate::host::editing::{EditShape, MAX_BLOCKS};
use crate::space::{BlockPos, DimensionId, Heights, Region, WORLD_EDGE};

impl Host {
    pub(super) fn ensure_small(&self, region: Region) -> Result<()> {
        ensure_few_blocks(region.volume())?;
        let (min, max) = (region.min.column(), region.max.column());
        self.ensure_few_chunks(i64::from(max.x - min.x + 1) * i64::from(max.z - min.z + 1))
    }

    pub(super) fn ensure_editable(&self, dimension: DimensionId, region: Region) -> Result<()> {
        self.ensure_small(region)?;
        ensure_within_world(region, self.sim.dimensions[dimension].world.heights())
    }

    /// A round shape is cut off at the top and the bottom of the world. A line counts by its own blocks, and every other
    /// shape by its box.
    pub(super) fn ensure_fillable(&self, dimension: DimensionId, shape: EditShape) -> Result<()> {
        let (bounds, heights) = (shape.bounds(), self.sim.dimensions[dimension].world.heights());
        match shape {
            EditShape::Box(..) => self.ensure_editable(dimension, bounds),
            EditShape::Sphere { .. } | EditShape::Cylinder { .. } => {
                self.ensure_editable(dimension, bounds.within(heights).unwrap_or(bounds))
            }
            EditShape::Line(line) => {
                ensure_few_blocks(line.block_count().into())?;
                let (min, max) = (bounds.min.column(), bounds.max.column());
                self.ensure_few_chunks(i64::from(max.x - min.x) + i64::from(max.z - min.z) + 1)?;
                ensure_within_world(bounds, heights)
            }
        }
    }

    fn ensure_few_chunks(&self, chunks: i64) -> Result<()> {
        if let Some(limit) = self.mode.max_chunks_per_edit() {
            ensure!(
                chunks <= limit,
                "that spans {chunks} chunks, and the limit during play is {limit}; `tuxel exec` has none"
            );
        }
        Ok(())
    }
}

pub(super) fn ensure_few_blocks(blocks: u128) -> Result<()> {
    ensure!(blocks <= MAX_BLOCKS, "that is {blocks} blocks, and the limit is {MAX_BLOCKS}");
    Ok(())
}

fn ensure_within_world(region: Region, heights: Heights) -> Result<()> {
    if let Some(y) = [region.min.y, region.max.y].into_iter().find(|&y| !heights.contains(y)) {
        bail!("y {y} is outside the world, which is {heights}");
    }
    ensure_within_edge(region)
}

pub(super) fn ensure_within_edge(Region { min, max }: Region) -> Result<()> {
    ensure!(is_within_edge(min) && is_within_edge(max), "x and z are limited to {WORLD_EDGE} either way");
    Ok(())
}

pub(super) fn is_within_edge(pos: BlockPos) -> bool {
    pos.x.unsigned_abs().max(pos.z.unsigned_abs()) <= WORLD_EDGE.unsigned_abs()
}
