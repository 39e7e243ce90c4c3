//! A history comes in right, or not at all.

use crate::records::history::{HEADER, LINK, import_files};
use crate::records::imports::import;
use crate::support::*;
use std::process::Stdio;

const LINKING: &[&str] = &["--link-players"];

/// Rated games between `a` and `b` on these days of March 2024, with their winners.
fn season(games: &[(u8, u8)]) -> String {
    let row =
        |(day, winner): &(u8, u8)| format!("\n{day},a,b,2024-03-{day:02} 18:00,true,,,{winner}");
    HEADER.to_owned() + &games.iter().map(row).collect::<String>()
}

#[tokio::test]
async fn a_file_that_would_be_misread_is_refused_with_its_cause_and_nothing_is_stored() {
    let (app, good) = (App::start().await, season(&[(1, 1)]));
    let (empty, noted) = (app.database.dump(), |notes: [&str; 3]| {
        let row = |(id, note)| format!("\n{id},a,b,2024-03-01,,1,0,,{note}");
        format!("{HEADER},note{}", (2..).zip(notes).map(row).collect::<String>()).into_bytes()
    });
    let misnamed =
        "game_id,player1_id,player2_id,finished_at,is_rated,winner\n2,a,b,2024-03-01,true,1";
    let camel_case = r#"{"game_id": 2, "seats": [{"playerId": "a"}, {"playerId": "b"}], "endedAt": "2024-03-01", "winner": 1}"#;
    let winners_by_id = format!("{HEADER}\n2,7,1,2024-03-01,,,,1\n3,7,1,2024-03-01,,,,7");
    for (file, cause, spoils_file) in [
        (
            misnamed.into(),
            r#"not understood: "player1_id", "player2_id", "finished_at", "is_rated""#,
            false,
        ),
        (camel_case.into(), r#"not understood: "seats[].playerId", "endedAt""#, false),
        (
            b"game_id,player_id_1,player2,ended_at,winner\n2,a,b,2024-03-01,1".to_vec(),
            "\"player2\"",
            false,
        ),
        (
            b"id,white,black\n2,7,1".to_vec(),
            r#"has the columns "id", "white", "black", but a table"#,
            true,
        ),
        (
            [HEADER.as_bytes(), b"\n2,a,b,2024-03-01,,1,0,\n3,j\xFCrgen,b,2024-03-01,,1,0,"]
                .concat(),
            "line 3: is not UTF-8 text; name the file's encoding with --encoding",
            true,
        ),
        (
            winners_by_id.into(),
            "line 3, winner: holds a player's id and not a seat; call that column winner_id",
            true,
        ),
        (noted(["", "\"open", ""]), "line 3: has a \" that is not closed", true),
        (noted(["\"one", "", "\"two"]), "line 2: has a \" that is not closed", true),
        (noted(["\"", "\"", ""]), "line 2: has a \" that is not closed", true),
        (
            format!("{HEADER}\n1,x,y,2025-03-01,,,,1").into(),
            "\"1\" is already a game with other players",
            false,
        ),
    ] {
        let (report, errors) = import_files(&app.database, LINKING, &[good.as_bytes(), &file]);
        assert!(errors.contains(cause) && errors.contains("--skip-bad"), "{errors}");
        assert!(
            report.starts_with("1 game new and not stored, 0 already there, 1 refused"),
            "{report}"
        );
        if spoils_file {
            import_files(&app.database, &["--link-players", "--skip-bad"], &[&file]);
            assert!(
                text(&import(&app, LINK, file).await.refused("invalid_record")["detail"])
                    .contains(cause)
            );
        }
    }
    assert_eq!(app.database.dump(), empty);
}

#[tokio::test]
async fn the_flags_say_how_a_file_is_read_and_days_are_the_databases() {
    let app = App::start().await;
    app.database.command(&["stats", "rebuild", "--time-zone", "Asia/Tehran"]);
    let sara = [HEADER.as_bytes(), b"\n1,\xD3\xC7\xD1\xC7,b,04/10/1405 22:00,,0,0,"].concat();
    let flags = [
        "--link-players",
        "--encoding",
        "windows-1256",
        "--calendar",
        "persian",
        "--date-format",
        "%d/%m/%Y %H:%M",
    ];
    let (report, errors) = import_files(&app.database, &flags, &[&sara]);
    assert!(
        report.contains("2026-12-25 22:00 to 2026-12-25 22:00 (Asia/Tehran)"),
        "{report}{errors}"
    );
    let query =
        format!("{LINK}&encoding=cp1256&calendar=persian&date_format={}", escape("%d/%m/%Y %H:%M"));
    assert_has(
        &import(&app, &query, sara).await.expect(200),
        json!({"ended_at": "2026-12-25T18:30:00.000Z", "result": {"outcome": "draw"}, "seats": [{"player_id": "سارا", "reported_score": 0}, {}]}),
    );
    assert_has(
        &app.read("/v1/stats/daily").await["data"],
        json!([{"date": "2026-12-25", "finished": 1}]),
    );
    for (query, words) in
        [("encoding=utf-7", "encoding: must be"), ("date_format=dd/mm", "date_format: must be")]
    {
        import(&app, query, HEADER).await.invalid(words);
    }

    let long_id = "123456789012345678901";
    let record = format!(
        r#"{{"game_id": 2, "seats": [{{"player_id": {long_id}, "score": 40}}, {{"player_id": 7, "score": 24}}],
            "ended_at": "2024-03-01", "winner": 2, "reason": "resignation"}}"#
    );
    assert_has(
        &import(&app, LINK, record).await.expect(201),
        json!({"result": {"winner": 2, "reason": "resignation"}, "seats": [{"player_id": long_id, "reported_score": 40}, {}]}),
    );
    assert_eq!(
        import(&app, LINK, format!("{HEADER}\n3,a,b,2024-03-01,,0,0,2")).await.expect(201)["result"]
            ["winner"],
        2
    );
}

#[tokio::test]
async fn a_dry_run_reports_what_the_import_then_does() {
    let app = App::start().await;
    import(&app, LINK, season(&[(5, 1)])).await.expect(201);
    let stored = app.database.dump();
    let file = season(&[(9, 2), (5, 1), (2, 1)]).replacen("winner", "winner,توضیح", 1)
        + "\n10,a,c,2024-03-10,,3,3,";
    let reply =
        import(&app, &format!("{LINK}&dry_run=true"), format!("{file}\nTotal,,,,,3,3,")).await;
    assert_eq!(reply.header("x-ignored-fields"), escape("توضیح"));
    assert_has(
        &reply.expect(200),
        json!({"new": 3, "already_there": 1, "refused": 1, "out_of_order": 1, "wins": [2, 1], "draws": 1, "players": 3,
               "first_ended_at": "2024-03-02T18:00:00.000Z", "last_ended_at": "2024-03-10T12:00:00.000Z", "ignored_fields": ["توضیح"]}),
    );
    let (foreseen, _) = import_files(&app.database, &["--link-players", "--dry-run"], &[&file]);
    assert_eq!(app.database.dump(), stored);
    let (report, _) = import_files(&app.database, LINKING, &[&file]);
    assert_eq!(report, foreseen.replace("new and not stored", "imported"));
    for part in [
        "3 games imported, 1 already there, 0 refused",
        "2 wins for seat 1, 1 win for seat 2, 1 draw",
        "Players: 3",
        "\"توضیح\"",
        "1 game older",
    ] {
        assert!(report.contains(part), "{report}");
    }
}

#[tokio::test]
async fn games_count_oldest_first_and_one_that_comes_late_moves_no_rating_and_no_streak() {
    let standing = async |app: &App| {
        let stats = app.read("/v1/players/a/stats").await;
        json!([stats["rating"]["value"], stats["current_win_streak"], stats["best_win_streak"]])
    };
    let (app, reversed, by_request) = (App::start().await, App::start().await, App::start().await);
    import(&app, LINK, season(&[(11, 1), (12, 1), (13, 1), (14, 2)])).await.expect(201);
    import_files(
        &reversed.database,
        LINKING,
        &[season(&[(14, 2), (12, 1)]), season(&[(13, 1), (11, 1)])],
    );
    import(&by_request, LINK, season(&[(14, 2), (13, 1), (12, 1), (11, 1)])).await.expect(201);
    let before = standing(&app).await;
    assert!(before[0].is_number() && before[1] == 0 && before[2] == 3, "{before}");
    assert_eq!(
        [standing(&reversed).await, standing(&by_request).await],
        [before.clone(), before.clone()]
    );

    let same_day = format!("{HEADER}\n99,c,a,2024-03-14 17:59,true,,,2");
    let late = [
        import(&app, LINK, season(&[(1, 1)])).await.expect(201),
        import(&app, LINK, same_day).await.expect(201),
    ];
    app.database.command(&["stats", "rebuild"]);
    assert_eq!(standing(&app).await, before);
    assert_has(&app.read("/v1/players/a/stats").await, json!({"games": 6, "wins": 5}));
    assert_has(
        &app.read("/v1/leaderboard?by=wins").await["data"][0],
        json!({"player_id": "a", "wins": 5}),
    );

    app.act(&late[0], "void", json!({})).await.expect(200);
    assert_eq!(standing(&app).await, before);
    // Without the loss, the three wins are the current streak, and the late win between is none of it.
    let loss = import(&app, LINK, season(&[(14, 2)])).await.expect(200);
    app.act(&loss, "void", json!({})).await.expect(200);
    assert_has(
        &app.read("/v1/players/a/stats").await,
        json!({"wins": 4, "current_win_streak": 3, "best_win_streak": 3}),
    );
    app.database.verify();
}

#[tokio::test]
async fn an_import_that_is_killed_can_be_run_again() {
    const GAMES: i64 = 3000;
    // Long ids make the history too large to be sorted in memory.
    let row = |game: i64| {
        let (minute, [one, two]) = (game * 7919 % GAMES / 2, [game % 7, 7 + game % 5]);
        format!(
            "\n{game:01000},{one},{two},2024-03-{:02} {}:{:02},true,,,{}",
            1 + minute / 600,
            minute / 60 % 10,
            minute % 60,
            1 + game % 3 % 2
        )
    };
    let history = HEADER.to_owned() + &(0..GAMES).map(row).collect::<String>();
    let (killed, whole, file) = (
        Database::create().await,
        Database::create().await,
        tempfile::NamedTempFile::new().unwrap(),
    );
    std::fs::write(&file, &history).unwrap();
    killed.command(&["migrate"]);
    let mut child = killed
        .dotbox()
        .args(["import", "--link-players"])
        .arg(file.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("some games are stored", async || {
        killed.number("select count(*) from games").await > 0
    })
    .await;
    let ledger = killed.hold("select from ledger for update").await;
    child.kill().unwrap();
    child.wait().unwrap();
    drop(ledger);
    let stored = killed.number("select count(*) from games").await;
    assert!(stored < GAMES);

    let (report, _) = import_files(&killed, LINKING, &[&history]);
    assert!(
        report.starts_with(&format!("{} games imported, {stored} already there", GAMES - stored)),
        "{report}"
    );
    assert!(import_files(&whole, LINKING, &[&history]).0.contains("Players: 12"));
    let standings = "select id, wins, best_streak, rating from standings join players on key = player order by id";
    assert_eq!(killed.ask(standings), whole.ask(standings));
    assert_eq!(killed.number("select count(*) from games where out_of_order").await, 0);
}

#[tokio::test]
async fn a_game_with_only_a_result_shows_its_scores_and_players_and_guesses_nothing() {
    let app = App::start().await;
    let game =
        import(&app, LINK, format!("{HEADER}\n1,sara,omid,2024-03-01,,40,24,")).await.expect(201);
    let picture =
        app.get(&path(&game, "/board.svg")).await.text.replace(['\u{2068}', '\u{2069}'], "");
    assert!(
        picture.contains("sara 40, omid 24")
            && picture.contains(">sara won<")
            && picture.contains("Only the result"),
        "{picture}"
    );
    app.share(&game, "public").await.expect(200);
    for download in ["/board.svg", "/replay?format=csv"] {
        assert!(!app.anonymous().get(&path(&game, download)).await.text.contains("sara"));
    }
    for format in ["json", "csv"] {
        let file = app.get(&path(&game, &format!("/replay?format={format}"))).await.text;
        assert_has(
            &import(&App::start().await, "", file).await.expect(201),
            json!({"result_only": true, "result": game["result"], "ended_at": game["ended_at"], "seats": [{"reported_score": 40}, {"reported_score": 24}]}),
        );
    }
}
