//! Making a model of blocks: each is one voxel of its colour.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use dot_vox::{Color, Dict, DotVoxData, Frame, Material, Model, SceneNode, ShapeModel, Size, Voxel};
use glam::IVec3;
use rustc_hash::FxHashMap;

use crate::content::{self, State};
use crate::exchange::extract::Extract;
use crate::exchange::{Omissions, color_match};
use crate::world::BlockEntity;

/// The most voxels along a model's side. A wider box becomes a scene of several.
const TILE: i32 = 256;
const MAX_COLORS: usize = 255;

/// One colour of the palette, and whether it is glass.
type PaletteColor = ([u8; 3], bool);

pub fn write(extract: &Extract, omissions: &mut Omissions) -> Result<Vec<u8>> {
    let is_unseen = |state: &State| matches!(state.model, content::Model::Empty) || state.color.alpha == 0;
    omissions
        .note(extract.blocks().filter(|(_, state)| !state.is_air() && is_unseen(state)).count(), "invisible blocks");
    let is_shaped =
        |state: &State| !is_unseen(state) && !matches!(state.model, content::Model::Cube(_) | content::Model::Fluid(_));
    omissions
        .note(extract.blocks().filter(|(_, state)| is_shaped(state)).count(), "shapes of blocks that are not cubes");
    let has_contents = |block_entity: &BlockEntity| {
        matches!(
            block_entity,
            BlockEntity::Sign(_) | BlockEntity::Loot(_) | BlockEntity::Kept(_) | BlockEntity::KeptWithItems { .. }
        ) || block_entity.slots().iter().any(Option::is_some)
    };
    omissions.note(
        extract.block_entities().filter(|(.., block_entity)| has_contents(block_entity)).count(),
        "contents of containers and signs",
    );
    omissions.note(extract.entities.len(), "entities, such as item frames");
    extract.leave_out_ticks(omissions);
    let size = IVec3::new(extract.size().x, extract.size().z, extract.size().y);
    let mut paints = Vec::new();
    let mut paint_of = FxHashMap::default();
    let mut tiles: BTreeMap<[i32; 3], Vec<Voxel>> = BTreeMap::new();
    for (at, state) in extract.blocks().filter(|(_, state)| !is_unseen(state)) {
        let at = IVec3::new(at.x, size.y - 1 - at.z, at.y);
        let i = *paint_of.entry(state.id).or_insert_with(|| choose_paint(state, &mut paints));
        let [x, y, z] = (at % TILE).to_array().map(|coordinate| coordinate as u8);
        tiles.entry((at / TILE * TILE).to_array()).or_default().push(Voxel { x, y, z, i });
    }
    ensure!(!tiles.is_empty(), "there is nothing but air there");

    let (mut models, mut pivots) = (Vec::new(), Vec::new());
    for (corner, voxels) in tiles {
        let extent = (size - IVec3::from(corner)).min(IVec3::splat(TILE));
        let [x, y, z] = extent.as_uvec3().to_array();
        models.push(Model { size: Size { x, y, z }, voxels });
        pivots.push(IVec3::from(corner) + extent / 2 - size.with_z(0) / 2);
    }
    let mut palette: Vec<Color> = paints.iter().map(|&([r, g, b], _)| Color { r, g, b, a: u8::MAX }).collect();
    palette.resize(MAX_COLORS + 1, Color { r: 0, g: 0, b: 0, a: u8::MAX });
    let glass = (1..).zip(&paints).filter(|(_, (_, is_glass))| *is_glass);
    let materials = glass.map(|(id, _)| Material { id, properties: dict([("_type", "_glass"), ("_trans", "0.5")]) });
    let materials = materials.collect();
    let scenes = scene(&pivots);
    let mut bytes = Vec::new();
    DotVoxData { version: 150, index_map: vec![], models, palette, materials, scenes, layers: vec![] }
        .write_vox(&mut bytes)?;
    Ok(bytes)
}

/// The index in `paints` of a state's colour, which is added if it is new. Once `paints` is full, the nearest colour is
/// used.
fn choose_paint(state: &State, paints: &mut Vec<PaletteColor>) -> u8 {
    let is_whole = matches!(state.model, content::Model::Cube(_) | content::Model::Fluid(_));
    let texels = state.model.parts().iter().flat_map(|part| part.faces[0].texture.texels.iter());
    let paint = (state.color.rgb, is_whole && texels.map(|texel| texel.alpha).all(|alpha| alpha < u8::MAX));
    if !paints.contains(&paint) && paints.len() < MAX_COLORS {
        paints.push(paint);
    }
    let nearest = || color_match::nearest(paint.0, paints.iter().map(|paint| paint.0).enumerate());
    paints.iter().position(|&known| known == paint).or_else(nearest).unwrap_or(0) as u8
}

/// The scene's nodes: a root, a group, and a transform and a shape for each model.
fn scene(pivots: &[IVec3]) -> Vec<SceneNode> {
    let transform = |child, IVec3 { x, y, z }, layer_id| {
        let frames = vec![Frame::new(dict([("_t", &format!("{x} {y} {z}"))]))];
        SceneNode::Transform { attributes: Dict::new(), frames, child, layer_id }
    };
    let children = (0..pivots.len() as u32).map(|model| 2 + model * 2).collect();
    let mut nodes = vec![transform(1, IVec3::ZERO, u32::MAX), SceneNode::Group { attributes: Dict::new(), children }];
    for (model_id, &pivot) in (0..).zip(pivots) {
        let models = vec![ShapeModel { model_id, attributes: Dict::new() }];
        nodes.extend([transform(3 + model_id * 2, pivot, 0), SceneNode::Shape { attributes: Dict::new(), models }]);
    }
    nodes
}

fn dict<const N: usize>(pairs: [(&str, &str); N]) -> Dict {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
}
