//! Reading statistics.

mod leaderboard;
mod slow_sums;

pub use leaderboard::{LeaderboardPage, Ranked, Start};

use super::page::{Downloads, Page};
use super::{Error, Result};
use crate::bot::Level;
use crate::game::{PlayerId, Standing, Status, Tally, Time};
use crate::rules::{Edge, Size};
use crate::store::games::by_ending::{self, Ended};
use crate::store::players::PlayerKey;
use crate::store::stats::aborts::Aborts;
use crate::store::stats::activity::{Activity, Period};
use crate::store::stats::games::{Grouping, Totals};
use crate::store::stats::ledger::{self, Corrections};
use crate::store::stats::players::{RatingStep, Record};
use crate::store::stats::{self, Filter};
use crate::store::{self, Connection, Store};
use chrono::NaiveDate;
use futures_util::{Stream, stream};
use slow_sums::SlowSums;
use std::collections::HashMap;

const GAMES_IN_FORM: i64 = 10;

pub struct Stats {
    store: Store,
    /// A voided win and a hidden player must leave a board at once, so corrections are part of its key.
    filtered_boards: SlowSums<(Filter, Corrections), (PlayerKey, Tally)>,
    activity: SlowSums<Period, Activity>,
    downloads: Downloads,
}

/// The figures of a group of games.
#[derive(Default)]
pub struct GameStats {
    pub totals: Totals,
    pub aborts: Aborts,
    pub time_zone: String,
}

pub struct PlayerStats {
    /// As the first mover, and as the second.
    pub records: [Record; 2],
    pub standing: Standing,
    pub rank: Option<i64>,
    /// Their last finished games.
    pub latest: Vec<Ended>,
    pub now: Time,
}

impl Stats {
    pub(super) fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            filtered_boards: SlowSums::new(|_| 1),
            activity: SlowSums::new(|period| period.active),
            downloads: Downloads::default(),
        }
    }

    pub async fn active_players(&self, filter: &Filter) -> Result<HashMap<NaiveDate, i64>> {
        Ok(stats::games::active_players(&mut *self.store.acquire().await?, filter).await?)
    }

    pub async fn bots(&self, filter: &Filter) -> Result<Vec<(Level, [i64; 3])>> {
        Ok(stats::games::bots(&mut *self.store.acquire().await?, filter).await?)
    }

    /// The figures of each group that has an ended game. `Grouping::All` gives one group even with no games.
    pub async fn game_totals(&self, filter: &Filter, grouping: Grouping) -> Result<Vec<GameStats>> {
        let connection = &mut *self.store.acquire().await?;
        let mut groups = stats::games::totals(connection, filter, grouping).await?;
        if grouping == Grouping::All {
            groups.resize(1, Totals::default());
        }
        let mut aborts = stats::aborts::totals(connection, filter, grouping).await?;
        let time_zone = ledger::time_zone(connection).await?;
        let figures = |totals: Totals| GameStats {
            aborts: aborts
                .remove(&(totals.day, totals.box_rows, totals.box_cols))
                .unwrap_or_default(),
            totals,
            time_zone: time_zone.clone(),
        };
        Ok(groups.into_iter().map(figures).collect())
    }

    /// The periods that have a day from `since` on and before `until`.
    pub async fn activity(
        &self,
        period: Period,
        [since, until]: [Option<NaiveDate>; 2],
    ) -> Result<Vec<Activity>> {
        let sum = async {
            let mut transaction = self.store.begin_planned().await?;
            let all = stats::activity::by_period(&mut transaction, period).await?;
            transaction.commit().await?;
            Ok(all)
        };
        let is_wanted = |it: &&Activity| {
            since.is_none_or(|since| (since - it.first_day).num_days() < period.days().into())
                && until.is_none_or(|until| it.first_day < until)
        };
        Ok(self.activity.get(period, sum).await?.iter().filter(is_wanted).copied().collect())
    }

    pub async fn openings(&self, filter: &Filter, size: Size) -> Result<Vec<(Edge, [i64; 3])>> {
        Ok(stats::games::openings(&mut *self.store.acquire().await?, filter, size).await?)
    }

    pub async fn player_stats(&self, id: &PlayerId, filter: &Filter) -> Result<PlayerStats> {
        let mut connection = self.store.acquire().await?;
        let player = key_of(&mut connection, id).await?;
        let finished = store::games::Filter {
            statuses: vec![Status::Finished],
            voided: Some(false),
            ..Default::default()
        };
        Ok(PlayerStats {
            rank: leaderboard::rank_of(&mut connection, player).await?,
            latest: by_ending::list(&mut connection, id, &finished, None, None, GAMES_IN_FORM)
                .await?,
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

/// Reads the ledger's corrections, after putting players whose suspensions have run out back on the leaderboards.
async fn corrections(connection: &mut Connection) -> Result<Corrections> {
    let found = ledger::corrections(connection).await?;
    if !found.has_ended_suspensions {
        return Ok(found);
    }
    match store::players::suspension::clear_ended(connection).await {
        // Reads go on in a database that takes no writes, and those players come back when it does.
        Err(error) if error.is_read_only() => Ok(found),
        Err(error) => Err(error.into()),
        Ok(()) => Ok(ledger::corrections(connection).await?),
    }
}

async fn key_of(connection: &mut Connection, id: &PlayerId) -> Result<PlayerKey> {
    Ok(store::players::find(connection, id).await?.ok_or(Error::PlayerNotFound)?.key)
}
