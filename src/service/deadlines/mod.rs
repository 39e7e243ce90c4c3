//! Ends the games whose time is up, hands bots the turns that nobody has played, and credits games
//! for outages. Loading a game does all three, so this only finds the games to load.

use super::Result;
use super::bots::Bots;
use super::supervisor::{Next, repeat};
use super::writer::GameWriter;
use crate::store::games::uptime;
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
        tokio::join!(
            repeat("deadlines", INTERVAL, async || self.enforce().await),
            repeat("crediting outages", INTERVAL, async || self.credit().await),
        );
    }

    /// This is for streams and lists. A game that it misses is credited when it is next used.
    async fn credit(&self) -> Result<Next> {
        let ids =
            uptime::next_to_credit(&mut *self.store.acquire().await?, GAMES_AT_ONCE.into()).await?;
        let loads =
            join_all(ids.iter().map(|id| self.writer.load(*id, Priority::Background))).await;
        loads.into_iter().find_map(Result::err).map_or(Ok(Next::at_once_if(!ids.is_empty())), Err)
    }

    async fn enforce(&self) -> Result<Next> {
        let woken =
            store::games::deadlines::wake(&mut *self.store.acquire().await?, GAMES_AT_ONCE).await?;
        // A game whose load fails is woken again.
        let load = |id| self.writer.try_load(id, Priority::Background);
        let loads = join_all(woken.due.into_iter().map(load)).await;
        loads.iter().flatten().flatten().for_each(|loaded| self.bots.take_over(&loaded.game));
        loads.into_iter().find_map(Result::err).map_or(Ok(Next::at_once_if(woken.more)), Err)
    }
}
