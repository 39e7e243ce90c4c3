//! How many long-running things, such as streams or analyses, one caller may have at once.

use super::{Caller, Right};
use crate::game::GameId;
use crate::rules::Seat;
use crate::service::{Error, Result};
use crate::store::auth::tokens::Grant;
use crate::store::players::PlayerKey;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

/// Whom a permit counts against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    /// The API key, a read key or staff, which have no limit.
    Key,
    Player(PlayerKey),
    Seat(GameId, Seat),
    Spectators(GameId),
    /// All callers with no credential.
    Anonymous,
    Address(IpAddr),
}

impl From<&Caller> for Holder {
    fn from(caller: &Caller) -> Self {
        match caller.grant() {
            Some(&Grant::Player { key, .. }) => Self::Player(key),
            Some(&Grant::Game { id, seat: Some(seat), .. }) => Self::Seat(id, seat),
            Some(&Grant::Game { id, seat: None, .. }) => Self::Spectators(id),
            _ if caller.has(Right::SeeEverything) => Self::Key,
            _ => Self::Anonymous,
        }
    }
}

/// How many permits each holder has.
#[derive(Clone, Default)]
pub struct ConcurrencyLimit(Arc<Mutex<HashMap<Holder, usize>>>);

/// One of a holder's permits. It is released when it is dropped.
pub struct Permit(ConcurrencyLimit, Holder);

impl ConcurrencyLimit {
    pub fn held_by(&self, holder: Holder) -> usize {
        self.0.lock().get(&holder).copied().unwrap_or(0)
    }

    /// Refuses with `cause` if the holder has `most` already.
    pub fn acquire(&self, holder: Holder, most: usize, cause: &'static str) -> Result<Permit> {
        let mut held = self.0.lock();
        if holder != Holder::Key && held.get(&holder).copied().unwrap_or(0) >= most {
            return Err(Error::RateLimited { cause, wait: Duration::from_secs(1) });
        }
        *held.entry(holder).or_default() += 1;
        Ok(Permit(self.clone(), holder))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = self.0.0.lock();
        if let Some(count @ 2..) = held.remove(&self.1) {
            held.insert(self.1, count - 1);
        }
    }
}
