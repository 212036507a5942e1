//! The files of a zip, by their names.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use zip::read::{ZipArchiveMetadata, ZipReadOptions};
use zip::{CompressionMethod, ZipArchive};

use super::{TreeEntry, open_file, read_within};

/// A file that lies in more folders than this is ignored.
const MAX_DEPTH: usize = 64;

pub(super) struct ZipFiles {
    path: PathBuf,
    metadata: Arc<ZipArchiveMetadata>,
    /// The index and the name of each file, by its [`key`].
    files: BTreeMap<Vec<String>, (usize, String)>,
}

/// The parts of a name. Some programs on Windows separate them with `\`.
fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\']).filter(|&part| !part.is_empty() && part != ".")
}

fn key(path: &Path) -> Vec<String> {
    parts(&path.to_string_lossy()).map(str::to_ascii_lowercase).collect()
}

impl ZipFiles {
    pub fn open(path: &Path) -> Result<Self> {
        let archive = ZipArchive::new(BufReader::new(open_file(path)?));
        let archive = archive.context("it is not a folder or a zip, or the zip is cut off or damaged")?;
        let mut files = BTreeMap::new();
        for (index, name) in archive.file_names_raw().map(String::from_utf8_lossy).enumerate() {
            if !name.ends_with(['/', '\\']) && parts(&name).count() <= MAX_DEPTH {
                files.insert(key(Path::new(&*name)), (index, name.into_owned()));
            }
        }
        Ok(Self { path: path.to_owned(), metadata: archive.metadata(), files })
    }

    pub fn list(&self, folder: &Path) -> Vec<TreeEntry> {
        let outer = key(folder);
        let mut entries = Vec::new();
        let mut after = outer.clone();
        while let Some((found, (_, name))) = self.files.range((Bound::Excluded(after), Bound::Unbounded)).next()
            && found.starts_with(&outer)
        {
            let name = parts(name).nth(outer.len()).unwrap_or_default().to_owned();
            entries.push(TreeEntry { path: folder.join(&name), name, is_folder: found.len() > outer.len() + 1 });
            // This sorts after all that lies in the entry.
            after = [&found[..=outer.len()], &[char::MAX.to_string()]].concat().max(found.clone());
        }
        entries
    }

    /// Each read opens the zip anew, so that threads do not wait for each other.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let &(index, _) = self.files.get(&key(path)).context("the zip has no such file")?;
        let entry = self.metadata.entry(index)?;
        ensure!(!entry.encrypted(), "the zip needs a password: unpack it first");
        let (method, size) = (entry.compression(), entry.size());
        ensure!(
            matches!(method, CompressionMethod::Stored | CompressionMethod::Deflated),
            "the zip has the compression {method}, and only Deflate can be read: unpack it first"
        );
        let mut zip = BufReader::new(open_file(&self.path)?);
        read_within(entry.with_reader(&mut zip, ZipReadOptions::new())?, size, limit)
    }
}
