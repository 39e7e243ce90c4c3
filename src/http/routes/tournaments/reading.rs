use crate::game::PlayerId;
use crate::http::code::Code;
use crate::http::input::{Paging, Query, TournamentPath, keywords};
use crate::http::problem::Result;
use crate::http::routes::answer::{self, IfNoneMatchHeader};
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::tournaments::Tournaments;
use crate::tournament::Status;
use crate::view::TournamentView;
use actix_web::web::Data;
use actix_web::{HttpRequest, get};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

const STATUSES: [&str; 4] = ["open", "running", "finished", "cancelled"];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TournamentFilter {
    /// Only tournaments with any of these statuses.
    #[param(value_type = Option<Vec<Status>>, style = Form, explode = false, min_items = 1)]
    status: Option<String>,
    /// Only those that this player has entered. A token may name only its own.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128)]
    player_id: Option<PlayerId>,
}

/// A page of tournaments.
#[derive(Serialize, ToSchema)]
struct TournamentList<'a> {
    /// Newest first.
    data: Vec<TournamentView<'a>>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List tournaments
///
/// Newest first. Every player's token sees them all.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentFilter, Paging, IfNoneMatchHeader),
    responses(
        (status = 200, description = "A page of tournaments.", body = TournamentList, headers(("ETag" = String, description = "For `If-None-Match`."))),
        (status = 304, description = "The page has not changed."),
    ),
    extensions(("x-access" = json!(AccessPolicy::Players))),
)]
#[get("/v1/tournaments")]
pub async fn list_tournaments(
    tournaments: Data<Tournaments>,
    caller: Caller,
    Query(filter): Query<TournamentFilter>,
    Query(paging): Query<Paging>,
    request: HttpRequest,
) -> Result {
    let statuses = keywords("status", filter.status.as_deref(), &STATUSES)?;
    let page = tournaments
        .list(&caller, &statuses, filter.player_id, paging.cursor()?, paging.limit()?)
        .await?;
    let data = page.items.iter().map(|it| TournamentView::new(it, caller.own_audience())).collect();
    Ok(answer::unless_known(
        &request,
        &TournamentList { data, next_cursor: Paging::encode(page.next) },
    ))
}

/// Get a tournament
///
/// Its terms, and how far it has come.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentPath, IfNoneMatchHeader),
    responses(
        (status = 200, description = "The tournament.", body = TournamentView, headers(("ETag" = String, description = "For `If-None-Match`."))),
        (status = 304, description = "It has not changed."),
    ),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::NotFound])),
    ),
)]
#[get("/v1/tournaments/{id}")]
pub async fn get_tournament(
    tournaments: Data<Tournaments>,
    caller: Caller,
    path: TournamentPath,
    request: HttpRequest,
) -> Result {
    Ok(answer::unless_known(
        &request,
        &TournamentView::new(&tournaments.get(path.id).await?, caller.own_audience()),
    ))
}
