//! Reading statistics.

mod filtered_boards;
mod leaderboard;

pub use leaderboard::{LeaderboardPage, Ranked, Start};

use super::page::{Downloads, Page};
use super::{Error, Result};
use crate::bot::Level;
use crate::game::{PlayerId, Standing, Tally, Time};
use crate::rules::{Edge, Size};
use crate::store::players::PlayerKey;
use crate::store::stats::games::{Grouping, Totals};
use crate::store::stats::players::{RatingStep, Record};
use crate::store::stats::{self, Filter};
use crate::store::{self, Connection, Store};
use chrono::NaiveDate;
use filtered_boards::FilteredBoards;
use futures_util::{Stream, stream};
use std::collections::HashMap;

pub struct Stats {
    store: Store,
    filtered_boards: FilteredBoards,
    downloads: Downloads,
}

pub struct PlayerStats {
    /// As the first mover, and as the second.
    pub records: [Record; 2],
    pub standing: Standing,
    pub now: Time,
}

impl Stats {
    pub(super) fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            filtered_boards: FilteredBoards::default(),
            downloads: Downloads::default(),
        }
    }

    pub async fn active_players(&self, filter: &Filter) -> Result<HashMap<NaiveDate, i64>> {
        Ok(stats::games::active_players(&mut *self.store.acquire().await?, filter).await?)
    }

    pub async fn bots(&self, filter: &Filter) -> Result<Vec<(Level, [i64; 3])>> {
        Ok(stats::games::bots(&mut *self.store.acquire().await?, filter).await?)
    }

    pub async fn game_totals(&self, filter: &Filter, grouping: Grouping) -> Result<Vec<Totals>> {
        Ok(stats::games::totals(&mut *self.store.acquire().await?, filter, grouping).await?)
    }

    pub async fn openings(&self, filter: &Filter, size: Size) -> Result<Vec<(Edge, [i64; 3])>> {
        Ok(stats::games::openings(&mut *self.store.acquire().await?, filter, size).await?)
    }

    pub async fn player_stats(&self, id: &PlayerId, filter: &Filter) -> Result<PlayerStats> {
        let mut connection = self.store.acquire().await?;
        let player = key_of(&mut connection, id).await?;
        Ok(PlayerStats {
            records: stats::players::records(&mut connection, player, filter).await?,
            standing: stats::players::standing(&mut connection, player).await?,
            now: store::now(&mut connection).await?,
        })
    }

    pub async fn head_to_head(
        &self,
        id: &PlayerId,
        other: &PlayerId,
        filter: &Filter,
    ) -> Result<Tally> {
        let mut connection = self.store.acquire().await?;
        let (player, opponent) =
            (key_of(&mut connection, id).await?, key_of(&mut connection, other).await?);
        Ok(stats::players::head_to_head(&mut connection, player, opponent, filter).await?)
    }

    /// A player's rating after each rated game, newest first.
    pub async fn ratings(
        &self,
        id: &PlayerId,
        filter: &Filter,
        cursor: Option<i64>,
        limit: u8,
    ) -> Result<Page<RatingStep, i64>> {
        let mut connection = self.store.acquire().await?;
        let player = key_of(&mut connection, id).await?;
        let steps =
            stats::players::ratings(&mut connection, player, filter, cursor, i64::from(limit) + 1)
                .await?;
        Ok(Page::cut(steps, limit, |step| step.end_seq))
    }

    /// As [`Self::ratings`], from `cursor` to the end, in parts.
    pub async fn all_ratings(
        &self,
        id: &PlayerId,
        filter: Filter,
        cursor: Option<i64>,
    ) -> Result<impl Stream<Item = Result<Vec<RatingStep>>> + use<>> {
        const ROWS_AT_ONCE: i64 = 1000;
        let player = key_of(&mut *self.store.acquire().await?, id).await?;
        Ok(stream::try_unfold((self.store.clone(), cursor), move |(store, cursor)| async move {
            let mut connection = store.acquire().await?;
            let steps =
                stats::players::ratings(&mut connection, player, &filter, cursor, ROWS_AT_ONCE)
                    .await?;
            Ok(steps.last().map(|last| last.end_seq).map(|last| (steps, (store, Some(last)))))
        }))
    }
}

async fn key_of(connection: &mut Connection, id: &PlayerId) -> Result<PlayerKey> {
    Ok(store::players::find(connection, id).await?.ok_or(Error::PlayerNotFound)?.key)
}
