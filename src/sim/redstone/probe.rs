//! Reading the power that reaches a block.

use std::cell::Cell;

use super::component::{Component, Components, MAX_POWER};
use super::wire_shape::connection_towards;
use crate::content::StateId;
use crate::content::property::Connection;
use crate::space::{BlockPos, ChunkPos, Face};
use crate::world::{Chunk, World};

/// The most analog outputs that one probe works out from their inputs.
const MAX_RECURSIONS: u8 = 128;

/// The world as a circuit sees it.
pub struct Probe<'a> {
    pub world: &'a World,
    components: &'a Components,
    /// The chunk that was last looked into.
    near: Cell<Option<(ChunkPos, &'a Chunk)>>,
    recursions: Cell<u8>,
}

impl<'a> Probe<'a> {
    #[inline]
    pub fn new(world: &'a World, components: &'a Components) -> Self {
        Self { world, components, near: Cell::new(None), recursions: Cell::new(0) }
    }

    #[inline(always)]
    pub fn component(&self, pos: BlockPos) -> &'static Component {
        self.components.get(self.state_at(pos))
    }

    /// Is faster than [`World::get`] among blocks that lie close together.
    #[inline(always)]
    pub fn state_at(&self, pos: BlockPos) -> StateId {
        let chunk = match self.near.get() {
            Some((near, chunk)) if near == pos.chunk() => Some(chunk),
            _ => self.enter(pos.chunk()),
        };
        chunk.map_or(StateId::AIR, |chunk| chunk.get(pos.local()))
    }

    fn enter(&self, pos: ChunkPos) -> Option<&'a Chunk> {
        let chunk = self.world.chunk(pos)?;
        self.near.set(Some((pos, chunk)));
        Some(chunk)
    }

    /// Whether power reaches `pos` from any side.
    pub fn is_powered(&self, pos: BlockPos) -> bool {
        Face::ALL.iter().any(|&side| self.power_from(pos, side) > 0)
    }

    /// Whether the block on one `side` of `pos` is a source of power or a wire, or passes power on to `pos`.
    pub fn is_fed_from(&self, pos: BlockPos, side: Face) -> bool {
        self.component(pos.step(side)).is_source() || self.power_from(pos, side) > 0
    }

    /// The power that reaches `pos` from its neighbour on `side`.
    pub fn power_from(&self, pos: BlockPos, side: Face) -> u8 {
        self.arriving::<true>(pos, side)
    }

    /// See [`crate::sim::Dimension::signal_at`].
    pub fn signal_at(&self, pos: BlockPos) -> u8 {
        let component = self.component(pos);
        if component.is_source() || component.is_on {
            return self.output(pos, component);
        }
        let sides = Face::ALL.into_iter();
        match component {
            Component { listens: true, .. } => 0,
            Component { conducts: true, .. } => {
                sides.map(|side| self.strong_from::<true>(pos, side)).max().unwrap_or(0)
            }
            _ => sides.map(|side| self.power_from(pos, side)).max().unwrap_or(0),
        }
    }

    /// The power that a wire at `pos` is to have.
    pub fn power_for_wire(&self, pos: BlockPos) -> u8 {
        let mut most = self.power_into_wire(pos);
        if most < MAX_POWER {
            self.for_each_feeder(pos, |_, wire| most = most.max(wire.level.saturating_sub(1)));
        }
        most
    }

    /// The most power that reaches a wire from anything but wire.
    pub fn power_into_wire(&self, pos: BlockPos) -> u8 {
        let mut most = 0;
        for side in Face::ALL {
            most = most.max(self.arriving::<false>(pos, side));
        }
        most
    }

    /// Calls `found` with each wire whose power reaches a wire at `pos`. Power climbs what does not conduct, but does
    /// not come down it.
    #[inline]
    pub fn for_each_feeder(&self, pos: BlockPos, mut found: impl FnMut(BlockPos, &'static Component)) {
        let is_covered = self.component(pos.above()).conducts;
        for side in Face::COMPASS {
            let beside = pos.step(side);
            let next = self.component(beside);
            if next.is_wire {
                found(beside, next);
            }
            let slope = match (next.conducts, is_covered) {
                (false, _) => beside.below(),
                (true, false) => beside.above(),
                (true, true) => continue,
            };
            let sloping = self.component(slope);
            if sloping.is_wire {
                found(slope, sloping);
            }
        }
    }

    /// The strong power that `pos` gets straight from its neighbour on `side`. Wire counts only with `WIRES`.
    #[inline]
    pub fn strong_from<const WIRES: bool>(&self, pos: BlockPos, side: Face) -> u8 {
        let from = pos.step(side);
        let component = self.component(from);
        match component {
            Component { is_on: false, .. } => 0,
            Component { is_wire: true, .. } if WIRES => self.wire_output(from, component, side.opposite()),
            Component { is_wire: false, strong, .. } if strong.contains(side.opposite()) => {
                self.output(from, component)
            }
            _ => 0,
        }
    }

    #[inline]
    fn arriving<const WIRES: bool>(&self, pos: BlockPos, side: Face) -> u8 {
        let from = pos.step(side);
        let component = self.component(from);
        let mut most = match component {
            Component { is_on: false, .. } => 0,
            Component { is_wire: true, .. } if WIRES => self.wire_output(from, component, side.opposite()),
            Component { is_wire: false, weak, .. } if weak.contains(side.opposite()) => self.output(from, component),
            _ => 0,
        };
        if component.conducts {
            for side in Face::ALL {
                most = most.max(self.strong_from::<WIRES>(from, side));
            }
        }
        most
    }

    /// A wire powers what it would point at among its present neighbours, even before it has taken that shape.
    fn wire_output(&self, pos: BlockPos, wire: &Component, towards: Face) -> u8 {
        let joins = |side| connection_towards(|at| *self.component(at), pos, side) != Connection::None;
        let points = match towards {
            Face::Down => true,
            Face::Up => false,
            _ => {
                let turns = || joins(towards.clockwise()) || joins(towards.counterclockwise());
                joins(towards) || (!turns() && (!wire.sides().is_empty() || joins(towards.opposite())))
            }
        };
        if points { wire.level } else { 0 }
    }

    #[inline]
    fn output(&self, pos: BlockPos, component: &Component) -> u8 {
        match component {
            Component { is_analog: true, is_on: true, .. } => {
                self.world.get(pos).hooks().analog_output(self, pos, component)
            }
            _ => component.level,
        }
    }

    /// Asks whether an analog output may be worked out from the block's own inputs, which may be analog too. The
    /// answer is no after [`MAX_RECURSIONS`], which ends long chains and loops.
    pub fn may_recurse(&self) -> bool {
        let has_some_left = self.recursions.get() < MAX_RECURSIONS;
        if has_some_left {
            self.recursions.set(self.recursions.get() + 1);
        }
        has_some_left
    }

    /// Whether any output has been worked out from its inputs since the last call.
    pub fn take_has_recursed(&self) -> bool {
        self.recursions.take() > 0
    }
}
