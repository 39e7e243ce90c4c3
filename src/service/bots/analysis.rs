//! Asking the engine about a position or a whole game.

use super::EnginePool;
use crate::bot::{self, Analysis, Budget, Review};
use crate::game::{GameId, Refusal, State};
use crate::rules::{Position, Seat};
use crate::service::auth::{Caller, ConcurrencyLimit, Holder};
use crate::service::games::Games;
use crate::service::{Error, Result};
use quick_cache::sync::Cache;
use std::sync::Arc;
use std::time::Duration;

const REMEMBERED_REVIEWS: usize = 1000;

pub struct Analyses {
    games: Arc<Games>,
    engines: EnginePool,
    running: ConcurrencyLimit,
    /// Reviews are cached, so that a page reload and the other player get the same one at once.
    reviews: Cache<(GameId, Duration), Arc<Review>>,
}

impl Analyses {
    pub(in crate::service) fn new(games: &Arc<Games>, engines: EnginePool) -> Self {
        Self {
            games: Arc::clone(games),
            engines,
            running: ConcurrencyLimit::default(),
            reviews: Cache::new(REMEMBERED_REVIEWS),
        }
    }

    pub async fn analyse(
        &self,
        caller: &Caller,
        position: Position,
        time: Duration,
    ) -> Result<Analysis> {
        self.run_engine(caller, time, move |budget| bot::analyse(&position, budget)).await
    }

    /// A game after `ply` moves, or else as it stands, if the caller may analyse it.
    pub async fn position_of(
        &self,
        caller: &Caller,
        id: GameId,
        ply: Option<i64>,
    ) -> Result<Position> {
        let game = self.games.get(caller, id).await?.game;
        caller.may_analyse(&game)?;
        self.games.position(&game, ply.unwrap_or(game.ply().into())).await
    }

    pub async fn review(&self, caller: &Caller, id: GameId, time: Duration) -> Result<Arc<Review>> {
        let game = self.games.get(caller, id).await?.game;
        let State::Finished { outcome, .. } = game.state else {
            return Err(Error::refused(Refusal::NotFinished, &game));
        };
        if game.result_only {
            return Err(Error::invalid(
                "the game was imported with a result and no moves, so it has no review",
            ));
        }
        let work_out = async {
            let moves = self.games.read_moves(&game, 1..=u16::MAX).await?;
            let edges: Vec<_> = moves.iter().map(|made| made.played.edge).collect();
            let start = Position::new(game.position.size(), game.first_seat);
            let loser = outcome.winner().map(Seat::other);
            self.run_engine(caller, time, move |budget| {
                bot::review(start, &edges, loser, budget).into()
            })
            .await
        };
        self.reviews.get_or_insert_async(&(id, time), work_out).await
    }

    async fn run_engine<T: Send + 'static>(
        &self,
        caller: &Caller,
        time: Duration,
        work: impl FnOnce(Budget<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let _permit = self.running.acquire(
            Holder::from(caller),
            1,
            "a player, a seat or a game's spectators get one analysis at a time",
        )?;
        self.engines.run_fairly(time, caller.grant().is_some(), work).await
    }
}
