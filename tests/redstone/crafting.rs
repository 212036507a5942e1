//! Getting the parts in survival.

use tuxel::content::{Behaviour, Content};

use crate::support::scene::{Scene, at};

#[test]
fn every_part_can_be_crafted() {
    use Behaviour::*;
    let (content, mut scene) = (Content::builtin(), Scene::flat());
    scene.set(at(1, 4, 0), "crafting_table");
    let circuits = [Battery, Button, Comparator, Lamp, Lever, Piston, Plate, RedstoneTorch, Repeater, Target, Tnt];
    let machines = [Observer, Hopper, Dropper, Dispenser, Crafter, TrappedChest, NoteBlock, DaylightDetector];
    let tracks = [WeightedPlate, TripwireHook, Rail, PoweredRail, ActivatorRail, DetectorRail];
    for kind in circuits.into_iter().chain(machines).chain(tracks) {
        assert!(content.blocks().iter().any(|block| block.behaviour == kind), "{kind:?}");
        for block in content.blocks().iter().copied().filter(|block| block.behaviour == kind) {
            let item = block.item().unwrap();
            let recipe = content.recipes().iter().find(|recipe| recipe.makes == item).expect(&item.name);
            scene.player_mut().inventory = Default::default();
            recipe.needs.iter().for_each(|need| scene.hold(&need.choices[0].name, need.count.into()));
            assert_eq!(scene.sim.acting(scene.id).craft_item(item, 1), Ok(()), "{}", item.name);
        }
    }
}
