//! Dates and times in records and filters.

use super::text::{plain, quoted, trimmed, word};
use crate::game::Time;
use chrono::format::{Item, Parsed, StrftimeItems, parse_and_remainder};
use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::Tz;
use std::ops::Range;
use std::str::FromStr;

const PERSIAN_YEARS: Range<i32> = 1300..1500;

/// Each is tried, and a date that two of them read as different days is refused.
const DATE_FORMS: [&str; 16] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y%m%d",
    "%Y年%m月%d日",
    "%d %B %Y",
    "%d-%B-%Y",
    "%a, %d %B %Y",
    "%B %d, %Y",
    "%B %d %Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d.%m.%Y",
    "%m.%d.%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
];
const TIME_FORMS: [&str; 5] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f %p", "%I:%M %p", "%H%M%S"];
const ZONE_FORMS: [&str; 5] = ["", " %#z", " UTC", " GMT", " %z UTC"];

/// How a file's dates are to be read.
#[derive(Clone, Debug, Default)]
pub struct Dates {
    pub format: Option<DateFormat>,
    pub calendar: Calendar,
    /// The database's time zone, if it is one that chrono-tz knows.
    pub zone: Option<Tz>,
}

/// `persian` is the Solar Hijri calendar.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Deserialize,
    utoipa::ToSchema,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Calendar {
    #[default]
    Gregorian,
    Persian,
}

/// A `strftime` form.
#[derive(Clone, Debug)]
pub struct DateFormat(String);

impl FromStr for DateFormat {
    type Err = &'static str;

    fn from_str(form: &str) -> Result<Self, Self::Err> {
        if !form.contains('%') || StrftimeItems::new(form).any(|item| item == Item::Error) {
            return Err("must be a strftime form, such as %d/%m/%Y %H:%M");
        }
        Ok(Self(form.to_owned()))
    }
}

/// The zone that Postgres has under this name.
pub fn time_zone(name: &str) -> Option<Tz> {
    name.trim_start_matches("posix/").parse().ok()
}

impl Dates {
    /// A time with no zone is in the database's, and a date alone is noon there.
    pub(super) fn read(&self, cell: &str) -> Result<Time, String> {
        let text: String = trimmed(cell).chars().map(plain).collect();
        let readings = match &self.format {
            Some(DateFormat(form)) if text.parse::<Time>().is_err() => {
                Vec::from_iter(whole(Parsed::new(), &text, form))
            }
            _ => usual_readings(&text.to_uppercase()),
        };
        let mut times = Vec::new();
        for parsed in readings {
            times.extend(
                self.time_of(&parsed).map_err(|cause| format!("{} {cause}", quoted(cell)))?,
            );
        }
        times.dedup();
        let cause = match times[..] {
            [time] => return Ok(time),
            [] => "is not a date that dotbox understands",
            _ => "could mean two days",
        };
        Err(format!(
            "{} {cause}; give its form with --date-format or date_format=, such as '%d/%m/%Y %H:%M'",
            quoted(cell)
        ))
    }

    /// `None` if there is no such day.
    fn time_of(&self, parsed: &Parsed) -> Result<Option<Time>, &'static str> {
        if let Some(seconds) = parsed.timestamp() {
            return Ok(Time::from_timestamp_secs(seconds));
        }
        let day = match (self.calendar, parsed.year().is_some_and(|it| PERSIAN_YEARS.contains(&it)))
        {
            (Calendar::Gregorian, false) => parsed.to_naive_date().ok(),
            (Calendar::Persian, true) => persian_day(parsed),
            (Calendar::Gregorian, true) => {
                return Err(
                    "has a Persian or Hijri year; for the Solar Hijri calendar give --calendar persian or calendar=persian",
                );
            }
            (Calendar::Persian, false) => {
                return Err("has no year of the Solar Hijri calendar, from 1300 to 1499");
            }
        };
        let time = match parsed.hour_mod_12() {
            Some(_) => parsed.to_naive_time().ok(),
            None => NaiveTime::from_hms_opt(12, 0, 0),
        };
        let Some(local) = day.zip(time).map(|(day, time)| day.and_time(time)) else {
            return Ok(None);
        };
        Ok(match parsed.to_fixed_offset() {
            Ok(offset) => in_zone(local, &offset),
            Err(_) => in_zone(
                local,
                &self.zone.ok_or(
                    "needs a zone, since dotbox does not know the rules of the database's",
                )?,
            ),
        })
    }
}

/// A time that the clocks skipped is taken as an hour later, and one that they repeated as the first.
fn in_zone(local: NaiveDateTime, zone: &impl TimeZone) -> Option<Time> {
    let time = |local| Some(zone.from_local_datetime(&local).earliest()?.to_utc());
    time(local).or_else(|| time(local.checked_add_signed(TimeDelta::hours(1))?))
}

fn persian_day(parsed: &Parsed) -> Option<NaiveDate> {
    let [month, day] = [parsed.month(), parsed.day()].map(|it| u8::try_from(it?).ok());
    let date = icu_calendar::Date::try_new_persian(parsed.year()?, month?, day?).ok()?;
    NaiveDate::from_num_days_from_ce_opt(date.to_rata_die().to_i64_date().try_into().ok()?)
}

fn usual_readings(text: &str) -> Vec<Parsed> {
    // With fewer digits, `2024111` could be in January or in November.
    let has_eight_digits = text.bytes().take_while(u8::is_ascii_digit).count() >= 8;
    let reading = |form: &str| {
        let (date, rest) = start(Parsed::new(), text, form)?;
        date.year().filter(|year| (1000..=9999).contains(year))?;
        let time = rest.trim_start_matches(|c: char| c.is_whitespace() || c == 'T' || c == ',');
        if rest.is_empty() {
            return Some(date);
        }
        let mut times = TIME_FORMS
            .iter()
            .filter(|_| time != rest)
            .filter_map(|form| start(date.clone(), time, form));
        times.find_map(|(time, zone)| {
            let mut parsed = ZONE_FORMS.iter().find_map(|form| whole(time.clone(), zone, form))?;
            if parsed.offset().is_none() && !zone.is_empty() {
                parsed.set_offset(0).ok()?;
            }
            Some(parsed)
        })
    };
    DATE_FORMS
        .into_iter()
        .filter(|form| *form != "%Y%m%d" || has_eight_digits)
        .filter_map(reading)
        .collect()
}

/// Adds the start of `text` to what has been parsed, and returns the rest too.
fn start<'a>(mut parsed: Parsed, text: &'a str, form: &str) -> Option<(Parsed, &'a str)> {
    let rest = parse_and_remainder(&mut parsed, text, StrftimeItems::new(form)).ok()?;
    Some((parsed, rest))
}

fn whole(parsed: Parsed, text: &str, form: &str) -> Option<Parsed> {
    start(parsed, text, form).filter(|(_, rest)| rest.is_empty()).map(|(parsed, _)| parsed)
}

/// Refuses a filter's date whose year is of the Persian or the Hijri calendar, which would else pass for one
/// six centuries ago.
pub fn check_calendar(text: &str) -> Result<(), &'static str> {
    let is_persian_year = |part: &str| {
        part.len() == 4 && part.parse().is_ok_and(|year| PERSIAN_YEARS.contains(&year))
    };
    let text = word(text);
    let date = text.split(['t', ' ']).next().unwrap_or_default();
    if date.split(['-', '/', '.']).any(is_persian_year) {
        return Err(
            "this is a Persian or Hijri date; give it in the Gregorian calendar, such as 2026-12-25",
        );
    }
    Ok(())
}
