//! Reading the power that reaches a block.

use std::cell::Cell;

use crate::content::{Behaviour, StateId};
use crate::space::{BlockPos, ChunkPos, Face};
use crate::world::wiring::{Branch, Component, Components, FULL, WireShape, survey};
use crate::world::{BlockEntity, Chunk, World};

/// The most comparators whose output one probe works out from their inputs. It ends long chains, and loops.
const MAX_GUESSES: u8 = 128;

/// The world as a circuit sees it.
pub struct Probe<'a> {
    pub world: &'a World,
    parts: &'a Components,
    /// The chunk that was last looked into.
    near: Cell<Option<(ChunkPos, &'a Chunk)>>,
    guesses: Cell<u8>,
}

impl<'a> Probe<'a> {
    #[inline]
    pub fn new(world: &'a World, parts: &'a Components) -> Self {
        Self { world, parts, near: Cell::new(None), guesses: Cell::new(0) }
    }

    #[inline]
    pub fn part(&self, pos: BlockPos) -> &'a Component {
        let chunk = match self.near.get() {
            Some((near, chunk)) if near == pos.chunk() => Some(chunk),
            _ => self.enter(pos.chunk()),
        };
        self.parts.get(match (chunk, pos.local()) {
            (Some(chunk), Some(local)) => chunk.get(local),
            _ => StateId::AIR,
        })
    }

    fn enter(&self, pos: ChunkPos) -> Option<&'a Chunk> {
        let chunk = self.world.chunk(pos)?;
        self.near.set(Some((pos, chunk)));
        Some(chunk)
    }

    /// See [`survey`].
    #[inline]
    pub fn survey_wire(&self, pos: BlockPos, found: impl FnMut(Branch)) -> WireShape {
        survey(|at| *self.part(at), pos, found)
    }

    /// Whether power reaches `pos` from any side.
    pub fn is_powered(&self, pos: BlockPos) -> bool {
        Face::ALL.iter().any(|&side| self.power_from(pos, side) > 0)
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

    /// The strong power that `pos` gets straight from its neighbour on `side`.
    #[inline]
    pub fn strong_from<const WIRES: bool>(&self, pos: BlockPos, side: Face) -> u8 {
        let from = pos.step(side);
        let part = self.part(from);
        let gives = part.strong.contains(side.opposite()) && (WIRES || !part.is_wire());
        if gives { self.output(from, part) } else { 0 }
    }

    #[inline]
    fn arriving<const WIRES: bool>(&self, pos: BlockPos, side: Face) -> u8 {
        let from = pos.step(side);
        let part = self.part(from);
        let gives = part.weak.contains(side.opposite()) && (WIRES || !part.is_wire());
        let mut most = if gives { self.output(from, part) } else { 0 };
        if part.conducts {
            for side in Face::ALL {
                most = most.max(self.strong_from::<WIRES>(from, side));
            }
        }
        most
    }

    #[inline]
    fn output(&self, pos: BlockPos, part: &Component) -> u8 {
        if part.kind == Behaviour::Comparator {
            self.held_output(pos, part).unwrap_or_else(|| self.guess_output(pos, part))
        } else {
            part.level
        }
    }

    /// What a comparator gives. `None` if it came from a file that says only that it is on.
    pub fn held_output(&self, pos: BlockPos, comparator: &Component) -> Option<u8> {
        if !comparator.is_on {
            return Some(0);
        }
        match self.world.block_entity(pos) {
            Some(&BlockEntity::Signal(strength @ 1..)) => Some(strength),
            _ => None,
        }
    }

    /// A comparator at rest gives what its inputs make it.
    fn guess_output(&self, pos: BlockPos, comparator: &Component) -> u8 {
        if self.guesses.get() == MAX_GUESSES {
            return FULL;
        }
        self.guesses.set(self.guesses.get() + 1);
        self.comparison(pos, comparator)
    }
}
