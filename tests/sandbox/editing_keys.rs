use tuxel::config::ViewMode;
use tuxel::host::commands::{self, Command};
use tuxel::runtime::Occupant;
use tuxel::sandbox::command_for_key;
use tuxel::space::BlockPos;
use tuxel::term::Key;
use tuxel::ui::Edit;

use super::{in_world, run};
use crate::support::operator::Operator;

/// A creative player holds stone and aims at a log, three blocks to the north.
const SCENE: &str = "gamemode creative; hold stone; setblock 0 5 -3 oak_log[axis=x]; select 2 5 -5";

fn command_of(edit: Edit, operator: &Operator) -> anyhow::Result<Option<Command>> {
    let sim = &operator.host.sim;
    command_for_key(edit, sim.player(operator.player), &sim.dimensions.overworld.world, ViewMode::FirstPerson)
}

#[test]
fn a_key_and_its_console_line_make_the_same_command_and_have_the_same_result() {
    let (mut by_key, mut by_line) = (Operator::scratch(), Operator::scratch());
    by_key.run(SCENE);
    by_line.run(SCENE);
    for (edit, line) in [
        (Edit::Corner, "select 0 5 -3"),
        (Edit::Copy, "copy"),
        (Edit::Rotate, "rotate"),
        (Edit::Replace, "replace oak_log stone"),
        (Edit::Undo, "undo"),
        (Edit::Pick, "hold oak_log"),
        (Edit::Fill, "fill oak_log"),
        (Edit::Undo, "undo"),
        (Edit::Redo, "redo"),
        (Edit::Cancel, "select none"),
    ] {
        let command = command_of(edit, &by_key).unwrap();
        assert_eq!(command, commands::parse(&by_line.host, by_line.caller(), line).unwrap(), "{line}");
        assert_eq!(by_key.host.run(by_key.caller(), command.unwrap()).unwrap(), by_line.attempt(line).unwrap());
    }
    for operator in [&mut by_key, &mut by_line] {
        assert_eq!(operator.run("count -9 4 -9 9 9 9; count 0 5 -5 2 5 -3 oak_log[axis=y]"), "9; 9");
    }
}

#[test]
fn the_fill_key_needs_a_block_or_an_empty_hand() {
    let mut operator = Operator::scratch();
    operator.run("gamemode creative");
    let fill_air = commands::parse(&operator.host, operator.caller(), "fill air").unwrap();
    assert_eq!(command_of(Edit::Fill, &operator).unwrap(), fill_air);
    operator.run("hold stick");
    assert_eq!(command_of(Edit::Fill, &operator).unwrap_err().to_string(), "Stick is not a block");
}

#[test]
fn a_guest_in_creative_is_refused_by_key_as_on_the_console() {
    let mut rig = in_world(&Occupant::Remote("ada".to_owned()));
    run(&mut rig, SCENE);
    rig.tap(Key::Char('h'), 1);
    rig.expect("`fill` is only for operators");
    assert!(rig.screens.root.host.sim.dimensions.overworld.world.get(BlockPos::new(2, 5, -5)).is_air());
}
