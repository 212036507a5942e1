//! The six directions of the grid, and the rotations and reflections that map them onto each other.

use glam::{DVec3, IVec3};
use strum::{EnumString, IntoStaticStr};

/// A side of a block, or the direction that the side looks in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Face {
    West,
    East,
    Down,
    Up,
    North,
    South,
}

impl Face {
    /// Every face, in the order of [`Face::index`].
    pub const ALL: [Self; 6] = [Self::West, Self::East, Self::Down, Self::Up, Self::North, Self::South];
    /// The horizontal faces, clockwise seen from above, starting at yaw 0.
    pub const COMPASS: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The face on the positive or negative side of `axis`, which is 0 for x, 1 for y and 2 for z.
    #[inline]
    pub const fn along(axis: usize, positive: bool) -> Self {
        Self::ALL[axis * 2 + positive as usize]
    }

    /// The face whose normal is closest to `direction`. Ties go to x, then y.
    pub fn nearest(direction: DVec3) -> Self {
        let axis = direction.abs().max_position();
        Self::along(axis, direction[axis] > 0.0)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub const fn axis(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub const fn is_positive(self) -> bool {
        self.index() % 2 == 1
    }

    pub const fn is_horizontal(self) -> bool {
        self.axis() != 1
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self.index() ^ 1]
    }

    /// The face a quarter turn clockwise, seen from above. Up and down stay as they are.
    #[inline]
    pub const fn clockwise(self) -> Self {
        match self {
            Self::North => Self::East,
            Self::East => Self::South,
            Self::South => Self::West,
            Self::West => Self::North,
            vertical => vertical,
        }
    }

    pub const fn counterclockwise(self) -> Self {
        self.clockwise().clockwise().clockwise()
    }

    #[inline]
    pub const fn normal(self) -> IVec3 {
        [IVec3::NEG_X, IVec3::X, IVec3::NEG_Y, IVec3::Y, IVec3::NEG_Z, IVec3::Z][self.index()]
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FaceSet(u8);

impl FaceSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b11_1111);

    #[inline]
    pub const fn with(self, face: Face) -> Self {
        Self(self.0 | 1 << face.index())
    }

    #[inline]
    pub const fn without(self, face: Face) -> Self {
        Self(self.0 & !(1 << face.index()))
    }

    #[inline]
    pub const fn contains(self, face: Face) -> bool {
        self.0 >> face.index() & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<Face> for FaceSet {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        faces.into_iter().fold(Self::NONE, Self::with)
    }
}

/// A reflection in an upright plane, named for the coordinate that it reverses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    X,
    Z,
}

impl Mirror {
    /// The two faces that change places.
    pub const fn swapped_faces(self) -> [Face; 2] {
        match self {
            Self::X => [Face::West, Face::East],
            Self::Z => [Face::North, Face::South],
        }
    }

    pub fn face(self, face: Face) -> Face {
        if self.swapped_faces().contains(&face) { face.opposite() } else { face }
    }
}

/// A rotation by quarter turns, stored as the faces that it takes east, up and south to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotation([Face; 3]);

impl Rotation {
    pub const NONE: Self = Self([Face::East, Face::Up, Face::South]);

    /// The rotation that takes north to `facing`. Up stays up if `facing` is horizontal.
    pub const fn north_to(facing: Face) -> Self {
        match facing {
            Face::Up => Self([Face::East, Face::South, Face::Down]),
            Face::Down => Self([Face::East, Face::North, Face::Up]),
            level => Self([level.clockwise(), Face::Up, level.opposite()]),
        }
    }

    /// The rotation that lays an upright thing along `axis`.
    pub const fn up_to_axis(axis: usize) -> Self {
        match axis {
            0 => Self([Face::Down, Face::East, Face::South]),
            1 => Self::NONE,
            _ => Self::north_to(Face::Up),
        }
    }

    pub const fn face(self, face: Face) -> Face {
        let image = self.0[face.axis()];
        if face.is_positive() { image } else { image.opposite() }
    }

    /// This rotation, and then `next`.
    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|face| next.face(face)))
    }

    pub fn inverse(self) -> Self {
        Self(Self::NONE.0.map(|image| Face::ALL.into_iter().find(|&face| self.face(face) == image).unwrap_or(image)))
    }

    /// Rotates a point about the middle of the unit cube.
    pub fn point(self, point: DVec3) -> DVec3 {
        (0..3).map(|axis| self.0[axis].normal().as_dvec3() * (point[axis] - 0.5)).sum::<DVec3>() + 0.5
    }
}
