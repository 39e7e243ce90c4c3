//! Reading requests. Every failure here is a problem that names the field.

mod body;
mod lenient;
mod path;
mod query;

pub use body::{Body, IdempotencyHeader, NoBody, read_bytes};
pub use path::{GamePath, PlayerPath, TournamentPath, WebhookPath, path_segment, uuid_segment};
pub use query::{
    MAX_WAIT_SECONDS, Paging, Query, TOKEN_PARAMETER, board_side, check_calendar, keywords, moment,
    query_pairs, time_with_zone,
};

use super::code::Code;
use super::problem::{Problem, Result};
use crate::service::auth::Caller;
use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use std::future::{Ready, ready};
use std::ops::RangeInclusive;

/// Whoever the gate let in.
impl FromRequest for Caller {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let caller = request.extensions().get::<Self>().cloned();
        ready(caller.ok_or_else(|| Problem::new(Code::Unauthorized, Code::Unauthorized.meaning())))
    }
}

/// A number that must lie in `range`, as the range's own type.
pub fn within<T>(field: &str, number: i64, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<i64> + PartialOrd + std::fmt::Display,
{
    T::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Problem::invalid(format!(
            "{field}: must be from {} to {}, not {number}",
            range.start(),
            range.end()
        ))
    })
}
