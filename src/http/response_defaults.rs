//! What every routed response gets after its handler: the base path, and compression.

use super::headers::GZIP_MARK;
use actix_http::encoding::Encoder;
use actix_web::HttpMessage;
use actix_web::body::{BodySize, BodyStream, BoxBody, MessageBody, to_bytes};
use actix_web::dev::ServiceResponse;
use actix_web::error::ErrorInternalServerError;
use actix_web::http::StatusCode;
use actix_web::http::header::{
    AcceptEncoding, CONTENT_TYPE, ContentEncoding, ETAG, Encoding, HeaderValue, IF_NONE_MATCH,
    LOCATION,
};
use actix_web::web::Bytes;
use futures_util::stream;
use std::convert::Infallible;

/// A smaller body fits in one packet with its headers anyway.
const MIN_COMPRESSED_BYTES: u64 = 1024;

pub async fn apply(
    mut response: ServiceResponse,
    base_path: &str,
    is_head: bool,
) -> actix_web::Result<ServiceResponse> {
    let headers = response.headers_mut();
    if !base_path.is_empty()
        && let Some(location) = headers.get(LOCATION).and_then(|it| it.to_str().ok())
        && location.starts_with('/')
        && let Ok(prefixed) = HeaderValue::try_from(format!("{base_path}{location}"))
    {
        headers.insert(LOCATION, prefixed);
    }

    let size = response.response().body().size();
    if is_head && size == BodySize::Stream {
        // The server would poll a stream to its end, although it sends none of it.
        let nothing = stream::empty::<Result<Bytes, Infallible>>();
        return Ok(response.map_body(|_, _| BoxBody::new(BodyStream::new(nothing))));
    }
    let is_compressed = is_worth_compressing(&response, size) && accepts_gzip(&response);
    if (is_compressed || response.status() == StatusCode::NOT_MODIFIED)
        && let Some(tag) = gzip_tag(&response)
        && (is_compressed || was_sent(&response, &tag))
        && let Ok(tag) = HeaderValue::try_from(tag)
    {
        response.headers_mut().insert(ETAG, tag);
    }
    if !is_compressed {
        return Ok(response);
    }
    let response =
        response.map_body(|head, body| Encoder::response(ContentEncoding::Gzip, head, body));
    if size == BodySize::Stream {
        return Ok(response.map_into_boxed_body());
    }
    // The body is compressed now, not as it is sent, so that the work counts in its caller's turn.
    let (request, response) = response.into_parts();
    let (head, body) = response.into_parts();
    let compressed = to_bytes(body).await.map_err(ErrorInternalServerError)?;
    Ok(ServiceResponse::new(request, head.set_body(compressed.boxed())))
}

fn gzip_tag(response: &ServiceResponse) -> Option<String> {
    let plain = response.headers().get(ETAG)?.to_str().ok()?.strip_suffix('"')?;
    Some(format!("{plain}{GZIP_MARK}\""))
}

/// Whether the caller's copy has this tag.
fn was_sent(response: &ServiceResponse, tag: &str) -> bool {
    let mut sent =
        response.request().headers().get_all(IF_NONE_MATCH).filter_map(|it| it.to_str().ok());
    sent.any(|tags| tags.contains(tag))
}

fn is_worth_compressing(response: &ServiceResponse, size: BodySize) -> bool {
    // A compressor would keep hundreds of kilobytes for each open event stream.
    let is_exempt = |kind: &HeaderValue| kind == "text/event-stream" || kind == "image/png";
    matches!(size, BodySize::Stream | BodySize::Sized(MIN_COMPRESSED_BYTES..))
        && !response.headers().get(CONTENT_TYPE).is_some_and(is_exempt)
}

fn accepts_gzip(response: &ServiceResponse) -> bool {
    let Some(accepted) = response.request().get_header::<AcceptEncoding>() else { return false };
    let offered = [Encoding::identity(), Encoding::gzip()];
    !accepted.is_empty() && accepted.negotiate(offered.iter()) == Some(Encoding::gzip())
}
