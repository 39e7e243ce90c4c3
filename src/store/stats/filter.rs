use crate::game::Kind;
use chrono::{Datelike, NaiveDate};

/// Which games a figure counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    pub kind: Option<Kind>,
    pub rated: Option<bool>,
    pub box_rows: Option<i16>,
    pub box_cols: Option<i16>,
    /// The first day that counts.
    pub since: Option<NaiveDate>,
    /// The first day that does not.
    pub until: Option<NaiveDate>,
}

impl Filter {
    /// The first and last `day` of the rows to sum: the all-time rows, unless dates are given.
    pub(super) fn days(&self) -> [String; 2] {
        match (self.since, self.until) {
            (None, None) => ["infinity"; 2].map(str::to_owned),
            _ => self.dated_days(),
        }
    }

    /// As [`Self::days`], but never the all-time rows.
    pub(super) fn dated_days(&self) -> [String; 2] {
        let last = match self.until.map(|until| until.pred_opt().filter(|day| day.year() > 0)) {
            None => "9999-12-31".to_owned(),
            Some(None) => "-infinity".to_owned(),
            Some(Some(day)) => day.to_string(),
        };
        [self.since.map_or_else(|| "-infinity".to_owned(), |day| day.to_string()), last]
    }

    pub(super) fn kind_name(&self) -> Option<&'static str> {
        self.kind.map(<&str>::from)
    }
}
