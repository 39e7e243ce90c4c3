use crate::support::*;

#[tokio::test]
async fn a_body_is_read_however_it_was_saved() {
    let app = App::start().await;
    let body = "\u{FEFF}{\"board\": {\"box_rows\": 3.0, \"box_cols\": null}, \"visibility\": \"PUBLIC\",\r\n\"seats\": [null, {}], \"metadata\": {\"a\": null}}";
    for content_type in
        ["application/json; charset=utf-8", "text/plain", "application/x-www-form-urlencoded"]
    {
        let game = app
            .with_header("Content-Type", content_type)
            .send("POST", "/v1/games", body)
            .await
            .expect(201);
        assert_has(&game, json!({"board": board(3, 8), "visibility": "public"}));
        assert_eq!(game["metadata"], json!({}));
    }
}

#[tokio::test]
async fn every_kind_of_error_is_a_problem() {
    let app = App::start().await;
    let send = async |body: Vec<u8>| app.send("POST", "/v1/games", body).await;
    for malformed in [b"{".to_vec(), b"a=1".to_vec(), b"\xFF\xFE".to_vec(), vec![b'['; 60_000]] {
        send(malformed).await.refused("malformed_request");
    }
    send(b"[]".to_vec()).await.invalid("the body must be an object");
    send(vec![b' '; 65_536]).await.expect(201);
    send(vec![b' '; 65_537]).await.refused("payload_too_large");
    let chunks = futures_util::stream::iter(
        [vec![b' '; 40_000], vec![b' '; 40_000]].map(Ok::<_, std::io::Error>),
    );
    app.send("POST", "/v1/games", reqwest::Body::wrap_stream(chunks))
        .await
        .refused("payload_too_large");

    for missing in ["/v1/nothing", "/v1/games/", "/docs/nothing.js"] {
        app.get(missing).await.refused("not_found");
    }
    let reply = app.delete("/v1/games").await;
    assert_eq!(reply.header("allow"), "GET, HEAD, POST");
    assert_eq!(
        reply.refused("method_not_allowed"),
        json!({
            "type": "about:blank", "title": "Method Not Allowed", "status": 405, "code": "method_not_allowed",
            "detail": "this route takes GET, HEAD, POST", "ply": null, "turn": null, "game_id": null,
        })
    );
    app.get("/v1/stats?kinds=bot").await.invalid("kinds: unknown query parameter");
    app.get("/v1/stats?kind=bot&kind=human").await.invalid("kind: must be given only once");
    app.post("/v1/games?rated=true", json!({})).await.invalid("rated: unknown query parameter");
}

#[tokio::test]
async fn routes_that_take_no_fields_refuse_one_by_name() {
    let (app, id) = (App::start().await, "00000000-0000-7000-8000-000000000000");
    for (method, route) in [
        ("POST", format!("webhooks/{id}/rotate-secret")),
        ("POST", format!("tournaments/{id}/start")),
        ("POST", format!("tournaments/{id}/cancel")),
        ("PUT", format!("tournaments/{id}/players/a")),
        ("DELETE", format!("tournaments/{id}/players/a")),
        ("PUT", "players/a/blocks/b".to_owned()),
        ("DELETE", "players/a/blocks/b".to_owned()),
    ] {
        app.send(method, &format!("/v1/{route}"), r#"{"name": "Sara"}"#).await.invalid("name");
    }
}

#[tokio::test]
async fn a_missing_credential_is_reported_before_a_bad_body() {
    let app = App::start().await;
    let reply = app.anonymous().send("POST", "/v1/games?typo=1", "{").await;
    assert_eq!(reply.header("www-authenticate"), "Bearer");
    reply.refused("unauthorized");
}

#[tokio::test]
async fn head_is_get_without_the_body() {
    let app = App::start().await;
    let reply = app.send("HEAD", &path(&app.guests(1, 1).await, ""), "").await;
    assert_eq!((reply.status, reply.header("etag"), reply.text.as_str()), (200, "\"1\"", ""));
}

#[tokio::test]
async fn the_log_has_request_ids_and_no_secret() {
    let mut app = App::start_with(&["--log-format", "json"]).await;
    let game = app.create(between("secret-id", "b", json!({}))).await;
    let token = app.player("secret-id").await.bearer.unwrap();
    let traced = app.anonymous().with_header("X-Request-Id", "trace-me");
    assert_eq!(
        traced.get(&path(&game, &format!("?token={token}"))).await.header("x-request-id"),
        "trace-me"
    );
    let replaced =
        app.with_header("X-Request-Id", &"x".repeat(129)).get("/v1/players/secret-id").await;
    assert_eq!(replaced.header("x-request-id").len(), 36);
    let server_time: i64 = replaced.header("x-server-time").parse().unwrap();
    assert!(
        server_time <= chrono::Utc::now().timestamp_millis() && server_time > 1_700_000_000_000
    );

    app.server.stop();
    let log = app.server.log();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let line = lines.iter().find(|line| line["span"]["id"] == "trace-me").unwrap();
    assert_has(line, json!({"route": "/v1/games/{id}", "game": game["id"], "status": 200}));
    assert!(!log.contains(&token) && !log.contains(KEY) && !log.contains("secret-id"), "{log}");
}

#[tokio::test]
async fn only_listed_origins_get_cors_headers() {
    let app =
        App::start_with(&["--cors-origin", "HTTPS://Games.example/, capacitor://localhost"]).await;
    let preflight = async |origin| {
        let client = app
            .anonymous()
            .with_header("Origin", origin)
            .with_header("Access-Control-Request-Method", "POST");
        client
            .with_header("Access-Control-Request-Headers", "authorization,idempotency-key")
            .send("OPTIONS", "/v1/games", "")
            .await
    };
    for origin in ["https://games.example", "capacitor://localhost"] {
        assert_eq!(preflight(origin).await.header("access-control-allow-origin"), origin);
        let refusal = app.anonymous().with_header("Origin", origin).get("/v1/stats").await;
        assert_eq!((refusal.status, refusal.header("access-control-allow-origin")), (401, origin));
        for exposed in ["x-request-id", "x-server-time", "etag", "location", "retry-after"] {
            assert!(refusal.header("access-control-expose-headers").contains(exposed));
        }
    }
    preflight("https://other.example").await.refused("forbidden");
    let other = app.with_header("Origin", "https://other.example").get("/v1/stats").await;
    assert_eq!(other.header("access-control-allow-origin"), "");
}
