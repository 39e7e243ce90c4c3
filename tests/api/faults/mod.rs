//! Games go on through two instances while everything around them breaks.
//!
//! `FAULT_ROUNDS` and `FAULT_SEED` make a longer or another run.

mod failover;
mod phones;
mod proxy;

use crate::support::*;
use nix::sys::signal::Signal;
use phones::Phones;
use proxy::Proxy;
use rand::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// Longer than the service waits for a silent database.
const FREEZE: Duration = Duration::from_secs(6);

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
    let folder = Folder::new();
    // It serves no phone. It is there to start Postgres again.
    let keeper = Server::start(folder.dotbox().env_remove("DOTBOX_CLOCKS_RUN_IN_OUTAGES"));
    let proxy =
        Proxy::start(format!("{}/.s.PGSQL.5432", folder.ask("show unix_socket_directories"))).await;
    let start = || Server::start(dotbox().env("DATABASE_URL", &proxy.url).args(["--api-key", KEY]));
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
                KillPostgres => folder.signal_all_of_postgres(Signal::SIGKILL),
                FreezePostgres => {
                    folder.signal_all_of_postgres(Signal::SIGSTOP);
                    tokio::time::sleep(FREEZE).await;
                    folder.signal_all_of_postgres(Signal::SIGCONT);
                }
                CutConnections => proxy.cut_commits(12).await,
            }
        }
    }
    phones.wait_for_more_moves(100).await;
    phones.stop();

    let (mut games, mut moves) = (0, 0);
    for task in tasks {
        for played in task.await.unwrap() {
            played.check(&keeper.client()).await;
            (games, moves) = (games + 1, moves + played.acknowledged.len());
        }
    }
    let stored = folder.ask("select count(*), (select count(*) from moves) from games");
    assert_eq!(stored, format!("{games}|{moves}"));
    assert_eq!(keeper.client().read("/v1/stats").await["finished"], games);
    assert!(folder.dotbox().args(["stats", "verify"]).output().unwrap().status.success());
    assert!(phones.found_stored() > 0, "no fault fell between a commit and its answer");
    println!("{games} games, {moves} moves, {} found stored by a repeat", phones.found_stored());
}
