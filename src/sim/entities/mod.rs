//! What moves about and is not a player.

mod arrow;
mod cart;
mod falling;
mod grid;
mod impact;
mod item;
mod kept;
mod merging;
mod pickup;
mod projectile;
mod rolling;
mod store;
mod ticking;
mod waking;

use glam::DVec3;

use super::context::SimContext;
use super::{Body, Damage, DamageCause, Mob, TICKS_PER_SECOND, Village, mobs};
use crate::content::{Item, ItemStack, MobBehaviour, State, Tag};
use crate::space::{Aabb, ColumnPos, Look};
use crate::world::{KeptEntity, World};

pub use arrow::Shooter;
pub(super) use arrow::{ARROW_SPEED, shoot};
pub use cart::Cart;
pub(super) use pickup::LastPickup;
pub use projectile::{Payload, Projectile};
pub(super) use projectile::{shoot_missile, throw_item};
pub(super) use rolling::{CartLoad, Track, roll};
pub use store::Entities;
pub(super) use store::EntityGroup;
pub(super) use ticking::tick;

/// How many times as fast water carries things over ice.
const ICE_STREAM_GAIN: f64 = 4.0;

/// No id is used twice in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub body: Body,
    pub look: Look,
    /// The ticks that the entity has spent in active columns. A vehicle or an item that never despawns counts no further
    /// than [`Self::SETTLING_TICKS`], so that it does not change at rest.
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
    /// A player's arrow harms no player, and can be picked up again as its `item`; a mob's harms only players, and a
    /// dispenser's anyone.
    Arrow {
        damage: u8,
        shooter: Shooter,
        item: Option<&'static Item>,
    },
    /// A boat with nobody in it: see [`super::Player::vehicle`].
    Boat(&'static Item),
    Cart(Box<Cart>),
    Mob(Box<Mob>),
    /// An entity of a Minecraft build, which neither moves nor ages.
    Kept(Box<KeptEntity>),
    Projectile(Box<Projectile>),
    /// What a village remembers. It lies at the bell, and is neither seen nor felt.
    Village(Box<Village>),
}

impl Entity {
    /// The ticks that an item or a vehicle has to land, before it can merge or sleep.
    pub const SETTLING_TICKS: u32 = 2 * TICKS_PER_SECOND;

    /// An entity at rest, of the size that its kind has.
    pub fn new(position: DVec3, kind: EntityKind) -> Self {
        let (width, height) = match kind {
            EntityKind::Item { .. } => (0.25, 0.25),
            EntityKind::FallingBlock(_) | EntityKind::Tnt { .. } => (0.98, 0.98),
            EntityKind::Arrow { .. } => (0.1, 0.1),
            EntityKind::Boat(_) => (0.95, 0.55),
            EntityKind::Cart(_) => (0.98, 0.7),
            EntityKind::Mob(ref mob) => mob.size(),
            EntityKind::Kept(ref kept) => kept.size.into(),
            EntityKind::Projectile(ref projectile) => (projectile.size(), projectile.size()),
            EntityKind::Village(_) => (0.1, 0.1),
        };
        Self { body: Body::new(position, width, height), look: Look::default(), age: 0, kind }
    }

    pub fn column(&self) -> ColumnPos {
        ColumnPos::containing(self.body.position)
    }

    /// The box around the entity's body, and around a frame or a painting as it hangs.
    fn extent(&self) -> Aabb {
        let bounds = self.body.bounds();
        self.kept().map_or(bounds, |kept| bounds.union(kept.bounds().moved(self.body.position)))
    }

    fn grow_older(&mut self) {
        let limit = match self.kind {
            EntityKind::Kept(_) => 0,
            EntityKind::Item { persistent: true, .. } | EntityKind::Boat(_) | EntityKind::Cart(_) => {
                Self::SETTLING_TICKS
            }
            _ => u32::MAX,
        };
        self.age += u32::from(self.age < limit);
    }

    /// `None` for an entity that does not despawn with age alone.
    fn ticks_until_despawning(&self) -> Option<u32> {
        matches!(self.kind, EntityKind::Item { persistent: false, .. }).then(|| item::LIFETIME.saturating_sub(self.age))
    }

    /// Whether the entity can sleep outside the active area. A wild mob there is about to despawn.
    fn can_freeze(&self) -> bool {
        self.mob().is_none_or(|mob| mob.persistent)
    }

    /// What the HUD calls the entity when it is aimed at.
    pub fn label(&self) -> String {
        match &self.kind {
            EntityKind::Boat(item) => item.label(),
            EntityKind::Cart(cart) => cart.item.label(),
            EntityKind::Mob(mob) => mob.label(),
            EntityKind::Projectile(projectile) => crate::content::label(projectile.name()),
            EntityKind::Kept(kept) => kept.label(),
            _ => String::new(),
        }
    }

    /// The name that a selector's `type` matches. `None` for what no command may touch, such as a mob of a missing pack.
    pub fn type_name(&self) -> Option<&str> {
        Some(match &self.kind {
            EntityKind::Item { .. } => "item",
            EntityKind::FallingBlock(_) => "falling_block",
            EntityKind::Tnt { .. } => "tnt",
            EntityKind::Arrow { .. } => "arrow",
            EntityKind::Boat(item) => &item.name,
            EntityKind::Cart(cart) => &cart.item.name,
            EntityKind::Kept(kept) => &kept.kind,
            EntityKind::Projectile(projectile) => projectile.name(),
            EntityKind::Village(_) => return None,
            EntityKind::Mob(mob) if mob.species.behaviour == MobBehaviour::Unknown => return None,
            EntityKind::Mob(mob) => &mob.species.name,
        })
    }

    pub fn kept(&self) -> Option<&KeptEntity> {
        if let EntityKind::Kept(kept) = &self.kind { Some(kept) } else { None }
    }

    /// Whether the entity is a danger now: a mob that would attack, or a missile that a blow would stop.
    pub fn is_hostile(&self) -> bool {
        self.mob().is_some_and(Mob::is_enemy) || self.projectile().is_some_and(Projectile::can_be_struck)
    }

    /// Whether blocks feel the entity and move it.
    pub fn has_body(&self) -> bool {
        match &self.kind {
            EntityKind::Kept(_) | EntityKind::Village(_) => false,
            EntityKind::Projectile(projectile) => projectile.cloud_radius().is_none(),
            _ => true,
        }
    }

    /// Whether a player can aim at the entity in any mode. A kept entity is aimed at only in creative.
    pub fn can_be_struck(&self) -> bool {
        let is_vehicle = matches!(self.kind, EntityKind::Boat(_) | EntityKind::Cart(_));
        self.mob().map_or(is_vehicle || self.is_hostile(), |mob| mob.species.behaviour != MobBehaviour::Unknown)
    }
}

/// Whether an entity is still there after its tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Stays,
    Goes,
}

pub(super) fn hurt(context: &mut SimContext, id: EntityId, damage: Damage) {
    let Some(entity) = context.dimension.entities.get_mut_in_place(id) else { return };
    match entity.kind {
        EntityKind::Boat(item) => {
            let stack = ItemStack::new(item, 1);
            *entity = Entity::new(entity.body.position, EntityKind::Item { stack, persistent: true });
        }
        EntityKind::Cart(ref cart) => {
            let (at, cart) = (entity.body.center(), cart.clone());
            context.dimension.entities.remove(&id);
            cart::break_up(context, at, &cart);
        }
        EntityKind::Tnt { .. } => {
            if let Some(from) = damage.from {
                entity.body.knock_back(from, f64::from(damage.amount) / 2.0, 1.0);
            }
        }
        EntityKind::Mob(_) => mobs::hurt(context, id, damage),
        EntityKind::Projectile(ref missile) => {
            if let DamageCause::Player(striker) = damage.cause
                && missile.can_be_struck()
                && let Some(player) = context.players.all.get(&striker)
            {
                projectile::strike(context, id, player.name.clone());
            }
        }
        EntityKind::Item { .. }
        | EntityKind::FallingBlock(_)
        | EntityKind::Arrow { .. }
        | EntityKind::Kept(_)
        | EntityKind::Village(_) => {}
    }
}

/// Moves something lifeless: it falls, floats, is carried by the current, and slides to a stop. On ice it slides far,
/// and water over ice carries it faster.
fn tumble(body: &mut Body, world: &World) {
    let is_afloat = body.float_or_fall(world);
    let is_on_ice = world.get(body.feet().below()).has(Tag::Slippery);
    let drift = body.drift(world);
    let (wanted, grip) = match (is_afloat, is_on_ice) {
        (true, true) if drift != DVec3::ZERO => (drift * ICE_STREAM_GAIN, 0.1),
        (true, _) => (drift, 0.1),
        (false, false) if body.on_ground => (drift, 0.25),
        (false, _) => (drift, 0.01),
    };
    body.steer(wanted, grip);
    body.advance(world, 0.0);
}
