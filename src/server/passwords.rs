//! The passwords of guests who have no key: hashing them, and limiting the rate of guesses.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};

use super::connection_limiter::network;
use super::limits;
use crate::timing::TokenBucket;

/// The fewest characters in a password.
pub const MIN_LENGTH: usize = 6;
/// A stored hash may ask for at most this many times the default memory and passes, since a world may come from anyone.
const MAX_COST: u32 = 8;

#[derive(Default)]
pub struct Passwords {
    guesses: Mutex<GuessLimiter>,
    /// A hash takes 19 MiB and a core, so hashes are computed one at a time.
    hashing: tokio::sync::Mutex<()>,
}

impl Passwords {
    /// Hashes a password with Argon2id and a new salt, and returns a PHC string.
    pub async fn hash(&self, password: Vec<u8>) -> Result<String> {
        let hash =
            self.run_hashing(move || Argon2::default().hash_password(&password).map(|hash| hash.to_string())).await?;
        hash.map_err(|cause| anyhow!("the password cannot be stored: {cause}"))
    }

    /// Fails unless `hash` is the hash of `password`. The error's text is shown to the user.
    pub async fn verify(&self, name: &str, address: IpAddr, password: Vec<u8>, hash: String) -> Result<()> {
        // The guess is counted before it is checked, so that guesses made at the same time count too.
        self.guesses().take(name, address, Instant::now())?;
        ensure!(self.run_hashing(move || matches(&password, &hash)).await?, "that is not the password of {name}");
        self.guesses().refund(name, address);
        Ok(())
    }

    /// Runs `work` once earlier hashing has finished, away from the thread that all connections share.
    async fn run_hashing<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _turn = self.hashing.lock().await;
        Ok(tokio::task::spawn_blocking(work).await?)
    }

    fn guesses(&self) -> MutexGuard<'_, GuessLimiter> {
        self.guesses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether `hash`, a PHC string, is the hash of `password`.
pub fn matches(password: &[u8], hash: &str) -> bool {
    let Ok(hash) = PasswordHash::new(hash) else { return false };
    let is_affordable = |params: Params| {
        params.m_cost() <= MAX_COST * Params::DEFAULT_M_COST && params.t_cost() <= MAX_COST * Params::DEFAULT_T_COST
    };
    Params::try_from(&hash).is_ok_and(is_affordable) && Argon2::default().verify_password(password, &hash).is_ok()
}

/// Counts how many wrong passwords each address and each name has left. Letter case is ignored in names.
#[derive(Default)]
pub struct GuessLimiter {
    by_address: HashMap<IpAddr, TokenBucket>,
    by_name: HashMap<String, TokenBucket>,
    /// The address from which each name's right password last came. The limit per name does not apply to that address,
    /// so that strangers who use the limit up do not lock the owner out.
    trusted_addresses: HashMap<String, IpAddr>,
}

impl GuessLimiter {
    /// Counts one guess, or fails if the address or the name has none left.
    pub fn take(&mut self, name: &str, address: IpAddr, now: Instant) -> Result<()> {
        self.by_address.retain(|_, bucket| !bucket.is_full(now));
        self.by_name.retain(|_, bucket| !bucket.is_full(now));
        let name = name.to_ascii_lowercase();
        let address = network(address);
        let is_trusted = self.trusted_addresses.get(&name) == Some(&address);
        let mut buckets = vec![self.by_address.entry(address).or_insert(TokenBucket::new(limits::GUESSES_PER_ADDRESS))];
        if !is_trusted {
            buckets.push(self.by_name.entry(name).or_insert(TokenBucket::new(limits::GUESSES_PER_NAME)));
        }
        let wait = buckets.iter().map(|bucket| bucket.wait(now)).max().unwrap_or_default();
        ensure!(
            wait.is_zero(),
            "there have been too many wrong passwords; try again in {} seconds",
            wait.as_secs() + 1
        );
        for bucket in buckets {
            bucket.spend(1, now);
        }
        Ok(())
    }

    /// Gives back a guess that was right, and trusts its address for that name.
    pub fn refund(&mut self, name: &str, address: IpAddr) {
        let name = name.to_ascii_lowercase();
        let address = network(address);
        if let Some(bucket) = self.by_address.get_mut(&address) {
            bucket.give_back();
        }
        let was_trusted = self.trusted_addresses.insert(name.clone(), address) == Some(address);
        if !was_trusted && let Some(bucket) = self.by_name.get_mut(&name) {
            bucket.give_back();
        }
    }
}
