//! Lighting one column as if it had no neighbours, a chunk's whole stack of blocks at a time.

use super::{Channel, FULL, Light, LightLevels};
use crate::content::{Content, State};
use crate::space::{CHUNK_AREA, CHUNK_HEIGHT, CHUNK_WIDTH, Face, LocalPos};
use crate::world::{Chunk, Column, HeightMask};

const ROW: usize = CHUNK_WIDTH as usize;
const LAST: u32 = CHUNK_HEIGHT as u32 - 1;

/// A mask for each stack of a chunk.
type Masks = [HeightMask; CHUNK_AREA];

const NONE: Masks = [0; CHUNK_AREA];
const ALL: Masks = [HeightMask::MAX; CHUNK_AREA];

/// What a chunk's blocks do to light.
struct LightMasks {
    opaque: Masks,
    dims: Masks,
    /// Where the boundary on that side of a block is sealed, from either side. `west` and `north` run a row past the
    /// chunk.
    west: [HeightMask; CHUNK_AREA + ROW],
    north: [HeightMask; CHUNK_AREA + ROW],
    above: Masks,
    /// The blocks that seal their own undersides.
    below: Masks,
    /// The blocks that give light.
    lamps: Vec<(&'static State, LocalPos)>,
}

impl Column {
    /// Works out the column's light, so that [`crate::world::World::insert`] has only the borders left to do. The
    /// thread that generates or loads a column calls this after the last change. `insert` calls it for a column that is
    /// not yet lit.
    pub fn illuminate(&mut self, content: &Content) {
        if self.is_lit_alone {
            return;
        }
        let masks = self.add_chunks_for_light(content);
        let mut chunks: Vec<&mut Chunk> = self.chunks_mut().map(|(_, chunk)| chunk).collect();

        let mut lit = vec![NONE; chunks.len()];
        let mut sky = ALL;
        for ((chunk, masks), lit) in chunks.iter_mut().zip(&masks).zip(&mut lit).rev() {
            let open = |stack: usize| {
                let blocked = masks.opaque[stack] | masks.dims[stack] | masks.above[stack];
                if sky[stack] & 1 == 1 { blocked.leading_zeros() } else { 0 }
            };
            chunk.light = LightLevels::under_sky(open);
            *lit = std::array::from_fn(|stack| !HeightMask::MAX.unbounded_shr(open(stack)));
            sky = *lit;
        }
        for level in (1..FULL).rev() {
            let reached = step(&masks, &lit, &ALL);
            if !add_light(&mut chunks, &mut lit, &reached, Light::new(level, [0; 3])) {
                break;
            }
        }

        for channel in Channel::COLORS {
            spread_lamps(&mut chunks, &masks, channel);
        }
        drop(chunks);
        self.is_lit_alone = true;
    }

    /// Gives the column the chunks whose light may not be open sky, and no others: those up to its highest block, and
    /// one more if a lamp shines into it. Returns their masks, from the bottom up.
    fn add_chunks_for_light(&mut self, content: &Content) -> Vec<LightMasks> {
        let (lowest, top) = self.heights().chunks().into_inner();
        let highest = self.view().chunks().next_back().map_or(lowest - 1, |(y, _)| y);
        self.remove_chunks_above(highest);
        let mut masks: Vec<_> = (lowest..=highest).map(|y| LightMasks::of(self.chunk_mut(y), content)).collect();
        let shines_out = |&(state, pos): &(&State, LocalPos)| pos.y() + i32::from(state.light) > CHUNK_HEIGHT;
        if highest < top && masks.last().is_some_and(|masks| masks.lamps.iter().any(shines_out)) {
            masks.push(LightMasks::of(self.chunk_mut(highest + 1), content));
        }
        for upper in 1..masks.len() {
            for stack in 0..CHUNK_AREA {
                masks[upper - 1].above[stack] |= masks[upper].below[stack] << LAST;
            }
        }
        masks
    }
}

/// Adds the light that the lamps give in one colour.
fn spread_lamps(chunks: &mut [&mut Chunk], masks: &[LightMasks], channel: Channel) {
    let mut lamps = Vec::new();
    for (chunk, masks) in masks.iter().enumerate() {
        lamps.extend(masks.lamps.iter().map(|&(state, pos)| (channel.emitted_by(state), chunk, pos)));
    }
    lamps.sort_unstable_by_key(|lamp| lamp.0);
    let mut lit = vec![NONE; chunks.len()];
    for level in (1..=lamps.last().map_or(0, |lamp| lamp.0)).rev() {
        let mut reached = step(masks, &lit, &NONE);
        while let Some((_, chunk, pos)) = lamps.pop_if(|lamp| lamp.0 == level) {
            reached[chunk][pos.stack()] |= 1 << pos.y();
        }
        add_light(chunks, &mut lit, &reached, channel.with(Light::default(), level));
    }
}

/// For each chunk, the blocks that light enters in one step from those that are `lit`. `sky` is what is lit above the
/// highest chunk.
fn step(masks: &[LightMasks], lit: &[Masks], sky: &Masks) -> Vec<Masks> {
    let reach = |index: usize| {
        let mut reached = masks[index].step(&lit[index], lit.get(index + 1).unwrap_or(sky));
        if let Some(lower) = index.checked_sub(1) {
            for (stack, reached) in reached.iter_mut().enumerate() {
                *reached |= (lit[lower][stack] & !masks[lower].above[stack]) >> LAST & !masks[index].opaque[stack];
            }
        }
        reached
    };
    (0..masks.len()).map(reach).collect()
}

/// Gives `light` to the blocks that are `reached` and not yet `lit`. Returns whether there were any.
fn add_light(chunks: &mut [&mut Chunk], lit: &mut [Masks], reached: &[Masks], light: Light) -> bool {
    let mut any = false;
    for ((chunk, lit), reached) in chunks.iter_mut().zip(lit).zip(reached) {
        for stack in 0..CHUNK_AREA {
            let mut fresh = reached[stack] & !lit[stack];
            lit[stack] |= fresh;
            any |= fresh != 0;
            while fresh != 0 {
                let pos = LocalPos::in_stack(stack, fresh.trailing_zeros());
                chunk.light.set(pos, Light(chunk.light.get(pos).0 | light.0));
                fresh &= fresh - 1;
            }
        }
    }
    any
}

impl LightMasks {
    fn of(chunk: &Chunk, content: &Content) -> Self {
        let mut masks = Self {
            opaque: *chunk.opaque(),
            dims: NONE,
            west: [0; CHUNK_AREA + ROW],
            north: [0; CHUNK_AREA + ROW],
            above: NONE,
            below: NONE,
            lamps: Vec::new(),
        };
        for border in masks.west.iter_mut().step_by(ROW) {
            *border = HeightMask::MAX;
        }
        let has_opaque_lamps = chunk.may_have(|id| content.state(id).opaque && content.state(id).light > 0);
        for stack in 0..CHUNK_AREA {
            let mut heights = chunk.filled()[stack] & !if has_opaque_lamps { 0 } else { chunk.opaque()[stack] };
            while heights != 0 {
                let y = heights.trailing_zeros();
                heights &= heights - 1;
                let pos = LocalPos::in_stack(stack, y);
                let state = content.state(chunk.get(pos));
                if state.light > 0 {
                    masks.lamps.push((state, pos));
                }
                if state.opaque {
                    continue;
                }
                masks.dims[stack] |= u64::from(state.dims) << y;
                if !state.sealed.is_empty() {
                    let sealed = |face| u64::from(state.sealed.contains(face)) << y;
                    masks.west[stack] |= sealed(Face::West);
                    masks.west[stack + 1] |= sealed(Face::East);
                    masks.north[stack] |= sealed(Face::North);
                    masks.north[stack + ROW] |= sealed(Face::South);
                    masks.above[stack] |= sealed(Face::Up) | sealed(Face::Down) >> 1;
                    masks.below[stack] |= sealed(Face::Down);
                }
            }
        }
        masks
    }

    /// The blocks that light enters in one step from those that are `lit`, and from those that are lit in the chunk
    /// above.
    fn step(&self, lit: &Masks, lit_above: &Masks) -> Masks {
        let mut padded = [0; ROW + CHUNK_AREA + ROW];
        padded[ROW..ROW + CHUNK_AREA].copy_from_slice(lit);
        let mut reached = NONE;
        for (stack, reached) in reached.iter_mut().enumerate() {
            let at = stack + ROW;
            let open_above = !self.above[stack];
            let vertical = (padded[at] >> 1 | lit_above[stack] << LAST) & open_above | (padded[at] & open_above) << 1;
            let along_x = padded[at - 1] & !self.west[stack] | padded[at + 1] & !self.west[stack + 1];
            let along_z = padded[at - ROW] & !self.north[stack] | padded[at + ROW] & !self.north[stack + ROW];
            *reached = (vertical | along_x | along_z) & !self.opaque[stack];
        }
        reached
    }
}
