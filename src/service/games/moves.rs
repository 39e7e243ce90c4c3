//! Making a move, and reading those that were made.

use super::Games;
use crate::game::{Action, Change, Game, GameId, Move, Refusal};
use crate::rules::{Edge, EdgeError, LegalMove, Orientation, Position, Seat, Size};
use crate::service::auth::{Caller, VisibleGame};
use crate::service::writer::{Attached, Written, decide};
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
    /// One for each edge, in order.
    pub moves: Vec<Move>,
    pub visible: VisibleGame,
    /// Whether an earlier request had made them all.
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
    /// Draws the edges from `ply` on, all or none. Those that already stand at their plies are passed over.
    pub async fn play(
        &self,
        caller: &Caller,
        id: GameId,
        seat: Option<Seat>,
        inputs: &[EdgeInput],
        ply: Option<i64>,
    ) -> Result<Moved> {
        let mut moves = Vec::new();
        loop {
            let (left, ply) =
                (&inputs[moves.len()..], ply.map(|ply| ply.saturating_add(moves.len() as i64)));
            let asked = |game: &Game| -> Result<_> {
                let seat = caller.required_seat(game, seat)?;
                let edges = left.iter().map(|input| Ok(input.edge(game.position.size())?));
                Ok((seat, edges.collect::<Result<Vec<_>>>()?))
            };
            let written = self.writer.change(caller, id, Attached::NONE, |game, context| {
                let (seat, edges) = asked(game)?;
                if edges.first().is_none_or(|edge| game.position.drawn_by(*edge) == Some(seat)) {
                    // This may be a repeat of the request that drew it, which only the stored moves can tell.
                    return Ok(None);
                }
                decide(game, &Action::Turn { seat, edges, ply }, None, context)
            });
            let (game, played, repeated) = match written.await? {
                Written::Changed(Change { game, played, .. }) => (game, played, false),
                Written::Unchanged(game) => {
                    let standing = self.standing_moves(&game, asked(&game)?, ply).await?;
                    (game, standing, true)
                }
            };
            moves.extend(played);
            if moves.len() == inputs.len() {
                return Ok(Moved { moves, visible: caller.see_own(game), repeated });
            }
        }
    }

    /// The stored moves from `ply` on that match these edges. If none does, the request is no repeat, and is refused.
    async fn standing_moves(
        &self,
        game: &Game,
        (seat, edges): (Seat, Vec<Edge>),
        ply: Option<i64>,
    ) -> Result<Vec<Move>> {
        let Some(first) = edges.first() else { return Ok(Vec::new()) };
        let mut moves = match ply.and_then(|ply| u16::try_from(ply).ok()).filter(|ply| *ply > 0) {
            Some(ply) => {
                self.read_moves(game, ply..=ply.saturating_add(edges.len() as u16 - 1)).await?
            }
            None => Vec::new(),
        };
        moves.truncate(
            moves.iter().zip(&edges).take_while(|(made, edge)| made.played.edge == **edge).count(),
        );
        let checked = match moves.is_empty() {
            true => game.check_turn(seat, ply).and(Err(Refusal::AlreadyDrawn(*first))),
            false => moves.iter().take(edges.len() - 1).try_for_each(Move::check_turn_goes_on),
        };
        checked.and(Ok(moves)).map_err(|refusal| Error::refused(refusal, game))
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
