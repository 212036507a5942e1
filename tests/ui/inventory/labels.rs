//! The short names under the slots.

use std::collections::BTreeMap;

use tuxel::content::Content;
use tuxel::ui::widgets::short_label::short_label;

/// The text as it reads, whatever its spaces and capitals.
fn letters(text: &str) -> String {
    text.replace(' ', "").to_lowercase()
}

#[test]
fn labels_keep_the_word_that_matters() {
    let label = |name, width| short_label(Content::builtin().item(name).unwrap(), width);
    let names = ["golden_apple", "raw_iron", "iron_ingot", "iron_block", "iron_ore", "wooden_pickaxe", "cooked_beef"];
    assert_eq!(
        names.map(|name| label(name, 8)),
        ["GoldAppl", "Raw Iron", "IronIngt", "Iron Blk", "Iron Ore", "WoodPick", "CookBeef"]
    );
    assert_eq!(label("light_blue_stained_glass_pane", 15), "Light Blue Pane");
    assert_eq!(label("sandstone", 5), "Sand.");
}

#[test]
fn every_label_fits_and_none_is_the_name_of_another_item() {
    let items = Content::builtin().items();
    let by_name: BTreeMap<String, &str> = items.iter().map(|item| (letters(&item.label()), &*item.name)).collect();
    for width in 0..=16 {
        for item in items {
            let label = short_label(item, width);
            assert!(label.len() <= width, "{label:?} in {width}");
            let reads_as = by_name.get(&letters(&label)).copied().unwrap_or(&item.name);
            assert_eq!(reads_as, item.name, "{label:?} in {width}");
        }
    }
}

/// Slots are eight columns wide in a window of 80.
#[test]
fn no_two_items_share_a_label_of_eight_columns_or_more() {
    let mut shared = Vec::new();
    for width in 8..=16 {
        let mut seen = BTreeMap::new();
        for item in Content::builtin().items() {
            let label = short_label(item, width);
            if let Some(other) = seen.insert(letters(&label), &item.name) {
                shared.push(format!("{label}: {other} and {}", item.name));
            }
        }
    }
    assert_eq!(shared, [""; 0]);
}
