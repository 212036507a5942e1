//! Limits how often something may be done.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// The most tokens that the bucket holds, and so how many may be taken at once after a rest.
    pub burst: u32,
    /// The time in which one token is refilled.
    pub period: Duration,
}

impl Rate {
    pub const fn per_second(count: u32, burst: u32) -> Self {
        Self { burst, period: Duration::from_nanos(1_000_000_000 / count as u64) }
    }
}

/// A token bucket, which starts full.
#[derive(Clone, Debug)]
pub struct TokenBucket {
    rate: Rate,
    full_at: Option<Instant>,
}

impl TokenBucket {
    pub fn new(rate: Rate) -> Self {
        Self { rate, full_at: None }
    }

    /// Takes a token if there is one, and returns whether there was.
    pub fn take(&mut self, now: Instant) -> bool {
        let has_one = self.wait(now).is_zero();
        self.spend(has_one.into(), now);
        has_one
    }

    /// Takes `count` tokens, even if that leaves a debt.
    pub fn spend(&mut self, count: u32, now: Instant) {
        self.full_at = Some(now + self.time_until_full(now) + self.rate.period * count);
    }

    /// Returns one token to the bucket.
    pub fn give_back(&mut self) {
        self.full_at = self.full_at.and_then(|full_at| full_at.checked_sub(self.rate.period));
    }

    /// How long it is until the bucket has a token.
    pub fn wait(&self, now: Instant) -> Duration {
        self.time_until_full(now).saturating_sub(self.rate.period * (self.rate.burst - 1))
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.time_until_full(now).is_zero()
    }

    fn time_until_full(&self, now: Instant) -> Duration {
        self.full_at.map_or(Duration::ZERO, |full_at| full_at.saturating_duration_since(now))
    }
}
