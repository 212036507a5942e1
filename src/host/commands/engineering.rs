//! The commands for looking into machines: `tick` and `probe`.

use anyhow::Result;

use super::{CommandOutput, ProbeChange, TickChange, feedback};
use crate::host::{Actor, Host, HostMode, SignalProbe};
use crate::sim::{GAME_TICK, Moving};

pub fn tick(host: &mut Host, change: TickChange) -> Result<CommandOutput> {
    match change {
        TickChange::Pass(ticks) => {
            (0..ticks).try_for_each(|_| pass_tick(host))?;
            feedback(format!("{ticks} ticks have passed"))
        }
        TickChange::Freeze(is_frozen) => {
            host.pace.is_frozen = is_frozen;
            host.pace.steps = 0;
            feedback(if is_frozen { "The world is frozen" } else { "The world runs" })
        }
        TickChange::Step(steps) => {
            host.pace.is_frozen = true;
            match host.mode {
                HostMode::Live => host.pace.steps = host.pace.steps.saturating_add(steps),
                HostMode::Batch => (0..steps * GAME_TICK).try_for_each(|_| pass_tick(host))?,
            }
            feedback(if steps == 1 {
                "Stepping 1 game tick".to_owned()
            } else {
                format!("Stepping {steps} game ticks")
            })
        }
        TickChange::Rate(rate) => {
            host.pace.rate = rate;
            feedback(format!("The world runs at {rate} game ticks a second"))
        }
    }
}

/// Lets a tick pass, whatever the pace.
pub fn pass_tick(host: &mut Host) -> Result<()> {
    host.tick_only(Moving::All);
    host.trim()
}

pub fn probe(host: &mut Host, actor: Actor, change: ProbeChange) -> Result<CommandOutput> {
    match change {
        ProbeChange::Show => Ok(CommandOutput::Lines(host.probes(actor.player).iter().map(describe).collect())),
        ProbeChange::Clear => {
            host.clear_probes(actor.player);
            feedback("You have no probes")
        }
        ProbeChange::Toggle(pos) => {
            host.load(actor.dimension, [pos.column()]);
            feedback(format!("{} {pos}", if host.toggle_probe(actor, pos) { "Probing" } else { "No longer probing" }))
        }
    }
}

/// The position, and then a hexadecimal digit for each game tick, or `~` for a wait.
fn describe(probe: &SignalProbe) -> String {
    let digit = |sample: &Option<u8>| sample.and_then(|strength| char::from_digit(strength.into(), 16)).unwrap_or('~');
    format!("{} {}", probe.place.pos, probe.samples.iter().map(digit).collect::<String>())
}
