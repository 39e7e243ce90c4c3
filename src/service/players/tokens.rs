//! Issuing tokens, and signing out.

use super::Players;
use crate::game::{Action, Occupant, PlayerId, StaffName, Status, Time};
use crate::service::auth::{Caller, new_token};
use crate::service::{Error, Result};
use crate::store::audit_log::Act;
use crate::store::auth::tokens::{self, TokenScope};
use crate::store::{self, players};

impl Players {
    /// A new token, and when it expires.
    pub async fn issue_token(
        &self,
        caller: &Caller,
        scope: TokenScope,
        ttl_seconds: i32,
    ) -> Result<(String, Time)> {
        let (token, hash) = new_token();
        let issued = match &scope {
            TokenScope::Game(id, seat) => {
                let game = self.writer.load(caller, *id).await?.game;
                let mut transaction = self.store.begin().await?;
                if let &Some(seat) = seat {
                    if matches!(game.place(seat).occupant, Occupant::Bot(_)) {
                        return Err(Error::invalid("seat: a bot plays it"));
                    }
                    if store::games::seats::has_erased_player(&mut transaction, *id, seat).await? {
                        return Err(Error::invalid("seat: its player has been erased"));
                    }
                }
                let issued = tokens::insert(&mut transaction, &hash, &scope, ttl_seconds).await?;
                transaction.commit().await?;
                issued
            }
            _ => {
                tokens::insert(&mut *self.store.acquire().await?, &hash, &scope, ttl_seconds)
                    .await?
            }
        };
        if let Some(valid) = &issued.of_player {
            self.tokens.note_issued(hash, valid);
        }
        Ok((token, issued.expires_at))
    }

    pub async fn sign_out(&self, caller: &Caller, id: &PlayerId) -> Result<()> {
        let mut transaction = self.store.begin().await?;
        let Some(player) = players::find(&mut transaction, id).await? else { return Ok(()) };
        let revoked = tokens::revoke_all_of(&mut transaction, player.key).await?;
        let was_searching = store::matchmaking::hide_search(&mut transaction, player.key).await?;
        if was_searching || !revoked.is_empty() {
            caller.record(&mut transaction, &Act::SignOut.on_player(player.key)).await?;
        }
        self.tokens.commit(transaction, caller, &revoked).await?;
        self.end_offers(player.key, |game, seat| {
            (game.matchmade && game.state.status() == Status::Waiting)
                .then_some(Action::Abort(Some(seat)))
        })
        .await
    }

    pub async fn sign_out_staff(&self, caller: &Caller, name: &StaffName) -> Result<()> {
        let mut transaction = self.store.begin().await?;
        let revoked = tokens::revoke_staff(&mut transaction, name).await?;
        self.tokens.commit(transaction, caller, &revoked).await
    }
}
