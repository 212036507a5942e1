//! What players throw and what mobs shoot, and the clouds that some of that leaves.

use glam::DVec3;

use super::{Entity, EntityId, EntityKind, Fate, impact};
use crate::content::{Attack, Item, Missile, Species};
use crate::sim::context::SimContext;
use crate::sim::mobs::Victim;
use crate::sim::{BlockHit, Body, DT, Dimension, EventKind, TICKS_PER_SECOND};
use crate::space::{ColumnPos, Look};

const THROWN: Ballistics = Ballistics { speed: 20.0, gravity: 14.0, size: 0.3 };
pub(super) const ARROW: Ballistics = Ballistics { speed: 30.0, gravity: 12.0, size: 0.1 };
/// A projectile hits what it passes within this many blocks of.
pub(super) const HIT_MARGIN: f64 = 0.2;
/// The ticks for which a projectile flies, and for which a cloud lasts.
const FLIGHT_TICKS: u32 = 12 * TICKS_PER_SECOND;
const CLOUD_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// The share of the way to its target by which a seeker turns in a tick.
const SEEKING_GRIP: f64 = 0.04;
/// A fireball that has been struck flies back this many times as fast.
const RETURN_PACE: f64 = 2.5;
/// No mob's body reaches further than this from its feet, in blocks.
const BODY_REACH: f64 = 6.0;

#[derive(Clone, Copy)]
pub(super) struct Ballistics {
    /// In blocks a second.
    pub speed: f64,
    /// In blocks a second, a second.
    pub gravity: f64,
    /// The width and height, in blocks.
    size: f64,
}

impl Ballistics {
    /// The velocity of an arc from `from` through `target`.
    pub fn velocity(self, from: DVec3, target: DVec3) -> DVec3 {
        let (direction, distance) = (target - from).normalize_and_length();
        direction * self.speed + DVec3::Y * self.gravity * distance / self.speed / 2.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Payload {
    Item(&'static Item),
    /// The missile of a species' attack, which has this index among its attacks.
    Missile(&'static Species, u8),
    /// The cloud that such a missile has left.
    Cloud(&'static Species, u8),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Projectile {
    pub payload: Payload,
    /// The name of the player who threw it or struck it back. It then hits no player and no friend.
    pub thrower: Option<String>,
    /// The mob that shot it.
    pub shooter: Option<EntityId>,
}

impl Projectile {
    /// `None` for a thrown item, and for an attack that no loaded pack defines.
    pub fn attack(&self) -> Option<&'static Attack> {
        match self.payload {
            Payload::Item(_) => None,
            Payload::Missile(species, index) | Payload::Cloud(species, index) => {
                species.attacks.get(usize::from(index))
            }
        }
    }

    /// What a mob has shot, while that is in flight.
    pub fn missile(&self) -> Option<Missile> {
        self.attack().filter(|_| matches!(self.payload, Payload::Missile(..))).map(|attack| attack.missile)
    }

    /// How far a cloud reaches, in blocks.
    pub fn cloud_radius(&self) -> Option<f64> {
        self.attack().filter(|_| matches!(self.payload, Payload::Cloud(..))).map(|attack| attack.radius)
    }

    /// Whether a blow sends the projectile back, or destroys it.
    pub fn can_be_struck(&self) -> bool {
        self.thrower.is_none() && matches!(self.missile(), Some(Missile::Fireball | Missile::Seeker))
    }

    pub(super) fn name(&self) -> &str {
        match (self.payload, self.missile()) {
            (Payload::Item(item), _) => &item.name,
            (_, Some(Missile::Arrow)) => "arrow",
            (_, Some(Missile::Bolt)) => "small_fireball",
            (_, Some(Missile::Fireball)) => "fireball",
            (_, Some(Missile::Flask)) => "splash_potion",
            (_, Some(Missile::Seeker)) => "shulker_bullet",
            (_, Some(Missile::Breath)) => "dragon_fireball",
            (_, None) => "area_effect_cloud",
        }
    }

    pub(super) fn size(&self) -> f64 {
        self.ballistics().size
    }

    fn ballistics(&self) -> Ballistics {
        let (speed, gravity, size) = match self.missile() {
            None => return THROWN,
            Some(Missile::Arrow) => return ARROW,
            Some(Missile::Bolt) => (11.0, 0.0, 0.3),
            Some(Missile::Fireball) => (6.0, 0.0, 0.9),
            Some(Missile::Flask) => (8.0, 9.0, 0.3),
            Some(Missile::Seeker) => (3.4, 0.0, 0.45),
            Some(Missile::Breath) => (13.0, 4.0, 0.9),
        };
        Ballistics { speed, gravity, size }
    }
}

impl Entity {
    pub fn projectile(&self) -> Option<&Projectile> {
        if let EntityKind::Projectile(projectile) = &self.kind { Some(projectile) } else { None }
    }
}

fn launch(context: &mut SimContext, from: DVec3, target: DVec3, projectile: Projectile) {
    let velocity = projectile.ballistics().velocity(from, target);
    context.emit(from, EventKind::Thrown);
    let entity = context.spawn(from, EntityKind::Projectile(Box::new(projectile)));
    entity.body.velocity = velocity;
    entity.look = Look::along(velocity);
}

/// Shoots the missile of a species' attack on an arc that passes through `target`.
pub(in crate::sim) fn shoot_missile(
    context: &mut SimContext,
    from: DVec3,
    target: DVec3,
    species: &'static Species,
    attack: u8,
    shooter: EntityId,
) {
    launch(
        context,
        from,
        target,
        Projectile { payload: Payload::Missile(species, attack), thrower: None, shooter: Some(shooter) },
    );
}

/// Throws an item on an arc that passes through `target`.
pub(in crate::sim) fn throw_item(
    context: &mut SimContext,
    from: DVec3,
    target: DVec3,
    item: &'static Item,
    thrower: String,
) {
    launch(context, from, target, Projectile { payload: Payload::Item(item), thrower: Some(thrower), shooter: None });
}

/// A player's blow or arrow sends a fireball back to its shooter, and destroys a seeker.
pub(super) fn strike(context: &mut SimContext, id: EntityId, striker: String) {
    let Some(Entity { body, age, kind: EntityKind::Projectile(projectile), .. }) =
        context.dimension.entities.get_mut(&id)
    else {
        return;
    };
    if projectile.missile() == Some(Missile::Fireball) {
        projectile.thrower = Some(striker);
        body.velocity *= -RETURN_PACE;
        *age = 0;
    } else if let Some(attack) = projectile.attack() {
        let at = body.position;
        context.dimension.entities.remove(&id);
        context.emit(at, crate::sim::MobEvent::Puffed(attack.rgb).into());
    }
}

pub(super) fn tick(
    context: &mut SimContext,
    body: &mut Body,
    look: &mut Look,
    age: u32,
    projectile: &Projectile,
) -> Fate {
    if let Payload::Cloud(..) = projectile.payload {
        impact::linger(context, body.position, age, projectile);
        return if age < CLOUD_TICKS { Fate::Stays } else { Fate::Goes };
    }
    steer(context, body, projectile);
    *look = Look::along(body.velocity);
    let (from, step) = (body.position, body.velocity * DT);
    let wall = BlockHit::between(&context.dimension.world, from, from + step);
    let reach = wall.map_or(1.0, |wall| wall.distance / step.length());
    let margin = DVec3::splat(HIT_MARGIN + body.width / 4.0);
    let is_hit = |other: &Body| {
        let bounds = other.bounds().grown(margin);
        bounds.distance_to(from) == 0.0 || bounds.hit(from, step).is_some_and(|(share, _)| share <= reach)
    };
    let victim = first_victim(context, from, projectile, &is_hit);
    if victim.is_some() || wall.is_some() {
        impact::land(context, body, projectile, victim, wall);
        return Fate::Goes;
    }
    if age > FLIGHT_TICKS || !can_fly_on(context.dimension, from, step) {
        impact::get_lost(context, projectile);
        return Fate::Goes;
    }
    body.position += step;
    Fate::Stays
}

/// Whether something in flight is above the bottom of the world, and stays in the active area with its next `step`.
pub(super) fn can_fly_on(dimension: &Dimension, from: DVec3, step: DVec3) -> bool {
    from.y > dimension.world.heights().bottom().into() && dimension.is_active(ColumnPos::containing(from + step))
}

/// A seeker turns towards the nearest player, and a fireball that was struck back towards its shooter.
fn steer(context: &SimContext, body: &mut Body, projectile: &Projectile) {
    body.velocity.y -= projectile.ballistics().gravity * DT;
    let distance = |point: &DVec3| point.distance_squared(body.position);
    let (goal, grip) = match projectile.missile() {
        Some(Missile::Seeker) => {
            let prey = context.players.values().filter(|player| player.is_vulnerable() && !player.is_dead());
            (prey.map(|player| player.body.center()).min_by(|a, b| distance(a).total_cmp(&distance(b))), SEEKING_GRIP)
        }
        Some(Missile::Fireball) if projectile.thrower.is_some() => (
            projectile.shooter.and_then(|id| context.dimension.entities.get(&id)).map(|entity| entity.body.center()),
            1.0,
        ),
        _ => (None, 0.0),
    };
    if let Some(goal) = goal {
        let (way, speed) = body.velocity.normalize_and_length();
        body.velocity = way.lerp((goal - body.position).normalize_or(way), grip).normalize_or(way) * speed;
    }
}

fn first_victim(
    context: &SimContext,
    from: DVec3,
    projectile: &Projectile,
    is_hit: &dyn Fn(&Body) -> bool,
) -> Option<Victim> {
    let is_friendly = impact::is_friendly(projectile);
    let mut players = context.players.iter().filter(|_| !is_friendly);
    if let Some((&id, _)) = players.find(|(_, player)| player.is_present() && is_hit(&player.body)) {
        return Some(Victim::Player(id));
    }
    let near = context.dimension.mob_index.near(from, BODY_REACH);
    let mut mobs = near.filter(|mob| {
        mob.is_friend != is_friendly && (projectile.thrower.is_some() || Some(mob.id) != projectile.shooter)
    });
    mobs.find(|mob| context.dimension.entities.get(&mob.id).is_some_and(|entity| is_hit(&entity.body)))
        .map(|mob| Victim::Mob(mob.id))
}
