//! The named places on the map, and who may change them.

use anyhow::{Result, ensure};

use super::Sandbox;
use crate::space::BlockPos;

const MAX_MARKERS: usize = 256;
/// For a player who is not an operator.
const MAX_OWN_MARKERS: usize = 8;

impl Sandbox {
    /// Markers are the world's. Those of an `author`, who is not an operator, start with their name.
    pub(super) fn add_marker(&mut self, author: Option<&str>, name: &str, at: BlockPos) -> Result<()> {
        let (markers, prefix) = (&mut self.host.sim.markers, marker_prefix(author));
        let (name, own) = (format!("{prefix}{name}"), markers.iter().filter(|marker| marker.0.starts_with(&prefix)));
        ensure!(author.is_none() || own.count() < MAX_OWN_MARKERS, "You may have {MAX_OWN_MARKERS} markers");
        ensure!(markers.iter().all(|marker| marker.0 != name), "There is already a marker named {name}");
        ensure!(markers.len() < MAX_MARKERS, "The limit is {MAX_MARKERS} markers");
        markers.push((name, at));
        Ok(())
    }

    pub(super) fn remove_marker(&mut self, author: Option<&str>, name: &str) -> Result<()> {
        ensure!(name.starts_with(&marker_prefix(author)), "Only an operator can remove someone else's marker");
        self.host.sim.markers.retain(|marker| marker.0 != name);
        Ok(())
    }
}

fn marker_prefix(author: Option<&str>) -> String {
    author.map_or_else(String::new, |author| format!("{author}: "))
}
