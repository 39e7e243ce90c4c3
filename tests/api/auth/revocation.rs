//! A revoked token changes nothing more, and is sent no later change, on any instance.

use crate::support::*;
use futures_util::future::join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

const LOOKUPS: &str = r#"batch_size_sum{lane="tokens"}"#;

#[tokio::test]
async fn a_request_whose_body_comes_after_the_sign_out_changes_nothing() {
    let app = App::start().await;
    app.player("b").await;
    let active = app.create(between("a", "b", json!({}))).await;
    let open = app.create(json!({"seats": [{}, {"open": true}]})).await;
    let ended = app.play_and_resign(&app.create(between("a", "b", json!({}))).await, 1).await;
    let against = |other: Value| json!({"seats": [{"player_id": "a"}, other]});
    // The instance that makes a token knows it, and would not show by a lookup that the headers have come.
    let issuer = app.database.serve(&[]);
    for (method, address, body) in [
        ("POST", path(&active, "/resign"), json!({})),
        ("POST", path(&active, "/moves"), json!({"edge": h(0, 0)})),
        ("POST", path(&active, "/draw"), json!({"action": "offer"})),
        ("POST", path(&active, "/abort"), json!({})),
        ("PATCH", path(&active, ""), json!({"visibility": "public"})),
        ("POST", path(&open, "/join"), json!({})),
        ("POST", path(&ended, "/rematch"), json!({})),
        ("POST", "/v1/games".into(), against(json!({"open": true}))),
        ("POST", "/v1/games".into(), against(json!({"player_id": "b", "open": true}))),
        ("POST", "/v1/matchmaking".into(), json!({})),
    ] {
        let issued =
            app.at(&issuer).post("/v1/tokens", json!({"player_id": "a"})).await.expect(201);
        let (token, body) = (text(&issued["token"]), body.to_string());
        let lookups = app.metric(LOOKUPS).await;
        let mut phone = tokio::net::TcpStream::connect(&app.server.address).await.unwrap();
        let headers = format!(
            "{method} {address} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\
             Authorization: Bearer {token}\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        phone.write_all(headers.as_bytes()).await.unwrap();
        eventually("the gate looks it up", async || app.metric(LOOKUPS).await > lookups).await;
        app.delete("/v1/players/a/tokens").await.expect(204);
        let before = app.database.dump();

        let mut answer = String::new();
        phone.write_all(body.as_bytes()).await.unwrap();
        phone.read_to_string(&mut answer).await.unwrap();
        assert!(answer.starts_with("HTTP/1.1 401"), "{address}: {answer}");
        assert_eq!(app.database.dump(), before, "{address}");
    }
}

#[tokio::test]
async fn a_request_that_is_held_up_until_after_the_sign_out_changes_nothing() {
    let app = App::start().await;
    let (open, entered) =
        (app.tournament("swiss", 0, json!({})).await, app.tournament("swiss", 1, json!({})).await);
    app.player("b").await;
    app.player("c").await;
    app.block("p0", "c").await.expect(204);
    for (table, method, address) in [
        ("blocks", "PUT", "/v1/players/p0/blocks/b".to_owned()),
        ("blocks", "DELETE", "/v1/players/p0/blocks/c".to_owned()),
        ("tournaments", "PUT", under(&open, "/players/p0")),
        ("entrants", "DELETE", under(&entered, "/players/p0")),
    ] {
        let player = app.player("p0").await;
        let lock = app.database.hold(&format!("lock {table} in exclusive mode")).await;
        let sign_out = async {
            let waiting = "select count(*) from pg_stat_activity where datname = current_database()
                           and wait_event = 'relation' and query not ilike '%lock table%'";
            eventually("it waits", async || app.database.number(waiting).await > 0).await;
            app.delete("/v1/players/p0/tokens").await.expect(204);
            drop(lock);
        };
        tokio::join!(player.send(method, &address, ""), sign_out).0.refused("unauthorized");
    }
    assert_eq!(
        app.database.ask("select count(*), (select count(*) from entrants) from blocks"),
        "1|1"
    );
}

#[tokio::test]
async fn an_open_seats_token_reads_no_further_once_a_player_has_taken_the_seat() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let race = async |is_remembered: bool| {
        let game = app.create(json!({"seats": [{}, {"open": true}], "first_seat": 1})).await;
        let guest = app.token(json!({"game_id": game["id"], "seat": 2})).await.at(&second);
        if is_remembered {
            guest.refresh(&game).await;
        }
        let (opened, joined) = tokio::join!(
            guest.request("GET", &path(&game, "/events")).send(),
            app.act(&game, "join", json!({"player_id": "a"}))
        );
        app.play_and_resign(&joined.expect(200), 1).await;
        let heard = opened.unwrap().text().await.unwrap();
        assert!(!heard.contains(r#""started_at":""#), "{heard}");
    };
    for _ in 0..20 {
        join_all((0..10).map(|number| race(number % 2 == 0))).await;
    }
}

#[tokio::test]
async fn an_instance_that_hears_no_notice_still_refuses_a_token_that_it_remembers() {
    let app = App::start().await;
    let deaf = app.database.serve_deaf();
    let game = app.create(between("a", "b", json!({}))).await;
    for rest in ["", "?wait=1", "/moves", "/legal-moves", "/replay", "/board.svg", "/events"] {
        let player = app.player("a").await.at(&deaf);
        player.refresh(&game).await;
        app.delete("/v1/players/a/tokens").await.expect(204);
        player.get(&path(&game, rest)).await.refused("unauthorized");
    }
    let player = app.player("a").await.at(&deaf);
    let mut stream = player.follow(&game).await;
    stream.next().await.unwrap();
    app.delete("/v1/players/a/tokens").await.expect(204);
    app.at(&deaf).play(&game, &[h(0, 0)]).await;
    assert_eq!(stream.next().await, None);
}

#[tokio::test]
async fn a_write_does_not_wait_for_the_revocation_of_its_token() {
    let app = App::start().await;
    let player = app.player("a").await;
    let ended = app.play_and_resign(&app.create(between("a", "b", json!({}))).await, 1).await;
    // An erasure would go on to wait for the game, and the two would deadlock.
    let _revocation = app.database.hold("delete from tokens").await;
    player.act(&ended, "rematch", json!({})).await.refused("unauthorized");
    player.delete("/v1/players/a/blocks/b").await.refused("unauthorized");
}

#[tokio::test]
async fn a_token_that_is_remembered_still_expires() {
    let app = App::start().await;
    let game = app.guests(1, 1).await;
    let seat = app.token(json!({"game_id": game["id"], "seat": 1, "ttl_seconds": 2})).await;
    eventually("it expires", async || seat.get(&path(&game, "")).await.status == 401).await;
}

#[tokio::test]
async fn a_sign_out_ends_a_long_poll_at_once_on_another_instance() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let game = app.create(between("a", "b", json!({}))).await;
    let seat = app.token(json!({"game_id": game["id"], "seat": 1})).await.at(&second);
    let (waiter, address) = (seat.with_header("If-None-Match", "\"1\""), path(&game, "?wait=60"));
    let sign_out = async {
        eventually("it waits", async || app.at(&second).metric("streams").await == 1.0).await;
        app.delete("/v1/players/a/tokens").await.expect(204);
    };
    tokio::join!(waiter.get(&address), sign_out).0.refused("unauthorized");
}

#[tokio::test]
async fn an_erasure_has_revoked_the_oldest_seats_token_when_it_is_answered() {
    let app = App::start().await;
    let oldest = app.play_and_resign(&app.create(between("a", "b", json!({}))).await, 1).await;
    let seat = app.token(json!({"game_id": oldest["id"], "seat": 1})).await;
    seat.refresh(&oldest).await;
    app.database.copy_game(&oldest, 1500).await;
    // The erasure goes from the newest game back, and so cannot finish.
    let _lock = app.database.lock_game(&oldest).await;
    app.delete("/v1/players/a").await;
    app.get("/v1/players/a").await.refused("player_not_found");
    seat.get(&path(&oldest, "")).await.refused("unauthorized");
    app.post("/v1/tokens", json!({"game_id": oldest["id"], "seat": 1})).await.invalid("erased");
}

#[tokio::test]
async fn a_revoked_token_that_is_still_remembered_learns_nothing_by_asking_for_a_seat() {
    let app = App::start().await;
    let invitation = json!({"seats": [{"player_id": "a"}, {"player_id": "nobody", "open": true}]});
    let in_no_arena = json!({"tournament_id": uuid::Uuid::now_v7()});
    for (address, body) in [("/v1/games", invitation), ("/v1/matchmaking", in_no_arena)] {
        let player = app.player("a").await;
        player.post(address, body.clone()).await.expect(404);
        app.database.run("delete from tokens; update sign_outs set count = count + 1").await;
        player.post(address, body).await.refused("unauthorized");
    }
}
