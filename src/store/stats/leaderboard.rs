//! Reading leaderboards.

use super::{Filter, standings};
use crate::game::{Name, PlayerId, Rating, Tally};
use crate::store::columns::{checked, column, optional};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use utoipa::ToSchema;

/// What players are ranked by.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RankBy {
    #[default]
    Rating,
    Wins,
}

/// A score and a player: a place in a leaderboard, which runs from the greatest down.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct RankCursor(pub f64, pub i64);

impl RankCursor {
    pub const TOP: Self = Self(f64::MAX, i64::MAX);
}

pub struct LeaderboardEntry {
    pub cursor: RankCursor,
    pub rank: i64,
}

/// What a leaderboard shows of a player.
pub struct Profile {
    pub id: PlayerId,
    pub name: Option<Name>,
    pub tally: Tally,
    pub rating: Option<Rating>,
}

/// Entries of an all-time leaderboard, from `first` on.
pub async fn page(
    connection: &mut Connection,
    by: RankBy,
    first: RankCursor,
    limit: i64,
) -> Result<Vec<LeaderboardEntry>> {
    let rows =
        sqlx::query_file!("src/store/stats/page.sql", <&str>::from(by), first.0, first.1, limit)
            .fetch_all(connection)
            .await?;
    Ok(rows
        .into_iter()
        .map(|row| LeaderboardEntry { cursor: RankCursor(row.score, row.player), rank: row.rank })
        .collect())
}

/// A whole all-time leaderboard as of one moment, from the top. This needs a planned transaction.
pub async fn whole(connection: &mut Connection, by: RankBy) -> Result<Vec<(RankCursor, Tally)>> {
    let rows = sqlx::query!(
        "select player, score, wins, losses, draws
         from leaderboard_entries join standings using (player)
         where board = $1 and (until <= now()) is not true
         order by score desc, player desc",
        <&str>::from(by),
    )
    .fetch(connection)
    .map_ok(|row| {
        (
            RankCursor(row.score, row.player),
            Tally { wins: row.wins, losses: row.losses, draws: row.draws },
        )
    });
    Ok(rows.try_collect().await?)
}

/// A player's own place. `None` if they are unranked.
pub async fn cursor_of(
    connection: &mut Connection,
    by: RankBy,
    player: PlayerKey,
) -> Result<Option<RankCursor>> {
    let score = sqlx::query_scalar!(
        "select score from (select * from leaderboard_entries where player = $2 offset 0) as own
         where board = $1 and (until <= now()) is not true",
        <&str>::from(by),
        player.0,
    );
    Ok(score.fetch_optional(connection).await?.map(|score| RankCursor(score, player.0)))
}

/// Up to `limit` places above `cursor`, the nearest first.
pub async fn above(
    connection: &mut Connection,
    by: RankBy,
    cursor: RankCursor,
    limit: u8,
) -> Result<Vec<RankCursor>> {
    let rows = sqlx::query!(
        "select score, player from leaderboard_entries
         where board = $1 and (score, player) > ($2, $3) and (until <= now()) is not true
         order by score, player limit $4",
        <&str>::from(by),
        cursor.0,
        cursor.1,
        i64::from(limit),
    );
    Ok(rows
        .fetch_all(connection)
        .await?
        .into_iter()
        .map(|row| RankCursor(row.score, row.player))
        .collect())
}

/// Every player with a game that passes `filter`, in the order of a leaderboard by wins. This sums
/// many rows, so it needs a planned transaction.
pub async fn by_filtered_wins(
    connection: &mut Connection,
    filter: &Filter,
) -> Result<Vec<(PlayerKey, Tally)>> {
    let [first_day, last_day] = filter.days();
    let rows = sqlx::query!(
        r#"select player, sum(wins)::int as "wins!", sum(losses)::int as "losses!", sum(draws)::int as "draws!"
           from player_totals
           where against_player and day between $1::text::date and $2::text::date
             and ($3::text is null or kind = $3) and ($4::bool is null or rated = $4)
             and ($5::smallint is null or box_rows = $5) and ($6::smallint is null or box_cols = $6)
           group by player
           having sum(wins + losses + draws) > 0 and player not in (select key from players where id is null or suspended_until is not null)
           order by 2 desc, 1 desc"#,
        first_day,
        last_day,
        filter.kind_name(),
        filter.rated,
        filter.box_rows,
        filter.box_cols,
    )
    .fetch(connection)
    .map_ok(|row| (PlayerKey(row.player), Tally { wins: row.wins, losses: row.losses, draws: row.draws }));
    Ok(rows.try_collect().await?)
}

/// Those of `players` who have not been erased.
pub async fn profiles(
    connection: &mut Connection,
    players: &[PlayerKey],
) -> Result<HashMap<PlayerKey, Profile>> {
    let rows = sqlx::query!(
        r#"select p.key, p.id as "id!", p.name, s.wins, s.losses, s.draws,
                  s.rating, s.deviation, s.volatility, s.rated_at
           from players p
           cross join lateral (select * from standings where player = p.key offset 0) as s
           where p.key = any ($1) and num_nulls(p.id) = 0"#,
        &column(players, |key| key.0),
    )
    .fetch_all(connection)
    .await?;
    rows.into_iter()
        .map(|row| {
            let tally = Tally { wins: row.wins, losses: row.losses, draws: row.draws };
            let rating = standings::rating(row.rating, row.deviation, row.volatility, row.rated_at);
            Ok((
                PlayerKey(row.key),
                Profile { id: checked(row.id)?, name: optional(row.name)?, tally, rating },
            ))
        })
        .collect()
}
