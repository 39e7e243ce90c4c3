//! Pages of a leaderboard.

use super::{Stats, key_of};
use crate::game::{PlayerId, Tally, Time};
use crate::service::auth::Caller;
use crate::service::page::Page;
use crate::service::{Error, Result};
use crate::store::players::PlayerKey;
use crate::store::stats::Filter;
use crate::store::stats::leaderboard::{self, LeaderboardEntry, Profile, RankBy, RankCursor};
use crate::store::{self, Connection};

/// Where a page begins.
pub enum Start {
    At(RankCursor),
    /// So that this player is in its middle.
    Around(PlayerId),
}

pub struct Ranked {
    pub rank: i64,
    pub profile: Profile,
}

/// An entry, with its own tally if the player's all-time one does not apply.
type Row = (LeaderboardEntry, Option<Tally>);

impl Stats {
    /// A page, and the time by which to age its ratings.
    pub async fn leaderboard(
        &self,
        caller: &Caller,
        by: RankBy,
        filter: &Filter,
        start: Start,
        limit: u8,
    ) -> Result<(Page<Ranked, RankCursor>, Time)> {
        let board = match (by, *filter == Filter::default()) {
            (_, true) => None,
            (RankBy::Wins, false) => {
                Some(self.filtered_boards.get(&self.store, caller, filter).await?)
            }
            (RankBy::Rating, false) => {
                return Err(Error::invalid(
                    "by: only by=wins takes filters; a rating is of all games",
                ));
            }
        };
        let mut connection = self.store.acquire().await?;
        let mut rows = match board {
            None => all_time_rows(&mut connection, by, &start, limit).await?,
            Some(board) => filtered_rows(&mut connection, &board, &start, limit).await?,
        };
        let next = rows.get(usize::from(limit)).map(|(entry, _)| entry.cursor);
        rows.truncate(limit.into());

        let players: Vec<_> = rows.iter().map(|(entry, _)| PlayerKey(entry.cursor.1)).collect();
        let mut profiles = leaderboard::profiles(&mut connection, &players).await?;
        let ranked = rows.into_iter().zip(players).filter_map(|((entry, tally), player)| {
            let profile = profiles.remove(&player)?;
            Some(Ranked {
                rank: entry.rank,
                profile: Profile { tally: tally.unwrap_or(profile.tally), ..profile },
            })
        });
        Ok((Page { items: ranked.collect(), next }, store::now(&mut connection).await?))
    }
}

/// Up to one row more than `limit`.
async fn all_time_rows(
    connection: &mut Connection,
    by: RankBy,
    start: &Start,
    limit: u8,
) -> Result<Vec<Row>> {
    let first = match start {
        Start::At(cursor) => Some(*cursor),
        Start::Around(id) => {
            let player = key_of(connection, id).await?;
            leaderboard::cursor_above(connection, by, player, rows_above(limit)).await?
        }
    };
    let Some(first) = first else { return Ok(Vec::new()) };
    let entries = leaderboard::page(connection, by, first, i64::from(limit) + 1).await?;
    Ok(entries.into_iter().map(|entry| (entry, None)).collect())
}

/// Up to one row more than `limit`.
async fn filtered_rows(
    connection: &mut Connection,
    board: &[(PlayerKey, Tally)],
    start: &Start,
    limit: u8,
) -> Result<Vec<Row>> {
    let cursor_of = |(player, tally): &(PlayerKey, Tally)| RankCursor(tally.wins.into(), player.0);
    let first = match start {
        Start::At(cursor) => board.partition_point(|row| cursor_of(row) > *cursor),
        Start::Around(id) => {
            let player = key_of(connection, id).await?;
            let own = board.iter().position(|(key, _)| *key == player);
            own.map_or(board.len(), |own| own.saturating_sub(rows_above(limit).into()))
        }
    };
    let rows = board.iter().skip(first).take(usize::from(limit) + 1).map(|row| {
        let ahead = board.partition_point(|(_, other)| other.wins > row.1.wins);
        (LeaderboardEntry { cursor: cursor_of(row), rank: ahead as i64 + 1 }, Some(row.1))
    });
    Ok(rows.collect())
}

const fn rows_above(limit: u8) -> u8 {
    limit.saturating_sub(1) / 2
}
