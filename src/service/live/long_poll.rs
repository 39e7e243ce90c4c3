//! One long poll: one caller waiting for one game to change.

use super::Live;
use crate::game::GameId;
use crate::service::Result;
use crate::service::auth::{Caller, INVALID_CREDENTIAL, VisibleGame};
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

impl Live {
    /// The game as soon as it is not `is_known`, or else as it is after `timeout`.
    pub async fn wait_for_change(
        &self,
        caller: &Caller,
        id: GameId,
        timeout: Duration,
        is_known: impl Fn(&VisibleGame) -> bool,
    ) -> Result<VisibleGame> {
        let give_up = Instant::now() + timeout;
        let load = async || self.load(caller, id).await;
        if timeout.is_zero() {
            return Ok(load().await?.0);
        }
        let mut subscription = self.take_slot(caller)?.watch_game(id);
        // If the cache has the caller's version, the wait begins with no query. A later change still
        // wakes it, as any does.
        let cached = self
            .writer
            .cache()
            .get(id)
            .and_then(|(game, _)| caller.see(game).ok())
            .filter(&is_known);
        let is_cached = cached.is_some();
        let (mut visible, is_entrant) = match cached {
            Some(visible) => {
                let is_entrant = self.auth.watches_as_entrant(caller, &visible.game).await?;
                (visible, is_entrant)
            }
            None => load().await?,
        };
        subscription.starts_from(&visible.game);
        while is_known(&visible) {
            let has_timed_out = tokio::select! {
                () = subscription.changed() => false,
                () = sleep_until(give_up) => true,
                () = self.stopping.cancelled() => break,
                () = caller.token_ends() => return Err(INVALID_CREDENTIAL),
            };
            if has_timed_out {
                // Only the database can say that nothing has changed.
                return Ok(if is_cached { load().await?.0 } else { visible });
            }
            if let Some(latest) = subscription.newer_than(visible.game.version) {
                self.auth.tokens.confirm(caller, latest.revocations).await?;
                visible = caller.see_as(latest.game.clone(), is_entrant)?;
            }
        }
        Ok(visible)
    }
}
