use super::filter::StatsFilter;
use super::table::{Format, whole_csv};
use crate::game::{GameId, Rating, Time};
use crate::http::code::Code;
use crate::http::input::{Paging, PlayerPath, Query};
use crate::http::problem::Result;
use crate::service::auth::AccessPolicy;
use crate::service::stats::Stats;
use crate::store::stats::players::RatingStep;
use crate::view::{Timestamp, two_decimals};
use actix_web::get;
use actix_web::web::Data;
use futures_util::TryStreamExt;
use serde::Serialize;
use utoipa::ToSchema;

/// A Glicko-2 rating, to two decimals.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = Rating)]
pub struct RatingView {
    /// The strength. Everyone starts from 1500.
    value: f64,
    /// How uncertain that is. It shrinks with games, and grows with idle days.
    deviation: f64,
    /// Whether the deviation is 110 or more. Such a rating is not ranked.
    provisional: bool,
}

impl RatingView {
    pub fn at(rating: Rating, now: Time) -> Self {
        Self::new(rating.value, rating.deviation_at(now))
    }

    fn new(value: f64, deviation: f64) -> Self {
        Self {
            value: two_decimals(value),
            deviation: two_decimals(deviation),
            provisional: Rating::is_provisional(deviation),
        }
    }
}

/// What one rated game, or its voiding, did to a player's rating.
#[derive(Default, Serialize, ToSchema)]
struct RatingChange {
    /// The game.
    #[schema(value_type = Uuid)]
    game_id: GameId,
    /// When it ended, or in a voiding when it was voided.
    #[schema(value_type = String, format = DateTime)]
    ended_at: Timestamp,
    /// The rating after it.
    rating: RatingView,
    /// How much the value rose, or if negative fell.
    change: f64,
    /// Whether this row is the correction for a voided game.
    voided: bool,
}

impl RatingChange {
    fn all(steps: Vec<RatingStep>) -> Vec<Self> {
        let change = |step: RatingStep| Self {
            game_id: step.game_id,
            ended_at: Timestamp(step.ended_at),
            rating: RatingView::new(step.value, step.deviation),
            change: two_decimals(step.change),
            voided: step.voided,
        };
        steps.into_iter().map(change).collect()
    }
}

/// A page of a player's rating history.
#[derive(Serialize, ToSchema)]
struct RatingChangeList {
    /// Newest first.
    data: Vec<RatingChange>,
    /// The `cursor` of the next page, or null after the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List a player's ratings
///
/// The rating after each rated game and each voiding of one, newest first.
#[utoipa::path(
    tag = "Statistics",
    params(PlayerPath, StatsFilter, Paging, Format),
    responses((status = 200, description = "A page of ratings.", content((RatingChangeList = "application/json"), (String = "text/csv")))),
    extensions(
        ("x-access" = json!(AccessPolicy::Players)),
        ("x-error-codes" = json!([Code::PlayerNotFound])),
    ),
)]
#[get("/v1/players/{id}/ratings")]
pub async fn list_ratings(
    stats: Data<Stats>,
    path: PlayerPath,
    filter: Query<StatsFilter>,
    paging: Query<Paging>,
    format: Query<Format>,
) -> Result {
    let (filter, cursor) = (filter.0.checked()?, paging.0.cursor()?);
    if format.0.is_whole_csv(&paging.0) {
        let parts = stats.all_ratings(&path.id, filter, cursor).await?;
        return Ok(whole_csv("ratings", &RatingChange::default(), parts.map_ok(RatingChange::all)));
    }
    let page = stats.ratings(&path.id, &filter, cursor, paging.0.limit()?).await?;
    let list = RatingChangeList {
        data: RatingChange::all(page.items),
        next_cursor: Paging::encode(page.next),
    };
    Ok(format.0.list("ratings", &list, &RatingChange::default()))
}
