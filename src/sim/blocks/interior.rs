//! The inside of a large edit, where nothing has anything to react to.

use crate::content::{Behaviour, State, StateId};
use crate::sim::Dimension;
use crate::sim::behaviours::is_fluid_source;
use crate::space::{BlockPos, Face};
use crate::world::{Coverage, Patch};

impl Dimension {
    /// Those blocks of `inverse` that may react, or make others react. `inverse` takes back a part of an edit that has
    /// been written, and `changed` covers the whole edit around it.
    ///
    /// A block is left out if it is in the midst of blocks like itself, which have all changed and so will look at
    /// their surroundings anyway.
    pub fn without_interior(&self, inverse: &Patch, changed: &Coverage) -> Patch {
        let mut exposed = Patch::new(inverse.chunk);
        let (surrounded, probe) = (changed.surrounded(), self.probe());
        let content = self.world.content;
        // Most blocks are the same as the one before.
        let mut last = (StateId::AIR, true);
        let mut is_interior = |pos: BlockPos| {
            let id = probe.state_at(pos);
            if id != last.0 {
                last = (id, is_still_among_its_like(content.state(id)));
            }
            let is_alike =
                |other| other == id || is_plain_cube(content.state(id)) && is_plain_cube(content.state(other));
            last.1 && Face::ALL.iter().all(|&side| is_alike(probe.state_at(pos.step(side))))
        };
        for run in inverse.runs() {
            let old = self.circuits.components.get(run.state);
            let leaves_quietly = !(old.is_source() || old.is_readable || old.listens || old.feels_bodies);
            for local in run.places() {
                let is_surrounded = surrounded[local.stack()] >> local.y() & 1 == 1;
                if !(leaves_quietly && is_surrounded && is_interior(inverse.chunk.block(local))) {
                    exposed.push(local, run.state);
                }
            }
        }
        exposed
    }
}

/// Whether a block does nothing when it has more of the same on every side.
fn is_still_among_its_like(state: &State) -> bool {
    is_fluid_source(state) || state.is_air() || is_plain(state) && state.is_solid()
}

fn is_plain(state: &State) -> bool {
    state.behaviour() == Behaviour::Inert
        && state.support_direction().is_none()
        && !state.is_waterlogged
        && state.gauge().is_none()
}

/// All such blocks count as alike: none falls through another, and no grass grows under one.
fn is_plain_cube(state: &State) -> bool {
    state.opaque && is_plain(state)
}
