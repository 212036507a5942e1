//! Which places a fill sets.

use glam::IVec3;

use crate::space::{BlockLine, BlockPos, ChunkPos, Heights, Region};

/// Which blocks of a box a fill sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillShape {
    Solid,
    /// The six sides of the box. The inside stays as it is.
    Outline,
    /// The six sides of the box, with air inside.
    Hollow,
    /// The four upright sides of the box.
    Walls,
}

/// As in WorldEdit, a round shape holds the blocks whose middles are at most its radius and a half from its own middle
/// or axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditShape {
    Box(Region, FillShape),
    Sphere {
        center: BlockPos,
        radius: f64,
    },
    /// The cylinder's lowest layer is around `base`. Its `height` is at least 1.
    Cylinder {
        base: BlockPos,
        radius: f64,
        height: i32,
    },
    Line(BlockLine),
}

/// What a fill does with one place within the bounds of its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Set,
    Clear,
    Skip,
}

impl EditShape {
    /// The smallest box that holds the shape. It may reach above or below the world.
    pub fn bounds(self) -> Region {
        match self {
            Self::Box(region, _) => region,
            Self::Sphere { center, radius } => Region::around(center, reach(radius) as i32),
            Self::Cylinder { base, radius, height } => {
                let reach = reach(radius) as i32;
                Region { min: base.offset(-reach, 0, -reach), max: base.offset(reach, height - 1, reach) }
            }
            Self::Line(line) => Region::between(line.from, line.to),
        }
    }

    /// The chunks that may hold a block of the shape, each once. A line must be within `heights`.
    pub fn chunks(self, heights: Heights) -> Box<dyn Iterator<Item = ChunkPos> + Sync> {
        match self {
            Self::Line(line) => Box::new(line.chunks()),
            _ => Box::new(self.bounds().within(heights).into_iter().flat_map(Region::chunks)),
        }
    }

    /// `pos` must be within the bounds.
    #[inline]
    pub(super) fn stroke(self, pos: BlockPos) -> Stroke {
        let is_within = |offset: IVec3, radius: f64| offset.as_dvec3().length_squared() <= reach(radius).powi(2);
        let is_set = match self {
            Self::Box(Region { min, max }, shape) => {
                let is_wall = pos.x == min.x || pos.x == max.x || pos.z == min.z || pos.z == max.z;
                let is_side = is_wall || pos.y == min.y || pos.y == max.y;
                match shape {
                    FillShape::Hollow if !is_side => return Stroke::Clear,
                    FillShape::Solid | FillShape::Hollow => true,
                    FillShape::Outline => is_side,
                    FillShape::Walls => is_wall,
                }
            }
            Self::Sphere { center, radius } => is_within(pos - center, radius),
            Self::Cylinder { base, radius, .. } => is_within((pos - base).with_y(0), radius),
            Self::Line(line) => line.contains(pos),
        };
        if is_set { Stroke::Set } else { Stroke::Skip }
    }
}

fn reach(radius: f64) -> f64 {
    radius + 0.5
}
