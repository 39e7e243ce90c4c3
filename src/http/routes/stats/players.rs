use super::filter::StatsFilter;
use super::ratings::RatingView;
use super::table::{Format, ratio};
use crate::game::Tally;
use crate::http::code::Code;
use crate::http::input::{PlayerPath, Query, path_segment};
use crate::http::problem::Result;
use crate::service::auth::AccessPolicy;
use crate::service::stats::Stats;
use crate::store::stats::players::Record;
use actix_web::web::Data;
use actix_web::{HttpRequest, get};
use serde::Serialize;
use utoipa::ToSchema;

/// How some finished games ended, from one player's side.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = Tally)]
pub struct TallyView {
    /// All of them.
    games: i32,
    /// Those that the player won.
    wins: i32,
    /// Those that the player lost.
    losses: i32,
    /// Those that nobody won.
    draws: i32,
}

/// A player's finished games.
#[derive(Default, Serialize, ToSchema)]
struct PlayerRecord {
    /// All of them.
    games: i32,
    /// Those that the player won.
    wins: i32,
    /// Those that the player lost.
    losses: i32,
    /// Those that nobody won.
    draws: i32,
    /// `wins` / `games`, or null with no games.
    #[schema(required)]
    win_rate: Option<f64>,
    /// Boxes that the player took.
    boxes_for: i64,
    /// Boxes that their opponents took.
    boxes_against: i64,
}

/// A player's record, streaks and rating.
#[derive(Default, Serialize, ToSchema)]
struct PlayerStats {
    #[serde(flatten)]
    overall: PlayerRecord,
    /// The games that the player started.
    as_first: PlayerRecord,
    /// The games that their opponent started.
    as_second: PlayerRecord,
    /// Wins in a row against other players, up to now. Filters do not apply.
    current_win_streak: i32,
    /// The most that there have been. Filters do not apply.
    best_win_streak: i32,
    /// Null before the first rated game. Filters do not apply.
    #[schema(required)]
    rating: Option<RatingView>,
    /// The player's place on the leaderboard by rating, or null if they are not on it.
    #[schema(required)]
    rank: Option<i64>,
    /// Their last ten results, newest first. Filters do not apply.
    form: Vec<PlayerResult>,
}

/// How a game ended for one player.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum PlayerResult {
    Win,
    Loss,
    Draw,
}

impl From<Tally> for TallyView {
    fn from(Tally { wins, losses, draws }: Tally) -> Self {
        Self { games: wins + losses + draws, wins, losses, draws }
    }
}

impl PlayerRecord {
    fn sum(records: &[Record]) -> Self {
        let count =
            |of: fn(Tally) -> i32| records.iter().map(|record| of(record.tally)).sum::<i32>();
        let (wins, losses, draws) =
            (count(|it| it.wins), count(|it| it.losses), count(|it| it.draws));
        let games = wins + losses + draws;
        Self {
            games,
            wins,
            losses,
            draws,
            win_rate: ratio(wins.into(), games.into()),
            boxes_for: records.iter().map(|record| record.boxes_for).sum(),
            boxes_against: records.iter().map(|record| record.boxes_against).sum(),
        }
    }
}

/// Get a player's statistics
///
/// The record counts games against anyone, guests and bots too. Streaks count only games against
/// other players, and a draw ends one.
#[utoipa::path(
    tag = "Statistics",
    params(PlayerPath, StatsFilter, Format),
    responses((status = 200, description = "The figures.", content((PlayerStats = "application/json"), (String = "text/csv")))),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/players/{id}/stats")]
pub async fn get_player_stats(
    stats: Data<Stats>,
    path: PlayerPath,
    filter: Query<StatsFilter>,
    format: Query<Format>,
) -> Result {
    let found = stats.player_stats(&path.id, &filter.0.checked()?).await?;
    let result_only = found.records.map(|it| Record { tally: it.result_only, ..Record::default() });
    let figures = PlayerStats {
        overall: PlayerRecord::sum(&[found.records, result_only].concat()),
        as_first: PlayerRecord::sum(&found.records[..1]),
        as_second: PlayerRecord::sum(&found.records[1..]),
        current_win_streak: found.standing.streaks.current,
        best_win_streak: found.standing.streaks.best,
        rating: found.standing.rating.map(|rating| RatingView::at(rating, found.now)),
        rank: found.rank,
        form: Vec::from_iter(found.latest.iter().map(|game| match game.won {
            Some(true) => PlayerResult::Win,
            Some(false) => PlayerResult::Loss,
            None => PlayerResult::Draw,
        })),
    };
    Ok(format.0.one(
        "player",
        &figures,
        &PlayerStats { rating: Some(RatingView::default()), ..PlayerStats::default() },
    ))
}

/// Get two players' record against each other
///
/// Wins and losses are those of `id`.
#[utoipa::path(
    tag = "Statistics",
    params(PlayerPath, ("other" = String, Path, description = "The opponent's id, percent-encoded.", example = "43"), StatsFilter, Format),
    responses((status = 200, description = "The figures.", content((TallyView = "application/json"), (String = "text/csv")))),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/players/{id}/versus/{other}")]
pub async fn get_head_to_head(
    stats: Data<Stats>,
    path: PlayerPath,
    request: HttpRequest,
    filter: Query<StatsFilter>,
    format: Query<Format>,
) -> Result {
    let tally = stats
        .head_to_head(&path.id, &path_segment(&request, "other")?, &filter.0.checked()?)
        .await?;
    Ok(format.0.one("versus", &TallyView::from(tally), &TallyView::default()))
}
