//! Lists of games.

use super::{Caller, Error, Result, Service, VisibleGame};
use crate::game::{GameId, Time};
use crate::store::games::Filter;
use crate::store::{self, Connection};
use std::cmp::Reverse;
use std::ops::Range;
use uuid::Uuid;

/// Some items, and where the next ones begin if there are more.
pub struct Page<T, C> {
    pub items: Vec<T>,
    pub next: Option<C>,
}

impl<T, C> Page<T, C> {
    /// A page from a query that asked for one item more than `limit`.
    pub(super) fn cut(mut items: Vec<T>, limit: u8, cursor: impl FnOnce(&T) -> C) -> Self {
        let more = items.len() > usize::from(limit);
        items.truncate(limit.into());
        Self { next: items.last().filter(|_| more).map(cursor), items }
    }
}

impl Service {
    /// Games created before `cursor`, newest first.
    pub async fn list_games(
        &self,
        caller: &Caller,
        mut filter: Filter,
        cursor: Option<GameId>,
        limit: u8,
    ) -> Result<Page<VisibleGame, GameId>> {
        filter.player = caller.acting_player(filter.player)?;
        let wanted = i64::from(limit) + 1;
        let (page, mut loaded);
        if let Some(player) = &filter.player {
            let mut connection = self.store.acquire().await?;
            let ids = id_range(&mut connection, &filter, cursor).await?;
            let found =
                store::games::list_for_player(&mut connection, player, &filter, ids, wanted)
                    .await?;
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
            items: loaded.into_iter().map(|it| VisibleGame::from_inside(it.game)).collect(),
            next: page.next,
        })
    }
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

/// `since` and `until` as times, of a filter that makes sense.
pub(super) async fn checked_times(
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
