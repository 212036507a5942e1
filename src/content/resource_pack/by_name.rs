//! Putting a pack's textures on the game's own shapes, by the names that Minecraft gives its textures.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::baking::{BakedTextures, sampled};
use super::files::PackFiles;
use super::sprite::Sprite;
use super::tints::Dye;
use crate::content::{Model, ModelPart, State, Texel, Texture};
use crate::space::Face;

/// The game's textures whose names in Minecraft do not follow from their block's. `*` stands for the same text in both.
const OTHER_NAMES: [(&str, &str); 25] = [
    ("water", "water_still"),
    ("lava", "lava_still"),
    ("grass_top", "grass_block_top"),
    ("grass_side", "grass_block_side"),
    ("snowy_side", "grass_block_snow"),
    ("path_top", "dirt_path_top"),
    ("wet_farmland", "farmland_moist"),
    ("hay_top", "hay_block_top"),
    ("short_grass", "grass"),
    ("magma_block", "magma"),
    ("fire", "fire_0"),
    ("soul_fire", "soul_fire_0"),
    ("piston_face", "piston_top"),
    ("sticky_piston_face", "piston_top_sticky"),
    ("observer_face", "observer_front"),
    ("mushroom_flesh", "mushroom_block_inside"),
    ("curved_rail", "rail_corner"),
    ("smooth_quartz", "quartz_block_bottom"),
    ("smooth_*sandstone", "*sandstone_top"),
    ("*_lit", "*_front_on"),
    ("lit_*", "*_lit"),
    ("*_rings", "*_log_top"),
    ("stripped_*", "stripped_*_log"),
    ("stripped_*", "stripped_*_stem"),
    ("*_coral_wall_fan", "*_coral_fan"),
];

/// Serves the states of one block.
#[derive(Default)]
pub struct Retexturer {
    /// By the names that were tried, and how the picture is treated.
    found: FxHashMap<(Vec<String>, Dye, bool), Option<&'static Texture>>,
    /// By the address of the game's own part, and the textures that it gets.
    parts: FxHashMap<(usize, [usize; 6]), &'static ModelPart>,
}

impl Retexturer {
    /// `None` if the packs have none of the state's textures.
    pub fn retextured(&mut self, state: &State, files: &mut PackFiles, textures: &mut BakedTextures) -> Option<Model> {
        let (dye, mut is_changed) = (Dye::of(state), false);
        let mut find = |own: &'static Texture, face: Option<Face>| {
            let found = self.found.entry((names(state, own, face), dye, own.is_opaque() && face.is_some()));
            let found =
                *found.or_insert_with_key(|(names, _, is_solid)| painted(names, dye, *is_solid, files, textures));
            is_changed |= found.is_some();
            found.unwrap_or(own)
        };
        let mut part = |own: &'static ModelPart| {
            let mut new = *own;
            for face in Face::ALL {
                new.faces[face.index()].texture = find(own.faces[face.index()].texture, Some(face));
            }
            let key = (std::ptr::from_ref(own).addr(), new.faces.map(|art| art.texture.index));
            *self.parts.entry(key).or_insert_with(|| Box::leak(Box::new(new)))
        };
        let model = match state.model {
            Model::Empty => Model::Empty,
            Model::Cube(own) => Model::Cube(part(own)),
            Model::Fluid(own) => Model::Fluid(part(own)),
            Model::Cross(own) => Model::Cross(find(own, None)),
            Model::Parts(own) => {
                let parts: Vec<_> = own.iter().map(|own| part(own)).collect();
                return is_changed.then(|| Model::Parts(parts.leak()));
            }
        };
        is_changed.then_some(model)
    }
}

/// The names that the texture on one face of a state may have in Minecraft, the likeliest first. A plant has no face.
fn names(state: &State, own: &Texture, face: Option<Face>) -> Vec<String> {
    let (block, endings) = (&state.block.name, endings(state, face));
    let mut names: Vec<String> =
        OTHER_NAMES.iter().filter_map(|&(ours, theirs)| renamed(&own.name, ours, theirs)).collect();
    let is_whole = !matches!(state.model, Model::Parts(_));
    if is_whole {
        names.extend(state.value_named("age").map(|age| format!("{block}_stage{age}")));
        names.extend(endings.iter().map(|ending| format!("{block}_{ending}")));
    }
    // A block may share the game's texture with another, and still have its own in Minecraft.
    let side = state.model.parts().first().map_or(own, |part| part.faces[Face::East.index()].texture);
    let is_variant = own.name.contains(block.as_str());
    if is_whole
        && !is_variant
        && state.model.parts().iter().all(|part| part.faces.iter().all(|art| art.texture.index == side.index))
    {
        names.push(block.clone());
    }
    names.extend(endings.iter().map(|ending| format!("{}_{ending}", own.name)));
    names.push(own.name.clone());
    names
}

/// How Minecraft may end the name of the texture on a face.
fn endings(state: &State, face: Option<Face>) -> &'static [&'static str] {
    let Some(face) = face else {
        return match state.value_named("half") {
            Some("upper") => &["top"],
            Some("lower") => &["bottom"],
            _ => &[],
        };
    };
    let axis = state.value_named("axis").and_then(|axis| ["x", "y", "z"].iter().position(|&name| name == axis));
    match (face, state.facing().filter(|_| matches!(state.model, Model::Cube(_))), axis) {
        (_, _, Some(axis)) if face.axis() == axis => &["top"],
        (_, _, Some(_)) => &["side"],
        (_, Some(facing), _) if face == facing => &["front", "top"],
        (_, Some(facing), _) if !facing.is_horizontal() && face.is_horizontal() => &["side"],
        (Face::Up, ..) => &["top"],
        (Face::Down, ..) => &["bottom", "top"],
        _ => &["side"],
    }
}

fn renamed(name: &str, ours: &str, theirs: &str) -> Option<String> {
    let Some((start, end)) = ours.split_once('*') else { return (name == ours).then(|| theirs.to_owned()) };
    Some(theirs.replace('*', name.strip_prefix(start)?.strip_suffix(end)?))
}

/// The first of the pictures that a pack has, under its overlay if there is one. Grey pictures are dyed.
fn painted(
    names: &[String],
    dye: Dye,
    fills_holes: bool,
    files: &mut PackFiles,
    textures: &mut BakedTextures,
) -> Option<&'static Texture> {
    // The folder was `blocks` before 1.13.
    let mut read =
        |name: &str| files.sprite(&format!("block/{name}")).or_else(|| files.sprite(&format!("blocks/{name}")));
    let (name, picture) = names.iter().find_map(|name| Some((name, read(name)?)))?;
    let painter = |picture: Arc<Sprite>| {
        let dye = if picture.is_grey() { dye } else { Dye::NONE };
        move |corner: DVec2| sampled(&picture, dye, corner, |place| place)
    };
    let painters: Vec<_> = [picture].into_iter().chain(read(&format!("{name}_overlay"))).map(painter).collect();
    let painters: Vec<&dyn Fn(DVec2) -> Texel> = painters.iter().map(|painter| painter as _).collect();
    textures.paint(&painters, fills_holes)
}
