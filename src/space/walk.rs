//! Walking a ray through the grid, one cube at a time.

use glam::{DVec3, IVec3};

use super::{BlockPos, Face};

/// A ray entering a cube.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub pos: BlockPos,
    /// The face of `pos` that the ray came in by; `None` for the cube that it starts in.
    pub face: Option<Face>,
    /// The distance along the ray, in lengths of the ray's direction.
    pub distance: f64,
}

/// Every cube that a ray passes through, without end. Each cube shares a face with the last; ties go to x, then y.
pub struct GridWalk {
    next: Crossing,
    step: IVec3,
    /// The distance at which the ray next crosses a boundary on each axis.
    boundary: DVec3,
    spacing: DVec3,
}

impl GridWalk {
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        let pos = BlockPos::containing(origin);
        let within = origin - pos.corner();
        let positive = direction.cmpgt(DVec3::ZERO);
        let spacing = direction.abs().recip();
        let boundary = DVec3::select(positive, 1.0 - within, within) * spacing;
        Self {
            next: Crossing { pos, face: None, distance: 0.0 },
            step: IVec3::select(positive, IVec3::ONE, IVec3::NEG_ONE),
            boundary: DVec3::select(direction.cmpeq(DVec3::ZERO), DVec3::INFINITY, boundary),
            spacing,
        }
    }
}

impl Iterator for GridWalk {
    type Item = Crossing;

    #[inline]
    fn next(&mut self) -> Option<Crossing> {
        let axis = self.boundary.min_position();
        let heading = Face::along(axis, self.step[axis] > 0);
        let following = Crossing {
            pos: self.next.pos.step(heading),
            face: Some(heading.opposite()),
            distance: self.boundary[axis],
        };
        self.boundary[axis] += self.spacing[axis];
        Some(std::mem::replace(&mut self.next, following))
    }
}
