//! The service's own tasks: they announce every commit, outlive a panic, and leave room for requests.

use crate::support::*;
use futures_util::future::join_all;
use tokio::io::AsyncWriteExt;

/// No clock can be this long, so working out a deadline from it panics.
const OVERFLOWING_MS: i64 = i64::MAX;

#[tokio::test]
async fn a_move_whose_request_was_dropped_is_still_announced() {
    let app = App::start().await;
    let game = app.guests(2, 2).await;
    let mut stream = app.follow(&game).await;
    stream.next().await.unwrap();

    let lock = app.database.hold("lock live_moves in share mode").await;
    let body = json!({"seat": 1, "edge": h(0, 0)}).to_string();
    let request = format!(
        "POST {} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {KEY}\r\nContent-Length: {}\r\n\r\n{body}",
        path(&game, "/moves"),
        body.len()
    );
    let mut phone = tokio::net::TcpStream::connect(&app.server.address).await.unwrap();
    phone.write_all(request.as_bytes()).await.unwrap();
    app.wait_for_writer_to_get(1).await;
    // A reset, since the server goes on with a request whose connection was merely closed.
    socket2::SockRef::from(&phone).set_linger(Some(std::time::Duration::ZERO)).unwrap();
    drop(phone);
    app.refresh(&game).await;
    drop(lock);

    assert_eq!(stream.next().await.unwrap()["game"]["ply"], 1);
    assert_eq!(app.metric("moves_total").await, 1.0);
    let answered = r#"route="/v1/games/{id}/moves",status="201""#;
    assert!(!app.get("/metrics").await.text.contains(answered), "the request was not dropped");
}

#[tokio::test]
async fn a_batch_that_panics_fails_alone() {
    let app = App::start().await;
    let broken = app.create(json!({"clock": {"initial_seconds": 600}, "first_seat": 1})).await;
    let damage = format!("remaining_ms_2 = {OVERFLOWING_MS}, version = version + 1");
    app.database.run(&format!("update games set {damage}")).await;
    app.act(&broken, "draw", json!({"seat": 1, "action": "offer"})).await.refused("unavailable");
    eventually("it is logged", async || app.server.log().contains("a batch panicked")).await;

    assert_eq!(app.play(&app.guests(1, 1).await, &ONE_BOX).await["status"], "finished");
    assert_eq!(app.refresh(&broken).await["draw_offered_by"], json!(null));
}

#[tokio::test]
async fn a_bots_turn_that_panics_is_played_later() {
    let app = App::start().await;
    let seats = json!([{}, {"bot": "expert"}]);
    let game =
        app.create(json!({"seats": seats, "clock": {"move_seconds": 600}, "first_seat": 1})).await;
    // Hands the bot a turn, which it takes up when it finds no lease on it.
    let damage = format!("mover = 2, wake_at = now(), remaining_ms_1 = {OVERFLOWING_MS}");
    app.database.run(&format!("update games set {damage}")).await;
    eventually("it panics", async || app.server.log().contains("panicked")).await;

    app.database.run("update games set remaining_ms_1 = 600000").await;
    eventually("the bot moves", async || app.refresh(&game).await["ply"] == 1).await;
}

#[tokio::test]
async fn background_work_takes_few_places_in_a_queue() {
    let app = App::start().await;
    let _lock = app.database.hold("lock live_moves in share mode").await;
    let bots = json!({"seats": [{"bot": "easy"}, {"bot": "easy"}], "board": board(1, 1)});
    for _ in 0..8 {
        join_all((0..50).map(|_| app.create(bots.clone()))).await;
    }

    let queued = async || app.metric(r#"queue_depth{queue="moves"}"#).await;
    eventually("the bots' moves wait", async || queued().await >= 100.0).await;
    for _ in 0..50 {
        assert!(queued().await <= 128.0);
    }
}
