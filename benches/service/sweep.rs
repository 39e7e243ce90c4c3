//! What a player's visit asks of the service, with Postgres on this machine and 2 ms away.

use crate::distance::far_url;
use crate::load::millis_since;
use crate::report::{Report, Target, median};
use crate::support::{App, KEY, Value, h, json, path, rated_terms, serve_at, text, under};
use crate::wire::Wire;
use sqlx::{Connection, Executor, PgConnection};
use std::time::Instant;

const VISITS: usize = 25;
/// The most round trips that an act should take.
const GOALS: [(&str, f64); 9] = [
    ("a move", 2.0),
    ("making a token", 2.0),
    ("a search that waits", 5.0),
    ("a search that pairs", 7.0),
    ("an arena's search that waits", 8.0),
    ("an arena's search that pairs", 10.0),
    ("joining", 6.0),
    ("accepting a rematch", 7.0),
    ("a rated ending", 7.0),
];
const READS: [&str; 15] = [
    "GAME",
    "GAME/moves",
    "GAME/positions/1",
    "GAME/replay",
    "GAME/board.svg",
    "GAME/replay.svg",
    "/v1/me",
    "/v1/games",
    "/v1/players/PLAYER/stats",
    "/v1/players/PLAYER/ratings",
    "/v1/players/PLAYER/blocks",
    "/v1/leaderboard?by=wins",
    "/v1/tournaments",
    "ARENA",
    "ARENA/standings",
];

struct Visitor {
    wire: Wire,
    /// Each act, with how many milliseconds it took each time.
    times: Vec<(&'static str, Vec<f64>)>,
}

pub async fn run(report: &mut Report) {
    let app = App::start().await;
    let arena = app.begin(&app.tournament("arena", 2, json!({})).await).await;
    let far_url = far_url(&app.database);
    let (far, trip) =
        (serve_at(&far_url, &[]), ping(&far_url).await - ping(&app.database.url).await);
    let mut times = Vec::new();
    for server in [&app.server, &far] {
        let mut visitor = Visitor { wire: Wire::connect(&server.address).await, times: Vec::new() };
        for _ in 0..VISITS {
            visitor.visit(&arena).await;
        }
        times.push(visitor.times);
    }
    for ((act, near), (_, far)) in times[0].iter().zip(&times[1]) {
        let (near, far) = (median(near), median(far));
        let goal =
            GOALS.iter().find(|it| it.0 == *act).map_or(Target::None, |it| Target::AtMost(it.1));
        let measured = format!("{near:.2} ms near, {far:.1} ms far");
        report.row(
            &format!("Round trips of {act}"),
            &measured,
            ((far - near) / trip).round(),
            goal,
        );
    }
}

async fn ping(url: &str) -> f64 {
    let (mut connection, mut times) = (PgConnection::connect(url).await.unwrap(), Vec::new());
    for _ in 0..100 {
        let sent = Instant::now();
        connection.execute("select").await.unwrap();
        times.push(millis_since(sent));
    }
    median(&times)
}

impl Visitor {
    async fn time(
        &mut self,
        act: &'static str,
        method: &str,
        address: &str,
        bearer: &str,
        body: &str,
    ) -> Value {
        let sent = Instant::now();
        let (status, answer) = self.wire.send(method, address, bearer, body).await;
        let took = millis_since(sent);
        assert!(status < 300, "{act}: {answer}");
        match self.times.iter_mut().find(|it| it.0 == act) {
            Some((_, times)) => times.push(took),
            None => self.times.push((act, vec![took])),
        }
        serde_json::from_str(answer).unwrap_or_default()
    }

    async fn post(&mut self, act: &'static str, address: &str, bearer: &str, body: Value) -> Value {
        self.time(act, "POST", address, bearer, &body.to_string()).await
    }

    async fn visit(&mut self, arena: &Value) {
        let (ids, mut tokens) = ([(); 2].map(|()| uuid::Uuid::now_v7().to_string()), Vec::new());
        for id in &ids {
            let issued =
                self.post("making a token", "/v1/tokens", KEY, json!({"player_id": id})).await;
            let (token, entry) = (text(&issued["token"]), under(arena, &format!("/players/{id}")));
            self.time("entering an arena", "PUT", &entry, token, "").await;
            tokens.push(token.to_owned());
        }
        let (one, two) = (&tokens[0], &tokens[1]);
        self.post("a search that waits", "/v1/matchmaking", one, rated_terms()).await;
        let game = self.post("a search that pairs", "/v1/matchmaking", two, rated_terms()).await;
        for col in 0..6 {
            let mover = &tokens[usize::from(game["turn"] == 2) ^ usize::from(col % 2)];
            self.post("a move", &path(&game, "/moves"), mover, json!({"edge": h(0, col)})).await;
        }
        self.post("a rated ending", &path(&game, "/resign"), one, json!({})).await;
        for (act, token) in [("offering a rematch", one), ("accepting a rematch", two)] {
            self.post(act, &path(&game, "/rematch"), token, json!({"action": "offer"})).await;
        }
        let seats = json!({"seats": [{"player_id": ids[0]}, {"open": true}]});
        let open = self.post("creating a game", "/v1/games", one, seats).await;
        self.post("joining", &path(&open, "/join"), two, json!({})).await;
        for (act, token) in
            [("an arena's search that waits", one), ("an arena's search that pairs", two)]
        {
            self.post(act, "/v1/matchmaking", token, json!({"tournament_id": arena["id"]})).await;
        }
        for read in READS {
            let address = read
                .replace("GAME", &path(&game, ""))
                .replace("ARENA", &under(arena, ""))
                .replace("PLAYER", &ids[0]);
            self.time(read, "GET", &address, one, "").await;
        }
    }
}
