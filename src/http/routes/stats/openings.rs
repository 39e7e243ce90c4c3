use super::filter::StatsFilter;
use super::table::{Format, ratio};
use crate::http::input::Query;
use crate::http::problem::Result;
use crate::http::routes::games::creation::BoardRequest;
use crate::rules::{Edge, Size};
use crate::service::auth::AccessPolicy;
use crate::service::stats::Stats;
use actix_web::get;
use actix_web::web::Data;
use serde::Serialize;
use utoipa::ToSchema;

/// How the finished games that began with one edge ended.
#[derive(Serialize, ToSchema)]
struct OpeningStats {
    edge: Edge,
    /// Finished games that began with this edge.
    games: i64,
    /// Those won by the seat that drew it.
    first_mover_wins: i64,
    /// Those won by the other seat.
    second_mover_wins: i64,
    /// Those that nobody won.
    draws: i64,
    /// `first_mover_wins` / `games`.
    #[schema(required)]
    first_mover_win_rate: Option<f64>,
}

/// Statistics by first edge.
#[derive(Serialize, ToSchema)]
struct OpeningStatsList {
    board: Size,
    /// Horizontal edges row by row, then vertical ones.
    data: Vec<OpeningStats>,
}

impl OpeningStats {
    fn new((edge, [first_mover_wins, second_mover_wins, draws]): (Edge, [i64; 3])) -> Self {
        let games = first_mover_wins + second_mover_wins + draws;
        Self {
            edge,
            games,
            first_mover_wins,
            second_mover_wins,
            draws,
            first_mover_win_rate: ratio(first_mover_wins, games),
        }
    }
}

/// List statistics by opening
///
/// A row for each edge that has begun a finished game on one size of board. `box_rows` and
/// `box_cols` are 8 unless they are given.
#[utoipa::path(
    tag = "Statistics",
    params(StatsFilter, Format),
    responses((status = 200, description = "The openings.", content((OpeningStatsList = "application/json"), (String = "text/csv")))),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/stats/openings")]
pub async fn list_opening_stats(
    stats: Data<Stats>,
    filter: Query<StatsFilter>,
    format: Query<Format>,
) -> Result {
    let filter = filter.0.checked()?;
    let sides = BoardRequest {
        box_rows: filter.box_rows.map(i64::from),
        box_cols: filter.box_cols.map(i64::from),
    };
    let board = BoardRequest::size(Some(sides))?;
    let data = stats.openings(&filter, board).await?.into_iter().map(OpeningStats::new).collect();
    Ok(format.0.list(
        "openings",
        &OpeningStatsList { board, data },
        &OpeningStats::new((Edge::horizontal(0, 0), [0; 3])),
    ))
}
