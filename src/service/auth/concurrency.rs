//! How many long-running things, such as streams or analyses, one caller may have at once.

use super::Caller;
use crate::game::GameId;
use crate::rules::Seat;
use crate::service::{Error, Result};
use crate::store::auth::tokens::Grant;
use crate::store::players::PlayerKey;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Whom a permit counts against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Key,
    Player(PlayerKey),
    Seat(GameId, Seat),
    Spectators(GameId),
    /// Callers with no credential, who cannot be told apart.
    Anonymous,
}

impl From<&Caller> for Holder {
    fn from(caller: &Caller) -> Self {
        match *caller {
            Caller::Key => Self::Key,
            Caller::Token(Grant::Player { key, .. }) => Self::Player(key),
            Caller::Token(Grant::Game { id, seat: Some(seat), .. }) => Self::Seat(id, seat),
            Caller::Token(Grant::Game { id, seat: None, .. }) => Self::Spectators(id),
            Caller::Anonymous => Self::Anonymous,
        }
    }
}

/// How many permits each holder has.
#[derive(Clone, Default)]
pub struct ConcurrencyLimit(Arc<Mutex<HashMap<Holder, usize>>>);

/// It is given back when it is dropped.
pub struct Permit(ConcurrencyLimit, Holder);

impl ConcurrencyLimit {
    /// Refuses with `cause` if the holder has `most` already.
    pub fn acquire(&self, holder: Holder, most: usize, cause: &'static str) -> Result<Permit> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if holder != Holder::Key && held.get(&holder).copied().unwrap_or(0) >= most {
            return Err(Error::RateLimited { cause, wait: Duration::from_secs(1) });
        }
        *held.entry(holder).or_default() += 1;
        Ok(Permit(self.clone(), holder))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(count @ 2..) = held.remove(&self.1) {
            held.insert(self.1, count - 1);
        }
    }
}
