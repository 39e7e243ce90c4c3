//! What must happen with no request. Each step is bounded, and says whether there is more to do.

use super::{Result, Service};
use crate::store;
use futures_util::future::join_all;

const BATCH: u16 = 500;

impl Service {
    /// Ends games whose time is up, and takes over the bots' turns that nobody has played.
    pub async fn enforce_deadlines(&self) -> Result<bool> {
        let woken = {
            let mut connection = self.store.acquire().await?;
            self.recent.set_clock(store::now(&mut connection).await?);
            store::games::deadlines::wake(&mut connection, BATCH).await?
        };
        // Loading a game ends it if it is overdue. One that fails is woken again.
        let loads = join_all(woken.due.into_iter().map(|id| self.try_load(id))).await;
        loads.iter().flatten().flatten().for_each(|loaded| self.call_bot(&loaded.game));
        loads.into_iter().find_map(Result::err).map_or(Ok(woken.more), Err)
    }

    /// Deletes expired tokens, idempotency keys, leaderboard entries and deliveries.
    pub async fn clean_up(&self) -> Result<bool> {
        self.throttle.forget_the_quiet();
        let mut connection = self.store.acquire().await?;
        let tokens = store::auth::tokens::delete_expired(&mut connection, BATCH.into()).await?;
        let keys = store::auth::idempotency::delete_expired(&mut connection, BATCH.into()).await?;
        let entries = store::stats::rankings::delete_lapsed(&mut connection, BATCH.into()).await?;
        let deliveries =
            store::webhooks::deliveries::delete_expired(&mut connection, BATCH.into()).await?;
        Ok([tokens, keys, entries, deliveries].contains(&BATCH.into()))
    }

    /// Whether the database answers.
    pub async fn check_ready(&self) -> Result<()> {
        self.games.submit(crate::game::GameId(uuid::Uuid::nil())).await.map(drop)
    }
}
