//! Reading the power that reaches a block.

use std::cell::Cell;

use super::component::{Component, Components};
use super::wire_shape::{Branch, WireShape, survey_wire};
use crate::content::StateId;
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

    #[inline]
    pub fn component(&self, pos: BlockPos) -> &'a Component {
        let chunk = match self.near.get() {
            Some((near, chunk)) if near == pos.chunk() => Some(chunk),
            _ => self.enter(pos.chunk()),
        };
        self.components.get(chunk.map_or(StateId::AIR, |chunk| chunk.get(pos.local())))
    }

    fn enter(&self, pos: ChunkPos) -> Option<&'a Chunk> {
        let chunk = self.world.chunk(pos)?;
        self.near.set(Some((pos, chunk)));
        Some(chunk)
    }

    /// See [`survey_wire`].
    #[inline]
    pub fn survey_wire(&self, pos: BlockPos, found: impl FnMut(Branch)) -> WireShape {
        survey_wire(|at| *self.component(at), pos, found)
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

    /// The most power that reaches a wire from anything but wire.
    pub fn power_into_wire(&self, pos: BlockPos) -> u8 {
        let mut most = 0;
        for side in Face::ALL {
            most = most.max(self.arriving::<false>(pos, side));
        }
        most
    }

    /// The strong power that `pos` gets straight from its neighbour on `side`. Wire counts only with `WIRES`.
    #[inline]
    pub fn strong_from<const WIRES: bool>(&self, pos: BlockPos, side: Face) -> u8 {
        let from = pos.step(side);
        let component = self.component(from);
        let gives = component.strong.contains(side.opposite()) && (WIRES || !component.is_wire);
        if gives { self.output(from, component) } else { 0 }
    }

    #[inline]
    fn arriving<const WIRES: bool>(&self, pos: BlockPos, side: Face) -> u8 {
        let from = pos.step(side);
        let component = self.component(from);
        let gives = component.weak.contains(side.opposite()) && (WIRES || !component.is_wire);
        let mut most = if gives { self.output(from, component) } else { 0 };
        if component.conducts {
            for side in Face::ALL {
                most = most.max(self.strong_from::<WIRES>(from, side));
            }
        }
        most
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
}
