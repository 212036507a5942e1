//! A villager's trades, as offers. Those of later ranks are shown too, as something to work towards.

use super::{Offer, Price, Workshop};
use crate::content::{Activity, Content, Profession, Trade};
use crate::sim::Merchant;

pub fn workshop(merchant: &Merchant, content: &Content, day: u32) -> Option<Workshop> {
    let trades = merchant.profession(content)?.trades.iter().enumerate();
    let next = merchant.rank() + 1;
    let standing = match next <= Profession::MAX_RANK {
        true => format!(
            "{} after {}, with new offers and lower prices",
            Merchant::rank_name(next),
            more_trades(merchant, next)
        ),
        false => "Has the highest rank, and the lowest prices".to_owned(),
    };
    Some(Workshop {
        title: merchant.label(),
        standing,
        advice: "This villager has nothing to trade.",
        is_by_subject: false,
        offers: trades.map(|(index, trade)| offer(merchant, index, trade, day)).collect(),
    })
}

fn more_trades(merchant: &Merchant, rank: u8) -> String {
    match merchant.trades_until(rank) {
        1 => "1 more trade".to_owned(),
        count => format!("{count} more trades"),
    }
}

fn offer(merchant: &Merchant, index: usize, trade: &Trade, day: u32) -> Offer {
    let price = trade.takes.iter().map(|&(item, usual)| Price::of(item, merchant.price(usual, trade.rank).into()));
    let price: Vec<Price> = price.collect();
    let stock = merchant.stock(index, day);
    let obstacle = if trade.rank > merchant.rank() {
        Some(format!("{} offers it: {}", Merchant::rank_name(trade.rank), more_trades(merchant, trade.rank)))
    } else {
        (stock == 0).then(|| "No more of that until tomorrow".to_owned())
    };
    let paid: Vec<String> = price.iter().map(|price| format!("{} {}", price.count, price.label)).collect();
    let got = match trade.gives.item.durability == 0 && !trade.gives.enchantments().is_empty() {
        true => trade.gives.enchantment_labels(),
        false => format!("{} {}", trade.gives.count, trade.gives.item.label()),
    };
    Offer {
        text: if obstacle.is_none() { format!("{stock} more times today") } else { String::new() },
        price,
        obstacle,
        trade: Some(index),
        activity: Some(Activity::Trade),
        ..Offer::free(format!("{} → {got}", paid.join(", ")), trade.gives)
    }
}
