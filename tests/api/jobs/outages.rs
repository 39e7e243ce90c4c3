//! Nobody loses time because moves could not be stored.

use crate::support::*;
use std::time::Duration;
use tokio::time::sleep;

/// An hour passes for the games and the record of uptime. No instance may be running.
pub async fn pass_an_hour(database: &Database) {
    let back = |column| format!("{column} = {column} - interval '1 hour'");
    let games = ["deadline", "wake_at", "created_at"].map(back).join(", ");
    database
        .run(&format!("update games set {games}; update uptime set {}", back("alive_at")))
        .await;
}

/// A game after two moves, so that running out of time would lose it.
async fn under_way(app: &App, clock: Value) -> Value {
    let game = app.create(between("a", "b", json!({"rated": true, "clock": clock}))).await;
    app.play(&game, &ONE_BOX[..2]).await
}

/// Leaves the seat on turn this many seconds.
async fn leave(app: &App, seconds: u32) {
    let soon = format!("now() + interval '{seconds} s'");
    app.database.run(&format!("update games set deadline = {soon}, wake_at = {soon}")).await;
}

#[tokio::test]
async fn instances_that_return_together_give_the_time_back_once() {
    let mut app = App::start().await;
    let clocked = under_way(&app, json!({"initial_seconds": 600})).await;
    let lost_before = under_way(&app, json!({"move_seconds": 600})).await;
    let search = app.post("/v1/matchmaking", json!({"player_id": "c"})).await.expect(201);
    let ended = app.resign(&app.guests(1, 1).await, 1).await;
    app.server.kill();
    app.database.age(&lost_before, 700).await;
    pass_an_hour(&app.database).await;

    let servers = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| app.database.serve(&[]))).map(|it| it.join().unwrap())
    });
    let clients = servers.each_ref().map(Server::client);
    let seen = futures_util::future::join_all(clients.iter().map(|it| it.refresh(&clocked))).await;
    let credit =
        app.database.number("select credit_ms from outages where credit_ms > 3600000").await;
    assert!((3_605_000..3_700_000).contains(&credit), "{credit}");
    for game in &seen {
        assert_has(
            game,
            json!({"status": "active", "version": 4, "clock": {"credited_ms": credit}}),
        );
        let moved = millis(&game["clock"]["deadline"]) - millis(&clocked["clock"]["deadline"]);
        assert_eq!(moved, credit - 3_600_000);
    }
    assert_eq!(clients[0].refresh(&lost_before).await["result"]["reason"], "timeout");
    assert_eq!(clients[0].refresh(&ended).await["version"], ended["version"]);
    let met = clients[1].post("/v1/matchmaking", json!({"player_id": "d"})).await.expect(200);
    assert_has(&met, json!({"id": search["id"], "status": "active"}));

    app.database.age(&clocked, 700).await;
    assert_eq!(clients[2].refresh(&clocked).await["result"]["reason"], "timeout");
}

#[tokio::test]
async fn games_that_nobody_asks_for_are_credited_too() {
    let mut app = App::start().await;
    let request = json!({"board": board(1, 1), "clock": {"move_seconds": 600}});
    for _ in 0..52 {
        futures_util::future::join_all((0..10).map(|_| app.create(request.clone()))).await;
    }
    app.create(json!({"seats": [{}, {"open": true}]})).await;
    app.server.kill();
    pass_an_hour(&app.database).await;
    // Only the sweep is left to find them.
    app.database.run("update games set wake_at = now() + interval '1 day'").await;
    let _server = app.database.serve(&[]);
    let credited = "select count(*) from games where deadline > now() and credited_to is not null";
    eventually("all are credited", async || app.database.number(credited).await == 521).await;
}

#[tokio::test]
async fn the_flag_lets_clocks_run() {
    let mut app = App::start().await;
    let game = under_way(&app, json!({"move_seconds": 600})).await;
    app.server.kill();
    pass_an_hour(&app.database).await;
    let server = app.database.serve(&["--clocks-run-in-outages"]);
    let lost = json!({"result": {"reason": "timeout"}, "clock": {"credited_ms": 0}});
    assert_has(&server.client().refresh(&game).await, lost);
}

#[tokio::test]
async fn any_table_whose_lock_holds_up_an_ending_holds_up_the_heartbeat() {
    let app = App::start().await;
    let waits = |sql: &str| {
        format!(
            "select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'relation' and {sql}"
        )
    };
    let mut holding_up = 0;
    for table in
        app.database.ask("select tablename from pg_tables where schemaname = 'public'").lines()
    {
        let game = app.create(between("a", "b", json!({"rated": true}))).await;
        let lock = app.database.hold(&format!("lock {table} in share mode")).await;
        let ending = app.act(&game, "resign", json!({"seat": 1})).await;
        if ending.status == 200 {
            continue;
        }
        ending.refused("unavailable");
        // The ending has given up, so now the heartbeat or its probe of the moves' statement must wait.
        let heartbeat = waits("query ~ 'lock table|update uptime|moved_game'");
        eventually(&format!("the heartbeat waits for {table}"), async || {
            app.database.number(&heartbeat).await > 0
        })
        .await;
        holding_up += 1;
        drop(lock);
    }
    assert!(holding_up >= 15, "{holding_up}");
}

#[tokio::test]
async fn a_locked_table_loses_no_game_and_watchers_hear_of_the_new_deadline() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let game = under_way(&app, json!({"move_seconds": 600})).await;
    let mut stream = app.at(&second).follow(&game).await;
    stream.next().await.unwrap();
    leave(&app, 3).await;

    let lock = app.database.hold("lock deliveries in share mode").await;
    app.draw(&game, h(4, 4)).await.refused("unavailable");
    sleep(Duration::from_secs(1)).await;
    assert_eq!(app.refresh(&game).await["status"], "active");
    drop(lock);

    let heard = stream.next().await.unwrap()["game"].take();
    assert_has(&heard, json!({"status": "active", "version": 4}));
    assert!(heard["clock"]["credited_ms"].as_i64() > Some(9000), "{heard}");
    app.draw(&game, h(4, 4)).await.expect(201);
}

#[tokio::test]
async fn a_read_only_database_loses_no_game() {
    let app = App::start().await;
    let game = under_way(&app, json!({"move_seconds": 600})).await;
    leave(&app, 2).await;
    app.database.set_read_only(true);
    sleep(Duration::from_secs(3)).await;
    app.database.set_read_only(false);
    eventually("the move lands", async || {
        let reply = app.draw(&game, h(4, 4)).await;
        assert_ne!(reply.status, 409, "{}", reply.text);
        reply.status == 201
    })
    .await;
}

#[tokio::test]
async fn a_full_disk_stops_clocks_although_only_one_instance_meets_it() {
    let app = App::start().await;
    let _idle = app.database.serve(&[]);
    let game = under_way(&app, json!({"move_seconds": 600})).await;
    leave(&app, 3).await;
    app.database.set_disk_full(true).await;
    app.draw(&game, h(4, 4)).await.refused("unavailable");
    sleep(Duration::from_secs(4)).await;
    app.database.set_disk_full(false).await;
    app.draw(&game, h(4, 4)).await.expect(201);
}

#[tokio::test]
async fn a_move_while_endings_are_held_up_neither_loses_nor_gains_time() {
    let app = App::start().await;
    let game = under_way(&app, json!({"initial_seconds": 600})).await;
    let _lock = app.database.hold("select from ledger for update").await;
    sleep(Duration::from_secs(3)).await;
    let left = "select extract(epoch from deadline - alive_at) * 1000 from games, uptime";
    let left =
        app.database.number(left).await.min(game["clock"]["remaining_ms"][0].as_i64().unwrap());
    let game = app.play(&game, &[h(4, 4), h(5, 5), h(6, 6), h(7, 7)]).await;
    let remaining = game["clock"]["remaining_ms"][0].as_i64().unwrap();
    assert!((left - 1..=left).contains(&remaining), "{remaining} of {left}");
}

#[tokio::test]
async fn one_live_instance_among_dead_ones_is_no_outage() {
    let mut app = App::start().await;
    let survivor = app.database.serve(&[]);
    let game = under_way(&app, json!({"move_seconds": 600})).await;
    app.server.kill();
    sleep(Duration::from_secs(3)).await;
    assert_eq!(app.database.serve(&[]).client().refresh(&game).await, game);
    assert_eq!(survivor.client().refresh(&game).await, game);
}
