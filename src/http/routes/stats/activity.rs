use super::filter::Days;
use super::table::Format;
use crate::http::input::Query;
use crate::http::problem::Result;
use crate::service::auth::AccessPolicy;
use crate::service::stats::Stats;
use crate::store::stats::activity::{Activity, Period};
use actix_web::get;
use actix_web::web::Data;
use chrono::{NaiveDate, Weekday};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Periods {
    /// `day` by default.
    #[param(inline)]
    period: Option<Length>,
    /// The first day of a week. `monday` by default.
    #[param(inline)]
    week_starts: Option<WeekStart>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Length {
    Day,
    Week,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum WeekStart {
    Monday,
    Saturday,
    Sunday,
}

/// The players of one day or week.
#[derive(Default, Serialize, ToSchema)]
struct PeriodPlayers {
    /// The period's first day, in the database's time zone.
    date: NaiveDate,
    /// The players who finished a game in it.
    active: i64,
    /// Those of them who had finished none before it.
    new: i64,
    /// Those of them who were also active in the period before.
    retained: i64,
}

/// Players by day or by week.
#[derive(Serialize, ToSchema)]
struct PeriodPlayersList {
    /// Oldest first.
    data: Vec<PeriodPlayers>,
}

/// List active, new and returning players
///
/// A row for each period in which a player finished a game. A week that `since` or `until` cuts is counted whole.
/// With many players the figures may lag by 45 seconds.
#[utoipa::path(
    tag = "Statistics",
    params(Periods, Days, Format),
    responses((status = 200, description = "The periods.", content((PeriodPlayersList = "application/json"), (String = "text/csv")))),
    extensions(("x-access" = json!(AccessPolicy::Keys))),
)]
#[get("/v1/stats/players")]
pub async fn list_player_activity(
    stats: Data<Stats>,
    Query(periods): Query<Periods>,
    Query(days): Query<Days>,
    Query(format): Query<Format>,
) -> Result {
    let period = match (periods.period, periods.week_starts) {
        (None | Some(Length::Day), _) => Period::Day,
        (_, None | Some(WeekStart::Monday)) => Period::Week(Weekday::Mon),
        (_, Some(WeekStart::Saturday)) => Period::Week(Weekday::Sat),
        (_, Some(WeekStart::Sunday)) => Period::Week(Weekday::Sun),
    };
    let row = |Activity { first_day, active, new, retained }| PeriodPlayers {
        date: first_day,
        active,
        new,
        retained,
    };
    let data = stats.activity(period, days.checked()?).await?.into_iter().map(row).collect();
    Ok(format.list("players", &PeriodPlayersList { data }, &PeriodPlayers::default()))
}
