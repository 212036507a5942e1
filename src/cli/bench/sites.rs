//! The places that `tuxel bench` visits. Each is found from the seed alone.

use anyhow::{Context, Result};
use glam::{DVec3, IVec3};

use crate::content::{Behaviour, Content};
use crate::host::{ChunkSource, Host};
use crate::sorting::sort_by_key;
use crate::space::{BlockPos, CHUNK_AREA, ColumnPos, DimensionId, Face, LocalPos, Look, Region};
use crate::world::{ColumnRef, World};

/// The search for a site samples every `STRIDE`th column, up to `RINGS` samples from the origin in each direction.
const STRIDE: i32 = 4;
const RINGS: i32 = 60;
/// The mountain is the highest of every `PEAK_STRIDE`th column, up to `PEAK_RINGS` samples from the origin.
const PEAK_STRIDE: i32 = 8;
const PEAK_RINGS: i32 = 12;
/// It is seen from this many blocks off.
const PEAK_DISTANCE: i32 = 96;
/// The cavern is the roomiest place within this many columns of the origin.
const CAVERN_RINGS: i32 = 8;
/// The cave under the sea is this many blocks high, and has this many blocks of rock over it.
const SEA_CAVE_HEIGHT: i32 = 6;
const SEA_CAVE_ROOF: i32 = 4;
/// Blocks from the middle of that cave to its walls.
const SEA_CAVE_RADIUS: i32 = 10;

/// The sampled column nearest to the origin that passes `test`, together with its north and east neighbours.
fn search(source: &ChunkSource, test: impl Fn(ColumnRef) -> bool) -> Option<ColumnPos> {
    let mut places: Vec<ColumnPos> = ColumnPos::default().square(RINGS).collect();
    sort_by_key(&mut places, |pos| pos.distance_squared(ColumnPos::default()));
    let mut places = places.into_iter().map(|pos| ColumnPos::new(pos.x * STRIDE, pos.z * STRIDE));
    places.find(|&pos| {
        [pos, pos.offset(0, -1), pos.offset(1, 0)].into_iter().all(|near| test(source.column(near).view()))
    })
}

fn is_wooded(content: &Content, column: ColumnRef) -> bool {
    let is_leafy = |&stack: &usize| {
        column.top(stack).is_some_and(|top| content.state(column.block_in(stack, top)).behaviour() == Behaviour::Leaves)
    };
    (0..CHUNK_AREA).filter(is_leafy).count() > 90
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

fn load_region(host: &mut Host, middle: ColumnPos, rings: i32) -> Region {
    host.load(DimensionId::Overworld, middle.square(rings + 2));
    let [first, last] = [-rings, rings].map(|offset| Region::of_column(middle.offset(offset, offset)));
    Region { min: first.min, max: last.max }
}

/// Finds a place to stand on the ground among trees.
pub fn forest(host: &mut Host) -> Result<DVec3> {
    let content = host.sim.content();
    let column = search(&host.chunk_source(DimensionId::Overworld), |column| is_wooded(content, column))
        .context("this seed has no forest near")?;
    let (near, far) = (load_region(host, column, 0), load_region(host, column, 2));
    let world = &host.sim.dimensions.overworld.world;
    let is_outdoors = |pos| world.light(pos).sky() > 9;
    clearing(world, near, is_outdoors)
        .or_else(|| clearing(world, far, is_outdoors))
        .context("this seed's forest is too dense")
}

/// Finds a place on the surface of the sea, with water all round.
pub fn ocean(host: &mut Host) -> Result<DVec3> {
    let content = host.sim.content();
    let is_deep = |column: ColumnRef| {
        let is_water = |stack, y| content.state(column.block_in(stack, y)).is_water();
        (0..CHUNK_AREA).all(|stack| column.top(stack).is_some_and(|top| (top - 3..=top).all(|y| is_water(stack, y))))
    };
    let column = search(&host.chunk_source(DimensionId::Overworld), is_deep).context("this seed has no ocean near")?;
    let middle = load_region(host, column, 0).min.offset(8, 0, 8);
    Ok(BlockPos { y: host.sim.dimensions.overworld.world.top(middle.x, middle.z).unwrap_or(0) + 1, ..middle }
        .floor_center())
}

/// Finds a place in the air beside a high mountain, from which its slopes and the land below fill the view.
pub fn mountain(host: &mut Host) -> Result<(DVec3, Look)> {
    let source = host.chunk_source(DimensionId::Overworld);
    let peak_of = |sample: ColumnPos| {
        let pos = ColumnPos::new(sample.x * PEAK_STRIDE, sample.z * PEAK_STRIDE);
        let column = source.column(pos);
        let peaks = (0..CHUNK_AREA).filter_map(|stack| Some((column.view().top(stack)?, stack)));
        peaks.max().map(|(y, stack)| BlockPos { y, ..pos.chunk(0).block(LocalPos::in_stack(stack, 0)) })
    };
    let peak = ColumnPos::default().square(PEAK_RINGS).filter_map(peak_of).max_by_key(|peak| peak.y);
    let peak = peak.context("this seed has no land near")?;
    let beside = |face: Face| {
        let pos = peak + face.normal() * PEAK_DISTANCE;
        let top = source.column(pos.column()).view().top(pos.local().stack());
        (BlockPos { y: top.unwrap_or(peak.y) + 24, ..pos }, face)
    };
    let (pos, side) = Face::COMPASS.map(beside).into_iter().min_by_key(|(pos, _)| pos.y).expect("there are four sides");
    Ok((pos.floor_center(), Look::along(-side.normal().as_dvec3())))
}

/// Finds a place to stand in a cave near the origin, and lights the cave with torches.
pub fn cave(host: &mut Host) -> Result<DVec3> {
    let region = load_region(host, ColumnPos::default(), 3);
    let world = &mut host.sim.dimensions.overworld.world;
    let feet = clearing(world, region, |pos| world.light(pos).sky() == 0).context("this seed has no cave near")?;
    place_torches(world, Region::around(BlockPos::containing(feet), 24))?;
    Ok(feet)
}

/// Finds the place to stand underground, near the origin, from which the walls are furthest. Lights it with torches.
pub fn cavern(host: &mut Host) -> Result<DVec3> {
    let region = load_region(host, ColumnPos::default(), CAVERN_RINGS);
    let world = &mut host.sim.dimensions.overworld.world;
    let room = |feet: &BlockPos| {
        let sight = |way: IVec3| (1..64).take_while(|&step| world.get(feet.above() + way * step).is_air()).count();
        Face::COMPASS.map(|face| sight(face.normal())).iter().sum::<usize>() * sight(IVec3::Y)
    };
    let floors = region.blocks().filter(|pos| pos.x % 4 == 0 && pos.z % 4 == 0);
    let floors =
        floors.filter(|&pos| world.light(pos).sky() == 0 && world.get(pos).is_air() && world.get(pos.below()).opaque);
    let middle = floors.max_by_key(room).context("this seed has no cave near")?;
    let feet = clearing(world, Region::around(middle, 4), |_| true).unwrap_or(middle.floor_center());
    place_torches(world, Region::around(middle, 40))?;
    Ok(feet)
}

fn place_torches(world: &mut World, region: Region) -> Result<()> {
    let torch = world.content.parse_state("torch")?;
    for pos in region.blocks() {
        if world.get(pos).is_air()
            && world.get(pos.below()).opaque
            && world.light(pos).sky() == 0
            && world.light(pos).block() < 5
        {
            world.set(pos, torch);
        }
    }
    Ok(())
}

/// Digs a lit cave under the sea at `surface`. Returns where to stand in it, and the blocks that hold the sea back.
pub fn sea_cave(host: &mut Host, surface: DVec3) -> Result<(DVec3, Region)> {
    let surface = BlockPos::containing(surface);
    load_region(host, surface.column(), 0);
    let world = &mut host.sim.dimensions.overworld.world;
    let bottom = world.heights().bottom();
    let bed = (bottom..surface.y).rev().find(|&y| world.get(BlockPos { y, ..surface }).is_solid()).unwrap_or(bottom);
    // The middle of the cave's floor.
    let middle = BlockPos { y: (bed - SEA_CAVE_ROOF - SEA_CAVE_HEIGHT + 1).max(bottom + 2), ..surface };
    let (height, reach) = (SEA_CAVE_HEIGHT - 1, SEA_CAVE_RADIUS);
    let wall = world.content.parse_state("stone")?;
    let lamp = world.content.parse_state("glowstone")?;
    let air = world.content.air();
    let inside = Region::between(middle.offset(-reach, 0, -reach), middle.offset(reach, height, reach));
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
    let plug =
        Region::between(middle.offset(-3, height + 1, -3), middle.offset(3, (bed - middle.y).max(height + 1), 3));
    Ok((middle.offset(0, 0, reach - 1).floor_center(), plug))
}
