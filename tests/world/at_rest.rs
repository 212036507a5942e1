//! Nothing that is generated floats, leaks or is cut off at a chunk's border.

use std::collections::BTreeSet;

use tuxel::content::property::LEVEL;
use tuxel::content::{Behaviour, BlockLink, Content, Support, Tag};
use tuxel::space::{BlockPos, ChunkPos, Face, Region};
use tuxel::world::{BlockEntity, World};

use crate::world::{load, natural, scattered};

fn is_near_a_log(world: &World, pos: BlockPos, steps: u32) -> bool {
    let state = world.get(pos);
    let goes_on = steps > 0 && state.behaviour() == Behaviour::Leaves;
    state.has(Tag::Log) || goes_on && Face::ALL.iter().any(|&face| is_near_a_log(world, pos.step(face), steps - 1))
}

fn fault(world: &World, pos: BlockPos) -> Option<&'static str> {
    let (state, below) = (world.get(pos), world.get(pos.below()));
    if state.is_fluid() {
        let holds =
            |face: Face| Some(world.get(pos.step(face))).is_some_and(|n| n.is_solid() || n.block == state.block);
        let stays =
            holds(Face::Down) && (state.amount(LEVEL) > 0 && below.is_fluid() || Face::COMPASS.into_iter().all(holds));
        return (!stays).then_some("leaks");
    }
    let is_held = match state.block.support {
        Support::Floor if below.block == state.block => true,
        Support::Floor if state.block.stands_on.is_empty() => below.firm.contains(Face::Up),
        Support::Floor => state.block.stands_on.iter().any(|&tag| below.has(tag)),
        Support::Wall => state.facing().is_some_and(|out| world.get(pos.step(out.opposite())).firm.contains(out)),
        _ => !state.has(Tag::Falls) || below.is_solid(),
    };
    let above = world.get(pos.above());
    if !is_held {
        Some("floats")
    } else if state.block.link(BlockLink::Reverts).is_some() && (above.opaque || above.is_fluid()) {
        Some("is smothered")
    } else if state.behaviour() == Behaviour::Leaves && !is_near_a_log(world, pos, 4) {
        Some("would decay")
    } else if state.behaviour() == Behaviour::Chest && !matches!(world.block_entity(pos), Some(BlockEntity::Loot(_))) {
        Some("is empty")
    } else {
        None
    }
}

fn faults(world: &World, chunk: ChunkPos) -> impl Iterator<Item = String> {
    Region::of_chunk(chunk)
        .blocks()
        .filter_map(|pos| Some(format!("{} at {pos} {}", world.get(pos), fault(world, pos)?)))
}

/// A hill that cuts through a crown leaves a leaf without a way to its log in one chunk of some hundreds.
fn assert_at_rest(faults: Vec<String>) {
    let is_fine = faults.len() <= 4 && faults.iter().all(|fault| fault.ends_with("would decay"));
    assert!(is_fine, "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(30)]);
}

#[test]
fn the_land_is_at_rest() {
    let generator = natural(-4);
    let mut all = Vec::new();
    for middle in scattered(40) {
        let world = load(&generator, middle, 2);
        all.extend(middle.square(1).flat_map(|chunk| faults(&world, chunk)));
    }
    assert_at_rest(all);
}

#[test]
fn hardly_any_rock_hangs_in_the_air() {
    let (generator, mut loose) = (natural(6), Vec::new());
    for middle in scattered(200) {
        let world = load(&generator, middle, 1);
        let corner = middle.offset(-1, -1).origin();
        let pos = |column: usize| corner.offset(column as i32 % 48, 0, column as i32 / 48);
        let filled = |pos: BlockPos| world.chunk(pos.chunk()).unwrap().filled()[pos.local().unwrap().column()];
        let blocks: Vec<u64> = (0..48 * 48).map(pos).map(filled).collect();
        // Whatever reaches the edge of what is loaded may be held from beyond it.
        let is_inner = |column: &usize| (1..47).contains(&(column % 48)) && (1..47).contains(&(column / 48));
        let mut held: Vec<u64> = (0..48 * 48).map(|at| if is_inner(&at) { 1 } else { blocks[at] }).collect();
        let mut before = Vec::new();
        while held != before {
            before.clone_from(&held);
            for at in (0..48 * 48).filter(is_inner) {
                let beside = held[at - 1] | held[at + 1] | held[at - 48] | held[at + 48];
                held[at] |= (beside | held[at] << 1 | held[at] >> 1) & blocks[at];
            }
        }
        let lowest = |at| pos(at).offset(0, (blocks[at] & !held[at]).trailing_zeros() as i32, 0);
        let is_rock = |&pos: &BlockPos| world.get(pos).opaque && !world.get(pos).has(Tag::Log);
        loose.extend((0..48 * 48).map(lowest).find(is_rock).map(|pos| (pos, world.get(pos))));
    }
    assert!(loose.len() <= 10, "{loose:?}");
}

#[test]
fn every_structure_occurs_and_is_at_rest_whichever_way_it_faces() {
    let generator = natural(9);
    let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
    for building in scattered(30_000).flat_map(|pos| generator.buildings(pos)) {
        if seen.insert((&building.structure.name, building.facing)) {
            let world = load(&generator, building.bounds.min.chunk(), 2);
            all.extend(building.bounds.chunks().flat_map(|chunk| faults(&world, chunk)));
            let has_chest = building.bounds.blocks().any(|pos| world.block_entity(pos).is_some());
            assert_eq!(has_chest, building.structure.loot.is_some(), "{}", building.structure.name);
        }
    }
    assert_at_rest(all);
    for structure in Content::builtin().structures {
        assert!(seen.iter().any(|(name, _)| **name == structure.name), "no {}", structure.name);
    }
}
