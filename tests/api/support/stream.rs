//! Reading server-sent events.

use super::{Client, Value, path, spec};

pub struct EventStream {
    response: reqwest::Response,
    unread: Vec<u8>,
    pub last_id: String,
}

impl Client {
    pub async fn follow(&self, game: &Value) -> EventStream {
        self.open_stream(&path(game, "/events")).await
    }

    pub async fn open_stream(&self, path: &str) -> EventStream {
        let response = self.request("GET", path).send().await.unwrap();
        assert_eq!(response.headers()["content-type"], "text/event-stream", "{response:?}");
        EventStream { response, unread: Vec::new(), last_id: String::new() }
    }
}

impl EventStream {
    /// The next block of lines, or `None` once the stream has closed cleanly.
    pub async fn block(&mut self) -> Option<String> {
        loop {
            if let Some(end) = self.unread.windows(2).position(|bytes| bytes == b"\n\n") {
                return Some(String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap());
            }
            self.unread.extend(self.response.chunk().await.unwrap()?);
        }
    }

    /// The data of the next `game` event.
    pub async fn next(&mut self) -> Option<Value> {
        // The limit only keeps a failing test from hanging.
        for _heartbeat in 0..6 {
            let block = self.block().await?;
            let field = |name| block.lines().find_map(|line| line.strip_prefix(name));
            if let (Some("game"), Some(id), Some(data)) =
                (field("event: "), field("id: "), field("data: "))
            {
                self.last_id = id.to_owned();
                let event = data.parse().unwrap();
                spec::check_body(&event, "StreamEvent");
                return Some(event);
            }
        }
        panic!("neither an event nor the end came");
    }

    /// The data of the next event of a player's stream.
    pub async fn next_of_player(&mut self) -> Option<Value> {
        for _heartbeat in 0..6 {
            if let Some((head, data)) = self.block().await?.split_once("\ndata: ") {
                let event = data.trim().parse().unwrap();
                spec::check_body(
                    &event,
                    match head {
                        "event: snapshot" => "PlayerSnapshot",
                        "event: tournament" => "PlayerTournamentEvent",
                        _ => "PlayerEvent",
                    },
                );
                return Some(event);
            }
        }
        panic!("neither an event nor the end came");
    }

    /// The moves of every event until the stream closes.
    pub async fn moves_to_the_end(&mut self) -> Vec<Value> {
        let mut moves = Vec::new();
        while let Some(event) = self.next().await {
            moves.extend_from_slice(event["moves"].as_array().unwrap());
        }
        moves
    }
}
