//! The record of what a village remembers.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::content::{Content, Species};
use crate::save::records::place::PosRecord;
use crate::sim::{Siege, Village};

#[derive(Serialize, Deserialize)]
pub struct VillageRecord {
    day: u32,
    /// The name of a species, and a home.
    vacancies: Vec<(String, PosRecord)>,
    siege_day: u32,
    /// The `wave`, the `strength` and the `seconds_left` of a [`Siege`].
    siege: Option<(u8, u8, u16)>,
}

impl VillageRecord {
    pub fn of(&Village { day, ref vacancies, siege_day, ref siege }: &Village) -> Self {
        let vacancies = vacancies.iter().map(|&(species, home)| (species.name.clone(), PosRecord::of(home))).collect();
        Self {
            day,
            vacancies,
            siege_day,
            siege: siege.as_ref().map(|siege| (siege.wave, siege.strength, siege.seconds_left)),
        }
    }

    pub fn restore(self, content: &Content) -> Result<Village> {
        let Self { day, vacancies, siege_day, siege } = self;
        let is_siege_possible = siege.is_none_or(|(wave, ..)| usize::from(wave) <= Species::SIEGE_WAVES);
        ensure!(vacancies.len() <= Village::MAX_VACANCIES && is_siege_possible, "it has an impossible village");
        let vacancies = vacancies.into_iter().map(|(name, home)| Ok((content.saved_species(&name)?, home.restore()?)));
        let siege = siege.map(|(wave, strength, seconds_left)| Siege { wave, strength, seconds_left });
        Ok(Village { day, vacancies: vacancies.collect::<Result<_>>()?, siege_day, siege })
    }
}
