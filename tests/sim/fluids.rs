//! What falls and what flows.

use tuxel::sim::EntityKind;

use crate::support::scene::{GROUND, SLICE, Scene, at};

fn settled<const N: usize>(rows: [&str; N]) -> Scene {
    let mut scene = Scene::from_side(rows);
    scene.settle();
    assert!(scene.sim.dimensions.overworld.schedule.len() < 200, "only the grass under the box still waits");
    scene
}

#[test]
fn sand_falls_into_a_dug_hole() {
    let mut scene = Scene::from_side(["s.", "#.", "##"]);
    scene.dig(0, 1);
    scene.settle();
    assert_eq!(scene.side(), ["..", "s.", "##"]);
}

#[test]
fn a_column_falls_in_order_and_through_water() {
    assert_eq!(settled(["s", "g", "s", ".", ".", "W"]).side(), [".", ".", ".", "s", "g", "s"]);
}

#[test]
fn sand_that_lands_on_a_torch_becomes_an_item() {
    let scene = settled(["s", ".", "i"]);
    assert_eq!(scene.side(), [".", ".", "i"]);
    let kinds: Vec<_> = scene.sim.dimensions.overworld.entities.values().map(|entity| &entity.kind).collect();
    assert!(matches!(kinds[..], [EntityKind::Item { stack, .. }] if stack.item.name == "sand"), "{kinds:?}");
}

#[test]
fn water_spreads_seven_blocks_and_drains_when_its_source_goes() {
    let mut scene = settled(["W........."]);
    assert_eq!(scene.side(), ["W1234567.."]);
    scene.dig(0, 0);
    scene.settle();
    assert_eq!(scene.side(), [".........."]);
}

#[test]
fn water_on_open_ground_makes_a_diamond() {
    let mut scene = Scene::flat();
    scene.set(at(16, GROUND, 16), "water");
    scene.settle();
    for (x, z) in (-9i32..=9).flat_map(|x| (-9i32..=9).map(move |z| (x, z))) {
        let steps = x.abs() + z.abs();
        let expected = if steps <= 7 { format!("water[level={steps}]") } else { "air".to_owned() };
        assert_eq!(scene.get(at(16 + x, GROUND, 16 + z)), expected);
    }
}

#[test]
fn water_falls_and_spreads_again_below() {
    let mut scene = settled(["W.........", "##........", "##........"]);
    assert_eq!(scene.side(), ["W12.......", "##8.......", "##81234567"]);
    scene.dig(0, 2);
    scene.settle();
    assert_eq!(scene.side(), ["..........", "##........", "##........"]);
}

#[test]
fn a_source_in_the_air_falls_and_then_spreads_by_a_block() {
    assert_eq!(settled([".W.", "...", "..."]).side(), ["1W1", "888", "888"]);
}

#[test]
fn water_makes_for_the_nearest_way_down_that_it_sees() {
    assert_eq!(settled(["....W..", ".#####."]).side(), ["....W12", ".#####8"]);
    assert_eq!(settled(["..W......", "########."]).side(), ["21W123456", "########8"]);
}

#[test]
fn two_sources_of_water_make_a_third_and_lava_does_not() {
    assert_eq!(settled(["W.W"]).side(), ["WWW"]);
    assert_eq!(settled(["L.L"]).side(), ["L2L"]);
}

#[test]
fn lava_is_slower_and_shorter() {
    let mut scene = Scene::from_side(["L....", "#####", "W...."]);
    scene.tick(70);
    assert_eq!(scene.side(), ["L....", "#####", "W1234"]);
    scene.settle();
    assert_eq!(scene.side()[0], "L246.");
}

#[test]
fn lava_and_water_make_rock() {
    assert_eq!(settled(["W.L"]).side(), ["W1O"]);
    assert_eq!(settled(["L", ".", "W"]).side(), ["L", "8", "#"]);
    let mut scene = settled(["L.#."]);
    scene.set(at(2, GROUND, SLICE), "water");
    assert_eq!(scene.side(), ["LcW."]);
}

#[test]
fn water_washes_a_torch_away() {
    let scene = settled(["W.i"]);
    assert_eq!((scene.side(), scene.sim.dimensions.overworld.entities.len()), (vec!["W12".to_owned()], 1));
}

#[test]
fn a_flood_is_spread_over_ticks_and_still_completes() {
    let mut scene = Scene::flat();
    scene.fill(at(-20, 8, -20), at(19, 8, 19), "water");
    scene.tick(15);
    let fallen = |scene: &Scene, y| {
        (-20..20).flat_map(|x| (-20..20).map(move |z| at(x, y, z))).filter(|&pos| scene.name_at(pos) == "water").count()
    };
    assert!((1..=256).contains(&fallen(&scene, 7)));
    scene.settle();
    assert_eq!(fallen(&scene, GROUND), 1600);
}

#[test]
fn water_waits_while_nobody_is_near() {
    let mut scene = Scene::from_side(["W.."]);
    scene.teleport(300.5, 4.0, 0.5);
    scene.settle();
    assert_eq!(scene.side(), ["W.."]);
    scene.teleport(0.5, 4.0, 0.5);
    scene.settle();
    assert_eq!(scene.side(), ["W12"]);
}
