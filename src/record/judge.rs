//! Holding what a record says against the rules.

use super::claims::{ClaimedMove, Claims};
use super::{Hints, Result, bad};
use crate::game::{Ending, FinishReason, Imported, ImportedMove};
use crate::rules::{Edge, Played, Position, Seat};

const MAX_ID_BYTES: usize = 1024;

impl Claims {
    /// `ignored` has the record's fields that were not understood.
    pub fn judge(self, hints: &Hints, ignored: &[String]) -> Result<Imported> {
        let result_only = self.is_result_only();
        if hints.link_players {
            self.check_complete(ignored)?;
        } else if result_only && !self.lists_moves && !self.result_only {
            return Err(bad(
                "the record",
                "has no moves, so it needs link_players=true or --link-players",
            ));
        }
        if self.record_id.as_ref().is_some_and(|id| id.len() > MAX_ID_BYTES) {
            return Err(bad("game_id", format!("must have at most {MAX_ID_BYTES} bytes")));
        }
        let first_seat = self.first_seat.or_else(|| self.moves.first()?.seat).unwrap_or(Seat::One);
        let mut position = Position::new(self.size(hints)?, first_seat);
        let mut moves = Vec::with_capacity(self.moves.len());
        for (ply, claimed) in (1..).zip(&self.moves) {
            let place = || {
                claimed
                    .line
                    .map_or_else(|| format!("ply {ply}"), |line| format!("line {line}, ply {ply}"))
            };
            let played = claimed.play(&mut position).map_err(|cause| bad(place(), cause))?;
            moves.push(ImportedMove::new(position.size(), played.edge, claimed.played_at));
        }
        for (stated, real) in self.scores.iter().zip(position.scores()).filter(|_| !result_only) {
            if let Some((field, stated)) =
                stated.as_ref().filter(|(_, stated)| *stated != i64::from(real))
            {
                return Err(bad(
                    field,
                    format!("the record says {stated}, but the moves give {real}"),
                ));
            }
        }
        let ending =
            if result_only { Some(self.bare_result(ignored)?) } else { self.ending(&position)? };
        let rated = hints.link_players && self.check_link(ending, hints)?;
        if self.voiding.is_some() && !matches!(ending, Some(Ending::Finished(..))) {
            return Err(bad("voided_at", "only a finished game can be voided"));
        }
        let is_given_up = matches!(
            ending,
            Some(Ending::Finished(Some(_), FinishReason::Resignation | FinishReason::Timeout))
        );
        if self.forfeit && !(is_given_up && moves.len() < 2) {
            return Err(bad(
                "forfeit",
                "only a game that was resigned or lost on time before its second move is one",
            ));
        }
        Ok(Imported {
            reported_scores: if result_only { self.reported_scores()? } else { None },
            record_id: self.record_id,
            size: position.size(),
            first_seat,
            names: self.names,
            players: self.players,
            links_players: hints.link_players,
            bots: self.bots,
            rated,
            moves,
            ending,
            result_only,
            forfeit: self.forfeit,
            voiding: self.voiding,
            metadata: self.metadata,
            created_at: self.created_at,
            started_at: self.started_at,
            ended_at: self.ended_at,
        })
    }
}

impl ClaimedMove {
    fn play(&self, position: &mut Position) -> std::result::Result<Played, String> {
        let (orientation, row, col) = self.edge;
        let next = position.ply() + 1;
        let turn = position.turn().ok_or("the board is already full")?;
        if let Some(ply) = self.ply.filter(|ply| *ply != i64::from(next)) {
            return Err(format!(
                "it is numbered {ply}, so a move is missing, repeated or out of order"
            ));
        }
        let edge =
            Edge::at(position.size(), orientation, row, col).map_err(|cause| cause.to_string())?;
        if let Some(seat) = self.seat.filter(|seat| *seat != turn) {
            return Err(format!("it names seat {seat} as the mover, but it is seat {turn}'s turn"));
        }
        let played = position.play(edge).map_err(|cause| cause.to_string())?;
        if self
            .scores
            .iter()
            .zip(played.scores)
            .any(|(stated, real)| stated.is_some_and(|it| it != i64::from(real)))
        {
            return Err(format!(
                "its scores differ from the {}-{} that the moves give",
                played.scores[0], played.scores[1]
            ));
        }
        Ok(played)
    }
}
