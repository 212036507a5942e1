//! Circuits at rest, and more work than a tick has room for.

use tuxel::sim::{EntityKind, EventKind, MACHINE_BUDGET, REDSTONE_TICK};
use tuxel::space::Region;

use crate::support::circuit::{ORIGIN, spot};
use crate::support::scene::{GROUND, Scene, at};

#[test]
fn a_circuit_at_rest_has_nothing_to_do() {
    let mut scene = Scene::flat();
    scene.fill(spot(0, 0).below(), spot(12, 1).below(), "stone");
    let parts = [
        "redstone_block",
        "redstone_wire",
        "repeater[facing=west]",
        "comparator[facing=west]",
        "redstone_lamp",
        "piston[facing=east]",
        "obsidian",
    ];
    parts.into_iter().zip(0..).for_each(|(part, x)| scene.set(spot(x, 0), part));
    scene.wait(10);
    let revision = scene.sim.dimensions.overworld.world.revision();
    scene.wait(10);
    assert!(scene.is_on(spot(4, 0)) && (0..7).all(|x| !scene.sim.dimensions.overworld.schedule.has(spot(x, 0))));
    assert_eq!(scene.sim.dimensions.overworld.world.revision(), revision);
}

#[test]
fn a_change_to_a_huge_net_touches_only_the_wire_in_reach() {
    let mut scene = Scene::flat();
    scene.fill(at(-60, GROUND, -60), at(60, GROUND, 60), "redstone_wire");
    scene.set(ORIGIN, "lever");
    let revision = scene.sim.dimensions.overworld.world.revision();
    scene.work(ORIGIN);
    let powered = Region::around(ORIGIN, 20).blocks().filter(|&pos| scene.power(pos) > 0).count() as u64;
    assert_eq!(powered, 2 * 15 * 16);
    assert!(scene.sim.dimensions.overworld.world.revision() - revision < 2 * powered);
}

#[test]
fn runaway_clocks_slow_circuits_down_in_step_and_leave_water_alone() {
    let mut scene = Scene::wired(["/>>>-", ".....", "/>-.."]);
    scene.set(spot(1, 2), "repeater[facing=west,delay=4]");
    scene.add_runaway_clocks();
    scene.tick(30);
    scene.set(at(40, GROUND, 40), "water");
    scene.work(spot(0, 2));
    scene.work(spot(0, 0));
    let mut arrivals = [0; 2];
    for tick in 1..=900 {
        let revision = scene.sim.dimensions.overworld.world.revision();
        scene.tick(1);
        assert!(
            scene.sim.dimensions.overworld.world.revision() - revision < MACHINE_BUDGET.into(),
            "too much changed in one tick"
        );
        for (arrival, end) in arrivals.iter_mut().zip([spot(4, 0), spot(2, 2)]) {
            *arrival += u32::from(!scene.is_on(end));
        }
        assert_eq!(scene.name_at(at(42, GROUND, 40)) == "water", tick >= 30);
    }
    assert!(3 * REDSTONE_TICK < arrivals[0] && arrivals[0] < arrivals[1] && arrivals[1] < 900, "{arrivals:?}");
}

#[test]
fn a_flood_does_not_delay_a_circuit() {
    let mut scene = Scene::wired(["/>>>-"]);
    scene.fill(at(10, 40, 10), at(70, 40, 70), "water");
    scene.tick(15);
    scene.work(ORIGIN);
    assert_eq!(scene.trace(spot(4, 0), 4), "0001");
}

#[test]
fn a_heap_of_tnt_all_explodes_one_block_a_tick() {
    let mut scene = Scene::flat();
    scene.fill(at(30, GROUND, 30), at(37, GROUND + 7, 37), "tnt");
    scene.set(at(29, GROUND, 30), "redstone_block");
    let mut explosions = 0;
    for _ in 0..1500 {
        scene.tick(1);
        let now = scene.events.drain(..).filter(|event| matches!(event, EventKind::Exploded)).count();
        let lit = scene
            .sim
            .dimensions
            .overworld
            .entities
            .values()
            .filter(|entity| matches!(entity.kind, EntityKind::Tnt { .. }))
            .count();
        assert!(now <= 1 && lit <= 128);
        explosions += now;
    }
    assert_eq!(explosions, 512);
}
