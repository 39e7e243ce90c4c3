//! The only way that a game is created or changed.
//!
//! A change uses optimistic concurrency: load the game, decide in a pure function, and commit if
//! its version is still the same. If it is not, load again. Every commit is then published to the
//! subscribers, by a task that does not depend on the request.

#![expect(clippy::disallowed_methods, reason = "the writer is the one caller of these statements")]

mod backoff;
mod batches;
mod cache;
mod committed;
mod creations;
mod heartbeat;
mod pair_rules;
mod seat_check;
mod transaction;

pub use backoff::Backoff;
pub use committed::Committed;
pub use seat_check::SeatCheck;
pub use transaction::GameTransaction;

use super::auth::{Caller, Right, Tokens, idempotency};
use super::batching::start_batcher;
use super::{Error, Result};
use crate::game::{
    Action, Change, Context, Due, Effect, Game, GameId, Move, MoveNotice, Time, Timeouts, Uptime,
};
use crate::store::auth::idempotency::Claim;
use crate::store::auth::tokens::TokenHash;
use crate::store::games::Loaded;
use crate::store::{Batcher, Priority, Store};
use crate::telemetry::Metrics;
use batches::{Changes, LoadGames, WriteGames};
use committed::Publisher;
use creations::CreateGames;
use heartbeat::Heartbeat;
use std::sync::Arc;

/// What the operator has chosen for every game.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub timeouts: Timeouts,
    pub clocks_run_in_outages: bool,
    pub fair_play: bool,
}

impl Rules {
    fn context(self, now: Time) -> Context {
        Context {
            now,
            clocks_stopped_at: None,
            random: rand::random(),
            timeouts: self.timeouts,
            fair_play: false,
        }
    }
}

pub struct GameWriter {
    store: Store,
    tokens: Arc<Tokens>,
    pub rules: Rules,
    pub max_open_games: u32,
    loads: Batcher<LoadGames>,
    moves: Batcher<WriteGames>,
    /// Apart from `moves`, so that an ordinary move never waits for the ledger's lock.
    endings: Batcher<WriteGames>,
    creations: Batcher<CreateGames>,
    publisher: Arc<Publisher>,
    heartbeat: Heartbeat,
}

pub enum Written {
    Changed(Change),
    /// There was nothing to do.
    Unchanged(Game),
}

impl Written {
    pub fn into_game(self) -> Game {
        match self {
            Self::Changed(Change { game, .. }) | Self::Unchanged(game) => game,
        }
    }
}

impl GameWriter {
    pub fn start(
        store: &Store,
        tokens: &Arc<Tokens>,
        rules: Rules,
        max_open_games: u32,
        metrics: &Metrics,
    ) -> Self {
        let publisher = Arc::<Publisher>::default();
        Self {
            store: store.clone(),
            tokens: Arc::clone(tokens),
            rules,
            max_open_games,
            loads: start_batcher("loads", LoadGames, store, metrics),
            moves: start_batcher(
                "moves",
                WriteGames::new(Changes::Moves, &publisher),
                store,
                metrics,
            ),
            endings: start_batcher(
                "endings",
                WriteGames::new(Changes::Endings, &publisher),
                store,
                metrics,
            ),
            creations: start_batcher(
                "creations",
                CreateGames { publisher: Arc::clone(&publisher), rules, max_open_games },
                store,
                metrics,
            ),
            publisher,
            heartbeat: Heartbeat::default(),
        }
    }

    /// Has `subscriber` called after each commit of this instance. It runs on the task that
    /// commits, so it must only take a note and return.
    pub fn subscribe(&self, subscriber: impl Fn(&Committed<'_>) + Send + Sync + 'static) {
        self.publisher.subscribe(Box::new(subscriber));
    }

    /// What a decision about a loaded game needs.
    fn context_for(&self, loaded: &Loaded) -> Context {
        let clocks_stopped_at = self.uptime(loaded).stopped_at(loaded.now);
        Context { clocks_stopped_at, ..self.rules.context(loaded.now) }
    }

    /// What time has done to a game that was not loaded by [`Self::load`].
    pub fn due(&self, loaded: &Loaded) -> Due {
        loaded.game.due(loaded.now, self.uptime(loaded))
    }

    fn uptime(&self, loaded: &Loaded) -> Uptime {
        let alive_at =
            if self.rules.clocks_run_in_outages { loaded.now } else { loaded.uptime.alive_at };
        Uptime { alive_at, ..loaded.uptime }
    }

    /// Takes note of another instance's change. Returns the game after it, if it is a move on a cached game.
    pub fn catch_up(
        &self,
        id: GameId,
        version: i64,
        made: Option<MoveNotice>,
    ) -> Option<(Game, Move)> {
        let cache = &self.publisher.cache;
        let after = made.and_then(|made| cache.catch_up(id, version, made));
        if after.is_none() {
            cache.forget_before(id, version);
        }
        after
    }

    /// An active game as this instance last heard of it. Another may have changed it since.
    pub fn cached(&self, id: GameId) -> Option<Game> {
        self.publisher.cache.get(id).map(|(cached, _)| cached.game.clone())
    }

    /// For creating or changing games together with other rows.
    pub async fn begin(&self, caller: &Caller) -> Result<GameTransaction<'_>> {
        GameTransaction::begin(self, caller).await
    }

    /// A game as it stands, after crediting it for outages, and ending it if its time is up.
    pub async fn load(&self, caller: &Caller, id: GameId) -> Result<Loaded> {
        let mut backoff = Backoff::new();
        loop {
            match self.try_load(id, caller.priority()).await.transpose() {
                Some(loaded) => {
                    self.tokens
                        .confirm(caller, loaded.as_ref().ok().map(|it| it.revocations))
                        .await?;
                    return loaded;
                }
                None => backoff.pause().await?,
            }
        }
    }

    /// One attempt at [`Self::load`]. Returns `None` if what was due to the game lost a race, or
    /// cannot be told yet.
    pub async fn try_load(&self, id: GameId, priority: Priority) -> Result<Option<Loaded>> {
        let read = async || {
            let loaded = self.loads.submit(id, priority).await?;
            loaded.map(Arc::unwrap_or_clone).ok_or(Error::GameNotFound)
        };
        let mut loaded = read().await?;
        // The database answers, so the outage may be over, and the caller should see the credit.
        if priority == Priority::Request && self.uptime(&loaded).stopped_at(loaded.now).is_some() {
            self.heartbeat.hurry().await;
            loaded = read().await?;
        }
        loop {
            match self.due(&loaded) {
                Due::Nothing => return Ok(Some(loaded)),
                Due::Change(change) => match self.commit_in_batch(*change, None, priority).await? {
                    Some(change) => (loaded.game, loaded.uptime.owed) = (change.game, None),
                    None => return Ok(None),
                },
                Due::Undecided => {
                    self.heartbeat.hurry().await;
                    return Ok(None);
                }
            }
        }
    }

    /// Commits what `decide` makes of a game, asking it again whenever another change came first.
    pub async fn change(
        &self,
        caller: &Caller,
        id: GameId,
        claim: Option<&Claim>,
        mut decide: impl FnMut(&Game, &Context) -> Result<Option<Change>>,
    ) -> Result<Written> {
        let mut backoff = Backoff::new();
        loop {
            let loaded = self.load(caller, id).await?;
            let fair_play = self.rules.fair_play && !caller.has(Right::SkipPlayerRules);
            let context = Context { fair_play, ..self.context_for(&loaded) };
            let Some(change) = decide(&loaded.game, &context)? else {
                return Ok(Written::Unchanged(loaded.game));
            };
            if let Some(change) = self.commit(caller, change, claim).await? {
                return Ok(Written::Changed(change));
            }
            self.tokens.confirm(caller, None).await?;
            backoff.pause().await?;
        }
    }

    /// One attempt at a move, whose commit also checks `token`. It is decided on the cached game, or
    /// else on a load. Returns `None` if it is refused or does not land; the caller must then check
    /// the token and use [`Self::change`].
    pub async fn try_move(
        &self,
        caller: &Caller,
        id: GameId,
        decide: impl Fn(&Game, &Context) -> Option<Change>,
    ) -> Result<Option<Change>> {
        let cached = self.publisher.cache.get(id);
        let mut change =
            cached.and_then(|(cached, now)| decide(&cached.game, &self.rules.context(now)));
        if change.is_none() {
            // Boxed to keep this future small, since most moves need no load.
            change = match Box::pin(self.try_load(id, Priority::Request)).await {
                Ok(Some(loaded)) => decide(&loaded.game, &self.context_for(&loaded)),
                Ok(None) | Err(Error::GameNotFound) => None,
                Err(error) => return Err(error),
            };
        }
        let Some(change) = change else { return Ok(None) };
        self.commit_in_batch(change, caller.token_hash(), Priority::Request).await
    }

    /// The change as it was stored, or `None` if its game had moved on or was locked. An error
    /// leaves the outcome unknown, so nobody may decide again after one.
    async fn commit(
        &self,
        caller: &Caller,
        mut change: Change,
        claim: Option<&Claim>,
    ) -> Result<Option<Change>> {
        if claim.is_none() && matches!(change.effect, Effect::None | Effect::Moved | Effect::Ended)
        {
            return self.commit_in_batch(change, caller.token_hash(), caller.priority()).await;
        }
        let mut transaction = self.begin(caller).await?;
        idempotency::claim(&mut transaction, claim, change.game.id.0).await?;
        if !transaction.update(&mut change).await? {
            return Ok(None);
        }
        transaction.commit().await?;
        Ok(Some(change))
    }

    /// As [`Self::commit`], by group commit, for a change that seats nobody.
    async fn commit_in_batch(
        &self,
        change: Change,
        token: Option<TokenHash>,
        priority: Priority,
    ) -> Result<Option<Change>> {
        let lane = if matches!(change.effect, Effect::Ended) { &self.endings } else { &self.moves };
        let change = Arc::new(change);
        let landed = lane.submit((Arc::clone(&change), token), priority).await?;
        Ok(landed.then(|| Arc::unwrap_or_clone(change)))
    }
}

/// [`Game::decide`], with a refusal as the caller is to hear it.
pub fn decide(
    game: &Game,
    action: &Action,
    version: Option<i64>,
    context: &Context,
) -> Result<Option<Change>> {
    game.decide(action, version, context).map_err(|refusal| Error::refused(refusal, game))
}
