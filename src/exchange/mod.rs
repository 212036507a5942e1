//! Builds and worlds in other programs' files. `docs/builds.md` and `docs/minecraft-worlds.md` describe what is read and
//! written.

mod anvil;
mod block_entity;
mod build;
mod cart;
mod color_match;
mod contents;
mod converted;
mod draft;
mod enchanting;
mod entity;
mod external;
mod extract;
mod legacy;
mod litematica;
mod machine_data;
mod mcedit;
mod nbt;
mod omissions;
mod palette;
mod placement;
mod potion;
mod sign_text;
mod sponge;
mod stack;
mod structure;
mod tags;
mod text;
mod upgrade;
mod versions;
mod vox;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use strum::{Display, EnumIter, IntoEnumIterator};

pub use self::cart::cart_from_kept;
pub use anvil::{AnvilWorld, LevelData, SavedPlayer, lz4_checksum};
pub use build::{Build, ImportedTick, MAX_BLOCKS, MAX_SIDE, Substitution};
pub use contents::{HeldItem, awaits_loot, items_in};
pub use external::{
    ExternalColumn, ExternalWorld, Finding, FindingKind, Findings, PlacedBuild, ReadFor, RegionPos, Search, Viewpoint,
    arrival,
};
pub use extract::Extract;
pub use omissions::Omissions;
pub use vox::SCALES;

use crate::archive;
use crate::content::Content;

/// The size limit for a file, and for its decompressed contents.
pub const MAX_BYTES: u64 = 100 << 20;

/// The extensions of the formats that are read, and of those that are written, as messages list them.
pub const READ_EXTENSIONS: &str = ".schem, .litematic, .nbt, .schematic or .vox";
pub const WRITTEN_EXTENSIONS: &str = ".schem, .litematic, .nbt or .vox";

/// A function that makes the bytes of a file, and notes what the format has no place for.
pub type FormatWriter = fn(&Extract, &mut Omissions) -> Result<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
pub enum Format {
    #[strum(to_string = "a Sponge schematic")]
    Sponge,
    #[strum(to_string = "a Litematica schematic")]
    Litematica,
    #[strum(to_string = "an MCEdit schematic")]
    McEdit,
    #[strum(to_string = "a structure block's file")]
    Structure,
    #[strum(to_string = "a MagicaVoxel model")]
    Vox,
}

impl Format {
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Sponge => "schem",
            Self::Litematica => "litematic",
            Self::McEdit => "schematic",
            Self::Structure => "nbt",
            Self::Vox => "vox",
        }
    }

    /// The format that a path's extension names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// Reads a build. `scale` is the number of blocks to a voxel's side, and is only for models.
    pub fn read(self, bytes: &[u8], content: &'static Content, scale: Option<f64>) -> Result<Build> {
        ensure!(!bytes.is_empty(), "it is empty");
        ensure!(scale.is_none() || self == Self::Vox, "only a .vox model can be scaled");
        let ensure_is = |found: Self| {
            ensure!(found == self, "it is {found}, not {self}: rename it to end in .{}", found.extension());
            Ok(())
        };
        if bytes.starts_with(vox::MAGIC) {
            ensure_is(Self::Vox)?;
            return vox::read(bytes, content, scale.unwrap_or(1.0));
        }
        let Some(nbt::Root { tags, listed_blocks }) = nbt::parse(bytes)? else { bail!("it is not {self}") };
        let root = nbt::Compound(&tags);
        let root = root.compound("Schematic").unwrap_or(root);
        if root.has("Regions") {
            ensure_is(Self::Litematica).and_then(|()| litematica::read(root, content))
        } else if root.bytes("Blocks").is_ok() {
            ensure_is(Self::McEdit).and_then(|()| mcedit::read(root, content))
        } else if root.has("Width") {
            ensure_is(Self::Sponge).and_then(|()| sponge::read(root, content))
        } else if root.has("size") && root.has("blocks") {
            ensure_is(Self::Structure).and_then(|()| structure::read(root, &listed_blocks, content))
        } else {
            bail!("it holds Minecraft data, but is not {self}")
        }
    }

    /// The function that writes the format. `None` for a format that is only read.
    pub fn writer(self) -> Option<FormatWriter> {
        match self {
            Self::Sponge => Some(sponge::write),
            Self::Vox => Some(vox::write),
            Self::Litematica => Some(litematica::write),
            Self::Structure => Some(structure::write),
            Self::McEdit => None,
        }
    }
}

/// Reads a file in the format that its extension names: see [`Format::read`].
pub fn read_file(path: &Path, content: &'static Content, scale: Option<f64>) -> Result<Build> {
    let file = File::open(path)?;
    let format = Format::of(path).with_context(|| format!("its name must end in {READ_EXTENSIONS}"))?;
    let bytes = archive::read_within(&file, file.metadata()?.len(), MAX_BYTES)?;
    format.read(&bytes, content, scale)
}
