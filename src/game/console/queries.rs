//! The commands that print. Scripts depend on their exact output.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::DVec3;

use super::{Answer, COMMANDS, Call, Command, line};
use crate::game::editing::Filter;
use crate::sim::{Entity, Player};
use crate::space::Look;

pub fn help(call: &mut Call) -> Result<Answer> {
    let chosen = call.optional(|words| Command::named(words.word()?.trim_start_matches('/')))?;
    let is_listed = |command: &&Command| chosen.map_or(command.is_open_to(call.caller), |it| it.name == command.name);
    let listed = COMMANDS.iter().filter(is_listed);
    // A window has no room for a line on each.
    if chosen.is_none() && call.host.is_live() {
        let names: Vec<&str> = listed.map(|command| command.name).collect();
        return Ok(Answer::Lines(vec![names.join(" "), "/help COMMAND says how to use one".to_owned()]));
    }
    Ok(Answer::Lines(listed.map(Command::summary).collect()))
}

pub fn pos(call: &mut Call) -> Result<Answer> {
    let look = Look::new(rounded(call.look.yaw), rounded(call.look.pitch));
    line(format!("{} {} {}", point(call.feet), look.yaw, look.pitch))
}

pub fn status(call: &mut Call) -> Result<Answer> {
    let (sim, player) = (&call.host.sim, call.player());
    let Player { vitals, inventory, .. } = player;
    Ok(Answer::Lines(vec![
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
    ]))
}

pub fn inventory(call: &mut Call) -> Result<Answer> {
    let mut counts = BTreeMap::<&str, u32>::new();
    for stack in call.player().inventory.stacks() {
        *counts.entry(&stack.item.name).or_default() += u32::from(stack.count);
    }
    Ok(Answer::Lines(counts.into_iter().map(|(item, count)| format!("{item} {count}")).collect()))
}

pub fn seed(call: &mut Call) -> Result<Answer> {
    line(call.host.origin.seed)
}

pub fn list(call: &mut Call) -> Result<Answer> {
    Ok(Answer::Lines(call.host.sim.players.values().map(|player| player.name.clone()).collect()))
}

pub fn mobs(call: &mut Call) -> Result<Answer> {
    call.load_surroundings();
    let describe = |entity: &Entity| Some(format!("{} {}", entity.mob()?.species.name, point(entity.body.position)));
    Ok(Answer::Lines(call.host.sim.dimension.entities.values().filter_map(describe).collect()))
}

pub fn getblock(call: &mut Call) -> Result<Answer> {
    let pos = call.block_pos()?;
    call.host.load([pos.chunk()]);
    line(call.host.sim.dimension.world.get(pos))
}

/// -1 where there is only air.
pub fn top(call: &mut Call) -> Result<Answer> {
    let pos = call.column()?;
    call.host.load([pos.chunk()]);
    line(call.host.sim.dimension.world.top(pos.x, pos.z).unwrap_or(-1))
}

pub fn count(call: &mut Call) -> Result<Answer> {
    let (region, filter) = (call.region()?, call.optional(|words| words.filter())?);
    call.host.count(call.caller.player, region, filter.unwrap_or(Filter::NotAir))
}

pub fn light(call: &mut Call) -> Result<Answer> {
    let pos = call.block_pos()?;
    call.host.load(pos.chunk().square(1));
    call.host.sim.dimension.world.catch_up_light(usize::MAX);
    let light = call.host.sim.dimension.world.light(pos);
    line(format!("{} {}", light.sky(), light.block()))
}

pub fn biome(call: &mut Call) -> Result<Answer> {
    let pos = call.column()?;
    call.host.load([pos.chunk()]);
    line(call.host.sim.dimension.world.biome_name(pos.x, pos.z).unwrap_or_default())
}

fn point(point: DVec3) -> String {
    format!("{} {} {}", rounded(point.x), rounded(point.y), rounded(point.z))
}

/// To three decimals, and never -0.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}
