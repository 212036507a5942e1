//! A spectator flies through blocks and changes nothing.

use tuxel::content::ItemStack;
use tuxel::render::figures;
use tuxel::sim::{EntityKind, GameMode, Intent, Player, PlayerAction, Refusal};
use tuxel::space::DimensionId::Overworld;

use crate::support::scene::{Scene, at, item};

fn spectator() -> Scene {
    let mut scene = Scene::flat();
    scene.hold("stone", 5);
    scene.player_mut().set_mode(GameMode::Spectator);
    scene
}

#[test]
fn a_spectator_passes_through_walls_lava_and_the_ground_unharmed() {
    let mut scene = spectator();
    scene.fill(at(-1, 4, -6), at(1, 7, -2), "stone");
    scene.set(at(0, 4, -4), "lava");
    scene.walk(60);
    assert!(scene.position().z < -8.0 && scene.position().y == 4.0, "{}", scene.position());
    scene.act(120, Intent { rise: -1.0, ..Intent::default() });
    assert_eq!((scene.position().y, scene.player().vitals.health), (0.0, 20));
    scene.player_mut().set_mode(GameMode::Survival);
    assert!(!scene.player().flying);
}

#[test]
fn a_spectator_touches_nothing_and_is_not_seen() {
    let mut scene = spectator();
    scene.set(at(0, 4, 0), "stone_pressure_plate");
    scene.set(at(0, 5, -1), "chest");
    let stack = ItemStack::new(item("apple"), 1);
    scene.sim.spawn(Overworld, glam::DVec3::new(1.5, 4.0, 0.5), EntityKind::Item { stack, persistent: true });
    for action in [PlayerAction::Dig, PlayerAction::Place, PlayerAction::Drop, PlayerAction::ToggleFlight] {
        assert_eq!(scene.action(action), Some(Refusal::Spectating));
    }
    assert_eq!(scene.sim.acting(scene.id).use_block(at(0, 5, -1)), Err(Refusal::Spectating));
    assert_eq!(scene.sim.acting(scene.id).start_digging(at(0, 5, -1)), Err(Refusal::Spectating));
    scene.act(600, Intent { digging: true, ..Intent::default() });
    assert_eq!((scene.name_at(at(0, 5, -1)), scene.carried("stone"), scene.carried("apple")), ("chest", 5, 0));
    assert_eq!(scene.get(at(0, 4, 0)), "stone_pressure_plate[powered=false]");

    let other = scene.sim.add_player(Player::new("ada".to_owned(), &scene.sim));
    assert!(figures(&scene.sim, other, 1.0).iter().all(|figure| figure.name.is_none()));
}
