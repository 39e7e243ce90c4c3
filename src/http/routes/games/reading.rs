use crate::game::{Action, Metadata, Visibility};
use crate::http::code::Code;
use crate::http::gate;
use crate::http::headers::{MAY_JOIN, OWN_PLAYER, OWN_SEAT};
use crate::http::input::{Body, GamePath, MAX_WAIT_SECONDS, Query, within};
use crate::http::problem::{Problem, Result};
use crate::http::routes::answer::{self, IfNoneMatchHeader};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::games::Games;
use crate::service::live::Live;
use crate::store::auth::tokens::Grant;
use crate::view::GameView;
use actix_web::http::StatusCode;
use actix_web::web::Data;
use actix_web::{HttpRequest, get, patch};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use std::time::Duration;
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct GameQuery {
    /// With `If-None-Match`: how many seconds to wait for a change before answering 304.
    #[param(minimum = 0, maximum = 60)]
    wait: Option<i64>,
}

/// Get a game
///
/// The game as it stands. Only a key sees its `metadata`. Whoever else is neither seated in the game nor
/// invited to it also sees each `player_id` as null.
///
/// To follow it by long polling, send its last `ETag` and `wait`: the answer comes as soon as it changes.
#[utoipa::path(
    tag = "Games",
    params(GamePath, GameQuery, IfNoneMatchHeader),
    responses(
        (status = 200, description = "The game.", body = GameView, headers(
            ("ETag" = String, description = "For `If-None-Match`. For the key and the seats, it is `version` in quotes, with `-gzip` after it if the answer is compressed."),
            ("X-Seat" = u8, description = "The seat that the caller's token holds or is invited to, if any."),
            ("X-Player-Id" = String, description = "The player whose token the caller has, if any, percent-encoded."),
            ("X-May-Join" = bool, description = "Present, as `true`, if the game has a seat that the caller may take."),
        )),
        (status = 304, description = "The game has not changed."),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Readers)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[get("/v1/games/{id}")]
pub async fn get_game(
    live: Data<Live>,
    caller: Caller,
    path: GamePath,
    query: Query<GameQuery>,
    request: HttpRequest,
) -> Result {
    let wait =
        Duration::from_secs(within("wait", query.0.wait.unwrap_or(0), 0..=MAX_WAIT_SECONDS)?);
    let is_known = |visible: &_| answer::is_known(&request, visible);
    let visible =
        live.wait_for_change(&caller, path.id, wait, is_known, || gate::end_turn(&request)).await?;
    let is_known = is_known(&visible);
    let mut response =
        answer::about(&visible, if is_known { StatusCode::NOT_MODIFIED } else { StatusCode::OK });
    if let Some(seat) = caller.own_seat(&visible.game) {
        response.insert_header((OWN_SEAT, seat.to_string()));
    }
    if let Some(Grant::Player { id, .. }) = caller.grant() {
        response.insert_header((
            OWN_PLAYER,
            utf8_percent_encode(id.as_str(), NON_ALPHANUMERIC).to_string(),
        ));
    }
    if caller.may_join(&visible.game) {
        response.insert_header((MAY_JOIN, "true"));
    }
    Ok(if is_known { response.finish() } else { answer::json(&mut response, &visible.view()) })
}

/// What may change about a game. What is left out stays.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GameUpdate {
    visibility: Option<Visibility>,
    /// Replaces the whole map. Only the API key may set it.
    #[schema(value_type = Option<BTreeMap<String, Option<String>>>)]
    metadata: Option<Metadata>,
}

/// Share a game, or replace its metadata
///
/// Anyone who has its id can read a public game, with no credential. This works after the game has
/// ended too.
#[utoipa::path(
    tag = "Games",
    params(GamePath, ("If-Match" = Option<String>, Header, nullable = false, description = "The game's `ETag`. If the game has changed since, nothing is done.")),
    request_body(content = GameUpdate, example = json!({"visibility": "public"})),
    responses((status = 200, description = "The game.", body = GameView)),
    extensions(
        ("x-access" = json!(AccessPolicy::Seats)),
        ("x-error-codes" = json!([Code::GameNotFound])),
    ),
)]
#[patch("/v1/games/{id}")]
pub async fn update_game(
    games: Data<Games>,
    caller: Caller,
    path: GamePath,
    body: Body<GameUpdate>,
    request: HttpRequest,
) -> Result {
    let action = match (body.fields.metadata, body.fields.visibility) {
        (Some(metadata), visibility) => Action::Describe(metadata, visibility),
        (None, Some(visibility)) => Action::Share(visibility),
        (None, None) => {
            return Err(Problem::invalid("visibility: required, unless metadata is given"));
        }
    };
    let is_expected = |visible: &_| answer::is_expected(&request, visible);
    Ok(answer::game(&games.update(&caller, path.id, action, is_expected).await?))
}
