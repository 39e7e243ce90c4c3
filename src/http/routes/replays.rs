use crate::http::code::Code;
use crate::http::input::{GamePath, path_segment};
use crate::http::problem::{Problem, Result};
use crate::service::{Caller, Service};
use crate::view::{PositionView, Replay};
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get};

/// Get a game's replay
///
/// The settings, the result and every move. It works on a game in play too.
#[utoipa::path(
    tag = "Replays",
    params(GamePath),
    responses((status = 200, description = "The replay.", body = Replay)),
    extensions(("x-error-codes" = json!([Code::GameNotFound]))),
)]
#[get("/v1/games/{id}/replay")]
pub async fn get_replay(service: Data<Service>, caller: Caller, path: GamePath) -> Result {
    let (seen, moves) = service.history(&caller, path.id, 0).await?;
    Ok(HttpResponse::Ok().json(Replay::new(&seen.game, moves, seen.audience)))
}

/// Get the board after a move
///
/// The edges, boxes and scores as they were after that ply.
#[utoipa::path(
    tag = "Replays",
    params(GamePath, ("ply" = u16, Path, description = "From 0, the empty board, to the game's `ply`.", example = 0)),
    responses((status = 200, description = "The position.", body = PositionView)),
    extensions(("x-error-codes" = json!([Code::GameNotFound]))),
)]
#[get("/v1/games/{id}/positions/{ply}")]
pub async fn get_position(
    service: Data<Service>,
    caller: Caller,
    path: GamePath,
    request: HttpRequest,
) -> Result {
    let ply = path_segment::<String>(&request, "ply")?.parse();
    let ply = ply
        .map_err(|_| Problem::invalid("ply: must be a whole number from 0 to the game's latest"))?;
    let seen = service.game(&caller, path.id).await?;
    Ok(HttpResponse::Ok().json(PositionView::new(&service.position(&seen.game, ply).await?)))
}
