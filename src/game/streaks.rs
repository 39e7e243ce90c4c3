//! Winning streaks, kept so that a game can be taken out of them again.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A player's winning streaks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Streaks {
    pub current: i32,
    pub best: i32,
    /// It is empty both if there are no streaks and if they are not known. [`Self::are_counted`] tells which.
    pub counts: StreakCounts,
}

/// How many streaks of each length there have been, the current one included. Under the length 0 are the wins
/// that were imported out of order, which are in no streak.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StreakCounts(BTreeMap<i32, i32>);

/// The wins in a row on either side of one game.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub before: i32,
    pub after: i32,
    /// Whether those after it go on to the player's latest game.
    pub is_current: bool,
}

impl StreakCounts {
    fn add(&mut self, length: i32, streaks: i32) {
        if length > 0 {
            self.add_under(length, streaks);
        }
    }

    fn add_under(&mut self, length: i32, more: i32) {
        let count = self.0.remove(&length).unwrap_or(0) + more;
        if count > 0 {
            self.0.insert(length, count);
        }
    }
}

impl Streaks {
    /// Whether `counts` accounts for all of a player's `wins`.
    pub fn are_counted(&self, wins: i32) -> bool {
        let counted = self
            .counts
            .0
            .iter()
            .map(|(length, streaks)| i64::from(*length).max(1) * i64::from(*streaks));
        counted.sum::<i64>() == i64::from(wins)
    }

    /// Adds a game, after `wins` earlier wins.
    pub fn add(&mut self, won: bool, wins: i32) {
        if !self.are_counted(wins) {
            self.counts = StreakCounts::default();
        } else if won {
            self.counts.add(self.current, -1);
            self.counts.add(self.current + 1, 1);
        }
        self.current = if won { self.current + 1 } else { 0 };
        self.best = self.best.max(self.current);
    }

    /// Adds wins that are in no streak, or takes them out, after `wins` earlier ones.
    pub fn add_out_of_order(&mut self, more: i32, wins: i32) {
        if self.are_counted(wins) {
            self.counts.add_under(0, more);
        }
    }

    /// Takes a game out, which joins the wins on either side of it. The streaks must be counted.
    pub fn remove(&mut self, won: bool, run: Run) {
        let joined = run.before + run.after;
        let parted = if won { [joined + 1, 0] } else { [run.before, run.after] };
        parted.into_iter().for_each(|length| self.counts.add(length, -1));
        self.counts.add(joined, 1);
        self.best = self.counts.0.last_key_value().map_or(0, |(length, _)| *length);
        if run.is_current {
            self.current = joined;
        }
    }
}
