//! Blocks. The writer and matchmaking enforce them.

use super::Players;
use crate::game::{Action, Game, PlayerId, Status};
use crate::service::auth::Caller;
use crate::service::page::Page;
use crate::service::{Error, Result};
use crate::store::players::blocks::{self, Blocked};
use crate::store::players::{self, PlayerKey, pairs};
use futures_util::future::try_join_all;

const MAX_BLOCKS: i64 = 1000;

impl Players {
    /// Blocks `other`, and aborts the invitations between the two. If the request is cut short after the block is
    /// stored, repeating it aborts them.
    pub async fn block(&self, caller: &Caller, id: &PlayerId, other: &PlayerId) -> Result<()> {
        caller.acting_player(Some(id.clone()))?;
        if id == other {
            return Err(Error::invalid("other: a player cannot block themselves"));
        }
        let mut transaction = self.store.begin().await?;
        let Some(blocked) = players::find(&mut transaction, other).await? else { return Ok(()) };
        // Anything that seats the two together locks one of them, so it commits wholly before or after the block.
        players::lock_all(&mut transaction, &[id, other]).await?;
        let blocker = players::find(&mut transaction, id).await?.ok_or(Error::PlayerNotFound)?;
        if !players::lock(&mut transaction, blocked.key).await? {
            return Ok(());
        }
        if !blocks::insert(&mut transaction, blocker.key, blocked.key, MAX_BLOCKS).await? {
            return Err(Error::TooManyBlocks(MAX_BLOCKS));
        }
        self.tokens.commit(transaction, caller, &[]).await?;
        self.abort_invitations(id, blocker.key, blocked.key).await?;
        self.abort_invitations(id, blocked.key, blocker.key).await
    }

    pub async fn unblock(&self, caller: &Caller, id: &PlayerId, other: &PlayerId) -> Result<()> {
        caller.acting_player(Some(id.clone()))?;
        let mut transaction = self.store.begin().await?;
        blocks::delete(&mut transaction, id, other).await?;
        self.tokens.commit(transaction, caller, &[]).await
    }

    pub async fn blocks(
        &self,
        caller: &Caller,
        id: &PlayerId,
        cursor: Option<i64>,
        limit: u8,
    ) -> Result<Page<Blocked, i64>> {
        caller.acting_player(Some(id.clone()))?;
        let player = self.get(id).await?.key;
        let mut connection = self.store.acquire().await?;
        let found =
            blocks::list(&mut connection, player, cursor.unwrap_or(0), i64::from(limit) + 1)
                .await?;
        Ok(Page::cut(found, limit, |it| it.key.0))
    }

    async fn abort_invitations(
        &self,
        blocker: &PlayerId,
        from: PlayerKey,
        to: PlayerKey,
    ) -> Result<()> {
        let invitations = pairs::invitations_from(&mut *self.store.acquire().await?, from).await?;
        let abort = |game: &Game| {
            (game.state.status() == Status::Waiting).then(|| Action::Abort(game.seat_of(blocker)))
        };
        let theirs = invitations.into_iter().filter(|(_, invited)| *invited == to);
        let aborts = theirs.map(|(id, _)| self.writer.act_if(Caller::SERVICE, id, abort));
        try_join_all(aborts).await.map(drop)
    }
}
