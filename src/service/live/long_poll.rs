//! One long poll: one caller waiting for one game to change.

use super::Live;
use crate::game::GameId;
use crate::service::Result;
use crate::service::auth::{Caller, INVALID_CREDENTIAL, VisibleGame};
use crate::store::Priority;
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

impl Live {
    /// The game as soon as it is not `is_known`, or else as it is after `timeout`. It calls `on_waiting` if it has to
    /// wait.
    pub async fn wait_for_change(
        &self,
        caller: &Caller,
        id: GameId,
        timeout: Duration,
        is_known: impl Fn(&VisibleGame) -> bool,
        on_waiting: impl Fn(),
    ) -> Result<VisibleGame> {
        if timeout.is_zero() {
            return Ok(self.load(caller, id).await?.0);
        }
        let (give_up, _slot) = (Instant::now() + timeout, self.slots.take(caller)?);
        let mut subscription = self.hub.games.subscribe(id);
        // If the cache has the caller's version, the wait begins with no query.
        let cached = self.writer.cache().get(id).and_then(|(game, _)| caller.see(game).ok());
        let (mut visible, is_entrant) = match cached.filter(&is_known) {
            Some(cached) => self.auth.show(caller, cached.game).await?,
            None => self.load(caller, id).await?,
        };
        subscription.starts_from(&visible.game);
        let _following = self.attendance.note(caller, &visible.game);
        while is_known(&visible) {
            on_waiting();
            let latest = tokio::select! {
                latest = subscription.after(visible.game.version) => latest,
                // Only the database can say that nothing has changed.
                () = sleep_until(give_up) => return Ok(self.load(caller, id).await?.0),
                () = caller.token_ends() => return Err(INVALID_CREDENTIAL),
                () = self.stopping.cancelled() => break,
            };
            self.auth.tokens.confirm(caller, latest.revocations, Priority::Background).await?;
            visible = caller.see_as(latest.game.clone(), is_entrant)?;
        }
        Ok(visible)
    }
}
