//! The places that `tuxel bench` visits. Each is found from the seed alone.

use anyhow::{Context, Result};
use glam::DVec3;

use crate::content::{Behaviour, Content};
use crate::host::{ChunkSource, Host};
use crate::space::{BlockPos, ChunkPos, LocalPos, Region};
use crate::world::{Chunk, World};

/// The search for a site samples every `STRIDE`th chunk, up to `RINGS` samples from the origin in each direction.
const STRIDE: i32 = 4;
const RINGS: i32 = 60;
/// The y of the top layer of the cave under the sea.
const SEA_CAVE_TOP: i32 = 7;
/// Blocks from the middle of that cave to its walls.
const SEA_CAVE_RADIUS: i32 = 10;

/// The sampled chunk nearest to the origin that passes `test`, together with its north and east neighbours.
fn search(source: &ChunkSource, test: impl Fn(&Chunk) -> bool) -> Option<ChunkPos> {
    let mut places: Vec<ChunkPos> = ChunkPos::default().square(RINGS).collect();
    places.sort_by_key(|pos| pos.distance_squared(ChunkPos::default()));
    let mut places = places.into_iter().map(|pos| ChunkPos::new(pos.x * STRIDE, pos.z * STRIDE));
    places.find(|&pos| [pos, pos.offset(0, -1), pos.offset(1, 0)].into_iter().all(|near| test(&source.chunk(near))))
}

fn is_wooded(content: &Content, chunk: &Chunk) -> bool {
    let is_leafy = |&column: &i32| {
        let top = chunk.filled()[column as usize].checked_ilog2().unwrap_or(0) as i32;
        content.state(chunk.get(LocalPos::new(column % 16, top, column / 16))).behaviour() == Behaviour::Leaves
    };
    (0..256).filter(is_leafy).count() > 90
}

/// The first floor position in `region` that passes `is_suitable` and has a block of air all round, and four to the
/// north.
fn clearing(world: &World, region: Region, is_suitable: impl Fn(BlockPos) -> bool) -> Option<DVec3> {
    let is_clear = |pos: BlockPos| {
        Region::between(pos.offset(-1, 0, -4), pos.offset(1, 2, 1)).blocks().all(|near| {
            let state = world.get(near);
            !state.is_solid() && !state.is_fluid()
        })
    };
    region
        .blocks()
        .find(|&pos| world.get(pos.below()).opaque && is_suitable(pos) && is_clear(pos))
        .map(BlockPos::floor_center)
}

fn load_region(host: &mut Host, middle: ChunkPos, rings: i32) -> Region {
    host.load(middle.square(rings + 2));
    Region::between(middle.offset(-rings, -rings).origin(), Region::of_chunk(middle.offset(rings, rings)).max)
}

/// Finds a place to stand on the ground among trees.
pub fn forest(host: &mut Host) -> Result<DVec3> {
    let content = host.sim.dimension.world.content;
    let chunk =
        search(&host.chunk_source(), |chunk| is_wooded(content, chunk)).context("this seed has no forest near")?;
    let (near, far) = (load_region(host, chunk, 0), load_region(host, chunk, 2));
    let world = &host.sim.dimension.world;
    let is_outdoors = |pos| world.light(pos).sky() > 9;
    clearing(world, near, is_outdoors)
        .or_else(|| clearing(world, far, is_outdoors))
        .context("this seed's forest is too dense")
}

/// Finds a place on the surface of the sea, with water all round.
pub fn ocean(host: &mut Host) -> Result<DVec3> {
    let is_deep = |chunk: &Chunk| {
        let is_open =
            |(water, filled): (&u64, &u64)| water.count_ones() >= 4 && water.leading_zeros() == filled.leading_zeros();
        chunk.water().iter().zip(chunk.filled()).all(is_open)
    };
    let chunk = search(&host.chunk_source(), is_deep).context("this seed has no ocean near")?;
    let middle = load_region(host, chunk, 0).min.offset(8, 0, 8);
    Ok(middle.offset(0, host.sim.dimension.world.top(middle.x, middle.z).unwrap_or(0) + 1, 0).floor_center())
}

/// Finds a place to stand in a cave near the origin, and lights the cave with torches.
pub fn cave(host: &mut Host) -> Result<DVec3> {
    let region = load_region(host, ChunkPos::default(), 3);
    let world = &mut host.sim.dimension.world;
    let feet = clearing(world, region, |pos| world.light(pos).sky() == 0).context("this seed has no cave near")?;
    let torch = world.content.parse_state("torch")?;
    for pos in Region::around(BlockPos::containing(feet), 24).blocks() {
        if world.get(pos).is_air() && world.get(pos.below()).opaque && world.light(pos).0 < 5 {
            world.set(pos, torch);
        }
    }
    Ok(feet)
}

/// Digs a lit cave under the sea at `surface`. Returns where to stand in it, and the blocks that hold the sea back.
pub fn sea_cave(host: &mut Host, surface: DVec3) -> Result<(DVec3, Region)> {
    let middle = BlockPos { y: 0, ..BlockPos::containing(surface) };
    load_region(host, middle.chunk(), 0);
    let world = &mut host.sim.dimension.world;
    let (height, reach) = (SEA_CAVE_TOP, SEA_CAVE_RADIUS);
    let wall = world.content.parse_state("stone")?;
    let lamp = world.content.parse_state("glowstone")?;
    let air = world.content.air();
    let inside = Region::between(middle.offset(-reach, 2, -reach), middle.offset(reach, height, reach));
    world.edit(|edit| {
        for pos in Region::between(inside.min.offset(-1, -1, -1), inside.max.offset(1, 1, 1)).blocks() {
            let is_lamp = pos.x % 5 == 0 && pos.z % 5 == 0;
            edit.set(
                pos,
                if inside.contains(pos) {
                    air
                } else if is_lamp {
                    lamp
                } else {
                    wall
                },
            );
        }
    });
    let floor = (0..surface.y as i32).rev().find(|&y| world.get(BlockPos { y, ..middle }).is_solid()).unwrap_or(0);
    let plug = Region::between(middle.offset(-3, height + 1, -3), middle.offset(3, floor.max(height + 1), 3));
    Ok((middle.offset(0, 2, reach - 1).floor_center(), plug))
}
