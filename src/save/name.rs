//! What a world may be called.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};

/// The longest name, in characters. At four bytes a character, a name still fits every file system's limit.
const MAX_LENGTH: usize = 60;
/// The name of the screenshots folder, which lies beside the worlds.
pub(super) const SCREENSHOTS: &str = "screenshots";

/// A name that is safe to print, and to use as the name of a folder on Linux, macOS and Windows alike.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorldName(String);

impl WorldName {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the two names are the same to a file system that ignores letter case.
    pub(super) fn eq_ignore_case(&self, other: &Self) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }
}

impl FromStr for WorldName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        ensure!(!name.trim().is_empty(), "a world's name cannot be empty");
        ensure!(name.chars().count() <= MAX_LENGTH, "a world's name is at most {MAX_LENGTH} characters long");
        let is_path = name.contains(['/', '\\']) || matches!(name, "." | "..");
        ensure!(!is_path, "{name:?} is a path, not a world's name; --saves chooses the folder that worlds are in");
        if let Some(odd) = name.chars().find(|&symbol| !symbol.is_alphanumeric() && !" -_.'()+,!".contains(symbol)) {
            bail!("a world's name cannot have {odd:?} in it: use letters, digits, spaces and - _ . ' ( ) + , !");
        }
        ensure!(!name.starts_with([' ', '.', '-']), "a world's name cannot start with a space, a dot or a dash");
        ensure!(!name.ends_with([' ', '.']), "a world's name cannot end with a space or a dot");
        ensure!(!is_device(name), "{name:?} is reserved on Windows, so no world can have that name");
        ensure!(!name.eq_ignore_ascii_case(SCREENSHOTS), "{name:?} is reserved, so no world can have that name");
        Ok(Self(name.to_owned()))
    }
}

impl fmt::Display for WorldName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|number| number.chars().count() == 1 && number.chars().all(char::is_numeric))
}
