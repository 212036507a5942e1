//! Drawing blocks with the textures and models of a player's own Minecraft resource packs.
//!
//! A pack changes a state's `model` and `color` and nothing else, and none of it is ever saved. Its files are read when
//! a block is first used.

mod baking;
mod blockstates;
mod by_name;
mod files;
mod models;
mod sprite;
mod tints;

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use self::baking::{BakedTextures, Baker};
pub(super) use self::baking::{MAX_TEXTURES, TEXTURE_SIZE};
use self::blockstates::{Blockstates, PlacedModel};
use self::files::PackFiles;
use self::tints::Dye;
use super::{Model, State, Texel};
use crate::space::Face;

/// The most boxes that a state may have. One with more keeps the game's own shape.
const MAX_PARTS: usize = 64;

static INSTALLED: OnceLock<ResourcePacks> = OnceLock::new();

/// Some packs, of which a later one's files hide an earlier one's.
pub struct ResourcePacks(Mutex<PackFiles>);

impl ResourcePacks {
    /// Opens folders, zips and client jars.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut files = PackFiles::default();
        for path in paths {
            files.add(path).with_context(|| format!("cannot use the resource pack {}", path.display()))?;
        }
        Ok(Self(Mutex::new(files)))
    }

    /// Has every content that is loaded from now on drawn with these packs. Only the first call has any effect.
    pub fn install(self) -> &'static Self {
        INSTALLED.get_or_init(|| self)
    }

    pub(super) fn installed() -> Option<&'static Self> {
        INSTALLED.get()
    }

    /// A line for each file that has been found unusable since the last call.
    pub fn take_problems(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take_problems()
    }
}

/// Gives the states of one content their looks from the packs.
pub struct Restyler<'a> {
    packs: &'a ResourcePacks,
    made: Mutex<Made>,
}

struct Made {
    textures: BakedTextures,
    /// `None` for what the renderer cannot draw.
    models: FxHashMap<(Vec<PlacedModel>, Dye, bool), Option<Model>>,
}

impl<'a> Restyler<'a> {
    /// The packs' textures are numbered from `first_texture`.
    pub fn new(packs: &'a ResourcePacks, first_texture: usize) -> Self {
        Self {
            packs,
            made: Mutex::new(Made { textures: BakedTextures::new(first_texture), models: FxHashMap::default() }),
        }
    }

    /// Changes the look of the states of one block. What the packs lack stays as it is.
    pub fn restyle(&self, states: &mut [State]) {
        let Some(block) = states.first().map(|state| state.block) else { return };
        let files = &mut *self.packs.0.lock().unwrap_or_else(PoisonError::into_inner);
        let made = &mut *self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let blockstates = Blockstates::of(block, files);
        let mut retexturer = by_name::Retexturer::default();
        for state in states.iter_mut().filter(|state| !matches!(state.model, Model::Empty)) {
            let placed = blockstates.as_ref().filter(|_| !matches!(state.model, Model::Fluid(_)));
            let modelled = placed.and_then(|blockstates| made.model(&blockstates.models_of(state), state, files));
            if let Some(model) = modelled.or_else(|| retexturer.retextured(state, files, &mut made.textures)) {
                state.color = Texel { alpha: state.color.alpha, ..color_from_above(model).unwrap_or(state.color) };
                state.model = model;
            }
        }
    }
}

impl Made {
    /// An opaque state is one cube, whatever its models are. Any other has the boxes of each model.
    fn model(&mut self, placed: &[PlacedModel], state: &State, files: &mut PackFiles) -> Option<Model> {
        if placed.is_empty() || placed.len() > MAX_PARTS {
            return None;
        }
        let key = (placed.to_vec(), Dye::of(state), state.opaque);
        if let Some(&known) = self.models.get(&key) {
            return known;
        }
        let model = match placed {
            _ if state.opaque => Baker::new(files, &mut self.textures, key.1).opaque_cube(placed),
            [only] => Baker::new(files, &mut self.textures, key.1).model(only),
            _ => self.joined(placed, state, files),
        };
        self.models.insert(key, model);
        model
    }

    fn joined(&mut self, placed: &[PlacedModel], state: &State, files: &mut PackFiles) -> Option<Model> {
        let mut parts = Vec::new();
        for one in placed.chunks(1) {
            let model = self.model(one, state, files).filter(|model| !model.parts().is_empty())?;
            parts.extend_from_slice(model.parts());
        }
        (parts.len() <= MAX_PARTS).then(|| Model::Parts(parts.leak()))
    }
}

/// The mean colour of the widest top that can be seen, or else of a side.
fn color_from_above(model: Model) -> Option<Texel> {
    if let Model::Cross(texture) = model {
        return Some(texture.mean);
    }
    let sides = [Face::Up, Face::North, Face::East].into_iter().map(|face| {
        let shown = model.parts().iter().filter(|part| part.faces[face.index()].texture.mean.alpha > 0);
        let area = |part: &&&super::ModelPart| {
            let size = part.bounds.max - part.bounds.min;
            size.x * size.z + part.bounds.max.y / 1024.0
        };
        shown.max_by(|a, b| area(a).total_cmp(&area(b))).map(|part| part.faces[face.index()].texture.mean)
    });
    sides.flatten().next()
}
