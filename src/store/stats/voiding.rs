//! Taking a voided game out of its players' standings and ratings.

use super::standings::{self, Figures, Rated};
use super::streaks;
use crate::game::{RatedGame, Rating, RatingRules, Time};
use crate::rules::{Outcome, Seat};
use crate::store::columns::outcome;
use crate::store::players::PlayerKey;
use crate::store::{Connection, Result};

/// A game that is further back than this has no noticeable effect on a rating.
const MAX_REPLAYED_GAMES: i64 = 1000;

pub struct Voided {
    /// The number of the voiding itself.
    pub end_seq: i64,
    /// The number of the game's ending.
    pub ended_seq: i64,
    ended_at: Time,
    voided_at: Time,
    winner: Option<i16>,
    out_of_order: bool,
    has_current_rules: bool,
    player_1: Option<i64>,
    player_2: Option<i64>,
}

pub async fn find(connection: &mut Connection, end_seq: i64) -> Result<Voided> {
    let voided = sqlx::query_as!(
        Voided,
        r#"select $1::bigint as "end_seq!", end_seq as "ended_seq!", ended_at as "ended_at!", voided_at as "voided_at!", winner, out_of_order,
                  $1 >= (select rating_rules_from from ledger) as "has_current_rules!",
                  (select player from seats where game_id = g.id and seat = 1) as player_1,
                  (select player from seats where game_id = g.id and seat = 2) as player_2
           from games g where id = (select game_id from voidings where end_seq = $1)"#,
        end_seq,
    );
    Ok(voided.fetch_one(connection).await?)
}

/// Takes the game out of its players' standings and ratings. It must have been taken out of the totals already.
pub async fn take_out(
    connection: &mut Connection,
    voided: &Voided,
    figures: Figures,
) -> Result<()> {
    let (Some(one), Some(two)) = (voided.player_1, voided.player_2) else { return Ok(()) };
    let players = [one, two].map(PlayerKey);
    let outcome = outcome(voided.winner)?;
    let mut standings = standings::load(connection, &players).await?;
    let mut history = Vec::new();
    for (player, seat) in players.into_iter().zip(Seat::BOTH) {
        let standing = standings.entry(player).or_default();
        if voided.out_of_order {
            standing.add_out_of_order(outcome, seat, -1);
            continue;
        }
        let won = outcome == Outcome::Win(seat);
        let results = streaks::Results { player, as_of: voided.end_seq };
        if standing.streaks.are_counted(standing.tally.wins) {
            let run = results.run_around(connection, voided.ended_seq).await?;
            standing.streaks.remove(won, run);
        } else {
            standing.streaks =
                results.all_streaks(connection, standing.tally.wins - i32::from(won)).await?;
        }
        standing.tally.add(outcome, seat, -1);

        if let Some(rating) = standing.rating
            && let Some((after, change)) =
                rating_without(connection, player, rating, voided).await?
        {
            standing.rating = after;
            let at = voided.voided_at;
            let shown = after.map_or(Rating::newcomer(at), |it| Rating {
                deviation: it.deviation_at(at),
                at,
                ..it
            });
            history.push(Rated {
                player,
                end_seq: voided.end_seq,
                game_end_seq: voided.ended_seq,
                rating: shown,
                change,
            });
        }
    }
    standings::save(connection, &standings, &history, figures).await
}

/// The player's rating without the game, and by how much it changes. `None` if the game was unrated.
async fn rating_without(
    connection: &mut Connection,
    player: PlayerKey,
    rating: Rating,
    voided: &Voided,
) -> Result<Option<(Option<Rating>, f64)>> {
    let step = sqlx::query!(
        r#"select r.change, r.deviation, earlier.deviation as "earlier_deviation?", earlier.ended_at as "earlier_at?",
                  exists (
                      select from player_totals
                      where player = $1 and day = 'infinity' and rated and against_player and wins + losses + draws > 0
                  ) as "has_other_games!"
           from ratings r
           left join lateral (
               select * from ratings where player = $1 and end_seq < $2 order by end_seq desc limit 1
           ) as earlier on true
           where r.player = $1 and r.end_seq = $2"#,
        player.0,
        voided.ended_seq,
    );
    let Some(step) = step.fetch_optional(&mut *connection).await? else { return Ok(None) };
    if standings::rules(voided.has_current_rules) == RatingRules::Current {
        let after = rating
            .replayed(&own_games(connection, player, voided.end_seq).await?)
            .filter(|_| step.has_other_games);
        return Ok(Some((after, Rating::value_of(after) - rating.value)));
    }
    let earlier = step.earlier_deviation.zip(step.earlier_at);
    let earlier = earlier.map_or(Rating::newcomer(voided.ended_at), |(deviation, at)| Rating {
        deviation,
        at,
        ..rating
    });
    let deviations = [earlier.deviation_at(voided.ended_at), step.deviation];
    let after = step.has_other_games.then(|| rating.without(step.change, deviations));
    Ok(Some((after, -step.change)))
}

/// The player's latest rated games as of a voiding. One more is read, to begin from.
async fn own_games(
    connection: &mut Connection,
    player: PlayerKey,
    as_of: i64,
) -> Result<Vec<RatedGame>> {
    let rows =
        sqlx::query_file!("src/store/stats/own_games.sql", player.0, as_of, MAX_REPLAYED_GAMES + 1);
    let rows = rows.fetch_all(connection).await?;
    let begins_later = rows.len() as i64 > MAX_REPLAYED_GAMES;
    // The history keeps no volatility, and nearly everyone's is a newcomer's.
    let rating = |value, deviation, at| Rating { value, deviation, ..Rating::newcomer(at) };
    let games = rows.into_iter().enumerate().map(|(index, row)| RatedGame {
        after: rating(row.rating, row.deviation, row.at),
        opponent: (|| {
            Some(rating(row.opponent_rating?, row.opponent_deviation?, row.opponent_at?))
        })(),
        won: row.winner.map(|winner| winner == row.seat),
        is_voided: row.is_voided && !(begins_later && index == 0),
    });
    Ok(games.collect())
}
