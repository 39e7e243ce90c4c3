//! Naming, signing out and erasing players.

use super::write_path::{Author, decide};
use super::{Error, Result, Service};
use crate::game::{Action, GameId, Name, PlayerId};
use crate::store::players::Player;
use crate::store::{self};
use futures_util::future::try_join_all;

/// How many of an erased player's games are ended together.
const GAMES_AT_ONCE: i64 = 100;

impl Service {
    pub async fn player(&self, id: &PlayerId) -> Result<Player> {
        store::players::find(&mut *self.store.acquire().await?, id)
            .await?
            .ok_or(Error::PlayerNotFound)
    }

    /// Creates a player, or renames one. With no name, an existing one is kept.
    pub async fn put_player(&self, id: &PlayerId, name: Option<Name>) -> Result<Player> {
        let mut transaction = self.store.begin().await?;
        let player = store::players::register(&mut transaction, id, name.as_ref()).await?;
        if let Some(name) = name.as_ref().filter(|name| player.name.as_ref() != Some(name)) {
            store::players::rename(&mut transaction, player.key, name).await?;
        }
        transaction.commit().await?;
        Ok(Player { name: name.or(player.name), ..player })
    }

    pub async fn sign_out(&self, id: &PlayerId) -> Result<()> {
        let mut connection = self.store.acquire().await?;
        if let Some(player) = store::players::find(&mut connection, id).await? {
            store::auth::tokens::revoke(&mut connection, player.key).await?;
            // This makes the watchers of their games check their tokens now.
            let in_play =
                store::games::in_play_of(&mut connection, player.key, GAMES_AT_ONCE).await?;
            in_play.into_iter().for_each(|game| self.hub.changed(game));
        }
        Ok(())
    }

    /// Ends the player's games first, and blanks the id only when none is left. An erasure that is
    /// cut short therefore leaves the id in place for the repeated request to find.
    pub async fn erase_player(&self, id: &PlayerId) -> Result<()> {
        let Some(player) = store::players::find(&mut *self.store.acquire().await?, id).await?
        else {
            return Ok(());
        };
        loop {
            let mut transaction = self.store.begin().await?;
            if !store::players::hold(&mut transaction, player.key).await? {
                return Ok(());
            }
            store::auth::tokens::revoke(&mut transaction, player.key).await?;
            let in_play =
                store::games::in_play_of(&mut transaction, player.key, GAMES_AT_ONCE).await?;
            if in_play.is_empty() {
                store::players::erase(&mut transaction, player.key).await?;
                return Ok(transaction.commit().await?);
            }
            transaction.commit().await?;
            try_join_all(in_play.into_iter().map(|game| self.abandon(game, id))).await?;
        }
    }

    async fn abandon(&self, id: GameId, player: &PlayerId) -> Result<()> {
        let written =
            self.change(id, Author::SERVICE, |game, context| match game.seat_of(player) {
                Some(seat) => decide(game, &Action::Abandon(seat), None, context),
                None => Ok(None),
            });
        written.await.map(drop)
    }
}
