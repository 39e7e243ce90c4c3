//! Who wins a game that is not played out, and what that counts for.

use crate::support::*;
use dotbox::rules::Edge;

/// Leaves seat 1 on turn on 1x2 boxes, owning one of them.
const HALF_TO_MOVER: [Edge; 5] = [h(0, 0), h(1, 0), v(0, 0), h(0, 1), v(0, 1)];

fn rated_with_clock(more: Value) -> Value {
    between("a", "b", merged(json!({"rated": true, "clock": {"move_seconds": 600}}), more))
}

async fn run_out(app: &App, game: &Value) -> Value {
    app.database.age(game, 601).await;
    app.refresh(game).await
}

/// The result that each of a game's two full records has once it is imported.
async fn assert_imports_alike(app: &App, game: &Value) {
    for format in ["json", "csv"] {
        let record = app.get(&path(game, &format!("/replay?format={format}"))).await.text;
        let imported = app.send("POST", "/v1/imports", record).await;
        assert_eq!(imported.body["result"], game["result"], "{format}: {}", imported.text);
        app.database.run("delete from imports").await;
    }
}

#[tokio::test]
async fn a_game_that_is_given_up_before_both_have_moved_is_a_forfeit_and_counts_as_unrated() {
    let app = App::start().await;
    for plies in 0..2 {
        let begin = async || {
            let game = app.create(rated_with_clock(json!({"strict": true}))).await;
            app.play(&game, &ONE_BOX[..plies]).await
        };
        for game in [app.resign(&begin().await, 2).await, run_out(&app, &begin().await).await] {
            assert_has(
                &game,
                json!({"rated": true, "result": {"outcome": "win", "forfeit": true}}),
            );
            assert_imports_alike(&app, &game).await;
        }
    }
    let unrated = async || {
        assert_has(&app.read("/v1/players/a/stats").await, json!({"games": 4, "rating": null}));
        for figures in ["/v1/players/a/stats", "/v1/players/a/versus/b"] {
            assert_eq!(app.read(&format!("{figures}?rated=true")).await["games"], 0);
        }
        assert_eq!(app.read("/v1/stats?rated=true").await["finished"], 0);
        for list in
            ["leaderboard?by=wins&rated=true", "players/a/ratings", "stats/daily?rated=true"]
        {
            assert_eq!(app.read(&format!("/v1/{list}")).await["data"], json!([]), "{list}");
        }
    };
    unrated().await;
    app.database.command(&["stats", "rebuild"]);
    unrated().await;

    let played = app.play_and_resign(&app.create(rated_with_clock(json!({}))).await, 2).await;
    assert_eq!(played["result"]["forfeit"], false);
    let forfeit = &app.read("/v1/games?player_id=a").await["data"][1];
    app.act(forfeit, "void", json!({})).await.expect(200);
    assert_eq!(app.read("/v1/players/a/stats").await["rating"]["value"], 1662.31);
    app.database.verify();
}

#[tokio::test]
async fn a_record_is_a_forfeit_only_if_it_says_so_and_could_be_one() {
    let app = App::start().await;
    let game = app.resign(&app.create(rated_with_clock(json!({}))).await, 2).await;
    let mut replay = app.read(&path(&game, "/replay")).await;
    for (id, forfeit, rating) in
        [("new", json!(true), json!(null)), ("old", json!(null), json!({"value": 1662.31}))]
    {
        (replay["game_id"], replay["result"]["forfeit"]) = (json!(id), forfeit);
        (replay["seats"][0]["player_id"], replay["seats"][1]["player_id"]) =
            (json!("c"), json!("d"));
        app.post("/v1/imports?link_players=true", replay.clone()).await.expect(201);
        assert_has(&app.read("/v1/players/c/stats").await, json!({"rating": rating}));
    }
    app.database.verify();

    let played = app.play_and_resign(&app.guests(2, 2).await, 1).await;
    let mut replay = app.read(&path(&played, "/replay")).await;
    replay["result"]["forfeit"] = json!(true);
    let problem = app.post("/v1/imports", replay).await.refused("invalid_record");
    assert!(text(&problem["detail"]).starts_with("forfeit: "), "{problem}");
}

#[tokio::test]
async fn nobody_wins_on_time_who_can_no_longer_win_on_the_board() {
    let app = App::start().await;
    let drawn = json!({"outcome": "draw", "winner": null, "reason": "timeout", "forfeit": false});
    let lost = json!({"outcome": "win", "winner": 2, "reason": "timeout", "forfeit": false});
    let begin = async |cols| {
        let game = app.create(rated_with_clock(json!({"board": board(1, cols)}))).await;
        app.play(&game, &HALF_TO_MOVER).await
    };
    for (cols, result) in [(2, &drawn), (3, &lost)] {
        let game = run_out(&app, &begin(cols).await).await;
        assert_eq!(game["result"], *result);
        assert_imports_alike(&app, &game).await;

        // A record from before this rule has a winner.
        let mut replay = app.read(&path(&game, "/replay")).await;
        (replay["game_id"], replay["result"]) = (Value::Null, lost.clone());
        assert_eq!(app.post("/v1/imports", replay.clone()).await.body["result"], lost);
        replay["result"] = drawn.clone();
        app.post("/v1/imports", replay).await.expect(if cols == 2 { 201 } else { 422 });
        app.database.run("delete from imports").await;
    }
    assert_has(&app.read("/v1/players/a/stats").await, json!({"draws": 1, "losses": 1}));

    let game = begin(2).await;
    app.delete("/v1/players/a").await.expect(204);
    assert_eq!(app.refresh(&game).await["result"], lost);
    app.database.verify();
}

#[tokio::test]
async fn a_knockout_plays_a_draw_on_time_again_and_scores_a_forfeit() {
    let app = App::start().await;
    let cup = app.begin(&app.tournament("knockout", 2, json!({"rated": true})).await).await;
    let first = app.play(&app.games_of(&cup, "active").await[0], &HALF_TO_MOVER).await;
    assert_eq!(run_out(&app, &first).await["result"]["outcome"], "draw");
    eventually("it is played again", async || !app.games_of(&cup, "active").await.is_empty()).await;

    let second = app.resign(&app.games_of(&cup, "active").await[0], 1).await;
    app.wait_until(&cup, "status", json!("finished")).await;
    assert_eq!(app.round(&cup, 1).await[1]["result"], second["result"]);
    let champion = json!({"rank": 1, "player_id": second["seats"][1]["player_id"], "points": 1.5});
    assert_has(&app.standings(&cup).await[0], champion);
}

#[tokio::test]
async fn a_prize_games_notes_are_on_that_game_alone() {
    let app = App::start().await;
    let token = async |id| app.token(json!({"player_id": id, "allow": []})).await;
    let (a, b) = (token("a").await, token("b").await);
    for strict in [true, false] {
        let notes = json!({"strict": strict, "metadata": {"order": strict.to_string()}});
        let game = app.resign(&app.create(between("a", "b", notes)).await, 1).await;
        let rematch = if strict {
            a.act(&game, "rematch", json!({})).await.refused("forbidden");
            app.act(&game, "rematch", json!({"seat": 1})).await.expect(200);
            b.act(&game, "rematch", json!({})).await.refused("forbidden");
            app.act(&game, "rematch", json!({})).await.expect(201)
        } else {
            a.act(&game, "rematch", json!({})).await.expect(200);
            b.act(&game, "rematch", json!({})).await.expect(201)
        };
        assert_eq!(app.refresh(&rematch).await["metadata"], json!({}));
        let found =
            app.read(&format!("/v1/games?metadata_key=order&metadata_value={strict}")).await;
        assert_has(&found, json!({"data": [{"id": game["id"]}]}));
    }
}
