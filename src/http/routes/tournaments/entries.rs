use crate::game::Reason;
use crate::http::code::Code;
use crate::http::input::{Body, NoBody, TournamentPath, path_segment, within};
use crate::http::problem::Result;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::tournaments::Tournaments;
use crate::tournament::FormatName;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, post, put};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the segment")]
struct EntrantPath {
    /// Your own id of the player, percent-encoded.
    #[param(min_length = 1, max_length = 128, example = "42")]
    player_id: String,
}

/// What comes with an entry.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct EntryRequest {
    /// Checks the player in, within `check_in_seconds` of `starts_at`.
    check_in: Option<bool>,
    /// For the organiser, before the start. Players with a seed come before the others, who are seeded by rating.
    #[schema(minimum = 1, maximum = 4096)]
    seed: Option<i64>,
}

/// Enter a tournament
///
/// A token enters its own player, if `entry` is `open` and the organiser has not removed them. Its entries close at the
/// start, but an arena takes them until its end.
///
/// The organiser can also enter a latecomer into a running Swiss until its last round begins, and bring a withdrawn player
/// back into a Swiss or a round robin. They play from the next round, and the rounds that they missed score nothing.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath, EntrantPath),
    request_body(content = EntryRequest, example = json!({})),
    responses((status = 204, description = "The player is in the tournament.")),
    extensions(
        ("x-access" = json!(AccessPolicy::PlayersAndOrganisers)),
        ("x-error-codes" = json!([Code::NotFound, Code::TournamentFull, Code::EntryClosed, Code::TournamentStarted, Code::Suspended])),
    ),
)]
#[put("/v1/tournaments/{id}/players/{player_id}")]
pub async fn enter_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    request: HttpRequest,
    body: Body<EntryRequest>,
) -> Result {
    let EntryRequest { check_in, seed } = body.fields;
    let seed =
        seed.map(|it| within("seed", it, 1..=FormatName::Swiss.max_players())).transpose()?;
    let player = path_segment(&request, "player_id")?;
    tournaments.enter(&caller, path.id, player, check_in == Some(true), seed).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Withdraw from a tournament
///
/// Before the start this frees the player's place. After it they keep their points and are paired no
/// more. A game that they have in play goes on, unless both players of a round's game have withdrawn. After the end it
/// changes nothing. A player whom the organiser has removed cannot enter again by their own token.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath, EntrantPath),
    responses((status = 204, description = "The player will get no more of its games.")),
    extensions(
        ("x-access" = json!(AccessPolicy::PlayersAndOrganisers)),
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

/// Why a player is disqualified.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DisqualificationRequest {
    /// It becomes the `void_reason` of their games, which their opponents can read.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 1000)]
    reason: Option<Reason>,
}

/// Disqualify a player
///
/// At any time, also after the end, and for good. Their game in play is lost, and all their games in this tournament are voided.
/// In the standings each counts as the opponent's win, and their row goes below all others. A knockout's bracket stands.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath, EntrantPath),
    request_body(content = DisqualificationRequest, example = json!({"reason": "Engine use"})),
    responses((status = 204, description = "The player is disqualified. A repeated request keeps the first reason.")),
    extensions(
        ("x-access" = json!(AccessPolicy::Organisers)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[post("/v1/tournaments/{id}/players/{player_id}/disqualify")]
pub async fn disqualify_player(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    request: HttpRequest,
    body: Body<DisqualificationRequest>,
) -> Result {
    let player = path_segment(&request, "player_id")?;
    tournaments.disqualify(&caller, path.id, &player, body.fields.reason).await?;
    Ok(HttpResponse::NoContent().finish())
}
