//! Lists of games.

use super::Games;
use crate::game::{GameId, Time};
use crate::service::auth::{Caller, Right, VisibleGame};
use crate::service::page::Page;
use crate::service::{Error, Result};
use crate::store::games::{Filter, by_ending};
use crate::store::{self, Connection};
use std::cmp::Reverse;
use std::ops::Range;
use uuid::Uuid;

impl Games {
    /// Games created before `cursor`, newest first.
    pub async fn list(
        &self,
        caller: &Caller,
        mut filter: Filter,
        cursor: Option<GameId>,
        limit: u8,
    ) -> Result<Page<VisibleGame, GameId>> {
        let own = caller.acting_player(filter.player.clone())?;
        let is_entrant = self.auth.is_entrant(caller, filter.tournament).await?;
        if filter.open {
            filter.viewer = caller.player_key();
        } else if is_entrant {
            filter.has_started = true;
        } else {
            filter.player = own;
        }
        check_metadata(caller, &filter)?;
        let wanted = i64::from(limit) + 1;
        let (page, mut loaded);
        if filter.player.is_some() || filter.is_rare() {
            let mut connection = self.store.acquire().await?;
            let ids = id_range(&mut connection, &filter, cursor).await?;
            let found = match filter.player.as_ref().filter(|_| !filter.is_rare()) {
                Some(player) => {
                    store::games::list_for_player(&mut connection, player, &filter, ids, wanted)
                        .await?
                }
                None => store::games::list_rare(&mut connection, &filter, ids, wanted).await?,
            };
            page = Page::cut(found, limit, |id| *id);
            loaded = store::games::load(&mut connection, &page.items).await?;
        } else {
            let mut transaction = self.store.begin_planned().await?;
            let ids = id_range(&mut transaction, &filter, cursor).await?;
            page = Page::cut(
                store::games::list_all(&mut transaction, &filter, ids, wanted).await?,
                limit,
                |id| *id,
            );
            loaded = store::games::load(&mut transaction, &page.items).await?;
            transaction.commit().await?;
        }
        loaded.sort_by_key(|it| Reverse(it.game.id));
        Ok(Page {
            // A game of the lobby may have been taken, and so hidden, since it was chosen.
            items: loaded
                .into_iter()
                .filter_map(|it| caller.see_as(it.game, is_entrant).ok())
                .collect(),
            next: page.next,
        })
    }

    /// A player's games that ended before `cursor`, the last to end first.
    pub async fn list_ended(
        &self,
        caller: &Caller,
        mut filter: Filter,
        cursor: Option<(Time, GameId)>,
        limit: u8,
    ) -> Result<Page<VisibleGame, (Time, GameId)>> {
        filter.player = caller.acting_player(filter.player)?;
        let player = filter
            .player
            .as_ref()
            .ok_or_else(|| Error::invalid("order: ended needs player_id too"))?;
        check_metadata(caller, &filter)?;
        if filter.open || filter.to_move == Some(true) || filter.invited == Some(true) {
            return Err(Error::invalid(
                "order: an ended game is not open, to move or an invitation",
            ));
        }
        let connection = &mut *self.store.acquire().await?;
        let [since, until] = checked_times(connection, &filter).await?;
        let before =
            [cursor, until.map(|at| (at, GameId(Uuid::nil())))].into_iter().flatten().min();
        let found =
            by_ending::list(connection, player, &filter, since, before, i64::from(limit) + 1)
                .await?;
        let page = Page::cut(found, limit, |game| (game.at, game.id));
        let mut loaded =
            store::games::load(connection, &Vec::from_iter(page.items.iter().map(|it| it.id)))
                .await?;
        loaded.sort_by_key(|it| Reverse((it.game.state.ended_at(), it.game.id)));
        Ok(Page {
            items: loaded.into_iter().filter_map(|it| caller.see(it.game).ok()).collect(),
            next: page.next,
        })
    }
}

fn check_metadata(caller: &Caller, filter: &Filter) -> Result<()> {
    caller.needs(
        Right::SeeEverything,
        filter.metadata.is_some(),
        "metadata_key: only a key may search by metadata",
    )
}

async fn id_range(
    connection: &mut Connection,
    filter: &Filter,
    cursor: Option<GameId>,
) -> Result<Range<GameId>> {
    let [since, until] = checked_times(connection, filter).await?;
    let end = [cursor, until.map(GameId::first_at)].into_iter().flatten().min();
    Ok(since.map_or(GameId(Uuid::nil()), GameId::first_at)..end.unwrap_or(GameId(Uuid::max())))
}

/// Checks the filter, and returns its `since` and `until` as times.
pub async fn checked_times(
    connection: &mut Connection,
    filter: &Filter,
) -> Result<[Option<Time>; 2]> {
    filter.check().map_err(Error::invalid)?;
    match filter.times(connection).await? {
        [Some(since), Some(until)] if since > until => {
            Err(Error::invalid("since: must not be after until"))
        }
        times => Ok(times),
    }
}
