//! Records that meet a game which has their id, or which the released build imported.

use crate::records::history::{HEADER, LINK, import_files};
use crate::records::imports::import;
use crate::support::*;

#[tokio::test]
async fn a_wrong_import_is_mended_by_voiding_it_and_importing_the_right_record() {
    let app = App::start().await;
    let record = |rest: &str| import(&app, LINK, format!("{HEADER}\n1,{rest}"));
    let mut game = record("a,b,2024-01-03,,,,1").await.expect(201);
    let (report, _) = import_files(
        &app.database,
        &["--link-players"],
        &[format!("{HEADER}\n1,a,b,2024-03-01,,,,1")],
    );
    assert!(report.contains("1 game already there with another ended_at or rated"), "{report}");
    let mut previous = "a,b,2024-01-03,,,,1";
    for mended in [
        "a,b,2024-03-01,,,,1",
        "a,b,2024-03-01,true,,,1",
        "a,b,2024-03-01,true,,,2",
        "a,c,2024-03-01,true,,,2",
    ] {
        app.act(&game, "void", json!({})).await.expect(200);
        assert_eq!(record(previous).await.expect(200)["id"], game["id"]);
        (game, previous) = (record(mended).await.expect(201), mended);
        assert_eq!(record(mended).await.expect(200), game);
    }
    record("a,b,2024-03-01,true,,,2").await.refused("invalid_record");
    assert_has(&app.read("/v1/stats").await, json!({"finished": 1, "voided": 4}));
    assert!(app.read("/v1/players/c/stats").await["rating"]["value"].as_f64() > Some(1500.0));

    app.delete("/v1/players/c").await.expect(204);
    record(previous).await.expect(200);
    app.act(&game, "void", json!({})).await.expect(200);
    let swapped = record("c,a,2024-03-01,true,,,2").await.expect(201);
    assert_has(
        &app.refresh(&swapped).await["seats"],
        json!([{"erased": true, "player_id": null}, {"player_id": "a"}]),
    );
    record("c,a,2024-03-01,true,,,2").await.expect(200);
    assert_eq!(app.database.number("select count(*) from players where id = 'c'").await, 0);
    app.database.verify();
}

#[tokio::test]
async fn a_game_that_was_played_here_keeps_its_id_even_when_it_is_voided() {
    let app = App::start().await;
    let game = app
        .play(&app.create(between("a", "b", json!({"board": board(1, 1)}))).await, &ONE_BOX)
        .await;
    app.act(&game, "void", json!({})).await.expect(200);
    let replay = app.get(&path(&game, "/replay")).await.text;
    for query in ["", LINK] {
        let refusal =
            import(&app, query, replay.replace("\"a\"", "\"x\"")).await.refused("invalid_record");
        assert!(text(&refusal["detail"]).contains("other players"), "{refusal}");
    }
}

#[tokio::test]
async fn a_game_that_is_known_by_its_content_alone_matches_one_record() {
    let database = Database::create().await;
    let table = |header: &str, ids: &[&str]| {
        let rows = ids.iter().flat_map(|id| {
            ONE_BOX.map(|it| format!("\n{id}{},{},{}", it.orientation, it.row, it.col))
        });
        header.to_owned() + &rows.collect::<String>()
    };
    import_files(&database, &[], &[table("orientation,row,col", &[""])]);
    let alike = table("game_id,orientation,row,col", &["1,", "2,", "3,"]);
    for (flags, summary) in [
        (&["--dry-run"][..], "2 games new and not stored, 1 already there"),
        (&[], "2 games imported, 1 already there"),
        (&[], "0 games imported, 3 already there"),
    ] {
        let (report, _) = import_files(&database, flags, &[&alike]);
        assert!(report.starts_with(summary), "{report}");
    }
}

#[tokio::test]
async fn a_result_of_the_second_format_gains_its_scores_and_leaves_its_guessed_reason() {
    let database = Database::create().await;
    let rows = |scores: &str| {
        (1..=3)
            .fold(HEADER.to_owned(), |file, id| format!("{file}\n{id},a,b,2024-03-01,,{scores},1"))
    };
    import_files(&database, &["--link-players"], &[rows(",")]);
    // As the migration leaves what format 2 counted.
    let guessed = "update games set reason = 'resignation'; update game_totals set resignation = 3;
                   insert into backfills (task, next, last) values ('game_totals', 1, 3)";
    database.run(guessed).await;
    let backfill = database.hold("select from backfills for update").await;
    let server = database.serve(&[]);
    let (client, reasons) =
        (server.client(), json!({"resignation": 0, "completed": 0, "result_only": 2}));
    let game = client.send("POST", &format!("/v1/imports?{LINK}"), rows("40,24")).await.expect(200);
    assert_has(&game["seats"], json!([{"reported_score": 40}, {"reported_score": 24}]));
    client.act(&game, "void", json!({})).await.expect(200);
    assert_has(&client.read("/v1/stats").await["by_reason"], reasons.clone());
    drop(backfill);
    eventually("the backfill is done", async || {
        database.number("select count(*) from backfills").await == 0
    })
    .await;
    assert_has(&client.read("/v1/stats?until=2025-01-01").await["by_reason"], reasons);
    database.verify();
}
