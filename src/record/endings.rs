//! How a record's game ended, from what it says and what its moves show.

use super::claims::Claims;
use super::players::not_understood;
use super::{Result, bad};
use crate::game::{Ending, FinishReason};
use crate::rules::{Outcome, Position, Seat};
use std::cmp::Ordering;

const MAX_REPORTED_SCORE: i32 = 1_000_000;

impl Claims {
    /// Whether it is of a game whose moves are unknown.
    pub(super) fn is_result_only(&self) -> bool {
        let was_played =
            self.result_only || !self.lists_moves || self.reason == Some(FinishReason::Completed);
        self.moves.is_empty() && self.abort_reason.is_none() && was_played
    }

    /// The final scores, if it has both.
    pub(super) fn reported_scores(&self) -> Result<Option<[i32; 2]>> {
        let [Some(one), Some(two)] = &self.scores else { return Ok(None) };
        let checked = |(field, score): &(String, i64)| {
            let score =
                i32::try_from(*score).ok().filter(|it| (0..=MAX_REPORTED_SCORE).contains(it));
            score.ok_or_else(|| bad(field, format!("must be from 0 to {MAX_REPORTED_SCORE}")))
        };
        Ok(Some([checked(one)?, checked(two)?]))
    }

    /// The ending of a record that has a result and no moves.
    pub(super) fn bare_result(&self, ignored: &[String]) -> Result<Ending> {
        use FinishReason::{Agreement, Completed, Resignation};
        let (scores, reason) = (self.reported_scores()?, self.reason.unwrap_or(Completed));
        let by_score = scores.map(|[one, two]| match one.cmp(&two) {
            Ordering::Greater => Outcome::Win(Seat::One),
            Ordering::Less => Outcome::Win(Seat::Two),
            Ordering::Equal => Outcome::Draw,
        });
        let is_walkover = scores == Some([0, 0]);
        let outcome = self.outcome.or((reason == Agreement).then_some(Outcome::Draw)).or(by_score);
        match (outcome, reason) {
            (None, _) => Err(bad(
                "the record",
                format!(
                    "has no moves, no winner and no scores; a draw's winner is draw{}",
                    not_understood(ignored)
                ),
            )),
            (Some(stated), Completed)
                if by_score.is_some_and(|it| it != stated) && !is_walkover =>
            {
                Err(bad(
                    "winner",
                    "the scores say otherwise; if that is right, give a reason such as resignation",
                ))
            }
            (Some(Outcome::Draw), Resignation) | (Some(Outcome::Win(_)), Agreement) => {
                Err(bad("winner", "a resignation has one, and an agreement has none"))
            }
            (Some(outcome), _) => Ok(Ending::Finished(outcome.winner(), reason)),
        }
    }

    pub(super) fn ending(&self, position: &Position) -> Result<Option<Ending>> {
        use FinishReason::{Agreement, Completed, Resignation, Timeout};
        let [one, two] = position.scores();
        let (outcome, reason) = match (
            position.outcome(),
            self.outcome,
            self.reason,
            self.abort_reason,
        ) {
            (None, None, None, aborted) => return Ok(aborted.map(Ending::Aborted)),
            (.., Some(_)) => {
                return Err(bad("reason", "a game with a result or a full board was not aborted"));
            }
            (Some(real), Some(stated), ..) if real != stated => {
                let stated = stated
                    .winner()
                    .map_or_else(|| "a draw".to_owned(), |seat| format!("that seat {seat} won"));
                return Err(bad(
                    "winner",
                    format!("the record says {stated}, but the moves give {one}-{two}"),
                ));
            }
            (Some(real), _, None | Some(Completed), _) => (real, Completed),
            (Some(_), ..) => {
                return Err(bad("reason", "the board is full, so it must be completed"));
            }
            (None, _, Some(Completed), _) => {
                return Err(bad(
                    "reason",
                    format!(
                        "the game is not completed: {} edges are undrawn",
                        position.edges_left()
                    ),
                ));
            }
            (None, None | Some(Outcome::Draw), None | Some(Agreement), _) => {
                (Outcome::Draw, Agreement)
            }
            (None, None | Some(Outcome::Draw), Some(Timeout), _)
                if position.cannot_lose(position.mover()) =>
            {
                (Outcome::Draw, Timeout)
            }
            (None, Some(win @ Outcome::Win(_)), None | Some(Resignation | Timeout), _) => {
                (win, self.reason.unwrap_or(Resignation))
            }
            (None, ..) => {
                return Err(bad(
                    "winner",
                    "a resignation has one, and an agreement has none; a timeout has one unless the seat on turn has half of all the boxes",
                ));
            }
        };
        Ok(Some(Ending::Finished(outcome.winner(), reason)))
    }
}
