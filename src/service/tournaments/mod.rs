//! Tournaments: creating them, taking entries, running their rounds, and their standings.
//!
//! All of a tournament's state is in the database. Any instance takes it a step further, in one
//! transaction that locks it, so each round is made exactly once.

mod entries;
mod leaving;
mod reading;
mod results;
mod standings;
mod step;
mod winners;

pub use reading::RoundRow;
pub use standings::{StandingsRow, Start};

use super::auth::idempotency::{self, Once};
use super::auth::{Caller, IdempotencyKey, Tokens};
use super::jobs::Next;
use super::page::Downloads;
use super::queues::Queues;
use super::writer::GameWriter;
use super::{Error, Result};
use crate::game::{Action, Game, GameId, Reason, Time, TournamentId, time_ordered_id};
use crate::store::audit_log::Act;
use crate::store::tournaments::{self, Lock, entrants};
use crate::store::{self, Store};
use crate::tournament::{NewTournament, Status, Tournament};
use entries::EntryDesk;
use futures_util::future::try_join_all;
use futures_util::{StreamExt, stream};
use results::ResultsCache;
use std::sync::Arc;
use step::{Request, Step};

/// Several tournaments advance at once, so that one which is slow to pair does not hold up the rest.
const TOURNAMENTS_AT_ONCE: usize = 2;
/// How many games are created or aborted together.
const GAMES_AT_ONCE: i64 = 128;

pub struct Tournaments {
    store: Store,
    tokens: Arc<Tokens>,
    writer: Arc<GameWriter>,
    entries: Arc<Queues<EntryDesk>>,
    results: ResultsCache,
    downloads: Downloads,
}

impl Tournaments {
    pub(super) fn new(store: &Store, tokens: &Arc<Tokens>, writer: &Arc<GameWriter>) -> Self {
        Self {
            store: store.clone(),
            tokens: Arc::clone(tokens),
            writer: Arc::clone(writer),
            entries: Queues::new(store, EntryDesk(store.clone())),
            results: ResultsCache::default(),
            downloads: Downloads::default(),
        }
    }

    /// Starts tournaments, pairs their rounds and ends them.
    pub(super) async fn advance_due(self: Arc<Self>) -> Result<Next> {
        let store = self.store.for_jobs();
        let due = tournaments::due(&mut *store.acquire().await?).await?;
        let (this, store) = (&self, &store);
        let steps = stream::iter(due).map(|id| async move {
            this.void_games_of_disqualified(store, id).await?;
            this.advance(store, Caller::SERVICE, id, Request::WhatIsDue).await
        });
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
            let tournament =
                Tournament::new(id, new.checked(None, now).map_err(Error::invalid)?, now);
            tournaments::insert(&mut transaction, &tournament).await?;
            caller.record(&mut transaction, &Act::CreateTournament.in_tournament(id, None)).await?;
            self.tokens.commit(transaction, caller, &[]).await?;
            Ok(tournament)
        };
        match idempotency::once(&self.store, claim.as_ref(), attempt).await? {
            Once::Now(tournament) => Ok(tournament),
            Once::Before(id) => self.get(TournamentId(id)).await,
        }
    }

    /// Replaces the tournament's terms with what `new` returns for the present ones.
    pub async fn change<E: From<Error>>(
        &self,
        caller: &Caller,
        id: TournamentId,
        new: impl FnOnce(NewTournament) -> std::result::Result<NewTournament, E>,
        next_round_at: Option<Time>,
    ) -> std::result::Result<Tournament, E> {
        let locked = async {
            let mut transaction = self.store.begin().await?;
            let found = tournaments::lock(&mut transaction, id, Lock::Progress).await?;
            Ok((transaction, found.ok_or(Error::NO_TOURNAMENT)?))
        };
        let (mut transaction, (mut tournament, now)) = locked.await?;
        let new = new(NewTournament::from(&tournament.terms))?;
        let stored = async {
            let before = (tournament.terms.clone(), tournament.wake_at);
            tournament.change(new, next_round_at, now)?;
            if (&before.0, before.1) != (&tournament.terms, tournament.wake_at) {
                caller
                    .record(&mut transaction, &Act::ChangeTournament.in_tournament(id, None))
                    .await?;
            }
            if tournament.status == Status::Open && !tournament.terms.has_check_in_opened(now) {
                entrants::forget_check_ins(&mut transaction, id).await?;
            }
            tournaments::update(&mut transaction, &mut tournament).await?;
            self.tokens.commit(transaction, caller, &[]).await?;
            self.settle(id).await
        };
        Ok(stored.await?)
    }

    /// Starts it now, if it is open.
    pub async fn start(
        &self,
        caller: &Caller,
        id: TournamentId,
        reason: Option<Reason>,
    ) -> Result<Tournament> {
        self.advance(&self.store, caller, id, Request::Start(reason)).await
    }

    /// Cancels it, unless it has ended.
    pub async fn cancel(
        &self,
        caller: &Caller,
        id: TournamentId,
        reason: Option<Reason>,
    ) -> Result<Tournament> {
        self.advance(&self.store, caller, id, Request::Cancel(reason)).await
    }

    /// Does now what the job would soon do, such as correcting the winners after a voiding.
    pub async fn settle(&self, id: TournamentId) -> Result<Tournament> {
        self.advance(&self.store, Caller::SERVICE, id, Request::WhatIsDue).await
    }

    async fn advance(
        &self,
        store: &Store,
        caller: &Caller,
        id: TournamentId,
        request: Request,
    ) -> Result<Tournament> {
        let mut taken = Step::take(store, &self.writer, caller, id, request).await?;
        while taken.has_more {
            // Games are aborted outside a step's lock. The tournament stays due until none is left.
            self.abort(taken.to_abort).await?;
            taken =
                Step::take(store, &self.writer, Caller::SERVICE, id, Request::WhatIsDue).await?;
        }
        Ok(taken.tournament)
    }

    /// Aborts those of these games that have not ended.
    async fn abort(&self, games: Vec<GameId>) -> Result<()> {
        let action = |game: &Game| game.state.in_play().then_some(Action::Abort(None));
        let abort = |id| self.writer.act_if(Caller::SERVICE, id, action);
        try_join_all(games.into_iter().map(abort)).await.map(drop)
    }
}
