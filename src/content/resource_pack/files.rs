//! Finding and reading the files of resource packs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::models::ModelFile;
use super::sprite::Sprite;
use crate::archive::FileTree;

const MAX_JSON_BYTES: u64 = 1 << 20;
const MAX_PNG_BYTES: u64 = 32 << 20;
const MAX_PROBLEMS: usize = 12;
/// The most textures, and the most models, that are read. Minecraft has some 1,200 and 2,400 for blocks.
const MAX_READ: usize = 8192;
/// The most bytes of models that are kept. Minecraft's are under 1 MB.
const MAX_MODEL_BYTES: usize = 32 << 20;
/// How many folders deep a pack may lie in what was given.
const MAX_DEPTH: usize = 2;

#[derive(Default)]
pub struct PackFiles {
    packs: Vec<PackFolder>,
    sprites: FxHashMap<String, Option<Arc<Sprite>>>,
    models: FxHashMap<String, Option<Arc<ModelFile>>>,
    model_bytes: usize,
    problems: Vec<String>,
}

struct PackFolder {
    tree: FileTree,
    assets: PathBuf,
    /// What each folder holds, by names in lower case. A name in a pack is only ever looked up here.
    listings: FxHashMap<PathBuf, FxHashMap<String, PathBuf>>,
}

impl PackFolder {
    fn find(&mut self, names: &str) -> Option<PathBuf> {
        names.split('/').try_fold(self.assets.clone(), |folder, name| {
            let listing = self.listings.entry(folder).or_insert_with_key(|folder| {
                self.tree.list(folder).into_iter().map(|entry| (entry.name.to_lowercase(), entry.path)).collect()
            });
            listing.get(&name.to_lowercase()).cloned()
        })
    }
}

impl PackFiles {
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let (tree, start) = FileTree::open(path)?;
        let mut level = vec![start.clone()];
        let assets = (0..=MAX_DEPTH).find_map(|_| {
            let found = level.iter().find_map(|folder| tree.find(folder, "assets/minecraft"));
            let inner = level.iter().flat_map(|folder| tree.list(folder)).filter(|entry| entry.is_folder);
            level = inner.filter(|entry| entry.name != "__MACOSX").map(|entry| entry.path).take(64).collect();
            found?.parent().map(Path::to_owned)
        });
        let assets = assets.with_context(|| match tree.find(&start, "manifest.json") {
            Some(_) => "it is for Bedrock Edition, and only packs for Java Edition are read",
            None => "it has no folder assets/minecraft",
        })?;
        let mut pack = PackFolder { tree, assets, listings: FxHashMap::default() };
        let folders = ["textures/block", "textures/blocks", "models/block", "blockstates"];
        let has_blocks = folders.iter().any(|folder| pack.find(&format!("minecraft/{folder}")).is_some());
        ensure!(has_blocks, "it has no textures or models of blocks, and nothing else of a pack is used");
        self.packs.push(pack);
        Ok(())
    }

    /// The picture that a model names, as `minecraft:block/stone`.
    pub fn sprite(&mut self, name: &str) -> Option<Arc<Sprite>> {
        let path = asset_path(name, "textures", "png");
        if let Some(known) = self.sprites.get(&path) {
            return known.clone();
        }
        self.has_room(self.sprites.len() < MAX_READ)?;
        let sprite = self.read(&path, MAX_PNG_BYTES, Sprite::decode)?.map(Arc::new);
        self.sprites.insert(path, sprite.clone());
        sprite
    }

    pub fn model(&mut self, name: &str) -> Option<Arc<ModelFile>> {
        let path = asset_path(name, "models", "json");
        if let Some(known) = self.models.get(&path) {
            return known.clone();
        }
        self.has_room(self.models.len() < MAX_READ && self.model_bytes < MAX_MODEL_BYTES)?;
        let model = self.read(&path, MAX_JSON_BYTES, |bytes| Ok((from_json(bytes)?, bytes.len())))?;
        self.model_bytes += model.as_ref().map_or(0, |&(_, bytes)| bytes);
        let model = model.map(|(model, _)| Arc::new(model));
        self.models.insert(path, model.clone());
        model
    }

    pub fn blockstates<T: DeserializeOwned>(&mut self, block: &str) -> Option<T> {
        self.read(&asset_path(block, "blockstates", "json"), MAX_JSON_BYTES, from_json)?
    }

    pub fn note_problem(&mut self, line: String) {
        let line = if self.problems.len() < MAX_PROBLEMS { line } else { "more of it cannot be used".to_owned() };
        if !self.problems.contains(&line) {
            self.problems.push(line);
        }
    }

    pub fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.problems)
    }

    fn has_room(&mut self, has_room: bool) -> Option<()> {
        if !has_room {
            self.note_problem("it has more textures or models than are read".to_owned());
        }
        has_room.then_some(())
    }

    /// `None` if no pack has the file, and `Some(None)` if it cannot be used.
    fn read<T>(&mut self, path: &str, limit: u64, parse: impl FnOnce(&[u8]) -> Result<T>) -> Option<Option<T>> {
        let bytes =
            self.packs.iter_mut().rev().find_map(|pack| pack.find(path).map(|file| pack.tree.read(&file, limit)))?;
        let parsed = bytes.and_then(|bytes| parse(&bytes));
        Some(parsed.inspect_err(|cause| self.note_problem(format!("{path:.200} is left out: {cause:#.200}"))).ok())
    }
}

fn asset_path(name: &str, kind: &str, extension: &str) -> String {
    let (namespace, name) = name.split_once(':').unwrap_or(("minecraft", name));
    format!("{namespace}/{kind}/{name}.{extension}")
}

fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    Ok(serde_json::from_str(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'))?)
}
