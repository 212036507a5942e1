//! The difficulty and the rules, from the menus.

use tuxel::runtime::Occupant;
use tuxel::sim::{Difficulty, Options};
use tuxel::term::Key::{self, Down, Enter, Left, Right};

use super::{choose_from_menu, in_world};

#[test]
fn the_menu_changes_the_open_world_for_an_operator_only() {
    for (occupant, is_allowed) in [(Occupant::Local, true), (Occupant::Remote("ada".to_owned()), false)] {
        let mut rig = in_world(&occupant);
        choose_from_menu(&mut rig, "World rules");
        for key in [Right, Down, Enter] {
            rig.tap(key, 1);
        }
        let changed = Options { difficulty: Difficulty::Hard, keep_inventory: true, ..Options::default() };
        assert_eq!(rig.screens.root.host.sim.options, if is_allowed { changed } else { Options::default() });
        assert_eq!(rig.screen().contains("only for operators"), !is_allowed);
    }
}

#[test]
fn a_new_world_has_the_rules_of_its_form() {
    let mut rig = in_world(&Occupant::Local);
    choose_from_menu(&mut rig, "Worlds");
    for key in [Key::Char('n'), Down, Down, Down, Right, Down, Left, Down, Down, Right, Down, Right, Enter] {
        rig.tap(key, 1);
    }
    let expected =
        Options { difficulty: Difficulty::Easy, mob_spawning: true, daylight_cycle: false, ..Options::default() };
    let host = &rig.screens.root.host;
    assert_eq!((host.name(), host.sim.options), ("world-2", expected));
}
