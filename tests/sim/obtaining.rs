//! Everything that survival has can be had from a new world.

use std::collections::BTreeSet;

use tuxel::content::{Block, BlockLink, Content, Item, ItemUse, Loot, Station, ToolKind};
use tuxel::worldgen::{Generator, Terrain};

/// What a player can get to, starting with bare hands.
#[derive(Clone, Default, PartialEq)]
struct Reach {
    blocks: BTreeSet<&'static str>,
    items: BTreeSet<&'static str>,
}

impl Reach {
    fn has(&self, content: &Content, is_it: impl Fn(&Item) -> bool) -> bool {
        content.items().iter().copied().any(|item| self.items.contains(item.name.as_str()) && is_it(item))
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
            };
            let is_met = |choices: &[&Item]| choices.iter().any(|item| self.items.contains(item.name.as_str()));
            if has_station && recipe.needs.iter().all(|need| is_met(&need.choices)) {
                next.items.insert(&recipe.makes.name);
            }
        }
        next
    }
}

#[test]
fn every_survival_item_can_be_obtained() {
    let content = Content::builtin();
    let generator = Generator::new(content, 1, Terrain::Natural).unwrap();
    let mut reach = Reach::default();
    reach.blocks.extend(generator.blocks().into_iter().map(|block| block.name.as_str()));
    content.species.iter().filter(|mob| mob.spawning.is_some()).for_each(|mob| reach.take(&mob.loot));
    content.loot.values().for_each(|loot| reach.take(loot));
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
