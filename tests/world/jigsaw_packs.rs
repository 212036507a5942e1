//! Jigsaw structures and their pieces as data.

use tuxel::worldgen::{Generator, Terrain};

use crate::support::pack::load_pack;
use crate::world::ORIGIN;

/// The example of a jigsaw in `docs/packs-land.md`, whose blocks of TOML are the structure and then its pieces.
fn example() -> [&'static str; 2] {
    let (_, page) = include_str!("../../docs/packs-land.md").split_once("## Jigsaw structures").unwrap();
    let mut blocks = page.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    [blocks.next().unwrap(), blocks.next().unwrap()]
}

fn error_with(old: &str, new: &str) -> String {
    assert!(example().iter().any(|text| text.contains(old)), "{old}");
    let [structure, pieces] = example().map(|text| text.replace(old, new));
    load_pack(&[("jigsaws/a.toml", structure.as_bytes()), ("pieces/a.toml", pieces.as_bytes())]).map(drop).unwrap_err()
}

#[test]
fn the_manuals_structure_is_generated_in_natural_terrain_only() {
    let [structure, pieces] = example().map(str::as_bytes);
    let content = load_pack(&[("jigsaws/a.toml", structure), ("pieces/a.toml", pieces)]).unwrap();
    let generator = Generator::new(content, 1, Terrain::Natural).unwrap();
    let entrance = generator.locate_structure("camp", ORIGIN).unwrap();
    let layout = generator.jigsaw_layout(entrance.column()).unwrap();
    let names: Vec<_> = layout.pieces.iter().map(|placed| placed.piece.name.as_str()).collect();
    assert_eq!(names, ["camp_fire", "camp_tent", "camp_tent", "camp_tent"]);
    let floor = generator.column(entrance.column()).view().get(entrance.below());
    assert_eq!(content.state(floor).block.name, "dirt_path");
    assert!(Generator::new(content, 1, Terrain::Classic).unwrap().locate_structure("camp", ORIGIN).is_err());
}

#[test]
fn a_pack_adds_a_piece_to_the_games_villages() {
    let piece = b"[statue]\npools = 'village_lot'\nweight = 100\nlimit = 1\nblocks = { g = 'gold_block' }\nplan = '''\n:#: -g-\n::: -@-\n'''";
    let generator = Generator::new(load_pack(&[("pieces/a.toml", piece)]).unwrap(), 1, Terrain::Natural).unwrap();
    let layout = generator.jigsaw_layout(generator.locate_structure("village", ORIGIN).unwrap().column()).unwrap();
    assert_eq!(layout.pieces.iter().filter(|placed| placed.piece.name == "statue").count(), 1);
}

#[test]
fn a_mistake_in_a_structure_or_a_piece_is_named() {
    for (old, new, message) in [
        ("start = \"camp_middle\"", "start = \"camp_midle\"", "in `camp`: no piece is in the pool `camp_midle`"),
        ("palette = \"camp\"", "palette = \"tents\"", "there is no palette `tents`"),
        ("size = 4", "size = 129", "`size` of `camp`: 129 is not from 1 to 128"),
        ("size = 4", "size = 2", "it needs more pieces of the pool `camp_lot` than its `size`"),
        ("size = 4", "doorway = [2, 3]", "the width is odd"),
        ("size = 4", "dimension = \"moon\"", "it is overworld, the_nether or the_end"),
        ("size = 4", "stronghold = true", "it needs a `ring`"),
        ("entrance = true", "block = \"air\"", "`plan` of `camp_fire`: it needs one entrance, in its last row"),
        ("loot = \"hut\"", "loot = \"hat\"", "there is no loot `hat`"),
        ("mob = \"pig\"", "mob = \"pug\"", "there is no mob `pug`"),
        ("w = ", "v = ", "'w' is not in `blocks`"),
        ("[camp_tent]", "[spare]\npools = \"camp_lots\"\n[camp_tent]", "no structure takes pieces from any of them"),
    ] {
        let error = error_with(old, new);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_goal_must_name_mobs_and_structures_that_exist() {
    let with = |keys: &str| load_pack(&[("goals/a.toml", format!("[own]\ntext = 'Go'\n{keys}").as_bytes())]).map(drop);
    assert_eq!(with("slay = 'pig'\nleads_to = 'village'"), Ok(()));
    assert!(with("slay = 'pug'").unwrap_err().contains("in the goal `own`: there is no mob `pug`"));
    assert!(with("slay = 'pig'\nleads_to = 'castle'").unwrap_err().contains("there is no structure `castle`"));
}
