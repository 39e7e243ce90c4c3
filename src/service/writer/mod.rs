//! The only way that a game is created or changed. [`GameWriter::change`] is the path of every action.

#![expect(clippy::disallowed_methods, reason = "the writer is the one caller of these statements")]

mod backoff;
mod batches;
mod cache;
mod creations;
mod heartbeat;
mod loading;
mod pair_rules;
mod probe;
mod publisher;
mod seat_check;
mod transaction;

pub use backoff::Backoff;
pub use heartbeat::Heartbeat;
pub use seat_check::SeatCheck;
pub use transaction::GameTransaction;

use super::auth::{Caller, Right, Tokens, idempotency};
use super::{Error, Result};
use crate::game::{Action, Change, Context, Effect, Event, Game, GameId, PlayerId, Time, Timeouts};
use crate::store::audit_log::Deed;
use crate::store::auth::idempotency::Claim;
use crate::store::auth::tokens::Revocations;
use crate::store::{Batcher, DedicatedConnection, Store};
use crate::telemetry::Metrics;
use batches::{Changes, LoadGames, WriteGames};
use cache::GameCache;
use creations::CreateGames;
use publisher::Publisher;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// What the operator has chosen for every game.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub timeouts: Timeouts,
    pub clocks_run_in_outages: bool,
    pub fair_play: bool,
}

impl Rules {
    pub fn context(self, now: Time) -> Context {
        Context {
            now,
            clocks_stopped_at: None,
            random: rand::random(),
            timeouts: self.timeouts,
            fair_play: false,
        }
    }

    /// Under fair play, a player's rematch offers end when a game of theirs starts. Otherwise an opponent
    /// could accept one, and start a clock that the player does not see.
    fn players_losing_offers<'a>(
        self,
        changes: impl Iterator<Item = &'a Change>,
    ) -> Vec<&'a PlayerId> {
        let started = changes.filter(|it| self.fair_play && it.events.contains(&Event::Started));
        started.flat_map(|it| &it.game.seats).filter_map(|place| place.player_id()).collect()
    }
}

pub struct GameWriter {
    store: Store,
    tokens: Arc<Tokens>,
    pub rules: Rules,
    pub max_open_games: u32,
    loads: Batcher<LoadGames>,
    moves: Batcher<WriteGames>,
    /// Endings have a batcher of their own, so that an ordinary move never waits for the ledger's lock.
    endings: Batcher<WriteGames>,
    creations: Batcher<CreateGames>,
    publisher: Arc<Publisher>,
    pub heartbeat: Heartbeat,
    heartbeat_connection: tokio::sync::Mutex<DedicatedConnection>,
    creation_found_no_room: AtomicBool,
}

/// What is stored in the same commit as a change.
#[derive(Clone, Copy)]
pub struct Attached<'a> {
    pub claim: Option<&'a Claim>,
    /// It is logged if the caller is the key or staff.
    pub deed: Option<&'a Deed>,
}

impl Attached<'_> {
    pub const NONE: Self = Self { claim: None, deed: None };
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
        let batcher = |name, changes| {
            Batcher::start(name, WriteGames::new(changes, &publisher), store, metrics)
        };
        let creations = CreateGames { publisher: Arc::clone(&publisher), rules, max_open_games };
        Self {
            store: store.clone(),
            tokens: Arc::clone(tokens),
            rules,
            max_open_games,
            loads: Batcher::start("loads", LoadGames, store, metrics),
            moves: batcher("moves", Changes::Moves),
            endings: batcher("endings", Changes::Endings),
            creations: Batcher::start("creations", creations, store, metrics),
            publisher,
            heartbeat: Heartbeat::default(),
            heartbeat_connection: store.dedicated_connection().into(),
            creation_found_no_room: false.into(),
        }
    }

    /// Commits what `decide` makes of a game.
    ///
    /// The commit lands only if the game's version is still the one that was decided on. If another
    /// change came first, the game is loaded and `decide` is asked again.
    pub async fn change(
        &self,
        caller: &Caller,
        id: GameId,
        attached: Attached<'_>,
        mut decide: impl FnMut(&Game, &Context) -> Result<Option<Change>>,
    ) -> Result<Written> {
        let fair_play = self.rules.fair_play && !caller.has(Right::SkipPlayerRules);
        let (mut first_guess, mut backoff) = (self.cache().get(id), Backoff::new());
        loop {
            let is_guess = first_guess.is_some();
            let (game, context) = match first_guess.take() {
                Some((game, now)) => (game, self.rules.context(now)),
                None => {
                    // Boxed to keep this future small, since most moves need no load.
                    let loaded = Box::pin(self.load(caller, id)).await?;
                    let context = self.context_for(&loaded);
                    (loaded.game, context)
                }
            };
            let change = match decide(&game, &Context { fair_play, ..context }) {
                Ok(Some(change)) => change,
                // Only the stored game can show that a request is wrong, or has been done already.
                _ if is_guess => continue,
                Ok(None) => return Ok(Written::Unchanged(game)),
                Err(refusal) => return Err(refusal),
            };
            if let Some(change) = self.commit(caller, change, attached).await? {
                return Ok(Written::Changed(change));
            }
            // A commit also fails to land if the caller's token has gone.
            self.tokens.confirm(caller, None, caller.priority()).await?;
            backoff.pause().await?;
        }
    }

    /// Commits the action that `wanted` gives for the game as it stands, if it gives one. Returns the game after that.
    pub async fn act_if(
        &self,
        caller: &Caller,
        id: GameId,
        wanted: impl Fn(&Game) -> Option<Action>,
    ) -> Result<Game> {
        let written = self.change(caller, id, Attached::NONE, |game, context| {
            wanted(game).map_or(Ok(None), |action| decide(game, &action, None, context))
        });
        Ok(written.await?.into_game())
    }

    /// The change as it was stored, or `None` if it did not land. An error leaves the outcome unknown,
    /// so nobody may decide again after one.
    async fn commit(
        &self,
        caller: &Caller,
        change: Change,
        attached: Attached<'_>,
    ) -> Result<Option<Change>> {
        let is_alone =
            attached.claim.is_none() && !(attached.deed.is_some() && caller.is_audited());
        let batcher = match change.effect {
            Effect::RowOnly | Effect::Moved if is_alone => &self.moves,
            Effect::Ended if is_alone => &self.endings,
            // These write other tables too. No move is among them.
            _ => return Box::pin(self.commit_in_transaction(caller, change, attached)).await,
        };
        let landed =
            batcher.submit((Arc::new(change), caller.token_hash()), caller.priority()).await?;
        Ok(landed.map(Arc::unwrap_or_clone))
    }

    async fn commit_in_transaction(
        &self,
        caller: &Caller,
        mut change: Change,
        attached: Attached<'_>,
    ) -> Result<Option<Change>> {
        let mut transaction = self.begin(&self.store, caller).await?;
        idempotency::claim(&mut transaction, attached.claim, change.game.id.0).await?;
        if let Some(deed) = attached.deed {
            caller.record(&mut transaction, deed).await?;
        }
        if !transaction.update(&mut change).await? {
            return Ok(None);
        }
        transaction.commit().await?;
        Ok(Some(change))
    }

    /// Has `subscriber` called after each commit of this instance. It runs on the task that
    /// commits, so it must only take a note and return.
    pub fn subscribe(
        &self,
        subscriber: impl Fn(&Change, Option<Revocations>) + Send + Sync + 'static,
    ) {
        self.publisher.subscribe(Box::new(subscriber));
    }

    pub fn cache(&self) -> &GameCache {
        &self.publisher.cache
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
