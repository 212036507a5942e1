//! Packs: what they can change, their mistakes and their limits.

use tuxel::content::{Content, Tag, ToolKind};

use crate::support::home::Home;
use crate::support::pack::{load_pack, pack};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/example-pack");

#[track_caller]
fn assert_refused(name: &str, text: &str, expected: &[&str]) {
    let error = load_pack(&[(name, text.as_bytes())]).err().expect("it was loaded");
    assert!(expected.iter().all(|part| error.contains(part)), "expected {expected:?}: {error}");
}

#[test]
fn the_example_adds_and_overrides() {
    let content = Content::load(&[EXAMPLE.into()]).unwrap();
    assert_eq!(content.parse_state("ruby_block").unwrap().light, 9);
    assert_eq!(content.parse_state("ruby_stairs[half=top]").unwrap().collision.len(), 2);
    assert_eq!(content.item("ruby_sword").unwrap().damage, 9);
    let [red, green, _] = content.parse_state("oak_leaves").unwrap().color.rgb;
    assert!(red > green);
}

#[test]
fn a_world_keeps_a_packs_blocks_and_items_while_the_pack_is_away() {
    let home = Home::flat();
    let with_pack = |script: &str| home.feed(&["exec", "w", "-", "--pack", EXAMPLE], script.as_bytes()).success();
    with_pack("setblock 1 4 1 ruby_stairs[facing=west]\ngive redstone 4\ngive glass\ncraft ruby");
    home.run(&["packs", "w", "--remove", "example-pack"]).success();
    home.exec("setblock 2 4 1 stone");
    home.attempt("setblock 3 4 1 ruby_block").fails_with("there is no block `ruby_block`");
    assert_eq!(with_pack("getblock 1 4 1\ninventory"), "ruby_stairs[facing=west,half=bottom,shape=straight]\nruby 1\n");
}

#[test]
fn a_later_pack_overrides_an_earlier_one() {
    let second = pack(&[("blocks/a.toml", b"[ruby_block]\nlike = 'ruby_block'\nlight = 2")]);
    let block = Content::load(&[EXAMPLE.into(), second.path().into()]).unwrap().block("ruby_block").unwrap();
    assert_eq!((block.default_state().light, block.hardness), (2, Some(3.0)));
}

#[test]
fn a_pack_may_give_a_plain_block_the_name_of_one_that_the_games_land_places_with_properties() {
    let names = r#"each.name = ["lectern", "dispenser", "pink_petals", "cave_vines", "oak_fence"]"#;
    let text = format!("['{{name}}']\n{names}\nlike = '_rock'\ntexture = 'stone'");
    let content = load_pack(&[("blocks/a.toml", text.as_bytes())]).unwrap();
    assert!(content.parse_state("lectern[facing=south]").is_err(), "a command must still name what the block has");
    assert_refused("trees/a.toml", "[a]\nlog = 'stone[axis=y]'", &["there is no property `axis`"]);
}

#[test]
fn a_family_takes_its_list_and_its_parents_from_what_it_is_like() {
    let content =
        load_pack(&[("blocks/a.toml", b"['glowing_{dye}']\nlike = ['_dyes', '{dye}_wool']\ntexture = '{dye}_wool'")]);
    let [glowing, wool] = ["glowing_pink", "pink_wool"].map(|name| content.as_ref().unwrap().block(name).unwrap());
    assert_eq!((glowing.hardness, glowing.default_state().color), (wool.hardness, wool.default_state().color));
}

#[test]
fn files_are_read_as_people_save_them() {
    let text =
        "\u{feff}\r\n# mine\r\n[Slate]\r\n  Color = \"#AABBCC\"\r\nrows = \"\"\"\r\n 46 \r\n\r\n64\r\n\"\"\"\r\n\r\n";
    let files: [(&str, &[u8]); 5] = [
        ("Textures/My Slate.TOML", text.as_bytes()),
        ("Blocks/a.toml", b"[slate]\nlike = '_Rock'"),
        ("Blocks/._a.toml", b"\0\x05\x16"),
        ("Blocks/notes.txt", b"not toml"),
        ("README.md", b"# Slate"),
    ];
    assert_eq!(load_pack(&files).unwrap().texture("slate").unwrap().size, 2);
}

#[test]
fn a_name_is_found_in_any_letter_case() {
    let files: [(&str, &[u8]); 5] = [
        ("trees/a.toml", b"[Pole]\nlog = 'Stone'"),
        ("biomes/a.toml", b"[Moon]\ntrees = { Pole = 1 }"),
        ("loot/a.toml", b"[Hoard]"),
        ("structures/a.toml", b"[Mast]\nplan = '.'\nbiomes = ['Moon']\nloot = 'Hoard'\ncompany = ['Mast']"),
        ("recipes/a.toml", b"[Stick]\nneeds = { '*_Planks' = 1 }"),
    ];
    let content = load_pack(&files).unwrap();
    assert!(content.loot().contains_key(content.structures().last().unwrap().loot.as_ref().unwrap()));
}

#[test]
fn words_and_properties_are_read_in_any_letter_case_and_glyphs_as_they_are() {
    let text = "[a]\ntexture = { ALL = 'Stone' }\ntool = 'Pickaxe'\ntags = 'Falls'\nbehaviour = 'LAMP'\n\
                properties = { Lit = [false, true] }\ncases = [{ If = { LIT = true }, Light = 7, Glyph = 'Aa' }]";
    let lit = load_pack(&[("blocks/a.toml", text.as_bytes())]).unwrap().parse_state("a[lit=true]").unwrap();
    assert_eq!((lit.light, lit.block.tool, lit.has(Tag::Falls)), (7, Some(ToolKind::Pickaxe), true));
    assert_eq!(lit.glyph.0, ['A', 'a']);
}

#[test]
fn a_recipe_leaves_what_is_left_of_the_items_that_it_took() {
    let folder = pack(&[("recipes/a.toml", b"[clay]\nneeds = { 'water_bucket|ice' = 2 }")]);
    let arguments = ["exec", "w", "-", "--pack", folder.path().to_str().unwrap()];
    let carried = Home::flat().feed(&arguments, b"give water_bucket\ngive ice\ncraft clay\ninventory").success();
    assert_eq!(carried, "bucket 1\nclay 1\n");
}

#[test]
fn a_mistake_is_told_with_its_file_and_line() {
    let cases = [
        ("blocks", "[a]\ntexture = 'stone'\n\nlight = 16", "4: `light` of `a`: 16 is not from 0 to 15"),
        ("blocks", "[a]\ntexture = 'stone'\nhardnes = 2", "3: `hardnes` of `a`: there is no such key"),
        ("blocks", "\n[a]\ntexture = 'ston'", "3: `texture` of `a`: there is no texture `ston`; perhaps stone"),
        ("blocks", "\n\n[a]", "3: `texture` of `a`: there is no texture `a`"),
        ("blocks", "[a]\nlike = 'b'", "2: `like` of `a`: nothing named `b` is defined before it"),
        ("blocks", "[a]\ntexture = 'stone'\nglyph = '\\e[2J'", "3: `glyph` of `a`"),
        ("blocks", "[a]\ntexture = 'stone'\nparts = [{ box = [0, 0, 0, 17, 1, 1] }]", "3: `parts` of `a`: the box"),
        (
            "blocks",
            "[a]\ntexture = 'stone'\ncases = [{ if = { lit = true } }]",
            "3: `cases` of `a`: there is no property",
        ),
        ("blocks", "[a]\ntexture = 'stone'\nlight_color = '#000000'", "3: `light_color` of `a`: light cannot be black"),
        ("blocks", "[a]\nlight = \n", "2: "),
        ("blocks", "[a]\n[a]", "2: duplicate key, at `a`"),
        ("blocks", "[a]\nproperties = { b = 1, B = 2 }", "2: `b` is given twice"),
        ("blocks", "[a]\nbehaviour = 'bed'", "2: `behaviour` of `a`: it needs these in `properties`: facing, part"),
        ("items", "[a]\ntool = { kind = 'axe', tier = 9, speed = 2 }", "2: `tool` of `a`: `tier` is from 1 to 4"),
        ("items", "[a]\narmor = { slot = 'head', points = 21 }", "2: `armor` of `a`: `points` is from 0 to 20"),
        ("blocks", "light = 3", "1: `light` must stand under a heading"),
        ("blocks", "['a b']", "1: `a b` cannot be used"),
        ("blocks", "[air]\ntexture = 'stone'", "1: `shape` of `air`: air must stay empty"),
        ("blocks", "[air]\nlike = 'air'\ntags = ['falls']", "3: `tags` of `air`: air cannot fall"),
        ("blocks", "[air]\nlike = 'air'\nbehaviour = 'tnt'", "3: `behaviour` of `air`: air must stay inert"),
        ("biomes", "[a]\ngrass_tint = [1, nan, 1]", "2: `grass_tint` of `a`: each is from 0 to 16"),
        ("loot", "[a]\ndrops = [{ item = 'coal', count = [3, 1] }]", "2: `drops` of `a`: `count`: the least comes"),
        ("textures", "[a]\ncolor = 'red'", "2: `color` of `a`: \"red\" is not a colour"),
        ("textures", "[a]\ncolor = '#ffffff'\nrows = '55 555'", "3: `rows` of `a`: row 2 has 3 characters, not 2"),
        ("textures", "[a]\nrows = 'x'", "2: `rows` of `a`: 'x' is not in its `colors`"),
        ("items", "[a]\nplaces = 'b_b'", "2: `places` of `a`: there is no block `b_b`"),
        ("items", "[a]\nicon = '55 55'", "2: `icon` of `a`: an icon is 4 rows"),
        ("recipes", "[stick]\nneeds = { twig = 1 }", "2: `needs` of `stick`: there is no item `twig`"),
        (
            "recipes",
            "[stick]\nneeds = { coal = 2 }\nat = 'furnace'",
            "2: `needs` of `stick`: a furnace takes exactly one",
        ),
        ("loot", "[a]\ndrops = [{ item = 'coal', chance = 2 }]", "2: `drops` of `a`: `chance` is from 0 to 1"),
    ];
    for (kind, text, expected) in cases {
        assert_refused(&format!("{kind}/a.toml"), text, &[&format!("/{kind}/a.toml:{expected}")]);
    }
}

#[test]
fn files_that_would_do_nothing_are_refused() {
    assert_refused("block/a.toml", "[a]", &["/block would be ignored", "blocks"]);
    assert_refused("a.toml", "[a]", &["/a.toml would be ignored"]);
    assert_refused("blocks/stones/a.toml", "[a]", &["/blocks/stones would be ignored"]);
    assert_refused("blocks/a.toml.txt", "[a]", &["a.toml.txt would be ignored"]);
    assert_refused("notes.txt", "", &["it has no .toml file"]);
    Home::flat().run(&["exec", "w", "--pack", "nowhere"]).fails_with("cannot load the pack nowhere");
}

#[test]
fn text_that_is_not_utf_8_is_refused_with_the_way_out() {
    let error = load_pack(&[("blocks/a.toml", b"[a]\n# caf\xe9")]).err().unwrap();
    assert!(error.contains("/blocks/a.toml:2: ") && error.contains("save it as UTF-8"), "{error}");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let list = |count: usize| (0..count).map(|number| format!("'n{number}'")).collect::<Vec<_>>().join(",");
    assert_refused("blocks/a.toml", &"#".repeat(5 << 20), &["over the limit of 4 MB"]);
    assert_refused("blocks/a.toml", "[a]\nproperties = { b = '0..255', c = '0..255' }", &[":2:", "over 2048 states"]);
    assert_refused("items/a.toml", &format!("['a{{n}}']\neach.n = [{}]", list(9000)), &[":1:", "the limit is 8192"]);
    let family = format!("['a{{n}}']\neach.n = [{}]\ntexture = 'stone'\n", list(400));
    assert_refused("blocks/a.toml", &format!("{family}properties.b = '0..255'"), &[":4:", "too many states"]);
    let bomb = format!("{family}tree = '{}'", "{n}".repeat(100_000));
    assert_refused("blocks/a.toml", &bomb, &[":1:", "expand past 16 MB"]);
    assert_refused("blocks/a.toml", &format!("[a]\nb = {}", "[".repeat(100_000)), &[":2:"]);
}

#[test]
fn mistakes_in_veins_and_cave_biomes_are_explained() {
    let vein = |keys: &str| format!("[a]\nveins = [{{ block = 'dirt', size = 1, {keys} }}]");
    assert_refused("biomes/a.toml", &vein("count = 1"), &["a.toml:2", "needs `y`, `height` or both"]);
    assert_refused("biomes/a.toml", &vein("count = 1, y = -65"), &["-65 is not from -64 to 319"]);
    assert_refused("biomes/a.toml", &vein("count = 1, y = [0, 9], peak = 10"), &["`peak` must be within `y`"]);
    assert_refused("biomes/a.toml", &vein("count = 0.5, height = 3"), &["whole number"]);
    assert_refused("biomes/a.toml", &vein("count = nan, y = 3"), &["`count` is from 0 to 64"]);
    assert_refused("cave_biomes/a.toml", "[a]\nplants = [{ block = [], chance = 1 }]", &["a.toml:2", "has no block"]);
}
