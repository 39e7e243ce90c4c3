//! Games go on through two instances while everything around them breaks.
//!
//! `FAULT_ROUNDS` and `FAULT_SEED` make a longer or another run.

mod failover;
mod phones;
mod postgres;
mod proxy;

use crate::support::*;
use phones::Phones;
use postgres::Postgres;
use rand::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
enum Fault {
    KillInstance(usize),
    KillPostgres,
    FreezePostgres,
    CutConnections,
}

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(1, |value| value.parse().unwrap())
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_acknowledged_move_is_kept_once_and_no_refused_move_is() {
    let mut rng = StdRng::seed_from_u64(setting("FAULT_SEED"));
    let (postgres, proxy) = Postgres::start().await;
    let start = || Server::start(dotbox().env("DATABASE_URL", &proxy.url));
    let mut instances = [start(), start()];
    let phones = Arc::new(Phones::new(&instances));
    let tasks: Vec<_> =
        (0..24).map(|_| tokio::spawn(Arc::clone(&phones).play(rng.random()))).collect();

    for _ in 0..setting("FAULT_ROUNDS") {
        use Fault::*;
        let mut faults =
            [KillInstance(0), KillInstance(1), KillPostgres, FreezePostgres, CutConnections];
        faults.shuffle(&mut rng);
        for fault in faults {
            phones.wait_for_more_moves(rng.random_range(100..300)).await;
            match fault {
                KillInstance(which) => {
                    instances[which].kill();
                    instances[which] = start();
                    phones.find(&instances);
                }
                KillPostgres => postgres.kill(&mut rng),
                FreezePostgres => postgres.freeze(&mut rng).await,
                CutConnections => proxy.cut_commits(12).await,
            }
        }
    }
    phones.wait_for_more_moves(100).await;
    phones.stop();

    let (mut games, mut moves) = (0, 0);
    for task in tasks {
        for played in task.await.unwrap() {
            played.check(&instances[0].client()).await;
            (games, moves) = (games + 1, moves + played.acknowledged.len());
        }
    }
    eventually("all are packed", async || postgres.ask("select count(*) from live_moves") == "0")
        .await;
    let stored = postgres.ask("select count(*), (select count(*) from moves) from games");
    assert_eq!(stored, format!("{games}|{moves}"));
    assert_eq!(instances[1].client().read("/v1/stats").await["finished"], games);
    assert!(
        dotbox()
            .env("DATABASE_URL", &proxy.url)
            .args(["stats", "verify"])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(phones.found_stored() > 0, "no fault fell between a commit and its answer");
    println!("{games} games, {moves} moves, {} found stored by a repeat", phones.found_stored());
}
