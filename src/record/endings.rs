//! How a record's game ended, from what it says and what its moves show.

use super::claims::Claims;
use super::{Result, bad};
use crate::game::{Ending, FinishReason};
use crate::rules::{Outcome, Position, Seat};
use std::cmp::Ordering;

impl Claims {
    /// The ending of a record that has a result and no moves. `None` for any other.
    pub(super) fn bare_result(&self) -> Result<Option<Ending>> {
        use FinishReason::{Agreement, Completed, Resignation, Timeout};
        let scores = match self.scores {
            [Some((_, one)), Some((_, two))] if one != 0 || two != 0 => Some([one, two]),
            _ => None,
        };
        let may_lack_moves = self.result_only
            || self.link.as_ref().is_some_and(|link| {
                !link.has_all_moves || scores.is_some() || self.reason == Some(Completed)
            });
        if !self.moves.is_empty() || self.abort_reason.is_some() || !may_lack_moves {
            return Ok(None);
        }
        let by_score = scores.map(|[one, two]| match one.cmp(&two) {
            Ordering::Greater => Outcome::Win(Seat::One),
            Ordering::Less => Outcome::Win(Seat::Two),
            Ordering::Equal => Outcome::Draw,
        });
        let (outcome, reason) = match (self.outcome, by_score, self.reason) {
            (Some(stated), Some(scored), None | Some(Completed)) if stated != scored => {
                return Err(bad(
                    "winner",
                    "the scores say otherwise; if that is right, give a reason such as resignation",
                ));
            }
            (_, Some(scored), None | Some(Completed)) => (scored, Completed),
            (None | Some(Outcome::Draw), _, Some(Agreement)) | (Some(Outcome::Draw), _, None) => {
                (Outcome::Draw, Agreement)
            }
            (Some(outcome), _, Some(reason @ (Completed | Timeout))) => (outcome, reason),
            (Some(win @ Outcome::Win(_)), _, reason) if reason != Some(Agreement) => {
                (win, reason.unwrap_or(Resignation))
            }
            (None, Some(win @ Outcome::Win(_)), Some(reason)) => (win, reason),
            (None, None, None) => {
                return Err(bad("the record", "has no moves, no winner and no scores"));
            }
            _ => {
                return Err(bad(
                    "winner",
                    "a resignation has one, an agreement has none, and a timeout has one or is a draw",
                ));
            }
        };
        Ok(Some(Ending::Finished(outcome, reason)))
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
        Ok(Some(Ending::Finished(outcome, reason)))
    }
}
