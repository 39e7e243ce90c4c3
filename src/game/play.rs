//! What a seat, or the API key, does alone: move, resign, abort or void.

use super::{AbortReason, Context, FinishReason, Game, Refusal, State, Status, Time, Voiding};
use crate::rules::{Edge, Outcome, Played, Seat};
use chrono::SubsecRound;

/// A move as it is recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub played: Played,
    pub played_at: Time,
}

impl Move {
    pub fn check_turn_goes_on(&self) -> Result<(), Refusal> {
        if self.played.boxes.is_empty() { Err(Refusal::EndsTurn(self.played.edge)) } else { Ok(()) }
    }
}

impl Game {
    /// Refuses a move by `seat` that expects to be number `ply`, whatever its edge. Otherwise returns the deadline.
    pub fn check_turn(&self, seat: Seat, ply: Option<i64>) -> Result<Time, Refusal> {
        let State::Active { deadline, .. } = self.state else { return Err(self.not_active()) };
        let next = self.ply() + 1;
        if let Some(given) = ply.filter(|given| *given != i64::from(next)) {
            return Err(Refusal::PlyMismatch { next, given });
        }
        if self.position.mover() != seat {
            return Err(Refusal::NotYourTurn(seat.other()));
        }
        Ok(deadline)
    }

    fn play(
        &mut self,
        seat: Seat,
        edge: Edge,
        expected_ply: Option<i64>,
        context: &Context,
    ) -> Result<Move, Refusal> {
        let deadline = self.check_turn(seat, expected_ply)?;
        let played = self.position.play(edge).map_err(|_| Refusal::AlreadyDrawn(edge))?;
        self.last_edge = Some(edge);
        self.charge(seat, deadline - context.clocks_stopped_at.unwrap_or(context.now));
        self.state = match self.position.outcome() {
            Some(outcome) => State::finished(context.now, outcome, FinishReason::Completed),
            None => State::Active {
                deadline: self.turn_deadline(context),
                draw_offered_by: self.state.draw_offered_by().filter(|offerer| *offerer == seat),
            },
        };
        // The API shows no more than milliseconds, and the rest would be a fifth of a packed game.
        Ok(Move { played, played_at: context.now.trunc_subsecs(3) })
    }

    pub(super) fn play_turn(
        &mut self,
        seat: Seat,
        edges: &[Edge],
        mut ply: Option<i64>,
        context: &Context,
    ) -> Result<Vec<Move>, Refusal> {
        let mut moves = Vec::with_capacity(edges.len());
        for edge in edges {
            moves.last().map_or(Ok(()), Move::check_turn_goes_on)?;
            moves.push(self.play(seat, *edge, ply.take(), context)?);
        }
        Ok(moves)
    }

    pub(super) fn resign(&mut self, seat: Seat, now: Time) -> Result<(), Refusal> {
        self.turn().ok_or(self.not_active())?;
        self.lose(seat, FinishReason::Resignation, now);
        Ok(())
    }

    pub(super) fn has_resigned(&self, seat: Seat) -> bool {
        matches!(
            self.state,
            State::Finished { reason: FinishReason::Resignation, outcome, .. }
                if outcome == Outcome::Win(seat.other())
        )
    }

    pub(super) fn abort(&mut self, by: Option<Seat>, now: Time) -> Result<(), Refusal> {
        let reason = match by {
            _ if !self.state.in_play() => return Err(self.not_active()),
            None => AbortReason::Admin,
            // A search binds nobody until it is matched.
            Some(_) if self.strict && !(self.matchmade && self.started_at.is_none()) => {
                return Err(Refusal::Strict);
            }
            Some(seat) if self.place(seat).open => AbortReason::Declined,
            Some(_) if self.barely_begun() => AbortReason::Cancelled,
            Some(_) => return Err(Refusal::AbortNotAllowed),
        };
        self.state = State::Aborted { at: now, reason, by };
        Ok(())
    }

    pub(super) fn was_aborted_by(&self, actor: Option<Seat>) -> bool {
        use AbortReason::{Admin, Cancelled, Declined};
        matches!(self.state, State::Aborted { reason: Cancelled | Declined | Admin, by, .. } if by == actor)
    }

    pub(super) fn void(&mut self, voiding: Voiding) -> Result<(), Refusal> {
        if self.state.status() != Status::Finished {
            return Err(Refusal::NotFinished);
        }
        self.voiding = Some(voiding);
        Ok(())
    }
}
