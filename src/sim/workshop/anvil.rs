//! An anvil mends an item with its material, and gives it the enchantments of a book or of a second such item.

use super::{Offer, Price, Workshop, stacks};
use crate::content::{Activity, Content, ItemStack};
use crate::sim::{Inventory, Slot};

/// One piece of material mends an item's whole life divided by this.
const MENDS_TO_WHOLE: u16 = 3;

pub fn workshop(content: &Content, inventory: &Inventory) -> Workshop {
    let all = stacks(inventory);
    let mut offers = Vec::new();
    for &(slot, stack) in all.iter().filter(|(_, stack)| stack.count == 1 && stack.item.durability > 0) {
        let others = all.iter().filter(|&&(other, _)| other != slot);
        let own =
            mending(content, stack).into_iter().chain(others.filter_map(|&(at, other)| merging(stack, at, other)));
        offers.extend(own.map(|offer| Offer { subject: Some(slot), activity: Some(Activity::Repair), ..offer }));
    }
    Workshop {
        title: "Anvil".to_owned(),
        standing: "Mends gear, and moves enchantments onto it".to_owned(),
        advice: "Bring worn gear and its material, an enchanted book and gear that it suits, or two of a kind.",
        is_by_subject: true,
        offers,
    }
}

/// An item that is whole is listed too, so that the list stays as it is under a key that is pressed again.
fn mending(content: &Content, stack: ItemStack) -> Option<Offer> {
    let material = content.item(stack.item.mended_with.as_ref()?).ok()?;
    let wear = stack.wear.saturating_sub(stack.item.durability.div_ceil(MENDS_TO_WHOLE));
    Some(Offer {
        text: "Gives back a third of its uses".to_owned(),
        price: vec![Price::of(material, 1)],
        levels: 1,
        obstacle: (stack.wear == 0).then(|| "It is as good as new".to_owned()),
        ..Offer::free(format!("Mend with {}", material.label()), ItemStack { wear, ..stack })
    })
}

/// Two equal levels of an enchantment make the next. `None` if `other` has nothing to give.
fn merging(stack: ItemStack, other_slot: Slot, other: ItemStack) -> Option<Offer> {
    let is_alike = other.item == stack.item;
    if !is_alike && other.item.durability > 0 || other.count > 1 {
        return None;
    }
    let mut merged = stack;
    let mut levels = 0;
    for &(enchantment, level) in other.enchantments() {
        let present = merged.level_of(enchantment);
        let level = if level == present { level.saturating_add(1).min(enchantment.max_level) } else { level };
        if merged.takes(enchantment) && level > present {
            merged = merged.enchanted(enchantment, level);
            levels += u32::from(level);
        }
    }
    if is_alike {
        merged.wear = stack.wear.saturating_sub(other.item.durability.saturating_sub(other.wear));
    }
    let (title, text) = match is_alike {
        true => (
            format!("Join with your other {}", other.item.label()),
            "Adds the other's uses and enchantments".to_owned(),
        ),
        false => (other.enchantment_labels(), other.enchantments().first()?.0.text.clone()),
    };
    (merged != stack).then(|| Offer {
        text,
        sacrifice: Some(other_slot),
        levels: levels.max(1),
        ..Offer::free(title, merged)
    })
}
