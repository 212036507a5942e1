//! Listing the items that something holds, down to those in a shulker box in a chest.

use fastnbt::Value;

use super::nbt::Compound;
use super::{stack, tags};
use crate::content::{Content, Item, ItemStack, KeptData};
use crate::world::{BlockEntity, KeptEntity};

/// One stack.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldItem {
    pub item: &'static Item,
    pub count: u32,
    /// The name that a player has given the item, or an empty string.
    pub own_name: String,
    /// Whether the stack is within the last one that is not.
    pub is_nested: bool,
}

/// The stacks of a block entity in the order of their slots, each followed by those within it.
pub fn items_in(block_entity: &BlockEntity, content: &Content) -> Vec<HeldItem> {
    let mut held = items_in_slots(block_entity.slots(), content);
    if let BlockEntity::Kept(data) | BlockEntity::KeptWithItems { kept: data, .. } = block_entity {
        add_kept(data, false, content, &mut held);
    }
    held
}

pub(super) fn items_in_slots(slots: &[Option<ItemStack>], content: &Content) -> Vec<HeldItem> {
    let mut held = Vec::new();
    for outer in slots.iter().flatten() {
        for (stack, is_nested) in
            [(outer, false)].into_iter().chain(outer.contents().iter().flatten().map(|it| (it, true)))
        {
            let own_name = stack.data.and_then(|data| Some(data.caption.rsplit_once('"')?.0.trim_start_matches('"')));
            let own_name = own_name.unwrap_or_default().to_owned();
            held.push(HeldItem { item: stack.item, count: stack.count.into(), own_name, is_nested });
            if let Some(kept) = stack.data.and_then(|data| data.kept.as_ref()) {
                add_kept(kept, true, content, &mut held);
            }
        }
    }
    held
}

/// What a frame, a stand, a cart or an animal carries.
pub(super) fn items_of_entity(entity: &KeptEntity, content: &Content) -> Vec<HeldItem> {
    let mut held = Vec::new();
    add_kept(&entity.data, false, content, &mut held);
    held
}

/// Whether Minecraft would fill the container from a loot table when it is first opened.
pub fn awaits_loot(block_entity: &BlockEntity) -> bool {
    block_entity.kept().and_then(|data| tags::unpack(data).ok()).is_some_and(|tags| tags.contains_key("LootTable"))
}

fn add_kept(data: &KeptData, is_nested: bool, content: &Content, held: &mut Vec<HeldItem>) {
    let Ok(tags) = tags::unpack(data) else { return };
    let mut reader = ItemReader { data_version: data.data_version, content, held };
    reader.add_within(Compound(&tags), is_nested);
}

struct ItemReader<'a> {
    data_version: i32,
    content: &'a Content,
    held: &'a mut Vec<HeldItem>,
}

impl ItemReader<'_> {
    fn add_within(&mut self, tags: Compound, is_nested: bool) {
        // A villager's offers and a spawner's pattern are no items that anyone has.
        let is_real = |name: &str| !matches!(name, "Offers" | "SpawnData" | "SpawnPotentials" | "config");
        for (name, value) in tags.members().into_iter().filter(|&(name, _)| is_real(name)) {
            self.add(name, value, is_nested);
        }
    }

    fn add(&mut self, name: &str, value: &Value, is_nested: bool) {
        if let Value::List(values) = value {
            for value in values {
                self.add(name, value, is_nested);
            }
        }
        let Some(tags) = Compound::of(value) else { return };
        let count = tags.int("count").or(tags.int("Count")).ok().or(name.eq_ignore_ascii_case("item").then_some(1));
        let stack =
            count.filter(|&count| count > 0).and_then(|count| Some((stack::item_of(tags, self.content)?, count)));
        if let Some((item, count)) = stack {
            let own_name = stack::own_name(tags, self.data_version).unwrap_or_default();
            self.held.push(HeldItem { item, count: count.unsigned_abs(), own_name, is_nested });
        }
        self.add_within(tags, is_nested || stack.is_some());
    }
}
