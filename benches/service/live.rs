//! What streams and webhooks cost, and how soon a move reaches another instance.

use crate::load::{Load, make_move, memory, millis_since};
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, Receiver, json, path, shuffled_edges, text};
use crate::wire::Wire;
use dotbox::rules::{Position, Seat, Size};
use futures_util::future::join_all;
use rand::prelude::*;
use std::time::Instant;

pub async fn run(report: &mut Report) {
    {
        // These spectators all have one address, which gets only a part of the streams.
        let app = App::start_with(&["--max-streams", "40000"]).await;
        let _streams = open_streams(&app, 10_000).await;
        report.row(
            "Memory with 10,000 streams, each on its own game",
            "MB",
            memory(&app.server, "VmRSS:"),
            Target::AtMost(300.0),
        );
    }
    let work = "A move's event on another instance, against its own answer";
    report.ratio(work, event_and_answer().await, "ms", Target::AtMost(3.0));

    let (plain, busy, receiver) =
        (App::start().await, App::start_with(Receiver::ALLOW).await, Receiver::start());
    receiver.register(&busy, &["game.finished"]).await;
    let _streams = open_streams(&busy, 1000).await;
    let rates = Load::USUAL.by_turns([&busy, &plain]).await;
    let finished = busy.read("/v1/stats").await["finished"].as_u64().unwrap() as usize;
    assert_eq!(receiver.wait_for(finished).await.len(), finished);
    let work = "Moves with a webhook and 1,000 streams, against without";
    report.ratio(work, rates, "a second", Target::AtLeast(0.8));
}

/// Each follows a new game with a spectator's token, and has had its first event.
async fn open_streams(app: &App, count: usize) -> Vec<Vec<Wire>> {
    let open_some = async || {
        let (mut streams, mut wire) = (Vec::new(), Wire::connect(&app.server.address).await);
        for _ in 0..count / 20 {
            let game = wire.create("/v1/games", KEY, &json!({})).await;
            let token = wire.create("/v1/tokens", KEY, &json!({"game_id": game["id"]})).await;
            let mut stream = Wire::connect(&app.server.address).await;
            stream.subscribe(&path(&game, "/events"), text(&token["token"])).await;
            streams.push(stream);
        }
        streams
    };
    join_all((0..20).map(|_| open_some())).await
}

/// The medians from sending a move to its event on a second instance, and to its own answer.
async fn event_and_answer() -> (f64, f64) {
    let app = App::start().await;
    let other = app.database.serve(&[]);
    let (mut wire, keys) =
        (Wire::connect(&app.server.address).await, [KEY, KEY].map(str::to_owned));
    let (mut events, mut answers) = (Vec::new(), Vec::new());
    for seed in 0..10 {
        let (game, mut stream) = (app.guests(8, 8).await, Wire::connect(&other.address).await);
        stream.subscribe(&path(&game, "/events"), KEY).await;
        let (moves, mut position) =
            (path(&game, "/moves"), Position::new(Size::default(), Seat::One));
        for (ply, edge) in (1..).zip(shuffled_edges(8, 8, &mut StdRng::seed_from_u64(seed))) {
            let sent = Instant::now();
            let answer = async {
                make_move(&mut wire, &moves, &keys, &mut position, edge).await;
                answers.push(millis_since(sent));
            };
            let event = async {
                stream.read_until(&format!(r#""moves":[{{"ply":{ply},"#)).await;
                events.push(millis_since(sent));
            };
            tokio::join!(answer, event);
        }
    }
    (median(&events), median(&answers))
}
