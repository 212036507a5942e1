//! What a villager has learned by trading, and what it has left to trade today.

use crate::content::{Content, Profession};

/// The trades that a villager must have made to reach each rank.
const RANK_TRADES: [u16; Profession::MAX_RANK as usize] = [0, 4, 10, 20, 34];
const RANK_NAMES: [&str; Profession::MAX_RANK as usize] = ["Novice", "Apprentice", "Journeyman", "Expert", "Master"];
/// How often a novice makes one trade in a day. Each rank adds [`STOCK_PER_RANK`].
const STOCK: u8 = 6;
const STOCK_PER_RANK: u8 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merchant {
    /// The name of the villager's profession, which a missing pack may have defined.
    pub profession: String,
    /// How many trades the villager has ever made.
    pub trades_made: u16,
    /// The day that `sold` is of.
    pub day: u32,
    /// How often each trade of the profession was made on that day.
    pub sold: [u8; Profession::MAX_TRADES],
}

impl Merchant {
    pub fn new(profession: &Profession) -> Self {
        Self { profession: profession.name.clone(), trades_made: 0, day: 0, sold: Default::default() }
    }

    pub fn profession(&self, content: &Content) -> Option<&'static Profession> {
        content.professions().iter().find(|profession| profession.name == self.profession)
    }

    /// The rank, from 1 to [`Profession::MAX_RANK`].
    pub fn rank(&self) -> u8 {
        RANK_TRADES.iter().filter(|&&needed| self.trades_made >= needed).count() as u8
    }

    pub fn rank_name(rank: u8) -> &'static str {
        RANK_NAMES[usize::from(rank) - 1]
    }

    /// `Novice Farmer`.
    pub fn label(&self) -> String {
        format!("{} {}", Self::rank_name(self.rank()), crate::content::label(&self.profession))
    }

    /// How many more trades it takes to reach `rank`.
    pub fn trades_until(&self, rank: u8) -> u16 {
        RANK_TRADES[usize::from(rank) - 1].saturating_sub(self.trades_made)
    }

    /// How many more times the trade with this index can be made on `day`.
    pub fn stock(&self, trade: usize, day: u32) -> u8 {
        let full = STOCK + STOCK_PER_RANK * (self.rank() - 1);
        if day == self.day { full.saturating_sub(self.sold[trade]) } else { full }
    }

    /// What is asked in place of `usual`: a twelfth less for each rank that the villager has above the trade's own.
    pub fn price(&self, usual: u8, trade_rank: u8) -> u8 {
        let ranks = u32::from(self.rank().saturating_sub(trade_rank));
        usual - (u32::from(usual) * ranks / 12) as u8
    }

    pub(super) fn note_trade(&mut self, trade: usize, day: u32) {
        if std::mem::replace(&mut self.day, day) != day {
            self.sold.fill(0);
        }
        self.sold[trade] = self.sold[trade].saturating_add(1);
        self.trades_made = self.trades_made.saturating_add(1);
    }
}
