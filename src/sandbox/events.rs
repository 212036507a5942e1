//! Turns the simulation's events into particles, sounds, messages and opened containers.

use std::time::Instant;

use super::Sandbox;
use crate::host::TimedEvent;
use crate::runtime::SeatId;
use crate::sim::{Damage, Difficulty, Event, EventKind, Player, PlayerId};
use crate::space::{Face, Look};
use crate::ui::Tone;
use crate::ui::widgets::text;

/// An eye that is thrown within this many blocks of a stronghold sinks.
const OVER_STRONGHOLD: f64 = 10.0;

impl Sandbox {
    pub(super) fn show_events(&mut self, now: Instant) {
        for TimedEvent { tick, event } in self.host.take_events() {
            self.particles[event.dimension].spawn_for(&event, tick);
            self.hear_event(&event, tick);
            self.show_event(event, now);
        }
    }

    /// Tells the players whom the event concerns. Returns `None` if its player has left.
    fn show_event(&mut self, event: Event, now: Instant) -> Option<()> {
        let sim = &self.host.sim;
        match event.kind {
            EventKind::Refused(id, refusal) => self.show_toast(id, &refusal.to_string(), Tone::Bad, now),
            EventKind::Halted(id, reason) => {
                let (position, time) = (sim.players.get(&id)?.body.position, self.since_epoch(now));
                self.ui_of(id)?.halt(reason.to_string(), position, time);
            }
            EventKind::Collected(id, stack) => {
                let total = sim.players.get(&id)?.inventory.count(&[stack.item]);
                self.show_toast(id, &format!("+{} {} ({total})", stack.count, stack.item.label()), Tone::Good, now);
            }
            EventKind::WornOut(id, item) => {
                self.tell(id, &format!("Your {} broke", item.label()), Tone::Bad, now);
            }
            EventKind::Opened(id, pos) => {
                let session = self.sessions.get_mut(&self.seat_of(id)?)?;
                session.ui.open_block(pos, &sim.dimensions[event.dimension].world);
            }
            EventKind::OpenedCart(id, cart) => self.ui_of(id)?.open_cart(cart),
            EventKind::Hurt(id, damage) => self.show_hurt(id, damage, now)?,
            EventKind::Died(id) => {
                let player = sim.players.get(&id)?;
                self.broadcast(
                    &format!("{} was killed by {}", player.name, player.killed_by.as_ref()?),
                    Tone::Bad,
                    now,
                );
            }
            EventKind::Hissed(id) => {
                let player = sim.players.get(&id)?;
                let side = direction_words(player.look, Look::along(event.at - player.body.position).yaw);
                self.show_toast(id, &format!("Hisssss{side}! Get away!"), Tone::Bad, now);
            }
            EventKind::Mob(mob_event) => self.show_mob_event(mob_event, event.at, now),
            EventKind::LevelReached(id, level) => self.show_toast(id, &format!("Level {level}"), Tone::Good, now),
            EventKind::Homed(id) => self.tell(id, "You will come back to life at this bed", Tone::Good, now),
            EventKind::Slept => self.broadcast(&format!("Good morning. It is day {}.", sim.sky.day), Tone::Good, now),
            EventKind::Achieved(id, goal) if self.sessions[&self.seat_of(id)?].ui.settings().goals => {
                let words =
                    self.with_keys(id, &format!("Advancement: {}. Press {{advancements}} to see all", goal.title))?;
                self.tell(id, &words, Tone::Good, now);
            }
            EventKind::OpenedTrades(id, villager) => self.ui_of(id)?.open_trades(villager),
            EventKind::Ending(id) => self.ui_of(id)?.show_ending(),
            EventKind::Arrived(id) => {
                let words = format!("You are in {}", event.dimension.label());
                self.show_toast(id, &words, Tone::Plain, now);
            }
            EventKind::EyeThrown { player, stronghold, has_shattered } => {
                let way = (stronghold.center() - event.at).with_y(0.0);
                let course = if way.length() < OVER_STRONGHOLD {
                    "sinks: the stronghold is here".to_owned()
                } else {
                    format!("flies {}", text::HEADINGS[Look::along(way).octant()])
                };
                let fate = if has_shattered { "It shatters" } else { "It comes back to you" };
                self.tell(player, &format!("The eye {course}. {fate}."), Tone::Plain, now);
            }
            EventKind::Achieved(..)
            | EventKind::Edited(..)
            | EventKind::Exploded
            | EventKind::Dug(..)
            | EventKind::Placed(..)
            | EventKind::Scooped(..)
            | EventKind::Ignited(_)
            | EventKind::Ate(_)
            | EventKind::Drank(_)
            | EventKind::Closed(_)
            | EventKind::Swung(_)
            | EventKind::Switched { .. }
            | EventKind::PistonMoved { .. }
            | EventKind::Dispensed
            | EventKind::Quenched
            | EventKind::ArrowShot
            | EventKind::ArrowLanded
            | EventKind::Thrown
            | EventKind::MobHurt { .. }
            | EventKind::MobDied { .. }
            | EventKind::Played { .. } => {}
        }
        Some(())
    }

    /// The words with each `{action}` replaced by the player's keys. `None` if the player has left.
    pub(super) fn with_keys(&self, player: PlayerId, words: &str) -> Option<String> {
        Some(text::with_keys(words, &self.sessions[&self.seat_of(player)?].ui.settings().keys))
    }

    fn show_hurt(&mut self, id: PlayerId, damage: Damage, now: Instant) -> Option<()> {
        let session = self.sessions.get_mut(&self.seat_of(id)?)?;
        let player = self.host.sim.player(id);
        let yaw = damage.from.map(|from| Look::along(from - player.body.position).yaw);
        session.effects.hurt_at = Some((self.host.sim.ticks, yaw));
        session.stillness.note_activity(self.host.sim.ticks);
        let side = yaw.map_or("", |yaw| direction_words(player.look, yaw));
        self.show_toast(id, &format!("Hurt by {}{side}", damage.cause), Tone::Bad, now);
        Some(())
    }

    /// Names what blocks a walk towards `side`, since that is hard to see in the top-down view.
    pub(super) fn explain_obstacle(&mut self, seat: SeatId, side: Face, now: Instant) {
        let (player, sim) = (self.sessions[&seat].player, &self.host.sim);
        if let Some(obstacle) = sim.player(player).obstacle(&sim.dimension_of(player).world, side) {
            self.show_toast(player, &obstacle.to_string(), Tone::Bad, now);
        }
    }

    pub(super) fn warn_of_night(&mut self, now: Instant) {
        let sim = &self.host.sim;
        if !sim.options.mob_spawning || sim.options.difficulty == Difficulty::Peaceful {
            return;
        }
        let is_at_risk = |player: &Player| player.is_vulnerable() && player.dimension.has_sky();
        let at_risk = sim.players.iter().filter(|(_, player)| is_at_risk(player));
        for id in at_risk.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.tell(id, "The sun is setting. Monsters come out in the dark.", Tone::Plain, now);
        }
    }
}

/// The words for the direction `yaw` as seen by someone who looks along `look`. They follow a noun, so start with a
/// space.
pub(super) fn direction_words(look: Look, yaw: f64) -> &'static str {
    match look.yaw_to(yaw) {
        -45.0..=45.0 => " ahead",
        45.0..=135.0 => " on your right",
        -135.0..=-45.0 => " on your left",
        _ => " behind you",
    }
}
