//! Tournaments: creating them, taking entries, running their rounds, and their standings.
//!
//! All of a tournament's state is in the database. Any instance takes it a step further, in one
//! transaction that locks it, so each round is made exactly once.

mod entries;
mod reading;
mod standings;
mod step;

pub use reading::RoundRow;
pub use standings::{StandingsRow, Start};

use super::auth::idempotency::{self, Once};
use super::auth::{Caller, IdempotencyKey, Tokens};
use super::jobs::Next;
use super::page::Downloads;
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::{Action, Game, GameId, TournamentId, time_ordered_id};
use crate::store::tournaments::{self, arena};
use crate::store::{self, Store};
use crate::tournament::{NewTournament, Status, Tournament};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, stream};
use standings::StandingsCache;
use std::sync::Arc;
use step::{Request, Step};

/// So that one which is slow to pair does not hold up the rest.
const TOURNAMENTS_AT_ONCE: usize = 2;
const ABORTS_AT_ONCE: i64 = 100;

pub struct Tournaments {
    store: Store,
    tokens: Arc<Tokens>,
    writer: Arc<GameWriter>,
    standings: StandingsCache,
    downloads: Downloads,
}

impl Tournaments {
    pub(super) fn new(store: &Store, tokens: &Arc<Tokens>, writer: &Arc<GameWriter>) -> Self {
        Self {
            store: store.clone(),
            tokens: Arc::clone(tokens),
            writer: Arc::clone(writer),
            standings: StandingsCache::default(),
            downloads: Downloads::default(),
        }
    }

    /// Starts tournaments, pairs their rounds and ends them.
    pub(super) async fn advance_due(self: Arc<Self>) -> Result<Next> {
        let store = self.store.for_jobs();
        let due = tournaments::due(&mut *store.acquire().await?).await?;
        let steps = stream::iter(due).map(|id| self.advance(&store, id, Request::WhatIsDue));
        // One that fails must not hold up the others.
        let outcomes: Vec<_> = steps.buffer_unordered(TOURNAMENTS_AT_ONCE).collect().await;
        outcomes.into_iter().find_map(Result::err).map_or(Ok(Next::WhenWoken), Err)
    }

    pub async fn create(
        &self,
        caller: &Caller,
        new: NewTournament,
        key: Option<IdempotencyKey>,
    ) -> Result<Tournament> {
        let claim = key.map(|key| key.claim(caller));
        let attempt = async {
            let mut transaction = self.store.begin().await?;
            let now = store::now(&mut transaction).await?;
            let id = TournamentId(time_ordered_id(now, rand::random()));
            // Before the check, so that a late repeat is not refused for a start that has passed.
            idempotency::claim(&mut transaction, claim.as_ref(), id.0).await?;
            let tournament = Tournament::new(id, new.checked(now).map_err(Error::invalid)?, now);
            tournaments::insert(&mut transaction, &tournament).await?;
            self.tokens.commit(transaction, caller, &[]).await?;
            Ok(tournament)
        };
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(tournament) => Ok(tournament),
            Once::Before(id) => self.get(TournamentId(id)).await,
        }
    }

    /// Starts it now, if it is open.
    pub async fn start(&self, id: TournamentId) -> Result<Tournament> {
        self.advance(&self.store, id, Request::Start).await
    }

    /// Cancels it, unless it has ended.
    pub async fn cancel(&self, id: TournamentId) -> Result<Tournament> {
        self.advance(&self.store, id, Request::Cancel).await
    }

    async fn advance(
        &self,
        store: &Store,
        id: TournamentId,
        request: Request,
    ) -> Result<Tournament> {
        let (tournament, now) = Step::take(store, &self.writer, id, request).await?;
        // Games are aborted outside that step's lock. The tournament stays due until none is left.
        let is_closing = tournament.status == Status::Cancelled
            || tournament.is_arena() && tournament.status == Status::Running;
        while is_closing && tournament.is_due(now) {
            let mut connection = store.acquire().await?;
            let is_cancelled = tournament.status == Status::Cancelled;
            let left = match is_cancelled {
                true => tournaments::in_play(&mut connection, id, ABORTS_AT_ONCE).await?,
                false => arena::searches(&mut connection, id, None, ABORTS_AT_ONCE).await?,
            };
            drop(connection);
            if left.is_empty() {
                break;
            }
            self.abort(left, |game| is_cancelled || game.started_at.is_none()).await?;
        }
        Ok(tournament)
    }

    /// Aborts those of these games that have not ended, and are still `wanted`.
    async fn abort(&self, games: Vec<GameId>, wanted: impl Fn(&Game) -> bool) -> Result<()> {
        let action =
            |game: &Game| (game.state.in_play() && wanted(game)).then_some(Action::Abort(None));
        let abort = |id| self.writer.act_if(Caller::SERVICE, id, action);
        try_join_all(games.into_iter().map(abort)).await.map(drop)
    }
}
