//! Background jobs: what they cost at rest, what they finish at shutdown, and what the heartbeat watches.

pub mod outages;
mod supervision;

use crate::support::*;
use futures_util::future::join_all;
use nix::sys::signal::Signal;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UnixStream};

/// Passes a connection on to Postgres, and counts the messages that run a statement.
async fn count_statements(
    service: TcpStream,
    socket: String,
    count: Arc<AtomicUsize>,
) -> io::Result<()> {
    let (mut requests, mut to_service) = service.into_split();
    let (mut answers, mut to_postgres) = UnixStream::connect(socket).await?.into_split();
    tokio::spawn(async move { io::copy(&mut answers, &mut to_service).await });
    // Only the first message has no letter for its kind.
    let mut kind = Vec::new();
    loop {
        let length = requests.read_u32().await?;
        let mut body = vec![0; length as usize - 4];
        requests.read_exact(&mut body).await?;
        to_postgres.write_all(&[&kind[..], &length.to_be_bytes(), &body].concat()).await?;
        kind = vec![requests.read_u8().await?];
        count.fetch_add(usize::from(b"QE".contains(&kind[0])), SeqCst);
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn an_instance_that_has_been_busy_rests_on_few_statements_and_connections() {
    let database = Database::empty().await;
    let socket = format!("{}/.s.PGSQL.5432", database.ask("show unix_socket_directories"));
    let (listener, count) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::default());
    let url = format!(
        "postgres://dotbox@{}/{}?sslmode=disable",
        listener.local_addr().unwrap(),
        database.name
    );
    let counter = Arc::clone(&count);
    tokio::spawn(async move {
        while let Ok((service, _)) = listener.accept().await {
            service.set_nodelay(true).unwrap();
            tokio::spawn(count_statements(service, socket.clone(), Arc::clone(&counter)));
        }
    });
    let server = serve_at(&url, &[]);
    let client = server.client();
    join_all((0..40).map(async |number| {
        let game = client.search(json!({"player_id": format!("p{number}")})).await.body;
        client.act(&game, "abort", json!({})).await;
        client.play(&client.guests(1, 1).await, &ONE_BOX).await;
    }))
    .await;
    client.guests(1, 1).await;

    let others = "select count(*) from pg_stat_activity
                  where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()";
    eventually("the pool has closed its connections", async || database.number(others).await <= 12)
        .await;
    let (before, started) = (count.load(SeqCst), Instant::now());
    tokio::time::sleep(Duration::from_secs(10)).await;
    let a_second = (count.load(SeqCst) - before) as f64 / started.elapsed().as_secs_f64();
    assert!((1.0..=10.0).contains(&a_second), "{a_second}");
    assert!(database.number(others).await <= 12);
}

#[tokio::test]
async fn deliveries_that_are_in_flight_at_shutdown_are_finished_and_not_sent_again() {
    let (mut app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    *receiver.delay.lock().unwrap() = Duration::from_millis(1500);
    receiver.register(&app, &["game.started"]).await;
    join_all((0..40).map(|_| app.guests(1, 1))).await;
    receiver.wait_for(1).await;
    app.server.stop();

    let _next = app.database.serve(Receiver::ALLOW);
    let delivered = "select count(delivered_at) from deliveries";
    eventually("all are delivered", async || app.database.number(delivered).await == 40).await;
    let ids: Vec<_> = receiver.received().into_iter().map(|it| it.id).collect();
    assert_eq!((ids.len(), HashSet::<_>::from_iter(&ids).len()), (40, 40));
}

#[tokio::test]
async fn a_move_that_is_answered_during_shutdown_is_announced_to_other_instances() {
    let mut app = App::start().await;
    let game = app.guests(1, 1).await;
    let mut listener = sqlx::postgres::PgListener::connect(&app.database.url).await.unwrap();
    let channel =
        format!("dotbox_{}", app.database.number("select 'ledger'::regclass::oid::bigint").await);
    listener.listen(&channel).await.unwrap();
    let lock = app.database.hold("lock live_moves in share mode").await;
    let stop = async {
        app.wait_for_writer_to_get(1).await;
        app.server.signal(Signal::SIGTERM);
        eventually("it is stopping", async || app.server.log().contains("stopping")).await;
        drop(lock);
    };
    tokio::join!(app.draw(&game, h(0, 0)), stop).0.expect(201);
    assert!(app.server.wait().success());

    app.database.run(&format!("notify {channel}, 'the end'")).await;
    let mut heard = String::new();
    while !heard.ends_with("the end") {
        heard += listener.recv().await.unwrap().payload();
    }
    assert!(heard.contains(&format!("{},2,", game["id"])), "{heard}");
}

#[tokio::test]
async fn no_clock_runs_while_a_stopping_instance_waits_for_a_slow_request() {
    let mut app = App::start().await;
    let mut slow = TcpStream::connect(&app.server.address).await.unwrap();
    let headers = format!(
        "POST /v1/games HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {KEY}\r\nContent-Length: 2\r\n\r\n"
    );
    slow.write_all(headers.as_bytes()).await.unwrap();
    let game = app.create(json!({"clock": {"move_seconds": 3}})).await;
    app.server.signal(Signal::SIGTERM);
    let is_long_overdue = "select count(*) from games where created_at < now() - interval '5 s'";
    eventually("its time has gone by", async || app.database.number(is_long_overdue).await == 1)
        .await;
    slow.write_all(b"{}").await.unwrap();
    assert!(app.server.wait().success());

    let next = app.database.serve(&[]);
    assert_eq!(app.at(&next).refresh(&game).await["status"], "active");
}

#[tokio::test]
async fn an_event_that_cannot_be_read_costs_its_receiver_no_attempt() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook = receiver.register(&app, &["game.started", "game.aborted"]).await;
    let game = app.guests(1, 1).await;
    receiver.wait_for(1).await;
    let delivered = "select count(delivered_at) from deliveries";
    eventually("it is recorded", async || app.database.number(delivered).await == 1).await;
    app.database
        .run(r#"update deliveries set game = '{"status": "damaged"}', next_attempt_at = now()"#)
        .await;
    eventually("it is logged", async || app.server.log().contains("cannot read an event")).await;

    app.act(&game, "abort", json!({})).await.expect(200);
    assert_eq!(receiver.wait_for(2).await[1].body["type"], "game.aborted");
    let deliveries = app.read(&format!("{webhook}/deliveries")).await;
    assert_has(
        &items(&deliveries)[1],
        json!({"status": "pending", "attempts": 1, "last_error": null}),
    );
    assert_eq!(app.database.number("select count(failing_since) from webhooks").await, 0);
}

#[tokio::test]
async fn the_heartbeat_watches_every_table_that_a_move_or_an_ending_writes() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    receiver.register(&app, &["game.finished", "game.turn_changed"]).await;
    let spy = "
        create schema spy;
        create table spy.writes (xid xid8, name text);
        create function spy.note() returns trigger language plpgsql as
            'begin insert into spy.writes values (pg_current_xact_id(), tg_table_name); return null; end';
        create trigger spy_on_play after update of ply, end_seq on games for each row
            when (old.ply <> new.ply or old.end_seq is distinct from new.end_seq) execute function spy.note();
        do $$ declare name text; begin
            for name in select tablename from pg_tables where schemaname = 'public' and tablename not in ('games', 'packed_moves') loop
                execute format('create trigger spy after insert or update or delete on %I execute function spy.note()', name);
            end loop;
        end $$";
    app.database.run(spy).await;

    app.play(
        &app.create(between("a", "b", json!({"board": board(1, 1), "rated": true}))).await,
        &ONE_BOX,
    )
    .await;
    let seats = json!([{"player_id": "a"}, {"bot": "easy"}]);
    app.resign(&app.create(json!({"seats": seats})).await, 1).await;
    for format in ["arena", "swiss"] {
        let cup = app.tournament(format, 2, json!({})).await;
        app.begin(&cup).await;
        for player in ["p0", "p1"].iter().filter(|_| format == "arena") {
            app.search(json!({"player_id": player, "tournament_id": cup["id"]})).await;
        }
        app.play_and_resign(&app.games_of(&cup, "active").await[0], 1).await;
    }

    let written = app.database.ask(
        "select distinct name from spy.writes where xid in (select xid from spy.writes where name = 'games')",
    );
    let statements = [
        include_str!("../../../src/store/games/update.sql"),
        include_str!("../../../src/store/games/ending_locks.sql"),
    ];
    let code =
        statements.iter().flat_map(|it| it.lines()).filter(|it| !it.trim().starts_with("--"));
    let named: HashSet<_> = code.flat_map(|line| line.split([' ', ','])).collect();
    assert!(written.lines().count() > 15, "{written}");
    assert_eq!(Vec::from_iter(written.lines().filter(|table| !named.contains(table))), [""; 0]);
}
