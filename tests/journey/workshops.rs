//! Enchanting, the anvil, brewing, smithing and trading.

use std::collections::BTreeSet;

use tuxel::content::{Content, ItemStack, Trade};
use tuxel::sim::{Counter, Experience, InventoryAction, Merchant, Mob, Offer, Refusal, Workshop};
use tuxel::space::DimensionId::Overworld;

use crate::support::scene::{Scene, at, item};

pub fn enchanted(name: &str, enchantment: &str, level: u8) -> ItemStack {
    ItemStack::new(item(name), 1).enchanted(Content::builtin().saved_enchantment(enchantment).unwrap(), level)
}

fn at_block(block: &str) -> (Scene, Counter) {
    let mut scene = Scene::flat();
    scene.set(at(2, 4, 0), block);
    (scene, Counter::Block(at(2, 4, 0)))
}

pub fn villager(profession: &str) -> Mob {
    let content = Content::builtin();
    let mut mob = Mob::new(content.species().iter().find(|species| species.name == "villager").unwrap());
    mob.merchant = content.professions().iter().find(|one| one.name == profession).map(Merchant::new);
    mob
}

fn offer(scene: &Scene, counter: Counter, title: &str) -> Offer {
    let workshop = Workshop::at(counter, &scene.sim.dimensions.overworld, scene.player(), scene.sim.sky.day).unwrap();
    let titles: Vec<_> = workshop.offers.iter().map(|offer| offer.title.clone()).collect();
    workshop.offers.into_iter().find(|offer| offer.title == title).unwrap_or_else(|| panic!("no {title} in {titles:?}"))
}

fn take(scene: &mut Scene, counter: Counter, title: &str) -> Result<(), String> {
    let action = InventoryAction::Accept(counter, Box::new(offer(scene, counter, title)));
    scene.sim.acting(scene.id).perform(action).map_err(|refusal| refusal.to_string())
}

fn held(scene: &Scene) -> ItemStack {
    scene.player().inventory.held().unwrap()
}

#[test]
fn levels_take_ever_more_points() {
    let levels = [0, 6, 7, 15, 16, 159, 160, u32::MAX].map(|points| Experience(points).level());
    assert_eq!(levels, [0, 0, 1, 1, 2, 9, 10, 999]);
}

#[test]
fn enchanting_takes_lapis_and_levels_and_higher_levels_need_bookshelves() {
    let (mut scene, table) = at_block("enchanting_table");
    scene.hold("iron_sword", 1);
    assert_eq!(take(&mut scene, table, "Sharpness I").unwrap_err(), "You need 1 more Lapis Lazuli and level 2");
    scene.sim.acting(scene.id).give_many(item("lapis_lazuli"), 4);
    scene.player_mut().experience = Experience::of_level(7);
    take(&mut scene, table, "Sharpness I").unwrap();
    assert_eq!(take(&mut scene, table, "Sharpness II").unwrap_err(), "That needs 3 bookshelves near the table");
    scene.fill(at(4, 4, -1), at(4, 4, 1), "bookshelf");
    take(&mut scene, table, "Sharpness II").unwrap();
    assert_eq!(held(&scene), enchanted("iron_sword", "sharpness", 2));
    assert_eq!((scene.carried("lapis_lazuli"), scene.player().experience.level()), (1, 1));
    assert!(scene.player().achieved.contains("enchant"));
}

#[test]
fn an_offer_that_has_changed_or_is_out_of_reach_is_refused() {
    let (mut scene, table) = at_block("enchanting_table");
    scene.hold("lapis_lazuli", 9);
    scene.hold("iron_sword", 1);
    scene.player_mut().experience = Experience::of_level(30);
    let action = InventoryAction::Accept(table, Box::new(offer(&scene, table, "Sharpness I")));
    scene.teleport(20.0, 4.0, 0.0);
    assert_eq!(scene.sim.acting(scene.id).perform(action.clone()), Err(Refusal::ContainerGone));
    scene.teleport(0.5, 4.0, 0.5);
    scene.sim.acting(scene.id).perform(action.clone()).unwrap();
    assert!(matches!(scene.sim.acting(scene.id).perform(action), Err(Refusal::Declined(_))));
}

#[test]
fn an_anvil_mends_takes_books_and_joins_two_of_a_kind() {
    let (mut scene, anvil) = at_block("anvil");
    scene.player_mut().experience = Experience::of_level(10);
    let pickaxe = enchanted("iron_pickaxe", "fortune", 1);
    let books = [("mending", 1), ("silk_touch", 1), ("sharpness", 2)]
        .map(|(name, level)| enchanted("enchanted_book", name, level));
    for stack in [ItemStack { wear: 200, ..pickaxe }, ItemStack { wear: 240, ..pickaxe }].into_iter().chain(books) {
        scene.sim.acting(scene.id).give(stack);
    }
    scene.sim.acting(scene.id).give_many(item("iron_ingot"), 1);
    take(&mut scene, anvil, "Mend with Iron Ingot").unwrap();
    take(&mut scene, anvil, "Join with your other Iron Pickaxe").unwrap();
    take(&mut scene, anvil, "Mending").unwrap();
    assert_eq!((held(&scene).enchantment_labels().as_str(), held(&scene).wear), ("Fortune II, Mending", 200 - 84 - 10));
    assert_eq!(["iron_pickaxe", "iron_ingot", "enchanted_book"].map(|name| scene.carried(name)), [1, 0, 2]);
    let offers = Workshop::at(anvil, &scene.sim.dimensions.overworld, scene.player(), 1).unwrap().offers;
    assert_eq!(offers.len(), 1, "neither book suits");
    let before = scene.player().experience;
    scene.sim.acting(scene.id).gain_experience(10);
    assert_eq!((held(&scene).wear, scene.player().experience), (106 - 30, before));
}

#[test]
fn brewing_keeps_the_number_of_bottles_and_needs_its_stand() {
    let (mut scene, stand) = at_block("brewing_stand");
    for (name, count) in [("water_bottle", 3), ("nether_wart", 1), ("blaze_powder", 1), ("magma_cream", 1)] {
        scene.hold(name, count);
    }
    let by_hand = scene.sim.acting(scene.id).craft_item(item("awkward_potion"), 1).unwrap_err();
    assert_eq!(by_hand.to_string(), "That is made at a brewing stand");
    take(&mut scene, stand, "Awkward Potion").unwrap();
    take(&mut scene, stand, "Fire Resistance Potion").unwrap();
    assert_eq!(
        scene.player().inventory.stacks().collect::<Vec<_>>(),
        [ItemStack::new(item("fire_resistance_potion"), 3)]
    );
}

#[test]
fn netherite_keeps_enchantments_and_stays_on_the_body() {
    let (mut scene, table) = at_block("smithing_table");
    scene.player_mut().inventory.armor[0] = Some(enchanted("diamond_helmet", "protection", 3));
    scene.hold("netherite_ingot", 1);
    take(&mut scene, table, "Netherite Helmet").unwrap();
    assert_eq!(scene.player().inventory.armor[0], Some(enchanted("netherite_helmet", "protection", 3)));
    assert_eq!(
        take(&mut scene, table, "Netherite Sword").unwrap_err(),
        "You need 1 more Diamond Sword and 1 more Netherite Ingot"
    );
}

#[test]
fn a_villager_learns_sells_out_and_has_more_the_next_day() {
    let mut scene = Scene::flat();
    let id = tuxel::sim::EntityId(scene.sim.next_serial);
    scene.sim.spawn(Overworld, at(2, 4, 0).floor_center(), villager("farmer").into());
    let farmer = Counter::Villager(id);
    scene.hold("wheat", 200);
    scene.hold("pumpkin", 5);
    assert_eq!(take(&mut scene, farmer, "5 Pumpkin → 1 Emerald").unwrap_err(), "Apprentice offers it: 4 more trades");
    (0..4).for_each(|_| take(&mut scene, farmer, "14 Wheat → 1 Emerald").unwrap());
    take(&mut scene, farmer, "5 Pumpkin → 1 Emerald").unwrap();
    (0..4).for_each(|_| take(&mut scene, farmer, "13 Wheat → 1 Emerald").unwrap());
    assert_eq!(take(&mut scene, farmer, "13 Wheat → 1 Emerald").unwrap_err(), "No more of that until tomorrow");
    scene.sim.sky.day += 1;
    take(&mut scene, farmer, "13 Wheat → 1 Emerald").unwrap();
    assert_eq!([scene.carried("emerald"), scene.carried("wheat")], [10, 200 - 4 * 14 - 5 * 13]);
    assert_eq!(scene.player().experience, Experience(30));
}

#[test]
fn nothing_can_be_bought_and_sold_again() {
    let trades = || Content::builtin().professions().iter().flat_map(|profession| &profession.trades);
    let is_sale = |trade: &&Trade| trade.gives.item.name == "emerald";
    let sold: BTreeSet<&str> = trades().filter(is_sale).map(|trade| trade.takes[0].0.name.as_str()).collect();
    let bought: BTreeSet<&str> = trades().filter(|it| !is_sale(it)).map(|it| it.gives.item.name.as_str()).collect();
    assert!(sold.len() > 20 && bought.len() > 20);
    assert_eq!(sold.intersection(&bought).next(), None);
}
