//! The built-in blocks.

use glam::DVec3;
use tuxel::content::property::{AttachFace, FACE};
use tuxel::content::{Behaviour, Content, Glyph, Model, State, Tag};
use tuxel::space::Face;

use crate::support::pack::load_pack;
use crate::support::scene::state;

fn glyph(text: &str) -> String {
    state(text).glyph.0.iter().collect()
}

/// Which eighths of the cube stop a body: the upper layer and then the lower, each north row first.
fn eighths(text: &str) -> String {
    let is_filled = |point: DVec3| {
        state(text).collision.iter().any(|bounds| bounds.min.cmple(point).all() && bounds.max.cmpge(point).all())
    };
    let row = |y, z| [0.25, 0.75].map(|x| if is_filled(DVec3::new(x, y, z)) { "#" } else { "." }).concat();
    [0.75, 0.25].map(|y| [0.25, 0.75].map(|z| row(y, z)).join(" ")).join(" / ")
}

#[test]
fn every_state_is_read_back_from_its_text() {
    let content = Content::builtin();
    for &state in &content.states() {
        assert_eq!(content.parse_state(&state.to_string()).unwrap(), state);
    }
}

#[test]
fn states_are_written_as_minecraft_writes_them() {
    assert_eq!(
        state("Minecraft:LEVER[facing=west,face=wall]").to_string(),
        "lever[face=wall,facing=west,powered=false]"
    );
    assert_eq!(state("repeater").to_string(), "repeater[delay=1,facing=north,locked=false,powered=false]");
    assert_eq!(state("redstone_wire").to_string(), "redstone_wire[east=side,north=side,power=0,south=side,west=side]");
    assert_eq!(state("grass_block").to_string(), "grass_block");
}

#[test]
fn every_block_has_the_properties_that_its_behaviour_reads() {
    for block in Content::builtin().blocks() {
        let needed: &[&str] = match block.behaviour {
            Behaviour::Fluid => &["level"],
            Behaviour::Leaves => &["persistent"],
            Behaviour::Crop => &["age"],
            Behaviour::Farmland => &["moisture"],
            Behaviour::Slab => &["type"],
            Behaviour::Stairs => &["facing", "half", "shape"],
            Behaviour::Fence => &["north", "east", "south", "west"],
            Behaviour::Door => &["facing", "half", "hinge", "open", "powered"],
            Behaviour::Hatch => &["facing", "open", "powered"],
            Behaviour::Bed => &["facing", "part"],
            Behaviour::Furnace | Behaviour::RedstoneTorch | Behaviour::Lamp => &["lit"],
            Behaviour::Wire => &["power", "north", "east", "south", "west"],
            Behaviour::Repeater => &["delay", "facing", "locked", "powered"],
            Behaviour::Comparator => &["facing", "mode", "powered"],
            Behaviour::Lever | Behaviour::Button => &["face", "facing", "powered"],
            Behaviour::Plate => &["powered"],
            Behaviour::Target => &["power"],
            Behaviour::Piston => &["extended", "facing"],
            Behaviour::PistonHead => &["facing", "type"],
            _ => &[],
        };
        for name in needed {
            assert!(block.default_state().value_named(name).is_some(), "{} lacks `{name}`", block.name);
        }
    }
}

#[test]
fn whatever_can_be_seen_can_be_aimed_at_and_has_a_glyph() {
    let content = Content::builtin();
    for state in content.states().iter().filter(|state| !matches!(state.model, Model::Empty | Model::Fluid(_))) {
        assert!(state.outline.is_some(), "{state}");
        assert!(state.glyph != Glyph::UNKNOWN || state.block.name == "unknown", "{state}");
    }
    for item in content.items() {
        let is_its_own_picture = |state: &State| matches!(state.model, Model::Cube(_) | Model::Cross(_));
        let has_picture =
            item.icon.is_some() || item.places.is_some_and(|block| is_its_own_picture(block.default_state()));
        assert!(item.glyph != Glyph::UNKNOWN && has_picture, "{}", item.name);
    }
}

#[test]
fn a_side_is_firm_where_a_box_lies_against_each_of_its_quarters() {
    for (state, face) in Content::builtin().states().iter().flat_map(|state| Face::ALL.map(|face| (state, face))) {
        let is_backed = |(a, b): (f64, f64)| {
            let mut min = DVec3::ZERO;
            min[(face.axis() + 1) % 3] = a;
            min[(face.axis() + 2) % 3] = b;
            let mut max = min + 0.5;
            min[face.axis()] = if face.is_positive() { 1.0 } else { 0.0 };
            max[face.axis()] = min[face.axis()];
            state.collision.iter().any(|bounds| bounds.min.cmple(min).all() && bounds.max.cmpge(max).all())
        };
        let is_firm = [(0.0, 0.0), (0.0, 0.5), (0.5, 0.0), (0.5, 0.5)].into_iter().all(is_backed);
        assert_eq!(state.firm.contains(face), is_firm, "{state} {face:?}");
    }
}

#[test]
fn stairs_rise_towards_their_facing_and_turn_corners() {
    assert_eq!(eighths("oak_stairs[facing=north]"), "## .. / ## ##");
    assert_eq!(eighths("oak_stairs[facing=east]"), ".# .# / ## ##");
    assert_eq!(eighths("oak_stairs[facing=east,half=top]"), "## ## / .# .#");
    assert_eq!(eighths("oak_stairs[facing=east,shape=inner_left]"), "## .# / ## ##");
    assert_eq!(eighths("oak_stairs[facing=south,shape=outer_right]"), ".. #. / ## ##");
}

#[test]
fn what_hangs_on_a_wall_faces_away_from_it() {
    for name in ["ladder", "wall_torch", "redstone_wall_torch", "lever", "stone_button", "oak_wall_sign"] {
        let outline = state(&format!("{name}[facing=east]")).with(FACE, AttachFace::Wall).outline.unwrap();
        assert!(outline.min.x == 0.0 && outline.max.x < 0.6, "{name}");
    }
}

#[test]
fn glyphs_show_facing_joins_and_power() {
    assert_eq!(
        glyph("repeater[facing=west,delay=3,powered=true]"),
        "►3",
        "it faces its input, and points at its output"
    );
    assert_eq!(glyph("comparator[facing=south,mode=subtract]"), "△-");
    assert_eq!(glyph("piston[facing=west]"), "P←");
    assert_eq!(glyph("redstone_wire[south=none,east=up,west=none]"), "└─");
    assert_eq!(glyph("redstone_wire[east=none,south=none,power=1]"), "┛ ");
    assert_eq!(glyph("cobblestone_wall[east=low,west=tall]"), "══");
    let wires = [0, 1, 4, 8, 15].map(|power| state(&format!("redstone_wire[power={power}]")));
    let reds = wires.map(|wire| wire.model.parts()[0].faces[Face::Up.index()].texture.mean.rgb[0]);
    assert!(reds.is_sorted_by(|a, b| a < b), "{reds:?}");
}

#[test]
fn only_what_conducts_in_minecraft_conducts() {
    let conducts = |text| state(text).opaque && !state(text).has(Tag::Insulating);
    for text in ["stone", "red_wool", "redstone_lamp", "target", "barrel", "furnace", "oak_slab[type=double]"] {
        assert!(conducts(text), "{text}");
    }
    for text in ["glass", "glowstone", "redstone_block", "tnt", "piston", "ice", "oak_leaves", "oak_slab[type=top]"] {
        assert!(!conducts(text) && state(text).firm.contains(Face::Up), "{text}");
    }
}

/// Without a pack, definitions are read only as they are needed. With one, all are.
#[test]
fn every_definition_can_be_read_and_no_texture_is_larger_than_expected() {
    let content = load_pack(&[("textures/a.toml", b"[a]\ncolor = '#506070'\nrows = '5'")]).unwrap();
    assert_eq!(content.max_texture_size, Content::builtin().max_texture_size);
}

#[test]
fn every_block_is_placed_by_an_item() {
    let without = Content::builtin().blocks().iter().filter(|block| block.item().is_none());
    let mut names: Vec<&str> = without.map(|block| block.name.as_str()).collect();
    names.sort_unstable();
    // A vine's body and a piston's head come of placing the vine and the piston.
    assert_eq!(names, ["air", "cave_air", "cave_vines_plant", "moving_piston", "piston_head", "unknown", "void_air"]);
}

#[test]
fn properties_that_were_added_to_released_blocks_are_printed_only_when_they_are_set() {
    assert_eq!(state("oak_leaves").to_string(), "oak_leaves[persistent=false]");
    assert_eq!(state("oak_leaves[distance=3]").to_string(), "oak_leaves[distance=3,persistent=false]");
    assert_eq!(state("grass_block[snowy=true]").to_string(), "grass_block[snowy=true]");
    assert_eq!(state("rail").to_string(), "rail[shape=north_south]");
    assert_eq!(format!("{:#}", state("rail")), "rail[shape=north_south,waterlogged=false]");
}
