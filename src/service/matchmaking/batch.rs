//! Serving some searches of one pool in one transaction.

use super::arena::Arena;
use super::partners::{Contender, Pool};
use super::{is_waiting, latest_search};
use crate::game::matching::{Skill, Terms};
use crate::game::{
    Action, Change, Context, Due, Game, GameId, Name, PlayerId, Setup, State, fair_play,
};
use crate::service::auth::Caller;
use crate::service::games::Answer;
use crate::service::queues::Desk;
use crate::service::writer::{GameTransaction, GameWriter, SeatCheck, decide};
use crate::service::{Error, Result};
use crate::store::games::Creation;
use crate::store::matchmaking::{Searcher, Searchers};
use crate::store::players::PlayerKey;
use crate::store::{self, Store};
use futures_util::future::join_all;
use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

/// One request.
#[derive(Clone)]
pub struct Search {
    pub player: PlayerId,
    pub rating_range: Option<u16>,
    pub caller: Caller,
}

pub enum Attempt {
    Done(Box<Answer>),
    /// The player has a search that must end first.
    Replace(GameId),
    /// Nothing was stored, because something else had to come first.
    Again,
}

struct Batch<'a> {
    writer: &'a GameWriter,
    transaction: GameTransaction<'a>,
    terms: &'a Terms,
    arena: Option<Arena>,
    searches: &'a [Search],
    context: Context,
    searchers: Vec<Searcher>,
    seat_check: SeatCheck,
    games: HashMap<GameId, Game>,
    /// Games that are owed an outage credit or have timed out. The writer must commit that first.
    unsettled: Vec<GameId>,
    creations: Vec<Creation>,
    changes: Vec<(Change, Option<PlayerKey>)>,
    withdrawals: Vec<Change>,
    outcomes: Vec<Result<Attempt>>,
}

pub struct SearchDesk {
    pub store: Store,
    pub writer: Arc<GameWriter>,
}

impl Desk for SearchDesk {
    type Key = Terms;
    type Request = Search;
    type Answer = Attempt;

    fn player(search: &Search) -> &PlayerId {
        &search.player
    }

    async fn serve(&self, terms: &Terms, searches: &[Search]) -> Result<Vec<Result<Attempt>>> {
        run(&self.store, &self.writer, terms, searches).await
    }
}

async fn run(
    store: &Store,
    writer: &GameWriter,
    terms: &Terms,
    searches: &[Search],
) -> Result<Vec<Result<Attempt>>> {
    let again = |_: &Search| Ok(Attempt::Again);
    let ids: Vec<_> = searches.iter().map(|it| &it.player).collect();
    let mut transaction = store::matchmaking::begin(store, terms, &ids).await?;
    let arena = match terms.arena {
        Some(id) => Some(Arena::read(&mut transaction, id).await?),
        None => None,
    };
    let tokens: Vec<_> = searches.iter().filter_map(|it| it.caller.token_hash()).collect();
    let Searchers { now, bearers, mut by_id } =
        store::matchmaking::searchers(&mut transaction, &ids, &tokens, terms.arena).await?;
    let searchers: Option<Vec<_>> = ids.iter().map(|id| by_id.remove(id)).collect();
    let searchers = searchers.ok_or(store::Error::Corrupt("player"))?;

    let seat_check = SeatCheck::new(bearers, writer.max_open_games);
    // If a token has gone because its player was erased, committing would register their id again.
    let check = |search: &Search| seat_check.check_token(&search.caller).map(|_| Attempt::Again);
    if searches.iter().any(|search| check(search).is_err()) {
        return Ok(searches.iter().map(check).collect());
    }

    let mut batch = Batch {
        writer,
        context: writer.rules.context(now),
        transaction: writer.write_in(transaction, Caller::SERVICE),
        terms,
        arena,
        searches,
        searchers,
        seat_check,
        games: HashMap::new(),
        unsettled: Vec::new(),
        creations: Vec::new(),
        changes: Vec::new(),
        withdrawals: Vec::new(),
        outcomes: searches.iter().map(again).collect(),
    };
    if batch.plan().await? && batch.store().await? {
        batch.transaction.commit().await?;
        return Ok(batch.outcomes);
    }
    let Batch { transaction, unsettled, .. } = batch;
    transaction.rollback().await?;
    join_all(unsettled.into_iter().map(|id| writer.load(Caller::SERVICE, id))).await;
    Ok(searches.iter().map(again).collect())
}

impl Batch<'_> {
    /// Decides every outcome. Returns false if a game has to be settled first, or a search has just ended.
    async fn plan(&mut self) -> Result<bool> {
        self.load(self.searchers.iter().flat_map(|it| it.searches.clone()).collect()).await?;
        if !self.unsettled.is_empty() {
            return Ok(false);
        }
        let askers: Vec<_> =
            (0..self.searches.len()).filter_map(|index| self.admit(index)).collect();
        let mut pool = Pool {
            terms: self.terms,
            arena: self.arena.as_mut(),
            fair_play: self.writer.rules.fair_play,
            now: self.context.now,
        };
        let (pairs, barred) = pool.pair(&mut self.transaction, &askers).await?;
        let chosen: Vec<_> = pairs.iter().flatten().filter_map(|it| it.search).collect();
        self.load(chosen.clone()).await?;
        let still_wait = chosen.iter().all(|id| self.games.get(id).is_some_and(is_waiting));
        if !still_wait || !self.unsettled.is_empty() {
            return Ok(false);
        }
        for asker in &askers {
            if pairs.iter().flatten().all(|it| it.player != asker.player) {
                self.wait(*asker, self.arena.is_some() && barred.contains(&asker.player))?;
            }
        }
        pairs.into_iter().try_for_each(|pair| self.seat(pair))?;
        Ok(true)
    }

    async fn load(&mut self, mut ids: Vec<GameId>) -> Result<()> {
        ids.retain(|id| !self.games.contains_key(id));
        if ids.is_empty() {
            return Ok(());
        }
        for loaded in store::games::load(&mut self.transaction, &ids).await? {
            if is_waiting(&loaded.game) && !matches!(self.writer.due(&loaded), Due::Nothing) {
                self.unsettled.push(loaded.game.id);
            }
            self.games.insert(loaded.game.id, loaded.game);
        }
        Ok(())
    }

    /// Returns the player as a contender for pairing, or records their outcome at once and returns `None`.
    fn admit(&mut self, index: usize) -> Option<Contender> {
        let searcher = &self.searchers[index];
        let own = || searcher.searches.iter().filter_map(|id| self.games.get(id));
        let range = self.searches[index].rating_range;
        // A game that has started has the range of whichever of its players waited.
        let has_terms = |game: &&Game| {
            Terms::of(game) == *self.terms && (game.rating_range == range || !is_waiting(game))
        };
        let other_search = own().find(|game| is_waiting(game) && !has_terms(game));
        let current = latest_search(own().filter(has_terms));
        let pause = fair_play::search_pause(&searcher.aborts, self.context.now)
            .filter(|_| self.writer.rules.fair_play && self.arena.is_none());
        let in_arena =
            self.arena.as_ref().and_then(|it| it.admit(searcher, self.context.now).err());
        let refusal = searcher.is_suspended.then_some(Error::Suspended).or(in_arena);
        let room = self.seat_check.admit(&self.searches[index].caller, current.is_none().into());

        self.outcomes[index] = match (refusal, other_search, current, pause) {
            (_, None, Some(game), _) if !is_waiting(game) => done(Answer::existing(game.clone())),
            (Some(refusal), ..) => Err(refusal),
            // A paused player's search must not stay for others to find.
            (_, Some(game), ..) | (.., Some(game), Some(_)) => Ok(Attempt::Replace(game.id)),
            (.., Some(pause)) => Err(Error::RateLimited {
                cause: "this player has aborted, forfeited or missed three matchmade games in an hour",
                wait: pause.to_std().unwrap_or_default(),
            }),
            _ if room.is_err() => room.map(|()| Attempt::Again),
            _ => {
                return Some(Contender {
                    player: searcher.key,
                    skill: Skill::new(
                        searcher.rating,
                        range,
                        current.map(|game| self.context.now - game.created_at).unwrap_or_default(),
                    ),
                    search: current.map(|game| game.id),
                    asking: Some(index),
                });
            }
        };
        None
    }

    /// Opens or renews the search of a player who has found nobody.
    fn wait(&mut self, asker: Contender, is_out_of_opponents: bool) -> Result<()> {
        let game = self.game_of(asker)?;
        let answer = if asker.search.is_some() {
            let renewal = self.decide(&game, &Action::Renew)?;
            self.changes.push((renewal.clone(), None));
            Answer::existing(renewal.game)
        } else {
            self.creations
                .push(Creation::new(Change::creating(game.clone()), [Some(asker.player), None]));
            Answer::created(game)
        };
        self.answer(asker, Answer { is_out_of_opponents, ..answer });
        Ok(())
    }

    /// Seats a pair. A player of this batch joins the other's game, and gives up any search of their own.
    fn seat(&mut self, [older, newer]: [Contender; 2]) -> Result<()> {
        let (host, joiner) = if newer.asking.is_some() { (older, newer) } else { (newer, older) };
        let (mut waiting, (player, name)) = (self.game_of(host)?, self.identity(joiner)?);
        if let Some(arena) = &mut self.arena {
            waiting = arena.begin(waiting, [host.player, joiner.player]);
        }
        let join = self
            .decide(&waiting, &Action::Join { seat: None, player: Some(player.clone()), name })?;
        if joiner.search.is_some() {
            let own = self.game_of(joiner)?;
            let mut withdrawal = self.decide(&own, &Action::Abort(own.seat_of(&player)))?;
            // It is cancelled on the player's behalf, and counts against nobody.
            if let State::Aborted { by, .. } = &mut withdrawal.game.state {
                *by = None;
            }
            self.withdrawals.push(withdrawal);
        }
        self.answer(joiner, Answer::existing(join.game.clone()));
        if host.search.is_some() {
            self.answer(host, Answer::existing(join.game.clone()));
            self.changes.push((join, Some(joiner.player)));
        } else {
            // The host is answered with a waiting game, as for any new search, but only the started game is stored.
            self.answer(host, Answer::created(waiting));
            let players = [Some(host.player), Some(joiner.player)];
            self.creations.push(Creation::new(Change::creating(join.game), players));
        }
        Ok(())
    }

    /// The contender's waiting game, or a new one.
    fn game_of(&self, contender: Contender) -> Result<Game> {
        if let Some(game) = contender.search.and_then(|id| self.games.get(&id)) {
            return Ok(game.clone());
        }
        let (player, name) = self.identity(contender)?;
        let range = contender.asking.and_then(|index| self.searches[index].rating_range);
        // Each new game needs an id and a starter of its own.
        let context = Context { random: rand::random(), ..self.context };
        let first_move_seconds = self.arena.as_ref().and_then(Arena::first_move_seconds);
        Ok(Game::new(
            Setup { first_move_seconds, ..self.terms.search_by(player, name, range) },
            &context,
        ))
    }

    fn identity(&self, asker: Contender) -> Result<(PlayerId, Option<Name>)> {
        let index = asker.asking.ok_or(store::Error::Corrupt("search"))?;
        Ok((self.searches[index].player.clone(), self.searchers[index].name.clone()))
    }

    fn decide(&self, search: &Game, action: &Action) -> Result<Change> {
        Ok(decide(search, action, None, &self.context)?.ok_or(store::Error::Corrupt("search"))?)
    }

    fn answer(&mut self, contender: Contender, answer: Answer) {
        if let Some(index) = contender.asking {
            self.outcomes[index] = done(answer);
        }
    }

    /// Returns false if another change to one of the games came first.
    async fn store(&mut self) -> Result<bool> {
        let mut landed = self.transaction.update_waiting(take(&mut self.changes)).await?;
        self.transaction.insert_all(take(&mut self.creations)).await?;
        if let Some(arena) = self.arena.as_ref().filter(|_| landed) {
            arena.store(&mut self.transaction).await?;
        }
        // Last, because an ending holds the ledger until the commit.
        for withdrawal in &mut self.withdrawals {
            landed = landed && self.transaction.update(withdrawal).await?;
        }
        Ok(landed)
    }
}

fn done(answer: Answer) -> Result<Attempt> {
    Ok(Attempt::Done(answer.into()))
}
