use super::filter::StatsFilter;
use super::table::{Format, ratio};
use crate::http::input::Query;
use crate::http::problem::Result;
use crate::service::auth::AccessPolicy;
use crate::service::stats::{GameStats, Stats};
use crate::store::stats::games::{Grouping, Totals};
use actix_web::get;
use actix_web::web::Data;
use chrono::NaiveDate;
use serde::Serialize;
use utoipa::ToSchema;

/// How a set of games ended. Rates are fractions of `finished`; rates and averages are null with no games.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = Stats)]
struct StatsView {
    /// Games that ended with a result.
    finished: i64,
    /// Games that ended with none. They count nowhere else.
    aborted: i64,
    /// Finished games that a seat won.
    decisive: i64,
    /// Finished games that nobody won.
    draws: i64,
    /// `draws` / `finished`.
    #[schema(required)]
    draw_rate: Option<f64>,
    /// Games won by the seat that started.
    first_mover_wins: i64,
    /// Games won by the other seat.
    second_mover_wins: i64,
    /// `first_mover_wins` / `finished`, less the games that were imported with only a result.
    #[schema(required)]
    first_mover_win_rate: Option<f64>,
    by_reason: ByReason,
    /// The mean difference between the two scores at the end.
    #[schema(required)]
    average_margin: Option<f64>,
    /// The mean time from start to end. Imported games have none, and are left out.
    #[schema(required)]
    average_duration_seconds: Option<f64>,
    /// Finished games that were struck from the record. They count nowhere else.
    voided: i64,
    /// How many of `draws` were imported with only a result, so that nobody knows who started them.
    result_only_draws: i64,
    /// The time zone in which days are counted.
    time_zone: String,
    aborted_by_reason: AbortedByReason,
    searches: Searches,
}

/// Aborted games, by their `abort_reason`. Searches that found nobody are not among them.
#[derive(Default, Serialize, ToSchema)]
struct AbortedByReason {
    /// A seat called the game off.
    cancelled: i64,
    /// The invited player said no.
    declined: i64,
    /// Time ran out before the second move.
    no_show: i64,
    /// Nobody joined.
    expired: i64,
    /// The key, staff or the service ended it.
    admin: i64,
}

/// The matchmaking searches that had to wait.
#[derive(Default, Serialize, ToSchema)]
struct Searches {
    /// Those that found an opponent.
    matched: i64,
    /// Those that were given up, or expired.
    unmatched: i64,
    /// The mean time that the matched ones waited.
    #[schema(required)]
    average_wait_seconds: Option<f64>,
}

/// Finished games, by how they finished.
#[derive(Default, Serialize, ToSchema)]
struct ByReason {
    /// The board was filled.
    completed: i64,
    /// A seat resigned.
    resignation: i64,
    /// A seat ran out of time.
    timeout: i64,
    /// The seats agreed to a draw.
    agreement: i64,
    /// The game was imported with only a result.
    result_only: i64,
}

impl From<GameStats> for StatsView {
    fn from(GameStats { totals, aborts, time_zone }: GameStats) -> Self {
        let Totals { aborted, first_mover_wins, second_mover_wins, draws, .. } = totals;
        let Totals { completed, resignation, timeout, agreement, .. } = totals;
        let decisive = first_mover_wins + second_mover_wins + totals.result_only_wins;
        let finished = decisive + draws;
        let result_only = totals.result_only_wins + totals.result_only_draws;
        let with_moves = finished - result_only;
        Self {
            finished,
            aborted,
            decisive,
            draws,
            draw_rate: ratio(draws, finished),
            first_mover_wins,
            second_mover_wins,
            first_mover_win_rate: ratio(first_mover_wins, with_moves),
            by_reason: ByReason { completed, resignation, timeout, agreement, result_only },
            average_margin: ratio(totals.margin, with_moves),
            average_duration_seconds: ratio(totals.duration_ms, totals.timed * 1000),
            voided: totals.voided,
            result_only_draws: totals.result_only_draws,
            time_zone,
            aborted_by_reason: AbortedByReason {
                cancelled: aborts.count("cancelled"),
                declined: aborts.count("declined"),
                no_show: aborts.count("no_show"),
                expired: aborts.count("expired"),
                admin: aborts.count("admin"),
            },
            searches: Searches {
                matched: aborts.count("matched"),
                unmatched: aborts.count("unmatched"),
                average_wait_seconds: ratio(aborts.wait_ms, aborts.count("matched") * 1000),
            },
        }
    }
}

/// The games that ended on one day.
#[derive(Default, Serialize, ToSchema)]
struct DayStats {
    /// The day, in the database's time zone.
    date: NaiveDate,
    #[serde(flatten)]
    stats: StatsView,
    /// How many players finished a game. Guests and bots do not count.
    active_players: i64,
}

/// The games on one size of board.
#[derive(Default, Serialize, ToSchema)]
struct BoardStats {
    /// Rows of boxes.
    box_rows: i16,
    /// Columns of boxes.
    box_cols: i16,
    #[serde(flatten)]
    stats: StatsView,
}

/// Statistics by day.
#[derive(Serialize, ToSchema)]
struct DayStatsList {
    /// Oldest first.
    data: Vec<DayStats>,
}

/// Statistics by size of board.
#[derive(Serialize, ToSchema)]
struct BoardStatsList {
    /// By rows, then by columns.
    data: Vec<BoardStats>,
}

/// Get overall statistics
///
/// Wins, draws and endings. A game counts from the moment that the request which ended it returns.
#[utoipa::path(
    tag = "Statistics",
    params(StatsFilter, Format),
    responses((status = 200, description = "The figures.", content((StatsView = "application/json"), (String = "text/csv")))),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/stats")]
pub async fn get_stats(
    stats: Data<Stats>,
    filter: Query<StatsFilter>,
    format: Query<Format>,
) -> Result {
    let totals = stats.game_totals(&filter.0.checked()?, Grouping::All).await?.pop();
    Ok(format.0.one("stats", &StatsView::from(totals.unwrap_or_default()), &StatsView::default()))
}

/// List statistics by day
///
/// A row for each day on which a game ended. Days begin in the database's time zone, which
/// `dotbox stats rebuild --time-zone` sets.
#[utoipa::path(
    tag = "Statistics",
    params(StatsFilter, Format),
    responses((status = 200, description = "The days.", content((DayStatsList = "application/json"), (String = "text/csv")))),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/stats/daily")]
pub async fn list_daily_stats(
    stats: Data<Stats>,
    filter: Query<StatsFilter>,
    format: Query<Format>,
) -> Result {
    let filter = filter.0.checked()?;
    let (totals, active) =
        (stats.game_totals(&filter, Grouping::Day).await?, stats.active_players(&filter).await?);
    let row = |it: GameStats| {
        Some(DayStats {
            date: it.totals.day?,
            active_players: active.get(&it.totals.day?).copied().unwrap_or(0),
            stats: it.into(),
        })
    };
    let data = totals.into_iter().filter_map(row).collect();
    // Spreadsheets may read columns by position, so these three must stay after `active_players`.
    let mut columns = serde_json::json!(DayStats::default());
    if let Some(columns) = columns.as_object_mut() {
        for name in ["time_zone", "aborted_by_reason", "searches"] {
            let moved = columns.shift_remove_entry(name);
            columns.extend(moved);
        }
    }
    Ok(format.0.list("daily", &DayStatsList { data }, &columns))
}

/// List statistics by board size
///
/// A row for each size on which a game ended.
#[utoipa::path(
    tag = "Statistics",
    params(StatsFilter, Format),
    responses((status = 200, description = "The sizes.", content((BoardStatsList = "application/json"), (String = "text/csv")))),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/stats/boards")]
pub async fn list_board_stats(
    stats: Data<Stats>,
    filter: Query<StatsFilter>,
    format: Query<Format>,
) -> Result {
    let totals = stats.game_totals(&filter.0.checked()?, Grouping::Board).await?;
    let row = |it: GameStats| {
        Some(BoardStats {
            box_rows: it.totals.box_rows?,
            box_cols: it.totals.box_cols?,
            stats: it.into(),
        })
    };
    let data = totals.into_iter().filter_map(row).collect();
    Ok(format.0.list("boards", &BoardStatsList { data }, &BoardStats::default()))
}
