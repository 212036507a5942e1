//! The long game through the real binary.

use std::fs;

use fastnbt::nbt;
use glam::dvec3;
use tuxel::content::ItemStack;
use tuxel::host::{Host, HostMode};
use tuxel::sim::EntityKind;
use tuxel::space::DimensionId::Overworld;
use tuxel::space::Face;
use tuxel::world::{BlockEntity, Hanging, KeptEntity};

use super::workshops::enchanted;
use crate::exchange::binary::{export, import};
use crate::exchange::files::row;
use crate::exchange::reader::Nbt;
use crate::support::home::Home;
use crate::support::scene::{at, item};

#[test]
fn a_script_goes_through_a_portal_and_is_there_in_the_next_run() {
    let home = Home::flat();
    home.exec("fill 79 3 0 82 7 0 obsidian; fill 80 4 0 81 6 0 nether_portal; tp 80 4 0; tick 90");
    let status = home.exec("status");
    assert!(status.ends_with("dimension the_nether; level 0"), "{status}");
    assert_eq!(home.exec("getblock ~ ~ ~").split('[').next(), Some("nether_portal"));
    assert_eq!(home.exec("execute in overworld run getblock 80 4 0"), "nether_portal[axis=x]");
}

#[test]
fn enchantments_work_after_an_import_and_go_out_with_an_export_as_potions_do() {
    let home = Home::flat();
    let sword = nbt!({ "Slot": 0_i8, "id": "minecraft:iron_sword", "Count": 1_i8,
        "tag": { "Enchantments": [{ "id": "minecraft:smite", "lvl": 1_i16 }, { "id": "minecraft:looting", "lvl": 2_i16 }] } });
    let chest = nbt!({ "Id": "minecraft:chest", "Pos": [I; 0, 0, 0], "Items": [sword] });
    import(&home, "a.schem", &row(&["chest"], vec![chest]), "--at 2 4 0").success();
    let mut host = Host::open(&home.saves(), "w", HostMode::Batch).unwrap();
    host.join("player").unwrap();
    host.load_around_players();
    let slots = host.sim.dimensions.overworld.world.block_entity_mut(at(2, 4, 0)).unwrap().slots_mut();
    assert_eq!(slots[0].unwrap().enchantment_labels(), "Looting II");
    slots[0] = slots[0].map(|sword| sword.enchanted(sword.enchantments()[0].0, 3));
    slots[1] = Some(enchanted("enchanted_book", "mending", 1));
    slots[2] = Some(ItemStack::new(item("long_swiftness_potion"), 1));
    host.save_now().unwrap();
    drop(host);
    export(&home, "b.schem --from 2 4 0 --to 2 4 0").success();
    let written = format!("{:?}", Nbt::parse(&fs::read(home.path("b.schem")).unwrap()));
    for text in
        ["minecraft:smite", "minecraft:mending", "StoredEnchantments", "minecraft:potion", "minecraft:long_swiftness"]
    {
        assert_eq!(written.matches(&format!("\"{text}\"")).count(), 1, "{text} in {written}");
    }
    home.run(&["import", "w", "b.schem", "--at", "4", "4", "0"]).success();
    let mut host = Host::open(&home.saves(), "w", HostMode::Batch).unwrap();
    host.load(Overworld, [at(4, 4, 0).column()]);
    let again = host.sim.dimensions.overworld.world.block_entity(at(4, 4, 0)).unwrap().slots();
    assert_eq!([0, 1].map(|slot| again[slot].unwrap().enchantment_labels()), ["Looting III", "Mending"]);
    assert_eq!(again[2], Some(ItemStack::new(item("long_swiftness_potion"), 1)));
}

#[test]
fn spawners_frames_and_paintings_still_work_after_an_export_and_an_import() {
    let home = Home::flat();
    home.exec("fill 0 4 0 5 6 0 stone; setblock 5 4 1 spawner");
    let hung = |name, shown, picture, side| {
        let hanging = Hanging { item: item(name), shown, picture };
        let mut entity = KeptEntity::hung(hanging, Face::South, side);
        entity.set_hanging(hanging);
        entity
    };
    let made = [
        hung("item_frame", Some(ItemStack::new(item("healing_potion"), 1)), 0, 0.75),
        hung("painting", None, 200, 2.0),
    ];
    let mut host = Host::open(&home.saves(), "w", HostMode::Batch).unwrap();
    host.join("player").unwrap();
    host.load_around_players();
    for (entity, at) in made.iter().zip([dvec3(0.5, 4.5, 1.03125), dvec3(3.0, 5.0, 1.03125)]) {
        host.sim.spawn(Overworld, at, EntityKind::Kept(Box::new(entity.clone())));
    }
    let spawner = BlockEntity::Spawner("zombie".into());
    host.sim.dimensions.overworld.world.set_block_entity(at(5, 4, 1), Some(spawner.clone()));
    host.save_now().unwrap();
    drop(host);

    export(&home, "b.schem --from 0 4 0 --to 5 6 1").success();
    home.run(&["import", "w", "b.schem", "--at", "0", "4", "8"]).success();
    let mut host = Host::open(&home.saves(), "w", HostMode::Batch).unwrap();
    host.load(Overworld, [at(0, 4, 8).column()]);
    let overworld = &host.sim.dimensions.overworld;
    assert_eq!(overworld.world.block_entity(at(5, 4, 9)), Some(&spawner));
    let imported = overworld.entities.values().filter(|entity| entity.body.position.z > 8.0);
    let imported: Vec<_> = imported.filter_map(|entity| entity.kept()).collect();
    assert!(imported.len() == 2 && made.iter().all(|entity| imported.contains(&entity)), "{imported:?}");
}
