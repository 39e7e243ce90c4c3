//! Streaks and ratings, which must take games one by one in the order that they ended.

use crate::game::{
    GameId, PlayerId, Rating, RatingChange, RatingRules, Standing, StreakCounts, Streaks, Tally,
    Time,
};
use crate::rules::Seat;
use crate::store::columns::{column, outcome};
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};
use sqlx::types::Json;
use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

pub type Standings = BTreeMap<PlayerKey, Standing>;

/// A player's rating after a game, or after its voiding.
pub struct Rated {
    pub player: PlayerKey,
    pub end_seq: i64,
    /// The number of the game's ending, which differs from `end_seq` in a voiding.
    pub game_end_seq: i64,
    pub rating: Rating,
    pub change: f64,
}

/// What counting some endings has done.
#[derive(Default)]
pub struct Counted {
    /// Those whose standing changed.
    pub players: Vec<PlayerKey>,
    pub rating_changes: HashMap<GameId, [RatingChange; 2]>,
}

pub const fn rules(is_current: bool) -> RatingRules {
    if is_current { RatingRules::Current } else { RatingRules::Format2 }
}

/// Applies the finished games between two players among `endings`.
pub async fn advance(connection: &mut Connection, endings: RangeInclusive<i64>) -> Result<Counted> {
    let mut games = sqlx::query!(
        r#"select id, end_seq as "end_seq!", end_seq >= (select rating_rules_from from ledger) as "has_current_rules!", winner, case when rated and not forfeit then ended_at end as rated_at,
                  kind = 'imported' as "is_imported!", out_of_order,
                  (select player from seats where game_id = g.id and seat = 1) as player_1,
                  (select player from seats where game_id = g.id and seat = 2) as player_2
           from games g
           where end_seq between $1 and $2 and status = 'finished'
           order by end_seq"#,
        endings.start(),
        endings.end(),
    )
    .fetch_all(&mut *connection)
    .await?;
    games.retain(|game| game.player_1.is_some() && game.player_2.is_some());
    let players: Vec<_> = games
        .iter()
        .flat_map(|game| [game.player_1, game.player_2])
        .flatten()
        .map(PlayerKey)
        .collect();
    if players.is_empty() {
        return Ok(Counted::default());
    }

    let mut standings = load(connection, &players).await?;
    let (mut history, mut rating_changes) = (Vec::new(), HashMap::new());
    for (game, seated) in games.iter().zip(players.as_chunks::<2>().0) {
        let outcome = outcome(game.winner)?;
        if game.out_of_order {
            for (player, seat) in seated.iter().zip(Seat::BOTH) {
                standings.entry(*player).or_default().add_out_of_order(outcome, seat, 1);
            }
            continue;
        }
        let before = seated.map(|player| standings.get(&player).cloned().unwrap_or_default());
        let after = Standing::after(&before, outcome, game.rated_at, rules(game.has_current_rules));
        if game.rated_at.is_some() {
            let values =
                [0, 1].map(|seat| [&before, &after].map(|it| Rating::value_of(it[seat].rating)));
            let changes =
                values.map(|[before, after]| RatingChange { before, change: after - before });
            rating_changes.insert(GameId(game.id), changes);
        }
        for ((player, before), mut after) in seated.iter().zip(before).zip(after) {
            // Format 2 rated imports in any order, and an old one must not make an active player look idle.
            if let (true, Some(earlier), Some(rating)) =
                (game.is_imported, before.rating, &mut after.rating)
            {
                rating.at = rating.at.max(earlier.at);
            }
            if let Some(rating) = game.rated_at.and(after.rating) {
                let change = rating.value - Rating::value_of(before.rating);
                let end_seq = game.end_seq;
                history.push(Rated {
                    player: *player,
                    end_seq,
                    game_end_seq: end_seq,
                    rating,
                    change,
                });
            }
            standings.insert(*player, after);
        }
    }
    save(connection, &standings, &history).await?;
    Ok(Counted { players: standings.into_keys().collect(), rating_changes })
}

/// Says of each game, by its players and its end, whether one of them has a later game counted already.
pub async fn are_out_of_order(
    connection: &mut Connection,
    games: &[([&PlayerId; 2], Time)],
) -> Result<Vec<bool>> {
    let found = sqlx::query_file_scalar!(
        "src/store/stats/out_of_order.sql",
        column(games, |(players, _)| players[0].as_str()) as _,
        column(games, |(players, _)| players[1].as_str()) as _,
        &column(games, |(_, ended_at)| *ended_at),
    );
    Ok(found.fetch_all(connection).await?)
}

pub async fn load(connection: &mut Connection, players: &[PlayerKey]) -> Result<Standings> {
    let rows = sqlx::query!(
        r#"select player, wins, losses, draws, current_streak, best_streak, streaks as "streaks: Json<StreakCounts>",
                  rating, deviation, volatility, rated_at
           from standings where player = any ($1)"#,
        &column(players, |key| key.0)
    )
    .fetch_all(connection)
    .await?;
    let standings = rows.into_iter().map(|row| {
        let standing = Standing {
            tally: Tally { wins: row.wins, losses: row.losses, draws: row.draws },
            streaks: Streaks {
                current: row.current_streak,
                best: row.best_streak,
                counts: row.streaks.0,
            },
            rating: rating(row.rating, row.deviation, row.volatility, row.rated_at),
        };
        (PlayerKey(row.player), standing)
    });
    Ok(standings.collect())
}

pub fn rating(
    value: Option<f64>,
    deviation: Option<f64>,
    volatility: Option<f64>,
    at: Option<Time>,
) -> Option<Rating> {
    Some(Rating { value: value?, deviation: deviation?, volatility: volatility?, at: at? })
}

pub async fn save(
    connection: &mut Connection,
    standings: &Standings,
    history: &[Rated],
) -> Result<()> {
    let (players, standings): (Vec<i64>, Vec<&Standing>) =
        standings.iter().map(|(key, it)| (key.0, it)).unzip();
    let ratings = column(&standings, |it| it.rating);
    sqlx::query!(
        "with saved as (
             insert into standings
             select * from unnest(
                 $1::bigint[], $2::int[], $3::int[], $4::int[], $5::int[], $6::int[],
                 $7::float8[], $8::float8[], $9::float8[], $10::timestamptz[], $11::timestamptz[], $17::jsonb[]
             )
             on conflict (player) do update set
                 wins = excluded.wins, losses = excluded.losses, draws = excluded.draws,
                 current_streak = excluded.current_streak, best_streak = excluded.best_streak,
                 rating = excluded.rating, deviation = excluded.deviation,
                 volatility = excluded.volatility, rated_at = excluded.rated_at,
                 ranked_until = excluded.ranked_until, streaks = excluded.streaks
         )
         insert into ratings
         select r.player, r.end_seq, g.id, case when r.end_seq = g.end_seq then g.ended_at else g.voided_at end,
                r.rating, r.deviation, r.change, g.box_rows, g.box_cols, r.end_seq <> g.end_seq
         from unnest($12::bigint[], $13::bigint[], $14::float8[], $15::float8[], $16::float8[], $18::bigint[])
             as r (player, end_seq, rating, deviation, change, game_end_seq)
         cross join lateral (select * from games where end_seq = r.game_end_seq offset 0) as g",
        &players,
        &column(&standings, |it| it.tally.wins),
        &column(&standings, |it| it.tally.losses),
        &column(&standings, |it| it.tally.draws),
        &column(&standings, |it| it.streaks.current),
        &column(&standings, |it| it.streaks.best),
        column(&ratings, |it| it.map(|it| it.value)) as _,
        column(&ratings, |it| it.map(|it| it.deviation)) as _,
        column(&ratings, |it| it.map(|it| it.volatility)) as _,
        column(&ratings, |it| it.map(|it| it.at)) as _,
        column(&ratings, |it| it.and_then(Rating::ranked_until)) as _,
        &column(history, |it| it.player.0),
        &column(history, |it| it.end_seq),
        &column(history, |it| it.rating.value),
        &column(history, |it| it.rating.deviation),
        &column(history, |it| it.change),
        column(&standings, |it| Json(&it.streaks.counts)) as _,
        &column(history, |it| it.game_end_seq),
    )
    .execute(connection)
    .await?;
    Ok(())
}
