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
use uuid::Uuid;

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

pub type RatingChanges = HashMap<GameId, [RatingChange; 2]>;

/// Which tables are being counted into.
#[derive(Clone, Copy)]
pub enum Figures {
    Real,
    /// The temporary ones of an audit, which has no leaderboards.
    Recount,
}

/// A player's side of a finished game between two players.
pub struct Side {
    pub game_id: Uuid,
    pub end_seq: i64,
    pub winner: Option<i16>,
    pub rated_at: Option<Time>,
    pub has_current_rules: bool,
    pub is_imported: bool,
    pub out_of_order: bool,
    pub player: i64,
    /// The player's stored standing, before any of these games.
    pub standing: Option<StandingRecord>,
}

/// Wins, losses, draws, the current streak, the best one, all streaks, and the rating.
pub type StandingRecord = (i32, i32, i32, i32, i32, Json<StreakCounts>, RatingRecord);
type RatingRecord = (Option<f64>, Option<f64>, Option<f64>, Option<Time>);

pub const fn rules(is_current: bool) -> RatingRules {
    if is_current { RatingRules::Current } else { RatingRules::Format2 }
}

/// Applies games to their players' standings. `sides` has the two seats of each, in the order of their endings.
pub async fn advance(
    connection: &mut Connection,
    mut sides: Vec<Side>,
    figures: Figures,
) -> Result<RatingChanges> {
    let (mut history, mut rating_changes) = (Vec::new(), HashMap::new());
    if sides.is_empty() {
        return Ok(rating_changes);
    }
    let stored = |side: &mut Side| Some((PlayerKey(side.player), standing(side.standing.take()?)));
    let mut standings: Standings = sides.iter_mut().filter_map(stored).collect();
    for [game, other_side] in sides.as_chunks().0 {
        let seated = [game.player, other_side.player].map(PlayerKey);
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
            rating_changes.insert(GameId(game.game_id), changes);
        }
        for ((player, before), mut after) in seated.iter().zip(before).zip(after) {
            // Stored format 2 has imports that were rated in any order. An old one must not make an active player look
            // idle.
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
    save(connection, &standings, &history, figures).await?;
    Ok(rating_changes)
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
        r#"select player, (wins, losses, draws, current_streak, best_streak, streaks, (rating, deviation, volatility, rated_at))
                      as "standing!: StandingRecord"
           from standings where player = any ($1)"#,
        &column(players, |key| key.0)
    )
    .fetch_all(connection)
    .await?;
    Ok(rows.into_iter().map(|row| (PlayerKey(row.player), standing(row.standing))).collect())
}

fn standing((wins, losses, draws, current, best, Json(counts), rated): StandingRecord) -> Standing {
    let (value, deviation, volatility, at) = rated;
    Standing {
        tally: Tally { wins, losses, draws },
        streaks: Streaks { current, best, counts },
        rating: rating(value, deviation, volatility, at),
    }
}

pub fn rating(
    value: Option<f64>,
    deviation: Option<f64>,
    volatility: Option<f64>,
    at: Option<Time>,
) -> Option<Rating> {
    Some(Rating { value: value?, deviation: deviation?, volatility: volatility?, at: at? })
}

/// Stores standings, and steps of ratings. Real ones get their places on the leaderboards too.
pub async fn save(
    connection: &mut Connection,
    standings: &Standings,
    history: &[Rated],
    figures: Figures,
) -> Result<()> {
    let (players, standings): (Vec<i64>, Vec<&Standing>) =
        standings.iter().map(|(key, it)| (key.0, it)).unzip();
    let ratings = column(&standings, |it| it.rating);
    let statement = match figures {
        Figures::Real => {
            concat!("with ", include_str!("save_standings.sql"), ",", include_str!("rank.sql"))
        }
        Figures::Recount => concat!("with ", include_str!("save_standings.sql"), "select"),
    };
    sqlx::query(statement)
        .bind(players)
        .bind(column(&standings, |it| it.tally.wins))
        .bind(column(&standings, |it| it.tally.losses))
        .bind(column(&standings, |it| it.tally.draws))
        .bind(column(&standings, |it| it.streaks.current))
        .bind(column(&standings, |it| it.streaks.best))
        .bind(column(&ratings, |it| it.map(|it| it.value)))
        .bind(column(&ratings, |it| it.map(|it| it.deviation)))
        .bind(column(&ratings, |it| it.map(|it| it.volatility)))
        .bind(column(&ratings, |it| it.map(|it| it.at)))
        .bind(column(&ratings, |it| it.and_then(Rating::ranked_until)))
        .bind(column(&standings, |it| Json(&it.streaks.counts)))
        .bind(column(history, |it| it.player.0))
        .bind(column(history, |it| it.end_seq))
        .bind(column(history, |it| it.rating.value))
        .bind(column(history, |it| it.rating.deviation))
        .bind(column(history, |it| it.change))
        .bind(column(history, |it| it.game_end_seq))
        .execute(connection)
        .await?;
    Ok(())
}
