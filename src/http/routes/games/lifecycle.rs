use crate::game::{DrawAction, Name, PlayerId, Reason, RematchAction};
use crate::http::code::Code;
use crate::http::input::{Body, GamePath, IdempotencyHeader};
use crate::http::problem::Result;
use crate::http::routes::answer;
use crate::rules::Seat;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::games::{Command, Games, Join};
use crate::view::GameView;
use actix_web::post;
use actix_web::web::Data;
use serde::Deserialize;
use utoipa::ToSchema;

/// Who takes the open seat.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct JoinRequest {
    /// The player. A token implies its own; the API key seats a guest by leaving it out.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
    player_id: Option<PlayerId>,
    /// The name in this game, by default the player's. Only the API key may set it.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 64)]
    name: Option<Name>,
    /// The seat to take, should both be open.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 2)]
    seat: Option<Seat>,
    /// The game's `version` as you last saw it, to keep a delayed request from landing later.
    version: Option<i64>,
}

/// Who acts.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatAction {
    /// The seat that acts. A token implies its own, and staff name none.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 2)]
    seat: Option<Seat>,
    /// The game's `version` as you last saw it, to keep a delayed request from landing later.
    version: Option<i64>,
    /// For the audit log, which has the aborts of the key and of staff. No other action keeps it.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 1000)]
    reason: Option<Reason>,
}

/// An offer of a draw, or the answer to one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DrawRequest {
    action: DrawAction,
    /// The seat that acts. A token implies its own.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 2)]
    seat: Option<Seat>,
    /// The game's `version` as you last saw it, to keep a delayed request from landing later.
    version: Option<i64>,
}

/// An offer of a rematch, or the refusal of one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RematchRequest {
    /// `offer` by default.
    action: Option<RematchAction>,
    /// The seat that acts. A token implies its own.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 2)]
    seat: Option<Seat>,
    /// The game's `version` as you last saw it, to keep a delayed request from landing later.
    version: Option<i64>,
}

/// Join a game
///
/// Takes the open seat, or accepts an invitation, and starts the game. Of several who join at once,
/// one gets the seat. A guest has no id to be recognised by, so send an `Idempotency-Key` for one.
#[utoipa::path(
    tag = "Lifecycle",
    params(GamePath, IdempotencyHeader),
    request_body(content = JoinRequest, example = json!({"player_id": "43"})),
    responses((status = 200, description = "The game, also for a repeated request.", body = GameView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Seats)),
        ("x-error-codes" = json!([
            Code::Blocked, Code::Suspended, Code::GameNotFound, Code::GameFull, Code::TooManyGames, Code::GameNotActive, Code::VersionMismatch,
            Code::IdempotencyKeyReused, Code::RequestInProgress,
        ])),
    ),
)]
#[post("/v1/games/{id}/join")]
pub async fn join_game(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    key: IdempotencyHeader,
    body: Body<JoinRequest>,
) -> Result {
    let key = key.with(&format!("join {}", path.id), &body);
    let JoinRequest { player_id, name, seat, version } = body.fields;
    let join = Join { player: player_id, name, seat, version };
    Ok(answer::game(&games.join(&caller, path.id, join, key).await?))
}

/// Resign
///
/// The other seat wins, whatever the score. Before both seats have moved it is a forfeit, which moves no rating.
#[utoipa::path(
    tag = "Lifecycle",
    params(GamePath),
    request_body(content = SeatAction, example = json!({"seat": 1})),
    responses((status = 200, description = "The game, also for a repeated request.", body = GameView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Seats)),
        ("x-error-codes" = json!([Code::GameNotFound, Code::GameNotActive, Code::VersionMismatch])),
    ),
)]
#[post("/v1/games/{id}/resign")]
pub async fn resign_game(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    body: Body<SeatAction>,
) -> Result {
    let SeatAction { seat, version, .. } = body.fields;
    Ok(answer::either(&caller, games.act(&caller, path.id, Command::Resign, seat, version).await?))
}

/// Offer, accept or decline a draw
///
/// An offer lapses when the other seat moves. If both seats offer, the game is drawn. A bot never
/// accepts.
#[utoipa::path(
    tag = "Lifecycle",
    params(GamePath),
    request_body(content = DrawRequest, examples(
        ("1_offer" = (summary = "Seat 1 offers", value = json!({"seat": 1, "action": "offer"}))),
        ("2_accept" = (summary = "Seat 2 accepts", value = json!({"seat": 2, "action": "accept"}))),
    )),
    responses((status = 200, description = "The game, also for a repeated request.", body = GameView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Seats)),
        ("x-error-codes" = json!([Code::GameNotFound, Code::GameNotActive, Code::NoDrawOffer, Code::DrawOfferTooSoon, Code::VersionMismatch])),
    ),
)]
#[post("/v1/games/{id}/draw")]
pub async fn answer_draw(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    body: Body<DrawRequest>,
) -> Result {
    let DrawRequest { action, seat, version } = body.fields;
    Ok(answer::either(
        &caller,
        games.act(&caller, path.id, Command::Draw(action), seat, version).await?,
    ))
}

/// Abort a game, or decline an invitation
///
/// The game ends with no result. A seat may abort while `ply` is below 2, unless the game is `strict`.
/// The API key may at any time, if it names no `seat`.
#[utoipa::path(
    tag = "Lifecycle",
    params(GamePath),
    request_body(content = SeatAction, example = json!({"seat": 1})),
    responses((status = 200, description = "The game, also for a repeated request.", body = GameView)),
    extensions(
        ("x-access" = json!(AccessPolicy::SeatsAndModerators)),
        ("x-error-codes" = json!([Code::GameNotFound, Code::GameNotActive, Code::AbortNotAllowed, Code::VersionMismatch])),
    ),
)]
#[post("/v1/games/{id}/abort")]
pub async fn abort_game(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    body: Body<SeatAction>,
) -> Result {
    let SeatAction { seat, version, reason } = body.fields;
    Ok(answer::either(
        &caller,
        games.act(&caller, path.id, Command::Abort(reason), seat, version).await?,
    ))
}

/// Offer or decline a rematch
///
/// A rematch has the same settings and seats, and the other starter. It is made when both seats have
/// offered, or at once against a bot or if the API key names no `seat`. A game has one rematch, and
/// any later offer returns it. Declining also withdraws one's own offer.
///
/// The rematch has no `metadata`. A token gets no rematch of a `strict` game, and a rated one only in a
/// run of games that began in matchmaking. Under fair play, a token's offer lapses after two minutes,
/// and a player's offers end when another game of theirs begins.
#[utoipa::path(
    tag = "Lifecycle",
    params(GamePath),
    request_body(content = RematchRequest, examples(
        ("1_offer" = (summary = "Seat 1 offers", value = json!({"seat": 1, "action": "offer"}))),
        ("2_at_once" = (summary = "The API key makes it at once", value = json!({"action": "offer"}))),
    )),
    responses(
        (status = 201, description = "The rematch, which this request made.", body = GameView),
        (status = 200, description = "The old game, or for an offer the rematch if it was made before.", body = GameView),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Seats)),
        ("x-error-codes" = json!([Code::GameNotFound, Code::GameNotFinished, Code::PlayerErased, Code::Blocked, Code::Suspended, Code::PairLimitReached, Code::TooManyGames, Code::VersionMismatch])),
    ),
)]
#[post("/v1/games/{id}/rematch")]
pub async fn answer_rematch(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    body: Body<RematchRequest>,
) -> Result {
    let RematchRequest { action, seat, version } = body.fields;
    let request = Command::Rematch(action.unwrap_or_default());
    Ok(answer::either(&caller, games.act(&caller, path.id, request, seat, version).await?))
}
