use crate::game::Kind;
use crate::http::input::{board_side, check_calendar, moment};
use crate::http::problem::{Problem, Result};
use crate::store::games::Moment;
use crate::store::stats::Filter;
use chrono::NaiveDate;
use serde::Deserialize;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct StatsFilter {
    /// Only games of this kind.
    #[param(inline)]
    kind: Option<Kind>,
    /// Only rated games, or only unrated ones.
    rated: Option<bool>,
    /// Only boards with this many rows of boxes.
    #[param(minimum = 1, maximum = 32)]
    box_rows: Option<i64>,
    /// Only boards with this many columns of boxes.
    #[param(minimum = 1, maximum = 32)]
    box_cols: Option<i64>,
    /// Only games that ended on this day or later, in the database's time zone.
    #[param(format = Date)]
    since: Option<String>,
    /// Only games that ended before this day, in the database's time zone.
    #[param(format = Date)]
    until: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Days {
    /// From this day on, in the database's time zone.
    #[param(format = Date)]
    since: Option<String>,
    /// Before this day, in the database's time zone.
    #[param(format = Date)]
    until: Option<String>,
}

impl Days {
    pub fn checked(&self) -> Result<[Option<NaiveDate>; 2]> {
        let (since, until) =
            (day("since", self.since.as_deref())?, day("until", self.until.as_deref())?);
        if since.zip(until).is_some_and(|(since, until)| since > until) {
            return Err(Problem::invalid("since: must not be after until"));
        }
        Ok([since, until])
    }
}

impl StatsFilter {
    pub fn checked(&self) -> Result<Filter> {
        let [since, until] =
            Days { since: self.since.clone(), until: self.until.clone() }.checked()?;
        Ok(Filter {
            kind: self.kind,
            rated: self.rated,
            box_rows: board_side("box_rows", self.box_rows)?,
            box_cols: board_side("box_cols", self.box_cols)?,
            since,
            until,
        })
    }
}

fn day(field: &str, text: Option<&str>) -> Result<Option<NaiveDate>> {
    text.map(|text| check_calendar(field, text)).transpose()?;
    match moment(field, text) {
        Ok(None) => Ok(None),
        Ok(Some(Moment::Day(day))) => Ok(Some(day)),
        _ => Err(Problem::invalid(format!(
            "{field}: must be a real date such as 2026-12-25, with no time"
        ))),
    }
}
