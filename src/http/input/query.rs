use super::{lenient, within};
use crate::game::Time;
use crate::http::problem::{Problem, Result};
use crate::rules::Size;
use crate::store::games::Moment;
use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use chrono::{DateTime, Datelike, NaiveDate};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::borrow::Cow;
use std::future::{Ready, ready};
use std::str::FromStr;
use utoipa::IntoParams;

const DEFAULT_LIMIT: i64 = 50;
const MAX_LIMIT: u8 = 200;
/// The longest that a long poll may ask to `wait`.
pub const MAX_WAIT_SECONDS: u64 = 60;
/// The query parameter that takes a token, for clients that cannot set a header.
pub const TOKEN_PARAMETER: &str = "token";

/// Some of the query's parameters. The gate has refused those that the route does not declare.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(lenient::from_texts(&texts(request)).map(Self))
    }
}

pub fn query_pairs(request: &HttpRequest) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
    url::form_urlencoded::parse(request.query_string().as_bytes())
}

fn texts(request: &HttpRequest) -> Value {
    Value::Object(
        query_pairs(request).map(|(name, text)| (name.into_owned(), text.into())).collect(),
    )
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items to return.
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

impl Paging {
    pub const fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    pub const fn is_asked_for(&self) -> bool {
        self.limit.is_some() || self.cursor.is_some()
    }

    pub fn limit(&self) -> Result<u8> {
        within("limit", self.limit.unwrap_or(DEFAULT_LIMIT), 1..=MAX_LIMIT)
    }

    pub fn cursor<C: DeserializeOwned>(&self) -> Result<Option<C>> {
        let decode = |text| serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(text).ok()?).ok();
        let decoded = self.cursor.as_deref().map(decode);
        decoded
            .map(|cursor| {
                cursor.ok_or_else(|| Problem::invalid("cursor: must be a next_cursor of this list"))
            })
            .transpose()
    }

    pub fn encode(cursor: Option<impl Serialize>) -> Option<String> {
        Some(BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(&cursor?).ok()?))
    }
}

/// A `box_rows` or `box_cols` filter.
pub fn board_side(field: &str, boxes: Option<i64>) -> Result<Option<i16>> {
    boxes.map(|boxes| within(field, boxes, 1..=i16::from(Size::MAX_SIDE))).transpose()
}

/// A parameter that has one of `names`, or several between commas.
pub fn keywords<T: FromStr>(field: &str, list: Option<&str>, names: &[&str]) -> Result<Vec<T>> {
    let wrong = |_| {
        Problem::invalid(format!(
            "{field}: must be one of {}, or several between commas",
            names.join(", ")
        ))
    };
    list.into_iter()
        .flat_map(|list| list.split(','))
        .map(|name| name.trim().to_ascii_lowercase().parse().map_err(wrong))
        .collect()
}

pub fn check_calendar(field: &str, date: &str) -> Result<()> {
    crate::record::check_calendar(date)
        .map_err(|cause| Problem::invalid(format!("{field}: {cause}")))
}

/// A `since` or `until` parameter.
pub fn moment(field: &str, text: Option<&str>) -> Result<Option<Moment>> {
    let Some(text) = text else { return Ok(None) };
    check_calendar(field, text)?;
    // An offset's `+` that was not percent-encoded arrives as a space.
    let time = DateTime::parse_from_rfc3339(text)
        .or_else(|_| DateTime::parse_from_rfc3339(&text.replace(' ', "+")));
    let day = NaiveDate::parse_from_str(text, "%Y-%m-%d")
        .ok()
        .filter(|day| (1..=9999).contains(&day.year()));
    let moment = time.ok().map(|time| Moment::Time(time.to_utc())).or(day.map(Moment::Day));
    moment.map(Some).ok_or_else(|| {
        Problem::invalid(format!("{field}: must be a real date such as 2026-12-25, or a time such as 2026-12-25T10:00:00Z"))
    })
}

/// To the microsecond, as Postgres stores it.
pub fn time_with_zone(field: &str, text: &str) -> Result<Time> {
    check_calendar(field, text)?;
    let time = DateTime::parse_from_rfc3339(text)
        .ok()
        .and_then(|it| Time::from_timestamp_micros(it.timestamp_micros()));
    time.ok_or_else(|| {
        Problem::invalid(format!(
            "{field}: must be a time with its zone, such as 2027-01-01T20:00:00+03:30"
        ))
    })
}
