use crate::game::{GameId, PlayerId, StaffName};
use crate::http::code::Code;
use crate::http::input::{Body, within};
use crate::http::problem::{Problem, Result};
use crate::rules::Seat;
use crate::service::Error;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::players::Players;
use crate::store::auth::tokens::TokenScope;
use crate::store::auth::tokens::{Permission, Permissions};
use crate::view::Timestamp;
use actix_web::http::header::CACHE_CONTROL;
use actix_web::web::Data;
use actix_web::{HttpResponse, post};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const DAY_SECONDS: i32 = 24 * 60 * 60;

/// What a token is for: a `player_id`, a `game_id` with a `seat`, a `game_id` alone, or `staff`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TokenRequest {
    /// The player, who is registered on first use.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
    player_id: Option<PlayerId>,
    /// The game.
    #[schema(format = Uuid)]
    game_id: Option<String>,
    /// The seat of that game.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 2)]
    seat: Option<Seat>,
    /// Your own name for a member of your staff.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 64)]
    staff: Option<StaffName>,
    /// With `player_id`: what it may do besides playing its games; by default, everything. With `staff`: what it may do besides reading; by default, nothing.
    allow: Option<Vec<Permission>>,
    /// How long it lasts: a day by default, and at most 30 days.
    #[schema(minimum = 1, maximum = 2_592_000)]
    ttl_seconds: Option<i64>,
}

/// A credential for a phone or a browser.
#[derive(Serialize, ToSchema)]
struct Token {
    /// Send it as `Authorization: Bearer ...`. The service keeps only its hash.
    token: String,
    /// When it stops working.
    #[schema(value_type = String, format = DateTime)]
    expires_at: Timestamp,
}

/// Create a token
///
/// Give a device a token, never your API key. Tokens outlive restarts and changes of key.
///
/// | Body | The token may |
/// |---|---|
/// | `player_id` | read, play and list that player's games; block players; read leaderboards and players' figures; and do what `allow` lists |
/// | `game_id` and `seat` | read that game, and join and play that seat, in its rematches too |
/// | `game_id` | read that game, as an outsider |
/// | `staff` | read what a read key may, but for the export and the metrics. With `moderate`: void, abort and add time, and rename, suspend and sign out players. With `organise`: run tournaments |
#[utoipa::path(
    tag = "Players",
    request_body(content = TokenRequest, example = json!({"player_id": "42"})),
    responses((status = 201, description = "The token.", body = Token)),
    extensions(
        ("x-access" = json!(AccessPolicy::KeyOnly)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[post("/v1/tokens")]
pub async fn create_token(
    players: Data<Players>,
    caller: Caller,
    body: Body<TokenRequest>,
) -> Result {
    let TokenRequest { player_id, game_id, seat, staff, allow, ttl_seconds } = body.fields;
    let ttl_seconds =
        within("ttl_seconds", ttl_seconds.unwrap_or(DAY_SECONDS.into()), 1..=30 * DAY_SECONDS)?;
    if allow.iter().flatten().any(|it| it.is_for_staff() != staff.is_some()) {
        return Err(Problem::invalid(
            "allow: moderate and organise are for staff, and the others for a player",
        ));
    }
    let scope = match (player_id, game_id, seat, staff) {
        (Some(player), None, None, None) => TokenScope::Player(player, Permissions(allow)),
        (None, None, None, Some(name)) => {
            TokenScope::Staff(name, Permissions(Some(allow.unwrap_or_default())))
        }
        (None, Some(_), _, None) if allow.is_some() => {
            return Err(Problem::invalid("allow: a game's token takes none"));
        }
        (None, Some(id), seat, None) => {
            TokenScope::Game(GameId(id.parse().map_err(|_| Error::GameNotFound)?), seat)
        }
        _ => {
            return Err(Problem::invalid(
                "player_id: give player_id, or staff, or game_id with an optional seat",
            ));
        }
    };
    let (token, expires_at) = players.issue_token(&caller, scope, ttl_seconds).await?;
    Ok(HttpResponse::Created()
        .insert_header((CACHE_CONTROL, "no-store"))
        .json(Token { token, expires_at: Timestamp(expires_at) }))
}
