mod blocks;

use crate::support::*;

#[tokio::test]
async fn names_and_ids_come_back_byte_for_byte() {
    let app = App::start().await;
    let names = [
        "علی\u{200C}رضا\u{200F}",
        "👩‍👩‍👧 \"O'Neil\" \\",
        " ي ك ",
        &"😀".repeat(64),
        "'); drop table games; --",
    ];
    let ids = [
        "a/b",
        "100%",
        "%2F",
        "%252F",
        "a+b",
        "a b",
        "۱۲۳",
        "123",
        "A",
        "a",
        "...",
        "?#&=",
        "\n",
        &"ی".repeat(128),
    ];
    for (id, name) in ids.into_iter().zip(names.into_iter().cycle()) {
        let game = app.create(json!({"seats": [{"player_id": id, "name": name}, {}]})).await;
        let expected = json!({"player_id": id, "name": name});
        assert_has(&app.read(&format!("/v1/players/{}", escape(id))).await, expected.clone());
        let listed = app.read(&format!("/v1/games?player_id={}", escape(id))).await;
        assert_has(&listed["data"], json!([{"id": game["id"], "seats": [expected, {}]}]));
    }
    assert_eq!(app.read("/v1/players/a+b").await["player_id"], "a+b");
    app.get("/v1/players/%FF").await.invalid("id: must be UTF-8");
    app.get("/v1/players/%00").await.invalid("U+0000");
    app.get("/v1/games?player_id=%FF").await.invalid("UTF-8");
}

#[tokio::test]
async fn a_seat_keeps_the_name_that_it_had() {
    let app = App::start().await;
    let named = async |name: Value| {
        app.create(json!({"seats": [{"player_id": "a", "name": name}, {}]})).await
    };
    let rename = async |name: &str| {
        app.send("PUT", "/v1/players/a", json!({"name": name}).to_string()).await.expect(200)
    };
    let first = named(json!("Sara")).await;
    assert_eq!(named(json!("Queen")).await["seats"][0]["name"], "Queen");
    assert_eq!(named(Value::Null).await["seats"][0]["name"], "Sara");

    assert_eq!(rename("سارا").await["name"], "سارا");
    assert_eq!(named(Value::Null).await["seats"][0]["name"], "سارا");
    let open = app.create(json!({"seats": [{}, {"open": true}]})).await;
    assert_eq!(
        app.act(&open, "join", json!({"player_id": "a"})).await.expect(200)["seats"][1]["name"],
        "سارا"
    );
    assert_eq!(app.refresh(&first).await, first);
}

#[tokio::test]
async fn signing_out_ends_a_players_tokens_and_nobody_elses() {
    let app = App::start().await;
    let game = app.create(between("a", "b", json!({}))).await;
    let seat = async |seat: u8| app.token(json!({"game_id": game["id"], "seat": seat})).await;
    let tokens = [
        (app.player("a").await, 401),
        (seat(1).await, 401),
        (app.player("b").await, 200),
        (seat(2).await, 200),
    ];
    app.delete("/v1/players/a/tokens").await.expect(204);
    for (token, status) in tokens {
        token.get(&path(&game, "")).await.expect(status);
    }
    app.player("a").await.refresh(&game).await;
}

#[tokio::test]
async fn erasure_removes_the_id_and_names_and_leaves_opponents_whole() {
    let app = App::start().await;
    let seats = |open: bool| json!([{"player_id": "gone-id", "name": "gone-name", "open": open}, {"player_id": "b", "name": "Omid"}]);
    let create = async |open| {
        let keyed =
            app.with_header("Idempotency-Key", &format!("gone-id {}", uuid::Uuid::now_v7()));
        keyed.create(json!({"seats": seats(open), "board": board(1, 1), "first_seat": 1})).await
    };
    let finished = app.play(&create(false).await, &ONE_BOX).await;
    let playing = app.play(&create(false).await, &ONE_BOX[..3]).await;
    let (begun, invited) = (create(false).await, create(true).await);
    let (token, b) = (app.player("gone-id").await, app.player("b").await);
    let replay = b.read(&path(&finished, "/replay")).await;
    let tag = b.get(&path(&finished, "")).await.header("etag").to_owned();

    for _ in 0..2 {
        app.delete("/v1/players/gone-id").await.expect(204);
    }
    assert!(!app.database.dump().contains("gone-"));
    token.get("/v1/games").await.refused("unauthorized");
    app.get("/v1/players/gone-id").await.refused("player_not_found");
    let erased = json!([{"player_id": null, "name": null, "erased": true}, {"player_id": "b", "name": "Omid", "erased": false}]);
    assert_has(
        &b.with_header("If-None-Match", &tag).refresh(&finished).await,
        json!({"seats": erased}),
    );
    assert_has(
        &b.read(&path(&finished, "/replay")).await,
        json!({"moves": replay["moves"], "result": replay["result"]}),
    );
    assert_has(&b.refresh(&playing).await["result"], json!({"winner": 2, "reason": "timeout"}));
    assert_eq!(b.refresh(&begun).await["abort_reason"], "no_show");
    assert_eq!(b.refresh(&invited).await["abort_reason"], "expired");
    b.act(&finished, "rematch", json!({})).await.refused("player_erased");

    let again = app.player("gone-id").await;
    assert!(items(&again.read("/v1/games").await).is_empty());
    again.get(&path(&finished, "")).await.refused("game_not_found");
    assert_eq!(app.read("/v1/players/gone-id").await["name"], Value::Null);
}

#[tokio::test]
async fn a_long_history_is_erased_in_batches_and_an_interrupted_erasure_finishes() {
    let mut app = App::start().await;
    let seats = json!([{"player_id": "gone-id", "name": "gone-name"}, {"player_id": "b"}]);
    let oldest = app.resign(&app.create(json!({"seats": seats})).await, 1).await;
    app.database.copy_game(&oldest, 2500).await;
    let seat = app.token(json!({"game_id": oldest["id"], "seat": 1})).await;

    let lock = app.database.lock_game(&oldest).await;
    app.delete("/v1/players/gone-id").await.refused("unavailable");
    app.get("/v1/players/gone-id").await.refused("player_not_found");
    assert_has(&app.refresh(&oldest).await["seats"][0], json!({"name": null, "erased": true}));
    app.server.kill();
    drop(lock);

    let restarted = app.database.serve(&[]);
    eventually("it finishes", async || {
        app.database.number("select count(*) from erasures").await == 0
    })
    .await;
    assert!(!app.database.dump().contains("gone-"));
    assert_eq!(app.database.number("select count(*) from games where version = 3").await, 2501);
    seat.at(&restarted).get(&path(&oldest, "")).await.refused("unauthorized");
}
