//! An ordinary move, as one instance tells the others of it.

use super::{Action, Change, Context, Game, Time, Timeouts};
use chrono::serde::ts_microseconds;
use serde::{Deserialize, Serialize};

/// What it takes to make the same move on another copy of the game, and to see that it came out the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveNotice {
    edge: usize,
    #[serde(with = "ts_microseconds")]
    at: Time,
    #[serde(with = "ts_microseconds")]
    deadline: Time,
    /// The time left on the mover's clock.
    remaining_ms: i64,
}

impl MoveNotice {
    /// `None` unless the change is one move, after which the game goes on.
    pub fn of(change: &Change) -> Option<Self> {
        let (game, [made]) = (&change.game, &change.played[..]) else { return None };
        Some(Self {
            edge: game.position.size().edge_index(made.played.edge),
            at: change.at,
            deadline: game.state.deadline()?,
            remaining_ms: game.remaining_ms[made.played.seat.index()],
        })
    }

    /// Makes the move on the version before it. `None` if that gives other clocks, as it may in an outage.
    pub fn replay(self, before: &Game, timeouts: Timeouts) -> Option<Change> {
        let (seat, edge) = (before.turn()?, before.position.size().edge_at(self.edge)?);
        let context = Context {
            now: self.at,
            clocks_stopped_at: None,
            random: 0,
            timeouts,
            fair_play: false,
        };
        let action = Action::Turn { seat, edges: vec![edge], ply: None };
        let change = before.decide(&action, None, &context);
        change.ok()?.filter(|change| Self::of(change) == Some(self))
    }
}
