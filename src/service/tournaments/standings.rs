//! Pages of the standings. An arena's are kept by its endings, and the others' are worked out from the results.

use super::Tournaments;
use super::results::in_order_of_rank;
use crate::game::{PlayerId, TournamentId};
use crate::service::Result;
use crate::service::auth::Caller;
use crate::service::page::Page;
use crate::store::tournaments::arena::{self, Ranked, RowKey};
use crate::store::tournaments::entrants::{self, Identity};
use crate::store::{Connection, players};
use futures_util::{Stream, StreamExt};

pub(super) const TOP: RowKey = [i64::MIN; 4];

pub enum Start {
    Top,
    From(RowKey),
    Around(PlayerId),
}

pub struct StandingsRow {
    pub ranked: Ranked,
    pub player: Identity,
}

impl Tournaments {
    pub async fn standings(
        &self,
        id: TournamentId,
        start: Start,
        limit: u8,
    ) -> Result<Page<StandingsRow, RowKey>> {
        let ((_, results), limit) = (self.results(id).await?, usize::from(limit));
        let all = results.as_ref().map(|it| &it.ranking);
        let mut connection = self.store.acquire().await?;
        let (from, above) = match start {
            Start::Top => (Some(TOP), 0),
            Start::From(key) => (Some(key), 0),
            Start::Around(player) => {
                let key = match (players::find(&mut connection, &player).await?, &all) {
                    (Some(player), Some(all)) => {
                        all.iter().find(|it| it.player == player.key).map(|it| it.key)
                    }
                    (Some(player), None) => arena::key_of(&mut connection, id, player.key).await?,
                    (None, _) => None,
                };
                (key, (limit - 1) / 2)
            }
        };
        let mut rows = match (from, all) {
            (Some(from), Some(all)) => all
                [all.partition_point(|it| it.key < from).saturating_sub(above)..]
                .iter()
                .take(limit + 1)
                .copied()
                .collect(),
            (Some(from), None) => arena::page(&mut connection, id, from, above, limit + 1).await?,
            (None, _) => Vec::new(),
        };
        let next = rows.get(limit).map(|it| it.key);
        rows.truncate(limit);
        Ok(Page { items: with_names(&mut connection, rows).await?, next })
    }

    /// Every row from `first` down, in parts.
    pub async fn whole_standings(
        &self,
        caller: &Caller,
        id: TournamentId,
        first: Option<RowKey>,
    ) -> Result<impl Stream<Item = Result<Vec<StandingsRow>>> + use<>> {
        let download = self.downloads.start(caller)?;
        let mut rows = if let (_, Some(results)) = self.results(id).await? {
            results.ranking.clone()
        } else {
            let mut transaction = self.store.begin_planned().await?;
            let rows = arena::all(&mut transaction, id).await?;
            transaction.commit().await?;
            in_order_of_rank(rows)
        };
        rows.retain(|it| it.key >= first.unwrap_or(TOP));
        let store = self.store.clone();
        Ok(download.in_parts(rows).then(move |rows| {
            let store = store.clone();
            async move { with_names(&mut *store.acquire().await?, rows).await }
        }))
    }
}

async fn with_names(connection: &mut Connection, rows: Vec<Ranked>) -> Result<Vec<StandingsRow>> {
    let players: Vec<_> = rows.iter().map(|it| it.player).collect();
    let named = rows.into_iter().zip(entrants::identities(connection, &players).await?);
    Ok(named.map(|(ranked, player)| StandingsRow { ranked, player }).collect())
}
