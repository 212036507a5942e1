//! What moves about and is not a player.

mod arrow;
mod falling;
mod item;

use glam::DVec3;

use super::mobs::Creature;
use super::{Body, Damage, Mob, Sim};
use crate::content::{Item, ItemStack, MobBehaviour, State};
use crate::space::{ChunkPos, Look};
use crate::world::World;

pub use arrow::Archer;

/// Never used twice in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub body: Body,
    pub look: Look,
    /// Ticks spent in active chunks.
    pub age: u32,
    pub kind: EntityKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EntityKind {
    /// One that is `persistent` was someone's, and never disappears.
    Item {
        stack: ItemStack,
        persistent: bool,
    },
    FallingBlock(&'static State),
    /// `fuse` is in ticks.
    Tnt {
        state: &'static State,
        fuse: u32,
    },
    /// A player's arrow harms no player, and can be picked up again as its `item`; any other harms only players.
    Arrow {
        damage: u8,
        archer: Archer,
        item: Option<&'static Item>,
    },
    /// With nobody in it: see [`super::Player::boat`].
    Boat(&'static Item),
    Mob(Box<Mob>),
}

impl Entity {
    /// At rest, and of the size that its kind has.
    pub fn new(position: DVec3, kind: EntityKind) -> Self {
        let (width, height) = match kind {
            EntityKind::Item { .. } => (0.25, 0.25),
            EntityKind::FallingBlock(_) | EntityKind::Tnt { .. } => (0.98, 0.98),
            EntityKind::Arrow { .. } => (0.1, 0.1),
            EntityKind::Boat(_) => (0.95, 0.55),
            EntityKind::Mob(ref mob) => mob.size(),
        };
        Self { body: Body::new(position, width, height), look: Look::default(), age: 0, kind }
    }

    pub fn chunk(&self) -> ChunkPos {
        ChunkPos::containing(self.body.position)
    }

    /// What the HUD calls it when it is aimed at.
    pub fn label(&self) -> String {
        match &self.kind {
            EntityKind::Boat(item) => item.label(),
            EntityKind::Mob(mob) => format!("{} {}/{}", mob.species.label(), mob.health, mob.species.health),
            _ => String::new(),
        }
    }

    pub fn is_hostile(&self) -> bool {
        matches!(&self.kind, EntityKind::Mob(mob) if mob.species.is_hostile())
    }

    /// Whether a player can aim at it.
    pub fn can_be_struck(&self) -> bool {
        self.mob()
            .map_or(matches!(self.kind, EntityKind::Boat(_)), |mob| mob.species.behaviour != MobBehaviour::Unknown)
    }
}

/// Whether an entity is still there after its tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Stays,
    Goes,
}

impl Sim {
    pub fn spawn(&mut self, position: DVec3, kind: EntityKind) -> &mut Entity {
        let id = EntityId(self.serial());
        self.dimension.entities.entry(id).or_insert(Entity::new(position, kind))
    }

    pub(super) fn hurt_entity(&mut self, id: EntityId, damage: Damage) {
        let Some(entity) = self.dimension.entities.get_mut(&id) else { return };
        match (&entity.kind, damage.from) {
            (&EntityKind::Boat(item), _) => {
                let stack = ItemStack::new(item, 1);
                *entity = Entity::new(entity.body.position, EntityKind::Item { stack, persistent: true });
            }
            (EntityKind::Tnt { .. }, Some(from)) => entity.body.knock_back(from, f64::from(damage.amount) / 2.0),
            (EntityKind::Mob(_), _) => self.hurt_mob(id, damage),
            _ => {}
        }
    }

    pub(super) fn tick_entities(&mut self) {
        self.pile_items();
        let mut awake = Vec::new();
        for (&id, entity) in &mut self.dimension.entities {
            entity.body.previous = entity.body.position;
            if self.active.contains(&entity.chunk()) {
                entity.age = entity.age.saturating_add(1);
                awake.extend((!item::dozes(entity, self.players.values())).then_some(id));
            }
        }
        for id in awake {
            // It is out of the map meanwhile, so that it can act on everything else.
            let Some(mut entity) = self.dimension.entities.remove(&id) else { continue };
            if self.tick_entity(id, &mut entity) == Fate::Stays {
                self.dimension.entities.insert(id, entity);
            }
        }
    }

    fn tick_entity(&mut self, id: EntityId, entity: &mut Entity) -> Fate {
        let Entity { body, look, age, kind } = entity;
        match kind {
            EntityKind::Item { stack, persistent } => self.tick_item(body, *age, stack, *persistent),
            EntityKind::FallingBlock(state) => self.tick_falling(body, state),
            EntityKind::Tnt { fuse: 0, .. } if self.detonate(body.center()) => Fate::Goes,
            EntityKind::Tnt { fuse, .. } => {
                *fuse = fuse.saturating_sub(1);
                tumble(body, &self.dimension.world);
                Fate::Stays
            }
            EntityKind::Arrow { damage, archer, item } => self.tick_arrow(body, look, *damage, *archer, *item),
            EntityKind::Mob(mob) => self.tick_mob(Creature { id, body, look, mob }),
            EntityKind::Boat(_) => {
                tumble(body, &self.dimension.world);
                Fate::Stays
            }
        }
    }
}

/// Moves something lifeless: it falls, slides to a stop, floats and is carried by the current.
fn tumble(body: &mut Body, world: &World) {
    let is_afloat = body.float_or_fall(world);
    let grip = if body.on_ground { 0.25 } else { 0.01 };
    body.steer(body.drift(world), if is_afloat { 0.1 } else { grip });
    body.advance(world, 0.0);
}
