//! Two instances of one build, and pairs of players who use them as phones do.

use crate::cpu::CpuTimes;
use crate::load::make_move;
use crate::moves::FLAGS;
use crate::support::{App, KEY, Server, Value, json, path, shuffled_edges, text};
use crate::wire::Wire;
use dotbox::rules::{Position, Seat, Size};
use futures_util::future::join_all;
use rand::prelude::*;
use std::time::Instant;
use tokio::sync::watch;

pub const TABLES: usize = 64;
pub const PLIES: usize = 144;

pub struct Site {
    second: Server,
    tables: Vec<Table>,
    pub app: App,
}

/// Two players with tokens. Each request goes to either instance.
pub struct Table {
    pub number: usize,
    addresses: [String; 2],
    wires: [Wire; 2],
    tokens: [String; 2],
    rng: StdRng,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Watching {
    Nobody,
    Streams,
    LongPolls,
}

/// What some work cost.
#[derive(Clone, Copy)]
pub struct Cost {
    pub cpu_ms: f64,
    pub seconds: f64,
}

impl Site {
    pub async fn start(program: &str) -> Self {
        let app = App::start_build(program, FLAGS).await;
        let second = Server::start(app.database.build(program).arg("serve").args(FLAGS));
        let addresses = [&app.server, &second].map(|it| it.address.clone());
        let mut tables = Vec::new();
        for number in 0..TABLES {
            let wires = [Wire::connect(&addresses[0]).await, Wire::connect(&addresses[1]).await];
            let token = async |side| app.player(&format!("{side}{number}")).await.bearer.unwrap();
            let (tokens, rng) =
                ([token("a").await, token("b").await], StdRng::seed_from_u64(number as u64));
            tables.push(Table { number, addresses: addresses.clone(), wires, tokens, rng });
        }
        Self { second, tables, app }
    }

    /// Has all tables do `work` at once. The processor time includes packing the games that it ends.
    pub async fn measure(&mut self, work: impl AsyncFn(&mut Table)) -> Cost {
        // Another site's round may have lasted longer than an idle connection does.
        for table in &mut self.tables {
            table.wires = [
                Wire::connect(&table.addresses[0]).await,
                Wire::connect(&table.addresses[1]).await,
            ];
        }
        let (database, servers) = (&self.app.database, [&self.app.server, &self.second]);
        let (before, started) = (CpuTimes::now(database, &servers), Instant::now());
        join_all(self.tables.iter_mut().map(|table| work(table))).await;
        let seconds = started.elapsed().as_secs_f64();
        crate::history::wait_until_indexed(database).await;
        Cost { cpu_ms: CpuTimes::now(database, &servers).ms_since(&before), seconds }
    }
}

impl Table {
    fn wire(&mut self) -> &mut Wire {
        &mut self.wires[self.rng.random_range(0..2)]
    }

    fn clock() -> Value {
        json!({"initial_seconds": 3600 , "increment_seconds": 2})
    }

    /// The app's server makes the two a rated game.
    pub async fn create(&mut self) -> Value {
        self.create_as(true).await
    }

    pub async fn create_as(&mut self, rated: bool) -> Value {
        let seats = ["a", "b"].map(|side| json!({"player_id": format!("{side}{}", self.number)}));
        self.wire()
            .create(
                "/v1/games",
                KEY,
                &json!({"seats": seats, "clock": Self::clock(), "rated": rated}),
            )
            .await
    }

    /// The two find each other. A clock of their own keeps other tables out, so the game is unrated.
    pub async fn search(&mut self) -> Value {
        let terms = json!({"clock": {"initial_seconds": 3600 + self.number}});
        let [first, second] = self.tokens.clone();
        self.wire().create("/v1/matchmaking", &first, &terms).await;
        let (status, game) =
            self.wire().send("POST", "/v1/matchmaking", &second, &terms.to_string()).await;
        assert_eq!(status, 200, "{game}");
        serde_json::from_str(game).unwrap()
    }

    /// Plays this many moves. A player who watches moves only once they have seen the move before.
    pub async fn play(&mut self, game: &Value, plies: usize, watching: Watching) {
        let (seen, address) = ([(); 2].map(|()| watch::Sender::new(None)), path(game, ""));
        let (tokens, addresses) = (self.tokens.clone(), self.addresses.clone());
        let follow = async |seat: usize| {
            let (mut version, mut ply) = (game["version"].as_u64().unwrap() as usize, 0);
            if watching == Watching::Nobody {
                seen[seat].send_replace(Some(plies));
                return;
            }
            let mut wire = Wire::connect(&addresses[seat]).await;
            if watching == Watching::Streams {
                wire.subscribe(&path(game, "/events"), &tokens[seat]).await;
            }
            seen[seat].send_replace(Some(0));
            while ply < plies {
                (version, ply) = match watching {
                    Watching::Streams => (0, wire.next_ply().await),
                    _ => wire.poll(&address, &tokens[seat], version).await,
                };
                seen[seat].send_replace(Some(ply));
            }
        };
        let make_moves = async {
            let starter = Seat::try_from(game["first_seat"].as_i64().unwrap()).unwrap();
            let (moves, mut position) =
                (path(game, "/moves"), Position::new(Size::default(), starter));
            for seen in &seen {
                seen.subscribe().wait_for(Option::is_some).await.unwrap();
            }
            for (ply, edge) in
                shuffled_edges(8, 8, &mut self.rng).into_iter().take(plies).enumerate()
            {
                let mover = position.turn().unwrap().index();
                seen[mover].subscribe().wait_for(|it| *it >= Some(ply)).await.unwrap();
                make_move(self.wire(), &moves, &tokens, &mut position, edge).await;
            }
        };
        tokio::join!(follow(0), follow(1), make_moves);
    }

    pub async fn resign(&mut self, game: &Value) {
        let token = self.tokens[0].clone();
        assert_eq!(self.wire().send("POST", &path(game, "/resign"), &token, "").await.0, 200);
    }

    pub async fn fetch_replay(&mut self, game: &Value, plies: usize) {
        let token = self.tokens[1].clone();
        let (status, replay) = self.wire().send("GET", &path(game, "/replay"), &token, "").await;
        assert!(
            status == 200
                && replay.contains(text(&game["id"]))
                && replay.matches("played_at").count() == plies
        );
    }
}
