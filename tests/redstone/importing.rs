//! Machines that come from files.

use fastnbt::nbt;

use crate::exchange::binary::{export, import};
use crate::exchange::files::{packed, row, structure};
use crate::support::home::Home;

#[test]
fn an_import_with_updates_reacts_and_is_undone() {
    let file = row(&["redstone_block", "redstone_lamp[lit=false]"], vec![]);
    for (options, expected) in [("", "redstone_lamp[lit=false]"), ("--update", "redstone_lamp[lit=true]")] {
        let home = Home::flat();
        import(&home, "a.schem", &file, &format!("--at 0 4 0 {options}")).success();
        assert_eq!(home.exec("tick 6; getblock 1 4 0"), expected);
        assert_eq!(home.exec("undo; count 0 4 0 1 4 0 air"), "2");
    }
}

#[test]
fn a_comparator_reads_the_page_of_an_imported_lectern() {
    let book = nbt!({ "id": "minecraft:writable_book", "Count": 1_i8, "tag": { "pages": ["a", "b", "c"] } });
    for (page, expected) in [(0, 1), (1, 8), (2, 15)] {
        let lectern = nbt!({ "id": "minecraft:lectern", "Book": book.clone(), "Page": page });
        let home = Home::flat();
        import(&home, "a.nbt", &packed(&structure(&["lectern[has_book=true]"], lectern, vec![])), "--at 0 4 0")
            .success();
        let wire =
            home.exec("setblock 1 4 0 comparator[facing=west]; setblock 2 4 0 redstone_wire; tick 12; getblock 2 4 0");
        assert!(wire.contains(&format!("power={expected},")), "page {page}: {wire}");
    }
}

#[test]
fn an_imported_cart_keeps_its_load_through_an_export_and_is_emptied_by_a_hopper() {
    let load =
        nbt!({ "id": "minecraft:chest_minecart", "Items": [{ "Slot": 4_i8, "id": "minecraft:coal", "Count": 3_i8 }] });
    let cart = nbt!({ "pos": [0.5, 0.0625, 0.5], "blockPos": [0, 0, 0], "nbt": load });
    let home = Home::flat();
    home.exec("setblock 9 3 0 hopper");
    import(&home, "a.nbt", &packed(&structure(&["rail"], nbt!({}), vec![cart])), "--at 0 4 0 --update").success();
    export(&home, "b.nbt --from 0 4 0 --to 0 4 0").success();
    home.run(&["import", "w", "b.nbt", "--at", "9", "4", "0", "--update"]).success();
    assert_eq!(home.exec("tick 120; contents 9 3 0"), "0 coal 3");
}
