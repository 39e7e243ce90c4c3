//! Searching in an arena, and its end.

use super::{decide, summary};
use crate::support::*;

async fn search(app: &App, arena: &Value, player: &str) -> Reply {
    app.search(json!({"player_id": player, "tournament_id": arena["id"]})).await
}

async fn meet(app: &App, arena: &Value, [one, two]: [&str; 2]) -> Value {
    search(app, arena, one).await.expect(201);
    search(app, arena, two).await.expect(200)
}

#[tokio::test]
async fn entrants_meet_as_often_as_they_may_by_turns_whatever_parts_them_elsewhere() {
    let app = App::start_with(&["--fair-play"]).await;
    let arena = app.tournament("arena", 2, json!({"max_games_per_pair": 6, "rated": true})).await;
    search(&app, &arena, "p0").await.refused("tournament_not_running");
    app.begin(&arena).await;
    search(&app, &arena, "stranger").await.refused("forbidden");
    search(&app, &app.tournament("swiss", 2, json!({})).await, "p0").await.invalid("only an arena");
    app.search(json!({"player_id": "p0", "tournament_id": arena["id"], "rated": true}))
        .await
        .invalid("tournament_id");
    app.block("p0", "p1").await.expect(204);

    app.act(&meet(&app, &arena, ["p0", "p1"]).await, "abort", json!({})).await.expect(200);
    let mut balance = 0;
    for _ in 0..6 {
        let game = meet(&app, &arena, ["p0", "p1"]).await;
        assert_has(
            &app.refresh(&game).await,
            json!({"tournament_id": arena["id"], "round": null, "strict": true, "rated": true, "board": board(1, 2), "first_seat": game["turn"]}),
        );
        balance += if game["turn"] == 1 { 1 } else { -1 };
        assert!((-1..=1).contains(&balance));
        decide(&app, &game, Some("p1")).await;
    }
    let token = app.token(json!({"player_id": "p0", "allow": ["tournaments"]})).await;
    let alone = token.search(json!({"tournament_id": arena["id"]})).await;
    assert_eq!(alone.header("x-out-of-opponents"), "");
    let waiting = alone.expect(201);
    app.act(&waiting, "join", json!({"player_id": "stranger"})).await.refused("forbidden");
    let other = search(&app, &arena, "p1").await;
    assert_eq!(other.header("x-out-of-opponents"), "true");
    let other = other.expect(201);
    token.get(&path(&other, "")).await.refused("game_not_found");
    assert!(token.games_of(&arena, "waiting").await.is_empty());
    token.delete("/v1/matchmaking").await.expect(204);
    app.withdraw(&arena, "p1").await.expect(204);
    for ended in [waiting, other] {
        assert_eq!(app.refresh(&ended).await["status"], "aborted");
    }
    search(&app, &arena, "p1").await.refused("forbidden");
    app.enter(&arena, "p1").await.expect(204);
    assert_has(
        &app.standings(&arena).await[0],
        json!({"player_id": "p1", "points": 6.0, "withdrawn": false}),
    );
}

#[tokio::test]
async fn a_game_that_began_before_the_end_counts_and_the_standings_can_be_mended() {
    let app = App::start().await;
    let arena = app.begin(&app.tournament("arena", 4, json!({})).await).await;
    app.enter(&arena, "late").await.expect(204);
    let voided = meet(&app, &arena, ["p2", "p3"]).await;
    decide(&app, &voided, Some("p2")).await;
    decide(&app, &meet(&app, &arena, ["p1", "p0"]).await, Some("p1")).await;
    let (last, waiting) =
        (meet(&app, &arena, ["late", "p1"]).await, search(&app, &arena, "p0").await.expect(201));

    app.database.run("update tournaments set ends_at = now(), wake_at = now()").await;
    search(&app, &arena, "p2").await.refused("tournament_not_running");
    app.enter(&arena, "later").await.refused("entry_closed");
    eventually("the search is aborted", async || {
        app.refresh(&waiting).await["status"] == "aborted"
    })
    .await;
    assert_eq!(app.read(&under(&arena, "")).await["status"], "running");
    decide(&app, &last, Some("late")).await;
    app.wait_until(&arena, "status", json!("finished")).await;
    assert_eq!(
        summary(&app.standings(&arena).await),
        [("p2", 1, 1.0), ("late", 1, 1.0), ("p1", 3, 1.0), ("p0", 4, 0.0), ("p3", 4, 0.0)]
    );

    app.act(&voided, "void", json!({})).await.expect(200);
    app.delete("/v1/players/late").await.expect(204);
    let expected =
        [("erased", 1, 1.0), ("p1", 2, 1.0), ("p2", 3, 0.0), ("p3", 3, 0.0), ("p0", 5, 0.0)];
    assert_eq!(summary(&app.standings(&arena).await), expected);
    assert_eq!(
        summary(items(&app.read(&under(&arena, "/standings?around=p3&limit=3")).await)),
        expected[2..]
    );
    app.database.verify();
    for damage in [
        "update entrants set wins = 7",
        "update arena_point_counts set players = 9",
        "delete from arena_game_counts",
    ] {
        app.database.run(damage).await;
        assert!(
            app.database
                .dotbox()
                .args(["stats", "verify"])
                .output()
                .unwrap()
                .stdout
                .starts_with(b"entrants: "),
            "{damage}"
        );
        app.database.command(&["stats", "rebuild"]);
        assert_eq!(summary(&app.standings(&arena).await), expected);
    }
}
