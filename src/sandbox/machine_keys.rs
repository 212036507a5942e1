//! The keys for looking into machines.

use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Sandbox;
use crate::host::commands::{Command, CommandKind, TickChange};
use crate::runtime::SeatId;
use crate::sim::Refusal;
use crate::ui::{MachineKey, Tone};

impl Sandbox {
    pub(super) fn press_machine_key(&mut self, seat: SeatId, key: MachineKey, now: Instant) -> Result<()> {
        let caller = self.caller(seat);
        let (player, is_frozen) = (self.host.sim.player(caller.player), self.host.pace.is_frozen);
        let change = match key {
            MachineKey::Probe => return self.probe_target(seat, now),
            MachineKey::Freeze => TickChange::Freeze(!is_frozen),
            MachineKey::Step => TickChange::Step(1),
        };
        // A slip of the finger must not stop a game of survival.
        ensure!(is_frozen || !player.is_vulnerable(), Refusal::NotCreative);
        self.host.run(caller, Command::Tick(change)).map(drop)
    }

    /// Aiming at nothing takes all probes off.
    fn probe_target(&mut self, seat: SeatId, now: Instant) -> Result<()> {
        let caller = self.caller(seat);
        ensure!(self.host.may_use(caller, CommandKind::Probe.spec()), "Probes are only for operators");
        let id = caller.player;
        let world = &self.host.sim.dimension_of(id).world;
        let target = self.host.sim.player(id).target(world).filter(|&pos| !world.get(pos).is_air());
        let text = if target.is_none() && !self.host.probes(id).is_empty() {
            self.host.clear_probes(id);
            "Probes off"
        } else if self.host.toggle_probe(self.host.actor(id), target.context("Aim at a block to probe it")?) {
            "Probe on"
        } else {
            "Probe off"
        };
        self.show_toast(id, text, Tone::Plain, now);
        Ok(())
    }
}
