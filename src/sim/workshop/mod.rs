//! What a villager, an enchanting table, an anvil, a brewing stand or a smithing table offers a player.
//!
//! An offer is worked out from what the player carries, and taken whole or not at all. No item lies in between.

mod anvil;
mod enchanting;
mod recipes;
mod trading;

use super::{Dimension, EntityId, Inventory, Player, Slot};
use crate::content::{Activity, Item, ItemStack, Station, Workstation};
use crate::space::BlockPos;

/// Where offers are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Block(BlockPos),
    Villager(EntityId),
}

/// Some of what an offer costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Price {
    pub label: String,
    /// The items that serve, in any mix.
    pub choices: Vec<&'static Item>,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// What a list calls the offer.
    pub title: String,
    /// What else a player should know of it.
    pub text: String,
    pub gives: ItemStack,
    /// The slot of the item that is worked on, whose place `gives` takes.
    pub subject: Option<Slot>,
    /// The slot of an item that is used up besides the price, such as a book.
    pub sacrifice: Option<Slot>,
    pub price: Vec<Price>,
    /// The levels of experience that it costs.
    pub levels: u32,
    /// Why the offer cannot be taken, whatever the player can pay. It reads as a sentence without its full stop.
    pub obstacle: Option<String>,
    /// The index of a villager's trade.
    pub(super) trade: Option<usize>,
    pub(super) activity: Option<Activity>,
}

/// All that is offered at one counter.
#[derive(Clone, Debug, PartialEq)]
pub struct Workshop {
    pub title: String,
    /// How the counter stands, such as a villager's way to the next rank.
    pub standing: String,
    /// What to bring, for when there are no offers.
    pub advice: &'static str,
    /// The offers are shown for one item at a time.
    pub is_by_subject: bool,
    pub offers: Vec<Offer>,
}

impl Workshop {
    /// `None` if there is no such counter any more.
    pub fn at(counter: Counter, dimension: &Dimension, player: &Player, day: u32) -> Option<Self> {
        let (world, inventory) = (&dimension.world, &player.inventory);
        match counter {
            Counter::Villager(id) => {
                trading::workshop(dimension.entities.get(&id)?.mob()?.merchant.as_ref()?, world.content, day)
            }
            Counter::Block(pos) => Some(match world.get(pos).block.workstation? {
                Workstation::Enchanting => enchanting::workshop(world, pos, inventory),
                Workstation::Anvil => anvil::workshop(world.content, inventory),
                Workstation::Brewing => recipes::workshop(world.content, Station::Brewing, inventory),
                Workstation::Smithing => recipes::workshop(world.content, Station::Smithing, inventory),
            }),
        }
    }
}

impl Price {
    fn of(item: &'static Item, count: u32) -> Self {
        Self { label: item.label(), choices: vec![item], count }
    }
}

impl Offer {
    /// An offer that costs nothing.
    fn free(title: String, gives: ItemStack) -> Self {
        Self {
            title,
            text: String::new(),
            gives,
            subject: None,
            sacrifice: None,
            price: Vec::new(),
            levels: 0,
            obstacle: None,
            trade: None,
            activity: None,
        }
    }

    /// Why the player cannot take the offer now. A creative player needs no experience.
    pub fn refusal(&self, player: &Player) -> Option<String> {
        let lacking = |price: &Price| price.count.saturating_sub(player.inventory.count(&price.choices));
        let items = self.price.iter().filter(|price| lacking(price) > 0);
        let mut missing: Vec<String> = items.map(|price| format!("{} more {}", lacking(price), price.label)).collect();
        if !player.is_creative() && self.levels > player.experience.level() {
            missing.push(format!("level {}", self.levels));
        }
        self.obstacle.clone().or_else(|| (!missing.is_empty()).then(|| format!("You need {}", missing.join(" and "))))
    }
}

/// Every stack with its slot: first the one in hand, then those that are worn, then the rest.
fn stacks(inventory: &Inventory) -> Vec<(Slot, ItemStack)> {
    let carried = |slot: usize| Some((Slot::Carried(slot), inventory.slots[slot]?));
    let worn = inventory.armor.iter().enumerate().filter_map(|(place, worn)| Some((Slot::Armor(place), (*worn)?)));
    let rest = (0..inventory.slots.len()).filter(|&slot| slot != inventory.selected).filter_map(carried);
    carried(inventory.selected).into_iter().chain(worn).chain(rest).collect()
}
