//! Using chests, buckets, boats, bows, signs and the inventory.

use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::sim::{EntityKind, Intent, InventoryAction, PlayerAction, Refusal};
use tuxel::world::BlockEntity;

use crate::support::scene::{GROUND, Scene, at, item};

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

/// A save has such stacks once a pack has made an item stack less high.
#[test]
fn sorting_keeps_stacks_that_are_too_high() {
    let mut scene = Scene::flat();
    scene.player_mut().inventory.slots.fill(Some(ItemStack::new(item("water_bucket"), 3)));
    scene.sim.acting(scene.id).perform(InventoryAction::Sort(None)).unwrap();
    assert_eq!(scene.carried("water_bucket"), 36 * 3);
}
