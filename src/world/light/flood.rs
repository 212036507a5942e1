//! Following a change of light from block to block, across chunks.

use super::FULL;
use super::levels::Channel;
use crate::content::State;
use crate::space::{BlockPos, CHUNK_HEIGHT, CHUNK_WIDTH, ColumnPos, Face, FaceSet, LocalPos};
use crate::world::{Chunk, ColumnRef, World};

impl Channel {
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
pub(super) struct LightFlood<'a> {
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
        let level = channel.of(chunk.light(local));
        set(chunk, local, channel, 0, revision);
        self.darkened.push((pos, level));
    }

    /// Queues the light that crosses the borders of a column that has been lit alone and has just been added.
    pub fn open_borders(&mut self, pos: ColumnPos) {
        let Self { world, channel, bright, .. } = self;
        let Some(column) = world.column(pos) else { return };
        compare_borders(world, pos, column, *channel, |inner, outer| {
            let (dim, lit) = if inner.level < outer.level { (inner, outer) } else { (outer, inner) };
            if lit.level > dim.level + 1 && !dim.is_opaque {
                bright[usize::from(lit.level)].push(lit.pos);
            }
        });
    }

    /// Queues the removal of the light that came from a column that has just been taken out.
    pub fn close_borders(&mut self, pos: ColumnPos, column: ColumnRef) {
        let Self { world, channel, darkened, .. } = self;
        compare_borders(world, pos, column, *channel, |inner, outer| {
            if outer.level > 0 && inner.level == outer.level + 1 {
                darkened.push((inner.pos, inner.level));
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
        let top = self.world.heights().top();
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
                    Channel::Sky if pos.y == top => channel.arriving(FULL, Face::Down, state),
                    _ => channel.emitted_by(state),
                };
                FaceSet::NONE
            };
            visit_neighbours(self.world, pos, look, |face, chunk, local| {
                let found = channel.of(chunk.light(local));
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
            _ if channel.of(chunk.light(local)) != level => FaceSet::ALL,
            // A glowing cube shines out through its own sides.
            state if state.opaque => FaceSet::NONE,
            state => state.sealed,
        };
        let bright = &mut self.bright;
        visit_neighbours(self.world, pos, look, |face, chunk, local| {
            let found = channel.of(chunk.light(local));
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
        Some((self.world.chunk_mut(pos.chunk())?, pos.local()))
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
    let mut chunk = world.chunk_mut(entered);
    let closed = chunk.as_ref().map_or(FaceSet::NONE, |chunk| look(chunk, pos.local()));
    for face in Face::ALL {
        let next = pos.step(face);
        if closed.contains(face) {
            continue;
        }
        if next.chunk() != entered {
            entered = next.chunk();
            chunk = world.chunk_mut(entered);
        }
        if let Some(chunk) = &mut chunk {
            visit(face, chunk, next.local());
        }
    }
}

#[inline]
fn set(chunk: &mut Chunk, pos: LocalPos, channel: Channel, level: u8, revision: u64) {
    chunk.light.set(pos, channel.with(chunk.light.get(pos), level));
    chunk.revision = revision;
}

/// A block at the side of a column, with the level of one channel.
#[derive(Clone, Copy)]
struct BorderBlock {
    pos: BlockPos,
    level: u8,
    is_opaque: bool,
}

/// Calls `differ` with each block of `column` and its neighbour in the next column, where their light differs.
fn compare_borders(
    world: &World,
    pos: ColumnPos,
    column: ColumnRef,
    channel: Channel,
    mut differ: impl FnMut(BorderBlock, BorderBlock),
) {
    const LAST: i32 = CHUNK_WIDTH - 1;
    let border_block = |chunk: &Chunk, pos: BlockPos| BorderBlock {
        pos,
        level: channel.of(chunk.light(pos.local())),
        is_opaque: chunk.is_opaque(pos.local()),
    };
    for face in Face::COMPASS {
        let normal = face.normal();
        let Some(neighbour) = world.column(pos.offset(normal.x, normal.z)) else { continue };
        let edge = if face.is_positive() { LAST } else { 0 };
        for y in world.heights().chunks() {
            let (inner, outer) = (column.chunk(y), neighbour.chunk(y));
            if std::ptr::eq(inner, outer) {
                continue;
            }
            for along in 0..CHUNK_WIDTH {
                let (x, z) = if face.axis() == 0 { (edge, along) } else { (along, edge) };
                let foot = pos.origin().offset(x, y * CHUNK_HEIGHT, z);
                let mut heights =
                    inner.light.differences(foot.local().stack(), &outer.light, foot.step(face).local().stack());
                while heights != 0 {
                    let block = foot.offset(0, heights.trailing_zeros() as i32, 0);
                    heights &= heights - 1;
                    differ(border_block(inner, block), border_block(outer, block.step(face)));
                }
            }
        }
    }
}
