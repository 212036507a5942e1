//! Offers, frames, portals, deaths and saves make and lose no item, beyond what an offer says.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::content::ItemStack;
use tuxel::host::{Host, HostMode};
use tuxel::sim::{
    Counter, Damage, DamageCause, EntityKind, Experience, Intent, InventoryAction, PlayerAction, Slot, Workshop,
};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::Look;

use super::workshops::{enchanted, villager};
use crate::support::home::Home;
use crate::support::journey::Traveller;
use crate::support::scene::{at, item};

/// How many there are of each item with each set of enchantments, wherever they are.
type Census = BTreeMap<(&'static str, String), i64>;

fn count(census: &mut Census, stack: ItemStack, sign: i64) {
    *census.entry((&stack.item.name, stack.enchantment_labels())).or_default() += sign * i64::from(stack.count);
    census.retain(|_, count| *count != 0);
}

fn census(traveller: &Traveller) -> Census {
    let mut stacks: Vec<ItemStack> = traveller.player().inventory.stacks().collect();
    for entity in traveller.host.sim.dimensions.overworld.entities.values() {
        if let EntityKind::Item { stack, .. } = entity.kind {
            stacks.push(stack);
        } else if let Some(hanging) = entity.kept().and_then(|kept| kept.hanging) {
            stacks.extend(hanging.shown.into_iter().chain([ItemStack::new(hanging.item, 1)]));
        }
    }
    let mut census = Census::new();
    stacks.into_iter().for_each(|stack| count(&mut census, stack, 1));
    census
}

/// Takes a random offer, and changes `expected` by what it says. Returns whether it was taken.
fn deal(traveller: &mut Traveller, expected: &mut Census, rng: &mut ChaCha8Rng) -> bool {
    let dimension = &traveller.host.sim.dimensions.overworld;
    let villagers =
        dimension.entities.iter().filter(|(_, entity)| entity.mob().is_some()).map(|(&id, _)| Counter::Villager(id));
    let counters: Vec<_> = (-2..2).map(|x| Counter::Block(at(x, 4, 2))).chain(villagers).collect();
    let counter = counters[rng.random_range(0..counters.len())];
    let mut offers = Workshop::at(counter, dimension, traveller.player(), traveller.host.sim.sky.day).unwrap().offers;
    offers.retain(|offer| offer.refusal(traveller.player()).is_none() || rng.random_bool(0.1));
    let Some(offer) = offers.get(rng.random_range(0..offers.len().max(1))).cloned() else { return false };
    let inventory = traveller.player().inventory.clone();
    if traveller.perform(InventoryAction::Accept(counter, Box::new(offer.clone()))).is_err() {
        return false;
    }
    for slot in [offer.subject, offer.sacrifice].into_iter().flatten() {
        let (Slot::Carried(place) | Slot::Armor(place) | Slot::Stored(_, place)) = slot;
        let stack = if matches!(slot, Slot::Armor(_)) { inventory.armor[place] } else { inventory.slots[place] };
        count(expected, stack.unwrap(), -1);
    }
    offer.price.iter().for_each(|price| count(expected, ItemStack::new(price.choices[0], price.count as u8), -1));
    count(expected, offer.gives, 1);
    true
}

#[test]
fn dealing_hanging_dying_and_saving_keep_every_item_and_enchantment() {
    for seed in 0..2 {
        let (home, rng) = (Home::flat(), &mut ChaCha8Rng::seed_from_u64(seed));
        home.exec(
            "setblock -2 4 2 anvil; setblock -1 4 2 enchanting_table; setblock 0 4 2 brewing_stand; \
             setblock 1 4 2 smithing_table; fill -3 4 -2 3 7 -2 bedrock; fill -3 4 4 3 5 4 bookshelf; \
             fill 2 4 -1 4 6 1 glass; fill 3 4 0 3 5 0 air; gamerule doDaylightCycle false",
        );
        let open = || Traveller::joining(Host::open(&home.saves(), "w", HostMode::Batch).unwrap(), "ann");
        let mut traveller = open();
        traveller.host.sim.spawn(Overworld, at(3, 4, 0).floor_center(), villager("librarian").into());
        let goods = [
            ("item_frame", 9),
            ("painting", 3),
            ("diamond_sword", 3),
            ("diamond_helmet", 2),
            ("netherite_ingot", 3),
            ("lapis_lazuli", 64),
            ("emerald", 128),
            ("paper", 64),
            ("water_bottle", 12),
            ("nether_wart", 4),
            ("blaze_powder", 6),
            ("sugar", 2),
            ("redstone", 2),
            ("diamond", 5),
        ];
        goods.into_iter().for_each(|(name, count)| traveller.hold(name, count));
        traveller
            .host
            .sim
            .acting(traveller.id)
            .give(ItemStack { wear: 900, ..enchanted("diamond_pickaxe", "fortune", 1) });
        let (mut expected, mut deals, mut most_hung) = (census(&traveller), 0, 0);
        for step in 0..900 {
            traveller.player_mut().experience = Experience::of_level(30);
            match rng.random_range(0..100) {
                0 => {
                    traveller.host.save_now().unwrap();
                    drop(traveller);
                    traveller = open();
                }
                1 => {
                    traveller.host.sim.acting(traveller.id).hurt(Damage::new(99, DamageCause::Fall));
                    traveller.perform(InventoryAction::Respawn).unwrap();
                    traveller.tick(60);
                }
                2..50 => {
                    let name = ["item_frame", "painting", "diamond", "diamond_sword", "netherite_sword"]
                        [rng.random_range(0..5)];
                    let action = if rng.random_bool(0.2) { PlayerAction::Dig } else { PlayerAction::Place };
                    if traveller.player_mut().inventory.hold(item(name)) {
                        let look = Look::new(rng.random_range(-30.0..30.0), rng.random_range(-10.0..10.0));
                        traveller.act(Intent { look, actions: vec![action], ..Intent::default() });
                        traveller.tick(20);
                    }
                }
                _ => deals += u32::from(deal(&mut traveller, &mut expected, rng)),
            }
            most_hung = most_hung.max(
                traveller.host.sim.dimensions.overworld.entities.values().filter(|it| it.kept().is_some()).count(),
            );
            assert_eq!(census(&traveller), expected, "seed {seed}, step {step}");
        }
        assert!(deals > 40 && most_hung > 1, "{deals} deals, {most_hung} hung");
    }
}
