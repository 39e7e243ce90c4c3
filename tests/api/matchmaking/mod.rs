mod fair_play;

use crate::support::*;
use futures_util::future::join_all;
use std::collections::HashMap;

const SEARCH: &str = "/v1/matchmaking";

#[tokio::test]
async fn only_searches_with_the_same_settings_meet() {
    let app = App::start().await;
    let (a, b) = (app.player("a").await, app.player("b").await);
    let terms = json!({"rated": true, "clock": {"initial_seconds": 300, "increment_seconds": 2}});
    let waiting = a.post(SEARCH, terms.clone()).await.expect(201);
    for other in [
        json!({"player_id": "c", "rated": true}),
        json!({"player_id": "d", "clock": terms["clock"]}),
        json!({"player_id": "e", "rated": true, "clock": {"move_seconds": 600}}),
        json!({"player_id": "f", "rated": true, "clock": terms["clock"], "board": board(8, 7)}),
    ] {
        assert_eq!(app.post(SEARCH, other).await.expect(201)["status"], "waiting");
    }
    b.act(&waiting, "join", json!({})).await.refused("game_not_found");

    let game =
        b.post(SEARCH, merged(terms.clone(), json!({"board": board(8, 8)}))).await.expect(200);
    assert_has(
        &game,
        json!({"id": waiting["id"], "status": "active", "seats": [{"player_id": "a"}, {"player_id": "b"}]}),
    );
    for player in [&a, &b] {
        assert_eq!(player.post(SEARCH, terms.clone()).await.expect(200), game);
        assert_eq!(player.delete(SEARCH).await.refused("already_matched")["game_id"], game["id"]);
    }
    app.resign(&game, 1).await;
    assert_ne!(a.post(SEARCH, terms).await.expect(201)["id"], game["id"]);
}

#[tokio::test]
async fn a_search_lasts_a_minute_unless_it_is_renewed() {
    let app = App::start().await;
    let a = app.player("a").await;
    let search = a.post(SEARCH, json!({})).await.expect(201);
    for _ in 0..3 {
        app.database.age(&search, 30).await;
        assert_has(
            &a.post(SEARCH, json!({})).await.expect(200),
            json!({"id": search["id"], "status": "waiting"}),
        );
    }
    app.database.age(&search, 60).await;
    app.post(SEARCH, json!({"player_id": "b"})).await.expect(201);
    assert_eq!(app.refresh(&search).await["abort_reason"], "expired");
}

#[tokio::test]
async fn a_player_has_one_search_and_may_cancel_it() {
    let app = App::start().await;
    let a = app.player("a").await;
    join_all((1..=8).map(|rows| a.post(SEARCH, json!({"board": board(rows % 4 + 1, 1)})))).await;
    assert_eq!(items(&a.read("/v1/games?status=waiting").await).len(), 1);
    for _ in 0..2 {
        a.delete(SEARCH).await.expect(204);
    }
    assert!(
        items(&a.read("/v1/games").await).iter().all(|game| game["abort_reason"] == "cancelled")
    );
    app.delete("/v1/matchmaking?player_id=nobody").await.expect(204);
    app.delete(SEARCH).await.invalid("player_id: required");
}

#[tokio::test]
async fn a_repeated_cancel_does_not_name_the_game_of_an_earlier_search() {
    let app = App::start().await;
    let a = app.player("a").await;
    a.post(SEARCH, json!({})).await.expect(201);
    app.post(SEARCH, json!({"player_id": "b"})).await.expect(200);
    a.post(SEARCH, json!({"board": board(4, 4)})).await.expect(201);
    for _ in 0..2 {
        a.delete(SEARCH).await.expect(204);
    }
}

#[tokio::test]
async fn two_hundred_simultaneous_pairs_all_meet() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let instances = [app.clone(), app.at(&second)];
    let search =
        async |n: usize| instances[n % 2].post(SEARCH, json!({"player_id": n.to_string()})).await;
    let mut games: HashMap<String, usize> = HashMap::new();
    for reply in join_all((0..400).map(search)).await {
        assert!(reply.status < 300, "{}", reply.text);
        *games.entry(reply.body["id"].to_string()).or_default() += 1;
    }
    assert!(games.len() == 200 && games.values().all(|players| *players == 2));
    assert_eq!(app.all_pages("/v1/games?status=active&limit=200").await.len(), 200);
    assert_eq!(app.database.number("select count(distinct player) from seats").await, 400);
}
