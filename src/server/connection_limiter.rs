//! Counts the connections that are not playing, so that no address can keep the others out.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::limits;
use crate::timing::TokenBucket;

/// A connection counts as pending until its permit is dropped.
pub struct ConnectionPermit {
    _of_all: Arc<()>,
    _of_address: Arc<()>,
}

/// The counts for one address.
struct AddressCounts {
    connecting: TokenBucket,
    permits: Arc<()>,
}

/// Each permit holds a clone of two `Arc`s, so their reference counts are the numbers of pending connections.
#[derive(Default)]
pub struct ConnectionLimiter {
    addresses: HashMap<IpAddr, AddressCounts>,
    permits: Arc<()>,
}

impl ConnectionLimiter {
    /// Counts a new connection, or fails with the reason to tell its client.
    pub fn admit(&mut self, address: IpAddr, now: Instant) -> Result<ConnectionPermit> {
        self.addresses.retain(|_, counts| issued(&counts.permits) > 0 || !counts.connecting.is_full(now));
        let fresh =
            || AddressCounts { connecting: TokenBucket::new(limits::CONNECTIONS_PER_ADDRESS), permits: Arc::default() };
        let counts = self.addresses.entry(network(address)).or_insert_with(fresh);
        ensure!(issued(&counts.permits) < limits::MAX_PENDING_PER_ADDRESS, "too many are connecting from this address");
        ensure!(counts.connecting.take(now), "this address connects too often");
        ensure!(issued(&self.permits) < limits::MAX_PENDING, "too many are connecting");
        Ok(ConnectionPermit { _of_all: Arc::clone(&self.permits), _of_address: Arc::clone(&counts.permits) })
    }
}

fn issued(permits: &Arc<()>) -> usize {
    Arc::strong_count(permits) - 1
}

/// The address that limits are counted under. For IPv6 that is the /64, since one client can use any address in it.
pub(super) fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
