//! What grows and what withers.

use glam::DVec3;
use tuxel::content::property::AGE;
use tuxel::sim::PlayerAction;
use tuxel::space::Region;

use crate::support::scene::{GROUND, Scene, at};

const MINUTE: u32 = 3600;

fn count(scene: &Scene, name: &str) -> usize {
    Region::around(at(8, 12, 8), 12).blocks().filter(|&pos| scene.name_at(pos) == name).count()
}

#[test]
fn a_sapling_becomes_a_tree_whose_leaves_go_once_it_is_felled() {
    for wood in ["oak", "birch", "spruce", "jungle", "acacia", "cherry"] {
        let mut scene = Scene::flat();
        let (log, leaves) = (format!("{wood}_log"), format!("{wood}_leaves"));
        scene.set(at(8, GROUND, 8), &format!("{wood}_sapling"));
        scene.tick(5 * MINUTE);
        let crown = count(&scene, &leaves);
        assert!(scene.name_at(at(8, GROUND, 8)) == log && crown > 10, "{wood}");
        scene.tick(MINUTE);
        assert_eq!(count(&scene, &leaves), crown, "{wood}");

        let logs: Vec<_> = Region::around(at(8, 20, 8), 16).blocks().filter(|&pos| scene.name_at(pos) == log).collect();
        logs.into_iter().for_each(|pos| scene.set(pos, "air"));
        scene.tick(2 * MINUTE);
        assert_eq!(count(&scene, &leaves), 0, "{wood}");
    }
}

#[test]
fn a_sapling_waits_for_room() {
    let mut scene = Scene::flat();
    scene.set(at(8, GROUND, 8), "oak_sapling");
    scene.set(at(8, GROUND + 2, 8), "glass");
    scene.tick(5 * MINUTE);
    assert_eq!(scene.name_at(at(8, GROUND, 8)), "oak_sapling");
    scene.set(at(8, GROUND + 2, 8), "air");
    scene.tick(5 * MINUTE);
    assert_eq!(scene.name_at(at(8, GROUND, 8)), "oak_log");
}

#[test]
fn leaves_that_a_player_places_stay() {
    let mut scene = Scene::flat();
    scene.hold("oak_leaves", 1);
    scene.look_at(DVec3::new(0.5, 4.0, -1.5));
    scene.action(PlayerAction::Place);
    scene.tick(MINUTE);
    assert_eq!(scene.name_at(at(0, GROUND, -2)), "oak_leaves");
}

#[test]
fn grass_spreads_over_bare_soil_dies_under_a_block_and_then_all_is_still() {
    let mut scene = Scene::flat();
    scene.fill(at(5, 3, 5), at(9, 3, 9), "dirt");
    scene.set(at(12, GROUND, 12), "stone");
    scene.tick(6 * MINUTE);
    assert_eq!((scene.name_at(at(7, 3, 7)), scene.name_at(at(12, 3, 12))), ("grass_block", "dirt"));
    assert!(scene.sim.dimensions.overworld.schedule.is_empty());
}

#[test]
fn wheat_is_sown_ripens_sooner_by_water_and_yields_more_seed() {
    let mut scene = Scene::flat();
    scene.set(at(3, 3, -2), "water");
    scene.look_at(DVec3::new(0.5, 3.95, -1.5));
    for name in ["wooden_hoe", "wheat_seeds"] {
        scene.hold(name, 1);
        assert_eq!(scene.action(PlayerAction::Place), None);
    }
    let (wet, dry) = (at(0, GROUND, -2), at(20, GROUND, 20));
    scene.set(dry.below(), "farmland");
    scene.set(dry, "wheat");
    scene.tick(8 * MINUTE);
    assert_eq!(scene.get(wet), "wheat[age=7]");
    assert!((3..7).contains(&scene.sim.dimensions.overworld.world.get(dry).amount(AGE)));
    scene.sim.acting(scene.id).start_digging(wet).unwrap();
    scene.tick(2);
    assert!(scene.carried("wheat") == 1 && scene.carried("wheat_seeds") >= 1);
}

#[test]
fn a_cactus_grows_three_high_and_falls_when_cut() {
    let mut scene = Scene::flat();
    scene.set(at(8, 3, 8), "sand");
    scene.set(at(8, GROUND, 8), "cactus");
    scene.tick(15 * MINUTE);
    assert_eq!(count(&scene, "cactus"), 3);
    scene.set(at(8, GROUND, 8), "air");
    assert_eq!((count(&scene, "cactus"), scene.sim.dimensions.overworld.entities.len()), (0, 2));
}
