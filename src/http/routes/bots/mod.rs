//! What the engine says of a position or a game.

use crate::bot::{Analysis, Review};
use crate::http::code::Code;
use crate::http::input::{Body, GamePath, Query, within};
use crate::http::problem::{Problem, Result};
use crate::http::route_table::Routes;
use crate::http::routes::games::creation::BoardRequest;
use crate::http::routes::games::moves::EdgeRequest;
use crate::rules::{Edge, Position, Seat, Size};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::bots::Analyses;
use actix_web::web::Data;
use actix_web::{HttpResponse, get, post};
use serde::Deserialize;
use std::time::Duration;
use utoipa::{IntoParams, ToSchema};

const ANALYSIS_MS: i64 = 1000;
const REVIEW_MS: i64 = 3000;
/// The edges of a 32x32 board do not fit in the usual limit.
const MAX_BODY_BYTES: usize = 256 * 1024;

/// A position.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AnalysisRequest {
    /// 8x8 boxes by default.
    board: Option<BoardRequest>,
    /// The edges that are drawn, in any order. None by default.
    edges: Option<Vec<EdgeRequest>>,
    /// The longest that it may take, in milliseconds; 1000 by default.
    #[schema(minimum = 1, maximum = 10_000)]
    time_ms: Option<i64>,
}

fn time(time_ms: Option<i64>, usual: i64) -> Result<Duration> {
    within("time_ms", time_ms.unwrap_or(usual), 1..=10_000).map(Duration::from_millis)
}

/// Analyse a position
///
/// Who drew which edge, the score and the turn do not matter: `value` is for whoever moves next, over
/// the boxes still open. The body may have up to 256 KiB. If every analysis thread is busy, the answer
/// is 503.
#[utoipa::path(
    tag = "Analysis",
    request_body(content = AnalysisRequest, example = json!({
        "board": {"box_rows": 2, "box_cols": 2},
        "edges": [{"orientation": "h", "row": 0, "col": 0}]
    })),
    responses((status = 200, description = "The analysis.", body = Analysis)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::EdgeOutOfBounds])),
    ),
)]
#[post("/v1/analysis")]
pub async fn analyse_position(
    analyses: Data<Analyses>,
    caller: Caller,
    body: Body<AnalysisRequest, MAX_BODY_BYTES>,
) -> Result {
    let AnalysisRequest { board, edges, time_ms } = body.fields;
    let mut position = Position::new(BoardRequest::size(board)?, Seat::One);
    for (index, EdgeRequest { orientation, row, col }) in edges.into_iter().flatten().enumerate() {
        let edge = Edge::at(position.size(), orientation, row, col).map_err(|cause| {
            Problem::new(Code::EdgeOutOfBounds, format!("edges[{index}]: {cause}"))
        })?;
        position
            .play(edge)
            .map_err(|_| Problem::invalid(format!("edges[{index}]: {edge} is listed twice")))?;
    }
    Ok(HttpResponse::Ok()
        .json(analyses.analyse(&caller, position, time(time_ms, ANALYSIS_MS)?).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct AnalysisQuery {
    /// The move after which to analyse the board; 0 is the empty board. By default the latest.
    #[param(minimum = 0)]
    ply: Option<i64>,
    /// A free edge to try after that move, as its orientation, row and column, such as `h,0,3`. The analysis is then of the board with it.
    edge: Option<String>,
    /// The longest that it may take, in milliseconds.
    #[param(minimum = 1, maximum = 10_000, default = 1000)]
    time_ms: Option<i64>,
}

/// Analyse a game at one ply
///
/// Only the API key may analyse a game that is still in play. Each player, each seat, and the
/// spectators of each game get one analysis or review at a time. While others wait for a thread,
/// a token's is cut to a second or less.
#[utoipa::path(
    tag = "Analysis",
    params(GamePath, AnalysisQuery),
    responses((status = 200, description = "The analysis.", body = Analysis)),
    extensions(
        ("x-access" = json!(AccessPolicy::KnownReaders)),
        ("x-never-queued" = json!(true)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[get("/v1/games/{id}/analysis")]
pub async fn analyse_game(
    analyses: Data<Analyses>,
    caller: Caller,
    path: GamePath,
    query: Query<AnalysisQuery>,
) -> Result {
    let time = time(query.0.time_ms, ANALYSIS_MS)?;
    let mut position = analyses.position_of(&caller, path.id, query.0.ply).await?;
    if let Some(text) = &query.0.edge {
        let edge = parse_edge(text, position.size()).filter(|edge| position.play(*edge).is_ok());
        edge.ok_or_else(|| {
            Problem::invalid("edge: must be a free edge of the board, such as h,0,3")
        })?;
    }
    Ok(HttpResponse::Ok().json(analyses.analyse(&caller, position, time).await?))
}

fn parse_edge(text: &str, size: Size) -> Option<Edge> {
    let (orientation, (row, col)) =
        text.split_once(',').and_then(|(first, rest)| Some((first, rest.split_once(',')?)))?;
    let orientation = serde_json::from_value(orientation.into()).ok()?;
    Edge::at(size, orientation, row.parse().ok()?, col.parse().ok()?).ok()
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReviewQuery {
    /// The longest that it may take, in milliseconds. More time reaches further back.
    #[param(minimum = 1, maximum = 10_000, default = 3000)]
    time_ms: Option<i64>,
}

/// Review a finished game
///
/// Each move that is proven to have cost boxes, with a better edge. Positions are solved from the
/// last one back until the time is up, so nothing here is a guess, and early moves go unchecked. The latest
/// thousand reviews are remembered, each for its `time_ms`.
#[utoipa::path(
    tag = "Analysis",
    params(GamePath, ReviewQuery),
    responses((status = 200, description = "The review.", body = Review)),
    extensions(
        ("x-access" = json!(AccessPolicy::KnownReaders)),
        ("x-never-queued" = json!(true)),
        ("x-error-codes" = json!([Code::GameNotFound, Code::GameNotFinished])),
    ),
)]
#[get("/v1/games/{id}/review")]
pub async fn review_game(
    analyses: Data<Analyses>,
    caller: Caller,
    path: GamePath,
    query: Query<ReviewQuery>,
) -> Result {
    Ok(HttpResponse::Ok()
        .json(&*analyses.review(&caller, path.id, time(query.0.time_ms, REVIEW_MS)?).await?))
}

pub fn register(routes: &mut Routes<'_>) {
    routes.add(analyse_position).add(analyse_game).add(review_game);
}
