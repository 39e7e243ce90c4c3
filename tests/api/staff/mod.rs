mod audit;
mod directory;
mod suspension;

use crate::support::*;

async fn staff(app: &App) -> Client {
    app.token(json!({"staff": "mina", "allow": ["moderate", "organise"]})).await
}

async fn put(client: &Client, path: &str, body: Value) -> Reply {
    client.send("PUT", path, body.to_string()).await
}

#[tokio::test]
async fn staff_never_play_and_are_signed_out_on_every_instance() {
    let app = App::start().await;
    let (mina, other) = (staff(&app).await, app.database.serve(&[]));
    let game = app.create(between("a", "b", json!({}))).await;
    mina.draw(&game, h(0, 0)).await.refused("forbidden");
    mina.act(&game, "abort", json!({"seat": 1})).await.refused("forbidden");
    put(&mina, "/v1/players/new", json!({})).await.refused("player_not_found");
    app.post("/v1/tokens", json!({"player_id": "a", "allow": ["moderate"]})).await.invalid("allow");
    app.post("/v1/tokens", json!({"staff": "x", "allow": ["matchmaking"]})).await.invalid("allow");

    mina.at(&other).refresh(&game).await;
    app.delete("/v1/staff/mina/tokens").await.expect(204);
    mina.at(&other).act(&game, "abort", json!({})).await.refused("unauthorized");
    assert_eq!(app.refresh(&game).await["status"], "active");
}

#[tokio::test]
async fn a_signed_out_players_search_is_not_matched() {
    let app = App::start().await;
    let search = app.player("a").await.search(json!({})).await.expect(201);
    staff(&app).await.delete("/v1/players/a/tokens").await.expect(204);
    app.player("b").await.search(json!({})).await.expect(201);
    assert_eq!(app.refresh(&search).await["status"], "aborted");
}

#[tokio::test]
async fn a_rename_reaches_old_games_only_when_it_is_for_everywhere() {
    let app = App::start().await;
    let seats = json!([{"player_id": "a", "name": "Rude"}, {"player_id": "b", "name": "Kim"}]);
    let game = app.resign(&app.create(json!({"seats": seats})).await, 1).await;
    let mina = staff(&app).await;
    put(&mina, "/v1/players/a", json!({"name": "Polite"})).await.expect(200);
    assert_eq!(app.refresh(&game).await["seats"][0]["name"], "Rude");
    put(&mina, "/v1/players/a", json!({"name": "Polite", "everywhere": true})).await.expect(200);
    let renamed = app.refresh(&game).await;
    assert_has(&renamed, json!({"seats": [{"name": "Polite"}, {"name": "Kim"}]}));
    assert_ne!(renamed["version"], game["version"]);
    assert!(!app.database.dump().contains("Rude"));
}
