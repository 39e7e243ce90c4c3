use crate::support::*;
use rand::prelude::*;
use std::fs;

pub async fn import(app: &App, query: &str, record: impl Into<reqwest::Body>) -> Reply {
    app.send("POST", &format!("/v1/imports?{query}"), record).await
}

#[tokio::test]
async fn a_game_comes_back_from_each_format_and_only_once() {
    let app = App::start().await;
    let seats = json!([{"player_id": "a", "name": "=سارا"}, {"name": "Omid"}]);
    let game = app
        .create(
            json!({"board": board(5, 5), "seats": seats, "first_seat": 2, "metadata": {"t": "7"}}),
        )
        .await;
    let game = app.play(&game, &shuffled_edges(5, 5, &mut StdRng::seed_from_u64(1))).await;
    let export =
        async |format: &str| app.get(&path(&game, &format!("/replay?format={format}"))).await.text;
    let [one, two] = [0, 1].map(|seat| game["seats"][seat]["score"].clone());

    for format in ["json", "csv"] {
        assert_eq!(import(&app, "", export(format).await).await.expect(200), game);
    }
    let (origin, app) = (&app, App::start().await);
    let copy = import(&app, "", export("json").await).await.expect(201);
    assert_has(
        &copy,
        json!({"kind": "imported", "rated": false, "seats": [{"player_id": null, "name": "=سارا"}, {}]}),
    );
    for field in [
        "boxes",
        "horizontal",
        "result",
        "first_seat",
        "metadata",
        "created_at",
        "ended_at",
        "last_edge",
    ] {
        assert_eq!(app.refresh(&copy).await[field], game[field], "{field}");
    }
    assert_eq!(app.read(&path(&copy, "/moves")).await, origin.read(&path(&game, "/moves")).await);
    assert!(export("csv").await.contains(",'=سارا,"));
    assert_eq!(import(&app, "format=CSV", export("csv").await).await.expect(200), copy);

    let swapped = json!({"first_seat": 1, "seats": [{"name": "Omid", "score": two}, {"name": "=سارا", "score": one}]});
    assert_has(&import(&app, "", export("ccgc").await).await.expect(201), swapped);
    let bare = import(&app, "box_rows=5&box_cols=5", export("openspiel").await).await.expect(201);
    assert_has(&bare["seats"], json!([{"name": null, "score": two}, {"score": one}]));
    assert_has(
        &app.read("/v1/stats?kind=imported").await,
        json!({"finished": 3, "average_duration_seconds": null}),
    );
    assert_eq!(app.database.number("select count(*) from players").await, 0);
    app.database.verify();
}

#[tokio::test]
async fn a_championship_record_keeps_its_date_and_event_from_all_but_outsiders() {
    let app = App::start().await;
    let record = json!({"winner": "B", "Date": "2018-07-20", "Event": "Final", "game": "r(a2,h)"});
    let game = import(&app, "", record.to_string()).await.expect(201);
    assert_eq!(game["ended_at"], "2018-07-20T12:00:00.000Z");
    app.share(&game, "public").await.expect(200);
    let address = path(&game, "/replay?format=ccgc");
    let export = async |client: &Client| client.get(&address).await.text.parse().unwrap();
    assert_has(&export(&app).await, json!({"Date": "2018-07-20", "Event": "Final"}));
    assert_has(&export(&app.anonymous()).await, json!({"Event": ""}));
}

#[tokio::test]
async fn a_game_that_does_not_fit_a_format_says_why() {
    let app = App::start().await;
    let game = app.resign(&app.play(&app.guests(2, 2).await, &ONE_BOX).await, 1).await;
    for (format, why) in [("ccgc", "5x5"), ("openspiel", "ended early"), ("pgn", "one of json")] {
        app.get(&path(&game, &format!("/replay?format={format}"))).await.invalid(why);
    }
    let edges = shuffled_edges(5, 5, &mut StdRng::seed_from_u64(1));
    let game = app.play(&app.guests(5, 5).await, &edges).await;
    app.act(&game, "void", json!({})).await.expect(200);
    for format in ["ccgc", "openspiel"] {
        app.get(&path(&game, &format!("/replay?format={format}"))).await.invalid("voided");
    }
}

#[tokio::test]
async fn an_unfinished_record_becomes_a_game_to_play_on() {
    let app = App::start().await;
    let opening = async |client: &Client| {
        client.send("POST", "/v1/imports?box_rows=1&box_cols=1", "0 1 2").await
    };
    let game = opening(&app).await.expect(201);
    assert_has(&game, json!({"status": "active", "ply": 3, "turn": 2}));
    assert_eq!(app.play(&game, &ONE_BOX[3..]).await["result"]["winner"], 2);

    let keyed = app.with_header("Idempotency-Key", "k");
    let again = opening(&keyed).await.expect(201);
    assert_ne!(again["id"], game["id"]);
    assert_eq!(opening(&keyed).await.expect(200), again);
    keyed
        .send("POST", "/v1/imports?box_rows=1&box_cols=1", "0 1")
        .await
        .refused("idempotency_key_reused");
}

#[tokio::test]
async fn a_refused_record_stores_nothing() {
    let app = App::start().await;
    let empty = app.database.dump();
    assert!(
        text(&import(&app, "", "1 2 1").await.refused("invalid_record")["detail"])
            .contains("ply 3")
    );
    import(&app, "", "[".repeat(1 << 20)).await.refused("invalid_record");
    import(&app, "box_rows=0", "1").await.invalid("box_rows");
    let announced = app.with_header("Content-Length", &((4 << 20) + 1).to_string());
    let never_sent =
        reqwest::Body::wrap_stream(futures_util::stream::pending::<std::io::Result<Vec<u8>>>());
    announced.send("POST", "/v1/imports", never_sent).await.refused("payload_too_large");
    assert_eq!(app.database.dump(), empty);
}

#[tokio::test]
async fn the_command_keeps_the_good_reports_the_bad_and_can_be_run_again() {
    let app = App::start().await;
    for _ in 0..2 {
        app.play(&app.guests(1, 1).await, &ONE_BOX).await;
    }
    app.play(&app.guests(1, 2).await, &DRAWN).await;
    app.act(&app.guests(3, 3).await, "abort", json!({})).await.expect(200);
    let export = app.database.command(&["export"]);
    assert_eq!(export, app.get("/v1/replays").await.text);

    let (app, folder) = (App::start().await, tempfile::tempdir().unwrap());
    let damaged = format!("\u{FEFF}{}", export.replacen('\n', "\r\n\r\n{\"cut off\r\n", 1));
    fs::write(
        folder.path().join("all.ndjson"),
        damaged.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    fs::write(folder.path().join("a-8x8.openspiel.txt"), "1 2 3").unwrap();
    fs::write(folder.path().join("two.csv"), "game_id,orientation,row,col\n1,h,0,0\n2,h,0,1")
        .unwrap();
    fs::write(folder.path().join("wrong.csv"), "orientation;row;col\nx;0;0").unwrap();
    for summary in [
        "7 games imported, 0 already there, 3 refused",
        "0 games imported, 7 already there, 3 refused",
    ] {
        let files =
            ["import", "wrong.csv", "all.ndjson", "missing.txt", "a-8x8.openspiel.txt", "two.csv"];
        let output = app.database.dotbox().current_dir(folder.path()).args(files).output().unwrap();
        let (report, errors) =
            (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        assert!(report.contains(summary) && output.status.code() == Some(1), "{report}{errors}");
        for cause in [
            "wrong.csv: line 2, orientation: must be h or v",
            "all.ndjson:3: ",
            "missing.txt: No such file",
        ] {
            assert!(errors.contains(cause), "{errors}");
        }
    }
    assert_has(
        &app.read("/v1/stats?kind=imported").await,
        json!({"finished": 3, "draws": 1, "aborted": 1}),
    );
}

#[tokio::test]
async fn what_would_multiply_a_records_size_is_refused_and_a_spreadsheets_empty_columns_are_not() {
    let app = App::start().await;
    let commas = ",".repeat(1 << 20);
    for (record, words) in [
        (format!("orientation,row,col\nh,0,0{commas}"), "line 2: must have at most 16384 columns"),
        (format!("orientation,row,col{commas}\nh,0,0"), "line 1: must have at most 16384 columns"),
        (
            format!("orientation,row,col\n\nh,0,0,{}", "\"\n\",".repeat(100_000)),
            "line 3: must have at most",
        ),
        (format!("[{}0]", "0,".repeat(1 << 20)), "100000 JSON values"),
        (
            json!({"format": "dotbox-replay", "ended_at": "1960-01-01T00:00:00Z"}).to_string(),
            "ended_at: must be in 1970",
        ),
    ] {
        let refusal = app.send("POST", "/v1/imports", record).await.refused("invalid_record");
        assert!(text(&refusal["detail"]).contains(words), "{refusal}");
    }
    let rows = ["orientation,row,col", "h,0,0", "h,1,0", "v,0,0", "v,0,1", "h,2,0"];
    let wide = rows.map(|row| format!("{row}{}", &commas[..16_381])).join(&"\n".repeat(70_000));
    assert_eq!(app.send("POST", "/v1/imports", wide).await.expect(201)["ply"], 5);
}
