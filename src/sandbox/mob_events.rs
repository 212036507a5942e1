//! Turns what mobs do into messages.

use std::time::Instant;

use glam::DVec3;

use super::Sandbox;
use super::events::direction_words;
use crate::content::{Answer, MobBehaviour, Species};
use crate::sim::{MobEvent, PlayerId, Warning};
use crate::space::{DimensionId, Look};
use crate::ui::Tone;

/// The players within this many blocks of a village's bell are told what happens there.
const VILLAGE_RANGE: f64 = 96.0;

/// Who is told of an event.
enum Audience {
    /// One player, by a toast. An action's name in braces stands for their key.
    ToastFor(PlayerId),
    Player(PlayerId),
    Village,
    Everyone,
}

impl Sandbox {
    pub(super) fn show_mob_event(&mut self, event: MobEvent, at: DVec3, now: Instant) {
        let Some((audience, text, tone)) = self.describe_mob_event(event, at) else { return };
        match audience {
            Audience::ToastFor(id) => {
                if let Some(text) = self.with_keys(id, &text) {
                    self.show_toast(id, &text, tone, now);
                }
            }
            Audience::Player(id) => self.tell(id, &text, tone, now),
            Audience::Village => self.tell_village(at, &text, tone, now),
            Audience::Everyone => self.broadcast(&text, tone, now),
        }
    }

    /// `None` for an event that is not put into words, or whose player has left.
    fn describe_mob_event(&self, event: MobEvent, at: DVec3) -> Option<(Audience, String, Tone)> {
        use Audience::{Everyone, Player, ToastFor, Village};
        let name = |species: &Species| species.name.replace('_', " ");
        Some(match event {
            MobEvent::Warned(id, warning) => (ToastFor(id), self.warning_words(id, warning, at)?, Tone::Bad),
            MobEvent::InCloud(id) => {
                (ToastFor(id), "You stand in a cloud of breath: walk out of it!".into(), Tone::Bad)
            }
            MobEvent::Saddled(id) => (ToastFor(id), "Saddled: {place} gets on".into(), Tone::Good),
            MobEvent::Blocked(id) => (ToastFor(id), "Blocked".into(), Tone::Good),
            MobEvent::GuardBroken(id) => {
                (ToastFor(id), "That was too heavy: your shield is knocked aside".into(), Tone::Bad)
            }
            MobEvent::Glanced(id, species) => {
                let advice = match species.behaviour {
                    MobBehaviour::Dragon => "use a sword while it is down",
                    _ => "strike as it attacks, or just after",
                };
                (ToastFor(id), format!("It glances off: {advice}"), Tone::Plain)
            }
            MobEvent::Treated(id, species, left) => {
                (ToastFor(id), format!("The {} likes that: {left} more will tame it", name(species)), Tone::Good)
            }
            MobEvent::Tamed(id, species) => {
                let advice = match species.behaviour {
                    MobBehaviour::Mount => "saddle it to ride",
                    _ => "{place} has it sit or follow",
                };
                (ToastFor(id), format!("The {} is yours: {advice}", name(species)), Tone::Good)
            }
            MobEvent::Commanded { player, species, is_sitting } => {
                let action = if is_sitting { "sits and waits" } else { "follows you" };
                (ToastFor(player), format!("Your {} {action}", name(species)), Tone::Good)
            }
            MobEvent::Saved(id, item) => (Player(id), format!("Your {} saved your life", item.label()), Tone::Good),
            MobEvent::PetDied(id, species) => (Player(id), format!("Your {} has died", name(species)), Tone::Bad),
            MobEvent::BossSlain(species) => (Everyone, format!("The {} is slain", species.label()), Tone::Good),
            MobEvent::Arrived(species) => {
                (Village, format!("A new {} has come to the village", name(species)), Tone::Good)
            }
            MobEvent::SiegeBegan => {
                (Village, "The bell rings: raiders are coming! Defend the village.".into(), Tone::Bad)
            }
            MobEvent::WaveCame { wave, from } => {
                (Village, format!("Wave {wave} comes from the {}", from.name()), Tone::Bad)
            }
            MobEvent::SiegeEnded { is_won: true } => {
                (Village, "The siege is over, and the village rewards its defenders".into(), Tone::Good)
            }
            MobEvent::SiegeEnded { is_won: false } => {
                (Village, "The raiders are gone unbeaten, and there is no reward".into(), Tone::Bad)
            }
            MobEvent::Puffed(_) | MobEvent::Shocked { .. } => return None,
        })
    }

    /// `Hoglin lowers its tusks on your left: step aside!`
    fn warning_words(&self, id: PlayerId, Warning { species, text, answer }: Warning, at: DVec3) -> Option<String> {
        let player = self.host.sim.players.get(&id)?;
        let yaw = Look::along(at - player.body.position).yaw;
        let side = direction_words(player.look, yaw);
        let degrees_aside = player.look.yaw_to(yaw).abs();
        let advice = answer.map_or("", |answer| match answer {
            Answer::StepAside if (45.0..135.0).contains(&degrees_aside) => ": get out of its path",
            Answer::StepAside => ": step aside",
            Answer::Block if degrees_aside > 90.0 => ": turn and block",
            Answer::Block if player.sneaking => ": face it with your shield",
            Answer::Block => ": {sneak} raises your shield",
            Answer::StrikeFirst => ": strike it first",
            Answer::BackAway if degrees_aside > 45.0 => ": get away",
            Answer::BackAway => ": back away",
            Answer::CloseIn => ": close in",
            Answer::Hide => ": get out of its sight",
            Answer::LookAway => ": look away",
            Answer::Deflect => ": hit the ball back",
        });
        Some(format!("{} {text}{side}{advice}!", species.label()))
    }

    /// Sieges happen only in the overworld.
    fn tell_village(&mut self, bell: DVec3, text: &str, tone: Tone, now: Instant) {
        let players = self.host.sim.players.iter();
        let near = players.filter(|(_, player)| {
            player.dimension == DimensionId::Overworld && player.body.position.distance(bell) <= VILLAGE_RANGE
        });
        for id in near.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.tell(id, text, tone, now);
        }
    }
}
