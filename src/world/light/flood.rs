//! Following a change of light from block to block, across chunks.

use super::FULL;
use crate::content::State;
use crate::space::{BlockPos, CHUNK_WIDTH, ChunkPos, Face, FaceSet, LocalPos, WORLD_HEIGHT};
use crate::world::{Chunk, Light, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Sky,
    Block,
}

impl Channel {
    pub const BOTH: [Self; 2] = [Self::Sky, Self::Block];

    #[inline]
    fn of(self, light: Light) -> u8 {
        match self {
            Self::Sky => light.sky(),
            Self::Block => light.block(),
        }
    }

    #[inline]
    fn with(self, light: Light, level: u8) -> Light {
        match self {
            Self::Sky => Light::new(level, light.block()),
            Self::Block => Light::new(light.sky(), level),
        }
    }

    /// Whether light of this level loses nothing on a step towards `face`, unless the light is dimmed.
    #[inline]
    fn falls(self, level: u8, face: Face) -> bool {
        self == Self::Sky && level == FULL && face == Face::Down
    }

    /// The level that `state` gets from a neighbour whose light of `level` travels towards `face`.
    #[inline]
    fn arriving(self, level: u8, face: Face, state: &State) -> u8 {
        if state.opaque || state.sealed.contains(face.opposite()) {
            return 0;
        }
        level - u8::from(state.dims || !self.falls(level, face))
    }
}

/// A flood fill of one channel. It first removes all light that may have come from a changed block, then spreads the
/// remaining light into the gap.
pub struct LightFlood<'a> {
    world: &'a mut World,
    channel: Channel,
    /// Blocks that have lost their light, with the level that they had.
    darkened: Vec<(BlockPos, u8)>,
    /// Blocks that may light a neighbour, by their level.
    bright: [Vec<BlockPos>; FULL as usize + 1],
}

impl<'a> LightFlood<'a> {
    pub fn new(world: &'a mut World, channel: Channel) -> Self {
        Self { world, channel, darkened: Vec::new(), bright: Default::default() }
    }

    pub fn remove_light(&mut self, pos: BlockPos) {
        let channel = self.channel;
        let revision = self.world.revision;
        let Some((chunk, local)) = self.find(pos) else { return };
        let level = channel.of(chunk.light[local.index()]);
        set(chunk, local, channel, 0, revision);
        self.darkened.push((pos, level));
    }

    /// Queues the light that crosses the borders of a chunk that has been lit alone and has just been added.
    pub fn open_borders(&mut self, pos: ChunkPos) {
        let Self { world, channel, bright, .. } = self;
        compare_borders(world, pos, &world.chunks[&pos], *channel, |inner, outer| {
            let (dim, lit) = if inner.1 < outer.1 { (inner, outer) } else { (outer, inner) };
            if lit.1 > dim.1 + 1 {
                bright[usize::from(lit.1)].push(lit.0);
            }
        });
    }

    /// Queues the removal of the light that came from a chunk that has just been taken out.
    pub fn close_borders(&mut self, pos: ChunkPos, chunk: &Chunk) {
        let Self { world, channel, darkened, .. } = self;
        compare_borders(world, pos, chunk, *channel, |inner, outer| {
            if outer.1 > 0 && inner.1 == outer.1 + 1 {
                darkened.push(inner);
            }
        });
    }

    /// Raises the light of a block that now emits more light than it has.
    pub fn add_source(&mut self, pos: BlockPos, level: u8) {
        let channel = self.channel;
        let revision = self.world.revision;
        if let Some((chunk, local)) = self.find(pos) {
            set(chunk, local, channel, level, revision);
            self.bright[usize::from(level)].push(pos);
        }
    }

    /// Runs the flood fill to its end, and returns how many blocks it visited.
    pub fn settle(mut self) -> usize {
        let mut visited = self.darken();
        for level in (2..=FULL).rev() {
            while let Some(pos) = self.bright[usize::from(level)].pop() {
                self.spread(pos, level);
                visited += 1;
            }
        }
        visited
    }

    fn darken(&mut self) -> usize {
        let content = self.world.content;
        let channel = self.channel;
        let revision = self.world.revision;
        let mut sources = Vec::new();
        let mut visited = 0;
        while let Some((pos, level)) = self.darkened.pop() {
            visited += 1;
            let mut own = 0;
            let darkened = &mut self.darkened;
            let bright = &mut self.bright;
            let look = |chunk: &Chunk, local| {
                let state = content.state(chunk.get(local));
                own = match channel {
                    Channel::Block => state.light,
                    Channel::Sky if pos.y == WORLD_HEIGHT - 1 => channel.arriving(FULL, Face::Down, state),
                    Channel::Sky => 0,
                };
                FaceSet::NONE
            };
            visit_neighbours(self.world, pos, look, |face, chunk, local| {
                let found = channel.of(chunk.light[local.index()]);
                if found == 0 {
                    return;
                }
                if found + 1 == level || channel.falls(level, face) {
                    set(chunk, local, channel, 0, revision);
                    darkened.push((pos.step(face), found));
                } else {
                    bright[usize::from(found)].push(pos.step(face));
                }
            });
            if own > 0 {
                sources.push((pos, own));
            }
        }
        for (pos, level) in sources {
            self.add_source(pos, level);
        }
        visited
    }

    /// Passes a block's light to its neighbours. Does nothing if the block's light is no longer `level`.
    #[inline]
    fn spread(&mut self, pos: BlockPos, level: u8) {
        let content = self.world.content;
        let channel = self.channel;
        let revision = self.world.revision;
        let look = |chunk: &Chunk, local: LocalPos| match content.state(chunk.get(local)) {
            _ if channel.of(chunk.light[local.index()]) != level => FaceSet::ALL,
            // A glowing cube shines out through its own sides.
            state if state.opaque => FaceSet::NONE,
            state => state.sealed,
        };
        let bright = &mut self.bright;
        visit_neighbours(self.world, pos, look, |face, chunk, local| {
            let found = channel.of(chunk.light[local.index()]);
            if found + u8::from(!channel.falls(level, face)) >= level {
                return;
            }
            let arriving = channel.arriving(level, face, content.state(chunk.get(local)));
            if arriving > found {
                set(chunk, local, channel, arriving, revision);
                bright[usize::from(arriving)].push(pos.step(face));
            }
        });
    }

    #[inline]
    fn find(&mut self, pos: BlockPos) -> Option<(&mut Chunk, LocalPos)> {
        Some((self.world.chunks.get_mut(&pos.chunk())?, pos.local()?))
    }
}

/// Calls `look` with a block, which returns the sides to leave out, and then `visit` with each other loaded neighbour.
/// Only a neighbour in another chunk costs further look-ups.
#[inline(always)]
fn visit_neighbours(
    world: &mut World,
    pos: BlockPos,
    look: impl FnOnce(&Chunk, LocalPos) -> FaceSet,
    mut visit: impl FnMut(Face, &mut Chunk, LocalPos),
) {
    let mut entered = pos.chunk();
    let mut chunk = world.chunks.get_mut(&pos.chunk());
    let closed = match (&chunk, pos.local()) {
        (Some(chunk), Some(local)) => look(chunk, local),
        _ => FaceSet::NONE,
    };
    for face in Face::ALL {
        let next = pos.step(face);
        if closed.contains(face) {
            continue;
        }
        if next.chunk() != entered {
            entered = next.chunk();
            chunk = world.chunks.get_mut(&next.chunk());
        }
        if let (Some(chunk), Some(local)) = (&mut chunk, next.local()) {
            visit(face, chunk, local);
        }
    }
}

#[inline]
fn set(chunk: &mut Chunk, pos: LocalPos, channel: Channel, level: u8, revision: u64) {
    let light = &mut chunk.light[pos.index()];
    *light = channel.with(*light, level);
    chunk.revision = revision;
}

/// Calls `differ` with each block of `chunk` and its neighbour in the next chunk, and their levels, where the levels
/// differ.
fn compare_borders(
    world: &World,
    pos: ChunkPos,
    chunk: &Chunk,
    channel: Channel,
    mut differ: impl FnMut((BlockPos, u8), (BlockPos, u8)),
) {
    const LAST: i32 = CHUNK_WIDTH - 1;
    for face in Face::COMPASS {
        let normal = face.normal();
        let Some(neighbour) = world.chunk(pos.offset(normal.x, normal.z)) else { continue };
        for along in 0..CHUNK_WIDTH {
            let edge = if face.is_positive() { LAST } else { 0 };
            let column = |edge| match face.axis() {
                0 => LocalPos::new(edge, 0, along),
                _ => LocalPos::new(along, 0, edge),
            };
            let (inner, outer) = (column(edge), column(LAST - edge));
            let inner_light = &chunk.light[inner.index()..][..WORLD_HEIGHT as usize];
            let outer_light = &neighbour.light[outer.index()..][..WORLD_HEIGHT as usize];
            for (y, (&here, &there)) in (0..).zip(inner_light.iter().zip(outer_light)) {
                let (here, there) = (channel.of(here), channel.of(there));
                if here != there {
                    let block = pos.block(inner).offset(0, y, 0);
                    differ((block, here), (block.step(face), there));
                }
            }
        }
    }
}
