//! The records of item stacks and block entities.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::text;
use crate::content::{Content, ItemStack};
use crate::space::LocalPos;
use crate::world::{BlockEntity, Furnace, Sign};

/// The most that any item stacks to. A pack may have lowered an item's own limit since it was saved.
const MAX_STACK: u8 = 64;

#[derive(Serialize, Deserialize)]
pub struct StackRecord {
    item: String,
    count: u8,
    wear: u16,
}

impl StackRecord {
    pub fn of(stack: ItemStack) -> Self {
        Self { item: stack.item.name.clone(), count: stack.count, wear: stack.wear }
    }

    pub fn restore(self, content: &Content) -> Result<ItemStack> {
        ensure!((1..=MAX_STACK).contains(&self.count), "it has a stack of {}", self.count);
        Ok(ItemStack { item: content.saved_item(&self.item)?, count: self.count, wear: self.wear })
    }
}

/// The slots that hold something, each with its number.
#[derive(Serialize, Deserialize)]
pub struct Slots(Vec<(u8, StackRecord)>);

impl Slots {
    pub fn of(slots: &[Option<ItemStack>]) -> Self {
        Self((0..).zip(slots).filter_map(|(number, slot)| Some((number, StackRecord::of((*slot)?)))).collect())
    }

    pub fn restore<const N: usize>(self, content: &Content) -> Result<[Option<ItemStack>; N]> {
        let mut slots = [None; N];
        for (number, stack) in self.0 {
            let slot = slots.get_mut(usize::from(number)).with_context(|| format!("there is no slot {number}"))?;
            *slot = Some(stack.restore(content)?);
        }
        Ok(slots)
    }
}

/// A chunk's block entities, each with the [`LocalPos::index`] of its block.
#[derive(Serialize, Deserialize)]
pub struct BlockEntities(pub(super) Vec<(u16, BlockEntityRecord)>);

#[derive(Serialize, Deserialize)]
pub(super) enum BlockEntityRecord {
    Chest(Slots),
    Loot(String),
    Furnace { slots: Slots, fire: u32, full_fire: u32, cooked: u32 },
    Sign { front: Vec<String>, back: Vec<String> },
    Signal(u8),
    Flicker { at: u64, history: u32 },
}

impl BlockEntities {
    pub fn of(block_entities: &BTreeMap<LocalPos, BlockEntity>) -> Self {
        Self(
            block_entities
                .iter()
                .map(|(pos, block_entity)| (pos.index() as u16, BlockEntityRecord::of(block_entity)))
                .collect(),
        )
    }

    pub fn restore(self, content: &Content) -> Result<BTreeMap<LocalPos, BlockEntity>> {
        let mut block_entities = BTreeMap::new();
        for (index, record) in self.0 {
            let pos = LocalPos::from_index(index.into()).context("it has a block outside its chunk")?;
            block_entities.insert(pos, record.restore(content)?);
        }
        Ok(block_entities)
    }
}

impl BlockEntityRecord {
    fn of(block_entity: &BlockEntity) -> Self {
        match block_entity {
            BlockEntity::Chest(slots) => Self::Chest(Slots::of(&slots[..])),
            BlockEntity::Loot(name) => Self::Loot(name.clone()),
            &BlockEntity::Furnace(Furnace { ref slots, fire, full_fire, cooked }) => {
                Self::Furnace { slots: Slots::of(slots), fire, full_fire, cooked }
            }
            BlockEntity::Sign(Sign { front, back }) => Self::Sign { front: front.clone(), back: back.clone() },
            &BlockEntity::Signal(strength) => Self::Signal(strength),
            &BlockEntity::Flicker { at, history } => Self::Flicker { at, history },
        }
    }

    fn restore(self, content: &Content) -> Result<BlockEntity> {
        Ok(match self {
            Self::Chest(slots) => BlockEntity::Chest(Box::new(slots.restore(content)?)),
            Self::Loot(name) => BlockEntity::Loot(text(name)?),
            Self::Furnace { slots, fire, full_fire, cooked } => {
                let cooked = cooked.min(Furnace::COOK_TICKS);
                BlockEntity::Furnace(Furnace { slots: slots.restore(content)?, fire, full_fire, cooked })
            }
            Self::Sign { front, back } => BlockEntity::Sign(Sign { front: lines(front)?, back: lines(back)? }),
            Self::Signal(strength) => BlockEntity::Signal(strength.min(15)),
            Self::Flicker { at, history } => BlockEntity::Flicker { at, history },
        })
    }
}

fn lines(side: Vec<String>) -> Result<Vec<String>> {
    ensure!(side.len() <= Sign::LINES, "it has a sign of {} lines", side.len());
    side.into_iter().map(text).collect()
}
