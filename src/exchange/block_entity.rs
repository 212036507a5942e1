//! Converting Minecraft's block entities to the game's, and back. What the game has no use for is kept beside the rest.

use anyhow::Result;
use fastnbt::{IntArray, Value};

use super::nbt::{Compound, Tags};
use super::omissions::Omissions;
use super::tags::{self, EditTags};
use super::upgrade::{FURNACE_TIMERS, Subject, oldest_form, upgrade};
use super::versions::{self, BASELINE, FURNACE_NAMES, NEWEST_KNOWN, TEXT_AS_TAGS};
use super::{machine_data, sign_text, stack};
use crate::content::{Behaviour, Content, ItemStack, KeptData, State, is_name};
use crate::sim::GAME_TICK;
use crate::world::{BlockEntity, CHEST_SLOTS, Container, Furnace, Sign};

/// The prefix that begins the name of one of the game's own loot tables, which players have in files that they
/// exported.
const LOOT_PREFIX: &str = "tuxel:";
/// The tag that names the mob of one of the game's own spawners. Minecraft's spawners are only kept, and spawn nothing.
const OWN_SPAWNER: &str = "tuxel:mob";
/// The tags that only say a block entity's kind and position.
const IDENTITY: [&str; 6] = ["id", "Id", "Pos", "x", "y", "z"];
/// The tags that hold the one stack of a lectern, a jukebox and a decorated pot.
const SINGLE_ITEMS: [&str; 3] = ["Book", "RecordItem", "item"];
/// Minecraft's ticks for smelting one item.
const MINECRAFT_COOK_TICKS: u32 = 200;

pub struct BlockEntityReader<'a> {
    pub content: &'static Content,
    pub data_version: i32,
    pub omissions: &'a mut Omissions,
}

impl BlockEntityReader<'_> {
    /// The block decides the kind of block entity, since the `id` is often missing.
    pub fn read(&mut self, source: Compound, id: Option<&str>, state: &State) -> Result<Option<BlockEntity>> {
        let mut tags = source.0.clone();
        tags.retain(|name, _| !IDENTITY.contains(&name.as_str()));
        upgrade(&mut tags, Subject::BlockEntity, self.data_version, BASELINE);
        let own_mob =
            source.text(OWN_SPAWNER).ok().filter(|&mob| is_name(mob) && state.behaviour() == Behaviour::Spawner);
        if let Some(mob) = own_mob {
            return Ok(Some(BlockEntity::Spawner(mob.to_owned())));
        }
        Ok(Some(match state.behaviour() {
            behaviour if behaviour.has_plain_slots() => self.read_chest(tags, state)?,
            Behaviour::Furnace => {
                let mut furnace = Furnace::default();
                self.read_items(&mut tags, &mut furnace.slots)?;
                (furnace.fire, furnace.cooked) = furnace_timers(Compound(&tags));
                BlockEntity::Furnace(Furnace { full_fire: furnace.fire, kept: self.keep_any(tags)?, ..furnace })
            }
            Behaviour::Sign => {
                if self.data_version < TEXT_AS_TAGS {
                    sign_text::normalize(&mut tags);
                }
                let [front, back] = sign_text::read(Compound(&tags), self.data_version);
                BlockEntity::Sign(Sign { front, back, kept: Some(self.keep(tags)?) })
            }
            Behaviour::Comparator => {
                let has_more =
                    tags.keys().any(|name| !["OutputSignal", "components", "keepPacked"].contains(&name.as_str()));
                match Compound(&tags).int("OutputSignal") {
                    Ok(strength @ 0..=15) if !has_more => BlockEntity::Signal(strength as u8),
                    _ => BlockEntity::Kept(self.keep(tags)?),
                }
            }
            Behaviour::MovingPiston => match machine_data::read_moving_block(Compound(&tags), self.content) {
                Some(block) => BlockEntity::Moving(block),
                None => BlockEntity::Kept(self.keep(tags)?),
            },
            _ if state.block.block_entity.is_some() => {
                let strength = machine_data::comparator_signal(state, Compound(&tags), self.content).unwrap_or(0);
                let held = self.held_items(Compound(&tags))?;
                kept_with(self.keep(tags)?, strength, held)
            }
            // A mod's block may have any block entity, and so may any block of a newer Minecraft.
            _ if state.block.is_unknown || self.data_version > NEWEST_KNOWN && !state.is_air() => {
                tags.extend(id.map(|id| ("id".to_owned(), id.into())));
                let held = self.held_items(Compound(&tags))?;
                kept_with(tags::keep(tags, self.data_version.max(BASELINE))?, 0, held)
            }
            _ => {
                self.omissions.note(1, "block entities of blocks that have none in Minecraft");
                return Ok(None);
            }
        }))
    }

    fn read_chest(&mut self, mut tags: Tags, state: &State) -> Result<BlockEntity> {
        let slots = usize::from(state.block.slots);
        let own_loot = Compound(&tags).text("LootTable").ok().and_then(|table| table.strip_prefix(LOOT_PREFIX));
        if let Some(loot) = own_loot.filter(|&loot| slots == CHEST_SLOTS && self.content.loot().contains_key(loot)) {
            return Ok(BlockEntity::Loot(loot.to_owned()));
        }
        let mut container = Container::empty(slots);
        self.read_items(&mut tags, &mut container.slots)?;
        container.first_wait = Compound(&tags).int("TransferCooldown").unwrap_or(0).clamp(0, u8::MAX.into()) as u8;
        container.disabled = disabled_slots(&tags);
        // Its kept tags, even if there are none, tell an export that the file had a hopper's block entity.
        let kept = if state.behaviour() == Behaviour::Hopper { Some(self.keep(tags)?) } else { self.keep_any(tags)? };
        Ok(BlockEntity::Container(Container { kept, ..container }))
    }

    fn read_items(&mut self, tags: &mut Tags, slots: &mut [Option<ItemStack>]) -> Result<()> {
        stack::read_items(tags, slots, self.data_version.max(BASELINE), self.content, self.omissions)
    }

    /// The items of a block that has no slots in the game. They stay among its tags, so none is an omission.
    fn held_items(&self, tags: Compound) -> Result<Box<[ItemStack]>> {
        let single = SINGLE_ITEMS.iter().filter_map(|name| tags.compound(name).ok());
        let read = |source: Compound| {
            let mut stack = source.0.clone();
            stack.take_int("Slot");
            stack::read(stack, self.data_version.max(BASELINE), self.content, &mut Omissions::default()).transpose()
        };
        single.chain(tags.compounds("Items")).filter_map(read).collect()
    }

    fn keep(&self, mut tags: Tags) -> Result<KeptData> {
        let data_version = oldest_form(&mut tags, self.data_version.max(BASELINE));
        tags::keep(tags, data_version)
    }

    fn keep_any(&self, tags: Tags) -> Result<Option<KeptData>> {
        if tags.is_empty() { Ok(None) } else { self.keep(tags).map(Some) }
    }
}

fn kept_with(kept: KeptData, strength: u8, held: Box<[ItemStack]>) -> BlockEntity {
    if strength == 0 && held.is_empty() {
        BlockEntity::Kept(kept)
    } else {
        BlockEntity::KeptWithItems { kept, strength, held }
    }
}

/// A crafter's [`Container::disabled`].
fn disabled_slots(tags: &Tags) -> u16 {
    let Some(Value::IntArray(slots)) = tags.get("disabled_slots") else { return 0 };
    slots.iter().filter_map(|&slot| 1_u16.checked_shl(slot.try_into().ok()?)).fold(0, |all, one| all | one)
}

/// A furnace's [`Furnace::fire`] and [`Furnace::cooked`].
fn furnace_timers(tags: Compound) -> (u32, u32) {
    let timer = |[old, new]: [&str; 2]| tags.int(old).or(tags.int(new)).unwrap_or(0).clamp(0, i16::MAX.into()) as u32;
    let cooked = (timer(FURNACE_TIMERS[1]) * Furnace::COOK_TICKS).div_ceil(MINECRAFT_COOK_TICKS);
    (timer(FURNACE_TIMERS[0]) * GAME_TICK, cooked.min(Furnace::COOK_TICKS))
}

/// The oldest version that can hold a block entity.
pub fn since(block_entity: &BlockEntity) -> i32 {
    let of_items = block_entity.slots().iter().flatten().map(stack::since);
    let of_moving =
        if let BlockEntity::Moving(block) = block_entity { versions::since(&block.state.block.name) } else { BASELINE };
    of_items.chain([of_moving]).chain(block_entity.kept().map(|data| data.data_version)).fold(BASELINE, i32::max)
}

/// Writes a block entity with its `id`, and with no position. `None` where Minecraft has no such block entity.
/// `data_version` is at least [`since`] gives.
pub fn write(state: &State, block_entity: &BlockEntity, data_version: i32) -> Result<Option<Tags>> {
    let mut tags = Tags::new();
    if let Some(data) = block_entity.kept() {
        tags = tags::unpack(data)?;
        upgrade(&mut tags, Subject::BlockEntity, data.data_version, data_version);
    }
    match block_entity {
        // Every hopper has a block entity here, for its place in the order of turns.
        BlockEntity::Container(Container { slots, kept: None, .. })
            if state.behaviour() == Behaviour::Hopper && slots.iter().all(Option::is_none) =>
        {
            return Ok(None);
        }
        BlockEntity::Container(container) => {
            write_items(&container.slots, &mut tags, data_version)?;
            if container.disabled != disabled_slots(&tags) {
                let disabled = (0..u16::BITS as i32).filter(|&slot| container.is_disabled(slot as usize));
                tags.set("disabled_slots", Value::IntArray(IntArray::new(disabled.collect())));
            }
        }
        BlockEntity::Furnace(furnace) => {
            write_items(&furnace.slots, &mut tags, data_version)?;
            write_timers(furnace, &mut tags, data_version);
        }
        BlockEntity::Sign(sign) => sign_text::write(sign, &mut tags, data_version),
        BlockEntity::Signal(strength) => tags.set("OutputSignal", i32::from(*strength)),
        BlockEntity::Moving(block) => machine_data::write_moving_block(block, state, &mut tags, data_version),
        BlockEntity::Kept(_) | BlockEntity::KeptWithItems { .. } => {}
        BlockEntity::Spawner(mob) => {
            let entity = tags::compound([("id", format!("minecraft:{mob}").into())]);
            tags.set("SpawnData", tags::compound([("entity", entity)]));
            tags.set(OWN_SPAWNER, mob.as_str());
        }
        BlockEntity::Loot(_) | BlockEntity::Dormant(_) | BlockEntity::Flicker { .. } | BlockEntity::ExactState => {
            return Ok(None);
        }
    }
    match &state.block.block_entity {
        Some(kind) => tags.set("id", format!("minecraft:{kind}")),
        None => {
            _ = tags
                .entry("id".to_owned())
                .or_insert_with(|| super::palette::namespaced(&state.block.name, data_version).into())
        }
    }
    Ok(Some(tags))
}

fn write_items(slots: &[Option<ItemStack>], tags: &mut Tags, data_version: i32) -> Result<()> {
    // Minecraft reads no items from a container that has a loot table, so what a player has put in takes its place.
    if slots.iter().any(Option::is_some) {
        tags.remove("LootTable");
    }
    if !tags.contains_key("LootTable") {
        tags.set("Items", stack::write_items(slots, data_version)?);
    }
    Ok(())
}

/// Timers that have not run since the import keep their tags.
fn write_timers(furnace: &Furnace, tags: &mut Tags, data_version: i32) {
    if furnace_timers(Compound(tags)) != (furnace.fire, furnace.cooked) {
        let cooked = furnace.cooked * MINECRAFT_COOK_TICKS / Furnace::COOK_TICKS;
        for (names, ticks) in FURNACE_TIMERS.into_iter().zip([furnace.fire / GAME_TICK, cooked, MINECRAFT_COOK_TICKS]) {
            tags.set(names[usize::from(data_version >= FURNACE_NAMES)], i16::try_from(ticks).unwrap_or(i16::MAX));
        }
    }
}
