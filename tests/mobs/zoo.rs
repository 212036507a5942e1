//! Putting mobs in a scene and finding them again.

use glam::DVec3;
use tuxel::content::{Content, ItemStack, Species};
use tuxel::sim::{Damage, Entity, EntityId, EntityKind, EventKind, Mob, MobEvent, PlayerAction, Refusal, TimeOfDay};
use tuxel::space::DimensionId::Overworld;

use crate::mobs::keyboard::Key;
use crate::support::scene::{GROUND, Scene, at, item};

pub const SECOND: u32 = 60;

pub fn species(name: &str) -> &'static Species {
    Content::builtin().species().iter().find(|species| species.name == name).unwrap()
}

/// A whole suit, from head to feet.
pub fn armor(material: &str) -> [Option<ItemStack>; 4] {
    ["helmet", "chestplate", "leggings", "boots"]
        .map(|piece| Some(ItemStack::new(item(&format!("{material}_{piece}")), 1)))
}

pub fn enchanted(name: &str, enchantment: &str, level: u8) -> ItemStack {
    let enchantment = Content::builtin().enchantments().iter().find(|known| known.name == enchantment).unwrap();
    ItemStack::new(item(name), 1).enchanted(enchantment, level)
}

impl Scene {
    pub fn wear(&mut self, material: &str) {
        self.player_mut().inventory.armor = armor(material);
    }

    /// Holds a key for one tick.
    pub fn press(&mut self, key: Key) {
        self.sim.set_intent(self.id, key.intent(self.player()));
        self.tick(1);
    }

    /// Presses the place key on a mob.
    pub fn use_mob(&mut self, id: EntityId) -> Option<Refusal> {
        self.face(id);
        self.action(PlayerAction::Place)
    }

    pub fn count(&self, name: &str) -> usize {
        self.mobs().filter(|(_, mob)| mob.species.name == name).count()
    }

    pub fn has_seen(&self, event: MobEvent) -> bool {
        self.events.contains(&event.into())
    }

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
