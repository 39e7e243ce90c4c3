//! Who is due to start a game.

use crate::rules::Seat;

/// The limit on a player's `balance` and on their `run`, in either direction.
const MOST: i32 = 2;

/// How often a player has started. Of two players, the lesser is due to start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Starts {
    /// The games that they started, less those that their opponents did.
    pub balance: i32,
    /// How many of their last games they started, or as a negative number how many their opponents did.
    pub run: i32,
}

impl Starts {
    pub const fn after(self, has_started: bool) -> Self {
        let step = if has_started { 1 } else { -1 };
        Self {
            balance: self.balance + step,
            run: if self.run * step > 0 { self.run + step } else { step },
        }
    }

    /// The seat that is due to start. Where neither is, tables take turns.
    pub fn due(both @ [one, two]: [Self; 2], table: usize) -> Seat {
        let lesser =
            if one < two || one == two && table.is_multiple_of(2) { Seat::One } else { Seat::Two };
        let is_fairer = Self::unfairness(both, lesser.other()) < Self::unfairness(both, lesser);
        if is_fairer { lesser.other() } else { lesser }
    }

    /// 0 if nobody goes past a limit when `starter` starts. A third same start running is the worse of the two.
    pub fn unfairness(both: [Self; 2], starter: Seat) -> i64 {
        let of_seat = |seat: Seat| {
            let after = both[seat.index()].after(seat == starter);
            16 * i64::from(after.run.abs() > MOST) + i64::from(after.balance.abs() > MOST)
        };
        Seat::BOTH.map(of_seat).iter().sum()
    }
}
