use super::{Rating, RatingRules, Streaks, Time};
use crate::rules::{Outcome, Seat};

/// How some games ended, from one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: i32,
    pub losses: i32,
    pub draws: i32,
}

/// A player's games against other players, and what depends on their order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub tally: Tally,
    pub streaks: Streaks,
    pub rating: Option<Rating>,
}

impl Tally {
    /// Counts a game of the player in `seat`, or with -1 takes it out.
    pub fn add(&mut self, outcome: Outcome, seat: Seat, games: i32) {
        *match outcome.winner() {
            Some(winner) if winner == seat => &mut self.wins,
            Some(_) => &mut self.losses,
            None => &mut self.draws,
        } += games;
    }
}

impl Standing {
    /// Counts a game that is older than one which has been counted, or with -1 takes it out. It moves no rating and no
    /// streak.
    pub fn add_out_of_order(&mut self, outcome: Outcome, seat: Seat, games: i32) {
        if outcome == Outcome::Win(seat) {
            self.streaks.add_out_of_order(games, self.tally.wins);
        }
        self.tally.add(outcome, seat, games);
    }
    /// The standings of seats 1 and 2 after a game. `rated_at` is its end, if it was rated.
    pub fn after(
        before: &[Self; 2],
        outcome: Outcome,
        rated_at: Option<Time>,
        rules: RatingRules,
    ) -> [Self; 2] {
        Seat::BOTH.map(|seat| {
            let mut own = before[seat.index()].clone();
            let won = outcome.winner().map(|winner| winner == seat);
            own.streaks.add(won == Some(true), own.tally.wins);
            own.tally.add(outcome, seat, 1);
            if let Some(at) = rated_at {
                own.rating = Some(Rating::after(
                    own.rating,
                    before[seat.other().index()].rating,
                    won,
                    at,
                    rules,
                ));
            }
            own
        })
    }
}
