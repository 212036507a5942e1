//! What moves about and is not a player.

mod arrow;
mod falling;
mod item;
mod kept;

use glam::DVec3;

use super::context::SimContext;
use super::explosion::{TntBudget, detonate_tnt};
use super::{Body, Damage, Mob, mobs};
use crate::content::{Item, ItemStack, MobBehaviour, State};
use crate::space::{ColumnPos, Look};
use crate::world::{KeptEntity, World};

pub use arrow::Shooter;
pub(super) use arrow::shoot;

/// No id is used twice in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub body: Body,
    pub look: Look,
    /// The ticks that the entity has spent in active chunks.
    pub age: u32,
    pub kind: EntityKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EntityKind {
    /// An item that is `persistent` was a player's, and never despawns.
    Item {
        stack: ItemStack,
        persistent: bool,
    },
    FallingBlock(&'static State),
    /// Primed TNT, which explodes in `fuse` ticks.
    Tnt {
        state: &'static State,
        fuse: u32,
    },
    /// A player's arrow harms no player, and can be picked up again as its `item`; a mob's harms only players.
    Arrow {
        damage: u8,
        shooter: Shooter,
        item: Option<&'static Item>,
    },
    /// A boat with nobody in it: see [`super::Player::boat`].
    Boat(&'static Item),
    Mob(Box<Mob>),
    /// An entity of a Minecraft build, which neither moves nor ages.
    Kept(Box<KeptEntity>),
}

impl Entity {
    /// An entity at rest, of the size that its kind has.
    pub fn new(position: DVec3, kind: EntityKind) -> Self {
        let (width, height) = match kind {
            EntityKind::Item { .. } => (0.25, 0.25),
            EntityKind::FallingBlock(_) | EntityKind::Tnt { .. } => (0.98, 0.98),
            EntityKind::Arrow { .. } => (0.1, 0.1),
            EntityKind::Boat(_) => (0.95, 0.55),
            EntityKind::Mob(ref mob) => mob.size(),
            EntityKind::Kept(ref kept) => kept.size.into(),
        };
        Self { body: Body::new(position, width, height), look: Look::default(), age: 0, kind }
    }

    pub fn column(&self) -> ColumnPos {
        ColumnPos::containing(self.body.position)
    }

    /// What the HUD calls the entity when it is aimed at.
    pub fn label(&self) -> String {
        match &self.kind {
            EntityKind::Boat(item) => item.label(),
            EntityKind::Mob(mob) => format!("{} {}/{}", mob.species.label(), mob.health, mob.species.health),
            EntityKind::Kept(kept) => kept.label(),
            _ => String::new(),
        }
    }

    pub fn kept(&self) -> Option<&KeptEntity> {
        if let EntityKind::Kept(kept) = &self.kind { Some(kept) } else { None }
    }

    pub fn is_hostile(&self) -> bool {
        matches!(&self.kind, EntityKind::Mob(mob) if mob.species.is_hostile())
    }

    /// Whether a player can aim at the entity in any mode. A kept entity is aimed at only in creative.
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

pub(super) fn hurt(context: &mut SimContext, id: EntityId, damage: Damage) {
    let Some(entity) = context.dimension.entities.get_mut(&id) else { return };
    match entity.kind {
        EntityKind::Boat(item) => {
            let stack = ItemStack::new(item, 1);
            *entity = Entity::new(entity.body.position, EntityKind::Item { stack, persistent: true });
        }
        EntityKind::Tnt { .. } => {
            if let Some(from) = damage.from {
                entity.body.knock_back(from, f64::from(damage.amount) / 2.0);
            }
        }
        EntityKind::Mob(_) => mobs::hurt(context, id, damage),
        EntityKind::Item { .. } | EntityKind::FallingBlock(_) | EntityKind::Arrow { .. } | EntityKind::Kept(_) => {}
    }
}

/// Moves every entity in the active area on by one tick.
pub(super) fn tick(context: &mut SimContext) {
    context.dimension.tnt_budget = TntBudget::count(context.dimension);
    item::merge_stacks(context.dimension, context.now);
    let mut due = Vec::new();
    for (&id, entity) in &mut context.dimension.entities {
        entity.body.previous = entity.body.position;
        if entity.kept().is_none() && context.dimension.active_area.contains(entity.column()) {
            entity.age = entity.age.saturating_add(1);
            if !item::is_resting(entity, &context.players) {
                due.push(id);
            }
        }
    }
    for id in due {
        // The entity is out of the map during its tick, so that it can act on all the others.
        let Some(mut entity) = context.dimension.entities.remove(&id) else { continue };
        if tick_entity(context, id, &mut entity) == Fate::Stays {
            context.dimension.entities.insert(id, entity);
        }
    }
}

fn tick_entity(context: &mut SimContext, id: EntityId, entity: &mut Entity) -> Fate {
    let Entity { body, look, age, kind } = entity;
    match kind {
        EntityKind::Item { stack, persistent } => item::tick(context, body, *age, stack, *persistent),
        EntityKind::FallingBlock(state) => falling::tick(&mut context.blocks(), body, state),
        EntityKind::Tnt { fuse, .. } => {
            if *fuse == 0 && detonate_tnt(context, body.center()) {
                return Fate::Goes;
            }
            *fuse = fuse.saturating_sub(1);
            tumble(body, &context.dimension.world);
            Fate::Stays
        }
        EntityKind::Arrow { damage, shooter, item } => arrow::tick(context, body, look, *damage, *shooter, *item),
        EntityKind::Mob(mob) => mobs::tick(context, id, body, look, mob),
        EntityKind::Kept(_) => Fate::Stays,
        EntityKind::Boat(_) => {
            tumble(body, &context.dimension.world);
            Fate::Stays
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
