//! Making items from other items.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::definition::Definition;
use super::item::Item;
use super::library::Library;
use super::names::label;

/// Where a recipe can be made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Station {
    #[default]
    Hand,
    Table,
    Furnace,
    Brewing,
    Smithing,
}

impl Station {
    /// Whether the recipe book and a crafter can follow the station's recipes.
    pub fn is_crafting(self) -> bool {
        self <= Self::Table
    }

    /// What the station is called in a sentence.
    pub fn label(self) -> &'static str {
        match self {
            Self::Hand => "your hands",
            Self::Table => "a crafting table",
            Self::Furnace => "a furnace",
            Self::Brewing => "a brewing stand",
            Self::Smithing => "a smithing table",
        }
    }
}

#[derive(Debug)]
pub struct Ingredient {
    /// The name that the interface shows: `Stick`, or `Planks` where any kind will do.
    pub label: String,
    /// The items that serve as this ingredient, in any mix.
    pub choices: Vec<&'static Item>,
    /// For a tag, the first of `choices`. The ingredient is named after this item, which is used up before the others.
    pub usual: Option<&'static Item>,
    pub count: u8,
}

impl Ingredient {
    fn read(pattern: &str, count: u8, makes: &'static Item, library: &'static Library) -> Result<Self> {
        let mut choices = library.items_matching(pattern)?;
        ensure!(count > 0, "it needs 0 of `{pattern}`");
        let usual = if pattern.starts_with('#') {
            // Red wool is dyed from any wool but red.
            if choices.len() > 1 {
                choices.retain(|&item| item != makes);
            }
            choices.first().copied()
        } else {
            None
        };
        let parts = pattern.split('|').map(|part| label(part.trim_start_matches(['*', '#'])));
        let label = usual.map_or_else(|| parts.collect::<Vec<_>>().join(" or "), Item::label);
        Ok(Self { label, choices, usual, count })
    }
}

#[derive(Debug)]
pub struct Recipe {
    pub makes: &'static Item,
    pub count: u8,
    /// No item is among the choices of two ingredients. A furnace's recipe has one ingredient, with a count of 1.
    pub needs: Vec<Ingredient>,
    pub station: Station,
    /// The slots of a crafter that the ingredients fill, if that matters.
    pub layout: Option<GridLayout>,
}

/// Which slots of a 3×3 grid are filled, wherever in the grid they lie and whichever way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridLayout(u16);

impl GridLayout {
    /// `is_filled` is asked of each slot, counted along the rows from 0.
    pub fn of(is_filled: impl Fn(usize) -> bool) -> Self {
        let in_corner = |is_mirrored: bool| {
            let filled = (0..9).filter(|&slot| is_filled(slot));
            let cells = filled.map(|slot| (slot / 3, if is_mirrored { 2 - slot % 3 } else { slot % 3 }));
            let (top, left) = cells.clone().fold((2, 2), |(top, left), (row, column)| (row.min(top), column.min(left)));
            cells.map(|(row, column)| 1 << ((row - top) * 3 + column - left)).sum::<u16>()
        };
        Self(in_corner(false).min(in_corner(true)))
    }

    /// Reads rows such as `x.x xxx`.
    fn read(text: &str) -> Result<Self> {
        let rows: Vec<&str> = text.split_whitespace().collect();
        let is_row = |row: &&str| row.len() <= 3 && row.chars().all(|cell| matches!(cell, 'x' | '.'));
        ensure!(rows.len() <= 3 && rows.iter().all(is_row), "it is up to 3 rows of up to 3 of `x` and `.`");
        Ok(Self::of(|slot| rows.get(slot / 3).and_then(|row| row.as_bytes().get(slot % 3)) == Some(&b'x')))
    }
}

impl Recipe {
    pub(super) fn read(definition: &Definition, library: &'static Library) -> Result<Self> {
        let find = |name: &str| library.item(name);
        let makes = match definition.convert("makes", |name: String| find(&name))? {
            Some(item) => item,
            None => find(&definition.name).map_err(|error| definition.error("makes", error))?,
        };
        let station = definition.or_default("at")?;
        let read_needs = |needs: BTreeMap<String, u8>| {
            let mut all: Vec<Ingredient> = Vec::new();
            for (name, count) in needs {
                let need = Ingredient::read(&name, count, makes, library)?;
                let repeated = all.iter().any(|other| other.choices.iter().any(|item| need.choices.contains(item)));
                ensure!(!repeated, "`{name}` overlaps another ingredient");
                all.push(need);
                ensure!(all.len() <= 9, "the limit is 9 ingredients");
            }
            let single = matches!(all[..], [Ingredient { count: 1, .. }]);
            ensure!(single || station != Station::Furnace, "a furnace takes exactly one item");
            Ok(all)
        };
        let needs = definition.convert("needs", read_needs)?.filter(|needs| !needs.is_empty());
        Ok(Self {
            makes,
            count: definition.number("count", 1..=makes.stack)?.unwrap_or(1),
            needs: needs.ok_or_else(|| definition.error("needs", "it is missing"))?,
            station,
            layout: definition.convert("layout", |text: String| GridLayout::read(&text))?,
        })
    }

    /// Whether the recipe takes exactly these items.
    pub fn takes(&self, items: &[&'static Item]) -> bool {
        let is_met = |need: &Ingredient| {
            items.iter().filter(|item| need.choices.contains(item)).count() == usize::from(need.count)
        };
        self.needs.iter().map(|need| usize::from(need.count)).sum::<usize>() == items.len()
            && self.needs.iter().all(is_met)
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
