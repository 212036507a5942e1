//! The record of a villager's trade.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::name;
use crate::content::Profession;
use crate::sim::Merchant;

#[derive(Serialize, Deserialize)]
pub struct MerchantRecord {
    profession: String,
    trades_made: u16,
    day: u32,
    sold: [u8; Profession::MAX_TRADES],
}

impl MerchantRecord {
    pub fn of(&Merchant { ref profession, trades_made, day, sold }: &Merchant) -> Self {
        Self { profession: profession.clone(), trades_made, day, sold }
    }

    pub fn restore(self) -> Result<Merchant> {
        let Self { profession, trades_made, day, sold } = self;
        Ok(Merchant { profession: name(profession)?, trades_made, day, sold })
    }
}
