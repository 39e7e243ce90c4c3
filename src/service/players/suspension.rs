//! Suspending a player. Whatever seats or enters a player locks their row, and then sees the suspension.

use super::Players;
use crate::game::{Action, Game, PlayerId, Reason, RematchAction, Status, Time};
use crate::rules::Seat;
use crate::service::auth::Caller;
use crate::service::{Error, Result};
use crate::store;
use crate::store::audit_log::Act;
use crate::store::players::{self, Player, PlayerKey, suspension};
use crate::store::stats::rankings;
use crate::store::tournaments::{self, Lock, entrants, tasks};
use crate::tournament::Withdrawal;
use futures_util::future::try_join_all;

impl Players {
    /// Suspends a player, withdraws them from tournaments and ends their offers. If the request is cut short after its
    /// commit, repeating it aborts their waiting games; nobody can join those meanwhile.
    pub async fn suspend(
        &self,
        caller: &Caller,
        id: &PlayerId,
        until: Option<Time>,
        reason: Option<Reason>,
    ) -> Result<Player> {
        let key = self.get(id).await?.key;
        let (mut transaction, entered) = loop {
            let mut transaction = self.store.begin().await?;
            // Tournaments are locked before players, so one may be entered in between.
            let ids = suspension::tournaments_of(&mut transaction, key).await?;
            let mut entered = Vec::new();
            for id in &ids {
                entered.extend(tournaments::lock(&mut transaction, *id, Lock::Entries).await?);
            }
            players::lock(&mut transaction, key)
                .await?
                .then_some(())
                .ok_or(Error::PlayerNotFound)?;
            if suspension::tournaments_of(&mut transaction, key).await? == ids {
                break (transaction, entered);
            }
        };
        let now = store::now(&mut transaction).await?;
        if until.is_some_and(|until| until <= now) {
            return Err(Error::invalid("until: must be in the future"));
        }
        let has_new_reason = match &reason {
            Some(reason) => !suspension::was_for(&mut transaction, key, reason).await?,
            None => false,
        };
        if suspension::put(&mut transaction, key, until).await? || has_new_reason {
            caller.record(&mut transaction, &Act::Suspend.on_player(key).because(reason)).await?;
            rankings::update_visibility(&mut transaction, &[key]).await?;
        }
        for (mut tournament, _) in entered {
            entrants::withdraw(&mut transaction, tournament.id, key, Withdrawal::Suspended, false)
                .await?;
            tournaments::update(&mut transaction, &mut tournament).await?;
            tasks::add(&mut transaction, tournament.id, None).await?;
        }
        self.tokens.commit(transaction, caller, &[]).await?;
        self.end_offers(key, |game, seat| match game.state.status() {
            Status::Waiting => Some(Action::Abort(None)),
            _ => (game.state.rematch_offered_by() == Some(seat))
                .then_some(Action::Rematch(Some(seat), RematchAction::Decline)),
        })
        .await?;
        self.get(id).await
    }

    pub async fn lift_suspension(&self, caller: &Caller, id: &PlayerId) -> Result<()> {
        let mut transaction = self.store.begin().await?;
        let found = players::lock_by_id(&mut transaction, id).await?;
        if let Some(player) = found.filter(|it| it.is_suspended) {
            caller.record(&mut transaction, &Act::Unsuspend.on_player(player.key)).await?;
            suspension::lift(&mut transaction, player.key).await?;
        }
        self.tokens.commit(transaction, caller, &[]).await
    }

    /// Does what `action` says to each of the player's waiting games and rematch offers.
    pub(super) async fn end_offers(
        &self,
        player: PlayerKey,
        action: impl Fn(&Game, Seat) -> Option<Action>,
    ) -> Result<()> {
        let (games, action) =
            (suspension::open_offers(&mut *self.store.acquire().await?, player).await?, &action);
        let end =
            |(id, seat)| self.writer.act_if(Caller::SERVICE, id, move |game| action(game, seat));
        try_join_all(games.into_iter().map(end)).await.map(drop)
    }
}
