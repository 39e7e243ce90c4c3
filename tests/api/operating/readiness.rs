//! An instance is ready exactly while it can store a move, and recovers by itself.

use crate::support::*;

pub async fn becomes(client: &Client, ready: bool) {
    eventually("readiness changes", async || {
        (client.get("/health/ready").await.status == 200) == ready
    })
    .await;
}

#[tokio::test]
async fn sessions_that_began_read_only_are_replaced() {
    let app = App::start().await;
    let game = app.create(json!({"first_seat": 1})).await;
    app.database.set_read_only(true);
    app.get("/health/ready").await.refused("unavailable");
    eventually("reads go on", async || app.get(&path(&game, "")).await.status == 200).await;
    let token = async || app.post("/v1/tokens", json!({"player_id": "a"})).await.status;
    futures_util::future::join_all((0..10).map(|_| async { assert_eq!(token().await, 503) })).await;

    app.database.set_read_only(false);
    becomes(&app, true).await;
    let all_work =
        async || futures_util::future::join_all((0..20).map(|_| token())).await == [201; 20];
    eventually("every pooled connection writes", all_work).await;
    app.draw(&game, h(0, 0)).await.expect(201);
    app.create(json!({"clock": {"move_seconds": 1}})).await;
    eventually("clocks fall", async || {
        app.database.number("select count(end_seq) from games").await == 1
    })
    .await;
}

#[tokio::test]
async fn a_full_disk_is_not_ready_until_there_is_room() {
    let app = App::start().await;
    let game = app.guests(2, 2).await;
    app.database.set_disk_full(true).await;
    app.draw(&game, h(0, 0)).await.refused("unavailable");
    for _ in 0..3 {
        app.get("/health/ready").await.refused("unavailable");
    }
    app.database.set_disk_full(false).await;
    becomes(&app, true).await;
    assert_eq!(app.refresh(&game).await["ply"], 0, "the probe stores nothing");
}

#[tokio::test]
async fn a_locked_table_is_not_ready() {
    let app = App::start().await;
    let lock = app.database.hold("lock deliveries in share mode").await;
    app.get("/health/ready").await.refused("unavailable");
    drop(lock);
    becomes(&app, true).await;
}

#[tokio::test]
async fn a_disk_that_only_new_games_have_found_full_is_not_ready() {
    let app = App::start().await;
    app.database.run("create function no_game() returns trigger language plpgsql as 'begin raise disk_full; end';
             create function no_table() returns event_trigger language plpgsql as 'begin raise disk_full; end';
             create trigger full_disk before insert on games for each row execute function no_game();
             create event trigger full_disk on ddl_command_end when tag in ('CREATE TABLE AS') execute function no_table()").await;
    app.post("/v1/games", json!({})).await.refused("unavailable");
    app.get("/health/ready").await.refused("unavailable");
    app.database.run("drop function no_game, no_table cascade").await;
    becomes(&app, true).await;
}
