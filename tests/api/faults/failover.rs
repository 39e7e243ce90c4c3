//! Games go on through two instances while their primary dies and its standby takes over.

use super::phones::Phones;
use crate::support::*;
use nix::sys::signal::Signal;
use std::sync::Arc;
use std::time::Instant;

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn no_acknowledged_move_is_lost_when_a_synchronous_standby_is_promoted() {
    let mut primary = Cluster::create();
    let mut standby = primary.standby();
    primary.set("synchronous_standby_names = '*'");
    primary.start();
    standby.start();
    let url = format!(
        "postgres://postgres@127.0.0.1:{},127.0.0.1:{}/postgres",
        primary.port, standby.port
    );
    let instances = [serve_at(&url, &[]), serve_at(&url, &[])];
    let phones = Arc::new(Phones::new(&instances));
    let tasks: Vec<_> = (0..24).map(|seed| tokio::spawn(Arc::clone(&phones).play(seed))).collect();

    phones.wait_for_more_moves(500).await;
    primary.stop(Signal::SIGQUIT);
    for instance in &instances {
        instance.client().get("/health/ready").await.refused("unavailable");
    }
    assert_eq!(standby.ask("select pg_promote()"), "t");
    let promoted = Instant::now();
    for client in instances.each_ref().map(Server::client) {
        let works = async || {
            client.get("/health/ready").await.status == 200
                && client.get("/v1/stats").await.status == 200
        };
        eventually("it has found the new primary", works).await;
    }
    phones.wait_for_more_moves(24).await;
    println!("play went on {:?} after the promotion", promoted.elapsed());
    phones.wait_for_more_moves(300).await;
    phones.stop();

    let mut moves = 0;
    for task in tasks {
        for played in task.await.unwrap() {
            played.check(&instances[0].client()).await;
            moves += played.acknowledged.len();
        }
    }
    assert_eq!(standby.ask("select count(*) from moves"), moves.to_string());
    assert!(
        dotbox()
            .env("DATABASE_URL", &url)
            .args(["stats", "verify"])
            .output()
            .unwrap()
            .status
            .success()
    );
}
