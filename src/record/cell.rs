//! Reading one value of a record.

use super::text::{self, number, quoted, word};
use super::{Dates, Result, bad};
use crate::game::Time;
use crate::rules::{Orientation, Seat};
use std::str::FromStr;

/// A field or a cell that may be absent, and its name for messages.
pub struct Cell<P>(pub P, pub Option<String>);

impl<P: std::fmt::Display> Cell<P> {
    pub fn parse<T>(
        &self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = &self.1 else { return Ok(None) };
        parse(text)
            .map(Some)
            .ok_or_else(|| bad(&self.0, format!("must be {expected}, not {}", quoted(text))))
    }

    pub fn number(&self) -> Result<Option<i64>> {
        self.parse("a whole number", number)
    }

    pub fn seat(&self) -> Result<Option<Seat>> {
        self.parse("1 or 2", |text| number(text)?.try_into().ok())
    }

    pub fn keyword<T: FromStr>(&self) -> Result<Option<T>> {
        self.parse("one of dotbox's words for it", |text| word(text).parse().ok())
    }

    pub fn flag(&self) -> Result<bool> {
        let parse = |text: &str| match word(text).as_str() {
            "true" | "t" | "yes" | "y" => Some(true),
            "false" | "f" | "no" | "n" => Some(false),
            _ => number(text).filter(|it| (0..=1).contains(it)).map(|it| it == 1),
        };
        Ok(self.parse("true or false", parse)? == Some(true))
    }

    pub fn time(&self, dates: &Dates) -> Result<Option<Time>> {
        match self
            .1
            .as_deref()
            .map(|text| dates.read(text))
            .transpose()
            .map_err(|cause| bad(&self.0, cause))?
        {
            Some(time) if time < Time::UNIX_EPOCH => Err(bad(&self.0, "must be in 1970 or later")),
            time => Ok(time),
        }
    }

    /// The same cell, with its text read as an id.
    pub fn id(self) -> Result<Self> {
        let id =
            self.1.as_deref().map(text::id).transpose().map_err(|cause| bad(&self.0, cause))?;
        Ok(Self(self.0, id))
    }

    pub fn text<T: TryFrom<String, Error: std::fmt::Display>>(self) -> Result<Option<T>> {
        self.1.map(T::try_from).transpose().map_err(|cause| bad(self.0, cause))
    }

    pub fn required<T>(&self, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| bad(&self.0, "is missing"))
    }

    /// An edge from its orientation, row and column.
    pub fn edge([way, row, col]: [Self; 3]) -> Result<(Orientation, i64, i64)> {
        Ok((
            way.required(way.parse("h or v", orientation)?)?,
            row.required(row.number()?)?,
            col.required(col.number()?)?,
        ))
    }
}

pub fn orientation(text: &str) -> Option<Orientation> {
    match word(text).as_str() {
        "h" | "horizontal" => Some(Orientation::Horizontal),
        "v" | "vertical" => Some(Orientation::Vertical),
        _ => None,
    }
}
