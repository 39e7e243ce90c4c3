//! The audit log, and signing staff out.

use crate::game::{GameId, PlayerId, Reason, StaffName, TournamentId};
use crate::http::headers::ALLOWED;
use crate::http::input::{NoBody, Paging, Query, path_segment};
use crate::http::problem::Result;
use crate::http::route_table::Routes;
use crate::service::auth::{AccessPolicy, Auth, Caller, Right};
use crate::service::players::Players;
use crate::store::audit_log::{Act, Entry, Filter};
use crate::view::Timestamp;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, delete, get};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub fn register(routes: &mut Routes<'_>) {
    routes.add(list_audit).add(sign_out_staff);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct AuditFilter {
    /// Only what this member of staff has done.
    #[param(value_type = Option<String>, min_length = 1, max_length = 64)]
    staff: Option<StaffName>,
    /// Only what was done to this player.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128)]
    player_id: Option<PlayerId>,
    /// Only what was done to this game.
    #[param(value_type = Option<Uuid>)]
    game_id: Option<GameId>,
    /// Only what was done in this tournament.
    #[param(value_type = Option<Uuid>)]
    tournament_id: Option<TournamentId>,
}

/// Something that the key or a member of staff has done.
#[derive(Serialize, ToSchema)]
struct AuditEntry {
    /// When it was done.
    #[schema(value_type = String, format = DateTime)]
    at: Timestamp,
    /// Who did it. Null for the API key.
    #[schema(value_type = Option<String>, required)]
    staff: Option<StaffName>,
    #[schema(schema_with = Act::schema)]
    action: Act,
    /// The player that it was done to. Null once they have been erased.
    #[schema(value_type = Option<String>, required)]
    player_id: Option<PlayerId>,
    /// The game that it was done to.
    #[schema(value_type = Option<Uuid>, required)]
    game_id: Option<GameId>,
    /// The tournament that it was done in.
    #[schema(value_type = Option<Uuid>, required)]
    tournament_id: Option<TournamentId>,
    /// The reason that was given. Erasing the player, or a player of the game, clears it.
    #[schema(value_type = Option<String>, required)]
    reason: Option<Reason>,
}

/// A page of the audit log.
#[derive(Serialize, ToSchema)]
struct AuditList {
    /// Newest first.
    data: Vec<AuditEntry>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List what staff have done
///
/// Each act that `action` lists is logged in the commit that does it, and only once if its request is repeated.
#[utoipa::path(
    tag = "Staff",
    params(AuditFilter, Paging),
    responses((status = 200, description = "A page of the log.", body = AuditList, headers(
        ("X-Allow" = String, description = "Which of `moderate` and `organise` the caller may do, with commas between them."),
    ))),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/audit")]
async fn list_audit(
    auth: Data<Auth>,
    caller: Caller,
    Query(filter): Query<AuditFilter>,
    Query(paging): Query<Paging>,
) -> Result {
    let filter = Filter {
        staff: filter.staff,
        player: filter.player_id,
        game: filter.game_id,
        tournament: filter.tournament_id,
    };
    let page = auth.audit_log(&filter, paging.cursor()?, paging.limit()?).await?;
    let entry = |Entry { at, staff, player, deed, .. }| AuditEntry {
        at: Timestamp(at),
        staff,
        action: deed.act,
        player_id: player,
        game_id: deed.game,
        tournament_id: deed.tournament,
        reason: deed.reason,
    };
    let rights = [(Right::Moderate, "moderate"), (Right::Organise, "organise")];
    let allowed: Vec<_> =
        rights.into_iter().filter(|(right, _)| caller.has(*right)).map(|it| it.1).collect();
    let list = AuditList {
        data: page.items.into_iter().map(entry).collect(),
        next_cursor: Paging::encode(page.next),
    };
    Ok(HttpResponse::Ok().insert_header((ALLOWED, allowed.join(","))).json(list))
}

/// Sign a member of staff out
///
/// Ends their tokens at once, on every instance.
#[utoipa::path(
    tag = "Staff",
    params(("name" = String, Path, description = "Your own name for them, percent-encoded.", min_length = 1, max_length = 64, example = "mina")),
    responses((status = 204, description = "They have no token now.")),
    extensions(("x-access" = json!(AccessPolicy::KeyOnly))),
)]
#[delete("/v1/staff/{name}/tokens")]
async fn sign_out_staff(
    players: Data<Players>,
    caller: Caller,
    request: HttpRequest,
    _: NoBody,
) -> Result {
    players.sign_out_staff(&caller, &path_segment(&request, "name")?).await?;
    Ok(HttpResponse::NoContent().finish())
}
