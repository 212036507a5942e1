//! Effects, and the perks of enchanted tools.

use tuxel::content::{Dose, Effect, ItemStack};
use tuxel::sim::{Intent, PlayerAction};

use super::workshops::enchanted;
use crate::support::scene::{Scene, at, item};

fn after_drinking(potion: &str) -> Scene {
    let mut scene = Scene::flat();
    scene.hold(potion, 1);
    assert_eq!(scene.action(PlayerAction::Place), None);
    scene
}

#[test]
fn a_bottle_is_filled_drunk_and_left() {
    let mut scene = Scene::flat();
    scene.set(at(0, 3, -2), "water");
    scene.hold("glass_bottle", 1);
    scene.look_at(at(0, 4, -2).floor_center());
    assert_eq!(scene.action(PlayerAction::Place), None);
    assert_eq!((scene.carried("water_bottle"), scene.name_at(at(0, 3, -2))), (1, "water"));
    scene.tick(30);
    scene.action(PlayerAction::Place);
    assert_eq!([scene.carried("water_bottle"), scene.carried("glass_bottle")], [0, 1]);
}

#[test]
fn swiftness_and_leaping_do_as_they_say_and_wear_off() {
    let walked = |mut scene: Scene| {
        scene.walk(120);
        0.5 - scene.position().z
    };
    assert!((walked(after_drinking("swiftness_potion")) / walked(Scene::flat()) - 1.2).abs() < 0.01);
    let mut scene = after_drinking("strong_leaping_potion");
    scene.act(1, Intent { jump: true, ..Intent::default() });
    scene.tick(25);
    assert!(scene.position().y > 6.5);
    scene.tick(90 * 60);
    assert_eq!((scene.player().effects.0.len(), scene.player().vitals.health), (0, 20));
}

#[test]
fn healing_heals_poison_does_not_kill_and_milk_cures() {
    let mut scene = Scene::flat();
    scene.player_mut().vitals.food = 10;
    scene.sim.acting(scene.id).take_dose(Dose { effect: Effect::Poison, level: 2, seconds: 60 });
    scene.tick(40 * 60);
    assert_eq!(scene.player().vitals.health, 2);
    scene.hold("milk_bucket", 1);
    scene.action(PlayerAction::Place);
    scene.tick(60);
    scene.hold("strong_healing_potion", 1);
    scene.action(PlayerAction::Place);
    scene.tick(120);
    assert_eq!((scene.player().vitals.health, scene.carried("bucket")), (14, 1));
}

#[test]
fn fire_resistance_lasts_a_swim_in_lava() {
    let mut scene = after_drinking("fire_resistance_potion");
    scene.fill(at(-1, 2, -1), at(1, 3, 1), "lava");
    scene.tick(10 * 60);
    assert_eq!(scene.player().vitals.health, 20);
}

/// Digs `count` of a block, and returns the ticks that it took.
fn dig(scene: &mut Scene, tool: ItemStack, block: &str, count: u32) -> u64 {
    scene.player_mut().inventory.slots[0] = Some(tool);
    let start = scene.sim.ticks;
    for _ in 0..count {
        scene.set(at(1, 4, 0), block);
        scene.sim.acting(scene.id).start_digging(at(1, 4, 0)).unwrap();
        scene.tick_until("the block", |scene| scene.player().dig.is_none());
    }
    scene.sim.ticks - start
}

#[test]
fn enchanted_pickaxes_dig_faster_get_more_last_longer_or_keep_the_block() {
    let [mut plain, mut quick, mut lucky, mut sturdy, mut gentle] = [(); 5].map(|()| Scene::flat());
    let usual = dig(&mut plain, ItemStack::new(item("diamond_pickaxe"), 1), "diamond_ore", 40);
    assert!(dig(&mut quick, enchanted("diamond_pickaxe", "efficiency", 5), "diamond_ore", 40) * 2 < usual);
    dig(&mut lucky, enchanted("diamond_pickaxe", "fortune", 3), "diamond_ore", 40);
    dig(&mut sturdy, enchanted("diamond_pickaxe", "unbreaking", 3), "diamond_ore", 40);
    dig(&mut gentle, enchanted("diamond_pickaxe", "silk_touch", 1), "diamond_ore", 40);
    assert_eq!((plain.carried("diamond"), plain.player().experience.0), (40, 280));
    assert!((80..=100).contains(&lucky.carried("diamond")));
    assert!((3..20).contains(&sturdy.player().inventory.slots[0].unwrap().wear));
    assert_eq!((gentle.carried("diamond_ore"), gentle.carried("diamond"), gentle.player().experience.0), (40, 0, 0));
}
