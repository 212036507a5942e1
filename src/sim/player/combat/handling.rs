//! What the place key does to a mob.

use crate::sim::{EntityId, PlayerContext, Refusal, mobs};

impl PlayerContext<'_> {
    /// `None` if there is nothing to do with the entity.
    pub(in crate::sim) fn handle_mob(&mut self, target: EntityId) -> Option<Result<(), Refusal>> {
        let food = self.player().held_item()?;
        let outcome = mobs::feed(self.sim.dimension, target, food)?;
        if outcome.is_ok() {
            self.spend_held();
        }
        Some(outcome)
    }
}
