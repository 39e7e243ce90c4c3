//! Sharing a database with an application, and roles with few rights.

use crate::support::*;

#[tokio::test]
async fn another_applications_tables_are_named_and_a_schema_keeps_clear_of_them() {
    for (theirs, cause) in [
        ("create table games (id int)", "\"games\" already exists"),
        (
            "create table _sqlx_migrations as select 1::bigint as version, ''::bytea as checksum",
            "another application's migrations",
        ),
        (
            "create table _sqlx_migrations as select 20240101 as version, ''::bytea as checksum; alter table _sqlx_migrations alter version type bigint",
            "another application's migrations",
        ),
    ] {
        let database = Database::empty().await;
        database.run(theirs).await;
        let before = database.dump();
        let message = failure_of(&mut database.dotbox());
        assert!(message.contains(cause) && message.contains("--schema"), "{message}");

        let schema = ["--schema", "Dots \"نقطه\""];
        let server = database.serve(&schema);
        let client = server.client();
        client
            .play(&client.create(between("a", "b", json!({"board": board(1, 1)}))).await, &ONE_BOX)
            .await;
        assert_eq!(client.read("/v1/leaderboard?by=wins").await["data"][0]["player_id"], "b");
        assert_eq!(database.command(&[&["export"], &schema[..]].concat()).lines().count(), 1);
        database.command(&[&["stats", "rebuild"], &schema[..]].concat());
        assert_eq!(database.dump(), before);
        let in_public = "select count(*) from pg_class where relnamespace = 'public'::regnamespace";
        assert_eq!(database.number(in_public).await, 1);
    }
}

#[tokio::test]
async fn two_schemas_of_one_database_are_two_services() {
    let database = Database::empty().await;
    let (one, two) = (database.serve(&[]), database.serve(&["--schema", "two"]));
    let game = two.client().play(&two.client().guests(1, 1).await, &ONE_BOX).await;
    one.client().get(&path(&game, "")).await.refused("game_not_found");
    assert_eq!(one.client().read("/v1/stats").await["finished"], 0);
    assert!(failure_of(database.dotbox().args(["--schema", "pg_mine"])).contains("--schema"));
}

#[tokio::test]
async fn a_copy_of_a_schema_hears_nothing_of_the_original_and_shares_no_lock() {
    let database = Database::empty().await;
    let (live, staging) =
        (database.serve(&["--schema", "live"]), database.serve(&["--schema", "staging"]));
    let game = live.client().create(json!({"board": board(2, 2), "first_seat": 1})).await;
    database.run("insert into staging.games table live.games; insert into staging.seats table live.seats").await;
    let watcher = live.client().with_header("If-None-Match", &format!("\"{}\"", game["version"]));
    let address = path(&game, "?wait=30");
    let moves = async {
        eventually("the poll waits", async || live.client().metric("streams").await > 0.0).await;
        staging.client().draw(&game, h(0, 0)).await.expect(201);
        let notified = "select count(*) from pg_stat_activity where datname = current_database() and state = 'idle' and query like '%pg_notify%'";
        eventually("staging has told of it", async || database.number(notified).await >= 2).await;
        live.client().draw(&game, v(1, 1)).await.expect(201);
    };
    assert_eq!(tokio::join!(watcher.read(&address), moves).0["last_edge"], json!(v(1, 1)));

    let _recount = database.hold("select pg_advisory_xact_lock(hashtextextended('dotbox stats', 'staging.ledger'::regclass::oid::bigint))").await;
    assert!(
        failure_of(database.dotbox().args(["stats", "verify", "--schema", "staging"]))
            .contains("another `dotbox stats`")
    );
    database.command(&["stats", "verify", "--schema", "live"]);
}

#[tokio::test]
async fn every_table_can_be_written_under_a_publication() {
    let app = App::start().await;
    let keyless = "select relname from pg_class c where relnamespace = 'public'::regnamespace and relkind = 'r'
                   and not exists (select from pg_index where indrelid = c.oid and indisprimary)";
    assert_eq!(app.database.ask(keyless), "");
    app.database.run("create publication everything for all tables").await;
    let player = app.player("a").await;
    app.delete("/v1/players/a/tokens").await.expect(204);
    player.get("/v1/me").await.refused("unauthorized");
    app.delete("/v1/players/a").await.expect(204);
}

#[tokio::test]
async fn each_command_needs_only_the_rights_that_the_guide_lists() {
    let mut cluster = Cluster::create();
    cluster.start();
    let as_role = |role: &str, arguments: &[&str]| {
        let mut command = dotbox();
        command.env("DATABASE_URL", cluster.url_as(role, "")).env("DOTBOX_SCHEMA", "dotbox");
        command.args(arguments);
        command
    };
    cluster.ask(
        "create role dotbox_owner login; create role dotbox_app login; create role analyst login",
    );
    assert!(failure_of(&mut as_role("analyst", &["export"])).contains("dotbox migrate"));

    cluster.ask("create schema dotbox authorization dotbox_owner");
    cluster.ask("revoke temporary on database postgres from public");
    let follow_advice = |role: &str, arguments: &[&str]| {
        let message = failure_of(&mut as_role(role, arguments));
        cluster.ask(message.split_once("run: ").unwrap().1);
    };
    follow_advice("dotbox_owner", &["migrate"]);
    assert!(as_role("dotbox_owner", &["migrate"]).output().unwrap().status.success());
    let guide = crate::docs::code_blocks(include_str!("../../../docs/operating.md"), "sql");
    cluster.ask(guide.iter().find(|block| block.starts_with("grant")).unwrap());

    let server = serve_at(&cluster.url_as("dotbox_app", ""), &["--schema", "dotbox"]);
    let client = server.client();
    client.resign(&client.create(between("a", "b", json!({"rated": true}))).await, 1).await;
    client.delete("/v1/players/a").await.expect(204);
    client.read("/health/ready").await;
    follow_advice("analyst", &["stats", "verify"]);
    follow_advice("dotbox_app", &["stats", "rebuild"]);
    for (role, arguments) in [
        ("analyst", &["export"][..]),
        ("analyst", &["stats", "verify"]),
        ("dotbox_app", &["stats", "rebuild"]),
    ] {
        let output = as_role(role, arguments).output().unwrap();
        assert!(output.status.success() && !output.stdout.is_empty(), "{output:?}");
    }
    assert!(!server.log().contains("WARN"), "{}", server.log());
}

#[tokio::test]
async fn a_zone_that_is_also_an_abbreviation_gets_its_summer_time() {
    let app = App::start().await;
    app.resign(&app.guests(1, 1).await, 1).await;
    app.database.run("update games set ended_at = '2026-07-01 22:30Z'").await;
    assert!(
        app.database.command(&["stats", "rebuild", "--time-zone", "cet"]).contains("Europe/Paris")
    );
    assert_eq!(app.read("/v1/stats/daily").await["data"][0]["date"], "2026-07-02");

    app.database.run("update ledger set time_zone = 'WET'").await;
    assert!(app.database.command(&["stats", "rebuild"]).contains("Europe/Lisbon"));
}
