//! An arena's standings, and who may meet whom in it.

use super::entrants::entrant;
use crate::game::{GameId, TournamentId};
use crate::store::columns::{checked, column};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use crate::tournament::{Entrant, Score};
use futures_util::TryStreamExt;

/// Where a row is in the standings, which are in the order of these. The last number breaks ties.
pub type RowKey = [i64; 4];

/// A row of the standings.
#[derive(Clone, Copy)]
pub struct Ranked {
    pub key: RowKey,
    pub rank: i64,
    pub player: PlayerKey,
    pub score: Score,
    pub entrant: Entrant,
}

pub async fn key_of(
    connection: &mut Connection,
    id: TournamentId,
    player: PlayerKey,
) -> Result<Option<RowKey>> {
    let row = sqlx::query!(
        r#"select (demotion << 24) - half_points as "place!", games from entrants where tournament_id = $1 and player = $2"#,
        id.0,
        player.0
    );
    Ok(row
        .fetch_optional(connection)
        .await?
        .map(|row| [row.place.into(), row.games.into(), 0, player.0]))
}

/// Every entrant's rank.
pub async fn ranks(connection: &mut Connection, id: TournamentId) -> Result<Vec<(PlayerKey, i64)>> {
    let rows = sqlx::query!(
        r#"select player, rank() over (order by (demotion << 24) - half_points, games) as "rank!" from entrants where tournament_id = $1"#,
        id.0
    );
    Ok(rows.fetch(connection).map_ok(|row| (PlayerKey(row.player), row.rank)).try_collect().await?)
}

/// The `above` rows before `from`, and `limit` from it on.
pub async fn page(
    connection: &mut Connection,
    id: TournamentId,
    from: RowKey,
    above: usize,
    limit: usize,
) -> Result<Vec<Ranked>> {
    let [points, games] =
        [from[0], from[1]].map(|it| it.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    let rows = sqlx::query_file_as!(
        EntrantRow,
        "src/store/tournaments/arena_page.sql",
        id.0,
        points,
        games,
        from[3],
        limit as i64,
        above as i64
    );
    rows.fetch_all(connection).await?.into_iter().map(EntrantRow::into_ranked).collect()
}

/// Every entrant, in no order and with no rank.
pub async fn all(connection: &mut Connection, id: TournamentId) -> Result<Vec<Ranked>> {
    let rows = sqlx::query_as!(
        EntrantRow,
        r#"select player, withdrawn, withdrawn_because, checked_in, demotion, wins, losses, draws, half_points, 0::bigint as "rank!"
           from entrants where tournament_id = $1"#,
        id.0,
    );
    rows.fetch_all(connection).await?.into_iter().map(EntrantRow::into_ranked).collect()
}

struct EntrantRow {
    player: i64,
    withdrawn: bool,
    withdrawn_because: Option<String>,
    checked_in: bool,
    demotion: i32,
    wins: i32,
    losses: i32,
    draws: i32,
    half_points: i32,
    rank: i64,
}

impl EntrantRow {
    fn into_ranked(self) -> Result<Ranked> {
        let score = Score {
            half_points: checked(self.half_points)?,
            wins: checked(self.wins)?,
            losses: checked(self.losses)?,
            draws: checked(self.draws)?,
            ..Score::default()
        };
        let entrant = entrant(
            None,
            (self.withdrawn, self.withdrawn_because),
            self.checked_in,
            self.demotion,
        )?;
        Ok(Ranked {
            key: [
                entrant.demotion.weight() - i64::from(self.half_points),
                score.games().into(),
                0,
                self.player,
            ],
            rank: self.rank,
            player: PlayerKey(self.player),
            score,
            entrant,
        })
    }
}

/// What decides whether two players of an arena get a game, and who starts it.
pub struct Prospect {
    pub may_meet: bool,
    /// For each of the two: their starts so far, less their opponents' starts.
    pub start_balances: [i64; 2],
}

/// A pair may meet if both are still in the arena, and have met fewer than `most` times.
pub async fn prospects(
    connection: &mut Connection,
    id: TournamentId,
    pairs: &[[PlayerKey; 2]],
    most: u16,
) -> Result<Vec<Prospect>> {
    let rows = sqlx::query_as!(
        Prospect,
        r#"select ((select not withdrawn from entrants where tournament_id = $1 and player = a)
                   and (select not withdrawn from entrants where tournament_id = $1 and player = b)
                   and (select count(*) from arena_meetings where tournament_id = $1 and starter = a and other = b)
                     + (select count(*) from arena_meetings where tournament_id = $1 and starter = b and other = a) < $4) is true as "may_meet!",
                  array(
                      select (select count(*) from arena_meetings where tournament_id = $1 and starter = key)
                           - (select count(*) from arena_meetings where tournament_id = $1 and other = key)
                      from unnest(array[a, b]) as key
                  ) as "start_balances!: [i64; 2]"
           from unnest($2::bigint[], $3::bigint[]) with ordinality as pair (a, b, number) order by number"#,
        id.0,
        &column(pairs, |[a, _]| a.0),
        &column(pairs, |[_, b]| b.0),
        i64::from(most),
    );
    Ok(rows.fetch_all(connection).await?)
}

/// Notes new games, each with its starter first.
pub async fn note_meetings(
    connection: &mut Connection,
    id: TournamentId,
    meetings: &[(GameId, [PlayerKey; 2])],
) -> Result<()> {
    sqlx::query!(
        "insert into arena_meetings select game_id, $1, starter, other
         from unnest($2::uuid[], $3::bigint[], $4::bigint[]) as meeting (game_id, starter, other)",
        id.0,
        &column(meetings, |(game, _)| game.0),
        &column(meetings, |(_, [starter, _])| starter.0),
        &column(meetings, |(_, [_, other])| other.0),
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Some of the searches that wait in the arena: everyone's, or one player's.
pub async fn searches(
    connection: &mut Connection,
    id: TournamentId,
    player: Option<PlayerKey>,
    limit: i64,
) -> Result<Vec<GameId>> {
    let ids = sqlx::query_scalar!(
        r#"select game_id as "id!" from (
               select game_id from tournament_games where $2::bigint is null and tournament_id = $1 and end_seq is null
               union all
               select game_id from seats where player = $2 and end_seq is null
           ) as open
           where (select tournament_id = $1 and status = 'waiting' from games where id = game_id) limit $3"#,
        id.0,
        player.map(|key| key.0),
        limit,
    );
    Ok(ids.fetch_all(connection).await?.into_iter().map(GameId).collect())
}
