//! Who wins when players cheat, or never come.

use super::{decide, game_of, row_of, summary};
use crate::support::*;

/// Plays a tournament out. The player with the lower number wins each game.
async fn play_out(app: &App, format: &str) -> Value {
    let cup = app.begin(&app.tournament(format, 4, json!({"rated": true})).await).await;
    if format == "arena" {
        for id in ["p0", "p1", "p0", "p2", "p1", "p3"] {
            let game = app.search(json!({"player_id": id, "tournament_id": cup["id"]})).await.body;
            if game["status"] == "active" {
                decide(app, &game, game["seats"][0]["player_id"].as_str()).await;
            }
        }
        let now = json!({"ends_at": chrono::Utc::now()});
        app.send("PATCH", &under(&cup, ""), now.to_string()).await.expect(200);
    }
    while app.read(&under(&cup, "")).await["status"] == "running" {
        for game in app.games_of(&cup, "active").await {
            decide(
                app,
                &game,
                [0, 1].map(|seat| text(&game["seats"][seat]["player_id"])).into_iter().min(),
            )
            .await;
        }
    }
    app.read(&under(&cup, "")).await
}

#[tokio::test]
async fn a_winner_who_is_disqualified_after_the_end_gives_way_in_every_format() {
    for (format, expected) in [
        ("swiss", [("p1", 1, 2.0), ("p2", 1, 2.0), ("p3", 3, 0.0), ("p0", 4, 0.0)]),
        ("round_robin", [("p1", 1, 3.0), ("p2", 2, 2.0), ("p3", 3, 1.0), ("p0", 4, 0.0)]),
        ("knockout", [("p1", 1, 2.0), ("p2", 2, 0.0), ("p3", 2, 1.0), ("p0", 4, 0.0)]),
        ("arena", [("p1", 1, 2.0), ("p2", 2, 1.0), ("p3", 3, 0.0), ("p0", 4, 0.0)]),
    ] {
        let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
        receiver.register(&app, &["tournament.corrected"]).await;
        let cup = play_out(&app, format).await;
        assert_has(&cup, json!({"winners": ["p0"], "revision": 0}));
        for _ in 0..2 {
            app.disqualify(&cup, "p0").await.expect(204);
        }
        assert_eq!(summary(&app.standings(&cup).await), expected, "{format}");
        let winners: Vec<_> = expected.iter().filter(|it| it.1 == 1).map(|it| it.0).collect();
        let corrected = app.read(&under(&cup, "")).await;
        assert_has(&corrected, json!({"winners": winners, "revision": 1}));
        assert_eq!(
            receiver.wait_for(1).await[0].body["data"],
            json!({"tournament": corrected, "winners": winners})
        );

        let theirs = app.read("/v1/games?player_id=p0").await;
        assert!(items(&theirs).iter().all(|it| it["void_reason"] == "Engine use"), "{theirs}");
        assert_has(&app.read("/v1/players/p0/stats").await, json!({"games": 0, "rating": null}));
        app.delete("/v1/players/p1").await.expect(204);
        assert_eq!(app.read(&under(&cup, "")).await["winners"], json!(winners[1..]));
        app.database.verify();
    }
}

#[tokio::test]
async fn a_final_that_nobody_won_is_not_decided_by_disqualifying_an_earlier_loser() {
    let app = App::start().await;
    let cup = app.begin(&app.tournament("knockout", 4, json!({})).await).await;
    for game in app.games_of(&cup, "active").await {
        decide(
            &app,
            &game,
            [0, 1].map(|seat| text(&game["seats"][seat]["player_id"])).into_iter().min(),
        )
        .await;
    }
    app.wait_until(&cup, "round", json!(2)).await;
    for finalist in ["p0", "p1"] {
        app.withdraw(&cup, finalist).await.expect(204);
    }
    app.wait_until(&cup, "status", json!("finished")).await;
    app.disqualify(&cup, "p3").await.expect(204);
    assert_eq!(app.read(&under(&cup, "")).await["winners"], json!([]));
}

#[tokio::test]
async fn a_bye_and_a_withdrawal_win_nothing_when_both_finalists_cheated() {
    let app = App::start().await;
    let soon = chrono::Utc::now() + chrono::TimeDelta::hours(1);
    let terms = json!({"starts_at": soon, "check_in_seconds": 7200});
    let cup = app.tournament("knockout", 6, terms).await;
    for number in 0..6 {
        let address = under(&cup, &format!("/players/p{number}"));
        app.send("PUT", &address, r#"{"check_in": true}"#).await.expect(204);
    }
    app.begin(&cup).await;
    app.withdraw(&cup, "p1").await.expect(204);
    while app.read(&under(&cup, "")).await["status"] == "running" {
        for game in app.games_of(&cup, "active").await {
            let players = [0, 1].map(|seat| text(&game["seats"][seat]["player_id"]));
            decide(&app, &game, players.into_iter().max()).await;
        }
    }
    for finalist in ["p4", "p5"] {
        app.disqualify(&cup, finalist).await.expect(204);
    }
    assert_eq!(summary(&app.standings(&cup).await)[..2], [("p0", 1, 1.0), ("p1", 1, 0.0)]);
    assert_eq!(app.read(&under(&cup, "")).await["winners"], json!(["p0"]));
}

#[tokio::test]
async fn a_voiding_after_the_end_is_told_if_it_changes_a_rank() {
    let app = App::start().await;
    for (format, revision, winners) in
        [("arena", 1, ["p0", "p1"].as_slice()), ("knockout", 0, &["p0"])]
    {
        let cup = play_out(&app, format).await;
        let games = app.games_of(&cup, "finished").await;
        app.act(games.last().unwrap(), "void", json!({})).await.expect(200);
        let after = app.read(&under(&cup, "")).await;
        assert_has(&after, json!({"revision": revision, "winners": winners}));
    }
}

#[tokio::test]
async fn a_disqualified_player_loses_their_game_in_play_and_cannot_come_back() {
    let mut app = App::start().await;
    let cup =
        app.begin(&app.tournament("swiss", 4, json!({"round_pause_seconds": 3600})).await).await;
    let round = app.round(&cup, 1).await;
    let [cheat, victim] = [0, 1].map(|seat| text(&round[0]["players"][seat]));
    app.disqualify(&cup, cheat).await.expect(204);
    assert_has(
        &game_of(&app, &round[0]).await,
        json!({"result": {"winner": 2}, "void_reason": "Engine use"}),
    );
    assert_has(&row_of(&app, &cup, victim).await, json!({"rank": 1, "wins": 1}));
    assert_has(
        &row_of(&app, &cup, cheat).await,
        json!({"rank": 4, "disqualified": true, "withdrawn": true}),
    );
    app.enter(&cup, cheat).await.refused("entry_closed");
    app.disqualify(&cup, "stranger").await.refused("not_found");
    app.disqualify(&cup, victim).await.expect(204);
    assert_has(&row_of(&app, &cup, victim).await, json!({"points": 0.0, "games": 0}));

    // As an instance leaves it that is killed after a disqualification's first commit.
    app.server.kill();
    let key = format!("(select key from players where id = '{}')", text(&round[1]["players"][0]));
    app.database.run(&format!("insert into tournament_tasks (tournament_id, disqualified) select id, {key} from tournaments")).await;
    let server = app.database.serve(&[]);
    eventually("its game is voided", async || {
        game_of(&server.client(), &round[1]).await["voided_at"].is_string()
    })
    .await;
}

#[tokio::test]
async fn nobody_wins_who_never_came() {
    let app = App::start().await;
    for (format, follower) in [("knockout", None), ("swiss", None), ("knockout", Some("p1"))] {
        let cup = app.begin(&app.tournament(format, 4, json!({})).await).await;
        let _stream = match follower {
            Some(id) => {
                Some(app.player(id).await.open_stream(&format!("/v1/players/{id}/events")).await)
            }
            None => None,
        };
        let noted = "select count(following_until) from entrants";
        eventually("it is noted", async || {
            app.database.number(noted).await == i64::from(follower.is_some())
        })
        .await;
        while app.read(&under(&cup, "")).await["status"] == "running" {
            for game in app.games_of(&cup, "active").await {
                app.database.age(&game, 700).await;
                app.refresh(&game).await;
            }
        }
        let standings = app.standings(&cup).await;
        let first = follower.map(|_| text(&standings[0]["player_id"]));
        assert_eq!(first, follower, "whoever came is above whoever did not");
        let has_scored = first.is_some() && standings[0]["points"] != 0.0;
        let winners = Vec::from_iter(follower.filter(|_| has_scored));
        assert_eq!(app.read(&under(&cup, "")).await["winners"], json!(winners), "{format}");
    }
}

#[tokio::test]
async fn following_a_game_is_coming_though_the_opponent_never_moves() {
    let app = App::start().await;
    let cup = app.begin(&app.tournament("knockout", 2, json!({})).await).await;
    let game = app.games_of(&cup, "active").await.remove(0);
    let waiting = text(&game["seats"][usize::from(game["turn"] == 1)]["player_id"]);
    let _stream = app.player(waiting).await.follow(&game).await;
    eventually("it is noted", async || {
        app.database.number("select count(following_until) from entrants").await == 1
    })
    .await;
    app.database.age(&game, 700).await;
    app.refresh(&game).await;
    app.wait_until(&cup, "winners", json!([waiting])).await;
}
