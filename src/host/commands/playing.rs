//! The commands that act on the player, the time and the world's options.

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::engineering::pass_tick;
use super::{CommandOutput, Destination, Selector, TimeChange, feedback};
use crate::content::{Item, ItemStack};
use crate::host::{Actor, Host, HostMode};
use crate::sim::{
    CARRIED_SLOTS, CIRCUIT_REACH, Difficulty, EntityKind, GameMode, GameRule, PlayerId, Refusal, Weather,
};
use crate::space::{BlockPos, ColumnPos, DimensionId, Region};

pub fn teleport(host: &mut Host, actor: Actor, destination: Destination) -> Result<CommandOutput> {
    let (dimension, feet, look) = match destination {
        Destination::Position { feet, look } => (actor.dimension, feet, look),
        Destination::Player(name) => {
            let other = host.sim.players.values().find(|other| other.name.eq_ignore_ascii_case(&name));
            let other = other.with_context(|| format!("`{name}` is not playing"))?;
            (other.dimension, other.body.position, None)
        }
    };
    let player = host.sim.player_mut(actor.player);
    let is_elsewhere = std::mem::replace(&mut player.dimension, dimension) != dimension;
    player.teleport(feet, look.unwrap_or(player.look));
    let place = if is_elsewhere { format!(" in {}", dimension.label()) } else { String::new() };
    feedback(format!("Moved to {}{place}", BlockPos::containing(feet)))
}

pub fn save(host: &mut Host) -> Result<CommandOutput> {
    host.save();
    Ok(CommandOutput::Pending)
}

pub fn set_game_mode(host: &mut Host, player: PlayerId, mode: GameMode) -> Result<CommandOutput> {
    host.sim.player_mut(player).set_mode(mode);
    feedback(format!("You are in {mode} mode"))
}

/// Gives items. Those that do not fit in the inventory fall at the player's feet.
pub fn give(host: &mut Host, player: PlayerId, item: &'static Item, count: u32) -> Result<CommandOutput> {
    let limit = CARRIED_SLOTS as u32 * u32::from(item.stack);
    ensure!(count <= limit, "the limit is what an inventory holds: {limit} of {}", item.name);
    load_around(host, player, 0);
    host.sim.acting(player).give_many(item, count);
    feedback(format!("You got {count} {}", item.label()))
}

pub fn clear(host: &mut Host, player: PlayerId) -> Result<CommandOutput> {
    host.sim.player_mut(player).inventory = Default::default();
    feedback("You carry nothing")
}

/// Puts a carried item in the hand. A creative player gets one that they lack, in place of the held stack if need be.
pub fn hold(host: &mut Host, player: PlayerId, item: &'static Item) -> Result<CommandOutput> {
    let player = host.sim.player_mut(player);
    if !player.inventory.hold(item) {
        ensure!(player.is_creative(), Refusal::NotCarried(item));
        let inventory = &mut player.inventory;
        if let Some(left_over) = inventory.stow(ItemStack::new(item, 1)) {
            inventory.slots[inventory.selected] = Some(left_over);
        } else {
            inventory.hold(item);
        }
    }
    feedback(format!("You hold {}", item.label()))
}

pub fn craft(host: &mut Host, player: PlayerId, item: &'static Item, times: u32) -> Result<CommandOutput> {
    load_around(host, player, 1);
    host.sim.acting(player).craft_item(item, times)?;
    feedback(format!("You made {}", item.label()))
}

/// Starts digging. A live game goes on with it by itself, and a batch host ticks until the block is dug.
pub fn dig(host: &mut Host, actor: Actor, pos: BlockPos) -> Result<CommandOutput> {
    let player = present(host, actor)?;
    host.load_surroundings(actor);
    let block = host.sim.dimension_of(player).world.get(pos).block;
    let dug_before = host.sim.player(player).stats.dug;
    host.sim.acting(player).start_digging(pos)?;
    if host.mode == HostMode::Live {
        return feedback(format!("Digging {}", block.label()));
    }
    while host.sim.player(player).dig.is_some() {
        pass_tick(host)?;
    }
    ensure!(host.sim.player(player).stats.dug != dug_before, "the block, or the player, did not stay until it was dug");
    feedback(format!("You dug {}", block.label()))
}

pub fn use_block(host: &mut Host, actor: Actor, pos: BlockPos) -> Result<CommandOutput> {
    let player = present(host, actor)?;
    host.load_surroundings(actor);
    host.load(actor.dimension, Region::around(pos, CIRCUIT_REACH).columns());
    host.sim.acting(player).use_block(pos)?;
    host.add_ticket(actor.dimension, pos.column());
    feedback(format!("It is now {}", host.sim.dimension_of(player).world.get(pos)))
}

/// Kills the players and the loaded entities that are selected. The loot of a mob that it kills stays.
pub fn kill(host: &mut Host, actor: Actor, selector: &Selector) -> Result<CommandOutput> {
    let caller = actor.player;
    if let Selector::Entities(_) = selector {
        host.load_surroundings(actor);
    }
    let (players, entities) =
        (selector.players(&host.sim, caller)?, selector.entities(&host.sim.dimensions[actor.dimension]));
    for &id in &entities {
        host.sim.kill(id);
    }
    for &id in &players {
        host.sim.acting(id).kill();
    }
    feedback(match players.len() + entities.len() {
        0 => "There is nothing like that to kill".to_owned(),
        1 if players == [caller] => "You died".to_owned(),
        1 => "Killed 1 entity".to_owned(),
        count => format!("Killed {count} entities"),
    })
}

pub fn say(host: &mut Host, player: PlayerId, message: &str) -> Result<CommandOutput> {
    let message = message.replace(char::is_control, " ");
    host.announce(format!("[{}] {message}", host.sim.player(player).name));
    Ok(CommandOutput::Lines(Vec::new()))
}

pub fn respawn(host: &mut Host, player: PlayerId) -> Result<CommandOutput> {
    ensure!(host.sim.player(player).is_dead(), "you are alive");
    host.sim.acting(player).respawn();
    feedback("You are alive again")
}

pub fn summon(
    host: &mut Host,
    dimension: DimensionId,
    name: &str,
    kind: EntityKind,
    at: DVec3,
) -> Result<CommandOutput> {
    host.spawn(dimension, at, kind);
    feedback(format!("Summoned {name}"))
}

pub fn change_time(host: &mut Host, change: TimeChange) -> Result<CommandOutput> {
    let sky = &mut host.sim.sky;
    match change {
        TimeChange::SetNamed(time) => {
            sky.time = time.ticks();
            return feedback(format!("It is {time}"));
        }
        TimeChange::Set(clock) => sky.set_clock(clock),
        TimeChange::Add(amount) => sky.wind_clock(amount),
    }
    feedback(format!("The time is {}", sky.clock()))
}

/// Moves the world's spawn. Players who spawn there face as this player does now.
pub fn set_world_spawn(host: &mut Host, actor: Actor, feet: DVec3) -> Result<CommandOutput> {
    ensure!(actor.dimension == DimensionId::Overworld, "the start must be in the overworld");
    host.sim.start = (feet, host.sim.player(actor.player).look);
    feedback(format!("The start is at {}", BlockPos::containing(feet)))
}

pub fn set_weather(host: &mut Host, weather: Weather, ticks: Option<u32>) -> Result<CommandOutput> {
    host.sim.sky.set_weather(weather, &mut host.sim.rng);
    if let Some(ticks) = ticks {
        host.sim.sky.spell = ticks;
    }
    feedback(format!("The weather is {weather}"))
}

pub fn set_difficulty(host: &mut Host, difficulty: Difficulty) -> Result<CommandOutput> {
    host.sim.options.difficulty = difficulty;
    feedback(format!("The difficulty is {difficulty}"))
}

pub fn set_game_rule(host: &mut Host, rule: GameRule, value: bool) -> Result<CommandOutput> {
    host.sim.options.set_rule(rule, value);
    feedback(format!("{rule} is now {value}"))
}

/// The player, who must be in the dimension that they act in.
fn present(host: &Host, actor: Actor) -> Result<PlayerId> {
    ensure!(host.actor(actor.player) == actor, "you are not in {}", actor.dimension.label());
    Ok(actor.player)
}

fn load_around(host: &mut Host, player: PlayerId, rings: i32) {
    let player = host.sim.player(player);
    host.load(player.dimension, ColumnPos::containing(player.body.position).square(rings));
}
