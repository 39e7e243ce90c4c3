//! Creating a tournament, and entering it.

use crate::support::*;
use chrono::{TimeDelta, Utc};
use futures_util::future::join_all;

#[tokio::test]
async fn terms_have_defaults_and_those_that_cannot_work_are_refused_by_name() {
    let app = App::start().await;
    let (soon, past) = (Utc::now() + TimeDelta::hours(1), Utc::now() - TimeDelta::hours(1));
    for (field, terms) in [
        ("rounds", json!({"rounds": 4, "max_players": 4})),
        ("rounds", json!({"rounds": 33})),
        ("rounds", json!({"format": "knockout", "rounds": 2})),
        ("ends_at", json!({"format": "arena"})),
        ("ends_at", json!({"format": "arena", "starts_at": soon, "ends_at": soon})),
        ("ends_at", json!({"format": "arena", "ends_at": "9999-01-01T00:00:00Z"})),
        ("ends_at", json!({"ends_at": soon})),
        ("starts_at", json!({"starts_at": past})),
        ("starts_at", json!({"starts_at": "2030-01-01T20:00:00"})),
        ("Persian", json!({"starts_at": "1405-10-11T20:00:00Z"})),
        ("max_players: must be from 2 to 64", json!({"format": "round_robin", "max_players": 65})),
        ("max_games_per_pair", json!({"max_games_per_pair": 2})),
        ("name", json!({"name": ""})),
    ] {
        app.post("/v1/tournaments", merged(json!({"name": "Cup", "format": "swiss"}), terms))
            .await
            .invalid(field);
    }
    let (once, terms) = (
        app.with_header("Idempotency-Key", "cup"),
        json!({"name": "جام", "format": "SWISS", "metadata": {"prize": "9"}}),
    );
    let cup = once.post("/v1/tournaments", terms.clone()).await.expect(201);
    assert_has(
        &cup,
        json!({"status": "open", "round": 0, "rounds": null, "players": 0, "max_players": 4096, "entry": "open", "board": board(8, 8), "clock": {"move_seconds": 60}, "rated": false, "round_pause_seconds": 30}),
    );
    assert_eq!(once.post("/v1/tournaments", terms).await.expect(201), cup);
    assert_eq!(app.player("a").await.read(&under(&cup, "")).await["metadata"], json!({}));
    assert_eq!(app.begin(&cup).await["status"], "cancelled");
}

#[tokio::test]
async fn places_are_never_oversold_and_entries_close_at_the_start() {
    let app = App::start().await;
    let cup = app.tournament("swiss", 0, json!({"max_players": 5, "rounds": 4})).await;
    let ids: Vec<_> = (0..12).map(|number| format!("p{number}")).collect();
    let replies = join_all(ids.iter().map(|id| app.enter(&cup, id))).await;
    let entered: Vec<_> =
        ids.iter().zip(&replies).filter(|(_, it)| it.status == 204).map(|(id, _)| id).collect();
    assert_eq!(
        (entered.len(), replies.iter().filter(|it| it.body["code"] == "tournament_full").count()),
        (5, 7)
    );
    for id in [entered[0], entered[0], entered[1]] {
        app.player(id).await.withdraw(&cup, id).await.expect(204);
    }
    assert_has(
        &app.begin(&cup).await,
        json!({"status": "running", "players": 3, "round": 1, "rounds": 2}),
    );
    assert_eq!(app.begin(&cup).await["round"], 1);
    app.player(entered[0]).await.enter(&cup, entered[0]).await.refused("entry_closed");
    app.enter(&cup, entered[2]).await.expect(204);

    let (closed, token) =
        (app.tournament("knockout", 1, json!({"entry": "closed"})).await, app.player("new").await);
    token.enter(&closed, "new").await.refused("entry_closed");
    app.token(json!({"player_id": "new", "allow": ["matchmaking"]}))
        .await
        .enter(&closed, "new")
        .await
        .refused("forbidden");
    let listed = async |query: &str| {
        app.all_pages(&format!("/v1/tournaments?limit=1&{query}"))
            .await
            .iter()
            .map(|it| it["id"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(listed("status=open,running").await, [closed["id"].clone(), cup["id"].clone()]);
    assert_eq!(
        listed(&format!("status=running&player_id={}", entered[2])).await,
        [cup["id"].clone()]
    );
    assert!(listed("player_id=new").await.is_empty());
}

#[tokio::test]
async fn an_erased_entrant_frees_a_place_and_an_arena_that_nobody_starts_is_cancelled() {
    let app = App::start().await;
    let cup = app.tournament("round_robin", 2, json!({"max_players": 2})).await;
    app.delete("/v1/players/p0").await.expect(204);
    app.enter(&cup, "a").await.expect(204);
    app.enter(&cup, "b").await.refused("tournament_full");
    assert_has(&app.begin(&cup).await, json!({"rounds": 1, "players": 3}));
    assert_has(&app.standings(&cup).await[2], json!({"player_id": null, "withdrawn": true}));

    let arena = app.tournament("arena", 2, json!({})).await;
    app.database.run("update tournaments set wake_at = wake_at - interval '31 days', ends_at = ends_at - interval '31 days'").await;
    app.wait_until(&arena, "status", json!("cancelled")).await;
}
