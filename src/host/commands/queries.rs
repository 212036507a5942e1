//! The commands that print. Scripts depend on their exact output.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::DVec3;

use super::{COMMANDS, Caller, CommandKind, CommandOutput, CommandSpec, LocateKind, line};
use crate::content::ItemStack;
use crate::host::{Actor, Host, HostMode};
use crate::sim::{Entity, GameRule, Player, PlayerId, with_loot_rolled};
use crate::space::{BlockPos, DimensionId, Look};
use crate::world::BlockEntity;

pub fn help(host: &Host, caller: Caller, topic: Option<CommandKind>) -> Result<CommandOutput> {
    if let Some(kind) = topic {
        return line(kind.spec().summary());
    }
    let allowed = COMMANDS.iter().filter(|spec| host.may_use(caller, spec));
    Ok(CommandOutput::Lines(match host.mode {
        HostMode::Batch => allowed.map(CommandSpec::summary).collect(),
        // A window has no room for a line on each command.
        HostMode::Live => {
            let names: Vec<&str> = allowed.map(|spec| spec.name).collect();
            vec![names.join(" "), "/help COMMAND says how to use one".to_owned()]
        }
    }))
}

pub fn pos(host: &Host, player: PlayerId) -> Result<CommandOutput> {
    let player = host.sim.player(player);
    let look = Look::new(rounded(player.look.yaw), rounded(player.look.pitch));
    line(format!("{} {} {}", point(player.body.position), look.yaw, look.pitch))
}

pub fn status(host: &Host, player: PlayerId) -> Result<CommandOutput> {
    let (sim, player) = (&host.sim, host.sim.player(player));
    let Player { vitals, inventory, .. } = player;
    Ok(CommandOutput::Lines(vec![
        format!("health {}", vitals.health),
        format!("food {}", vitals.food),
        format!("breath {}", vitals.breath),
        format!("armor {}", inventory.armor_points()),
        format!("held {}", inventory.held().map_or("none", |stack| &stack.item.name)),
        format!("score {}", player.stats.score()),
        format!("mode {}", player.mode),
        format!("difficulty {}", sim.options.difficulty),
        format!("weather {}", sim.sky.weather),
        format!("day {}", sim.sky.day),
        format!("time {}", sim.sky.clock()),
        format!("ticks {}", sim.ticks),
        format!("dimension {}", player.dimension),
        format!("level {}", player.experience.level()),
    ]))
}

pub fn inventory(host: &Host, player: PlayerId) -> Result<CommandOutput> {
    let mut counts = BTreeMap::<&str, u32>::new();
    for stack in host.sim.player(player).inventory.stacks() {
        *counts.entry(&stack.item.name).or_default() += u32::from(stack.count);
    }
    Ok(CommandOutput::Lines(counts.into_iter().map(|(item, count)| format!("{item} {count}")).collect()))
}

pub fn game_rule(host: &Host, rule: GameRule) -> Result<CommandOutput> {
    line(host.sim.options.rule(rule))
}

pub fn seed(host: &Host) -> Result<CommandOutput> {
    line(host.origin.seed)
}

pub fn list(host: &Host) -> Result<CommandOutput> {
    Ok(CommandOutput::Lines(host.sim.players.values().map(|player| player.name.clone()).collect()))
}

pub fn mobs(host: &mut Host, actor: Actor) -> Result<CommandOutput> {
    host.load_surroundings(actor);
    let describe = |entity: &Entity| Some(format!("{} {}", entity.mob()?.species.name, point(entity.body.position)));
    let mobs = host.sim.dimensions[actor.dimension].entities.mobs_and_villages();
    Ok(CommandOutput::Lines(mobs.filter_map(|(_, entity)| describe(entity)).collect()))
}

pub fn get_block(host: &mut Host, dimension: DimensionId, pos: BlockPos) -> Result<CommandOutput> {
    host.load(dimension, [pos.column()]);
    line(host.sim.dimensions[dimension].world.get(pos))
}

pub fn contents(host: &mut Host, dimension: DimensionId, pos: BlockPos) -> Result<CommandOutput> {
    host.load(dimension, [pos.column()]);
    let world = &host.sim.dimensions[dimension].world;
    ensure!(world.get(pos).is_container(), "{} at {pos} is not a container", world.get(pos).block.name);
    let container = world.block_entity(pos).map(|container| with_loot_rolled(world, &host.sim.rng, pos, container));
    let slots = container.iter().flat_map(BlockEntity::slots).enumerate();
    let describe = |(slot, stack): (usize, &Option<ItemStack>)| {
        stack.map(|stack| format!("{slot} {} {}", stack.item.name, stack.count))
    };
    Ok(CommandOutput::Lines(slots.filter_map(describe).collect()))
}

/// Prints the y of the highest block there, or the y just below the world if there is only air.
pub fn top(host: &mut Host, dimension: DimensionId, pos: BlockPos) -> Result<CommandOutput> {
    host.load(dimension, [pos.column()]);
    let world = &host.sim.dimensions[dimension].world;
    line(world.top(pos.x, pos.z).unwrap_or(world.heights().bottom() - 1))
}

pub fn light(host: &mut Host, dimension: DimensionId, pos: BlockPos) -> Result<CommandOutput> {
    host.load(dimension, pos.column().square(1));
    host.sim.dimensions[dimension].world.catch_up_light(usize::MAX);
    let light = host.sim.dimensions[dimension].world.light(pos);
    line(format!("{} {}", light.sky(), light.block()))
}

pub fn biome(host: &mut Host, dimension: DimensionId, pos: BlockPos) -> Result<CommandOutput> {
    host.load(dimension, [pos.column()]);
    line(host.sim.dimensions[dimension].world.biome_name(pos.x, pos.z).unwrap_or_default())
}

/// Prints the position of a biome or a structure near `near`, as the present packs generate the land.
pub fn locate(
    host: &Host,
    dimension: DimensionId,
    kind: LocateKind,
    name: &str,
    near: BlockPos,
) -> Result<CommandOutput> {
    let generator = &host.chunks[dimension].source.generator;
    line(match kind {
        LocateKind::Biome => generator.locate_biome(name, near)?,
        LocateKind::Structure => generator.locate_structure(name, near)?,
    })
}

fn point(point: DVec3) -> String {
    format!("{} {} {}", rounded(point.x), rounded(point.y), rounded(point.z))
}

/// Rounds to three decimals, and never gives -0.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}
