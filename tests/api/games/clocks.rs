use crate::support::*;

/// Waits by SQL, since a request would itself end an overdue game.
async fn ended_unasked(app: &App, game: &Value) {
    let sql = format!(
        "select count(*) from games where id = '{}' and ended_at is not null",
        text(&game["id"])
    );
    eventually("the deadline falls", async || app.database.number(&sql).await == 1).await;
}

#[tokio::test]
async fn a_move_clock_starts_again_with_each_move() {
    let app = App::start().await;
    let game = app.create(json!({"clock": {"move_seconds": 600}})).await;
    assert_has(
        &game["clock"],
        json!({"move_seconds": 600, "initial_seconds": null, "remaining_ms": [600_000, 600_000]}),
    );
    assert_eq!(millis(&game["clock"]["deadline"]), millis(&game["started_at"]) + 600_000);
    app.database.age(&game, 300).await;
    let answer = app.draw(&game, h(0, 0)).await.expect(201);
    assert_eq!(
        millis(&answer["game"]["clock"]["deadline"]),
        millis(&answer["move"]["played_at"]) + 600_000
    );
    assert_eq!(app.resign(&game, 1).await["clock"]["deadline"], Value::Null);
}

#[tokio::test]
async fn a_total_clock_charges_the_mover_and_adds_the_increment_on_extra_moves_too() {
    let app = App::start().await;
    let clock = json!({"initial_seconds": 600, "increment_seconds": 5});
    let mut game = app.create(json!({"board": board(2, 2), "first_seat": 1, "clock": clock})).await;
    for edge in ONE_BOX.into_iter().chain([h(2, 1)]) {
        let answer = app.draw(&game, edge).await.expect(201);
        let (after, now) = (&answer["game"], millis(&answer["move"]["played_at"]));
        let remaining = |game: &Value, seat: &Value| {
            game["clock"]["remaining_ms"][seat.as_u64().unwrap() as usize - 1].as_i64().unwrap()
        };
        let expected = millis(&game["clock"]["deadline"]) - now + 5000;
        assert!(
            (expected - 1..=expected).contains(&remaining(after, &game["turn"])),
            "times are cut to milliseconds"
        );
        assert_eq!(millis(&after["clock"]["deadline"]), now + remaining(after, &after["turn"]));
        game = after.clone();
    }
}

#[tokio::test]
async fn a_deadline_falls_with_no_request_and_once_among_instances() {
    let app = App::start().await;
    let _second = app.database.serve(&[]);
    let no_show = app.create(json!({"clock": {"move_seconds": 1}})).await;
    let ahead = app
        .create(json!({"board": board(2, 2), "first_seat": 1, "clock": {"initial_seconds": 600}}))
        .await;
    app.play(&ahead, &ONE_BOX).await;
    app.database.age(&ahead, 600).await;
    ended_unasked(&app, &no_show).await;
    ended_unasked(&app, &ahead).await;

    let aborted =
        json!({"abort_reason": "no_show", "version": 2, "ended_at": no_show["clock"]["deadline"]});
    assert_has(&app.refresh(&no_show).await, aborted);
    assert_has(
        &app.refresh(&ahead).await,
        json!({"seats": [{"score": 0}, {"score": 1}], "result": {"winner": 1, "reason": "timeout"}}),
    );
    assert_has(
        &app.read("/v1/stats").await,
        json!({"aborted": 1, "finished": 1, "by_reason": {"timeout": 1}}),
    );
}

#[tokio::test]
async fn a_short_clock_is_noticed_after_the_worker_has_looked_at_a_long_one() {
    let app = App::start().await;
    let game = app.create(json!({"first_seat": 1, "clock": {"initial_seconds": 600}})).await;
    let game = app.play(&game, &ONE_BOX[..2]).await;
    app.database
        .run("update games set version = 9, remaining_ms_2 = 500, wake_at = '2000-01-01'")
        .await;
    let looked = "select count(*) from games where wake_at > '2001-01-01'";
    eventually("the worker looks", async || app.database.number(looked).await == 1).await;
    app.play(&game, &[h(4, 4)]).await;
    ended_unasked(&app, &game).await;
    assert_has(&app.refresh(&game).await["result"], json!({"winner": 1, "reason": "timeout"}));
}

#[tokio::test]
async fn a_deadline_that_passed_while_all_were_down_falls_at_the_next_start() {
    let mut app = App::start().await;
    let game = app.create(json!({"clock": {"move_seconds": 600}})).await;
    app.server.kill();
    app.database.age(&game, 3600).await;
    let _restarted = app.database.serve(&[]);
    ended_unasked(&app, &game).await;
}

#[tokio::test]
async fn a_late_move_is_refused_although_no_worker_has_noticed() {
    let app = App::start().await;
    let game =
        app.play(&app.create(json!({"clock": {"move_seconds": 600}})).await, &ONE_BOX[..2]).await;
    app.database.run("update games set deadline = now()").await;
    app.draw(&game, h(4, 4)).await.refused("game_not_active");
    assert_eq!(app.read("/v1/stats").await["by_reason"]["timeout"], 1);
}

#[tokio::test]
async fn idle_and_waiting_games_expire_as_the_settings_say() {
    for (flags, idle, waiting) in [
        (&[][..], 30 * 86_400, 86_400),
        (&["--idle-seconds", "900", "--waiting-seconds", "700"], 900, 700),
    ] {
        let app = App::start_with(flags).await;
        let playing = app.play(&app.guests(2, 2).await, &ONE_BOX[..2]).await;
        let open = app.create(json!({"seats": [{}, {"open": true}]})).await;
        for (game, life, ending) in [
            (&open, waiting, json!({"abort_reason": "expired"})),
            (&playing, idle, json!({"result": {"winner": 2, "reason": "timeout"}})),
        ] {
            app.database.age(game, life - 120).await;
            assert_eq!(app.refresh(game).await["ended_at"], Value::Null);
            app.database.age(game, 120).await;
            ended_unasked(&app, game).await;
            assert_has(&app.refresh(game).await, ending);
        }
    }
}

#[tokio::test]
async fn added_time_counts_once_and_lasts_one_move_of_a_move_clock() {
    let app = App::start().await;
    let game = app.create(json!({"first_seat": 1, "clock": {"move_seconds": 600}})).await;
    let once = app.with_header("Idempotency-Key", "ticket 7");
    let more = once.act(&game, "clock", json!({"seat": 1, "add_seconds": 60})).await.expect(200);
    assert_eq!(millis(&more["clock"]["deadline"]), millis(&game["clock"]["deadline"]) + 60_000);
    assert_has(&more, json!({"version": 2, "clock": {"credited_ms": 60_000}}));
    assert_eq!(
        once.act(&game, "clock", json!({"seat": 1, "add_seconds": 60})).await.expect(200),
        more
    );
    once.act(&game, "clock", json!({"seat": 2, "add_seconds": 60}))
        .await
        .refused("idempotency_key_reused");

    let mut game = app.act(&game, "clock", json!({"seat": 2, "add_seconds": 5})).await.expect(200);
    assert_eq!(game["clock"]["deadline"], more["clock"]["deadline"]);
    for (edge, next_turn_ms) in ONE_BOX.into_iter().zip([605_000, 600_000, 600_000]) {
        let mut answer = app.draw(&game, edge).await.expect(201);
        game = answer["game"].take();
        assert_eq!(
            millis(&game["clock"]["deadline"]),
            millis(&answer["move"]["played_at"]) + next_turn_ms
        );
    }

    let add = json!({"seat": 1, "add_seconds": 1});
    app.act(&game, "clock", json!({"seat": 1, "add_seconds": 0})).await.invalid("add_seconds");
    app.act(&app.guests(1, 1).await, "clock", add.clone()).await.invalid("no clock");
    app.act(&app.resign(&game, 1).await, "clock", add).await.refused("game_not_active");
}
