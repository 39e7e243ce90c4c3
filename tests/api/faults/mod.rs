//! Games go on through two instances while everything around them breaks.
//!
//! `FAULT_ROUNDS` and `FAULT_SEED` make a longer or another run.

mod failover;
mod mix;
mod phones;
mod postgres;
mod proxy;

use crate::support::*;
use mix::Portal;
use phones::Phones;
use postgres::Postgres;
use proxy::Proxy;
use rand::prelude::*;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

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

/// Two instances and their database, with the phones that use them.
struct Site {
    instances: [Server; 2],
    phones: Arc<Phones>,
    postgres: Postgres,
    proxy: Proxy,
}

impl Site {
    async fn start() -> Self {
        let (postgres, proxy) = Postgres::start().await;
        let instances = [(); 2].map(|()| serve_at(&proxy.url, &[]));
        Self { phones: Arc::new(Phones::new(&instances)), instances, postgres, proxy }
    }

    /// Causes every fault in turn, with play between them, and then has the phones begin no more games.
    async fn break_things(&mut self, rng: &mut StdRng) {
        for _ in 0..setting("FAULT_ROUNDS") {
            use Fault::*;
            let mut faults =
                [KillInstance(0), KillInstance(1), KillPostgres, FreezePostgres, CutConnections];
            faults.shuffle(rng);
            for fault in faults {
                self.phones.wait_for_more_moves(rng.random_range(100..300)).await;
                println!("{} {fault:?}", chrono::Utc::now());
                match fault {
                    KillInstance(which) => {
                        self.instances[which].kill();
                        self.instances[which] = serve_at(&self.proxy.url, &[]);
                        self.phones.find(&self.instances);
                    }
                    KillPostgres => self.postgres.kill(rng),
                    FreezePostgres => self.postgres.freeze(rng).await,
                    CutConnections => self.proxy.cut_commits(12).await,
                }
            }
        }
        self.phones.wait_for_more_moves(100).await;
        self.phones.stop();
    }

    fn verify(&self) {
        let verify =
            dotbox().env("DATABASE_URL", &self.proxy.url).args(["stats", "verify"]).output();
        assert!(verify.unwrap().status.success());
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_acknowledged_move_is_kept_once_and_no_refused_move_is() {
    let (mut site, mut rng) = (Site::start().await, StdRng::seed_from_u64(setting("FAULT_SEED")));
    let tasks: Vec<_> =
        (0..24).map(|_| tokio::spawn(Arc::clone(&site.phones).play(rng.random()))).collect();
    site.break_things(&mut rng).await;

    let Site { instances, phones, postgres, .. } = &site;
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
    site.verify();
    assert!(phones.found_stored() > 0, "no fault fell between a commit and its answer");
    println!("{games} games, {moves} moves, {} found stored by a repeat", phones.found_stored());
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_whole_portal_loses_nothing_and_nobody_who_is_present_loses_on_time() {
    let (mut site, mut rng) = (Site::start().await, StdRng::seed_from_u64(setting("FAULT_SEED")));
    let portal = Arc::new(Portal::new(&site.phones));
    let players = Vec::from_iter((0..mix::PLAYERS).map(|it| tokio::spawn(portal.clone().play(it))));
    let mut tasks = Vec::from(mix::FORMATS.map(|it| tokio::spawn(portal.clone().organise(it))));
    tasks.push(tokio::spawn(portal.clone().start_games(rng.random())));
    tasks.push(tokio::spawn(portal.clone().moderate(rng.random())));
    site.break_things(&mut rng).await;

    for task in tasks {
        task.await.unwrap();
    }
    let client = site.instances[0].client();
    let is_quiet = async || items(&client.read("/v1/games?status=active").await).is_empty();
    eventually("every game has ended", is_quiet).await;
    portal.is_closed.store(true, SeqCst);
    for player in players {
        player.await.unwrap();
    }
    portal.check(&client).await;
    site.verify();
}
