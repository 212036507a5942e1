//! Putting mobs in a scene and finding them again.

use glam::DVec3;
use tuxel::content::{Content, Species};
use tuxel::sim::{Damage, Entity, EntityId, EntityKind, EventKind, Mob, TimeOfDay};
use tuxel::space::DimensionId::Overworld;

use crate::support::scene::{GROUND, Scene, at};

pub const SECOND: u32 = 60;

pub fn species(name: &str) -> &'static Species {
    Content::builtin().species.iter().find(|species| species.name == name).unwrap()
}

impl Scene {
    pub fn night() -> Self {
        let mut scene = Self::flat();
        scene.sim.sky.time = TimeOfDay::Midnight.ticks();
        scene
    }

    /// In the middle of a block of the flat ground.
    pub fn summon(&mut self, name: &str, x: i32, z: i32) -> EntityId {
        self.summon_at(name, at(x, GROUND, z).floor_center())
    }

    pub fn summon_at(&mut self, name: &str, position: DVec3) -> EntityId {
        let id = EntityId(self.sim.next_serial);
        self.sim.spawn(Overworld, position, Mob::new(species(name)).into());
        id
    }

    pub fn has(&self, id: EntityId) -> bool {
        self.sim.dimensions.overworld.entities.contains_key(&id)
    }

    pub fn mob(&self, id: EntityId) -> &Mob {
        self.sim.dimensions.overworld.entities[&id].mob().unwrap()
    }

    pub fn mob_mut(&mut self, id: EntityId) -> &mut Mob {
        self.sim.dimensions.overworld.entities.get_mut(&id).unwrap().mob_mut().unwrap()
    }

    pub fn mobs(&self) -> impl Iterator<Item = (&Entity, &Mob)> {
        self.sim.dimensions.overworld.entities.values().filter_map(|entity| Some((entity, entity.mob()?)))
    }

    pub fn place_of(&self, id: EntityId) -> DVec3 {
        self.sim.dimensions.overworld.entities[&id].body.position
    }

    /// From the player.
    pub fn distance(&self, id: EntityId) -> f64 {
        self.place_of(id).distance(self.position())
    }

    pub fn face(&mut self, id: EntityId) {
        self.look_at(self.sim.dimensions.overworld.entities[&id].body.center());
    }

    /// How many ticks it took, if it came about within `seconds`.
    pub fn until(&mut self, seconds: u32, is_so: impl Fn(&Self) -> bool) -> Option<u32> {
        (1..=seconds * SECOND).find(|_| {
            self.tick(1);
            is_so(self)
        })
    }

    /// What has been done to the player.
    pub fn hurts(&self) -> Vec<Damage> {
        self.events
            .iter()
            .filter_map(|event| if let EventKind::Hurt(_, damage) = event { Some(*damage) } else { None })
            .collect()
    }

    pub fn is_hurt(&self) -> bool {
        !self.hurts().is_empty()
    }

    /// How many lie about or are carried.
    pub fn yielded(&self, name: &str) -> u32 {
        let lying = self.sim.dimensions.overworld.entities.values().map(|entity| match entity.kind {
            EntityKind::Item { stack, .. } if stack.item.name == name => u32::from(stack.count),
            _ => 0,
        });
        lying.sum::<u32>() + self.carried(name)
    }

    /// A square wall whose sides are `radius` blocks from `x`, `z`.
    pub fn ring(&mut self, x: i32, z: i32, radius: i32, height: i32, block: &str) {
        let top = GROUND + height - 1;
        self.fill(at(x - radius, GROUND, z - radius), at(x + radius, top, z + radius), block);
        self.fill(at(x - radius + 1, GROUND, z - radius + 1), at(x + radius - 1, top, z + radius - 1), "air");
    }
}
