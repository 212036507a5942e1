//! How a wire joins what is around it.

use super::component::Component;
use crate::content::State;
use crate::content::property::{Connection, connection};
use crate::space::{BlockPos, Face, FaceSet};

/// The sides that a wire runs to, and those of them that it runs up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WireShape {
    sides: FaceSet,
    climbs: FaceSet,
}

impl WireShape {
    pub const DOT: Self = Self { sides: FaceSet::NONE, climbs: FaceSet::NONE };
    pub const CROSS: Self = Self::DOT.completed();

    #[inline]
    pub fn of(wire: &Component) -> Self {
        Self { sides: wire.sides(), climbs: wire.climbs }
    }

    /// The sides on which a wire at `pos` has something to join.
    pub fn joined(component: impl Fn(BlockPos) -> Component, pos: BlockPos) -> Self {
        let with_side = |shape: Self, side| shape.with(side, connection_towards(&component, pos, side));
        Face::COMPASS.into_iter().fold(Self::DOT, with_side)
    }

    /// The shape of a wire that joins these sides. A wire that joins nothing stays a dot if it is one.
    #[inline]
    pub fn taken_by(self, wire: &Component) -> Self {
        if self == Self::DOT && Self::of(wire) == Self::DOT { self } else { self.completed() }
    }

    /// A wire that does not turn runs straight through its block.
    #[inline]
    pub const fn completed(self) -> Self {
        let mut sides = self.sides;
        if !self.sides.contains(Face::North) && !self.sides.contains(Face::South) {
            sides = sides.with(Face::East).with(Face::West);
        }
        if !self.sides.contains(Face::East) && !self.sides.contains(Face::West) {
            sides = sides.with(Face::North).with(Face::South);
        }
        Self { sides, ..self }
    }

    /// Whether the wire runs to all four sides, up them or not.
    pub fn is_cross(self) -> bool {
        self.sides == Self::CROSS.sides
    }

    #[inline]
    pub fn with(self, side: Face, connection: Connection) -> Self {
        let (sides, climbs) = (self.sides.without(side), self.climbs.without(side));
        match connection {
            Connection::Up => Self { sides: sides.with(side), climbs: climbs.with(side) },
            Connection::Side => Self { sides: sides.with(side), climbs },
            _ => Self { sides, climbs },
        }
    }

    pub fn given_to(self, mut wire: &'static State) -> &'static State {
        for side in Face::COMPASS {
            let value = match (self.climbs.contains(side), self.sides.contains(side)) {
                (true, _) => Connection::Up,
                (false, true) => Connection::Side,
                (false, false) => Connection::None,
            };
            if let Some(property) = connection(side) {
                wire = wire.with(property, value);
            }
        }
        wire
    }
}

/// How a wire at `pos` joins what is on one side of it.
#[inline]
pub fn connection_towards(component: impl Fn(BlockPos) -> Component, pos: BlockPos, side: Face) -> Connection {
    let beside = pos.step(side);
    let next = component(beside);
    let is_step = next.firm.contains(Face::Up) || next.leads_wire_up;
    if is_step && component(beside.above()).is_wire && !component(pos.above()).conducts {
        if next.firm.contains(side.opposite()) { Connection::Up } else { Connection::Side }
    } else if next.joins_wire(side.opposite()) || (!next.conducts && component(beside.below()).is_wire) {
        Connection::Side
    } else {
        Connection::None
    }
}
