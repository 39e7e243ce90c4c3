//! Importing a service's own history, with its players.

use crate::docs::code_blocks;
use crate::records::imports::import;
use crate::stats::tally::{PLAYERS, play_one};
use crate::support::*;
use rand::prelude::*;

pub const LINK: &str = "link_players=true";
pub const HEADER: &str = "game_id,player_id_1,player_id_2,ended_at,rated,score_1,score_2,winner";

fn import_file(database: &Database, content: impl AsRef<[u8]>) -> (String, String) {
    import_files(database, &["--link-players"], &[content])
}

/// What the command prints on standard output and on standard error. It must fail just if it refuses something.
pub fn import_files(
    database: &Database,
    flags: &[&str],
    contents: &[impl AsRef<[u8]>],
) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = database.dotbox();
    command.current_dir(&folder).arg("import").args(flags);
    for (number, content) in (1..).zip(contents) {
        std::fs::write(folder.path().join(format!("file{number}")), content).unwrap();
        command.arg(format!("file{number}"));
    }
    let output = command.output().unwrap();
    let [report, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.success(), report.contains(" 0 refused"), "{report}{errors}");
    (report, errors)
}

#[tokio::test]
async fn an_export_gives_every_player_the_same_figures_in_an_empty_database() {
    let mut rng = StdRng::seed_from_u64(5);
    let figures = async |app: &App| {
        let mut all = vec![
            app.read("/v1/stats/bots").await,
            app.read("/v1/stats/openings?box_rows=1&box_cols=2").await,
        ];
        for player in &PLAYERS[..6] {
            all.push(app.read(&format!("/v1/players/{player}/stats")).await);
            all.push(app.read(&format!("/v1/players/{player}/versus/a")).await);
            all.push(json!(app.all_pages(&format!("/v1/games?player_id={player}")).await.len()));
        }
        all
    };
    let (export, before) = {
        let app = App::start().await;
        for _ in 0..60 {
            play_one(&app, &app, &mut rng).await;
        }
        // Timeouts long ago would be rated as of their own dates, which an import never goes back to.
        app.database.run("update games set ended_at = date_trunc('second', now()) - (1000 - end_seq) * interval '1 ms';
             update seats set ended_at = (select ended_at from games where id = game_id)").await;
        app.database.command(&["stats", "rebuild"]);
        app.resign(&app.create(json!({"seats": [{"player_id": "a"}, {"bot": "hard", "name": "Robo"}], "first_seat": 1})).await, 1).await;
        let export = app.database.command(&["export"]);
        assert!(
            import_file(&app.database, &export).0.contains("0 games imported, 61 already there")
        );
        (export, figures(&app).await)
    };
    let app = App::start().await;
    for summary in [
        "61 games imported, 0 already there, 0 refused",
        "0 games imported, 61 already there, 0 refused",
    ] {
        let (report, errors) = import_file(&app.database, &export);
        assert!(report.contains(summary), "{report}{errors}");
        assert_eq!(figures(&app).await, before);
    }
    let latest = app.player("a").await.read("/v1/games?limit=1").await;
    assert_has(&latest["data"][0]["seats"][1], json!({"bot": "hard", "name": "Robo"}));
    app.database.verify();
}

#[tokio::test]
async fn the_smallest_records_of_the_docs_work() {
    let (app, docs) = (App::start().await, include_str!("../../../docs/replays.md"));
    let needs_linking = async |record: &str| {
        let refusal = import(&app, "", record.to_owned()).await.refused("invalid_record");
        assert!(text(&refusal["detail"]).contains("--link-players"), "{refusal}");
    };
    for (language, new) in [("json", "1"), ("csv", "2")] {
        needs_linking(code_blocks(docs, language)[0]).await;
        let reply = import(&app, LINK, code_blocks(docs, language)[0]).await;
        assert_eq!((reply.status, reply.header("x-new-games")), (201, new), "{}", reply.text);
    }
    assert_eq!(app.read("/v1/players/42/stats").await["games"], 3);
    let elsewhere = App::start().await;
    for exported in app.database.command(&["export"]).lines() {
        let then: Value = exported.parse().unwrap();
        let now = import(&elsewhere, "", exported.to_owned()).await.expect(201);
        assert_has(&now, json!({"result_only": true, "result": then["result"]}));
    }
}

#[tokio::test]
async fn a_voided_game_stays_voided_through_csv_and_outsiders_get_no_reason() {
    let app = App::start().await;
    let game = app
        .play(&app.create(json!({"board": board(1, 1), "visibility": "public"})).await, &ONE_BOX)
        .await;
    let voided = app.act(&game, "void", json!({"reason": "=cheating"})).await.expect(200);
    let csv = path(&game, "/replay?format=csv");
    let public = app.anonymous().get(&csv).await.text;
    assert!(public.contains("voided_at") && !public.contains("cheating"), "{public}");
    assert_eq!(import(&app, "", app.get(&csv).await.text).await.expect(200)["id"], game["id"]);
    let (csv, app) = (app.get(&csv).await.text, App::start().await);
    let imported = import(&app, "", csv).await.expect(201);
    assert_has(&imported, json!({"voided_at": voided["voided_at"], "void_reason": "=cheating"}));
    let linked = import(
        &app,
        LINK,
        "game_id,player_id_1,ended_at,winner,voided_at\n1,a,2024-03-01,2,2024-03-01",
    )
    .await
    .expect(201);
    assert!(linked["voided_at"].is_string());
    assert_has(&app.read("/v1/stats").await, json!({"finished": 0, "voided": 2}));
}

#[tokio::test]
async fn a_result_with_no_moves_counts_under_its_date_and_in_no_first_mover_figure() {
    let app = App::start().await;
    app.play(
        &app.create(between("a", "b", json!({"board": board(1, 1), "rated": true}))).await,
        &ONE_BOX,
    )
    .await;
    let active = "select count(*) from standings where rated_at > now() - interval '1 hour'";
    let rows = "1,a,b,2024-03-01,yes,40,24,\n2,a,b,2024-03-01 23:30,0,32,32,\n3,a,c,2024/3/2,,,,2\n4,a,b,2024-03-02,,40,24,";
    assert_has(
        &import(&app, LINK, format!("{HEADER}\n{rows}")).await.expect(201),
        json!({"result_only": true, "result": {"winner": 1}}),
    );
    assert_has(
        &app.read("/v1/stats").await,
        json!({"finished": 5, "decisive": 4, "draws": 1, "first_mover_wins": 0, "second_mover_wins": 1, "average_margin": 1.0,
               "result_only_draws": 1, "by_reason": {"completed": 1, "resignation": 0, "agreement": 0, "result_only": 4}}),
    );
    assert_has(
        &app.read("/v1/players/a/stats").await,
        json!({"games": 5, "wins": 2, "as_first": {"games": 1}, "as_second": {"games": 0}}),
    );
    assert_has(
        &app.read("/v1/stats/daily?until=2025-01-01").await["data"],
        json!([{"date": "2024-03-01", "active_players": 2}, {"finished": 2, "active_players": 3}]),
    );
    assert_eq!(items(&app.read("/v1/players/a/ratings?kind=imported").await).len(), 0);
    assert_eq!(app.database.number(active).await, 2);

    let stored = app.database.dump();
    import(&app, LINK, format!("{HEADER}\n1,a,b,2024-03-01,yes,40,24,")).await.expect(200);
    for (rows, words) in [
        ("9,a,b,2024-03-01,,1,0,\n1,a,b,2024-03-01,yes,24,40,", "another result"),
        ("1,a,b,2024-03-01,yes,41,23,", "another result"),
        ("1,x,y,2025-03-01,yes,40,24,", "other players"),
        ("9,a,b,1403-01-31,,1,0,", "--calendar"),
        ("9,a,b,03/04/2024,,1,0,", "--date-format"),
        ("9,a,b,2942-03-01,,1,0,", "ended_at: is in the future"),
        ("9,a,b,,,1,0,", "needs its ended_at"),
        ("9,NULL,\\N,2024-03-01,,1,0,", "needs its player_id"),
        ("9,a,a,2024-03-01,,1,0,", "both seats"),
        ("9,a,,2024-03-01,true,1,0,", "rated"),
        ("9,a,b,2024-03-01,,1,0,2", "scores say otherwise"),
        ("9,a,b,2024-03-01,,-1,0,", "score_1: must be from 0"),
        ("9,a,b,2024-03-01,,,,", "no winner"),
        ("9,a,b,2024-03-01,,,,0", "the seat 1 or 2, or draw"),
        ("9,#REF!,b,2024-03-01,,1,0,", "a spreadsheet's error"),
        ("1.23457E+15,a,b,2024-03-01,,1,0,", "save that column as text"),
        ("9,\"1,234\",b,2024-03-01,,1,0,", "save that column as text"),
        ("9,a,b,2024-03-01,,1,0,\nTotal,,,,,1,0,", "the game from line 3"),
        (",a,b,2024-03-01,,1,0,", "game_id"),
    ] {
        let refusal =
            import(&app, LINK, format!("{HEADER}\n{rows}")).await.refused("invalid_record");
        assert!(text(&refusal["detail"]).contains(words), "{refusal}");
    }
    assert_eq!(app.database.dump(), stored);
    app.delete("/v1/players/c").await.expect(204);
    assert_eq!(app.database.number("select count(*) from players where id = 'c'").await, 0);
    app.database.verify();
}

#[tokio::test]
async fn a_record_that_was_imported_without_its_players_is_linked_and_not_copied() {
    let app = App::start().await;
    for (id, is_voided) in [("1", false), ("2", true)] {
        let moves = ONE_BOX.map(|edge| json!({"edge": edge}));
        let record = json!({
            "format": "dotbox-replay", "game_id": id, "rated": true, "board": board(1, 1), "moves": moves,
            "seats": [{"player_id": "a", "name": id}, {"player_id": "b"}], "ended_at": "2024-03-01T10:00:00Z",
        });
        let plain = import(&app, "", record.to_string()).await.expect(201);
        if is_voided {
            app.act(&plain, "void", json!({})).await.expect(200);
        }
        let metadata = json!({"metadata": {"order": id}});
        app.send("PATCH", &path(&plain, ""), metadata.to_string()).await.expect(200);

        // While linking waits for a recount, games still end.
        let recount = app
            .database
            .hold("select pg_advisory_xact_lock(hashtextextended('dotbox stats', 'ledger'::regclass::oid::bigint))")
            .await;
        let ledger_is_free = async {
            let waiting = "select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
            eventually("it waits", async || app.database.number(waiting).await > 0).await;
            app.database.run("select from ledger for share nowait").await;
        };
        tokio::join!(import(&app, LINK, record.to_string()), async {
            ledger_is_free.await;
            drop(recount);
        });

        for query in [LINK, LINK, ""] {
            let linked = import(&app, query, record.to_string()).await.expect(200);
            assert_has(
                &linked,
                json!({"id": plain["id"], "rated": true, "seats": [{"player_id": "a"}, {}]}),
            );
            assert_eq!(linked["voided_at"].is_null(), !is_voided);
            assert_has(&linked, metadata.clone());
        }
        assert_eq!(items(&app.player("b").await.read(&path(&plain, "/moves")).await).len(), 4);
    }
    assert_has(&app.read("/v1/stats").await, json!({"finished": 1, "voided": 1}));
    assert_has(&app.read("/v1/players/b/stats").await, json!({"wins": 1, "rating": {}}));
    app.database.verify();
}

#[tokio::test]
async fn a_csv_of_any_size_is_read_game_by_game() {
    let database = Database::create().await;
    let note = "x".repeat(1500);
    let game = |id| {
        ONE_BOX
            .map(|it| {
                format!(
                    "{id};2024-03-01;p{id};q;{};{};{};\"{note}\n\"\r\n",
                    it.orientation, it.row, it.col
                )
            })
            .concat()
    };
    let rows: String = (0..800).map(game).collect();
    let file = format!(
        "Our games\r\nGame ID;ended_at;player_id_1;player_id_2;orientation;row;col;note\r\n{rows}bad;2024-03-01;p;q;x;0;0\r\n"
    );
    let (_, errors) = import_file(&database, format!("{file}{}", game(3)));
    assert!(
        errors.contains("line 6404: in a file this large, each game's rows must stand together"),
        "{errors}"
    );
    let (report, errors) = import_files(&database, &["--link-players", "--skip-bad"], &[file]);
    assert!(report.contains("800 games imported, 0 already there, 1 refused"), "{report}{errors}");
    assert!(errors.contains("line 6403, orientation"), "{errors}");
    assert_eq!(database.number("select wins from standings order by 1 desc limit 1").await, 800);
}

#[tokio::test]
async fn a_whole_game_with_no_size_finds_its_board_or_names_those_that_fit() {
    let app = App::start().await;
    for (rows, cols, ambiguity) in [(2, 2, ""), (5, 5, ""), (2, 7, "1x12, 2x7, 7x2, 12x1")] {
        let game = app
            .play(
                &app.guests(rows, cols).await,
                &shuffled_edges(rows, cols, &mut StdRng::seed_from_u64(1)),
            )
            .await;
        let file = app.get(&path(&game, "/replay?format=openspiel")).await;
        assert!(file.header("content-disposition").contains(&format!("-{rows}x{cols}.openspiel")));
        let answer = import(&app, "", file.text).await.body;
        match ambiguity {
            "" => assert_has(&answer, json!({"board": board(rows, cols), "boxes": game["boxes"]})),
            boards => assert!(text(&answer["detail"]).contains(boards), "{answer}"),
        }
    }
    for unknown in [
        "{\"moves\": []}",
        "(;GM[40]SZ[5];B[a1-a2];W[b1-b2])",
        "[Event \"Final\"]\n1. a1-a2 b1-b2 c1-c2",
    ] {
        let refusal = import(&app, "", unknown).await.refused("invalid_record");
        assert!(
            text(&refusal["detail"]).contains("format is unknown; dotbox reads json"),
            "{refusal}"
        );
    }
    for route in [
        "leaderboard?by=wins&since=1405-10-01",
        "games?until=1405-02-31T00:00:00Z",
        "stats?since=%DB%B1%DB%B4%DB%B0%DB%B5/1/1",
    ] {
        app.get(&format!("/v1/{route}")).await.invalid("Persian or Hijri");
    }
}
