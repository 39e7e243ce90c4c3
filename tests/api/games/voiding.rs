use crate::support::*;

async fn void(app: &App, game: &Value) -> Value {
    app.act(game, "void", json!({"reason": "تقلب"})).await.expect(200)
}

/// A rated game of `a` against `b`, which `a` wins or loses.
async fn result(app: &App, a_wins: bool) -> Value {
    let game = app.create(between("a", "b", json!({"rated": true}))).await;
    app.play_and_resign(&game, if a_wins { 2 } else { 1 }).await
}

#[tokio::test]
async fn a_voided_game_keeps_its_result_and_tells_insiders_why() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    receiver.register(&app, &["game.voided"]).await;
    let game =
        app.create(between("a", "b", json!({"board": board(1, 1), "visibility": "public"}))).await;
    app.act(&game, "void", json!({})).await.refused("game_not_finished");
    let (finished, kept) = (app.play(&game, &ONE_BOX).await, result(&app, true).await);
    app.act(&game, "void", json!({"reason": "x".repeat(1001)})).await.invalid("reason");

    let voided = void(&app, &game).await;
    let same = json!({"status": "finished", "result": finished["result"], "void_reason": "تقلب"});
    assert_has(&voided, same.clone());
    assert_eq!(app.act(&game, "void", json!({"reason": "again"})).await.expect(200), voided);
    assert_has(
        &receiver.wait_for(1).await[0].body,
        json!({"type": "game.voided", "data": {"game": voided}}),
    );
    let replay = app.read(&path(&game, "/replay")).await;
    assert_has(&replay, merged(same.clone(), json!({"voided_at": voided["voided_at"]})));
    assert_has(
        &app.anonymous().refresh(&game).await,
        json!({"voided_at": voided["voided_at"], "void_reason": null}),
    );

    for filter in ["", "&player_id=a", "&player_id=b&opponent_id=a", "&player_id=a&status=finished"]
    {
        assert_eq!(
            items(&app.read(&format!("/v1/games?voided=true{filter}")).await),
            std::slice::from_ref(&voided)
        );
        assert_eq!(
            items(&app.read(&format!("/v1/games?voided=false{filter}")).await),
            std::slice::from_ref(&kept)
        );
    }
    assert!(items(&app.read("/v1/games?voided=true&player_id=c").await).is_empty());
    assert_eq!(app.get("/v1/replays").await.text.lines().count(), 2);

    let imported =
        app.post("/v1/imports", merged(replay, json!({"game_id": "a copy"}))).await.expect(201);
    assert_has(&imported, merged(same, json!({"voided_at": voided["voided_at"]})));
    assert_has(&app.read("/v1/stats").await, json!({"finished": 1, "voided": 2}));
    app.database.verify();
}

#[tokio::test]
async fn voiding_the_latest_game_restores_a_rating_and_the_only_game_removes_it() {
    let app = App::start().await;
    let first = result(&app, true).await;
    let before = app.read("/v1/players/a/stats").await;
    let second = result(&app, false).await;
    void(&app, &second).await;
    assert_eq!(app.read("/v1/players/a/stats").await, before);
    let history = app.read("/v1/players/a/ratings").await;
    let given_back = -history["data"][1]["change"].as_f64().unwrap();
    assert_has(
        &history["data"][0],
        json!({"game_id": second["id"], "voided": true, "change": given_back, "rating": before["rating"]}),
    );

    void(&app, &first).await;
    assert_has(
        &app.read("/v1/players/a/stats").await,
        json!({"games": 0, "rating": null, "best_win_streak": 0}),
    );
    for board in ["by=wins", "by=wins&rated=true"] {
        assert!(items(&app.read(&format!("/v1/leaderboard?{board}")).await).is_empty());
    }
    result(&app, true).await;
    assert_eq!(app.read("/v1/players/a/stats").await, before);
    app.database.verify();
}

#[tokio::test]
async fn voiding_farmed_wins_unranks_the_farmer() {
    let app = App::start().await;
    let mut games = Vec::new();
    for number in 0..30 {
        games.push(result(&app, number % 3 > 0).await);
    }
    assert_eq!(items(&app.read("/v1/leaderboard").await).len(), 2);
    for game in &games[1..] {
        void(&app, game).await;
    }
    assert!(items(&app.read("/v1/leaderboard").await).is_empty());
    assert_has(
        &app.read("/v1/players/b/stats").await["rating"],
        json!({"value": 1662.31, "deviation": 290.32}),
    );
}

#[tokio::test]
async fn streaks_are_as_if_the_game_had_never_been_also_where_they_were_never_counted() {
    for were_counted in [true, false] {
        let app = App::start().await;
        let mut games = Vec::new();
        for letter in format!("WWL{}LW", "W".repeat(11)).chars() {
            games.push(result(&app, letter == 'W').await);
        }
        if !were_counted {
            app.database.run("update standings set streaks = '{}'").await;
            app.database.verify();
        }
        for (voided, current, best) in [(13, 1, 10), (2, 1, 12), (14, 13, 13), (0, 12, 12)] {
            void(&app, &games[voided]).await;
            let streaks = json!({"current_win_streak": current, "best_win_streak": best});
            assert_has(&app.read("/v1/players/a/stats").await, streaks);
        }
        app.database.verify();
    }
}

#[tokio::test]
async fn erasing_a_player_clears_why_their_games_were_voided() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook = receiver.register(&app, &["game.voided"]).await;
    let mut games = Vec::new();
    for opponent in ["cheat", "other"] {
        let game = app.resign(&app.create(between("a", opponent, json!({}))).await, 1).await;
        let reason = json!({"reason": format!("{opponent} used an engine")});
        games.push(app.act(&game, "void", reason).await.expect(200));
    }
    let sent = receiver.wait_for(2).await;
    assert!(sent.iter().all(|it| it.text.contains("used an engine")));

    app.delete("/v1/players/cheat").await.expect(204);
    let kept = json!({"voided_at": games[0]["voided_at"], "void_reason": null});
    assert_has(&app.refresh(&games[0]).await, kept.clone());
    assert_eq!(app.refresh(&games[1]).await, games[1]);
    assert!(!app.database.dump().contains("cheat"));
    let oldest = app.read(&format!("{webhook}/deliveries")).await["data"][1]["id"].take();
    app.post(&format!("{webhook}/deliveries/{}/redeliver", text(&oldest)), json!({}))
        .await
        .expect(202);
    assert_has(&receiver.wait_for(3).await[2].body["data"]["game"], kept);
}
