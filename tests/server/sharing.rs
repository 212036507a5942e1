//! Two players at one chest or one dropped item, in the same tick.

use tuxel::host::Host;
use tuxel::host::commands::Caller;
use tuxel::sim::{ContainerId, InventoryAction, PlayerId, Slot};
use tuxel::space::BlockPos;

use crate::server::rig::flat_world;
use crate::support::scene::item;

const CHEST: BlockPos = BlockPos::new(2, 4, 0);

/// They stand on the same spot, and the first has ten diamonds.
fn pair() -> (Host, [PlayerId; 2]) {
    let mut host = flat_world();
    let players = ["ann", "bob"].map(|name| host.join(name).unwrap());
    for line in ["setblock 2 4 0 chest", "use 2 4 0", "give diamond 10", "tick 1"] {
        host.run_line(Caller { player: players[0], is_operator: true }, line).unwrap();
    }
    (host, players)
}

fn carried(host: &Host) -> u32 {
    let stacks = host.sim.players.values().flat_map(|player| player.inventory.stacks());
    stacks.map(|stack| u32::from(stack.count)).sum()
}

#[test]
fn a_stack_in_a_chest_goes_to_one_of_two_who_take_it() {
    let (mut host, [ann, bob]) = pair();
    host.sim
        .acting(ann)
        .perform(InventoryAction::Send { from: Slot::Carried(0), open: Some(ContainerId::Block(CHEST)) })
        .unwrap();
    assert_eq!(carried(&host), 0);
    let from = Slot::Stored(ContainerId::Block(CHEST), 0);
    host.sim.acting(bob).perform(InventoryAction::Move { from, to: Slot::Carried(3), count: 4 }).unwrap();
    host.sim.acting(ann).perform(InventoryAction::Move { from, to: Slot::Carried(3), count: 10 }).unwrap();
    host.sim.acting(bob).perform(InventoryAction::Send { from, open: Some(ContainerId::Block(CHEST)) }).unwrap();
    assert_eq!([ann, bob].map(|id| host.sim.player(id).inventory.count(&[item("diamond")])), [6, 4]);
}

#[test]
fn a_dropped_stack_goes_to_one_of_two_who_stand_on_it() {
    let (mut host, [ann, _]) = pair();
    host.sim.acting(ann).perform(InventoryAction::Throw { from: Slot::Carried(0), count: 10 }).unwrap();
    assert_eq!(carried(&host), 0);
    (0..20).for_each(|_| host.tick());
    let place = host.sim.dimensions.overworld.entities.values().next().unwrap().body.position;
    host.sim.players.values_mut().for_each(|player| player.body.position = place.with_y(4.0));
    (0..300).for_each(|_| host.tick());
    assert_eq!((carried(&host), host.sim.dimensions.overworld.entities.len()), (10, 0));
}
