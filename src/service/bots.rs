//! Playing bots' turns.
//!
//! The commit that puts a bot on turn also leases that turn to its instance. If the lease runs out,
//! any instance takes the turn. Two may then think at once, but only one move lands on the ply.

use super::write_path::Author;
use super::{Result, Service};
use crate::bot::Budget;
use crate::game::{Action, Game, GameId};
use crate::store::games::Loaded;

impl Service {
    /// Waits until bots may be on turn, and returns their games.
    pub async fn next_bot_turns(&self) -> Vec<GameId> {
        self.bot_turns.take().await
    }

    pub(super) fn call_bot(&self, game: &Game) {
        if game.bot_on_turn().is_some() {
            self.bot_turns.add([game.id]);
        }
    }

    /// Makes one move, if a bot is on turn.
    pub async fn move_bot(&self, id: GameId) -> Result<()> {
        let Loaded { game, now } = self.load(id).await?;
        let (Some(level), Some(seat)) = (game.bot_on_turn(), game.turn()) else { return Ok(()) };
        let (ply, time, seed) =
            (Some(i64::from(game.ply()) + 1), game.thinking_time(now), rand::random());
        let edge = match level.reflex(&game.position, seed) {
            Some(edge) => Some(edge),
            None => {
                let think = move |budget: Budget<'_>| level.choose(&game.position, seed, budget);
                self.bot_threads.run_soon(time, think).await?
            }
        };
        let Some(edge) = edge else { return Ok(()) };
        // A refusal means that the game has ended or moved on meanwhile.
        let written = self.change(id, Author::SERVICE, |game, context| {
            Ok(game.decide(&Action::Move { seat, edge, ply }, None, context).unwrap_or(None))
        });
        written.await.map(drop)
    }
}
