//! Who may see a game, and how much of it.

use super::{Auth, Caller, Right};
use crate::game::{Game, Place, Status, TournamentId, Visibility};
use crate::service::{Error, Result};
use crate::store;
use crate::store::auth::tokens::Grant;
use crate::view::{Audience, GameView};

/// A game, and how much of it the caller may see.
pub struct VisibleGame {
    pub game: Game,
    pub audience: Audience,
}

impl VisibleGame {
    pub fn view(&self) -> GameView<'_> {
        GameView::new(&self.game, self.audience)
    }
}

impl Caller {
    /// How the caller sees a game. One that they may not see does not exist for them.
    pub fn audience(&self, game: &Game) -> Result<Audience> {
        let may_watch = match self.grant() {
            Some(Grant::Game { id, .. }) => *id == game.id,
            Some(Grant::Player { .. }) => {
                let joinable = game.seats.iter().any(Place::is_open_to_anyone) && !game.matchmade;
                joinable && game.state.status() == Status::Waiting
            }
            Some(Grant::Staff { .. }) | None => false,
        };
        if self.has(Right::SeeEverything) || self.own_seat(game).is_some() {
            Ok(self.own_audience())
        } else if may_watch || game.visibility == Visibility::Public {
            Ok(Audience::Outsider)
        } else {
            Err(Error::GameNotFound)
        }
    }

    /// How the caller sees what is theirs: for a key, that is everything.
    pub fn own_audience(&self) -> Audience {
        if self.has(Right::SeeEverything) { Audience::Owner } else { Audience::Insider }
    }

    /// As [`Self::see`], with no check, for a game that the caller has just been allowed to act on.
    pub fn see_own(&self, game: Game) -> VisibleGame {
        VisibleGame { game, audience: self.own_audience() }
    }

    pub fn see(&self, game: Game) -> Result<VisibleGame> {
        self.see_as(game, false)
    }

    /// As [`Self::see`], for a caller who may be an entrant of the game's tournament, and so may watch it.
    pub fn see_as(&self, game: Game, is_entrant: bool) -> Result<VisibleGame> {
        match self.audience(&game) {
            // A search stays hidden, or an entrant could choose whom to meet.
            Err(_) if is_entrant && game.started_at.is_some() => {
                Ok(VisibleGame { game, audience: Audience::Outsider })
            }
            audience => Ok(VisibleGame { audience: audience?, game }),
        }
    }
}

impl Auth {
    /// Whether the caller is a player who has entered the tournament, and so may watch its games.
    pub async fn is_entrant(
        &self,
        caller: &Caller,
        tournament: Option<TournamentId>,
    ) -> Result<bool> {
        let Some((id, player)) = tournament.zip(caller.player_key()) else { return Ok(false) };
        let mut connection = self.store.acquire().await?;
        Ok(store::tournaments::entrants::find(&mut connection, id, player).await?.is_some())
    }

    /// The game as the caller may see it, and whether they watch it as an entrant of its tournament.
    pub async fn show(&self, caller: &Caller, game: Game) -> Result<(VisibleGame, bool)> {
        let tournament = game.tournament_id().filter(|_| caller.own_seat(&game).is_none());
        let is_entrant = self.is_entrant(caller, tournament).await?;
        Ok((caller.see_as(game, is_entrant)?, is_entrant))
    }
}
