//! The records of data that is kept from Minecraft, and of the entities that have it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::block_entity::{Slots, StackRecord};
use super::{named, text};
use crate::content::{Content, ItemData, KeptData, is_foreign_name, is_name};
use crate::space::Symmetry;
use crate::world::{Hanging, KeptEntity};

/// An item has each enchantment at most once, and no content has more of them.
const MAX_ENCHANTMENTS: usize = Content::MAX_ENCHANTMENTS;
/// No kept entity is larger, in blocks.
const MAX_SIZE: f64 = 16.0;

/// The kept data of one record, whose other parts refer to it by number. Copies of one piece are written once, so
/// stacking a chest of books a thousand times does not make a row a thousand times as long.
#[derive(Default, Serialize, Deserialize)]
pub struct DataTable {
    /// Each data version with its NBT.
    pieces: Vec<(i32, Vec<u8>)>,
    /// The data of items. That of the items in a shulker box comes before the box's own.
    items: Vec<ItemDataRecord>,
    /// The numbers given so far, by the address of what they stand for.
    #[serde(skip)]
    piece_numbers: FxHashMap<usize, u32>,
    #[serde(skip)]
    item_numbers: FxHashMap<usize, u32>,
}

#[derive(Serialize, Deserialize)]
struct ItemDataRecord {
    piece: Option<u32>,
    caption: String,
    size: u8,
    contents: Slots,
    enchantments: Vec<(String, u8)>,
}

/// A [`DataTable`] that has been read.
pub struct RestoredData {
    pub content: &'static Content,
    pieces: Vec<KeptData>,
    items: Vec<&'static ItemData>,
}

impl DataTable {
    pub fn add(&mut self, data: &KeptData) -> u32 {
        *self.piece_numbers.entry(Arc::as_ptr(&data.nbt).addr()).or_insert_with(|| {
            self.pieces.push((data.data_version, data.nbt.to_vec()));
            self.pieces.len() as u32 - 1
        })
    }

    pub fn add_item(&mut self, data: &'static ItemData) -> u32 {
        let address = std::ptr::from_ref(data).addr();
        if let Some(&number) = self.item_numbers.get(&address) {
            return number;
        }
        let piece = data.kept.as_ref().map(|kept| self.add(kept));
        let (size, contents) = (data.contents.len() as u8, Slots::of(&data.contents, self));
        let enchantments =
            data.enchantments.iter().map(|&(enchantment, level)| (enchantment.name.clone(), level)).collect();
        self.items.push(ItemDataRecord { piece, caption: data.caption.clone(), size, contents, enchantments });
        *self.item_numbers.entry(address).or_insert(self.items.len() as u32 - 1)
    }

    pub fn restore(self, content: &'static Content) -> Result<RestoredData> {
        let pieces = self.pieces.into_iter().map(|(data_version, nbt)| KeptData { data_version, nbt: nbt.into() });
        let mut restored = RestoredData { content, pieces: pieces.collect(), items: Vec::new() };
        for ItemDataRecord { piece, caption, size, contents, enchantments } in self.items {
            let kept = piece.map(|number| restored.piece(number)).transpose()?;
            let contents = contents.restore_sized(size, &restored)?;
            ensure!(contents.iter().flatten().all(|stack| stack.contents().is_empty()), "it has a box within a box");
            ensure!(enchantments.len() <= MAX_ENCHANTMENTS, "it has an item with {} enchantments", enchantments.len());
            let enchantments = enchantments.iter().map(|(name, level)| Ok((content.saved_enchantment(name)?, *level)));
            let enchantments = enchantments.collect::<Result<_>>()?;
            restored.items.push(ItemData { enchantments, kept, caption: text(caption)?, contents }.interned());
        }
        Ok(restored)
    }
}

impl RestoredData {
    pub fn piece(&self, number: u32) -> Result<KeptData> {
        self.pieces.get(number as usize).cloned().context("it refers to data that it lacks")
    }

    pub fn item(&self, number: u32) -> Result<&'static ItemData> {
        self.items.get(number as usize).copied().context("it refers to an item's data that it lacks")
    }
}

#[derive(Serialize, Deserialize)]
pub struct KeptEntityRecord {
    data: u32,
    is_mirrored: bool,
    quarters: u8,
    kind: String,
    yaw: f64,
    facing: Option<String>,
    size: [f64; 2],
    item: Option<String>,
    signal: u8,
    is_visible: bool,
    /// The item that a player has hung up, what it shows, and its picture.
    hanging: Option<(String, Option<StackRecord>, u8)>,
}

impl KeptEntityRecord {
    pub fn of(entity: &KeptEntity, table: &mut DataTable) -> Self {
        Self {
            data: table.add(&entity.data),
            is_mirrored: entity.symmetry.is_mirrored(),
            quarters: entity.symmetry.quarters(),
            kind: entity.kind.clone(),
            yaw: entity.yaw,
            facing: entity.facing.map(|facing| facing.name().to_owned()),
            size: entity.size,
            item: entity.item.map(|item| item.name.clone()),
            signal: entity.signal,
            is_visible: entity.is_visible,
            hanging: entity.hanging.map(|Hanging { item, shown, picture }| {
                (item.name.clone(), shown.map(|stack| StackRecord::of(stack, table)), picture)
            }),
        }
    }

    pub fn restore(self, data: &RestoredData) -> Result<KeptEntity> {
        let Self { kind, yaw, size, is_visible, .. } = self;
        ensure!(is_name(&kind) || is_foreign_name(&kind), "it has an entity with no name");
        ensure!(
            yaw.abs() <= 360.0 && size.iter().all(|side| (0.0..=MAX_SIZE).contains(side)),
            "it has an impossible entity"
        );
        let hanging = match self.hanging {
            Some((item, shown, picture)) => Some(Hanging {
                item: data.content.saved_item(&item)?,
                shown: shown.map(|stack| stack.restore(data)).transpose()?,
                picture,
            }),
            None => None,
        };
        Ok(KeptEntity {
            hanging,
            data: data.piece(self.data)?,
            symmetry: Symmetry::new(self.is_mirrored, self.quarters),
            kind,
            yaw,
            facing: self.facing.as_deref().map(named).transpose()?,
            size,
            item: self.item.map(|name| data.content.saved_item(&name)).transpose()?,
            signal: self.signal.min(15),
            is_visible,
        })
    }
}
