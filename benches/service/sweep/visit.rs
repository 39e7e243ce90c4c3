//! One visit that uses every route and page. A word in capitals stands for what an earlier step has kept.

use crate::support::Client;
use std::collections::HashMap;

/// The most round trips that an act should take.
pub const GOALS: [(&str, f64); 9] = [
    ("a move", 2.0),
    ("making a token", 2.0),
    ("that waits", 5.0),
    ("that pairs", 7.0),
    ("that waits in an arena", 8.0),
    ("that pairs in an arena", 10.0),
    ("joining", 6.0),
    ("accepting", 7.0),
    ("a rated ending", 7.0),
];

pub struct Step {
    pub request: &'static str,
    pub act: &'static str,
    body: &'static str,
    /// The name of the caller's token, or none for the API key.
    token: &'static str,
    /// A name for the part of the answer that this JSON pointer leads to.
    keeps: Option<(&'static str, &'static str)>,
}

const fn step(request: &'static str, body: &'static str) -> Step {
    Step { request, act: "", body, token: "", keeps: None }
}

/// A player's request with no body.
const fn read(request: &'static str) -> Step {
    step(request, "").by("HERS")
}

impl Step {
    const fn by(self, token: &'static str) -> Self {
        Self { token, ..self }
    }

    const fn is(self, act: &'static str) -> Self {
        Self { act, ..self }
    }

    const fn keeps(self, name: &'static str, pointer: &'static str) -> Self {
        Self { keeps: Some((name, pointer)), ..self }
    }

    /// Returns its milliseconds.
    pub async fn take(&self, key: &Client, names: &mut HashMap<&'static str, String>) -> f64 {
        let fill = |text: &str| {
            names.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
        };
        let client =
            names.get(self.token).map_or_else(|| key.clone(), |token| key.with_bearer(token));
        let (took, answer) = super::time(&client, &fill(self.request), fill(self.body)).await;
        if let Some((name, pointer)) = self.keeps {
            let kept =
                answer.pointer(pointer).unwrap_or_else(|| panic!("no {pointer} in {answer}"));
            names.insert(name, kept.as_str().map_or_else(|| kept.to_string(), str::to_owned));
        }
        took
    }
}

const RATED: &str = r#"{"rated": true, "clock": {"move_seconds": 60}}"#;
const IN_ARENA: &str = r#"{"tournament_id": "ARENA"}"#;
const OFFER: &str = r#"{"action": "offer"}"#;
const REASON: &str = r#"{"reason": "A trial"}"#;
const SWISS: &str = r#"{"name": "Cup", "format": "swiss", "clock": {"move_seconds": 600}}"#;
const PAIR: &str = r#"{"seats": [{"player_id": "SARA"}, {"player_id": "OMID"}], "first_seat": 1, "clock": {"move_seconds": 60}}"#;

#[rustfmt::skip]
pub const VISIT: &[Step] = &[
    step("POST /v1/tokens", r#"{"player_id": "SARA"}"#).is("making a token").keeps("HERS", "/token"),
    step("POST /v1/tokens", r#"{"player_id": "OMID"}"#).keeps("HIS", "/token"),
    step("POST /v1/webhooks", r#"{"url": "RECEIVER", "events": ["game.aborted"]}"#).keeps("HOOK", "/id"),
    step("POST /v1/matchmaking", RATED).by("HERS").is("that waits"),
    step("POST /v1/matchmaking", RATED).by("HIS").is("that pairs").keeps("GAME", "/id"),
    read("GET /v1/games/GAME").keeps("SEAT", "/turn"),
    step("POST /v1/games/GAME/moves", r#"{"seat": SEAT, "edge": {"orientation": "h", "row": 0, "col": 0}}"#).keeps("SEAT", "/game/turn"),
    step("POST /v1/games/GAME/turn", r#"{"seat": SEAT, "ply": 2, "edges": [{"orientation": "h", "row": 0, "col": 1}]}"#),
    read("GET /v1/games/GAME/legal-moves"),
    read("GET /v1/games/GAME/events"),
    read("GET /v1/players/SARA/events"),
    step("POST /v1/games/GAME/draw", OFFER).by("HIS"),
    step("POST /v1/games/GAME/clock", r#"{"seat": 1, "add_seconds": 10}"#),
    step("POST /v1/games/GAME/resign", "{}").by("HERS").is("a rated ending"),
    step("POST /v1/games/GAME/rematch", OFFER).by("HERS").is("offering"),
    step("POST /v1/games/GAME/rematch", OFFER).by("HIS").is("accepting"),
    step("POST /v1/games", r#"{"seats": [{"player_id": "SARA"}, {"open": true}]}"#).by("HERS").keeps("OPEN", "/id"),
    step("POST /v1/games/OPEN/join", "{}").by("HIS").is("joining"),
    step("PATCH /v1/games/OPEN", r#"{"visibility": "public"}"#).by("HERS"),
    step("POST /v1/games/OPEN/abort", "{}").by("HERS"),
    step("POST /v1/games", PAIR).is("with the key").keeps("OPEN", "/id"),
    step("POST /v1/games/OPEN/moves", r#"{"edge": {"orientation": "h", "row": 0, "col": 0}}"#).by("HERS").is("a move"),
    step("PUT /v1/tournaments/ARENA/players/SARA", "").by("HERS"),
    step("PUT /v1/tournaments/ARENA/players/OMID", ""),
    step("POST /v1/matchmaking", IN_ARENA).by("HERS").is("that waits in an arena"),
    step("POST /v1/matchmaking", IN_ARENA).by("HIS").is("that pairs in an arena"),
    step("POST /v1/matchmaking", r#"{"pool": "SARA"}"#).by("HERS").is("beside a game"),
    read("DELETE /v1/matchmaking"),

    read("GET /v1/games/GAME/moves"),
    read("GET /v1/games/GAME/positions/1"),
    read("GET /v1/games/GAME/replay"),
    read("GET /v1/games/GAME/board.svg"),
    read("GET /v1/games/GAME/replay.svg"),
    read("GET /v1/games/GAME/analysis?time_ms=10"),
    read("GET /v1/games/GAME/review?time_ms=10"),
    step("POST /v1/analysis", r#"{"board": {"box_rows": 1, "box_cols": 2}}"#),
    read("GET /v1/me"),
    read("GET /v1/games"),
    read("GET /v1/players/SARA/stats"),
    read("GET /v1/players/SARA/versus/OMID"),
    read("GET /v1/players/SARA/ratings"),
    read("GET /v1/leaderboard?by=wins"),
    read("GET /v1/tournaments"),
    read("GET /v1/tournaments/ARENA"),
    read("GET /v1/tournaments/ARENA/standings"),
    read("PUT /v1/players/SARA/blocks/OMID"),
    read("GET /v1/players/SARA/blocks"),
    read("DELETE /v1/players/SARA/blocks/OMID"),
    read("DELETE /v1/tournaments/ARENA/players/SARA"),

    step("POST /v1/tournaments", SWISS).keeps("CUP", "/id"),
    step("PATCH /v1/tournaments/CUP", r#"{"name": "Winter cup"}"#),
    step("PUT /v1/tournaments/CUP/players/SARA", ""),
    step("PUT /v1/tournaments/CUP/players/OMID", ""),
    step("POST /v1/tournaments/CUP/start", "{}"),
    read("GET /v1/tournaments/CUP/rounds/1"),
    step("POST /v1/tournaments/CUP/cancel", "{}"),
    step("POST /v1/tournaments/ARENA/players/OMID/disqualify", REASON),
    step("POST /v1/games/GAME/void", REASON),
    step("POST /v1/imports?box_rows=1&box_cols=1", "[0, 1, 2]"),
    step("GET /v1/replays?player_id=SARA", ""),
    step("GET /v1/stats", ""),
    step("GET /v1/stats/daily", ""),
    step("GET /v1/stats/boards", ""),
    step("GET /v1/stats/players", ""),
    step("GET /v1/stats/bots", ""),
    step("GET /v1/stats/openings", ""),
    step("GET /v1/audit", ""),
    step("GET /v1/players?q=sa", ""),
    step("GET /v1/players/SARA", ""),
    step("PUT /v1/players/SARA", r#"{"name": "Sara"}"#),
    step("PUT /v1/players/SARA/suspension", REASON),
    step("DELETE /v1/players/SARA/suspension", ""),
    step("DELETE /v1/players/SARA/tokens", ""),
    step("DELETE /v1/staff/mina/tokens", ""),
    step("DELETE /v1/players/OMID", ""),
    step("GET /v1/webhooks", ""),
    step("GET /v1/webhooks/HOOK", ""),
    step("PATCH /v1/webhooks/HOOK", r#"{"auto_disable": true}"#),
    step("POST /v1/webhooks/HOOK/rotate-secret", "{}"),
    step("GET /v1/webhooks/HOOK/deliveries", "").keeps("SENT", "/data/0/id"),
    step("POST /v1/webhooks/HOOK/deliveries/SENT/redeliver", "{}"),
    step("DELETE /v1/webhooks/HOOK", ""),
    step("GET /health/live", ""),
    step("GET /health/ready", ""),
    step("GET /metrics", ""),

    step("GET /play", ""),
    step("GET /view/GAME", ""),
    step("GET /tournaments/CUP", ""),
    step("GET /stats", ""),
    step("GET /console", ""),
    step("GET /learn", ""),
    step("GET /docs/", ""),
    step("GET /openapi.json", ""),
    step("GET /client.js", ""),
];
