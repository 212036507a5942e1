//! Packs in temporary folders. Each file is given as its path and its bytes.

use std::fs;

use tempfile::TempDir;
use tuxel::content::Content;

pub fn pack(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Loads content with one pack. The pack's folder is removed from an error's text.
pub fn load_pack(files: &[(&str, &[u8])]) -> Result<&'static Content, String> {
    let folder = pack(files);
    let prefix = folder.path().display().to_string();
    Content::load(&[folder.path().into()]).map_err(|error| format!("{error:#}").replace(&prefix, "").replace('\\', "/"))
}
