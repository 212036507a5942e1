//! Wire, and what power passes through.

use tuxel::content::property::POWER;
use tuxel::sim::shaped;
use tuxel::space::Face;

use crate::support::circuit::{ORIGIN, spot};
use crate::support::scene::{Scene, state};

fn shape(scene: &Scene, column: i32, row: i32) -> [&'static str; 4] {
    Face::COMPASS
        .map(|side| scene.sim.dimensions.overworld.world.get(spot(column, row)).value_named(side.name()).unwrap())
}

#[test]
fn power_fades_by_one_a_block_and_takes_no_time() {
    let mut scene = Scene::wired(["/----------------"]);
    scene.work(spot(0, 0));
    assert!((1..=16).map(|x| scene.power(spot(x, 0))).eq((0..=15).rev()));
    scene.work(spot(0, 0));
    assert!((1..=16).all(|x| scene.power(spot(x, 0)) == 0));
}

#[test]
fn a_loop_of_wire_does_not_hold_power() {
    let mut scene = Scene::wired(["R---", ".-.-", ".---"]);
    assert_eq!(scene.power(spot(3, 2)), 11);
    scene.set(spot(0, 0), "air");
    assert!(!scene.is_on(spot(1, 0)) && !scene.is_on(spot(3, 2)));
}

#[test]
fn wire_is_a_cross_a_line_or_a_corner() {
    let scene = Scene::wired(["-.--.--.-^", "......-..."]);
    assert_eq!(shape(&scene, 0, 0), ["side"; 4]);
    assert_eq!(shape(&scene, 2, 0), ["none", "side", "none", "side"]);
    assert_eq!(shape(&scene, 6, 0), ["none", "none", "side", "side"]);
    assert_eq!(shape(&scene, 8, 0), ["side"; 4], "the side of a repeater is nothing to join");
}

#[test]
fn a_dot_powers_only_what_is_under_it() {
    let mut scene = Scene::stacked(["-*", "R."]);
    let (wire, lamp) = (ORIGIN.above(), spot(1, 0).above());
    assert!(scene.is_on(lamp));
    scene.work(wire);
    assert_eq!(scene.get(wire), "redstone_wire[east=none,north=none,power=15,south=none,west=none]");
    assert_eq!(scene.trace(lamp, 3), "110");
    scene.work(wire);
    assert!(scene.is_on(lamp));
}

#[test]
fn wire_powers_only_what_it_points_at() {
    let mut scene = Scene::wired(["..*.", "R--*"]);
    assert!(scene.is_on(spot(3, 1)) && !scene.is_on(spot(2, 0)));
    scene.set(spot(2, 2), "redstone_wire");
    assert_eq!(scene.trace(spot(3, 1), 3), "110", "it has turned away");
}

#[test]
fn wire_climbs_and_descends_unless_a_solid_block_cuts_it() {
    let mut scene = Scene::stacked(["..-..", "R-#--"]);
    assert_eq!((scene.power(spot(4, 0)), shape(&scene, 1, 0)), (12, ["none", "up", "none", "side"]));
    for (cover, power) in [("stone", 0), ("glass", 12), ("oak_slab[type=double]", 0), ("oak_slab", 12)] {
        scene.set(spot(1, 0).above(), cover);
        assert_eq!(scene.power(spot(4, 0)), power, "{cover}");
    }
}

#[test]
fn power_goes_up_glass_and_slabs_but_not_down() {
    for ground in ["R-g-", "R-_-"] {
        let scene = Scene::stacked(["..-.", ground]);
        assert_eq!((scene.power(spot(2, 0).above()), scene.power(spot(3, 0))), (14, 0));
    }
}

#[test]
fn weak_power_works_parts_and_only_strong_power_feeds_wire() {
    for (row, is_on) in [
        ("R-#-", false),
        ("R-#*", true),
        ("R-#>", true),
        ("R>#-", true),
        ("R>g-", false),
        ("R>_*", false),
        ("R>T*", false),
        (".R#*", false),
        ("R>##*", false),
        ("R>**", true),
    ] {
        assert_eq!(Scene::wired([row]).is_on(spot(row.len() as i32 - 1, 0)), is_on, "{row}");
    }
}

#[test]
fn a_circuit_works_in_whatever_order_it_is_put_down() {
    let parts = ["redstone_torch", "redstone_wire", "repeater[facing=west]", "stone", "redstone_wire", "redstone_lamp"];
    for (start, stride) in (0..6).flat_map(|start| [(start, 1), (start, 5)]) {
        let mut scene = Scene::flat();
        for x in (0..6).map(|n| (start + n * stride) % 6) {
            scene.set(spot(x, 0), parts[x as usize]);
            scene.wait(2);
        }
        assert!(scene.is_on(spot(5, 0)), "from {start} by {stride}");
    }
}

#[test]
fn wire_drops_when_its_floor_goes() {
    let mut scene = Scene::wired(["R--*"]);
    scene.set(spot(1, 0).below(), "air");
    scene.wait(2);
    assert_eq!(
        (scene.row(4).as_str(), scene.is_on(spot(3, 0)), scene.sim.dimensions.overworld.entities.len()),
        ("R.-*", false, 1)
    );
}

#[test]
fn wire_from_a_file_without_shapes_gets_those_that_it_would_take() {
    let scene = Scene::stacked(["..-..", "R-#--"]);
    for pos in [spot(1, 0), spot(2, 0).above(), spot(3, 0), spot(4, 0)] {
        let bare = state("redstone_wire").with(POWER, scene.power(pos));
        assert_eq!(
            shaped(&|at| scene.sim.dimensions.overworld.world.get(at), pos, bare),
            scene.sim.dimensions.overworld.world.get(pos)
        );
    }
}
