//! How much one caller may ask for. The API key has no limits, and each instance counts alone.

use crate::service::{Error, Result};
use crate::store::auth::tokens::TokenHash;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use std::net::IpAddr;
use std::num::NonZeroU32;

/// A caller may use this many seconds' worth of requests at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();

#[derive(Clone, Copy)]
pub struct Limits {
    /// For each token, and for each address that sends no valid credential. 0 is no limit.
    pub requests_a_second: u32,
    /// The most waiting and active games that a player may reach by using a token.
    pub open_games: u32,
    /// The most event streams and long polls, together, on this instance.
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

pub struct RateLimit(Option<DefaultKeyedRateLimiter<Sender>>);

impl RateLimit {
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

    pub fn forget_idle_senders(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}
