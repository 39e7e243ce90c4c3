//! Changing a tournament's terms.

use super::terms::{DEFAULT_PAUSE_SECONDS, TermsError, check_near};
use super::{Format, NewTournament, Status, Tournament};
use crate::game::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChangeRefusal {
    #[error(transparent)]
    Terms(#[from] TermsError),
    #[error("{0}: cannot be changed now that the tournament has started")]
    Started(&'static str),
    #[error("{0}")]
    Invalid(&'static str),
}

impl Tournament {
    /// Replaces the terms with `new`. A term that keeps its value is no change, so a request can be repeated after the
    /// start.
    pub fn change(
        &mut self,
        mut new: NewTournament,
        next_round_at: Option<Time>,
        now: Time,
    ) -> Result<(), ChangeRefusal> {
        let old = NewTournament::from(&self.terms);
        if self.status == Status::Open {
            let cause = [
                (new.format != old.format, "format: cannot be changed; create another tournament"),
                (next_round_at.is_some(), "next_round_at: only a pause between rounds has one"),
                (
                    new.max_players != old.max_players
                        && new.max_players.is_some_and(|it| it < self.players),
                    "max_players: more players than that have entered",
                ),
            ];
            first_that_holds(cause).map_or(Ok(()), |cause| Err(ChangeRefusal::Invalid(cause)))?;
            self.terms = new.checked(Some(&old), now)?;
            self.wake_at = self.terms.starts_at.or(self.terms.ends_at());
            return Ok(());
        }
        // An arena that has already ended keeps its `ends_at`, so that repeating the request changes nothing.
        if [new.ends_at, old.ends_at].iter().all(|it| it.is_some_and(|end| end <= now)) {
            new.ends_at = old.ends_at;
        }
        // A time that has passed may have started the round already.
        let is_repeat = |at: &Time| *at <= now && self.round > 1 && self.next_round_at().is_none();
        let next_round_at = next_round_at.filter(|at| !is_repeat(at));
        let has_ended = self.status != Status::Running;
        let fixed = first_that_holds([
            (new.format != old.format, "format"),
            (new.rounds != old.rounds, "rounds"),
            (new.size != old.size, "board"),
            (new.clock != old.clock, "clock"),
            (new.rated != old.rated, "rated"),
            (new.entry != old.entry, "entry"),
            (new.max_players != old.max_players, "max_players"),
            (new.starts_at != old.starts_at, "starts_at"),
            (new.max_games_per_pair != old.max_games_per_pair, "max_games_per_pair"),
            (new.first_move_seconds != old.first_move_seconds, "first_move_seconds"),
            (new.check_in_seconds != old.check_in_seconds, "check_in_seconds"),
            (new.ends_at != old.ends_at && !self.takes_searches(now), "ends_at"),
            (
                new.round_pause_seconds != old.round_pause_seconds && has_ended,
                "round_pause_seconds",
            ),
            (next_round_at.is_some() && self.next_round_at().is_none(), "next_round_at"),
        ]);
        fixed.map_or(Ok(()), |field| Err(ChangeRefusal::Started(field)))?;
        check_near("next_round_at", next_round_at, now)?;
        check_near("ends_at", new.ends_at, now)?;
        let terms = &mut self.terms;
        if let Format::Arena { ends_at, .. } = &mut terms.format
            && new.ends_at != old.ends_at
        {
            // A time that has passed ends the arena now.
            *ends_at = new.ends_at.ok_or(TermsError::NoEnd)?.max(now);
            self.wake_at = Some(*ends_at);
        }
        terms.round_pause_seconds = new.round_pause_seconds.unwrap_or(DEFAULT_PAUSE_SECONDS);
        (terms.name, terms.metadata) = (new.name, new.metadata);
        self.wake_at = next_round_at.or(self.wake_at);
        Ok(())
    }
}

fn first_that_holds<const N: usize>(cases: [(bool, &'static str); N]) -> Option<&'static str> {
    cases.into_iter().find_map(|(holds, text)| holds.then_some(text))
}
