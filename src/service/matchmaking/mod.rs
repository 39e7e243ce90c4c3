//! Pairing players who want the same kind of game.

use super::auth::Caller;
use super::games::Answer;
use super::writer::{Author, Backoff, GameWriter, decide};
use super::{Error, Result};
use crate::game::{
    Action, Due, Game, GameId, Metadata, Place, PlayerId, Setup, Status, Visibility,
};
use crate::store::games::Loaded;
use crate::store::matchmaking::Terms;
use crate::store::players::PlayerKey;
use crate::store::{self, Connection, Store};
use std::sync::Arc;
use tokio::sync::Semaphore;

/// Searches with the same terms queue for one lock. More than this would only fill the pool.
const SEARCHES_AT_ONCE: usize = 3;

pub struct Matchmaking {
    store: Store,
    writer: Arc<GameWriter>,
    searches: Semaphore,
}

enum Attempt {
    Done(Box<Answer>),
    /// The player has a search that must end first.
    Replace(GameId),
    /// Another change to the chosen game came first.
    Lost,
}

impl Matchmaking {
    pub(super) fn new(store: &Store, writer: &Arc<GameWriter>) -> Self {
        Self {
            store: store.clone(),
            writer: Arc::clone(writer),
            searches: Semaphore::new(SEARCHES_AT_ONCE),
        }
    }

    /// Joins the oldest search with these terms, or opens one. A player's own search is renewed
    /// if its terms are the same, and otherwise replaced.
    pub async fn search(
        &self,
        caller: &Caller,
        player: Option<PlayerId>,
        terms: Terms,
    ) -> Result<Answer> {
        let player = searcher(caller, player)?;
        caller.may_be_rated(terms.rated, terms.size)?;
        let mut backoff = None;
        loop {
            match self.try_search(caller, &player, terms).await? {
                Attempt::Done(answer) => return Ok(*answer),
                Attempt::Replace(id) => drop(self.withdraw(id, &player).await?),
                Attempt::Lost => {}
            }
            backoff.get_or_insert_with(Backoff::new).pause().await?;
        }
    }

    /// Ends a player's search, if they have one.
    pub async fn cancel(&self, caller: &Caller, player: Option<PlayerId>) -> Result<()> {
        let player = searcher(caller, player)?;
        let latest = {
            let mut connection = self.store.acquire().await?;
            let Some(found) = store::players::find(&mut connection, &player).await? else {
                return Ok(());
            };
            let own = searches_of(&mut connection, found.key).await?;
            let Some(Loaded { game, .. }) = own.first() else { return Ok(()) };
            // Then the request is about that later search, which has ended already.
            if store::matchmaking::has_searched_since(&mut connection, found.key, game).await? {
                return Ok(());
            }
            game.id
        };
        let game = self.withdraw(latest, &player).await?;
        if game.state.in_play() { Err(Error::AlreadyMatched(game.id)) } else { Ok(()) }
    }

    async fn try_search(
        &self,
        caller: &Caller,
        player: &PlayerId,
        terms: Terms,
    ) -> Result<Attempt> {
        let _permit = self.searches.acquire().await;
        let mut transaction = self.writer.begin(caller).await?;
        // This locks the player, so that they never have two searches.
        let key = store::players::register(&mut transaction, player, None).await?.key;
        store::matchmaking::lock_pool(&mut transaction, terms).await?;

        let own = searches_of(&mut transaction, key).await?;
        let is_current = |it: &Loaded| {
            terms_of(&it.game) == terms && matches!(self.writer.due(it), Due::Nothing)
        };
        if let Some(unsettled) = own.iter().find(|it| !matches!(self.writer.due(it), Due::Nothing))
        {
            drop(transaction);
            self.writer.load(unsettled.game.id, store::Priority::Request).await?;
            return Ok(Attempt::Lost);
        }
        if let Some(stale) = own.iter().find(|it| is_waiting(&it.game) && !is_current(it)) {
            return Ok(Attempt::Replace(stale.game.id));
        }
        let (loaded, action) = if let Some(own) = own.into_iter().find(is_current) {
            (own, Action::Renew)
        } else if let Some(id) = store::matchmaking::oldest(&mut transaction, terms).await? {
            let found = store::games::load(&mut transaction, &[id]).await?.pop();
            let Some(found) = found.filter(|it| is_waiting(&it.game) && is_current(it)) else {
                return Ok(Attempt::Lost);
            };
            (found, Action::Join { seat: None, player: Some(player.clone()), name: None })
        } else {
            let context = transaction.context().await?;
            let mut game = Game::new(new_search(player, terms), &context);
            transaction.insert(&mut game).await?;
            transaction.commit().await?;
            return Ok(Attempt::Done(Answer::created(game).into()));
        };

        let Some(mut change) =
            decide(&loaded.game, &action, None, &self.writer.context_for(&loaded))?
        else {
            return Ok(Attempt::Done(Answer::existing(loaded.game).into()));
        };
        if !transaction.update(&mut change).await? {
            return Ok(Attempt::Lost);
        }
        transaction.commit().await?;
        Ok(Attempt::Done(Answer::existing(change.game).into()))
    }

    /// Aborts a search unless it has been matched.
    async fn withdraw(&self, id: GameId, player: &PlayerId) -> Result<Game> {
        let written = self.writer.change(id, Author::of(&Caller::Key), |game, context| {
            if is_waiting(game) {
                decide(game, &Action::Abort(game.seat_of(player)), None, context)
            } else {
                Ok(None)
            }
        });
        Ok(written.await?.into_game())
    }
}

/// A player's search, then the games that their searches have just become, newest first.
async fn searches_of(connection: &mut Connection, player: PlayerKey) -> Result<Vec<Loaded>> {
    let ids = store::matchmaking::of_player(connection, player).await?;
    let mut found =
        if ids.is_empty() { Vec::new() } else { store::games::load(connection, &ids).await? };
    found.retain(|it| {
        it.game.state.in_play()
            && it.game.started_at.is_none_or(|at| it.now - at < Game::SEARCH_LIFE)
    });
    found.sort_by_key(|it| it.game.started_at.map(std::cmp::Reverse));
    Ok(found)
}

fn searcher(caller: &Caller, named: Option<PlayerId>) -> Result<PlayerId> {
    caller
        .acting_player(named)?
        .ok_or_else(|| Error::invalid("player_id: required, as no token implies it"))
}

fn is_waiting(game: &Game) -> bool {
    game.state.status() == Status::Waiting
}

const fn terms_of(game: &Game) -> Terms {
    Terms { size: game.position.size(), clock: game.clock, rated: game.rated }
}

fn new_search(player: &PlayerId, terms: Terms) -> Setup {
    Setup {
        size: terms.size,
        seats: [Place::taken(Some(player.clone()), None), Place::waiting_for(None, None)],
        first_seat: None,
        rated: terms.rated,
        matchmade: true,
        strict: false,
        visibility: Visibility::Private,
        clock: terms.clock,
        metadata: Metadata::default(),
    }
}
