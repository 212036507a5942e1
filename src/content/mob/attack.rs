//! The attacks of mobs. Each is shown coming, and has an answer.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{MobBehaviour, Offspring};
use crate::content::definition::{Definition, OneOrMore};
use crate::content::effect::Dose;
use crate::content::texture::Color;

const MAX_ATTACKS: usize = 8;
/// The longest `text`, in characters, so that a warning fits a line.
const MAX_TEXT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackKind {
    /// A blow, which lands if the target is still within reach.
    Strike,
    /// A jump towards the target, to come within reach.
    Pounce,
    /// A dash in a straight line through the place where the target stood as it was readied.
    Charge,
    Shoot,
    /// A shock to everyone around the mob.
    Slam,
    /// A shock to everyone around the place where the target stood as it was readied.
    Eruption,
    /// Harm to a target that the mob can still see.
    Curse,
    /// Harm to a target that faces the mob.
    Gaze,
    Summon,
    /// The mob regains `damage` points of health.
    Heal,
    /// A bomber's explosion.
    #[serde(skip)]
    Explode,
}

/// What a mob shoots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Missile {
    #[default]
    Arrow,
    /// A small ball that flies straight.
    Bolt,
    /// A slow ball that bursts, and that a blow sends back.
    Fireball,
    /// A lobbed flask that splashes.
    Flask,
    /// A slow ball that follows its target, and that a blow destroys.
    Seeker,
    /// A ball that leaves a cloud on the ground.
    Breath,
}

/// What a player does so that an attack comes to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    StepAside,
    /// Raising a shield.
    Block,
    /// Any blow stops an attack with this answer, whatever the difficulty and the mob.
    StrikeFirst,
    BackAway,
    CloseIn,
    /// Breaking the line of sight.
    Hide,
    LookAway,
    /// Striking the missile.
    Deflect,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AttackText {
    kind: AttackKind,
    text: Option<String>,
    answer: Option<Answer>,
    damage: Option<u8>,
    range: Option<OneOrMore<f64>>,
    radius: Option<f64>,
    windup: Option<f64>,
    recovery: Option<f64>,
    cooldown: Option<f64>,
    knockback: Option<f64>,
    #[serde(default)]
    heavy: bool,
    #[serde(default)]
    burns: u8,
    #[serde(default)]
    effects: Vec<Dose>,
    #[serde(default)]
    missile: Missile,
    count: Option<u8>,
    mob: Option<String>,
    color: Option<Color>,
}

/// Distances are in blocks, and times in seconds.
#[derive(Clone, Debug)]
pub struct Attack {
    pub kind: AttackKind,
    /// The words that follow the mob's name in a warning: `lowers its tusks`. An attack without them has no warning.
    pub text: Option<String>,
    pub answer: Answer,
    /// The health that it takes on normal difficulty.
    pub damage: u8,
    /// The distances to the target at which it is begun.
    pub range: RangeInclusive<f64>,
    /// How far a slam, an eruption, a splash or a cloud reaches.
    pub radius: f64,
    /// How long the mob stands still and shows it coming.
    pub windup: f64,
    /// How long the mob is stunned after it.
    pub recovery: f64,
    /// The time until the next attack on normal difficulty.
    pub cooldown: f64,
    /// How far it throws its victim, beside a plain blow.
    pub knockback: f64,
    /// It breaks a shield's guard, and armour counts for half.
    pub is_heavy: bool,
    /// How long its victim burns.
    pub burns: u8,
    pub effects: Vec<Dose>,
    pub missile: Missile,
    /// How many missiles are shot.
    pub count: u8,
    pub summons: Option<Offspring>,
    /// The colour of the mob's flash, of the missile, and of the marks on the ground.
    pub rgb: [u8; 3],
}

impl Attack {
    /// An attack with the usual figures of its kind.
    fn usual(kind: AttackKind, damage: u8) -> Self {
        use AttackKind::*;
        let (answer, range, windup, cooldown) = match kind {
            Strike => (Answer::Block, 0.0..=1.9, 0.5, 1.0),
            Pounce => (Answer::Block, 3.8..=5.0, 0.5, 1.0 / 3.0),
            Charge => (Answer::StepAside, 3.0..=10.0, 1.2, 2.0),
            Shoot => (Answer::Block, 0.0..=12.0, 1.0, 3.0),
            Slam => (Answer::BackAway, 0.0..=3.0, 1.4, 2.0),
            Eruption => (Answer::StepAside, 0.0..=14.0, 1.4, 2.0),
            Curse => (Answer::Hide, 0.0..=14.0, 2.5, 3.0),
            Gaze => (Answer::LookAway, 0.0..=14.0, 2.0, 2.0),
            Summon | Heal => (Answer::StrikeFirst, 0.0..=14.0, 2.0, 2.0),
            Explode => (Answer::BackAway, 0.0..=2.6, 2.0, 0.0),
        };
        Self {
            kind,
            text: None,
            answer,
            damage,
            range,
            windup,
            cooldown,
            radius: match kind {
                Slam => 3.5,
                Explode => 5.0,
                _ => 1.6,
            },
            recovery: 0.0,
            knockback: 1.0,
            is_heavy: false,
            burns: 0,
            effects: Vec::new(),
            missile: Missile::Arrow,
            count: 1,
            summons: None,
            rgb: [255, 236, 170],
        }
    }

    /// Whether the attack is a missile that splashes or lingers. It goes to where the target stood as it was begun.
    pub fn is_lobbed(&self) -> bool {
        self.kind == AttackKind::Shoot && matches!(self.missile, Missile::Flask | Missile::Breath)
    }

    /// The attacks of a mob whose definition lists none.
    pub(super) fn implied(behaviour: MobBehaviour, leaps: bool, damage: u8) -> Vec<Self> {
        let kinds: &[AttackKind] = match behaviour {
            MobBehaviour::Chaser if leaps => &[AttackKind::Strike, AttackKind::Pounce],
            MobBehaviour::Chaser | MobBehaviour::Guard => &[AttackKind::Strike],
            MobBehaviour::Archer => &[AttackKind::Shoot],
            MobBehaviour::Bomber => &[AttackKind::Explode],
            _ => &[],
        };
        kinds.iter().map(|&kind| Self::usual(kind, damage)).collect()
    }

    /// `damage` is the species' own, and `earlier` the species that an attack may summon.
    pub(super) fn read_all(texts: Vec<AttackText>, damage: u8, earlier: &[Definition]) -> Result<Vec<Self>> {
        ensure!((1..=MAX_ATTACKS).contains(&texts.len()), "a mob lists 1 to {MAX_ATTACKS} attacks");
        let read = |(number, text)| Self::read(text, damage, earlier).with_context(|| format!("in attack {number}"));
        (1..).zip(texts).map(read).collect()
    }

    fn read(text: AttackText, damage: u8, earlier: &[Definition]) -> Result<Self> {
        let usual = Self::usual(text.kind, damage);
        let number = |key: &str, given: Option<f64>, usual: f64, limits: RangeInclusive<f64>| {
            let value = given.unwrap_or(usual);
            ensure!(limits.contains(&value), "`{key}` is from {} to {}", limits.start(), limits.end());
            Ok(value)
        };
        let count = text.count.unwrap_or(1);
        ensure!((1..=8).contains(&count), "`count` is from 1 to 8");
        ensure!(text.burns <= 60, "`burns` is from 0 to 60");
        ensure!(text.damage.is_none_or(|damage| damage <= 100), "`damage` is from 0 to 100");
        ensure!(
            text.text.iter().all(|words| words.chars().count() <= MAX_TEXT),
            "`text` has up to {MAX_TEXT} characters"
        );
        ensure!(text.mob.is_some() == (text.kind == AttackKind::Summon), "a `summon`, and nothing else, needs `mob`");
        let implied_answer = match (text.kind, text.missile) {
            (AttackKind::Strike, _) if text.heavy => Answer::BackAway,
            (AttackKind::Shoot, Missile::Fireball) => Answer::Deflect,
            (AttackKind::Shoot, Missile::Flask | Missile::Breath) => Answer::StepAside,
            _ => usual.answer,
        };
        let range = match text.range {
            Some(OneOrMore::One(most)) => OneOrMore::More(vec![0.0, most]).span(0.0..=48.0),
            Some(both) => both.span(0.0..=48.0),
            None => Ok(usual.range),
        };
        Ok(Self {
            kind: text.kind,
            text: text.text.map(|words| words.replace(char::is_control, " ")),
            answer: text.answer.unwrap_or(implied_answer),
            damage: text.damage.unwrap_or(damage),
            range: range.context("`range`")?,
            radius: number("radius", text.radius, usual.radius, 0.5..=8.0)?,
            windup: number("windup", text.windup, usual.windup, 0.2..=10.0)?,
            recovery: number("recovery", text.recovery, usual.recovery, 0.0..=10.0)?,
            cooldown: number("cooldown", text.cooldown, usual.cooldown, 0.0..=60.0)?,
            knockback: number("knockback", text.knockback, usual.knockback, 0.0..=3.0)?,
            is_heavy: text.heavy,
            burns: text.burns,
            effects: Dose::checked(text.effects)?,
            missile: text.missile,
            count,
            summons: text.mob.map(|name| Offspring::find(&name, count, earlier)).transpose()?,
            rgb: text.color.map_or(usual.rgb, |color| color.rgb),
        })
    }
}
