//! Which changes of blocks wake the entities that rest near them.
//!
//! The other ends of a sleep: whatever changes an entity wakes it, so pistons, explosions, hoppers and players need no
//! rule. A cart is woken in `cart.rs` by what runs into it, and by what its hopper could take.

use glam::DVec3;

use super::EntityGroup;
use super::store::column_bounds;
use crate::content::{Behaviour, State};
use crate::sim::Dimension;
use crate::space::Aabb;

/// How far from its box a block can matter to an entity: the current, the rails and the walls beside it, a fence that
/// reaches up from below, and a container over a cart.
const INFLUENCE: DVec3 = DVec3::new(1.0, 2.0, 1.0);

impl Dimension {
    /// Wakes the entities near the blocks that have changed since the last call.
    #[inline]
    pub(in crate::sim) fn wake_disturbed(&mut self) {
        let Some(changes) = self.world.take_changes() else { return };
        self.entities.unsettle_all();
        for group in [EntityGroup::Items, EntityGroup::Vehicles] {
            if !self.entities.has_asleep(group) {
                continue;
            }
            for &column in &changes.columns {
                self.entities.wake_in(column_bounds(column).grown(INFLUENCE), group, &|_| true);
            }
            for &(pos, old) in &changes.blocks {
                if self.can_disturb(self.world.content.state(old), self.world.get(pos)) {
                    self.entities.wake_in(Aabb::UNIT.moved(pos.corner()).grown(INFLUENCE), group, &|_| true);
                }
            }
        }
    }

    /// False for a wire, a lamp or the like that has only switched.
    fn can_disturb(&self, old: &State, new: &State) -> bool {
        let component = self.circuits.components.get(new.id);
        (old.block, old.collision, old.is_waterlogged) != (new.block, new.collision, new.is_waterlogged)
            || (old.opaque, old.firm) != (new.opaque, new.firm)
            || matches!(new.behaviour(), Behaviour::Fluid | Behaviour::MovingPiston)
            || component.is_rail
            || component.feels_bodies
            || component.is_container
    }
}
