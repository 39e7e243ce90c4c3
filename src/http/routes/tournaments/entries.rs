use crate::http::code::Code;
use crate::http::input::{NoBody, TournamentPath, path_segment};
use crate::http::problem::Result;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::tournaments::Tournaments;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, put};

/// Enter a tournament
///
/// Entries close at the start, but an arena takes them until its end, also from a player who has
/// withdrawn. A token enters its own player, and only if `entry` is `open`.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath, ("player_id" = String, Path, description = "Your own id of the player, percent-encoded.", min_length = 1, max_length = 128, example = "42")),
    responses((status = 204, description = "The player is in the tournament.")),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::NotFound, Code::TournamentFull, Code::EntryClosed])),
    ),
)]
#[put("/v1/tournaments/{id}/players/{player_id}")]
pub async fn enter_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    request: HttpRequest,
    _: NoBody,
) -> Result {
    tournaments.enter(&caller, path.id, &path_segment(&request, "player_id")?).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Withdraw from a tournament
///
/// Before the start this frees the player's place. After it they keep their points and are paired no
/// more, and a game that they have in play goes on. After the end it changes nothing.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath, ("player_id" = String, Path, description = "Your own id of the player, percent-encoded.", min_length = 1, max_length = 128, example = "42")),
    responses((status = 204, description = "The player will get no more of its games.")),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[delete("/v1/tournaments/{id}/players/{player_id}")]
pub async fn withdraw_from_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    request: HttpRequest,
    _: NoBody,
) -> Result {
    tournaments.withdraw(&caller, path.id, &path_segment(&request, "player_id")?).await?;
    Ok(HttpResponse::NoContent().finish())
}
