//! Dispensers, crafters and shulker boxes.

use glam::DVec3;
use tuxel::content::Content;
use tuxel::sim::{EntityKind, InventoryAction, Mob, PlayerAction};
use tuxel::space::DimensionId::Overworld;

use crate::support::circuit::spot;
use crate::support::scene::{Scene, at};

const EAST: &str = "dispenser[facing=east]";

#[test]
fn a_dispenser_uses_what_has_a_use_ahead_and_else_keeps_or_throws_it() {
    for (held, ahead, expected, left, thrown) in [
        ("water_bucket", "air", "water[level=0]", "0:1 bucket", 0),
        ("water_bucket", "stone", "stone", "", 1),
        ("bucket", "lava", "air", "0:1 lava_bucket", 0),
        ("bucket", "oak_slab[waterlogged=true]", "oak_slab[type=bottom]", "0:1 water_bucket", 0),
        ("bone_meal", "wheat", "wheat[age=3]", "", 0),
        ("bone_meal", "air", "air", "0:1 bone_meal", 0),
        ("shulker_box", "air", "shulker_box[facing=up]", "", 0),
        ("shulker_box", "stone", "stone", "0:1 shulker_box", 0),
        ("flint_and_steel", "tnt", "air", "0:1 flint_and_steel", 0),
        ("dirt", "air", "air", "", 1),
    ] {
        let mut scene = Scene::flat();
        scene.set(spot(1, 0).below(), if ahead == "wheat" { "farmland" } else { "stone" });
        scene.set(spot(1, 0), ahead);
        scene.stock(spot(0, 0), EAST, &[(held, 1)]);
        scene.pulse(spot(0, 0));
        let outcome = (scene.get(spot(1, 0)), scene.contents(spot(0, 0)), scene.lying().len());
        assert_eq!(outcome, (expected.to_owned(), left.to_owned(), thrown), "{held} at {ahead}");
    }
}

#[test]
fn a_dispenser_lights_tnt_and_its_arrows_hurt_mobs_and_players() {
    let mut scene = Scene::flat();
    scene.stock(spot(0, 0), EAST, &[("arrow", 2)]);
    let cow = Content::builtin().species().iter().find(|species| species.name == "cow").unwrap();
    scene.sim.spawn(Overworld, spot(2, 0).floor_center(), Mob::new(cow).into());
    scene.pulse(spot(0, 0));
    scene.game_ticks(3);
    let cows: Vec<_> = scene.sim.dimensions.overworld.entities.values().map(|it| it.mob().unwrap().health).collect();
    assert_eq!(cows, [cow.health - 3]);

    scene.stock(at(-3, 4, 0), EAST, &[("arrow", 1)]);
    scene.pulse(at(-3, 4, 0));
    scene.game_ticks(3);
    assert_eq!(scene.player().vitals.health, 17);

    scene.stock(spot(0, -9), EAST, &[("tnt", 1)]);
    scene.pulse(spot(0, -9));
    assert!(scene.sim.dimensions.overworld.entities.values().any(|it| matches!(it.kind, EntityKind::Tnt { .. })));
}

#[test]
fn a_crafter_is_filled_evenly_round_its_shut_slots_and_crafts_into_a_chest() {
    let (mut scene, crafter) = (Scene::flat(), at(1, 4, 1));
    scene.stock(crafter, "crafter[orientation=east_up]", &[]);
    scene.set(at(2, 4, 1), "chest");
    scene.sim.acting(scene.id).perform(InventoryAction::ToggleSlot(crafter, 4)).unwrap();
    scene.stock(at(1, 4, 2), "hopper[facing=north]", &[("oak_planks", 10)]);
    scene.game_ticks(90);
    assert!(scene.contents(crafter).starts_with("0:2 oak_planks, 1:2 oak_planks, 2:1 oak_planks, 3:1 oak_planks, 5:1"));
    scene.pulse(crafter);
    assert_eq!([at(2, 4, 1), crafter].map(|pos| scene.contents(pos)), ["0:1 chest", "0:1 oak_planks, 1:1 oak_planks"]);
}

#[test]
fn the_shape_in_a_crafter_chooses_among_recipes_with_the_same_ingredients() {
    for (slots, product) in [("xx.......", "oak_pressure_plate"), ("x..x.....", "stick"), ("....x..x.", "stick")] {
        let mut scene = Scene::flat();
        let stacks: Vec<_> = slots.chars().map(|cell| ("oak_planks", u8::from(cell == 'x'))).collect();
        scene.stock(spot(0, 0), "crafter", &stacks);
        scene.pulse(spot(0, 0));
        assert_eq!(scene.lying()[0].item.name, product);
    }
}

#[test]
fn a_crafter_makes_concrete_powder_and_not_concrete() {
    let mut scene = Scene::flat();
    let stacks = [[("sand", 1); 4].as_slice(), &[("gravel", 1); 4], &[("red_dye", 1)]].concat();
    scene.stock(spot(0, 0), "crafter", &stacks);
    scene.pulse(spot(0, 0));
    assert_eq!(scene.lying()[0].item.name, "red_concrete_powder");
}

#[test]
fn a_shulker_box_keeps_its_items_when_it_is_dug_pushed_or_blown_up() {
    let removals: [fn(&mut Scene); 3] = [
        |scene| {
            scene.look_at(at(0, 4, -2).center());
            scene.action(PlayerAction::Dig);
        },
        |scene| {
            scene.set(at(0, 4, -3), "piston[facing=south]");
            scene.set(at(0, 4, -4), "redstone_block");
        },
        |scene| scene.sim.explode(Overworld, at(0, 4, -2).center() + DVec3::NEG_Z * 0.1, 0.9),
    ];
    for remove in removals {
        let mut scene = Scene::flat();
        scene.stock(at(0, 4, -2), "shulker_box", &[("diamond", 5), ("dirt", 0), ("bow", 1)]);
        remove(&mut scene);
        scene.tick_until("the box to break", |scene| scene.name_at(at(0, 4, -2)) != "shulker_box");
        scene.teleport(0.5, 4.0, -0.6);
        scene.tick_until("the box to be picked up", |scene| scene.carried("shulker_box") == 1);
        assert_eq!(scene.carried("diamond"), 0);
        scene.teleport(9.5, 4.0, 0.5);
        scene.hold("shulker_box", 0);
        scene.look_at(at(9, 4, -2).floor_center());
        assert_eq!(scene.action(PlayerAction::Place), None);
        assert_eq!(scene.contents(at(9, 4, -2)), "0:5 diamond, 2:1 bow");
    }
}

#[test]
fn no_shulker_box_goes_into_another() {
    let mut scene = Scene::flat();
    scene.set(spot(0, 0), "shulker_box");
    scene.stock(spot(0, 0).above(), "hopper", &[("shulker_box", 1), ("dirt", 1)]);
    scene.game_ticks(20);
    assert_eq!(scene.contents(spot(0, 0)), "0:1 dirt");
}
