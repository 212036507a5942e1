//! The creative picker.

use ratatui::layout::Rect;
use tuxel::content::Content;
use tuxel::sim::GameMode;
use tuxel::term::{Key, MouseAction};

use super::menu_rig::MenuRig;
use crate::support::pack::load_pack;

fn picker(content: &'static Content) -> MenuRig {
    let mut rig = MenuRig::new(content, GameMode::Creative);
    rig.sim.player_mut(rig.id).inventory = Default::default();
    rig.type_text("e");
    rig
}

#[test]
fn the_picker_is_whole_in_the_smallest_window() {
    let mut rig = picker(Content::builtin());
    rig.window = Rect::new(0, 0, 36, 10);
    rig.type_text(",,2");
    assert_eq!(
        rig.screen(),
        [
            " Blocks  Inventory  Crafting ───────",
            " Search                   type, or /",
            " <    Food     >",
            ">    ●'          ●'          (=    █",
            "   Apple    Gold Apple     Bread   │",
            "     <*          ●           ●~    │",
            "  Carrot      Potato    BakedPotato│",
            " Apple  food 4            37 in all",
            "─────── Enter hold  E close ────────",
            "1   2●' 3   4   5   6   7   8   9"
        ]
    );
}

#[test]
fn a_name_that_starts_with_the_inventory_key_is_found_after_a_slash() {
    let mut rig = picker(Content::builtin());
    rig.type_text("../emerald2bed]\n");
    assert_eq!(rig.carried(), ["1: 1 white_bed"]);
    rig.type_text("e/emerald3e");
    assert_eq!(rig.carried(), ["1: 1 white_bed", "2: 1 emerald"]);
    assert!(!rig.is_open());
}

#[test]
fn items_are_dragged_or_clicked_into_the_hotbar() {
    let mut rig = picker(Content::builtin());
    let slot = |number: u16| (number * 9 + 4, 22);
    let [granite, diorite, andesite, obsidian] =
        ["Granite", "Diorite", "Andesite", "Obsidian"].map(|text| rig.find(text));
    rig.drag(granite, slot(4));
    rig.click(diorite);
    rig.click(slot(5));
    rig.click(andesite);
    rig.click(andesite);
    rig.shift_click(obsidian);
    rig.drag(slot(5), slot(8));
    assert_eq!(rig.carried(), ["0: 1 andesite", "1: 1 obsidian", "4: 1 granite", "8: 1 diorite"]);
}

#[test]
fn the_arrows_reach_the_categories() {
    let mut rig = picker(Content::builtin());
    for key in [Key::Up, Key::Left, Key::Left, Key::Down, Key::Right, Key::Enter] {
        rig.tap(key);
    }
    assert_eq!(rig.carried(), ["0: 1 golden_apple"]);
}

#[test]
fn a_packs_things_land_in_fitting_categories() {
    let blocks = "[slate]\nlike = 'stone'\ntexture = 'stone'\n\
        [thistle]\nlike = 'poppy'\ntexture = 'poppy'\n\
        [locker]\nlike = 'barrel'\n\
        [switch]\nlike = 'lever'\n\
        ['{dye}_tiles']\nlike = ['_dyes', '_rock']\ntexture = '{dye}_wool'";
    let items = "[mattock]\nlike = 'iron_pickaxe'\n[pear]\nfood = 3\n[amber]";
    let mut rig =
        picker(load_pack(&[("blocks/a.toml", blocks.as_bytes()), ("items/a.toml", items.as_bytes())]).unwrap());
    let packs_items = [
        ("Building", "Slate"),
        ("Colours", "Red Tiles"),
        ("Nature", "Thistle"),
        ("Utility", "Locker"),
        ("Redstone", "Switch"),
        ("Tools", "Mattock"),
        ("Food", "Pear"),
        ("Materials", "Amber"),
    ];
    for (category, label) in packs_items {
        rig.click_on(category);
        rig.tap(Key::End);
        rig.assert_shows(&[label]);
    }
}

#[test]
fn over_a_thousand_blocks_are_scrolled_and_searched() {
    let blocks: String =
        (0..1200).map(|number| format!("[tile_{number}]\nlike = '_rock'\ntexture = 'stone'\n")).collect();
    let mut rig = picker(load_pack(&[("blocks/a.toml", blocks.as_bytes())]).unwrap());
    rig.type_text("tile");
    let chosen = |rig: &mut MenuRig| rig.screen()[20].split("  ").next().unwrap().trim().to_owned();
    rig.assert_shows(&["1205 in all", "Tile 39"]);
    rig.tap(Key::PageDown);
    assert_eq!(chosen(&mut rig), "Tile 40");
    rig.mouse(MouseAction::WheelDown, (10, 10));
    assert_eq!(chosen(&mut rig), "Tile 48");
    assert!(!rig.shows("Tile 47"));
    rig.tap(Key::PageUp);
    assert_eq!(chosen(&mut rig), "Tile 8");
    rig.drag((79, 6), (79, 19));
    rig.click_on("Tile 1199");
    rig.type_text("1");
    assert_eq!(rig.carried(), ["0: 1 tile_1199"]);
}
