//! Carrying out what the interface asks for.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::{Participant, Sandbox};
use crate::game::console::{self, Caller, Completions};
use crate::game::{self, SeatId};
use crate::ui::{Reply, Request, Tone};

/// When quitting again, after a refusal, insists. Sooner it is a held key's repeat, and later the warning is forgotten.
const INSISTING: Range<Duration> = Duration::from_secs(1)..Duration::from_secs(30);

impl Sandbox {
    pub(super) fn answer(&mut self, seat: SeatId, request: Request, now: Instant) {
        let outcome = self.carry_out(seat, request, now);
        self.reply(seat, outcome, now);
    }

    pub(super) fn caller(&self, seat: SeatId) -> Caller {
        let player = self.participants[&seat].player;
        Caller { player, is_operator: self.host.roster.is_operator(&self.host.sim.player(player).name) }
    }

    pub(super) fn reply(&mut self, seat: SeatId, outcome: Result<Reply>, now: Instant) {
        let reply = outcome.unwrap_or_else(|error| Reply::Failed(format!("{error:#}")));
        let time = self.since_epoch(now);
        let Some(Participant { ui, .. }) = self.participants.get_mut(&seat) else { return };
        ui.reply(&reply, time);
        if reply.error().is_some() && ui.settings().bell {
            self.requests.push_back(game::Request::Bell(seat));
        }
    }

    fn carry_out(&mut self, seat: SeatId, request: Request, now: Instant) -> Result<Reply> {
        let Participant { player, is_owner, .. } = self.participants[&seat];
        let name = self.host.sim.player(player).name.clone();
        let caller = self.caller(seat);
        let author = (!caller.is_operator).then_some(name.as_str());
        self.restrain(seat, &request, now)?;
        match request {
            Request::Quit => self.quit(seat, is_owner, now),
            Request::Suspend => self.requests.push_back(game::Request::Suspend(seat)),
            Request::Save if caller.is_operator => self.host.save(),
            Request::Save => bail!("The server saves by itself"),
            Request::Run(line) => {
                let answer = console::run(&mut self.host, caller, &line)?;
                self.pass_on(seat, answer, now);
            }
            Request::Complete(typed) => {
                let Completions { words, usage } = console::complete(&self.host, caller, &typed);
                return Ok(Reply::Completions { words, usage });
            }
            Request::Say(text) => self.tell_all(&format!("<{name}> {text}"), Tone::Chat, now),
            Request::Configure(change) if is_owner => self.config.write(&change).context("It holds for now only")?,
            Request::Configure(_) => {}
            Request::AddMarker { name, at } => self.add_marker(author, &name, at)?,
            Request::RemoveMarker(name) => self.remove_marker(author, &name)?,
            Request::Do(action) => self.host.sim.perform(player, action)?,
            Request::Edit(edit) => self.edit(seat, edit, now)?,
            Request::Arcade => self.for_arcade.push(seat),
            _ if !is_owner => bail!("Only the host can do that"),
            Request::Screenshot => {
                let path = self.take_screenshot(seat)?;
                self.tell(seat, &format!("Screenshot: {}", path.display()), Tone::Good, now);
            }
            Request::ShowHosting | Request::StartHosting(_) | Request::StopHosting => {
                return self.control_server(&request);
            }
            Request::ListWorlds => return self.list_worlds(),
            Request::RenameWorld { from, to } => return self.rename_world(seat, &from, &to),
            Request::DeleteWorld(name) => return self.delete_world(&name),
            Request::OpenWorld(name) => self.open_world(seat, &name)?,
            Request::CreateWorld(plan) => self.create_world(seat, &plan)?,
        }
        Ok(Reply::Done)
    }

    /// The game ends with its owner.
    fn quit(&mut self, seat: SeatId, is_owner: bool, now: Instant) {
        if !is_owner || self.save_before_ending(now) {
            self.requests.push_back(game::Request::Quit(seat));
        }
    }

    /// Says whether the game may end. It goes on while what was done cannot be saved, unless its host insists.
    pub(super) fn save_before_ending(&mut self, now: Instant) -> bool {
        let since_refusal = self.refused_quit.map_or(Duration::MAX, |refused| now.saturating_duration_since(refused));
        if INSISTING.contains(&since_refusal) {
            return true;
        }
        if since_refusal >= INSISTING.start {
            let Err(error) = self.host.save_now() else { return true };
            self.participants.values_mut().filter(|seated| seated.is_owner).for_each(|owner| owner.ui.close_screens());
            let advice =
                "Mend that and save, or wait a second and quit again to put what is unsaved on any disk with room.";
            self.report_trouble(&format!("Not saved: {error:#}. {advice}"), now);
        }
        self.refused_quit = Some(now);
        false
    }
}
