//! Nothing that is generated floats, leaks or is cut off at a column's border.

use std::collections::BTreeSet;

use tuxel::content::property::LEVEL;
use tuxel::content::{Behaviour, BlockLink, Content, Support, Tag};
use tuxel::space::{BlockPos, ColumnPos, Face, Region};
use tuxel::world::{BlockEntity, World};
use tuxel::worldgen::Generator;

use crate::world::{ORIGIN, classic, load, natural, plain_structures, scattered, waterfalls};

fn is_near_a_log(world: &World, pos: BlockPos, steps: u32) -> bool {
    let state = world.get(pos);
    let goes_on = steps > 0 && state.behaviour() == Behaviour::Leaves;
    state.has(Tag::Log) || goes_on && Face::ALL.iter().any(|&face| is_near_a_log(world, pos.step(face), steps - 1))
}

/// Whether the fluid at `pos` has the level that its neighbours give it. Generated fluid is a source, the lip of a fall
/// or falling.
fn is_fed(world: &World, pos: BlockPos) -> bool {
    let fluid = world.get(pos);
    let is_source = |face: Face| world.get(pos.step(face)) == fluid.with(LEVEL, 0);
    let sources = Face::COMPASS.into_iter().filter(|&face| is_source(face)).count();
    let fills_up = sources >= 2 && (is_source(Face::Down) || world.get(pos.below()).is_solid());
    let is_under_fluid = world.get(pos.above()).block == fluid.block;
    match fluid.amount(LEVEL) {
        0 => true,
        1 => sources > 0 && !is_under_fluid && !fills_up,
        _ => is_under_fluid && !fills_up,
    }
}

fn fault(world: &World, pos: BlockPos) -> Option<&'static str> {
    let (state, below) = (world.get(pos), world.get(pos.below()));
    if state.is_fluid() {
        let holds =
            |face: Face| Some(world.get(pos.step(face))).is_some_and(|n| n.is_solid() || n.block == state.block);
        let stays =
            holds(Face::Down) && (state.amount(LEVEL) > 0 && below.is_fluid() || Face::COMPASS.into_iter().all(holds));
        return if stays { (!is_fed(world, pos)).then_some("would change") } else { Some("leaks") };
    }
    let is_held = match state.block.support {
        Support::Floor if below.block == state.block => true,
        Support::Floor if state.block.stands_on.is_empty() => below.firm.contains(Face::Up),
        Support::Floor => state.block.stands_on.iter().any(|&tag| below.has(tag)),
        Support::Wall => state.facing().is_some_and(|out| world.get(pos.step(out.opposite())).firm.contains(out)),
        Support::Ceiling | Support::Vertical => state.support_direction().is_some_and(|out| {
            let holder = world.get(pos.step(out.opposite()));
            holder.firm.contains(out) || holder.support_direction() == Some(out)
        }),
        _ => !state.has(Tag::Falls) || below.is_solid(),
    };
    let above = world.get(pos.above());
    if !is_held {
        Some("floats")
    } else if state.block.link(BlockLink::Reverts).is_some() && (above.opaque || above.is_fluid()) {
        Some("is smothered")
    } else if state.behaviour() == Behaviour::Leaves && !is_near_a_log(world, pos, 4) {
        Some("would decay")
    } else if state.block.name == "chest" && !matches!(world.block_entity(pos), Some(BlockEntity::Loot(_))) {
        Some("is empty")
    } else {
        None
    }
}

pub(super) fn faults(world: &World, column: ColumnPos) -> impl Iterator<Item = String> {
    let chunks = world.column(column).unwrap().chunks().map(move |(y, _)| Region::of_chunk(column.chunk(y)));
    chunks
        .flat_map(Region::blocks)
        .filter_map(|pos| Some(format!("{} at {pos} {}", world.get(pos), fault(world, pos)?)))
}

/// A hill that cuts through a crown leaves a leaf without a way to its log in one column of some hundreds.
pub(super) fn assert_at_rest(faults: Vec<String>) {
    let is_fine = faults.len() <= 4 && faults.iter().all(|fault| fault.ends_with("would decay"));
    assert!(is_fine, "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(30)]);
}

/// The faults of the nine columns around each of `places`.
pub(super) fn faults_around(generator: &Generator, places: impl Iterator<Item = ColumnPos>) -> Vec<String> {
    let mut all = Vec::new();
    for middle in places {
        let world = load(generator, middle, 2);
        all.extend(middle.square(1).flat_map(|column| faults(&world, column)));
    }
    all
}

#[test]
fn the_land_is_at_rest() {
    assert_at_rest(faults_around(&classic(-4), scattered(40)));
    assert_at_rest(faults_around(&natural(-4), scattered(25)));
}

#[test]
fn cave_biomes_are_at_rest() {
    for seed in 0..3 {
        let generator = natural(seed);
        let places = Content::builtin().cave_biomes().iter().map(|biome| generator.locate_biome(&biome.name, ORIGIN));
        assert_at_rest(faults_around(&generator, places.map(|place| place.unwrap().column())));
    }
}

#[test]
fn waterfalls_and_their_banks_are_at_rest() {
    for seed in 0..4 {
        let generator = natural(seed);
        let falls: BTreeSet<_> = waterfalls(&generator, 1500).map(|(lip, _)| lip.column()).collect();
        assert!(falls.len() >= 4, "seed {seed}");
        assert_at_rest(faults_around(&generator, falls.into_iter().take(5)));
    }
}

/// The lowest block of a piece of rock in the nine columns around `middle` that is joined neither to the bottom of
/// the world nor to the columns beyond.
fn loose_rock(generator: &Generator, middle: ColumnPos) -> Option<BlockPos> {
    const SIDE: usize = 48;
    let world = load(generator, middle, 1);
    let corner = middle.offset(-1, -1).origin().offset(0, world.heights().bottom(), 0);
    // A word is one stack of one chunk.
    let foot = |at: usize| corner.offset((at % SIDE) as i32, (at / SIDE / SIDE) as i32 * 64, (at / SIDE % SIDE) as i32);
    let filled = |pos: BlockPos| world.chunk(pos.chunk()).map_or(0, |chunk| chunk.filled()[pos.local().stack()]);
    let blocks: Vec<u64> = (0..SIDE * SIDE * world.heights().chunks().count()).map(foot).map(filled).collect();
    let is_inner = |at: &usize| [at % SIDE, at / SIDE % SIDE].iter().all(|part| (1..SIDE - 1).contains(part));
    let anchors = |at: usize| if is_inner(&at) { u64::from(at < SIDE * SIDE) } else { blocks[at] };
    let mut held: Vec<u64> = (0..blocks.len()).map(anchors).collect();
    let mut before = Vec::new();
    while held != before {
        before.clone_from(&held);
        for at in (0..blocks.len()).filter(is_inner) {
            let beside = held[at - 1] | held[at + 1] | held[at - SIDE] | held[at + SIDE];
            let below = at.checked_sub(SIDE * SIDE).map_or(0, |below| held[below] >> 63);
            let above = held.get(at + SIDE * SIDE).map_or(0, |above| above << 63);
            let touched = (beside | below | above | held[at] | held[at] >> 1) & blocks[at];
            // The carry of the sum runs up through the blocks over each one that is touched.
            held[at] = touched | blocks[at] & !blocks[at].wrapping_add(touched);
        }
    }
    let loose = (0..blocks.len()).filter(|&at| blocks[at] != held[at]);
    let mut lowest = loose.map(|at| foot(at).offset(0, (blocks[at] & !held[at]).trailing_zeros() as i32, 0));
    let is_built = |pos: BlockPos| {
        let in_piece = generator
            .jigsaw_layout(pos.column())
            .is_some_and(|layout| layout.pieces.iter().any(|one| one.bounds.contains(pos)));
        in_piece || generator.buildings(pos.column()).iter().any(|one| one.bounds.contains(pos))
    };
    lowest.find(|&pos| world.get(pos).opaque && !world.get(pos).has(Tag::Log) && !is_built(pos))
}

#[test]
fn hardly_any_rock_hangs_in_the_air() {
    for (generator, places, allowed) in [(classic(6), 200, 10), (natural(6), 60, 0)] {
        let loose: Vec<_> = scattered(places).filter_map(|middle| loose_rock(&generator, middle)).collect();
        assert!(loose.len() <= allowed, "{loose:?}");
    }
}

#[test]
fn every_structure_occurs_and_is_at_rest_whichever_way_it_faces() {
    for (generator, searched) in [(classic(9), 30_000), (natural(9), 0)] {
        let structures = plain_structures(&generator);
        let located = structures.iter().map(|one| generator.locate_structure(&one.name, ORIGIN).unwrap().column());
        let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
        for building in scattered(searched).chain(located).flat_map(|pos| generator.buildings(pos)) {
            if seen.insert((&building.structure.name, building.facing)) {
                let world = load(&generator, building.bounds.min.column(), 2);
                all.extend(building.bounds.columns().flat_map(|column| faults(&world, column)));
                let has_chest = building.bounds.blocks().any(|pos| world.block_entity(pos).is_some());
                assert_eq!(has_chest, building.structure.loot.is_some(), "{}", building.structure.name);
            }
        }
        assert_at_rest(all);
        for structure in structures {
            assert!(seen.iter().any(|(name, _)| **name == structure.name), "no {}", structure.name);
        }
    }
}
