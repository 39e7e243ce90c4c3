use crate::support::*;
use futures_util::future::join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// Asks until it is refused for asking too much, and returns how often it was not.
async fn use_up(client: &Client, address: &str) -> usize {
    for answered in 0..1000 {
        let reply = client.get(address).await;
        if reply.status == 429 {
            assert_eq!(reply.header("retry-after"), "1");
            reply.refused("rate_limited");
            return answered;
        }
    }
    panic!("it was never limited");
}

#[tokio::test]
async fn each_token_has_its_own_rate_and_the_key_has_none() {
    let app = App::start_with(&["--rate-limit", "1"]).await;
    let game = app.create(between("a", "b", json!({}))).await;
    let (a, address) = (app.player("a").await, path(&game, ""));
    for client in [&a, &app.player("a").await, &app.anonymous()] {
        assert!(use_up(client, &address).await >= 10, "ten seconds' worth may come at once");
    }
    for _ in 0..30 {
        app.read(&address).await;
        app.anonymous().read("/health/ready").await;
    }
    eventually("it may ask again", async || a.get(&address).await.status == 200).await;
}

#[tokio::test]
async fn only_a_trusted_proxy_says_whose_request_it_is() {
    let app = App::start_with(&["--rate-limit", "1"]).await;
    let proxied = app.database.serve(&["--rate-limit", "1", "--trusted-proxy", "127.0.0.1"]);
    let from =
        |server: &Server, hops: &str| server.anonymous().with_header("X-Forwarded-For", hops);

    use_up(&from(&proxied, "192.0.2.1"), "/v1/stats").await;
    assert!(use_up(&from(&proxied, "192.0.2.2"), "/v1/stats").await >= 10);
    assert!(use_up(&from(&proxied, "192.0.2.3, 192.0.2.2"), "/v1/stats").await < 10);
    // A wrong credential counts as none.
    use_up(&from(&app.server, "192.0.2.1").with_bearer("dbt_guess"), "/v1/stats").await;
    assert!(use_up(&from(&app.server, "192.0.2.2"), "/v1/stats").await < 10);
}

#[tokio::test]
async fn a_token_cannot_give_its_player_too_many_games_but_the_key_can() {
    let app = App::start_with(&["--max-open-games", "3"]).await;
    let a = app.player("a").await;
    let invitation = app.create(json!({"seats": [{}, {"player_id": "a", "open": true}]})).await;
    let request = json!({"seats": [{"player_id": "a"}, {"open": true}]});
    let replies = join_all((0..8).map(|_| a.post("/v1/games", request.clone()))).await;
    let (made, refused): (Vec<_>, Vec<_>) = replies.into_iter().partition(|it| it.status == 201);
    assert!(made.len() == 3 && refused.iter().all(|it| it.body["code"] == "too_many_games"));
    a.act(&invitation, "join", json!({})).await.refused("too_many_games");
    a.post("/v1/matchmaking", json!({})).await.refused("too_many_games");

    a.act(&made[0].body, "abort", json!({})).await.expect(200);
    a.act(&invitation, "join", json!({})).await.expect(200);
    app.create(request).await;
}

#[tokio::test]
async fn neither_a_player_nor_onlookers_can_take_all_the_streams() {
    let app = App::start_with(&[
        "--max-player-streams",
        "1",
        "--max-streams",
        "8",
        "--trusted-proxy",
        "127.0.0.1",
    ])
    .await;
    let game = app.create(between("a", "b", json!({"visibility": "public"}))).await;
    let (events, anyone) = (path(&game, "/events"), app.anonymous());
    let from = |host: u8| anyone.with_header("X-Forwarded-For", &format!("192.0.2.{host}"));
    let mut streams = Vec::new();
    // Each address gets as many of the six places as it leaves free.
    for (host, places) in [(1, 3), (2, 2), (3, 1), (4, 0)] {
        for _ in 0..places {
            streams.push(from(host).follow(&game).await);
        }
        from(host).get(&events).await.refused("rate_limited");
    }
    streams.push(app.player("a").await.follow(&game).await);
    app.player("a").await.get(&events).await.refused("rate_limited");
    streams.push(app.player("b").await.follow(&game).await);

    app.resign(&game, 1).await;
    join_all(streams.iter_mut().map(EventStream::moves_to_the_end)).await;
    app.player("a").await.follow(&game).await;
}

#[tokio::test]
async fn a_client_that_stalls_in_its_headers_is_dropped() {
    let app = App::start().await;
    let whole = "GET /health/live HTTP/1.1\r\nhost: x\r\n\r\n";
    let stall = async |sent: String| {
        let mut connection = TcpStream::connect(&app.server.address).await.unwrap();
        connection.write_all(sent.as_bytes()).await.unwrap();
        let mut answers = String::new();
        connection.read_to_string(&mut answers).await.unwrap();
        assert!(answers.contains("HTTP/1.1 408"), "{answers}");
    };
    join_all(
        [String::new(), whole[..20].to_owned(), format!("{whole}{}", &whole[..20])].map(stall),
    )
    .await;
}

#[tokio::test]
async fn what_does_not_fit_in_the_queue_is_shed_and_the_rest_is_served() {
    let app = App::start().await;
    let address = path(&app.guests(1, 1).await, "");
    let lock = std::cell::Cell::new(Some(app.database.hold("lock table seats").await));
    allow_many_connections();
    let request = format!(
        "GET {address} HTTP/1.1\r\nauthorization: Bearer {KEY}\r\nhost: x\r\nconnection: close\r\n\r\n"
    );
    // Each sends its headers before the next connects, or the first would be too slow with them.
    let send = |_| {
        let mut connection = std::net::TcpStream::connect(&app.server.address).unwrap();
        std::io::Write::write_all(&mut connection, request.as_bytes()).unwrap();
        connection.set_nonblocking(true).unwrap();
        TcpStream::from_std(connection).unwrap()
    };
    let fetch = async |mut connection: TcpStream| {
        let mut answer = String::new();
        connection.read_to_string(&mut answer).await.unwrap();
        if answer.contains("overloaded") {
            assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("retry-after: 1\r"));
            drop(lock.take());
        }
        answer[9..12].parse::<u16>().unwrap()
    };
    let statuses =
        std::collections::BTreeSet::from_iter(join_all((0..3000).map(send).map(fetch)).await);
    assert!(lock.take().is_none(), "nothing was shed");
    assert_eq!(statuses, [200, 503].into());
}

#[tokio::test]
async fn a_token_over_its_rate_is_refused_before_its_lookup() {
    let app = App::start_with(&["--rate-limit", "1"]).await;
    let tokens = [app.player("expired").await, app.player("valid").await];
    app.delete("/v1/players/expired/tokens").await.expect(204);
    for token in tokens {
        use_up(&token, "/v1/stats").await;
        let lookups = async || app.metric(r#"batch_size_sum{lane="tokens"}"#).await;
        let before = lookups().await;
        let replies = join_all((0..30).map(|_| token.get("/v1/stats"))).await;
        let admitted = replies.iter().filter(|reply| reply.status != 429).count();
        assert!(admitted < 30 && lookups().await - before == admitted as f64);
    }
}

#[tokio::test]
async fn one_players_slow_requests_leave_the_pool_to_others_and_to_their_own_moves() {
    let app = App::start().await;
    let (greedy, other) = (app.player("greedy").await, app.player("other").await);

    for (table, method, address, status) in [
        ("followers", "GET", "/v1/games?kind=bot", 200),
        ("player_totals", "GET", "/v1/leaderboard?by=wins&box_rows=2", 200),
        ("blocks", "PUT", "/v1/players/greedy/blocks/other", 204),
    ] {
        let game = app.create(between("greedy", "third", json!({"first_seat": 1}))).await;
        let lock = app.database.hold(&format!("lock {table}")).await;
        let others = async {
            app.database.wait_until_blocked().await;
            other.read("/v1/tournaments").await;
            greedy.draw(&game, h(0, 0)).await.expect(201);
            assert!(app.metric(r#"pool_connections{state="busy"}"#).await < 5.0, "{address}");
            drop(lock);
        };
        let slow = join_all((0..20).map(|_| greedy.send(method, address, "")));
        let (replies, ()) = tokio::join!(slow, others);
        assert!(replies.iter().all(|reply| reply.status == status), "{address}");
    }
}
