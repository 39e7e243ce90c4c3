//! From a row to its game.

use super::GameRow;
use crate::game::{
    AbortReason, Clock, EventVersions, Game, GameId, InTournament, Occupant, Place, Rematch, State,
    Status, TournamentId, Visibility, Voiding,
};
use crate::rules::{Position, Size};
use crate::store::columns::{checked, keyword, optional, optional_seat, outcome, seat};
use crate::store::{Error, Result};

impl GameRow {
    pub fn into_game(self, seats: [Place; 2]) -> Result<Game> {
        let size = Size::new(self.box_rows.into(), self.box_cols.into());
        let size = size.map_err(|_| Error::Corrupt("board size"))?;
        let (state, clock) = (self.state(&seats)?, self.clock()?);
        let (reason, round) = (optional(self.void_reason)?, optional(self.round)?);
        let scores = [checked(self.score_1)?, checked(self.score_2)?];
        let position =
            Position::restore(size, self.snapshot.0, seat(self.mover)?, checked(self.ply)?, scores);
        Ok(Game {
            id: GameId(self.id),
            version: self.version,
            kind: keyword(&self.kind)?,
            result_only: self.result_only,
            reported_scores: self.reported_score_1.zip(self.reported_score_2).map(Into::into),
            seats,
            first_seat: seat(self.first_seat)?,
            rated: self.rated,
            matchmade: self.matchmade,
            pool: optional(self.pool)?,
            rating_range: optional(self.rating_range)?,
            listed: self.listed,
            by_token: self.by_token,
            strict: self.strict,
            tournament: self.tournament_id.map(|id| InTournament { id: TournamentId(id), round }),
            visibility: if self.public { Visibility::Public } else { Visibility::Private },
            metadata: self.metadata.0,
            clock,
            first_move_seconds: self.first_move_seconds,
            remaining_ms: [self.remaining_ms_1, self.remaining_ms_2],
            credited_ms: self.credited_ms,
            credited_to: self.credited_to,
            position: position.ok_or(Error::Corrupt("snapshot"))?,
            last_edge: optional(self.last_edge)?.and_then(|index| size.edge_at(index)),
            state,
            forfeit: self.forfeit,
            voiding: self.voided_at.map(|at| Voiding { at, reason }),
            draw_declined_by: optional_seat(self.draw_declined_by)?,
            declined_at_edges: [
                optional(self.declined_at_edges_1)?,
                optional(self.declined_at_edges_2)?,
            ],
            series: GameId(self.series),
            rematch_of: self.rematch_of.map(GameId),
            created_at: self.created_at,
            started_at: self.started_at,
            rating_changes: None,
            event_versions: EventVersions {
                started: self.started_version,
                turn_changed: self.turn_version,
                ended: self.ended_version,
                voided: self.voided_version,
                rematch_offered: self.rematch_offer_version,
            },
        })
    }

    fn state(&self, seats: &[Place; 2]) -> Result<State> {
        Ok(match (keyword(&self.status)?, self.deadline, self.ended_at, self.reason.as_deref()) {
            (Status::Waiting, Some(deadline), ..) => State::Waiting { deadline },
            (Status::Active, Some(deadline), ..) => {
                State::Active { deadline, draw_offered_by: optional_seat(self.draw_offered_by)? }
            }
            (Status::Finished, _, Some(at), Some(reason)) => State::Finished {
                at,
                outcome: outcome(self.winner)?,
                reason: keyword(reason)?,
                rematch: self.rematch()?,
            },
            (Status::Aborted, _, Some(at), Some(reason)) => {
                let reason = keyword(reason)?;
                // Stored format 1 does not say who did not show. It was the seat on turn, unless an erasure ended the
                // game, or it was played elsewhere.
                let was_on_turn = reason == AbortReason::NoShow
                    && self.kind != "imported"
                    && seats.iter().all(|place| place.occupant != Occupant::Erased);
                let by = self.aborted_by.or(was_on_turn.then_some(self.mover));
                State::Aborted { at, reason, by: optional_seat(by)? }
            }
            _ => return Err(Error::Corrupt("status")),
        })
    }

    fn rematch(&self) -> Result<Rematch> {
        Ok(match (self.rematch_game_id, self.rematch_offered_by, self.rematch_declined_by) {
            (Some(id), ..) => Rematch::Made(GameId(id)),
            (None, Some(number), _) => Rematch::OfferedBy(seat(number)?, self.rematch_lapses_at),
            (None, None, Some(number)) => Rematch::DeclinedBy(seat(number)?),
            (None, None, None) => Rematch::NotOffered,
        })
    }

    fn clock(&self) -> Result<Option<Clock>> {
        match [self.move_seconds, self.initial_seconds, self.increment_seconds]
            .map(|s| s.map(i64::from))
        {
            [None, None, None] => Ok(None),
            [per_move, initial, increment] => Clock::new(per_move, initial, increment)
                .map(Some)
                .map_err(|_| Error::Corrupt("clock")),
        }
    }
}
