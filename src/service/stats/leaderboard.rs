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
    /// So that it ends just above this place.
    Above(RankCursor),
    /// So that this player is in its middle.
    Around(PlayerId),
}

pub struct Ranked {
    pub rank: i64,
    pub profile: Profile,
}

pub struct LeaderboardPage {
    pub page: Page<Ranked, RankCursor>,
    /// The page's first place, if there are any above it.
    pub previous: Option<RankCursor>,
    /// The time by which to age its ratings.
    pub now: Time,
}

/// The rows of a page and the one after it, how many are the page's own, and whether any stand above.
#[derive(Default)]
struct Window {
    rows: Vec<Row>,
    length: usize,
    has_above: bool,
}

/// An entry, with its own tally if the player's all-time one does not apply.
type Row = (LeaderboardEntry, Option<Tally>);

impl Stats {
    pub async fn leaderboard(
        &self,
        caller: &Caller,
        by: RankBy,
        filter: &Filter,
        start: Start,
        limit: u8,
    ) -> Result<LeaderboardPage> {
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
        let Window { mut rows, length, has_above } = match board {
            None => all_time_rows(&mut connection, by, &start, limit).await?,
            Some(board) => filtered_rows(&mut connection, &board, &start, limit).await?,
        };
        let next = rows.get(length).map(|(entry, _)| entry.cursor);
        let previous = rows.first().filter(|_| has_above).map(|(entry, _)| entry.cursor);
        rows.truncate(length);

        let players: Vec<_> = rows.iter().map(|(entry, _)| PlayerKey(entry.cursor.1)).collect();
        let mut profiles = leaderboard::profiles(&mut connection, &players).await?;
        let ranked = rows.into_iter().zip(players).filter_map(|((entry, tally), player)| {
            let profile = profiles.remove(&player)?;
            Some(Ranked {
                rank: entry.rank,
                profile: Profile { tally: tally.unwrap_or(profile.tally), ..profile },
            })
        });
        let page = Page { items: ranked.collect(), next };
        Ok(LeaderboardPage { page, previous, now: store::now(&mut connection).await? })
    }
}

async fn all_time_rows(
    connection: &mut Connection,
    by: RankBy,
    start: &Start,
    limit: u8,
) -> Result<Window> {
    let (anchor, wanted_above) = match start {
        Start::At(cursor) => (Some(*cursor), 0),
        Start::Above(cursor) => (Some(*cursor), limit),
        Start::Around(id) => {
            let player = key_of(connection, id).await?;
            (leaderboard::cursor_of(connection, by, player).await?, rows_above(limit))
        }
    };
    let Some(anchor) = anchor else { return Ok(Window::default()) };
    let mut above = if anchor == RankCursor::TOP {
        Vec::new()
    } else {
        leaderboard::above(connection, by, anchor, wanted_above + 1).await?
    };
    let has_above = above.len() > usize::from(wanted_above);
    above.truncate(wanted_above.into());
    let length = if matches!(start, Start::Above(_)) { above.len() } else { limit.into() };
    let entries =
        leaderboard::page(connection, by, *above.last().unwrap_or(&anchor), length as i64 + 1)
            .await?;
    Ok(Window { rows: entries.into_iter().map(|entry| (entry, None)).collect(), length, has_above })
}

async fn filtered_rows(
    connection: &mut Connection,
    board: &[(PlayerKey, Tally)],
    start: &Start,
    limit: u8,
) -> Result<Window> {
    let cursor_of = |(player, tally): &(PlayerKey, Tally)| RankCursor(tally.wins.into(), player.0);
    let place_of = |cursor: &RankCursor| board.partition_point(|row| cursor_of(row) > *cursor);
    let (first, length) = match start {
        Start::At(cursor) => (place_of(cursor), limit.into()),
        Start::Above(cursor) => {
            (place_of(cursor).saturating_sub(limit.into()), place_of(cursor).min(limit.into()))
        }
        Start::Around(id) => {
            let player = key_of(connection, id).await?;
            let own = board.iter().position(|(key, _)| *key == player);
            (
                own.map_or(board.len(), |own| own.saturating_sub(rows_above(limit).into())),
                limit.into(),
            )
        }
    };
    let rows = board.iter().skip(first).take(length + 1).map(|row| {
        let ahead = board.partition_point(|(_, other)| other.wins > row.1.wins);
        (LeaderboardEntry { cursor: cursor_of(row), rank: ahead as i64 + 1 }, Some(row.1))
    });
    Ok(Window { rows: rows.collect(), length, has_above: first > 0 })
}

const fn rows_above(limit: u8) -> u8 {
    limit.saturating_sub(1) / 2
}
