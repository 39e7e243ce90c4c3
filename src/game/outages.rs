//! Clocks stop while no move can be stored, and the time comes back afterwards.

use super::{Change, Effect, Game, State, Time};
use chrono::TimeDelta;

/// What the record of the service's uptime means for one game.
#[derive(Clone, Copy, Debug)]
pub struct Uptime {
    /// The last moment at which a move is known to have been storable.
    pub alive_at: Time,
    pub owed: Option<Outages>,
}

/// The outages that a game has not been credited for, taken together.
#[derive(Clone, Copy, Debug)]
pub struct Outages {
    pub began_at: Time,
    pub ended_at: Time,
    pub credit: TimeDelta,
}

/// What the passing of time has done to a game. It comes before anything that is asked of it.
pub enum Due {
    Nothing,
    Change(Box<Change>),
    /// The deadline has only just passed, and an outage may have begun before it.
    Undecided,
}

impl Uptime {
    /// A longer time with no sign of life is an outage.
    pub const LONGEST_GAP: TimeDelta = TimeDelta::seconds(2);
    /// What a game gets on top of the outage itself, for its players to reconnect.
    pub const GRACE: TimeDelta = TimeDelta::seconds(5);

    /// When clocks stopped, if there is an outage now.
    pub fn stopped_at(self, now: Time) -> Option<Time> {
        (now - self.alive_at > Self::LONGEST_GAP).then_some(self.alive_at)
    }
}

impl Game {
    pub fn due(&self, now: Time, uptime: Uptime) -> Due {
        let changed = uptime
            .owed
            .and_then(|outages| self.credit_for(outages))
            .or_else(|| self.after_lapse(now));
        let changed = changed.map(|game| Change::new(self, game, Effect::RowOnly, now));
        let ending = || self.overdue(uptime.alive_at).map(|ending| Change { at: now, ..ending });
        match changed.or_else(ending) {
            Some(change) => Due::Change(change.into()),
            None if uptime.stopped_at(now).is_none() && self.overdue(now).is_some() => {
                Due::Undecided
            }
            None => Due::Nothing,
        }
    }

    /// `None` if the game had ended, or its time had run out, before the outages began.
    fn credit_for(&self, outages: Outages) -> Option<Self> {
        let deadline = self.state.deadline().filter(|deadline| *deadline > outages.began_at)?;
        let mut game = Self { credited_to: Some(outages.ended_at), ..self.clone() };
        match self.turn() {
            Some(seat) => game.give_time(seat, outages.credit),
            None => game.state = State::Waiting { deadline: deadline + outages.credit },
        }
        Some(game)
    }
}
