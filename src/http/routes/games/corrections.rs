use crate::game::{Clock, Reason};
use crate::http::code::Code;
use crate::http::input::{Body, GamePath, IdempotencyHeader, within};
use crate::http::problem::Result;
use crate::http::routes::answer;
use crate::rules::Seat;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::games::Games;
use crate::service::tournaments::Tournaments;
use crate::view::GameView;
use actix_web::post;
use actix_web::web::Data;
use chrono::TimeDelta;
use serde::Deserialize;
use utoipa::ToSchema;

/// Who gets how much more time.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AddTimeRequest {
    /// The seat, which need not be on turn.
    #[schema(value_type = u8, minimum = 1, maximum = 2)]
    seat: Seat,
    /// Up to 14 days at once, and ten years in all.
    #[schema(minimum = 1, maximum = 1_209_600)]
    add_seconds: i64,
    /// For the audit log.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 1000)]
    reason: Option<Reason>,
}

/// Give a seat more time
///
/// It is added to the seat's `remaining_ms`, to `credited_ms`, and to the `deadline` if the seat is
/// on turn. Under `move_seconds` it lasts for the seat's next move.
#[utoipa::path(
    tag = "Lifecycle",
    params(GamePath, IdempotencyHeader),
    request_body(content = AddTimeRequest, example = json!({"seat": 1, "add_seconds": 60})),
    responses((status = 200, description = "The game, also for a repeat under one `Idempotency-Key`.", body = GameView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Moderators)),
        ("x-error-codes" = json!([Code::GameNotFound, Code::GameNotActive, Code::IdempotencyKeyReused, Code::RequestInProgress])),
    ),
)]
#[post("/v1/games/{id}/clock")]
pub async fn add_time(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    key: IdempotencyHeader,
    body: Body<AddTimeRequest>,
) -> Result {
    let key = key.with(&format!("clock {}", path.id), &body);
    let seconds = within("add_seconds", body.fields.add_seconds, 1..=Clock::MAX_SECONDS)?;
    let time = TimeDelta::seconds(seconds.into());
    Ok(answer::game(
        &games.add_time(&caller, path.id, body.fields.seat, time, body.fields.reason, key).await?,
    ))
}

/// Why a game is voided.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct VoidRequest {
    /// The game's players can read it. Erasing either of them clears it.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 1000)]
    reason: Option<Reason>,
}

/// Void a game
///
/// Strikes a finished game from the record, for good. It keeps its `status`, `result` and moves, and
/// gains `voided_at`. It leaves every figure, streak and leaderboard. Each player's rating becomes what
/// their other games alone would have made it.
#[utoipa::path(
    tag = "Lifecycle",
    params(GamePath),
    request_body(content = VoidRequest, example = json!({"reason": "Engine use"})),
    responses((status = 200, description = "The game. A repeated request keeps the first reason.", body = GameView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Moderators)),
        ("x-error-codes" = json!([Code::GameNotFound, Code::GameNotFinished])),
    ),
)]
#[post("/v1/games/{id}/void")]
pub async fn void_game(
    games: Data<Games>,
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: GamePath,
    body: Body<VoidRequest>,
) -> Result {
    let voided = games.void(&caller, path.id, body.fields.reason).await?;
    if let Some(id) = voided.game.tournament_id() {
        tournaments.settle(id).await?;
    }
    Ok(answer::game(&voided))
}
