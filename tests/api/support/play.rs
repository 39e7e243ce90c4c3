//! Short ways to set games up and play them.

use super::{Client, Reply, Value, json, text};
use dotbox::rules::{Edge, Size};
use rand::prelude::*;

pub const fn h(row: u8, col: u8) -> Edge {
    Edge::horizontal(row, col)
}

pub const fn v(row: u8, col: u8) -> Edge {
    Edge::vertical(row, col)
}

/// A whole game on one box, which the second mover wins.
pub const ONE_BOX: [Edge; 4] = [h(0, 0), h(1, 0), v(0, 0), v(0, 1)];
/// A whole game on 1x2 boxes that ends 1-1.
pub const DRAWN: [Edge; 7] = [h(0, 0), h(1, 0), v(0, 0), h(0, 1), v(0, 1), h(1, 1), v(0, 2)];

pub fn edge_of(edge: &Value) -> Edge {
    let [row, col] = ["row", "col"].map(|field| edge[field].as_u64().unwrap() as u8);
    if edge["orientation"] == "h" { h(row, col) } else { v(row, col) }
}

pub fn board(rows: u8, cols: u8) -> Value {
    json!({"box_rows": rows, "box_cols": cols})
}

/// A request for a game between `a` and `b` that `a` starts, with `more` fields.
pub fn between(a: &str, b: &str, more: Value) -> Value {
    merged(json!({"seats": [{"player_id": a}, {"player_id": b}], "first_seat": 1}), more)
}

/// Terms on which a token may search for a rated game.
pub fn rated_terms() -> Value {
    json!({"rated": true, "clock": {"move_seconds": 86_400}})
}

pub fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub fn shuffled_edges(rows: u8, cols: u8, rng: &mut StdRng) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Size::new(rows.into(), cols.into()).unwrap().edges().collect();
    edges.shuffle(rng);
    edges
}

/// The address of a game, or of something under it.
pub fn path(game: &Value, rest: &str) -> String {
    format!("/v1/games/{}{rest}", text(&game["id"]))
}

impl Client {
    pub async fn create(&self, request: Value) -> Value {
        self.post("/v1/games", request).await.expect(201)
    }

    /// A game between two guests that seat 1 starts.
    pub async fn guests(&self, rows: u8, cols: u8) -> Value {
        self.create(json!({"board": board(rows, cols), "first_seat": 1})).await
    }

    pub async fn refresh(&self, game: &Value) -> Value {
        self.read(&path(game, "")).await
    }

    pub async fn act(&self, game: &Value, action: &str, body: Value) -> Reply {
        self.post(&path(game, &format!("/{action}")), body).await
    }

    /// Draws `edge` as the next move of `game`, for the seat on turn.
    pub async fn draw(&self, game: &Value, edge: Edge) -> Reply {
        let ply = game["ply"].as_i64().unwrap() + 1;
        self.act(game, "moves", json!({"seat": game["turn"], "edge": edge, "ply": ply})).await
    }

    /// Draws each edge in turn, and returns the game after the last.
    pub async fn play(&self, game: &Value, edges: &[Edge]) -> Value {
        let mut game = game.clone();
        for edge in edges {
            game = self.draw(&game, *edge).await.expect(201)["game"].take();
        }
        game
    }

    /// The next version of a game, by long polling.
    pub async fn changed(&self, game: &Value) -> Value {
        let waiter = self.with_header("If-None-Match", &format!("\"{}\"", game["version"]));
        waiter.read(&path(game, "?wait=60")).await
    }

    /// Plays a game out for `seat`: it takes every box, plays safe, and gives away the least.
    pub async fn play_carefully(&self, mut game: Value, seat: u8, rng: &mut StdRng) -> Value {
        while !game["turn"].is_null() {
            if game["turn"] != seat {
                game = self.changed(&game).await;
                continue;
            }
            let mut legal = super::items(&self.read(&path(&game, "/legal-moves")).await).to_vec();
            legal.shuffle(rng);
            let best =
                legal.iter().min_by_key(|it| (it["completes"] == 0, it["gives_away"].as_u64()));
            game = self.play(&game, &[edge_of(&best.unwrap()["edge"])]).await;
        }
        game
    }

    pub async fn resign(&self, game: &Value, seat: u8) -> Value {
        self.act(game, "resign", json!({"seat": seat})).await.expect(200)
    }

    /// Has both seats move, so that the resignation is no forfeit. The board must be empty.
    pub async fn play_and_resign(&self, game: &Value, seat: u8) -> Value {
        self.resign(&self.play(game, &ONE_BOX[..2]).await, seat).await
    }

    pub async fn search(&self, terms: Value) -> Reply {
        self.post("/v1/matchmaking", terms).await
    }

    pub async fn invite(&self, from: &str, to: &str) -> Reply {
        self.post(
            "/v1/games",
            json!({"seats": [{"player_id": from}, {"player_id": to, "open": true}]}),
        )
        .await
    }

    pub async fn block(&self, player: &str, other: &str) -> Reply {
        self.send("PUT", &format!("/v1/players/{player}/blocks/{other}"), "").await
    }

    pub async fn share(&self, game: &Value, visibility: &str) -> Reply {
        self.send("PATCH", &path(game, ""), json!({"visibility": visibility}).to_string()).await
    }

    /// Every item of a paged list. `path` must have a query already.
    pub async fn all_pages(&self, path: &str) -> Vec<Value> {
        let (mut all, mut page) = (Vec::new(), self.read(path).await);
        loop {
            all.extend_from_slice(super::items(&page));
            let Some(cursor) = page["next_cursor"].as_str() else { return all };
            page = self.read(&format!("{path}&cursor={cursor}")).await;
        }
    }
}
