//! Entities at rest sleep, and the world goes on just as if they did not.

use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::host::{Host, HostMode};
use tuxel::sim::{Cart, ContainerId, Entity, EntityKind, GameRng, Intent, InventoryAction, Mob, Slot};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Region};

use crate::support::home::Home;
use crate::support::operator::{FLAT, Operator};
use crate::support::scene::{GROUND, Scene, at, item};

const YARD: Region = Region { min: BlockPos::new(-4, GROUND - 1, -4), max: BlockPos::new(4, GROUND + 2, 4) };
const ITEMS: [&str; 4] = ["dirt", "stick", "iron_axe", "ender_pearl"];
const BLOCKS: [&str; 30] = [
    "air",
    "air",
    "air",
    "air",
    "air",
    "air",
    "stone",
    "sand",
    "ice",
    "water",
    "oak_fence",
    "oak_slab",
    "oak_trapdoor",
    "hopper",
    "hopper",
    "hopper[facing=east]",
    "chest",
    "oak_pressure_plate",
    "stone_pressure_plate",
    "heavy_weighted_pressure_plate",
    "tripwire",
    "rail",
    "rail",
    "powered_rail",
    "detector_rail",
    "activator_rail",
    "redstone_block",
    "piston[facing=up]",
    "sticky_piston[facing=east]",
    "slime_block",
];

fn awake(scene: &Scene) -> usize {
    scene.sim.dimensions.overworld.entities.awake().len()
}

fn lay(scene: &mut Scene, at: DVec3, name: &str, persistent: bool) {
    scene.sim.spawn(Overworld, at, EntityKind::Item { stack: ItemStack::new(item(name), 1), persistent });
}

fn stack(rng: &mut GameRng) -> ItemStack {
    let item = item(ITEMS[rng.index(ITEMS.len())]);
    ItemStack::new(item, rng.within(1..=item.stack.into()) as u8)
}

/// Does one thing at random in the yard, and gives the player something to do until the next.
fn meddle(scene: &mut Scene, rng: &mut GameRng) -> Intent {
    let height = [0, 1, 1, 1, 2, 3][rng.index(6)];
    let pos = YARD.min.offset(rng.index(9) as i32, height, rng.index(9) as i32);
    let point = pos.center() + rng.scatter() * 0.4;
    match rng.index(40) {
        0..14 => scene.set(pos, BLOCKS[rng.index(BLOCKS.len())]),
        14..24 => {
            let kind = EntityKind::Item { stack: stack(rng), persistent: rng.chance(0.5) };
            // Some are about to despawn.
            scene.sim.spawn(Overworld, point, kind).age = [0, 17_000][rng.index(2)];
        }
        24..27 => {
            let cart = Cart::new(item(["minecart", "chest_minecart", "hopper_minecart"][rng.index(3)]));
            scene.set(pos, "rail");
            scene.sim.spawn(Overworld, point, cart.into());
        }
        27 => _ = scene.sim.spawn(Overworld, point, EntityKind::Boat(item("oak_boat"))),
        28 => scene.stock(pos, ["hopper", "chest"][rng.index(2)], &[("stick", 62); 5]),
        29 if rng.chance(0.3) => scene.sim.explode(Overworld, point, 1.5),
        30 if rng.chance(0.2) => {
            let mob = Mob::new(scene.sim.content().saved_species("chicken").unwrap());
            scene.sim.spawn(Overworld, point, mob.into());
        }
        31 => _ = scene.sim.blocks(Overworld).operate(pos),
        32 | 33 => {
            let throw = InventoryAction::Throw { from: Slot::Carried(rng.index(4)), count: 64 };
            _ = scene.sim.acting(scene.id).perform(throw);
        }
        // From so far off, the yard is wholly or partly outside the active area.
        34 => scene.teleport([70.0, 90.0][rng.index(2)], GROUND.into(), 0.0),
        35..39 => scene.teleport(point.x, point.y, point.z),
        _ => {
            let entities = &scene.sim.dimensions.overworld.entities;
            let victim = entities.iter().nth(rng.index(entities.len() + 1)).map(|(&id, _)| id);
            if let Some(id) = victim {
                scene.sim.kill(id);
            }
        }
    }
    Intent { walk: if rng.chance(0.3) { rng.scatter().with_y(0.0) } else { DVec3::ZERO }, ..Intent::default() }
}

type Slots = Vec<Option<ItemStack>>;

/// The entities, and the yard's blocks with what they hold.
fn snapshot(scene: &Scene) -> (Vec<Entity>, Vec<(String, Slots)>) {
    let dimension = &scene.sim.dimensions.overworld;
    let entities = dimension.chunk_entities().into_values().flat_map(|column| column.entities);
    let blocks = YARD.blocks().map(|pos| (scene.get(pos), dimension.slots(ContainerId::Block(pos)).to_vec()));
    (entities.map(|(_, entity)| entity).collect(), blocks.collect())
}

fn compare_with_sleepless_twin(seed: i64) {
    let mut twins = [true, false].map(|sleeps| {
        let mut scene = Scene::flat();
        scene.player_mut().set_mode(tuxel::sim::GameMode::Creative);
        scene.player_mut().inventory.slots.fill(Some(ItemStack::new(item("stick"), 63)));
        if !sleeps {
            scene.sim.dimensions.overworld.entities.forbid_sleep();
        }
        (scene, GameRng::new(seed, 0))
    });
    let mut most_asleep = 0;
    for step in 0..400 {
        for (scene, rng) in &mut twins {
            let intent = meddle(scene, rng);
            scene.act([1, 2, 7, 30, 100][rng.index(5)], intent);
        }
        let [(sleepy, _), (sleepless, _)] = &twins;
        let [(entities, blocks), (twin_entities, twin_blocks)] = [sleepy, sleepless].map(snapshot);
        for (entity, twin) in entities.iter().zip(&twin_entities) {
            assert_eq!(entity, twin, "seed {seed}, step {step}");
        }
        assert_eq!((entities.len(), blocks), (twin_entities.len(), twin_blocks), "seed {seed}, step {step}");
        assert_eq!(sleepy.player(), sleepless.player(), "seed {seed}, step {step}");
        assert_eq!(sleepy.sim.rng, sleepless.sim.rng, "seed {seed}, step {step}");
        assert_eq!(awake(sleepless), entities.len());
        most_asleep = most_asleep.max(entities.len() - awake(sleepy));
    }
    assert_eq!(twins[0].0.events, twins[1].0.events, "seed {seed}");
    assert!(most_asleep >= 10, "seed {seed}: only {most_asleep} slept at once");
}

#[test]
fn a_busy_yard_turns_out_the_same_with_nothing_ever_asleep() {
    for seed in 0..4 {
        compare_with_sleepless_twin(seed);
    }
}

#[test]
fn items_sleep_at_the_feet_of_a_player_with_no_room_until_there_is_some() {
    let mut scene = Scene::flat();
    scene.player_mut().inventory.slots.fill(Some(ItemStack::new(item("dirt"), 1)));
    for _ in 0..500 {
        lay(&mut scene, DVec3::new(1.0, 4.0, 1.0), "iron_axe", true);
    }
    scene.tick(Entity::SETTLING_TICKS);
    assert_eq!((awake(&scene), scene.lying().len()), (0, 500));
    scene.player_mut().inventory.slots[7] = None;
    scene.tick(1);
    assert_eq!((awake(&scene), scene.lying().len(), scene.carried("iron_axe")), (0, 499, 1));
}

#[test]
fn all_that_is_lifeless_sleeps_where_it_comes_to_rest() {
    let mut scene = Scene::flat();
    let places = [0, 1, 2, 3, 4, 5].map(|index| at(10 + 4 * index, GROUND, 0));
    scene.set(places[0].below(), "water");
    scene.stock(places[1].below(), "hopper", &[("dirt", 1); 5]);
    scene.set(places[2], "oak_pressure_plate");
    for place in &places[..3] {
        lay(&mut scene, place.center(), "stick", false);
    }
    scene.set(places[3].below(), "water");
    scene.sim.spawn(Overworld, places[3].center(), EntityKind::Boat(item("oak_boat")));
    for (place, name) in places[4..].iter().zip(["chest_minecart", "hopper_minecart"]) {
        scene.set(*place, "rail");
        scene.sim.spawn(Overworld, place.center(), Cart::new(item(name)).into());
    }
    scene.tick(300);
    assert_eq!((awake(&scene), scene.sim.dimensions.overworld.entities.len()), (0, 6));
    assert_eq!(scene.sim.dimensions.overworld.schedule.busy_block_entities().count(), 0);
}

#[test]
fn a_change_wakes_only_what_it_can_move() {
    let mut scene = Scene::flat();
    scene.set(at(19, GROUND, 0), "lever[face=floor]");
    for x in [20, 24] {
        lay(&mut scene, at(x, GROUND, 0).floor_center(), "stick", true);
    }
    scene.tick(200);
    scene.sim.blocks(Overworld).operate(at(19, GROUND, 0)).unwrap();
    scene.tick(1);
    assert_eq!(awake(&scene), 0);
    scene.set(at(20, GROUND - 1, 0), "air");
    scene.tick(2);
    assert_eq!(awake(&scene), 1);
}

#[test]
fn a_save_copies_only_the_columns_in_which_something_has_changed() {
    let mut scene = Scene::flat();
    let unsaved = |scene: &mut Scene| {
        let columns = scene.sim.dimensions.overworld.take_unsaved().into_iter();
        columns.map(|(pos, contents)| (pos.x, contents.entities.len())).collect::<Vec<_>>()
    };
    for (x, persistent) in [(20.0, true), (40.0, true), (-20.0, false)] {
        lay(&mut scene, DVec3::new(x, 4.0, 0.5), "stick", persistent);
    }
    scene.tick(200);
    assert_eq!(unsaved(&mut scene), [(-2, 1), (1, 1), (2, 1)]);
    scene.teleport(20.0, 4.0, 0.5);
    scene.tick(1);
    assert_eq!(unsaved(&mut scene), [(-2, 1), (1, 0)], "one has grown older, and one has been picked up");
    assert_eq!(unsaved(&mut scene), [(-2, 1)]);
}

#[test]
fn a_save_keeps_sleepers_and_the_time_that_they_have_left() {
    let home = Home::default();
    let mut operator = Operator::of(Host::create(&home.saves(), "w", FLAT, HostMode::Batch).unwrap());
    for (x, persistent) in [(20.0, true), (40.0, false)] {
        let kind = EntityKind::Item { stack: ItemStack::new(item("stick"), 1), persistent };
        operator.host.sim.spawn(Overworld, DVec3::new(x, 4.0, 0.5), kind).age = 17_000;
    }
    operator.run("tick 300; save; tick 300; save; tick 100; tp 0 4 90; tick 500; tp 0 4 0; tick 100");
    operator.host.save_now().unwrap();
    drop(operator);
    let mut operator = Operator::of(Host::open(&home.saves(), "w", HostMode::Batch).unwrap());
    let mut left_after = |command| {
        operator.run(command);
        operator.host.sim.dimensions.overworld.entities.len()
    };
    assert_eq!([left_after("tick 199"), left_after("tick 1")], [2, 1]);
}
