//! The screens and the HUD of the long game, on a seat of 80 by 24.

use tuxel::runtime::Occupant;
use tuxel::sandbox::Sandbox;
use tuxel::screen::{Frame, Mode, Size};
use tuxel::sim::{Experience, Player};
use tuxel::space::DimensionId;
use tuxel::term::Key;

use super::workshops::villager;
use crate::arcade::rig::Rig;
use crate::sandbox::{in_world, run};
use crate::support::scene::at;
use crate::support::wait;

fn seat(script: &str) -> Rig<Sandbox> {
    let mut rig = in_world(&Occupant::Local);
    run(&mut rig, &format!("gamemode survival;clear;{script}"));
    rig.run(2);
    rig
}

fn player(rig: &mut Rig<Sandbox>) -> &mut Player {
    rig.screens.root.host.sim.players.values_mut().next().unwrap()
}

#[test]
fn enchanting_shows_one_item_at_a_time_with_what_each_offer_costs() {
    let mut rig = seat("setblock 0 5 -2 enchanting_table;give diamond_sword;give bow;give lapis_lazuli 5");
    player(&mut rig).experience = Experience::of_level(3);
    rig.tap(Key::Char('r'), 2);
    ["Enchanting Table", "Diamond Sword > 1 of 2", "> Sharpness I", "1 Lapis Lazuli (have 5)", "2 levels (have 3)"]
        .into_iter()
        .for_each(|text| rig.expect(text));
    rig.tap(Key::Right, 1);
    rig.tap(Key::Enter, 1);
    ["Done: Power I", "> Power II", "Level 1"].into_iter().for_each(|text| rig.expect(text));
    rig.tap(Key::Enter, 1);
    rig.expect("That needs 3 bookshelves near the table");
}

#[test]
fn a_villager_is_traded_with() {
    let mut rig = seat("give wheat 20");
    rig.screens.root.host.sim.spawn(DimensionId::Overworld, at(0, 4, -2).floor_center(), villager("farmer").into());
    rig.tap(Key::Char('r'), 2);
    ["Novice Farmer", "Apprentice after 4 more trades", "14 Wheat (have 20)"]
        .into_iter()
        .for_each(|text| rig.expect(text));
    rig.tap(Key::Enter, 1);
    ["You got 1 Emerald", "after 3 more trades"].into_iter().for_each(|text| rig.expect(text));
}

#[test]
fn every_workshop_and_the_tree_can_be_drawn_in_any_window() {
    for (block, advice) in [
        ("anvil", "Anvil"),
        ("brewing_stand", "Awkward Potion"),
        ("smithing_table", "Netherite Sword"),
        ("air", "Getting wood"),
    ] {
        let mut rig = seat(&format!("setblock 0 5 -2 {block};setblock 0 4 -2 stone;give iron_sword"));
        rig.tap(Key::Char(if block == "air" { '0' } else { 'r' }), 2);
        rig.expect(advice);
        for (columns, rows) in [(36, 10), (37, 13), (67, 18), (200, 50)] {
            rig.frame = Frame::new(Size { columns, rows, ..Size::USUAL }, Mode::default());
            rig.draw(true);
            rig.expect("Esc");
        }
    }
}

#[test]
fn the_hud_follows_the_goal_that_is_chosen_in_the_tree() {
    let mut rig = seat("give oak_log 3");
    rig.run(20);
    rig.expect("Advancement: Getting wood. Press 0 to see all");
    rig.tap(Key::Char('0'), 1);
    ["Advancements: 1 of", "● Getting wood", "> ► Planks", "├─○ Home, sweet home"]
        .into_iter()
        .for_each(|text| rig.expect(text));
    rig.tap(Key::End, 1);
    rig.tap(Key::Enter, 1);
    rig.tap(Key::Escape, 1);
    rig.expect("Goal Wear the elytra, leap from a height, and press Space as you fall");
}

#[test]
fn a_portal_shows_its_wait_and_the_way_back() {
    let mut rig = seat("fill -1 3 0 2 7 0 obsidian;fill 0 4 0 1 6 0 nether_portal;give swiftness_potion");
    rig.tap(Key::Char('r'), 30);
    ["Stay in the portal", "Speed  3:00"].into_iter().for_each(|text| rig.expect(text));
    wait::until("the Nether", || {
        rig.run(5);
        rig.screen().contains("step out, or Space goes back")
    });
    rig.expect("The Nether");
}
