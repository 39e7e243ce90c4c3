use crate::support::*;

/// Plays rated games, each given as its winner and its loser, and returns the last game.
async fn play(app: &App, results: &[[&str; 2]]) -> Value {
    let mut last = json!(null);
    for [winner, loser] in results {
        let game =
            app.create(between(winner, loser, json!({"rated": true, "board": board(1, 2)}))).await;
        last = app.play_and_resign(&game, 2).await;
    }
    last
}

async fn rating(app: &App, player: &str) -> f64 {
    app.read(&format!("/v1/players/{player}/stats")).await["rating"]["value"].as_f64().unwrap()
}

#[tokio::test]
async fn voiding_an_old_loss_leaves_both_players_where_their_twins_are_and_moves_nobody_else() {
    let app = App::start().await;
    let loss = play(&app, &[["cheat", "victim"]]).await;
    let club = ["c0", "c1", "c2"];
    for round in 0..40 {
        for player in ["victim", "twin", "cheat", "honest"] {
            let other = club[round % 3];
            play(&app, &[if round % 5 < 2 { [player, other] } else { [other, player] }]).await;
        }
    }
    let of_club = rating(&app, "c0").await;
    let voided = app.act(&loss, "void", json!({})).await.expect(200);
    for [player, twin] in [["victim", "twin"], ["cheat", "honest"]] {
        assert!((rating(&app, player).await - rating(&app, twin).await).abs() < 25.0, "{player}");
    }
    assert_eq!(rating(&app, "c0").await, of_club);
    assert_eq!(voided["seats"], loss["seats"]);
    app.database.verify();
}

#[tokio::test]
async fn a_seat_shows_what_the_game_did_to_its_rating_wherever_the_game_is() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    receiver.register(&app, &["game.started", "game.finished"]).await;
    let game = app.create(between("a", "b", json!({"rated": true, "board": board(1, 1)}))).await;
    let mut stream = app.follow(&game).await;
    let ended = app.play(&game, &ONE_BOX).await;
    let seats = json!([{"rating": {"before": 1500.0, "change": -162.31}}, {"rating": {"before": 1500.0, "change": 162.31}}]);
    let mut streamed = json!(null);
    while let Some(mut event) = stream.next().await {
        streamed = event["game"].take();
    }
    let sent = receiver.wait_for(2).await;
    let sent = |event: &str| {
        sent.iter().find(|it| it.body["type"] == event).unwrap().body["data"]["game"].clone()
    };
    let listed = app.read("/v1/games").await["data"][0].take();
    for shown in
        [ended, streamed, sent("game.finished"), listed, app.read(&path(&game, "/replay")).await]
    {
        assert_has(&shown["seats"], seats.clone());
    }
    let forfeit = app.resign(&app.create(between("a", "b", json!({"rated": true}))).await, 1).await;
    for unmoved in [sent("game.started"), app.refresh(&forfeit).await, forfeit] {
        assert_has(&unmoved["seats"], json!([{"rating": null}, {"rating": null}]));
    }
}

#[tokio::test]
async fn games_that_were_rated_by_the_rules_of_format_2_keep_their_ratings_in_a_rebuild() {
    let app = App::start().await;
    app.database.run("update ledger set rating_rules_from = 6").await;
    let first = play(&app, &[["a", "b"]]).await;
    play(&app, &[["a", "b"], ["b", "a"], ["a", "b"]]).await;
    let before = rating(&app, "a").await;
    app.act(&first, "void", json!({})).await.expect(200);
    assert!((before - rating(&app, "a").await - 162.31).abs() < 0.02);
    app.act(&play(&app, &[["a", "b"]]).await, "void", json!({})).await.expect(200);
    app.database.verify();
}
