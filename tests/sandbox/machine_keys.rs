//! The keys that freeze a world and probe a block.

use tuxel::runtime::Occupant;
use tuxel::term::Key;

use super::{in_world, run};

#[test]
fn a_guest_may_use_them_once_they_are_an_operator() {
    let mut rig = in_world(&Occupant::Remote("ada".to_owned()));
    rig.screens.root.host.roster.claim("ada", &tuxel::host::Credential::Key("key".to_owned())).unwrap();
    run(&mut rig, "gamemode creative; tp 0 4 0 0 -90");
    let player = *rig.screens.root.host.sim.players.keys().next().unwrap();
    for is_operator in [false, true] {
        if is_operator {
            run(&mut rig, "op ada");
        }
        rig.tap(Key::Char('-'), 30);
        rig.tap(Key::Char(';'), 30);
        let host = &rig.screens.root.host;
        assert_eq!(host.pace.is_frozen, is_operator);
        assert_eq!(host.probes(player).len(), usize::from(is_operator));
    }
}
