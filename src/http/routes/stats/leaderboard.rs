use super::filter::StatsFilter;
use super::players::TallyView;
use super::ratings::RatingView;
use super::table::{Format, whole_csv};
use crate::game::{Name, PlayerId, Time};
use crate::http::code::Code;
use crate::http::input::{Paging, Query};
use crate::http::problem::Result;
use crate::service::auth::{AccessPolicy, Caller};
use crate::service::stats::{LeaderboardPage, Ranked, Start, Stats};
use crate::store::stats::leaderboard::{RankBy, RankCursor};
use actix_web::get;
use actix_web::web::Data;
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct LeaderboardQuery {
    /// `rating` by default. Only `wins` takes the filters.
    #[param(inline)]
    by: Option<RankBy>,
    /// A player's id. The page then has that player in its middle, or is empty if they are unranked.
    #[param(value_type = Option<String>, min_length = 1, max_length = 128)]
    around: Option<PlayerId>,
}

/// A player on a leaderboard, with their games against other players.
#[derive(Default, Serialize, ToSchema)]
struct LeaderboardRow {
    /// From 1. Ties share a rank, and the next rank skips as many.
    rank: i64,
    /// The player's id.
    player_id: String,
    /// The player's name.
    #[schema(value_type = Option<String>, required)]
    name: Option<Name>,
    #[serde(flatten)]
    tally: TallyView,
    /// Null before the first rated game.
    #[schema(required)]
    rating: Option<RatingView>,
}

impl LeaderboardRow {
    fn all(rows: Vec<Ranked>, now: Time) -> Vec<Self> {
        let row = |Ranked { rank, profile }| Self {
            rank,
            player_id: profile.id.as_str().to_owned(),
            name: profile.name,
            tally: profile.tally.into(),
            rating: profile.rating.map(|rating| RatingView::at(rating, now)),
        };
        rows.into_iter().map(row).collect()
    }
}

/// A page of a leaderboard.
#[derive(Serialize, ToSchema)]
struct Leaderboard {
    /// Best first.
    data: Vec<LeaderboardRow>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
    /// The `cursor` of the page above, or null at the top.
    #[schema(required)]
    previous_cursor: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum Cursor {
    From(RankCursor),
    Above { above: RankCursor },
}

/// Get a leaderboard
///
/// Only games between two players count, and a provisional rating is not ranked. For a weekly board,
/// send `by=wins` with `since`.
///
/// A board with no filter is exact at once. A large one with a filter may lag by up to 45 seconds.
/// Ranks move between pages as games end. To get the whole board as of one moment, send `format=csv` and no `limit`.
#[utoipa::path(
    tag = "Statistics",
    params(LeaderboardQuery, StatsFilter, Paging, Format),
    responses((status = 200, description = "A page of players.", content((Leaderboard = "application/json"), (String = "text/csv")))),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/leaderboard")]
pub async fn get_leaderboard(
    stats: Data<Stats>,
    caller: Caller,
    query: Query<LeaderboardQuery>,
    filter: Query<StatsFilter>,
    paging: Query<Paging>,
    format: Query<Format>,
) -> Result {
    let start = match (paging.0.cursor()?, query.0.around) {
        (None, Some(player)) => Start::Around(player),
        (None, None) => Start::At(RankCursor::TOP),
        (Some(Cursor::From(cursor)), _) => Start::At(cursor),
        (Some(Cursor::Above { above }), _) => Start::Above(above),
    };
    let (by, filter) = (query.0.by.unwrap_or_default(), filter.0.checked()?);
    let shape = LeaderboardRow { rating: Some(RatingView::default()), ..LeaderboardRow::default() };
    if format.0.is_whole_csv(&paging.0) {
        let first = if let Start::At(cursor) = start { cursor } else { RankCursor::TOP };
        let (parts, now) = stats.whole_leaderboard(&caller, by, &filter, first).await?;
        let rows = parts.map_ok(move |rows| LeaderboardRow::all(rows, now));
        return Ok(whole_csv("leaderboard", &shape, rows));
    }
    let LeaderboardPage { page, previous, now } =
        stats.leaderboard(by, &filter, start, paging.0.limit()?).await?;
    let board = Leaderboard {
        data: LeaderboardRow::all(page.items, now),
        next_cursor: Paging::encode(page.next),
        previous_cursor: Paging::encode(previous.map(|above| Cursor::Above { above })),
    };
    Ok(format.0.list("leaderboard", &board, &shape))
}
