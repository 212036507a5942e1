//! The bodies of players and entities, as blocks feel and move them.

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::BlockContext;
use super::transfers::hopper_reach_of_cart;
use crate::sim::{Body, Entity, EntityGroup, EntityId, EntityKind, Player, PlayerId};
use crate::space::{Aabb, BlockPos, Face};

/// The work of looking for the bodies in a box, in the units of the machines' budget.
const SEARCH_COST: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Player(PlayerId),
    Entity(EntityId),
}

/// A player's or an entity's body, as a block feels it.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Footprint {
    owner: Owner,
    pub bounds: Aabb,
    pub velocity: DVec3,
    /// The body is a player's or a mob's.
    pub is_alive: bool,
    /// The body is a minecart, with a rider or without.
    pub is_cart: bool,
}

impl Footprint {
    fn of_player(id: PlayerId, player: &Player) -> Option<Self> {
        player.is_present().then(|| Self {
            owner: Owner::Player(id),
            bounds: player.body.bounds(),
            velocity: player.body.velocity,
            is_alive: true,
            is_cart: player.is_in_cart(),
        })
    }

    fn of_entity(id: EntityId, entity: &Entity) -> Option<Self> {
        entity.has_body().then(|| Self {
            owner: Owner::Entity(id),
            bounds: entity.body.bounds(),
            velocity: entity.body.velocity,
            is_alive: entity.mob().is_some(),
            is_cart: entity.cart().is_some(),
        })
    }

    pub fn is_player(&self) -> bool {
        matches!(self.owner, Owner::Player(_))
    }
}

impl BlockContext<'_> {
    /// The bodies that overlap `area`: those of the players who are present, and then those of entities.
    pub(in crate::sim) fn bodies_in(&mut self, area: Aabb) -> Vec<Footprint> {
        let bodies = self.footprints_in(area, &EntityGroup::BODIES);
        self.spend_work(SEARCH_COST + bodies.len() as u32);
        bodies
    }

    /// The same with only some groups of entities, and outside the machines' budget.
    pub(in crate::sim) fn footprints_in(&self, area: Aabb, groups: &[EntityGroup]) -> Vec<Footprint> {
        let players = self.sim.players.iter().filter(|(_, player)| player.body.bounds().overlaps(area));
        let mut bodies: Vec<_> = players.filter_map(|(&id, player)| Footprint::of_player(id, player)).collect();
        let entities = self.sim.dimension.entities.within(area, groups);
        bodies.extend(entities.filter_map(|(id, entity)| Footprint::of_entity(id, entity)));
        bodies
    }

    /// Moves a body `distance` towards `way`, unless a wall stops it.
    pub(in crate::sim) fn shove(&mut self, footprint: Footprint, way: Face, distance: f64) {
        let Some(&mut mut body) = self.body_mut(footprint) else { return };
        body.shove(self.world(), way, distance);
        if let Some(moved) = self.body_mut(footprint) {
            *moved = body;
        }
        if let Owner::Entity(id) = footprint.owner {
            self.sim.dimension.entities.note_move(id);
        }
    }

    /// The body is to be moved only by [`Self::shove`].
    pub(in crate::sim) fn body_mut(&mut self, footprint: Footprint) -> Option<&mut Body> {
        match footprint.owner {
            Owner::Player(id) => Some(&mut self.sim.players[id].body),
            Owner::Entity(id) => self.sim.dimension.entities.get_mut_in_place(id).map(|entity| &mut entity.body),
        }
    }

    /// Tells plates, tripwires and detector rails of the awake bodies on them, and wakes the hoppers that have an awake
    /// item or cart with slots within reach. A body has done both by the time that it falls asleep.
    pub(super) fn feel_bodies(&mut self) {
        let (probe, dimension) = (self.probe(), self.dimension());
        let mut touched = Vec::new();
        let mut offers = Vec::new();
        let mut feel = |bounds: Aabb| {
            let is_waiting = |&pos: &BlockPos| probe.component(pos).feels_bodies && !probe.component(pos).is_on;
            touched.extend(bounds.blocks().blocks().filter(is_waiting));
        };
        for player in self.sim.players.values().filter(|player| player.is_present()) {
            feel(player.body.bounds());
        }
        let awake = dimension.entities.awake().map(|(_, entity)| entity);
        for entity in awake.filter(|entity| entity.has_body() && dimension.is_active(entity.column())) {
            let bounds = entity.body.bounds();
            feel(bounds);
            let reach = match &entity.kind {
                EntityKind::Item { .. } => bounds.union(bounds.moved(DVec3::NEG_Y)),
                EntityKind::Cart(cart) if !cart.slots.is_empty() => hopper_reach_of_cart(bounds),
                _ => continue,
            };
            offers.extend(reach.blocks().blocks().filter(|&pos| probe.component(pos).is_hopper));
        }
        let mut told = FxHashSet::default();
        for pos in touched {
            let state = self.get(pos);
            if told.insert(pos) && !self.component(state).is_on {
                state.hooks().touched(self, pos, state);
            }
        }
        for pos in offers {
            self.wake_hopper(pos);
        }
    }
}
