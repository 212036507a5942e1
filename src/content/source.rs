//! Finding the text of the built-in assets and of packs.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use include_dir::{Dir, include_dir};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::sorting::{sort_by, sort_by_key};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// What a file defines, which is also the name of its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum AssetKind {
    Textures,
    Blocks,
    Items,
    Recipes,
    Loot,
    Mobs,
    Goals,
    Biomes,
    CaveBiomes,
    Trees,
    Structures,
    Tags,
    Enchantments,
    Professions,
    Jigsaws,
    Pieces,
}

pub struct SourceFile<'a> {
    pub path: PathBuf,
    pub text: &'a str,
    pub is_builtin: bool,
}

/// The text of a pack, from its folder or from a world's copy of it.
#[derive(Clone, Debug)]
pub struct Pack {
    /// The name of the pack's folder, without control characters.
    pub name: String,
    /// The path that messages give for the pack.
    pub folder: PathBuf,
    /// The files in the order in which they are read.
    pub files: Vec<PackFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackFile {
    pub kind: AssetKind,
    /// The path within the pack, such as `blocks/slate.toml`. The path is only shown, never opened.
    pub name: String,
    pub text: String,
}

/// The built-in files of one kind and then each pack's, each group in the order of their names.
pub fn files(packs: &[Pack], kind: AssetKind) -> Result<Vec<SourceFile<'_>>> {
    let mut files = Vec::new();
    for file in ASSETS.get_dir(<&str>::from(kind)).into_iter().flat_map(Dir::files) {
        let text = file.contents_utf8().context("an asset is not UTF-8")?;
        files.push(SourceFile { path: Path::new("assets").join(file.path()), text, is_builtin: true });
    }
    sort_by(&mut files, |a, b| a.path.cmp(&b.path));
    for pack in packs {
        for file in pack.files.iter().filter(|file| file.kind == kind) {
            files.push(SourceFile { path: pack.folder.join(&file.name), text: &file.text, is_builtin: false });
        }
    }
    Ok(files)
}

impl Pack {
    /// The size limit for all the files of one pack together.
    pub const MAX_BYTES: u64 = 4 << 20;

    /// Reads each folder as a pack. Of two folders with one name, the second is called `NAME-2`.
    pub fn read_all(folders: &[PathBuf]) -> Result<Vec<Self>> {
        let mut packs: Vec<Self> = Vec::new();
        for folder in folders {
            let mut pack = Self::read(folder).with_context(|| format!("cannot load the pack {}", folder.display()))?;
            let stem = pack.name.clone();
            let mut number = 1;
            while packs.iter().any(|earlier| earlier.is_called(&pack.name)) {
                number += 1;
                pack.name = format!("{stem}-{number}");
            }
            packs.push(pack);
        }
        Ok(packs)
    }

    fn read(folder: &Path) -> Result<Self> {
        let files = read_files(folder)?;
        let full = fs::canonicalize(folder)?;
        let name = folder.file_name().or(full.file_name()).unwrap_or("pack".as_ref()).to_string_lossy();
        Ok(Self { name: name.replace(char::is_control, "?"), folder: folder.to_owned(), files })
    }

    /// Whether the pack has this name, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// The files that can make a difference to the land that is generated.
    pub fn land_files(&self) -> impl Iterator<Item = &PackFile> {
        self.files.iter().filter(|file| {
            use AssetKind::*;
            matches!(file.kind, Blocks | Biomes | CaveBiomes | Trees | Structures | Jigsaws | Pieces)
        })
    }
}

fn read_files(pack: &Path) -> Result<Vec<PackFile>> {
    let mut files = Vec::new();
    let mut bytes_left = Pack::MAX_BYTES;
    for folder in visible_entries(pack)? {
        let Some(kind) = kind_of(&folder) else {
            ensure_nothing_is_lost(&folder)?;
            continue;
        };
        for path in visible_entries(&folder)? {
            if !is_toml(&path) {
                ensure_nothing_is_lost(&path)?;
                continue;
            }
            let mut bytes = Vec::new();
            let length = fs::File::open(&path)
                .and_then(|file| file.take(bytes_left + 1).read_to_end(&mut bytes))
                .with_context(|| format!("cannot read {}", path.display()))?;
            bytes_left = bytes_left
                .checked_sub(length as u64)
                .with_context(|| format!("its files are over the limit of {} MB", Pack::MAX_BYTES >> 20))?;
            let text = String::from_utf8(bytes).map_err(|error| {
                let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
                anyhow!("{}:{line}: it is in another encoding: save it as UTF-8", path.display())
            })?;
            files.push(PackFile { kind, name: path.strip_prefix(pack)?.to_string_lossy().into(), text });
        }
    }
    ensure!(!files.is_empty(), "it has no .toml file in any of these folders: {}", AssetKind::VARIANTS.join(", "));
    Ok(files)
}

/// Fails if `path`, which is not read, looks as if it was meant to be.
fn ensure_nothing_is_lost(path: &Path) -> Result<()> {
    // Notepad turns `a.toml` into `a.toml.txt`.
    let is_meant = |path: &Path| is_toml(path) || has_extension(path, "txt") && is_toml(&path.with_extension(""));
    ensure!(
        !(is_meant(path) || path.is_dir() && visible_entries(path)?.iter().any(|path| is_meant(path))),
        "{} would be ignored: a pack's files end in .toml, and lie directly in these folders: {}",
        path.display(),
        AssetKind::VARIANTS.join(", ")
    );
    Ok(())
}

/// A folder's entries, sorted without regard to letter case. Hidden files, such as macOS and editors leave, are
/// skipped.
fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    sort_by_key(&mut paths, |path| path.as_os_str().to_ascii_lowercase());
    Ok(paths)
}

fn kind_of(folder: &Path) -> Option<AssetKind> {
    folder.file_name()?.to_str()?.parse().ok()
}

fn is_toml(path: &Path) -> bool {
    has_extension(path, "toml")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
