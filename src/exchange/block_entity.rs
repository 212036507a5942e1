//! Converting Minecraft's block entities to the game's, and back.

use std::collections::BTreeMap;

use fastnbt::{IntArray, Value, nbt};
use glam::IVec3;

use super::legacy;
use super::look_alikes::{BlockMatch, LookAlikes, printable};
use super::nbt::Compound;
use super::omissions::Omissions;
use super::sign_text;
use crate::content::{Behaviour, ItemStack, State, plain_name};
use crate::world::{BlockEntity, CHEST_SLOTS, Furnace, fullness_signal};

/// The prefix that begins the name of one of the game's own loot tables, which players have in files that they
/// exported.
const LOOT_PREFIX: &str = "tuxel:";
/// The tags that only say a block entity's kind and position.
const IDENTITY: [&str; 8] = ["id", "Id", "Pos", "x", "y", "z", "keepPacked", "components"];

pub struct BlockEntityReader<'a> {
    pub look_alikes: &'a LookAlikes,
    pub data_version: Option<i32>,
    pub omissions: &'a mut Omissions,
    pub replaced_items: &'a mut BTreeMap<(String, &'static str), usize>,
    pub topped_up: &'a mut usize,
}

impl BlockEntityReader<'_> {
    /// Reads what `block` can keep of `tags`. The block decides the kind of block entity, since the `id` is often
    /// missing.
    pub fn read(&mut self, tags: Compound, block: &BlockMatch) -> Option<BlockEntity> {
        // Sponge 3 keeps all but the id and the position one level down.
        let tags = tags.compound("Data").unwrap_or(tags);
        match block.state.behaviour() {
            Behaviour::Chest => self.read_container(tags, block, BlockEntity::Chest(Box::default())),
            Behaviour::Furnace => self.read_container(tags, block, BlockEntity::Furnace(Furnace::default())),
            Behaviour::Sign if !block.name().contains("sign") && block.missing.is_some() => self.leave_out(tags, block),
            Behaviour::Sign => sign_text::read(tags, self.data_version, self.omissions).map(BlockEntity::Sign),
            Behaviour::Comparator => {
                let strength = tags.int("OutputSignal").ok().filter(|&strength| strength > 0)?;
                Some(BlockEntity::Signal(strength.min(15) as u8))
            }
            _ => self.leave_out(tags, block),
        }
    }

    fn leave_out(&mut self, tags: Compound, block: &BlockMatch) -> Option<BlockEntity> {
        let has_data = tags.0.keys().any(|name| !IDENTITY.contains(&name.as_str()));
        self.omissions.note(has_data.into(), format!("contents or settings of {} blocks", block.name()));
        None
    }

    fn read_container(
        &mut self,
        tags: Compound,
        block: &BlockMatch,
        mut container: BlockEntity,
    ) -> Option<BlockEntity> {
        if let Ok(table) = tags.text("LootTable") {
            match table.strip_prefix(LOOT_PREFIX).filter(|&loot| self.look_alikes.content.loot.contains_key(loot)) {
                Some(loot) if container.slots().len() == CHEST_SLOTS => {
                    return Some(BlockEntity::Loot(loot.to_owned()));
                }
                _ => self.omissions.note(1, "loot tables of unopened containers"),
            }
        }
        let is_set = |name| tags.0.get(name).is_some_and(|value| value.as_str() != Some(""));
        self.omissions
            .note(["CustomName", "Lock", "lock"].into_iter().any(is_set).into(), "names and locks of containers");
        let is_burning =
            ["BurnTime", "lit_time_remaining"].iter().any(|name| tags.int(name).is_ok_and(|ticks| ticks > 0));
        self.omissions.note(is_burning.into(), "fires in furnaces");
        for (index, item) in (0..).zip(tags.compounds("Items")) {
            let slot = usize::try_from(item.int("Slot").unwrap_or(index)).ok();
            match slot.and_then(|slot| container.slots_mut().get_mut(slot)).filter(|slot| slot.is_none()) {
                Some(slot) => *slot = self.read_stack(item),
                None => self.omissions.note(1, "stacks in slots that their containers lack"),
            }
        }
        if block.missing.is_some()
            && let Some(fewer) = LookAlikes::slots(block.name())
        {
            let held = container.full_stacks();
            fill_as_full(&mut container, fewer as usize);
            *self.topped_up += usize::from(container.full_stacks() > held);
        }
        container.slots().iter().any(Option::is_some).then_some(container)
    }

    fn read_stack(&mut self, tags: Compound) -> Option<ItemStack> {
        let extras = tags.compound("components").or(tags.compound("tag")).ok();
        let damage = extras.and_then(|extras| extras.int("minecraft:damage").or(extras.int("Damage")).ok());
        let damage = damage.or(tags.int("Damage").ok()).unwrap_or(0);
        let name = match (tags.text("id"), tags.int("id")) {
            (Ok(name), _) if self.data_version.is_some_and(|version| version < legacy::FLATTENING) => {
                legacy::item_named(name, damage as u8)
            }
            (Ok(name), _) => name.to_owned(),
            (_, Ok(id)) => legacy::item_numbered(id as u16, damage as u8),
            _ => String::new(),
        };
        let count = tags.int("count").or(tags.int("Count")).unwrap_or(1).max(0) as usize;
        let Some(item) = self.look_alikes.item(&name) else {
            self.omissions.note(count, "items with no usable name");
            return None;
        };
        if item.name != plain_name(&name) {
            *self.replaced_items.entry((printable(&plain_name(&name)), &item.name)).or_default() += count;
        }
        let has_extras =
            extras.is_some_and(|extras| extras.0.keys().any(|name| name != "minecraft:damage" && name != "Damage"));
        self.omissions.note(has_extras.into(), "names, enchantments and contents of items");
        self.omissions.note(count.saturating_sub(item.stack.into()), "items beyond a full stack");
        let wear = damage.clamp(0, item.durability.saturating_sub(1).into()) as u16;
        ItemStack { item, count: 1, wear }.with_count(count.min(item.stack.into()) as u8)
    }
}

/// Adds more of what a container with `fewer` slots held, until a comparator reads the same of the chest.
fn fill_as_full(chest: &mut BlockEntity, fewer: usize) {
    let wanted = fullness_signal(chest.full_stacks().min(fewer as f64), fewer);
    let kinds: Vec<ItemStack> = chest.slots().iter().flatten().copied().collect();
    let slots = chest.slots().len();
    for slot in 0..slots {
        // A full stack adds less than one step of the signal, so none is skipped.
        if fullness_signal(chest.full_stacks(), slots) >= wanted {
            return;
        }
        let kind = chest.slots()[slot].unwrap_or(kinds[slot % kinds.len()]);
        chest.slots_mut()[slot] = kind.with_count(kind.item.stack);
    }
}

/// Writes a block entity as Sponge 2 lays it out. `None` where Minecraft has no such block entity.
pub fn write(at: IVec3, state: &State, block_entity: &BlockEntity) -> Option<BTreeMap<&'static str, Value>> {
    let kind = if state.behaviour() == Behaviour::Sign { "sign" } else { &state.block.name };
    let contents = match block_entity {
        BlockEntity::Chest(_) | BlockEntity::Furnace(_) => {
            let stacks = (0..).zip(block_entity.slots()).filter_map(|(slot, stack)| Some(write_stack(slot, (*stack)?)));
            vec![("Items", Value::List(stacks.collect()))]
        }
        BlockEntity::Sign(sign) => {
            let side = |lines: &[String]| nbt!({ "messages": sign_text::write(lines) });
            vec![("front_text", side(&sign.front)), ("back_text", side(&sign.back))]
        }
        BlockEntity::Signal(strength) => vec![("OutputSignal", Value::Int((*strength).into()))],
        BlockEntity::Loot(_) | BlockEntity::Flicker { .. } => return None,
    };
    let position = Value::IntArray(IntArray::new(at.to_array().into()));
    Some([("Id", Value::String(format!("minecraft:{kind}"))), ("Pos", position)].into_iter().chain(contents).collect())
}

fn write_stack(slot: i8, ItemStack { item, count, wear }: ItemStack) -> Value {
    let id = format!("minecraft:{}", item.name);
    let count = count.cast_signed();
    match i32::from(wear) {
        0 => nbt!({ "Slot": slot, "id": id, "Count": count }),
        damage => nbt!({ "Slot": slot, "id": id, "Count": count, "tag": { "Damage": damage } }),
    }
}
