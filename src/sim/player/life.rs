//! Sleeping, dying and coming back.

use super::{Inventory, Player, PlayerContext, Travel, Vitals};
use crate::content::{Behaviour, ItemStack, Tag};
use crate::sim::blocks::whole_block;
use crate::sim::portals::end;
use crate::sim::{DamageCause, EventKind, Refusal, TICKS_PER_SECOND};
use crate::space::{BlockPos, DimensionId, GlobalPos, Region};
use crate::world::World;

/// A grave is forgotten once the player is back within this many blocks of it.
const GRAVE_REACH: f64 = 1.5;
/// The ticks after respawning in which nothing hurts.
const RESPAWN_PROTECTION: u32 = 3 * TICKS_PER_SECOND;
/// How far from a bed or the start a safe place to respawn is looked for.
const FOOTING_REACH: i32 = 4;
/// How far from where a player last stood in the End ground is looked for, to leave their things on.
const GROUND_REACH: i32 = 12;

/// What a player has done since they last spawned.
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

impl PlayerContext<'_> {
    /// Brings a dead player back to life: on their bed, or else at the start.
    pub fn respawn(&mut self) {
        let (start, look) = *self.sim.start;
        let player = self.player_mut();
        if player.killed_by.take().is_some() {
            player.dimension = DimensionId::Overworld;
            player.teleport(player.home.map_or(start, |bed| bed.above().floor_center()), look);
            player.vitals = Vitals { invulnerable_ticks: RESPAWN_PROTECTION, ..Vitals::default() };
            player.stats = PlayerStats::default();
        }
    }

    /// Kills the player, whatever their mode and armour.
    pub fn kill(&mut self) {
        if !self.player().is_dead() {
            self.player_mut().vitals.health = 0;
            self.die(DamageCause::Command);
        }
    }

    pub(super) fn die(&mut self, cause: DamageCause) {
        let keeps_inventory = self.sim.options.keep_inventory;
        let (player, world) = self.player_and_world();
        if let Some(ground) = ground_by_the_void(player, world) {
            player.teleport(ground.floor_center(), player.look);
        }
        self.leave_vehicle();
        let player = self.player_mut();
        player.killed_by = Some(cause.to_string());
        player.dig = None;
        player.effects.0.clear();
        player.travel = Travel::default();
        player.sneaking = false;
        player.sprinting = false;
        let carried: Vec<ItemStack> = player.inventory.stacks().collect();
        if !keeps_inventory && !carried.is_empty() {
            player.inventory = Inventory::default();
            player.experience.0 /= 2;
            player.grave = Some(GlobalPos { dimension: player.dimension, pos: player.body.feet() });
            let at = player.body.center();
            for stack in carried {
                self.sim.drop_owned_item(at, stack);
            }
        }
        self.emit(EventKind::Died(self.id));
    }

    /// Makes the bed the player's home, and by night puts them to sleep in it.
    pub(super) fn sleep(&mut self, bed: BlockPos) -> Result<(), Refusal> {
        if !self.world().dimension.has_sky() {
            return Err(Refusal::NoNights);
        }
        let is_night = self.sim.sky.is_night();
        let player = self.player_mut();
        player.sleeping = is_night;
        let is_new_home = player.home.replace(bed) != Some(bed);
        if is_new_home {
            self.sim.emit(bed.center(), EventKind::Homed(self.id));
        }
        self.skip_night_if_enough_sleep();
        if is_night || is_new_home { Ok(()) } else { Err(Refusal::NotNight) }
    }

    pub(super) fn tick_life(&mut self) {
        let is_night = self.sim.sky.is_night();
        let (player, world) = self.player_and_world();
        if player.is_dead() {
            return;
        }
        player.stats.ticks += 1;
        player.sleeping &= is_night;
        player.grave.take_if(|grave| {
            grave.dimension == world.dimension && grave.pos.floor_center().distance(player.body.position) < GRAVE_REACH
        });
        if world.dimension == DimensionId::Overworld {
            player.home.take_if(|bed| world.is_loaded(bed.column()) && world.get(*bed).behaviour() != Behaviour::Bed);
        }
        let is_sleeping = player.sleeping;
        if player.vitals.invulnerable_ticks == RESPAWN_PROTECTION - 1 {
            find_footing(player, world);
        }
        if is_sleeping {
            self.skip_night_if_enough_sleep();
        }
    }

    /// The night ends once half of the overworld's players are in bed. With the daylight cycle off, they only get up again.
    fn skip_night_if_enough_sleep(&mut self) {
        let sleepers = self.sim.players.values().filter(|player| player.sleeping).count();
        if sleepers * 2 >= self.sim.players.values().filter(|player| !player.is_spectator()).count() {
            self.sim.sky.pass_night(self.sim.options, self.sim.rng);
            for player in self.sim.players.values_mut() {
                player.sleeping = false;
            }
            if self.sim.options.daylight_cycle {
                self.emit(EventKind::Slept);
            }
        }
    }
}

/// Moves a player who has just respawned or arrived to the nearest safe place, or failing that lifts them out of what
/// they are in. The land must have loaded first: it may have been dug away or built over.
pub(super) fn find_footing(player: &mut Player, world: &World) {
    let feet = player.body.feet();
    if is_safe(world, feet) {
        return;
    }
    // From the middle of a bed, the floor at its end is nearer than anything behind a wall.
    let bed = player.home.filter(|bed| world.dimension == DimensionId::Overworld && bed.above() == feet);
    let origins = whole_block(world, bed.unwrap_or(feet));
    let distance =
        |&pos: &BlockPos| origins.iter().map(|&(origin, _)| pos.center().distance(origin.center())).sum::<f64>();
    let places = Region::around(feet, FOOTING_REACH).blocks().filter(|&pos| is_safe(world, pos));
    if let Some(nearest) = places.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        player.teleport(nearest.floor_center(), player.look);
    }
    while (0..2).any(|up| world.get(player.body.feet().offset(0, up, 0)).opaque) {
        // Feet that end a hair inside a block would fall through it.
        player.lift(f64::from(player.body.feet().y + 1) - player.body.position.y);
    }
}

/// Where to leave the things of a player who dies in the End with nothing below: on the ground that is nearest to where
/// they last stood, which may have been dug away since.
fn ground_by_the_void(player: &Player, world: &World) -> Option<BlockPos> {
    let feet = player.body.feet();
    let has_ground_below = || (0..=feet.y).any(|y| world.get(BlockPos { y, ..feet }).is_solid());
    if world.dimension != DimensionId::End || has_ground_below() {
        return None;
    }
    let near = |last: BlockPos| {
        if !world.is_loaded(last.column()) {
            return Some(last);
        }
        let places = Region::around(last, GROUND_REACH).blocks().filter(|&pos| is_safe(world, pos));
        places.min_by_key(|&pos| (pos - last).length_squared())
    };
    Some(player.travel.last_ground.and_then(near).unwrap_or(end::MAIN_LANDING))
}

/// Whether someone can stand with their feet there, unharmed.
fn is_safe(world: &World, feet: BlockPos) -> bool {
    let [floor, legs, head] = [feet.below(), feet, feet.above()].map(|pos| world.get(pos));
    let has_room = !legs.is_solid() && !head.is_solid();
    has_room
        && floor.is_solid()
        && !floor.has(Tag::Prickly)
        && !legs.has(Tag::Lava)
        && !head.is_fluid()
        && !head.is_waterlogged
}
