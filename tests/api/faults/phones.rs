//! Clients that retry as the guide says, and note what they were told.

use crate::support::*;
use dotbox::rules::{Position, Seat, Size};
use rand::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Default)]
pub struct Phones {
    instances: Mutex<Vec<Client>>,
    requests: AtomicUsize,
    moves: AtomicUsize,
    found_stored: AtomicUsize,
    stopping: AtomicBool,
}

pub struct Played {
    game: Value,
    pub acknowledged: Vec<Value>,
}

impl Phones {
    pub fn new(instances: &[Server]) -> Self {
        let phones = Self::default();
        phones.find(instances);
        phones
    }

    pub fn find(&self, instances: &[Server]) {
        *self.instances.lock().unwrap() = instances.iter().map(Server::client).collect();
    }

    pub async fn wait_for_more_moves(&self, count: usize) {
        let wanted = self.moves.load(SeqCst) + count;
        eventually("play goes on", async || self.moves.load(SeqCst) >= wanted).await;
    }

    /// Each finishes the game that it is in.
    pub fn stop(&self) {
        self.stopping.store(true, SeqCst);
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(SeqCst)
    }

    pub fn count_move(&self) {
        self.moves.fetch_add(1, SeqCst);
    }

    /// How many moves were stored by a request that never heard so.
    pub fn found_stored(&self) -> usize {
        self.found_stored.load(SeqCst)
    }

    pub async fn play(self: Arc<Self>, seed: u64) -> Vec<Played> {
        let (mut rng, mut all) = (StdRng::seed_from_u64(seed), Vec::new());
        // Few players, so that the games of one player end together.
        let ids = ["a", "b"].map(|side| format!("{side}{}", rng.random_range(0..3)));
        let mut tokens = Vec::new();
        for id in &ids {
            let issued = self.post(KEY, "/v1/tokens", json!({"player_id": id}), 0).await;
            tokens.push(text(&issued.expect(201)["token"]).to_owned());
        }
        while !self.is_stopping() {
            let request = between(
                &ids[0],
                &ids[1],
                json!({"board": board(2, 3), "rated": true, "clock": {"move_seconds": 5}}),
            );
            let mut game = self.post(KEY, "/v1/games", request, rng.random()).await.expect(201);
            let (moves, mut free, mut acknowledged) =
                (path(&game, "/moves"), shuffled_edges(2, 3, &mut rng), Vec::new());
            while let Some(turn) = game["turn"].as_u64() {
                // At times two edges race for one ply, so that one of them is refused.
                let rivals = free.iter().take(if rng.random_bool(0.2) { 2 } else { 1 });
                let bodies =
                    rivals.map(|edge| json!({"edge": edge, "ply": acknowledged.len() + 1}));
                let sent =
                    bodies.map(|body| self.post(&tokens[turn as usize - 1], &moves, body, 0));
                let mut replies = futures_util::future::join_all(sent).await;
                let winner = replies
                    .iter()
                    .position(|it| it.status < 300)
                    .unwrap_or_else(|| panic!("{} for {game}", replies[0].text));
                let mut reply = replies.remove(winner);
                assert!(replies.iter().all(|it| it.status == 409), "{replies:?}");
                assert_eq!(reply.body["move"]["edge"], json!(free.remove(winner)));
                self.found_stored.fetch_add(usize::from(reply.status == 200), SeqCst);
                self.count_move();
                acknowledged.push(reply.body["move"].take());
                game = reply.body["game"].take();
            }
            all.push(Played { game, acknowledged });
        }
        all
    }

    async fn post(&self, bearer: &str, path: &str, body: Value, key: u64) -> Reply {
        self.send(bearer, "POST", path, body, key).await
    }

    /// Sends the very same request, to either instance, until its outcome is known.
    pub async fn send(
        &self,
        bearer: &str,
        method: &str,
        path: &str,
        body: Value,
        key: u64,
    ) -> Reply {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        for _ in 0..100 {
            let client =
                self.instances.lock().unwrap()[self.requests.fetch_add(1, SeqCst) / 5 % 2].clone();
            let client =
                client.with_bearer(bearer).with_header("Idempotency-Key", &key.to_string());
            let pause = match client.try_send(method, path, body.clone()).await {
                Ok(reply) if reply.header("retry-after").is_empty() => return reply,
                Ok(reply) => Duration::from_secs(reply.header("retry-after").parse().unwrap()),
                Err(_) => Duration::from_millis(200),
            };
            tokio::time::sleep(pause).await;
        }
        panic!("{path} was never answered");
    }
}

impl Played {
    /// The replay must be just what was acknowledged, and must lead to the stored board.
    pub async fn check(&self, client: &Client) {
        let replay = client.read(&path(&self.game, "/replay")).await;
        assert_eq!(replay["moves"], json!(self.acknowledged));
        let mut position = Position::new(Size::new(2, 3).unwrap(), Seat::One);
        for made in &self.acknowledged {
            position.play(edge_of(&made["edge"])).unwrap();
        }
        let stored = client.refresh(&self.game).await;
        let cells = ["horizontal", "vertical", "boxes"]
            .iter()
            .flat_map(|grid| stored[grid].as_array().unwrap());
        let cells: Vec<_> = cells.flat_map(|row| row.as_array().unwrap()).collect();
        let edges = position.size().edges().map(|edge| position.drawn_by(edge));
        let seats: Vec<_> =
            edges.chain(position.size().squares().map(|it| position.owner(it))).collect();
        assert_eq!((json!(cells), &stored), (json!(seats), &self.game));
        assert_eq!(stored["result"]["reason"], "completed", "nobody may lose on time");
    }
}
