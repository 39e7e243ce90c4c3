//! Far more players than the service can serve.

use crate::load::{Load, make_move, peak_memory};
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, json, path, shuffled_edges};
use crate::wire::Wire;
use dotbox::rules::{Position, Seat, Size};
use futures_util::future::join_all;
use rand::prelude::*;
use std::time::{Duration, Instant};
use tokio::task::LocalSet;
use tokio::time::MissedTickBehavior;

const CLIENTS: u32 = 5000;
const TIME: Duration = Duration::from_secs(10);

pub async fn run(report: &mut Report) {
    let app = App::start().await;
    let (mut peaks, mut rates, mut shed, mut memory) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for _ in 0..3 {
        peaks.push(Load::USUAL.play(&app.server).await.per_second);
        let pace = Duration::from_secs_f64(f64::from(CLIENTS) / (10.0 * median(&peaks)));
        let mut clients = Vec::new();
        for _ in 0..CLIENTS {
            let mut wire = Wire::connect(&app.server.address).await;
            clients.push((new_game(&mut wire).await, wire));
        }
        let (tasks, until) = (LocalSet::new(), Instant::now() + TIME);
        let players = (0..)
            .zip(clients)
            .map(|(seed, (moves, wire))| tasks.spawn_local(play(wire, moves, seed, pace, until)));
        let counts: Vec<_> =
            tasks.run_until(join_all(players)).await.into_iter().map(Result::unwrap).collect();
        rates.push(counts.iter().map(|(made, _)| *made as f64).sum::<f64>() / TIME.as_secs_f64());
        shed.push(counts.iter().map(|(_, shed)| *shed as f64).sum::<f64>() / TIME.as_secs_f64());
        memory.push(peak_memory(&app.server));
    }
    let rates = (median(&rates), median(&peaks));
    report.ratio(
        "Moves at ten times the load, against the peak",
        rates,
        "a second",
        Target::AtLeast(0.8),
    );
    report.row(
        "Requests shed with 503 at that load",
        "a second",
        median(&shed),
        Target::AtLeast(1.0),
    );
    let work = "Peak memory after three such rounds, against after one";
    report.ratio(work, (memory[2], memory[0]), "MB", Target::AtMost(1.25));
}

async fn new_game(wire: &mut Wire) -> String {
    path(&wire.create("/v1/games", KEY, &json!({"first_seat": 1})).await, "/moves")
}

/// Tries to move at every `pace`, and returns how often it did in time, and how often it was shed.
async fn play(
    mut wire: Wire,
    mut moves: String,
    seed: u64,
    pace: Duration,
    until: Instant,
) -> (usize, usize) {
    let (mut rng, keys) = (StdRng::seed_from_u64(seed), [KEY, KEY].map(str::to_owned));
    let (mut beat, mut made) = (tokio::time::interval(pace), 0);
    beat.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        let mut position = Position::new(Size::default(), Seat::One);
        for edge in shuffled_edges(8, 8, &mut rng) {
            beat.tick().await;
            make_move(&mut wire, &moves, &keys, &mut position, edge).await;
            if Instant::now() > until {
                return (made, wire.shed);
            }
            made += 1;
        }
        moves = new_game(&mut wire).await;
    }
}
