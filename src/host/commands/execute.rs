//! Which function runs each command.

use anyhow::Result;

use super::{Caller, Command, CommandOutput, building, engineering, moderation, playing, queries};
use crate::host::editing::{EditShape, OldBlocks, Replacement};
use crate::host::{Actor, FillShape, Host};
use crate::space::{DimensionId, Region};

/// Runs a command in a dimension. The caller has the permission, and their player is in the world.
pub fn execute(host: &mut Host, caller: Caller, dimension: DimensionId, command: Command) -> Result<CommandOutput> {
    let player = caller.player;
    let actor = Actor { player, dimension };
    match command {
        Command::Help(topic) => queries::help(host, caller, topic),
        Command::Pos => queries::pos(host, player),
        Command::Status => queries::status(host, player),
        Command::Inventory => queries::inventory(host, player),
        Command::Seed => queries::seed(host),
        Command::List => queries::list(host),
        Command::Mobs => queries::mobs(host, actor),
        Command::Contents(pos) => queries::contents(host, dimension, pos),
        Command::GetBlock(pos) => queries::get_block(host, dimension, pos),
        Command::Top(column) => queries::top(host, dimension, column),
        Command::Count { region, filter } => host.count(actor, region, filter),
        Command::Light(pos) => queries::light(host, dimension, pos),
        Command::Biome(column) => queries::biome(host, dimension, column),
        Command::Locate { kind, name, near } => queries::locate(host, dimension, kind, &name, near),

        Command::Hold(item) => playing::hold(host, player, item),
        Command::Craft { item, times } => playing::craft(host, player, item, times),
        Command::Respawn => playing::respawn(host, player),
        Command::Dig(pos) => playing::dig(host, actor, pos),
        Command::Use(pos) => playing::use_block(host, actor, pos),
        Command::Teleport(destination) => playing::teleport(host, actor, destination),
        Command::Give { item, count } => playing::give(host, player, item, count),
        Command::Kill(selector) => playing::kill(host, actor, &selector),
        Command::Clear => playing::clear(host, player),
        Command::GameMode(mode) => playing::set_game_mode(host, player, mode),
        Command::Summon { name, kind, at } => playing::summon(host, dimension, name, kind, at),
        Command::Time(change) => playing::change_time(host, change),
        Command::SetWorldSpawn(feet) => playing::set_world_spawn(host, actor, feet),
        Command::Weather { weather, ticks } => playing::set_weather(host, weather, ticks),
        Command::Difficulty(difficulty) => playing::set_difficulty(host, difficulty),
        Command::GameRule { rule, value: None } => queries::game_rule(host, rule),
        Command::GameRule { rule, value: Some(value) } => playing::set_game_rule(host, rule, value),
        Command::Say(message) => playing::say(host, player, &message),
        Command::Tick(change) => engineering::tick(host, change),
        Command::Probe(change) => engineering::probe(host, actor, change),
        Command::Execute { dimension, command } => host.run_in(caller, dimension, *command),
        Command::Save => playing::save(host),

        Command::SetBlock { pos, blocks, replacement } => {
            host.fill(actor, EditShape::Box(Region::between(pos, pos), FillShape::Solid), blocks, replacement)
        }
        Command::Fill { region, blocks, shape, replacement } => {
            building::fill(host, actor, region, blocks, shape, replacement)
        }
        Command::Clone { region, to, mask, moves } => host.clone_region(actor, region, to, mask, moves),
        Command::Sphere { center, radius, blocks } => {
            host.fill(actor, EditShape::Sphere { center, radius }, blocks, Replacement::default())
        }
        Command::Cylinder { base, radius, height, blocks } => {
            host.fill(actor, EditShape::Cylinder { base, radius, height }, blocks, Replacement::default())
        }
        Command::Line { line, blocks } => host.fill(actor, EditShape::Line(line), blocks, Replacement::default()),
        Command::Select(change) => building::select(host, player, change),
        Command::Replace { over, blocks } => {
            let replacement = Replacement { over, old_blocks: OldBlocks::HandDown };
            building::fill(host, actor, None, blocks, FillShape::Solid, replacement)
        }
        Command::Walls(blocks) => building::fill(host, actor, None, blocks, FillShape::Walls, Replacement::default()),
        Command::Stack { count, direction } => building::stack(host, actor, count, direction),
        Command::Move { distance, direction } => building::move_selection(host, actor, distance, direction),
        Command::Mirror { mirror, in_place } => building::mirror(host, actor, mirror, in_place),
        Command::Copy => building::copy(host, actor),
        Command::Rotate(quarters) => building::rotate(host, player, quarters),
        Command::Paste { corner, with_air } => host.paste(actor, corner, with_air),
        Command::Undo => host.undo(player),
        Command::Redo => host.redo(player),

        Command::Members => moderation::members(host),
        Command::Op(name) => moderation::op(host, &name),
        Command::Deop(name) => moderation::deop(host, &name),
        Command::Kick { name, reason } => moderation::kick(host, player, &name, reason.as_deref()),
        Command::Ban { name, reason } => moderation::ban(host, player, &name, reason.as_deref()),
        Command::Pardon(name) => moderation::pardon(host, &name),
        Command::Release(name) => moderation::release(host, &name),
    }
}
