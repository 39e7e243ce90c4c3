//! What a record says of its players, for importing a service's own history.

use super::claims::Claims;
use super::{Result, bad};
use crate::bot::Level;
use crate::game::{Ending, FinishReason, Link, Occupant, PlayerId};
use crate::rules::{Outcome, Seat};
use std::cmp::Ordering;

const MAX_ID_BYTES: usize = 1024;

#[derive(Default)]
pub struct ClaimedLink {
    pub record_id: Option<String>,
    pub players: [Option<PlayerId>; 2],
    pub bots: [Option<Level>; 2],
    pub has_erased_player: bool,
    pub rated: bool,
    /// Whether a record with no move says that there was none, as a dotbox's own replay does.
    pub has_all_moves: bool,
}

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
}

impl ClaimedLink {
    pub fn judge(self, ending: Option<Ending>) -> Result<Link> {
        // A rated search that found nobody was aborted with one player.
        let was_aborted = matches!(ending, Some(Ending::Aborted(_)));
        let record_id = self.record_id.map(|id| id.trim().to_owned());
        let record_id =
            record_id.ok_or_else(|| bad("game_id", "is missing, and linking players needs it"))?;
        if record_id.len() > MAX_ID_BYTES {
            return Err(bad("game_id", format!("must have at most {MAX_ID_BYTES} bytes")));
        }
        let [one, two] = &self.players;
        if one.is_some() && one == two {
            return Err(bad("player_id", "one player cannot hold both seats"));
        }
        // With no opponent left to rate it against, an erased player's game comes unrated.
        let rated = self.rated && one.is_some() && two.is_some();
        if self.rated && !rated && !was_aborted && !self.has_erased_player {
            return Err(bad("rated", "a rated game needs the player_id of both seats"));
        }
        let occupants =
            Seat::BOTH.map(|seat| match (&self.players[seat.index()], self.bots[seat.index()]) {
                // No bot plays on in an imported game.
                (None, Some(level)) if ending.is_some() => Occupant::Bot(level),
                (player, _) => player.clone().into(),
            });
        Ok(Link { record_id, occupants, rated })
    }
}
