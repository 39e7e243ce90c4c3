//! Searching for an opponent.

use crate::game::matching::Terms;
use crate::game::{PlayerId, PoolName, TournamentId};
use crate::http::code::Code;
use crate::http::input::{Body, Query, within};
use crate::http::problem::{Problem, Result};
use crate::http::route_table::Routes;
use crate::http::routes::answer;
use crate::http::routes::games::creation::{BoardRequest, ClockRequest};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::matchmaking::Matchmaking;

use crate::http::headers::OUT_OF_OPPONENTS;
use crate::view::GameView;
use actix_web::http::header::HeaderValue;
use actix_web::web::Data;
use actix_web::{HttpResponse, delete, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

/// Who searches, and for what kind of game.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SearchRequest {
    /// The player. A token implies its own.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
    player_id: Option<PlayerId>,
    /// 8x8 boxes by default.
    board: Option<BoardRequest>,
    /// None by default. Under fair play, a token's rated search has `move_seconds` of 30, 60 or 86400, or
    /// `initial_seconds` of 300 with `increment_seconds` of 2.
    clock: Option<ClockRequest>,
    /// Whether the result changes ratings. A token may ask for that only on the 8x8 board.
    rated: Option<bool>,
    /// Any name of yours, such as a room or a region. Only searches with the same one are paired.
    /// Under fair play, a token's rated search names none.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 128)]
    pool: Option<PoolName>,
    /// How far the opponent's rating may be from the player's. It widens by 10 for each second of the
    /// search, and both players' ranges must hold. A player with no rating counts as 1500.
    #[schema(minimum = 0, maximum = 10_000)]
    rating_range: Option<i64>,
    /// An arena that the player has entered. The game then has the arena's board, clock and `rated`,
    /// so give none of those, and no `pool`.
    #[schema(value_type = Option<Uuid>)]
    tournament_id: Option<TournamentId>,
}

/// Search for an opponent
///
/// Joins the oldest search with the same board, clock, `rated` and `pool`, or opens a waiting game.
/// Two players are never paired if either has blocked the other, or if fair play forbids it. In an arena
/// only its own limit for a pair counts.
///
/// A search expires after 60 seconds. Repeat the request to renew it: the answer is the same waiting
/// game or, for 60 seconds after a match, the game that it became, unless that has ended. A player has
/// one search, so a request with other settings replaces it. If a repeat finds a partner who
/// waits too, the answer is that player's game, and the player's own is aborted as `cancelled`.
#[utoipa::path(
    tag = "Matchmaking",
    request_body(content = SearchRequest, examples(
        ("1_first" = (summary = "One player searches", value = json!({"player_id": "42", "clock": {"move_seconds": 30}}))),
        ("2_second" = (summary = "Another finds them", value = json!({"player_id": "43", "clock": {"move_seconds": 30}}))),
    )),
    responses(
        (status = 201, description = "A new waiting game.", body = GameView, headers(
            ("X-Out-Of-Opponents" = bool, description = "In an arena, with 200 too: others are searching, but the player has used up their games against all of them."),
        )),
        (status = 200, description = "An active game, or the player's renewed search.", body = GameView),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::PlayersTakingSeats)),
        ("x-error-codes" = json!([Code::Suspended, Code::TooManyGames, Code::NotFound, Code::TournamentNotRunning])),
    ),
)]
#[post("/v1/matchmaking")]
pub async fn start_search(
    matchmaking: Data<Matchmaking>,
    caller: Caller,
    body: Body<SearchRequest>,
) -> Result {
    let SearchRequest { player_id, board, clock, rated, pool, rating_range, tournament_id } =
        body.fields;
    let rating_range =
        rating_range.map(|range| within("rating_range", range, 0..=10_000)).transpose()?;
    if let Some(arena) = tournament_id {
        if board.is_some() || clock.is_some() || rated.is_some() || pool.is_some() {
            return Err(Problem::invalid(
                "tournament_id: the arena sets the terms, so give no board, clock, rated or pool",
            ));
        }
        let found = matchmaking.search_arena(&caller, player_id, arena, rating_range).await?;
        let mark = found.is_out_of_opponents.then_some(HeaderValue::from_static("true"));
        let mut response = answer::either(&caller, found);
        if let Some(mark) = mark {
            response.headers_mut().insert(OUT_OF_OPPONENTS, mark);
        }
        return Ok(response);
    }
    let terms = Terms {
        size: BoardRequest::size(board)?,
        clock: ClockRequest::clock(clock)?,
        rated: rated.unwrap_or(false),
        pool,
        arena: None,
    };
    Ok(answer::either(&caller, matchmaking.search(&caller, player_id, terms, rating_range).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Searcher {
    /// The player. A token implies its own.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128, example = "44")]
    player_id: Option<PlayerId>,
}

/// Cancel a search
///
/// If the search became a game in the last 60 seconds, the answer names that game.
#[utoipa::path(
    tag = "Matchmaking",
    params(Searcher),
    responses((status = 204, description = "The player has no search now.")),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::AlreadyMatched])),
    ),
)]
#[delete("/v1/matchmaking")]
pub async fn cancel_search(
    matchmaking: Data<Matchmaking>,
    caller: Caller,
    query: Query<Searcher>,
) -> Result {
    matchmaking.cancel(&caller, query.0.player_id).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub fn register(routes: &mut Routes<'_>) {
    routes.add(start_search).add(cancel_search);
}
