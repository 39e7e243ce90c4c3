use super::accounts::PlayerView;
use crate::game::Text;
use crate::http::input::{Paging, Query};
use crate::http::problem::Result;
use crate::http::routes::stats::table::{Format, whole_csv};
use crate::service::auth::AccessPolicy;
use crate::service::players::Players;
use crate::store::players::directory::Listed;
use crate::view::Timestamp;
use actix_web::get;
use actix_web::web::Data;
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// An id, or the beginning of a name. Letter case, accents, spaces, half-spaces and the Arabic or Persian form of a letter make no difference to a name.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128)]
    q: Option<Text<128>>,
}

/// A player, and how much they have played.
#[derive(Serialize, ToSchema)]
struct ListedPlayer {
    #[serde(flatten)]
    player: PlayerView,
    /// Their finished games, without any that were voided.
    games: i64,
    /// When the first of those ended.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    first_played_at: Option<Timestamp>,
    /// When the last of those ended.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    last_played_at: Option<Timestamp>,
}

/// A page of players.
#[derive(Serialize, ToSchema)]
struct PlayerList {
    /// Newest first, or as `q` finds them.
    data: Vec<ListedPlayer>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

impl From<Listed> for ListedPlayer {
    fn from(listed: Listed) -> Self {
        Self {
            player: PlayerView::new(listed.id, listed.player),
            games: listed.games,
            first_played_at: listed.first_played_at.map(Timestamp),
            last_played_at: listed.last_played_at.map(Timestamp),
        }
    }
}

fn columns() -> Value {
    let names = [
        "player_id",
        "name",
        "created_at",
        "suspended",
        "suspended_until",
        "games",
        "first_played_at",
        "last_played_at",
    ];
    names.into_iter().map(|name| (name, json!(null))).collect()
}

/// List or find players
///
/// Newest first. With `q`, the player who has that id comes first, and then those whose names begin so, by name.
#[utoipa::path(
    tag = "Staff",
    params(Search, Paging, Format),
    responses((status = 200, description = "A page of players.", content((PlayerList = "application/json"), (String = "text/csv")))),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/players")]
pub async fn list_players(
    players: Data<Players>,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
    Query(format): Query<Format>,
) -> Result {
    let search = search.q.as_ref().map(Text::as_str);
    let cursor = paging.cursor::<(String, i64)>()?.map(|(name, key)| (name.replace('\0', ""), key));
    if format.is_whole_csv(&paging) {
        let parts = players.list_all(search.map(str::to_owned), cursor);
        let rows = parts.map_ok(|rows| Vec::from_iter(rows.into_iter().map(ListedPlayer::from)));
        return Ok(whole_csv("players", &columns(), rows));
    }
    let page = players.list(search, cursor, paging.limit()?).await?;
    let data = page.items.into_iter().map(ListedPlayer::from).collect();
    Ok(format.list(
        "players",
        &PlayerList { data, next_cursor: Paging::encode(page.next) },
        &columns(),
    ))
}
