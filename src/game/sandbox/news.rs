//! Telling players what has happened.

use std::time::Instant;

use super::{Participant, Sandbox};
use crate::game::console::Answer;
use crate::game::{Notice, Request, SeatId};
use crate::sim::{Damage, Difficulty, Event, EventKind, PlayerId};
use crate::space::{Face, Look};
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
            self.requests.push_back(Request::Bell(seat));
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

    pub(super) fn spread_news(&mut self, now: Instant) {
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
                    self.requests.extend(self.seat_of(player).map(|seat| Request::Dismiss(seat, why)));
                }
                Notice::Finished(player, answer) => {
                    self.seat_of(player).into_iter().for_each(|seat| self.pass_on(seat, answer.clone(), now));
                }
            }
        }
        for event in self.host.take_events() {
            self.announce(event, now);
        }
    }

    /// From above it is hard to see what is in the way.
    pub(super) fn explain_obstacle(&mut self, seat: SeatId, side: Face, now: Instant) {
        let (player, sim) = (self.participants[&seat].player, &self.host.sim);
        if let Some(obstacle) = sim.player(player).obstacle(&sim.dimension.world, side) {
            self.remark(player, &obstacle.to_string(), Tone::Bad, now);
        }
    }

    pub(super) fn warn_of_night(&mut self, now: Instant) {
        let sim = &self.host.sim;
        let is_dangerous = sim.options.mob_spawning && sim.options.difficulty != Difficulty::Peaceful;
        let at_risk = self.participants.iter().filter(|(_, at)| is_dangerous && !sim.player(at.player).is_creative());
        for seat in at_risk.map(|(&seat, _)| seat).collect::<Vec<_>>() {
            self.tell(seat, "The sun is setting. Monsters come out in the dark.", Tone::Plain, now);
        }
    }

    fn announce(&mut self, event: Event, now: Instant) -> Option<()> {
        let sim = &self.host.sim;
        match event.kind {
            EventKind::Refused(id, refusal) => self.remark(id, &refusal.to_string(), Tone::Bad, now),
            EventKind::Collected(id, stack) => {
                let total = sim.players.get(&id)?.inventory.count(&[stack.item]);
                self.remark(id, &format!("+{} {} ({total})", stack.count, stack.item.label()), Tone::Good, now);
            }
            EventKind::WornOut(id, item) => {
                self.tell(self.seat_of(id)?, &format!("Your {} broke", item.label()), Tone::Bad, now);
            }
            EventKind::Opened(id, pos) => {
                let participant = self.participants.get_mut(&self.seat_of(id)?)?;
                participant.ui.open_block(pos, &sim.dimension.world);
            }
            EventKind::Hurt(id, damage) => self.show_hurt(id, damage, now)?,
            EventKind::Died(id) => {
                let player = sim.players.get(&id)?;
                self.tell_all(&format!("{} was killed by {}", player.name, player.killed_by.as_ref()?), Tone::Bad, now);
            }
            EventKind::Hissed(id) => {
                let player = sim.players.get(&id)?;
                let side = side(player.look, Look::along(event.at - player.body.position).yaw);
                self.remark(id, &format!("Hisssss{side}! Get away!"), Tone::Bad, now);
            }
            EventKind::Homed(id) => {
                self.tell(self.seat_of(id)?, "You will come back to life at this bed", Tone::Good, now)
            }
            EventKind::Slept => self.tell_all(&format!("Good morning. It is day {}.", sim.sky.day), Tone::Good, now),
            EventKind::Achieved(id, _) if self.participants[&self.seat_of(id)?].ui.settings().goals => {
                let is_last = sim.player(id).goal(sim.dimension.world.content).is_none();
                let praise = if is_last { "That was the last goal. The world is yours." } else { "Goal reached" };
                self.remark(id, praise, Tone::Good, now);
            }
            EventKind::Achieved(..) | EventKind::Edited(..) | EventKind::Exploded | EventKind::MobDied => {}
        }
        Some(())
    }

    fn show_hurt(&mut self, id: PlayerId, damage: Damage, now: Instant) -> Option<()> {
        let participant = self.participants.get_mut(&self.seat_of(id)?)?;
        let player = self.host.sim.player(id);
        let yaw = damage.from.map(|from| Look::along(from - player.body.position).yaw);
        participant.feedback.hurt_at = Some((self.host.sim.ticks, yaw));
        let side = yaw.map_or("", |yaw| side(player.look, yaw));
        self.remark(id, &format!("Hurt by {}{side}", damage.cause), Tone::Bad, now);
        Some(())
    }

    /// Shows a passing remark in place of the last one.
    pub(super) fn remark(&mut self, player: PlayerId, text: &str, tone: Tone, now: Instant) {
        let time = self.since_epoch(now);
        let seated = self.participants.values_mut().filter(|participant| participant.player == player);
        seated.for_each(|participant| participant.ui.notify(text, tone, time));
    }

    fn seat_of(&self, player: PlayerId) -> Option<SeatId> {
        self.participants.iter().find(|(_, participant)| participant.player == player).map(|(&seat, _)| seat)
    }
}

/// Where `yaw` lies for someone, to follow what is there.
fn side(look: Look, yaw: f64) -> &'static str {
    match look.yaw_to(yaw) {
        -45.0..=45.0 => " ahead",
        45.0..=135.0 => " on your right",
        -135.0..=-45.0 => " on your left",
        _ => " behind you",
    }
}
