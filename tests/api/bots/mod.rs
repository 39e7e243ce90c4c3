mod analysis;

use crate::support::*;
use futures_util::future::join_all;
use rand::prelude::*;

fn against(level: &str, more: Value) -> Value {
    merged(json!({"seats": [{"player_id": "a"}, {"bot": level}]}), more)
}

#[tokio::test]
async fn a_token_plays_every_level_to_the_end_and_gets_a_rematch_at_once() {
    let app = App::start().await;
    let (a, mut rng) = (app.player("a").await, StdRng::seed_from_u64(1));
    for level in ["easy", "medium", "hard", "expert"] {
        let game = a.create(against(level, json!({"board": board(2, 3)}))).await;
        let seats = json!([{"bot": null}, {"bot": level, "player_id": null, "open": false}]);
        assert_has(&game, json!({"kind": "bot", "status": "active", "seats": seats}));
        let game = a.play_carefully(game, 1, &mut rng).await;
        let rematch = a.act(&game, "rematch", json!({})).await.expect(201);
        assert_has(
            &a.play_carefully(rematch, 1, &mut rng).await,
            json!({"ply": 17, "seats": seats}),
        );
    }
    assert_eq!(app.read("/v1/stats?kind=bot").await["finished"], 8);
    assert_eq!(a.read("/v1/players/a/stats").await["games"], 8);
    assert!(items(&a.read("/v1/leaderboard?by=wins").await).is_empty());
    app.database.verify();
}

#[tokio::test]
async fn nobody_shares_a_bots_seat_or_acts_for_it() {
    let app = App::start().await;
    for (request, words) in [
        (json!({"seats": [{}, {"bot": "grandmaster"}]}), "easy, medium, hard, expert"),
        (json!({"seats": [{}, {"bot": "easy", "player_id": "a"}]}), "seats"),
        (json!({"seats": [{}, {"bot": "easy", "open": true}]}), "seats"),
        (against("easy", json!({"rated": true})), "rated"),
    ] {
        app.post("/v1/games", request).await.invalid(words);
    }
    let game = app.create(against("HARD", json!({"first_seat": 1}))).await;
    app.act(&game, "resign", json!({"seat": 2})).await.refused("forbidden");
    app.post("/v1/tokens", json!({"game_id": game["id"], "seat": 2})).await.invalid("bot");
    assert!(app.get(&path(&game, "/board.svg")).await.text.contains("Hard bot"));
}

#[tokio::test]
async fn a_bot_starts_when_its_opponent_joins() {
    let app = App::start().await;
    let game =
        app.create(json!({"seats": [{"bot": "easy"}, {"open": true}], "first_seat": 1})).await;
    let game = app.act(&game, "join", json!({})).await.expect(200);
    assert_has(&app.changed(&game).await, json!({"ply": 1, "turn": 2}));
}

#[tokio::test]
async fn a_bot_moves_once_after_its_instance_died_although_its_clock_ran_out() {
    let mut app = App::start().await;
    let request = against("expert", json!({"first_seat": 1, "clock": {"initial_seconds": 600}}));
    app.database.run("alter table live_moves add constraint no_answer check (ply = 1)").await;
    let game = app.play(&app.create(request).await, &[h(0, 0)]).await;
    app.server.kill();
    app.database.run("alter table live_moves drop constraint no_answer").await;
    app.database.age(&game, 3600).await;

    let instances = [app.database.serve(&[]), app.database.serve(&[])];
    let moved = app.at(&instances[0]).changed(&game).await;
    assert_has(&moved, json!({"status": "active", "ply": 2, "turn": 1}));
    assert_eq!(moved["clock"]["remaining_ms"][1], 0);
    let game = app
        .at(&instances[1])
        .play(&moved, &[if moved["last_edge"] == json!(h(8, 7)) { h(8, 0) } else { h(8, 7) }])
        .await;
    assert_has(&app.at(&instances[1]).changed(&game).await, json!({"ply": 4, "turn": 1}));
}

#[tokio::test]
async fn a_crowd_of_bots_on_one_thread_finishes_every_game_on_the_board() {
    let app = App::start_with(&["--bot-threads", "1"]).await;
    let seats = json!([{"bot": "expert"}, {"bot": "hard"}]);
    let request = json!({"seats": seats, "board": board(4, 4), "clock": {"move_seconds": 1}});
    join_all((0..30).map(|_| app.create(request.clone()))).await;
    eventually("they all end", async || {
        items(&app.read("/v1/games?status=active").await).is_empty()
    })
    .await;
    assert_eq!(app.read("/v1/stats").await["by_reason"]["completed"], 30);
    assert_eq!(app.database.number("select count(*) from moves").await, 30 * 40);
}
