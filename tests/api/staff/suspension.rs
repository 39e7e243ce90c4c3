use super::{put, staff};
use crate::support::*;
use chrono::{TimeDelta, Utc};

fn open_game(player: &str) -> Value {
    json!({"seats": [{"player_id": player}, {"open": true}]})
}

#[tokio::test]
async fn a_suspended_player_finishes_their_games_and_begins_nothing_until_it_ends() {
    let app = App::start().await;
    let (mina, other) = (staff(&app).await, app.database.serve(&[]));
    let (a, b) = (app.player("a").await.at(&other), app.player("b").await);
    let won = app.play_and_resign(&app.create(between("a", "b", json!({}))).await, 2).await;
    let in_play = app.create(between("a", "c", json!({}))).await;
    a.act(&won, "rematch", json!({})).await.expect(200);
    let waiting = [a.search(json!({})).await.expect(201), a.invite("a", "b").await.expect(201)];
    let (cup, open) =
        (app.tournament("swiss", 0, json!({})).await, app.create(open_game("b")).await);
    a.enter(&cup, "a").await.expect(204);
    let leader = async |query: &str| {
        app.read(&format!("/v1/leaderboard?by=wins{query}")).await["data"][0]["player_id"].take()
    };
    let figures = app.read("/v1/players/a/stats").await;

    let until = Utc::now() + TimeDelta::days(1);
    let player = put(&mina, "/v1/players/a/suspension", json!({"until": until})).await.expect(200);
    assert_eq!(
        (&player["suspended"], millis(&player["suspended_until"])),
        (&json!(true), until.timestamp_millis())
    );
    assert_eq!(a.read("/v1/me").await["suspended_until"], player["suspended_until"]);
    for reply in [
        a.post("/v1/games", open_game("a")).await,
        a.act(&open, "join", json!({})).await,
        a.act(&won, "rematch", json!({})).await,
        a.search(json!({})).await,
        a.enter(&cup, "a").await,
        app.search(json!({"player_id": "a"})).await,
        app.enter(&cup, "a").await,
    ] {
        reply.refused("suspended");
    }
    b.invite("b", "a").await.refused("blocked");
    for game in &waiting {
        assert_eq!(app.refresh(game).await["status"], "aborted");
    }
    assert_eq!(app.refresh(&won).await["rematch_offered_by"], json!(null));
    assert_eq!(app.standings(&cup).await[0]["withdrawn_because"], "suspended");
    assert_eq!([leader("").await, leader("&rated=false").await], ["b", "b"]);
    assert_eq!(app.read("/v1/players/a/stats").await, figures);
    a.play(&in_play, &[h(0, 0)]).await;
    app.create(between("a", "b", json!({}))).await;
    app.database.verify();

    app.database.run("update players set suspended_until = now() where id = 'a'").await;
    assert_has(&a.read("/v1/me").await, json!({"suspended": false, "suspended_until": null}));
    assert_eq!([leader("").await, leader("&rated=false").await], ["a", "a"]);
    a.search(json!({})).await.expect(201);
    put(&mina, "/v1/players/a/suspension", json!({"until": "2020-01-01T00:00:00Z"}))
        .await
        .invalid("until");
    put(&mina, "/v1/players/nobody/suspension", json!({})).await.refused("player_not_found");
}

#[tokio::test]
async fn nothing_that_races_a_suspension_is_left_waiting_or_entered() {
    let app = App::start().await;
    let (other, cup) = (app.database.serve(&[]), app.tournament("swiss", 0, json!({})).await);
    for round in 0..30 {
        let id = format!("p{round}");
        let (player, address) =
            (app.player(&id).await.at(&other), format!("/v1/players/{id}/suspension"));
        let late = async {
            tokio::time::sleep(std::time::Duration::from_micros(300 * round)).await;
            tokio::join!(
                player.search(json!({})),
                player.post("/v1/games", open_game(&id)),
                player.enter(&cup, &id)
            )
        };
        let (suspended, replies) = tokio::join!(put(&app, &address, json!({})), late);
        suspended.expect(200);
        for reply in <[Reply; 3]>::from(replies) {
            assert!(reply.status < 300 || reply.body["code"] == "suspended", "{}", reply.text);
        }
        assert_eq!(app.read("/v1/games?status=waiting,active").await["data"], json!([]));
    }
    assert!(app.standings(&cup).await.iter().all(|row| row["withdrawn"] == true));
}
