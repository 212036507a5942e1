//! The inventory, the recipe book and the creative picker.

mod labels;
mod menu_rig;
mod picker;
mod recipe_book;
mod slots;

use tuxel::content::Content;
use tuxel::sim::{InventoryAction, Slot};
use tuxel::term::{MouseAction, MouseButton};
use tuxel::ui::{Reply, Request};

use crate::ui::rig::{Rig, survival};

fn survivor() -> Rig {
    let mut rig = Rig::new();
    rig.status.survival = Some(survival());
    rig.carry(0, "oak_log", 9);
    rig.carry(1, "stick", 2);
    rig
}

#[test]
fn stacks_are_moved_split_dropped_and_sorted_by_keyboard() {
    let mut rig = survivor();
    rig.type_text("e");
    assert!(rig.shows("9 Oak Log"));
    rig.type_text("hw");
    assert!(rig.shows("Moving 5 Oak Log"));
    rig.type_text("\nsdrq4oe");
    let (logs, sticks) = (Slot::Carried(0), Slot::Carried(1));
    let actions = [
        InventoryAction::Move { from: logs, to: Slot::Carried(27), count: 5 },
        InventoryAction::Throw { from: sticks, count: 1 },
        InventoryAction::Move { from: sticks, to: Slot::Carried(3), count: u8::MAX },
        InventoryAction::Sort(None),
    ];
    assert_eq!(rig.requests, actions.map(Request::Do));
    assert!(!rig.shows("Carried"));
}

#[test]
fn and_by_mouse() {
    let mut rig = survivor();
    rig.type_text("e");
    // The caption names the stack too, but only a slot has the stick's glyph.
    for text in ["/", "half", "feet", "/", "/", "TT", "drop"] {
        rig.click_on(text);
    }
    let actions = [
        InventoryAction::Move { from: Slot::Carried(1), to: Slot::Armor(3), count: 1 },
        InventoryAction::Send { from: Slot::Carried(1), open: None },
        InventoryAction::Throw { from: Slot::Carried(0), count: 9 },
    ];
    assert_eq!(rig.requests, actions.map(Request::Do));
    rig.reply(Reply::Failed("There is no room for it".to_owned()));
    assert!(rig.shows("There is no room for it"));
}

#[test]
fn a_right_click_takes_half_puts_down_one_and_closes_only_beside_the_slots() {
    let mut rig = survivor();
    rig.type_text("e");
    let right_click = |rig: &mut Rig, text| {
        let (column, row) = rig.find(text).unwrap();
        rig.mouse(MouseAction::Press(MouseButton::Right), column, row);
    };
    right_click(&mut rig, "Oak Log");
    assert!(rig.shows("Moving 5 Oak Log"));
    right_click(&mut rig, "·");
    assert_eq!(
        rig.requests,
        [Request::Do(InventoryAction::Move { from: Slot::Carried(0), to: Slot::Carried(9), count: 1 })]
    );
    assert!(rig.shows("Moving 4 Oak Log"));
    right_click(&mut rig, "Carried");
    right_click(&mut rig, "Carried");
    assert!(!rig.shows("Carried"));
}

#[test]
fn the_creative_picker_searches_and_fills_slots() {
    let mut rig = Rig::new();
    rig.type_text("estone3\x1beoak lo\n");
    let pick =
        |name, slot| Request::Do(InventoryAction::Conjure { item: Content::builtin().item(name).unwrap(), slot });
    assert_eq!(rig.requests, [pick("stone", 2), pick("oak_log", 0)]);
    assert!(!rig.shows("Search"));
}
