//! Water that shares a block's space.

use tuxel::sim::{GameMode, PlayerAction};

use crate::support::scene::{GROUND, SLICE, Scene, at};

const WET_SLAB: &str = "oak_slab[type=bottom,waterlogged=true]";

#[test]
fn a_waterlogged_block_is_a_source_until_it_is_dried() {
    let mut scene = Scene::from_side(["...."]);
    scene.set(at(0, GROUND, SLICE), WET_SLAB);
    scene.settle();
    assert_eq!((scene.side(), scene.get(at(0, GROUND, SLICE))), (vec!["?123".to_owned()], WET_SLAB.to_owned()));
    scene.set(at(0, GROUND, SLICE), "oak_slab");
    scene.settle();
    assert_eq!(scene.side(), ["?..."]);
}

#[test]
fn its_water_stays_behind_a_side_that_is_closed() {
    for (facing, expected) in [("east", "1?.."), ("west", ".?12")] {
        let mut scene = Scene::from_side(["....", "#.##"]);
        scene.set(at(1, GROUND + 1, SLICE), &format!("oak_stairs[facing={facing},waterlogged=true]"));
        scene.settle();
        assert_eq!(scene.side(), [expected, "#.##"], "{facing}");
    }
}

#[test]
fn flowing_water_neither_fills_a_dry_block_nor_washes_it_away() {
    let mut scene = Scene::from_side(["W..."]);
    scene.set(at(2, GROUND, SLICE), "rail");
    scene.settle();
    assert_eq!(
        (scene.side()[0].as_str(), scene.get(at(2, GROUND, SLICE)).as_str()),
        ("W1?.", "rail[shape=north_south]")
    );
}

#[test]
fn a_bucket_fills_and_empties_a_block_and_digging_leaves_the_water() {
    let (mut scene, slab) = (Scene::flat(), at(0, GROUND, -2));
    scene.set(slab, "oak_slab");
    scene.look_at(slab.corner() + 0.5);
    scene.hold("water_bucket", 1);
    let use_held = |scene: &mut Scene, name| {
        scene.player_mut().inventory.hold(crate::support::scene::item(name));
        assert_eq!(scene.action(PlayerAction::Place), None);
        scene.tick(14);
        scene.get(slab)
    };
    assert_eq!(use_held(&mut scene, "water_bucket"), WET_SLAB);
    assert_eq!(use_held(&mut scene, "bucket"), "oak_slab[type=bottom]");
    assert_eq!(use_held(&mut scene, "water_bucket"), WET_SLAB);
    scene.player_mut().mode = GameMode::Creative;
    assert_eq!(scene.action(PlayerAction::Dig), None);
    scene.tick(2);
    assert_eq!(scene.get(slab), "water[level=0]");
}

#[test]
fn a_block_that_is_placed_in_a_source_keeps_its_water() {
    let (mut scene, pool) = (Scene::flat(), at(0, GROUND - 1, -1));
    scene.set(pool, "water");
    scene.look_at(pool.corner() + glam::DVec3::new(0.5, 0.0, 0.2));
    scene.hold("oak_slab", 1);
    assert_eq!(scene.action(PlayerAction::Place), None);
    assert_eq!(scene.get(pool), WET_SLAB);
}

#[test]
fn a_head_in_a_waterlogged_block_or_in_kelp_is_under_water() {
    for block in ["kelp", "rail[waterlogged=true]"] {
        let mut scene = Scene::flat();
        let (full, state) = (scene.player().vitals.breath, crate::support::scene::state(block));
        scene
            .sim
            .dimensions
            .overworld
            .world
            .edit(|writer| (0..4).for_each(|y| _ = writer.set(at(0, GROUND + y, 0), state)));
        scene.tick(30);
        assert!(scene.player().vitals.breath < full, "{block}");
    }
}
