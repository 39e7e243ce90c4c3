//! Databases that allow few connections, and poolers.

use crate::operating::readiness::becomes;
use crate::support::*;
use futures_util::future::join_all;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::process::{Child, Command};

/// What the guide says that an instance needs.
const FEWEST: u32 = 11;

fn cluster_with_app(limit: i64) -> Cluster {
    let mut cluster = Cluster::create();
    cluster.start();
    cluster.ask(&format!(
        "create role app login connection limit {limit}; create schema app authorization app"
    ));
    cluster
}

/// A crowd of each kind of request, none of which may get a 503, and then a clock that must fall.
async fn works_fully(client: &Client) {
    let table = async |number: usize| {
        let [a, b] = ["a", "b"].map(|side| format!("{side}{number}"));
        let token = client.post("/v1/tokens", json!({"player_id": a})).await.expect(201);
        let player = client.with_bearer(text(&token["token"]));
        join_all((0..3).map(|_| client.read("/v1/stats/daily"))).await;
        client
            .play(&client.create(between(&a, &b, json!({"board": board(1, 1)}))).await, &ONE_BOX)
            .await;
        assert!(player.search(json!({})).await.status < 300);
        player.read("/v1/games").await;
        client.read("/health/ready").await;
        client.delete(&format!("/v1/players/{a}")).await.expect(204);
    };
    join_all((0..30).map(table)).await;
    client.create(json!({"board": board(3, 1), "clock": {"move_seconds": 1}})).await;
    eventually("the clock falls", async || {
        client.read("/v1/stats?box_rows=3").await["aborted"] == 1
    })
    .await;
}

#[tokio::test]
async fn it_is_ready_just_when_it_has_the_connections_that_it_needs_and_then_works_within_them() {
    let cluster = cluster_with_app(8);
    let server = serve_at(&cluster.url_as("app", ""), &[]);
    let client = server.client();
    for _ in 0..3 {
        client.get("/health/ready").await.refused("unavailable");
    }
    assert!(server.log().contains(&format!("fewer than {FEWEST}")));
    cluster.ask(&format!("alter role app connection limit {FEWEST}"));
    becomes(&client, true).await;
    works_fully(&client).await;
}

#[tokio::test]
async fn a_pool_that_has_taken_every_free_connection_gives_one_up_for_moves() {
    let cluster = cluster_with_app(15);
    let server = serve_at(&cluster.url_as("app", ""), &[]);
    let client = server.client();
    let open = || cluster.ask("select count(*) from pg_stat_activity where usename = 'app'");
    let crowd = async || drop(join_all((0..60).map(|_| client.read("/v1/stats/daily"))).await);
    eventually("all are taken", async || (crowd().await, open()).1 == "15").await;
    // Nothing has connected yet for creating games.
    tokio::join!(crowd(), client.guests(1, 1));
    works_fully(&client).await;
}

struct Pooler {
    url: String,
    process: Child,
    _folder: tempfile::TempDir,
}

impl Pooler {
    async fn start(cluster: &Cluster, settings: &str) -> Self {
        let (port, folder) = (free_port(), open_folder());
        let settings = format!(
            "[databases]\npostgres = host=127.0.0.1 port={} user=app\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = any\nignore_startup_parameters = extra_float_digits\n{settings}\n",
            cluster.port
        );
        std::fs::write(folder.path().join("pgbouncer.ini"), settings).unwrap();
        // It ends by itself, should this test be killed.
        let process = unprivileged("timeout", folder.path())
            .args(["120", "pgbouncer", "--quiet", "pgbouncer.ini"])
            .spawn()
            .unwrap();
        let url = format!("postgres://app@127.0.0.1:{port}/postgres");
        eventually("the pooler is up", async || try_ask(&url, "select").is_ok()).await;
        Self { url, process, _folder: folder }
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        let _ = kill(Pid::from_raw(self.process.id().cast_signed()), Signal::SIGQUIT);
        let _ = self.process.wait();
    }
}

#[tokio::test]
#[ignore = "needs PgBouncer"]
async fn it_works_within_a_session_pooler_of_fifteen() {
    let cluster = cluster_with_app(-1);
    let pooler = Pooler::start(&cluster, "pool_mode = session\ndefault_pool_size = 15").await;
    let server = serve_at(&pooler.url, &[]);
    works_fully(&server.client()).await;
}

#[tokio::test]
#[ignore = "needs PgBouncer"]
async fn a_transaction_pooler_must_keep_prepared_statements_and_nothing_is_set_on_its_sessions() {
    let version =
        String::from_utf8(Command::new("pgbouncer").arg("--version").output().unwrap().stdout)
            .unwrap();
    let can_keep_statements = version.split('.').nth(1).unwrap().parse::<u32>().unwrap() >= 21;
    let cluster = cluster_with_app(-1);
    let start = async |statements: u32| {
        let keeping = if can_keep_statements {
            format!("max_prepared_statements = {statements}")
        } else {
            String::new()
        };
        Pooler::start(
            &cluster,
            &format!("pool_mode = transaction\ndefault_pool_size = 1\n{keeping}"),
        )
        .await
    };
    let shown = "select current_setting('enable_seqscan'), current_setting('lock_timeout'), count(*) from pg_listening_channels()";
    let pooler = start(0).await;
    let message = failure_of(dotbox().env("DATABASE_URL", &pooler.url));
    assert!(
        message.contains("max_prepared_statements = 200") && !message.contains("sqlx_s_"),
        "{message}"
    );
    assert_eq!(try_ask(&pooler.url, shown).unwrap(), "on|0|0");
    if !can_keep_statements {
        eprintln!("Leaving out serving through a transaction pooler, which needs PgBouncer 1.21.");
        return;
    }

    let pooler = start(200).await;
    let message = failure_of(dotbox().env("DATABASE_URL", &pooler.url).args(["--schema", "dots"]));
    assert!(message.contains("alter role app set search_path = \"dots\";"), "{message}");
    let server = serve_at(&pooler.url, &[]);
    server.client().play(&server.client().guests(1, 1).await, &ONE_BOX).await;
    assert!(server.log().contains("alter role app set enable_seqscan = 'off';"));
    assert_eq!(try_ask(&pooler.url, shown).unwrap(), "on|0|0");

    try_ask(&pooler.url, super::upgrades::LATER_MIGRATION).unwrap();
    server.client().post("/v1/games", json!({})).await.expect(503);
}
