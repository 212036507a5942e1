//! The records of item stacks and block entities.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::kept::{DataTable, RestoredData};
use super::{name, text};
use crate::content::{ItemStack, KeptData};
use crate::space::LocalPos;
use crate::world::{BlockEntity, CHEST_SLOTS, Container, Furnace, MovingBlock, Sign};

#[derive(Serialize, Deserialize)]
pub struct StackRecord {
    pub(super) item: String,
    pub(super) count: u8,
    pub(super) wear: u16,
    /// The number of the item's data in the record's [`DataTable`].
    pub(super) data: Option<u32>,
}

impl StackRecord {
    pub fn of(ItemStack { item, count, wear, data }: ItemStack, table: &mut DataTable) -> Self {
        Self { item: item.name.clone(), count, wear, data: data.map(|data| table.add_item(data)) }
    }

    pub fn restore(self, data: &RestoredData) -> Result<ItemStack> {
        ensure!((1..=ItemStack::MAX_COUNT).contains(&self.count), "it has a stack of {}", self.count);
        Ok(ItemStack {
            item: data.content.saved_item(&self.item)?,
            count: self.count,
            wear: self.wear,
            data: self.data.map(|number| data.item(number)).transpose()?,
        })
    }
}

/// The slots that hold something, each with its number.
#[derive(Default, Serialize, Deserialize)]
pub struct Slots(pub(super) Vec<(u8, StackRecord)>);

impl Slots {
    pub fn of(slots: &[Option<ItemStack>], table: &mut DataTable) -> Self {
        Self((0..).zip(slots).filter_map(|(number, slot)| Some((number, StackRecord::of((*slot)?, table)))).collect())
    }

    pub fn restore<const N: usize>(self, data: &RestoredData) -> Result<[Option<ItemStack>; N]> {
        let mut slots = [None; N];
        self.restore_into(&mut slots, data)?;
        Ok(slots)
    }

    /// The slots of a container that has `size` of them.
    pub fn restore_sized(self, size: u8, data: &RestoredData) -> Result<Box<[Option<ItemStack>]>> {
        ensure!(usize::from(size) <= CHEST_SLOTS, "it has a container of {size} slots");
        let mut slots = vec![None; size.into()];
        self.restore_into(&mut slots, data)?;
        Ok(slots.into())
    }

    fn restore_into(self, slots: &mut [Option<ItemStack>], data: &RestoredData) -> Result<()> {
        for (number, stack) in self.0 {
            let slot = slots.get_mut(usize::from(number)).with_context(|| format!("there is no slot {number}"))?;
            *slot = Some(stack.restore(data)?);
        }
        Ok(())
    }
}

/// A chunk's block entities, each with the [`LocalPos::index`] of its block.
#[derive(Serialize, Deserialize)]
pub struct BlockEntities(pub(super) Vec<(u16, BlockEntityRecord)>);

/// Each `kept` is a number in the record's [`DataTable`].
#[derive(Serialize, Deserialize)]
pub(super) enum BlockEntityRecord {
    Container(ContainerRecord),
    Loot(String),
    Furnace { slots: Slots, fire: u32, full_fire: u32, cooked: u32, kept: Option<u32> },
    Sign { front: Vec<String>, back: Vec<String>, kept: Option<u32> },
    Signal(u8),
    Flicker { at: u64, history: u64 },
    Moving { state: String, is_extending: bool, is_source: bool, steps: u8 },
    Kept(u32),
    KeptWithItems { kept: u32, strength: u8, held: Vec<StackRecord> },
    ExactState,
    Spawner(String),
    Dormant(String),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ContainerRecord {
    size: u8,
    slots: Slots,
    kept: Option<u32>,
    kept_of_item: Option<u32>,
    order: Option<u64>,
    first_wait: u8,
    disabled: u16,
    viewers: u8,
}

impl ContainerRecord {
    pub fn of_chest(slots: Slots) -> Self {
        Self { size: CHEST_SLOTS as u8, slots, ..Self::default() }
    }
}

impl BlockEntities {
    pub fn of(block_entities: &BTreeMap<LocalPos, BlockEntity>, table: &mut DataTable) -> Self {
        let records = block_entities.iter().map(|(pos, one)| (pos.index() as u16, BlockEntityRecord::of(one, table)));
        Self(records.collect())
    }

    pub fn restore(self, data: &RestoredData) -> Result<BTreeMap<LocalPos, BlockEntity>> {
        let mut block_entities = BTreeMap::new();
        for (index, record) in self.0 {
            let pos = LocalPos::from_index(index.into()).context("it has a block outside its chunk")?;
            block_entities.insert(pos, record.restore(data)?);
        }
        Ok(block_entities)
    }
}

impl BlockEntityRecord {
    fn of(block_entity: &BlockEntity, table: &mut DataTable) -> Self {
        let kept = block_entity.kept().map(|data| table.add(data));
        match block_entity {
            &BlockEntity::Container(Container {
                ref slots,
                ref kept_of_item,
                order,
                first_wait,
                disabled,
                viewers,
                ..
            }) => {
                let kept_of_item = kept_of_item.as_ref().map(|data| table.add(data));
                let (size, slots) = (slots.len() as u8, Slots::of(slots, table));
                Self::Container(ContainerRecord {
                    size,
                    slots,
                    kept,
                    kept_of_item,
                    order,
                    first_wait,
                    disabled,
                    viewers,
                })
            }
            BlockEntity::Loot(name) => Self::Loot(name.clone()),
            &BlockEntity::Furnace(Furnace { ref slots, fire, full_fire, cooked, .. }) => {
                Self::Furnace { slots: Slots::of(slots, table), fire, full_fire, cooked, kept }
            }
            BlockEntity::Sign(Sign { front, back, .. }) => {
                Self::Sign { front: front.clone(), back: back.clone(), kept }
            }
            &BlockEntity::Signal(strength) => Self::Signal(strength),
            &BlockEntity::Flicker { at, history } => Self::Flicker { at, history },
            BlockEntity::Kept(data) => Self::Kept(table.add(data)),
            BlockEntity::KeptWithItems { kept, strength, held } => Self::KeptWithItems {
                kept: table.add(kept),
                strength: *strength,
                held: held.iter().map(|&stack| StackRecord::of(stack, table)).collect(),
            },
            &BlockEntity::Moving(MovingBlock { state, is_extending, is_source, steps }) => {
                Self::Moving { state: state.saved_text(), is_extending, is_source, steps }
            }
            BlockEntity::ExactState => Self::ExactState,
            BlockEntity::Spawner(mob) => Self::Spawner(mob.clone()),
            BlockEntity::Dormant(mob) => Self::Dormant(mob.clone()),
        }
    }

    fn restore(self, data: &RestoredData) -> Result<BlockEntity> {
        let piece =
            |number: Option<u32>| -> Result<Option<KeptData>> { number.map(|number| data.piece(number)).transpose() };
        Ok(match self {
            Self::Container(ContainerRecord {
                size,
                slots,
                kept,
                kept_of_item,
                order,
                first_wait,
                disabled,
                viewers,
            }) => {
                ensure!(size > 0, "it has a container of 0 slots");
                let (slots, kept, kept_of_item) =
                    (slots.restore_sized(size, data)?, piece(kept)?, piece(kept_of_item)?);
                BlockEntity::Container(Container { slots, kept, kept_of_item, order, first_wait, disabled, viewers })
            }
            Self::Loot(name) => BlockEntity::Loot(text(name)?),
            Self::Furnace { slots, fire, full_fire, cooked, kept } => {
                let cooked = cooked.min(Furnace::COOK_TICKS);
                BlockEntity::Furnace(Furnace {
                    slots: slots.restore(data)?,
                    fire,
                    full_fire,
                    cooked,
                    kept: piece(kept)?,
                })
            }
            Self::Sign { front, back, kept } => {
                BlockEntity::Sign(Sign { front: lines(front)?, back: lines(back)?, kept: piece(kept)? })
            }
            Self::Signal(strength) => BlockEntity::Signal(strength.min(15)),
            Self::Flicker { at, history } => BlockEntity::Flicker { at, history },
            Self::Kept(number) => BlockEntity::Kept(data.piece(number)?),
            Self::KeptWithItems { kept, strength, held } => BlockEntity::KeptWithItems {
                kept: data.piece(kept)?,
                strength: strength.min(15),
                held: held.into_iter().map(|stack| stack.restore(data)).collect::<Result<_>>()?,
            },
            Self::Moving { state, is_extending, is_source, steps } => {
                let (state, steps) = (data.content.saved_state(&state)?, steps.min(MovingBlock::STEPS));
                BlockEntity::Moving(MovingBlock { state, is_extending, is_source, steps })
            }
            Self::ExactState => BlockEntity::ExactState,
            Self::Spawner(mob) => BlockEntity::Spawner(name(mob)?),
            Self::Dormant(mob) => BlockEntity::Dormant(name(mob)?),
        })
    }
}

fn lines(side: Vec<String>) -> Result<Vec<String>> {
    ensure!(side.len() <= Sign::LINES, "it has a sign of {} lines", side.len());
    side.into_iter().map(text).collect()
}
