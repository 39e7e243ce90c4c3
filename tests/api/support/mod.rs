pub mod citus;
mod client;
mod cluster;
mod folder;
mod play;
mod postgres;
mod receiver;
mod server;
pub mod spec;
mod sql;
mod stream;
mod tournaments;

pub use client::{Client, Reply};
pub use cluster::{Cluster, free_port, open_folder, serve_at, unprivileged};
pub use folder::Folder;
pub use play::*;
pub use postgres::{Database, programs_dir};
pub use receiver::Receiver;
pub use serde_json::{Value, json};
pub use server::{KEY, READ_KEY, Server, build_at, dotbox, failure_of};
pub use sql::try_ask;
pub use stream::EventStream;
pub use tournaments::under;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use std::ops::Deref;
use std::time::{Duration, Instant};

/// A service with an API key on a fresh database. It derefs to a client that sends the key.
pub struct App {
    client: Client,
    pub server: Server,
    pub database: Database,
}

impl App {
    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    pub async fn start_with(flags: &[&str]) -> Self {
        Self::start_build(env!("CARGO_BIN_EXE_dotbox"), flags).await
    }

    pub async fn start_build(path: &str, flags: &[&str]) -> Self {
        let database = Database::create().await;
        let server = Server::start(database.build(path).arg("serve").args(flags));
        Self { client: server.client(), server, database }
    }

    pub async fn token(&self, request: Value) -> Client {
        let issued = self.post("/v1/tokens", request).await.expect(201);
        self.with_bearer(issued["token"].as_str().unwrap())
    }

    pub async fn player(&self, id: &str) -> Client {
        self.token(json!({"player_id": id})).await
    }
}

impl Deref for App {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

/// Waits for something that happens by itself. The limit only keeps a failing test from hanging.
pub async fn eventually(what: &str, mut happened: impl AsyncFnMut() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(60);
    while !happened().await {
        assert!(Instant::now() < give_up, "never happened: {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// Asserts that `actual` has every field that `expected` has, at any depth.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    fn has(actual: &Value, expected: &Value) -> bool {
        match (actual, expected) {
            (Value::Object(actual), Value::Object(expected)) => expected
                .iter()
                .all(|(name, value)| actual.get(name).is_some_and(|it| has(it, value))),
            (Value::Array(actual), Value::Array(expected)) => {
                actual.len() == expected.len()
                    && actual.iter().zip(expected).all(|(a, e)| has(a, e))
            }
            _ => actual == expected,
        }
    }
    assert!(has(actual, &expected), "expected {expected}\n     got {actual}");
}

pub fn allow_many_connections() {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most.min(24_000), most).unwrap();
}

pub fn items(list: &Value) -> &[Value] {
    list["data"].as_array().unwrap()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

pub fn millis(time: &Value) -> i64 {
    chrono::DateTime::parse_from_rfc3339(text(time)).unwrap().timestamp_millis()
}

pub fn escape(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}
