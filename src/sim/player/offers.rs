//! Taking an offer of a villager or of a workstation.

use super::{Feat, PlayerContext};
use crate::content::{Activity, Profession};
use crate::sim::{ContainerId, Counter, Offer, Refusal, Workshop};

/// The points of experience that a trade earns.
const TRADE_EXPERIENCE: u32 = 3;

impl PlayerContext<'_> {
    /// The offer must be just what the counter offers now, since anyone may have changed that since it was shown.
    pub(super) fn accept(&mut self, counter: Counter, offer: &Offer) -> Result<(), Refusal> {
        self.check_can_act()?;
        let is_near = match counter {
            Counter::Block(pos) => self.is_within_reach(ContainerId::Block(pos)),
            Counter::Villager(id) => self.is_entity_within_reach(id),
        };
        let day = self.sim.sky.day;
        let workshop = Workshop::at(counter, self.sim.dimension, self.player(), day).filter(|_| is_near);
        if !workshop.ok_or(Refusal::ContainerGone)?.offers.contains(offer) {
            return Err(Refusal::Declined("That is no longer offered".to_owned()));
        } else if let Some(reason) = offer.refusal(self.player()) {
            return Err(Refusal::Declined(reason));
        }
        // These slots are emptied first, so that the price is not taken from them.
        for slot in [offer.subject, offer.sacrifice].into_iter().flatten() {
            self.set_slot(slot, None)?;
        }
        let player = self.player_mut();
        for price in &offer.price {
            player.inventory.remove(&price.choices, price.count);
        }
        if !player.is_creative() {
            player.experience = player.experience.less(offer.levels);
        }
        match offer.subject {
            Some(slot) => self.set_slot(slot, Some(offer.gives))?,
            None => self.give(offer.gives),
        }
        if let (Counter::Villager(id), Some(trade)) = (counter, offer.trade)
            && let Some(merchant) =
                self.sim.dimension.entities.get_mut(&id).and_then(|it| it.mob_mut()?.merchant.as_mut())
        {
            merchant.note_trade(trade, day);
            if merchant.rank() == Profession::MAX_RANK {
                self.record(Feat::Did(Activity::TradeWithMaster));
            }
            self.gain_experience(TRADE_EXPERIENCE);
        }
        if let Some(activity) = offer.activity {
            self.record(Feat::Did(activity));
        }
        Ok(())
    }
}
