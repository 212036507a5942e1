//! Telling players what has happened.

use std::time::Instant;

use super::{Participant, Sandbox};
use crate::host::Notice;
use crate::host::commands::Answer;
use crate::runtime::{LoopRequest, SeatId};
use crate::sim::PlayerId;
use crate::ui::Tone;

/// An answer of more lines is run together, so that its start does not scroll out of a small window.
const MAX_LINES: usize = 6;

impl Sandbox {
    /// Adds to one seat's messages. Chat and bad news ring its bell, if that is on.
    pub(super) fn tell(&mut self, seat: SeatId, text: &str, tone: Tone, now: Instant) {
        let time = self.since_epoch(now);
        let Some(Participant { ui, .. }) = self.participants.get_mut(&seat) else { return };
        ui.say(text, tone, time);
        if ui.settings().bell && matches!(tone, Tone::Chat | Tone::Bad) {
            self.requests.push_back(LoopRequest::Bell(seat));
        }
    }

    pub(super) fn tell_all(&mut self, text: &str, tone: Tone, now: Instant) {
        for seat in self.participants.keys().copied().collect::<Vec<_>>() {
            self.tell(seat, text, tone, now);
        }
    }

    /// It may name the host's files, so only operators and the log get it in full.
    pub(super) fn report_trouble(&mut self, text: &str, now: Instant) {
        (self.log)(text);
        for seat in self.participants.keys().copied().collect::<Vec<_>>() {
            let is_operator = self.caller(seat).is_operator;
            let told = if is_operator { text } else { "The server has trouble with its saved world. Tell its host." };
            self.tell(seat, told, Tone::Bad, now);
        }
    }

    pub(super) fn pass_on(&mut self, seat: SeatId, answer: Answer, now: Instant) {
        match answer {
            Answer::Lines(lines) if lines.is_empty() => self.tell(seat, "(nothing)", Tone::Plain, now),
            Answer::Lines(lines) => {
                let gap = if lines.len() > MAX_LINES { ", " } else { "\n" };
                self.tell(seat, &lines.join(gap), Tone::Plain, now);
            }
            Answer::Remark(remark) => self.tell(seat, &remark, Tone::Good, now),
            Answer::Later => {}
        }
    }

    pub(super) fn show_notices(&mut self, now: Instant) {
        while let Some(notice) = self.host.next_notice() {
            match notice {
                Notice::Saved => {
                    self.refused_quit = None;
                    let time = self.since_epoch(now);
                    self.participants.values_mut().for_each(|seated| seated.ui.notify("Saved", Tone::Good, time));
                }
                Notice::SaveFailed(cause) => {
                    self.report_trouble(&format!("Not saved: {cause}. The game goes on, and will try again."), now);
                }
                Notice::Damaged(damage) => self.report_trouble(&damage, now),
                Notice::Advice(text) => {
                    (self.log)(&text);
                    let owner = self.participants.iter().find(|(_, seated)| seated.is_owner).map(|(&seat, _)| seat);
                    owner.into_iter().for_each(|seat| self.tell(seat, &text, Tone::Plain, now));
                }
                Notice::Announcement(text) => self.tell_all(&text, Tone::Plain, now),
                Notice::Expelled(player, why) => {
                    self.requests.extend(self.seat_of(player).map(|seat| LoopRequest::Dismiss(seat, why)));
                }
                Notice::Finished(player, answer) => {
                    self.seat_of(player).into_iter().for_each(|seat| self.pass_on(seat, answer.clone(), now));
                }
            }
        }
    }

    /// Shows a passing remark in place of the last one.
    pub(super) fn remark(&mut self, player: PlayerId, text: &str, tone: Tone, now: Instant) {
        let time = self.since_epoch(now);
        let seated = self.participants.values_mut().filter(|participant| participant.player == player);
        seated.for_each(|participant| participant.ui.notify(text, tone, time));
    }

    pub(super) fn seat_of(&self, player: PlayerId) -> Option<SeatId> {
        self.participants.iter().find(|(_, participant)| participant.player == player).map(|(&seat, _)| seat)
    }
}
