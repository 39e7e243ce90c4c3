//! How many streams and long polls an instance, and each caller, may have.

use crate::service::auth::{Caller, ConcurrencyLimit, Holder, Limits, Permit};
use crate::service::{Error, Result};
use prometheus_client::metrics::gauge::Gauge;

pub struct Slots {
    limits: Limits,
    by_caller: ConcurrencyLimit,
    taken: Gauge,
}

/// The right to one stream or long poll. It is released when it is dropped.
pub struct Slot {
    taken: Gauge,
    _permits: Vec<Permit>,
}

impl Slots {
    pub fn new(limits: Limits, taken: Gauge) -> Self {
        Self { limits, by_caller: ConcurrencyLimit::default(), taken }
    }

    pub fn take(&self, caller: &Caller) -> Result<Slot> {
        let slot = Slot { _permits: self.permits(caller)?, taken: self.taken.clone() };
        let has_room = usize::try_from(self.taken.inc()).is_ok_and(|it| it < self.limits.streams);
        has_room.then_some(slot).ok_or(Error::Busy("this instance has all the streams that it may"))
    }

    fn permits(&self, caller: &Caller) -> Result<Vec<Permit>> {
        const TOO_MANY: &str = "this caller has too many streams and long polls";
        let Limits { streams, player_streams, .. } = self.limits;
        let holder = Holder::from(caller);
        if !matches!(holder, Holder::Spectators(_) | Holder::Anonymous) {
            return Ok(vec![self.by_caller.acquire(holder, player_streams, TOO_MANY)?]);
        }
        // All spectators together leave a quarter of the streams to those who play. One address,
        // which may be a whole mobile network's, gets as many as it leaves free for the others.
        let for_spectators = streams - streams / 4;
        let free = for_spectators.saturating_sub(self.by_caller.held_by(Holder::Anonymous));
        let for_address = free.max(player_streams);
        Ok(vec![
            self.by_caller.acquire(Holder::Address(caller.address), for_address, TOO_MANY)?,
            self.by_caller.acquire(
                Holder::Anonymous,
                for_spectators,
                "spectators have all the streams and long polls that they may",
            )?,
        ])
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.taken.dec();
    }
}
