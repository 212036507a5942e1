//! Reading other programs' files from a folder or a zip alike. Nothing here writes or locks anything.

mod zip_files;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::zip_files::ZipFiles;
use crate::sorting::sort_by;

/// Where files are looked for. In a zip a path is only a key, in any letter case, and never reaches the disk.
pub struct FileTree(Option<ZipFiles>);

pub struct TreeEntry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

impl FileTree {
    /// Opens a folder, a zip, or a folder in a zip, as `backup.zip/world`. Returns the tree and that folder's path in
    /// it.
    pub fn open(path: &Path) -> Result<(Self, PathBuf)> {
        if let Some(zip) = path.ancestors().find(|outer| outer.is_file()) {
            let tree = Self(Some(ZipFiles::open(zip)?));
            let inner = path.strip_prefix(zip)?;
            ensure!(inner.as_os_str().is_empty() || !tree.list(inner).is_empty(), "the zip has no such folder");
            return Ok((tree, inner.to_owned()));
        }
        let folder = fs::canonicalize(path)?;
        fs::read_dir(&folder)?;
        Ok((Self(None), folder))
    }

    pub fn is_zip(&self) -> bool {
        self.0.is_some()
    }

    /// The files and folders in a folder, sorted by name. A folder that cannot be listed has none.
    pub fn list(&self, folder: &Path) -> Vec<TreeEntry> {
        if let Some(zip) = &self.0 {
            return zip.list(folder);
        }
        let entry = |entry: fs::DirEntry| {
            let path = entry.path();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && path.is_dir());
            TreeEntry { name: entry.file_name().to_string_lossy().into_owned(), path, is_folder }
        };
        let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(entry).collect();
        sort_by(&mut entries, |a, b| a.name.cmp(&b.name));
        entries
    }

    /// The path of the file or folder that `names`, which are separated by `/`, lead to from `folder` in any letter
    /// case.
    pub fn find(&self, folder: &Path, names: &str) -> Option<PathBuf> {
        names.split('/').try_fold(folder.to_owned(), |folder, name| {
            let alike = self.list(&folder).into_iter().filter(|entry| entry.name.eq_ignore_ascii_case(name));
            alike.max_by_key(|entry| entry.name == name).map(|entry| entry.path)
        })
    }

    /// Reads a whole file, which may be at most `limit` bytes long once it is expanded.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        match &self.0 {
            Some(zip) => zip.read(path, limit),
            None => {
                let file = open_file(path)?;
                read_within(&file, file.metadata()?.len(), limit)
            }
        }
    }
}

/// Opens an ordinary file. A pipe or a device would keep its reader waiting.
pub fn open_file(path: &Path) -> Result<File> {
    ensure!(fs::metadata(path)?.is_file(), "it is not an ordinary file");
    Ok(File::open(path)?)
}

/// Reads all of a source of at most `limit` bytes. `claimed` is the length that it says it has.
pub fn read_within(source: impl Read, claimed: u64, limit: u64) -> Result<Vec<u8>> {
    let too_large = || format!("it is over the limit of {} MB", limit >> 20);
    ensure!(claimed <= limit, too_large());
    let mut bytes = Vec::with_capacity(claimed as usize);
    source.take(limit + 1).read_to_end(&mut bytes).context("it is cut off or damaged")?;
    ensure!(bytes.len() as u64 <= limit, too_large());
    Ok(bytes)
}
