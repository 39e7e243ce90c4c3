//! The web pages that may call the API.

use super::headers::{
    ALLOWED, IGNORED_FIELDS, MAY_JOIN, NEW_GAMES, NEXT_CURSOR, OUT_OF_OPPONENTS, OWN_PLAYER,
    OWN_SEAT, REQUEST_ID, SERVER_TIME,
};
use actix_cors::Cors;
use actix_web::http::header::{ETAG, LOCATION, RETRY_AFTER};
use url::Url;

/// The longest that Chromium remembers a preflight, each of which costs a phone a round trip.
const PREFLIGHT_SECONDS: usize = 7200;

#[derive(Clone, Debug)]
pub struct Origins {
    /// Whether `*` was given.
    allows_any: bool,
    /// Each as a browser writes it.
    listed: Vec<String>,
}

impl Origins {
    pub fn parse<'a>(given: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let (mut allows_any, mut listed) = (false, Vec::new());
        for text in given {
            if text == "*" {
                allows_any = true;
                continue;
            }
            let is_origin = |url: &Url| matches!(url.path(), "" | "/") && url.query().is_none();
            let url = Url::parse(text).ok().filter(is_origin);
            // Not `Url::origin`, which hides those of apps, such as capacitor://localhost.
            let origin = url.and_then(|url| {
                let host = url.host_str().filter(|host| !host.contains(['*', ';', '\'']))?;
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                Some(format!("{}://{host}{port}", url.scheme()))
            });
            listed.push(origin.ok_or_else(|| {
                format!("--cors-origin {text:?} is not an origin; write it like https://games.example, with no path")
            })?);
        }
        Ok(Self { allows_any, listed })
    }

    /// Those that were named. `*` names none.
    pub(super) fn listed(&self) -> &[String] {
        &self.listed
    }

    fn contains(&self, origin: &str) -> bool {
        self.allows_any || self.listed.iter().any(|listed| listed == origin)
    }

    /// The sources of a content security policy that stand for our own origin and the named ones.
    pub(super) fn listed_sources(&self) -> String {
        format!("'self' {}", self.listed.join(" ")).trim_end().to_owned()
    }

    /// The directive that says who may frame a page. With `*` there is none, since `frame-ancestors *` leaves out
    /// the schemes of apps.
    pub(super) fn frame_ancestors(&self) -> String {
        if self.allows_any {
            String::new()
        } else {
            format!("; frame-ancestors {}", self.listed_sources())
        }
    }

    pub(super) fn cors(&self) -> Cors {
        let origins = self.clone();
        Cors::default()
            .allowed_origin_fn(move |origin, _| {
                origin.to_str().is_ok_and(|origin| origins.contains(origin))
            })
            .allow_any_method()
            .allow_any_header()
            .expose_headers([
                REQUEST_ID,
                SERVER_TIME,
                ETAG,
                LOCATION,
                RETRY_AFTER,
                NEXT_CURSOR,
                OWN_SEAT,
                OWN_PLAYER,
                ALLOWED,
                MAY_JOIN,
                OUT_OF_OPPONENTS,
                NEW_GAMES,
                IGNORED_FIELDS,
            ])
            .max_age(PREFLIGHT_SECONDS)
    }
}
