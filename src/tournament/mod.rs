//! Tournaments: their terms, who is paired with whom, and the standings. No I/O.

mod change;
mod crosstable;
mod entrant;
mod knockout;
mod look_ahead;
mod round_robin;
mod rounds;
mod standings;
mod starts;
mod swiss;
mod terms;
#[cfg(test)]
mod tests;
mod tie_breaks;

pub use change::ChangeRefusal;
pub use crosstable::{Crosstable, Meeting, Pairing, Progress};
pub use entrant::{Application, Demotion, Entrant, EntryRefusal, Withdrawal};
pub use standings::Score;
pub use terms::{Entry, Format, FormatName, NewTournament, Terms};

use crate::game::{PlayerId, Time, TournamentId};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Where a tournament stands.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    strum::IntoStaticStr,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = TournamentStatus)]
pub enum Status {
    Open,
    Running,
    Finished,
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Tournament {
    pub id: TournamentId,
    pub terms: Terms,
    pub status: Status,
    /// The latest round to have been paired, or 0.
    pub round: u16,
    /// How many have entered, with those who withdrew after the start.
    pub players: u32,
    pub version: i64,
    /// When the tournament next needs a step, other than for the end of a game.
    pub wake_at: Option<Time>,
    /// The endings up to this number have been acted on.
    pub seen_seq: i64,
    pub created_at: Time,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
    /// The winners who have not been erased. It is `None` until they have been found, at the end.
    pub winners: Option<Vec<PlayerId>>,
    /// How often its ranks have changed since its end, which `ranks_digest` tells.
    pub revision: u32,
    pub ranks_digest: Option<String>,
}

impl Tournament {
    pub fn new(id: TournamentId, terms: Terms, now: Time) -> Self {
        Self {
            id,
            wake_at: terms.starts_at.or(terms.ends_at()),
            terms,
            status: Status::Open,
            round: 0,
            players: 0,
            version: 1,
            seen_seq: 0,
            created_at: now,
            started_at: None,
            ended_at: None,
            winners: None,
            revision: 0,
            ranks_digest: None,
        }
    }

    /// Starts it with this many players, who settle the number of rounds.
    pub fn start(&mut self, players: usize, now: Time) {
        self.terms.rounds = self.terms.rounds_for(players);
        (self.status, self.started_at, self.wake_at) =
            (Status::Running, Some(now), self.terms.ends_at());
    }

    pub const fn finish(&mut self, now: Time) {
        (self.status, self.ended_at, self.wake_at) = (Status::Finished, Some(now), None);
    }

    /// It stays due until its games in play have been aborted.
    pub const fn cancel(&mut self, now: Time) {
        (self.status, self.ended_at, self.wake_at) = (Status::Cancelled, Some(now), Some(now));
    }

    pub fn is_due(&self, now: Time) -> bool {
        self.wake_at.is_some_and(|at| at <= now)
    }

    pub const fn is_arena(&self) -> bool {
        matches!(self.terms.format, Format::Arena { .. })
    }

    /// Whether it is an arena in which a game may begin.
    pub fn takes_searches(&self, now: Time) -> bool {
        self.status == Status::Running && self.terms.ends_at().is_some_and(|end| now < end)
    }

    pub fn takes_entries(&self, now: Time) -> bool {
        self.status == Status::Open || self.takes_searches(now)
    }

    /// Set only in the pause between two rounds.
    pub fn next_round_at(&self) -> Option<Time> {
        self.wake_at.filter(|_| self.status == Status::Running && !self.is_arena())
    }
}
