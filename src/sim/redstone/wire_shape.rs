//! How a wire joins what is around it.

use super::component::Component;
use crate::content::State;
use crate::content::property::{Connection, connection};
use crate::space::{BlockPos, Face, FaceSet};

/// A wire beside, above or below a surveyed one. Power climbs what does not conduct, but does not come down it.
#[derive(Clone, Copy)]
pub struct Branch {
    pub pos: BlockPos,
    pub power: u8,
    /// The other wire's power reaches the surveyed one.
    pub gives: bool,
    /// The surveyed wire's power reaches the other.
    pub takes: bool,
}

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
        Self { sides: wire.weak.without(Face::Down), climbs: wire.climbs }
    }

    /// The shape of a wire that joins these sides. A wire that joins nothing stays a dot if it is one.
    #[inline]
    pub fn taken_by(self, wire: &Component) -> Self {
        if self == Self::DOT && Self::of(wire) == Self::DOT { self } else { self.completed() }
    }

    /// A wire that does not turn runs straight through its block.
    #[inline]
    const fn completed(self) -> Self {
        let mut sides = self.sides;
        if !self.sides.contains(Face::North) && !self.sides.contains(Face::South) {
            sides = sides.with(Face::East).with(Face::West);
        }
        if !self.sides.contains(Face::East) && !self.sides.contains(Face::West) {
            sides = sides.with(Face::North).with(Face::South);
        }
        Self { sides, ..self }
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

/// Calls `found` with each wire that the one at `pos` shares power with, and returns the sides that it joins.
#[inline]
pub fn survey_wire(
    component: impl Fn(BlockPos) -> Component,
    pos: BlockPos,
    mut found: impl FnMut(Branch),
) -> WireShape {
    let (is_covered, is_grounded) = (component(pos.above()).conducts, component(pos.below()).conducts);
    let mut shape = WireShape::DOT;
    for side in Face::COMPASS {
        let beside = pos.step(side);
        let next = component(beside);
        let mut joins = next.is_source() && (!next.joins_wire_only_in_line || next.facing.axis() == side.axis());
        if next.is_wire {
            found(Branch { pos: beside, power: next.level, gives: true, takes: true });
        }
        let (lower, upper) = (component(beside.below()), component(beside.above()));
        if lower.is_wire && !next.conducts {
            found(Branch { pos: beside.below(), power: lower.level, gives: true, takes: is_grounded });
            joins = true;
        }
        if upper.is_wire && !is_covered {
            found(Branch { pos: beside.above(), power: upper.level, gives: next.conducts, takes: true });
            if next.firm.contains(Face::Up) || next.leads_wire_up {
                joins = true;
                if next.firm.contains(side.opposite()) {
                    shape.climbs = shape.climbs.with(side);
                }
            }
        }
        if joins {
            shape.sides = shape.sides.with(side);
        }
    }
    shape
}
