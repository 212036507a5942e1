//! Items that lie in the world, and how they get there.

use tuxel::content::ItemStack;
use tuxel::sim::{EntityKind, GameMode, InventoryAction, PlayerAction, Slot};
use tuxel::space::DimensionId::Overworld;

use crate::support::scene::{GROUND, Scene, at, item};

const FIVE_MINUTES: u32 = 5 * 60 * 60;

fn lying(scene: &Scene) -> Vec<(&'static str, u8)> {
    scene.lying().iter().map(|stack| (stack.item.name.as_str(), stack.count)).collect()
}

#[test]
fn an_item_far_from_every_player_still_falls_when_its_floor_goes() {
    let mut scene = Scene::flat();
    scene.set(at(30, 9, 0), "stone");
    let stack = ItemStack::new(item("dirt"), 1);
    scene.sim.spawn(Overworld, at(30, 10, 0).floor_center(), EntityKind::Item { stack, persistent: true });
    let height = |scene: &Scene| {
        scene.sim.dimensions.overworld.entities.values().map(|entity| entity.body.position.y).sum::<f64>()
    };
    scene.tick(45);
    assert_eq!(height(&scene), 10.0);
    scene.set(at(30, 9, 0), "air");
    scene.tick(60);
    assert_eq!(height(&scene), 4.0);
}

#[test]
fn like_items_in_one_block_join_and_those_that_are_kept_stay() {
    let mut scene = Scene::flat();
    let drops = [("dirt", true, 100), ("sand", true, 3), ("dirt", false, 2), ("iron_axe", true, 2)];
    for (name, persistent, count) in drops {
        let kind = EntityKind::Item { stack: ItemStack::new(item(name), 1), persistent };
        (0..count).for_each(|_| _ = scene.sim.spawn(Overworld, at(30, GROUND, 0).floor_center(), kind.clone()));
    }
    scene.tick(300);
    assert_eq!(lying(&scene), [("dirt", 64), ("dirt", 36), ("sand", 3), ("dirt", 2), ("iron_axe", 1), ("iron_axe", 1)]);
    scene.tick(FIVE_MINUTES);
    assert_eq!(lying(&scene), [("dirt", 64), ("dirt", 36), ("sand", 3), ("iron_axe", 1), ("iron_axe", 1)]);
}

#[test]
fn what_is_dropped_stays_only_in_survival() {
    for (mode, left) in [(GameMode::Survival, 1), (GameMode::Creative, 0)] {
        let mut scene = Scene::flat();
        scene.player_mut().mode = mode;
        scene.hold("dirt", 1);
        scene.sim.acting(scene.id).perform(InventoryAction::Throw { from: Slot::Carried(0), count: 1 }).unwrap();
        scene.teleport(0.5, 4.0, 20.5);
        scene.tick(FIVE_MINUTES);
        assert_eq!(lying(&scene).len(), left, "{mode:?}");
    }
}

#[test]
fn a_stack_that_runs_out_is_replaced_from_the_hotbar_too() {
    let mut scene = Scene::flat();
    scene.player_mut().inventory.slots[..2].copy_from_slice(&[1, 64].map(|n| Some(ItemStack::new(item("dirt"), n))));
    scene.look_at(at(0, GROUND, -2).floor_center());
    assert_eq!(scene.action(PlayerAction::Place), None);
    assert_eq!(scene.player().inventory.held(), Some(ItemStack::new(item("dirt"), 64)));
}
