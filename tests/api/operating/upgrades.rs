//! Instances of an earlier build that are still running when the database is upgraded.

use crate::support::*;
use sqlx::{AssertSqlSafe, Executor};

pub const LATER_MIGRATION: &str =
    "insert into _sqlx_migrations values (9999, 'later', now(), true, '', 0)";

#[tokio::test]
async fn after_a_later_migration_an_instance_stores_nothing_and_is_not_ready() {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let webhook =
        app.post("/v1/webhooks", json!({"url": receiver.url, "events": ["game.aborted"]}));
    let webhook = format!("/v1/webhooks/{}", text(&webhook.await.expect(201)["id"]));
    let ended = app
        .play(&app.create(between("p0", "p1", json!({"board": board(1, 1)}))).await, &ONE_BOX)
        .await;
    let (game, cup) = (app.guests(2, 2).await, app.tournament("swiss", 2, json!({})).await);
    let open = app.create(json!({"seats": [{"player_id": "p0"}, {"open": true}]})).await;
    let replay = app.get(&path(&ended, "/replay?format=openspiel")).await.text;
    app.player("p0").await;
    app.block("p0", "p2").await.expect(204);
    app.database.wait_until_packed().await;

    app.database.run(LATER_MIGRATION).await;
    eventually("not ready", async || app.get("/health/ready").await.status == 503).await;
    let before = app.database.dump();
    let writes = [
        ("POST", "/v1/games".to_owned(), json!({})),
        ("POST", path(&game, "/moves"), json!({"edge": h(0, 0), "seat": game["turn"]})),
        ("POST", path(&game, "/resign"), json!({"seat": 1})),
        ("PATCH", path(&game, ""), json!({"visibility": "public"})),
        ("POST", path(&open, "/join"), json!({"player_id": "p1"})),
        ("POST", path(&ended, "/void"), json!({"reason": "A fault"})),
        ("POST", path(&ended, "/rematch"), json!({"action": "offer", "seat": 1})),
        ("POST", "/v1/matchmaking".to_owned(), json!({"player_id": "p0"})),
        ("POST", "/v1/tokens".to_owned(), json!({"player_id": "p0"})),
        ("POST", "/v1/tokens".to_owned(), json!({"staff": "mina"})),
        ("DELETE", "/v1/players/p0/tokens".to_owned(), Value::Null),
        ("PUT", "/v1/players/p0".to_owned(), json!({"name": "Sara"})),
        ("PUT", "/v1/players/p0/blocks/p1".to_owned(), Value::Null),
        ("DELETE", "/v1/players/p0/blocks/p2".to_owned(), Value::Null),
        ("PUT", "/v1/players/p0/suspension".to_owned(), json!({"reason": "Abuse"})),
        ("DELETE", "/v1/players/p0".to_owned(), Value::Null),
        ("PUT", under(&cup, "/players/p2"), Value::Null),
        ("DELETE", under(&cup, "/players/p0"), Value::Null),
        ("PATCH", under(&cup, ""), json!({"name": "Other"})),
        ("POST", under(&cup, "/start"), json!({})),
        ("DELETE", webhook, Value::Null),
    ];
    for (method, address, body) in writes {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let reply = app.send(method, &address, body).await;
        assert_eq!(reply.status, 503, "{method} {address}: {}", reply.text);
    }
    app.send("POST", "/v1/imports?box_rows=1&box_cols=1", replay).await.expect(503);
    assert!(app.database.dump() == before, "something was stored");
    assert!(app.server.log().contains("a later build of dotbox has upgraded this database"));
}

#[tokio::test]
async fn an_earlier_build_is_known_by_its_name_or_its_settings_and_others_may_write() {
    let database = Database::create().await;
    database.command(&["migrate"]);
    let latest = database.number("select max(version) from _sqlx_migrations").await;
    let as_format_2 = "set plan_cache_mode = force_generic_plan; set default_transaction_isolation = 'read committed'";
    for (name, set_up, may_write) in [
        ("dotbox", "", false),
        ("dotbox - 10.0.0.7:5432", "", false),
        ("portal", as_format_2, false),
        (&format!("dotbox/{}", latest - 1), "", false),
        (&format!("dotbox/{latest} portal"), "", true),
        ("psql", "", true),
        ("", "set plan_cache_mode = force_generic_plan", true),
    ] {
        let mut connection = database.connect().await;
        let set_up = format!("set application_name = '{name}'; {set_up}");
        connection.execute(AssertSqlSafe(set_up)).await.unwrap();
        let written = connection.execute("update players set name = name").await;
        assert_eq!(written.is_ok(), may_write, "{name}: {written:?}");
    }
}

#[tokio::test]
async fn a_migration_outlasts_a_deadlock_with_an_instance_and_gives_way_to_whoever_waits_for_ever()
{
    for (lock_timeout, other_goes_on) in [("3s", false), ("0", true)] {
        let database = Database::empty().await;
        database.run(include_str!("../stored/v2.sql")).await;
        let (seats, mut other) = (
            database.hold("lock table seats").await,
            database.hold("lock table tournaments").await,
        );
        let mut migration = database.dotbox().arg("migrate").spawn().unwrap();
        database.wait_until_blocked().await;
        let crossing =
            format!("set local lock_timeout = '{lock_timeout}'; select from games; commit");
        // The other session looks for a deadlock once, before there is one. So only the migration finds it.
        let close_the_circle = async {
            let waited = "select count(*) from pg_locks where relation = 'games'::regclass and waitstart < now() - interval '1.2 s'";
            eventually("it has looked", async || database.number(waited).await == 1).await;
            drop(seats);
        };
        let (crossed, ()) = tokio::join!(other.execute(AssertSqlSafe(crossing)), close_the_circle);
        assert_eq!(crossed.is_ok(), other_goes_on);
        drop(other);
        assert!(migration.wait().unwrap().success());
    }
}

#[tokio::test]
async fn an_instance_whose_role_has_no_rights_on_a_new_table_is_not_ready() {
    let mut cluster = Cluster::create();
    cluster.start();
    let owner =
        dotbox().env("DATABASE_URL", cluster.url_as("postgres", "")).arg("migrate").output();
    assert!(owner.unwrap().status.success());
    let grant = "grant all on all tables in schema public to app";
    cluster.ask(&format!("create role app login; {grant}; revoke all on rematch_offers from app"));
    let server = serve_at(&cluster.url_as("app", ""), &[]);
    let is = async |status| server.client().get("/health/ready").await.status == status;
    eventually("not ready", async || is(503).await).await;
    let cause = "permission denied for table rematch_offers; as its owner, grant";
    eventually("the cause is logged", async || server.log().contains(cause)).await;
    cluster.ask(grant);
    eventually("ready", async || is(200).await).await;
}
