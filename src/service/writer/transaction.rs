//! Writing games together with other rows: players, seats, tokens and idempotency keys.

use super::{GameWriter, SeatCheck, decide, pair_rules};
use crate::game::{
    Action, Change, Context, Effect, Game, GameId, PlayerId, RematchAction, SeatEntry,
};
use crate::service::auth::{Caller, Right, Tokens};
use crate::service::{Error, Result};
use crate::store::auth::tokens::{self, TokenHash};
use crate::store::games::Creation;
use crate::store::players::{PlayerKey, pairs, rematch_offers};
use crate::store::{self, Store, Transaction};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// A transaction that publishes its games once it has committed. It rolls back if it is dropped.
///
/// Players are locked before games, the order that erasure uses too.
pub struct GameTransaction<'a> {
    writer: &'a GameWriter,
    transaction: Transaction<'static>,
    caller: Caller,
    written: Vec<Change>,
    revoked: Vec<TokenHash>,
}

impl GameWriter {
    /// For creating or changing games together with other rows, on a connection of `store`.
    pub async fn begin(&self, store: &Store, caller: &Caller) -> Result<GameTransaction<'_>> {
        Ok(self.write_in(store.begin().await?, caller))
    }

    /// As [`Self::begin`], in a transaction that has begun.
    pub fn write_in(
        &self,
        transaction: Transaction<'static>,
        caller: &Caller,
    ) -> GameTransaction<'_> {
        GameTransaction {
            writer: self,
            transaction,
            caller: caller.clone(),
            written: Vec::new(),
            revoked: Vec::new(),
        }
    }
}

impl GameTransaction<'_> {
    /// What a decision needs, as of now.
    pub async fn context(&mut self) -> Result<Context> {
        Ok(self.writer.rules.context(store::now(&mut self.transaction).await?))
    }

    /// Stores a new game. It registers the game's players, and names its seats after them.
    pub async fn insert(&mut self, game: &mut Game) -> Result<()> {
        let invited = game.seats.iter().find(|it| it.entry == SeatEntry::Invited);
        let invited =
            invited.and_then(|it| it.player_id()).filter(|_| !self.caller.has(Right::ActForAnyone));
        let known = match invited {
            Some(id) => {
                let player = store::players::find(self, id).await?;
                Some(player.ok_or(Error::PlayerNotFound)?.key)
            }
            None => None,
        };
        let keys = store::players::seat_all(self, &mut game.seats.each_mut()).await?;
        // A token may not register a player. A new key here means that the invited player was erased just now.
        if known.is_some() && !keys.contains(&known) {
            return Err(Error::PlayerNotFound);
        }
        let players = keys.try_into().unwrap_or_default();
        self.insert_all(vec![Creation::new(Change::creating(game.clone()), players)]).await
    }

    /// Stores new games, whose players are registered and locked already.
    pub async fn insert_all(&mut self, creations: Vec<Creation>) -> Result<()> {
        if !creations.is_empty() {
            let changes = creations.iter().map(|it| &it.change);
            let starting = self.writer.rules.players_losing_offers(changes.clone());
            let inserted = store::games::insert(self, &creations, &starting).await;
            let mut offered =
                inserted.inspect_err(|error| self.writer.note_failed_creation(error))?;
            // The offer that a rematch comes from ends by being accepted.
            offered.retain(|id| changes.clone().all(|it| it.game.rematch_of != Some(*id)));
            self.end_rematch_offers(&offered, &starting).await?;
            self.written.extend(creations.into_iter().map(|it| it.change));
        }
        Ok(())
    }

    /// Stores games that were played elsewhere, and registers their players. Those in `replaced` were
    /// imported before without their players. Returns the games, and how many were out of order.
    pub async fn import(
        &mut self,
        mut games: Vec<Creation>,
        replaced: &[GameId],
    ) -> Result<(Vec<Game>, usize)> {
        if games.is_empty() {
            return Ok(Default::default());
        }
        let mut places: Vec<_> =
            games.iter_mut().flat_map(|it| &mut it.change.game.seats).collect();
        let keys = store::players::seat_all(self, &mut places).await?;
        let players = games.iter_mut().flat_map(|it| &mut it.players);
        players.zip(keys).for_each(|(player, key)| *player = player.or(key));
        if !replaced.is_empty() {
            self.revoked.extend(tokens::revoke_games(&mut self.transaction, replaced).await?);
        }
        let out_of_order = store::games::insert_imported(self, &mut games, replaced).await?;
        let stored = games.iter().map(|it| it.change.game.clone()).collect();
        self.written.extend(games.into_iter().map(|it| Change { played: Vec::new(), ..it.change }));
        Ok((stored, out_of_order))
    }

    /// As [`Self::update`], for changes to different games that wait for players. With each comes the
    /// player whom it seats, if it does, who is registered and locked already.
    pub async fn update_waiting(
        &mut self,
        changes: Vec<(Change, Option<PlayerKey>)>,
    ) -> Result<bool> {
        if changes.is_empty() {
            return Ok(true);
        }
        let starting =
            self.writer.rules.players_losing_offers(changes.iter().map(|(change, _)| change));
        let Some(seated) = store::games::seats::write(self, &changes, &starting).await? else {
            return Ok(false);
        };
        self.revoked.extend(seated.revoked);
        self.end_rematch_offers(&seated.offered, &starting).await?;
        self.written.extend(changes.into_iter().map(|(change, _)| change));
        Ok(true)
    }

    /// As [`Self::update`], for changes to different games that touch only their rows.
    pub async fn update_rows(&mut self, changes: Vec<Change>) -> Result<bool> {
        let rows: Vec<_> = changes.iter().map(Into::into).collect();
        let landed = rows.is_empty() || store::games::write(self, &rows).await?.len() == rows.len();
        self.written.extend(changes);
        Ok(landed)
    }

    /// Stores a change. Returns false if its game has moved on or is locked, and the transaction
    /// must then be dropped.
    pub async fn update(&mut self, change: &mut Change) -> Result<bool> {
        let landed = match &mut change.effect {
            Effect::RowOnly | Effect::Moved | Effect::RematchOffered | Effect::Described => {
                self.update_row(change).await?
            }
            Effect::Ended => {
                let landed = store::games::endings::write(self, &[(&*change).into()]).await?.pop();
                landed.map(|it| change.game.rating_changes = it.rating_changes).is_some()
            }
            Effect::Voided => store::games::endings::write_voiding(self, change).await?,
            Effect::Seated(seat) => {
                let place = &mut change.game.seats[seat.index()];
                let player = store::players::seat_all(self, &mut [place]).await?.pop().flatten();
                return self.update_waiting(vec![(change.clone(), player)]).await;
            }
            Effect::Rematched(next) => {
                let seated =
                    store::players::seat_again(self, change.game.id, &mut next.seats.each_mut())
                        .await?;
                let Some(keys) = seated else { return Ok(false) };
                let players = keys.try_into().unwrap_or_default();
                self.insert_all(vec![Creation::new(Change::creating(Game::clone(next)), players)])
                    .await?;
                self.update_row(change).await?
            }
        };
        match change.effect {
            _ if !landed => return Ok(false),
            Effect::RematchOffered => rematch_offers::note(self, change.game.id).await?,
            Effect::Described => store::games::metadata::replace(self, &change.game).await?,
            _ => {}
        }
        self.written.push(change.clone());
        Ok(true)
    }

    /// Withdraws the rematch offers that `players` have made in `games`.
    async fn end_rematch_offers(&mut self, games: &[GameId], players: &[&PlayerId]) -> Result<()> {
        if games.is_empty() {
            return Ok(());
        }
        for loaded in store::games::load(self, games).await? {
            let (game, context) = (&loaded.game, self.writer.context_for(&loaded));
            let offerer = game.state.rematch_offered_by().filter(|seat| {
                game.place(*seat).player_id().is_some_and(|player| players.contains(&player))
            });
            let withdrawal = Action::Rematch(offerer, RematchAction::Decline);
            if offerer.is_some()
                && let Some(change) = decide(game, &withdrawal, None, &context)?
                && self.update_row(&change).await?
            {
                self.written.push(change);
            }
        }
        Ok(())
    }

    async fn update_row(&mut self, change: &Change) -> Result<bool> {
        Ok(!store::games::write(self, &[change.into()]).await?.is_empty())
    }

    pub async fn rollback(self) -> Result<()> {
        Ok(self.transaction.rollback().await?)
    }

    pub async fn commit(mut self) -> Result<()> {
        match self.caller.has(Right::SkipPlayerRules) {
            true => Tokens::hold(&mut self.transaction, &self.caller).await?,
            false => self.check_player_rules().await?,
        }
        let Self { writer, transaction, written, revoked, .. } = self;
        let (tokens, publisher) = (Arc::clone(&writer.tokens), Arc::clone(&writer.publisher));
        // In a task of its own, so that a request which is dropped mid-commit still publishes.
        let committed = tokio::spawn(async move {
            tokens.commit_held(transaction, &revoked).await?;
            written.iter().for_each(|change| publisher.publish(change, None));
            Ok(())
        });
        committed.await.unwrap_or(Err(store::BatchError::Interrupted.into()))
    }

    /// Checks the caller's seats, blocks and fair play. It also keeps their token from being revoked until the commit.
    async fn check_player_rules(&mut self) -> Result<()> {
        let GameWriter { rules, max_open_games, .. } = *self.writer;
        let takes_seat = self.written.iter().any(|it| !matches!(it.effect, Effect::RematchOffered));
        let most = if takes_seat { max_open_games } else { u32::MAX };
        let pairings: Vec<_> = self.written.iter().filter(|it| pair_rules::apply_to(it)).collect();
        let games: Vec<_> = pairings.iter().map(|it| it.game.id).collect();
        let history_at =
            pairings.iter().find(|it| pair_rules::need_history(it, rules)).map(|it| it.at);
        let (bearers, relations) = pairs::relations_in_games(
            &mut self.transaction,
            self.caller.token_hash(),
            &games,
            history_at,
        )
        .await?;
        SeatCheck::new(bearers, most).admit(&self.caller, 0)?;
        for change in pairings {
            if let Some(relation) = relations.get(&change.game.id) {
                pair_rules::check(&mut self.transaction, change, relation, rules).await?;
            }
        }
        Ok(())
    }
}

impl Deref for GameTransaction<'_> {
    type Target = Transaction<'static>;

    fn deref(&self) -> &Self::Target {
        &self.transaction
    }
}

impl DerefMut for GameTransaction<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.transaction
    }
}
