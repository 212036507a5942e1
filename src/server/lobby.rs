//! Counts the connections that are not playing, so that no address can keep the others out.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::limits;
use crate::timing::TokenBucket;

/// A connection's place in the lobby, for as long as it is kept.
pub struct Ticket {
    _of_all: Arc<()>,
    _of_address: Arc<()>,
}

struct Source {
    connecting: TokenBucket,
    tickets: Arc<()>,
}

#[derive(Default)]
pub struct Lobby {
    sources: HashMap<IpAddr, Source>,
    tickets: Arc<()>,
}

impl Lobby {
    pub fn enter(&mut self, address: IpAddr, now: Instant) -> Result<Ticket> {
        self.sources.retain(|_, source| issued(&source.tickets) > 0 || !source.connecting.is_full(now));
        let fresh = || Source { connecting: TokenBucket::new(limits::CONNECTING_PER_ADDRESS), tickets: Arc::default() };
        let source = self.sources.entry(network(address)).or_insert_with(fresh);
        ensure!(issued(&source.tickets) < limits::WAITING_PER_ADDRESS, "too many are connecting from this address");
        ensure!(source.connecting.take(now), "this address connects too often");
        ensure!(issued(&self.tickets) < limits::WAITING, "too many are connecting");
        Ok(Ticket { _of_all: Arc::clone(&self.tickets), _of_address: Arc::clone(&source.tickets) })
    }
}

fn issued(tickets: &Arc<()>) -> usize {
    Arc::strong_count(tickets) - 1
}

/// With IPv6, one client has a whole /64 to choose from.
pub(super) fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
