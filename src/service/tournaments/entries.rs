//! Entering and withdrawing.

use super::{ABORTS_AT_ONCE, Tournaments};
use crate::game::{PlayerId, TournamentId};
use crate::service::auth::{Caller, Right};
use crate::service::{Error, Result};
use crate::store::auth::tokens::Permission;
use crate::store::tournaments::{self, Lock, arena, entrants};
use crate::store::{self, players};
use crate::tournament::{Entry, Status};

impl Tournaments {
    pub async fn enter(&self, caller: &Caller, id: TournamentId, player: &PlayerId) -> Result<()> {
        may_act_for(caller, player)?;
        let mut transaction = self.store.begin().await?;
        let mut tournament = tournaments::lock(&mut transaction, id, Lock::Entries)
            .await?
            .ok_or(Error::NO_TOURNAMENT)?;
        let key = players::register(&mut transaction, player, None).await?.key;
        let has_withdrawn = entrants::has_withdrawn(&mut transaction, id, key).await?;
        if has_withdrawn == Some(false) {
            return Ok(());
        }
        if !tournament.takes_entries(store::now(&mut transaction).await?) {
            return Err(Error::EntryClosed("the tournament takes no more entries"));
        }
        if tournament.terms.entry == Entry::Closed && !caller.has(Right::Organise) {
            return Err(Error::EntryClosed("only the organiser enters this tournament's players"));
        }
        tournament.players += u32::from(has_withdrawn.is_none());
        let most = tournament.terms.max_players;
        // A player who was erased before the start keeps their row, and not their place.
        if tournament.players > most
            && has_withdrawn.is_none()
            && (tournament.status != Status::Open
                || entrants::count_active(&mut transaction, id, most).await? >= most as usize)
        {
            return Err(Error::TournamentFull(most));
        }
        entrants::put(&mut transaction, id, key, false).await?;
        tournaments::update(&mut transaction, &mut tournament).await?;
        self.tokens.commit(transaction, caller, &[]).await
    }

    /// Before the start this frees the player's place. After it they keep their points, and any game
    /// that they have in play goes on.
    pub async fn withdraw(
        &self,
        caller: &Caller,
        id: TournamentId,
        player: &PlayerId,
    ) -> Result<()> {
        may_act_for(caller, player)?;
        let mut transaction = self.store.begin().await?;
        let mut tournament = tournaments::lock(&mut transaction, id, Lock::Entries)
            .await?
            .ok_or(Error::NO_TOURNAMENT)?;
        let Some(key) = players::find(&mut transaction, player).await?.map(|it| it.key) else {
            return Ok(());
        };
        // A search of theirs that is being served now is then there to be aborted.
        players::lock(&mut transaction, key).await?;
        match (tournament.status, entrants::has_withdrawn(&mut transaction, id, key).await?) {
            (Status::Finished | Status::Cancelled, _) | (_, None) => return Ok(()),
            (Status::Open, _) => {
                entrants::delete(&mut transaction, id, key).await?;
                tournament.players = tournament.players.saturating_sub(1);
            }
            (Status::Running, _) => entrants::put(&mut transaction, id, key, true).await?,
        }
        tournaments::update(&mut transaction, &mut tournament).await?;
        let searches = arena::searches(&mut transaction, id, Some(key), ABORTS_AT_ONCE).await?;
        self.tokens.commit(transaction, caller, &[]).await?;
        self.abort(searches, |game| game.started_at.is_none()).await
    }
}

fn may_act_for(caller: &Caller, player: &PlayerId) -> Result<()> {
    caller.acting_player(Some(player.clone()))?;
    caller.may(Permission::Tournaments)
}
