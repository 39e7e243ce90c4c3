mod clocks;
mod lifecycle;
mod listing;
mod moves;
mod packing;
mod races;
mod repeats;
mod results;
mod turns;
mod voiding;
mod write_path;

use crate::support::*;
use rand::prelude::*;

#[tokio::test]
async fn an_empty_request_makes_an_8x8_game_between_guests() {
    let app = App::start().await;
    let reply = app.send("POST", "/v1/games", "").await;
    assert_eq!(reply.header("location"), path(&reply.body, ""));
    let game = reply.expect(201);
    let guest =
        json!({"player_id": null, "name": null, "open": false, "erased": false, "score": 0});
    assert_has(
        &game,
        json!({
            "status": "active", "kind": "human", "version": 1, "board": board(8, 8), "ply": 0, "edges_left": 144,
            "seats": [guest, guest], "turn": game["first_seat"], "rated": false, "visibility": "private",
            "horizontal": vec![[0; 8]; 9], "vertical": vec![[0; 9]; 8], "boxes": vec![[0; 8]; 8],
        }),
    );
    assert_eq!(app.refresh(&game).await, game);
}

#[tokio::test]
async fn a_game_after_one_move_has_exactly_these_fields() {
    let app = App::start().await;
    let seats = json!([{"player_id": "42", "name": "سارا"}, {"player_id": "43"}]);
    let game = app.create(json!({"board": board(1, 2), "seats": seats, "first_seat": 1})).await;
    app.play(&game, &[h(0, 0)]).await;
    assert_eq!(
        app.refresh(&game).await,
        json!({
            "id": game["id"], "status": "active", "kind": "human", "version": 2, "board": board(1, 2),
            "seats": [
                {"seat": 1, "player_id": "42", "name": "سارا", "bot": null, "open": false, "erased": false, "score": 0, "reported_score": null, "rating": null},
                {"seat": 2, "player_id": "43", "name": null, "bot": null, "open": false, "erased": false, "score": 0, "reported_score": null, "rating": null},
            ],
            "first_seat": 1, "turn": 2, "ply": 1, "edges_left": 6,
            "horizontal": [[1, 0], [0, 0]], "vertical": [[0, 0, 0]], "boxes": [[0, 0]], "last_edge": h(0, 0),
            "result": null, "abort_reason": null, "draw_offered_by": null,
            "rematch_of": null, "rematch_offered_by": null, "rematch_game_id": null,
            "result_only": false, "aborted_by": null, "voided_at": null, "void_reason": null, "draw_declined_by": null,
            "rematch_declined_by": null, "matchmade": false, "pool": null, "rating_range": null, "listed": false, "tournament_id": null, "round": null, "strict": false,
            "clock": null, "rated": false, "visibility": "private", "metadata": {},
            "created_at": game["created_at"], "started_at": game["created_at"], "ended_at": null,
        })
    );
}

#[tokio::test]
async fn a_bad_game_is_refused_by_field_and_stores_nothing() {
    let app = App::start().await;
    let empty = app.database.dump();
    let seat = |seat: Value| json!({"seats": [seat, {"player_id": "b"}]});
    let many_keys: serde_json::Map<_, _> =
        (0..21).map(|key| (key.to_string(), json!(""))).collect();
    for (request, words) in [
        (json!({"board": {"box_rows": 0}}), "box_rows must be from 1 to 32, not 0"),
        (json!({"board": {"box_cols": 33}}), "box_cols"),
        (json!({"board": {"box_cols": 264}}), "box_cols"),
        (json!({"board": {"box_rows": 1e30}}), "box_rows"),
        (json!({"board": {"box_rows": 2.5}}), "board.box_rows: must be a whole number"),
        (json!({"board": [3, 3]}), "board: must be an object"),
        (json!({"board": {"rows": 3}}), "board.rows: unknown field"),
        (json!({"first_seat": 3}), "first_seat: must be 1 or 2"),
        (json!({"seats": [{}]}), "seats: must have 2"),
        (json!({"visibility": "secret"}), "visibility: must be one of private, public"),
        (json!({"rated": "yes"}), "rated: must be true or false"),
        (json!({"rated": true, "seats": [{"player_id": "a"}, {}]}), "rated"),
        (json!({"clock": {}}), "clock"),
        (json!({"clock": {"move_seconds": 5, "increment_seconds": 1}}), "clock"),
        (json!({"clock": {"move_seconds": 1_209_601}}), "move_seconds"),
        (json!({"metadata": {"a": 1}}), "metadata.a: must be a string"),
        (json!({"metadata": {"a": "\0"}}), "metadata"),
        (json!({"metadata": {"a": "x".repeat(4096)}}), "4096"),
        (json!({"metadata": many_keys}), "20 keys"),
        (seat(json!({"player_id": "b"})), "both seats"),
        (seat(json!({"player_id": ""})), "seats[0].player_id"),
        (seat(json!({"player_id": ".."})), "seats[0].player_id"),
        (seat(json!({"player_id": "a\0"})), "U+0000"),
        (seat(json!({"player_id": 42})), "seats[0].player_id: must be a string"),
        (seat(json!({"player_id": "ی".repeat(129)})), "128"),
        (seat(json!({"name": "ی".repeat(65)})), "64"),
        (seat(json!({"name": "a\nb"})), "U+000A"),
        (seat(json!({"name": "a\u{202E}b"})), "U+202E"),
    ] {
        app.post("/v1/games", request).await.invalid(words);
    }
    assert_eq!(app.database.dump(), empty);
}

#[tokio::test]
async fn an_unchanged_game_is_304() {
    let app = App::start().await;
    let game = app.guests(2, 2).await;
    let tag = app.get(&path(&game, "")).await.header("etag").to_owned();
    for sent in [tag.clone(), format!("W/{tag}"), format!("\"other\", {tag}"), "*".to_owned()] {
        let reply = app.with_header("If-None-Match", &sent).get(&path(&game, "")).await;
        assert_eq!(
            (reply.status, reply.header("etag"), reply.text.as_str()),
            (304, tag.as_str(), "")
        );
    }
    app.play(&game, &[h(0, 0)]).await;
    app.with_header("If-None-Match", &tag).get(&path(&game, "")).await.expect(200);
}

#[tokio::test]
async fn an_unknown_or_malformed_id_is_game_not_found() {
    let app = App::start().await;
    for id in ["0194f0c2-7b1e-7c3a-9d55-2f6a1c0e8b47", "nonsense", "%00", "%FF"] {
        for rest in ["", "/moves", "/legal-moves", "/replay", "/positions/0"] {
            app.get(&format!("/v1/games/{id}{rest}")).await.refused("game_not_found");
        }
    }
}

#[tokio::test]
async fn a_replay_rebuilds_every_position() {
    let app = App::start().await;
    let mut rng = StdRng::seed_from_u64(7);
    for (rows, cols) in [(1, 1), (1, 5), (4, 3), (32, 1)] {
        let mut games = vec![app.create(json!({"board": board(rows, cols)})).await];
        let mut moves = Vec::new();
        for edge in shuffled_edges(rows, cols, &mut rng) {
            let mut answer = app.draw(games.last().unwrap(), edge).await.expect(201);
            moves.push(answer["move"].take());
            games.push(answer["game"].take());
        }
        let last = games.last().unwrap();
        assert_eq!(&app.refresh(last).await, last);
        let replay = app.read(&path(last, "/replay")).await;
        assert_has(
            &replay,
            json!({"format": "dotbox-replay", "format_version": 1, "game_id": last["id"], "moves": moves}),
        );
        assert_has(
            &replay,
            json!({"result": last["result"], "first_seat": last["first_seat"], "seats": last["seats"]}),
        );
        assert_eq!(items(&app.read(&path(last, "/moves?after=2")).await), &moves[2..]);

        for (ply, game) in games.iter().enumerate() {
            assert_eq!(
                app.read(&path(game, &format!("/positions/{ply}"))).await,
                json!({
                    "ply": ply, "turn": game["turn"], "scores": [game["seats"][0]["score"], game["seats"][1]["score"]],
                    "horizontal": game["horizontal"], "vertical": game["vertical"], "boxes": game["boxes"],
                })
            );
        }
        for ply in [&games.len().to_string(), "-1", "x", "65536"] {
            app.get(&path(last, &format!("/positions/{ply}"))).await.invalid("ply");
        }
        assert!(items(&app.read(&path(last, "/moves?after=99999999999")).await).is_empty());
    }
}

#[tokio::test]
async fn a_draw_is_neither_reported_nor_counted_as_a_win() {
    let app = App::start().await;
    assert_has(
        &app.read("/v1/stats").await,
        json!({"finished": 0, "draw_rate": null, "average_margin": null}),
    );

    let drawn = app.play(&app.guests(1, 2).await, &DRAWN).await;
    assert_has(
        &drawn,
        json!({"status": "finished", "turn": null, "result": {"outcome": "draw", "winner": null, "reason": "completed"}}),
    );
    assert_has(
        &app.read("/v1/stats").await,
        json!({"finished": 1, "draws": 1, "decisive": 0, "draw_rate": 1.0}),
    );

    let won = app.play(&app.guests(1, 1).await, &ONE_BOX).await;
    assert_has(&won["result"], json!({"outcome": "win", "winner": 2}));
    assert_has(
        &app.read("/v1/stats").await,
        json!({
            "finished": 2, "aborted": 0, "decisive": 1, "draws": 1, "draw_rate": 0.5, "first_mover_wins": 0,
            "second_mover_wins": 1, "first_mover_win_rate": 0.0, "by_reason": {"completed": 2}, "average_margin": 0.5,
        }),
    );
}
