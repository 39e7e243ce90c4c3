use crate::support::*;

/// Sends a request twice, and asserts that the second changed nothing and got the same game.
async fn twice(app: &App, caller: &Client, address: &str, body: Value) -> Value {
    let first = caller.post(address, body.clone()).await;
    assert!(first.status < 300, "{address}: {}", first.text);
    let stored = app.database.dump();
    let second = caller.post(address, body).await;
    assert_eq!(
        (second.status, &second.body),
        (if address == "/v1/games" { 201 } else { 200 }, &first.body),
        "{address}"
    );
    assert_eq!(app.database.dump(), stored, "{address}");
    first.body.get("game").unwrap_or(&first.body).clone()
}

#[tokio::test]
async fn two_players_go_from_an_invitation_to_a_rematch_sending_everything_twice() {
    let app = App::start().await;
    let players = [app.player("a").await, app.player("b").await];
    let [a, b] = &players;
    let act = async |caller, game: &Value, action: &str, mut body: Value| {
        body["version"] = game["version"].clone();
        twice(&app, caller, &path(game, action), body).await
    };
    let invitation = json!({"board": board(1, 1), "seats": [{"player_id": "a"}, {"player_id": "b", "open": true}]});
    let mut game =
        twice(&app, &a.with_header("Idempotency-Key", "1"), "/v1/games", invitation).await;
    game = act(b, &game, "/join", json!({})).await;
    game = act(a, &game, "/draw", json!({"action": "offer"})).await;
    game = act(b, &game, "/draw", json!({"action": "decline"})).await;
    for (ply, edge) in (1..).zip(ONE_BOX) {
        let mover = &players[game["turn"].as_u64().unwrap() as usize - 1];
        game = twice(&app, mover, &path(&game, "/moves"), json!({"edge": edge, "ply": ply})).await;
    }
    game = act(a, &game, "/rematch", json!({"action": "offer"})).await;
    game = act(b, &game, "/rematch", json!({"action": "decline"})).await;
    game = act(b, &game, "/rematch", json!({"action": "offer"})).await;
    assert_has(&game, json!({"status": "finished", "version": 11}));

    game = act(a, &game, "/rematch", json!({"action": "offer"})).await;
    game = act(a, &game, "/draw", json!({"action": "offer"})).await;
    game = act(b, &game, "/draw", json!({"action": "accept"})).await;
    game = act(&app, &game, "/rematch", json!({})).await;
    game = act(b, &game, "/resign", json!({})).await;
    game = act(&app, &game, "/rematch", json!({})).await;
    act(a, &game, "/abort", json!({})).await;
    assert_has(&app.read("/v1/stats").await, json!({"finished": 3, "draws": 1, "aborted": 1}));
}

#[tokio::test]
async fn an_idempotency_key_belongs_to_one_caller_and_one_request() {
    let app = App::start().await;
    let body = r#"{"seats": [{"player_id": "a"}, {"open": true}], "board": {"box_rows": 2}}"#;
    let respelt =
        r#"{"board":{"box_rows":2},"clock":null,"seats":[{"player_id":"a"},{"open":true}]}"#;
    let create = async |caller: &Client, key, body| {
        caller.with_header("Idempotency-Key", key).send("POST", "/v1/games", body).await
    };

    let game = create(&app, "k", body).await.expect(201);
    assert_eq!(create(&app, "\"k\"", respelt).await.expect(201), game);
    create(&app, "k", "{}").await.refused("idempotency_key_reused");
    app.with_header("Idempotency-Key", "k")
        .act(&game, "join", json!({}))
        .await
        .refused("idempotency_key_reused");
    create(&app, "\"\"", "{}").await.invalid("Idempotency-Key");

    let own = create(&app.player("a").await, "k", body).await.expect(201);
    assert_ne!(own["id"], game["id"]);
    assert_eq!(
        create(&app.player("a").await, "k", body).await.expect(201),
        own,
        "a newer token is the same caller"
    );

    app.database.run("update idempotency_keys set expires_at = now()").await;
    assert_ne!(create(&app, "k", "{}").await.expect(201)["id"], game["id"]);
}

#[tokio::test]
async fn a_guest_joins_once_under_a_key() {
    let app = App::start().await;
    for first_seat_open in [false, true] {
        let game = app.create(json!({"seats": [{"open": first_seat_open}, {"open": true}]})).await;
        let guest = app.with_header("Idempotency-Key", text(&game["id"]));
        assert_eq!(
            twice(&app, &guest, &path(&game, "/join"), json!({"name": "Sara"})).await["version"],
            2
        );
    }
}

#[tokio::test]
async fn expired_keys_and_tokens_are_cleaned_up() {
    let app = App::start().await;
    app.with_header("Idempotency-Key", "k").guests(1, 1).await;
    let a = app.player("a").await;
    app.database.run("
        insert into tokens (hash, player, expires_at) select sha256(n::text::bytea), 1, now() from generate_series(1, 1200) n;
        insert into idempotency_keys select sha256(n::text::bytea), '', gen_random_uuid(), now() from generate_series(1, 1200) n
    ").await;
    let _restarted = app.database.serve(&[]);
    let left = "(select count(*) from tokens) + (select count(*) from idempotency_keys)";
    eventually("only the live rows are left", async || app.database.number(left).await == 2).await;
    a.read("/v1/games").await;
}
