//! How much one caller may ask for. The API key has no limits, and each instance counts alone.

use super::{Caller, Error, Result};
use crate::game::GameId;
use crate::rules::Seat;
use crate::store::auth::tokens::{Grant, TokenHash};
use crate::store::players::PlayerKey;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// A caller may use this many seconds' worth of requests at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();

#[derive(Clone, Copy)]
pub struct Limits {
    /// For each token, and for each address that sends no valid credential. 0 is no limit.
    pub requests_a_second: u32,
    /// Waiting and active games that a player's token may bring its player to.
    pub open_games: u32,
    /// Event streams and long polls together.
    pub streams: usize,
    /// The same, for one player or seat.
    pub player_streams: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { requests_a_second: 100, open_games: 200, streams: 20_000, player_streams: 100 }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Sender {
    Token(TokenHash),
    Address(IpAddr),
}

pub struct Throttle(Option<DefaultKeyedRateLimiter<Sender>>);

impl Throttle {
    pub fn new(requests_a_second: u32) -> Self {
        Self(NonZeroU32::new(requests_a_second).map(|rate| {
            RateLimiter::keyed(
                Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS)),
            )
        }))
    }

    pub fn count(&self, sender: &Sender) -> Result<()> {
        let Some(limiter) = &self.0 else { return Ok(()) };
        limiter.check_key(sender).map_err(|refusal| Error::RateLimited {
            cause: match sender {
                Sender::Token(_) => "this token has sent too many requests",
                Sender::Address(_) => {
                    "this address has sent too many requests with no valid credential"
                }
            },
            wait: refusal.wait_time_from(limiter.clock().now()),
        })
    }

    pub fn forget_the_quiet(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// Whose share something that lasts, such as a stream, counts against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Key,
    Player(PlayerKey),
    Seat(GameId, Seat),
    Spectators(GameId),
    /// Callers with no credential, who cannot be told apart.
    Onlookers,
}

impl From<&Caller> for Holder {
    fn from(caller: &Caller) -> Self {
        match *caller {
            Caller::Key => Self::Key,
            Caller::Token(Grant::Player { key, .. }) => Self::Player(key),
            Caller::Token(Grant::Game { id, seat: Some(seat), .. }) => Self::Seat(id, seat),
            Caller::Token(Grant::Game { id, seat: None, .. }) => Self::Spectators(id),
            Caller::Anonymous => Self::Onlookers,
        }
    }
}

/// How many of one thing each holder has.
#[derive(Clone, Default)]
pub struct ConcurrencyLimit(Arc<Mutex<HashMap<Holder, usize>>>);

/// One of them, which is given back when it is dropped.
pub struct Share(ConcurrencyLimit, Holder);

impl ConcurrencyLimit {
    /// Refuses with `cause` if the holder has `most` already.
    pub fn take(&self, holder: Holder, most: usize, cause: &'static str) -> Result<Share> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if holder != Holder::Key && held.get(&holder).copied().unwrap_or(0) >= most {
            return Err(Error::RateLimited { cause, wait: Duration::from_secs(1) });
        }
        *held.entry(holder).or_default() += 1;
        Ok(Share(self.clone(), holder))
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut held = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(count @ 2..) = held.remove(&self.1) {
            held.insert(self.1, count - 1);
        }
    }
}
