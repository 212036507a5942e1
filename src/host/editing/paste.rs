//! Where a copy's blocks go, in a paste, a clone, a stack or a move.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec3;

use super::{BlockFilter, Clipboard};
use crate::content::StateId;
use crate::space::{BlockPos, ChunkPos, LocalPos, Region};
use crate::world::Patch;

/// What a copy is to become.
#[derive(Clone, Debug, PartialEq)]
pub struct PasteTarget {
    /// The copy is repeated from the lowest corner of this region until the region is full.
    pub region: Region,
    /// Which of the copy's blocks are pasted.
    pub mask: BlockFilter,
    /// In a move, the region that was copied. The blocks that are pasted leave air there.
    pub vacated: Option<Region>,
}

pub struct Paste {
    pub copy: Arc<Clipboard>,
    pub target: PasteTarget,
    /// The blocks whose kept entities are moved elsewhere, by their chunks.
    lifted: BTreeMap<ChunkPos, Vec<LocalPos>>,
}

impl PasteTarget {
    /// Most entities are in air, so leaving the air out does not leave them out. Choosing among the blocks does.
    fn takes_entities(&self) -> bool {
        matches!(self.mask, BlockFilter::Any | BlockFilter::NotAir)
    }
}

impl Paste {
    pub fn new(copy: Arc<Clipboard>, target: PasteTarget) -> Self {
        Self { copy, target, lifted: BTreeMap::new() }
    }

    /// Has the paste remove the entities of `original`, which was copied with its lowest corner at `corner`.
    pub fn lift_entities(&mut self, original: &Clipboard, corner: BlockPos) {
        for &place in original.entities().keys().filter(|_| self.target.takes_entities()) {
            let pos = corner + IVec3::from(place);
            self.lifted.entry(pos.chunk()).or_default().push(pos.local());
        }
    }

    /// How many kept entities the paste makes.
    pub fn entity_count(&self) -> u128 {
        let copies = self.target.region.volume() / self.copy.region_at(BlockPos::default()).volume();
        let each = if self.target.takes_entities() { self.copy.entities().values().map(Vec::len).sum() } else { 0 };
        copies * each as u128
    }

    /// The chunks that the paste changes, each once.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> + use<> {
        let PasteTarget { region, vacated, .. } = self.target;
        let is_outside = move |&chunk: &ChunkPos| region.intersection(Region::of_chunk(chunk)).is_none();
        region.chunks().chain(vacated.into_iter().flat_map(Region::chunks).filter(is_outside))
    }

    /// One chunk's share of the paste.
    pub fn patch(&self, chunk: ChunkPos) -> Patch {
        let share = |region: Option<Region>| {
            let part = region.and_then(|region| region.intersection(Region::of_chunk(chunk)));
            part.into_iter().flat_map(Region::blocks).map(|pos| (pos, pos.local()))
        };
        let mut patch = Patch::new(chunk);
        for (pos, local) in share(Some(self.target.region)) {
            if let Some(place) = self.place_pasted_at(pos) {
                self.copy.add_to_patch(place, &mut patch, local);
            }
        }
        for (pos, local) in share(self.target.vacated) {
            if self.vacates(pos) && self.place_pasted_at(pos).is_none() {
                patch.push(local, StateId::AIR);
            }
        }
        patch.entities.extend(self.lifted.get(&chunk).into_iter().flatten().map(|&local| (local, Vec::new())));
        if self.target.takes_entities() && !self.copy.entities().is_empty() {
            for (pos, local) in share(Some(self.target.region)) {
                let place = (pos - self.target.region.min) % self.copy.size();
                patch
                    .entities
                    .extend(self.copy.entities().get(&place.into()).map(|entities| (local, entities.clone())));
            }
        }
        patch
    }

    /// Whether the block at `near` is to take no notice of the `changed` one. Blocks of one copy take none of each
    /// other, while the copies of a stack meet as any neighbours do.
    #[inline]
    pub fn is_inside_border(&self, changed: BlockPos, near: BlockPos) -> bool {
        match (self.place_pasted_at(changed), self.place_pasted_at(near)) {
            (Some(one), Some(other)) => other - one == near - changed,
            (Some(_), None) => false,
            (None, pasted) => pasted.is_some() || self.vacates(near),
        }
    }

    /// The place in the copy of the block that is pasted at `pos`, if one is.
    #[inline]
    fn place_pasted_at(&self, pos: BlockPos) -> Option<IVec3> {
        if !self.target.region.contains(pos) {
            return None;
        }
        let (offset, size) = (pos - self.target.region.min, self.copy.size());
        let place = if offset.cmplt(size).all() { offset } else { offset % size };
        self.is_pasted(place).then_some(place)
    }

    fn vacates(&self, pos: BlockPos) -> bool {
        self.target.vacated.is_some_and(|source| source.contains(pos) && self.is_pasted(pos - source.min))
    }

    #[inline]
    fn is_pasted(&self, place: IVec3) -> bool {
        let mask = &self.target.mask;
        !self.copy.is_gap(place) && (matches!(mask, BlockFilter::Any) || mask.matches(self.copy.get(place)))
    }
}
