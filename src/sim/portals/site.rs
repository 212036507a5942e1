//! Where the far end of a nether portal is built.

use std::ops::RangeInclusive;

use super::frame::{PortalOpening, corner_of};
use crate::content::{Behaviour, State, Tag};
use crate::space::{BlockPos, DimensionId, Face, LocalPos, Region};
use crate::world::World;

/// A site is looked for within this many blocks of the matching place.
pub const SEARCH_RADIUS: i32 = 16;
/// The heights at which a portal may stand in the Nether: above its lava seas, and under its roof.
const NETHER_FLOORS: RangeInclusive<i32> = 33..=112;
/// The height of a portal over the void.
const VOID_FLOOR: i32 = 64;
/// How many blocks of distance a block of height counts for.
const HEIGHT_WEIGHT: i32 = 2;
/// A site counts as this many blocks further off for each of its four ways out that is barred within [`WAY_OUT`].
const BARRED_WEIGHT: i32 = 8;
const WAY_OUT: i32 = 5;

/// What a site offers, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Footing {
    /// There is room, on solid ground.
    Ground,
    /// There is room, but the portal needs a ledge of its own.
    Ledge,
}

/// A portal near `place` that the world's list does not have, such as one that was imported.
pub fn unlisted_portal(world: &World, place: BlockPos) -> Option<BlockPos> {
    let is_portal = |state| world.content.state(state).behaviour() == Behaviour::NetherPortal;
    Region::around(place, SEARCH_RADIUS).columns().find_map(|pos| {
        let mut chunks = world.column(pos)?.chunks().filter(|(_, chunk)| chunk.may_have(is_portal));
        chunks.find_map(|(y, chunk)| {
            let local = LocalPos::all().find(|&local| is_portal(chunk.get(local)))?;
            Some(corner_of(world, pos.chunk(y).block(local)))
        })
    })
}

/// A new portal near `place`, and all the blocks that make it. It takes the place of nothing but air and plants unless
/// all around is solid rock, in which case it gets a chamber.
pub fn build(world: &World, place: BlockPos) -> (PortalOpening, Vec<(BlockPos, &'static State)>) {
    let found = best_site(world, place);
    let in_rock = BlockPos { y: place.y.clamp(*NETHER_FLOORS.start(), *NETHER_FLOORS.end()), ..place };
    let opening = found.map_or(PortalOpening::smallest(in_rock, Face::East), |(opening, _)| opening);
    let content = world.content;
    let obsidian = content.block("obsidian").map_or(content.air(), |block| block.default_state());
    let mut blocks = Vec::new();
    if found.is_none() {
        let shell = Region::between(opening.at(-2, -2, -3), opening.at(3, 4, 3));
        let chamber = Region::between(opening.at(-1, -1, -2), opening.at(2, 3, 2));
        for pos in shell.blocks().filter(|&pos| world.block_entity(pos).is_none()) {
            if chamber.contains(pos) {
                blocks.push((pos, content.air()));
            } else if world.get(pos).is_fluid() {
                blocks.push((pos, obsidian));
            }
        }
    }
    if found.is_none_or(|(_, footing)| footing == Footing::Ledge) {
        let ledge = Region::between(opening.at(-1, -1, -2), opening.at(2, -1, 2));
        blocks.extend(
            ledge
                .blocks()
                .filter(|&pos| world.get(pos).has(Tag::Replaceable) || found.is_none())
                .map(|pos| (pos, obsidian)),
        );
    }
    blocks.extend(opening.rim(true).map(|pos| (pos, obsidian)));
    (opening, blocks)
}

fn best_site(world: &World, place: BlockPos) -> Option<(PortalOpening, Footing)> {
    let mut best: Option<(Footing, i32, PortalOpening)> = None;
    for z in -SEARCH_RADIUS..=SEARCH_RADIUS {
        for x in -SEARCH_RADIUS..=SEARCH_RADIUS {
            let stack = place.offset(x, 0, z);
            for y in floors(world, stack) {
                let base = BlockPos { y, ..stack };
                let distance = x.abs() + z.abs() + (y - place.y).abs() / HEIGHT_WEIGHT;
                if best.is_some_and(|(footing, cost, _)| footing == Footing::Ground && cost <= distance) {
                    continue;
                }
                for along in [Face::East, Face::South] {
                    let opening = PortalOpening::smallest(base.above(), along);
                    let Some(footing) = footing(world, opening) else { continue };
                    let cost = distance + BARRED_WEIGHT * barred_ways(world, base);
                    if best.is_none_or(|(best_footing, least, _)| (footing, cost) < (best_footing, least)) {
                        best = Some((footing, cost, opening));
                    }
                }
            }
        }
    }
    best.map(|(footing, _, opening)| (opening, footing))
}

/// The heights in a stack at which the bottom of a frame might lie. In the overworld that is only in the open.
fn floors(world: &World, stack: BlockPos) -> Vec<i32> {
    let at = |y| world.get(BlockPos { y, ..stack });
    let is_floor = |&y: &i32| is_clear(at(y)) && !is_clear(at(y - 1));
    match world.top(stack.x, stack.z) {
        None => vec![VOID_FLOOR],
        Some(top) if world.dimension != DimensionId::Nether || top < *NETHER_FLOORS.start() => {
            (top - 2..=top + 1).filter(is_floor).collect()
        }
        Some(_) => NETHER_FLOORS.filter(|y| is_floor(y) || y == NETHER_FLOORS.start() && is_clear(at(*y))).collect(),
    }
}

fn is_clear(state: &State) -> bool {
    state.has(Tag::Replaceable) && !state.is_fluid() && !state.is_waterlogged && !state.has(Tag::Hot)
}

/// `None` unless there is room for the frame, and to step out on both sides.
fn footing(world: &World, opening: PortalOpening) -> Option<Footing> {
    let room = Region::between(opening.at(-1, -1, -1), opening.at(2, 3, 1));
    if !room.blocks().all(|pos| world.contains(pos) && is_clear(world.get(pos))) {
        return None;
    }
    let is_firm =
        |pos| world.get(pos).opaque && !world.get(pos).has(Tag::Hot) && world.get(pos).behaviour() != Behaviour::Leaves;
    let is_grounded = Region::between(opening.at(0, -2, -2), opening.at(1, -2, 2)).blocks().all(is_firm);
    Some(if is_grounded { Footing::Ground } else { Footing::Ledge })
}

/// How many of the four ways from a place end soon at a wall, a drop or a fluid.
fn barred_ways(world: &World, feet: BlockPos) -> i32 {
    let is_open = |side: Face| {
        let far = feet.offset(side.normal().x * WAY_OUT, 0, side.normal().z * WAY_OUT);
        (-2..=2).map(|up| far.offset(0, up, 0)).any(|pos| {
            is_clear(world.get(pos)) && is_clear(world.get(pos.above())) && world.get(pos.below()).is_solid()
        })
    };
    Face::COMPASS.into_iter().filter(|&side| !is_open(side)).count() as i32
}
