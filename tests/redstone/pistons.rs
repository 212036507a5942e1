//! Pistons.

use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::sim::{EntityKind, PlayerAction};
use tuxel::space::DimensionId::Overworld;

use crate::support::circuit::{ORIGIN, spot};
use crate::support::scene::{Scene, at, item, state};

/// A row that starts with a lever, after that is turned on and after it is turned off again.
fn stroke(row: &str) -> [String; 2] {
    let mut scene = Scene::wired([row]);
    [(); 2].map(|()| {
        scene.work(ORIGIN);
        scene.wait(2);
        scene.row(row.len() as i32)
    })
}

#[test]
fn a_piston_pushes_and_a_sticky_one_pulls_one_back() {
    assert_eq!(stroke("/P#g."), ["/P|#g", "/P.#g"]);
    assert_eq!(stroke("/Y#g."), ["/Y|#g", "/Y#.g"]);
    assert_eq!(stroke("/Y.#."), ["/Y|#.", "/Y#.."]);
    assert_eq!(stroke("/YP.."), ["/Y|P.", "/YP.."]);
}

#[test]
fn twelve_blocks_are_the_limit() {
    assert_eq!(stroke("/P############.")[0], "/P|############");
    assert_eq!(stroke("/P#############.")[0], "/P#############.");
}

#[test]
fn some_blocks_are_neither_pushed_nor_pulled() {
    assert_eq!(stroke("/Y#O."), ["/Y#O."; 2]);
    assert_eq!(stroke("/YC."), ["/YC."; 2]);
    assert_eq!(stroke("/Y.F"), ["/Y|F", "/Y.F"]);
    assert_eq!(stroke("/Y.f"), ["/Y|f", "/Y.f"]);
}

#[test]
fn nothing_is_pushed_out_of_the_world() {
    let mut scene = Scene::flat();
    scene.set(at(0, 319, 0), "stone");
    scene.set(at(0, 318, 0), "piston[facing=up]");
    scene.set(at(0, 317, 0), "redstone_block");
    scene.wait(2);
    assert_eq!((scene.name_at(at(0, 319, 0)), scene.is_on(at(0, 318, 0))), ("stone", false));
}

#[test]
fn fragile_blocks_break_and_drop() {
    for (row, drop) in [("/P#f#", "poppy"), ("/P#>#", "repeater"), ("/P#-#", "redstone")] {
        let mut scene = Scene::wired([row]);
        scene.work(ORIGIN);
        scene.wait(2);
        let dropped: Vec<_> =
            scene.sim.dimensions.overworld.entities.values().map(|entity| entity.kind.clone()).collect();
        assert_eq!(scene.row(5), "/P|##");
        assert_eq!(dropped, [EntityKind::Item { stack: ItemStack::new(item(drop), 1), persistent: false }]);
    }
}

#[test]
fn a_pulse_of_one_tick_leaves_the_block_and_the_next_fetches_it() {
    let mut scene = Scene::wired(["/>Y#."]);
    for expected in ["/>Y.#", "/>Y#."] {
        scene.work(ORIGIN);
        scene.work(ORIGIN);
        scene.wait(4);
        assert_eq!(scene.row(5), expected);
    }
}

#[test]
fn power_that_is_gone_within_the_tick_moves_nothing() {
    let mut scene = Scene::wired(["/P#."]);
    scene.work(ORIGIN);
    scene.work(ORIGIN);
    scene.wait(4);
    assert_eq!(scene.row(4), "/P#.");
}

#[test]
fn a_piston_takes_no_power_from_the_front_but_does_from_above_its_neighbours() {
    assert_eq!(Scene::wired(["PR."]).row(3), "PR.");
    assert_eq!(Scene::stacked(["R..", ".P."]).row(3), ".P|");
    assert_eq!(Scene::stacked(["R...", "..P."]).row(4), "..P.");
}

#[test]
fn a_moved_block_takes_its_power_with_it() {
    let mut scene = Scene::wired(["/YR.-"]);
    for expected in ["001", "100"] {
        scene.work(ORIGIN);
        assert_eq!(scene.trace(spot(4, 0), 3), expected);
    }
}

#[test]
fn a_head_and_its_base_go_together_and_yield_one_piston() {
    for dug in [1, 2] {
        let mut scene = Scene::wired(["RY."]);
        scene.teleport(-1.0, 4.0, -15.5);
        scene.look_at(spot(dug, 0).center() + DVec3::X * 0.1);
        scene.action(PlayerAction::Dig);
        scene.wait(40);
        assert_eq!(
            (scene.row(3).as_str(), scene.carried("sticky_piston"), scene.sim.dimensions.overworld.entities.len()),
            ("R..", 1, 0)
        );
    }
}

#[test]
fn a_piston_that_is_turned_leaves_no_head_behind() {
    let mut scene = Scene::wired(["RP."]);
    scene.set(spot(1, 0), "piston[facing=up]");
    scene.wait(2);
    assert_eq!((scene.row(3).as_str(), scene.name_at(spot(1, 0).above())), ("RP.", "piston_head"));
}

#[test]
fn sand_that_is_pushed_over_a_hole_falls() {
    let mut scene = Scene::wired(["/Ps."]);
    scene.set(spot(3, 0).below(), "air");
    scene.work(ORIGIN);
    scene.wait(10);
    assert_eq!(scene.name_at(spot(3, 0).below()), "sand");
}

#[test]
fn players_and_items_are_pushed_along_and_lifted() {
    let mut scene = Scene::wired(["/P#.."]);
    let start = spot(3, 0).floor_center();
    scene.teleport(start.x, start.y, start.z);
    scene.work(ORIGIN);
    scene.wait(2);
    assert!(scene.position().abs_diff_eq(start + DVec3::X * 0.8, 1e-6), "{}", scene.position());

    scene.set(spot(0, 5), "piston[facing=up]");
    scene.set(spot(0, 5).above(), "stone_slab");
    let top = spot(0, 5).above().center();
    scene.sim.spawn(Overworld, top, EntityKind::Item { stack: ItemStack::new(item("dirt"), 1), persistent: true });
    scene.set(spot(1, 5), "redstone_block");
    scene.wait(3);
    assert_eq!(scene.sim.dimensions.overworld.entities.values().next().unwrap().body.position, top + DVec3::Y);
}

#[test]
fn a_player_rides_a_block_up_is_carried_by_honey_and_is_thrown_by_slime() {
    for (facing, block, expected) in
        [("up", "stone", [0.0, 1.0]), ("east", "honey_block", [1.0, 0.0]), ("up", "slime_block", [0.0, 6.0])]
    {
        let mut scene = Scene::flat();
        let piston = at(0, 9, 0);
        let load = if facing == "up" { piston.above() } else { piston.offset(1, 0, 0) };
        scene.set(piston, &format!("piston[facing={facing}]"));
        scene.set(load, block);
        scene.teleport(load.center().x, f64::from(load.y + 1), 0.5);
        scene.tick(30);
        let (start, mut furthest) = (scene.position(), DVec3::ZERO);
        scene.set(piston.below(), "redstone_block");
        for _ in 0..400 {
            scene.tick(1);
            furthest = furthest.max(scene.position() - start);
        }
        assert_eq!([furthest.x, furthest.y].map(|way| (way + 0.01).floor()), expected, "{block}: {furthest}");
        assert_eq!(scene.player().vitals.health, 20);
    }
}

#[test]
fn slime_and_honey_take_their_neighbours_but_not_each_other_or_glazed_terracotta() {
    for (beside, is_taken) in
        [("stone", true), ("honey_block", false), ("red_glazed_terracotta", false), ("obsidian", false)]
    {
        let mut scene = Scene::flat();
        scene.set(at(0, 9, 0), "sticky_piston[facing=east]");
        scene.set(at(1, 9, 0), "slime_block");
        scene.set(at(1, 9, 1), beside);
        scene.set(at(-1, 9, 0), "redstone_block");
        scene.wait(2);
        assert_eq!((scene.name_at(at(2, 9, 0)), scene.name_at(at(2, 9, 1)) == beside), ("slime_block", is_taken));
    }
}

#[test]
fn both_halves_of_a_door_that_a_piston_breaks_leave_one_door() {
    let mut scene = Scene::wired(["/P.."]);
    scene.set(spot(2, 0).below(), "obsidian");
    scene.fill(spot(2, 0), spot(2, 0).above(), "slime_block");
    scene
        .sim
        .blocks(Overworld)
        .set_blocks([(spot(3, 0), state("oak_door")), (spot(3, 0).above(), state("oak_door[half=upper]"))]);
    scene.work(ORIGIN);
    scene.wait(2);
    assert_eq!(scene.lying(), [ItemStack::new(item("oak_door"), 1)]);
}
