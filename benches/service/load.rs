//! Clients that play whole games, or fetch them, and check every answer.

use crate::report::{median, percentile};
use crate::support::{App, KEY, Server, board, json, path, shuffled_edges, text};
use crate::wire::Wire;
use dotbox::rules::{Edge, Position, Seat, Size};
use futures_util::future::join_all;
use rand::prelude::*;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Load {
    pub connections: u64,
    pub time: Duration,
    /// Boxes on each side of the board.
    pub side: u8,
    /// Whether to play as apps do: with players' tokens, and a clock.
    pub as_apps: bool,
}

/// How long each request took, in milliseconds.
pub struct Sample {
    pub latencies: Vec<f64>,
    pub per_second: f64,
}

impl Sample {
    pub fn median(&self) -> f64 {
        median(&self.latencies)
    }

    pub fn p99(&self) -> f64 {
        percentile(&self.latencies, 0.99)
    }

    async fn gather<F: Future<Output = Vec<f64>> + 'static>(
        load: Load,
        client: impl Fn(u64, Instant) -> F,
    ) -> Self {
        let started = Instant::now();
        let clients = tokio::task::LocalSet::new();
        let tasks = (0..load.connections)
            .map(|number| clients.spawn_local(client(number, started + load.time)));
        let finished = clients.run_until(join_all(tasks)).await;
        let latencies: Vec<f64> = finished.into_iter().flat_map(Result::unwrap).collect();
        Self { per_second: latencies.len() as f64 / started.elapsed().as_secs_f64(), latencies }
    }
}

impl Load {
    pub const USUAL: Self =
        Self { connections: 64, time: Duration::from_secs(5), side: 8, as_apps: false };

    /// Only moves are counted, but the time includes creating the games.
    pub async fn play(self, server: &Server) -> Sample {
        Sample::gather(self, |number, until| self.player(server.address.clone(), number, until))
            .await
    }

    /// The median rate of moves at each of two services.
    pub async fn by_turns(self, apps: [&App; 2]) -> (f64, f64) {
        let mut rates = [Vec::new(), Vec::new()];
        for _ in 0..5 {
            for (app, rates) in apps.iter().zip(&mut rates) {
                rates.push(self.play(&app.server).await.per_second);
            }
        }
        (median(&rates[0]), median(&rates[1]))
    }

    /// Fetches games chosen at random from `ids`, or what is at `rest` under each.
    pub async fn fetch(
        self,
        server: &Server,
        ids: &'static [String],
        rest: &'static str,
    ) -> Sample {
        let fetcher = move |address: String, number, until| async move {
            let (mut wire, mut rng) =
                (Wire::connect(&address).await, StdRng::seed_from_u64(number));
            let mut latencies = Vec::new();
            while Instant::now() < until {
                let id = ids.choose(&mut rng).unwrap();
                let sent = Instant::now();
                let (status, game) =
                    wire.send("GET", &format!("/v1/games/{id}{rest}"), KEY, "").await;
                latencies.push(millis_since(sent));
                assert!(status == 200 && game[..120].contains(id.as_str()), "{game}");
            }
            latencies
        };
        Sample::gather(self, |number, until| fetcher(server.address.clone(), number, until)).await
    }

    async fn player(self, address: String, number: u64, until: Instant) -> Vec<f64> {
        let (mut wire, mut rng) = (Wire::connect(&address).await, StdRng::seed_from_u64(number));
        let seats = ["a", "b"].map(|side| json!({"player_id": format!("{side}{number}")}));
        let mut bearers = [KEY.to_owned(), KEY.to_owned()];
        let mut request =
            json!({"board": board(self.side, self.side), "seats": seats, "first_seat": 1});
        if self.as_apps {
            request["clock"] = json!({"initial_seconds": 3600, "increment_seconds": 2});
            for (bearer, seat) in bearers.iter_mut().zip(&seats) {
                *bearer = text(&wire.create("/v1/tokens", KEY, seat).await["token"]).to_owned();
            }
        }
        let mut latencies = Vec::new();
        loop {
            let moves = path(&wire.create("/v1/games", KEY, &request).await, "/moves");
            let mut position =
                Position::new(Size::new(self.side.into(), self.side.into()).unwrap(), Seat::One);
            for edge in shuffled_edges(self.side, self.side, &mut rng) {
                let sent = Instant::now();
                if sent > until {
                    assert_eq!(wire.shed, 0);
                    return latencies;
                }
                make_move(&mut wire, &moves, &bearers, &mut position, edge).await;
                latencies.push(millis_since(sent));
            }
        }
    }
}

/// Sends a move, and holds the answer against the rules.
pub async fn make_move(
    wire: &mut Wire,
    moves: &str,
    bearers: &[String; 2],
    position: &mut Position,
    edge: Edge,
) {
    let played = position.play(edge).unwrap();
    let (ply, seat, Edge { orientation, row, col }) = (played.ply, played.seat, edge);
    let fields = format!(
        r#"{{"ply":{ply},"seat":{seat},"edge":{{"orientation":"{orientation}","row":{row},"col":{col}}}"#
    );
    let (status, answer) =
        wire.send("POST", moves, &bearers[seat.index()], &format!("{fields}}}")).await;

    let [one, two] = played.scores;
    let outcome = format!(r#""extra_turn":{},"scores":[{one},{two}]"#, played.extra_turn);
    let is_right = status == 201 && answer[8..].starts_with(&fields) && answer.contains(&outcome);
    assert!(
        is_right && (position.turn().is_some() || answer.contains(r#""reason":"completed""#)),
        "{answer}"
    );
}

pub fn millis_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// The most memory that the service has had resident so far, in MB.
pub fn peak_memory(server: &Server) -> f64 {
    memory(server, "VmHWM:")
}

pub fn memory(server: &Server, field: &str) -> f64 {
    process_memory(server.pid(), field).expect("memory is read from /proc")
}

/// In megabytes. `None` once the process has ended.
pub fn process_memory(pid: impl std::fmt::Display, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6)
}
