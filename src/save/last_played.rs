//! Which world was played last, and so is continued by `tuxel` with no command.

use std::fs::{self, File};
use std::time::SystemTime;

use anyhow::Result;

use super::{Saves, WorldListing, WorldName};
use crate::disk;

/// An empty file in a world's folder, whose modification time is when the world was last played.
pub(super) const PLAYED: &str = "played";
/// A file beside the worlds that names the world played last. Unlike a file's time, a wrong clock cannot affect it.
const LAST_PLAYED: &str = ".last-played";

impl Saves {
    /// The world that was played last or, if none ever was, changed last.
    pub fn latest(&self) -> Result<Option<WorldName>> {
        // A time in the future is unreliable, so it is compared only with other times in the future.
        let past = |time: Option<SystemTime>| time.filter(|time| time.elapsed().is_ok());
        let recency = |WorldListing { name, played, changed }: &WorldListing| {
            (self.is_last_played(name), past(*played), *played, past(*changed), *changed)
        };
        Ok(self.list()?.into_iter().max_by_key(recency).map(|world| world.name))
    }

    /// Makes this world the one that [`Self::latest`] returns. Does nothing on a read-only disk.
    pub fn note_played(&self, name: &str) {
        if let Ok(name) = self.existing(name) {
            let _ = File::create(self.path(&name).join(PLAYED)).and_then(|file| file.set_modified(SystemTime::now()));
            if !self.is_last_played(&name) {
                self.set_last_played(Some(&name));
            }
        }
    }

    pub(super) fn is_last_played(&self, name: &WorldName) -> bool {
        fs::read(self.folder().join(LAST_PLAYED)).is_ok_and(|noted| noted == name.as_str().as_bytes())
    }

    /// Notes which world was played last. If the note cannot be written, as on a full disk, the files' times decide.
    pub(super) fn set_last_played(&self, name: Option<&WorldName>) {
        let note = self.folder().join(LAST_PLAYED);
        if name.is_none_or(|name| disk::replace(&note, name.as_str().as_bytes()).is_err()) {
            let _ = fs::remove_file(note);
        }
    }
}
