use super::accounts::PlayerView;
use crate::game::Reason;
use crate::http::code::Code;
use crate::http::input::{Body, NoBody, PlayerPath, time_with_zone};
use crate::http::problem::Result;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::players::Players;
use actix_web::web::Data;
use actix_web::{HttpResponse, delete, put};
use serde::Deserialize;
use utoipa::ToSchema;

/// For how long a player is suspended, and why.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SuspensionRequest {
    /// When it ends by itself. With none, it lasts until it is lifted.
    #[schema(format = DateTime)]
    until: Option<String>,
    /// For the audit log.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 1000)]
    reason: Option<Reason>,
}

/// Suspend a player
///
/// They can still read, and finish their games in play. A new game, a join, a rematch, a search or an entry gets `suspended`,
/// and inviting them gets `blocked`. Their searches, invitations and rematch offers end, and they are withdrawn from tournaments.
/// They are on no leaderboard until it ends. No figure or rating changes.
#[utoipa::path(
    tag = "Staff",
    params(PlayerPath),
    request_body(content = SuspensionRequest, example = json!({"reason": "A rude name"})),
    responses((status = 200, description = "The player.", body = PlayerView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Moderators)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[put("/v1/players/{id}/suspension")]
pub async fn suspend_player(
    players: Data<Players>,
    caller: Caller,
    path: PlayerPath,
    body: Body<SuspensionRequest>,
) -> Result {
    let until = body.fields.until.map(|it| time_with_zone("until", &it)).transpose()?;
    let player = players.suspend(&caller, &path.id, until, body.fields.reason).await?;
    Ok(HttpResponse::Ok().json(PlayerView::new(path.id, player)))
}

/// Lift a suspension
///
/// The player is back in their place on the leaderboards. They stay withdrawn from tournaments until they enter again.
#[utoipa::path(
    tag = "Staff",
    params(PlayerPath),
    responses((status = 204, description = "The player is not suspended now.")),
    extensions(("x-access" = json!(AccessPolicy::Moderators))),
)]
#[delete("/v1/players/{id}/suspension")]
pub async fn lift_suspension(
    players: Data<Players>,
    caller: Caller,
    path: PlayerPath,
    _: NoBody,
) -> Result {
    players.lift_suspension(&caller, &path.id).await?;
    Ok(HttpResponse::NoContent().finish())
}
