//! Ends the games whose time is up, and hands bots the turns that nobody has played.

use super::Result;
use super::bots::Bots;
use super::supervisor::{Next, repeat};
use super::writer::GameWriter;
use crate::store::{self, Priority, Store};
use futures_util::future::join_all;
use std::sync::Arc;
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(250);
const GAMES_AT_ONCE: u16 = 500;

pub struct Deadlines {
    store: Store,
    writer: Arc<GameWriter>,
    bots: Arc<Bots>,
}

impl Deadlines {
    pub fn new(store: &Store, writer: &Arc<GameWriter>, bots: &Arc<Bots>) -> Self {
        Self { store: store.clone(), writer: Arc::clone(writer), bots: Arc::clone(bots) }
    }

    pub async fn run(&self) {
        repeat("deadlines", INTERVAL, async || self.enforce().await).await;
    }

    async fn enforce(&self) -> Result<Next> {
        let woken =
            store::games::deadlines::wake(&mut *self.store.acquire().await?, GAMES_AT_ONCE).await?;
        // Loading a game ends it if it is overdue. One that fails is woken again.
        let load = |id| self.writer.try_load(id, Priority::Background);
        let loads = join_all(woken.due.into_iter().map(load)).await;
        loads.iter().flatten().flatten().for_each(|loaded| self.bots.take_over(&loaded.game));
        loads.into_iter().find_map(Result::err).map_or(Ok(Next::at_once_if(woken.more)), Err)
    }
}
