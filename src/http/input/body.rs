use super::lenient;
use crate::http::code::Code;
use crate::http::problem::{Problem, Result};
use crate::service::auth::IdempotencyKey;
use actix_web::dev::Payload;
use actix_web::http::header::{CONTENT_ENCODING, CONTENT_LENGTH};
use actix_web::{FromRequest, HttpRequest};
use futures_util::StreamExt;
use futures_util::future::{LocalBoxFuture, OptionFuture};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::future::{Ready, ready};
use std::io::Read;
use std::time::Duration;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use utoipa::IntoParams;

const MAX_JSON_BYTES: usize = 64 * 1024;
const MAX_KEY_BYTES: usize = 255;
const STALL: Duration = Duration::from_secs(10);
const STOPPING_STALL: Duration = Duration::from_secs(1);

/// A JSON body, whatever its `Content-Type` says.
pub struct Body<T, const MAX_BYTES: usize = MAX_JSON_BYTES> {
    pub fields: T,
    json: Value,
}

impl<T: DeserializeOwned, const MAX_BYTES: usize> FromRequest for Body<T, MAX_BYTES> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let bytes = read_bytes(request, payload.take(), MAX_BYTES);
        Box::pin(async move {
            let json = parse(&bytes.await?)?;
            Ok(Self { fields: lenient::from_json(&json)?, json })
        })
    }
}

fn parse(bytes: &[u8]) -> Result<Value> {
    match bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes) {
        text if text.trim_ascii().is_empty() => Ok(json!({})),
        text => serde_json::from_slice(text).map_err(|error| {
            Problem::new(Code::MalformedRequest, format!("the body is not JSON: {error}"))
        }),
    }
}

impl<T> Body<T> {
    /// The fields, and a function that says whether the body has a field, even as null.
    pub fn with_presence(self) -> (T, impl Fn(&str) -> bool) {
        (self.fields, move |field: &str| self.json.get(field).is_some())
    }
}

/// For a route that takes no fields, so that one sent to it is refused by name and not ignored.
pub type NoBody = Body<NoFields>;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

/// Reads a body of up to `limit` bytes, before and after decompression. One that announces more is refused unread.
pub fn read_bytes(
    request: &HttpRequest,
    mut payload: Payload,
    limit: usize,
) -> impl Future<Output = Result<Vec<u8>>> + use<> {
    let announced = request
        .headers()
        .get(CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    let too_large = move || {
        Problem::new(
            Code::PayloadTooLarge,
            format!("the body must be at most {} KiB", limit / 1024),
        )
    };
    let stopping = request.app_data::<CancellationToken>().cloned();
    let encoding = request.headers().get(CONTENT_ENCODING).and_then(|it| it.to_str().ok());
    let encoding = encoding.map(|name| name.trim().to_ascii_lowercase());
    async move {
        if announced.is_some_and(|length| length > limit as u64) {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        while let Some(chunk) = unless_stalled(payload.next(), stopping.as_ref()).await? {
            let chunk = chunk.map_err(|error| {
                Problem::new(Code::MalformedRequest, format!("the body broke off: {error}"))
            })?;
            if bytes.len() + chunk.len() > limit {
                return Err(too_large());
            }
            bytes.extend_from_slice(&chunk);
        }
        let bytes = decompress(bytes, encoding.as_deref(), limit)?;
        if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
    }
}

/// Stops just past `limit`. An encoding that is no compression, such as `utf-8`, is passed over.
fn decompress(bytes: Vec<u8>, encoding: Option<&str>, limit: usize) -> Result<Vec<u8>> {
    let malformed =
        |cause: String| Problem::new(Code::MalformedRequest, format!("Content-Encoding: {cause}"));
    let decoder: Box<dyn Read> = match encoding.filter(|_| !bytes.is_empty()) {
        Some("gzip" | "x-gzip") => Box::new(flate2::read::MultiGzDecoder::new(&bytes[..])),
        Some("deflate") => Box::new(flate2::read::ZlibDecoder::new(&bytes[..])),
        Some(name @ ("br" | "zstd" | "compress")) => {
            return Err(malformed(format!("{name} is not read; use gzip, or none")));
        }
        _ => return Ok(bytes),
    };
    let mut plain = Vec::new();
    let read = decoder.take(limit as u64 + 1).read_to_end(&mut plain);
    read.map_err(|error| malformed(format!("the body is not compressed as it says: {error}")))?;
    Ok(plain)
}

/// Gives up on a client that has gone quiet, and sooner if the service is stopping.
async fn unless_stalled<T>(
    chunk: impl Future<Output = T>,
    stopping: Option<&CancellationToken>,
) -> Result<T> {
    let stopping = async {
        OptionFuture::from(stopping.map(CancellationToken::cancelled)).await;
        sleep(STOPPING_STALL).await;
    };
    tokio::select! {
        biased;
        chunk = chunk => Ok(chunk),
        () = async { sleep(STALL).await } => Err(Problem::new(Code::RequestTimeout, format!("nothing of the body came for {} seconds", STALL.as_secs()))),
        () = stopping => Err(Problem::new(Code::Unavailable, "the service is stopping; repeat the request")),
    }
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header, names("Idempotency-Key"))]
pub struct IdempotencyHeader(
    /// Any text of up to 255 ASCII characters, such as a UUID, bare or quoted. For 24 hours, the
    /// same caller, key and request gets the same resource instead of a second one.
    #[param(nullable = false, min_length = 1, max_length = 255)]
    Option<String>,
);

impl IdempotencyHeader {
    /// The key, if one was sent, bound to a JSON request on `route`.
    pub fn with<T>(self, route: &str, body: &Body<T>) -> Option<IdempotencyKey> {
        self.bound_to(|| format!("{route} {}", canonical(body.json.clone())))
    }

    pub fn bound_to(self, request: impl FnOnce() -> String) -> Option<IdempotencyKey> {
        self.0.map(|key| IdempotencyKey { key, request: request() })
    }
}

impl FromRequest for IdempotencyHeader {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let key = request.headers().get("idempotency-key").map(|value| {
            let text = value.to_str().unwrap_or_default();
            let key =
                text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
            (1..=MAX_KEY_BYTES).contains(&key.len()).then(|| key.to_owned()).ok_or_else(|| {
                Problem::invalid(format!(
                    "Idempotency-Key: must have 1 to {MAX_KEY_BYTES} ASCII characters"
                ))
            })
        });
        ready(key.transpose().map(Self))
    }
}

/// With its fields in order, and without those that are null, which means absent.
fn canonical(json: Value) -> Value {
    match json {
        Value::Array(items) => items.into_iter().map(canonical).collect(),
        Value::Object(mut fields) => {
            fields.sort_keys();
            fields
                .into_iter()
                .filter(|(_, value)| !value.is_null())
                .map(|(name, value)| (name, canonical(value)))
                .collect()
        }
        other => other,
    }
}
