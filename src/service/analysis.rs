//! Asking the engine about a position or a whole game.

use super::limits::Holder;
use super::{Caller, Error, Result, Service};
use crate::bot::{self, Analysis, Budget, Review};
use crate::game::{GameId, Refusal, State};
use crate::rules::{Position, Seat};
use std::time::Duration;

impl Service {
    pub async fn analyse(
        &self,
        caller: &Caller,
        position: Position,
        time: Duration,
    ) -> Result<Analysis> {
        self.consult(caller, time, move |budget| bot::analyse(&position, budget)).await
    }

    /// Analyses a game after `ply` moves, or else as it stands.
    pub async fn analyse_game(
        &self,
        caller: &Caller,
        id: GameId,
        ply: Option<i64>,
        time: Duration,
    ) -> Result<Analysis> {
        let game = self.game(caller, id).await?.game;
        caller.may_analyse(&game)?;
        let position = self.position(&game, ply.unwrap_or(game.ply().into())).await?;
        self.analyse(caller, position, time).await
    }

    pub async fn review(&self, caller: &Caller, id: GameId, time: Duration) -> Result<Review> {
        let game = self.game(caller, id).await?.game;
        let State::Finished { outcome, .. } = game.state else {
            return Err(Error::refused(Refusal::NotFinished, &game));
        };
        let moves = self.read_moves(&game, 1..=u16::MAX).await?;
        let edges: Vec<_> = moves.iter().map(|made| made.played.edge).collect();
        let start = Position::new(game.position.size(), game.first_seat);
        let loser = outcome.winner().map(Seat::other);
        self.consult(caller, time, move |budget| bot::review(start, &edges, loser, budget)).await
    }

    async fn consult<T: Send + 'static>(
        &self,
        caller: &Caller,
        time: Duration,
        work: impl FnOnce(Budget<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let _share = self.analyses.take(
            Holder::from(caller),
            1,
            "a player, a seat or a game's spectators get one analysis at a time",
        )?;
        self.analysis_threads.run_or_refuse(time, work).await
    }
}
