//! What the organiser does to a tournament.

use super::terms::{TournamentRequest, TournamentUpdate};
use crate::game::Reason;
use crate::http::code::Code;
use crate::http::input::{Body, IdempotencyHeader, TournamentPath};
use crate::http::problem::Result;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::tournaments::Tournaments;
use crate::view::{Audience, TournamentView};
use actix_web::http::header::LOCATION;
use actix_web::web::Data;
use actix_web::{HttpResponse, patch, post};

/// Why a tournament is started or cancelled.
#[derive(serde::Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
struct ReasonRequest {
    /// For the audit log.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 1000)]
    reason: Option<Reason>,
}

/// Create a tournament
///
/// | Format | Pairing | Order of the standings |
/// |---|---|---|
/// | `swiss` | by score, and never the same pair twice | points, Buchholz, Sonneborn-Berger |
/// | `round_robin` | everyone once | points, Sonneborn-Berger |
/// | `knockout` | seeded by rating; a draw is played again, and after three the better seed goes on | the round reached |
/// | `arena` | entrants search with its `tournament_id` until `ends_at` | points, then fewer games |
///
/// Once started it goes from round to round by itself. Its games are `strict`, and have no rematch.
#[utoipa::path(
    tag = "Tournaments",
    params(IdempotencyHeader),
    request_body(content = TournamentRequest, example = json!({"name": "جام جمعه", "format": "swiss", "rounds": 5, "clock": {"initial_seconds": 300, "increment_seconds": 2}, "max_players": 256})),
    responses((status = 201, description = "The tournament, also for a repeat under one `Idempotency-Key`.", body = TournamentView, headers(("Location" = String, description = "Its address.")))),
    extensions(
        ("x-access" = json!(AccessPolicy::Organisers)),
        ("x-error-codes" = json!([Code::IdempotencyKeyReused, Code::RequestInProgress])),
    ),
)]
#[post("/v1/tournaments")]
pub async fn create_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    key: IdempotencyHeader,
    body: Body<TournamentRequest>,
) -> Result {
    let key = key.with("tournament", &body);
    let tournament = tournaments.create(&caller, body.fields.checked()?, key).await?;
    Ok(HttpResponse::Created()
        .insert_header((LOCATION, format!("/v1/tournaments/{}", tournament.id.0)))
        .json(TournamentView::new(&tournament, Audience::Owner)))
}

/// Change a tournament
///
/// Its entrants stay. A term that is as it was is no change.
///
/// | While it is | You may change |
/// |---|---|
/// | `open` | any term but `format` |
/// | `running` | `name`, `metadata`, `round_pause_seconds`, `next_round_at` in a pause, and an arena's `ends_at` |
/// | `finished` or `cancelled` | `name` and `metadata` |
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath),
    request_body(content = TournamentUpdate, example = json!({"name": "جام شنبه"})),
    responses((status = 200, description = "The tournament.", body = TournamentView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Organisers)),
        ("x-error-codes" = json!([Code::NotFound, Code::TournamentStarted])),
    ),
)]
#[patch("/v1/tournaments/{id}")]
pub async fn update_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    body: Body<TournamentUpdate>,
) -> Result {
    let next_round_at = body.fields.next_round_at()?;
    let new = |old| TournamentUpdate::applied_to(body, old);
    let changed = tournaments.change(&caller, path.id, new, next_round_at).await?;
    Ok(HttpResponse::Ok().json(TournamentView::new(&changed, Audience::Owner)))
}

/// Start a tournament
///
/// Starts an open one now, and makes its first round's games. With fewer than two players it is
/// cancelled instead, unless it is an arena. One that is not open stays as it is, so look at the answer's `status`.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath),
    request_body(content = ReasonRequest, example = json!({})),
    responses((status = 200, description = "The tournament.", body = TournamentView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Organisers)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[post("/v1/tournaments/{id}/start")]
pub async fn start_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    body: Body<ReasonRequest>,
) -> Result {
    Ok(HttpResponse::Ok().json(TournamentView::new(
        &tournaments.start(&caller, path.id, body.fields.reason).await?,
        Audience::Owner,
    )))
}

/// Cancel a tournament
///
/// Aborts its games in play. Its results so far stay, and so does a tournament that has finished.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath),
    request_body(content = ReasonRequest, example = json!({})),
    responses((status = 200, description = "The tournament.", body = TournamentView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Organisers)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[post("/v1/tournaments/{id}/cancel")]
pub async fn cancel_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    body: Body<ReasonRequest>,
) -> Result {
    Ok(HttpResponse::Ok().json(TournamentView::new(
        &tournaments.cancel(&caller, path.id, body.fields.reason).await?,
        Audience::Owner,
    )))
}
