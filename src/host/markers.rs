//! The named places on the map, and who may change them.

use anyhow::{Result, ensure};

use super::Host;
use super::commands::Caller;
use crate::space::{BlockPos, DimensionId};

const MAX_MARKERS: usize = 256;
/// The most markers that a player who is not an operator may have.
const MAX_OWN_MARKERS: usize = 8;

impl Host {
    /// The names and places of a dimension's markers, oldest first.
    pub fn markers(&self, dimension: DimensionId) -> &[(String, BlockPos)] {
        &self.markers[dimension]
    }

    /// Adds a marker that everyone in the caller's dimension sees. Unless the caller is an operator, their name is put in front of its name.
    pub fn add_marker(&mut self, caller: Caller, name: &str, at: BlockPos) -> Result<()> {
        let prefix = self.marker_prefix(caller);
        let name = format!("{prefix}{name}");
        let markers = &mut self.markers[self.sim.player(caller.player).dimension];
        let own = markers.iter().filter(|(other, _)| other.starts_with(&prefix)).count();
        ensure!(caller.is_operator || own < MAX_OWN_MARKERS, "You may have {MAX_OWN_MARKERS} markers");
        ensure!(markers.iter().all(|(other, _)| *other != name), "There is already a marker named {name}");
        ensure!(markers.len() < MAX_MARKERS, "The limit is {MAX_MARKERS} markers");
        markers.push((name, at));
        Ok(())
    }

    pub fn remove_marker(&mut self, caller: Caller, name: &str) -> Result<()> {
        ensure!(name.starts_with(&self.marker_prefix(caller)), "Only an operator can remove someone else's marker");
        self.markers[self.sim.player(caller.player).dimension].retain(|(other, _)| other != name);
        Ok(())
    }

    fn marker_prefix(&self, caller: Caller) -> String {
        if caller.is_operator { String::new() } else { format!("{}: ", self.sim.player(caller.player).name) }
    }
}
