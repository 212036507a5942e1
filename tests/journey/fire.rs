//! Fire, magma and the heat of the Nether.

use tuxel::content::ItemStack;
use tuxel::sim::{GameRule, PlayerAction};
use tuxel::space::DimensionId::{Nether, Overworld};
use tuxel::space::{Face, Region};
use tuxel::world::{BlockEntity, Container};
use tuxel::worldgen::Terrain;

use crate::support::journey::Traveller;
use crate::support::scene::{Scene, at, item};

#[test]
fn fire_spares_wood_unless_the_rule_is_on_and_lasts_on_netherrack() {
    for spreads in [false, true] {
        let mut scene = Scene::flat();
        scene.sim.options.set_rule(GameRule::FireTick, spreads);
        scene.fill(at(-3, 3, -8), at(3, 3, -2), "oak_planks");
        scene.fill(at(-1, 4, -4), at(1, 6, -4), "oak_planks");
        scene.set(at(3, 3, 0), "netherrack");
        scene.hold("flint_and_steel", 1);
        for floor in [at(0, 3, -3), at(3, 3, 0)] {
            scene.look_at(floor.step(Face::Up).floor_center());
            assert_eq!(scene.action(PlayerAction::Place), None);
            assert_eq!(scene.name_at(floor.above()), "fire");
        }
        scene.tick(60 * 60);
        let planks = Region::around(at(0, 4, -5), 4).blocks().filter(|&pos| scene.name_at(pos) == "oak_planks").count();
        assert_eq!(
            (planks < 49 + 9, scene.name_at(at(0, 4, -3)), scene.name_at(at(3, 4, 0))),
            (spreads, "air", "fire")
        );
    }
}

#[test]
fn with_the_rule_on_a_lasting_fire_takes_the_wood_beside_it_in_the_end() {
    let mut scene = Scene::flat();
    scene.sim.options.set_rule(GameRule::FireTick, true);
    scene.set(at(0, 3, -3), "netherrack");
    let wood = [at(-1, 4, -3), at(1, 4, -3), at(0, 4, -4), at(0, 5, -3)];
    wood.into_iter().for_each(|pos| scene.set(pos, "oak_planks"));
    scene.hold("flint_and_steel", 1);
    scene.look_at(at(0, 4, -3).floor_center() + glam::DVec3::Z * 0.4);
    assert_eq!(scene.action(PlayerAction::Place), None);
    scene.tick(120 * 60);
    assert_eq!(wood.map(|pos| scene.name_at(pos)), ["air"; 4]);
}

#[test]
fn a_dispenser_pours_no_water_in_the_nether() {
    for (dimension, poured) in [(Overworld, "water"), (Nether, "air")] {
        let mut traveller = Traveller::new(1, Terrain::Void);
        traveller.put(dimension, at(0, 41, 0));
        traveller.fill(at(-4, 40, -4), at(4, 40, 4), "stone");
        traveller.fill(at(2, 41, 2), at(2, 41, 2), "dispenser[facing=up]");
        let mut container = Container::empty(9);
        container.slots[0] = Some(ItemStack::new(item("water_bucket"), 1));
        traveller.host.sim.dimensions[dimension]
            .world
            .set_block_entity(at(2, 41, 2), Some(BlockEntity::Container(container)));
        traveller.fill(at(3, 41, 2), at(3, 41, 2), "redstone_block");
        traveller.tick(30);
        assert_eq!(traveller.name_at(at(2, 42, 2)), poured);
    }
}

#[test]
fn magma_burns_all_but_those_who_sneak() {
    for (sneaks, health) in [(true, 20..=20), (false, 15..=18)] {
        let mut scene = Scene::flat();
        scene.player_mut().sneaking = sneaks;
        scene.set(at(0, 3, 0), "magma_block");
        scene.tick(3 * 60);
        assert!(health.contains(&scene.player().vitals.health));
    }
}
