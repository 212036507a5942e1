//! Keeps frames from queueing up on the way to a terminal.
//!
//! Buffers in SSH and the network take seconds of output without blocking, so a finished write says nothing. Each
//! frame is followed by a query instead; its answer is a receipt, and the receipts give the link's delay and rate.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::term::control;

/// A new frame is sent when it would wait no longer than this behind earlier ones.
const QUEUE: Duration = Duration::from_millis(25);
/// None is sent while a receipt is this much later than the link's delay explains.
const OVERDUE: Duration = Duration::from_millis(120);
/// On a slow link, frames are made small enough for this many a second.
const LEAST_FPS: f64 = 22.0;
/// Until a terminal first answers, or this long has passed, no more than `UNPROVEN_BYTES` are sent to it.
const FIRST_ANSWER: Duration = Duration::from_millis(250);
const UNPROVEN_BYTES: usize = 12_000;
/// After this long with no receipt, one may have been lost.
const LOST: Duration = Duration::from_secs(2);
/// The delay is measured this often if the link is empty anyway, and this often if it must be left to run empty.
const MEASURING_PERIOD: Duration = Duration::from_millis(250);
const EMPTYING_PERIOD: Duration = Duration::from_secs(3);
/// Fewer bytes than this take no time worth counting.
const SMALL: usize = 256;

struct Parcel {
    sent: Instant,
    bytes: usize,
    /// The bytes in flight once it was sent, its own included.
    load: usize,
}

#[derive(Default)]
pub(super) struct Pacer {
    /// Sent, with no receipt yet; oldest first.
    in_flight: VecDeque<Parcel>,
    /// Sent with no query, while it was unknown whether the terminal answers.
    unasked: usize,
    /// The round trip of an empty link. `None` until the terminal answers.
    delay: Option<Duration>,
    measured: Option<Instant>,
    /// The link is being left to run empty, so that the delay can be measured.
    emptying: bool,
    last_receipt: Option<Instant>,
    /// The most bytes that have lately been in flight at once and arrived.
    proven: usize,
    /// When the other query was last sent to find out whether receipts were lost.
    checked: Option<Instant>,
    /// Fading sums over recent parcels, of their sizes and of the time that the link spent on each.
    bytes: f64,
    seconds: f64,
}

impl Pacer {
    pub fn delay(&self) -> Option<Duration> {
        self.delay
    }

    pub fn awaits_receipts(&self) -> bool {
        !self.in_flight.is_empty()
    }

    /// Notes that `bytes` were just added to `out`, and asks for a receipt if the terminal may give one.
    pub fn sent(&mut self, bytes: usize, now: Instant, out: &mut Vec<u8>) {
        if self.delay.is_none() && self.awaits_receipts() {
            self.unasked = self.unasked.saturating_add(bytes);
            return;
        }
        // With nothing in flight, a query ahead of the frame measures the delay apart from the rate.
        let stale = self.measured.is_some_and(|measured| now > measured + MEASURING_PERIOD);
        if stale && bytes >= SMALL && !self.awaits_receipts() {
            let start = out.len() - bytes;
            out.splice(start..start, control::ASK_ATTRIBUTES.iter().copied());
            self.in_flight.push_back(Parcel { sent: now, bytes: 0, load: 0 });
        }
        out.extend_from_slice(control::ASK_ATTRIBUTES);
        self.in_flight.push_back(Parcel { sent: now, bytes, load: self.load() + bytes });
    }

    fn load(&self) -> usize {
        self.in_flight.iter().map(|parcel| parcel.bytes).sum()
    }

    pub fn receipt(&mut self, now: Instant) {
        let Some(parcel) = self.in_flight.pop_front() else { return };
        let trip = now.saturating_duration_since(parcel.sent);
        // An empty link shows the delay as it is now, even if the route has grown longer.
        let delay = self.delay.filter(|_| parcel.load >= SMALL).map_or(trip, |delay| delay.min(trip));
        if parcel.load < SMALL {
            self.measured = Some(now);
        }
        self.proven = parcel.load.max(self.proven / 2);
        if parcel.bytes >= SMALL {
            let began = (parcel.sent + delay).max(self.last_receipt.unwrap_or(parcel.sent));
            // One long stall says little of the rate.
            let spent = now.saturating_duration_since(began).min(Duration::from_secs(1));
            // The longer a parcel took, the more it says, so that a sudden slowing is believed at once.
            let kept = (0.9 - 2.0 * spent.as_secs_f64()).max(0.2);
            self.bytes = self.bytes * kept + parcel.bytes as f64;
            self.seconds = self.seconds * kept + spent.as_secs_f64();
        }
        (self.delay, self.last_receipt) = (Some(delay), Some(now));
    }

    /// The answer to [`Pacer::check`]: whatever was sent before that query has arrived, receipt or not.
    pub fn checked(&mut self) {
        if let Some(checked) = self.checked.take() {
            self.in_flight.retain(|parcel| parcel.sent > checked);
        }
    }

    /// Asks for a receipt for what was sent before the terminal first answered. If receipts have stopped, asks in
    /// another way whether the terminal has caught up.
    pub fn check(&mut self, now: Instant, out: &mut Vec<u8>) {
        if let Some(delay) = self.delay.filter(|_| self.unasked > 0) {
            let bytes = std::mem::take(&mut self.unasked).min(UNPROVEN_BYTES);
            out.extend_from_slice(control::ASK_ATTRIBUTES);
            self.in_flight.push_back(Parcel { sent: now - delay, bytes, load: self.load() + bytes.max(SMALL) });
        }
        let Some(oldest) = self.in_flight.front().filter(|_| self.delay.is_some()) else { return };
        if Some(oldest.sent).max(self.last_receipt).max(self.checked).is_some_and(|last| now > last + LOST) {
            out.extend_from_slice(control::ASK_STATUS);
            self.checked = Some(now);
        }
    }

    /// Bytes a second; infinite until something shows otherwise.
    pub fn rate(&self) -> f64 {
        if self.seconds > 0.0 { self.bytes / self.seconds } else { f64::INFINITY }
    }

    /// How large a frame may be.
    pub fn budget(&self) -> usize {
        (self.rate() / LEAST_FPS) as usize
    }

    pub fn has_room(&mut self, now: Instant) -> bool {
        self.emptying &= self.awaits_receipts();
        let Some(oldest) = self.in_flight.front() else { return true };
        let Some(delay) = self.delay else { return self.unasked < UNPROVEN_BYTES || now > oldest.sent + FIRST_ANSWER };
        // One lucky receipt must not let a flood through, so the load at most doubles in a round trip.
        let fits = (self.rate() * (delay + QUEUE).as_secs_f64()).min(2.0 * self.proven as f64);
        let room = self.load() <= SMALL.max(fits as usize) && now < oldest.sent + delay + OVERDUE;
        // A link that seems full may only be longer than it was.
        self.emptying |= !room && self.measured.is_some_and(|measured| now > measured + EMPTYING_PERIOD);
        room && !self.emptying
    }
}
