//! Making a move, and reading those that were made.

use super::Games;
use crate::game::{Action, Change, Game, GameId, Move};
use crate::rules::{Edge, EdgeError, LegalMove, Orientation, Position, Seat, Size};
use crate::service::auth::{Caller, VisibleGame};
use crate::service::writer::Written;
use crate::service::{Error, Result};
use crate::store::games::moves::is_usually_packed;
use crate::store::{self, Priority};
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

impl Moved {
    fn by(caller: &Caller, Change { game, mut played, .. }: Change) -> Result<Self> {
        let made = played.pop().ok_or(store::Error::Corrupt("move"))?;
        Ok(Self { made, visible: caller.see_own(game), repeated: false })
    }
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
        let asked = |game: &Game| {
            Ok((caller.required_seat(game, seat)?, input.edge(game.position.size())?))
        };
        let first_try = self.writer.try_move(caller, id, |game, context| {
            let (seat, edge) = asked(game).ok()?;
            game.decide(&Action::Move { seat, edge, ply }, None, context).ok()?
        });
        match first_try.await? {
            Some(change) => Moved::by(caller, change),
            // Boxed to keep this future small, since most moves never get here.
            None => Box::pin(self.load_and_play(caller, id, asked, ply)).await,
        }
    }

    async fn load_and_play(
        &self,
        caller: &Caller,
        id: GameId,
        asked: impl Fn(&Game) -> Result<(Seat, Edge)>,
        ply: Option<i64>,
    ) -> Result<Moved> {
        let mut refused = None;
        let written = self.writer.change(caller, id, None, |game, context| {
            let (seat, edge) = asked(game)?;
            game.decide(&Action::Move { seat, edge, ply }, None, context).or_else(|refusal| {
                refused = Some((seat, edge, refusal));
                Ok(None)
            })
        });
        let game = match written.await? {
            Written::Changed(change) => return Moved::by(caller, change),
            Written::Unchanged(game) => game,
        };
        let (seat, edge, refusal) = refused.ok_or(store::Error::Corrupt("move"))?;

        // A repeated request succeeds if that ply already holds this very move.
        if let Some(ply) = ply.and_then(|ply| u16::try_from(ply).ok())
            && game.position.drawn_by(edge) == Some(seat)
            && let Some(made) = self.read_moves(&game, ply..=ply).await?.pop()
            && made.played.edge == edge
        {
            return Ok(Moved { made, visible: caller.see_own(game), repeated: true });
        }
        Err(Error::refused(refusal, &game))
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
        if is_usually_packed(game)
            && let Ok(Some(packed)) = self.packed_reads.submit(game.id, Priority::Request).await
        {
            return Ok(packed.moves_of(game, &plies)?);
        }
        Ok(store::games::moves::of_game(&self.store, game, plies).await?)
    }
}
