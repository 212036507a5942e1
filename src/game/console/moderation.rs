//! The commands that say who may play, and who is an operator.

use anyhow::{Result, bail, ensure};

use super::{Answer, Call, remark};
use crate::save::Member;

pub fn op(call: &mut Call) -> Result<Answer> {
    let Member { name, key, .. } = member(call)?;
    ensure!(key.is_some(), "{name} has no SSH key, which an operator needs");
    ensure!(!call.host.roster.is_banned(&name), "{name} is banned");
    call.host.roster.edit(&name, |member| member.is_operator = true)?;
    call.host.announce(format!("{name} is now an operator"));
    remark(format!("{name} can use every command"))
}

pub fn deop(call: &mut Call) -> Result<Answer> {
    let Member { name, .. } = member(call)?;
    ensure!(call.host.roster.is_operator(&name), "{name} is not an operator");
    call.host.roster.edit(&name, |member| member.is_operator = false)?;
    ensure!(!call.host.roster.is_operator(&name), "{name} stays an operator while their key is in --operators");
    call.host.announce(format!("{name} is no longer an operator"));
    remark(format!("{name} can use only the commands that are for everyone"))
}

pub fn kick(call: &mut Call) -> Result<Answer> {
    let Member { name, .. } = member(call)?;
    let parting = parting(call, "kicked");
    ensure!(call.host.expel(|playing| playing == name, &parting), "{name} is not playing");
    remark(format!("Kicked {name}"))
}

/// Their key is banned under every name.
pub fn ban(call: &mut Call) -> Result<Answer> {
    let Member { name, key, .. } = member(call)?;
    let roster = call.host.roster.clone();
    let is_theirs = |other: &Member| other.name == name || key.is_some() && other.key == key;
    if let Some(operator) = roster.members().iter().find(|other| is_theirs(other) && roster.is_operator(&other.name)) {
        bail!("that would shut out the operator {0}: `deop {0}` first", operator.name);
    }
    roster.edit(&name, |member| member.is_banned = true)?;
    let parting = parting(call, "banned");
    call.host.expel(|playing| roster.is_banned(playing), &parting);
    remark(format!("Banned {name}"))
}

pub fn pardon(call: &mut Call) -> Result<Answer> {
    let Member { name, is_banned, .. } = member(call)?;
    ensure!(is_banned, "{name} is not on the ban list");
    call.host.roster.edit(&name, |member| member.is_banned = false)?;
    remark(format!("{name} may join again"))
}

/// Whoever asks next for the name gets it, with all that its player carries.
pub fn release(call: &mut Call) -> Result<Answer> {
    let Member { name, .. } = member(call)?;
    ensure!(call.host.sim.players.values().all(|player| player.name != name), "{name} is playing");
    let freed = |member: &Member| Member { name: name.clone(), is_banned: member.is_banned, ..Member::default() };
    call.host.roster.edit(&name, |member| *member = freed(member))?;
    remark(format!("The name {name} goes to whoever asks for it next"))
}

pub fn members(call: &mut Call) -> Result<Answer> {
    let roster = &call.host.roster;
    roster.ensure_whole()?;
    let describe = |member: &Member| {
        let standing = match member {
            Member { is_banned: true, .. } => "banned",
            Member { is_locked: true, .. } => "locked",
            Member { name, .. } if roster.is_operator(name) => "operator",
            _ => "player",
        };
        format!("{} {standing} {}", member.name, member.key.as_deref().unwrap_or("no-key"))
    };
    Ok(Answer::Lines(roster.members().iter().map(describe).collect()))
}

fn member(call: &mut Call) -> Result<Member> {
    let name = call.word()?;
    call.host.roster.member(name)
}

/// With the rest of the line as the reason.
fn parting(call: &Call, verb: &str) -> String {
    let reason = if call.words.is_empty() { String::new() } else { format!(": {}", call.words.join(" ")) };
    format!("you were {verb} by {}{reason}", call.player().name)
}
