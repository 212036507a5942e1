//! Making blocks of a model's voxels.

use anyhow::{Context, Result};
use dot_vox::DotVoxData;
use glam::{I64Vec3, IVec3};
use rustc_hash::FxHashSet;

use super::file::VoxFile;
use super::scene::instances;
use crate::content::{Content, State, matches_any};
use crate::exchange::build::{Build, PaletteIndex, ensure_count};
use crate::exchange::color_match;
use crate::exchange::draft::BuildDraft;
use crate::exchange::palette::BlockMatch;

/// The plain blocks that voxels are made of.
const OPAQUE_BLOCKS: &str = "*_concrete *_wool *terracotta stone smooth_stone sandstone birch_planks oak_planks dark_oak_planks moss_block clay";
const CLEAR_BLOCKS: &str = "*_stained_glass";

/// Reads a model. The build is no larger than its voxels, and has no air. `scale` is within [`super::SCALES`].
pub fn read(bytes: &[u8], content: &'static Content, scale: f64) -> Result<Build> {
    let file = VoxFile::parse(bytes)?;
    let instances = instances(&file)?;
    let count: u64 = instances.iter().map(|instance| instance.model.voxels.len() as u64).sum();
    ensure_count(count * (scale.ceil() as u64).pow(3))?;
    let voxels = || instances.iter().flat_map(|one| one.model.voxels.iter().map(|&voxel| (one.place(voxel), voxel.i)));
    let bounds = voxels().map(|(at, _)| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (min, max) = bounds.context("it has no visible voxels")?;

    // The first block of a voxel and the block after its last. However small a voxel is, it gets one block.
    let span = |at: I64Vec3| {
        let scaled = |at: I64Vec3| ((at - min).as_dvec3() * scale).as_i64vec3();
        (scaled(at), scaled(at + 1).max(scaled(at) + 1))
    };
    let mut draft = BuildDraft::new(content, span(max).1, None)?;
    let shown: FxHashSet<_> = instances.iter().map(|instance| std::ptr::from_ref(instance.model)).collect();
    draft.omissions().note(file.data.models.len() - shown.len(), "models that are hidden, or not in the first frame");
    let palette = palette(&file.data, &mut draft)?;
    for (at, color) in voxels() {
        let (start, end) = span(at);
        let (start, end) = (start.as_ivec3(), end.as_ivec3());
        for (z, x) in (start.z..end.z).flat_map(|z| (start.x..end.x).map(move |x| (z, x))) {
            for y in start.y..end.y {
                draft.add(IVec3::new(x, y, z), palette[usize::from(color)]);
            }
        }
    }
    draft.finish()
}

/// The nearest block to each colour: a stained glass where its material is glass.
fn palette(data: &DotVoxData, draft: &mut BuildDraft) -> Result<Vec<PaletteIndex>> {
    let blocks = [OPAQUE_BLOCKS, CLEAR_BLOCKS].map(|patterns| -> Vec<(&'static State, [u8; 3])> {
        let names = draft.content.block_names().filter(|name| matches_any(patterns, name) && !name.contains("glazed"));
        names.filter_map(|name| draft.content.parse_state(name).ok()).map(|state| (state, state.own_rgb)).collect()
    });
    let glass = data.materials.iter().filter(|material| material.material_type() == Some("_glass"));
    let glass: Vec<u32> = glass.map(|material| material.id).collect();
    let entry = |(id, color): (u32, &dot_vox::Color)| {
        let candidates = blocks[usize::from(glass.contains(&id))].iter().copied();
        let state = color_match::nearest([color.r, color.g, color.b], candidates).expect("packs cannot remove blocks");
        draft.add_to_palette(BlockMatch::exactly(state))
    };
    (1..).zip(&data.palette).map(entry).collect()
}
