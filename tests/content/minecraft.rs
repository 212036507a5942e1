//! The built-in blocks and items against a list of Minecraft's, which is kept beside the sample builds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use glam::{DVec3, IVec3};
use serde::Deserialize;
use tuxel::content::{Content, Model, State, matches_any};
use tuxel::exchange::Format;

use crate::exchange::files::{read, row};
use crate::support;

#[derive(Deserialize)]
struct Facts {
    blocks: Vec<BlockFacts>,
    items: Vec<ItemFacts>,
}

/// The figures are those of the default state.
#[derive(Deserialize)]
struct BlockFacts {
    name: String,
    properties: BTreeMap<String, BTreeSet<String>>,
    default: BTreeMap<String, String>,
    light: u8,
    color: Option<String>,
    collision: Vec<[f64; 6]>,
}

#[derive(Deserialize)]
struct ItemFacts {
    name: String,
    stack: u8,
}

static FACTS: LazyLock<Facts> = LazyLock::new(|| {
    serde_json::from_slice(&std::fs::read(support::samples().join("../minecraft/facts.json")).unwrap()).unwrap()
});

impl BlockFacts {
    fn default_state(&self) -> &'static State {
        let pairs: Vec<String> = self.default.iter().map(|(name, value)| format!("{name}={value}")).collect();
        Content::builtin().parse_state(&format!("{}[{}]", self.name, pairs.join(","))).unwrap()
    }
}

/// Fails with all that `complaint` has to say of the blocks.
#[track_caller]
fn assert_no_block(complaint: impl Fn(&BlockFacts) -> Option<String>) {
    let complaints = FACTS.blocks.iter().filter_map(|facts| Some(format!("{}: {}", facts.name, complaint(facts)?)));
    assert_eq!(complaints.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn the_blocks_are_minecrafts_with_all_their_properties() {
    let content = Content::builtin();
    let names: BTreeSet<&str> = FACTS.blocks.iter().map(|facts| facts.name.as_str()).collect();
    let ours: BTreeSet<&str> = content.block_names().collect();
    assert_eq!((names.len(), ours.symmetric_difference(&names).collect()), (1168, vec![&"unknown"]));
    assert_no_block(|facts| {
        let properties = content.block(&facts.name).unwrap().properties.iter();
        let properties: BTreeMap<_, BTreeSet<_>> =
            properties.map(|property| (property.name.clone(), property.values.iter().cloned().collect())).collect();
        (properties != facts.properties).then(|| format!("{properties:?}, not {:?}", facts.properties))
    });
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn defaults_are_minecrafts_except_those_that_were_released_and_in_an_import_all_are() {
    let released_woods = ["oak", "birch", "spruce", "jungle", "acacia", "dark_oak"];
    let mut released: Vec<String> = ["lever", "stone_button", "redstone_wire"].map(str::to_owned).into();
    released.extend(released_woods.iter().flat_map(|wood| [format!("{wood}_sign"), format!("{wood}_button")]));
    assert_no_block(|facts| {
        let ours = Content::builtin().parse_state(&facts.name).unwrap();
        ((ours != facts.default_state()) != released.contains(&facts.name)).then(|| format!("{ours:#}"))
    });
    assert_no_block(|facts| {
        let imported = read(Format::Sponge, &row(&[&facts.name], vec![])).get(IVec3::ZERO);
        (imported != facts.default_state() && facts.name != "structure_void").then(|| format!("{imported:#}"))
    });
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn blocks_give_minecrafts_light() {
    assert_no_block(|facts| {
        let light = facts.default_state().light;
        (light != facts.light).then(|| format!("{light}, not {}", facts.light))
    });
}

/// The shapes are the game's own, so they need only be solid or not alike, and take up about the same room.
#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn blocks_collide_about_where_minecrafts_do() {
    let extent = |boxes: Vec<(DVec3, DVec3)>| {
        let whole = boxes.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        whole.map(|(min, max)| [min, max].map(|corner| corner.clamp(DVec3::ZERO, DVec3::splat(16.0))))
    };
    assert_no_block(|facts| {
        let ours = facts.default_state().collision.iter().map(|bounds| (bounds.min * 16.0, bounds.max * 16.0));
        let theirs = facts.collision.iter().map(|sides| (DVec3::from_slice(sides), DVec3::from_slice(&sides[3..])));
        let (ours, theirs) = (extent(ours.collect()), extent(theirs.collect()));
        let is_alike = match (ours, theirs) {
            (Some(ours), Some(theirs)) => (0..2).all(|end| ours[end].abs_diff_eq(theirs[end], 3.0)),
            _ => ours == theirs,
        };
        // Minecraft shifts these by their place.
        (!is_alike && !matches_any("bamboo pointed_dripstone", &facts.name))
            .then(|| format!("{ours:?}, not {theirs:?}"))
    });
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn cubes_have_about_minecrafts_colours() {
    assert_no_block(|facts| {
        let Model::Cube(cube) = &facts.default_state().model else { return None };
        let [_, expected @ ..] = u32::from_str_radix(&facts.color.as_ref()?[1..], 16).unwrap().to_be_bytes();
        let distance = |rgb: [u8; 3]| (0..3).map(|channel| rgb[channel].abs_diff(expected[channel])).max();
        let nearest = cube.faces.iter().map(|face| face.texture.mean.rgb).min_by_key(|&rgb| distance(rgb))?;
        // Leaves are brighter on purpose, a test block has a colour for each mode, and a moving block is a figure.
        (distance(nearest)? > 60 && !matches_any("*_leaves test_block moving_piston", &facts.name))
            .then(|| format!("{nearest:?}, not {expected:?}"))
    });
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn every_item_is_known_with_its_stack_size() {
    let wrong = FACTS.items.iter().filter(|facts| facts.name != "air").filter_map(|facts| {
        let stack = Content::builtin().item(&facts.name).ok().map(|item| item.stack);
        (stack != Some(facts.stack)).then(|| format!("{}: {stack:?}, not {}", facts.name, facts.stack))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}
