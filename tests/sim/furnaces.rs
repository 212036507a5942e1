//! Smelting, and what becomes of the fuel.

use tuxel::content::ItemStack;
use tuxel::content::property::LIT;
use tuxel::sim::{ContainerId, InventoryAction, Slot};
use tuxel::space::DimensionId::Overworld;
use tuxel::world::{BlockEntity, Furnace};

use crate::support::scene::{GROUND, Scene, at, item};

#[test]
fn a_furnace_smelts_over_time_for_as_long_as_its_fuel_lasts() {
    let (mut scene, pos) = (Scene::flat(), at(1, GROUND, 0));
    scene.set(pos, "furnace");
    scene.sim.acting(scene.id).use_block(pos).unwrap();
    scene.hold("sand", 10);
    scene.hold("coal", 1);
    for slot in 0..2 {
        scene
            .sim
            .acting(scene.id)
            .perform(InventoryAction::Send { from: Slot::Carried(slot), open: Some(ContainerId::Block(pos)) })
            .unwrap();
    }
    let counts = |scene: &Scene| -> Vec<u8> {
        scene
            .sim
            .dimensions
            .overworld
            .world
            .block_entity(pos)
            .unwrap()
            .slots()
            .iter()
            .map(|slot| slot.map_or(0, |stack| stack.count))
            .collect()
    };
    scene.tick(620);
    assert_eq!((counts(&scene), scene.sim.dimensions.overworld.world.get(pos).is(LIT)), (vec![8, 0, 2], true));
    scene.tick(3600);
    assert_eq!((counts(&scene), scene.sim.dimensions.overworld.world.get(pos).is(LIT)), (vec![2, 0, 8], false));
}

#[test]
fn a_furnace_keeps_or_spills_the_bucket_of_its_fuel() {
    for (buckets, stays, spilt) in [(1, "bucket", 0), (2, "lava_bucket", 1)] {
        let (mut scene, pos) = (Scene::flat(), at(9, GROUND, 0));
        scene.set(pos, "furnace");
        let slots = [Some(ItemStack::new(item("sand"), 1)), Some(ItemStack::new(item("lava_bucket"), buckets)), None];
        scene
            .sim
            .dimensions
            .overworld
            .world
            .set_block_entity(pos, Some(BlockEntity::Furnace(Furnace { slots, ..Furnace::default() })));
        scene.sim.blocks(Overworld).container_changed(ContainerId::Block(pos));
        scene.tick(60);
        assert_eq!(
            scene.sim.dimensions.overworld.world.block_entity(pos).unwrap().slots()[Furnace::FUEL],
            Some(ItemStack::new(item(stays), 1))
        );
        assert_eq!(scene.sim.dimensions.overworld.entities.len(), spilt);
    }
}
