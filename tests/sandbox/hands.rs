//! The pointer, the reach and the walk with no key, from a terminal's events to the world.

use tuxel::runtime::Occupant;
use tuxel::sandbox::Sandbox;
use tuxel::sim::Player;
use tuxel::term::MouseAction::{self, Move, Press, Release};
use tuxel::term::MouseButton::{self, Left, Right};
use tuxel::term::{Key, Modifiers, MouseEvent, TermEvent};

use super::{block, in_world, run};
use crate::arcade::rig::Rig;

fn scene(script: &str) -> Rig<Sandbox> {
    let mut rig = in_world(&Occupant::Local);
    run(&mut rig, script);
    rig.run(2);
    rig.draw(true);
    rig
}

fn mouse(rig: &mut Rig<Sandbox>, action: MouseAction, (column, row): (u16, u16)) {
    rig.send(TermEvent::Mouse(MouseEvent { action, column, row, modifiers: Modifiers::default() }));
    rig.run(2);
}

fn click(rig: &mut Rig<Sandbox>, button: MouseButton, cell: (u16, u16)) {
    mouse(rig, Press(button), cell);
    mouse(rig, Release(button), cell);
}

fn player(rig: &Rig<Sandbox>) -> &Player {
    rig.screens.root.host.sim.players.values().next().unwrap()
}

#[test]
fn a_click_uses_or_digs_what_is_under_the_pointer() {
    let mut rig = scene("setblock 2 5 -3 furnace; setblock 0 5 -3 dirt; setblock -2 6 -3 dirt");
    mouse(&mut rig, Move, (64, 12));
    rig.expect("Furnace");
    click(&mut rig, Left, (15, 6));
    rig.run(60);
    assert_eq!([block(&rig, -2, 6, -3), block(&rig, 0, 5, -3)], ["air", "dirt"]);
    click(&mut rig, Right, (64, 12));
    rig.expect("Crafting");
}

#[test]
fn the_pointer_picks_a_mob_only_when_it_is_on_it() {
    let mut rig = scene("setblock 0 5 -3 dirt; summon cow 1.4 4 -1.5");
    rig.expect("Cow");
    mouse(&mut rig, Move, (38, 12));
    rig.expect("Dirt");
    mouse(&mut rig, Move, (55, 18));
    rig.expect("Cow");
}

#[test]
fn creative_digs_and_places_far_away() {
    let mut rig = scene("gamemode creative; hold bricks; setblock 0 5 -60 stone");
    rig.tap(Key::Char('r'), 2);
    assert_eq!(block(&rig, 0, 5, -59), "bricks");
    rig.tap(Key::Char('f'), 2);
    assert_eq!([block(&rig, 0, 5, -59), block(&rig, 0, 5, -60)], ["air", "stone"]);
}

#[test]
fn a_right_click_from_above_uses_a_furnace_and_builds_on_the_ground() {
    let mut rig = scene("give dirt 5; setblock 2 4 0 furnace");
    rig.tap(Key::Char('v'), 2);
    rig.draw(true);
    click(&mut rig, Right, (36, 12));
    rig.tap(Key::Up, 2);
    click(&mut rig, Right, (40, 10));
    assert_eq!([block(&rig, -2, 4, 0), block(&rig, 0, 4, -2), block(&rig, 0, 5, -2)], ["dirt", "air", "dirt"]);
    rig.tap(Key::Down, 2);
    click(&mut rig, Right, (44, 12));
    rig.expect("Crafting");
}

#[test]
fn keeping_walking_ends_at_a_drop_and_a_late_tap_to_stop_does_not_go_over() {
    let mut rig = scene("fill -1 12 -4 1 12 1 stone; tp 0.5 13 0.5");
    rig.tap(Key::Char('x'), 10);
    rig.expect("Walking");
    rig.run(80);
    rig.tap(Key::Char('w'), 300);
    rig.expect("Stopped  That way is a drop of 9 blocks");
    assert!(!rig.screen().contains("Walking") && player(&rig).body.position.y == 13.0);
    rig.tap(Key::Char('w'), 120);
    assert!(!rig.screen().contains("Stopped") && player(&rig).body.position.y == 4.0);
}

#[test]
fn the_left_button_digs_stairs_as_the_dig_key_does() {
    let mut rig = scene("fill -2 4 -20 2 20 2 stone; fill 0 6 0 0 7 0 air; give diamond_pickaxe; tp 0.5 6 0.5");
    mouse(&mut rig, Press(Left), (41, 2));
    rig.tap(Key::Char('x'), 600);
    assert!(player(&rig).body.position.y >= 10.0, "{}", player(&rig).body.position);
}

#[test]
fn holding_the_right_button_tills_and_sows_every_tile_of_a_walk() {
    for (item, y, made) in [("iron_hoe", 3, "farmland"), ("wheat_seeds", 4, "wheat")] {
        let soil = if y == 4 { "farmland[moisture=7]" } else { "grass_block" };
        let mut rig = scene(&format!("fill 0 3 -12 0 3 -1 {soil}; give {item} 30; tp 0.5 4 0.5 0 -45"));
        mouse(&mut rig, Press(Right), (40, 12));
        rig.tap(Key::Char('x'), 180);
        assert_eq!((-12..=-2).filter(|&z| block(&rig, 0, y, z) == made).count(), 11, "{item}");
    }
}

#[test]
fn a_torch_anywhere_in_the_hotbar_lights_a_cave() {
    let mut rig = scene("fill -4 4 -6 4 9 4 stone hollow; tp 0.5 5 0.5; give iron_pickaxe");
    let light = |rig: &mut Rig<Sandbox>| {
        rig.run(30);
        rig.draw(false);
        rig.frame.picture.pixels().iter().map(|pixel| u32::from(pixel.r)).sum::<u32>()
    };
    let unlit = light(&mut rig);
    run(&mut rig, "give torch");
    let lit = light(&mut rig);
    assert!(lit * 2 > unlit * 3 && player(&rig).inventory.selected == 0, "{unlit} {lit}");
}

#[test]
fn the_way_that_a_part_will_point_follows_its_own_name() {
    let mut rig = scene("clear; give piston; tp 0.5 4 0.5 0 -30");
    rig.expect("Piston will point at you");
}

#[test]
fn a_part_says_where_it_will_point_only_while_it_has_a_ghost() {
    let mut rig = scene("clear; give piston; tp 0.5 4 0.5 0 -30; summon pig 0.5 4 -1.5");
    rig.expect("Pig");
    assert!(!rig.screen().contains("will point"));
}
