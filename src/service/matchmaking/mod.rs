//! Pairing players who want the same kind of game.
//!
//! Each pool has a queue, and a task that serves whatever has queued in one transaction. So a crowd
//! shares its round trips, and holds up no other pool.

mod arena;
mod batch;
mod partners;

use super::auth::{Caller, Right};
use super::games::Answer;
use super::queues::Queues;
use super::writer::{Backoff, GameWriter};
use super::{Error, Result};
use crate::game::fair_play::RATED_CLOCKS;
use crate::game::matching::Terms;
use crate::game::{Action, Game, GameId, PlayerId, Status, TournamentId};
use crate::store::auth::tokens::Permission;
use crate::store::{self, Store};
use batch::{Attempt, Search, SearchDesk};
use std::sync::Arc;

pub struct Matchmaking {
    store: Store,
    writer: Arc<GameWriter>,
    queues: Arc<Queues<SearchDesk>>,
}

impl Matchmaking {
    pub(super) fn new(store: &Store, writer: &Arc<GameWriter>) -> Self {
        let queues =
            Queues::new(store, SearchDesk { store: store.clone(), writer: Arc::clone(writer) });
        Self { store: store.clone(), writer: Arc::clone(writer), queues }
    }

    /// Joins the oldest search with these terms that the player may meet, or opens one. A player's
    /// own search is renewed if its terms are the same, and otherwise replaced.
    pub async fn search(
        &self,
        caller: &Caller,
        player: Option<PlayerId>,
        terms: Terms,
        rating_range: Option<u16>,
    ) -> Result<Answer> {
        let player = searcher(caller, player, Permission::Matchmaking)?;
        caller.may_be_rated(terms.rated, terms.size)?;
        if self.writer.rules.fair_play && terms.rated && !caller.has(Right::SkipPlayerRules) {
            check_public(&terms)?;
        }
        self.pair(&terms, Search { player, rating_range, caller: caller.clone() }).await
    }

    /// As [`Self::search`], among the entrants of an arena, and on its terms.
    pub async fn search_arena(
        &self,
        caller: &Caller,
        player: Option<PlayerId>,
        id: TournamentId,
        rating_range: Option<u16>,
    ) -> Result<Answer> {
        let player = searcher(caller, player, Permission::Tournaments)?;
        let tournament = store::tournaments::find(&mut *self.store.acquire().await?, id)
            .await?
            .ok_or(Error::NO_TOURNAMENT)?;
        if !tournament.is_arena() {
            return Err(Error::invalid(
                "tournament_id: only an arena is searched; this tournament pairs its rounds by itself",
            ));
        }
        let search = Search { player, rating_range, caller: caller.clone() };
        self.pair(&tournament.terms.search(id), search).await
    }

    async fn pair(&self, terms: &Terms, search: Search) -> Result<Answer> {
        let mut backoff = None;
        loop {
            match self.queues.submit(terms, search.clone()).await? {
                Attempt::Done(answer) => return Ok(*answer),
                Attempt::Replace(id) => {
                    drop(self.withdraw(&search.caller, id, &search.player).await?)
                }
                Attempt::Again => {}
            }
            backoff.get_or_insert_with(Backoff::new).pause().await?;
        }
    }

    /// Ends a player's search, if they have one.
    pub async fn cancel(&self, caller: &Caller, player: Option<PlayerId>) -> Result<()> {
        let player = searcher(caller, player.clone(), Permission::Tournaments)
            .or_else(|_| searcher(caller, player, Permission::Matchmaking))?;
        let latest = {
            let mut connection = self.store.acquire().await?;
            let mut found =
                store::matchmaking::searchers(&mut connection, &[&player], &[], None).await?;
            let Some(searcher) = found.by_id.remove(&player) else { return Ok(()) };
            let own = store::games::load(&mut connection, &searcher.searches).await?;
            let Some(game) = latest_search(own.iter().map(|it| &it.game)) else { return Ok(()) };
            // If the player has searched again since, the request is about that later search, which has ended already.
            if store::matchmaking::has_searched_since(&mut connection, searcher.key, game).await? {
                return Ok(());
            }
            game.id
        };
        let game = self.withdraw(caller, latest, &player).await?;
        if game.state.in_play() { Err(Error::AlreadyMatched(game.id)) } else { Ok(()) }
    }

    /// Aborts a search unless it has been matched.
    async fn withdraw(&self, caller: &Caller, id: GameId, player: &PlayerId) -> Result<Game> {
        let abort = |game: &Game| is_waiting(game).then(|| Action::Abort(game.seat_of(player)));
        self.writer.act_if(caller, id, abort).await
    }
}

/// Refuses terms that would let friends find only each other.
fn check_public(terms: &Terms) -> Result<()> {
    if terms.pool.is_some() {
        return Err(Error::Forbidden(
            "pool: under fair play, a token's rated search names no pool",
        ));
    }
    if !terms.clock.is_some_and(|clock| RATED_CLOCKS.contains(&clock)) {
        let clocks = RATED_CLOCKS.map(|clock| clock.to_string()).join("; ");
        return Err(Error::Invalid(format!(
            "clock: under fair play, a token's rated search has one of these: {clocks}"
        )));
    }
    Ok(())
}

/// Of a player's games that began as searches: the one that waits, or else the last to have started.
fn latest_search<'a>(games: impl Iterator<Item = &'a Game>) -> Option<&'a Game> {
    games.filter(|game| game.state.in_play()).max_by_key(|game| (is_waiting(game), game.started_at))
}

fn searcher(caller: &Caller, named: Option<PlayerId>, needed: Permission) -> Result<PlayerId> {
    caller.may(needed)?;
    caller
        .acting_player(named)?
        .ok_or_else(|| Error::invalid("player_id: required, as no token implies it"))
}

fn is_waiting(game: &Game) -> bool {
    game.state.status() == Status::Waiting
}
