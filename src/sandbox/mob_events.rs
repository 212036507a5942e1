//! Turns what mobs do into messages.

use std::time::Instant;

use glam::DVec3;

use super::Sandbox;
use super::events::direction_words;
use crate::content::{Answer, MobBehaviour, Species};
use crate::sim::{MobEvent, PlayerId, Warning};
use crate::space::{DimensionId, Look};
use crate::ui::Tone;

/// The players within this many blocks of a siege or of a guardian's end are told of it.
const NEWS_RANGE: f64 = 96.0;

impl Sandbox {
    /// Returns `None` if the event's player has left.
    pub(super) fn show_mob_event(&mut self, event: MobEvent, at: DVec3, now: Instant) -> Option<()> {
        let name = |species: &Species| species.name.replace('_', " ");
        let (id, text, tone) = match event {
            MobEvent::Warned(id, warning) => (id, self.warning_words(id, warning, at)?, Tone::Bad),
            MobEvent::InCloud(id) => (id, "You stand in a cloud of breath: walk out of it!".to_owned(), Tone::Bad),
            MobEvent::Saddled(id) => (id, "Saddled: {place} gets on".to_owned(), Tone::Good),
            MobEvent::Blocked(id) => (id, "Blocked".to_owned(), Tone::Good),
            MobEvent::GuardBroken(id) => (id, "That was too heavy: your shield is knocked aside".to_owned(), Tone::Bad),
            MobEvent::Glanced(id, species) => {
                let advice = if species.behaviour == MobBehaviour::Dragon {
                    "use a sword while it is down"
                } else {
                    "strike as it attacks, or just after"
                };
                (id, format!("It glances off: {advice}"), Tone::Plain)
            }
            MobEvent::Treated(id, species, left) => {
                (id, format!("The {} likes that: {left} more will tame it", name(species)), Tone::Good)
            }
            MobEvent::Tamed(id, species) => {
                let advice = if species.behaviour == MobBehaviour::Mount {
                    "saddle it to ride"
                } else {
                    "{place} has it sit or follow"
                };
                (id, format!("The {} is yours: {advice}", name(species)), Tone::Good)
            }
            MobEvent::Commanded { player, species, is_sitting } => (
                player,
                format!("Your {} {}", name(species), if is_sitting { "sits and waits" } else { "follows you" }),
                Tone::Good,
            ),
            MobEvent::Saved(id, item) => {
                self.send_message(
                    self.seat_of(id)?,
                    &format!("Your {} saved your life", item.label()),
                    Tone::Good,
                    now,
                );
                return Some(());
            }
            MobEvent::PetDied(id, species) => {
                self.send_message(self.seat_of(id)?, &format!("Your {} has died", name(species)), Tone::Bad, now);
                return Some(());
            }
            MobEvent::BossSlain(species) => {
                self.broadcast(&format!("The {} is slain", species.label()), Tone::Good, now);
                return Some(());
            }
            MobEvent::Arrived(species) => {
                return self.tell_village(
                    at,
                    &format!("A new {} has come to the village", name(species)),
                    Tone::Good,
                    now,
                );
            }
            MobEvent::SiegeBegan => {
                return self.tell_village(
                    at,
                    "The bell rings: raiders are coming! Defend the village.",
                    Tone::Bad,
                    now,
                );
            }
            MobEvent::WaveCame { wave, from } => {
                return self.tell_village(at, &format!("Wave {wave} comes from the {}", from.name()), Tone::Bad, now);
            }
            MobEvent::SiegeEnded { is_won: true } => {
                return self.tell_village(
                    at,
                    "The siege is over, and the village rewards its defenders",
                    Tone::Good,
                    now,
                );
            }
            MobEvent::SiegeEnded { is_won: false } => {
                return self.tell_village(at, "The raiders are gone unbeaten, and there is no reward", Tone::Bad, now);
            }
            MobEvent::Puffed(_) | MobEvent::Shocked { .. } => return Some(()),
        };
        let text = self.with_keys(id, &text)?;
        self.show_toast(id, &text, tone, now);
        Some(())
    }

    /// `Hoglin lowers its tusks on your left: step aside!`
    fn warning_words(&self, id: PlayerId, Warning { species, text, answer }: Warning, at: DVec3) -> Option<String> {
        let player = self.host.sim.players.get(&id)?;
        let yaw = Look::along(at - player.body.position).yaw;
        let side = direction_words(player.look, yaw);
        let is_beside = (45.0..135.0).contains(&player.look.yaw_to(yaw).abs());
        let advice = answer.map_or("", |answer| match answer {
            Answer::StepAside if is_beside => ": get out of its path",
            Answer::StepAside => ": step aside",
            Answer::Block if player.look.yaw_to(yaw).abs() > 90.0 => ": turn and block",
            Answer::Block if player.sneaking => ": face it with your shield",
            Answer::Block => ": {sneak} raises your shield",
            Answer::StrikeFirst => ": strike it first",
            Answer::BackAway if player.look.yaw_to(yaw).abs() > 45.0 => ": get away",
            Answer::BackAway => ": back away",
            Answer::CloseIn => ": close in",
            Answer::Hide => ": get out of its sight",
            Answer::LookAway => ": look away",
            Answer::Deflect => ": hit the ball back",
        });
        Some(format!("{} {text}{side}{advice}!", species.label()))
    }

    /// Sieges happen only in the overworld.
    fn tell_village(&mut self, bell: DVec3, text: &str, tone: Tone, now: Instant) -> Option<()> {
        let players = self.host.sim.players.iter();
        let near = players.filter(|(_, player)| {
            player.dimension == DimensionId::Overworld && player.body.position.distance(bell) <= NEWS_RANGE
        });
        for seat in near.filter_map(|(&id, _)| self.seat_of(id)).collect::<Vec<_>>() {
            self.send_message(seat, text, tone, now);
        }
        Some(())
    }
}
