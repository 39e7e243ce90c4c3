use super::{put, staff};
use crate::support::*;
use futures_util::future::join_all;

async fn actions(app: &App, query: &str) -> Vec<String> {
    let rows = app.all_pages(&format!("/v1/audit?limit=4&{query}")).await;
    rows.iter().rev().map(|row| text(&row["action"]).to_owned()).collect()
}

#[tokio::test]
async fn each_act_is_logged_once_however_often_it_is_repeated() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let (mina, _a) = (staff(&app).await, app.player("a").await);
    let clocked = between("a", "b", json!({"clock": {"move_seconds": 600}}));
    let (game, other) = (app.create(clocked.clone()).await, app.create(clocked).await);
    app.resign(&other, 1).await;
    let once = mina.with_header("Idempotency-Key", "one");
    let cup = mina.tournament("swiss", 4, json!({})).await;
    let why = json!({"reason": "=Rude <b>"});
    for (client, method, address, body) in [
        (&once, "POST", path(&game, "/clock"), json!({"seat": 1, "add_seconds": 5})),
        (&mina, "POST", path(&game, "/abort"), why.clone()),
        (&mina, "POST", path(&other, "/void"), why.clone()),
        (&mina, "PUT", "/v1/players/a/suspension".into(), why.clone()),
        (&mina, "DELETE", "/v1/players/a/suspension".into(), json!({})),
        (&mina, "PUT", "/v1/players/a".into(), json!({"name": "A", "everywhere": true})),
        (&mina, "DELETE", "/v1/players/a/tokens".into(), json!({})),
        (&mina, "PATCH", under(&cup, ""), json!({"name": "Plate"})),
        (&mina, "POST", under(&cup, "/start"), json!({})),
        (&mina, "PUT", under(&cup, "/players/a"), json!({})),
        (&mina, "DELETE", under(&cup, "/players/p0"), json!({})),
        (&mina, "POST", under(&cup, "/players/p1/disqualify"), why.clone()),
        (&mina, "POST", under(&cup, "/cancel"), json!({})),
    ] {
        for _ in 0..2 {
            let reply = client.send(method, &address, body.to_string()).await;
            assert!(reply.status < 300, "{address}: {}", reply.text);
        }
    }
    receiver.register(&app, &["game.invited"]).await;
    let expected = "tournament.create game.add_time game.abort game.void player.suspend player.unsuspend player.rename \
        player.sign_out tournament.change tournament.start tournament.enter tournament.remove tournament.disqualify tournament.cancel";
    assert_eq!(actions(&app, "staff=mina").await.join(" "), expected);
    assert_has(
        &app.read("/v1/audit?limit=1").await["data"][0],
        json!({"action": "webhook.change", "staff": null}),
    );
    assert_eq!(
        actions(&app, &format!("game_id={}", text(&game["id"]))).await,
        ["game.add_time", "game.abort"]
    );
    assert_eq!(
        actions(&app, &format!("tournament_id={}&player_id=p1", text(&cup["id"]))).await,
        ["tournament.disqualify"]
    );

    let suspension = async || {
        app.all_pages("/v1/audit?limit=50")
            .await
            .into_iter()
            .find(|it| it["action"] == "player.suspend")
            .unwrap()
    };
    assert_has(&suspension().await, json!({"player_id": "a", "reason": why["reason"]}));
    app.delete("/v1/players/a").await.expect(204);
    assert_has(&suspension().await, json!({"player_id": null, "reason": null}));
    assert_has(
        &app.read("/v1/audit?limit=1").await["data"][0],
        json!({"action": "player.erase", "player_id": null}),
    );
}

#[tokio::test]
async fn ending_a_search_with_no_token_and_giving_a_new_reason_are_logged() {
    let app = App::start().await;
    app.search(json!({"player_id": "a"})).await.expect(201);
    app.delete("/v1/players/a/tokens").await.expect(204);
    for reason in ["Rude", "Cheated", "Cheated"] {
        super::put(&app, "/v1/players/a/suspension", json!({"reason": reason})).await.expect(200);
    }
    assert_eq!(
        actions(&app, "player_id=a").await,
        ["player.sign_out", "player.suspend", "player.suspend"]
    );
}

#[tokio::test]
async fn an_act_and_its_row_are_stored_together_or_not_at_all_through_a_kill() {
    let app = App::start().await;
    let (mina, mut doomed) = (staff(&app).await, app.database.serve(&[]));
    let (active, finished) = (app.guests(1, 1).await, app.resign(&app.guests(1, 1).await, 1).await);
    app.player("a").await;
    let acts = [
        ("POST", path(&active, "/abort")),
        ("POST", path(&finished, "/void")),
        ("PUT", "/v1/players/a/suspension".into()),
    ];
    // The acts have written their rows of the log, and wait for the ledger.
    let (lock, there) =
        (app.database.hold("lock ledger in exclusive mode").await, mina.at(&doomed));
    let kill = async {
        app.database.wait_until_blocked().await;
        doomed.kill();
    };
    let (replies, ()) = tokio::join!(
        join_all(acts.iter().map(|(method, path)| there.try_send(method, path, "{}"))),
        kill
    );
    drop(lock);
    assert!(replies.iter().all(Result::is_err) && actions(&app, "").await.is_empty());
    assert_eq!(app.refresh(&active).await["status"], "active");
    assert_eq!(app.read("/v1/players/a").await["suspended"], false);

    for (method, path) in &acts {
        mina.send(method, path, "{}").await.expect(200);
    }
    put(&mina, "/v1/players/a/suspension", json!({})).await.expect(200);
    assert_eq!(actions(&app, "").await, ["game.abort", "game.void", "player.suspend"]);
}
