//! The sandbox on a seat, with no terminal.

mod editing_keys;
mod governor;
mod hands;
mod horizon;
mod importing;
mod journal;
mod machine_keys;
mod particles;
mod survey_budget;
mod world_rules;

use tuxel::config::{ConfigFile, Settings};
use tuxel::host::commands::{Caller, CommandOutput};
use tuxel::host::{Creation, Host, HostMode};
use tuxel::runtime::Occupant;
use tuxel::sandbox::Sandbox;
use tuxel::save::Saves;
use tuxel::space::BlockPos;
use tuxel::term::Key;

use crate::arcade::rig::Rig;
use crate::support::operator::FLAT;

/// One seat in a flat world, whose menu leads to the arcade.
pub fn in_world(occupant: &Occupant) -> Rig<Sandbox> {
    in_new_world(occupant, FLAT)
}

fn in_new_world(occupant: &Occupant, creation: Creation) -> Rig<Sandbox> {
    Rig::at(occupant, |folder, mut launcher| {
        let saves = Saves::locate(Some(folder.to_owned()), Vec::new()).unwrap();
        let host = Host::create(&saves, "w", creation, HostMode::Live).unwrap();
        let config = ConfigFile::locate(Some(folder.join("config.toml"))).unwrap();
        let mut sandbox = Sandbox::new(host, saves, config, Settings::default());
        sandbox.open_arcade =
            Box::new(move |seat, guest, settings, now| launcher.open_over_world(seat, guest, settings, now));
        sandbox
    })
}

/// Runs commands, parted by semicolons, for the world's first player with an operator's rights.
pub fn run(rig: &mut Rig<Sandbox>, script: &str) {
    let player = *rig.screens.root.host.sim.players.keys().next().unwrap();
    rig.screens.root.host.load_around_players();
    for line in script.split(';') {
        if rig.screens.root.host.run_line(Caller { player, is_operator: true }, line).unwrap() == CommandOutput::Pending
        {
            finish_edits(rig);
        }
    }
}

/// On a busy machine a live host spreads even a small edit over several polls. A save waits for it.
fn finish_edits(rig: &mut Rig<Sandbox>) {
    rig.screens.root.host.save_now().unwrap();
}

fn block(rig: &Rig<Sandbox>, x: i32, y: i32, z: i32) -> &'static str {
    &rig.screens.root.host.sim.dimensions.overworld.world.get(BlockPos::new(x, y, z)).block.name
}

/// Opens the menu, and chooses the entry with this label.
fn choose_from_menu(rig: &mut Rig<Sandbox>, label: &str) {
    rig.tap(Key::Escape, 1);
    let selected = format!("> {label}");
    for _ in 0..10 {
        if !rig.screen().contains(&selected) {
            rig.tap(Key::Down, 1);
        }
    }
    rig.expect(&selected);
    rig.tap(Key::Enter, 1);
}
