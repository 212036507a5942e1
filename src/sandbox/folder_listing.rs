//! What the file chooser shows of a folder.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::exchange::Format;
use crate::sorting::sort_by_key;
use crate::ui::{FolderEntry, FolderListing};

/// A listing looks at no more of a folder's entries than this.
const MAX_ENTRIES: usize = 20_000;

/// The parent, the folders and the build files of a folder, in that order and then by name. Hidden ones are left out.
pub(super) fn list_folder(folder: &Path) -> Result<FolderListing> {
    let path = fs::canonicalize(folder)?;
    let mut found = fs::read_dir(&path)?;
    let mut entries = Vec::new();
    for entry in found.by_ref().take(MAX_ENTRIES).flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        // This follows a symbolic link, as the entry's own metadata would not.
        let Ok(metadata) = fs::metadata(&path) else { continue };
        let is_build = metadata.is_file() && Format::of(&path).is_some();
        if !name.starts_with('.') && (is_build || metadata.is_dir()) {
            entries.push(FolderEntry { name, path, bytes: is_build.then_some(metadata.len()) });
        }
    }
    sort_by_key(&mut entries, |entry| (entry.bytes.is_some(), entry.name.to_lowercase()));
    if let Some(parent) = path.parent() {
        entries.insert(0, FolderEntry { name: "..".to_owned(), path: parent.to_owned(), bytes: None });
    }
    Ok(FolderListing { path, entries, is_cut_short: found.next().is_some() })
}
