use crate::support::*;

fn invitation() -> Value {
    json!({"seats": [{"player_id": "a"}, {"player_id": "b", "open": true}]})
}

#[tokio::test]
async fn an_open_seat_is_taken_by_whoever_comes_first() {
    let app = App::start().await;
    let (a, b, c) = (app.player("a").await, app.player("b").await, app.player("c").await);
    let game = a.create(json!({"seats": [{"player_id": "a"}, {"open": true}]})).await;
    assert_has(&game, json!({"status": "waiting", "turn": null, "started_at": null}));
    a.act(&game, "moves", json!({"edge": h(0, 0)})).await.refused("game_not_active");
    a.act(&game, "join", json!({})).await.invalid("both seats");
    assert_eq!(b.refresh(&game).await["seats"][0]["player_id"], Value::Null);

    let joined = b.act(&game, "join", json!({})).await.expect(200);
    assert_has(
        &joined,
        json!({"status": "active", "seats": [{"player_id": "a"}, {"player_id": "b", "open": false}]}),
    );
    c.act(&game, "join", json!({})).await.refused("game_full");
    c.get(&path(&game, "")).await.refused("game_not_found");
}

#[tokio::test]
async fn a_game_with_two_open_seats_starts_when_both_are_taken() {
    let app = App::start().await;
    let game = app.create(json!({"seats": [{"open": true}, {"open": true}]})).await;
    let guest = app.token(json!({"game_id": game["id"], "seat": 2})).await;
    for _ in 0..2 {
        assert_has(
            &guest.act(&game, "join", json!({})).await.expect(200),
            json!({"status": "waiting", "version": 2}),
        );
    }
    let game = app.act(&game, "join", json!({"name": "Sara"})).await.expect(200);
    assert_has(&game, json!({"status": "active", "seats": [{"name": "Sara"}, {"open": false}]}));

    let rated =
        app.create(json!({"seats": [{"player_id": "a"}, {"open": true}], "rated": true})).await;
    app.act(&rated, "join", json!({})).await.invalid("guest");
}

#[tokio::test]
async fn an_invitation_is_for_its_player_alone_who_may_decline() {
    let app = App::start().await;
    let (b, game) = (app.player("b").await, app.create(invitation()).await);
    app.player("c").await.act(&game, "join", json!({})).await.refused("game_not_found");
    app.act(&game, "join", json!({"player_id": "d"})).await.refused("forbidden");
    app.get("/v1/players/d").await.refused("player_not_found");
    b.share(&game, "public").await.refused("forbidden");
    assert_eq!(b.read("/v1/games?status=waiting").await["data"], json!([game]));

    assert_has(
        &b.act(&game, "abort", json!({})).await.expect(200),
        json!({"status": "aborted", "abort_reason": "declined"}),
    );
    b.act(&game, "join", json!({})).await.refused("game_not_active");
}

#[tokio::test]
async fn resigning_loses_whatever_the_score() {
    let app = App::start().await;
    let game = app.play(&app.guests(2, 2).await, &ONE_BOX).await;
    let game = app.resign(&game, 2).await;
    assert_has(
        &game,
        json!({"seats": [{"score": 0}, {"score": 1}], "result": {"winner": 1, "reason": "resignation"}}),
    );
    app.act(&game, "resign", json!({"seat": 1})).await.refused("game_not_active");
    app.act(&game, "abort", json!({})).await.refused("game_not_active");
}

#[tokio::test]
async fn a_draw_offer_stands_until_it_is_answered_or_the_other_seat_moves() {
    let app = App::start().await;
    let game = app.guests(2, 2).await;
    let draw = async |seat: u8, action: &str| {
        app.act(&game, "draw", json!({"seat": seat, "action": action})).await
    };
    draw(2, "accept").await.refused("no_draw_offer");
    draw(2, "decline").await.refused("no_draw_offer");
    let offered = draw(1, "offer").await.expect(200);
    draw(1, "accept").await.refused("no_draw_offer");
    let moved = app.play(&offered, &[h(0, 0)]).await;
    assert_eq!(moved["draw_offered_by"], 1);
    assert_eq!(app.play(&moved, &[h(0, 1)]).await["draw_offered_by"], Value::Null);
    draw(2, "accept").await.refused("no_draw_offer");

    draw(2, "offer").await.expect(200);
    assert_has(
        &draw(1, "decline").await.expect(200),
        json!({"status": "active", "draw_offered_by": null}),
    );
    draw(2, "offer").await.expect(200);
    assert_eq!(
        draw(1, "accept").await.expect(200)["result"],
        json!({"outcome": "draw", "winner": null, "reason": "agreement", "forfeit": false})
    );
}

#[tokio::test]
async fn a_seat_may_abort_before_the_second_move_and_the_key_at_any_time() {
    let app = App::start().await;
    let early = app.play(&app.guests(2, 2).await, &ONE_BOX[..1]).await;
    assert_has(
        &app.act(&early, "abort", json!({"seat": 2})).await.expect(200),
        json!({"abort_reason": "cancelled", "result": null}),
    );
    app.act(&early, "abort", json!({"seat": 1})).await.refused("game_not_active");
    app.act(&early, "rematch", json!({})).await.refused("game_not_finished");

    let late = app.play(&app.guests(2, 2).await, &ONE_BOX[..2]).await;
    app.act(&late, "abort", json!({"seat": 1})).await.refused("abort_not_allowed");
    assert_eq!(app.act(&late, "abort", json!({})).await.expect(200)["abort_reason"], "admin");
    assert_has(
        &app.read("/v1/stats").await,
        json!({"aborted": 2, "finished": 0, "draw_rate": null}),
    );
}

#[tokio::test]
async fn a_rematch_keeps_the_settings_and_swaps_the_starter() {
    let app = App::start().await;
    let settings = json!({"board": board(2, 3), "rated": true, "visibility": "public", "clock": {"move_seconds": 600}});
    let with_notes = merged(settings.clone(), json!({"metadata": {"t": "7"}}));
    let game = app.create(between("a", "b", with_notes)).await;
    app.act(&game, "rematch", json!({})).await.refused("game_not_finished");
    let ended = app.resign(&game, 1).await;
    let rematch = async |seat: u8, action: &str| {
        app.act(&game, "rematch", json!({"seat": seat, "action": action})).await
    };

    assert_has(
        &rematch(1, "offer").await.expect(200),
        json!({"id": game["id"], "rematch_offered_by": 1, "version": 3}),
    );
    assert_eq!(rematch(2, "decline").await.expect(200)["rematch_offered_by"], Value::Null);
    rematch(2, "offer").await.expect(200);
    let next = rematch(1, "offer").await.expect(201);
    assert_has(&next, settings);
    assert_eq!(next["metadata"], json!({}));
    assert_has(
        &next,
        json!({"status": "active", "first_seat": 2, "rematch_of": game["id"], "seats": game["seats"]}),
    );
    assert_eq!(rematch(2, "offer").await.expect(200), next);
    assert_has(
        &app.refresh(&game).await,
        json!({"rematch_game_id": next["id"], "result": ended["result"], "ended_at": ended["ended_at"]}),
    );

    app.resign(&next, 1).await;
    assert_eq!(app.act(&next, "rematch", json!({})).await.expect(201)["first_seat"], 1);
    assert_eq!(app.read("/v1/stats").await["finished"], 2);
}

#[tokio::test]
async fn a_version_keeps_a_delayed_request_from_landing_later() {
    let app = App::start().await;
    let game = app.play(&app.guests(2, 2).await, &[h(0, 0)]).await;
    for action in ["resign", "abort"] {
        app.act(&game, action, json!({"seat": 1, "version": 1})).await.refused("version_mismatch");
    }
    app.act(&game, "draw", json!({"seat": 1, "action": "offer", "version": 1}))
        .await
        .refused("version_mismatch");
    assert_eq!(app.refresh(&game).await, game);
    app.act(&game, "resign", json!({"seat": 1, "version": 2})).await.expect(200);
}

#[tokio::test]
async fn a_seat_token_plays_on_in_rematches_but_not_in_earlier_games() {
    let app = App::start().await;
    let first = app.resign(&app.guests(1, 1).await, 1).await;
    let second = app.resign(&app.act(&first, "rematch", json!({})).await.expect(201), 1).await;
    let guest = app.token(json!({"game_id": second["id"], "seat": 1})).await;
    let spectator = app.token(json!({"game_id": second["id"]})).await;
    guest.act(&second, "rematch", json!({})).await.expect(200);
    let third = app.act(&second, "rematch", json!({"seat": 2})).await.expect(201);

    guest.draw(&third, h(0, 0)).await.expect(201);
    guest.get(&path(&first, "")).await.refused("game_not_found");
    spectator.get(&path(&third, "")).await.refused("game_not_found");
}

#[tokio::test]
async fn a_player_who_takes_an_open_seat_gets_neither_its_name_nor_its_token() {
    let app = App::start().await;
    let game = app.create(json!({"seats": [{}, {"open": true, "name": "Anyone"}]})).await;
    let too_slow = app.token(json!({"game_id": game["id"], "seat": 2})).await;
    let game = app.player("b").await.act(&game, "join", json!({})).await.expect(200);
    assert_eq!(game["seats"][1]["name"], Value::Null);
    too_slow.act(&game, "resign", json!({})).await.refused("unauthorized");
}

#[tokio::test]
async fn a_game_says_who_aborted_it_and_who_declined_an_offer() {
    let app = App::start().await;
    let cancelled = app.act(&app.guests(2, 2).await, "abort", json!({"seat": 2})).await.expect(200);
    assert_has(&cancelled, json!({"aborted_by": 2, "matchmade": false, "strict": false}));
    assert_eq!(
        app.act(&app.guests(2, 2).await, "abort", json!({})).await.expect(200)["aborted_by"],
        json!(null)
    );
    let missed = app.play(&app.guests(2, 2).await, &[h(0, 0)]).await;
    app.database.age(&missed, 31 * 86_400).await;
    assert_has(&app.refresh(&missed).await, json!({"abort_reason": "no_show", "aborted_by": 2}));
    app.act(&missed, "abort", json!({"seat": 2})).await.refused("game_not_active");

    let game = app.guests(2, 2).await;
    for route in ["draw", "rematch"] {
        let send = async |seat: u8, action: &str| {
            let game =
                app.act(&game, route, json!({"seat": seat, "action": action})).await.expect(200);
            game[format!("{route}_declined_by")].as_u64()
        };
        assert_eq!(
            [send(1, "offer").await, send(2, "decline").await, send(2, "offer").await],
            [None, Some(2), None]
        );
        app.resign(&game, 1).await;
    }
}

#[tokio::test]
async fn a_strict_game_cannot_be_left_without_losing_it() {
    let app = App::start().await;
    let game =
        app.create(between("a", "b", json!({"strict": true, "clock": {"move_seconds": 60}}))).await;
    app.player("a").await.act(&game, "abort", json!({})).await.refused("abort_not_allowed");
    app.database.age(&game, 61).await;
    assert_has(
        &app.refresh(&game).await,
        json!({"ply": 0, "result": {"winner": 2, "reason": "timeout"}}),
    );
    let rematch = app.act(&game, "rematch", json!({})).await.expect(201);
    assert_eq!(rematch["strict"], true);
    app.act(&rematch, "abort", json!({})).await.expect(200);
}
