//! The body, crafting, furnaces, beds, boats and goals.

use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::content::property::LIT;
use tuxel::sim::{
    ContainerId, Damage, DamageCause, Difficulty, EntityKind, EventKind, GameMode, Intent, InventoryAction,
    PlayerAction, Refusal, Slot, TimeOfDay,
};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;
use tuxel::world::{BlockEntity, Furnace};

use crate::support::scene::{GROUND, Scene, at, item, state};

fn health(scene: &Scene) -> u8 {
    scene.player().vitals.health
}

fn craft(scene: &mut Scene, name: &str, times: u32) -> Result<(), String> {
    scene.sim.acting(scene.id).craft_item(item(name), times).map_err(|refusal| refusal.to_string())
}

#[test]
fn a_fall_costs_a_point_for_each_block_past_three() {
    for (height, left) in [(3.0, 20), (4.0, 19), (10.0, 13), (22.0, 1), (23.0, 0), (500.0, 0)] {
        let mut scene = Scene::flat();
        scene.teleport(0.5, 4.0 + height, 0.5);
        scene.tick_until("the landing", |scene| scene.player().body.on_ground);
        assert_eq!(health(&scene), left, "from {height}");
    }
}

#[test]
fn water_of_any_depth_breaks_a_fall_and_creative_feels_none() {
    for height in [10.0, 33.3, 200.0] {
        let mut scene = Scene::flat();
        scene.set(at(0, 3, 0), "water");
        scene.teleport(0.5, height, 0.5);
        scene.tick(300);
        assert_eq!(health(&scene), 20, "from {height}");
    }
    let mut scene = Scene::flat();
    scene.player_mut().set_mode(GameMode::Creative);
    scene.teleport(0.5, 60.0, 0.5);
    scene.tick(200);
    assert_eq!((health(&scene), scene.position().y), (20, 4.0));
}

#[test]
fn breath_runs_out_under_water_and_then_it_hurts() {
    let mut scene = Scene::flat();
    scene.fill(at(-1, GROUND, -1), at(1, 8, 1), "stone");
    scene.fill(at(0, GROUND, 0), at(0, 8, 0), "water");
    scene.tick(14 * 60);
    assert_eq!(health(&scene), 20);
    scene.tick(12 * 60);
    assert_eq!(scene.player().killed_by.as_deref(), Some("lack of air"));
}

#[test]
fn lava_hurts_and_burns_on_until_water_puts_it_out() {
    let mut scene = Scene::flat();
    scene.set(at(0, 3, 0), "lava");
    scene.set(at(9, 3, 0), "water");
    scene.tick(30);
    assert_eq!(health(&scene), 16);
    scene.teleport(5.5, 4.0, 0.5);
    scene.tick(125);
    assert_eq!(health(&scene), 14);
    scene.teleport(9.5, 3.0, 0.5);
    scene.tick(100);
    assert_eq!(health(&scene), 14);
}

#[test]
fn hunger_goes_as_far_as_the_difficulty_allows() {
    for (difficulty, left) in
        [(Difficulty::Peaceful, 20), (Difficulty::Easy, 10), (Difficulty::Normal, 1), (Difficulty::Hard, 0)]
    {
        let mut scene = Scene::flat();
        scene.sim.options.difficulty = difficulty;
        scene.player_mut().vitals.food = 0;
        scene.tick(120 * 60);
        assert_eq!(health(&scene), left, "{difficulty}");
    }
}

#[test]
fn eating_restores_food_and_food_restores_health() {
    let mut scene = Scene::flat();
    scene.hold("bread", 2);
    assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::NotHungry));
    (scene.player_mut().vitals.food, scene.player_mut().vitals.health) = (14, 15);
    scene.tick(600);
    assert_eq!(health(&scene), 15);
    scene.action(PlayerAction::Place);
    assert_eq!((scene.player().vitals.food, scene.carried("bread")), (19, 1));
    scene.tick(1200);
    assert_eq!(health(&scene), 20);
}

#[test]
fn armour_is_worn_by_using_it_and_softens_blows_but_not_falls() {
    let mut scene = Scene::flat();
    for piece in ["iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots"] {
        scene.hold(piece, 1);
        scene.action(PlayerAction::Place);
    }
    scene.sim.acting(scene.id).hurt(Damage::new(10, DamageCause::Explosion));
    assert_eq!(health(&scene), 16);
    scene.sim.acting(scene.id).hurt(Damage::new(10, DamageCause::Fall));
    assert_eq!(health(&scene), 6);
    assert!(scene.player().inventory.armor.iter().all(|piece| piece.unwrap().wear == 1));
}

#[test]
fn the_dead_leave_their_items_for_good_at_a_marked_place() {
    let mut scene = Scene::flat();
    scene.hold("diamond", 70);
    scene.teleport(20.5, 40.0, 0.5);
    scene.tick(200);
    assert_eq!((scene.carried("diamond"), scene.player().grave.map(|grave| grave.pos)), (0, Some(at(20, GROUND, 0))));
    scene.sim.acting(scene.id).perform(InventoryAction::Respawn).unwrap();
    assert_eq!((health(&scene), scene.position()), (20, DVec3::new(0.5, 4.0, 0.5)));
    scene.tick(10 * 3600);
    scene.look(90.0, 0.0);
    scene.walk(330);
    assert_eq!((scene.carried("diamond"), scene.player().grave), (70, None));
}

#[test]
fn a_world_can_let_the_dead_keep_their_items() {
    let mut scene = Scene::flat();
    scene.sim.options.keep_inventory = true;
    scene.hold("diamond", 3);
    scene.sim.acting(scene.id).hurt(Damage::new(20, DamageCause::Fall));
    scene.sim.acting(scene.id).perform(InventoryAction::Respawn).unwrap();
    assert_eq!((scene.carried("diamond"), scene.sim.dimensions.overworld.entities.len()), (3, 0));
}

#[test]
fn a_bed_skips_the_night_and_is_where_one_comes_back() {
    let (mut scene, bed) = (Scene::flat(), at(30, GROUND, 30));
    scene.set(bed, "red_bed");
    assert_eq!(scene.sim.acting(scene.id).use_block(bed), Ok(()));
    assert_eq!(scene.sim.acting(scene.id).use_block(bed), Err(Refusal::NotNight));
    scene.sim.sky.time = TimeOfDay::Midnight.ticks();
    scene.sim.acting(scene.id).use_block(bed).unwrap();
    assert_eq!((scene.sim.sky.day, scene.sim.sky.is_night()), (2, false));
    scene.sim.acting(scene.id).hurt(Damage::new(20, DamageCause::Fall));
    scene.sim.acting(scene.id).perform(InventoryAction::Respawn).unwrap();
    assert_eq!(scene.player().body.feet(), bed.above());
}

#[test]
fn the_first_recipes_are_the_familiar_ones() {
    let mut scene = Scene::flat();
    scene.hold("oak_log", 3);
    assert_eq!(craft(&mut scene, "oak_planks", 4), Err("You need 1 more Oak Log".to_owned()));
    craft(&mut scene, "oak_planks", 3).unwrap();
    craft(&mut scene, "stick", 1).unwrap();
    craft(&mut scene, "crafting_table", 1).unwrap();
    assert_eq!([scene.carried("oak_planks"), scene.carried("stick"), scene.carried("crafting_table")], [6, 4, 1]);
    assert_eq!(craft(&mut scene, "wooden_pickaxe", 1), Err("That needs a crafting table nearby".to_owned()));
    scene.set(at(2, GROUND, 2), "crafting_table");
    craft(&mut scene, "wooden_pickaxe", 1).unwrap();
    assert_eq!([scene.carried("oak_planks"), scene.carried("stick"), scene.carried("wooden_pickaxe")], [3, 2, 1]);
    assert_eq!(craft(&mut scene, "glass", 1), Err("That is made in a furnace".to_owned()));
}

#[test]
fn a_furnace_smelts_over_time_for_as_long_as_its_fuel_lasts() {
    let (mut scene, pos) = (Scene::flat(), at(1, GROUND, 0));
    scene.set(pos, "furnace");
    scene.sim.acting(scene.id).use_block(pos).unwrap();
    scene.hold("sand", 10);
    scene.hold("coal", 1);
    for slot in 0..2 {
        scene
            .sim
            .acting(scene.id)
            .perform(InventoryAction::Send { from: Slot::Carried(slot), open: Some(ContainerId::Block(pos)) })
            .unwrap();
    }
    let counts = |scene: &Scene| -> Vec<u8> {
        scene
            .sim
            .dimensions
            .overworld
            .world
            .block_entity(pos)
            .unwrap()
            .slots()
            .iter()
            .map(|slot| slot.map_or(0, |stack| stack.count))
            .collect()
    };
    scene.tick(620);
    assert_eq!((counts(&scene), scene.sim.dimensions.overworld.world.get(pos).is(LIT)), (vec![8, 0, 2], true));
    scene.tick(3600);
    assert_eq!((counts(&scene), scene.sim.dimensions.overworld.world.get(pos).is(LIT)), (vec![2, 0, 8], false));
}

#[test]
fn a_structures_chest_holds_loot_and_spills_it_when_dug() {
    let (mut scene, pos) = (Scene::flat(), at(4, GROUND, 0));
    scene.set(pos, "chest");
    scene.sim.dimensions.overworld.world.set_block_entity(pos, Some(BlockEntity::Loot("dungeon".to_owned())));
    scene.sim.acting(scene.id).use_block(pos).unwrap();
    let stacks = scene.sim.dimensions.overworld.world.block_entity(pos).unwrap().slots().iter().flatten().count();
    scene.sim.acting(scene.id).start_digging(pos).unwrap();
    scene.tick_until("the digging to end", |scene| scene.player().dig.is_none());
    assert!(stacks > 1 && scene.sim.dimensions.overworld.entities.len() == stacks);
}

#[test]
fn a_bucket_carries_water() {
    let mut scene = Scene::flat();
    scene.set(at(0, 3, -2), "water");
    scene.hold("bucket", 1);
    scene.look_at(DVec3::new(0.5, 3.9, -1.5));
    scene.action(PlayerAction::Place);
    assert_eq!((scene.name_at(at(0, 3, -2)), scene.carried("water_bucket")), ("air", 1));
    scene.look_at(DVec3::new(2.5, 4.0, 0.5));
    scene.action(PlayerAction::Place);
    assert_eq!((scene.get(at(2, GROUND, 0)).as_str(), scene.carried("bucket")), ("water[level=0]", 1));
}

#[test]
fn a_boat_is_launched_rowed_left_and_picked_up() {
    let mut scene = Scene::flat();
    scene.fill(at(-3, 2, -60), at(3, 3, -2), "water");
    scene.hold("oak_boat", 1);
    scene.look_at(DVec3::new(0.5, 4.0, -2.5));
    assert_eq!(scene.action(PlayerAction::Place), None);
    scene.tick(60);
    scene.action(PlayerAction::Place);
    scene.walk(240);
    assert!(scene.player().vehicle.is_some() && scene.position().z < -30.0, "{}", scene.position());
    scene.act(1, Intent { jump: true, ..Intent::default() });
    scene.tick(120);
    let boat = scene.sim.dimensions.overworld.entities.values().next().unwrap();
    assert!(matches!(boat.kind, EntityKind::Boat(_)));
    scene.look_at(boat.body.center());
    scene.action(PlayerAction::Dig);
    scene.tick(60);
    assert_eq!(scene.carried("oak_boat"), 1);
}

#[test]
fn a_bow_spends_an_arrow_that_can_be_fetched() {
    let mut scene = Scene::flat();
    scene.hold("bow", 1);
    assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::NoAmmunition));
    scene.hold("arrow", 1);
    scene.player_mut().inventory.hold(item("bow"));
    scene.fill(at(-1, GROUND, -10), at(1, 8, -10), "stone");
    scene.action(PlayerAction::Place);
    assert_eq!(scene.carried("arrow"), 0);
    scene.walk(180);
    assert_eq!(scene.carried("arrow"), 1);
}

#[test]
fn a_sign_keeps_text_and_no_control_characters() {
    let (mut scene, pos) = (Scene::flat(), at(1, GROUND, 0));
    scene.set(pos, "oak_sign");
    scene.sim.acting(scene.id).perform(InventoryAction::WriteSign(pos, "home\x1b[2J\u{9b} sweet".to_owned())).unwrap();
    assert_eq!(
        scene.sim.dimensions.overworld.world.block_entity(pos),
        Some(&BlockEntity::Sign(tuxel::world::Sign::written("home[2J sweet".to_owned())))
    );
}

#[test]
fn goals_follow_one_another_and_stay_reached() {
    let mut scene = Scene::flat();
    let goal = |scene: &Scene| scene.player().goal(scene.sim.content()).unwrap().name.as_str();
    assert_eq!(goal(&scene), "wood");
    scene.hold("birch_log", 3);
    scene.tick(20);
    craft(&mut scene, "birch_planks", 1).unwrap();
    scene.tick(20);
    assert_eq!(goal(&scene), "table");
    assert_eq!(scene.events.iter().filter(|event| matches!(event, EventKind::Achieved(..))).count(), 2);
}

/// Returns where they stand ten seconds after coming back.
fn die_and_come_back(scene: &mut Scene) -> BlockPos {
    scene.sim.acting(scene.id).kill();
    scene.sim.acting(scene.id).respawn();
    scene.tick(600);
    assert_eq!(health(scene), 20);
    scene.player().body.feet()
}

#[test]
fn a_shaft_under_the_start_does_not_kill_again_and_again() {
    for (bottom, reach, ends_at) in [("lava", 0, 40), ("air", 0, 40), ("air", 6, GROUND)] {
        let mut scene = Scene::flat();
        scene.sim.start.0.y = 40.0;
        scene.fill(at(-7, GROUND, -7), at(7, 39, 7), "stone");
        scene.fill(at(-reach, GROUND, -reach), at(reach, 39, reach), "air");
        scene.set(at(0, GROUND, 0), bottom);
        assert_eq!(die_and_come_back(&mut scene).y, ends_at, "{bottom}, {reach}");
    }
}

#[test]
fn one_comes_back_beside_a_bed_that_has_no_headroom() {
    let (mut scene, foot, head) = (Scene::flat(), at(10, GROUND, 0), at(11, GROUND, 0));
    scene.fill(at(8, GROUND, -1), at(12, GROUND + 2, 1), "stone");
    scene.fill(at(9, GROUND, 0), at(11, GROUND + 1, 0), "air");
    let half = |part| state(&format!("red_bed[facing=east,part={part}]"));
    scene.sim.blocks(Overworld).set_blocks([(foot, half("foot")), (head, half("head"))]);
    for bed in [foot, head] {
        scene.sim.acting(scene.id).use_block(bed).unwrap();
        assert_eq!(die_and_come_back(&mut scene), at(9, GROUND, 0));
    }
}

#[test]
fn one_rises_out_of_a_mountain_that_has_been_built_on_the_start() {
    for height in [4.0, 4.5] {
        let mut scene = Scene::flat();
        scene.sim.start.0.y = height;
        scene.fill(at(-6, GROUND, -6), at(6, 19, 6), "stone");
        assert_eq!(die_and_come_back(&mut scene), at(0, 20, 0), "from {height}");
    }
}

/// A save has such stacks once a pack has made an item stack less high.
#[test]
fn a_creative_player_too_comes_back_clear_of_what_stands_on_the_start() {
    let mut scene = Scene::flat();
    scene.player_mut().mode = GameMode::Creative;
    scene.fill(at(-1, GROUND, -1), at(1, GROUND + 3, 1), "stone");
    let feet = die_and_come_back(&mut scene);
    assert_eq!([feet, feet.above()].map(|pos| scene.name_at(pos)), ["air"; 2]);
}

#[test]
fn sorting_keeps_stacks_that_are_too_high() {
    let mut scene = Scene::flat();
    scene.player_mut().inventory.slots.fill(Some(ItemStack::new(item("water_bucket"), 3)));
    scene.sim.acting(scene.id).perform(InventoryAction::Sort(None)).unwrap();
    assert_eq!(scene.carried("water_bucket"), 36 * 3);
}

#[test]
fn a_furnace_keeps_or_spills_the_bucket_of_its_fuel() {
    for (buckets, stays, spilt) in [(1, "bucket", 0), (2, "lava_bucket", 1)] {
        let (mut scene, pos) = (Scene::flat(), at(9, GROUND, 0));
        scene.set(pos, "furnace");
        let slots = [Some(ItemStack::new(item("sand"), 1)), Some(ItemStack::new(item("lava_bucket"), buckets)), None];
        scene
            .sim
            .dimensions
            .overworld
            .world
            .set_block_entity(pos, Some(BlockEntity::Furnace(Furnace { slots, ..Furnace::default() })));
        scene.sim.blocks(Overworld).container_changed(ContainerId::Block(pos));
        scene.tick(60);
        assert_eq!(
            scene.sim.dimensions.overworld.world.block_entity(pos).unwrap().slots()[Furnace::FUEL],
            Some(ItemStack::new(item(stays), 1))
        );
        assert_eq!(scene.sim.dimensions.overworld.entities.len(), spilt);
    }
}
