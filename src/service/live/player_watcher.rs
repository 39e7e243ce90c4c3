//! One event stream: one caller following all of one player's games.

use super::Live;
use super::hub::PlayerSubscription;
use super::mailbox::{Mailbox, Step};
use super::watcher::{HEARTBEAT, RETRY};
use crate::game::{Game, GameId, PlayerId, Status};
use crate::service::auth::Caller;
use crate::service::{Error, Result};
use crate::store::games::Filter;
use crate::store::{self, players};
use std::cmp::Reverse;
use std::sync::Arc;
use tokio::time::{Instant, sleep, sleep_until};
use uuid::Uuid;

const MAX_SNAPSHOT_GAMES: i64 = 1000;

pub struct PlayerWatcher {
    live: Arc<Live>,
    caller: Caller,
    subscription: PlayerSubscription,
}

impl Live {
    /// A player's games in play, and the watcher of all that happens after that.
    pub async fn follow_player(
        self: Arc<Self>,
        caller: Caller,
        id: PlayerId,
    ) -> Result<(Vec<Arc<Game>>, PlayerWatcher)> {
        caller.acting_player(Some(id.clone()))?;
        let slot = self.take_slot(&caller)?;
        let _permit = self.auth.pool_permit(&caller).await;
        let mut connection = self.store.acquire().await?;
        let key = players::find(&mut connection, &id).await?.ok_or(Error::PlayerNotFound)?.key;
        // It subscribes before it loads, so that no change falls between the two.
        let subscription = slot.watch_player(Mailbox::new(id.clone(), key));
        let checkpoint = store::live::checkpoint(&mut connection).await?;
        let in_play =
            Filter { statuses: vec![Status::Waiting, Status::Active], ..Filter::default() };
        let all = GameId(Uuid::nil())..GameId(Uuid::max());
        let ids =
            store::games::list_for_player(&mut connection, &id, &in_play, all, MAX_SNAPSHOT_GAMES)
                .await?;
        let loaded = store::games::load(&mut connection, &ids).await?.into_iter();
        let mut games: Vec<_> =
            loaded.map(|it| Arc::new(it.game)).filter(|game| game.state.in_play()).collect();
        games.sort_by_key(|game| Reverse(game.id));
        subscription.mailbox.open(checkpoint, &games);
        drop(connection);
        Ok((games, PlayerWatcher { live: self, caller, subscription }))
    }
}

impl PlayerWatcher {
    /// The next steps, which are none at a heartbeat. `None` once the token has died, the client is too
    /// far behind, or the service is stopping.
    pub async fn next(&mut self) -> Option<Vec<Step>> {
        let (heartbeat, mailbox) = (Instant::now() + HEARTBEAT, &self.subscription.mailbox);
        loop {
            tokio::select! {
                biased;
                () = self.live.stopping.cancelled() => return None,
                () = self.caller.token_ends() => return None,
                () = sleep_until(heartbeat) => {}
                () = mailbox.woken() => {}
            }
            let steps = mailbox.take()?;
            // The stream stays open while the database is unavailable.
            while let Err(error) = Box::pin(self.live.auth.tokens.confirm(&self.caller, None)).await
            {
                match error {
                    Error::Store(_) | Error::Busy(_) if steps.is_empty() => break,
                    Error::Store(_) | Error::Busy(_) if !self.live.stopping.is_cancelled() => {
                        sleep(RETRY).await
                    }
                    _ => return None,
                }
            }
            if !steps.is_empty() || Instant::now() >= heartbeat {
                return Some(steps);
            }
        }
    }
}
