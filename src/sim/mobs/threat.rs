//! An attack that is coming, and what it does when it lands.

use glam::DVec3;

use super::{Mob, give_dose, hurt, ticks_in};
use crate::content::{Answer, Attack, AttackKind, Species};
use crate::sim::context::SimContext;
use crate::sim::{BlowOutcome, Damage, DamageCause, Difficulty, EntityId, Force, PlayerId};

/// What a mob shows of the attack that it is readying or making.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub kind: AttackKind,
    pub answer: Answer,
    /// The ticks until the attack is made. A charge that is under way has none left.
    pub ticks_left: u16,
    /// Where the target stood as the attack was begun. A charge goes through there, and an eruption is round it.
    pub aim: DVec3,
    /// How far the attack reaches, in blocks: from `aim` for an eruption or a missile, to each side of a charge's
    /// line, and else from the mob.
    pub radius: f64,
}

/// A blow lands this much further off than it is begun, in blocks.
pub(super) const LUNGE: f64 = 0.5;
/// A charge hits whoever comes this near the mob's body, in blocks.
pub(super) const CHARGE_MARGIN: f64 = 0.3;

impl Mob {
    /// The attack that is under way, or was made last.
    pub fn attack(&self) -> Option<&'static Attack> {
        self.species.attacks.get(usize::from(self.fight.attack))
    }

    /// How far an attack has been readied, from 0 to 1.
    pub fn readiness(&self) -> f32 {
        self.attack().map_or(0.0, |attack| (f32::from(self.windup) / f32::from(ticks_in(attack.windup))).min(1.0))
    }

    pub fn threat(&self) -> Option<Threat> {
        let attack = self.attack().filter(|_| self.windup > 0 || self.fight.dash_ticks > 0)?;
        let radius = match attack.kind {
            AttackKind::Strike => attack.range.end() + LUNGE,
            AttackKind::Charge => self.species.width / 2.0 + CHARGE_MARGIN,
            _ => attack.radius,
        };
        let ticks_left = if self.windup > 0 { ticks_in(attack.windup).saturating_sub(self.windup) } else { 0 };
        Some(Threat { kind: attack.kind, answer: attack.answer, ticks_left, aim: self.fight.aim, radius })
    }
}

/// Whom an attack is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Victim {
    Player(PlayerId),
    Mob(EntityId),
}

/// The factor for a hostile's damage, and the inverse of the factor for the time between its attacks.
pub(super) fn ferocity(difficulty: Difficulty, species: &Species) -> f64 {
    match difficulty {
        _ if !species.is_hostile() => 1.0,
        Difficulty::Peaceful | Difficulty::Easy => 0.65,
        Difficulty::Normal => 1.0,
        Difficulty::Hard => 1.4,
    }
}

/// The damage of an attack that comes from `from`.
pub(in crate::sim) fn blow_of(
    difficulty: Difficulty,
    species: &'static Species,
    attack: &Attack,
    from: DVec3,
) -> Damage {
    let amount = (f64::from(attack.damage) * ferocity(difficulty, species)).round() as u8;
    let force = match attack.kind {
        AttackKind::Slam | AttackKind::Eruption | AttackKind::Curse | AttackKind::Gaze => Force::Unblockable,
        _ if attack.is_heavy => Force::Heavy,
        _ => Force::Light,
    };
    Damage {
        force,
        knockback: attack.knockback,
        fire_seconds: attack.burns,
        ..Damage::from_point(amount, DamageCause::Mob(&species.name), from)
    }
}

/// Deals an attack's damage and, unless that is stopped, gives its effects.
pub(in crate::sim) fn land_attack(
    context: &mut SimContext,
    victim: Victim,
    attack: &Attack,
    damage: Damage,
) -> BlowOutcome {
    let outcome = match victim {
        Victim::Player(id) => context.acting(id).take_blow(damage),
        Victim::Mob(id) => {
            hurt(context, id, damage);
            BlowOutcome::Landed
        }
    };
    for &dose in attack.effects.iter().filter(|_| outcome == BlowOutcome::Landed) {
        match victim {
            Victim::Player(id) => context.acting(id).take_dose(dose),
            Victim::Mob(id) => give_dose(context, id, dose, damage.cause),
        }
    }
    outcome
}
