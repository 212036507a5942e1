//! No sequence of steps makes or loses an item.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::content::ItemStack;
use tuxel::host::{Host, HostMode};
use tuxel::sim::{ContainerId, Damage, DamageCause, EntityKind, InventoryAction, PlayerId, Sim, Slot};
use tuxel::space::BlockPos;

use crate::support::home::Home;

const CHEST: BlockPos = BlockPos::new(1, 4, 0);
const FURNACE: BlockPos = BlockPos::new(-1, 4, 0);

/// Each kind of item with its wear, wherever it is.
fn census(sim: &Sim) -> BTreeMap<&'static str, (u32, u32)> {
    let carried = sim.players.values().flat_map(|player| player.inventory.stacks());
    let stored = [CHEST, FURNACE].into_iter().filter_map(|pos| sim.dimensions.overworld.world.block_entity(pos));
    let lying = sim.dimensions.overworld.entities.values().filter_map(|entity| match entity.kind {
        EntityKind::Item { stack, .. } => Some(stack),
        _ => None,
    });
    let mut census = BTreeMap::new();
    for stack in
        carried.chain(stored.flat_map(|block_entity| block_entity.slots().iter().flatten().copied())).chain(lying)
    {
        assert!((1..=stack.item.stack).contains(&stack.count), "{stack:?}");
        let (count, wear) = census.entry(stack.item.name.as_str()).or_insert((0, 0));
        (*count, *wear) = (*count + u32::from(stack.count), *wear + u32::from(stack.wear));
    }
    census
}

fn enter(mut host: Host) -> (Host, [PlayerId; 2]) {
    let players = ["ann", "bob"].map(|name| host.join(name).unwrap());
    host.load_around_players();
    (host, players)
}

fn any_slot(rng: &mut ChaCha8Rng) -> Slot {
    match rng.random_range(0..8) {
        0 => Slot::Armor(rng.random_range(0..5)),
        1 => Slot::Stored(ContainerId::Block(FURNACE), rng.random_range(0..4)),
        2 | 3 => Slot::Stored(ContainerId::Block(CHEST), rng.random_range(0..28)),
        _ => Slot::Carried(rng.random_range(0..37)),
    }
}

#[test]
fn moving_dropping_dying_saving_and_loading_keep_every_item() {
    for seed in 0..3 {
        let (home, rng) = (Home::flat(), &mut ChaCha8Rng::seed_from_u64(seed));
        home.exec("setblock 1 4 0 chest; setblock -1 4 0 furnace; use 1 4 0; use -1 4 0");
        let saves = home.saves();
        let (mut host, mut players) = enter(Host::open(&saves, "w", HostMode::Batch).unwrap());
        // Nothing here can be smelted, so the furnace only holds things.
        let goods = ["dirt", "coal", "stick", "iron_pickaxe", "iron_helmet", "leather_boots", "oak_sign", "bucket"];
        for index in 0..70 {
            let item = saves.content().unwrap().item(goods[rng.random_range(0..goods.len())]).unwrap();
            let wear = if item.durability > 0 { rng.random_range(0..9) } else { 0 };
            host.sim
                .acting(players[index % 2])
                .give(ItemStack { wear, ..ItemStack::new(item, rng.random_range(1..=item.stack)) });
        }
        let (expected, mut done) = (census(&host.sim), 0);
        for step in 0..1500 {
            let (id, from, count) = (players[rng.random_range(0..2)], any_slot(rng), rng.random_range(0..90));
            let open = [None, Some(CHEST), Some(FURNACE)][rng.random_range(0..3)].map(ContainerId::Block);
            let action = match rng.random_range(0..100) {
                0 => {
                    host.save_now().unwrap();
                    drop(host);
                    (host, players) = enter(Host::open(&saves, "w", HostMode::Batch).unwrap());
                    None
                }
                1 => {
                    host.sim.acting(id).hurt(Damage::new(30, DamageCause::Fall));
                    None
                }
                2..8 => {
                    (0..count).for_each(|_| host.tick());
                    None
                }
                8..15 => Some(InventoryAction::Respawn),
                15..20 => Some(InventoryAction::Sort(open)),
                20..23 => Some(InventoryAction::Throw { from, count }),
                23..26 => open.map(InventoryAction::TakeAll),
                26..29 => open.map(InventoryAction::StoreMatching),
                29..45 => Some(InventoryAction::Send { from, open }),
                _ => Some(InventoryAction::Move { from, to: any_slot(rng), count }),
            };
            done += u32::from(action.clone().is_some_and(|action| host.sim.acting(id).perform(action).is_ok()));
            assert_eq!(census(&host.sim), expected, "seed {seed}, step {step}: {action:?}");
        }
        assert!(done > 500, "only {done} actions were allowed");
    }
}
