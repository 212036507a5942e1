//! Shortening an item's name to the width of a slot.
//!
//! A short label keeps something of every word that tells items apart: `Golden Apple` is `GoldAppl`, never `Apple`.

use crate::content::Item;

/// Shorter ways to say the same thing, which are tried first and in this order.
const SHORTER_PHRASES: [(&str, &str); 43] = [
    ("Armor Trim Smithing Template", "Trim"),
    ("Smithing Template", "Template"),
    ("Banner Pattern", "Pattern"),
    ("Pottery Sherd", "Sherd"),
    ("Frog Spawn Egg", "Frog Egg"),
    ("Spawn Egg", "Spawn"),
    ("Endermite", "Mite"),
    ("Heartbreak", "Break"),
    ("Flower Pattern", "Daisy Pattern"),
    ("Burn Sherd", "Flame Sherd"),
    ("Infested Chiseled", "Infested Etched"),
    ("Nether Bricks", "Nether Brks"),
    ("Resin Bricks", "Resin Brks"),
    ("Azalea Leaves", "Azalea Lvs"),
    ("Copper Chestplate", "Copper Mail"),
    ("Music Disc", "Disc"),
    ("Concrete Powder", "Powder"),
    ("Glazed Terracotta", "Glzd"),
    ("Shulker Box", "Box"),
    ("Candle Cake", "LitCake"),
    ("Coral Fan", "Fan"),
    ("Coral Block", "Block"),
    ("Honeycomb", "Comb"),
    ("Writable Book", "Book Quill"),
    ("Stained Glass Pane", "Pane"),
    ("Stained Glass", "Glass"),
    ("Pressure Plate", "Plate"),
    ("Fence Gate", "Gate"),
    ("Crafting Table", "Table"),
    ("Grass Block", "Grass"),
    ("Wheat Seeds", "Seeds"),
    ("Mushroom Stew", "Stew"),
    ("Oxeye Daisy", "Daisy"),
    ("Blue Orchid", "Orchid"),
    ("Flint And Steel", "Flint Steel"),
    ("Jack O Lantern", "Jack Lantern"),
    ("Pickaxe", "Pick"),
    ("Porkchop", "Pork"),
    ("Cobblestone", "Cobble"),
    ("Leggings", "Legs"),
    ("Helmet", "Helm"),
    ("Wooden", "Wood"),
    ("Golden", "Gold"),
];

/// Words that read badly when they are cut off. Each is followed by its abbreviations, the longest first.
#[rustfmt::skip]
const ABBREVIATIONS: [&[&str]; 39] = [
    &["Birch", "Brch"], &["Black", "Blck"], &["Block", "Blk"], &["Bricks", "Brick", "Brk"], &["Brick", "Brk"],
    &["Brown", "Brwn"], &["Bucket", "Bukt"], &["Button", "Btn"], &["Carpet", "Crpt"], &["Chestplate", "Chest", "Chst"],
    &["Chicken", "Chick", "Chkn"], &["Concrete", "Concr", "Conc"], &["Cooked", "Cook", "Ckd"], &["Dark", "Dk"],
    &["Deepslate", "Deep"], &["Diamond", "Diam", "Dia"], &["Fence", "Fnce"], &["Glass", "Glas"], &["Green", "Grn"],
    &["Ingot", "Ingt"], &["Leather", "Lthr"], &["Leaves", "Leaf"], &["Light", "Lt"], &["Mushroom", "Shroom", "Mush"],
    &["Planks", "Plank", "Plnk"], &["Plate", "Plt"], &["Polished", "Pol"], &["Redstone", "Redst", "Rdst"],
    &["Sandstone", "Sandst", "Sdst"], &["Shovel", "Shvl"], &["Stairs", "Stair", "Strs"], &["Stone", "Stn"],
    &["Stripped", "Strip", "Str"], &["Sword", "Swrd"], &["Terracotta", "Terra", "Terr"], &["Trapdoor", "Trap"],
    &["Water", "Watr"], &["Waxed", "Wax", "Wx", "X"], &["White", "Wht"],
];

/// The item's name in at most `width` cells. Names are ASCII.
pub fn short_label(item: &Item, width: usize) -> String {
    let mut label = item.label();
    for (phrase, shorter) in SHORTER_PHRASES {
        if label.len() > width {
            label = format!(" {label} ").replace(&format!(" {phrase} "), &format!(" {shorter} ")).trim().to_owned();
        }
    }
    if label.len() <= width {
        return label;
    }
    let whole: Vec<&str> = label.split(' ').collect();
    if let [word] = whole[..] {
        // The full stop keeps the start of a word from reading as another word, as `Sand` would for sandstone.
        return word.chars().take(width.saturating_sub(1)).chain(['.']).take(width).collect();
    }
    let mut words = whole.clone();
    while words.concat().len() > width
        && let Some(index) = word_to_shorten(&words)
    {
        words[index] = shorten(whole[index], words[index]);
    }
    let spaced = words.join(" ");
    if spaced.len() <= width { spaced } else { words.concat().chars().take(width).collect() }
}

/// The longest word, and the earliest of several. The last two words say the most, so a word before them counts double.
/// A number is shortened only when no other word can be.
fn word_to_shorten(words: &[&str]) -> Option<usize> {
    let weight = |&index: &usize| {
        let is_number = words[index].bytes().all(|byte| byte.is_ascii_digit());
        let is_leading = index + 2 < words.len();
        (!is_number, words[index].len() * if is_leading { 2 } else { 1 } - usize::from(is_leading))
    };
    (0..words.len()).rev().filter(|&index| words[index].len() > 1).max_by_key(weight)
}

/// The next shorter form of the word `whole`, which now reads `current`.
fn shorten<'a>(whole: &str, current: &'a str) -> &'a str {
    let forms = ABBREVIATIONS.into_iter().find(|forms| forms[0] == whole).unwrap_or_default();
    forms.iter().copied().find(|form| form.len() < current.len()).unwrap_or(&current[..current.len() - 1])
}
