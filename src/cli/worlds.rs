//! `tuxel worlds`, `tuxel check`, `tuxel repair`, `tuxel packs` and `tuxel backup`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, bail, ensure};

use super::output;
use crate::host::{Host, PackChanges};
use crate::save::Saves;

/// Prints a line for each world, starting with its name. In a pipe a tab follows the name, since a name may have
/// spaces.
pub fn list(saves: &Saves) -> Result<()> {
    let worlds = saves.list()?;
    let mut out = io::stdout().lock();
    let longest = worlds.iter().map(|world| world.name.as_str().chars().count()).max().unwrap_or(0);
    let (width, gap) = if out.is_terminal() { (longest + 2, "") } else { (0, "\t") };
    for world in &worlds {
        writeln!(out, "{:width$}{gap}{}", world.name, saves.describe(world))?;
    }
    Ok(())
}

pub fn check(saves: &Saves, world: &str) -> Result<()> {
    let findings = saves.check(world)?;
    if !findings.damage.is_empty() {
        for line in &findings.damage {
            output::warn(line);
        }
        bail!("the world {world:?} is damaged; `tuxel repair` mends what it can");
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{world} is whole (changed chunks: {}, players: {})", findings.chunks, findings.players)?;
    if findings.set_aside > 0 {
        writeln!(out, "unreadable records that were replaced, with their old bytes kept: {}", findings.set_aside)?;
    }
    Ok(())
}

/// Repairs the world and then checks it. Fails if anything is still damaged.
pub fn repair(saves: &Saves, world: &str) -> Result<()> {
    for line in saves.repair(world)? {
        writeln!(io::stdout(), "{line}")?;
    }
    let left = saves.check(world)?.damage;
    for line in &left {
        output::warn(line);
    }
    ensure!(left.is_empty(), "that cannot be mended; a chunk or a player that is damaged starts anew in play");
    Ok(writeln!(io::stdout(), "{world} is whole")?)
}

/// Applies `--pack` and `changes`, then lists the world's packs in order.
pub fn packs(saves: &Saves, world: &str, changes: &PackChanges) -> Result<()> {
    let names = if saves.packs.is_empty() && changes.removed.is_empty() && changes.land_makers.is_empty() {
        Host::read_only(saves, world)?.packs
    } else {
        Host::open_changing(saves, world, changes)?
            .transact(saves, |host| output::warn_of_damage(host).map(|()| host.packs.clone()))?
    };
    for name in names {
        writeln!(io::stdout(), "{name}")?;
    }
    Ok(())
}

pub fn backup(saves: &Saves, world: &str, new_name: &str) -> Result<()> {
    if !saves.backup(world, new_name)? {
        output::warn("the world's file is damaged; the copy has what could be read, and `tuxel check` says what not");
    }
    Ok(writeln!(io::stdout(), "copied {world} to {new_name}")?)
}
