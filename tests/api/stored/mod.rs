//! What a released dotbox has stored must open whole in every later one.
//!
//! For each format, the `.sql` is a `pg_dump --inserts --no-owner` with every kind of stored thing, its
//! deadlines moved a century on. The `.json` has what that dotbox answered about it, and the `.ndjson`
//! what it exported. Never change them: a later format adds files of its own.

use crate::support::*;

struct Format {
    dump: &'static str,
    answers: &'static str,
    export: &'static str,
    /// The tables that have rows only while some work is under way.
    passing: &'static str,
    /// Whether its statistics gave a reason to a game with only a result.
    guessed_reasons: bool,
}

const V1: Format = Format {
    dump: include_str!("v1.sql"),
    answers: include_str!("v1.json"),
    export: include_str!("v1.ndjson"),
    passing: "",
    guessed_reasons: true,
};
const V2: Format = Format {
    dump: include_str!("v2.sql"),
    answers: include_str!("v2.json"),
    export: include_str!("v2.ndjson"),
    passing: "backfills,delivery_leases,erasures",
    guessed_reasons: true,
};
const V3: Format = Format {
    dump: include_str!("v3.sql"),
    answers: include_str!("v3.json"),
    export: include_str!("v3.ndjson"),
    passing: "backfills,delivery_leases,erasures,tournament_tasks",
    guessed_reasons: false,
};

#[tokio::test]
async fn a_database_of_the_first_format_is_migrated_and_reads_back_whole() {
    read_back(V1).await;
}

#[tokio::test]
async fn a_database_of_the_second_format_reads_back_whole_and_its_tournament_goes_on() {
    play_on_in_the_knockout(&read_back(V2).await.0.client()).await;
}

#[tokio::test]
async fn a_database_of_the_third_format_reads_back_whole_and_its_tournament_goes_on() {
    play_on_in_the_knockout(&read_back(V3).await.0.client()).await;
}

async fn play_on_in_the_knockout(client: &Client) {
    let running = client.read("/v1/tournaments?status=running").await;
    let knockout = items(&running).iter().find(|it| it["format"] == "knockout").unwrap();
    client.resign(&client.games_of(knockout, "active").await[0], 1).await;
    assert_eq!(client.round(knockout, 2).await.len(), 1);
}

/// Statistics as format 2 gave them, which counted its game with only a result as a resignation.
fn with_guessed_reasons(mut answer: Value) -> Value {
    if let Some(games) = answer.pointer("/by_reason/result_only").and_then(Value::as_i64) {
        let resignations = &mut answer["by_reason"]["resignation"];
        *resignations = (resignations.as_i64().unwrap() + games).into();
    }
    for row in answer.get_mut("data").and_then(Value::as_array_mut).into_iter().flatten() {
        *row = with_guessed_reasons(row.take());
    }
    answer
}

async fn read_back(format: Format) -> (Server, Database) {
    let database = Database::empty().await;
    database.run(format.dump).await;
    let tables = format!(
        "from pg_tables where schemaname = 'public' and tablename <> all ('{{{}}}')",
        format.passing
    );
    let rows =
        "query_to_xml('select 1 as one from ' || tablename || ' limit 1', false, true, '')::text";
    assert_eq!(
        database.number(&format!("select count(*) {tables} and {rows} = ''")).await,
        0,
        "an empty table"
    );

    // Otherwise the games in play would be given back the time since the dump, and so differ from it.
    let server = database.serve(&["--clocks-run-in-outages"]);
    let exchanges: Vec<Value> = serde_json::from_str(format.answers).unwrap();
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
        let answer =
            if format.guessed_reasons { with_guessed_reasons(reply.body) } else { reply.body };
        assert_has(&answer, exchange["answer"].clone());
    }
    let exported = database.command(&["export"]);
    assert_eq!(exported.lines().count(), format.export.lines().count());
    for (now, then) in exported.lines().zip(format.export.lines()) {
        assert_has(&now.parse().unwrap(), then.parse().unwrap());
    }
    let first: Value = format.export.lines().next().unwrap().parse().unwrap();
    let resumed = database.command(&["export", "--cursor", text(&first["cursor"])]);
    assert_eq!(resumed, exported.split_once('\n').unwrap().1);
    database.verify();

    let client = server.client();
    for game in items(&client.read("/v1/games?status=active").await) {
        let legal = client.read(&path(game, "/legal-moves")).await;
        client.play(game, &[edge_of(&legal["data"][0]["edge"])]).await;
    }
    (server, database)
}

#[tokio::test]
async fn a_stored_export_is_imported_whole() {
    let app = App::start().await;
    for line in [V1, V2, V3].into_iter().flat_map(|it| it.export.lines()) {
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
    for format in [V1, V2, V3] {
        send_deliveries(format).await;
    }
}

async fn send_deliveries(format: Format) {
    let (database, receiver) = (Database::empty().await, Receiver::start());
    database.run(format.dump).await;
    database.run(&format!("update webhooks set url = '{}'", receiver.url)).await;
    // One that is over a week old would be deleted as soon as it has been sent.
    database.run("update deliveries set next_attempt_at = now(), created_at = now()").await;
    let stored = database.number("select count(*) from deliveries").await;

    let _server = database.serve(Receiver::ALLOW);
    for delivery in receiver.wait_for(stored as usize).await {
        let game = &delivery.body["data"]["game"];
        let status = match text(&delivery.body["type"]) {
            "game.invited" => "waiting",
            "game.aborted" => "aborted",
            "tournament.finished" => {
                assert_eq!(delivery.body["data"]["tournament"]["status"], "finished");
                continue;
            }
            _ => "finished",
        };
        let version = format!(
            "select (game #>> '{{}}')::jsonb -> 'version' from deliveries
             where id::text = '{}' or has_derived_id and game_id = '{}' and event = '{}'",
            delivery.id,
            text(&game["id"]),
            text(&delivery.body["type"])
        );
        assert_has(game, json!({"status": status, "version": database.number(&version).await}));
    }
}
