//! Our own response headers. CORS exposes them all.

use actix_web::http::header::HeaderName;

/// The suffix of a compressed answer's `ETag`, since a strong tag must differ whenever the bytes do.
pub const GZIP_MARK: &str = "-gzip";

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const SERVER_TIME: HeaderName = HeaderName::from_static("x-server-time");
/// The cursor, where the body has no place for it.
pub const NEXT_CURSOR: HeaderName = HeaderName::from_static("x-next-cursor");
pub const OWN_SEAT: HeaderName = HeaderName::from_static("x-seat");
pub const OWN_PLAYER: HeaderName = HeaderName::from_static("x-player-id");
pub const ALLOWED: HeaderName = HeaderName::from_static("x-allow");
pub const MAY_JOIN: HeaderName = HeaderName::from_static("x-may-join");
pub const OUT_OF_OPPONENTS: HeaderName = HeaderName::from_static("x-out-of-opponents");
pub const NEW_GAMES: HeaderName = HeaderName::from_static("x-new-games");
pub const IGNORED_FIELDS: HeaderName = HeaderName::from_static("x-ignored-fields");
