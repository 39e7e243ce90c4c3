//! The history on Citus.

use crate::support::citus::{address_of, nodes};
use crate::support::*;
use rand::prelude::*;
use std::cell::Cell;

const ALL_MOVES: &str = "select m::text from moves m order by game_id, ply";

/// A whole game, with its replay.
async fn played(client: &Client, seed: u64) -> (Value, Value) {
    let game = client
        .play(&client.guests(2, 2).await, &shuffled_edges(2, 2, &mut StdRng::seed_from_u64(seed)))
        .await;
    let replay = client.read(&path(&game, "/replay")).await;
    assert_eq!(replay["moves"].as_array().unwrap().len(), 12);
    (game, replay)
}

#[tokio::test]
async fn without_citus_the_command_says_what_is_missing() {
    let message = failure_of(Database::empty().await.dotbox().args(["migrate", "--distribute"]));
    assert!(
        message.contains("--distribute needs") && message.to_lowercase().contains("citus"),
        "{message}"
    );
}

#[tokio::test]
#[ignore = "needs DOTBOX_CITUS"]
async fn on_a_cluster_a_released_database_is_distributed_while_it_serves_and_again() {
    let database = Database::empty_on_citus(&nodes().unwrap()).await;
    database
        .run(&format!(
            "set citus.enable_ddl_propagation = off; {}",
            include_str!("../stored/v1.sql")
        ))
        .await;
    // Citus reads its workers as the reader, who must therefore be able to log in.
    let reader = format!("{}_reader", database.name);
    database.run(&format!("create role {reader} login")).await;
    database.run(&format!("grant select on public.moves to {reader}")).await;
    let read = || database.ask(&format!("set role {reader}; {ALL_MOVES}"));
    let (before, server) = (read(), database.serve(&[]));
    database.wait_until_packed().await;
    let export = server.client().get("/v1/replays").await.text;
    for _ in 0..2 {
        assert!(
            database.command(&["migrate", "--distribute"]).ends_with("spread over 2 workers\n")
        );
        assert_eq!(
            (read(), server.client().get("/v1/replays").await.text),
            (before.clone(), export.clone())
        );
    }
    assert_eq!(database.number("select pg_relation_size('packed_moves')").await, 0);
    database.verify();
}

#[tokio::test]
#[ignore = "needs DOTBOX_CITUS"]
async fn on_a_cluster_a_third_worker_gets_its_share_while_games_go_on() {
    let (app, third) = (App::start().await, address_of(&nodes().unwrap()[3]));
    let is_rebalanced = Cell::new(false);
    let play = async {
        let mut games = Vec::new();
        while !is_rebalanced.get() {
            games.push(played(&app, games.len() as u64).await);
            let (game, replay) = &games[games.len() / 2];
            assert_eq!(app.read(&path(game, "/replay")).await, *replay);
        }
        games
    };
    let rebalance = async {
        eventually("there is a history", async || {
            app.database.number("select count(*) from packed_moves").await >= 40
        })
        .await;
        app.database.run(&format!("select citus_add_node({third})")).await;
        app.database.run("select rebalance_table_shards('packed_moves')").await;
        is_rebalanced.set(true);
    };
    let (games, ()) = tokio::join!(play, rebalance);
    app.database.wait_until_packed().await;
    assert!(
        app.database.command(&["migrate", "--distribute"]).ends_with("spread over 3 workers\n")
    );
    for (game, replay) in &games {
        assert_eq!(app.read(&path(game, "/replay")).await, *replay);
    }
    app.database.verify();
}

#[tokio::test]
#[ignore = "needs DOTBOX_CITUS"]
async fn on_a_cluster_with_a_worker_down_only_old_replays_fail() {
    let (app, worker) = (App::start().await, nodes().unwrap().remove(1));
    let mut old = Vec::new();
    for seed in 0..24 {
        old.push(played(&app, seed).await);
    }
    app.database.wait_until_packed().await;
    let set_up = |is_up: bool| {
        let name = &app.database.name;
        try_ask(worker.as_str(), &format!("alter database {name} allow_connections {is_up}"))
            .unwrap();
        try_ask(worker.as_str(), &format!("select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '{name}'")).unwrap();
    };
    set_up(false);
    let mut statuses = std::collections::BTreeSet::new();
    for (game, _) in &old {
        statuses.insert(app.get(&path(game, "/replay")).await.status);
        assert_eq!(app.refresh(game).await, *game);
    }
    assert_eq!(statuses, [200, 503].into());
    let mut new = Vec::new();
    for seed in 0..24 {
        new.push(played(&app, seed).await);
    }
    // One that could not be packed is still read, however old it gets.
    app.database.run("update games set ended_at = ended_at - interval '1 hour'").await;
    let unpacked = app.database.ask("select distinct game_id from live_moves");
    assert!(!unpacked.is_empty());
    for (game, replay) in new.iter().filter(|(game, _)| unpacked.contains(text(&game["id"]))) {
        assert_eq!(app.read(&path(game, "/replay")).await["moves"], replay["moves"]);
    }
    app.read("/health/ready").await;
    assert_eq!(app.read("/v1/stats").await["finished"], 48);

    set_up(true);
    app.database.wait_until_packed().await;
    for (game, replay) in old.iter().chain(&new) {
        assert_eq!(app.read(&path(game, "/replay")).await["moves"], replay["moves"]);
    }
}
