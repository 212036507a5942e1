//! The recipe book and its search.

use ratatui::layout::Rect;
use tuxel::config::{Action, Change, Shortcut};
use tuxel::content::Content;
use tuxel::sim::GameMode;
use tuxel::term::{Key, MouseAction};

use super::menu_rig::MenuRig;

#[test]
fn the_inventory_key_closes_every_page() {
    for (game_mode, pages) in [(GameMode::Survival, 2), (GameMode::Creative, 3)] {
        for page in 0..pages {
            let mut rig = MenuRig::new(Content::builtin(), game_mode);
            rig.type_text(&format!("e{}", "\t".repeat(page)));
            rig.assert_shows(&["E close"]);
            rig.type_text("e");
            assert!(!rig.is_open(), "page {page}");
        }
    }
}

#[test]
fn the_key_that_closes_is_the_one_that_is_bound() {
    let mut rig = MenuRig::carrying(&[]);
    rig.ui.configure(&Change::Keys(Action::Inventory, vec![Shortcut::Char('i')]));
    rig.type_text("i\temerald\x1b");
    rig.assert_shows(&["I close", "first if it starts with I"]);
    rig.type_text("i");
    assert!(!rig.is_open());
}

#[test]
fn the_wheel_scrolls_the_list() {
    let mut rig = MenuRig::carrying(&[]);
    rig.type_text("e\t");
    rig.mouse(MouseAction::WheelDown, (10, 10));
    assert!(rig.screen()[4].starts_with("> == Jungle Planks"), "{:#?}", rig.screen());
}

#[test]
fn the_inventory_key_is_a_letter_only_while_a_search_is_typed() {
    let mut rig = MenuRig::carrying(&[("oak_log", 9)]);
    rig.type_text("e\tbed");
    rig.assert_shows(&["Search bed", "E is a letter", "Esc end search", "White Bed"]);
    rig.type_text("\x1b");
    assert!(rig.is_open() && !rig.shows("Search bed"));
    rig.type_text("/e");
    rig.assert_shows(&["Search e"]);
    rig.type_text("\x1b");
    rig.click_on("Search");
    rig.type_text("ee");
    rig.assert_shows(&["Search ee"]);
    rig.type_text("\x1bstick\ncrafting\ne");
    assert!(!rig.is_open());
    assert_eq!(rig.sim.player(rig.id).inventory.count(&[Content::builtin().item("crafting_table").unwrap()]), 1);
}

#[test]
fn one_enter_makes_a_pickaxe_of_logs_and_the_book_says_first_what_it_uses() {
    let mut rig = MenuRig::carrying(&[("oak_log", 3)]);
    rig.open("crafting_table");
    rig.type_text("pick");
    assert_eq!(
        rig.screen()[2..17],
        [
            " Search pick                                   E is a letter until Enter or Esc",
            "",
            "> ─) Wooden Pickaxe             ready    ──))  1 Wooden Pickaxe",
            "  ─) Stone Pickaxe                       ──))  You carry 0, damage 2",
            "  ─) Iron Pickaxe",
            "  ─) Diamond Pickaxe                     Uses       2 of your 3 Oak Log",
            "  ─) Netherite Pickaxe       smithing",
            "                                         Left over  3 Oak Planks",
            "                                                    2 Stick",
            "",
            "                                         By way of  8 Oak Planks",
            "                                                    4 Stick",
            "",
            "                                         Recipe     3 Planks",
            "                                                    2 Stick"
        ]
    );
    rig.type_text("\n");
    let mut carried: Vec<String> = rig.carried().iter().map(|slot| slot.split(": ").last().unwrap().into()).collect();
    carried.sort();
    assert_eq!(carried, ["1 oak_log", "1 wooden_pickaxe", "2 stick", "3 oak_planks"]);
    rig.assert_shows(&["You carry 1", "3 of your 3 Oak Planks"]);
}

#[test]
fn the_smallest_window_says_what_will_be_used() {
    let mut rig = MenuRig::carrying(&[("oak_log", 3)]);
    rig.window = Rect::new(0, 0, 36, 10);
    rig.open("crafting_table");
    rig.type_text("pick");
    rig.assert_shows(&["Wooden Pickaxe", "2 of your 3 Oak Log", "E is a letter"]);
}

#[test]
fn right_crafts_a_stack_through_the_steps() {
    let mut rig = MenuRig::carrying(&[("oak_log", 5), ("birch_log", 5)]);
    rig.type_text("e\tstick");
    rig.assert_shows(&["64 from 5 Oak Log"]);
    rig.tap(Key::Right);
    rig.assert_shows(&["You carry 64", "of your 2 Birch Log"]);
}

#[test]
fn what_the_goal_needs_is_listed_first() {
    let mut rig = MenuRig::carrying(&[("oak_log", 9)]);
    let player = rig.sim.player_mut(rig.id);
    let goals = Content::builtin().goals().iter();
    let earlier = goals.take_while(|goal| goal.have.iter().all(|item| item.name != "wooden_pickaxe"));
    player.achieved.extend(earlier.map(|goal| goal.name.clone()));
    rig.open("crafting_table");
    rig.assert_shows(&["> ─) Wooden Pickaxe"]);
}

#[test]
fn the_book_says_what_is_missing_and_where_to_get_it() {
    let mut rig = MenuRig::carrying(&[("oak_log", 1), ("iron_ingot", 1)]);
    rig.type_text("e\tiron pick");
    rig.assert_shows(&["Missing    2 Iron Ingot", "smelt Raw Iron or Iron Ore", "Needs      a crafting table near"]);
    let advice = [
        ("furnace", "dig Stone"),
        ("furnace", "or Granite"),
        ("diamond axe", "dig Diamond Ore"),
        ("bow", "dropped by spider"),
        ("bread", "grow Wheat"),
        ("wooden pick", "made of Planks"),
    ];
    for (search, advice) in advice {
        rig.type_text(&format!("\x1b{search}"));
        rig.assert_shows(&[advice]);
    }
    rig.put(2, "crafting_table", 1);
    rig.assert_shows(&["your crafting table put down"]);
}
