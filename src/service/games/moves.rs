//! Making a move, and reading those that were made.

use super::Games;
use crate::game::{Action, Change, Game, GameId, Move, Refusal};
use crate::rules::{Edge, EdgeError, LegalMove, Orientation, Position, Seat, Size};
use crate::service::auth::{Caller, VisibleGame};
use crate::service::writer::{Written, decide};
use crate::service::{Error, Result};
use crate::store;
use std::ops::RangeInclusive;

/// Where a caller wants to draw. Only the game's board can tell whether that is an edge.
#[derive(Clone, Copy)]
pub enum EdgeInput {
    Edge(Orientation, i64, i64),
    Dots((i64, i64), (i64, i64)),
}

pub struct Moved {
    pub made: Move,
    pub visible: VisibleGame,
    /// Whether an earlier request had made this move.
    pub repeated: bool,
}

impl EdgeInput {
    fn edge(self, size: Size) -> std::result::Result<Edge, EdgeError> {
        match self {
            Self::Edge(orientation, row, col) => Edge::at(size, orientation, row, col),
            Self::Dots(from, to) => Edge::between(size, from, to),
        }
    }
}

impl Games {
    pub async fn play(
        &self,
        caller: &Caller,
        id: GameId,
        seat: Option<Seat>,
        input: EdgeInput,
        ply: Option<i64>,
    ) -> Result<Moved> {
        let asked = |game: &Game| -> Result<_> {
            Ok((caller.required_seat(game, seat)?, input.edge(game.position.size())?))
        };
        let written = self.writer.change(caller, id, None, |game, context| {
            let (seat, edge) = asked(game)?;
            if game.position.drawn_by(edge) == Some(seat) {
                // This may be a repeat of the request that drew it, which only the stored moves can tell.
                return Ok(None);
            }
            decide(game, &Action::Move { seat, edge, ply }, None, context)
        });
        let (game, played) = match written.await? {
            Written::Changed(Change { game, mut played, .. }) => (game, played.pop()),
            Written::Unchanged(game) => (game, None),
        };
        let (made, repeated) = match played {
            Some(made) => (made, false),
            None => (self.repeated_move(&game, asked(&game)?, ply).await?, true),
        };
        Ok(Moved { made, visible: caller.see_own(game), repeated })
    }

    /// The move at `ply`, if that drew this edge. Otherwise the request was for a new move, and is refused.
    async fn repeated_move(
        &self,
        game: &Game,
        (seat, edge): (Seat, Edge),
        ply: Option<i64>,
    ) -> Result<Move> {
        if let Some(ply) = ply.and_then(|ply| u16::try_from(ply).ok())
            && let Some(made) = self.read_moves(game, ply..=ply).await?.pop()
            && made.played.edge == edge
        {
            return Ok(made);
        }
        let refusal = game.check_turn(seat, ply).err().unwrap_or(Refusal::AlreadyDrawn(edge));
        Err(Error::refused(refusal, game))
    }

    /// A game with its moves after ply `after`.
    pub async fn history(
        &self,
        caller: &Caller,
        id: GameId,
        after: u16,
    ) -> Result<(VisibleGame, Vec<Move>)> {
        let visible = self.get(caller, id).await?;
        let moves = self.read_moves(&visible.game, after.saturating_add(1)..=u16::MAX).await?;
        Ok((visible, moves))
    }

    /// The board of `game` after `ply` moves.
    pub async fn position(&self, game: &Game, ply: i64) -> Result<Position> {
        let ply = u16::try_from(ply).ok().filter(|ply| *ply <= game.ply()).ok_or_else(|| {
            Error::Invalid(format!(
                "ply: must be from 0 to {}, the game's latest, not {ply}",
                game.ply()
            ))
        })?;
        if ply == game.ply() {
            return Ok(game.position.clone());
        }
        let mut position = Position::new(game.position.size(), game.first_seat);
        for made in self.read_moves(game, 1..=ply).await? {
            position.play(made.played.edge).map_err(|_| store::Error::Corrupt("move"))?;
        }
        Ok(position)
    }

    /// What the seat on turn may draw, and whether the caller may know what each edge gives away.
    pub async fn legal_moves(&self, caller: &Caller, id: GameId) -> Result<(Vec<LegalMove>, bool)> {
        let game = self.get(caller, id).await?.game;
        let moves = if game.turn().is_some() { game.position.legal_moves() } else { Vec::new() };
        Ok((moves, caller.may_take_advice(&game)))
    }

    /// The moves with these plies, of a game that the caller may see.
    pub async fn read_moves(&self, game: &Game, plies: RangeInclusive<u16>) -> Result<Vec<Move>> {
        Ok(store::games::moves::of_game(&self.store, game, plies).await?)
    }
}
