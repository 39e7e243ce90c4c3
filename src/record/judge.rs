//! Holding what a record says against the rules.

use super::claims::{ClaimedMove, Claims};
use super::link::ClaimedLink;
use super::{Hints, Result, bad};
use crate::game::{Ending, FinishReason, Imported, Time};
use crate::rules::{Edge, Outcome, Played, Position, Seat};
use chrono::TimeDelta;

impl Claims {
    pub fn judge(self, hints: Hints) -> Result<Imported> {
        let bare_result = self.bare_result()?;
        let first_seat = self.first_seat.or_else(|| self.moves.first()?.seat).unwrap_or(Seat::One);
        let mut position = Position::new(self.size(hints)?, first_seat);
        let mut moves = Vec::with_capacity(self.moves.len());
        for (ply, claimed) in (1..).zip(&self.moves) {
            let place = || {
                claimed
                    .line
                    .map_or_else(|| format!("ply {ply}"), |line| format!("line {line}, ply {ply}"))
            };
            moves.push((
                claimed.play(&mut position).map_err(|cause| bad(place(), cause))?,
                claimed.played_at,
            ));
        }
        for (stated, real) in
            self.scores.into_iter().zip(position.scores()).filter(|_| bare_result.is_none())
        {
            if let Some((field, stated)) = stated.filter(|(_, stated)| *stated != i64::from(real)) {
                return Err(bad(
                    field,
                    format!("the record says {stated}, but the moves give {real}"),
                ));
            }
        }
        let ending = if bare_result.is_some() { bare_result } else { self.ending(&position)? };
        if self.link.is_some() && self.ended_at.is_some() && ending.is_none() {
            return Err(bad(
                "winner",
                "is missing, though the game has ended and its board is not full",
            ));
        }
        // A day allows for a time that is in another zone, and does not say so.
        let is_future = |(ended_at, now): (Time, Time)| ended_at - now > TimeDelta::days(1);
        if self.link.is_some() && self.ended_at.zip(hints.now).is_some_and(is_future) {
            return Err(bad("ended_at", "is in the future"));
        }
        let link = match self.link {
            None if hints.link_players => Some(ClaimedLink::default()),
            link => link,
        };
        let link = link.map(|link| link.judge(ending)).transpose()?;
        if self.voiding.is_some() && !matches!(ending, Some(Ending::Finished(..))) {
            return Err(bad("voided_at", "only a finished game can be voided"));
        }
        let is_given_up = matches!(
            ending,
            Some(Ending::Finished(
                Outcome::Win(_),
                FinishReason::Resignation | FinishReason::Timeout
            ))
        );
        if self.forfeit && !(is_given_up && moves.len() < 2) {
            return Err(bad(
                "forfeit",
                "only a game that was resigned or lost on time before its second move is one",
            ));
        }
        let Self { names, forfeit, voiding, metadata, created_at, started_at, ended_at, .. } = self;
        Ok(Imported {
            position,
            first_seat,
            names,
            moves,
            ending,
            result_only: bare_result.is_some(),
            forfeit,
            voiding,
            metadata,
            created_at,
            started_at,
            ended_at,
            link,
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
