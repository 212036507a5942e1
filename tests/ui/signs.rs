use tuxel::sim::InventoryAction;
use tuxel::space::BlockPos;
use tuxel::term::Key;
use tuxel::ui::Request;
use tuxel::world::{BlockEntity, Sign};

use crate::support::columns::air_world;
use crate::ui::rig::Rig;

#[test]
fn a_sign_that_is_too_long_to_edit_is_cut_only_by_rewriting_it() {
    let (mut rig, mut world, pos) = (Rig::new(), air_world([Default::default()]), BlockPos::default());
    world.set(pos, world.content.parse_state("oak_sign").unwrap());
    world.set_block_entity(pos, Some(BlockEntity::Sign(Sign::written("a".repeat(100)))));
    rig.ui.open_block(pos, &world);
    rig.tap(Key::Enter);
    assert!(rig.requests.is_empty() && !rig.ui.pauses());
    rig.ui.open_block(pos, &world);
    rig.tap(Key::Backspace);
    rig.tap(Key::Enter);
    assert_eq!(rig.requests, [Request::Do(InventoryAction::WriteSign(pos, "a".repeat(59)))]);
}
