use crate::game::{Name, PlayerId, Reason};
use crate::http::code::Code;
use crate::http::input::{Body, PlayerPath};
use crate::http::problem::{Problem, Result};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::players::Players;
use crate::store::auth::tokens::{Grant, Permission};
use crate::store::players::Player;
use crate::view::Timestamp;
use actix_web::web::Data;
use actix_web::{HttpResponse, delete, get, put};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What a player is called.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayerRequest {
    /// In any script, stored as given. Control characters and bidi overrides are refused.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 64)]
    name: Option<Name>,
    /// Whether their earlier games get the name too. With tens of thousands of games, the oldest follow in the background.
    everywhere: Option<bool>,
    /// With `everywhere`, for the audit log.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 1000)]
    reason: Option<Reason>,
}

/// One of your accounts.
#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
pub struct PlayerView {
    /// Your own id of the player.
    #[schema(value_type = String)]
    player_id: PlayerId,
    /// The name that their new games get.
    #[schema(value_type = Option<String>, required)]
    name: Option<Name>,
    /// When the id was first used.
    #[schema(value_type = String, format = DateTime)]
    created_at: Timestamp,
    /// Whether they are suspended now.
    suspended: bool,
    /// When that ends. Null if it lasts until it is lifted, or if they are not suspended.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    suspended_until: Option<Timestamp>,
}

impl PlayerView {
    pub fn new(player_id: PlayerId, player: Player) -> Self {
        Self {
            player_id,
            name: player.name,
            created_at: Timestamp(player.created_at),
            suspended: player.is_suspended,
            suspended_until: player.suspended_until.map(Timestamp),
        }
    }
}

/// Create or rename a player
///
/// The new name goes into later games and the leaderboards. Earlier games keep the name that they had, unless you send `everywhere`.
/// Staff can only rename.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath),
    request_body(content = PlayerRequest, example = json!({"name": "سارا"})),
    responses((status = 200, description = "The player.", body = PlayerView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Moderators)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[put("/v1/players/{id}")]
pub async fn put_player(
    players: Data<Players>,
    caller: Caller,
    path: PlayerPath,
    body: Body<PlayerRequest>,
) -> Result {
    let PlayerRequest { name, everywhere, reason } = body.fields;
    if everywhere == Some(true) && name.is_none() {
        return Err(Problem::invalid("name: required with everywhere"));
    }
    let player = players.put(&caller, &path.id, name, everywhere == Some(true), reason).await?;
    Ok(HttpResponse::Ok().json(PlayerView::new(path.id, player)))
}

/// Get a player
///
/// A player exists from the first time that their id is used.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath),
    responses((status = 200, description = "The player.", body = PlayerView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Keys)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/players/{id}")]
pub async fn get_player(players: Data<Players>, path: PlayerPath) -> Result {
    let player = players.get(&path.id).await?;
    Ok(HttpResponse::Ok().json(PlayerView::new(path.id, player)))
}

/// A token's own player.
#[derive(Serialize, ToSchema)]
struct Me {
    #[serde(flatten)]
    player: PlayerView,
    /// What the token may do besides playing the player's games.
    allow: Vec<Permission>,
}

/// Get a token's own player
///
/// Only a player's token has one, so a key gets 403.
#[utoipa::path(
    tag = "Players",
    responses((status = 200, description = "The player.", body = Me)),
    extensions(
        ("x-access" = json!(AccessPolicy::OnlyPlayers)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/me")]
pub async fn get_me(players: Data<Players>, caller: Caller) -> Result {
    let Some(Grant::Player { id, allow, .. }) = caller.grant().cloned() else {
        return Err(Problem::new(Code::Forbidden, "only a player's token has a player of its own"));
    };
    let player = players.get(&id).await?;
    Ok(HttpResponse::Ok().json(Me { player: PlayerView::new(id, player), allow: allow.list() }))
}

/// Erase a player
///
/// Their games in play end as if they had walked away, their id and names go from everything stored,
/// their seats show `erased`, and their tokens die. Opponents keep their replays, figures and
/// ratings. The id can be used again, and starts empty.
///
/// No answer shows the player after this one. With tens of thousands of games, the oldest are
/// rewritten in the background, and get their new `version` then.
///
/// Their games lose their `void_reason`, and keep your `metadata`.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath),
    responses((status = 204, description = "There is no such player now.")),
    extensions(("x-access" = json!(AccessPolicy::KeyOnly))),
)]
#[delete("/v1/players/{id}")]
pub async fn erase_player(players: Data<Players>, caller: Caller, path: PlayerPath) -> Result {
    players.erase(&caller, &path.id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Sign a player out
///
/// Ends the player's tokens, and those for the seats that they hold, at once and on every instance. Their search ends too.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath),
    responses((status = 204, description = "The player has no token now.")),
    extensions(("x-access" = json!(AccessPolicy::Moderators))),
)]
#[delete("/v1/players/{id}/tokens")]
pub async fn sign_out_player(players: Data<Players>, caller: Caller, path: PlayerPath) -> Result {
    players.sign_out(&caller, &path.id).await?;
    Ok(HttpResponse::NoContent().finish())
}
