//! Every route, page and command, with Postgres on this machine and 2 ms away, and on the largest board.

mod commands;
mod large;
mod visit;

use crate::distance::far_url;
use crate::load::millis_since;
use crate::report::{Report, Target, median};
use crate::support::spec::operations;
use crate::support::{App, Client, Receiver, Value, json, serve_at, text};
use sqlx::{Connection, Executor, PgConnection};
use std::collections::HashMap;
use std::time::Instant;
use visit::{GOALS, VISIT};

const VISITS: usize = 25;

pub async fn run(report: &mut Report) {
    let (app, receiver) = (App::start_with(Receiver::ALLOW).await, Receiver::start());
    let arena = app.begin(&app.tournament("arena", 2, json!({})).await).await;
    let far_url = far_url(&app.database);
    let far = serve_at(&far_url, Receiver::ALLOW);
    let trip = ping(&far_url).await - ping(&app.database.url).await;
    for operation in operations() {
        let is_swept = VISIT
            .iter()
            .flat_map(|it| it.request.split_once(' '))
            .any(|(method, address)| operation.serves(method, address));
        assert!(is_swept, "the visit lacks {} {}", operation.method, operation.template);
    }

    let mut times = [(); 2].map(|()| vec![Vec::new(); VISIT.len()]);
    for (server, times) in [&app.server, &far].into_iter().zip(&mut times) {
        for _ in 0..VISITS {
            let known = [("ARENA", text(&arena["id"])), ("RECEIVER", &receiver.url)];
            let mut names = HashMap::from(known.map(|(name, value)| (name, value.to_owned())));
            names.extend(["SARA", "OMID"].map(|name| (name, uuid::Uuid::now_v7().to_string())));
            for (step, times) in VISIT.iter().zip(times.iter_mut()) {
                times.push(step.take(&server.client(), &mut names).await);
            }
        }
    }
    // A bare ping wakes fewer threads than a request does, so it only says how many trips a fetch has.
    let fetch = VISIT.iter().position(|it| it.request == "GET /v1/games/GAME").unwrap();
    let of_a_fetch = median(&times[1][fetch]) - median(&times[0][fetch]);
    let trip = of_a_fetch / (of_a_fetch / trip).round();
    for ((step, near), far) in VISIT.iter().zip(&times[0]).zip(&times[1]) {
        let (near, far) = (median(near), median(far));
        let goal = GOALS
            .iter()
            .find(|it| it.0 == step.act)
            .map_or(Target::None, |it| Target::AtMost(it.1));
        let work = format!("Round trips of `{}` {}", step.request, step.act);
        let measured = format!("{near:.2} ms near, {far:.1} ms far");
        report.row(&work, &measured, ((far - near) / trip).round().abs(), goal);
    }
    commands::run(&app, &far_url, report);
    large::run(&app, report).await;
}

/// Sends a request such as `GET /v1/me`. Returns its milliseconds, and its JSON if it has any. Of a
/// stream it reads only the first part.
async fn time(client: &Client, request: &str, body: String) -> (f64, Value) {
    let (method, address) = request.split_once(' ').unwrap();
    let (request, sent) = (client.request(method, address).body(body), Instant::now());
    let mut response = request.header("content-type", "application/json").send().await.unwrap();
    let status = response.status();
    let bytes = match address.ends_with("/events") {
        true => response.chunk().await.unwrap().unwrap(),
        false => response.bytes().await.unwrap(),
    };
    let took = millis_since(sent);
    assert!(status.is_success(), "{method} {address}: {}", String::from_utf8_lossy(&bytes));
    (took, serde_json::from_slice(&bytes).unwrap_or_default())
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
