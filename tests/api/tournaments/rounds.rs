//! What happens to a tournament's rounds, and to its games.

use super::{decide, game_of, summary};
use crate::support::*;

#[tokio::test]
async fn a_swiss_starts_on_time_tells_its_players_and_the_app_and_names_its_winner() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook = receiver
        .register(&app, &["tournament.started", "tournament.round_started", "tournament.finished"])
        .await;
    let cup = app.tournament("swiss", 3, json!({"starts_at": chrono::Utc::now() + chrono::TimeDelta::hours(1), "round_pause_seconds": 3600})).await;
    let (sara, bye, stranger) =
        (app.player("p0").await, app.player("p2").await, app.player("x").await);
    let mut stream = sara.open_stream("/v1/players/p0/events?types=game.started").await;
    stream.next_of_player().await;
    app.block("p0", "p1").await.expect(204);
    app.database.run("update tournaments set wake_at = now()").await;

    let game = stream.next_of_player().await.unwrap()["game"].take();
    assert_has(
        &game,
        json!({"tournament_id": cup["id"], "round": 1, "strict": true, "status": "active"}),
    );
    assert_has(
        &json!(sara.round(&cup, 1).await),
        json!([{"game_id": game["id"], "players": ["p0", "p1"], "result": null}, {"game_id": null, "players": ["p2"]}]),
    );
    sara.get(&under(&cup, "/rounds/2")).await.refused("not_found");
    sara.act(&game, "abort", json!({})).await.refused("abort_not_allowed");
    assert_eq!(sara.read(&path(&game, "/legal-moves")).await["data"][0]["gives_away"], Value::Null);
    stranger.get(&path(&game, "")).await.refused("game_not_found");
    assert!(stranger.games_of(&cup, "active").await.is_empty());
    assert_has(
        &json!(bye.games_of(&cup, "active").await),
        json!([{"id": game["id"], "seats": [{"player_id": null}, {}]}]),
    );
    let mut watching = bye.follow(&game).await;
    decide(&app, &game, None).await;
    assert_eq!(
        summary(&app.standings(&cup).await),
        [("p2", 1, 1.0), ("p0", 2, 0.5), ("p1", 2, 0.5)]
    );
    assert_eq!(watching.moves_to_the_end().await.len(), DRAWN.len());
    app.act(&game, "rematch", json!({})).await.refused("forbidden");

    eventually("the pause begins", async || {
        app.read(&under(&cup, "")).await["next_round_at"].is_string()
    })
    .await;
    assert!(app.games_of(&cup, "active").await.is_empty());
    app.database.run("update tournaments set wake_at = now()").await;
    let last = game_of(&app, &app.round(&cup, 2).await[0]).await;
    decide(&app, &last, Some("p2")).await;

    let mut events: Vec<_> = receiver.wait_for(4).await.into_iter().map(|it| it.body).collect();
    events.sort_by_key(|it| {
        (it["data"]["tournament"]["round"].as_u64(), it["type"] == "tournament.finished")
    });
    let event = |name: &str, round: u8, winners: &[&str]| json!({"type": format!("tournament.{name}"), "data": {"tournament": {"id": cup["id"], "round": round}, "winners": winners}});
    assert_has(
        &json!(events),
        json!([
            event("started", 0, &[]),
            event("round_started", 1, &[]),
            event("round_started", 2, &[]),
            event("finished", 2, &["p2"])
        ]),
    );
    assert_eq!(
        app.read(&format!("{webhook}/deliveries")).await["data"][0]["tournament_id"],
        cup["id"]
    );

    app.act(&last, "void", json!({})).await.expect(200);
    assert_eq!(
        summary(&app.standings(&cup).await),
        [("p1", 1, 1.5), ("p2", 2, 1.0), ("p0", 3, 0.5)]
    );
    assert_eq!(
        summary(items(&app.read(&under(&cup, "/standings?around=p0&limit=3")).await)),
        [("p2", 2, 1.0), ("p0", 3, 0.5)]
    );
    let csv = app.get(&under(&cup, "/standings?format=csv")).await.text;
    assert!(
        csv.contains(
            "rank,player_id,name,points,games,wins,losses,draws,buchholz,sonneborn_berger,withdrawn"
        ) && csv.lines().count() == 4,
        "{csv}"
    );
}

#[tokio::test]
async fn no_shows_and_erased_players_are_withdrawn_and_an_aborted_game_is_played_again() {
    let app = App::start().await;
    let cup = app
        .begin(&app.tournament("round_robin", 4, json!({"round_pause_seconds": 3600})).await)
        .await;
    let round = app.round(&cup, 1).await;
    let (aborted, missed) = (game_of(&app, &round[0]).await, game_of(&app, &round[1]).await);
    app.act(&aborted, "abort", json!({})).await.expect(200);
    eventually("it is played again", async || {
        app.round(&cup, 1).await[0]["game_id"] != aborted["id"]
    })
    .await;
    let again = game_of(&app, &app.round(&cup, 1).await[0]).await;
    assert_has(
        &again,
        json!({"status": "active", "seats": aborted["seats"], "first_seat": aborted["first_seat"], "round": 1}),
    );

    assert_has(
        &json!([missed, again]),
        json!([{"seats": [{"player_id": "p0"}, {"player_id": "p3"}], "turn": 1}, {"seats": [{"player_id": "p1"}, {"player_id": "p2"}]}]),
    );
    app.database.age(&missed, 700).await;
    assert_eq!(app.refresh(&missed).await["result"]["reason"], "timeout");
    app.play(&again, &DRAWN[..2]).await;
    app.delete("/v1/players/p1").await.expect(204);
    app.database.run("update tournaments set round_pause_seconds = 0, wake_at = now()").await;

    let last = loop {
        if let Some(game) = app.games_of(&cup, "active").await.pop() {
            break game;
        }
    };
    decide(&app, &last, Some("p3")).await;
    app.wait_until(&cup, "status", json!("finished")).await;
    let row = |id: Value, points: f64, games: u8, withdrawn: bool| json!({"player_id": id, "name": null, "points": points, "games": games, "withdrawn": withdrawn});
    let expected = [
        row(json!("p3"), 3.0, 2, false),
        row(json!("p2"), 2.0, 2, false),
        row(Value::Null, 0.0, 1, true),
        row(json!("p0"), 0.0, 1, true),
    ];
    assert_has(&json!(app.standings(&cup).await), json!(expected));
    assert!(!app.database.dump().contains("p1"));
}

#[tokio::test]
async fn a_knockout_is_seeded_by_rating_replays_draws_and_keeps_its_bracket_after_a_voiding() {
    let app = App::start().await;
    app.play_and_resign(&app.create(between("p2", "p0", json!({"rated": true}))).await, 2).await;
    let cup = app.begin(&app.tournament("knockout", 3, json!({})).await).await;
    assert_has(
        &json!(app.round(&cup, 1).await),
        json!([{"players": ["p2"]}, {"players": ["p1", "p0"]}]),
    );
    let mut starters = Vec::new();
    for draws in 0..3 {
        eventually("the draw is replayed", async || app.round(&cup, 1).await.len() == 2 + draws)
            .await;
        let game = game_of(&app, &app.round(&cup, 1).await[1 + draws]).await;
        starters.push(game["first_seat"].clone());
        decide(&app, &game, None).await;
    }
    assert!(starters[0] != starters[1] && starters[0] == starters[2]);
    let last = game_of(&app, &app.round(&cup, 2).await[0]).await;
    decide(&app, &last, Some("p1")).await;
    app.act(&last, "void", json!({})).await.expect(200);
    app.wait_until(&cup, "status", json!("finished")).await;
    assert_eq!(
        summary(&app.standings(&cup).await),
        [("p1", 1, 1.5), ("p2", 2, 0.0), ("p0", 3, 1.5)]
    );
}

#[tokio::test]
async fn cancelling_aborts_the_games_in_play_even_if_its_instance_dies() {
    let app = App::start().await;
    for is_by_request in [true, false] {
        let cup = app.begin(&app.tournament("swiss", 6, json!({})).await).await;
        app.resign(&app.games_of(&cup, "active").await[0], 1).await;
        if is_by_request {
            assert_eq!(
                app.post(&under(&cup, "/cancel"), json!({})).await.expect(200)["status"],
                "cancelled"
            );
        } else {
            app.database.run("update tournaments set status = 'cancelled', wake_at = now()").await;
            eventually("nothing is due", async || {
                app.database.number("select count(wake_at) from tournaments").await == 0
            })
            .await;
        }
        assert_eq!(
            [
                app.games_of(&cup, "aborted").await.len(),
                app.games_of(&cup, "active,finished").await.len()
            ],
            [2, 1]
        );
        assert_eq!(app.standings(&cup).await[0]["points"], 1.0);
    }
}

#[tokio::test]
async fn an_outage_in_mid_round_costs_nobody_their_game_and_moves_no_date() {
    let mut app = App::start().await;
    let cup = app.begin(&app.tournament("swiss", 4, json!({})).await).await;
    let season = app.begin(&app.tournament("arena", 2, json!({})).await).await;
    app.server.kill();
    crate::jobs::outages::pass_an_hour(&app.database).await;
    let server = app.database.serve(&[]);
    let client = server.client();
    for pairing in client.round(&cup, 1).await {
        let game = game_of(&client, &pairing).await;
        assert!(game["clock"]["credited_ms"].as_i64() > Some(3_600_000));
        decide(&client, &game, None).await;
    }
    assert_eq!(client.round(&cup, 2).await.len(), 2);
    assert_eq!(client.read(&under(&season, "")).await, season);
}
