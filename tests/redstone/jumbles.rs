//! Random heaps of parts, which must keep every item, and must not notice a save or the wire's fast path.

use std::collections::BTreeMap;

use tuxel::content::{Behaviour, ItemStack, State};
use tuxel::host::{Host, HostMode};
use tuxel::sim::{Cart, ChunkEntities, ContainerId, EntityKind, GameRng, Sim};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Face, Region};
use tuxel::world::{BlockEntity, Container};

use crate::support::home::Home;
use crate::support::operator::Operator;
use crate::support::scene::{GROUND, Scene, at, item, state};

/// Each part with how often it comes.
const PARTS: [(&str, usize); 24] = [
    ("air", 22),
    ("cobblestone", 10),
    ("redstone_wire", 16),
    ("lever", 5),
    ("redstone_block", 3),
    ("redstone_torch", 2),
    ("repeater", 2),
    ("comparator", 2),
    ("observer", 8),
    ("piston", 4),
    ("sticky_piston", 8),
    ("slime_block", 3),
    ("honey_block", 2),
    ("hopper", 6),
    ("dropper", 3),
    ("dispenser", 2),
    ("chest", 1),
    ("shulker_box", 2),
    ("rail", 2),
    ("powered_rail", 2),
    ("detector_rail", 1),
    ("copper_bulb", 1),
    ("oak_pressure_plate", 1),
    ("note_block", 1),
];
const GOODS: [(&str, u8); 4] = [("diamond", 40), ("ender_pearl", 16), ("shulker_box", 1), ("chest_minecart", 1)];

fn site() -> Region {
    Region::between(at(12, GROUND, 12), at(20, GROUND + 3, 19))
}

fn surroundings() -> Region {
    Region::between(site().min.offset(-12, -4, -12), site().max.offset(12, 14, 12))
}

/// Builds a heap on a floor of obsidian, with items in its containers and carts on its rails.
fn build(sim: &mut Sim, rng: &mut GameRng) {
    let floor = Region::between(surroundings().min, BlockPos { y: GROUND - 1, ..surroundings().max });
    sim.blocks(Overworld).set_blocks(floor.blocks().map(|pos| (pos, state("obsidian"))));
    let parts: Vec<_> = PARTS.into_iter().flat_map(|(name, weight)| vec![state(name); weight]).collect();
    for pos in site().blocks() {
        let part = parts[rng.index(parts.len())].with_facing(Face::ALL[rng.index(6)]);
        let has_floor = sim.dimensions.overworld.world.get(pos.below()).firm.contains(Face::Up);
        sim.blocks(Overworld)
            .set_block(pos, if has_floor || part.support_direction().is_none() { part } else { state("air") });
        if part.is_container() {
            let mut container = Container::empty(part.block.slots.into());
            let (name, count) = GOODS[rng.index(if part.block.name == "shulker_box" { 2 } else { GOODS.len() })];
            container.slots[rng.index(5)] = Some(ItemStack::new(item(name), count));
            container.order = Some(0);
            sim.dimensions.overworld.world.set_block_entity(pos, Some(BlockEntity::Container(container)));
            sim.blocks(Overworld).container_changed(ContainerId::Block(pos));
        } else if part.block.name.ends_with("rail") {
            sim.spawn(Overworld, pos.floor_center(), Cart::new(item("hopper_minecart")).into());
        }
    }
}

/// Flips a lever, if one is where the dice say.
fn poke(sim: &mut Sim, rng: &mut GameRng) {
    let places: Vec<_> = site().blocks().collect();
    for pos in [(); 12].map(|()| places[rng.index(places.len())]) {
        if sim.dimensions.overworld.world.get(pos).behaviour() == Behaviour::Lever {
            sim.blocks(Overworld).operate(pos).unwrap();
        }
    }
}

type Standing = Vec<(BlockPos, &'static State, Option<BlockEntity>)>;

fn standing(sim: &Sim) -> Standing {
    let world = &sim.dimensions.overworld.world;
    let filled = surroundings().blocks().filter(|&pos| !world.get(pos).is_air() && pos.y >= GROUND);
    filled.map(|pos| (pos, world.get(pos), world.block_entity(pos).cloned())).collect()
}

/// How many there are of each item, as blocks, in slots and boxes, on the move and on the floor.
fn census(sim: &Sim) -> BTreeMap<&'static str, u32> {
    let mut stacks = Vec::new();
    for (_, block, block_entity) in standing(sim) {
        let block = if let Some(BlockEntity::Moving(moving)) = block_entity { moving.state } else { block };
        stacks.extend(block.block.item().map(|item| ItemStack::new(item, 1)));
        stacks.extend(block_entity.iter().flat_map(BlockEntity::slots).flatten());
    }
    for entity in sim.dimensions.overworld.entities.values() {
        match &entity.kind {
            EntityKind::Item { stack, .. } => stacks.push(*stack),
            EntityKind::Cart(cart) => stacks.extend(cart.slots.iter().flatten().chain([&ItemStack::new(cart.item, 1)])),
            other => panic!("{other:?} has come from nowhere"),
        }
    }
    let mut counts = BTreeMap::new();
    for stack in stacks.iter().flat_map(|stack| stack.contents().iter().flatten().chain([stack])) {
        *counts.entry(stack.item.name.as_str()).or_default() += u32::from(stack.count);
    }
    counts
}

fn quiet_scene() -> Scene {
    let mut scene = Scene::flat();
    scene.teleport(-20.5, 4.0, -20.5);
    scene.load_around_player();
    scene.tick(3);
    scene
}

#[test]
fn no_hopper_piston_or_cart_makes_or_loses_an_item() {
    let mut strokes = 0;
    for seed in 0..40 {
        let (mut scene, mut rng) = (quiet_scene(), GameRng::new(seed, 0));
        build(&mut scene.sim, &mut rng);
        let before = census(&scene.sim);
        for step in 0..30 {
            for _ in 0..5 {
                poke(&mut scene.sim, &mut rng);
                scene.tick(rng.within(0..=5));
            }
            assert_eq!(census(&scene.sim), before, "seed {seed}, step {step}");
            strokes += standing(&scene.sim).iter().filter(|it| it.1.behaviour() == Behaviour::MovingPiston).count();
        }
    }
    assert!(strokes > 200, "only {strokes} blocks were seen moving");
}

#[test]
fn wire_does_the_same_with_its_fast_path_as_by_the_plain_rules() {
    for seed in 0..16 {
        let outcomes = [false, true].map(|is_plain| {
            let (mut scene, mut rng) = (quiet_scene(), GameRng::new(seed, 0));
            if is_plain {
                scene.sim.dimensions.overworld.use_plain_wire_rules();
            }
            build(&mut scene.sim, &mut rng);
            let steps = (0..100).map(|_| {
                poke(&mut scene.sim, &mut rng);
                scene.tick(rng.within(0..=4));
                // The serials of the scheduled ticks hold the order of all the updates so far.
                scene.sim.dimensions.overworld.chunk_entities().into_values().collect::<Vec<ChunkEntities>>()
            });
            (steps.collect::<Vec<_>>(), standing(&scene.sim))
        });
        assert!(outcomes[0] == outcomes[1], "seed {seed}");
    }
}

#[test]
fn a_save_in_the_middle_of_a_game_ticks_work_resumes_to_the_same_result() {
    /// So little that a game tick's work takes many ticks.
    const BUDGET: u32 = 30;
    let mut saves_in_mid_work = 0;
    for seed in 0..4 {
        let outcomes = [false, true].map(|is_interrupted| {
            let (home, mut rng) = (Home::flat(), GameRng::new(seed, 0));
            let open = || {
                let mut operator = Operator::of(Host::open(&home.saves(), "w", HostMode::Batch).unwrap());
                operator.host.sim.machine_budget = BUDGET;
                operator.host.load_around_players();
                operator
            };
            let mut operator = open();
            operator.run("gamerule doMobSpawning false; tick 3");
            build(&mut operator.host.sim, &mut rng);
            for _ in 0..12 {
                poke(&mut operator.host.sim, &mut rng);
                operator.run(&format!("tick {}", rng.within(1..=40)));
                if is_interrupted {
                    saves_in_mid_work += u32::from(operator.host.sim.dimensions.overworld.schedule.is_mid_game_tick());
                    operator.host.save_now().unwrap();
                    drop(operator);
                    operator = open();
                }
            }
            operator.run("tick 30");
            (standing(&operator.host.sim), operator.host.sim.dimensions.overworld.chunk_entities())
        });
        assert!(outcomes[0].0 == outcomes[1].0, "the blocks differ with seed {seed}");
        assert_eq!(outcomes[0].1, outcomes[1].1, "seed {seed}");
    }
    assert!(saves_in_mid_work >= 12, "only {saves_in_mid_work} saves were in the middle of a game tick");
}
