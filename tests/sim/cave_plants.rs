//! What grows in caves, as a player places and uses it.

use glam::DVec3;
use tuxel::sim::PlayerAction;
use tuxel::space::DimensionId::Overworld;

use crate::support::scene::{GROUND, Scene, at};

const MINUTE: u32 = 3600;

#[test]
fn a_planted_vine_grows_down_and_bears_berries_that_can_be_picked() {
    let mut scene = Scene::flat();
    let [roof, top] = [3, 2].map(|y| at(0, GROUND + y, -2));
    scene.set(roof, "stone");
    scene.hold("glow_berries", 1);
    scene.look_at(roof.floor_center());
    assert_eq!(scene.action(PlayerAction::Place), None);
    assert_eq!(scene.get(top), "cave_vines[age=19,berries=false]");
    scene.tick(9 * MINUTE);
    let names = [2, 1, 0].map(|y| scene.name_at(at(0, GROUND + y, -2)));
    assert_eq!(names, ["cave_vines_plant", "cave_vines_plant", "cave_vines"]);

    scene.set(top, "cave_vines_plant[berries=true]");
    scene.sim.blocks(Overworld).operate(top).unwrap();
    assert_eq!(
        (scene.get(top).as_str(), scene.sim.dimensions.overworld.entities.len()),
        ("cave_vines_plant[berries=false]", 1)
    );
    scene.set(top.below(), "air");
    assert_eq!((scene.name_at(top), scene.name_at(top.below().below())), ("cave_vines", "air"));
}

#[test]
fn dripstone_tapers_as_it_is_lengthened_and_cut() {
    let mut scene = Scene::flat();
    let shape = |scene: &Scene| -> Vec<String> {
        let thickness =
            |y| Some(scene.get(at(3, GROUND + y, 3)).split_once("thickness=")?.1.split(',').next()?.to_owned());
        (0..4).filter_map(thickness).collect()
    };
    for y in 0..4 {
        scene.set(at(3, GROUND + y, 3), "pointed_dripstone");
    }
    assert_eq!(shape(&scene), ["middle", "middle", "frustum", "tip"]);
    scene.set(at(3, GROUND + 2, 3), "air");
    assert_eq!(shape(&scene), ["frustum", "tip"]);
}

#[test]
fn lichen_clings_to_the_side_that_is_aimed_at_and_goes_with_it() {
    let mut scene = Scene::flat();
    let (wall, lichen) = (at(0, GROUND + 1, -3), at(0, GROUND + 1, -2));
    scene.set(wall, "stone");
    scene.hold("glow_lichen", 1);
    scene.look_at(wall.center() + DVec3::Z * 0.5);
    assert_eq!(scene.action(PlayerAction::Place), None);
    assert_eq!(scene.get(lichen), "glow_lichen[down=false,east=false,north=true,south=false,up=false,west=false]");
    scene.set(wall, "air");
    assert_eq!(scene.name_at(lichen), "air");
}
