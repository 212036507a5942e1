//! The commands that say who may play, and who is an operator.

use anyhow::{Result, bail, ensure};

use super::{CommandOutput, feedback};
use crate::host::Host;
use crate::save::Member;
use crate::sim::PlayerId;

pub fn op(host: &mut Host, name: &str) -> Result<CommandOutput> {
    let Member { name, key, .. } = host.roster.member(name)?;
    ensure!(key.is_some(), "{name} has no SSH key, which an operator needs");
    ensure!(!host.roster.is_banned(&name), "{name} is banned");
    host.roster.edit(&name, |member| member.is_operator = true)?;
    host.announce(format!("{name} is now an operator"));
    feedback(format!("{name} can use every command"))
}

pub fn deop(host: &mut Host, name: &str) -> Result<CommandOutput> {
    let Member { name, .. } = host.roster.member(name)?;
    ensure!(host.roster.is_operator(&name), "{name} is not an operator");
    host.roster.edit(&name, |member| member.is_operator = false)?;
    ensure!(!host.roster.is_operator(&name), "{name} stays an operator while their key is in --operators");
    host.announce(format!("{name} is no longer an operator"));
    feedback(format!("{name} can use only the commands that are for everyone"))
}

pub fn kick(host: &mut Host, by: PlayerId, name: &str, reason: Option<&str>) -> Result<CommandOutput> {
    let Member { name, .. } = host.roster.member(name)?;
    let message = kick_message(host, "kicked", by, reason);
    ensure!(host.kick(|playing| playing == name, &message), "{name} is not playing");
    feedback(format!("Kicked {name}"))
}

/// Bans a member, and their key under every name.
pub fn ban(host: &mut Host, by: PlayerId, name: &str, reason: Option<&str>) -> Result<CommandOutput> {
    let Member { name, key, .. } = host.roster.member(name)?;
    let roster = host.roster.clone();
    let is_theirs = |other: &Member| other.name == name || key.is_some() && other.key == key;
    if let Some(operator) = roster.members().iter().find(|other| is_theirs(other) && roster.is_operator(&other.name)) {
        bail!("that would shut out the operator {0}: `deop {0}` first", operator.name);
    }
    roster.edit(&name, |member| member.is_banned = true)?;
    let message = kick_message(host, "banned", by, reason);
    host.kick(|playing| roster.is_banned(playing), &message);
    feedback(format!("Banned {name}"))
}

pub fn pardon(host: &mut Host, name: &str) -> Result<CommandOutput> {
    let Member { name, is_banned, .. } = host.roster.member(name)?;
    ensure!(is_banned, "{name} is not on the ban list");
    host.roster.edit(&name, |member| member.is_banned = false)?;
    feedback(format!("{name} may join again"))
}

/// Frees a name. Whoever asks for it next gets it, with all that its player carries.
pub fn release(host: &mut Host, name: &str) -> Result<CommandOutput> {
    let Member { name, .. } = host.roster.member(name)?;
    ensure!(host.sim.players.values().all(|player| player.name != name), "{name} is playing");
    let freed = |member: &Member| Member { name: name.clone(), is_banned: member.is_banned, ..Member::default() };
    host.roster.edit(&name, |member| *member = freed(member))?;
    feedback(format!("The name {name} goes to whoever asks for it next"))
}

pub fn members(host: &Host) -> Result<CommandOutput> {
    let roster = &host.roster;
    roster.ensure_intact()?;
    let describe = |member: &Member| {
        let standing = match member {
            Member { is_banned: true, .. } => "banned",
            Member { is_locked: true, .. } => "locked",
            Member { name, .. } if roster.is_operator(name) => "operator",
            _ => "player",
        };
        format!("{} {standing} {}", member.name, member.key.as_deref().unwrap_or("no-key"))
    };
    Ok(CommandOutput::Lines(roster.members().iter().map(describe).collect()))
}

/// What a player is told as they are disconnected.
fn kick_message(host: &Host, verb: &str, by: PlayerId, reason: Option<&str>) -> String {
    let operator = &host.sim.player(by).name;
    match reason {
        Some(reason) => format!("you were {verb} by {operator}: {reason}"),
        None => format!("you were {verb} by {operator}"),
    }
}
