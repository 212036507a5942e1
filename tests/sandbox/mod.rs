//! The sandbox on a seat, with no terminal: editing keys, the pointer, particles, and the limit on guests' maps.

mod editing_keys;
mod hands;
mod particles;
mod survey_budget;

use tuxel::config::{ConfigFile, Settings};
use tuxel::host::{Host, HostMode};
use tuxel::runtime::Occupant;
use tuxel::sandbox::Sandbox;
use tuxel::save::Saves;

use crate::arcade::rig::Rig;
use crate::support::operator::FLAT;

/// One seat in a flat world, whose menu leads to the arcade.
pub fn in_world(occupant: &Occupant) -> Rig<Sandbox> {
    Rig::at(occupant, |folder, mut launcher| {
        let saves = Saves::locate(Some(folder.to_owned()), Vec::new()).unwrap();
        let host = Host::create(&saves, "w", FLAT, HostMode::Live).unwrap();
        let config = ConfigFile::locate(Some(folder.join("config.toml"))).unwrap();
        let mut sandbox = Sandbox::new(host, saves, config, Settings::default());
        sandbox.open_arcade =
            Box::new(move |seat, is_guest, settings, now| launcher.open_over_world(seat, is_guest, settings, now));
        sandbox
    })
}

/// Runs commands, parted by semicolons, for the world's first player with an operator's rights.
fn run(rig: &mut Rig<Sandbox>, script: &str) {
    let host = &mut rig.screens.root.host;
    let player = *host.sim.players.keys().next().unwrap();
    host.load_around_players();
    for line in script.split(';') {
        host.run_line(tuxel::host::commands::Caller { player, is_operator: true }, line).unwrap();
    }
}
