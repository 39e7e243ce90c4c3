//! Answering with server-sent events.

use actix_web::HttpResponse;
use actix_web::http::header::CACHE_CONTROL;
use actix_web::web::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use std::convert::Infallible;

pub const HEARTBEAT: Bytes = Bytes::from_static(b": heartbeat\n\n");

pub fn respond(frames: impl Stream<Item = Bytes> + 'static) -> HttpResponse {
    let frames = stream::once(async { Bytes::from_static(b"retry: 1000\n\n") }).chain(frames);
    HttpResponse::Ok()
        .content_type("text/event-stream")
        // Proxies must neither keep it, compress it nor buffer it.
        .insert_header((CACHE_CONTROL, "no-store, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(frames.map(Ok::<_, Infallible>))
}

/// One event, whose lines before its data are `head`.
pub fn frame(head: &str, data: &impl Serialize) -> Vec<u8> {
    let mut frame = Vec::with_capacity(2048);
    frame.extend([head, "\ndata: "].concat().as_bytes());
    // Writing our own views to memory cannot fail.
    let _ = serde_json::to_writer(&mut frame, data);
    frame.extend(b"\n\n");
    frame
}
