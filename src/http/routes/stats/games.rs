use super::filter::StatsFilter;
use crate::http::input::Query;
use crate::http::problem::Result;
use crate::service::Service;
use crate::store::stats::Totals;
use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use serde::Serialize;
use utoipa::ToSchema;

/// How a set of games ended. Rates are fractions of `finished`; rates and averages are null with no games.
#[derive(Serialize, ToSchema)]
struct Stats {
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
    /// `first_mover_wins` / `finished`.
    #[schema(required)]
    first_mover_win_rate: Option<f64>,
    by_reason: ByReason,
    /// The mean difference between the two scores at the end.
    #[schema(required)]
    average_margin: Option<f64>,
    /// The mean time from start to end. Imported games have none, and are left out.
    #[schema(required)]
    average_duration_seconds: Option<f64>,
}

/// Finished games, by how they finished.
#[derive(Serialize, ToSchema)]
struct ByReason {
    /// The board was filled.
    completed: i64,
    /// A seat resigned.
    resignation: i64,
    /// A seat ran out of time.
    timeout: i64,
    /// The seats agreed to a draw.
    agreement: i64,
}

impl From<Totals> for Stats {
    fn from(totals: Totals) -> Self {
        let Totals { aborted, first_mover_wins, second_mover_wins, draws, .. } = totals;
        let Totals { completed, resignation, timeout, agreement, .. } = totals;
        let decisive = first_mover_wins + second_mover_wins;
        let finished = decisive + draws;
        Self {
            finished,
            aborted,
            decisive,
            draws,
            draw_rate: ratio(draws, finished),
            first_mover_wins,
            second_mover_wins,
            first_mover_win_rate: ratio(first_mover_wins, finished),
            by_reason: ByReason { completed, resignation, timeout, agreement },
            average_margin: ratio(totals.margin, finished),
            average_duration_seconds: ratio(totals.duration_ms, totals.timed * 1000),
        }
    }
}

pub fn ratio(part: i64, whole: i64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// Get overall statistics
///
/// Wins, draws and endings. A game counts from the moment that the request which ended it returns.
#[utoipa::path(
    tag = "Statistics",
    params(StatsFilter),
    responses((status = 200, description = "The figures.", body = Stats)),
)]
#[get("/v1/stats")]
pub async fn get_stats(service: Data<Service>, filter: Query<StatsFilter>) -> Result {
    Ok(HttpResponse::Ok().json(Stats::from(service.overall_stats(&filter.0.checked()?).await?)))
}
