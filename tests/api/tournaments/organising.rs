//! What an organiser changes, and whom they let in.

use super::{decide, game_of, row_of};
use crate::support::*;
use chrono::{TimeDelta, Utc};
use futures_util::future::join_all;

async fn patch(client: &Client, cup: &Value, terms: Value) -> Reply {
    client.send("PATCH", &under(cup, ""), terms.to_string()).await
}

async fn put(client: &Client, cup: &Value, player: &str, body: Value) -> Reply {
    client.send("PUT", &under(cup, &format!("/players/{player}")), body.to_string()).await
}

#[tokio::test]
async fn terms_change_as_far_as_the_status_allows() {
    let app = App::start().await;
    let soon = Utc::now() + TimeDelta::hours(1);
    let cup = app.tournament("swiss", 4, json!({"starts_at": soon, "rated": true})).await;
    let terms = json!({"name": "Mended", "board": board(1, 2), "round_pause_seconds": 3600, "first_move_seconds": 99, "starts_at": null});
    let changed = patch(&app, &cup, terms.clone()).await.expect(200);
    assert_has(
        &changed,
        merged(terms.clone(), json!({"players": 4, "rated": true, "clock": {"move_seconds": 600}})),
    );
    for (field, terms) in [
        ("format", json!({"format": "knockout"})),
        ("max_players", json!({"max_players": 3})),
        ("starts_at", json!({"starts_at": soon - TimeDelta::days(1)})),
        ("check_in_seconds", json!({"check_in_seconds": 60})),
        ("next_round_at", json!({"next_round_at": soon})),
    ] {
        patch(&app, &cup, terms).await.invalid(field);
    }
    assert_eq!(app.read(&under(&cup, "")).await, changed);

    assert_eq!(patch(&app, &cup, json!({"starts_at": Utc::now()})).await.expect(200)["round"], 1);
    patch(&app, &cup, json!({"name": "Again", "board": board(1, 2)})).await.expect(200);
    for terms in [json!({"rated": false}), json!({"next_round_at": soon}), json!({"ends_at": soon})]
    {
        patch(&app, &cup, terms).await.refused("tournament_started");
    }
    for round in 1..=2 {
        for pairing in app.round(&cup, round).await {
            decide(&app, &game_of(&app, &pairing).await, None).await;
        }
        if round == 1 {
            eventually("the pause", async || {
                patch(&app, &cup, json!({"next_round_at": soon})).await.status == 200
            })
            .await;
            let at_once = json!({"next_round_at": Utc::now()});
            for _first_and_repeat in 0..2 {
                assert_eq!(patch(&app, &cup, at_once.clone()).await.expect(200)["round"], 2);
            }
        }
    }
    app.wait_until(&cup, "status", json!("finished")).await;
    patch(&app, &cup, json!({"round_pause_seconds": 1})).await.refused("tournament_started");
    patch(&app, &cup, json!({"metadata": {"paid": "yes"}})).await.expect(200);
}

#[tokio::test]
async fn an_arena_starts_empty_can_be_ended_early_and_keeps_out_whom_the_key_has_removed() {
    let app = App::start().await;
    let arena = app.tournament("arena", 0, json!({"starts_at": Utc::now()})).await;
    app.wait_until(&arena, "status", json!("running")).await;
    let (open, a) = (app.tournament("swiss", 0, json!({})).await, app.player("a").await);
    for cup in [&open, &arena] {
        for remover in [&a, &*app] {
            a.enter(cup, "a").await.expect(204);
            remover.withdraw(cup, "a").await.expect(204);
        }
        a.enter(cup, "a").await.refused("entry_closed");
    }
    assert_eq!(row_of(&app, &arena, "a").await["withdrawn_because"], "removed");
    app.enter(&arena, "a").await.expect(204);
    a.withdraw(&arena, "a").await.expect(204);
    assert_eq!(row_of(&app, &arena, "a").await["withdrawn_because"], "request");
    a.enter(&arena, "a").await.expect(204);

    let ended = patch(&app, &arena, json!({"ends_at": Utc::now()})).await.expect(200);
    assert_has(&ended, json!({"status": "finished", "winners": []}));
}

#[tokio::test]
async fn a_removal_holds_for_one_who_has_just_left_and_ending_an_arena_can_be_repeated() {
    let app = App::start().await;
    let (arena, leaver) = (app.tournament("arena", 2, json!({})).await, app.player("p0").await);
    leaver.withdraw(&arena, "p0").await.expect(204);
    app.withdraw(&arena, "p0").await.expect(204);
    leaver.enter(&arena, "p0").await.refused("entry_closed");
    assert_eq!(app.begin(&arena).await["players"], 1);
    let end = json!({"ends_at": Utc::now() - TimeDelta::days(1)});
    let ended = patch(&app, &arena, end.clone()).await.expect(200);
    assert_eq!(patch(&app, &arena, end).await.expect(200)["ends_at"], ended["ends_at"]);
}

#[tokio::test]
async fn a_seed_comes_before_rating_and_only_from_the_organiser_before_the_start() {
    let app = App::start().await;
    app.play_and_resign(&app.create(between("p1", "p0", json!({"rated": true}))).await, 2).await;
    let cup = app.tournament("knockout", 3, json!({})).await;
    put(&app, &cup, "p2", json!({"seed": 7})).await.expect(204);
    put(&app, &cup, "p2", json!({"seed": 0})).await.invalid("seed: must be from 1");
    put(&app.player("p0").await, &cup, "p0", json!({"seed": 1})).await.refused("forbidden");
    app.send("DELETE", &under(&cup, "/players/p0"), r#"{"seed": 1}"#).await.invalid("takes none");
    app.begin(&cup).await;
    for (seed, id) in (1..).zip(["p2", "p1", "p0"]) {
        assert_eq!(row_of(&app, &cup, id).await["seed"], seed);
    }
    put(&app, &cup, "p0", json!({"seed": 1})).await.refused("tournament_started");
}

#[tokio::test]
async fn whoever_has_not_checked_in_is_dropped_and_can_be_brought_back() {
    let app = App::start().await;
    let terms = json!({"starts_at": Utc::now() + TimeDelta::hours(1), "check_in_seconds": 600, "rounds": 2, "max_players": 5});
    let (cup, check_in) = (app.tournament("swiss", 4, terms).await, json!({"check_in": true}));
    put(&app, &cup, "p0", check_in.clone()).await.refused("entry_closed");
    patch(&app, &cup, json!({"check_in_seconds": 7200})).await.expect(200);
    for id in ["p0", "p1", "new"] {
        put(&app.player(id).await, &cup, id, check_in.clone()).await.expect(204);
    }
    app.enter(&cup, "p0").await.expect(204);
    app.begin(&cup).await;
    assert_has(&row_of(&app, &cup, "p0").await, json!({"checked_in": true, "withdrawn": false}));
    assert_has(
        &row_of(&app, &cup, "p2").await,
        json!({"checked_in": false, "withdrawn_because": "no_show", "seed": null}),
    );

    app.player("p2").await.enter(&cup, "p2").await.refused("entry_closed");
    for id in ["p2", "late"] {
        app.enter(&cup, id).await.expect(204);
    }
    app.enter(&cup, "p3").await.refused("tournament_full");
    assert_has(&row_of(&app, &cup, "late").await, json!({"seed": 5, "points": 0.0}));
    decide(&app, &game_of(&app, &app.round(&cup, 1).await[0]).await, None).await;
    let seated: usize =
        app.round(&cup, 2).await.iter().map(|it| it["players"].as_array().unwrap().len()).sum();
    assert_eq!(seated, 5);
    app.enter(&cup, "in-the-last-round").await.refused("entry_closed");
}

#[tokio::test]
async fn a_first_move_has_its_own_time_which_is_not_taken_from_the_clock() {
    let app = App::start().await;
    let left = |game: &Value| {
        (millis(&game["clock"]["deadline"]) - Utc::now().timestamp_millis() + 50_000) / 100_000
    };
    for (format, first, hundreds) in [("swiss", 9000, 90), ("arena", 200, 2)] {
        let terms = json!({"first_move_seconds": first, "clock": {"initial_seconds": 1000}});
        let cup = app.begin(&app.tournament(format, 2, terms).await).await;
        for id in ["p0", "p1"].iter().filter(|_| format == "arena") {
            app.search(json!({"player_id": id, "tournament_id": cup["id"]})).await;
        }
        let mut game = app.games_of(&cup, "active").await.remove(0);
        for edge in &DRAWN[..2] {
            assert_eq!(left(&game), hundreds, "{game}");
            game = app.play(&game, &[*edge]).await;
        }
        assert_eq!(
            (left(&game), &game["clock"]["remaining_ms"]),
            (10, &json!([1_000_000, 1_000_000]))
        );
    }
}

#[tokio::test]
async fn a_round_does_not_wait_for_two_who_have_withdrawn_and_is_read_in_parts() {
    let app = App::start().await;
    let cup = app.begin(&app.tournament("swiss", 6, json!({})).await).await;
    let round = app.round(&cup, 1).await;
    assert_eq!(app.all_pages(&under(&cup, "/rounds/1?limit=2")).await, round);
    for (player, expected) in [(text(&round[1]["players"][1]), &round[1..2]), ("nobody", &[])] {
        assert_eq!(
            items(&app.read(&under(&cup, &format!("/rounds/1?player_id={player}"))).await),
            expected
        );
    }
    for pairing in &round[1..] {
        decide(&app, &game_of(&app, pairing).await, None).await;
    }
    for seat in 0..2 {
        assert_eq!(game_of(&app, &round[0]).await["status"], "active");
        app.withdraw(&cup, text(&round[0]["players"][seat])).await.expect(204);
    }
    assert_eq!(app.round(&cup, 2).await.len(), 2);
    assert_eq!(game_of(&app, &round[0]).await["status"], "aborted");
    assert_has(&app.round(&cup, 2).await[0], json!({"scores": [0, 0]}));
    assert_eq!(row_of(&app, &cup, text(&round[0]["players"][0])).await["points"], 0.0);
}

#[tokio::test]
async fn a_crowd_that_enters_through_two_instances_all_gets_in_with_a_small_pool() {
    let app = App::start_with(&["--pool-size", "2"]).await;
    let other = app.database.serve(&[]);
    let (cup, clients) =
        (app.tournament("swiss", 0, json!({})).await, [app.clone(), app.at(&other)]);
    let ids: Vec<_> = (0..200).map(|number| (number, format!("p{}", number % 150))).collect();
    for reply in
        join_all(ids.iter().map(|(number, id)| clients[number % 7 % 2].enter(&cup, id))).await
    {
        reply.expect(204);
    }
    assert_eq!(app.read(&under(&cup, "")).await["players"], 150);
}
