//! A bot's turn.

use super::{Game, Time};
use crate::bot::Level;
use chrono::TimeDelta;
use std::time::Duration;

const LONGEST_THOUGHT: Duration = Duration::from_secs(1);

impl Game {
    /// How long a bot's turn, or an overdue game, is left to the instance that has it.
    pub const LEASE: TimeDelta = TimeDelta::seconds(3);

    pub fn bot_on_turn(&self) -> Option<Level> {
        self.place(self.turn()?).bot()
    }

    /// How long the bot on turn may think: never more than a tenth of what its clock shows.
    pub fn thinking_time(&self, now: Time) -> Duration {
        let on_clock = self.state.deadline().filter(|_| self.clock.is_some());
        let left = on_clock.map(|deadline| (deadline - now).to_std().unwrap_or_default());
        left.map_or(LONGEST_THOUGHT, |left| LONGEST_THOUGHT.min(left / 10))
    }

    /// When a worker must next look at the game.
    pub fn wake_at(&self, now: Time) -> Option<Time> {
        self.bot_on_turn()
            .map(|_| now + Self::LEASE)
            .or_else(|| self.earliest_deadline(now))
            .or(self.state.rematch_lapses_at())
    }
}
