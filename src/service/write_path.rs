//! The one way that a game changes: load it, decide in a pure function, and commit if its version
//! is unchanged. If it is not, load again.

use super::credentials::NOT_VALID;
use super::{Caller, Error, Result, Service};
use crate::game::{Action, Change, Context, Effect, Game, GameId, Kind, SeatEntry};
use crate::store::auth::idempotency::Claim;
use crate::store::auth::tokens::{Grant, TokenHash};
use crate::store::games::Loaded;
use crate::store::{self, Transaction};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub enum Written {
    Changed(Change),
    /// There was nothing to do.
    Unchanged(Game),
}

/// On whose behalf a change is made.
#[derive(Clone, Copy)]
pub struct Author<'a> {
    pub caller: &'a Caller,
    pub claim: Option<&'a Claim>,
}

impl<'a> Author<'a> {
    /// The service itself.
    pub const SERVICE: Self = Self::of(&Caller::Key);

    pub const fn of(caller: &'a Caller) -> Self {
        Self { caller, claim: None }
    }
}

impl Written {
    pub fn into_game(self) -> Game {
        match self {
            Self::Changed(Change { game, .. }) | Self::Unchanged(game) => game,
        }
    }
}

impl Service {
    /// A game as it stands, after ending it if its time is up.
    pub(super) async fn load(&self, id: GameId) -> Result<Loaded> {
        let mut retry = Retry::new();
        loop {
            match self.try_load(id).await? {
                Some(loaded) => return Ok(loaded),
                None => retry.pause().await?,
            }
        }
    }

    /// One attempt at [`Self::load`]: `None` if the game is overdue and its ending did not land.
    pub(super) async fn try_load(&self, id: GameId) -> Result<Option<Loaded>> {
        let loaded = Arc::unwrap_or_clone(self.games.submit(id).await?.ok_or(Error::GameNotFound)?);
        let Some(ending) = loaded.game.overdue(loaded.now) else { return Ok(Some(loaded)) };
        let ended = self.commit(ending, Author::SERVICE).await?;
        Ok(ended.map(|ended| Loaded { game: ended.game, now: loaded.now }))
    }

    /// One attempt at [`Self::change`] on the game as this instance last wrote it, which spares the
    /// load. The commit also checks `token`. `None` says nothing about the game.
    pub(super) async fn change_as_remembered(
        &self,
        id: GameId,
        token: Option<TokenHash>,
        decide: impl FnOnce(&Game, &Context) -> Option<Change>,
    ) -> Result<Option<Change>> {
        match self.recent.guess(id).and_then(|(known, now)| decide(&known.game, &self.context(now)))
        {
            Some(change) => self.commit_in_lane(Change { token, ..change }).await,
            None => Ok(None),
        }
    }

    /// Commits what `decide` makes of a game, asking it again whenever another change came first.
    pub(super) async fn change(
        &self,
        id: GameId,
        author: Author<'_>,
        mut decide: impl FnMut(&Game, &Context) -> Result<Option<Change>>,
    ) -> Result<Written> {
        let mut retry = Retry::new();
        loop {
            let Loaded { game, now } = self.load(id).await?;
            let Some(change) = decide(&game, &self.context(now))? else {
                return Ok(Written::Unchanged(game));
            };
            match self.commit(change, author).await? {
                Some(change) => return Ok(Written::Changed(change)),
                None => retry.pause().await?,
            }
        }
    }

    /// The change as it was stored, or `None` if its game had moved on or was locked. An error
    /// leaves the outcome unknown, so nobody may decide again after one.
    async fn commit(&self, mut change: Change, author: Author<'_>) -> Result<Option<Change>> {
        if matches!(change.effect, Effect::None | Effect::Ended) {
            return self.commit_in_lane(change).await;
        }
        let mut transaction = self.store.begin().await?;
        super::idempotency::claim(&mut transaction, author.claim, change.game.id.0).await?;
        if !write_within(&mut transaction, &mut change).await? {
            return Ok(None);
        }
        if let (Effect::Seated(seat), Caller::Token(Grant::Player { .. })) =
            (&change.effect, author.caller)
            && change.game.place(*seat).entry == SeatEntry::Open
        {
            // Whoever was given a token for this seat has lost it to a stranger.
            store::auth::tokens::revoke_seat(&mut transaction, change.game.id, *seat).await?;
        }
        self.commit_as(author.caller, transaction).await?;
        self.announce(&change);
        Ok(Some(change))
    }

    /// As [`Self::commit`], in a batch with others, for a change that seats nobody.
    async fn commit_in_lane(&self, change: Change) -> Result<Option<Change>> {
        let change = Arc::new(change);
        let queued = Arc::clone(&change);
        let landed = match change.effect {
            Effect::Ended => self.endings.submit(queued).await?,
            _ => self.steps.submit(queued).await?,
        };
        if landed {
            self.recent.remember(&change.game, change.at);
            self.announce(&change);
        }
        Ok(landed.then(|| Arc::unwrap_or_clone(change)))
    }

    /// Commits a transaction that may have seated the caller's player, unless that gives them too
    /// many games, or they have been erased since their token was checked: it would bring their id back.
    pub(super) async fn commit_as(
        &self,
        caller: &Caller,
        mut transaction: Transaction<'_>,
    ) -> Result<()> {
        if let Caller::Token(Grant::Player { key, .. }) = *caller {
            if !store::players::hold(&mut transaction, key).await? {
                return Err(Error::Unauthorized(NOT_VALID));
            }
            let most = self.settings.limits.open_games;
            if store::games::count_open(&mut transaction, key).await? > most.into() {
                return Err(Error::TooManyGames(most));
            }
        }
        Ok(transaction.commit().await?)
    }

    /// Tells whoever waits on a game of a change that has been committed.
    pub(super) fn announce(&self, change: &Change) {
        self.metrics.moves.inc_by(change.played.len() as u64);
        self.hub.changed(change.game.id);
        self.call_bot(if let Effect::Rematched(next) = &change.effect {
            next
        } else {
            &change.game
        });
    }
}

/// Writes a change that ends no game as part of a larger transaction, and says whether it landed.
/// Players are locked before games, the order that erasure uses too.
pub(super) async fn write_within(
    transaction: &mut Transaction<'_>,
    change: &mut Change,
) -> Result<bool> {
    match &mut change.effect {
        Effect::Seated(seat) => {
            let player =
                store::players::seat(transaction, &mut change.game.seats[seat.index()]).await?;
            let seat = *seat;
            let landed = !store::games::write(transaction, &[change]).await?.is_empty();
            if landed {
                store::games::update_seat(transaction, &change.game, seat, player).await?;
            }
            return Ok(landed);
        }
        Effect::Rematched(next) => insert(transaction, next).await?,
        Effect::None | Effect::Ended => {}
    }
    Ok(!store::games::write(transaction, &[change]).await?.is_empty())
}

/// Stores a new game, registering its players and naming its seats after them.
pub(super) async fn insert(transaction: &mut Transaction<'_>, game: &mut Game) -> Result<()> {
    let players = store::players::seat_both(transaction, &mut game.seats).await?;
    // A record's game has happened elsewhere, and is no news.
    let events = if game.kind == Kind::Imported { Vec::new() } else { game.events_since(None) };
    Ok(store::games::insert(transaction, game, players, &events).await?)
}

/// [`Game::decide`], with a refusal as the caller is to hear it.
pub(super) fn decide(
    game: &Game,
    action: &Action,
    version: Option<i64>,
    context: &Context,
) -> Result<Option<Change>> {
    game.decide(action, version, context).map_err(|refusal| Error::refused(refusal, game))
}

/// Pauses between attempts. The first is repeated at once, as it has nearly always just lost a
/// race; more failures suggest that someone holds the row.
pub(super) struct Retry {
    give_up: Instant,
    pause: Duration,
}

impl Retry {
    const PATIENCE: Duration = Duration::from_secs(5);
    const LONGEST_PAUSE: Duration = Duration::from_millis(100);

    pub fn new() -> Self {
        Self { give_up: Instant::now() + Self::PATIENCE, pause: Duration::ZERO }
    }

    pub async fn pause(&mut self) -> Result<()> {
        if Instant::now() > self.give_up {
            return Err(Error::Busy("the game is locked in the database"));
        }
        if !self.pause.is_zero() {
            tokio::time::sleep(self.pause).await;
        }
        self.pause = (self.pause * 2).clamp(Duration::from_millis(1), Self::LONGEST_PAUSE);
        Ok(())
    }
}
