//! Parsing a model's file with `dot_vox`, which by itself recurses without limit, skips damaged chunks in silence,
//! and forgets the numbers that nodes and layers go by.

use anyhow::{Context, Result, anyhow, ensure};
use dot_vox::{DotVoxData, SceneNode};
use rustc_hash::FxHashMap;

/// The size limit for all that is not voxels: the scene, the materials and so on.
const MAX_OTHER_BYTES: usize = 8 << 20;
/// The length of the magic number and the version.
const HEADER: usize = 8;

pub struct VoxFile {
    pub data: DotVoxData,
    /// These two maps lead from an id in the file to an index in `data`.
    nodes: FxHashMap<u32, usize>,
    layers: FxHashMap<u32, usize>,
}

struct RiffChunk<'a> {
    id: &'a [u8],
    content: &'a [u8],
    children: &'a [u8],
}

impl<'a> RiffChunk<'a> {
    fn split_off(bytes: &mut &'a [u8]) -> Option<Self> {
        let id = bytes.split_off(..4)?;
        let (content, children) = (number(bytes.split_off(..4)?)?, number(bytes.split_off(..4)?)?);
        Some(Self {
            id,
            content: bytes.split_off(..content as usize)?,
            children: bytes.split_off(..children as usize)?,
        })
    }
}

fn number(bytes: &[u8]) -> Option<u32> {
    bytes.first_chunk().copied().map(u32::from_le_bytes)
}

impl VoxFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let main = bytes.get(HEADER..).and_then(|mut rest| RiffChunk::split_off(&mut rest)).context("it is cut off")?;
        ensure!(main.id == b"MAIN", "it is damaged: its first chunk is not MAIN");
        let mut nodes = Vec::new();
        let mut layers = Vec::new();
        let mut models = 0;
        let mut other_bytes = 0;
        let mut rest = main.children;
        while !rest.is_empty() {
            other_bytes += rest.len();
            let RiffChunk { id, content, children } = RiffChunk::split_off(&mut rest).context("it is cut off")?;
            other_bytes -= rest.len() + if id == b"XYZI" { content.len() } else { 0 };
            ensure!(other_bytes <= MAX_OTHER_BYTES, "its scene is over the limit of {} MB", MAX_OTHER_BYTES >> 20);
            ensure!(id.is_ascii() && children.is_empty(), "it is damaged: a chunk has a wrong header");
            match id {
                b"XYZI" => models += 1,
                b"nTRN" | b"nGRP" | b"nSHP" => nodes.extend(number(content)),
                b"LAYR" => layers.extend(number(content)),
                b"RGBA" => ensure!(content.len() == 256 * 4, "it is damaged: its palette is not 256 colours"),
                _ => {}
            }
        }
        let data = dot_vox::load_bytes(bytes).map_err(|_| anyhow!("it is damaged"))?;
        ensure!(data.models.len() == models, "it is damaged: a model cannot be read");
        ensure!(data.scenes.len() == nodes.len(), "it is damaged: a part of its scene cannot be read");
        ensure!(data.layers.len() == layers.len(), "it is damaged: a layer cannot be read");
        Ok(Self { data, nodes: nodes.into_iter().zip(0..).collect(), layers: layers.into_iter().zip(0..).collect() })
    }

    pub fn node(&self, id: u32) -> Result<&SceneNode> {
        self.nodes.get(&id).map(|&index| &self.data.scenes[index]).with_context(|| format!("its scene lacks node {id}"))
    }

    pub fn is_layer_hidden(&self, id: u32) -> bool {
        self.layers.get(&id).is_some_and(|&index| self.data.layers[index].hidden())
    }
}
