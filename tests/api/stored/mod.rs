//! What a released dotbox has stored must open whole in every later one.
//!
//! `v1.sql` is a `pg_dump --inserts --no-owner` with every kind of stored thing, its deadlines moved
//! a century on. `v1.json` has what that dotbox answered about it, and `v1.ndjson` what it exported.
//! Never change them: a later format adds files of its own.

use crate::support::*;

const EXPORT: &str = include_str!("v1.ndjson");

#[tokio::test]
async fn a_stored_database_is_migrated_and_reads_back_whole() {
    let database = Database::empty().await;
    database.run(include_str!("v1.sql")).await;
    let tables = "from pg_tables where schemaname = 'public'";
    let rows =
        "query_to_xml('select 1 as one from ' || tablename || ' limit 1', false, true, '')::text";
    assert_eq!(
        database.number(&format!("select count(*) {tables} and {rows} = ''")).await,
        0,
        "an empty table"
    );

    let server = database.serve(&[]);
    let exchanges: Vec<Value> = serde_json::from_str(include_str!("v1.json")).unwrap();
    assert!(exchanges.len() > 40);
    for exchange in exchanges {
        let mut client = server.client().with_bearer(exchange["bearer"].as_str().unwrap_or(KEY));
        if let Some(key) = exchange["idempotency_key"].as_str() {
            client = client.with_header("Idempotency-Key", key);
        }
        let (method, address) = text(&exchange["request"]).split_once(' ').unwrap();
        let reply = client
            .send(method, address, exchange["body"].as_str().unwrap_or_default().to_owned())
            .await;
        assert_eq!(reply.status, exchange["status"], "{address}: {}", reply.text);
        assert_has(&reply.body, exchange["answer"].clone());
    }
    let exported = database.command(&["export"]);
    assert_eq!(exported.lines().count(), EXPORT.lines().count());
    for (now, then) in exported.lines().zip(EXPORT.lines()) {
        assert_has(&now.parse().unwrap(), then.parse().unwrap());
    }
    let first: Value = EXPORT.lines().next().unwrap().parse().unwrap();
    let resumed = database.command(&["export", "--cursor", text(&first["cursor"])]);
    assert_eq!(resumed, exported.split_once('\n').unwrap().1);
    database.verify();

    let client = server.client();
    for game in items(&client.read("/v1/games?status=active").await) {
        let legal = client.read(&path(game, "/legal-moves")).await;
        client.play(game, &[edge_of(&legal["data"][0]["edge"])]).await;
    }
}

#[tokio::test]
async fn a_stored_export_is_imported_whole() {
    let app = App::start().await;
    for line in EXPORT.lines() {
        let then: Value = line.parse().unwrap();
        let game = app.send("POST", "/v1/imports", line).await.body;
        let now = app.read(&path(&game, "/replay")).await;
        for field in ["status", "board", "first_seat", "result", "abort_reason", "moves"] {
            assert_has(&now[field], then[field].clone());
        }
    }
}

#[tokio::test]
async fn stored_deliveries_are_sent_with_their_games_as_they_were() {
    let (database, receiver) = (Database::empty().await, Receiver::start());
    database.run(include_str!("v1.sql")).await;
    database.run(&format!("update webhooks set url = '{}'", receiver.url)).await;
    database.run("update deliveries set next_attempt_at = now()").await;
    let stored = database.number("select count(*) from deliveries").await;

    let _server = database.serve(Receiver::ALLOW);
    for delivery in receiver.wait_for(stored as usize).await {
        let game = &delivery.body["data"]["game"];
        let status = match text(&delivery.body["type"]) {
            "game.invited" => "waiting",
            "game.aborted" => "aborted",
            _ => "finished",
        };
        let version =
            format!("select game -> 'version' from deliveries where id = '{}'", delivery.id);
        assert_has(game, json!({"status": status, "version": database.number(&version).await}));
    }
}
