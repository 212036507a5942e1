//! Fishing, cake, hives, pots, campfires, paintings and frames.

use tuxel::content::ItemStack;
use tuxel::sim::{PlayerAction, Refusal};

use super::workshops::enchanted;
use crate::support::scene::{Scene, at};

fn use_on(scene: &mut Scene, pos: tuxel::space::BlockPos) -> Option<Refusal> {
    scene.look_at(pos.floor_center() + glam::DVec3::Y * 0.2);
    let refusal = scene.action(PlayerAction::Place);
    scene.tick(30);
    refusal
}

#[test]
fn a_fish_is_caught_only_while_it_bites() {
    let mut scene = Scene::flat();
    scene.hold("fishing_rod", 1);
    let reel = |scene: &mut Scene| {
        scene.tick(50);
        scene.action(PlayerAction::Place)
    };
    assert_eq!(reel(&mut scene), Some(Refusal::NoWaterAhead));
    scene.fill(at(-2, 3, -8), at(2, 3, -3), "water");
    assert_eq!([reel(&mut scene), reel(&mut scene)], [None, Some(Refusal::NoBite)]);
    for _ in 0..10 {
        assert_eq!(reel(&mut scene), None);
        scene.tick_until("a bite", |scene| scene.player().line.unwrap().has_bite());
        assert_eq!(reel(&mut scene), None);
    }
    assert_eq!(scene.player().inventory.stacks().map(|stack| stack.count).sum::<u8>(), 11);
    assert!(scene.carried("cod") > 0 && scene.player().achieved.contains("fish"));
}

#[test]
fn a_cake_is_seven_bites_for_the_hungry() {
    let mut scene = Scene::flat();
    scene.set(at(0, 4, -2), "cake");
    assert_eq!(use_on(&mut scene, at(0, 4, -2)), Some(Refusal::NotHungry));
    for bites in 0..7 {
        assert_eq!(scene.get(at(0, 4, -2)), format!("cake[bites={bites}]"));
        scene.player_mut().vitals.food = 10;
        scene.sim.acting(scene.id).use_block(at(0, 4, -2)).unwrap();
        assert_eq!(scene.player().vitals.food, 13);
    }
    assert_eq!(scene.name_at(at(0, 4, -2)), "air");
}

#[test]
fn a_full_hive_gives_combs_or_honey_once() {
    for (tool, got, count) in [("shears", "honeycomb", 3), ("glass_bottle", "honey_bottle", 1)] {
        let mut scene = Scene::flat();
        scene.set(at(0, 5, -2), "beehive[honey_level=5]");
        scene.hold(tool, 2);
        assert_eq!(use_on(&mut scene, at(0, 5, -2)), None);
        assert!(use_on(&mut scene, at(0, 5, -2)).is_some());
        assert_eq!(scene.carried(got), count);
    }
}

#[test]
fn a_pot_takes_a_plant_and_gives_it_back() {
    let mut scene = Scene::flat();
    scene.set(at(0, 4, -1), "flower_pot");
    scene.hold("poppy", 1);
    use_on(&mut scene, at(0, 4, -1));
    assert_eq!((scene.name_at(at(0, 4, -1)), scene.carried("poppy")), ("potted_poppy", 0));
    use_on(&mut scene, at(0, 4, -1));
    scene.tick(30);
    assert_eq!((scene.name_at(at(0, 4, -1)), scene.carried("poppy")), ("flower_pot", 1));
}

#[test]
fn a_campfire_cooks_four_pieces_and_spills_what_is_left() {
    let mut scene = Scene::flat();
    scene.set(at(0, 4, -1), "campfire");
    scene.hold("beef", 6);
    let refusals = [(); 5].map(|()| use_on(&mut scene, at(0, 4, -1)));
    assert_eq!(refusals, [None, None, None, None, Some(Refusal::NoRoom)]);
    scene.tick(24 * 60);
    scene.sim.acting(scene.id).start_digging(at(0, 4, -1)).unwrap();
    scene.tick(5 * 60);
    scene.walk(20);
    assert_eq!([scene.carried("cooked_beef"), scene.carried("beef")], [3, 3]);
}

#[test]
fn a_frame_gives_back_the_very_item_even_when_its_wall_is_dug() {
    let mut scene = Scene::flat();
    scene.fill(at(-2, 4, -2), at(2, 6, -2), "dirt");
    scene.hold("item_frame", 1);
    scene.look_at(at(0, 5, -2).center());
    assert_eq!(scene.action(PlayerAction::Place), None);
    let sword = ItemStack { wear: 7, ..enchanted("iron_sword", "looting", 2) };
    scene.sim.acting(scene.id).give(sword);
    scene.tick(30);
    scene.action(PlayerAction::Place);
    assert_eq!(scene.player().inventory.stacks().count(), 0);
    assert_eq!(scene.sim.dimensions.overworld.entities.values().next().unwrap().label(), "Item Frame: Iron Sword");
    scene.sim.acting(scene.id).start_digging(at(0, 5, -2)).unwrap();
    scene.tick(120);
    assert!(scene.player().inventory.stacks().any(|stack| stack == sword) && scene.carried("item_frame") == 1);
    assert!(scene.sim.dimensions.overworld.entities.is_empty());
}

#[test]
fn a_painting_is_as_large_as_its_wall_allows_and_comes_down_with_a_tap() {
    for (top, side) in [(5, 1.0), (6, 2.0)] {
        let mut scene = Scene::flat();
        scene.fill(at(-2, 4, -2), at(2, top, -2), "stone");
        scene.hold("painting", 1);
        scene.look(0.0, -60.0);
        assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::NoWall));
        scene.look_at(at(0, 5, -2).center());
        scene.action(PlayerAction::Place);
        assert_eq!(scene.sim.dimensions.overworld.entities.values().next().unwrap().kept().unwrap().size, [side; 2]);
        scene.action(PlayerAction::Dig);
        assert_eq!((scene.carried("painting"), scene.name_at(at(0, 5, -2))), (1, "stone"));
    }
}
