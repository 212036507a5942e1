//! Everything that survival has can be had from a new world.

use std::collections::BTreeSet;

use tuxel::content::{Block, BlockLink, Content, Item, ItemUse, Loot, Station, ToolKind, matches_any};
use tuxel::space::DimensionId;

use crate::support::generated;

/// An item, the block that it is used on, and what that gives. `journey::home` and `journey::potions` play each.
const USES: [(&str, &str, &str); 3] = [
    ("glass_bottle", "water", "water_bottle"),
    ("glass_bottle", "beehive", "honey_bottle"),
    ("shears", "beehive", "honeycomb"),
];
/// The mobs and the loot tables that belong to the Nether and to the End. All others are the overworld's.
const OF_THE_NETHER: &str = "blaze ghast magma_cube wither_* zombified_piglin hoglin fortress fortress_vault";
const OF_THE_END: &str = "shulker ender_dragon end_*";

fn dimension_of(name: &str) -> DimensionId {
    match name {
        _ if matches_any(OF_THE_NETHER, name) => DimensionId::Nether,
        _ if matches_any(OF_THE_END, name) => DimensionId::End,
        _ => DimensionId::Overworld,
    }
}

/// What a player can get to, starting with bare hands.
#[derive(Clone, Default, PartialEq)]
struct Reach {
    blocks: BTreeSet<&'static str>,
    items: BTreeSet<&'static str>,
    dimensions: Vec<DimensionId>,
}

impl Reach {
    fn has(&self, content: &Content, is_it: impl Fn(&Item) -> bool) -> bool {
        content.items().iter().copied().any(|item| self.items.contains(item.name.as_str()) && is_it(item))
    }

    fn enter(&mut self, content: &'static Content, dimension: DimensionId) {
        self.dimensions.push(dimension);

        self.blocks.extend(generated::in_dimension(content, dimension));
        self.blocks.extend((dimension == DimensionId::End).then_some("dragon_egg"));
        let mobs = content.species().iter().filter(|species| dimension_of(&species.name) == dimension);
        self.items.extend(mobs.flat_map(|species| species.yields()).map(|item| item.name.as_str()));
        content.loot().iter().filter(|(name, _)| dimension_of(name) == dimension).for_each(|(_, loot)| self.take(loot));
    }

    fn take(&mut self, loot: &Loot) {
        let drops = loot.drops.iter().filter(|drop| drop.chance > 0.0 && *drop.count.end() > 0);
        self.items.extend(drops.map(|drop| drop.item.name.as_str()));
    }

    fn work_on(&mut self, content: &'static Content, block: &'static Block) {
        let is_enough =
            |item: &Item| item.tool.is_some_and(|tool| Some(tool.kind) == block.tool && tool.tier >= block.tier);
        if block.hardness.is_some() && (block.tier == 0 || self.has(content, is_enough)) {
            self.take(block.loot());
        }
        if block.default_state().is_fluid() && self.has(content, |item| item.r#use == Some(ItemUse::Scoop)) {
            self.items.extend(block.item().map(|item| item.name.as_str()));
        }
        let has_hoe = self.has(content, |item| item.tool.is_some_and(|tool| tool.kind == ToolKind::Hoe));
        let links = [BlockLink::Quenched, BlockLink::Cooled].into_iter().chain(has_hoe.then_some(BlockLink::Tilled));
        self.blocks.extend(links.filter_map(|link| block.link(link)).map(|block| block.name.as_str()));
    }

    fn further(&self, content: &'static Content) -> Self {
        let mut next = self.clone();
        self.blocks.iter().for_each(|name| next.work_on(content, content.block(name).unwrap()));
        let placed = self.items.iter().filter_map(|name| content.item(name).unwrap().places);
        next.blocks.extend(placed.map(|block| block.name.as_str()));
        for recipe in content.recipes() {
            let has_station = match recipe.station {
                Station::Hand => true,
                Station::Table => self.items.contains("crafting_table"),
                Station::Furnace => self.items.contains("furnace"),
                Station::Brewing => self.items.contains("brewing_stand"),
                Station::Smithing => self.items.contains("smithing_table"),
            };
            let is_met = |choices: &[&Item]| choices.iter().any(|item| self.items.contains(item.name.as_str()));
            if has_station && recipe.needs.iter().all(|need| is_met(&need.choices)) {
                next.items.insert(&recipe.makes.name);
            }
        }
        for profession in content.professions().iter().filter(|it| self.blocks.contains(it.workplace.name.as_str())) {
            let affordable = profession
                .trades
                .iter()
                .filter(|trade| trade.takes.iter().all(|(item, _)| self.items.contains(item.name.as_str())));
            next.items.extend(affordable.map(|trade| trade.gives.item.name.as_str()));
        }
        for (tool, block, got) in USES {
            if self.items.contains(tool) && self.blocks.contains(block) {
                next.items.insert(got);
            }
        }
        // Each dimension opens with what the one before gives.
        for (keys, dimension) in
            [(&["obsidian", "flint_and_steel"][..], DimensionId::Nether), (&["ender_eye"], DimensionId::End)]
        {
            if keys.iter().all(|key| self.items.contains(key)) && !self.dimensions.contains(&dimension) {
                next.enter(content, dimension);
            }
        }
        next
    }
}

#[test]
fn every_survival_item_can_be_obtained() {
    let content = Content::builtin();
    let mut reach = Reach::default();
    reach.enter(content, DimensionId::Overworld);
    let furthest = |reach: Reach| {
        let further = |reach: &Reach| Some(reach.further(content)).filter(|next| next != reach);
        std::iter::successors(Some(reach), further).last().unwrap()
    };
    let missed = |reach: &Reach| {
        let missed = content.items().iter().filter(|item| !item.creative_only && !reach.items.contains(&*item.name));
        missed.copied().collect::<Vec<_>>()
    };
    // A building block may also have a recipe that starts from a material which no survival world has.
    let mut reach = furthest(reach);
    assert!(missed(&reach).iter().all(|item| item.places.is_some()), "{:?}", missed(&reach));
    reach.items.extend(content.items().iter().filter(|item| item.creative_only).map(|item| item.name.as_str()));
    assert_eq!(missed(&furthest(reach)).iter().map(|item| item.name.as_str()).collect::<Vec<_>>(), [""; 0]);
    assert!(content.blocks().len() >= 80 && content.recipes().len() >= 60);
}

#[test]
fn the_finds_can_be_neither_crafted_nor_bought() {
    let content = Content::builtin();
    let crafted = content.recipes().iter().map(|recipe| recipe.makes);
    let bought = content.professions().iter().flat_map(|it| &it.trades).map(|trade| trade.gives.item);
    let finds = "grappling_hook miners_lamp cloud_charm homing_stone elytra";
    assert!(finds.split(' ').all(|name| content.has_item(name)));
    assert_eq!(crafted.chain(bought).find(|item| matches_any(finds, &item.name)), None);
}
