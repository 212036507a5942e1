//! Lighting one chunk as if it had no neighbours, a whole column of blocks at a time.

use super::FULL;
use crate::content::Content;
use crate::space::{CHUNK_WIDTH, Face, WORLD_HEIGHT};
use crate::world::chunk::COLUMNS;
use crate::world::{Chunk, ColumnMask, Light};

const ROW: usize = CHUNK_WIDTH as usize;
const HEIGHT: usize = WORLD_HEIGHT as usize;
const TOP: ColumnMask = 1 << (HEIGHT - 1);

/// A mask for each column of a chunk.
type Masks = [ColumnMask; COLUMNS];

/// What a chunk's blocks do to light.
struct LightMasks {
    opaque: Masks,
    dims: Masks,
    /// Where the boundary on that side of a block is sealed, from either side. `west` and `north` run a row past the
    /// chunk.
    west: [ColumnMask; COLUMNS + ROW],
    north: [ColumnMask; COLUMNS + ROW],
    above: Masks,
    /// The level, column and height of each block that gives light, the brightest last.
    lamps: Vec<(u8, usize, usize)>,
}

impl Chunk {
    /// Works out the chunk's light, so that [`crate::world::World::insert`] has only the borders left to do. The thread
    /// that generates or loads a chunk calls this after the last change. `insert` calls it for a chunk that is not yet
    /// lit.
    pub fn illuminate(&mut self, content: &Content) {
        if self.is_lit_alone {
            return;
        }
        let mut masks = LightMasks::of(self, content);
        let mut lit = [0; COLUMNS];
        for (column, light) in self.light.as_chunks_mut::<HEIGHT>().0.iter_mut().enumerate() {
            let open = (masks.opaque[column] | masks.dims[column] | masks.above[column]).leading_zeros();
            *light = [Light::default(); HEIGHT];
            light[HEIGHT - open as usize..].fill(Light::OPEN_SKY);
            lit[column] = !ColumnMask::MAX.unbounded_shr(open);
        }
        for level in (1..FULL).rev() {
            let reached = masks.step(&lit, TOP);
            if !self.add_light(&mut lit, &reached, Light::new(level, 0)) {
                break;
            }
        }

        lit = [0; COLUMNS];
        for level in (1..=masks.lamps.last().map_or(0, |lamp| lamp.0)).rev() {
            let mut reached = masks.step(&lit, 0);
            while let Some((_, column, y)) = masks.lamps.pop_if(|lamp| lamp.0 == level) {
                reached[column] |= 1 << y;
            }
            self.add_light(&mut lit, &reached, Light::new(0, level));
        }
        self.is_lit_alone = true;
    }

    /// Gives `light` to the blocks that are `reached` and not yet `lit`. Returns whether there were any.
    fn add_light(&mut self, lit: &mut Masks, reached: &Masks, light: Light) -> bool {
        let mut any = false;
        for (column, lights) in self.light.as_chunks_mut::<HEIGHT>().0.iter_mut().enumerate() {
            let mut fresh = reached[column] & !lit[column];
            lit[column] |= fresh;
            any |= fresh != 0;
            while fresh != 0 {
                lights[fresh.trailing_zeros() as usize].0 |= light.0;
                fresh &= fresh - 1;
            }
        }
        any
    }
}

impl LightMasks {
    fn of(chunk: &Chunk, content: &Content) -> Self {
        let mut masks = Self {
            opaque: *chunk.opaque(),
            dims: [0; COLUMNS],
            west: [0; COLUMNS + ROW],
            north: [0; COLUMNS + ROW],
            above: [0; COLUMNS],
            lamps: Vec::new(),
        };
        for border in masks.west.iter_mut().step_by(ROW) {
            *border = ColumnMask::MAX;
        }
        for (column, blocks) in chunk.blocks().as_chunks::<HEIGHT>().0.iter().enumerate() {
            let height = HEIGHT - chunk.filled()[column].leading_zeros() as usize;
            for (y, &id) in blocks[..height].iter().enumerate() {
                let state = content.state(id);
                if state.light > 0 {
                    masks.lamps.push((state.light, column, y));
                }
                if state.opaque {
                    continue;
                }
                masks.dims[column] |= u64::from(state.dims) << y;
                if !state.sealed.is_empty() {
                    let sealed = |face| u64::from(state.sealed.contains(face)) << y;
                    masks.west[column] |= sealed(Face::West);
                    masks.west[column + 1] |= sealed(Face::East);
                    masks.north[column] |= sealed(Face::North);
                    masks.north[column + ROW] |= sealed(Face::South);
                    masks.above[column] |= sealed(Face::Up) | sealed(Face::Down) >> 1;
                }
            }
        }
        masks.lamps.sort_unstable_by_key(|lamp| lamp.0);
        masks
    }

    /// The blocks that light enters in one step from those that are `lit`. `sky` is [`TOP`] if light also comes from
    /// above.
    fn step(&self, lit: &Masks, sky: ColumnMask) -> Masks {
        let mut padded = [0; ROW + COLUMNS + ROW];
        padded[ROW..ROW + COLUMNS].copy_from_slice(lit);
        let mut reached = [0; COLUMNS];
        for (column, reached) in reached.iter_mut().enumerate() {
            let at = column + ROW;
            let open_above = !self.above[column];
            let vertical = (padded[at] >> 1 | sky) & open_above | (padded[at] & open_above) << 1;
            let along_x = padded[at - 1] & !self.west[column] | padded[at + 1] & !self.west[column + 1];
            let along_z = padded[at - ROW] & !self.north[column] | padded[at + ROW] & !self.north[column + ROW];
            *reached = (vertical | along_x | along_z) & !self.opaque[column];
        }
        reached
    }
}
