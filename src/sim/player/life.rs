//! Sleeping, dying and coming back.

use super::{Inventory, PlayerId, Vitals};
use crate::content::{Behaviour, ItemStack, Tag};
use crate::sim::{DamageCause, Event, EventKind, PuffKind, Refusal, Sim, TICKS_PER_SECOND};
use crate::space::{BlockPos, Region};
use crate::world::World;

/// A grave is forgotten once the player is back within this many blocks of it.
const GRAVE_REACH: f64 = 1.5;
/// Ticks after coming back to life in which nothing hurts.
const GRACE: u32 = 3 * TICKS_PER_SECOND;
/// How far from a bed or the start a safe place to come back to life is looked for.
const FOOTING_REACH: i32 = 4;

/// What a player has done since they last came to life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerStats {
    pub ticks: u64,
    pub dug: u32,
    pub placed: u32,
    pub crafted: u32,
    pub slain: u32,
}

impl PlayerStats {
    pub fn minutes(&self) -> u64 {
        self.ticks / u64::from(60 * TICKS_PER_SECOND)
    }

    pub fn score(&self) -> u64 {
        let [dug, placed, crafted, slain] = [self.dug, self.placed, self.crafted, self.slain].map(u64::from);
        self.minutes() * 10 + dug + placed + crafted * 3 + slain * 25
    }
}

impl Sim {
    /// Brings a dead player back to life: on their bed, or else at the start.
    pub fn respawn(&mut self, id: PlayerId) {
        let (start, look) = self.start;
        let player = self.player_mut(id);
        if player.killed_by.take().is_some() {
            player.teleport(player.home.map_or(start, |bed| bed.above().floor_center()), look);
            (player.vitals, player.stats) =
                (Vitals { invulnerable_ticks: GRACE, ..Vitals::default() }, PlayerStats::default());
        }
    }

    /// Whatever their mode and armour.
    pub fn kill(&mut self, id: PlayerId) {
        if !self.player(id).is_dead() {
            self.player_mut(id).vitals.health = 0;
            self.die(id, DamageCause::Command);
        }
    }

    pub(super) fn die(&mut self, id: PlayerId, cause: DamageCause) {
        let keeps_items = self.options.keep_inventory;
        self.leave_boat(id);
        let player = self.player_mut(id);
        (player.killed_by, player.dig) = (Some(cause.to_string()), None);
        (player.sneaking, player.sprinting) = (false, false);
        let fallen: Vec<ItemStack> = player.inventory.stacks().filter(|_| !keeps_items).collect();
        if !fallen.is_empty() {
            (player.inventory, player.grave) = (Inventory::default(), Some(player.body.feet()));
        }
        let at = player.body.center();
        fallen.into_iter().for_each(|stack| self.scatter_item(at, stack, true));
        self.puff(at, PuffKind::Death);
        self.events.push(Event { at: self.players[&id].body.center(), kind: EventKind::Died(id) });
    }

    pub(super) fn sleep(&mut self, id: PlayerId, bed: BlockPos) -> Result<(), Refusal> {
        let is_night = self.sky.is_night();
        let player = self.player_mut(id);
        player.sleeping = is_night;
        let is_new = player.home.replace(bed) != Some(bed);
        self.events.extend(is_new.then_some(Event { at: bed.center(), kind: EventKind::Homed(id) }));
        self.wake_if_enough_sleep(id);
        (is_night || is_new).then_some(()).ok_or(Refusal::NotNight)
    }

    pub(super) fn tick_life(&mut self, id: PlayerId) {
        let Some(player) = self.players.get_mut(&id).filter(|player| !player.is_dead()) else { return };
        let world = &self.dimension.world;
        player.stats.ticks += 1;
        player.sleeping &= self.sky.is_night();
        player.grave.take_if(|grave| grave.floor_center().distance(player.body.position) < GRAVE_REACH);
        player.home.take_if(|bed| world.is_loaded(bed.chunk()) && world.get(*bed).behaviour() != Behaviour::Bed);
        let (has_arrived, is_sleeping) = (player.vitals.invulnerable_ticks == GRACE - 1, player.sleeping);
        if has_arrived {
            self.find_footing(id);
        }
        if is_sleeping {
            self.wake_if_enough_sleep(id);
        }
    }

    /// For someone who has come back to life, once the land there has loaded: it may have been dug away or built over.
    /// They go to the nearest safe place, or failing that rise out of what they are in.
    fn find_footing(&mut self, id: PlayerId) {
        let (feet, home) = (self.player(id).body.feet(), self.player(id).home);
        if is_safe(&self.dimension.world, feet) {
            return;
        }
        // From the middle of a bed, the floor at its end is nearer than anything behind a wall.
        let origins = self.whole(home.unwrap_or(feet));
        let distance =
            |&pos: &BlockPos| origins.iter().map(|&(origin, _)| pos.center().distance(origin.center())).sum::<f64>();
        let places = Region::around(feet, FOOTING_REACH).blocks().filter(|&pos| is_safe(&self.dimension.world, pos));
        let nearest = places.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(player) = self.players.get_mut(&id) else { return };
        if let Some(place) = nearest {
            player.teleport(place.floor_center(), player.look);
        }
        while (0..2).any(|up| self.dimension.world.get(player.body.feet().offset(0, up, 0)).opaque) {
            // Feet that end a hair inside a block would fall through it.
            player.lift(f64::from(player.body.feet().y + 1) - player.body.position.y);
        }
    }

    /// The night ends once half of the players are in bed.
    fn wake_if_enough_sleep(&mut self, id: PlayerId) {
        let sleepers = self.players.values().filter(|player| player.sleeping).count();
        if sleepers * 2 >= self.players.len() {
            self.sky.skip_to_morning(&mut self.rng);
            self.players.values_mut().for_each(|player| player.sleeping = false);
            self.events.push(Event { at: self.players[&id].body.center(), kind: EventKind::Slept });
        }
    }
}

/// Whether someone can stand with their feet there, unharmed.
fn is_safe(world: &World, feet: BlockPos) -> bool {
    let [floor, legs, head] = [feet.below(), feet, feet.above()].map(|pos| world.get(pos));
    let has_room = !legs.is_solid() && !head.is_solid();
    has_room && floor.is_solid() && !floor.has(Tag::Prickly) && !legs.has(Tag::Lava) && !head.is_fluid()
}
