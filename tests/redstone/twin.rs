//! Wire against a slow, obvious twin that works out every wire from nothing.

use std::collections::BTreeMap;

use tuxel::content::Behaviour;
use tuxel::content::property::POWERED;
use tuxel::sim::GameRng;
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Face, Region};
use tuxel::world::World;

use crate::support::circuit::ORIGIN;
use crate::support::scene::{Scene, state};

fn is_solid(world: &World, pos: BlockPos) -> bool {
    ["stone", "grass_block", "dirt"].contains(&world.get(pos).block.name.as_str())
}

fn has_source(world: &World, pos: BlockPos) -> bool {
    Face::ALL.into_iter().map(|side| pos.step(side)).any(|next| {
        let is_lever_on = |pos| world.get(pos).is(POWERED);
        world.get(next).block.name == "redstone_block"
            || is_lever_on(next)
            || (is_solid(world, next) && is_lever_on(next.above()))
    })
}

fn powers(world: &World, region: Region) -> BTreeMap<BlockPos, u8> {
    let wires = region.blocks().filter(|&pos| world.get(pos).behaviour() == Behaviour::Wire);
    let mut powers: BTreeMap<_, _> = wires.map(|pos| (pos, if has_source(world, pos) { 15u8 } else { 0 })).collect();
    for _ in 0..15 {
        for pos in powers.keys().copied().collect::<Vec<_>>() {
            for next in Face::COMPASS.map(|side| pos.step(side)) {
                let slope = match is_solid(world, next) {
                    true => Some(next.above()).filter(|_| !is_solid(world, pos.above())),
                    false => Some(next.below()),
                };
                let fed = slope.into_iter().chain([next]).filter_map(|from| powers.get(&from).copied()).max();
                powers.insert(pos, powers[&pos].max(fed.unwrap_or(0).saturating_sub(1)));
            }
        }
    }
    powers
}

#[test]
fn wire_settles_as_it_would_from_nothing() {
    let (mut scene, mut rng) = (Scene::flat(), GameRng::new(6, 0));
    let region = Region::between(ORIGIN, ORIGIN.offset(11, 2, 4));
    let places: Vec<_> = region.blocks().collect();
    let weights = [
        ("redstone_wire", 40),
        ("redstone_wire[power=9]", 8),
        ("stone", 18),
        ("glass", 10),
        ("air", 6),
        ("redstone_block", 1),
        ("lever[powered=true]", 1),
    ];
    let blocks: Vec<_> = weights.into_iter().flat_map(|(name, weight)| vec![state(name); weight]).collect();
    let mut seen = [false; 16];
    for step in 0..1500 {
        let mut pick = |count: usize| rng.within(0..=count as u32 - 1) as usize;
        let changes: Vec<_> = (0..=pick(3)).map(|_| (places[pick(places.len())], blocks[pick(blocks.len())])).collect();
        scene.sim.blocks(Overworld).set_blocks(changes);
        if let Some(&lever) = places.iter().find(|&&pos| scene.name_at(pos) == "lever") {
            scene.work(lever);
        }
        for (pos, power) in powers(&scene.sim.dimensions.overworld.world, region) {
            assert_eq!(scene.power(pos), power, "at {pos} in step {step}");
            seen[usize::from(power)] = true;
        }
    }
    assert_eq!(seen, [true; 16]);
}
