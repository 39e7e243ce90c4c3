//! One long poll: one caller waiting for one game to change.

use super::Live;
use crate::game::GameId;
use crate::service::Result;
use crate::service::auth::{Credential, VisibleGame};
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

impl Live {
    /// The game as soon as it is not `is_known`, or else as it is after `timeout`. The token may have
    /// come from the cache.
    pub async fn wait_for_change(
        &self,
        credential: &Credential,
        id: GameId,
        timeout: Duration,
        is_known: impl Fn(&VisibleGame) -> bool,
    ) -> Result<VisibleGame> {
        let (caller, give_up) = (&credential.caller, Instant::now() + timeout);
        let load = async || {
            self.auth.check_if_cached(credential).await?;
            self.load(caller, id).await
        };
        if timeout.is_zero() {
            return Ok(load().await?.0);
        }
        let mut subscription = self.take_slot(credential)?.watch_game(id);
        // If the cache has the caller's version, the wait begins with no query. A later change still
        // wakes it, as any does.
        let cached =
            self.writer.cached(id).and_then(|game| caller.see(game).ok()).filter(&is_known);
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
            };
            if has_timed_out {
                // Only the database can say that nothing has changed.
                return Ok(if is_cached { load().await?.0 } else { visible });
            }
            let (version, as_of) = (visible.game.version, credential.good_as_of());
            let latest = subscription.newer_than(version);
            if !latest.as_ref().is_some_and(|it| it.needs_no_lookup(caller, version, as_of)) {
                self.check_token(credential).await?;
            }
            if let Some(latest) = latest {
                visible = caller.see_as(latest.game.clone(), is_entrant)?;
            }
        }
        Ok(visible)
    }
}
