mod home_screen;

use crate::support::*;
use futures_util::future::join_all;
use nix::sys::signal::Signal;
use rand::prelude::*;
use tokio::io::AsyncWriteExt;

#[tokio::test]
async fn a_stream_follows_another_instance_through_cuts_and_sees_each_ply_once() {
    let app = App::start().await;
    let other = app.database.serve(&[]);
    let edges = shuffled_edges(4, 4, &mut StdRng::seed_from_u64(1));
    let mut game = app.play(&app.guests(4, 4).await, &edges[..3]).await;
    let mut stream = app.at(&other).follow(&game).await;
    let play = async {
        for part in edges[3..].chunks(10) {
            eventually("both instances listen", async || app.database.cut("listen").await > 0)
                .await;
            game = app.play(&game, part).await;
        }
    };
    let (moves, ()) = tokio::join!(stream.moves_to_the_end(), play);
    assert_eq!(moves, items(&app.read(&path(&game, "/moves")).await));
    app.with_header("Last-Event-ID", &stream.last_id)
        .get(&path(&game, "/events"))
        .await
        .expect(204);
}

#[tokio::test]
async fn a_stream_begins_on_a_waiting_game_and_resumes_where_it_was() {
    let app = App::start().await;
    let game = app.create(json!({"board": board(1, 1), "seats": [{}, {"open": true}]})).await;
    let mut stream = app.follow(&game).await;
    assert_eq!(stream.next().await.unwrap(), json!({"game": game, "moves": []}));
    let game = app.act(&game, "join", json!({})).await.expect(200);
    assert_eq!(stream.next().await.unwrap(), json!({"game": game, "moves": []}));
    let game = app.play(&game, &ONE_BOX[..1]).await;
    assert_has(&stream.next().await.unwrap(), json!({"game": game, "moves": [{"ply": 1}]}));

    app.play(&game, &ONE_BOX[1..]).await;
    for (last_id, missed) in [(stream.last_id.as_str(), 3), ("99.99", 4), ("nonsense", 4)] {
        assert_eq!(
            app.with_header("Last-Event-ID", last_id)
                .follow(&game)
                .await
                .moves_to_the_end()
                .await
                .len(),
            missed
        );
    }
}

#[tokio::test]
async fn a_stream_outlives_an_outage_and_a_lost_wake_up_and_has_heartbeats() {
    let app = App::start().await;
    let game = app.create(between("a", "b", json!({}))).await;
    let mut stream = app.player("a").await.follow(&game).await;
    stream.next().await;
    app.database.set_reachable(false);
    assert_eq!(stream.block().await.unwrap(), ": heartbeat\n\n");
    app.database.set_reachable(true);
    assert_eq!(stream.next().await.unwrap()["game"]["version"], 2, "the outage is credited");
    app.database.run("update games set version = 7").await;
    assert_eq!(stream.next().await.unwrap()["game"]["version"], 7);
}

#[tokio::test]
async fn a_stream_ends_with_its_token_or_when_the_game_turns_private() {
    let app = App::start().await;
    let other = app.database.serve(&[]);
    let game = app.create(between("a", "b", json!({"visibility": "public"}))).await;
    let opened = async |client: Client| {
        let mut stream = client.at(&other).follow(&game).await;
        (stream.next().await.unwrap(), stream)
    };
    let (seen, mut outsider) = opened(app.anonymous()).await;
    assert_eq!(seen["game"]["seats"][0]["player_id"], Value::Null);
    let ((_, mut signed_out), (_, mut seated)) =
        (opened(app.player("a").await).await, opened(app.player("b").await).await);

    app.delete("/v1/players/a/tokens").await.expect(204);
    app.share(&game, "private").await.expect(200);
    assert_eq!((signed_out.next().await, outsider.next().await), (None, None));
    assert_eq!(seated.next().await.unwrap()["game"]["visibility"], "private");
    assert_eq!(
        opened(app.token(json!({"game_id": game["id"], "ttl_seconds": 3})).await)
            .await
            .1
            .next()
            .await,
        None
    );
}

#[tokio::test]
async fn a_long_poll_answers_at_a_change_or_else_304() {
    let app = App::start().await;
    let other = app.database.serve(&[]);
    let game = app.guests(2, 2).await;
    let (waiter, address) =
        (app.at(&other).with_header("If-None-Match", "\"1\""), path(&game, "?wait=60"));
    waiter.get(&path(&game, "?wait=1")).await.expect(304);
    waiter.get(&path(&game, "?wait=61")).await.invalid("wait");
    assert_eq!(app.read(&address).await, game, "with no ETag there is nothing to wait for");

    let play = async {
        waiter.get(&path(&game, "?wait=1")).await.expect(304);
        app.play(&game, &[h(0, 0)]).await
    };
    let (answers, moved) = tokio::join!(join_all((0..20).map(|_| waiter.read(&address))), play);
    assert!(answers.iter().all(|answer| *answer == moved));
}

#[tokio::test]
async fn many_watchers_hold_no_connection_and_cost_one_read() {
    let mut app = App::start_with(&["--pool-size", "2"]).await;
    let game = app.guests(8, 8).await;
    let mut streams = join_all((0..100).map(|_| app.follow(&game))).await;
    join_all(streams.iter_mut().map(EventStream::next)).await;
    app.play(&game, &[h(0, 0)]).await;
    let events = join_all(streams.iter_mut().map(EventStream::next)).await;
    assert!(events.iter().all(|event| event.as_ref().unwrap()["moves"][0]["ply"] == 1));

    app.server.stop();
    assert_eq!(streams[0].next().await, None, "shutdown closes a stream instead of waiting for it");
    let others = "select count(*) from pg_stat_activity where datname = current_database() and application_name = 'dotbox'";
    eventually("the connections report their counts", async || {
        app.database.number(others).await == 0
    })
    .await;
    let reads = app
        .database
        .number("select idx_scan from pg_stat_user_tables where relname = 'live_moves'")
        .await;
    assert!(reads <= 2, "{reads}");
}

#[tokio::test]
async fn streams_are_limited_and_a_long_poll_ends_at_shutdown() {
    let app = App::start_with(&["--max-streams", "1"]).await;
    let game = app.guests(1, 1).await;
    let waiter = app.with_header("If-None-Match", "\"1\"");
    let wait = async {
        loop {
            let reply = waiter.get(&path(&game, "?wait=60")).await;
            if reply.status != 503 {
                return reply;
            }
        }
    };
    let stop = async {
        eventually("the place is taken", async || {
            app.get(&path(&game, "?wait=1")).await.status == 503
        })
        .await;
        app.get(&path(&game, "/events")).await.refused("unavailable");
        app.server.signal(Signal::SIGTERM);
    };
    tokio::join!(wait, stop).0.expect(304);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_client_that_stops_reading_is_dropped() {
    let app = App::start_with(&["--max-streams", "1", "--stall-seconds", "1"]).await;
    let game = app.guests(32, 32).await;
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(1).unwrap();
    let mut deaf = socket.connect(app.server.address.parse().unwrap()).await.unwrap();
    let request = format!(
        "GET {} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {KEY}\r\n\r\n",
        path(&game, "/events")
    );
    deaf.write_all(request.as_bytes()).await.unwrap();
    deaf.readable().await.unwrap();

    app.play(&game, &[h(0, 0), h(0, 1), h(0, 2)]).await;
    eventually("its place is free", async || app.get(&path(&game, "?wait=1")).await.status == 200)
        .await;
}

#[tokio::test]
async fn a_token_that_is_signed_out_gets_no_later_move_even_of_a_game_that_it_only_watches() {
    let app = App::start().await;
    let other = app.database.serve(&[]);
    let mut game = app.create(json!({"first_seat": 1, "visibility": "public"})).await;
    for (col, instance) in [(0, &app.server), (1, &other)] {
        let (leaves, stays) =
            (app.player("leaves").await.at(instance), app.player("stays").await.at(instance));
        let mut streams = [leaves.follow(&game).await, stays.follow(&game).await];
        join_all(streams.iter_mut().map(EventStream::next)).await;
        game = app.play(&game, &[h(0, col)]).await;
        assert!(
            join_all(streams.iter_mut().map(EventStream::next)).await.iter().all(Option::is_some)
        );
        app.delete("/v1/players/leaves/tokens").await.expect(204);
        game = app.play(&game, &[h(2, col)]).await;
        assert_eq!(
            (streams[0].next().await, streams[1].next().await.unwrap()["game"].take()),
            (None, game.clone())
        );
    }
}

#[tokio::test]
async fn a_long_poll_needs_no_lookup_of_a_known_token_and_tells_a_signed_out_one_nothing() {
    const LOOKUPS: &str = r#"batch_size_sum{lane="tokens"}"#;
    let app = App::start().await;
    let mut game = app.create(between("a", "b", json!({"first_seat": 1}))).await;
    let player = app.player("a").await;
    let poll_through_move = async |game: &Value, edge, meanwhile: &str| {
        let waiter = player.with_header("If-None-Match", &format!("\"{}\"", game["version"]));
        let address = path(game, "?wait=60");
        let play = async {
            eventually("the poll waits", async || app.metric("streams").await == 1.0).await;
            app.database.run(meanwhile).await;
            app.play(game, &[edge]).await
        };
        tokio::join!(waiter.get(&address), play)
    };
    for col in 0..8 {
        let (reply, moved) = poll_through_move(&game, h(0, col), "select").await;
        assert_eq!(reply.expect(200), moved);
        game = moved;
    }
    assert_eq!(app.metric(LOOKUPS).await, 0.0);

    let sign_out_with_no_notice = "delete from tokens; update sign_outs set count = count + 1";
    let (reply, game) = poll_through_move(&game, h(2, 0), sign_out_with_no_notice).await;
    reply.refused("unauthorized");

    for query in ["", "?wait=0", "?wait=1"] {
        for known in [&game["version"], &json!(1)] {
            let player = app.player("a").await;
            player.read(&path(&game, "")).await;
            app.database.run(sign_out_with_no_notice).await;
            let player = player.with_header("If-None-Match", &format!("\"{known}\""));
            player.get(&path(&game, query)).await.refused("unauthorized");
        }
    }
}

#[tokio::test]
async fn streams_see_each_ply_once_and_in_order_when_moves_go_to_two_instances_by_turns() {
    let app = App::start().await;
    let other = app.database.serve(&[]);
    let instances = [app.at(&app.server), app.at(&other)];
    let mut game = app.guests(4, 4).await;
    let mut streams = [instances[0].follow(&game).await, instances[1].follow(&game).await];
    let play = async {
        let edges = shuffled_edges(4, 4, &mut StdRng::seed_from_u64(2));
        for (part, instance) in edges.chunks(2).zip(instances.iter().cycle()) {
            if game["ply"] == 20 {
                // Until they listen again, each instance's moves overtake the other's notices.
                app.database.cut("listen").await;
            }
            game = instance.play(&game, part).await;
        }
    };
    let (seen, ()) =
        tokio::join!(join_all(streams.iter_mut().map(EventStream::moves_to_the_end)), play);
    let moves = app.read(&path(&game, "/moves")).await;
    assert!(seen.iter().all(|it| it == items(&moves)));
}

#[tokio::test]
async fn a_move_that_overtakes_a_lost_notice_reaches_watchers_with_no_poll() {
    let app = App::start().await;
    let deaf = app.database.serve_deaf();
    let mut game = app.guests(8, 8).await;
    let mut stream = app.at(&deaf).follow(&game).await;
    stream.next().await.unwrap();
    let polls = async || {
        app.at(&deaf).metric(r#"job_steps_total{job="polling watched games",outcome="ok"}"#).await
    };
    eventually("it has polled once", async || {
        app.at(&deaf).get("/metrics").await.text.contains("polling watched")
    })
    .await;
    let before = polls().await;
    for col in 0..8 {
        game = app.at(&deaf).play(&app.play(&game, &[h(0, col)]).await, &[h(2, col)]).await;
        while stream.next().await.unwrap()["game"] != game {}
    }
    assert!(polls().await - before < 7.0, "each move waited for a poll");
}

#[tokio::test]
async fn an_erasure_that_is_cut_short_has_still_ended_the_players_streams() {
    let app = App::start().await;
    let player = app.player("a").await;
    app.create(between("a", "b", json!({}))).await;
    let watched = app.create(json!({"first_seat": 1, "visibility": "public"})).await;
    let mut stream = player.follow(&watched).await;
    stream.next().await.unwrap();
    app.database.run("alter table game_totals add constraint broken check (false)").await;
    app.delete("/v1/players/a").await.refused("internal_error");
    app.play(&watched, &[h(0, 0)]).await;
    assert_eq!(stream.next().await, None);
}
