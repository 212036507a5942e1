//! Messages to players: chat, the output of commands, and the host's notices.

use std::time::Instant;

use super::{PlayerSession, Sandbox};
use crate::host::Notice;
use crate::host::commands::CommandOutput;
use crate::runtime::{LoopRequest, SeatId};
use crate::sim::PlayerId;
use crate::ui::{Tone, Ui};

/// An answer of more lines is run together, so that its start does not scroll out of a small window.
const MAX_LINES: usize = 6;

impl Sandbox {
    /// Adds to one seat's messages. Chat and bad news ring its bell, if that is on.
    pub(super) fn send_message(&mut self, seat: SeatId, text: &str, tone: Tone, now: Instant) {
        let time = self.since_epoch(now);
        let Some(PlayerSession { ui, .. }) = self.sessions.get_mut(&seat) else { return };
        ui.say(text, tone, time);
        if ui.settings().bell && matches!(tone, Tone::Chat | Tone::Bad) {
            self.requests.push_back(LoopRequest::Bell(seat));
        }
    }

    /// Adds to a player's messages, unless they have left.
    pub(super) fn tell(&mut self, player: PlayerId, text: &str, tone: Tone, now: Instant) {
        if let Some(seat) = self.seat_of(player) {
            self.send_message(seat, text, tone, now);
        }
    }

    pub(super) fn broadcast(&mut self, text: &str, tone: Tone, now: Instant) {
        for seat in self.sessions.keys().copied().collect::<Vec<_>>() {
            self.send_message(seat, text, tone, now);
        }
    }

    /// Reports an error about the saved world. It may name files, so only operators and the log get it in full.
    pub(super) fn report_save_error(&mut self, text: &str, now: Instant) {
        (self.log)(text);
        for seat in self.sessions.keys().copied().collect::<Vec<_>>() {
            let is_operator = self.caller(seat).is_operator;
            let told = if is_operator { text } else { "The server has trouble with its saved world. Tell its host." };
            self.send_message(seat, told, Tone::Bad, now);
        }
    }

    pub(super) fn show_output(&mut self, seat: SeatId, output: CommandOutput, now: Instant) {
        match output {
            CommandOutput::Lines(lines) if lines.is_empty() => self.send_message(seat, "(nothing)", Tone::Plain, now),
            CommandOutput::Lines(lines) => {
                let gap = if lines.len() > MAX_LINES { ", " } else { "\n" };
                self.send_message(seat, &lines.join(gap), Tone::Plain, now);
            }
            CommandOutput::Feedback(text) => self.send_message(seat, &text, Tone::Good, now),
            CommandOutput::Pending => {}
        }
    }

    pub(super) fn show_notices(&mut self, now: Instant) {
        while let Some(notice) = self.host.next_notice() {
            match notice {
                Notice::Saved => {
                    self.refused_quit = None;
                    let time = self.since_epoch(now);
                    for session in self.sessions.values_mut() {
                        session.ui.show_toast("Saved", Tone::Good, time);
                    }
                }
                Notice::SaveFailed(cause) => {
                    self.report_save_error(&format!("Not saved: {cause}. The game goes on, and will try again."), now);
                }
                Notice::Damaged(damage) => self.report_save_error(&damage, now),
                Notice::Advice(text) => {
                    (self.log)(&text);
                    if let Some((&seat, _)) = self.sessions.iter().find(|(_, session)| session.is_owner) {
                        self.send_message(seat, &text, Tone::Plain, now);
                    }
                }
                Notice::Announcement(text) => self.broadcast(&text, Tone::Plain, now),
                Notice::Found(player, label) => {
                    self.tell(player, &format!("Found: {label}. It is on your map."), Tone::Good, now);
                }
                Notice::Kicked(player, why) => {
                    if let Some(seat) = self.seat_of(player) {
                        self.requests.push_back(LoopRequest::Kick(seat, why));
                    }
                }
                Notice::Finished(player, output) => {
                    if let Some(ui) = self.ui_of(player) {
                        ui.clear_toast();
                    }
                    if let Some(seat) = self.seat_of(player) {
                        self.show_output(seat, output, now);
                    }
                }
            }
        }
    }

    /// Shows the player a toast: a short-lived line that replaces the last one and stays out of the message log.
    pub(super) fn show_toast(&mut self, player: PlayerId, text: &str, tone: Tone, now: Instant) {
        let time = self.since_epoch(now);
        if let Some(ui) = self.ui_of(player) {
            ui.show_toast(text, tone, time);
        }
    }

    /// `None` if the player has left.
    pub(super) fn ui_of(&mut self, player: PlayerId) -> Option<&mut Ui> {
        self.sessions.values_mut().find(|session| session.player == player).map(|session| &mut session.ui)
    }

    pub(super) fn seat_of(&self, player: PlayerId) -> Option<SeatId> {
        self.sessions.iter().find(|(_, session)| session.player == player).map(|(&seat, _)| seat)
    }
}
