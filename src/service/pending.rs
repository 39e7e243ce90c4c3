use crate::game::GameId;
use parking_lot::Mutex;
use std::collections::HashSet;
use tokio::sync::Notify;

/// A queue of games for one task, in which each game stands at most once.
#[derive(Default)]
pub struct PendingGames {
    ids: Mutex<HashSet<GameId>>,
    added: Notify,
}

impl PendingGames {
    pub fn add(&self, ids: impl IntoIterator<Item = GameId>) {
        let mut pending = self.ids.lock();
        pending.extend(ids);
        if !pending.is_empty() {
            self.added.notify_one();
        }
    }

    /// Waits until there are some, and takes them all.
    pub async fn take(&self) -> Vec<GameId> {
        self.added.notified().await;
        self.ids.lock().drain().collect()
    }
}
