//! Naming players, and finding them by name.

use super::Players;
use crate::game::{Name, PlayerId, Reason};
use crate::service::auth::{Caller, Right};
use crate::service::page::Page;
use crate::service::{Error, Result};
use crate::store::audit_log::Act;
use crate::store::players::directory::{self, Cursor, Listed};
use crate::store::players::{self, Player, erasure};
use futures_util::{Stream, stream};

impl Players {
    /// Creates a player, or renames one. With no `name`, an existing player keeps theirs.
    pub async fn put(
        &self,
        caller: &Caller,
        id: &PlayerId,
        name: Option<Name>,
        everywhere: bool,
        reason: Option<Reason>,
    ) -> Result<Player> {
        let mut transaction = self.store.begin().await?;
        let player = match caller.has(Right::ActForAnyone) {
            true => players::register(&mut transaction, id, name.as_ref()).await?,
            false => {
                players::lock_by_id(&mut transaction, id).await?.ok_or(Error::PlayerNotFound)?
            }
        };
        let new_name = name.as_ref().filter(|name| player.name.as_ref() != Some(name));
        if let Some(name) = new_name {
            players::rename(&mut transaction, player.key, name).await?;
        }
        if everywhere
            && erasure::begin_renaming(&mut transaction, player.key, new_name.is_some()).await?
        {
            caller
                .record(&mut transaction, &Act::Rename.on_player(player.key).because(reason))
                .await?;
        }
        self.tokens.commit(transaction, caller, &[]).await?;
        if everywhere {
            self.rewrite_games_for_a_while(player.key).await?;
        }
        Ok(Player { name: name.or(player.name), ..player })
    }

    pub async fn list(
        &self,
        search: Option<&str>,
        after: Option<Cursor>,
        limit: u8,
    ) -> Result<Page<Listed, Cursor>> {
        let mut connection = self.store.acquire().await?;
        let found =
            directory::list(&mut connection, search, after.as_ref(), i64::from(limit) + 1).await?;
        Ok(Page::cut(found, limit, |it| it.cursor.clone()))
    }

    /// As [`Self::list`], to the end, in parts.
    pub fn list_all(
        &self,
        search: Option<String>,
        after: Option<Cursor>,
    ) -> impl Stream<Item = Result<Vec<Listed>>> + use<> {
        const ROWS_AT_ONCE: i64 = 1000;
        stream::try_unfold(
            (self.store.clone(), search, after),
            |(store, search, after)| async move {
                let rows = directory::list(
                    &mut *store.acquire().await?,
                    search.as_deref(),
                    after.as_ref(),
                    ROWS_AT_ONCE,
                )
                .await?;
                Ok(rows
                    .last()
                    .map(|last| last.cursor.clone())
                    .map(|last| (rows, (store, search, Some(last)))))
            },
        )
    }
}
