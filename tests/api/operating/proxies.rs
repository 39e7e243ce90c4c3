//! What proxies and caches need of HTTP.

use crate::support::spec::operations;
use crate::support::*;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use std::io::Read;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut compressed = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut compressed).unwrap();
    compressed
}

#[tokio::test]
async fn a_base_path_is_in_locations_and_in_the_document() {
    let app = App::start_with(&["--base-path", "dots/"]).await;
    let reply = app.post("/v1/games", json!({})).await;
    assert_eq!(reply.header("location"), format!("/dots{}", path(&reply.body, "")));
    assert_eq!(app.get("/").await.header("location"), "/dots/docs/");
    assert_eq!(app.read("/openapi.json").await["servers"], json!([{"url": "/dots"}]));
    assert!(
        failure_of(dotbox().args(["--base-path", "https://games.example/dots"]))
            .contains("--base-path")
    );
}

#[tokio::test]
async fn no_shared_cache_may_keep_any_answer_of_the_api() {
    let app = App::start().await;
    let game = app.play(&app.guests(1, 1).await, &ONE_BOX).await;
    for operation in operations().filter(|it| it.method == "GET") {
        let address = operation.template.replace("{id}", text(&game["id"])).replace("{ply}", "0");
        let reply = app.get(&address).await;
        let control = reply.header("cache-control");
        assert!(
            control.contains("private") || control.contains("no-store"),
            "{address}: {control}"
        );
    }
}

#[tokio::test]
async fn answers_are_compressed_on_request_and_event_streams_never() {
    let app = App::start().await;
    let game = app.resign(&app.guests(16, 16).await, 1).await;
    for (accepted, address, is_compressed) in [
        ("gzip, deflate, br", path(&game, ""), true),
        ("gzip", "/v1/replays".to_owned(), true),
        ("gzip", "/docs/swagger-ui.css".to_owned(), true),
        ("gzip", path(&game, "/events"), false),
        ("gzip;q=0", path(&game, ""), false),
        ("br, identity;q=0", path(&game, ""), false),
    ] {
        let request = app.request("GET", &address).header("accept-encoding", accepted);
        let response = request.send().await.unwrap();
        assert_eq!(
            response.headers().contains_key("content-encoding"),
            is_compressed,
            "{accepted} {address}"
        );
        let (sent, mut plain) = (response.bytes().await.unwrap(), String::new());
        if is_compressed {
            GzDecoder::new(&sent[..]).read_to_string(&mut plain).unwrap();
            assert_eq!(plain, app.get(&address).await.text);
        }
    }
}

#[tokio::test]
async fn a_compressed_answer_has_a_tag_of_its_own_and_a_stale_if_match_changes_nothing() {
    let app = App::start().await;
    let game = app.guests(16, 16).await;
    let address = path(&game, "");
    let get = async |encoding, known: &str| {
        let request = app
            .request("GET", &address)
            .header("accept-encoding", encoding)
            .header("if-none-match", known);
        let response = request.send().await.unwrap();
        (response.status().as_u16(), response.headers()["etag"].to_str().unwrap().to_owned())
    };
    let ((_, plain), (_, compressed)) =
        (get("identity", "\"0\"").await, get("gzip", "\"0\"").await);
    assert_ne!(plain, compressed);
    for known in [&plain, &compressed] {
        assert_eq!(get("gzip", known).await, (304, known.clone()));
    }

    let patch = async |tags: &str, change: Value| {
        app.with_header("If-Match", tags).send("PATCH", &address, change.to_string()).await
    };
    let changed = patch(&format!("\"x\", {compressed}"), json!({"visibility": "public"})).await;
    for stale in [plain, compressed, format!("W/{}", changed.header("etag")), "nonsense".to_owned()]
    {
        for change in [json!({"visibility": "private"}), json!({"metadata": {"a": "b"}})] {
            patch(&stale, change).await.refused("precondition_failed");
        }
    }
    assert_eq!(app.refresh(&game).await, changed.expect(200));
    patch("*", json!({"visibility": "private"})).await.expect(200);
    app.with_header("If-Match", "\"1\"")
        .send("PUT", "/v1/players/a", "{}")
        .await
        .refused("precondition_failed");
}

#[tokio::test]
async fn with_any_origin_allowed_an_app_of_any_scheme_may_frame_the_pages() {
    for (origin, is_limited) in [("*", false), ("https://games.example", true)] {
        let page = App::start_with(&["--cors-origin", origin]).await.get("/play").await;
        assert_eq!(page.header("content-security-policy").contains("frame-ancestors"), is_limited);
    }
}

#[tokio::test]
async fn a_compressed_body_is_read_within_the_limit() {
    let app = App::start().await;
    let send = async |encoding, body| {
        app.with_header("Content-Encoding", encoding).send("POST", "/v1/games", body).await
    };
    let request = br#"{"board": {"box_rows": 3}}"#;
    assert_eq!(send("gzip", gzipped(request)).await.expect(201)["board"]["box_rows"], 3);
    send("utf-8", request.to_vec()).await.expect(201);
    send("gzip", gzipped(&[b' '; 70_000])).await.refused("payload_too_large");
    for encoding in ["gzip", "br"] {
        let refusal = send(encoding, request.to_vec()).await.refused("malformed_request");
        assert!(text(&refusal["detail"]).starts_with("Content-Encoding"));
    }
}

#[tokio::test]
async fn head_on_a_stream_frees_its_place_and_its_connection_which_closes_when_idle() {
    let app = App::start_with(&["--keep-alive-seconds", "1"]).await;
    let events = path(&app.guests(1, 1).await, "/events");
    let head = format!("HEAD {events} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {KEY}\r\n\r\n");
    let mut connection = tokio::net::TcpStream::connect(&app.server.address).await.unwrap();
    connection.write_all(head.repeat(2).as_bytes()).await.unwrap();
    let mut answers = String::new();
    let closed = connection.read_to_string(&mut answers);
    tokio::time::timeout(std::time::Duration::from_secs(60), closed).await.unwrap().unwrap();
    assert_eq!(answers.matches("text/event-stream").count(), 2, "{answers}");
    assert_eq!(app.metric("streams").await, 0.0);
}
