use crate::http::code::Code;
use crate::http::input::{GamePath, Query, path_segment};
use crate::http::problem::{Problem, Result};
use crate::record::{self, Format};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::games::Games;
use crate::service::records::Records;
use crate::view::{PositionView, Replay};
use actix_web::http::header::ContentDisposition;
use actix_web::web::{Data, block};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReplayQuery {
    /// `json` by default.
    #[param(inline)]
    format: Option<Format>,
}

/// Get a game's replay
///
/// The settings, the result and every move. It works on a game in play too.
///
/// `csv` holds any game. `openspiel` holds only moves, and `ccgc` only won games of 5x5 boxes; a game
/// that does not fit, or was voided, gets 422 with the reason. In those two the starter is written as the first player.
#[utoipa::path(
    tag = "Replays",
    params(GamePath, ReplayQuery),
    responses((status = 200, description = "The replay. `openspiel` and `ccgc` come as plain text.", content(
        (Replay = "application/json"), (String = "text/csv"), (String = "text/plain"),
    ))),
    extensions(
        ("x-access" = json!(AccessPolicy::Readers)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[get("/v1/games/{id}/replay")]
pub async fn get_replay(
    games: Data<Games>,
    records: Data<Records>,
    caller: Caller,
    path: GamePath,
    query: Query<ReplayQuery>,
) -> Result {
    let format = query.0.format.unwrap_or_default();
    let (visible, moves) = games.history(&caller, path.id, 0).await?;
    let zone =
        if format == Format::Ccgc { record::time_zone(&records.time_zone().await?) } else { None };
    let size = visible.game.position.size();
    // A long game takes long enough to hold up the other requests of this thread.
    let record = block(move || record::write(format, &visible.game, moves, visible.audience, zone));
    let record = record.await?.map_err(Problem::invalid)?;
    let (media_type, ending) = match format {
        Format::Json => {
            return Ok(HttpResponse::Ok().content_type("application/json").body(record));
        }
        Format::Csv => ("text/csv; charset=utf-8", "csv"),
        Format::Openspiel => ("text/plain; charset=utf-8", "openspiel.txt"),
        Format::Ccgc => ("text/plain; charset=utf-8", "ccgc.txt"),
    };
    // Action numbers do not tell their board.
    let size = if format == Format::Openspiel { format!("-{size}") } else { String::new() };
    let file = ContentDisposition::attachment(format!("dotbox-{}{size}.{ending}", path.id));
    Ok(HttpResponse::Ok().content_type(media_type).insert_header(file).body(record))
}

/// Get the board after a move
///
/// The edges, boxes and scores as they were after that ply.
#[utoipa::path(
    tag = "Replays",
    params(GamePath, ("ply" = u16, Path, description = "From 0, the empty board, to the game's `ply`.", example = 0)),
    responses((status = 200, description = "The position.", body = PositionView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Readers)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[get("/v1/games/{id}/positions/{ply}")]
pub async fn get_position(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    request: HttpRequest,
) -> Result {
    let ply = path_segment::<String>(&request, "ply")?.parse();
    let ply = ply
        .map_err(|_| Problem::invalid("ply: must be a whole number from 0 to the game's latest"))?;
    let visible = games.get(&caller, path.id).await?;
    Ok(HttpResponse::Ok().json(PositionView::new(&games.position(&visible.game, ply).await?)))
}
