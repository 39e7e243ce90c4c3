//! Erasing a player.

use super::Players;
use crate::game::{Action, PlayerId};
use crate::service::Result;
use crate::service::auth::Caller;
use crate::service::jobs::Next;
use crate::store::audit_log::Act;
use crate::store::auth::tokens;
use crate::store::players::{self, PlayerKey, erasure};
use crate::store::{self, Store};
use futures_util::future::try_join_all;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How many of an erased player's games are ended together.
const GAMES_AT_ONCE: i64 = 100;
/// How long a request works through a long history before it leaves the rest to the background.
const ERASURE_WAIT: Duration = Duration::from_secs(5);

impl Players {
    /// Goes on with an erasure or a renaming that a request has left unfinished.
    pub(in crate::service) async fn continue_erasure(self: Arc<Self>) -> Result<Next> {
        let store = self.store.for_jobs();
        let unfinished = erasure::unfinished(&mut *store.acquire().await?).await?;
        let Some(player) = unfinished else { return Ok(Next::WhenWoken) };
        Self::advance_erasure(&store, player).await.map(|_| Next::AT_ONCE)
    }

    /// Ends the player's games first, and blanks the id only when none is left. An erasure that is
    /// cut short therefore leaves the id in place for the repeated request to find. After the id
    /// has gone, [`Self::continue_erasure`] finishes whatever this request leaves.
    pub async fn erase(&self, caller: &Caller, id: &PlayerId) -> Result<()> {
        let Some(player) = players::find(&mut *self.store.acquire().await?, id).await? else {
            return Ok(());
        };
        loop {
            let mut transaction = self.store.begin().await?;
            if !players::lock(&mut transaction, player.key).await? {
                return Ok(());
            }
            let revoked = tokens::revoke_all_of(&mut transaction, player.key).await?;
            let in_play =
                store::games::in_play_of(&mut transaction, player.key, GAMES_AT_ONCE).await?;
            if in_play.is_empty() {
                erasure::begin(&mut transaction, player.key).await?;
                erasure::advance(&mut transaction, player.key).await?;
                caller.record(&mut transaction, &Act::Erase.on_player(player.key)).await?;
                store::stats::rankings::update_visibility(&mut transaction, &[player.key]).await?;
                self.tokens.commit(transaction, caller, &revoked).await?;
                return self.rewrite_games_for_a_while(player.key).await;
            }
            self.tokens.commit(transaction, caller, &revoked).await?;
            let abandon = |game| {
                self.writer.act_if(Caller::SERVICE, game, |it| it.seat_of(id).map(Action::Abandon))
            };
            try_join_all(in_play.into_iter().map(abandon)).await?;
        }
    }

    pub(super) async fn rewrite_games_for_a_while(&self, player: PlayerKey) -> Result<()> {
        let give_up = Instant::now() + ERASURE_WAIT;
        while Instant::now() < give_up && Self::advance_erasure(&self.store, player).await? {}
        Ok(())
    }

    /// Returns whether games are left.
    async fn advance_erasure(store: &Store, player: PlayerKey) -> Result<bool> {
        let mut transaction = store.begin().await?;
        let is_unfinished = erasure::advance(&mut transaction, player).await?;
        transaction.commit().await?;
        Ok(is_unfinished)
    }
}
