//! The part of a player's record that holds what they have earned, and what they are in the middle of.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::combat::CombatRecord;
use super::mob::MobRecord;
use super::place::{PosRecord, point};
use super::{name, named};
use crate::content::{Content, Dose};
use crate::sim::{
    ActiveEffect, Arrival, Experience, EyeTrail, FishingLine, Grapple, PORTAL_TICKS, Player, Soaring, Travel,
};

#[derive(Default, Serialize, Deserialize)]
pub struct JourneyRecord {
    experience: u32,
    /// Each effect's name, level and ticks left.
    effects: Vec<(String, u8, u32)>,
    combat: CombatRecord,
    mount: Option<MobRecord>,
    followed: Option<String>,
    has_seen_ending: bool,
    travel: TravelRecord,
    /// A grappling hook's anchor, and the ticks left.
    grapple: Option<([f64; 3], u32)>,
    is_gliding: bool,
    has_jumped_again: bool,
    was_jumping: bool,
    /// A fishing line's block of water, and its ticks.
    line: Option<(PosRecord, u32)>,
    /// Where an eye of ender was thrown from, its stronghold, and its age.
    eye_trail: Option<([f64; 3], PosRecord, u32)>,
}

#[derive(Default, Serialize, Deserialize)]
struct TravelRecord {
    in_portal: u32,
    has_arrived: bool,
    arrival: Option<ArrivalRecord>,
    recall: u32,
    last_ground: Option<PosRecord>,
    last_portal: Option<PosRecord>,
}

#[derive(Serialize, Deserialize)]
enum ArrivalRecord {
    Portal(PosRecord),
    Landing(PosRecord),
    Home,
}

impl JourneyRecord {
    pub fn of(player: &Player) -> Self {
        let Soaring { grapple, is_gliding, has_jumped_again, was_jumping } = player.soaring;
        Self {
            experience: player.experience.0,
            effects: player.effects.0.iter().map(|one| (one.effect.to_string(), one.level, one.ticks)).collect(),
            combat: CombatRecord::of(&player.combat),
            mount: player.mount.as_deref().map(MobRecord::of),
            followed: player.followed.clone(),
            has_seen_ending: player.has_seen_ending,
            travel: TravelRecord::of(player.travel),
            grapple: grapple.map(|grapple| (grapple.anchor.into(), grapple.ticks)),
            is_gliding,
            has_jumped_again,
            was_jumping,
            line: player.line.map(|line| (PosRecord::of(line.water), line.ticks)),
            eye_trail: player.eye_trail.map(|trail| (trail.from.into(), PosRecord::of(trail.stronghold), trail.age)),
        }
    }

    pub fn restore(self, player: &mut Player, content: &'static Content) -> Result<()> {
        player.experience = Experience(self.experience);
        for (name, level, ticks) in self.effects {
            let effect = named(&name)?;
            let is_possible = (1..=Dose::MAX_LEVEL).contains(&level) && ticks > 0 && !player.effects.has(effect);
            ensure!(is_possible, "it has an impossible effect");
            player.effects.0.push(ActiveEffect { effect, level, ticks });
        }
        player.combat = self.combat.restore()?;
        player.mount = self.mount.map(|mob| mob.restore(content).map(Box::new)).transpose()?;
        player.followed = self.followed.map(name).transpose()?;
        player.has_seen_ending = self.has_seen_ending;
        player.travel = self.travel.restore()?;
        let Self { is_gliding, has_jumped_again, was_jumping, .. } = self;
        player.soaring = Soaring { grapple: None, is_gliding, has_jumped_again, was_jumping };
        if let Some((anchor, ticks)) = self.grapple {
            player.soaring.grapple = Some(Grapple { anchor: point(anchor)?, ticks: ticks.min(Grapple::MAX_TICKS) });
        }
        if let Some((water, ticks)) = self.line {
            player.line = Some(FishingLine { water: water.restore()?, ticks });
        }
        if let Some((from, stronghold, age)) = self.eye_trail.filter(|&(.., age)| age < EyeTrail::LIFETIME) {
            player.eye_trail = Some(EyeTrail { from: point(from)?, stronghold: stronghold.restore()?, age });
        }
        Ok(())
    }
}

impl TravelRecord {
    fn of(Travel { in_portal, has_arrived, arrival, recall, last_ground, last_portal }: Travel) -> Self {
        let arrival = arrival.map(|arrival| match arrival {
            Arrival::Portal(place) => ArrivalRecord::Portal(PosRecord::of(place)),
            Arrival::Landing(place) => ArrivalRecord::Landing(PosRecord::of(place)),
            Arrival::Home => ArrivalRecord::Home,
        });
        let [last_ground, last_portal] = [last_ground, last_portal].map(|pos| pos.map(PosRecord::of));
        Self { in_portal, has_arrived, arrival, recall, last_ground, last_portal }
    }

    fn restore(self) -> Result<Travel> {
        Ok(Travel {
            in_portal: self.in_portal.min(PORTAL_TICKS),
            has_arrived: self.has_arrived,
            arrival: match self.arrival {
                Some(ArrivalRecord::Portal(place)) => Some(Arrival::Portal(place.restore()?)),
                Some(ArrivalRecord::Landing(place)) => Some(Arrival::Landing(place.restore()?)),
                Some(ArrivalRecord::Home) => Some(Arrival::Home),
                None => None,
            },
            recall: self.recall,
            last_ground: self.last_ground.map(PosRecord::restore).transpose()?,
            last_portal: self.last_portal.map(PosRecord::restore).transpose()?,
        })
    }
}
