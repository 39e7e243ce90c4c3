use crate::game::GameId;
use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use tokio::sync::Notify;

/// A queue of games for one task, in which each game stands at most once.
#[derive(Default)]
pub struct PendingGames {
    ids: Mutex<HashSet<GameId>>,
    added: Notify,
}

impl PendingGames {
    pub fn add(&self, ids: impl IntoIterator<Item = GameId>) {
        let mut pending = self.ids.lock().unwrap_or_else(PoisonError::into_inner);
        let was_empty = pending.is_empty();
        pending.extend(ids);
        if was_empty && !pending.is_empty() {
            self.added.notify_one();
        }
    }

    /// Waits until there are some, and takes them all.
    pub async fn take(&self) -> Vec<GameId> {
        self.added.notified().await;
        std::mem::take(&mut *self.ids.lock().unwrap_or_else(PoisonError::into_inner))
            .into_iter()
            .collect()
    }
}
