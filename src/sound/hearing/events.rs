//! The sound that each event makes.

use glam::DVec3;

use super::bodies::mob_cue;
use super::own;
use crate::content::property::OPEN;
use crate::content::{Behaviour, MobVoice, SoundMaterial, State};
use crate::sim::{Event, EventKind, MobEvent, PlayerId, Sim};
use crate::sound::{BlockSound, Cue, Instrument, MobCall, Sound, SoundEffect};

/// The sound of an event to `listener`, if it has one. `tick` is when the event happened.
pub fn cue_for(sim: &Sim, listener: PlayerId, event: &Event, tick: u64) -> Option<Cue> {
    use SoundEffect::*;
    let effect = |effect| Cue::at(Sound::Effect(effect), event.at);
    let block = |state: &State, sound| match state.is_fluid() {
        true => effect(Bucket),
        false => Cue::at(Sound::Block(state.block.material(), sound), event.at),
    };
    // Players need no caption for what they do themselves, and what happens to their body has no side.
    let done_by = |player, cue: Cue| Cue { caption: cue.caption.filter(|_| player != listener), ..cue };
    let felt_by = |player, sound| if player == listener { own(effect(sound)) } else { effect(sound) };
    let told_to = |player, sound| (player == listener).then(|| own(effect(sound)));
    let is_chest = |state: &State| matches!(state.behaviour(), Behaviour::Chest | Behaviour::TrappedChest);
    Some(match event.kind {
        EventKind::Dug(player, state) => done_by(player, block(state, BlockSound::Break)),
        EventKind::Placed(player, state) => done_by(player, block(state, BlockSound::Place)),
        EventKind::Scooped(player, _) => done_by(player, effect(Bucket)),
        EventKind::Ignited(player) => felt_by(player, Flint),
        EventKind::Ate(player) => felt_by(player, Eat),
        EventKind::Drank(player) => felt_by(player, Drink),
        EventKind::Hurt(player, _) => felt_by(player, Hurt),
        EventKind::Died(player) => felt_by(player, Death),
        EventKind::Collected(player, _) => felt_by(player, PickUp),
        EventKind::WornOut(player, _) => felt_by(player, ToolBreaks),
        EventKind::Arrived(player) => felt_by(player, Travel),
        EventKind::EyeThrown { player, .. } => felt_by(player, Throw),
        EventKind::LevelReached(player, _) => told_to(player, LevelUp)?,
        EventKind::Achieved(player, _) => told_to(player, Advancement)?,
        EventKind::Opened(player, pos) => {
            is_chest(sim.dimensions[event.dimension].world.get(pos)).then(|| done_by(player, effect(ChestOpens)))?
        }
        EventKind::OpenedCart(player, _) => felt_by(player, ChestOpens),
        EventKind::Closed(state) => is_chest(state).then(|| effect(ChestShuts))?,
        EventKind::Swung(state) => effect(match (state.block.material(), state.is(OPEN)) {
            (SoundMaterial::Metal, true) => MetalDoorOpens,
            (SoundMaterial::Metal, false) => MetalDoorShuts,
            (_, true) => DoorOpens,
            (_, false) => DoorShuts,
        }),
        EventKind::Switched { is_on } => effect(if is_on { SwitchOn } else { SwitchOff }),
        EventKind::PistonMoved { is_extending } => effect(if is_extending { PistonOut } else { PistonIn }),
        EventKind::Dispensed => effect(Dispense),
        EventKind::Quenched => effect(Quench),
        EventKind::ArrowShot => effect(Bow),
        EventKind::ArrowLanded => effect(ArrowLands),
        EventKind::Thrown => effect(Throw),
        EventKind::Exploded => effect(Explosion),
        EventKind::Hissed(_) => effect(Hiss),
        EventKind::Played { instrument, note } => Cue { beat: Some(tick), ..note_cue(instrument, note, event.at)? },
        EventKind::MobHurt { species, is_young } => mob_cue(species, is_young, MobCall::Hurt, event.at),
        EventKind::MobDied { species, is_young } => mob_cue(species, is_young, MobCall::Death, event.at),
        EventKind::OpenedTrades(player, villager) => {
            let entity = sim.dimensions[event.dimension].entities.get(&villager)?;
            done_by(player, mob_cue(entity.mob()?.species, false, MobCall::Idle, entity.body.center()))
        }
        EventKind::Mob(ref mob_event) => match *mob_event {
            MobEvent::Warned(_, warning) => mob_cue(warning.species, false, MobCall::Idle, event.at),
            MobEvent::Treated(_, species, _) | MobEvent::Tamed(_, species) | MobEvent::Commanded { species, .. } => {
                mob_cue(species, false, MobCall::Idle, event.at)
            }
            MobEvent::Blocked(player) => felt_by(player, Parry),
            MobEvent::GuardBroken(player) => felt_by(player, ToolBreaks),
            MobEvent::Saved(player, _) => felt_by(player, Advancement),
            MobEvent::Glanced(player, _) => done_by(player, effect(Parry)),
            MobEvent::Saddled(player) => {
                done_by(player, Cue::at(Sound::Block(SoundMaterial::Wool, BlockSound::Place), event.at))
            }
            MobEvent::SiegeBegan | MobEvent::WaveCame { .. } => effect(Bell),
            MobEvent::Puffed(_) => effect(Puff),
            MobEvent::Shocked { .. } => effect(Shock),
            MobEvent::InCloud(_)
            | MobEvent::PetDied(..)
            | MobEvent::BossSlain(_)
            | MobEvent::Arrived(_)
            | MobEvent::SiegeEnded { .. } => return None,
        },
        EventKind::Refused(..)
        | EventKind::Halted(..)
        | EventKind::Edited(..)
        | EventKind::Homed(_)
        | EventKind::Slept
        | EventKind::Ending(_) => return None,
    })
}

/// A note block under a mob's head has that mob's voice. Under a player's head it is silent.
fn note_cue(instrument: &str, note: u8, at: DVec3) -> Option<Cue> {
    const HIGHEST_NOTE: u8 = 24;

    let played = Cue::at(Sound::Note(instrument.parse().unwrap_or(Instrument::Harp), note.min(HIGHEST_NOTE)), at);
    let (voice, pitch) = match instrument {
        "zombie" => (MobVoice::Groan, 1.0),
        "skeleton" => (MobVoice::Rattle, 1.0),
        "wither_skeleton" => (MobVoice::Rattle, 0.75),
        "creeper" => (MobVoice::Hiss, 1.0),
        "dragon" => (MobVoice::Roar, 1.0),
        "piglin" => (MobVoice::Grunt, 1.2),
        "custom_head" => return None,
        _ => return Some(played),
    };
    Some(Cue { sound: Sound::Mob(voice, MobCall::Idle), pitch, ..played })
}
