//! The inventory, chests and furnaces: their sizes, dragging, and the buttons.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ratatui::layout::Rect;
use tuxel::screen::{Colors, Mode};
use tuxel::sim::EntityKind;
use tuxel::term::MouseAction::{Drag, Move, Press, Release};
use tuxel::term::MouseButton::{Left, Right};

use super::menu_rig::{BESIDE, MenuRig, PLAIN};

const COLORED: Mode = Mode { colors: Colors::True, ..PLAIN };

fn miner() -> MenuRig {
    MenuRig::carrying(&[("torch", 20), ("golden_apple", 3), ("raw_iron", 12)])
}

#[test]
fn a_chest_is_whole_in_the_smallest_window() {
    let mut rig = miner();
    rig.window = Rect::new(0, 0, 36, 10);
    rig.open("chest");
    rig.type_text("fd");
    assert_eq!(
        rig.screen(),
        [
            " Chest  Crafting ── T take  M store",
            " i   ·   ·   ·   ·   ·   ·   ·   ·",
            " ·   ·   ·   ·   ·   ·   ·   ·   ·",
            " ·   ·   ·   ·   ·   ·   ·   ·   ·",
            " 3 Golden Apple  food 12 ───────────",
            " ·   ·   ·   ·   ·   ·   ·   ·   ·",
            " ·   ·   ·   ·   ·   ·   ·   ·   ·",
            " ·   ·   ·   ·   ·   ·   ·   ·   ·",
            "1·  >●' 3●• 4·  5·  6·  7·  8·  9·",
            "── Enter pick up  F send  E close ──"
        ]
    );
}

#[test]
fn a_chest_has_pixel_icons_at_80_by_24_and_larger_ones_in_a_large_window() {
    let mut rig = miner();
    rig.mode = COLORED;
    rig.open("chest");
    assert_eq!(
        rig.screen()[20..],
        [
            "> ▀▀▀▀   2 ▀▀▀▀   3 ▀▀▀▀   4        5        6        7        8        9",
            "  ▀▀▀▀20   ▀▀▀▀ 3   ▀▀▀▀12    ·        ·        ·        ·        ·        ·",
            " Torch   GoldAppl Raw Iron",
            "─ Enter pick up  F send  H half  R one  Q drop  O sort  1-9 to hotbar  E close ─"
        ]
    );
    rig.window = Rect::new(0, 0, 160, 45);
    assert_eq!(rig.screen().iter().filter(|row| row.contains("▀▀▀▀▀▀▀▀")).count(), 4);
    rig.assert_shows(&["Golden Apple", "Stored", "Carried", "Hotbar"]);
}

#[test]
fn the_chosen_stack_is_named_in_full_in_every_window() {
    for container in ["chest", "furnace"] {
        let mut rig = MenuRig::carrying(&[("light_gray_stained_glass_pane", 16)]);
        rig.open(container);
        for height in 10..50 {
            for (width, mode) in [(36, PLAIN), (80, COLORED), (160, COLORED)] {
                (rig.window, rig.mode) = (Rect::new(0, 0, width, height), mode);
                rig.assert_shows(&["16 Light Gray Stained Glass Pane", "E close"]);
            }
        }
    }
}

#[test]
fn a_stack_follows_the_pointer_and_is_put_down_where_the_drag_ends() {
    let mut rig = miner();
    rig.type_text("e");
    let (from, to) = (rig.find("Raw Iron"), rig.find("·"));
    rig.mouse(Press(Left), from);
    rig.mouse(Drag(Left), (40, 1));
    assert_eq!(rig.find("●• 12"), (42, 1));
    rig.mouse(Drag(Left), to);
    rig.mouse(Release(Left), to);
    assert_eq!(rig.carried(), ["0: 20 torch", "1: 3 golden_apple", "9: 12 raw_iron"]);
    assert!(!rig.shows("Moving"));
}

#[test]
fn a_click_picks_up_and_another_puts_down_or_back() {
    let mut rig = miner();
    rig.type_text("e");
    let (apples, iron) = (rig.find("GoldAppl"), rig.find("Raw Iron"));
    rig.click(apples);
    rig.click(iron);
    let swapped = ["0: 20 torch", "1: 12 raw_iron", "2: 3 golden_apple"];
    assert_eq!(rig.carried(), swapped);
    rig.click(apples);
    rig.mouse(Move, iron);
    rig.assert_shows(&["Moving 12 Raw Iron onto Golden Apple"]);
    rig.click(apples);
    assert_eq!(rig.carried(), swapped);
    assert!(!rig.shows("Moving"));
}

#[test]
fn a_stack_that_is_dragged_off_the_panel_is_dropped() {
    let mut rig = miner();
    rig.window = Rect::new(0, 0, 160, 45);
    rig.type_text("e");
    let from = rig.find("Raw Iron");
    rig.drag(from, (1, 20));
    assert_eq!(rig.carried(), ["0: 20 torch", "1: 3 golden_apple"]);
    assert_eq!(census(&rig)["raw_iron"], 12);
}

#[test]
fn shift_and_a_click_send_a_stack_to_where_it_belongs() {
    let mut rig = MenuRig::carrying(&[("torch", 1), ("coal", 5), ("raw_iron", 12)]);
    rig.open("furnace");
    for label in ["Coal", "Raw Iron"] {
        let at = rig.find(label);
        rig.shift_click(at);
    }
    assert_eq!(rig.stored(), ["0: 12 raw_iron", "1: 5 coal"]);
    (0..320).for_each(|_| rig.sim.tick());
    rig.click_on("take output");
    assert_eq!(rig.carried().len(), 2);
    assert!(rig.carried()[1].ends_with("1 iron_ingot"));
}

#[test]
fn a_chest_stores_what_matches_and_gives_all_back() {
    for by_mouse in [false, true] {
        let press = |rig: &mut MenuRig, key, label| if by_mouse { rig.click_on(label) } else { rig.type_text(key) };
        let mut rig = MenuRig::carrying(&[("dirt", 10), ("dirt", 1)]);
        rig.put(9, "dirt", 60);
        rig.put(10, "coal", 2);
        rig.open("chest");
        press(&mut rig, "m", "store matching");
        rig.assert_shows(&["Nothing outside the hotbar matches"]);
        rig.type_text("f");
        press(&mut rig, "m", "store matching");
        assert_eq!(rig.stored(), ["0: 64 dirt", "1: 6 dirt"]);
        assert_eq!(rig.carried(), ["1: 1 dirt", "10: 2 coal"]);
        press(&mut rig, "t", "take all");
        assert_eq!(rig.stored(), [""; 0]);
        assert_eq!(census(&rig), [("coal", 2), ("dirt", 71)].into());
    }
}

#[test]
fn what_does_not_fit_stays_in_the_chest() {
    let mut rig = MenuRig::carrying(&[("dirt", 10)]);
    rig.open("chest");
    rig.type_text("f");
    (0..36).for_each(|slot| rig.put(slot, "coal", 64));
    rig.put(20, "dirt", 60);
    rig.type_text("tt");
    assert_eq!(rig.stored(), ["0: 6 dirt"]);
    rig.assert_shows(&["There is no room for it"]);
}

/// How many there are of each item: carried, stored or lying about.
fn census(rig: &MenuRig) -> BTreeMap<&'static str, u32> {
    let stored =
        rig.sim.dimensions.overworld.world.block_entity(BESIDE).into_iter().flat_map(|chest| chest.slots()).flatten();
    let lying = rig.sim.dimensions.overworld.entities.values().filter_map(|entity| match entity.kind {
        EntityKind::Item { stack, .. } => Some(stack),
        _ => None,
    });
    let mut census = BTreeMap::new();
    for stack in rig.sim.player(rig.id).inventory.stacks().chain(stored.copied()).chain(lying) {
        *census.entry(stack.item.name.as_str()).or_default() += u32::from(stack.count);
    }
    census
}

#[test]
fn no_mousing_and_typing_in_a_chest_makes_or_loses_an_item() {
    for (seed, (width, height)) in (0..).zip([(36, 10), (80, 24), (160, 45)]) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut rig = MenuRig::carrying(&[]);
        (rig.window, rig.mode) = (Rect::new(0, 0, width, height), COLORED);
        for slot in 0..30 {
            let (name, most) = [("dirt", 64), ("oak_sign", 16), ("iron_helmet", 1)][slot % 3];
            rig.put(slot, name, rng.random_range(1..=most));
        }
        rig.open("chest");
        let (expected, mut changes) = (census(&rig), 0);
        for step in 0..250 {
            // The upper edge is left out, since a tab there leads to the recipe book.
            let mut anywhere = || (rng.random_range(0..width), rng.random_range(1..height));
            let (from, to, before) = (anywhere(), anywhere(), rig.carried());
            match rng.random_range(0..7) {
                0 => rig.click(from),
                1 => rig.shift_click(from),
                2 | 3 => rig.drag(from, to),
                4 => rig.mouse(Press(Right), from),
                _ => rig.type_text(["t", "m", "h", "r", "f", "o", "3", "\n", "\x1b"][rng.random_range(0..9)]),
            }
            if !rig.is_open() {
                rig.ui.open_block(BESIDE, &rig.sim.dimensions.overworld.world);
            }
            assert_eq!(census(&rig), expected, "seed {seed}, step {step}");
            changes += u32::from(rig.carried() != before);
        }
        assert!(changes > 30, "only {changes} steps moved anything");
    }
}
