use crate::support::*;
use futures_util::StreamExt;
use futures_util::future::join_all;
use nix::sys::signal::Signal;
use rand::prelude::*;
use std::net::TcpListener;

#[tokio::test]
async fn it_says_where_it_is_and_healthcheck_finds_it() {
    let mut app = App::start().await;
    let address = app.server.address.clone();
    assert!(app.server.banner.contains(&format!("http://{address}/docs/")));
    assert!(app.server.banner.contains("data:   database test_"));
    assert!(dotbox().args(["healthcheck", "--bind", &address]).output().unwrap().status.success());

    app.database.set_reachable(false);
    assert!(failure_of(dotbox().args(["healthcheck", "--bind", &address])).contains("not ready"));
    app.server.stop();
    assert!(
        failure_of(dotbox().args(["healthcheck", "--bind", &address])).contains("nothing answers")
    );
}

#[test]
fn a_busy_port_says_what_to_do() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let message = failure_of(dotbox().args(["--bind", &taken.local_addr().unwrap().to_string()]));
    assert!(message.contains("is in use") && message.contains("--bind"), "{message}");
}

#[test]
fn a_wrong_database_url_is_reported_without_its_password() {
    let closed = format!("127.0.0.1:{}", free_port());
    for url in [
        format!("postgres://user:hunter2@{closed}/games"),
        format!("postgres://{closed}/games?password=hunter2&pasword=hunter2"),
        format!("postgres://user:123/hunter2@{closed}/games"),
        format!("postgres://user:123#hunter2@{closed}/games"),
        format!("postgres://user:123?hunter2@{closed}/games"),
        format!("mysql://user:hunter2@{closed}/games"),
        "host=localhost password=hunter2".to_owned(),
    ] {
        let message = failure_of(dotbox().env("DATABASE_URL", url));
        assert!(
            message.contains("DATABASE_URL")
                && !message.contains("hunter2")
                && !message.contains(":123"),
            "{message}"
        );
    }
    let help = dotbox()
        .env("DATABASE_URL", "hunter2")
        .env("DOTBOX_API_KEYS", "hunter2")
        .arg("--help")
        .output()
        .unwrap();
    assert!(help.status.success() && !String::from_utf8_lossy(&help.stdout).contains("hunter2"));
    assert!(
        failure_of(dotbox().env("DATABASE_URL", "hunter2").args(["exec", "pg_dump"]))
            .contains("--data-dir")
    );
    assert!(failure_of(dotbox().env("DOTBOX_NO_EMBEDDED", "1")).contains("DATABASE_URL"));
}

#[tokio::test]
async fn migrate_can_be_repeated_and_refuses_a_newer_database() {
    let database = Database::create().await;
    for _ in 0..2 {
        assert!(database.dotbox().arg("migrate").output().unwrap().status.success());
    }
    database.run("insert into _sqlx_migrations values (9999, 'later', now(), true, '', 0)").await;
    assert!(failure_of(&mut database.dotbox()).contains("newer dotbox"));
}

#[tokio::test]
async fn a_database_that_cannot_hold_persian_is_refused() {
    let database = Database::create_with("encoding 'LATIN1' template template0").await;
    assert!(failure_of(&mut database.dotbox()).contains("UTF8"));
}

#[tokio::test]
async fn instances_that_start_together_migrate_safely() {
    let database = Database::create().await;
    let servers = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| database.serve(&[]))).map(|it| it.join().unwrap())
    });
    for server in &servers {
        server.client().guests(1, 1).await;
    }
}

#[tokio::test]
async fn each_listed_key_works() {
    let database = Database::create().await;
    let both = format!("{KEY}, {READ_KEY}");
    let server = Server::start(database.dotbox().env("DOTBOX_API_KEYS", &both));
    for (key, status) in [(KEY, 200), (READ_KEY, 200), (&KEY[1..], 401), (&both, 401)] {
        assert_eq!(
            server.anonymous().with_bearer(key).get("/v1/stats").await.status,
            status,
            "{key}"
        );
    }
}

#[tokio::test]
async fn sigterm_under_load_answers_every_move_that_it_stored() {
    let mut app = App::start().await;
    let player = async |seed| {
        let mut game = app.guests(16, 16).await;
        for edge in shuffled_edges(16, 16, &mut StdRng::seed_from_u64(seed)) {
            if seed == 0 && game["ply"] == 10 {
                app.server.signal(Signal::SIGTERM);
            }
            let request = json!({"seat": game["turn"], "edge": edge}).to_string();
            match app.try_send("POST", &path(&game, "/moves"), request).await {
                Ok(reply) if reply.status == 503 => break,
                Ok(reply) => game = reply.expect(201)["game"].take(),
                Err(_) => break,
            }
        }
        game["ply"].as_i64().unwrap()
    };
    let acknowledged: i64 = join_all((0..16).map(player)).await.iter().sum();
    assert!(app.server.wait().success());
    assert_eq!(app.database.number("select count(*) from moves").await, acknowledged);
    assert!(!app.server.log().contains("WARN") && !app.server.log().contains("ERROR"));
}

#[tokio::test]
async fn a_stalled_body_gets_408_or_at_shutdown_503() {
    let app = App::start().await;
    let stalled = || {
        let half = futures_util::stream::iter([Ok::<_, std::io::Error>("{")]);
        app.send(
            "POST",
            "/v1/games",
            reqwest::Body::wrap_stream(half.chain(futures_util::stream::pending())),
        )
    };
    stalled().await.refused("request_timeout");
    let stop = async {
        app.guests(1, 1).await;
        app.server.signal(Signal::SIGTERM);
    };
    tokio::join!(stalled(), stop).0.refused("unavailable");
}
