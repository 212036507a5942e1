//! The creative picker's categories. An item's category follows from its definition, so a pack need not name one.

use rustc_hash::FxHashSet;
use strum::VariantArray;

use crate::content::{Behaviour, Block, Content, Item, ItemUse, Model, Plants, Support, Tag, ToolKind};
use crate::ui::widgets::list::StepDirection;

/// A block is one of a coloured set if it comes in at least this many of the dyes' colours.
const MIN_COLORS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
pub(super) enum ItemCategory {
    /// Every item. No item has this as its own category.
    #[default]
    All,
    Building,
    Colours,
    Nature,
    Utility,
    Redstone,
    Tools,
    Food,
    Materials,
}

impl ItemCategory {
    pub fn next(self) -> Self {
        StepDirection::Next.cycle_among(Self::VARIANTS, &self)
    }

    pub fn previous(self) -> Self {
        StepDirection::Previous.cycle_among(Self::VARIANTS, &self)
    }
}

/// Every item of the content, in its order, with its category.
pub(super) fn categorize(content: &Content) -> Vec<(&'static Item, ItemCategory)> {
    let colors: Vec<&str> = content.item_names().filter_map(|name| name.strip_suffix("_dye")).collect();
    let is_colored = |name: &str| {
        let mut kinds = colors.iter().filter_map(|color| name.strip_prefix(color)?.strip_prefix('_'));
        kinds.any(|kind| {
            colors.iter().filter(|color| content.has_item(&format!("{color}_{kind}"))).count() >= MIN_COLORS
        })
    };
    let plants: FxHashSet<&str> = content.biomes().iter().flat_map(|biome| plant_names(&biome.plants)).collect();
    let category = |item: &Item| {
        let is_tool = item.tool.is_some() || item.armor.is_some() || item.durability > 0;
        match item.places {
            _ if item.r#use == Some(ItemUse::Minecart) => ItemCategory::Redstone,
            _ if is_tool || item.r#use.is_some_and(|used| used != ItemUse::Fertilize) => ItemCategory::Tools,
            _ if item.food > 0 => ItemCategory::Food,
            None => ItemCategory::Materials,
            Some(block) if plants.contains(block.name.as_str()) => ItemCategory::Nature,
            Some(block) => match of_block(block) {
                ItemCategory::Building | ItemCategory::Utility if is_colored(&item.name) => ItemCategory::Colours,
                category => category,
            },
        }
    };
    content.items().iter().copied().map(|item| (item, category(item))).collect()
}

fn plant_names(plants: &Plants) -> Vec<&'static str> {
    let Plants { ground, shore, water, cave, canopy, hanging } = plants;
    let all = [ground, shore, water, cave, canopy, hanging].into_iter().flatten();
    all.map(|plant| plant.state.block.name.as_str()).collect()
}

fn of_block(block: &Block) -> ItemCategory {
    use Behaviour::*;
    let state = block.default_state();
    let natural_tags = [Tag::Soil, Tag::Sandy, Tag::Falls, Tag::Log, Tag::Slippery, Tag::Prickly, Tag::Replaceable];
    let is_natural = natural_tags.into_iter().any(|tag| block.has(tag))
        || !block.stands_on.is_empty()
        || block.tool == Some(ToolKind::Shovel)
        || matches!(state.model, Model::Cross(_))
        || block.name.ends_with("_ore");
    let is_useful =
        state.light > 0 || block.has(Tag::Workbench) || block.support == Support::Wall || block.block_entity.is_some();
    match block.behaviour {
        _ if block.has(Tag::Mechanism) => ItemCategory::Redstone,
        Wire | RedstoneTorch | Repeater | Comparator | Lever | Button | Plate | Lamp | Battery | Target | Piston
        | PistonHead | Tnt => ItemCategory::Redstone,
        Chest | Furnace | Sign | Bed | Door | Hatch => ItemCategory::Utility,
        Leaves | Sapling | Grass | Crop | Farmland | Stalk | TallPlant | CaveVine | Lichen | Dripstone => {
            ItemCategory::Nature
        }
        // A fluid's item is its bucket.
        Fluid => ItemCategory::Tools,
        Inert | Cluster if is_natural => ItemCategory::Nature,
        Cluster => ItemCategory::Utility,
        Inert if is_useful => ItemCategory::Utility,
        _ => ItemCategory::Building,
    }
}
