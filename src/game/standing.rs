use super::{Rating, Time};
use crate::rules::{Outcome, Seat};
use skillratings::Outcomes;

/// How some games ended, from one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: i32,
    pub losses: i32,
    pub draws: i32,
}

/// A player's games against other players, and what depends on their order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub tally: Tally,
    pub current_streak: i32,
    pub best_streak: i32,
    pub rating: Option<Rating>,
}

impl Standing {
    /// The standings of seats 1 and 2 after a game. `rated_at` is its end, if it was rated.
    pub fn after(before: [Self; 2], outcome: Outcome, rated_at: Option<Time>) -> [Self; 2] {
        Seat::BOTH.map(|seat| {
            let mut own = before[seat.index()];
            let (count, result) = match outcome.winner() {
                Some(winner) if winner == seat => (&mut own.tally.wins, Outcomes::WIN),
                Some(_) => (&mut own.tally.losses, Outcomes::LOSS),
                None => (&mut own.tally.draws, Outcomes::DRAW),
            };
            *count += 1;
            own.current_streak = if result == Outcomes::WIN { own.current_streak + 1 } else { 0 };
            own.best_streak = own.best_streak.max(own.current_streak);
            if let Some(at) = rated_at {
                own.rating = Some(Rating::after(
                    own.rating,
                    before[seat.other().index()].rating,
                    result,
                    at,
                ));
            }
            own
        })
    }
}
