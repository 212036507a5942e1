//! Repeaters and comparators.

use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::sim::{ContainerId, InventoryAction, PlayerAction, Slot};
use tuxel::space::DimensionId::Overworld;
use tuxel::world::{BlockEntity, CHEST_SLOTS};

use crate::support::circuit::{ORIGIN, spot};
use crate::support::scene::{Scene, at, item, state};

#[test]
fn each_use_adds_a_tick_of_delay() {
    let mut scene = Scene::wired(["/>-"]);
    for expected in ["01111", "11000", "00011", "11110", "01111"] {
        scene.work(spot(0, 0));
        assert_eq!(scene.trace(spot(2, 0), 5), expected);
        scene.work(spot(1, 0));
    }
}

#[test]
fn a_repeater_restores_power_and_passes_it_one_way() {
    let scene = Scene::wired(["R--------------->-<-"]);
    assert_eq!([15, 17, 19].map(|x| scene.power(spot(x, 0))), [1, 15, 0]);
}

#[test]
fn a_repeater_stretches_a_short_pulse_to_its_delay() {
    let mut scene = Scene::wired(["/>-"]);
    scene.set(spot(1, 0), "repeater[facing=west,delay=3]");
    scene.work(spot(0, 0));
    scene.work(spot(0, 0));
    assert_eq!(scene.trace(spot(2, 0), 8), "00011100");
}

#[test]
fn a_diode_from_the_side_locks_a_repeater_and_wire_does_not() {
    let mut scene = Scene::wired(["./.", ".v.", "/>.", ".-R"]);
    scene.work(spot(0, 2));
    assert_eq!(scene.trace(spot(1, 2), 2), "01");
    scene.work(spot(1, 0));
    scene.wait(1);
    scene.work(spot(0, 2));
    scene.wait(5);
    assert_eq!(scene.get(spot(1, 2)), "repeater[delay=1,facing=west,locked=true,powered=true]");
    scene.work(spot(1, 0));
    assert_eq!(scene.trace(spot(1, 2), 3), "110");
}

#[test]
fn a_lock_wins_over_an_input_in_the_same_tick() {
    for levers in [[spot(1, 0), spot(0, 2)], [spot(0, 2), spot(1, 0)]] {
        let mut scene = Scene::wired(["./", ".v", "/>"]);
        levers.into_iter().for_each(|lever| scene.work(lever));
        assert_eq!(scene.trace(spot(1, 2), 3), "000");
    }
}

#[test]
fn a_comparator_compares_or_subtracts() {
    for (wires, compared, subtracted) in [(0, 0, 0), (2, 0, 0), (3, 13, 0), (4, 13, 1), (9, 13, 6), (16, 13, 13)] {
        let mut scene = Scene::wired(["R---=-"]);
        (1..=wires).for_each(|z| scene.set(spot(4, z), "redstone_wire"));
        scene.set(spot(4, wires + 1), "redstone_block");
        scene.wait(1);
        assert_eq!(scene.power(spot(5, 0)), compared, "{wires} wires at its side");
        scene.work(spot(4, 0));
        assert_eq!(scene.power(spot(5, 0)), subtracted, "{wires} wires at its side");
    }
}

#[test]
fn a_comparator_ignores_a_torch_or_a_powered_block_at_its_side() {
    assert_eq!(Scene::wired(["R-S-", "..i."]).power(spot(3, 0)), 15);
    assert_eq!(Scene::wired(["R-S-", "R>#."]).power(spot(3, 0)), 15);
}

#[test]
fn strength_passes_through_comparators_and_blocks() {
    assert_eq!(Scene::wired(["R----=#==#-"]).power(spot(10, 0)), 12);
}

#[test]
fn a_comparator_reads_how_full_a_chest_is_also_through_a_block() {
    for row in [".C=-", "C#=-"] {
        let (mut scene, chest) = (Scene::wired([row]), spot(row.find('C').unwrap() as i32, 0));
        for (name, count, power) in [
            ("dirt", 1, 1),
            ("dirt", 123, 1),
            ("dirt", 124, 2),
            ("dirt", 1727, 14),
            ("dirt", 1728, 15),
            ("bow", 2, 2),
            ("dirt", 0, 0),
        ] {
            let mut slots = [None; CHEST_SLOTS];
            slots.iter_mut().zip(ItemStack::split_up(item(name), count)).for_each(|(slot, stack)| *slot = Some(stack));
            scene.sim.dimensions.overworld.world.set_block_entity(chest, Some(BlockEntity::holding(&slots)));
            scene.sim.blocks(Overworld).container_changed(ContainerId::Block(chest));
            scene.wait(1);
            assert_eq!(scene.power(spot(3, 0)), power, "{count} {name} in {row}");
        }
    }
}

#[test]
fn a_comparator_follows_what_a_player_puts_in_a_furnace() {
    let mut scene = Scene::wired(["F#=-"]);
    scene.teleport(-2.5, 4.0, -15.5);
    scene.sim.acting(scene.id).use_block(ORIGIN).unwrap();
    for (name, count) in [("sand", 64), ("coal", 1)] {
        scene.hold(name, count);
        let held = Slot::Carried(scene.player().inventory.selected);
        scene
            .sim
            .acting(scene.id)
            .perform(InventoryAction::Send { from: held, open: Some(ContainerId::Block(ORIGIN)) })
            .unwrap();
    }
    scene.wait(1);
    assert_eq!(scene.power(spot(3, 0)), 5);
    scene.set(ORIGIN, "air");
    assert_eq!(scene.trace(spot(3, 0), 2), "10");
}

#[test]
fn a_comparator_imported_without_its_output_gives_what_its_inputs_make() {
    let mut scene = Scene::wired(["/----==-.", ".......-/"]);
    scene.work(spot(0, 0));
    scene.wait(3);
    [5, 6].into_iter().for_each(|x| _ = scene.sim.dimensions.overworld.world.set_block_entity(spot(x, 0), None));
    scene.work(spot(8, 1));
    scene.work(spot(8, 1));
    assert_eq!(scene.power(spot(7, 0)), 12);
    scene.work(spot(0, 0));
    scene.wait(2);
    assert_eq!(scene.power(spot(7, 0)), 0);
}

#[test]
fn a_ring_of_comparators_without_outputs_settles() {
    let mut scene = Scene::wired(["#=#"]);
    let ring = [(1, 0, "west"), (2, 1, "north"), (1, 2, "east"), (0, 1, "south")];
    [0, 2].into_iter().for_each(|x| scene.set(spot(x, 2), "stone"));
    for (x, z, facing) in ring {
        scene
            .sim
            .dimensions
            .overworld
            .world
            .set(spot(x, z), state(&format!("comparator[facing={facing},powered=true]")));
    }
    scene.set(spot(3, 0), "redstone_wire");
    scene.wait(10);
    assert_eq!(scene.power(spot(3, 0)), 15);
}

#[test]
fn parts_are_placed_as_a_player_expects() {
    for (name, placed) in [
        ("repeater", "repeater[delay=1,facing=west,locked=false,powered=false]"),
        ("comparator", "comparator[facing=west,mode=compare,powered=false]"),
        ("piston", "piston[extended=false,facing=west]"),
        ("lever", "lever[face=floor,facing=east,powered=false]"),
        ("redstone", "redstone_wire[east=side,north=side,power=0,south=side,west=side]"),
        ("redstone_torch", "redstone_torch[lit=true]"),
    ] {
        let mut scene = Scene::flat();
        scene.hold(name, 1);
        scene.look_at(DVec3::new(3.5, 4.0, 0.5));
        assert_eq!((scene.action(PlayerAction::Place), scene.get(at(3, 4, 0)).as_str()), (None, placed));
    }
}
