use super::answer;
use crate::game::Visibility;
use crate::http::code::Code;
use crate::http::headers::OWN_SEAT;
use crate::http::input::{Body, GamePath};
use crate::http::problem::Result;
use crate::service::{Caller, Lifecycle, Service};
use crate::view::GameView;
use actix_web::http::StatusCode;
use actix_web::web::Data;
use actix_web::{HttpRequest, get, patch};
use serde::Deserialize;
use utoipa::ToSchema;

/// Get a game
///
/// The game as it stands. Whoever is not the API key, and is neither seated in the game nor invited
/// to it, sees each `player_id` as null and `metadata` as empty.
#[utoipa::path(
    tag = "Games",
    params(GamePath, ("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` that you have.")),
    responses(
        (status = 200, description = "The game.", body = GameView, headers(
            ("ETag" = String, description = "For `If-None-Match`."),
            ("X-Seat" = u8, description = "The seat that the caller's token holds or is invited to, if any."),
        )),
        (status = 304, description = "The game has not changed."),
    ),
    extensions(("x-error-codes" = json!([Code::GameNotFound]))),
)]
#[get("/v1/games/{id}")]
pub async fn get_game(
    service: Data<Service>,
    caller: Caller,
    path: GamePath,
    request: HttpRequest,
) -> Result {
    let seen = service.game(&caller, path.id).await?;
    let is_known = answer::is_known(&request, &seen);
    let mut response =
        answer::about(&seen, if is_known { StatusCode::NOT_MODIFIED } else { StatusCode::OK });
    if let Some(seat) = caller.own_seat(&seen.game) {
        response.insert_header((OWN_SEAT, seat.to_string()));
    }
    Ok(if is_known { response.finish() } else { response.json(seen.view()) })
}

/// What may change about a game.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GameUpdate {
    visibility: Visibility,
}

/// Share a game, or take that back
///
/// Anyone who has its id can read a public game, with no credential. This works after the game has
/// ended too.
#[utoipa::path(
    tag = "Games",
    params(GamePath),
    request_body(content = GameUpdate, example = json!({"visibility": "public"})),
    responses((status = 200, description = "The game.", body = GameView)),
    extensions(("x-error-codes" = json!([Code::GameNotFound]))),
)]
#[patch("/v1/games/{id}")]
pub async fn update_game(
    service: Data<Service>,
    caller: Caller,
    path: GamePath,
    body: Body<GameUpdate>,
) -> Result {
    let request = Lifecycle::Share(body.fields.visibility);
    Ok(answer::either(&service.act(&caller, path.id, request, None, None).await?))
}
