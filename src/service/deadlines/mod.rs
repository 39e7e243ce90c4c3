//! Finds the games whose time is up or that are owed an outage, and loads them, which settles both.
//! It also hands bots the turns that nobody has played.

use super::auth::Caller;
use super::bots::Bots;
use super::jobs::Next;
use super::writer::GameWriter;
use super::{Error, Result};
use crate::store::games::{deadlines, uptime};
use crate::store::{self, Store};
use futures_util::future::join_all;
use std::sync::Arc;
const GAMES_AT_ONCE: u16 = 500;

pub struct Deadlines {
    store: Store,
    writer: Arc<GameWriter>,
    bots: Arc<Bots>,
}

impl Deadlines {
    pub fn new(store: &Store, writer: &Arc<GameWriter>, bots: &Arc<Bots>) -> Self {
        Self { store: store.for_jobs(), writer: Arc::clone(writer), bots: Arc::clone(bots) }
    }

    /// Credits the games in play for the latest outage. Only streams and lists need this, since any other use of a game
    /// credits it anyway.
    pub async fn credit(self: Arc<Self>) -> Result<Next> {
        let sweep =
            uptime::next_sweep(&mut *self.store.acquire().await?, GAMES_AT_ONCE.into()).await?;
        let Some(sweep) = sweep else { return Ok(Next::WhenWoken) };
        let loads = sweep.games.iter().map(|id| self.writer.load(Caller::SERVICE, *id));
        // One game that is locked or damaged must not hold up the rest for ever.
        let is_general =
            |error: &Error| matches!(error, Error::Store(store::Error::Unavailable(_)));
        if let Some(error) =
            join_all(loads).await.into_iter().filter_map(Result::err).find(is_general)
        {
            return Err(error);
        }
        uptime::finish_sweep(&mut *self.store.acquire().await?, &sweep).await?;
        Ok(Next::AT_ONCE)
    }

    pub async fn enforce(self: Arc<Self>) -> Result<Next> {
        let leased = deadlines::lease(&mut *self.store.acquire().await?, GAMES_AT_ONCE).await?;
        // A game whose load fails is woken again when its lease runs out.
        let loads = join_all(leased.iter().map(|id| self.writer.load(Caller::SERVICE, *id))).await;
        let loaded: Vec<_> = loads.iter().flatten().map(|it| (&it.game, it.now)).collect();
        loaded.iter().for_each(|(game, _)| self.bots.take_over(game));
        if !loaded.is_empty() {
            deadlines::reschedule(&mut *self.store.acquire().await?, &loaded).await?;
        }
        let next = Next::at_once_if(leased.len() == usize::from(GAMES_AT_ONCE));
        loads.into_iter().find_map(Result::err).map_or(Ok(next), Err)
    }
}
