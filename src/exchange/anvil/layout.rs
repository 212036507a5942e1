//! Finding a world's folders in what a player points at, and saying why there is none.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::region::region_named;
use crate::archive::{FileTree, TreeEntry};
use crate::space::{DimensionId, PerDimension};

/// On the disk a world is looked for this many folders down, and in no more folders than this. A zip is searched whole.
const MAX_DISK_DEPTH: usize = 4;
const MAX_DISK_FOLDERS: usize = 2000;
/// The most worlds or dimensions that a message names.
const MAX_NAMED: usize = 8;
const MAX_PROPERTIES_BYTES: u64 = 1 << 20;
/// What Paper and its kin add to a world's name for the folder of each other dimension.
const SUFFIXES: [&str; 2] = ["_nether", "_the_end"];

pub struct WorldLayout {
    /// The folder that has `level.dat`, if the world has one.
    pub root: PathBuf,
    /// For each dimension, the folders of the regions of its chunks and of its entities. They need not exist yet.
    pub folders: PerDimension<Option<[PathBuf; 2]>>,
    /// The dimensions of data packs and mods.
    pub other_dimensions: Vec<String>,
}

impl WorldLayout {
    pub fn find(path: &Path) -> Result<(FileTree, Self)> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_part = path.is_file() && (name == "level.dat" || region_named(&name).is_some());
        let path = if is_part { std::path::absolute(path)?.with_file_name(".") } else { path.to_owned() };
        let (tree, start) = FileTree::open(&path)?;
        let layout = Finder { tree: &tree }.search(start)?;
        Ok((tree, layout))
    }
}

struct Finder<'a> {
    tree: &'a FileTree,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Finder<'_> {
    /// Looks a level of folders at a time, so that a backup within a world is not taken for the world.
    fn search(&self, start: PathBuf) -> Result<WorldLayout> {
        let (max_depth, max_folders) =
            if self.tree.is_zip() { (usize::MAX, usize::MAX) } else { (MAX_DISK_DEPTH, MAX_DISK_FOLDERS) };
        let mut level = vec![start.clone()];
        let mut unreadable = None;
        for _ in 0..=max_depth {
            let (mut worlds, mut deeper) = (Vec::new(), Vec::new());
            for folder in level {
                let entries = self.tree.list(&folder);
                unreadable = unreadable.or(unreadable_format(&entries));
                if self.is_world(&folder, &entries) {
                    worlds.push(folder);
                }
                let is_plain = |entry: &TreeEntry| entry.is_folder && entry.name != "__MACOSX" && entry.name != ".git";
                deeper.extend(entries.into_iter().filter(is_plain).map(|entry| entry.path));
            }
            if !worlds.is_empty() {
                return Ok(self.layout(self.choose(worlds, &start)?));
            }
            deeper.truncate(max_folders);
            level = deeper;
            if level.is_empty() {
                break;
            }
        }
        bail!(unreadable.unwrap_or("it holds no Minecraft world: no folder in it has files such as region/r.0.0.mca"))
    }

    fn is_world(&self, folder: &Path, entries: &[TreeEntry]) -> bool {
        let leads_to_regions = |entry: &TreeEntry| {
            ["region", "DIM-1", "DIM1", "dimensions"].iter().any(|name| entry.name.eq_ignore_ascii_case(name))
        };
        has_regions(entries)
            || entries.iter().any(leads_to_regions)
                && DimensionId::ALL.into_iter().any(|dimension| self.own_regions(folder, dimension).is_some())
    }

    /// The one world among `worlds`, where Paper's folders for the Nether and the End count with their world.
    fn choose(&self, mut worlds: Vec<PathBuf>, start: &Path) -> Result<PathBuf> {
        let all = worlds.clone();
        worlds.retain(|world| {
            let name = name_of(world);
            !SUFFIXES
                .iter()
                .filter_map(|suffix| name.strip_suffix(suffix))
                .any(|stem| all.binary_search(&world.with_file_name(stem)).is_ok())
        });
        if let [only] = &worlds[..] {
            return Ok(only.clone());
        }
        let served = worlds.first().and_then(|world| self.served_world(world.parent()?));
        if let Some(served) = served.filter(|served| worlds.contains(served)) {
            return Ok(served);
        }
        let name = |world: &PathBuf| world.strip_prefix(start).unwrap_or(world).display().to_string();
        let names: Vec<String> = worlds.iter().take(MAX_NAMED).map(name).collect();
        bail!("it holds {} worlds; add one to the path, after a slash: {}", worlds.len(), names.join(", "))
    }

    /// The world that a server's `server.properties` names.
    fn served_world(&self, server: &Path) -> Option<PathBuf> {
        let bytes = self.tree.read(&self.tree.find(server, "server.properties")?, MAX_PROPERTIES_BYTES).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let mut pairs = text.trim_start_matches('\u{feff}').split(['\r', '\n']).filter_map(|line| line.split_once('='));
        let name = pairs.rfind(|(key, _)| key.trim() == "level-name").map_or("world", |(_, name)| name.trim());
        self.tree.find(server, name)
    }

    fn layout(&self, folder: PathBuf) -> WorldLayout {
        if !has_regions(&self.tree.list(&folder)) {
            return self.layout_of_root(folder);
        }
        match folder.parent().filter(|_| name_of(&folder).eq_ignore_ascii_case("region")) {
            Some(root) => self.layout_of_root(root.to_owned()),
            None => {
                let folders =
                    PerDimension { overworld: Some([folder.clone(), folder.join("entities")]), ..Default::default() };
                WorldLayout { root: folder, folders, other_dimensions: Vec::new() }
            }
        }
    }

    fn layout_of_root(&self, root: PathBuf) -> WorldLayout {
        // The folder of one dimension may be all that a player has.
        let name = name_of(&root).to_ascii_uppercase();
        let alone = [DimensionId::Nether, DimensionId::End]
            .into_iter()
            .find(|&dimension| name == old_folder(dimension) || name.eq_ignore_ascii_case(&dimension.to_string()));
        let regions = |dimension: DimensionId| match alone {
            Some(alone) => self.own_regions(&root, DimensionId::Overworld).filter(|_| dimension == alone),
            None => self.separate_regions(&root, dimension).or_else(|| self.own_regions(&root, dimension)),
        };
        let is_new_layout = self.tree.find(&root, "dimensions/minecraft/overworld").is_some();
        // A running server makes a dimension's folder when someone first goes there.
        let expected = |dimension: DimensionId| match is_new_layout {
            true => root.join(format!("dimensions/minecraft/{dimension}/region")),
            false => root.join(old_folder(dimension)).join("region"),
        };
        let folders = PerDimension::from_fn(|dimension| {
            let chunks = regions(dimension).or_else(|| alone.is_none().then(|| expected(dimension)))?;
            let entities =
                self.tree.find(chunks.parent()?, "entities").unwrap_or_else(|| chunks.with_file_name("entities"));
            Some([chunks, entities])
        });
        WorldLayout { other_dimensions: self.other_dimensions(&root), root, folders }
    }

    /// The folder within a world that has regions of a dimension. From 26.1 on it is under `dimensions`.
    fn own_regions(&self, root: &Path, dimension: DimensionId) -> Option<PathBuf> {
        let old = format!("{}/region", old_folder(dimension));
        let places = [format!("dimensions/minecraft/{dimension}/region"), old.trim_start_matches('/').to_owned()];
        places
            .iter()
            .filter_map(|place| self.tree.find(root, place))
            .find(|folder| has_regions(&self.tree.list(folder)))
    }

    /// The same in the folder that Paper keeps beside the world.
    fn separate_regions(&self, root: &Path, dimension: DimensionId) -> Option<PathBuf> {
        let suffix = match dimension {
            DimensionId::Overworld => return None,
            DimensionId::Nether => SUFFIXES[0],
            DimensionId::End => SUFFIXES[1],
        };
        self.own_regions(&self.tree.find(root.parent()?, &(name_of(root) + suffix))?, dimension)
    }

    fn other_dimensions(&self, root: &Path) -> Vec<String> {
        let mut names = Vec::new();
        for space in self.tree.find(root, "dimensions").map_or_else(Vec::new, |folder| self.tree.list(&folder)) {
            let is_other = |entry: &TreeEntry| space.name != "minecraft" || entry.name.parse::<DimensionId>().is_err();
            let others = self.tree.list(&space.path).into_iter().filter(|entry| entry.is_folder && is_other(entry));
            names.extend(others.map(|entry| format!("{}:{}", space.name, entry.name)));
        }
        let is_numbered = |name: &str| {
            name.strip_prefix("DIM")
                .and_then(|number| number.parse::<i32>().ok())
                .is_some_and(|number| number.unsigned_abs() > 1)
        };
        names.extend(self.tree.list(root).into_iter().map(|entry| entry.name).filter(|name| is_numbered(name)));
        names.truncate(MAX_NAMED);
        names
    }
}

/// The folder of a dimension within its world, before 26.1.
fn old_folder(dimension: DimensionId) -> &'static str {
    match dimension {
        DimensionId::Overworld => "",
        DimensionId::Nether => "DIM-1",
        DimensionId::End => "DIM1",
    }
}

fn has_regions(entries: &[TreeEntry]) -> bool {
    entries.iter().any(|entry| !entry.is_folder && region_named(&entry.name).is_some())
}

/// Says what a folder is, if it is of a world that cannot be read.
fn unreadable_format(entries: &[TreeEntry]) -> Option<&'static str> {
    let has = |name: &str| entries.iter().any(|entry| entry.name.eq_ignore_ascii_case(name));
    let has_ending = |ending: &str| entries.iter().any(|entry| entry.name.to_ascii_lowercase().ends_with(ending));
    if has("db") && (has("level.dat") || has("levelname.txt")) || has("CURRENT") && has_ending(".ldb") {
        Some("it is a world of Bedrock Edition, and only those of Java Edition can be read")
    } else if has_ending(".mcr") {
        Some(
            "it is in the McRegion format, from before Minecraft 1.2: opening it once in a later Minecraft converts it",
        )
    } else if has_ending(".linear") {
        Some("its regions are in the Linear format, and only Anvil's .mca files can be read")
    } else {
        None
    }
}
