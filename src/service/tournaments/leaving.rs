//! Withdrawing and disqualifying.

use super::entries::may_act_for;
use super::{GAMES_AT_ONCE, Tournaments};
use crate::game::{Action, Game, PlayerId, Reason, Status as GameStatus, TournamentId};
use crate::service::auth::{Caller, Right};
use crate::service::{Error, Result};
use crate::store::audit_log::Act;
use crate::store::players::{self, PlayerKey};
use crate::store::tournaments::entrants::Known;
use crate::store::tournaments::tasks::{self, Disqualification};
use crate::store::tournaments::{self, Lock, arena, entrants, results};
use crate::store::{Store, Transaction};
use crate::tournament::{Status, Tournament, Withdrawal};

/// A tournament and a player, both locked.
struct Locked {
    tournament: Tournament,
    player: PlayerKey,
    entry: Known,
}

/// `None` if there is no such player.
async fn lock(
    transaction: &mut Transaction<'_>,
    id: TournamentId,
    player: &PlayerId,
    lock: Lock,
) -> Result<Option<Locked>> {
    let (tournament, _) =
        tournaments::lock(transaction, id, lock).await?.ok_or(Error::NO_TOURNAMENT)?;
    // Locking the player waits for any search of theirs that is being served, so that it can be aborted.
    let Some(player) = players::lock_by_id(transaction, player).await? else {
        return Ok(None);
    };
    let entry = entrants::look_up(transaction, id, &[player.key]).await?.pop().unwrap_or_default();
    Ok(Some(Locked { tournament, player: player.key, entry }))
}

impl Tournaments {
    /// Before the start this frees the player's place. After it they keep their points, and a game
    /// that they have in play goes on, unless their opponent has withdrawn too.
    pub async fn withdraw(
        &self,
        caller: &Caller,
        id: TournamentId,
        player: &PlayerId,
    ) -> Result<()> {
        may_act_for(caller, player)?;
        let because =
            if caller.has(Right::Organise) { Withdrawal::Removed } else { Withdrawal::Request };
        let mut transaction = self.store.begin().await?;
        let Some(Locked { mut tournament, player, entry }) =
            lock(&mut transaction, id, player, Lock::Entries).await?
        else {
            return Ok(());
        };
        // A removal replaces any other reason, and needs no entry, since it also keeps the player out.
        let is_news = entry.entrant.is_some_and(|it| it.is_active())
            || because == Withdrawal::Removed && !entry.was_removed;
        if is_news && tournament.ended_at.is_none() {
            let frees_place = tournament.status == Status::Open && entry.entrant.is_some();
            entrants::withdraw(&mut transaction, id, player, because, frees_place).await?;
            tournament.players = tournament.players.saturating_sub(frees_place.into());
            tournaments::update(&mut transaction, &mut tournament).await?;
            tasks::add(&mut transaction, id, None).await?;
            caller.record(&mut transaction, &Act::Remove.in_tournament(id, Some(player))).await?;
        }
        let searches = arena::searches(&mut transaction, id, Some(player), GAMES_AT_ONCE).await?;
        self.tokens.commit(transaction, caller, &[]).await?;
        self.abort(searches).await
    }

    /// The standings change in the first commit. The games follow, and a job finishes that if this request cannot.
    pub async fn disqualify(
        &self,
        caller: &Caller,
        id: TournamentId,
        player: &PlayerId,
        reason: Option<Reason>,
    ) -> Result<()> {
        let mut transaction = self.store.begin().await?;
        let Some(Locked { mut tournament, player, entry: Known { entrant: Some(entrant), .. } }) =
            lock(&mut transaction, id, player, Lock::Progress).await?
        else {
            return Err(Error::NotFound("entrant"));
        };
        if !entrant.is_disqualified() {
            let deed = Act::Disqualify.in_tournament(id, Some(player)).because(reason.clone());
            caller.record(&mut transaction, &deed).await?;
            results::disqualify(&mut transaction, &tournament, player).await?;
            entrants::withdraw(&mut transaction, id, player, Withdrawal::Removed, false).await?;
            tournaments::update(&mut transaction, &mut tournament).await?;
            tasks::add(&mut transaction, id, Some(&Disqualification { player, reason })).await?;
        }
        self.tokens.commit(transaction, caller, &[]).await?;
        self.void_games_of_disqualified(&self.store, id).await?;
        self.settle(id).await.map(drop)
    }

    pub(super) async fn void_games_of_disqualified(
        &self,
        store: &Store,
        id: TournamentId,
    ) -> Result<()> {
        let pending = tasks::disqualifications(&mut *store.acquire().await?, id).await?;
        for Disqualification { player, reason } in pending {
            let games = results::games_of(&mut *store.acquire().await?, id, player).await?;
            for (game, seat) in games {
                let end = |game: &Game| match game.state.status() {
                    GameStatus::Waiting => Some(Action::Abort(None)),
                    _ => Some(Action::Abandon(seat)),
                };
                let void = |game: &Game| {
                    // An erasure has cleared the reasons of its player's games.
                    let reason = reason.clone().filter(|_| game.players().is_some());
                    (game.state.status() == GameStatus::Finished).then_some(Action::Void(reason))
                };
                self.writer.act_if(Caller::SERVICE, game, end).await?;
                self.writer.act_if(Caller::SERVICE, game, void).await?;
            }
            tasks::finish_disqualification(&mut *store.acquire().await?, id, player).await?;
        }
        Ok(())
    }
}
