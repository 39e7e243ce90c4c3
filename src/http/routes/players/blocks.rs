use crate::game::{Name, PlayerId};
use crate::http::code::Code;
use crate::http::input::{NoBody, Paging, PlayerPath, Query, path_segment};
use crate::http::problem::Result;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::players::Players;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, get, put};
use serde::Serialize;
use utoipa::ToSchema;

/// Block a player
///
/// A block works both ways. A token's invitation, join or rematch between the two is refused, their
/// waiting invitations are aborted, and matchmaking never pairs them. Where the API key has chosen
/// both players of a game, it has no effect.
///
/// A player may block 1,000 others. An unknown `other` is passed over, and nothing is stored.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath, ("other" = String, Path, description = "The other player's id, percent-encoded.", example = "43")),
    responses((status = 204, description = "The block is in place.")),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::TooManyBlocks])),
    ),
)]
#[put("/v1/players/{id}/blocks/{other}")]
pub async fn block_player(
    players: Data<Players>,
    caller: Caller,
    path: PlayerPath,
    request: HttpRequest,
    _: NoBody,
) -> Result {
    players.block(&caller, &path.id, &path_segment(&request, "other")?).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Unblock a player
///
/// If the other has blocked this player too, that block stays.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath, ("other" = String, Path, description = "The other player's id, percent-encoded.", example = "43")),
    responses((status = 204, description = "The player has no such block now.")),
    extensions(("x-access" = json!(AccessPolicy::Players))),
)]
#[delete("/v1/players/{id}/blocks/{other}")]
pub async fn unblock_player(
    players: Data<Players>,
    caller: Caller,
    path: PlayerPath,
    request: HttpRequest,
    _: NoBody,
) -> Result {
    players.unblock(&caller, &path.id, &path_segment(&request, "other")?).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// A player whom another has blocked.
#[derive(Serialize, ToSchema)]
struct BlockedPlayer {
    /// Your own id of the player.
    #[schema(value_type = String)]
    player_id: PlayerId,
    /// Their name now.
    #[schema(value_type = Option<String>, required)]
    name: Option<Name>,
}

/// A page of blocked players.
#[derive(Serialize, ToSchema)]
struct BlockList {
    /// In the order in which their ids were first used.
    data: Vec<BlockedPlayer>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List a player's blocks
///
/// Those whom this player has blocked. Nobody is shown who has blocked them.
#[utoipa::path(
    tag = "Players",
    params(PlayerPath, Paging),
    responses((status = 200, description = "A page of players.", body = BlockList)),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/players/{id}/blocks")]
pub async fn list_blocks(
    players: Data<Players>,
    caller: Caller,
    path: PlayerPath,
    paging: Query<Paging>,
) -> Result {
    let page = players.blocks(&caller, &path.id, paging.0.cursor()?, paging.0.limit()?).await?;
    let data = page
        .items
        .into_iter()
        .map(|it| BlockedPlayer { player_id: it.id, name: it.name })
        .collect();
    Ok(HttpResponse::Ok().json(BlockList { data, next_cursor: Paging::encode(page.next) }))
}
