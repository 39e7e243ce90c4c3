//! A whole portal at once: searches, bots, three kinds of tournament, voidings and sign-outs.

use super::phones::Phones;
use crate::support::*;
use futures_util::future::join_all;
use rand::prelude::*;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::time::sleep;

pub const PLAYERS: usize = 8;
pub const FORMATS: [&str; 3] = ["swiss", "knockout", "arena"];

pub struct Portal {
    phones: Arc<Phones>,
    told: Mutex<Told>,
    /// The latest arena.
    arena: Mutex<Value>,
    pub is_closed: AtomicBool,
}

/// All that the portal has been told.
#[derive(Default)]
struct Told {
    moves: Vec<(Value, Value)>,
    results: HashMap<Value, Value>,
    voided: Vec<Value>,
    tokens: HashMap<usize, String>,
    signed_out: Vec<String>,
}

fn terms(more: Value) -> Value {
    merged(json!({"board": board(2, 2), "clock": {"move_seconds": 8}}), more)
}

impl Portal {
    pub fn new(phones: &Arc<Phones>) -> Self {
        let (told, arena, is_closed) = Default::default();
        Self { phones: Arc::clone(phones), told, arena, is_closed }
    }

    async fn as_key(&self, method: &str, path: &str, body: Value) -> Reply {
        self.phones.send(KEY, method, path, body, rand::random()).await
    }

    /// Sends a request with the player's token, and gets a new one if they have been signed out.
    async fn as_player(&self, player: usize, method: &str, path: &str, body: Value) -> Reply {
        let key = rand::random();
        loop {
            let token = self.told.lock().unwrap().tokens.get(&player).cloned().unwrap_or_default();
            let reply = self.phones.send(&token, method, path, body.clone(), key).await;
            if reply.status != 401 {
                return reply;
            }
            let request = json!({"player_id": format!("p{player}")});
            let issued = self.as_key("POST", "/v1/tokens", request).await.expect(201);
            self.told.lock().unwrap().tokens.insert(player, text(&issued["token"]).to_owned());
        }
    }

    fn note_result(&self, game: &Value) {
        if !game["result"].is_null() {
            let mut told = self.told.lock().unwrap();
            let first = told.results.entry(game["id"].clone()).or_insert(game["result"].clone());
            assert_eq!(*first, game["result"]);
        }
    }

    /// A player who is always present: they move wherever it is their turn.
    pub async fn play(self: Arc<Self>, player: usize) {
        while !self.is_closed.load(SeqCst) {
            let games = self.as_player(player, "GET", "/v1/games?to_move=true", Value::Null).await;
            join_all(items(&games.expect(200)).iter().map(|game| self.make_move(player, game)))
                .await;
            sleep(Duration::from_millis(50)).await;
        }
    }

    async fn make_move(&self, player: usize, game: &Value) {
        let is_free = |edge: &dotbox::rules::Edge| {
            let grid = if json!(edge)["orientation"] == "h" { "horizontal" } else { "vertical" };
            game[grid][usize::from(edge.row)][usize::from(edge.col)]
                .as_u64()
                .is_none_or(|it| it == 0)
        };
        let edges = shuffled_edges(2, 2, &mut StdRng::seed_from_u64(rand::random()));
        let body = json!({"edge": edges.into_iter().find(is_free), "ply": game["ply"].as_u64().unwrap() + 1});
        let reply = self.as_player(player, "POST", &path(game, "/moves"), body).await;
        assert!(reply.status < 300, "{} for {game}", reply.text);
        self.note_result(&reply.body["game"]);
        self.told.lock().unwrap().moves.push((game["id"].clone(), reply.body["move"].clone()));
        self.phones.count_move();
    }

    /// Has players search, in a pool and in the arena, and play the bot.
    pub async fn start_games(self: Arc<Self>, seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        while !self.phones.is_stopping() {
            let (player, arena) =
                (rng.random_range(0..PLAYERS), self.arena.lock().unwrap()["id"].clone());
            let seats = json!([{"player_id": format!("p{player}")}, {"bot": "easy"}]);
            let (path, body) = match rng.random_range(0..5) {
                0 => ("/v1/games", terms(json!({"seats": seats}))),
                1 | 2 if !arena.is_null() => ("/v1/matchmaking", json!({"tournament_id": arena})),
                _ => ("/v1/matchmaking", terms(json!({}))),
            };
            let reply = self.as_player(player, "POST", path, body).await;
            assert!(
                reply.status < 300 || reply.body["code"] == "tournament_not_running",
                "{}",
                reply.text
            );
            sleep(Duration::from_millis(150)).await;
        }
    }

    /// Runs tournaments of one format, one after another, each to its end.
    pub async fn organise(self: Arc<Self>, format: &'static str) {
        while !self.phones.is_stopping() {
            let ends_at =
                (format == "arena").then(|| chrono::Utc::now() + chrono::TimeDelta::seconds(30));
            let request = json!({"name": "Cup", "format": format, "rated": true, "round_pause_seconds": 0, "ends_at": ends_at});
            let cup = self.as_key("POST", "/v1/tournaments", terms(request)).await.expect(201);
            for player in 0..PLAYERS {
                self.as_key("PUT", &under(&cup, &format!("/players/p{player}")), Value::Null)
                    .await
                    .expect(204);
            }
            let mut cup = self.as_key("POST", &under(&cup, "/start"), json!({})).await.expect(200);
            if format == "arena" {
                *self.arena.lock().unwrap() = cup.clone();
            }
            while cup["status"] == "running" {
                sleep(Duration::from_millis(300)).await;
                cup = self.as_key("GET", &under(&cup, ""), Value::Null).await.expect(200);
            }
            assert_eq!(cup["status"], "finished");
        }
    }

    /// Voids finished games, and signs players out.
    pub async fn moderate(self: Arc<Self>, seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        while !self.phones.is_stopping() {
            let finished = self
                .as_key("GET", "/v1/games?status=finished&limit=10", Value::Null)
                .await
                .expect(200);
            items(&finished).iter().for_each(|game| self.note_result(game));
            if let Some(game) = items(&finished).choose(&mut rng) {
                self.note_result(
                    &self.as_key("POST", &path(game, "/void"), json!({})).await.expect(200),
                );
                self.told.lock().unwrap().voided.push(game.clone());
            }
            let player = rng.random_range(0..PLAYERS);
            let token = self.told.lock().unwrap().tokens.get(&player).cloned();
            self.as_key("DELETE", &format!("/v1/players/p{player}/tokens"), Value::Null)
                .await
                .expect(204);
            self.told.lock().unwrap().signed_out.extend(token);
            sleep(Duration::from_millis(700)).await;
        }
    }

    pub async fn check(&self, client: &Client) {
        let told = std::mem::take(&mut *self.told.lock().unwrap());
        let games = client.all_pages("/v1/games?limit=200").await;
        let mut moves = HashMap::new();
        for game in &games {
            let was_late =
                game["result"]["reason"] == "timeout" || game["abort_reason"] == "no_show";
            assert!(!was_late, "nobody may lose on time: {game}");
            assert!(told.results.get(&game["id"]).is_none_or(|it| *it == game["result"]), "{game}");
            moves.insert(&game["id"], client.read(&path(game, "/moves")).await["data"].take());
        }
        for (game, made) in &told.moves {
            assert_eq!(moves[game][made["ply"].as_u64().unwrap() as usize - 1], *made);
        }
        for game in &told.voided {
            assert!(client.refresh(game).await["voided_at"].is_string());
        }
        for token in &told.signed_out {
            client.with_bearer(token).get(&path(&games[0], "")).await.refused("unauthorized");
        }
        let count = |wanted: fn(&Value) -> bool| {
            games.iter().filter(|game| game["status"] == "finished" && wanted(game)).count()
        };
        let counts = [
            count(|game| game["kind"] == "bot"),
            count(|game| game["kind"] == "human" && game["tournament_id"].is_null()),
            count(|game| game["tournament_id"].is_string() && game["round"].is_null()),
            count(|game| game["round"].is_number()),
            told.voided.len(),
            told.signed_out.len(),
        ];
        println!(
            "{} moves; bots, searches, arenas, rounds, voidings and sign-outs: {counts:?}",
            told.moves.len()
        );
        assert!(!counts.contains(&0));
    }
}
