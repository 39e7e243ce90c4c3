//! Pages of a leaderboard.

use super::{Stats, corrections, key_of};
use crate::game::{PlayerId, Rating, Tally, Time};
use crate::service::auth::Caller;
use crate::service::page::Page;
use crate::service::{Error, Result};
use crate::store::players::PlayerKey;
use crate::store::stats::Filter;
use crate::store::stats::leaderboard::{self, LeaderboardEntry, Profile, RankBy, RankCursor};
use crate::store::{self, Connection};
use futures_util::{Stream, StreamExt};

/// A filtered leaderboard, sorted from the most wins down.
type Board = std::sync::Arc<Vec<(PlayerKey, Tally)>>;

/// Where a page begins.
pub enum Start {
    At(RankCursor),
    /// The page ends just above this place.
    Above(RankCursor),
    /// The page has this player in its middle.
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
    /// The time at which to work out each rating's deviation, which grows with idle days.
    pub now: Time,
}

/// A page's rows and the row after them. `length` is how many belong to the page.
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
        by: RankBy,
        filter: &Filter,
        start: Start,
        limit: u8,
    ) -> Result<LeaderboardPage> {
        let board = self.filtered_board(by, filter).await?;
        let mut connection = self.store.acquire().await?;
        let Window { mut rows, length, has_above } = match board {
            None => all_time_rows(&mut connection, by, &start, limit).await?,
            Some(board) => filtered_rows(&mut connection, &board, &start, limit).await?,
        };
        let next = rows.get(length).map(|(entry, _)| entry.cursor);
        let previous = rows.first().filter(|_| has_above).map(|(entry, _)| entry.cursor);
        rows.truncate(length);

        let page = Page { items: with_profiles(&mut connection, by, rows).await?, next };
        Ok(LeaderboardPage { page, previous, now: store::now(&mut connection).await? })
    }

    /// Every row from `first` down, in parts, and the time at which to work out the ratings' deviations.
    pub async fn whole_leaderboard(
        &self,
        caller: &Caller,
        by: RankBy,
        filter: &Filter,
        first: RankCursor,
    ) -> Result<(impl Stream<Item = Result<Vec<Ranked>>> + use<>, Time)> {
        let download = self.downloads.start(caller)?;
        let filtered = self.filtered_board(by, filter).await?;
        let mut transaction = self.store.begin_planned().await?;
        let board = match filtered {
            Some(board) => board.iter().map(|row| (cursor_of(row), row.1)).collect(),
            None => leaderboard::whole(&mut transaction, by).await?,
        };
        let now = store::now(&mut transaction).await?;
        transaction.commit().await?;

        let rows = board.iter().filter(|(cursor, _)| *cursor <= first).map(|&(cursor, tally)| {
            let ahead = board.partition_point(|(other, _)| other.0 > cursor.0);
            (LeaderboardEntry { cursor, rank: ahead as i64 + 1 }, Some(tally))
        });
        let store = self.store.clone();
        let parts = download.in_parts(rows.collect()).then(move |rows| {
            let store = store.clone();
            async move { with_profiles(&mut *store.acquire().await?, by, rows).await }
        });
        Ok((parts, now))
    }

    /// `None` if there is no filter.
    async fn filtered_board(&self, by: RankBy, filter: &Filter) -> Result<Option<Board>> {
        let corrections = corrections(&mut *self.store.acquire().await?).await?;
        match by {
            _ if *filter == Filter::default() => Ok(None),
            RankBy::Wins => {
                let sum = async {
                    let mut transaction = self.store.begin_planned().await?;
                    let board = leaderboard::by_filtered_wins(&mut transaction, filter).await?;
                    transaction.commit().await?;
                    Ok(board)
                };
                self.filtered_boards.get((*filter, corrections), sum).await.map(Some)
            }
            RankBy::Rating => {
                Err(Error::invalid("by: only by=wins takes filters; a rating is of all games"))
            }
        }
    }
}

/// The player's rank by rating, if they have one.
pub(super) async fn rank_of(connection: &mut Connection, player: PlayerKey) -> Result<Option<i64>> {
    corrections(connection).await?;
    let Some(own) = leaderboard::cursor_of(connection, RankBy::Rating, player).await? else {
        return Ok(None);
    };
    Ok(leaderboard::page(connection, RankBy::Rating, own, 1).await?.pop().map(|entry| entry.rank))
}

/// Leaves out whoever has been erased.
async fn with_profiles(
    connection: &mut Connection,
    by: RankBy,
    rows: Vec<Row>,
) -> Result<Vec<Ranked>> {
    let players: Vec<_> = rows.iter().map(|(entry, _)| PlayerKey(entry.cursor.1)).collect();
    let mut profiles = leaderboard::profiles(connection, &players).await?;
    let ranked = rows.into_iter().zip(players).filter_map(|((entry, tally), player)| {
        let mut profile = profiles.remove(&player)?;
        profile.tally = tally.unwrap_or(profile.tally);
        if by == RankBy::Rating {
            // A game may have ended since the player was ranked.
            profile.rating = profile.rating.map(|it| Rating { value: entry.cursor.0, ..it });
        }
        Some(Ranked { rank: entry.rank, profile })
    });
    Ok(ranked.collect())
}

fn cursor_of((player, tally): &(PlayerKey, Tally)) -> RankCursor {
    RankCursor(tally.wins.into(), player.0)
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
