//! Carrying out what the interface asks for.

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::{PlayerSession, Sandbox};
use crate::host::commands::{self, Caller, Command, CommandKind, Completions};
use crate::runtime::{LoopRequest, SeatId, Transition};
use crate::ui::{Reply, Request, Tone};

const ONLY_VIEWED: &str = "This world is only viewed";

impl Sandbox {
    /// Carries out a request of the seat's interface, and gives the interface its reply.
    pub(super) fn handle_request(&mut self, seat: SeatId, request: Request, now: Instant) -> Transition {
        let opens_arcade = request == Request::Arcade;
        let outcome = self.carry_out(seat, request, now);
        self.reply(seat, outcome, now);
        if opens_arcade { self.arcade_transition(seat, now) } else { Transition::Stay }
    }

    /// The menu stays open under the arcade, so the player comes back to it, and a solo world stays paused.
    fn arcade_transition(&mut self, seat: SeatId, now: Instant) -> Transition {
        let session = &self.sessions[&seat];
        let world_folder = self.saves.folder().join(self.host.name());
        let guest = (!session.is_owner).then(|| (self.host.sim.player(session.player).name.clone(), world_folder));
        match (self.open_arcade)(seat, guest, session.effective_settings(), now) {
            Some(screen) => Transition::Push(screen),
            None => Transition::Stay,
        }
    }

    pub(super) fn caller(&self, seat: SeatId) -> Caller {
        self.host.caller(self.sessions[&seat].player)
    }

    pub(super) fn reply(&mut self, seat: SeatId, outcome: Result<Reply>, now: Instant) {
        let reply = outcome.unwrap_or_else(|error| Reply::Failed(format!("{error:#}")));
        let time = self.since_epoch(now);
        let Some(PlayerSession { ui, .. }) = self.sessions.get_mut(&seat) else { return };
        ui.reply(&reply, time);
        if reply.error().is_some() && ui.settings().bell {
            self.requests.push_back(LoopRequest::Bell(seat));
        }
    }

    fn carry_out(&mut self, seat: SeatId, request: Request, now: Instant) -> Result<Reply> {
        let PlayerSession { player, is_owner, .. } = self.sessions[&seat];
        let caller = self.caller(seat);
        self.enforce_guest_limits(seat, &request, now)?;
        let is_viewed = self.host.viewed_world().is_some();
        match request {
            Request::Save if is_viewed => bail!("This world is only viewed, so there is nothing to save"),
            Request::Quit => self.quit(seat, is_owner, now),
            Request::Suspend => self.requests.push_back(LoopRequest::Suspend(seat)),
            Request::Save => {
                ensure!(self.host.may_use(caller, CommandKind::Save.spec()), "The server saves by itself");
                self.host.run(caller, Command::Save)?;
            }
            Request::Run(line) => {
                let output = self.host.run_line(caller, &line)?;
                self.show_output(seat, output, now);
            }
            Request::Complete(typed) => {
                let Completions { words, usage } = commands::complete(&self.host, caller, &typed);
                return Ok(Reply::Completions { words, usage });
            }
            Request::Say(text) => {
                let line = format!("<{}> {text}", self.host.sim.player(player).name);
                self.broadcast(&line, Tone::Chat, now);
            }
            Request::Configure(change) if is_owner && !is_viewed => {
                self.config.write(&change).context("It holds for now only")?
            }
            Request::Configure(_) => {}
            Request::AddMarker { name, at } => self.host.add_marker(caller, &name, at)?,
            Request::RemoveMarker(name) => self.host.remove_marker(caller, &name)?,
            Request::SetDifficulty(difficulty) => _ = self.host.run(caller, Command::Difficulty(difficulty))?,
            Request::SetRule(rule, value) => {
                _ = self.host.run(caller, Command::GameRule { rule, value: Some(value) })?
            }
            Request::Do(action) => self.host.sim.acting(player).perform(action)?,
            Request::Edit(edit) => self.press_editing_key(seat, edit, now)?,
            Request::ListPlaces => self.list_places(seat)?,
            Request::Search(query) => self.search(seat, query)?,
            Request::GoTo(listed) => self.go_to(seat, listed)?,
            // `handle_request` pushes the arcade's screen.
            Request::Arcade => {}
            Request::Machine(_) if is_viewed => bail!(ONLY_VIEWED),
            Request::Machine(key) => self.press_machine_key(seat, key, now)?,
            _ if !is_owner => bail!("Only the host can do that"),
            Request::Screenshot if is_viewed => self.explain_screenshot(seat, now),
            _ if is_viewed => bail!(ONLY_VIEWED),
            Request::Screenshot => {
                let path = self.take_screenshot(seat)?;
                self.send_message(seat, &format!("Screenshot: {}", path.display()), Tone::Good, now);
            }
            Request::OpenPath(path) => return self.open_path(seat, path, now),
            Request::ShowHosting => return self.hosting_state(),
            Request::StartHosting(plan) => return self.start_hosting(plan),
            Request::StopHosting => return self.stop_hosting(),
            Request::ListWorlds => return self.list_worlds(),
            Request::RenameWorld { from, to } => return self.rename_world(seat, &from, &to),
            Request::DeleteWorld(name) => return self.delete_world(&name),
            Request::OpenWorld(name) => self.open_world(seat, &name)?,
            Request::CreateWorld(plan) => self.create_world(seat, &plan)?,
        }
        Ok(Reply::Done)
    }
}
