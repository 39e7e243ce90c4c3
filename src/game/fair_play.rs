//! The limits of fair play that look beyond one game.

use super::{Clock, Time};
use chrono::TimeDelta;

/// The clocks of a token's rated search. With any clock to choose from, two friends could meet in a
/// pool of their own, and with none a loser could stall for weeks.
pub const RATED_CLOCKS: [Clock; 4] = [
    Clock::PerMove { seconds: 30 },
    Clock::PerMove { seconds: 60 },
    Clock::PerMove { seconds: 86_400 },
    Clock::Total { initial_seconds: 300, increment_seconds: 2 },
];
pub const MAX_INVITATIONS: i64 = 20;
pub const REMATCH_OFFER_LIFE: TimeDelta = TimeDelta::minutes(2);
/// Two players may have this many rated games against each other in [`RATED_GAMES_PERIOD`].
pub const MAX_RATED_GAMES: i64 = 5;
pub const RATED_GAMES_PERIOD: TimeDelta = TimeDelta::hours(24);
/// This many aborts or forfeits in [`ABORTS_PERIOD`] keep a player out of matchmaking for a [`PAUSE`].
pub const MAX_ABORTS: usize = 3;
pub const ABORTS_PERIOD: TimeDelta = TimeDelta::hours(1);
/// Two players are also kept apart for this long after an aborted game.
pub const PAUSE: TimeDelta = TimeDelta::minutes(10);

/// What two players have lately had to do with each other.
#[derive(Clone, Copy, Debug, Default)]
pub struct PairHistory {
    pub in_play: bool,
    pub last_aborted_at: Option<Time>,
    /// Those that started in the last [`RATED_GAMES_PERIOD`], and were not aborted.
    pub rated_games: i64,
}

impl PairHistory {
    pub fn may_be_paired(self, rated: bool, now: Time) -> bool {
        !self.in_play
            && self.last_aborted_at.is_none_or(|at| now - at >= PAUSE)
            && !(rated && self.rated_games >= MAX_RATED_GAMES)
    }
}

/// How long a player must wait before searching, from the times of their aborts, newest first.
pub fn search_pause(aborts: &[Time], now: Time) -> Option<TimeDelta> {
    let (latest, earliest) = (*aborts.first()?, *aborts.get(MAX_ABORTS - 1)?);
    Some(latest + PAUSE - now)
        .filter(|wait| latest - earliest <= ABORTS_PERIOD && *wait > TimeDelta::zero())
}
