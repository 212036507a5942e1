//! How a column of blocks looks from straight above, for the top-down view and the map.

use glam::Vec3;

use crate::content::{Biome, Content, Model, State, Tag};
use crate::screen::{Colors, Rgb};
use crate::space::{BlockPos, LocalPos, WORLD_HEIGHT};
use crate::world::{Chunk, ColumnMask, World};

/// Water this deep hides its bed and is at its darkest.
const DEEP: f32 = 9.0;

/// The blocks at one x and z of a chunk.
#[derive(Clone, Copy)]
pub(super) struct ColumnView<'a> {
    content: &'static Content,
    chunk: &'a Chunk,
    x: i32,
    z: i32,
}

/// What is seen looking down on a block. Colours are sRGB from 0 to 255, in full light.
#[derive(Clone, Copy)]
pub(super) struct TopSurface {
    pub state: &'static State,
    /// The block's own colour.
    pub color: Vec3,
    /// The colour that fills the square: the block's own, or that of what shows through and around the block.
    pub ground: Vec3,
    /// Whether the block leaves most of the square to the ground, like a flower or a torch.
    pub is_small: bool,
    /// The height of the block that fills the square.
    pub height: i32,
}

impl<'a> ColumnView<'a> {
    #[inline]
    pub fn of(content: &'static Content, chunk: &'a Chunk, x: i32, z: i32) -> Self {
        Self { content, chunk, x, z }
    }

    /// The column at `x`, `z` of the world. `None` where no chunk is loaded.
    #[inline]
    pub fn at(world: &'a World, x: i32, z: i32) -> Option<Self> {
        let pos = BlockPos::new(x, 0, z);
        let local = pos.local()?;
        Some(Self::of(world.content, world.chunk(pos.chunk())?, local.x(), local.z()))
    }

    #[inline]
    pub fn get(self, y: i32) -> &'static State {
        if (0..WORLD_HEIGHT).contains(&y) {
            self.content.state(self.chunk.get(LocalPos::new(self.x, y, self.z)))
        } else {
            self.content.air()
        }
    }

    /// The height of the highest block at or below `y` that is not air.
    #[inline]
    pub fn top_from(self, y: i32) -> Option<i32> {
        let below = ColumnMask::MAX.checked_shr((WORLD_HEIGHT - 1 - y).max(0) as u32).unwrap_or(0);
        (self.chunk.filled()[self.index()] & below).checked_ilog2().map(|y| y as i32)
    }

    #[inline]
    pub fn top(self) -> Option<i32> {
        self.top_from(WORLD_HEIGHT)
    }

    #[inline]
    fn index(self) -> usize {
        LocalPos::new(self.x, 0, self.z).column()
    }

    /// Looks down on the block at height `y`.
    pub fn surface(self, y: i32) -> TopSurface {
        let biome = self.content.biome(self.chunk.biomes[self.index()]);
        let state = self.get(y);
        let color = tinted(state, biome);
        let is_small = is_small(state);
        let own = TopSurface { state, color, ground: color, is_small, height: y };
        if state.has(Tag::Water) {
            let bed = (0..y).rev().find(|&y| !self.get(y).is_fluid() && !self::is_small(self.get(y))).unwrap_or(0);
            let depth = ((y - bed) as f32 / DEEP).min(1.0);
            let ground = tinted(self.get(bed), biome).lerp(color, 0.58 + 0.42 * depth.sqrt()) * (1.1 - 0.45 * depth);
            return TopSurface { ground, ..own };
        }
        let is_clear = state.color.alpha < 128 && !state.is_fluid();
        if !is_small && !is_clear {
            return own;
        }
        let Some(below) = self.top_from(y - 1).map(|below| self.surface(below)) else { return own };
        if is_small {
            TopSurface { ground: below.ground, height: below.height, ..own }
        } else {
            TopSurface { ground: below.ground.lerp(color, 0.45), ..own }
        }
    }
}

#[inline]
fn tinted(state: &State, biome: &Biome) -> Vec3 {
    channels(state.color.rgb) * Vec3::from(biome.tint(state.color.tint))
}

#[inline]
fn is_small(state: &State) -> bool {
    match &state.model {
        Model::Cube(_) | Model::Fluid(_) => false,
        Model::Empty | Model::Cross(_) => true,
        Model::Parts(_) => {
            let is_narrow = |size: glam::DVec3| size.x * size.z < 0.6;
            !state.is_solid() || state.outline.is_none_or(|outline| is_narrow(outline.max - outline.min))
        }
    }
}

#[inline]
pub(super) fn channels([r, g, b]: [u8; 3]) -> Vec3 {
    Vec3::new(r.into(), g.into(), b.into())
}

#[inline]
pub(super) fn rgb(color: Vec3) -> Rgb {
    Rgb::new(color.x as u8, color.y as u8, color.z as u8)
}

/// Whether there are too few colours for shaded squares, so that glyphs on black must tell everything.
pub(super) fn has_few_colors(colors: Colors) -> bool {
    matches!(colors, Colors::Ansi16 | Colors::None)
}

/// `color` with the same hue, but bright enough to be read on black.
#[inline]
pub(super) fn brightened(color: Vec3) -> Vec3 {
    let brightest = color.max_element().max(1.0);
    color * (brightest * 1.25).max(125.0) / brightest
}
