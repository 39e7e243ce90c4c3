use crate::support::*;
use futures_util::future::join_all;
use std::cell::Cell;

async fn lines(client: &Client, query: &str) -> Vec<Value> {
    let reply = client.get(&format!("/v1/replays?{query}")).await;
    assert_eq!(reply.header("content-type"), "application/x-ndjson", "{}", reply.text);
    reply.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn ids(lines: &[Value]) -> Vec<&str> {
    lines.iter().map(|line| text(&line["game_id"])).collect()
}

#[tokio::test]
async fn games_come_in_the_order_that_they_ended_and_every_filter_works() {
    let app = App::start().await;
    let first = app.create(between("a", "b", json!({"board": board(1, 1), "rated": true}))).await;
    let second = app.create(between("c", "a", json!({}))).await;
    let third = app.create(between("b", "c", json!({}))).await;
    app.create(between("a", "b", json!({}))).await;
    app.act(&third, "abort", json!({})).await.expect(200);
    app.play(&first, &ONE_BOX).await;
    app.resign(&second, 1).await;
    // The times of endings that are milliseconds apart need not be in their order.
    app.database.run("update games set ended_at = ended_at + end_seq * interval '1 minute'").await;
    let middle = app.refresh(&first).await["ended_at"].take();

    let all = lines(&app, "").await;
    assert_eq!(
        all[1],
        merged(app.read(&path(&first, "/replay")).await, json!({"cursor": all[1]["cursor"]}))
    );
    let [a, b, c] = [&third, &first, &second].map(|game| text(&game["id"]));
    for (query, expected) in [
        (String::new(), vec![a, b, c]),
        (format!("cursor={}", text(&all[0]["cursor"])), vec![b, c]),
        ("player_id=a".into(), vec![b, c]),
        ("player_id=a&opponent_id=c".into(), vec![c]),
        ("status=aborted".into(), vec![a]),
        ("rated=true&kind=human".into(), vec![b]),
        ("box_rows=8&box_cols=8".into(), vec![a, c]),
        (format!("since={}", text(&middle)), vec![b, c]),
        (format!("until={}", text(&middle)), vec![a]),
        ("status=active".into(), vec![]),
        ("player_id=a&to_move=true".into(), vec![]),
        ("player_id=nobody".into(), vec![]),
    ] {
        assert_eq!(ids(&lines(&app, &query).await), expected, "{query}");
    }
    app.get("/v1/replays?cursor=x").await.invalid("cursor");
}

#[tokio::test]
async fn a_resumed_export_has_each_game_once_while_games_keep_ending() {
    let app = App::start().await;
    let second = app.database.serve(&[]);
    let (clients, playing) = ([app.clone(), app.at(&second)], Cell::new(true));
    let play = async {
        let table = async |n: usize| {
            for _ in 0..30 {
                clients[n % 2].resign(&app.guests(1, 1).await, 1).await;
            }
        };
        join_all((0..8).map(table)).await;
        playing.set(false);
    };
    let follow = async {
        let mut seen: Vec<Value> = Vec::new();
        loop {
            let was_playing = playing.get();
            seen.extend(
                lines(
                    &app,
                    &format!("cursor={}", seen.last().map_or("0", |line| text(&line["cursor"]))),
                )
                .await,
            );
            if !was_playing {
                return seen;
            }
        }
    };
    let ((), seen) = tokio::join!(play, follow);
    assert_eq!(seen.len(), 240);
    assert_eq!(seen, lines(&app, "").await);
}

#[tokio::test]
async fn an_export_by_metadata_passes_over_games_that_lack_the_entry() {
    let app = App::start().await;
    for metadata in [json!({}), json!({"table": "1"}), json!({"table": "2"}), json!({"room": "1"})]
    {
        let game = app.create(json!({"metadata": metadata})).await;
        app.resign(&game, 1).await;
    }
    let all = lines(&app, "").await;
    assert_eq!(all.len(), 4);
    assert_eq!(lines(&app, "metadata_key=table&metadata_value=1").await, all[1..2]);
}

#[tokio::test]
async fn a_slow_reader_holds_no_connection_and_a_failure_breaks_the_export() {
    let app = App::start_with(&["--pool-size", "2"]).await;
    app.resign(&app.create(json!({"metadata": {"padding": "x".repeat(4000)}})).await, 1).await;
    // Far more than the sockets between us can hold.
    app.database.run("
        create temporary table copies as select g.*, gen_random_uuid() as new_id, n from games g, generate_series(2, 8000) n;
        update copies set id = new_id, end_seq = n;
        alter table copies drop new_id, drop n;
        insert into games table copies;
        insert into seats (game_id, seat, open, entry) select id, seat, false, 'placed' from copies, generate_series(1, 2) seat;
        update ledger set last_end_seq = 8000
    ").await;
    let readers = join_all((0..3).map(|_| app.request("GET", "/v1/replays").send())).await;
    app.guests(1, 1).await;

    app.database.set_reachable(false);
    for reader in readers {
        assert!(reader.unwrap().bytes().await.is_err());
    }
}
