use crate::game::{GameId, Kind, PlayerId, Status, Time, TournamentId};
use crate::http::input::{Paging, Query, board_side, keywords, moment};
use crate::http::problem::{Problem, Result};
use crate::http::routes::answer::{self, IfNoneMatchHeader};
use crate::service::auth::{AccessPolicy, Caller, VisibleGame};
use crate::service::games::Games;
use crate::store::games::Filter;
use crate::view::GameView;
use actix_web::web::Data;
use actix_web::{HttpRequest, get};
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GameFilter {
    /// Only games that this player is seated in or invited to. A token implies its own player.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128)]
    player_id: Option<PlayerId>,
    /// With `player_id`: only games against this player.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128)]
    opponent_id: Option<PlayerId>,
    /// With `player_id`: only games in which that player is, or is not, on turn.
    to_move: Option<bool>,
    /// Only games with any of these statuses.
    #[param(value_type = Option<Vec<Status>>, style = Form, explode = false, min_items = 1)]
    status: Option<String>,
    /// Only games of this kind.
    #[param(inline)]
    kind: Option<Kind>,
    /// Only rated games, or only unrated ones.
    rated: Option<bool>,
    /// Only voided games, or only the others.
    voided: Option<bool>,
    /// With `metadata_value`: only games whose `metadata` has this entry. Not for tokens.
    metadata_key: Option<String>,
    /// The entry's value, exactly.
    metadata_value: Option<String>,
    /// Only boards with this many rows of boxes.
    #[param(minimum = 1, maximum = 32)]
    box_rows: Option<i64>,
    /// Only boards with this many columns of boxes.
    #[param(minimum = 1, maximum = 32)]
    box_cols: Option<i64>,
    /// From this moment on: an RFC 3339 time, or a date in the database's time zone.
    since: Option<String>,
    /// Before this moment: an RFC 3339 time, or a date in the database's time zone.
    until: Option<String>,
}

impl GameFilter {
    pub fn checked(self) -> Result<Filter> {
        let metadata = match (self.metadata_key, self.metadata_value) {
            (None, None) => None,
            (Some(key), Some(value)) if !key.contains('\0') && !value.contains('\0') => {
                Some([key, value])
            }
            _ => {
                return Err(Problem::invalid(
                    "metadata_key: give it with metadata_value, and neither with a NUL",
                ));
            }
        };
        Ok(Filter {
            metadata,
            player: self.player_id,
            opponent: self.opponent_id,
            to_move: self.to_move,
            statuses: keywords("status", self.status.as_deref(), &STATUSES)?,
            kind: self.kind,
            rated: self.rated,
            voided: self.voided,
            box_rows: board_side("box_rows", self.box_rows)?,
            box_cols: board_side("box_cols", self.box_cols)?,
            since: moment("since", self.since.as_deref())?,
            until: moment("until", self.until.as_deref())?,
            ..Filter::default()
        })
    }
}

const STATUSES: [&str; 4] = ["waiting", "active", "finished", "aborted"];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ListFilter {
    /// With `player_id`: only invitations that wait for that player, or only the other games.
    invited: Option<bool>,
    /// With `true`, the lobby: the `listed` games that wait. A token sees everyone's, as an outsider,
    /// except those of players whom its player has blocked, or who have blocked them.
    open: Option<bool>,
    /// Only this tournament's games. An entrant's token sees them all, those of others as an outsider.
    #[param(value_type = Option<Uuid>)]
    tournament_id: Option<TournamentId>,
    /// `created` by default. `ended` lists one player's ended games, the last to end first; `since` and `until` then go by the ending.
    #[param(inline)]
    order: Option<Order>,
}

#[derive(Deserialize, PartialEq, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Order {
    Created,
    Ended,
}

/// A page of games.
#[derive(Serialize, ToSchema)]
struct GameList<'a> {
    /// Newest first.
    data: Vec<GameView<'a>>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List games
///
/// Newest first, with `since` and `until` on `created_at`. Paging never skips or repeats a game that
/// existed when it began. A token lists only its own player's games, invitations included, or else
/// the lobby, or the games of a tournament that its player has entered.
#[utoipa::path(
    tag = "Games",
    params(GameFilter, ListFilter, Paging, IfNoneMatchHeader),
    responses(
        (status = 200, description = "A page of games.", body = GameList, headers(("ETag" = String, description = "For `If-None-Match`."))),
        (status = 304, description = "The page has not changed."),
    ),
    extensions(("x-access" = json!(AccessPolicy::Players))),
)]
#[get("/v1/games")]
pub async fn list_games(
    games: Data<Games>,
    caller: Caller,
    filter: Query<GameFilter>,
    listing: Query<ListFilter>,
    paging: Query<Paging>,
    request: HttpRequest,
) -> Result {
    let filter = Filter {
        invited: listing.0.invited,
        open: listing.0.open == Some(true),
        tournament: listing.0.tournament_id,
        ..filter.0.checked()?
    };
    let (found, next_cursor) = if listing.0.order == Some(Order::Ended) {
        let cursor = paging.0.cursor::<(i64, GameId)>()?;
        // Any time that Postgres can hold will do for a cursor that somebody has made up.
        let time = |micros: i64| {
            Time::UNIX_EPOCH + TimeDelta::microseconds(micros.clamp(-(1 << 57), 1 << 60))
        };
        let page = games
            .list_ended(&caller, filter, cursor.map(|(at, id)| (time(at), id)), paging.0.limit()?)
            .await?;
        (page.items, Paging::encode(page.next.map(|(at, id)| (at.timestamp_micros(), id))))
    } else {
        let page = games.list(&caller, filter, paging.0.cursor()?, paging.0.limit()?).await?;
        (page.items, Paging::encode(page.next))
    };
    let data = found.iter().map(VisibleGame::view).collect();
    Ok(answer::unless_known(&request, &GameList { data, next_cursor }))
}
