//! Reading a game as it stands, which first commits whatever time has done to it.

use super::{Attached, Backoff, GameWriter};
use crate::game::{Context, Due, GameId, Uptime};
use crate::service::auth::Caller;
use crate::service::{Error, Result};
use crate::store::Priority;
use crate::store::games::Loaded;
use std::sync::Arc;

impl GameWriter {
    /// The game, after crediting it for outages, and ending it if its time is up.
    pub async fn load(&self, caller: &Caller, id: GameId) -> Result<Loaded> {
        let mut loaded = self.read(caller, id).await?;
        let is_outage = self.uptime(&loaded).stopped_at(loaded.now).is_some();
        // The database answers, so the outage may be over, and a client should see the credit.
        if is_outage && caller.priority() == Priority::Request {
            self.heartbeat.hurry().await;
            loaded = self.read(caller, id).await?;
        }
        let mut backoff = Backoff::new();
        loop {
            match self.due(&loaded) {
                Due::Nothing => return Ok(loaded),
                Due::Change(change) => {
                    if let Some(change) = self.commit(caller, *change, Attached::NONE).await? {
                        (loaded.game, loaded.uptime.owed) = (change.game, None);
                        continue;
                    }
                }
                Due::Undecided => self.heartbeat.hurry().await,
            }
            backoff.pause().await?;
            loaded = self.read(caller, id).await?;
        }
    }

    /// What time has done to a game since it was stored.
    pub fn due(&self, loaded: &Loaded) -> Due {
        loaded.game.due(loaded.now, self.uptime(loaded))
    }

    /// What a decision about a loaded game needs.
    pub(super) fn context_for(&self, loaded: &Loaded) -> Context {
        let clocks_stopped_at = self.uptime(loaded).stopped_at(loaded.now);
        Context { clocks_stopped_at, ..self.rules.context(loaded.now) }
    }

    async fn read(&self, caller: &Caller, id: GameId) -> Result<Loaded> {
        let loaded = self.loads.submit(id, caller.priority()).await?;
        self.tokens
            .confirm(caller, loaded.as_ref().map(|it| it.revocations), caller.priority())
            .await?;
        loaded.map(Arc::unwrap_or_clone).ok_or(Error::GameNotFound)
    }

    fn uptime(&self, loaded: &Loaded) -> Uptime {
        let alive_at =
            if self.rules.clocks_run_in_outages { loaded.now } else { loaded.uptime.alive_at };
        Uptime { alive_at, ..loaded.uptime }
    }
}
